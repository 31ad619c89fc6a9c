//! Notation on one flat line, as [`text`] or as small [`html`].

use std::fmt::Write;

use super::{LONGEST_UNBROKEN, descend};
use crate::exhibit::{Bracket, Message, Notation, Tightness};
use crate::render::escape::Escaped;
use crate::render::messages::{Messages, Phrase};

/// Makes HTML of the TeX in a [`Notation::Tex`].
type Typeset<'a> = &'a dyn Fn(&str) -> String;

/// A formula as it would be typed: `z^2 + z + 1`, `1/3`, `-4`.
pub(crate) fn text(notation: &Notation, messages: &Messages) -> String {
    Line::printed(messages, Medium::Text, |line| line.print(notation))
}

/// A message in words, with its arguments as [`text`].
pub(crate) fn sentence_text(message: &Message, messages: &Messages) -> String {
    Line::printed(messages, Medium::Text, |line| line.sentence(message))
}

/// A formula in the face of the text around it: `<var>z</var><sup>2</sup> + 1`.
pub(crate) fn html(notation: &Notation, messages: &Messages, typeset: Typeset) -> String {
    Line::printed(messages, Medium::Html(typeset), |line| line.print(notation))
}

/// A message in words, with its arguments as [`html`].
pub(crate) fn sentence_html(message: &Message, messages: &Messages, typeset: Typeset) -> String {
    Line::printed(messages, Medium::Html(typeset), |line| {
        line.sentence(message);
    })
}

#[derive(Clone, Copy)]
enum Medium<'a> {
    Text,
    Html(Typeset<'a>),
}

struct Line<'a> {
    messages: &'a Messages,
    medium: Medium<'a>,
    output: String,
}

impl<'a> Line<'a> {
    fn printed(messages: &'a Messages, medium: Medium<'a>, print: impl Fn(&mut Self)) -> String {
        let mut line = Self {
            messages,
            medium,
            output: String::new(),
        };
        print(&mut line);
        line.output
    }

    fn print(&mut self, notation: &Notation) {
        descend(|| match notation {
            Notation::Number(digits) => self.number(digits),
            Notation::Name(name) => self.name(name),
            Notation::Function(text) | Notation::Text(text) => self.write(text),
            Notation::Words(message) => self.sentence(message),
            Notation::Tex(tex) => match self.medium {
                Medium::Text => self.write(tex),
                Medium::Html(typeset) => self.output.push_str(&typeset(tex)),
            },
            Notation::Operator('%') => self.write("mod"),
            Notation::Symbol(symbol) | Notation::Operator(symbol) | Notation::Relation(symbol) => {
                self.symbol(*symbol);
            }
            Notation::Separator(symbol) => {
                self.symbol(*symbol);
                self.write(" ");
            }
            Notation::Row(parts) => self.row(parts),
            Notation::Bracketed(bracket, inside) => self.bracketed(*bracket, inside),
            Notation::Fraction(numerator, denominator) => {
                let is_stacked = matches!(**numerator, Notation::Fraction(..));
                let holds = numerator.tightness() >= Tightness::Signed && !is_stacked;
                self.operand(numerator, holds);
                self.write("/");
                self.operand(denominator, denominator.tightness() >= Tightness::Power);
            }
            Notation::Power(base, exponent) => {
                self.print(base);
                self.script("^", "sup", exponent);
            }
            Notation::Subscript(base, index) => {
                self.print(base);
                self.script("_", "sub", index);
            }
            Notation::SquareRoot(radicand) => self.attached("√", radicand),
            Notation::Binomial(upper, lower) => {
                self.write("binomial(");
                self.pair(upper, lower);
                self.write(")");
            }
            Notation::Series {
                symbol,
                below,
                above,
            } => {
                self.symbol(*symbol);
                self.script("_", "sub", below);
                if let Some(above) = above {
                    self.script("^", "sup", above);
                }
                self.tie();
            }
            Notation::Cases(cases) => self.cases(cases),
        });
    }

    fn sentence(&mut self, message: &Message) {
        for phrase in self.messages.phrases(message) {
            match phrase {
                Phrase::Words(words) => self.write(words),
                Phrase::Argument(value) => self.print(value),
            }
        }
    }

