//! Builds the tree from the Markdown parser's events. Start at [`read`].

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use pulldown_cmark::{
    BrokenLink, CodeBlockKind, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::EXTENSIONS;
use super::brackets::OpenBracket;
use super::cjk::join_lines;
use super::division::{Marker, OpenDivision};
use super::footnotes::Footnotes;
use super::lists::LetteredItem;
use super::scanner::MaskedSpan;
use super::shadow::Shadow;
use super::subequations::Subequations;
use super::svg::Pictures;
use super::verbatim::{LinkDefinitions, normalised_name};
use crate::budget::limits::NESTING;
use crate::diagnostic::{Diagnostic, Fault};
use crate::document::dialect::Dialect;
use crate::document::{Break, Chapter, Environment, LabelKind, Link, Node, Shape};
use crate::source::{Excerpt, SourcePath, Span};

/// The chapter so far. The readers of its text and of its captions all add to it.
pub(super) struct ChapterBuilder<'a> {
    pub chapter: Chapter,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    pub folder: &'a SourcePath,
    pub dialect: &'a Dialect,
    pub counters: FxHashMap<LabelKind, usize>,
    pub footnotes: Footnotes,
    pub has_heading: bool,
    pub subequations: Option<Subequations>,
    definitions: Option<Rc<LinkDefinitions>>,
    /// The kinds of fault that are reported only once in a chapter, and have been.
    reported: FxHashSet<String>,
}

/// Reads one text: a chapter, or a caption in it.
pub(super) struct MarkdownReader<'a, 'd> {
    pub text: &'a Excerpt,
    pub shadow: &'a str,
    pub builder: &'a mut ChapterBuilder<'d>,
    /// The masked spans that have not been reached yet.
    pub masked_spans: &'a [MaskedSpan],
    /// The addresses not yet reached in the current raw HTML, each with the index of its link.
    pub addresses: VecDeque<(Range<usize>, usize)>,
    /// The children so far of the innermost open element.
    pub nodes: Vec<Node>,
    pub open: Vec<OpenElement<'a>>,
    /// The code so far of the open code block.
    pub code: Option<Excerpt>,
    pub depth: NestingDepth,
    pub markers: &'a [Marker],
    pub lettered_items: &'a [LetteredItem],
    pub brackets: Vec<OpenBracket>,
    pub pictures: Pictures,
    /// The text before this offset is not shown, as an image has taken it for its attributes.
    pub taken_until: usize,
    /// The text before this offset is known to be another tool's, or known not to be.
    pub judged_until: usize,
    /// Where the last cell of a table ended.
    cell_end: usize,
}

/// An element whose end is still to come.
pub(super) struct OpenElement<'a> {
    pub tag: Tag<'a>,
    /// Set if this is a quotation or a division that names a kind of environment.
    pub environment: Option<Environment>,
    /// Set if a closing line ends it, and not the parser.
    pub division: Option<OpenDivision<'a>>,
    /// The earlier children of its parent.
    pub siblings: Vec<Node>,
}

/// How many elements of each family are open. Their limit bounds all recursion over the tree.
#[derive(Default)]
pub(super) struct NestingDepth {
    pub quotations: usize,
    lists: usize,
    spans: usize,
}

impl<'a> ChapterBuilder<'a> {
    pub fn new(
        folder: &'a SourcePath,
        dialect: &'a Dialect,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        Self {
            chapter: Chapter::default(),
            diagnostics,
            folder,
            dialect,
            counters: FxHashMap::default(),
            footnotes: Footnotes::default(),
            has_heading: false,
            subequations: None,
            definitions: None,
            reported: FxHashSet::default(),
        }
    }

    /// Reports the first fault of a kind, and passes over the others.
    pub fn report_once(&mut self, kind: &str, fault: impl FnOnce() -> Diagnostic, place: Span) {
        if self.reported.insert(kind.to_lowercase()) {
            self.diagnostics.push(fault().at(place));
        }
    }

    /// Makes any error in a range a warning.
    pub fn be_lenient(&mut self, text: &Excerpt, range: Range<usize>) {
        self.chapter.leniency.add(&text.slice(range));
    }

    pub fn finish(mut self, nodes: Vec<Node>) -> Chapter {
        self.warn_of_open_subequations();
        self.assign_ids();
        Chapter {
            nodes,
            kinds: self.dialect.kinds.clone(),
            footnotes: self.footnotes.finish(self.diagnostics),
            ..self.chapter
        }
    }
}

