//! The options that pictures share. Start at [`Parts`], which reads those with a value for each
//! vertex or edge.

use std::collections::BTreeMap;

use super::colours::colouring;
use crate::calc::{Arguments, Callable, Error, FromValue, Key, Machine, Outcome, Parameter, Value};
use crate::diagnostic::fault;
use crate::drawing::{Direction, Frame, Vertex};
use crate::exhibit::{Colour, Notation};
use crate::maths::plane::Point;

/// With more vertices than this, they are dots unless `label` says otherwise.
const MOST_NAMED: usize = 64;

/// How often the key of a vertex or an edge is compared.
pub(super) const KEY_USES: u64 = 40;

/// Squares of larger numbers would overflow.
const LARGEST_COORDINATE: f64 = 1e100;

/// The two items of a pair, a set or a vector.
pub(super) fn pair(value: &Value, machine: &mut Machine) -> Outcome<Option<[Value; 2]>> {
    if value.as_str().is_some() || value.length().ok() != Some(2.into()) {
        return Ok(None);
    }
    Ok(machine.collect(value)?.try_into().ok())
}

/// A number that a picture can hold.
pub(super) struct Coordinate(pub f64);

impl Coordinate {
    pub fn new(number: f64) -> Outcome<Self> {
        if number.abs() > LARGEST_COORDINATE {
            let fault = fault!("a drawing cannot reach beyond 10^100")
                .hint("divide every coordinate by the same number");
            return Err(fault.into());
        }
        Ok(Self(number))
    }
}

impl FromValue for Coordinate {
    fn kind() -> String {
        f64::kind()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        Self::new(f64::from_value(value, machine)?)
    }
}

impl FromValue for Point {
    fn kind() -> String {
        "a point (x, y)".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let [x, y] = pair(&value, machine)?.ok_or_else(|| Self::mismatch(&value))?;
        let x = Coordinate::from_value(x, machine)?.0;
        Ok(Self::new(x, Coordinate::from_value(y, machine)?.0))
    }
}

impl FromValue for Direction {
    fn kind() -> String {
        r#""down", "up", "right" or "left""#.to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        match value.as_str() {
            Some("down") => Ok(Self::Down),
            Some("up") => Ok(Self::Up),
            Some("right") => Ok(Self::Right),
            Some("left") => Ok(Self::Left),
            _ => Err(Self::mismatch(&value)),
        }
    }
}

/// `size=1, alt=`.
pub(super) struct Presentation {
    pub size: f64,
    pub alt: Option<String>,
}

impl Parameter for Presentation {
    fn kinds(kinds: &mut Vec<String>) {
        kinds.extend(["a number from 0.2 to 5".to_owned(), String::kind()]);
    }

    fn read(arguments: &mut Arguments<'_>, machine: &mut Machine) -> Outcome<Self> {
        let (size, alt) = (arguments.read(machine)?, arguments.read(machine)?);
        if !(0.2..=5.0).contains(&size) {
            let fault = fault!("`size` must be from 0.2 to 5").hint("it multiplies the usual size");
            return Err(Error::in_argument("size", fault));
        }
        Ok(Self { size, alt })
    }
}

/// The vertices or the edges of a picture.
pub(super) struct Parts {
    /// A vertex, or the pair of an edge's ends.
    pub items: Vec<Value>,
    pub kind: PartKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PartKind {
    Vertex,
    /// A vertex of a tree, which may show only some of the positions that an option names.
    Position,
    Edge,
    DirectedEdge,
}

impl Parts {
    fn are_edges(&self) -> bool {
        matches!(self.kind, PartKind::Edge | PartKind::DirectedEdge)
    }

    pub fn vertices(
        &self,
        label: Option<Value>,
        colour: Option<Value>,
        frame: Frame,
        machine: &mut Machine,
    ) -> Outcome<Vec<Vertex>> {
        let label = label.unwrap_or(Value::Boolean(self.items.len() <= MOST_NAMED));
        let labels = match label {
            Value::Boolean(_) => vec![None; self.items.len()],
            _ => self.labels(Some(label.clone()), "label", machine)?,
        };
        let colours = self.colours(colour, "colour", machine)?;
        let mut vertices = Vec::new();
        for ((item, own), colour) in self.items.iter().zip(labels).zip(colours) {
            let name = own.map_or_else(|| item.cell(&mut machine.budget), Ok)?;
            let is_dot = matches!(label, Value::Boolean(false)) || name == Notation::blank();
            vertices.push(Vertex {
                label: (!is_dot).then(|| name.clone()),
                name,
                colour,
                frame,
            });
        }
        Ok(vertices)
    }

    /// `name` is that of the option.
    pub fn labels(
        &self,
        option: Option<Value>,
        name: &str,
        machine: &mut Machine,
    ) -> Outcome<Vec<Option<Notation>>> {
        let values = self.values(option, machine);
        let values = values.map_err(|error| error.or_in_argument(name))?;
        let cell = |value: Option<Value>| value.map(|it| it.cell(&mut machine.budget)).transpose();
        let cells: Result<_, _> = values.into_iter().map(cell).collect();
        cells.map_err(|fault| Error::in_argument(name, fault))
    }

