//! Notation as small HTML, in the face of the text around it. Start at [`html`].

use std::fmt::Write;

use super::LONGEST_UNBROKEN;
use crate::exhibit::{Array, MatrixForm, Message, Notation, NotationWriter, ScriptPosition};
use crate::render::escape::Escaped;
use crate::render::messages::Messages;

/// Makes HTML of the TeX in a [`Notation::Tex`].
type Typeset<'a> = &'a dyn Fn(&str) -> String;

/// A formula on one line: `<var>z</var><sup>2</sup> + 1`.
pub(crate) fn html(notation: &Notation, messages: &Messages, typeset: Typeset) -> String {
    let mut line = HtmlLine {
        messages,
        typeset,
        html: String::new(),
    };
    notation.print_on(&mut line);
    line.html
}

struct HtmlLine<'a> {
    messages: &'a Messages,
    typeset: Typeset<'a>,
    html: String,
}

impl HtmlLine<'_> {
    fn element(&mut self, name: &str, content: impl FnOnce(&mut Self)) {
        self.html.extend(["<", name, ">"]);
        content(self);
        self.html.extend(["</", name, ">"]);
    }
}

impl NotationWriter for HtmlLine<'_> {
    fn write(&mut self, text: &str) {
        _ = write!(self.html, "{}", Escaped(text));
    }

    fn words(&mut self, message: &Message) {
        self.messages.print(message, self);
    }

    fn number(&mut self, digits: &str) {
        let (before, after) = match digits.len() {
            ..=LONGEST_UNBROKEN => ("", ""),
            _ => (r#"<span class="maths-digits">"#, "</span>"),
        };
        self.html.push_str(before);
        if digits.starts_with('-') {
            self.symbol('−');
        }
        self.write(digits.strip_prefix('-').unwrap_or(digits));
        self.html.push_str(after);
    }

    fn name(&mut self, name: &str) {
        // The scripts from CJK on have no italics, and a browser would only slant them.
        if name.chars().any(|letter| letter >= '\u{2e80}') {
            return self.write(name);
        }
        self.element("var", |line| line.write(name));
    }

    fn tex(&mut self, tex: &str) {
        self.html.push_str(&(self.typeset)(tex));
    }

    /// It keeps its rows, in a table that the style sheet puts brackets round.
    fn matrix(&mut self, array: &Array) {
        let form = match array.form {
            MatrixForm::Determinant => " bars",
            MatrixForm::Bare => " bare",
            _ => "",
        };
        let numeric = if array.is_numeric() { " numeric" } else { "" };
        _ = write!(
            self.html,
            r#"<span class="maths-matrix{form}{numeric}"><span role="table">"#
        );
        for (i, row) in array.rows.iter().enumerate() {
            self.html.push_str(r#"<span role="row">"#);
            for (j, entry) in row.iter().enumerate() {
                self.html
                    .push_str(match array.form == MatrixForm::Augmented(j) {
                        true => r#"<span role="cell" class="ruled">"#,
                        false => r#"<span role="cell">"#,
                    });
                match array.boxed.contains(&[i, j]) {
                    true => self.element("b", |line| entry.print_on(line)),
                    false => entry.print_on(self),
                }
                self.html.push_str(" </span>");
            }
            self.html.push_str("</span>");
        }
        self.html.push_str("</span></span>");
    }

    fn tie(&mut self) {
        self.write("\u{a0}");
    }

    fn script(&mut self, position: ScriptPosition, script: &Notation) {
        let name = match position {
            ScriptPosition::Above => "sup",
            ScriptPosition::Below => "sub",
        };
        self.element(name, |line| script.print_on(line));
    }
}
