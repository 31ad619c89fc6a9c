//! Indexes and slices. Start at [`Value::item`].

use dashu_int::IBig;

use crate::budget::Budget;
use crate::calc::{Dict, Range, Value, cost};
use crate::diagnostic::{Fault, fault};

impl Value {
    /// `self[index]`.
    #[inline]
    pub fn item(&self, index: &Value, budget: &mut Budget) -> Result<Value, Fault> {
        match self {
            Self::List(list) | Self::Tuple(list) => list
                .get(position(index, list.len())?)
                .ok_or_else(|| self.not_indexed()),
            _ => self.computed_item(index, budget),
        }
    }

    fn computed_item(&self, index: &Value, budget: &mut Budget) -> Result<Value, Fault> {
        match self {
            Self::Dict(dict) => dict
                .get(index, budget)?
                .cloned()
                .ok_or_else(|| missing_key(dict, index)),
            Self::Range(range) => {
                budget.spend(cost::product(range.words(), index.words()))?;
                Ok(range.at(&large_position(index, range.length())?).into())
            }
            Self::String(text) => {
                let position = position(index, text.len())?;
                budget.spend(2 * cost::ALLOCATION)?;
                if text.len() == text.as_str().len() {
                    return Ok(text.as_str()[position..=position].into());
                }
                budget.spend(position as u64 / 4)?;
                Ok(text
                    .as_str()
                    .chars()
                    .skip(position)
                    .take(1)
                    .collect::<String>()
                    .into())
            }
            Self::Object(object) => match (object.as_list(), object.as_container()) {
                (Some(list), _) => list.item(index, budget),
                (None, Some(container)) => {
                    let item = container.item(index, budget)?;
                    item.ok_or_else(|| self.not_indexed())
                }
                (None, None) => Err(self.not_indexed()),
            },
            _ => Err(self.not_indexed()),
        }
    }

    /// `self[start:stop:step]`, as in Python.
    pub(in crate::calc) fn slice(
        &self,
        bounds: &[Option<Value>; 3],
        budget: &mut Budget,
    ) -> Result<Value, Fault> {
        if !matches!(
            self.underlying(),
            Self::List(_) | Self::Tuple(_) | Self::Range(_) | Self::String(_)
        ) {
            return Err(self.not_indexed());
        }
        let words =
            bounds.iter().flatten().map(Value::words).sum::<u64>() + cost::words(&self.length()?);
        budget.spend(4 * cost::product(words, words))?;
        let indexes = slice_indexes(bounds, self.length()?)?;
        if let Self::Range(range) = self {
            return Ok(range.picked(&indexes).into());
        }
        let count = usize::try_from(indexes.length()).unwrap_or(0);
        budget.allocate(count * Value::BYTES)?;
        let positions = indexes
            .items()
            .filter_map(|index| position(&index, usize::MAX).ok());
        if let Self::String(text) = self {
            if text.len() == text.as_str().len() {
                let bytes = text.as_str().as_bytes();
                return Ok(positions
                    .map(|at| char::from(bytes[at]))
                    .collect::<String>()
                    .into());
            }
            budget.spend(text.len() as u64 / 2)?;
            let characters: Vec<char> = text.as_str().chars().collect();
            return Ok(positions
                .map(|at| characters[at])
                .collect::<String>()
                .into());
        }
        let items = self.as_slice().unwrap_or_default();
        let mut picked = Vec::with_capacity(count);
        picked.extend(positions.map(|at| items[at].clone()));
        Ok(if matches!(self, Self::Tuple(_)) {
            Self::tuple(picked)
        } else {
            picked.into()
        })
    }

    /// Replaces `self[i][j]…` by what `change` makes of it. A dict's last key may be new, and
    /// then there is no old value.
    pub(in crate::calc) fn change_item(
        &mut self,
        path: &[Value],
        budget: &mut Budget,
        change: impl FnOnce(Option<Value>, &mut Budget) -> Result<Value, Fault>,
    ) -> Result<(), Fault> {
        let Some((index, rest)) = path.split_first() else {
            *self = change(Some(std::mem::replace(self, Self::Integer(0))), budget)?;
            return Ok(());
        };
        self.make_underlying();
        match self {
            Self::List(list) | Self::Tuple(list) => list.change(budget, |list, budget| {
                let position = position(index, list.len())?;
                list.items_mut()[position].change_item(rest, budget, change)
            }),
            Self::Dict(dict) => dict.change(budget, |dict, budget| {
                match dict.get_mut(index, budget)? {
                    Some(value) => value.change_item(rest, budget, change),
                    None if rest.is_empty() => {
                        let value = change(None, budget).map_err(|_| missing_key(dict, index))?;
                        dict.insert(index.clone(), value, budget)
                    }
                    None => Err(missing_key(dict, index)),
                }
            }),
            Self::Range(_) | Self::String(_) => {
                Err(fault!("the items of {} cannot be changed", self.kind())
                    .hint("make a `list` of it first"))
            }
            _ if !self.stored().is_empty() => {
                Err(fault!("the entries of {} cannot be changed", self.kind())
                    .hint("change its `rows`, or its `list`, and make a new one of that"))
            }
            _ => Err(self.not_indexed()),
        }
    }

