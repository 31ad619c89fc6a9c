//! Notation as TeX. Start at [`tex`], for notation that is not [`is_large`].

use super::LONGEST_UNBROKEN;
use crate::exhibit::{Array, Bracket, Definition, MatrixForm, Notation, children, descend};
use crate::render::messages::{Messages, Phrase};

/// The most nodes that are typeset. Each takes about 100 bytes of HTML, and these fill five lines.
const MOST_PARTS: usize = 160;

/// The most nodes inside a formula's matrices, which fill an area and not a line.
const MOST_IN_MATRICES: usize = 1500;

/// The deepest nesting that is typeset. TeX groups nest to a limit, each level here takes up to two,
/// and the formula around a value needs some too.
const DEEPEST: usize = 24;

/// How many of those levels a `notation` counts as. Its arguments are written out twice, once for
/// text and once for mathematics, so each level doubles the TeX.
const LEVELS_PER_TEMPLATE: usize = 5;

/// Whether a formula runs in a line of text or stands alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum MathStyle {
    Inline,
    Display,
}

/// A piece of the TeX for some notation. Text is kept apart, so no character of it needs an escape.
#[derive(Debug, PartialEq)]
pub(crate) enum TexPiece<'a> {
    /// TeX that this module generated, which the book's macros must not alter.
    Tex(String),
    Text(&'a str),
    /// TeX that the author wrote, and what its `#1`, `#2`, … stand for.
    Authored(&'a str, &'a [Notation]),
    /// A name that may link to its definition.
    Defined(&'a Definition, Vec<TexPiece<'a>>),
}

/// Whether notation is too long or deep to be worth typesetting, or has a part that must wrap.
pub(crate) fn is_large(notation: &Notation) -> bool {
    let mut waiting = vec![(notation, 0, false)];
    let (mut in_line, mut in_matrices) = (0, 0);
    while let Some((part, depth, is_entry)) = waiting.pop() {
        match is_entry {
            true => in_matrices += 1,
            false => in_line += 1,
        }
        if in_line > MOST_PARTS || in_matrices > MOST_IN_MATRICES {
            return true;
        }
        let part = part.unlinked();
        if let Notation::Number(text)
        | Notation::Name(text)
        | Notation::Function(text)
        | Notation::Text(text) = part
            && (text.chars().nth(LONGEST_UNBROKEN).is_some() || text.contains('\n'))
        {
            return true;
        }
        if depth > DEEPEST {
            return true;
        }
        let levels = match part {
            Notation::Template(_) => LEVELS_PER_TEMPLATE,
            _ => 1,
        };
        let is_entry = is_entry || matches!(part, Notation::Matrix(_));
        let inside = children(part).take(MOST_IN_MATRICES + 1);
        waiting.extend(inside.map(|child| (child, depth + levels, is_entry)));
    }
    false
}

/// The TeX of notation, with brackets that are as tall as `layout` makes their content.
pub(crate) fn tex<'a>(
    notation: &'a Notation,
    messages: &'a Messages,
    layout: MathStyle,
) -> Vec<TexPiece<'a>> {
    let mut printer = TexPrinter {
        messages,
        layout,
        parts: Vec::new(),
    };
    printer.print(notation);
    printer.parts
}

struct TexPrinter<'a> {
    messages: &'a Messages,
    layout: MathStyle,
    parts: Vec<TexPiece<'a>>,
}

