//! Resolves a chapter's prose: its structure, numbers, links and references.
//! Start at [`Resolver::top_level`].

use std::rc::Rc;

use super::definitions::Definitions;
use super::solutions::SolutionState;
use super::titles::resolve_title;
use super::{
    Address, BookContext, Caption, CellOutput, Container, ResolvedFormula, ResolvedHeading,
    ResolvedNode, ResolvedSample, plain_text,
};
use crate::calc;
use crate::document::{
    Break, Chapter, Element, Form, ImageSize, LabelKind, LinkTarget, Node, Page, ReferenceTarget,
    Shape, is_appendix,
};
use crate::engine::LivePart;
use crate::exhibit::CellState;
use crate::render::code::language;
use crate::render::tex::Typesetter;

pub(super) type Nodes<'a> = Vec<ResolvedNode<'a>>;

/// Walks a chapter in reading order, since a macro holds from its definition on.
pub(super) struct Resolver<'a> {
    pub page: &'a Page,
    pub chapter: &'a Chapter,
    pub states: &'a [CellState],
    pub context: BookContext<'a>,
    pub typesetter: Typesetter<'a>,
    pub formulas: Vec<Rc<ResolvedFormula<'a>>>,
    pub outputs: Vec<Rc<CellOutput<'a>>>,
    pub definitions: Definitions,
    pub live_parts: Vec<LivePart>,
    pub restriction: Restriction,
    pub solutions: SolutionState<'a>,
}

/// What the nodes at hand may not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Restriction {
    None,
    /// They are the words of a link.
    NoLinks,
    /// They are a copy of a heading, or an image's alternative text: no links, ids or raw HTML.
    WordsOnly,
}

impl<'a> Resolver<'a> {
    pub fn new(
        page: &'a Page,
        chapter: &'a Chapter,
        states: &'a [CellState],
        context: BookContext<'a>,
    ) -> Self {
        Self {
            page,
            chapter,
            states,
            context,
            typesetter: Typesetter::new(context.macros, context.messages),
            formulas: Vec::new(),
            outputs: Vec::new(),
            definitions: Definitions::of(page, chapter, states),
            live_parts: Vec::new(),
            restriction: Restriction::None,
            solutions: SolutionState::default(),
        }
    }