pub(super) fn read(text: &Excerpt, markers: &[Marker], builder: &mut ChapterBuilder) -> Vec<Node> {
    let shadow = Shadow::of(text.text(), builder.dialect);
    // The parser cannot match a link to its definition if the name is masked, or if the link is in
    // a caption, which is parsed alone. So such links are looked up in the chapter's definitions.
    let definitions = builder
        .definitions
        .get_or_insert(Rc::new(shadow.definitions));
    let definitions = Rc::clone(definitions);
    let find_definition = |link: BrokenLink| {
        let source = text.text().get(link.span)?;
        let (_, name) = source
            .trim_end_matches("[]")
            .strip_suffix(']')?
            .rsplit_once('[')?;
        let (address, title) = definitions.get(&normalised_name(name))?;
        Some((CowStr::from(address.clone()), CowStr::from(title.clone())))
    };
    let mut options = EXTENSIONS;
    options.set(
        Options::ENABLE_SMART_PUNCTUATION,
        builder.dialect.has_smart_punctuation,
    );
    let parser =
        Parser::new_with_broken_link_callback(&shadow.text, options, Some(find_definition));
    let mut reader = MarkdownReader {
        text,
        shadow: &shadow.text,
        builder,
        masked_spans: &shadow.masked_spans,
        addresses: VecDeque::new(),
        nodes: Vec::new(),
        open: Vec::new(),
        code: None,
        depth: NestingDepth::default(),
        markers,
        lettered_items: &shadow.lettered_items,
        brackets: Vec::new(),
        pictures: Pictures::default(),
        taken_until: 0,
        judged_until: 0,
        cell_end: 0,
    };
    reader.warn_of_unclosed_html(&shadow.unclosed);
    reader.warn_of_definitions(parser.reference_definitions());
    for (event, range) in parser.into_offset_iter() {
        let start = range.start;
        if let Err(fault) = reader.event(event, range) {
            let error = Diagnostic::error(fault.message()).hint("nest this less deeply");
            reader.report(error, start..start + 1);
            return reader.open.swap_remove(0).siblings;
        }
    }
    reader.end_unclosed_divisions();
    reader.nodes
}

