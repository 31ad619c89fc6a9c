//! Sliders, choices, entries and games. Start at [`HtmlWriter::control`].
//!
//! An element with `data-input` hands its `value` to the engine. On a page that is not live, the
//! style sheet shows only what is chosen.

use super::HtmlWriter;
use crate::exhibit::{Control, ControlKind, ControlLabel, Game, Message};
use crate::render::escape::Escaped;
use crate::render::exhibits::sentences::game_status;
use crate::render::notation;

impl HtmlWriter<'_> {
    pub(super) fn control(&mut self, Control { input, label, kind }: &Control) {
        let name = match label {
            Some(label) => notation::text(label.notation(), self.messages),
            None => self.messages.word("control.value").to_owned(),
        };
        let name = Escaped(&name);
        write!(
            self,
            r#"<div class="control" role="group" aria-label="{name}">"#
        );
        if let Some(label) = label {
            let sign = match label {
                ControlLabel::Name(_) => " =",
                ControlLabel::Given(_) => "",
            };
            write!(self, "<span>{}{sign}</span>", self.plain(label.notation()));
        }
        match kind {
            ControlKind::Slider {
                position,
                last,
                value,
            } => write!(
                self,
                "<output aria-hidden=\"true\">{}</output><input type=\"range\" data-input=\"{input}\" \
                 max=\"{last}\" value=\"{position}\" autocomplete=\"off\" aria-label=\"{name}\" \
                 aria-valuetext=\"{}\">",
                self.plain(value),
                Escaped(&notation::text(value, self.messages)),
            ),
            ControlKind::Choice { options, chosen } => {
                for (index, option) in options.iter().enumerate() {
                    write!(
                        self,
                        r#"<button type="button" data-input="{input}" value="{index}" aria-pressed="{}">{}</button>"#,
                        index == *chosen,
                        self.plain(option)
                    );
                }
            }
            ControlKind::Entry { text, is_unread } => write!(
                self,
                "<samp>{text}</samp><input type=\"text\" data-input=\"{input}\" value=\"{text}\" \
                 autocomplete=\"off\" autocapitalize=\"off\" spellcheck=\"false\" \
                 aria-label=\"{name}\" aria-invalid=\"{is_unread}\"><small role=\"status\">{}</small>",
                if *is_unread {
                    self.word("control.unread")
                } else {
                    Escaped("")
                },
                text = Escaped(text),
            ),
        }
        write!(self, "</div>");
    }

    pub(super) fn game(&mut self, game: &Game) {
        let button = |writer: &mut Self, value: &str, words: &str| {
            let input = game.input;
            write!(
                writer,
                r#"<button type="button" data-input="{input}" value="{value}">{words}</button>"#
            );
        };
        write!(
            self,
            r#"<div class="game" role="group" tabindex="-1" aria-label="{}">"#,
            self.word("game.label")
        );
        self.stack(std::slice::from_ref(&game.position));
        write!(
            self,
            r#"<p class="gloss" role="status">{}</p>"#,
            self.sentence(&game_status(game))
        );
        write!(self, r#"<p class="moves">"#);
        for (position, value) in &game.moves {
            button(self, value, &self.plain(position));
        }
        write!(self, r#"</p><div class="help">"#);
        if let Some(undo) = &game.undo {
            button(self, undo, &self.word("game.undo").to_string());
            button(self, "", &self.word("game.again").to_string());
        }
        if !game.moves.is_empty() {
            let hint = match game.winning_move {
                Some(index) => {
                    Message::new("game.winning").with("position", game.moves[index].0.clone())
                }
                None => Message::new("game.losing"),
            };
            let (word, hint) = (self.word("game.hint"), self.sentence(&hint));
            write!(self, "<details><summary>{word}</summary>{hint}</details>");
        }
        write!(self, "</div></div>");
    }
}
