//! Takes words and raw HTML from the original, and makes a node of each masked span.
//! Start at [`MarkdownReader::words`].

use std::ops::Range;

use super::raw_html;
use super::reader::MarkdownReader;
use super::scanner::{MaskedKind, MaskedSpan};
use super::shadow::MASK;
use crate::diagnostic::Diagnostic;
use crate::document::lines::{lines, unquoted};
use crate::document::link::is_local;
use crate::document::{Cell, CellKind, Node};
use crate::source::Excerpt;

/// What authors doubled or escaped so that TeX would survive mdBook's Markdown. A plain `\\` and
/// a lone `\{` are left alone, so a formula written without such care reads the same.
const MARKDOWN_ESCAPES: [(&str, &str); 16] = [
    (r"\\\\", r"\\"),
    (r"\\\ ", r"\\ "),
    ("\\\\\\\n", "\\\\\n"),
    (r"\\{", r"\{"),
    (r"\\}", r"\}"),
    (r"\\,", r"\,"),
    (r"\\;", r"\;"),
    (r"\\:", r"\:"),
    (r"\\!", r"\!"),
    (r"\\%", r"\%"),
    (r"\\#", r"\#"),
    (r"\\|", r"\|"),
    (r"\\_", r"\_"),
    (r"\\", r"\\"),
    (r"\_", "_"),
    (r"\*", "*"),
];

/// How the text round the masked spans is to be written out.
#[derive(Clone, Copy, PartialEq)]
enum TextFormat {
    Text,
    Html,
}

impl MarkdownReader<'_, '_> {
    pub fn words(&mut self, parsed: &str, mut range: Range<usize>) {
        let mut parsed = parsed;
        if range.start < self.taken_until {
            if range.end <= self.taken_until {
                return;
            }
            range.start = self.taken_until;
            parsed = &self.shadow[range.clone()];
        }
        self.warn_of_foreign_prose(range.clone());
        // Where the parser changed the text, as for `&amp;`, its version is the one to use.
        if self.shadow.get(range.clone()) == Some(parsed) {
            self.unmask(range, TextFormat::Text);
        } else {
            self.push_str(parsed, TextFormat::Text);
        }
    }

    pub fn code_span(&mut self, parsed: &str, range: Range<usize>) {
        self.warn_of_foreign_code(range.clone());
        let original = &self.original()[range.clone()];
        // A backtick inside a formula can make the first parse miss a span.
        let code = if *original == self.shadow[range] {
            parsed.to_owned()
        } else {
            original.trim_matches('`').trim().replace('\n', " ")
        };
        self.nodes.push(Node::Code(code));
    }

    pub fn html_block(&mut self, range: Range<usize>) {
        let words = raw_html::text_content(&self.shadow[range.clone()]).replace(MASK, "");
        self.nodes.push(Node::HtmlText(words));
        self.warn_of_code_in_html(range.clone());
        self.record_ids_and_links(range);
    }

    pub fn inline_html(&mut self, parsed: &str, range: Range<usize>) {
        self.record_ids_and_links(range.clone());
        self.html(parsed, range);
    }

    /// Notes the ids in raw HTML, and the addresses that must be checked and made relative.
    fn record_ids_and_links(&mut self, range: Range<usize>) {
        let html = &self.original()[range.clone()];
        let shifted = |part: Range<usize>| range.start + part.start..range.start + part.end;
        self.addresses.clear();
        for tag in raw_html::tags(html) {
            (self.pictures).pass_tag(&html[tag.range.clone()], range.start + tag.range.end);
            for id in tag.ids() {
                self.html_id(shifted(id));
            }
            for (part, is_image) in tag.addresses(html) {
                let address = &html[part.clone()];
                let part = shifted(part);
                if is_local(address) && !self.shadow[part.clone()].contains(['\n', MASK]) {
                    let link = self.link(address, is_image, part.clone());
                    self.addresses.push_back((part, link));
                }
            }
        }
    }

    /// Adds an inline tag, or one line of a block of raw HTML.
    pub fn html(&mut self, parsed: &str, range: Range<usize>) {
        if self.shadow.get(range.clone()) != Some(parsed) {
            return self.push_str(parsed, TextFormat::Html);
        }
        let mut done = range.start;
        while let Some((part, link)) = self
            .addresses
            .pop_front_if(|(part, _)| part.end <= range.end)
        {
            if part.start >= done {
                self.unmask(done..part.start, TextFormat::Html);
                self.nodes.push(Node::HtmlAddress(link));
                done = part.end;
            }
        }
        self.unmask(done..range.end, TextFormat::Html);
    }