impl<'a> TexPrinter<'a> {
    fn print(&mut self, notation: &'a Notation) {
        descend(|| match notation {
            Notation::Number(digits) => self.number(digits),
            Notation::Name(name) if name.chars().count() == 1 => self.word("", name),
            Notation::Name(name) => self.word(r"\mathit", name),
            Notation::Function(name) => self.word(r"\operatorname", name),
            Notation::Text(text) => self.parts.push(TexPiece::Text(text)),
            Notation::Words(message) => {
                for phrase in self.messages.phrases(message) {
                    match phrase {
                        Phrase::Words(words) => self.parts.push(TexPiece::Text(words)),
                        Phrase::Argument(value) => self.print(value),
                    }
                }
            }
            Notation::Tex(tex) => self.parts.push(TexPiece::Authored(tex, &[])),
            Notation::Template(call) => {
                self.parts
                    .push(TexPiece::Authored(&call.tex, &call.arguments));
            }
            Notation::Defined(definition, written) => {
                let written = tex(written, self.messages, self.layout);
                self.parts.push(TexPiece::Defined(definition, written));
            }
            Notation::Symbol(symbol) => self.symbol("", *symbol),
            Notation::Operator('%') => self.write(r"\bmod "),
            Notation::Operator(symbol) => self.symbol(r"\mathbin", *symbol),
            Notation::Relation(symbol) => self.symbol(r"\mathrel", *symbol),
            Notation::Separator('\u{a0}') => self.write(r"\ "),
            Notation::Separator(' ') => self.write(r"\ \allowbreak "),
            Notation::Separator(symbol) => {
                self.symbol(r"\mathpunct", *symbol);
                self.write(r"\allowbreak ");
            }
            Notation::Row(parts) => parts.iter().for_each(|part| self.print(part)),
            Notation::Bracketed(bracket, inside) => self.bracketed(*bracket, inside),
            Notation::Fraction(numerator, denominator) => {
                self.group(r"\frac", numerator);
                self.group("", denominator);
            }
            Notation::Power(base, exponent) => {
                match &**base {
                    // The exponent of x₁² stands over the index.
                    Notation::Subscript(..) => self.print(base),
                    _ => self.base(base),
                }
                self.group("^", exponent);
            }
            Notation::Subscript(base, index) => {
                self.base(base);
                self.group("_", index);
            }
            Notation::SquareRoot(radicand) => self.group(r"\sqrt", radicand),
            Notation::Radical(radicand) => self.write(&format!(r"\sqrt{{{radicand}}}")),
            Notation::Binomial(upper, lower) => {
                self.group(r"\binom", upper);
                self.group("", lower);
            }
            Notation::Series {
                symbol,
                below,
                above,
            } => {
                self.symbol(r"\mathop", *symbol);
                self.group("_", below);
                if let Some(above) = above {
                    self.group("^", above);
                }
            }
            Notation::Cases(cases) => {
                self.write(r"\begin{cases}");
                for (value, condition) in cases {
                    self.group("", value);
                    self.group("&", condition);
                    self.write(r"\\");
                }
                self.write(r"\end{cases}");
            }
            Notation::Matrix(array) => self.matrix(array),
        });
    }

    fn matrix(&mut self, array: &'a Array) {
        let (open, close) = match array.form {
            MatrixForm::Determinant => ('|', '|'),
            MatrixForm::Bare => ('.', '.'),
            _ => ('(', ')'),
        };
        let alignment = match array.form {
            MatrixForm::Bare => "l",
            _ if array.is_numeric() => "r",
            _ => "c",
        };
        // A box takes no width, so that its entry stays in line. It reaches into the margin.
        let closer = if array.boxed.is_empty() { r"\!" } else { "" };
        let mut columns = alignment.repeat(array.rows.first().map_or(0, Vec::len));
        if let MatrixForm::Augmented(rule) = array.form {
            columns.insert(rule.min(columns.len()), '|');
        }
        // Fractions in neighbouring rows would touch.
        let is_tall = array
            .rows
            .iter()
            .flatten()
            .any(|entry| height_in_lines(entry) > 1);
        let row_end = if is_tall { r"\\[0.3em]" } else { r"\\" };
        self.write(&format!(r"\left{open}{closer}\begin{{array}}{{{columns}}}"));
        for (i, row) in array.rows.iter().enumerate() {
            self.write(if i > 0 { row_end } else { "" });
            for (j, entry) in row.iter().enumerate() {
                self.write(if j > 0 { "&" } else { "" });
                if array.boxed.contains(&[i, j]) {
                    self.group(r"\kern-0.34em\boxed{\textstyle", entry);
                    self.write(r"}\kern-0.34em");
                } else {
                    self.group("", entry);
                }
            }
        }
        self.write(&format!(r"\end{{array}}{closer}\right{close}"));
    }

    fn number(&mut self, digits: &'a str) {
        let magnitude = digits.strip_prefix('-').unwrap_or(digits);
        if magnitude.len() < digits.len() {
            // In a group, the sign is never spaced as a subtraction.
            self.write("{-}");
        }
        if magnitude
            .chars()
            .all(|digit| digit.is_ascii_digit() || digit == '.')
        {
            self.write(magnitude);
        } else {
            self.parts.push(TexPiece::Text(magnitude));
        }
    }