    pub fn colours(
        &self,
        option: Option<Value>,
        name: &str,
        machine: &mut Machine,
    ) -> Outcome<Vec<Option<Colour>>> {
        let colours = match option {
            Some(one @ (Value::String(_) | Value::Integer(_))) => {
                Colour::from_value(one, machine).map(|colour| vec![Some(colour); self.items.len()])
            }
            _ => (self.values(option, machine))
                .and_then(|values| Ok(colouring(values, &mut machine.budget)?)),
        };
        colours.map_err(|error| error.or_in_argument(name))
    }

    /// A value for each part, from a function, a dict or a list. A set gives `true` to its members.
    pub fn values(
        &self,
        option: Option<Value>,
        machine: &mut Machine,
    ) -> Outcome<Vec<Option<Value>>> {
        let count = self.items.len();
        let Some(option) = option else {
            return Ok(vec![None; count]);
        };
        if let Ok(Callable(function)) = Callable::from_value(option.clone(), machine) {
            let call = |item: &Value| match item.as_slice().filter(|_| self.are_edges()) {
                Some(ends) => machine.call(&function, ends.to_vec()).map(Some),
                None => machine.call(&function, [item.clone()]).map(Some),
            };
            return self.items.iter().map(call).collect();
        }
        match &option {
            Value::Dict(dict) => self.by_key(
                dict.iter().map(|(key, value)| (key, value.clone())),
                machine,
            ),
            Value::Set(set) => self.by_key(set.iter().map(|key| (key, true.into())), machine),
            Value::List(_) | Value::Tuple(_) | Value::Range(_) | Value::Generator(_) => {
                let values = machine.collect(&option)?;
                if values.len() != count {
                    let parts = if self.are_edges() {
                        "edges"
                    } else {
                        "vertices"
                    };
                    let fault = fault!(
                        "there are {count} {parts}, but this list has {} values",
                        values.len()
                    )
                    .hint("give one for each, or pick some out with a set or a dict");
                    return Err(fault.into());
                }
                Ok(values.into_iter().map(Some).collect())
            }
            _ => Err(fault!(
                "expected a function, a dict or a list, but found {}",
                option.described()
            )
            .into()),
        }
    }

    fn by_key<'a>(
        &self,
        entries: impl Iterator<Item = (&'a Key, Value)>,
        machine: &mut Machine,
    ) -> Outcome<Vec<Option<Value>>> {
        let mut places = BTreeMap::<Key, Vec<usize>>::new();
        for (place, item) in self.items.iter().enumerate() {
            places
                .entry(self.key(item, machine)?)
                .or_default()
                .push(place);
        }
        let mut values = vec![None; self.items.len()];
        for (key, value) in entries {
            let places = match places.get(&self.key(key.value(), machine)?) {
                None => places.get(&self.key(&self.coerced(key.value(), machine)?, machine)?),
                found => found,
            };
            if places.is_none() && self.kind != PartKind::Position {
                let part = if self.are_edges() {
                    "an edge"
                } else {
                    "a vertex"
                };
                let fault = fault!("{} is not {part} of this picture", key.value().quoted());
                return Err(fault.into());
            }
            for &place in places.into_iter().flatten() {
                values[place] = Some(value.clone());
            }
        }
        Ok(values)
    }

    /// What a vertex or an edge means among ring elements, where 1 stands for the ring's own 1.
    fn coerced(&self, item: &Value, machine: &mut Machine) -> Outcome {
        let model = self.items.first().map(|first| match first.as_slice() {
            Some([from, _]) if self.are_edges() => from,
            _ => first,
        });
        let Some(model) = model.and_then(|it| it.as_object()?.as_keyable()) else {
            return Ok(item.clone());
        };
        let ends = pair(item, machine)?.filter(|_| self.are_edges());
        let mut coerce = |vertex| model.coerce(vertex, &mut machine.budget);
        Ok(match ends {
            Some([from, to]) => Value::list([coerce(from)?, coerce(to)?]),
            None => coerce(item.clone())?,
        })
    }

    /// An edge with no direction has the same key either way round.
    fn key(&self, item: &Value, machine: &mut Machine) -> Outcome<Key> {
        if self.are_edges()
            && let Some([from, to]) = pair(item, machine)?
        {
            let mut key = |ends| Key::new(Value::list(ends), KEY_USES, &mut machine.budget);
            let forwards = key([from.clone(), to.clone()])?;
            return Ok(match self.kind {
                PartKind::Edge => forwards.min(key([to, from])?),
                _ => forwards,
            });
        }
        Ok(Key::new(item.clone(), KEY_USES, &mut machine.budget)?)
    }
}
