//! Mathematics as a tree, to be printed as TeX, plain HTML or text. Start at [`Notation`].

use serde::{Deserialize, Serialize};

use super::{Definition, Message};

const GREEK: [(&str, char); 21] = [
    ("alpha", 'α'),
    ("beta", 'β'),
    ("gamma", 'γ'),
    ("delta", 'δ'),
    ("epsilon", 'ε'),
    ("zeta", 'ζ'),
    ("eta", 'η'),
    ("theta", 'θ'),
    ("kappa", 'κ'),
    ("lambda", 'λ'),
    ("mu", 'μ'),
    ("nu", 'ν'),
    ("xi", 'ξ'),
    ("pi", 'π'),
    ("rho", 'ρ'),
    ("sigma", 'σ'),
    ("tau", 'τ'),
    ("phi", 'φ'),
    ("chi", 'χ'),
    ("psi", 'ψ'),
    ("omega", 'ω'),
];

/// A formula. Whoever builds one puts in every bracket that it needs; printers add none, except
/// where flat text loses a stacked shape, as in `(a + b)/2` and `x^(n + 1)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Notation {
    /// Digits, perhaps with a leading `-`, a point or leading zeros.
    Number(String),
    /// A variable, set in italics: `x`, `heaps`, `α`, `素数`.
    Name(String),
    /// A function or structure, set upright: `gcd`, `is_prime`, `GF`.
    Function(String),
    /// A computed string, which never becomes markup. Empty, it is a blank cell.
    Text(String),
    /// The theme's own words.
    Words(Message),
    /// TeX that the author wrote with `tex(…)`.
    Tex(String),
    /// A call in the TeX that the author gave it with `notation`.
    Template(Box<Template>),
    /// A name that leads to where the chapter defined it.
    Defined(Definition, Box<Notation>),
    /// A symbol with no space around it: `∗` in ∗3, `−` in −x, `!`, `π`, `ω`, `ℤ`, `…`, `∅`.
    Symbol(char),
    /// A binary operator: `+ − · × ⊕ ⊗ ∪ ∩ ∖ ≪ ≫ & |`. `%` is printed as "mod".
    Operator(char),
    /// A relation: `= ≠ < ≤ > ≥ ≈ ≡ ≢ ∈ ∉ ⊆ ⊊ ↦ → ∣ ∤`.
    Relation(char),
    /// A comma, colon or semicolon, with space after it and a chance to break the line. It may also
    /// be a space alone, or a no-break space.
    Separator(char),
    /// Parts side by side.
    Row(Vec<Notation>),
    Bracketed(Bracket, Box<Notation>),
    Fraction(Box<Notation>, Box<Notation>),
    Power(Box<Notation>, Box<Notation>),
    Subscript(Box<Notation>, Box<Notation>),
    SquareRoot(Box<Notation>),
    /// The square root of an integer, as part of an exact number: `√5` even in plain text.
    Radical(u64),
    Binomial(Box<Notation>, Box<Notation>),
    /// `∑`, `∏` or `⨁` with its limits. The term follows it in a row.
    Series {
        symbol: char,
        below: Box<Notation>,
        above: Option<Box<Notation>>,
    },
    /// Values with their conditions, behind a tall brace.
    Cases(Vec<(Notation, Notation)>),
    Matrix(Box<Array>),
}

/// Entries in rows and columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Array {
    pub form: MatrixForm,
    pub rows: Vec<Vec<Notation>>,
    /// The row and column of each entry that has a box round it, as a pivot has.
    pub boxed: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum MatrixForm {
    Plain,
    /// One column, which flat text writes as a tuple.
    Vector,
    /// With a rule after so many columns.
    Augmented(usize),
    /// Between bars.
    Determinant,
    /// With no brackets, as a list of row operations is.
    Bare,
}

