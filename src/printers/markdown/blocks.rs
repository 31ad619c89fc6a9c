//! Prints the nodes that take lines of their own. Start at [`MarkdownPrinter::blocks`].

use super::{MarkdownPrinter, escaped};
use crate::document::{Alignment, Lettering};
use crate::render::code::language;
use crate::render::markdown::{MarkdownLine, display, fence, list, quoted, stacked, table};
use crate::render::tex::MathStyle;
use crate::resolve::{
    Caption, Container, ResolvedBlock, ResolvedEnvironment, ResolvedNode, ResolvedSample, Role,
};

/// Markdown reads no more digits than these as the number of an item.
const LARGEST_MARKER: u64 = 999_999_999;

impl MarkdownPrinter<'_> {
    /// Each run of inline nodes becomes a paragraph. A display parts the one that it stands in.
    pub fn blocks(&mut self, nodes: &[ResolvedNode]) -> Vec<String> {
        let (mut blocks, mut line) = (Vec::new(), MarkdownLine::default());
        for node in nodes {
            match self.block(node) {
                Some(block) => blocks.extend([line.take(), block]),
                None => self.inline(node, &mut line),
            }
        }
        blocks.push(line.take());
        blocks.retain(|block| !block.is_empty());
        blocks
    }

    fn stack(&mut self, nodes: &[ResolvedNode]) -> String {
        stacked(self.blocks(nodes))
    }

    /// Gives `None` for an inline node.
    fn block(&mut self, node: &ResolvedNode) -> Option<String> {
        Some(match node {
            ResolvedNode::Rule => "***".to_owned(),
            ResolvedNode::Formula(formula) if formula.source.is_some_and(|it| it.is_display) => {
                display(&formula.portable_source(&self.chapter.typesetter, MathStyle::Display)?)
            }
            ResolvedNode::Table { alignments, rows } => self.table(alignments, rows),
            ResolvedNode::Sample(sample) => listing(sample),
            ResolvedNode::Block(block) => self.computed(block),
            ResolvedNode::Container(container, children) => self.container(container, children)?,
            _ => return None,
        })
    }

    fn container(&mut self, container: &Container, children: &[ResolvedNode]) -> Option<String> {
        Some(match container {
            Container::Paragraph
            | Container::Item
            | Container::DefinitionList
            | Container::Equation { .. } => self.stack(children),
            Container::Heading(heading) => self.heading(heading.level, children),
            Container::Quotation | Container::Definition => quoted(&self.stack(children)),
            Container::Term => format!("**{}**", self.line(children)),
            Container::Environment(environment) => self.environment(environment, children),
            Container::Figure(caption) => {
                let content = self.stack(children);
                self.captioned(caption, content)
            }
            Container::List(None) => self.list(children, |_| "- ".to_owned()),
            Container::List(Some(first)) => self.list(children, |index| {
                format!("{}. ", first.saturating_add(index).min(LARGEST_MARKER))
            }),
            Container::LetteredList(lettering, first) => {
                self.lettered(*lettering, *first, children)
            }
            Container::EndMark if !children.is_empty() => {
                stacked([self.stack(children), "∎".into()])
            }
            Container::Role(Role::Works, _) => stacked(
                children
                    .iter()
                    .map(|entry| self.line(std::slice::from_ref(entry))),
            ),
            _ => return None,
        })
    }

    pub fn heading(&mut self, level: u8, words: &[ResolvedNode]) -> String {
        let words = self.line(words).replace('\n', " ");
        format!("{} {words}", "#".repeat(level.into()))
    }

    fn list(&mut self, items: &[ResolvedNode], marker: impl Fn(u64) -> String) -> String {
        list((0..).map(marker).zip(self.items(items)))
    }

    fn items(&mut self, items: &[ResolvedNode]) -> Vec<String> {
        items.iter().filter_map(|item| self.block(item)).collect()
    }

    /// Markdown has no lettered lists, so each item is a paragraph that opens with its letter.
    fn lettered(&mut self, lettering: Lettering, first: u64, items: &[ResolvedNode]) -> String {
        let paragraph = |(number, item): (usize, String)| {
            let opens_with_words = item.starts_with(char::is_alphabetic)
                || (item.starts_with('$') && !item.starts_with("$$"));
            let gap = if opens_with_words { " " } else { "\n\n" };
            format!("({}){gap}{item}", lettering.spell(number))
        };
        stacked((first as usize..).zip(self.items(items)).map(paragraph))
    }

    fn environment(&mut self, environment: &ResolvedEnvironment, body: &[ResolvedNode]) -> String {
        let name = escaped(&environment.name);
        let head = match (name.as_str(), self.line(&environment.title).as_str()) {
            ("", only) | (only, "") => format!("**{only}**"),
            (name, title) => format!("**{name}** ({title})"),
        };
        quoted(&stacked([head, self.stack(body)]))
    }

    fn captioned(&mut self, caption: &Caption, content: String) -> String {
        let name = caption.name.as_deref().unwrap_or_default();
        let words = self.line(&caption.words);
        let caption_line = MarkdownLine::of(|line| {
            line.marked("**", &escaped(name));
            line.markup(&format!(" {words}"));
        });
        match caption.is_above {
            true => stacked([caption_line, content]),
            false => stacked([content, caption_line]),
        }
    }

    fn computed(&mut self, resolved: &ResolvedBlock) -> String {
        let mut attach = |svg| self.attachments.picture(svg);
        let [code, outputs] = resolved
            .output
            .draw(|typesetter| resolved.block.markdown(typesetter, &mut attach));
        stacked([code, self.captioned(&resolved.caption, outputs)])
    }

    fn table(&mut self, alignments: &[Alignment], rows: &[Vec<Vec<ResolvedNode>>]) -> String {
        let rules = alignments.iter().map(|alignment| match alignment {
            Alignment::None => "---",
            Alignment::Left => ":--",
            Alignment::Center => ":-:",
            Alignment::Right => "--:",
        });
        let rows = rows
            .iter()
            .map(|row| row.iter().map(|cell| self.line(cell)).collect());
        table(&Vec::from_iter(rules), &Vec::from_iter(rows))
    }
}

fn listing(sample: &ResolvedSample) -> String {
    let file = sample
        .file
        .map(|file| MarkdownLine::of(|line| line.code(file)));
    stacked(
        file.into_iter()
            .chain([fence(&language(sample.info), sample.code)]),
    )
}
