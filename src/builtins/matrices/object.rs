//! What the language can do with a matrix, apart from arithmetic.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use dashu_int::IBig;

use super::Matrix;
use crate::budget::{Budget, limits};
use crate::builtins::notation::quoted;
use crate::calc::object::{
    Applicable, Arithmetic, Comparable, Container, Drawable, Items, Keyable, Object, Placement,
};
use crate::calc::{Key, Value, Weighed};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{MatrixForm, Notation};
use crate::maths::matrices::Scalars;

impl Object for Matrix {
    fn kind(&self) -> String {
        match self.ring.ring() {
            Some(ring) => format!("{} over {}", self.size(), quoted(ring)),
            None => self.size(),
        }
    }

    fn notation(&self, _: Placement, budget: &mut Budget) -> Result<Notation, Fault> {
        self.written(budget)
    }

    fn json(&self, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        self.to_lists(budget).map(Some)
    }

    fn as_list(&self) -> Option<&Value> {
        None
    }

    fn as_drawable(&self) -> Option<&dyn Drawable> {
        None
    }

    fn as_comparable(&self) -> Option<&dyn Comparable> {
        Some(self)
    }

    fn as_keyable(&self) -> Option<&dyn Keyable> {
        self.key_steps.and(Some(self))
    }

    fn as_arithmetic(&self) -> Option<&dyn Arithmetic> {
        Some(self)
    }

    fn as_applicable(&self) -> Option<&dyn Applicable> {
        None
    }

    fn as_container(&self) -> Option<&dyn Container> {
        Some(self)
    }
}

impl Weighed for Matrix {
    fn bytes(&self) -> usize {
        96 + self.entries.len() * Value::BYTES
    }
}

impl Matrix {
    /// A vector's entry, or a matrix's row as a vector. The caller has paid for it.
    fn nth(&self, row: usize) -> Value {
        if self.is_vector() {
            return self.entries[row].clone();
        }
        let entries = self.entries[row * self.width..][..self.width].to_vec();
        Value::from(Self {
            key_steps: entries.iter().map(Key::steps_of_scalar).sum(),
            entries,
            width: 1,
            ring: self.ring.clone(),
            form: MatrixForm::Vector,
        })
    }

    /// The positions that an index, or a collection of them, picks among `count`.
    fn positions(
        &self,
        index: &Value,
        count: usize,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Fault> {
        let position = |index: &Value| {
            let Some(integer) = index.as_integer() else {
                return Err(fault!(
                    "an index must be an integer, but this is {}",
                    index.described()
                ));
            };
            let counted = match index.is_negative() {
                true => &*integer + count,
                false => integer.into_owned(),
            };
            let found = usize::try_from(counted).ok().filter(|found| *found < count);
            found.ok_or_else(|| {
                fault!(
                    "index {} is out of range: this is {}",
                    index.quoted(),
                    self.size()
                )
                .hint("the first row or column has index 0, and the last has index -1")
            })
        };
        let Ok(length) = index.length() else {
            return Ok(vec![position(index)?]);
        };
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        limits::ITEMS.check(length)?;
        budget.spend_each(length, 4 + index.steps_per_item())?;
        index.items(budget)?.map(|index| position(&index)).collect()
    }
}

impl Container for Matrix {
    fn length(&self) -> Option<IBig> {
        Some(self.height().into())
    }

    fn items(&self, _: &mut Budget) -> Result<Option<Items<'_>>, Fault> {
        Ok(Some(Box::new((0..self.height()).map(|row| self.nth(row)))))
    }

    fn steps_per_item(&self) -> u64 {
        if self.is_vector() {
            1
        } else {
            20 + 2 * self.width as u64
        }
    }

    fn contains(&self, item: &Value, budget: &mut Budget) -> Result<bool, Fault> {
        for row in 0..self.height() {
            budget.spend(self.steps_per_item())?;
            if self.nth(row).equals(item, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn item(&self, index: &Value, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        budget.spend(12)?;
        let (row, column) = match (index, index.as_slice()) {
            (Value::Tuple(_), Some([row, column])) if !self.is_vector() => (row, column),
            _ if index.length().is_ok() => {
                return Err(fault!("{} cannot take the index {}", self.size(), index.quoted())
                    .hint("write `A[i, j]` for an entry of a matrix, `A[i]` for a row, and `v[i]` for an entry of a vector"));
            }
            _ => {
                budget.spend(self.steps_per_item())?;
                return Ok(Some(
                    self.nth(self.positions(index, self.height(), budget)?[0]),
                ));
            }
        };
        let rows = self.positions(row, self.height(), budget)?;
        let columns = self.positions(column, self.width, budget)?;
        Ok(Some(match (row.is_number(), column.is_number()) {
            (true, true) => self.at(rows[0], columns[0]).clone(),
            (false, false) => self.part(&rows, &columns, budget)?.into(),
            _ => {
                let line = self.part(&rows, &columns, budget)?;
                Self { width: 1, ..line }.in_form(MatrixForm::Vector).into()
            }
        }))
    }

    fn stored(&self) -> &[Value] {
        &self.entries
    }
}

impl Comparable for Matrix {
    fn equals(
        &self,
        [left, right]: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<bool>, Fault> {
        let other = if left.downcast::<Self>().is_some() {
            right
        } else {
            left
        };
        let scalar;
        let other = match other.downcast::<Self>() {
            Some(other) => other,
            None if other.length().is_ok() => {
                return self.to_lists(budget)?.equals(other, budget).map(Some);
            }
            None if other.is_number() || other.as_arithmetic().is_some() => {
                scalar = self.standing_for(other, budget)?;
                &scalar
            }
            None => return Ok(None),
        };
        if self.shape() != other.shape() {
            return Ok(Some(false));
        }
        for (own, other) in self.entries.iter().zip(&other.entries) {
            if !self.ring.are_equal(own, other, budget)? {
                return Ok(Some(false));
            }
        }
        Ok(Some(true))
    }

    fn compare(&self, _: [&Value; 2], _: &mut Budget) -> Result<Option<Ordering>, Fault> {
        Err(fault!("matrices and vectors have no order")
            .hint("compare their entries; to sort them, give a `key=` such as `list` or `rows`"))
    }
}

impl Keyable for Matrix {
    fn steps_to_compare(&self) -> u64 {
        2 + self.key_steps.unwrap_or(0)
    }

    fn is_like(&self, other: &Value) -> bool {
        other.downcast::<Self>().is_some_and(|other| {
            self.is_vector() == other.is_vector()
                && Key::are_alike(&self.ring.zero(), &other.ring.zero())
        })
    }

    fn coerce(&self, value: Value, budget: &mut Budget) -> Result<Value, Fault> {
        match value.downcast::<Self>() {
            Some(other) if other.ring.is_numbers() && !self.ring.is_numbers() => {
                Ok(other.over(&self.ring, budget)?.into())
            }
            _ => Ok(value),
        }
    }
}

/// The order of keys. calc's own `==` is [`Comparable::equals`].
impl Ord for Matrix {
    fn cmp(&self, other: &Self) -> Ordering {
        let outline = |matrix: &Self| (matrix.is_vector(), matrix.shape());
        (outline(self).cmp(&outline(other)))
            .then_with(|| Key::order_of_items(&self.entries, &other.entries))
    }
}

impl PartialOrd for Matrix {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Matrix {}

impl Hash for Matrix {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Key::hash_of_items(&self.entries, state);
    }
}
