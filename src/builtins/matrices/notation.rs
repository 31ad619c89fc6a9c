//! Matrices, and the calls that are about them, as a mathematician writes them. Start at
//! [`Matrix::written`].

use super::Matrix;
use crate::budget::Budget;
use crate::builtins::notation::unpack;
use crate::calc::Value;
use crate::diagnostic::Fault;
use crate::exhibit::{Array, Bracket, MatrixForm, Notation, Tightness};

/// With more rows or columns than this, the middle ones are left out.
const LONGEST_IN_FULL: usize = 20;

/// How many are then kept at the start, and at the end.
const KEPT: [usize; 2] = [4, 1];

impl Matrix {
    pub(super) fn written(&self, budget: &mut Budget) -> Result<Notation, Fault> {
        // Every entry is looked at, to choose between = and ≈.
        budget.spend_each(self.entries.len(), 1)?;
        let [rows, columns] = self.shape().map(shown_positions);
        let mut entry = |row, column| match (row, column) {
            (Some(row), Some(column)) => self.at(row, column).notation(budget),
            (Some(_), None) => Ok(Notation::Symbol('⋯')),
            (None, Some(_)) => Ok(Notation::Symbol('⋮')),
            (None, None) => Ok(Notation::Symbol('⋱')),
        };
        let row = |&row| columns.iter().map(|&column| entry(row, column)).collect();
        let cells = rows.iter().map(row).collect::<Result<_, Fault>>()?;
        let form = match self.form {
            MatrixForm::Augmented(rule) => (columns.iter().position(|it| *it == Some(rule)))
                .map_or(MatrixForm::Plain, MatrixForm::Augmented),
            form => form,
        };
        let written = Notation::matrix(form, cells);
        let [height, width] = self.shape().map(Notation::from);
        Ok(match self.is_vector() {
            _ if [rows.len(), columns.len()] == self.shape() => written,
            true => written.subscript(height),
            false => written.subscript(height.operator('×', width)),
        })
    }
}

/// The rows or columns that are shown, with `None` for the dots.
fn shown_positions(count: usize) -> Vec<Option<usize>> {
    if count <= LONGEST_IN_FULL {
        return (0..count).map(Some).collect();
    }
    let (start, end) = ((0..KEPT[0]).map(Some), (count - KEPT[1]..count).map(Some));
    start.chain([None]).chain(end).collect()
}

/// An entry in a working, where a square root stays one.
pub(super) fn exactly(entry: &Value, budget: &mut Budget) -> Result<Notation, Fault> {
    entry.with_radicals().notation(budget)
}

/// Rows in a working, with a box round some of their entries.
pub(super) fn on_blackboard(
    rows: &[Vec<Value>],
    form: MatrixForm,
    boxed: Vec<[usize; 2]>,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    let row = |row: &Vec<Value>| row.iter().map(|entry| exactly(entry, budget)).collect();
    let rows = rows.iter().map(row).collect::<Result<_, _>>()?;
    Ok(Notation::Matrix(Box::new(Array { form, rows, boxed })))
}

/// `det A`, or `det(A + B)`.
pub(super) fn prefixed(name: &str, arguments: &[Notation]) -> Option<Notation> {
    let [argument] = arguments else {
        return None;
    };
    let stem = match argument {
        Notation::Subscript(stem, _) => stem,
        _ => argument,
    };
    Some(match stem.unlinked() {
        Notation::Name(_) | Notation::Matrix(_) | Notation::Bracketed(Bracket::Round, _) => {
            Notation::Row(vec![Notation::Function(name.to_owned()), argument.clone()])
        }
        _ => Notation::call(name, [argument.clone()]),
    })
}

/// A call of `matrix` or `vector` whose entries are written out, with its ring as a subscript.
pub(super) fn literal(arguments: &[Notation], form: MatrixForm) -> Option<Notation> {
    let (last, ring) = arguments.split_last()?;
    let items = written_items(last)?.into_iter();
    let rows: Vec<_> = match form {
        MatrixForm::Vector => items.map(|entry| vec![entry]).collect(),
        _ => items
            .map(|row| written_items(&row))
            .collect::<Option<_>>()?,
    };
    let is_rectangle = rows.iter().all(|row| row.len() == rows[0].len());
    let written = is_rectangle.then(|| Notation::matrix(form, rows))?;
    Some(ring.iter().cloned().fold(written, Notation::subscript))
}

/// `diag(1, 2, 3)`.
pub(super) fn diagonal(arguments: &[Notation]) -> Option<Notation> {
    match arguments {
        [entries] => Some(Notation::call("diag", written_items(entries)?)),
        _ => None,
    }
}

/// `(A | b)`.
pub(super) fn augmented(arguments: &[Notation]) -> Option<Notation> {
    let [left, right] = unpack(arguments)?;
    Some(left.relation('∣', right).within(Bracket::Round))
}

/// The items of a list that names every one, as a range or a comprehension does not.
fn written_items(list: &Notation) -> Option<Vec<Notation>> {
    let Notation::Bracketed(Bracket::Square, inside) = list else {
        return None;
    };
    let comma = Notation::Separator(',');
    let items = match &**inside {
        Notation::Row(parts) if parts.is_empty() => return None,
        Notation::Row(parts) if parts.contains(&comma) => parts
            .iter()
            .filter(|part| **part != comma)
            .cloned()
            .collect(),
        only => vec![only.clone()],
    };
    let is_entry = |item: &Notation| match item {
        Notation::Symbol('…') => false,
        Notation::Row(parts) if parts.contains(&Notation::Operator('%')) => true,
        _ => item.tightness() > Tightness::Relation,
    };
    items.iter().all(is_entry).then_some(items)
}
