//! Answer boxes. Start at [`HtmlWriter::answer`]. The theme's `exhibit-answers.js` marks them.

use super::HtmlWriter;
use crate::exhibit::{Answer, AnswerStyle, Fraction, Mark, Notation};
use crate::render::escape::Escaped;
use crate::render::exhibits::sentences::expected_answer;

impl HtmlWriter<'_> {
    pub(super) fn answer(&mut self, answer: &Answer) {
        if self.answer_style == AnswerStyle::Marked {
            return self.answer_box(answer);
        }
        write!(self, r#"<div class="answer">"#);
        if let Answer::Choice(options) = answer {
            for (option, _) in options {
                let option = self.plain(option);
                write!(self, r#"<span class="option">{option}</span>"#);
            }
        }
        if self.answer_style == AnswerStyle::Given {
            let given = self.sentence(&expected_answer(answer));
            write!(self, r#"<span class="given">{given}</span>"#);
        } else if !matches!(answer, Answer::Choice(_)) {
            let label = self.word("answer.label");
            write!(self, r#"<span class="blank">{label}</span>"#);
        }
        write!(self, "</div>");
    }

    fn answer_box(&mut self, answer: &Answer) {
        let written = |it: &Fraction| format!("{}/{}", it.numerator, it.denominator);
        let mut unread = "answer.unread";
        write!(self, r#"<div class="answer""#);
        match answer {
            Answer::Number { value, tolerance } => {
                write!(self, r#" data-number="{}""#, written(value));
                if let Some(tolerance) = tolerance {
                    write!(self, r#" data-tolerance="{}""#, written(tolerance));
                }
            }
            Answer::Text(text) => write!(self, r#" data-text="{}""#, Escaped(text)),
            Answer::Choice(_) => write!(
                self,
                r#" role="group" aria-label="{}""#,
                self.word("answer.label")
            ),
            Answer::Value { input, marked, .. } => {
                unread = "answer.unread-value";
                write!(self, r#" data-question="{input}""#);
                if let Some((typed, mark)) = marked {
                    let mark = match mark {
                        Mark::Right => "right",
                        Mark::Wrong => "wrong",
                        Mark::Unread => "unread",
                    };
                    write!(
                        self,
                        r#" data-typed="{}" data-mark="{mark}""#,
                        Escaped(typed)
                    );
                }
            }
        }
        let [right, wrong, unread] =
            ["answer.right", "answer.wrong", unread].map(|id| self.word(id));
        write!(
            self,
            r#" data-right="{right}" data-wrong="{wrong}" data-unread="{unread}">"#
        );
        match answer {
            Answer::Choice(options) => self.answer_options(options),
            _ => self.answer_field(),
        }
        write!(self, "<output></output>");
        if let Answer::Value { expected, .. } = answer {
            // For a page that has no engine to mark it.
            let (reveal, expected) = (self.word("answer.reveal"), self.formula(expected));
            write!(
                self,
                "<details><summary>{reveal}</summary>{expected}</details>"
            );
        }
        write!(self, "</div>");
    }

    fn answer_field(&mut self) {
        write!(
            self,
            "<label>{} <input type=\"text\" autocomplete=\"off\" autocapitalize=\"off\" \
             spellcheck=\"false\"></label><button type=\"button\">{}</button>",
            self.word("answer.label"),
            self.word("answer.check"),
        );
    }

    fn answer_options(&mut self, options: &[(Notation, bool)]) {
        for (option, is_right) in options {
            let mark = if *is_right { "right" } else { "wrong" };
            let option = self.plain(option);
            write!(
                self,
                r#"<button type="button" aria-pressed="false" data-mark="{mark}">{option}</button>"#
            );
        }
    }
}