impl<'a> MarkdownReader<'a, '_> {
    fn event(&mut self, event: Event<'a>, range: Range<usize>) -> Result<(), Fault> {
        match event {
            Event::Start(tag) => return self.start(tag, range),
            Event::End(_) => self.end(range),
            Event::Text(words) if self.code.is_some() => self.code_line(&words, range),
            Event::Text(words) => self.words(&words, range),
            Event::Code(code) => self.code_span(&code, range),
            Event::Html(html) => self.html(&html, range),
            Event::InlineHtml(html) => self.inline_html(&html, range),
            Event::FootnoteReference(name) => {
                let mention = self.builder.footnotes.mention(&name);
                self.nodes.push(mention);
            }
            Event::SoftBreak => self.nodes.push(Node::Break(Break::Soft)),
            Event::HardBreak => self.nodes.push(Node::Break(Break::Hard)),
            Event::Rule => self.nodes.push(Node::Rule),
            Event::TaskListMarker(is_done) => self.nodes.push(Node::Task(is_done)),
            // The parser's own maths is turned off.
            Event::InlineMath(_) | Event::DisplayMath(_) => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: Tag<'a>, range: Range<usize>) -> Result<(), Fault> {
        if let Some(depth) = self.depth.of(tag.to_end()) {
            *depth += 1;
            NESTING.check(*depth)?;
        }
        self.open.push(OpenElement {
            tag,
            environment: None,
            division: None,
            siblings: std::mem::take(&mut self.nodes),
        });
        match self.open.last().map(|open| &open.tag) {
            Some(Tag::CodeBlock(_)) => self.code = Some(Excerpt::at(self.text.span(range))),
            Some(Tag::HtmlBlock) => self.html_block(range),
            Some(Tag::Paragraph) => self.pictures.leave(range.start),
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, range: Range<usize>) {
        self.end_unclosed_divisions();
        let Some(open) = self.open.pop() else { return };
        if let Some(depth) = self.depth.of(open.tag.to_end()) {
            *depth -= 1;
        }
        let mut children = std::mem::replace(&mut self.nodes, open.siblings);
        join_lines(&mut children);
        if matches!(open.tag, Tag::Heading { .. })
            && self.division_marker(&mut children, range.clone())
        {
            return;
        }
        if matches!(
            open.tag,
            Tag::Paragraph | Tag::Heading { .. } | Tag::DefinitionListTitle
        ) {
            self.callout(&mut children, range.clone());
        }
        let place = self.text.span(range.clone());
        let shape = match open.tag {
            Tag::Paragraph => return self.paragraph(children, range),
            // `[!note]` above `---` was parsed as a heading. It opens the environment, so `---` is
            // a rule.
            Tag::Heading { .. }
                if children.is_empty() && self.shadow[range.start..].starts_with("[!") =>
            {
                return self.nodes.push(Node::Rule);
            }
            Tag::Heading { level, .. } => self.heading(level as u8, &mut children, range),
            Tag::BlockQuote(_) => match open.environment {
                Some(environment) => Shape::Environment(Box::new(environment)),
                None => Shape::Quotation,
            },
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => return self.fence(&info, range),
            Tag::CodeBlock(CodeBlockKind::Indented) => return self.indented(),
            Tag::FootnoteDefinition(name) => {
                return self.builder.footnotes.define(&name, children, place);
            }
            Tag::List(first) => return self.list(first, children, place),
            Tag::Item => return self.item(children, range),
            Tag::DefinitionList => Shape::DefinitionList,
            Tag::DefinitionListTitle => Shape::Term,
            Tag::DefinitionListDefinition => Shape::Definition,
            Tag::Table(alignments) => Shape::Table(alignments),
            Tag::TableHead | Tag::TableRow => {
                self.warn_of_extra_cells(self.cell_end..range.end);
                Shape::Row
            }
            Tag::TableCell => {
                self.cell_end = range.end;
                Shape::Cell
            }
            Tag::Emphasis => Shape::Emphasis,
            Tag::Strong => Shape::Strong,
            Tag::Strikethrough => Shape::Strikethrough,
            Tag::Link {
                link_type,
                dest_url,
                title,
                ..
            } => {
                let scheme = if link_type == LinkType::Email {
                    "mailto:"
                } else {
                    ""
                };
                let link = self.link(&format!("{scheme}{dest_url}"), false, range);
                let title = title.into_string();
                Shape::Link { link, title }
            }
            Tag::Image {
                dest_url, title, ..
            } => {
                let size = self.image_size(range.end);
                let link = self.link(&dest_url, true, range);
                let title = title.into_string();
                Shape::Image { link, title, size }
            }
            Tag::HtmlBlock | Tag::MetadataBlock(_) | Tag::Superscript | Tag::Subscript => {
                return self.nodes.append(&mut children);
            }
        };
        self.nodes.push(Node::element(shape, children, place));
    }

    fn paragraph(&mut self, mut children: Vec<Node>, range: Range<usize>) {
        if !self.figure(&mut children, range.clone()) && !children.is_empty() {
            let place = self.text.span(range);
            self.nodes
                .push(Node::element(Shape::Paragraph, children, place));
        }
    }

    pub fn link(&mut self, address: &str, is_image: bool, range: Range<usize>) -> usize {
        let link = Link::new(
            address,
            is_image,
            self.builder.folder,
            self.text.span(range),
        );
        self.builder.chapter.links.push(link);
        self.builder.chapter.links.len() - 1
    }

    pub fn original(&self) -> &'a str {
        self.text.text()
    }

    pub fn report_once(
        &mut self,
        kind: &str,
        fault: impl FnOnce() -> Diagnostic,
        at: Range<usize>,
    ) {
        self.builder.report_once(kind, fault, self.text.span(at));
    }

    pub fn report(&mut self, diagnostic: Diagnostic, range: Range<usize>) {
        let place = self.text.span(range);
        self.builder.diagnostics.push(diagnostic.at(place));
    }
}

impl NestingDepth {
    fn of(&mut self, tag: TagEnd) -> Option<&mut usize> {
        match tag {
            TagEnd::BlockQuote(_) => Some(&mut self.quotations),
            TagEnd::List(_) | TagEnd::DefinitionList | TagEnd::FootnoteDefinition => {
                Some(&mut self.lists)
            }
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough => Some(&mut self.spans),
            TagEnd::Link | TagEnd::Image => Some(&mut self.spans),
            _ => None,
        }
    }
}