    /// The outermost nodes of a chapter, whose headings make its outline.
    pub fn top_level(&mut self, nodes: &'a [Node]) -> Nodes<'a> {
        let mut out = Vec::with_capacity(nodes.len());
        for node in nodes {
            self.node(node, &mut out);
            if let Some(element) = node.as_element()
                && let Shape::Heading { label, .. } = element.shape
                && let Some(ResolvedNode::Container(Container::Heading(heading), words)) =
                    out.last_mut()
            {
                self.solutions.question = None;
                let title = self.words_only(&element.children);
                heading.outline_title = Some(self.with_section_number(label, title));
                *words = self.with_section_number(label, std::mem::take(words));
            }
        }
        out
    }

    pub fn nodes(&mut self, nodes: &'a [Node]) -> Nodes<'a> {
        let mut out = Vec::with_capacity(nodes.len());
        for node in nodes {
            self.node(node, &mut out);
        }
        out
    }

    fn restricted(&mut self, restriction: Restriction, nodes: &'a [Node]) -> Nodes<'a> {
        let outer = self.restriction;
        self.restriction = restriction.max(outer);
        let resolved = self.nodes(nodes);
        self.restriction = outer;
        resolved
    }

    /// A copy of some nodes, whose faults are not reported.
    fn words_only(&mut self, nodes: &'a [Node]) -> Nodes<'a> {
        let (formulas, outputs) = (self.formulas.len(), self.outputs.len());
        let copy = self.restricted(Restriction::WordsOnly, nodes);
        self.formulas.truncate(formulas);
        self.outputs.truncate(outputs);
        copy
    }

    fn node(&mut self, node: &'a Node, out: &mut Nodes<'a>) {
        let is_words_only = self.restriction == Restriction::WordsOnly;
        let resolved = match node {
            Node::Html(_) | Node::HtmlAddress(_) | Node::FootnoteMark(..) if is_words_only => {
                return;
            }
            Node::Text(text) if text.is_empty() => return,
            Node::Text(text) => ResolvedNode::Text(text.into()),
            Node::Code(code) => ResolvedNode::Code(code),
            Node::Html(html) => ResolvedNode::Html(html),
            Node::HtmlAddress(link) => {
                ResolvedNode::HtmlAddress(Address::of_link(self.page, self.chapter, *link))
            }
            Node::HtmlText(words) => ResolvedNode::HtmlText(words),
            Node::Break(Break::Unseen) => return,
            Node::Break(Break::Hard) if !is_words_only => ResolvedNode::HardBreak,
            Node::Break(_) => ResolvedNode::Text("\n".into()),
            Node::Rule => ResolvedNode::Rule,
            Node::Task(is_done) => ResolvedNode::Task(*is_done),
            Node::FootnoteMark(footnote, earlier) => self.footnote_mark(*footnote, *earlier),
            Node::Sample(sample) => ResolvedNode::Sample(ResolvedSample {
                info: &sample.info,
                file: sample.file.as_deref(),
                code: &sample.code,
                calc_tokens: (language(&sample.info) == "calc")
                    .then(|| calc::highlight(&sample.code)),
            }),
            Node::Formula(formula) => return self.formula(formula, out),
            Node::Value(cell) => return self.value(*cell, out),
            Node::Diagram(diagram) => self.diagram(diagram),
            Node::Block(block) => return self.block(block, out),
            Node::Reference(group) => return self.reference_group(group, out),
            Node::IndexMark(mark) => return self.index_mark(*mark, out),
            Node::Element(element) => return self.element(element, out),
        };
        out.push(resolved);
    }

    fn element(&mut self, element: &'a Element, out: &mut Nodes<'a>) {
        let children = &element.children;
        let container = match &element.shape {
            Shape::Paragraph => return out.extend(self.paragraph(children)),
            Shape::Heading {
                level,
                label,
                classes,
            } => Container::Heading(ResolvedHeading {
                level: *level,
                id: self.id(*label),
                classes,
                opens_chapter: self.chapter.labels[*label].kind == LabelKind::Chapter,
                outline_title: None,
            }),
            Shape::Quotation => Container::Quotation,
            Shape::Environment(environment) => {
                return self.place_environment(environment, children, out);
            }
            Shape::Figure { label, caption } => {
                return out.push(self.figure(*label, caption, children));
            }
            Shape::List(first) => Container::List(*first),
            Shape::LetteredList(lettering, first) => Container::LetteredList(*lettering, *first),
            Shape::Item => Container::Item,
            Shape::DefinitionList => Container::DefinitionList,
            Shape::Term => Container::Term,
            Shape::Definition => Container::Definition,
            Shape::Table(alignments) => {
                let rows = children.iter().filter_map(Node::as_element);
                let rows = rows.map(|row| self.cells(row)).collect();
                return out.push(ResolvedNode::Table { alignments, rows });
            }
            Shape::Row | Shape::Cell => return out.extend(self.nodes(children)),
            Shape::Emphasis => Container::Emphasis,
            Shape::Strong => Container::Strong,
            Shape::Strikethrough => Container::Strikethrough,
            Shape::Link { link, title } => return self.link(*link, title, children, out),
            Shape::WikiLink { link, opening } => {
                return self.wiki_link(*link, opening, children, out);
            }
            Shape::Image { link, title, size } => {
                return out.push(self.image(*link, title, size, children));
            }
            Shape::PlainText => {
                let text = plain_text(&self.restricted(Restriction::WordsOnly, children));
                return out.push(ResolvedNode::Text(text.into()));
            }
        };
        out.push(ResolvedNode::Container(container, self.nodes(children)));
    }

    /// Gives `None` for a paragraph whose formulas only define macros.
    fn paragraph(&mut self, children: &'a [Node]) -> Option<ResolvedNode<'a>> {
        let children = self.nodes(children);
        let is_line_end = |node: &_| matches!(node, ResolvedNode::Text(text) if text == "\n");
        let is_empty = children.iter().all(is_line_end);
        (!is_empty).then_some(ResolvedNode::Container(Container::Paragraph, children))
    }

    fn cells(&mut self, row: &'a Element) -> Vec<Nodes<'a>> {
        let cells = row.children.iter().filter_map(Node::as_element);
        cells.map(|cell| self.nodes(&cell.children)).collect()
    }

    fn link(&mut self, link: usize, title: &'a str, words: &'a [Node], out: &mut Nodes<'a>) {
        let words = self.restricted(Restriction::NoLinks, words);
        let address = Address::of_link(self.page, self.chapter, link);
        if self.restriction == Restriction::WordsOnly || matches!(address, Address::Nowhere) {
            return out.extend(words);
        }
        let link = Container::Link { address, title };
        out.push(ResolvedNode::Container(link, words));
    }

    fn wiki_link(&mut self, link: usize, opening: &'a str, words: &'a [Node], out: &mut Nodes<'a>) {
        if matches!(self.page.destinations[link], LinkTarget::Unknown) {
            out.push(ResolvedNode::Text(opening.into()));
            out.extend(self.nodes(words));
            out.push(ResolvedNode::Text("]]".into()));
        } else if self.restriction == Restriction::None {
            self.link(link, "", words, out);
        } else {
            out.extend(self.nodes(words));
        }
    }

    fn image(
        &mut self,
        link: usize,
        title: &'a str,
        size: &'a ImageSize,
        words: &'a [Node],
    ) -> ResolvedNode<'a> {
        let alternative = plain_text(&self.words_only(words));
        if self.restriction == Restriction::WordsOnly {
            return ResolvedNode::Text(alternative.into());
        }
        ResolvedNode::Image {
            address: Address::of_link(self.page, self.chapter, link),
            title,
            alternative,
            size,
        }
    }

    pub fn id(&self, label: usize) -> &'a str {
        &self.chapter.labels[label].id
    }

    /// A label's number as it is printed.
    pub fn number(&self, label: usize) -> Option<String> {
        let number = self.chapter.labels[label].number.as_ref()?;
        Some(self.page.full_number(number))
    }

    pub fn caption(&mut self, label: Option<usize>, words: &'a [Node]) -> Caption<'a> {
        let kind = label.map(|label| self.chapter.labels[label].kind);
        let number = label.and_then(|label| self.number(label));
        Caption {
            id: label.map(|label| self.id(label)),
            name: (kind.zip(number)).map(|(kind, number)| self.name(kind, Some(&number))),
            words: self.nodes(words),
            is_above: kind == Some(LabelKind::Table),
        }
    }

    fn figure(
        &mut self,
        label: usize,
        words: &'a [Node],
        children: &'a [Node],
    ) -> ResolvedNode<'a> {
        let caption = Box::new(self.caption(Some(label), words));
        let mut content = Vec::new();
        for child in children {
            match child.as_element().map(|element| &element.shape) {
                Some(Shape::Image { link, title, size }) => {
                    content.push(self.image(*link, title, size, words));
                }
                _ => self.node(child, &mut content),
            }
        }
        ResolvedNode::Container(Container::Figure(caption), content)
    }

    pub fn reference(&mut self, index: usize, out: &mut Nodes<'a>) {
        let Some(target) = &self.page.targets[index] else {
            let source = format!("[@{}]", self.chapter.references[index].name);
            let message = String::new();
            return out.push(ResolvedNode::Mistake { source, message });
        };
        let words = self.reference_words(index, target);
        match Address::of_reference(self.page, self.chapter, index) {
            Some(Address::Nowhere) => out.extend(words),
            Some(address) if self.restriction == Restriction::None => {
                let link = Container::Reference {
                    address,
                    is_numbered: target.number.is_some(),
                };
                out.push(ResolvedNode::Container(link, words));
            }
            _ => out.extend(words),
        }
    }

    /// What a reference says: a number if there is one, or else a title, or else a kind.
    pub fn reference_words(&self, index: usize, target: &'a ReferenceTarget) -> Nodes<'a> {
        let reference = &self.chapter.references[index];
        let is_chapter = target.kind == LabelKind::Chapter;
        let text = match (&target.number, reference.form) {
            (Some(number), Form::Named) if is_chapter && is_appendix(number) => {
                self.word("prose.appendix").replace("{number}", number)
            }
            (Some(number), Form::Named) => self.name(target.kind, Some(number)),
            (Some(number), Form::Bracketed) => format!("({number})"),
            (Some(number), Form::Bare) => number.clone(),
            (None, _) if !target.title.is_empty() => {
                let states = self.context.results.of_page(&target.path);
                return resolve_title(&target.title, states, &self.typesetter);
            }
            (None, _) if target.kind.is_heading() => reference.name.clone(),
            (None, _) => self.name(target.kind, None),
        };
        vec![ResolvedNode::Text(text.into())]
    }
}
