//! Prints each kind of node. Start at [`HtmlWriter::nodes`].

use std::fmt::{self, Write};

use super::holes::{Hole, HtmlWithHoles};
use crate::document::{Alignment, ImageSize, Lettering};
use crate::render::code::{highlighted, highlighted_calc, language};
use crate::render::escape::Escaped;
use crate::render::exhibits::{PENDING_VALUE, mistake_html, reservation_html, value_html};
use crate::render::tex::{Typesetter, link_holes};
use crate::resolve::{Address, Container, ResolvedFormula, ResolvedNode, ResolvedSample};

pub(super) struct HtmlWriter<'a> {
    typesetter: &'a Typesetter<'a>,
    /// Where the references inside formulas lead.
    references: &'a [Option<Address>],
    pub html: HtmlWithHoles,
}

impl<'a> HtmlWriter<'a> {
    pub fn new(typesetter: &'a Typesetter<'a>, references: &'a [Option<Address>]) -> Self {
        Self {
            typesetter,
            references,
            html: HtmlWithHoles::default(),
        }
    }

    pub fn finish(mut self) -> HtmlWithHoles {
        self.html.text.shrink_to_fit();
        self.html
    }

    /// Serves `write!`, which then has no result to check.
    pub fn write_fmt(&mut self, markup: fmt::Arguments) {
        let written = self.html.text.write_fmt(markup);
        debug_assert!(written.is_ok(), "a string takes any text");
    }

    pub fn markup(&mut self, html: &str) {
        self.html.text.push_str(html);
    }

    pub fn hole(&mut self, hole: Hole) {
        self.html.holes.push((self.html.text.len(), hole));
    }

    /// An `id` attribute, if there is an id.
    pub fn id(&mut self, id: Option<&str>) {
        if let Some(id) = id {
            self.hole(Hole::Id(id.to_owned()));
        }
    }

