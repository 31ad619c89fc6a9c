//! The working of polynomial division. Start at [`long_division`].

use crate::budget::{Budget, limits};
use crate::builtins::algebra::{Operands, element_cell, polynomial_notation};
use crate::builtins::notation::dotted;
use crate::builtins::steps::{equations, table_step};
use crate::calc::{Machine, Operator, Outcome, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{Message, Notation, Step, Table, TableCell, Tightness};
use crate::maths::fields::{DivisionStep, Element, Polynomial};

/// `//` and `%` on two polynomials, and `/` if it leaves no remainder.
pub(in crate::builtins::fields) fn of_operator(
    machine: &mut Machine,
    operator: Operator,
    operands: &[Value],
) -> Outcome<Option<Vec<Step>>> {
    let budget = &mut machine.budget;
    if let (Operator::FloorDivide | Operator::Modulo | Operator::Divide, [left, right]) =
        (operator, operands)
        && let Some(Operands::Polynomials(variable, dividend, divisor)) =
            Operands::of(left, right, budget)?
        && (operator != Operator::Divide || dividend.remainder(&divisor, budget)?.is_zero())
    {
        return Ok(Some(long_division(&dividend, &divisor, &variable, budget)?));
    }
    Ok(None)
}

/// The division as it is laid out on paper, with a column of coefficients for each power.
pub(super) fn long_division(
    dividend: &Polynomial,
    divisor: &Polynomial,
    variable: &str,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let show = |polynomial: &Polynomial, budget: &mut Budget| {
        polynomial_notation(polynomial, variable, budget)
    };
    let shown_divisor = show(divisor, budget)?;
    if dividend.degree() < divisor.degree() {
        let says = Message::new("division.small").with("divisor", shown_divisor);
        return Ok(vec![Step::saying(says)]);
    }
    let mut division = DivisionTable {
        dividend,
        table: Table::default(),
    };
    let ring = dividend.ring();
    division.write(Notation::blank(), dividend.coefficients(), 0, 0, budget)?;
    for degree in (0..dividend.coefficients().len()).rev() {
        let power = Notation::variable(variable);
        division.table.header.push(match degree {
            0 => Notation::number(1),
            1 => power,
            _ => power.raised(degree.into()),
        });
    }
    let watch = |step: DivisionStep<'_>, budget: &mut Budget| {
        let term = Polynomial::term(ring, step.coefficient.clone(), step.degree);
        let multiple = divisor.scale(step.coefficient, budget)?;
        let label = show(&term, budget)?;
        division.write(label, multiple.coefficients(), step.degree, 1, budget)?;
        let rest = Polynomial::new(ring, step.rest.to_vec());
        let zero = [ring.zero()];
        let rest = if rest.is_zero() {
            &zero
        } else {
            rest.coefficients()
        };
        division.write(Notation::blank(), rest, 0, 0, budget)
    };
    let (quotient, remainder) = dividend.divide_by_hand(divisor, watch, budget)?;
    division.table.has_total = true;

    let product = dotted([show(&quotient, budget)?, shown_divisor.clone()]);
    let sum = product.operator('+', show(&remainder, budget)?.at_least(Tightness::Product));
    let says = Message::new("division.subtract").with("divisor", shown_divisor);
    let identity = equations([[show(dividend, budget)?, sum]]);
    Ok(vec![
        table_step(says, division.table),
        Step::new(Message::new("division.read"), identity),
    ])
}

struct DivisionTable<'a> {
    dividend: &'a Polynomial,
    table: Table,
}

impl DivisionTable<'_> {
    /// Adds a line of coefficients, the first of which belongs under the power `lowest`.
    fn write(
        &mut self,
        label: Notation,
        coefficients: &[Element],
        lowest: usize,
        shade: u8,
        budget: &mut Budget,
    ) -> Result<(), Fault> {
        let width = self.dividend.coefficients().len();
        limits::TABLE_CELLS.check(width * (self.table.rows.len() + 1))?;
        budget.spend_each(width, 10)?;
        let mut row = vec![TableCell::from(Notation::blank()); width];
        for (cell, coefficient) in row.iter_mut().rev().skip(lowest).zip(coefficients) {
            cell.content = element_cell(self.dividend.ring(), coefficient, budget)?;
            cell.shade = shade;
        }
        self.table.row_header.push(label);
        self.table.rows.push(row);
        Ok(())
    }
}
