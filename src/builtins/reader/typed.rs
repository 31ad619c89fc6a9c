//! Reads what a reader typed as a value of the same sort as another. Start at [`read_like`].

use crate::budget::Budget;
use crate::builtins::algebra::{Algebraic, NamedMultivariate, NamedQuotient};
use crate::builtins::matrices::{AnyMatrix, Matrix};
use crate::calc::{Bindings, FromValue, Machine, Operator, Outcome, Value};
use crate::diagnostic::Fault;
use crate::maths::fields::{Element, Polynomial};

/// How many items of a collection are searched for the letters that it is written with.
const MOST_ITEMS: usize = 1000;

/// The text may use the letters that `model` is written with. Gives `None` if it cannot be read.
pub(super) fn read_like(
    model: &Value,
    text: &str,
    machine: &mut Machine,
) -> Outcome<Option<Value>> {
    let mut names = Bindings::new();
    let (mut waiting, mut met) = (vec![model.clone()], 0);
    while let Some(value) = waiting.pop().filter(|_| met < MOST_ITEMS) {
        met += 1;
        add_letters(&value, &mut names, &mut machine.budget)?;
        if let Some(quotient) = value.downcast::<NamedQuotient>() {
            waiting.extend(quotient.parts());
        }
        let is_matrix = value.downcast::<Matrix>().is_some();
        if is_matrix || value.as_slice().is_some() || matches!(value, Value::Set(_)) {
            waiting.extend(value.items(&mut machine.budget)?.take(MOST_ITEMS));
        }
    }
    let typed = machine.read_typed(text, &names);
    Ok(typed.and_then(|typed| in_kind_of(model, typed, machine).ok()))
}

fn add_letters(value: &Value, names: &mut Bindings, budget: &mut Budget) -> Result<(), Fault> {
    let ring = match value.as_algebraic() {
        Some(Algebraic::Element(member)) => &member.ring,
        Some(Algebraic::Polynomial(named)) => {
            let ring = named.polynomial.ring();
            let variable = named.with(Polynomial::variable(ring));
            names.insert(named.variable.clone(), variable.into());
            ring
        }
        _ if let Some(named) = value.downcast::<NamedMultivariate>() => {
            let generators =
                NamedMultivariate::generators(&named.variables, named.polynomial.ring(), budget)?;
            let letters = named.variables.iter().cloned();
            names.extend(letters.zip(generators.into_iter().map(Into::into)));
            named.polynomial.ring()
        }
        _ => return Ok(()),
    };
    for ring in ring.bases() {
        if let Some(quotient) = ring.as_quotient() {
            let generator = Value::element(ring, ring.generator(budget)?);
            names.insert(quotient.name.as_str().into(), generator.into());
        }
    }
    Ok(())
}

/// Takes `3` to the ring of `model`, `{}` to the empty set, and a list of rows to a matrix.
fn in_kind_of(model: &Value, typed: Value, machine: &mut Machine) -> Outcome {
    match (model, &typed) {
        (Value::Set(_), Value::Dict(dict)) if dict.len() == 0 => machine.set_of(&typed),
        (Value::Set(_), Value::Set(set))
            if let Some(model) = model.items(&mut machine.budget)?.next() =>
        {
            let members = set
                .iter()
                .map(|it| in_kind_of(&model, it.value().clone(), machine));
            let members = Value::list(members.collect::<Outcome<Vec<_>>>()?);
            machine.set_of(&members)
        }
        (_, Value::List(_) | Value::Tuple(_)) if let Some([model, ..]) = model.as_slice() => {
            let items = typed.as_slice().unwrap_or_default().iter();
            let items = items.map(|it| in_kind_of(model, it.clone(), machine));
            let items = items.collect::<Outcome<Vec<_>>>()?;
            Ok(if matches!(typed, Value::Tuple(_)) {
                Value::tuple(items)
            } else {
                items.into()
            })
        }
        (_, Value::List(_) | Value::Tuple(_)) if let Some(matrix) = model.downcast::<Matrix>() => {
            let entries = in_kind_of(&matrix.to_lists(&mut machine.budget)?, typed, machine)?;
            Ok(AnyMatrix::from_value(entries, machine)?.clone().into())
        }
        _ if let (Some(member), Some(index)) = (model.as_member(), typed.as_integer())
            && let (Some(_), Some(index)) = (member.ring.tower(), index.as_ubig()) =>
        {
            Ok(Value::element(&member.ring, Element::Index(index.clone())))
        }
        _ if typed.is_number()
            && (model.as_member().is_some() || model.as_polynomial().is_some()) =>
        {
            let zero = Operator::Subtract.apply(model.clone(), model, &mut machine.budget)?;
            Ok(Operator::Add.apply(zero, &typed, &mut machine.budget)?)
        }
        _ => Ok(typed),
    }
}