    /// One of the theme's words.
    pub fn word(&self, id: &'static str) -> &'a str {
        self.typesetter.messages().word(id)
    }

    pub fn nodes(&mut self, nodes: &[ResolvedNode]) {
        for node in nodes {
            self.node(node);
        }
    }

    fn node(&mut self, node: &ResolvedNode) {
        match node {
            ResolvedNode::Text(text) => write!(self, "{}", Escaped(text)),
            ResolvedNode::Code(code) => write!(self, "<code>{}</code>", Escaped(code)),
            ResolvedNode::Html(html) => self.markup(html),
            ResolvedNode::HtmlAddress(address) => self.hole(Hole::RawAddress(address.clone())),
            ResolvedNode::HtmlText(_) => {}
            ResolvedNode::HardBreak => self.markup("<br>\n"),
            ResolvedNode::Rule => self.markup("<hr>\n"),
            ResolvedNode::Task(is_done) => self.task(*is_done),
            ResolvedNode::Formula(formula) => self.formula(formula),
            ResolvedNode::Value {
                notation, output, ..
            } => self.markup(&output.draw(|typesetter| value_html(notation, typesetter))),
            ResolvedNode::PendingValue => self.markup(PENDING_VALUE),
            ResolvedNode::Reservation(reservation) => {
                self.markup(&reservation_html(*reservation, self.typesetter.messages()));
            }
            ResolvedNode::Redraw(cells) => write!(
                self,
                r#"<button type="button" class="redraw" data-from="{}" data-to="{}">{}</button>"#,
                cells.start,
                cells.end,
                Escaped(self.word("live.another"))
            ),
            ResolvedNode::Mistake { source, message } => self.mistake(source, message),
            ResolvedNode::FootnoteMark(index, earlier) => self.footnote_mark(*index, *earlier),
            ResolvedNode::Image {
                address,
                title,
                alternative,
                size,
            } => {
                self.markup(r#"<img src=""#);
                self.hole(Hole::Address(address.clone()));
                let (alternative, title) = (Escaped(alternative), attribute("title", title));
                let style = attribute("style", &size_style(size));
                write!(self, r#"" alt="{alternative}"{title}{style}>"#);
            }
            ResolvedNode::Table { alignments, rows } => self.table(alignments, rows),
            ResolvedNode::Sample(sample) => self.sample(sample),
            ResolvedNode::Block(block) => self.block(block),
            ResolvedNode::Container(container, children) => self.container(container, children),
        }
    }

    fn container(&mut self, container: &Container, children: &[ResolvedNode]) {
        match container {
            Container::Paragraph => self.block_element("p", "", children),
            Container::Heading(heading) => {
                let level = heading.level;
                write!(self, "<h{level}");
                self.id(Some(heading.id));
                write!(self, "{}>", attribute("class", &heading.classes.join(" ")));
                self.nodes(children);
                writeln!(self, "</h{level}>");
            }
            Container::Quotation => self.block_element("blockquote", "", children),
            Container::Environment(environment) => self.environment(environment, children),
            Container::Figure(caption) => {
                self.figure(r#" class="figure""#, caption, |it| it.nodes(children));
                self.markup("\n");
            }
            Container::List(None) => self.block_element("ul", "", children),
            Container::List(Some(1)) => self.block_element("ol", "", children),
            Container::List(Some(first)) => {
                self.block_element("ol", &format!(r#" start="{first}""#), children);
            }
            Container::LetteredList(lettering, first) => {
                let letter = match lettering {
                    Lettering::Alphabet => 'a',
                    Lettering::Roman => 'i',
                };
                let attributes = format!(r#" class="lettered" type="{letter}" start="{first}""#);
                self.block_element("ol", &attributes, children);
            }
            Container::EndMark => self.element("span", r#" class="end-mark""#, children),
            Container::Item => self.block_element("li", "", children),
            Container::DefinitionList => self.block_element("dl", "", children),
            Container::Term => self.block_element("dt", "", children),
            Container::Definition => self.block_element("dd", "", children),
            Container::Emphasis => self.element("em", "", children),
            Container::Strong => self.element("strong", "", children),
            Container::Strikethrough => self.element("del", "", children),
            Container::Link { address, title } => self.link("", address, title, children),
            Container::Reference {
                address,
                is_numbered,
            } => match is_numbered {
                true => self.link("reference numbered", address, "", children),
                false => self.link("reference", address, "", children),
            },
            Container::Role(role, id) => self.role(*role, id.as_deref(), children),
            Container::Live(part) => {
                self.element("span", &format!(r#" data-part="{part}""#), children)
            }
            Container::Equation { id } => {
                self.markup(r#"<span class="equation""#);
                self.id(Some(id));
                self.markup(">");
                self.nodes(children);
                self.markup("</span>");
            }
        }
    }

    pub fn element(&mut self, tag: &str, attributes: &str, children: &[ResolvedNode]) {
        write!(self, "<{tag}{attributes}>");
        self.nodes(children);
        write!(self, "</{tag}>");
    }

    fn block_element(&mut self, tag: &str, attributes: &str, children: &[ResolvedNode]) {
        self.element(tag, attributes, children);
        self.markup("\n");
    }

    fn link(&mut self, class: &str, address: &Address, title: &str, words: &[ResolvedNode]) {
        write!(self, r#"<a{} href=""#, attribute("class", class));
        self.hole(Hole::Address(address.clone()));
        write!(self, r#""{}>"#, attribute("title", title));
        self.nodes(words);
        self.markup("</a>");
    }

    fn formula(&mut self, formula: &ResolvedFormula) {
        match (formula.html(self.typesetter), formula.source) {
            (Ok(html), _) => self.typeset_formula(&html),
            (Err(error), Some(source)) => match &source.as_text {
                Some(text) => write!(self, "{}", Escaped(text)),
                None => self.mistake(source.tex.text().trim(), &error.message),
            },
            (Err(_), None) => write!(self, "{}", Escaped(&formula.text)),
        }
    }

    /// Writes a formula's HTML, with a hole for the address of each reference in it.
    pub fn typeset_formula(&mut self, html: &str) {
        let mut done = 0;
        for (range, index) in link_holes(html) {
            if let Some(Some(address)) = self.references.get(index) {
                self.markup(&html[done..range.start]);
                self.hole(Hole::Address(address.clone()));
                done = range.end;
            }
        }
        self.markup(&html[done..]);
    }

    fn mistake(&mut self, source: &str, message: &str) {
        self.markup(&mistake_html(source, message));
    }

    fn task(&mut self, is_done: bool) {
        let (checked, word) = match is_done {
            true => (" checked", "prose.task-done"),
            false => ("", "prose.task-to-do"),
        };
        let label = attribute("aria-label", self.word(word));
        write!(self, r#"<input type="checkbox" disabled{checked}{label}> "#);
    }

    fn table(&mut self, alignments: &[Alignment], rows: &[Vec<Vec<ResolvedNode>>]) {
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

    fn rows(&mut self, tag: &str, alignments: &[Alignment], rows: &[Vec<Vec<ResolvedNode>>]) {
        for row in rows {
            self.markup("<tr>");
            for (cell, alignment) in row.iter().zip(alignments) {
                let style = match alignment {
                    Alignment::None => "",
                    Alignment::Left => r#" style="text-align: left""#,
                    Alignment::Center => r#" style="text-align: center""#,
                    Alignment::Right => r#" style="text-align: right""#,
                };
                // An empty corner is no header, and a screen reader should not announce it as one.
                let tag = if cell.is_empty() { "td" } else { tag };
                self.block_element(tag, style, cell);
            }
            self.markup("</tr>\n");
        }
    }

    fn sample(&mut self, sample: &ResolvedSample) {
        let class = match language(sample.info) {
            name if name.is_empty() => name,
            name => attribute("class", &format!("language-{name}")),
        };
        let code = match &sample.calc_tokens {
            Some(tokens) => highlighted_calc(sample.code, tokens),
            None => highlighted(sample.info, sample.code),
        };
        if let Some(file) = sample.file {
            write!(self, r#"<div class="file-name">{}</div>"#, Escaped(file));
        }
        writeln!(
            self,
            r#"<pre tabindex="0"><code{class}>{code}</code></pre>"#
        );
    }
}

fn size_style(size: &ImageSize) -> String {
    let sides = [("width", &size.width), ("height", &size.height)].into_iter();
    let rules = sides.filter_map(|(side, length)| Some(format!("{side}: {}", length.as_ref()?)));
    rules.collect::<Vec<_>>().join("; ")
}

/// An attribute with a space before it, or nothing if its value is empty.
pub(super) fn attribute(name: &str, value: &str) -> String {
    match value {
        "" => String::new(),
        _ => format!(r#" {name}="{}""#, Escaped(value)),
    }
}