    fn not_indexed(&self) -> Fault {
        let fault = fault!("{}, cannot be indexed this way", self.described());
        match self {
            Self::Function(_) | Self::Builtin(_) => {
                fault.hint("call a function with round brackets")
            }
            _ if !self.stored().is_empty() => {
                fault.hint("`A[0..1, [0, 2]]` picks rows and columns; a `list` of it has slices")
            }
            _ if matches!(self, Self::Set(_) | Self::Generator(_))
                || self.as_container().is_some() =>
            {
                fault.hint("make a `list` of it first")
            }
            Self::Integer(_) | Self::Big(_) => fault.hint("`digits(n)` gives a number's digits"),
            _ => fault
                .hint("lists, tuples, ranges and strings have items and slices; dicts have keys"),
        }
    }
}

#[inline]
fn position(index: &Value, length: usize) -> Result<usize, Fault> {
    if let Value::Integer(small) = index
        && let Ok(position) = usize::try_from(*small)
        && position < length
    {
        return Ok(position);
    }
    Ok(usize::try_from(large_position(index, &length.into())?).unwrap_or(0))
}

fn large_position(index: &Value, length: &IBig) -> Result<IBig, Fault> {
    let position = from_end(integer_index(index)?, length);
    if position < IBig::ZERO || position >= *length {
        let brief = |value: &Value| value.brief().unwrap_or_default();
        let (index, count) = (brief(index), brief(&length.clone().into()));
        return Err(
            fault!("index {index} is out of range: the length is {count}")
                .hint("the first item has index 0, and the last has index -1"),
        );
    }
    Ok(position)
}

fn integer_index(index: &Value) -> Result<IBig, Fault> {
    index
        .as_integer()
        .map(|integer| integer.into_owned())
        .ok_or_else(|| {
            fault!(
                "an index must be an integer, but this is {}",
                index.described()
            )
            .hint(match index {
                Value::Tuple(_) => "write `rows[i][j]` for row i and column j",
                Value::Range(_) => "a slice is written `xs[a:b]`, and stops before b",
                _ if index.as_arithmetic().is_some() => "`int(x)` gives an element's number",
                Value::String(_) => "a table's columns go by number; only a dict has named items",
                _ => "`//` divides without leaving a fraction",
            })
        })
}

fn from_end(index: IBig, length: &IBig) -> IBig {
    if index < IBig::ZERO {
        index + length
    } else {
        index
    }
}

fn slice_indexes([start, stop, step]: &[Option<Value>; 3], length: IBig) -> Result<Range, Fault> {
    let step = step.as_ref().map_or(Ok(IBig::ONE), integer_index)?;
    if step.is_zero() {
        return Err(
            fault!("the step of a slice cannot be zero").hint("leave it out to take every item")
        );
    }
    let runs_forward = step > IBig::ZERO;
    let (low, high) = if runs_forward {
        (IBig::ZERO, length.clone())
    } else {
        (IBig::NEG_ONE, &length - 1)
    };
    let bound = |given: &Option<Value>, otherwise: &IBig| match given {
        Some(index) => Ok::<_, Fault>(
            from_end(integer_index(index)?, &length).clamp(low.clone(), high.clone()),
        ),
        None => Ok(otherwise.clone()),
    };
    let (from, to) = if runs_forward {
        (&low, &high)
    } else {
        (&high, &low)
    };
    Ok(Range::new(bound(start, from)?, &bound(stop, to)?, step))
}

fn missing_key(dict: &Dict, key: &Value) -> Fault {
    let names = dict
        .iter()
        .take(1000)
        .filter_map(|(known, _)| known.value().as_str());
    fault!("this dict has no key {}", key.brief().unwrap_or_default())
        .suggest(key.as_str().unwrap_or_default(), names)
        .hint("`key in d` tells whether it has one")
}
