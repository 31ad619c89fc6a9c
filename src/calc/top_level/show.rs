//! Values and `show`, and what a block has shown so far. Start at [`Output`] and [`Pause::show`].

use super::Pause;
use super::caveats::qualifiers;
use super::presentation::followed_by;
use crate::budget::Caveats;
use crate::budget::limits::{SHOWN_BYTES, SHOWN_THINGS};
use crate::calc::syntax::tree::Expr;
use crate::calc::typeset::equation;
use crate::calc::value::shown_bytes;
use crate::calc::{Outcome, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{Exhibit, Notation};

/// What a block has shown.
#[derive(Default)]
pub(super) struct Output {
    pub exhibits: Vec<Exhibit>,
    /// What they rest on.
    pub caveats: Caveats,
    /// Totals over all the cases of a `vary`.
    count: usize,
    bytes: usize,
}

impl Output {
    pub fn add(&mut self, exhibit: Exhibit) -> Result<(), Fault> {
        self.count += 1;
        self.bytes += shown_bytes(&exhibit);
        SHOWN_THINGS.check(self.count)?;
        SHOWN_BYTES.check(self.bytes)?;
        self.exhibits.push(exhibit);
        Ok(())
    }
}

impl Pause<'_> {
    /// Takes the effect's first value.
    pub(super) fn value(&mut self) -> Outcome {
        self.frame.take(self.effect.first, self.machine.library)
    }

    pub(super) fn show(&mut self, expr: &Expr) -> Outcome<(Value, Exhibit)> {
        let value = self.value()?;
        let question = self.typesetter(|typesetter| typesetter.expr(expr))?;
        let exhibit = match value.exhibit(&mut self.machine.budget)? {
            Exhibit::Formula(answer) => {
                Exhibit::Formula(self.qualified(equation(question, &value, answer)))
            }
            Exhibit::Text(text) => {
                Exhibit::Formula(self.qualified(equation(question, &value, Notation::Text(text))))
            }
            picture => {
                let opening =
                    Notation::Row(vec![self.qualified(question), Notation::Relation('=')]);
                Exhibit::Stack(vec![Exhibit::Formula(opening), picture])
            }
        };
        Ok((value, exhibit))
    }

    /// A formula with its setting, and the few words that say what it rests on, if anything.
    pub(super) fn qualified(&mut self, formula: Notation) -> Notation {
        let words = qualifiers(&self.machine.caveats());
        followed_by(self.in_setting(formula), words)
    }
}
