//! The working of sums of fractions, and of cancelling, for numbers and polynomials alike. Start
//! at [`of_operator`].

use dashu_base::Gcd;
use dashu_int::UBig;

use crate::budget::{Budget, limits};
use crate::builtins::algebra::{NamedQuotient, is_negative, tidy_notation};
use crate::builtins::notation::{dotted, sign_of_term};
use crate::builtins::steps::{formula_step, lines};
use crate::calc::{Machine, Operator, Outcome, Value, cost};
use crate::diagnostic::Fault;
use crate::exhibit::{Message, Notation, Step, Tightness};
use crate::maths::polynomials::common_factor;

use Operator::{Add, Divide, Multiply, Subtract};

pub(in crate::builtins::polynomials) fn of_operator(
    machine: &mut Machine,
    operator: Operator,
    operands: &[Value],
) -> Outcome<Option<Vec<Step>>> {
    let is_quotient = |it: &Value| it.downcast::<NamedQuotient>().is_some();
    let is_fraction = |it: &Value| it.as_exact().is_some_and(|it| !it.is_int());
    let are_plain = |it: &Value| it.is_rational() && !it.is_decimal();
    let budget = &mut machine.budget;
    Ok(match (operator, operands) {
        (Add | Subtract, _)
            if operands.iter().any(is_quotient)
                || (operands.iter().any(is_fraction) && operands.iter().all(are_plain)) =>
        {
            sum(operator, operands, budget)?
        }
        (Divide, [top, bottom]) if bottom.as_polynomial().is_some() && !is_quotient(top) => {
            let nothing = || Step::saying(Message::new("fractions.lowest"));
            Some(vec![
                cancelling(top, bottom, budget)?.unwrap_or_else(nothing),
            ])
        }
        _ => None,
    })
}

