//! A checked or refuted claim as HTML. Start at [`HtmlWriter::claim`].

use super::{HtmlWriter, class_if, classes};
use crate::exhibit::{Claim, DerivedLine, Message, Notation, Verdict};
use crate::render::escape::Escaped;
use crate::render::exhibits::column::digit_width;
use crate::render::exhibits::sentences::ClaimSentence;
use crate::render::messages::Phrase;

/// A formula of up to this many digits' width fits on one line of a phone, and is kept there.
const WIDEST_UNBROKEN: usize = 22;

impl HtmlWriter<'_> {
    pub(super) fn claim(&mut self, claim: &Claim) {
        let sentence = ClaimSentence::of(claim);
        let (class, sign) = match claim.verdict {
            Verdict::Checked { .. } => ("checked", "M5 10.5l3.5 3.5 6.5-7.5"),
            Verdict::Refuted { .. } => ("refuted", "M6 6l8 8m0-8l-8 8"),
            Verdict::NotEstablished => ("not-established", "M7 7.5a3 3 0 1 1 3 3v1.5m0 3v.1"),
        };
        let length = match sentence.detail {
            _ if !claim.lines.is_empty() => "derivation",
            None if claim.qualifiers.is_empty() => "brief",
            _ => "",
        };
        let class = classes(&["claim", class, length]);
        write!(
            self,
            r#"<div{class}><svg viewBox="0 0 20 20" aria-hidden="true"><path d="{sign}"/></svg>"#
        );
        let statement = self.formula(&claim.statement);
        write!(self, r#"<p class="statement"><span>{statement}</span>"#);
        self.derived_lines(&claim.lines);
        for clause in &sentence.scope {
            write!(self, r#" <span class="scope">"#);
            self.typeset_sentence(clause);
            write!(self, "</span>");
        }
        let verdict = self.word(sentence.verdict);
        write!(
            self,
            r#"</p><p class="verdict"><span class="tag">{verdict}</span> "#
        );
        if let Some(detail) = &sentence.detail {
            self.typeset_sentence(detail);
        }
        for qualifier in &claim.qualifiers {
            write!(self, " ");
            self.typeset_sentence(qualifier);
        }
        write!(self, "</p></div>");
    }

    /// The relations, the formulas and the reasons each make a column.
    fn derived_lines(&mut self, lines: &[DerivedLine]) {
        if lines.is_empty() {
            return;
        }
        write!(self, r#"<span class="derived-lines">"#);
        for line in lines {
            let relation = self.formula(&Notation::Relation(line.relation));
            let formula = self.formula(&line.formula);
            write!(
                self,
                r#" <span class="relation">{relation}</span> <span>{formula}</span>"#
            );
            if !line.reason.is_empty() {
                write!(
                    self,
                    r#" <span class="reason">{}</span>"#,
                    Escaped(&line.reason)
                );
            }
        }
        write!(self, "</span>");
    }

    /// A sentence whose formulas are set like the statement, and between which a line may break.
    fn typeset_sentence(&mut self, message: &Message) {
        for phrase in self.messages.phrases(message) {
            match phrase {
                Phrase::Words(words) => write!(self, "{}", Escaped(words)),
                Phrase::Argument(Notation::Words(clause)) => self.typeset_sentence(clause),
                Phrase::Argument(Notation::Number(count)) => write!(self, "{}", Escaped(count)),
                Phrase::Argument(formula) => self.clause(formula),
            }
        }
    }

    fn clause(&mut self, formula: &Notation) {
        let is_short = digit_width(formula, self.messages) <= WIDEST_UNBROKEN;
        let class = classes(&[class_if(is_short, "unbroken")]);
        write!(self, "<span{class}>{}</span>", self.formula(formula));
    }
}
