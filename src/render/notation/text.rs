//! Notation as plain text, spelt as calc reads it where calc has a spelling. Start at [`text`].

use super::{bracket_pair, descend};
use crate::exhibit::{Bracket, Message, Notation, Tightness};
use crate::render::messages::{Messages, Phrase};

/// A formula on one line: `z^2 + z + 1`, `1/3`, `-4`.
pub(crate) fn text(notation: &Notation, messages: &Messages) -> String {
    let mut printer = Printer::new(messages);
    printer.print(notation);
    printer.text
}

/// A message in words, with its arguments as [`text`].
pub(crate) fn sentence_text(message: &Message, messages: &Messages) -> String {
    let mut printer = Printer::new(messages);
    printer.sentence(message);
    printer.text
}

struct Printer<'a> {
    messages: &'a Messages,
    text: String,
}

impl<'a> Printer<'a> {
    fn new(messages: &'a Messages) -> Self {
        let text = String::new();
        Self { messages, text }
    }

    fn print(&mut self, notation: &Notation) {
        descend(|| match notation {
            Notation::Number(text)
            | Notation::Name(text)
            | Notation::Function(text)
            | Notation::Text(text)
            | Notation::Tex(text) => self.text.push_str(text),
            Notation::Words(message) => self.sentence(message),
            Notation::Symbol(symbol) => self.text.push(typed(*symbol)),
            Notation::Operator('%') => self.text.push_str(" mod "),
            Notation::Operator(symbol) | Notation::Relation(symbol) => {
                self.text.extend([' ', typed(*symbol), ' ']);
            }
            Notation::Separator(symbol) => self.text.extend([*symbol, ' ']),
            Notation::Row(parts) => self.row(parts),
            Notation::Bracketed(bracket, inside) => self.bracketed(*bracket, inside),
            Notation::Fraction(numerator, denominator) => {
                self.operand(numerator, holds_as_numerator(numerator));
                self.text.push('/');
                self.operand(denominator, denominator.tightness() >= Tightness::Power);
            }
            Notation::Power(base, exponent) => {
                self.print(base);
                self.attached("^", exponent);
            }
            Notation::Subscript(base, index) => {
                self.print(base);
                self.attached("_", index);
            }
            Notation::SquareRoot(radicand) => self.attached("√", radicand),
            Notation::Binomial(upper, lower) => {
                self.text.push_str("binomial(");
                self.print(upper);
                self.text.push_str(", ");
                self.print(lower);
                self.text.push(')');
            }
            Notation::Series {
                symbol,
                below,
                above,
            } => {
                self.text.push(*symbol);
                self.attached("_", below);
                if let Some(above) = above {
                    self.attached("^", above);
                }
                self.text.push(' ');
            }
            Notation::Cases(cases) => self.cases(cases),
        });
    }

    fn sentence(&mut self, message: &Message) {
        for phrase in self.messages.phrases(message) {
            match phrase {
                Phrase::Words(words) => self.text.push_str(words),
                Phrase::Argument(value) => self.print(value),
            }
        }
    }

    fn row(&mut self, parts: &[Notation]) {
        for (index, part) in parts.iter().enumerate() {
            if index == 0 && matches!(part, Notation::Operator(_) | Notation::Relation(_)) {
                let spaced = text(part, self.messages);
                self.text.push_str(spaced.trim_start());
            } else {
                self.operand(part, !super::is_fraction_misread(parts, index));
            }
        }
    }

    fn cases(&mut self, cases: &[(Notation, Notation)]) {
        self.text.push('{');
        for (index, (value, condition)) in cases.iter().enumerate() {
            if index > 0 {
                self.text.push_str("; ");
            }
            self.print(value);
            self.text.push_str(", ");
            self.print(condition);
        }
        self.text.push('}');
    }

    /// A script or radicand after its mark.
    fn attached(&mut self, mark: &str, part: &Notation) {
        self.text.push_str(mark);
        self.operand(part, part.tightness() == Tightness::Atom);
    }

    /// A part that needs brackets on a flat line, unless it holds together.
    fn operand(&mut self, part: &Notation, holds: bool) {
        if holds {
            self.print(part);
        } else {
            self.bracketed(Bracket::Round, part);
        }
    }

    fn bracketed(&mut self, bracket: Bracket, inside: &Notation) {
        let (open, close) = bracket_pair(bracket);
        self.text.push(open);
        self.print(inside);
        self.text.push(close);
    }
}

/// Whether a numerator reads rightly before a slash, as `-1`, `2x` and `x^2` do.
pub(super) fn holds_as_numerator(numerator: &Notation) -> bool {
    numerator.tightness() >= Tightness::Signed && !matches!(numerator, Notation::Fraction(..))
}

/// A symbol as it is typed.
fn typed(symbol: char) -> char {
    if symbol == '−' { '-' } else { symbol }
}
