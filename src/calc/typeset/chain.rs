//! Operators as a mathematician writes them, with just the brackets that they need.
//! Start at [`Chain::then`].

use crate::calc::Operator;
use crate::calc::machine::Operands;
use crate::exhibit::{Bracket, Message, Notation, Tightness};

/// A formula that is being built from the left.
pub(in crate::calc) struct Chain {
    parts: Vec<Notation>,
    /// The operator that joined the last two parts.
    last: Option<Operator>,
    /// How deeply the formula is nested. Each `/` of `a / b / c` adds a level.
    depth: usize,
}

impl Chain {
    pub fn new(first: Notation) -> Self {
        Self {
            parts: vec![first],
            last: None,
            depth: 0,
        }
    }

    pub fn then(self, operator: Operator, operands: Operands, right: Notation) -> Self {
        let depth = self.depth + usize::from(!self.continues_with(operator, operands));
        let longer = match (operator, operands) {
            (Operator::Power, _) => Self::new(self.into_notation().raised(bare(right))),
            (Operator::Divide, _) => Self::new(bare(self.into_notation()).over(bare(right))),
            (Operator::FloorDivide, _) => {
                let fraction = self.then(Operator::Divide, operands, right).into_notation();
                Self::new(fraction.within(Bracket::Floor))
            }
            // The count comes first in "3 copies of [0]".
            (Operator::Multiply, Operands::Lists) => {
                Self::new(right).infix(operator, Operands::CountAndList, self.into_notation())
            }
            _ => self.infix(operator, operands, right),
        };
        Self { depth, ..longer }
    }

    /// The product with one more variable of a monomial, which needs no sign: ax².
    pub fn touching(mut self, variable: Notation) -> Self {
        self.parts.push(variable);
        self.last = Some(Operator::Multiply);
        self
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The reader need not know how `+` and `⊕` bind against each other: mixed, they get brackets.
    fn continues_with(&self, operator: Operator, operands: Operands) -> bool {
        self.last.is_some_and(|last| match operator {
            Operator::Subtract if operands == Operands::Sets => false,
            Operator::Multiply if operands != Operands::Other => false,
            Operator::Add | Operator::Subtract => {
                matches!(last, Operator::Add | Operator::Subtract)
            }
            Operator::Modulo | Operator::ShiftLeft | Operator::ShiftRight => false,
            _ => last == operator,
        })
    }

    fn infix(self, operator: Operator, operands: Operands, right: Notation) -> Self {
        use Operator::{Multiply, NimProduct};
        let is_product = matches!(operator, Multiply | NimProduct);
        let tight = |operand: Notation| match operand {
            Notation::Fraction(..) => operand,
            _ => operand.at_least(Tightness::Power),
        };
        let mut parts = match self.last {
            _ if self.continues_with(operator, operands) => self.parts,
            Some(Multiply | NimProduct) if is_product => vec![tight(self.into_notation())],
            _ => vec![self.into_notation().at_least(Tightness::Signed)],
        };
        let right = match operator {
            Multiply if is_nimber(&right) => right,
            Multiply | NimProduct | Operator::Modulo => tight(right),
            _ => right.at_least(Tightness::Product),
        };
        match (words(operator, operands), operator) {
            (Some(words), _) => {
                let space = Notation::Separator(' ');
                parts.extend([space.clone(), Message::new(words).into(), space]);
            }
            (None, Multiply) if is_monomial(&parts) && is_letter(&right) => {}
            (None, _) => parts.push(Notation::Operator(symbol(operator, operands))),
        }
        parts.push(right);
        Self {
            parts,
            last: Some(operator),
            depth: 0,
        }
    }

    pub fn into_notation(self) -> Notation {
        Notation::row(self.parts)
    }
}

pub(in crate::calc) fn negative(operand: Notation) -> Notation {
    // A sign may move across an ordinary product, but not across a nim product.
    let least = match &operand {
        Notation::Row(parts) if parts.contains(&Notation::Operator('⊗')) => Tightness::Power,
        _ => Tightness::Product,
    };
    Notation::Row(vec![Notation::Symbol('−'), operand.at_least(least)])
}

/// Drops round brackets that a fraction bar, an exponent or a radical makes needless.
pub(super) fn bare(notation: Notation) -> Notation {
    let is_tuple = |inner: &Notation| matches!(inner, Notation::Row(parts) if parts.is_empty() || parts.contains(&Notation::Separator(',')));
    match notation {
        Notation::Bracketed(Bracket::Round, inner) if !is_tuple(&inner) => *inner,
        other => other,
    }
}

/// A coefficient with any letters after it, which one more letter may touch: 4ac.
fn is_monomial(parts: &[Notation]) -> bool {
    let is_number = |part: &Notation| matches!(part, Notation::Number(_));
    let is_coefficient = |part: &Notation| match part {
        Notation::Row(signed) => {
            matches!(&signed[..], [Notation::Symbol('−'), size] if is_number(size))
        }
        _ => is_number(part),
    };
    // In flat text, a letter after x^n would join the exponent.
    let may_be_touched = |part: &Notation| match part {
        Notation::Power(base, exponent) => is_letter(base) && is_number(exponent),
        _ => is_letter(part),
    };
    matches!(parts, [first, letters @ ..] if is_coefficient(first) && letters.iter().rev().all(may_be_touched))
}

/// A single letter or a power of one, which a coefficient may touch: 2x².
fn is_letter(notation: &Notation) -> bool {
    match notation.unlinked() {
        Notation::Name(name) => name.chars().count() == 1,
        Notation::Symbol(symbol) => matches!(symbol, 'π' | 'i'),
        Notation::Power(base, _) => is_letter(base),
        _ => false,
    }
}

/// A nimber's star and number, which hold together like one symbol.
fn is_nimber(notation: &Notation) -> bool {
    matches!(notation, Notation::Row(parts) if matches!(parts.as_slice(), [Notation::Symbol('∗'), _]))
}

/// The id of the words for an operation whose sign means something else to a mathematician: `|` is
/// "divides", `≪` is "much less than", and `+` and `·` on lists would be the arithmetic of vectors.
fn words(operator: Operator, operands: Operands) -> Option<&'static str> {
    Some(match (operator, operands) {
        (_, Operands::Sets) => return None,
        (Operator::Or, Operands::Dicts) => "calc.updated-by",
        (Operator::Add, Operands::Lists) => "calc.followed-by",
        (Operator::Multiply, Operands::CountAndList) => "calc.copies-of",
        (Operator::Or, _) => "calc.bitwise-or",
        (Operator::And, _) => "calc.bitwise-and",
        (Operator::ShiftLeft, _) => "calc.shifted-left-by",
        (Operator::ShiftRight, _) => "calc.shifted-right-by",
        _ => return None,
    })
}

pub(super) fn symbol(operator: Operator, operands: Operands) -> char {
    match operator {
        Operator::Or if operands == Operands::Sets => '∪',
        Operator::And if operands == Operands::Sets => '∩',
        Operator::Subtract if operands == Operands::Sets => '∖',
        Operator::Add => '+',
        Operator::Subtract => '−',
        Operator::Modulo => '%',
        Operator::Or => '|',
        Operator::And => '&',
        Operator::ShiftLeft => '≪',
        Operator::ShiftRight => '≫',
        Operator::NimSum => '⊕',
        Operator::NimProduct => '⊗',
        _ => '·',
    }
}
