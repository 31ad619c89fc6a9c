//! What makes chapters a book: environments, captions, references and footnotes.
//! Start at [`Writer::environment`].

use super::titles::{title_text, typeset_title};
use super::writer::{Setting, Writer, attribute};
use crate::document::{Environment, Fold, Form, Kind, Node, Number, Shape, Target};
use crate::render::escape::Escaped;

impl<'a> Writer<'a> {
    /// A label's `id` attribute.
    pub fn id(&self, label: Option<usize>) -> String {
        let id = label.map(|label| self.addresses.id(&self.chapter.labels[label].id));
        attribute("id", &id.unwrap_or_default())
    }

    /// A label's number as it is printed.
    pub fn number(&self, label: usize) -> Option<String> {
        let number = self.chapter.labels[label].number.as_ref()?;
        Some(number.in_chapter(self.page.number.as_deref()))
    }

    /// Such as "Theorem 1.2", or "Proof".
    fn name(&self, kind: Kind, number: Option<&str>) -> String {
        let id = format!("prose.{}", kind.name());
        let wording = self.messages.word(&id);
        wording.replace("{number}", number.unwrap_or_default())
    }

    pub fn environment(&mut self, environment: &'a Environment, children: &'a [Node]) {
        let (tag, head, open) = match environment.fold {
            None => ("div", "p", ""),
            Some(Fold::Closed) => ("details", "summary", ""),
            Some(Fold::Open) => ("details", "summary", " open"),
        };
        let (class, id) = (environment.kind.name(), self.id(environment.label));
        write!(self, r#"<{tag} class="environment {class}"{id}{open}>"#);
        write!(
            self,
            r#"<{head} class="environment-head"><span class="environment-label">"#
        );
        let chapter = self.page.number.as_deref();
        let number = environment
            .count
            .map(|count| Number::Count(count).in_chapter(chapter));
        self.words(&self.name(environment.kind, number.as_deref()));
        self.markup("</span>");
        if !environment.title.is_empty() {
            self.words(" ");
            self.markup(r#"<span class="environment-title">"#);
            self.nodes(&environment.title);
            self.markup("</span>");
        }
        writeln!(self, "</{head}>");
        self.text.push('\n');
        self.nodes(children);
        writeln!(self, "</{tag}>");
    }

    /// The number and the author's words, either of which may be absent.
    pub fn caption(&mut self, label: Option<usize>, words: &'a [Node]) -> String {
        let caption = self.aside(|writer| {
            if let Some(label) = label
                && let Some(number) = writer.number(label)
            {
                writer.markup(r#"<span class="caption-label">"#);
                writer.words(&writer.name(writer.chapter.labels[label].kind, Some(&number)));
                writer.markup("</span>");
                writer.words(" ");
            }
            writer.nodes(words);
        });
        self.text.push('\n');
        caption
    }

    pub fn figure(&mut self, label: usize, words: &'a [Node], children: &'a [Node]) {
        let id = self.id(Some(label));
        write!(self, r#"<figure class="figure"{id}>"#);
        let is_table = self.chapter.labels[label].kind == Kind::Table;
        if is_table {
            self.figure_caption(label, words);
        }
        for child in children {
            match child.as_element().map(|element| &element.shape) {
                Some(Shape::Image { link, title }) => self.image(*link, title, words),
                _ => self.node(child),
            }
        }
        if !is_table {
            self.figure_caption(label, words);
        }
        self.markup("</figure>\n");
    }

    fn figure_caption(&mut self, label: usize, words: &'a [Node]) {
        let caption = self.caption(Some(label), words);
        if !caption.is_empty() {
            write!(self, "<figcaption>{caption}</figcaption>");
        }
    }

    pub fn reference(&mut self, index: usize) {
        let reference = &self.chapter.references[index];
        let Some(target) = &self.page.targets[index] else {
            return self.mistake(&format!("[@{}]", reference.name), "");
        };
        let text = self.reference_text(index, target);
        let words = if target.number.is_none() && !target.title.is_empty() {
            typeset_title(&target.title, &mut self.typesetter)
        } else {
            Escaped(&text).to_string()
        };
        self.text.push_str(&text);
        if self.setting == Setting::Prose {
            let address = self.addresses.target(target, &reference.name);
            let class = if target.number.is_some() {
                "reference numbered"
            } else {
                "reference"
            };
            write!(
                self,
                r#"<a class="{class}" href="{}">{words}</a>"#,
                Escaped(&address)
            );
        } else {
            self.markup(&words);
        }
    }

    /// What a reference says: a number if there is one, or else a title, or else a kind.
    pub fn reference_text(&self, index: usize, target: &Target) -> String {
        let reference = &self.chapter.references[index];
        match (&target.number, reference.form) {
            (Some(number), Form::Named) => self.name(target.kind, Some(number)),
            (Some(number), Form::Bracketed) => format!("({number})"),
            (Some(number), Form::Bare) => number.clone(),
            (None, _) if !target.title.is_empty() => title_text(&target.title),
            (None, _) if target.kind.is_heading() => reference.name.clone(),
            (None, _) => self.name(target.kind, None),
        }
    }

    pub fn mention(&mut self, footnote: usize, earlier: usize) {
        let id = attribute("id", &self.addresses.id(&mention_id(footnote, earlier)));
        let (address, number) = (self.addresses.own(&footnote_id(footnote)), footnote + 1);
        write!(
            self,
            r#"<sup class="footnote-mark"{id}><a href="{address}">{number}</a></sup>"#
        );
    }

    pub fn footnotes(&mut self) {
        if self.chapter.footnotes.is_empty() {
            return;
        }
        self.markup(r#"<section class="footnotes"><ol>"#);
        for (index, footnote) in self.chapter.footnotes.iter().enumerate() {
            let id = attribute("id", &self.addresses.id(&footnote_id(index)));
            write!(self, "<li{id}>");
            let words = self.aside(|writer| writer.nodes(&footnote.nodes));
            // The way back belongs on the last line of the note.
            let inside = words.strip_suffix("</p>\n").unwrap_or(&words);
            self.markup(inside);
            let label = attribute("aria-label", self.messages.word("prose.footnote-back"));
            for earlier in 0..footnote.mentions {
                let address = self.addresses.own(&mention_id(index, earlier));
                // The variation selector keeps the arrow from becoming an emoji.
                write!(
                    self,
                    " <a class=\"footnote-back\" href=\"{address}\"{label}>↩\u{fe0e}</a>"
                );
            }
            writeln!(self, "{}</li>", &words[inside.len()..]);
        }
        self.markup("</ol></section>\n");
    }
}

/// The colon keeps it apart from any heading's.
fn footnote_id(footnote: usize) -> String {
    format!("fn:{}", footnote + 1)
}

fn mention_id(footnote: usize, earlier: usize) -> String {
    match earlier {
        0 => format!("fnref:{}", footnote + 1),
        _ => format!("fnref:{}:{}", footnote + 1, earlier + 1),
    }
}