    fn number(&mut self, digits: &str) {
        let is_long = digits.len() > LONGEST_UNBROKEN;
        if is_long {
            self.markup(&[r#"<span class="maths-digits">"#]);
        }
        if digits.starts_with('-') {
            self.symbol('−');
        }
        self.write(digits.strip_prefix('-').unwrap_or(digits));
        if is_long {
            self.markup(&["</span>"]);
        }
    }

    fn name(&mut self, name: &str) {
        // Scripts from CJK on have no italics, and a browser would only slant them.
        if name.chars().any(|letter| letter >= '\u{2e80}') {
            return self.write(name);
        }
        self.markup(&["<var>"]);
        self.write(name);
        self.markup(&["</var>"]);
    }

    fn row(&mut self, parts: &[Notation]) {
        use Notation::{Function, Name, Number, Operator, Relation};
        for (index, part) in parts.iter().enumerate() {
            match (parts[..index].last(), part) {
                (Some(Operator(_) | Relation(_)), _) => self.write(" "),
                (Some(_), Operator(_) | Relation(_))
                | (Some(Function(_)), Name(_) | Number(_) | Function(_)) => self.tie(),
                _ => {}
            }
            self.operand(part, !is_fraction_misread(parts, index));
        }
    }

    fn cases(&mut self, cases: &[(Notation, Notation)]) {
        self.write("{");
        for (index, (value, condition)) in cases.iter().enumerate() {
            if index > 0 {
                self.write("; ");
            }
            self.pair(value, condition);
        }
        self.write("}");
    }

    fn pair(&mut self, first: &Notation, second: &Notation) {
        self.print(first);
        self.write(", ");
        self.print(second);
    }

    fn script(&mut self, mark: &str, element: &str, script: &Notation) {
        if matches!(self.medium, Medium::Text) {
            return self.attached(mark, script);
        }
        self.markup(&["<", element, ">"]);
        self.print(script);
        self.markup(&["</", element, ">"]);
    }

    /// A part after a mark that applies to the whole of it.
    fn attached(&mut self, mark: &str, part: &Notation) {
        self.write(mark);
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
        let (open, close) = match bracket {
            Bracket::Round => ('(', ')'),
            Bracket::Square => ('[', ']'),
            Bracket::Curly => ('{', '}'),
            Bracket::Bars => ('|', '|'),
            Bracket::Floor => ('⌊', '⌋'),
            Bracket::Ceiling => ('⌈', '⌉'),
        };
        self.output.push(open);
        self.print(inside);
        self.output.push(close);
    }

    fn symbol(&mut self, symbol: char) {
        match (self.medium, symbol) {
            (Medium::Text, '−') => self.write("-"),
            _ => self.write(symbol.encode_utf8(&mut [0; 4])),
        }
    }

    /// A space at which a page does not break the line.
    fn tie(&mut self) {
        self.output.push(match self.medium {
            Medium::Text => ' ',
            Medium::Html(_) => '\u{a0}',
        });
    }

    fn write(&mut self, text: &str) {
        match self.medium {
            Medium::Text => self.output.push_str(text),
            Medium::Html(_) => _ = write!(self.output, "{}", Escaped(text)),
        }
    }

    fn markup(&mut self, pieces: &[&str]) {
        if matches!(self.medium, Medium::Html(_)) {
            self.output.extend(pieces.iter().copied());
        }
    }
}

/// Whether `parts[index]` is a fraction that a neighbour would run into on a flat line, where
/// `(1/2)x` must not become `1/2x`, nor `a mod (1/2)` become `a mod 1/2`.
fn is_fraction_misread(parts: &[Notation], index: usize) -> bool {
    use Notation::{Fraction, Operator, Relation, Separator, Series, Symbol, Text, Words};
    let stands_apart = |part: &Notation| {
        matches!(
            part,
            Operator(_) | Relation(_) | Separator(_) | Text(_) | Words(_)
        )
    };
    let is_clear_before = match parts[..index].last() {
        None | Some(Symbol('−') | Series { .. }) => true,
        Some(Operator('%')) => false,
        Some(part) => stands_apart(part),
    };
    matches!(parts[index], Fraction(..))
        && !(is_clear_before && parts.get(index + 1).is_none_or(stands_apart))
}
