//! The functions that make a matrix or a vector. Start at [`declare`].

use std::marker::PhantomData;

use super::entries::{Converter, EntryRing};
use super::{AnyMatrix, Matrix, notation};
use crate::budget::{Budget, limits};
use crate::builtins::arguments::has_items;
use crate::builtins::tables::common_width;
use crate::calc::{Arguments, CallNotation, FromValue, Machine, Outcome, Parameter, Topic, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{MatrixForm, Notation};
use crate::maths::fields::Ring;
use crate::maths::matrices::Scalars;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("matrix(R=, rows=)", |machine: &mut Machine, rows: InRing<Vec<Vec<Value>>>| {
            matrix(rows.ring, rows.value, machine)
        })
        .about(
            "`matrix(rows)` has entries in the least ring that holds them all, and `matrix(R, rows)` \
             has `R(x)` for each entry x.",
        )
        .example("matrix([[1, 1], [1, 0]])^10", "[[89, 55], [55, 34]]")
        .example("matrix(Zmod(26), [[3, 3], [2, 5]])^-1", "[[15, 17], [20, 9]]")
        .written(CallNotation::Formula(|arguments| notation::literal(arguments, MatrixForm::Plain)));
    topic
        .function(
            "vector(R=, xs=)",
            |machine: &mut Machine, xs: InRing<Vec<Value>>| vector(xs.ring, xs.value, machine),
        )
        .about(
            "`vector(xs)` or `vector(R, xs)` is a column. The product of two is their dot product.",
        )
        .example("matrix([[1, 2], [3, 4]]) * vector([1, -1])", "(-1, -1)")
        .written(CallNotation::Formula(|arguments| {
            notation::literal(arguments, MatrixForm::Vector)
        }));
    topic
        .function("identity_matrix(R=, n=)", identity)
        .about("`identity_matrix(n)` or `identity_matrix(R, n)` has `n` rows, with 1 on the diagonal and 0 elsewhere.")
        .example("identity_matrix(2)", "[[1, 0], [0, 1]]")
        .written(CallNotation::Formula(|arguments| match arguments {
            [size] => Some(Notation::name("I").subscript(size.clone())),
            _ => None,
        }));
    topic
        .function("diagonal_matrix(R=, xs=)", diagonal)
        .about("`diagonal_matrix(xs)` or `diagonal_matrix(R, xs)` has these entries on its diagonal, and 0 elsewhere.")
        .example("diagonal_matrix([2, 3])", "[[2, 0], [0, 3]]")
        .written(CallNotation::Formula(notation::diagonal));
    topic
        .function(
            "augment(A, B)",
            |machine: &mut Machine, a: AnyMatrix, b: AnyMatrix| {
                Ok(a.augmented(&b, &mut machine.budget)?)
            },
        )
        .about("The two side by side, with a rule between them that `rref` keeps.")
        .example(
            "rref(augment([[1, 1], [1, -1]], [3, 1]))",
            "[[1, 0 | 2], [0, 1 | 1]]",
        )
        .written(CallNotation::Formula(notation::augmented));
    topic
        .function("columns(A)", |machine: &mut Machine, a: AnyMatrix| {
            let transposed = a.transposed(&mut machine.budget)?;
            machine.collect(&transposed.into())
        })
        .about("The columns, as vectors.")
        .example("columns(matrix([[1, 2], [3, 4]]))", "[(1, 3), (2, 4)]");
}

/// Two arguments, of which the first is a ring and may be left out. The other should be a `T`.
struct InRing<T> {
    ring: Option<Ring>,
    value: Value,
    kind: PhantomData<T>,
}

impl<T: FromValue> Parameter for InRing<T> {
    fn kinds(kinds: &mut Vec<String>) {
        kinds.extend([<Ring as FromValue>::kind(), T::kind()]);
    }

    fn read(arguments: &mut Arguments<'_>, machine: &mut Machine) -> Outcome<Self> {
        let first: Option<Value> = arguments.read(machine)?;
        let (ring, value) = match (first, arguments.read::<Option<Value>>(machine)?) {
            (Some(first), Some(_)) if first.as_ring().is_none() => {
                let fault = fault!(
                    "the first of two arguments must be a ring, and this is {}",
                    first.described()
                );
                let hint = "the entries go in one list, as in `matrix([[1, 2], [3, 4]])` or `vector([1, 2])`";
                return Err(fault.hint(hint).into());
            }
            (Some(ring), Some(value)) => (ring.as_ring().cloned(), value),
            (Some(value), None) | (None, Some(value)) if value.as_ring().is_none() => (None, value),
            _ => return Err(fault!("an argument is missing: {}", T::kind()).into()),
        };
        let kind = PhantomData;
        Ok(Self { ring, value, kind })
    }
}

pub(super) fn matrix(ring: Option<Ring>, rows: Value, machine: &mut Machine) -> Outcome<Matrix> {
    if matches!(rows.as_slice(), Some([first, ..]) if !has_items(first)) {
        let fault = fault!("expected a list of rows, but found {}", rows.described());
        let hint = "write `matrix([[1, 2]])` for one row, or `vector([1, 2])` for a column";
        return Err(fault.hint(hint).into());
    }
    let rows = Vec::<Vec<Value>>::from_value(rows, machine)?;
    let width = common_width(&rows)?;
    limits::ITEMS.check(rows.len().saturating_mul(width))?;
    let entries = rows.into_iter().flatten().collect();
    Ok(of_entries(ring, width, entries, &mut machine.budget)?)
}

pub(super) fn vector(ring: Option<Ring>, xs: Value, machine: &mut Machine) -> Outcome<Matrix> {
    let entries = machine.collect(&xs)?;
    Ok(of_entries(ring, 1, entries, &mut machine.budget)?.in_form(MatrixForm::Vector))
}

fn of_entries(
    ring: Option<Ring>,
    width: usize,
    mut entries: Vec<Value>,
    budget: &mut Budget,
) -> Result<Matrix, Fault> {
    if let Some(ring) = &ring {
        let mut converter = Converter::new(ring);
        for entry in &mut entries {
            *entry = converter.convert(entry, budget)?;
        }
    }
    let ring = EntryRing::of(&entries, budget)?;
    for entry in entries.iter_mut().filter(|entry| !ring.holds(entry)) {
        *entry = ring.admit(entry, budget)?;
    }
    Matrix::new(&ring, width, entries, budget)
}

fn identity(machine: &mut Machine, size: InRing<usize>) -> Outcome<Matrix> {
    let ring = of_entries(size.ring, 1, vec![Value::Integer(1)], &mut machine.budget)?.ring;
    let size = usize::from_value(size.value, machine)?;
    Ok(Matrix::identity(&ring, size, &mut machine.budget)?)
}

fn diagonal(machine: &mut Machine, xs: InRing<Vec<Value>>) -> Outcome<Matrix> {
    let Matrix { entries, ring, .. } = vector(xs.ring, xs.value, machine)?;
    let entry = |i: usize, j, _: &mut Budget| match i == j {
        true => Ok(entries[i].clone()),
        false => Ok(ring.zero()),
    };
    let budget = &mut machine.budget;
    Ok(Matrix::from_fn(&ring, [entries.len(); 2], budget, entry)?)
}
