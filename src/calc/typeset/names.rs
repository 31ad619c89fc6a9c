//! Names as they are printed: `alpha` is α, and `x1` is x₁. Start at [`ExprTypesetter::name`].

use std::sync::Arc;

use super::lettering::Meaning;
use super::{ExprTypesetter, NotationResult};
use crate::calc::syntax::tree::{Expr, ExprKind};
use crate::calc::value::plain;
use crate::calc::{Builtin, CallNotation, Operator, Value};
use crate::exhibit::Notation;

impl ExprTypesetter<'_> {
    pub(super) fn name(&mut self, name: &Arc<str>) -> NotationResult {
        if self.bound.contains(name) {
            return Ok(self.bound_variable(name));
        }
        let Some((value, definition)) = (self.meanings.own)(name) else {
            return self.builtin_name(name);
        };
        if self.meanings.loop_variables.contains(name) {
            return self.loop_value(name, &value);
        }
        let written = self.own_name(name, &value);
        let Some(definition) = definition else {
            return Ok(written);
        };
        Ok(match written {
            // The index stays outside the link, so that an exponent can stand over it.
            Notation::Subscript(stem, index) => {
                Notation::Defined(definition, stem).subscript(*index)
            }
            written => Notation::Defined(definition, Box::new(written)),
        })
    }

    /// A name that the author has given this value.
    pub(super) fn own_name(&mut self, name: &Arc<str>, value: &Value) -> Notation {
        // After `x = polygen(QQ)`, the name and the x in a value are one thing.
        let may_clash = self.is_constant(name) || !self.meanings.loop_variables.is_empty();
        if may_clash && is_written_as(value, name) {
            self.lettering
                .record(&letter(name), &Meaning::Value(name.clone()));
            return letter(name);
        }
        self.lettered(name, &Meaning::Name(name.clone()))
    }

    /// Whether this is `x` or `x^2`, where x is one letter and is the variable of that name.
    pub(super) fn is_power_of_variable(&self, expr: &Expr) -> bool {
        let base = match &expr.kind {
            ExprKind::Chain(base, rest)
                if let [(Operator::Power, exponent)] = &rest[..]
                    && exponent.as_literal().is_some() =>
            {
                base
            }
            _ => expr,
        };
        let Some(name) = base.as_name().map(|name| &name.text) else {
            return false;
        };
        let is_free = !self.bound.contains(name) && !self.meanings.loop_variables.contains(name);

        is_free
            && !expr.is_bracketed
            && single(name).is_some()
            && (self.meanings.own)(name).is_some_and(|(value, _)| is_written_as(&value, name))
    }

    /// Brings a variable into scope, and gives its notation.
    pub(super) fn bind(&mut self, name: &Arc<str>) -> Notation {
        self.bound.push(name.clone());
        self.bound_variable(name)
    }

    /// A bound variable takes a prime for each other thing of its name: the sum of n′ up to n.
    pub fn bound_variable(&mut self, name: &Arc<str>) -> Notation {
        if &**name == "_" {
            return letter(name);
        }
        let meaning = Meaning::Bound(name.clone());
        let written = self.lettered(name, &meaning);
        let hidden = self.bound.iter().filter(|it| *it == name).skip(1).count();
        let primes = hidden + usize::from(self.lettering.is_displaced(&meaning));
        (0..primes).fold(written, |written, _| {
            Notation::Row(vec![written, Notation::Symbol('\'')])
        })
    }

    fn lettered(&mut self, name: &Arc<str>, meaning: &Meaning) -> Notation {
        let is_spelt_out =
            self.is_constant(name) || self.lettering.is_displaced(&Meaning::Name(name.clone()));
        let written = if is_spelt_out {
            Notation::name(&**name)
        } else {
            letter(name)
        };
        self.lettering.record(&written, meaning);
        written
    }

    /// Whether a builtin constant has this name, and so owns its symbol: an author's `pi` is not π.
    fn is_constant(&self, name: &str) -> bool {
        (self.meanings.library.find(name)).is_some_and(|builtin| builtin.constant.is_some())
    }

    fn builtin_name(&mut self, name: &str) -> NotationResult {
        let Some(builtin) = self.meanings.library.find(name) else {
            return Ok(letter(name));
        };
        let symbol = match (&builtin.constant, builtin.writing) {
            (Some(_), Some(CallNotation::Formula(write))) => write(&[]),
            (Some(object @ Value::Object(_)), _) => Some(object.notation(self.budget)?),
            _ => None,
        };
        let symbol = symbol.filter(|symbol| {
            self.lettering
                .allows(symbol, &Meaning::Builtin(builtin.name()))
        });
        Ok(symbol.unwrap_or_else(|| Notation::Function(builtin.name().to_owned())))
    }

    /// The builtin that a name means here, unless the author has given it another meaning.
    pub(super) fn builtin(&self, callee: &Expr) -> Option<&'static Builtin> {
        let name = &callee.as_name()?.text;
        let is_own = self.bound.contains(name) || (self.meanings.own)(name).is_some();
        self.meanings.library.find(name).filter(|_| !is_own)
    }
}

/// Whether a value is printed just as this name is, as the variable of a polynomial may be.
fn is_written_as(value: &Value, name: &str) -> bool {
    value.as_arithmetic().is_some() && value.brief() == Some(plain(&letter(name)))
}

fn letter(name: &str) -> Notation {
    if let Some(single) = single(name) {
        return single;
    }
    let stem = name.trim_end_matches(|last| digit(last).is_some());
    let (stem, index) = name.split_once('_').unwrap_or((stem, &name[stem.len()..]));
    let index = match index.chars().map(digit).collect::<Option<String>>() {
        Some(digits) if !digits.is_empty() => Some(Notation::Number(digits)),
        _ => single(index),
    };
    match single(stem).zip(index) {
        Some((stem, index)) => stem.subscript(index),
        None => Notation::name(name),
    }
}

/// The ordinary form of a digit, which may be written as a subscript.
fn digit(character: char) -> Option<char> {
    match character {
        '₀'..='₉' => char::from_digit(u32::from(character) - u32::from('₀'), 10),
        _ => Some(character).filter(char::is_ascii_digit),
    }
}

/// The one letter that a name is or spells.
fn single(name: &str) -> Option<Notation> {
    Some(Notation::variable(name))
        .filter(|it| matches!(it, Notation::Name(name) if name.chars().count() == 1))
}
