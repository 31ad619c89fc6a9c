//! Markdown's own blocks: paragraphs, lists, tables and samples. Start at [`Writer::paragraph`].

use super::writer::{Writer, attribute};
use crate::document::{Alignment, Node, Sample};
use crate::render::code::{highlighted, language};

impl<'a> Writer<'a> {
    pub fn paragraph(&mut self, children: &'a [Node]) {
        let start = self.body.html.len();
        self.container("p", "", children);
        // Its formulas only defined macros.
        let inside = &self.body.html[start + "<p>".len()..];
        if inside.trim_start_matches('\n') == "</p>\n" {
            self.body.html.truncate(start);
        }
    }

    pub fn container(&mut self, tag: &str, attributes: &str, children: &'a [Node]) {
        write!(self, "<{tag}{attributes}>");
        self.text.push('\n');
        self.nodes(children);
        self.text.push('\n');
        writeln!(self, "</{tag}>");
    }

    pub fn task(&mut self, is_done: bool) {
        let (checked, word) = match is_done {
            true => (" checked", "prose.task-done"),
            false => ("", "prose.task-to-do"),
        };
        let label = attribute("aria-label", self.messages.word(word));
        write!(self, r#"<input type="checkbox" disabled{checked}{label}> "#);
    }

    pub fn table(&mut self, alignments: &[Alignment], rows: &'a [Node]) {
        self.markup(r#"<div class="table-scroll" tabindex="0"><table><thead>"#);
        let (head, body) = rows.split_at(rows.len().min(1));
        self.rows("th", alignments, head);
        self.markup("</thead>");
        if !body.is_empty() {
            self.markup("<tbody>");
            self.rows("td", alignments, body);
            self.markup("</tbody>");
        }
        self.markup("</table></div>\n");
    }

    fn rows(&mut self, tag: &str, alignments: &[Alignment], rows: &'a [Node]) {
        for row in rows.iter().filter_map(Node::as_element) {
            self.markup("<tr>");
            let cells = row.children.iter().filter_map(Node::as_element);
            for (cell, alignment) in cells.zip(alignments) {
                let style = match alignment {
                    Alignment::None => "",
                    Alignment::Left => r#" style="text-align: left""#,
                    Alignment::Center => r#" style="text-align: center""#,
                    Alignment::Right => r#" style="text-align: right""#,
                };
                // An empty corner heads nothing, and a screen reader should not say that it does.
                let tag = if cell.children.is_empty() { "td" } else { tag };
                self.container(tag, style, &cell.children);
            }
            self.markup("</tr>\n");
        }
    }

    pub fn sample(&mut self, sample: &Sample) {
        let class = match language(&sample.info) {
            name if name.is_empty() => name,
            name => attribute("class", &format!("language-{name}")),
        };
        let code = highlighted(&sample.info, &sample.code);
        writeln!(
            self,
            r#"<pre tabindex="0"><code{class}>{code}</code></pre>"#
        );
    }
}
