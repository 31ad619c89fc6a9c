//! Matrices and vectors. Start at [`Matrix`], or at [`declare`] for their functions.

mod entries;
mod functions;
mod making;
mod notation;
mod object;
mod operators;
mod reduction;
mod solving;
pub(super) mod working;

use super::arguments::AnyNumber;
use crate::budget::{Budget, limits};
use crate::calc::{FromValue, Key, Machine, Outcome, Topic, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::MatrixForm;
use crate::maths::matrices::{Rows, Scalars};
use entries::EntryRing;

pub(super) fn declare(topic: &mut Topic) {
    making::declare(topic);
    functions::declare(topic);
    topic.operator_working("products of matrices", working::of_operator);
}

/// A matrix with at least one entry. A vector is a matrix of one column, in a form of its own.
#[derive(Clone)]
pub(super) struct Matrix {
    /// Row after row, each of them in `ring`.
    entries: Vec<Value>,
    width: usize,
    ring: EntryRing,
    form: MatrixForm,
    /// The cost of comparing it once as a key, if every entry can be a key.
    key_steps: Option<u64>,
}

impl Matrix {
    fn new(
        ring: &EntryRing,
        width: usize,
        entries: Vec<Value>,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        if entries.is_empty() {
            return Err(fault!("a matrix or a vector needs at least one entry"));
        }
        limits::ITEMS.check(entries.len())?;
        budget.spend(20)?;
        budget.allocate(entries.len() * Value::BYTES)?;
        Ok(Self {
            key_steps: entries.iter().map(Key::steps_of_scalar).sum(),
            entries,
            width,
            ring: ring.clone(),
            form: MatrixForm::Plain,
        })
    }

    /// The matrix whose entry in row i and column j is `entry(i, j)`.
    fn from_fn(
        ring: &EntryRing,
        [height, width]: [usize; 2],
        budget: &mut Budget,
        mut entry: impl FnMut(usize, usize, &mut Budget) -> Result<Value, Fault>,
    ) -> Result<Self, Fault> {
        let count = height.saturating_mul(width);
        limits::ITEMS.check(count)?;
        budget.check_room(count * Value::BYTES)?;
        budget.spend_each(count, 2)?;
        let mut entries = Vec::with_capacity(count);
        for index in 0..count {
            budget.control().check()?;
            entries.push(entry(index / width, index % width, budget)?);
        }
        Self::new(ring, width, entries, budget)
    }

    fn from_rows(ring: &EntryRing, rows: Rows<Value>, budget: &mut Budget) -> Result<Self, Fault> {
        let width = rows.first().map_or(0, Vec::len);
        Self::new(ring, width, rows.into_iter().flatten().collect(), budget)
    }

    /// The identity matrix times `scalar`.
    fn scalar(
        ring: &EntryRing,
        size: usize,
        scalar: &Value,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        Self::from_fn(ring, [size; 2], budget, |i, j, _| {
            Ok(if i == j { scalar.clone() } else { ring.zero() })
        })
    }

    fn identity(ring: &EntryRing, size: usize, budget: &mut Budget) -> Result<Self, Fault> {
        Self::scalar(ring, size, &ring.one(), budget)
    }

    fn in_form(self, form: MatrixForm) -> Self {
        Self { form, ..self }
    }

    /// A vector if `other` is one, and otherwise a plain matrix.
    fn like(self, other: &Self) -> Self {
        match other.is_vector() {
            true => self.in_form(MatrixForm::Vector),
            false => self,
        }
    }

    fn is_vector(&self) -> bool {
        self.form == MatrixForm::Vector
    }

    fn height(&self) -> usize {
        self.entries.len() / self.width
    }

    fn shape(&self) -> [usize; 2] {
        [self.height(), self.width]
    }

    fn at(&self, row: usize, column: usize) -> &Value {
        &self.entries[row * self.width + column]
    }

    fn rows(&self) -> std::slice::Chunks<'_, Value> {
        self.entries.chunks(self.width)
    }

    /// A copy for an algorithm to work on.
    fn to_rows(&self, budget: &mut Budget) -> Result<Rows<Value>, Fault> {
        budget.spend_each(self.height(), 10)?;
        budget.allocate(self.entries.len() * Value::BYTES)?;
        Ok(self.rows().map(<[Value]>::to_vec).collect())
    }

    /// A list of rows, or for a vector the list of its entries.
    pub(super) fn to_lists(&self, budget: &mut Budget) -> Result<Value, Fault> {
        let rows = self.to_rows(budget)?;
        Ok(match self.is_vector() {
            true => Value::list(rows.into_iter().flatten()),
            false => Value::list(rows),
        })
    }

    /// The entries that lie in these rows and these columns.
    fn part(&self, rows: &[usize], columns: &[usize], budget: &mut Budget) -> Result<Self, Fault> {
        let entry = |i: usize, j: usize, _: &mut Budget| Ok(self.at(rows[i], columns[j]).clone());
        Self::from_fn(&self.ring, [rows.len(), columns.len()], budget, entry)
    }

    pub(super) fn transposed(&self, budget: &mut Budget) -> Result<Self, Fault> {
        let entry = |i, j, _: &mut Budget| Ok(self.at(j, i).clone());
        Self::from_fn(&self.ring, [self.width, self.height()], budget, entry)
    }

    /// `[self | right]`.
    fn augmented(&self, right: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        if self.height() != right.height() {
            let (left, right) = (self.size(), right.size());
            return Err(fault!("{left} and {right} do not fit side by side")
                .hint("they need the same number of rows, one for each equation"));
        }
        let ring = self.ring.joined(&right.ring, budget)?;
        let shape = [self.height(), self.width + right.width];
        let both = Self::from_fn(&ring, shape, budget, |i, j, budget| {
            let entry = match j.checked_sub(self.width) {
                Some(j) => right.at(i, j),
                None => self.at(i, j),
            };
            ring.admit(entry, budget)
        })?;
        Ok(both.in_form(MatrixForm::Augmented(self.width)))
    }

    /// The same shape, with every entry changed within its ring.
    fn map_entries(
        &self,
        budget: &mut Budget,
        change: impl FnMut(&Value, &mut Budget) -> Result<Value, Fault>,
    ) -> Result<Self, Fault> {
        self.map_into(&self.ring, budget, change)
    }

    fn map_into(
        &self,
        ring: &EntryRing,
        budget: &mut Budget,
        mut change: impl FnMut(&Value, &mut Budget) -> Result<Value, Fault>,
    ) -> Result<Self, Fault> {
        let entry = |i, j, budget: &mut Budget| change(self.at(i, j), budget);
        Ok(Self::from_fn(ring, self.shape(), budget, entry)?.in_form(self.form))
    }

    /// The same matrix over a ring that holds its own.
    fn over(&self, ring: &EntryRing, budget: &mut Budget) -> Result<Self, Fault> {
        self.map_into(ring, budget, |entry, budget| ring.admit(entry, budget))
    }

    /// "a 2 × 3 matrix", for a message.
    fn size(&self) -> String {
        let height = self.height().to_string();
        if self.is_vector() {
            return format!("a vector of length {height}");
        }
        let is_teen =
            height.len() % 3 == 2 && (height.starts_with("11") || height.starts_with("18"));
        let article = if is_teen || height.starts_with('8') {
            "an"
        } else {
            "a"
        };
        format!("{article} {height} × {} matrix", self.width)
    }

    /// Its number of rows, if it is square and so can have `what`.
    fn side(&self, what: &str) -> Result<usize, Fault> {
        if self.height() != self.width {
            return Err(fault!(
                "only a square matrix has {what}, and this is {}",
                self.size()
            ));
        }
        Ok(self.width)
    }
}