impl Array {
    /// Whether its entries are all numbers, which line up on the right.
    pub fn is_numeric(&self) -> bool {
        let is_digits =
            |entry: &Notation| matches!(entry, Notation::Number(_) | Notation::Symbol(_));
        self.rows.iter().flatten().all(|entry| match entry {
            Notation::Row(parts) if let [Notation::Symbol('−'), size] = &parts[..] => {
                children(size).all(is_digits)
            }
            Notation::Fraction(..) => children(entry).all(is_digits),
            _ => is_digits(entry),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Template {
    /// Flat text shows the call by this name.
    pub function: String,
    /// `#1` stands for the first argument, and so on.
    pub tex: String,
    pub arguments: Vec<Notation>,
    pub tightness: Tightness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
    Bars,
    DoubleBars,
    Floor,
    Ceiling,
    Angle,
}

/// The precedence of a formula's loosest operator, which says where it needs brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Tightness {
    /// `a = b`, a list without brackets, or `a mod m`, which after `=` would read as a congruence.
    Relation,
    /// `a + b`.
    Sum,
    /// `−a`.
    Signed,
    /// `2a`, `a · b` or a fraction.
    Product,
    /// `a²`.
    Power,
    /// Safe anywhere, even as the base of a power.
    Atom,
}

impl Notation {
    pub fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    pub fn name(name: impl Into<String>) -> Self {
        Self::Name(name.into())
    }

    /// A variable, as a Greek letter if its name spells one.
    pub fn variable(name: &str) -> Self {
        let greek = GREEK.iter().find(|(spelling, _)| *spelling == name);
        greek.map_or_else(|| Self::name(name), |(_, letter)| Self::name(*letter))
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn blank() -> Self {
        Self::text("")
    }

    /// The parts with `between` between each two.
    pub fn joined(parts: impl IntoIterator<Item = Self>, between: &Self) -> Self {
        let mut row = Vec::new();
        for part in parts {
            if !row.is_empty() {
                row.push(between.clone());
            }
            row.push(part);
        }
        Self::row(row)
    }

    /// The parts side by side. A single part needs no row round it.
    pub fn row(parts: Vec<Self>) -> Self {
        match <[Self; 1]>::try_from(parts) {
            Ok([only]) => only,
            Err(parts) => Self::Row(parts),
        }
    }

    /// Words that make a whole statement, and so need brackets wherever a relation would.
    pub fn sentence(words: Message) -> Self {
        Self::Row(vec![Self::Words(words)])
    }

    /// `(a, b, c)`, in any kind of bracket.
    pub fn list(bracket: Bracket, items: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(items, &Self::Separator(',')).within(bracket)
    }

    pub fn matrix(form: MatrixForm, rows: Vec<Vec<Self>>) -> Self {
        let boxed = Vec::new();
        Self::Matrix(Box::new(Array { form, rows, boxed }))
    }

    /// `name(a, b)`.
    pub fn call(name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        let arguments = Self::list(Bracket::Round, arguments);
        Self::Row(vec![Self::Function(name.to_owned()), arguments])
    }

    /// `self + right`, for any operator. The sides are taken as they are.
    pub fn operator(self, symbol: char, right: Self) -> Self {
        Self::Row(vec![self, Self::Operator(symbol), right])
    }

    /// `self = right`, for any relation.
    pub fn relation(self, symbol: char, right: Self) -> Self {
        Self::Row(vec![self, Self::Relation(symbol), right])
    }

    pub fn over(self, denominator: Self) -> Self {
        Self::Fraction(Box::new(self), Box::new(denominator))
    }

    /// A power, with brackets round its base if that needs them.
    pub fn raised(self, exponent: Self) -> Self {
        Self::Power(Box::new(self.at_least(Tightness::Atom)), Box::new(exponent))
    }

    pub fn subscript(self, index: Self) -> Self {
        Self::Subscript(Box::new(self), Box::new(index))
    }

    pub fn within(self, bracket: Bracket) -> Self {
        Self::Bracketed(bracket, Box::new(self))
    }

    /// `self (mod m)`, for a congruence.
    pub fn modulo(self, modulus: Self) -> Self {
        let modulus = Self::Row(vec![Self::text("mod "), modulus]).within(Bracket::Round);
        Self::Row(vec![self, Self::Separator(' '), modulus])
    }

    /// What is written, without the link that may be round it.
    pub fn unlinked(&self) -> &Self {
        match self {
            Self::Defined(_, written) => written,
            _ => self,
        }
    }

    /// The formula, in round brackets if it is looser than `needed`.
    pub fn at_least(self, needed: Tightness) -> Self {
        if self.tightness() < needed {
            return self.within(Bracket::Round);
        }
        self
    }

    pub fn tightness(&self) -> Tightness {
        match self {
            Self::Number(digits) if digits.starts_with('-') => Tightness::Signed,
            Self::Fraction(..) => Tightness::Product,
            Self::Power(..) => Tightness::Power,
            Self::Series { .. } | Self::Cases(_) => Tightness::Sum,
            Self::Row(parts) => row_tightness(parts),
            Self::Template(template) => template.tightness,
            Self::Defined(_, written) => written.tightness(),
            _ => Tightness::Atom,
        }
    }
}

/// The digits of the integer `scaled`, divided by 10^`places`.
pub(crate) fn with_point(scaled: &impl ToString, places: usize) -> String {
    let text = scaled.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if places == 0 {
        return text;
    }
    let padded = "0".repeat((places + 1).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = padded.split_at(padded.len() - places);
    format!("{sign}{whole}.{fraction}")
}

/// The formulas directly inside one.
pub(crate) fn children(notation: &Notation) -> Box<dyn Iterator<Item = &Notation> + '_> {
    match notation {
        Notation::Row(parts) => Box::new(parts.iter()),
        Notation::Words(message) => Box::new(message.arguments.iter().map(|(_, value)| value)),
        Notation::Template(call) => Box::new(call.arguments.iter()),
        Notation::Bracketed(_, inside)
        | Notation::SquareRoot(inside)
        | Notation::Defined(_, inside) => Box::new([&**inside].into_iter()),
        Notation::Fraction(first, second)
        | Notation::Power(first, second)
        | Notation::Subscript(first, second)
        | Notation::Binomial(first, second) => Box::new([&**first, &**second].into_iter()),
        Notation::Series { below, above, .. } => {
            Box::new([&**below].into_iter().chain(above.as_deref()))
        }
        Notation::Cases(cases) => Box::new(cases.iter().flat_map(|(value, when)| [value, when])),
        Notation::Matrix(array) => Box::new(array.rows.iter().flatten()),
        _ => Box::new(std::iter::empty()),
    }
}

fn row_tightness(parts: &[Notation]) -> Tightness {
    use Notation::{Bracketed, Defined, Function, Name, Operator, Relation, Separator, Symbol};
    let whole = match parts {
        [Notation::Words(_)] => Tightness::Relation,
        [] | [_] | [_, Symbol('\'')] => Tightness::Atom,
        [
            Function(_) | Name(_) | Defined(..) | Notation::Subscript(..),
            Bracketed(Bracket::Round, _),
        ] => Tightness::Atom,
        // det A may be a factor as it stands, but not the base of a power.
        [
            Function(_),
            Name(_) | Defined(..) | Notation::Subscript(..) | Notation::Matrix(_),
        ] => Tightness::Power,
        [Symbol('−'), ..] => Tightness::Signed,
        _ => Tightness::Product,
    };
    let of_part = |part: &Notation| match part {
        Relation(_) | Separator(_) | Operator('%') => Tightness::Relation,
        Operator('·' | '×' | '⊗') => Tightness::Product,
        Operator(_) => Tightness::Sum,
        other => other.tightness(),
    };
    parts.iter().map(of_part).fold(whole, Ord::min)
}

impl From<Message> for Notation {
    fn from(message: Message) -> Self {
        Self::Words(message)
    }
}

impl From<usize> for Notation {
    fn from(number: usize) -> Self {
        Self::number(number)
    }
}

impl From<u64> for Notation {
    fn from(number: u64) -> Self {
        Self::number(number)
    }
}