    /// A name in the face that `command` gives, or as text if the maths fonts lack a letter of it.
    fn word(&mut self, command: &str, name: &'a str) {
        let is_in_fonts = |letter: char| {
            letter.is_ascii_alphanumeric() || matches!(letter, '_' | 'α'..='ω' | 'Α'..='Ω')
        };
        if !name.chars().all(is_in_fonts) {
            return self.parts.push(TexPiece::Text(name));
        }
        let letters = name.replace('_', r"\_");
        match command {
            "" => self.write(&letters),
            _ => self.write(&format!("{command}{{{letters}}}")),
        }
    }

    /// A symbol with the spacing that the command `role` gives.
    fn symbol(&mut self, role: &str, symbol: char) {
        let usual = match role {
            r"\mathbin" => "+−×⊕⊗∪∩",
            r"\mathrel" => "=≠<≤>≥≈≡∈∉⊆⊂↦→∣∤",
            r"\mathpunct" => ",;",
            r"\mathop" => "∑∏⨁⨂",
            _ => "!",
        };
        self.write(&match symbol {
            _ if usual.contains(symbol) => symbol.to_string(),
            '≢' => r"\not\equiv ".to_owned(),
            '·' => format!(r"{role}{{\cdot}}"),
            '\\' => format!(r"{role}{{\backslash}}"),
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"{role}{{\{symbol}}}"),
            '^' | '~' => format!(r"{role}{{\char`\{symbol}}}"),
            _ => format!("{role}{{{symbol}}}"),
        });
    }

    /// The base of a power or subscript. It gets braces if it might end in a script of its own.
    fn base(&mut self, base: &'a Notation) {
        match base {
            Notation::Name(_) | Notation::Function(_) | Notation::Bracketed(..) => self.print(base),
            _ => self.group("", base),
        }
    }

    fn bracketed(&mut self, bracket: Bracket, inside: &'a Notation) {
        let (open, close) = match bracket {
            Bracket::Round => ("(", ")"),
            Bracket::Square => ("[", "]"),
            Bracket::Curly => (r"\{", r"\}"),
            Bracket::Bars => (r"\lvert ", r"\rvert "),
            Bracket::DoubleBars => (r"\lVert ", r"\rVert "),
            Bracket::Floor => (r"\lfloor ", r"\rfloor "),
            Bracket::Angle => (r"\langle ", r"\rangle "),
            Bracket::Ceiling => (r"\lceil ", r"\rceil "),
        };
        let can_wrap = |part| matches!(part, &Notation::Separator(_) | &Notation::Words(_));
        let is_list = children(inside).any(can_wrap);
        let (left, right) = match (height_in_lines(inside), self.layout) {
            (1, _) => ("", ""),
            // No line breaks between `\left` and `\right`, so a list takes brackets of a set size.
            (2, MathStyle::Inline) if is_list => (r"\bigl", r"\bigr"),
            (2, MathStyle::Display) if is_list => (r"\biggl", r"\biggr"),
            // The empty opening keeps the bracket as close to a function's name as a small one.
            _ => (r"\mathopen{}\left", r"\right"),
        };
        self.write(left);
        self.write(open);
        self.print(inside);
        self.write(right);
        self.write(close);
    }

    fn group(&mut self, command: &str, inside: &'a Notation) {
        // TeX sets scripts and the halves of a fraction small, even in a display.
        let outer = self.layout;
        self.layout = MathStyle::Inline;
        self.write(command);
        self.write("{");
        self.print(inside);
        self.write("}");
        self.layout = outer;
    }

    fn write(&mut self, tex: &str) {
        match self.parts.last_mut() {
            Some(TexPiece::Tex(written)) => written.push_str(tex),
            _ => self.parts.push(TexPiece::Tex(tex.to_owned())),
        }
    }
}

/// How many lines high notation is. Powers and subscripts add too little to count.
fn height_in_lines(notation: &Notation) -> usize {
    descend(|| match notation {
        Notation::Fraction(..) | Notation::Binomial(..) => {
            children(notation).map(height_in_lines).sum()
        }
        Notation::Power(base, _) | Notation::Subscript(base, _) => height_in_lines(base),
        // The author's TeX may be of any height, so its brackets must stretch.
        Notation::Series { .. }
        | Notation::Cases(_)
        | Notation::Template(_)
        | Notation::Matrix(_) => 3,
        _ => children(notation).map(height_in_lines).max().unwrap_or(1),
    })
}
