//! Equality and order for algebraic values.

use std::cmp::Ordering;

use super::{Algebraic, Operands};
use crate::budget::Budget;
use crate::calc::Value;
use crate::calc::object::Comparable;
use crate::diagnostic::{Fault, fault};

impl Comparable for Algebraic {
    fn equals(
        &self,
        [left, right]: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<bool>, Fault> {
        if let (Some(left), Some(right)) = (left.as_ring(), right.as_ring()) {
            budget.spend(left.steps_to_compare())?;
            return Ok(Some(left == right));
        }
        Ok(order(left, right, budget)?.map(Ordering::is_eq))
    }

    /// The order of ordinals, or the order in which elements and polynomials are listed.
    fn compare(
        &self,
        [left, right]: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<Ordering>, Fault> {
        // In GF(5), 3 < 5 would be 3 < 0.
        if (left.is_number() || right.is_number())
            && left.as_ordinal().and(right.as_ordinal()).is_none()
        {
            return Err(fault!(
                "{}, cannot be ordered with {}",
                left.described(),
                right.described()
            )
            .hint("`int(x)` gives an element's number, and `degree(f)` a polynomial's degree"));
        }
        order(left, right, budget)
    }
}

fn order(left: &Value, right: &Value, budget: &mut Budget) -> Result<Option<Ordering>, Fault> {
    let operands = Operands::of(left, right, budget)?;
    Ok(operands.map(|operands| match operands {
        Operands::Elements(_, a, b) => a.cmp(&b),
        Operands::Polynomials(_, a, b) => a.cmp(&b),
        Operands::Ordinals(a, b) => a.cmp(&b),
    }))
}