impl From<Matrix> for Value {
    fn from(matrix: Matrix) -> Self {
        Self::object(matrix)
    }
}

/// A matrix as an argument. A list of rows is taken as a matrix, and a list of entries as a vector.
pub(super) struct AnyMatrix(Value);

impl std::ops::Deref for AnyMatrix {
    type Target = Matrix;

    fn deref(&self) -> &Matrix {
        self.0.downcast().expect("it was made from a matrix")
    }
}

impl FromValue for AnyMatrix {
    fn kind() -> String {
        "a matrix or a vector".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        if value.downcast::<Matrix>().is_some() {
            return Ok(Self(value));
        }
        let made = match value.as_slice() {
            Some([first, ..]) if first.length().is_ok() => making::matrix(None, value, machine)?,
            Some(_) => making::vector(None, value, machine)?,
            None => return Err(Self::mismatch(&value)),
        };
        Ok(Self(made.into()))
    }
}

/// The argument of a function that takes a matrix as well as what it is mainly for.
pub(super) enum MatrixOr<T> {
    Matrix(AnyMatrix),
    Other(T),
}

impl<T: FromValue> FromValue for MatrixOr<T> {
    fn kind() -> String {
        format!("{}, or a matrix", T::kind())
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        match value.downcast::<Matrix>() {
            Some(_) => Ok(Self::Matrix(AnyMatrix(value))),
            None => T::from_value(value, machine).map(Self::Other),
        }
    }
}

impl MatrixOr<AnyNumber> {
    /// A function of a number, or of each entry of a matrix of numbers.
    pub fn each(
        self,
        budget: &mut Budget,
        mut function: impl FnMut(&Value, &mut Budget) -> Result<Value, Fault>,
    ) -> Outcome {
        Ok(match self {
            Self::Other(AnyNumber(number)) => function(&number, budget)?,
            Self::Matrix(matrix) if matrix.ring.is_numbers() => {
                matrix.map_entries(budget, function)?.into()
            }
            Self::Matrix(matrix) => return Err(AnyNumber::mismatch(matrix.at(0, 0))),
        })
    }
}