fn sum(
    operator: Operator,
    operands: &[Value],
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, Fault> {
    limits::SHOWN_ITEMS.check(operands.len() * 20)?;
    let mut fractions = Vec::new();
    let first = operands.iter().find_map(Value::downcast::<NamedQuotient>);
    let is_rising = first.is_some_and(|it| starts_with_minus(&it.parts()[1], false));
    for (index, operand) in operands.iter().enumerate() {
        let Some([mut top, mut bottom]) = parts(operand) else {
            return Ok(None);
        };
        // Beside x − 2 stands x − 3, and beside 1 − x stands 1 − 2x.
        if starts_with_minus(&bottom, is_rising) {
            (top, bottom) = (top.negated(budget)?, bottom.negated(budget)?);
        }
        // Subtracting a positive fraction and adding a negative one are written alike.
        let is_negative =
            top.is_negative() || (starts_with_minus(&top, true) && starts_with_minus(&top, false));
        if is_negative {
            top = top.negated(budget)?;
        }
        let is_minus = is_negative != (operator == Subtract && index > 0);
        fractions.push((is_minus, top, bottom));
    }
    let mut common = Value::Integer(1);
    for (_, _, bottom) in &fractions {
        let shared = shared_factor(&common, bottom, budget)?;
        let missing = Divide.apply(bottom.clone(), &shared, budget)?;
        common = Multiply.apply(common, &missing, budget)?;
    }
    if starts_with_minus(&common, is_rising) {
        common = common.negated(budget)?;
    }
    let below = written(&common, budget)?;
    let (mut widened, mut tops, mut total) = (Vec::new(), Vec::new(), Value::Integer(0));
    let mut steps = Vec::new();
    for (is_minus, top, bottom) in fractions {
        let scale = Divide.apply(common.clone(), &bottom, budget)?;
        let scaled = Multiply.apply(top.clone(), &scale, budget)?;
        let above = written(&scaled, budget)?;
        if !is_one(&scale, budget)? {
            let mut before = written(&top, budget)?;
            if !is_one(&bottom, budget)? {
                before = before.over(written(&bottom, budget)?);
            }
            let after = above.clone().over(below.clone());
            widened.push(before.relation('=', after));
        }
        tops.extend(sign_of_term(tops.is_empty(), is_minus));
        tops.push(above.at_least(Tightness::Product));
        total = if is_minus { Subtract } else { Add }.apply(total, &scaled, budget)?;
    }
    if !widened.is_empty() {
        let says = Message::new("fractions.common").with("denominator", below.clone());
        steps.push(Step::new(says, lines(widened)));
    }
    let result = written(&total, budget)?.over(below.clone());
    let equation = Notation::Row(tops).over(below).relation('=', result);
    steps.push(formula_step(Message::new("fractions.add"), equation));
    steps.extend(cancelling(&total, &common, budget)?);
    Ok(Some(steps))
}

/// The step that cancels a common factor, if there is one.
fn cancelling(top: &Value, bottom: &Value, budget: &mut Budget) -> Result<Option<Step>, Fault> {
    if top.equals(&Value::Integer(0), budget)? {
        return Ok(None);
    }
    let shared = shared_factor(top, bottom, budget)?;
    if is_one(&shared, budget)? {
        return Ok(None);
    }
    let factor = written(&shared, budget)?;
    let [above, below] = [top, bottom].map(|whole| {
        let rest = written(&Divide.apply(whole.clone(), &shared, budget)?, budget)?;
        Ok::<_, Fault>(dotted([factor.clone(), rest]))
    });
    let result = Divide.apply(top.clone(), bottom, budget)?;
    let equation = above?.over(below?).relation('=', result.notation(budget)?);
    let says = Message::new("fractions.cancel").with("factor", factor);
    Ok(Some(formula_step(says, equation)))
}

/// The numerator and the denominator.
fn parts(value: &Value) -> Option<[Value; 2]> {
    if let Some(number) = value.as_exact() {
        let (top, bottom) = number.into_owned().into_parts();
        return Some([top.into(), bottom.into()]);
    }
    match value.downcast::<NamedQuotient>() {
        Some(quotient) => Some(quotient.parts()),
        None => (value.as_polynomial()).map(|_| [value.clone(), Value::Integer(1)]),
    }
}

/// The greatest common factor of two integers or polynomials other than 0. Over ℚ it takes in the
/// common factor of their integer coefficients.
fn shared_factor(a: &Value, b: &Value, budget: &mut Budget) -> Result<Value, Fault> {
    let mut content = UBig::ZERO;
    for side in [a, b] {
        let coefficients = match side.as_polynomial() {
            Some(f) => (f.polynomial.terms())
                .map(|(_, it)| Value::element(f.polynomial.ring(), it.clone()))
                .collect(),
            None => vec![side.clone()],
        };
        for coefficient in coefficients {
            budget.spend(12 * cost::product(coefficient.words(), coefficient.words()))?;
            content = match coefficient.as_integer() {
                Some(integer) => content.as_ibig().gcd(&*integer),
                None => UBig::ONE,
            };
        }
    }
    match (a.as_polynomial(), b.as_polynomial()) {
        (Some(f), Some(g)) if f.polynomial.ring() == g.polynomial.ring() => {
            let common = f.with(common_factor(&f.polynomial, &g.polynomial, budget)?);
            Multiply.apply(common, &content.into(), budget)
        }
        _ => Ok(content.into()),
    }
}

fn is_one(value: &Value, budget: &mut Budget) -> Result<bool, Fault> {
    value.equals(&Value::Integer(1), budget)
}

/// Whether it is a polynomial whose first term is negative, in rising or in falling powers.
fn starts_with_minus(value: &Value, is_rising: bool) -> bool {
    value.as_polynomial().is_some_and(|f| {
        let mut terms = f.polynomial.terms();
        let first = if is_rising {
            terms.next()
        } else {
            terms.next_back()
        };
        first.is_some_and(|(_, coefficient)| is_negative(coefficient))
    })
}

fn written(value: &Value, budget: &mut Budget) -> Result<Notation, Fault> {
    match value.as_polynomial() {
        Some(f) => tidy_notation(&f.polynomial, &f.variable, budget),
        None => value.notation(budget),
    }
}
