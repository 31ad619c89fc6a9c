//! What a block shows, as HTML. Start at [`Block::html`](super::Block::html).
//!
//! The markup is complete without scripts, and holds no ids of its own, so the same block can
//! stand in a chapter, in the print view and in a preview. Its style sheets and scripts are the
//! theme's `exhibit-*` files.

mod answer;
mod block;
mod cards;
mod chart;
mod claim;
mod control;
mod grid;
mod inline;
mod scene;
mod table;
mod working;

use std::fmt::{self, Write};

pub(crate) use block::DEFINITION_TAG;
pub(crate) use inline::{PENDING_VALUE, failure_texts, mistake_html, reservation_html, value_html};

use super::drawing::drawing_scene;
use crate::exhibit::{AnswerStyle, Exhibit, Message, Notation, Panels};
use crate::render::escape::Escaped;
use crate::render::messages::Messages;
use crate::render::notation;
use crate::render::tex::{MathStyle, Typesetter};

/// Gathers the HTML of one block. Each kind of exhibit adds its methods in its own file.
struct HtmlWriter<'a> {
    typesetter: &'a Typesetter<'a>,
    messages: &'a Messages,
    answer_style: AnswerStyle,
    html: String,
}

impl<'a> HtmlWriter<'a> {
    fn new(typesetter: &'a Typesetter<'a>) -> Self {
        Self {
            typesetter,
            messages: typesetter.messages(),
            answer_style: AnswerStyle::default(),
            html: String::new(),
        }
    }

    /// Lets `write!` append to the HTML with no result to check.
    fn write_fmt(&mut self, markup: fmt::Arguments) {
        _ = self.html.write_fmt(markup);
    }

    /// One of the theme's words, escaped for content or a quoted attribute.
    fn word(&self, id: &'a str) -> Escaped<'a> {
        Escaped(self.messages.word(id))
    }

    /// A message as text, escaped for a quoted attribute.
    fn attribute(&self, message: &Message) -> String {
        Escaped(&notation::sentence_text(message, self.messages)).to_string()
    }

    fn sentence(&self, message: &Message) -> String {
        self.plain(&message.clone().into())
    }

    fn plain(&self, notation: &Notation) -> String {
        self.typesetter.plain(notation)
    }

    fn formula(&self, notation: &Notation) -> String {
        self.typesetter.typeset(notation, MathStyle::Inline)
    }

    fn exhibits(&mut self, exhibits: &[Exhibit]) {
        for exhibit in exhibits {
            self.exhibit(exhibit);
        }
    }

    fn exhibit(&mut self, exhibit: &Exhibit) {
        match exhibit {
            Exhibit::Text(text) => write!(self, r#"<p class="string">{}</p>"#, Escaped(text)),
            Exhibit::Formula(value) => {
                let formula = self.typesetter.typeset(value, MathStyle::Display);
                write!(self, r#"<p class="result">{formula}</p>"#);
            }
            Exhibit::Sentence(message) => {
                write!(self, r#"<p class="gloss">{}</p>"#, self.sentence(message));
            }
            Exhibit::Table(table) => self.table(table),
            Exhibit::Grid(grid) => self.grid(grid),
            Exhibit::Chart(chart) => self.chart(chart),
            Exhibit::Heatmap(heatmap) => self.heatmap(heatmap),
            Exhibit::Drawing(drawing) => self.scene(&drawing_scene(drawing), |_| ()),
            Exhibit::Cards(rows) => self.cards(rows),
            Exhibit::Panels(panels) => self.panels(panels),
            Exhibit::Stack(exhibits) => self.stack(exhibits),
            Exhibit::Working(working) => self.working(working),
            Exhibit::Claim(claim) => self.claim(claim),
            Exhibit::Answer(answer) => self.answer(answer),
            Exhibit::Control(control) => self.control(control),
            Exhibit::Game(game) => self.game(game),
        }
    }

    fn stack(&mut self, exhibits: &[Exhibit]) {
        write!(self, r#"<div class="stack">"#);
        self.exhibits(exhibits);
        write!(self, "</div>");
    }

    fn panels(&mut self, panels: &Panels) {
        let between = panels.between.as_ref().map(|sign| self.plain(sign));
        write!(self, r#"<div class="panels">"#);
        for (index, panel) in panels.panels.iter().enumerate() {
            // The sign shares a box with the panel after it, so that they wrap together.
            write!(self, r#"<div class="panel">"#);
            if let Some(sign) = between.as_ref().filter(|_| index > 0) {
                let is_arrow = ["→", "⇒", "↦", "⟶"].contains(&sign.trim());
                let class = classes(&["between", class_if(is_arrow, "arrow")]);
                write!(self, "<span{class}>{sign}</span>");
            }
            write!(self, "<div>");
            if let Some(title) = &panel.title {
                write!(self, r#"<p class="panel-title">{}</p>"#, self.plain(title));
            }
            self.exhibit(&panel.content);
            write!(self, "</div></div>");
        }
        write!(self, "</div>");
    }

    /// Hidden words that tell a screen reader what a visual mark means.
    fn screen_reader_note(&mut self, id: &'static str) {
        let words = self.word(id);
        write!(self, r#"<span class="visually-hidden"> ({words})</span>"#);
    }

    /// Opens a box that scrolls if its content is too large, and that the keyboard can reach.
    fn open_scroller(&mut self, class: &str, label: &Message) {
        write!(
            self,
            r#"<div class="scroller{class}" tabindex="0" role="group" aria-label="{}">"#,
            self.attribute(label)
        );
    }
}

/// A `class` attribute of those names that are not empty, or nothing.
fn classes(names: &[&str]) -> String {
    let names: Vec<_> = (names.iter().copied())
        .filter(|name| !name.is_empty())
        .collect();
    if names.is_empty() {
        return String::new();
    }
    format!(r#" class="{}""#, names.join(" "))
}

/// A class name, or an empty one for [`classes`] to leave out.
fn class_if(condition: bool, name: &str) -> &str {
    if condition { name } else { "" }
}
