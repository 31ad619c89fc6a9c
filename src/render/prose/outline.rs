//! A chapter from top to bottom: its headings, and the text under each.
//! Start at [`Writer::chapter`].

use super::titles::title_text;
use super::writer::{Writer, attribute};
use super::{Body, Passage, Section};
use crate::document::{Kind, Node, Shape};
use crate::render::escape::Escaped;

/// About what a search engine shows of a description, in characters.
const LONGEST_DESCRIPTION: usize = 160;

impl<'a> Writer<'a> {
    pub fn chapter(&mut self) {
        let chapter = self.chapter;
        self.body.description = chapter.description.clone();
        self.body.passages.push(Passage::default());
        if let Some(title) = &chapter.title {
            self.body.title = title.clone();
            if chapter.opening().is_none() {
                writeln!(self, "<h1>{}</h1>", Escaped(title));
            }
        }
        for node in &chapter.nodes {
            let start = self.text.len();
            self.node(node);
            let Some(element) = node.as_element() else {
                continue;
            };
            match element.shape {
                Shape::Heading { level, label, .. } if self.is_outlined(label) => {
                    self.text.truncate(start);
                    self.begin_section(level, label, &element.children);
                }
                Shape::Paragraph if self.body.description.is_none() => {
                    self.body.description = description(&self.text[start..]);
                }
                _ => {}
            }
        }
        self.footnotes();
    }

    pub fn heading(&mut self, level: u8, label: usize, classes: &[String], children: &'a [Node]) {
        let attributes = self.id(Some(label)) + &attribute("class", &classes.join(" "));
        self.container(&format!("h{level}"), &attributes, children);
    }

    /// Of a chapter's outline, the print view needs only its title.
    fn is_outlined(&self, label: usize) -> bool {
        !self.addresses.is_print || self.chapter.labels[label].kind == Kind::Chapter
    }

    fn begin_section(&mut self, level: u8, label: usize, children: &'a [Node]) {
        self.end_passage();
        let label = &self.chapter.labels[label];
        let (title_html, words) = self.copy(children);
        let (id, heading) = (self.addresses.id(&label.id), collapsed(&words));
        if label.kind == Kind::Chapter && self.body.title.is_empty() {
            self.body.title = heading.clone();
        }
        self.body.sections.push(Section {
            level,
            id: id.clone(),
            title_html,
        });
        self.body.passages.push(Passage {
            id,
            heading,
            text: String::new(),
        });
    }

    fn end_passage(&mut self) {
        if let Some(passage) = self.body.passages.last_mut()
            && !self.addresses.is_print
        {
            passage.text = collapsed(&self.text);
        }
        self.text.clear();
    }

    pub fn finish(mut self) -> Body {
        self.end_passage();
        let mut body = self.body;
        body.passages
            .retain(|passage| !(passage.heading.is_empty() && passage.text.is_empty()));
        if body.title.is_empty() {
            body.title = title_text(&self.page.title);
        }
        body.html.shrink_to_fit();
        body
    }
}

/// Text with one space for each run of white space.
fn collapsed(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for word in text.split_ascii_whitespace() {
        result.push_str(word);
        result.push(' ');
    }
    result.pop();
    result
}

/// The start of a paragraph, cut between words if it has any spaces.
fn description(paragraph: &str) -> Option<String> {
    let mut text = collapsed(paragraph);
    if let Some((limit, _)) = text.char_indices().nth(LONGEST_DESCRIPTION) {
        let gap = text[..limit].rfind(' ').filter(|gap| *gap > limit * 3 / 4);
        text.truncate(gap.unwrap_or(limit));
        text.push('…');
    }
    (!text.is_empty()).then_some(text)
}