    /// Adds a range of the original text, with a node for each masked span in it.
    fn unmask(&mut self, range: Range<usize>, format: TextFormat) {
        let mut done = range.start;
        while let [masked, later @ ..] = self.masked_spans
            && masked.range.end <= range.end
        {
            self.masked_spans = later;
            if masked.range.start >= done {
                self.push_str(&self.original()[done..masked.range.start], format);
                self.push_masked(masked, format);
                done = masked.range.end;
            }
        }
        self.push_str(&self.original()[done..range.end], format);
    }

    fn push_str(&mut self, text: &str, format: TextFormat) {
        match (self.nodes.last_mut(), format) {
            _ if text.is_empty() => {}
            (Some(Node::Text(last)), TextFormat::Text) => last.push_str(text),
            (Some(Node::Html(last)), TextFormat::Html) => last.push_str(text),
            (_, TextFormat::Text) => self.nodes.push(Node::Text(text.to_owned())),
            (_, TextFormat::Html) => self.nodes.push(Node::Html(text.to_owned())),
        }
    }

    fn push_masked(&mut self, masked: &MaskedSpan, format: TextFormat) {
        let inside = masked.inside.clone();
        let node = match &masked.kind {
            MaskedKind::Formula {
                is_display,
                is_escaped,
                may_be_text,
                label,
            } => {
                self.warn_of_bookdown_label(inside.clone());
                let mut tex = self.unquoted(inside, "\n");
                if format == TextFormat::Html {
                    tex = replaced(&tex, &[("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")]);
                } else if *is_escaped {
                    tex = replaced(&tex, &MARKDOWN_ESCAPES);
                }
                let as_text = may_be_text.then(|| self.original()[masked.range.clone()].to_owned());
                self.formula(tex, *is_display, label.clone(), as_text)
            }
            MaskedKind::Value => {
                // Markdown needs `\|` for a bar in a table, even in code, so authors write it here
                // too.
                let code = replaced(&self.unquoted(inside, " "), &[(r"\|", "|")]);
                Node::Value(self.cell(Cell::new(CellKind::Prose, code)))
            }
            MaskedKind::References(group) => self.reference_group(group, masked.range.clone()),
            MaskedKind::IndexMark => self.index_mark(masked),
            MaskedKind::Unclosed => {
                let opening = &self.original()[inside.clone()];
                let warning = Diagnostic::warning(format!("this `{opening}` is never closed"))
                    .hint("close the formula before the next heading, fence or end of quotation");
                self.report(warning, inside);
                return self.push_str(opening, format);
            }
            MaskedKind::LessThan if format == TextFormat::Html => {
                return self.push_str("&lt;", format);
            }
            MaskedKind::Bracket(bracket) if format == TextFormat::Text => {
                return self.bracket(*bracket, masked);
            }
            MaskedKind::LessThan | MaskedKind::Bracket(_) => {
                return self.push_str(&self.original()[masked.range.clone()], format);
            }
        };
        let node = self.for_picture(node, masked.range.clone());
        self.nodes.push(node);
    }

    /// A range of the original, without the `>` of the quotations around it.
    pub fn unquoted(&self, range: Range<usize>, line_end: &str) -> Excerpt {
        let mut excerpt = Excerpt::at(self.text.span(range.clone()));
        for (offset, line) in lines(&self.original()[range.clone()]) {
            let depth = if offset == 0 {
                0
            } else {
                self.depth.quotations
            };
            let (content, _) = unquoted(line, depth);
            let end = range.start + offset + line.len();
            excerpt.append(self.text, end - content.len()..end);
            if end < range.end {
                excerpt.push(line_end, self.text.span(end..end + 1));
            }
        }
        excerpt
    }

    pub fn cell(&mut self, cell: Cell) -> usize {
        self.builder.chapter.cells.push(cell);
        self.builder.chapter.cells.len() - 1
    }
}

/// Applies the replacements from left to right, and keeps each byte's place in its file.
fn replaced(excerpt: &Excerpt, replacements: &[(&str, &str)]) -> Excerpt {
    let text = excerpt.text();
    let mut result = excerpt.slice(0..0);
    let mut done = 0;
    for (start, _) in text.char_indices() {
        let mut found = replacements
            .iter()
            .filter(|(old, _)| text[start..].starts_with(old));
        if start >= done
            && let Some((old, new)) = found.next()
        {
            result.append(excerpt, done..start);
            done = start + old.len();
            result.push(new, excerpt.span(start..done));
        }
    }
    result.append(excerpt, done..text.len());
    result
}
