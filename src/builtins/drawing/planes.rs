//! Lines and curves over a finite ring, drawn on their points. Start at [`draw_lines`].

use std::collections::BTreeSet;

use super::options::pair;
use super::picture;
use crate::builtins::arguments::named_items;
use crate::builtins::tables::optional_cell;
use crate::calc::{Callable, Collection, Dict, Error, FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::drawing::{LatticeLine, lattice};
use crate::exhibit::Colour;

/// The points of a larger plane would be too close to tell apart.
const LARGEST_ORDER: u8 = 64;

/// In a larger plane the threads would cross too often to follow.
const LARGEST_JOINED: usize = 7;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("draw_lines(F, lines, labels=, joined=, alt=)", draw_lines)
        .about("The plane over a field or ring of at most 64 elements, with up to ten lines or curves drawn on its points. `lines` is a list of them, or a dict that names them; `labels` can name them with formulas. Each is a function of x or a collection of `(x, y)` pairs. A point on several is black. Up to 7 elements, the points of each are `joined`.")
        .picture("draw_lines(GF(5), {\"y = 2x + 1\": lambda x: 2*x + 1, \"x = 3\": [(3, y) for y in GF(5)]})");
}

fn draw_lines(
    machine: &mut Machine,
    Collection(ring): Collection,
    lines: Value,
    labels: Option<Vec<Value>>,
    is_joined: Option<bool>,
    alt: Option<String>,
) -> Outcome {
    let order = ring.length()?;
    if order > LARGEST_ORDER.into() || order.is_zero() {
        let fault = fault!("a plane is drawn over 1 to {LARGEST_ORDER} elements")
            .hint("use `scatter_chart` for a larger one");
        return Err(Error::in_argument("F", fault));
    }
    let elements = machine.collect(&ring)?;
    let (mut places, mut names) = (Dict::default(), Vec::new());
    for (place, element) in elements.iter().enumerate() {
        places.insert(element.clone(), place.into(), &mut machine.budget)?;
        names.push(element.cell(&mut machine.budget)?);
    }
    let lines = read_lines(lines, &elements, &places, machine);
    let mut lines = lines.map_err(|error| error.or_in_argument("lines"))?;
    if let Some(count) = labels.as_ref().map(Vec::len)
        && count != lines.len()
    {
        let fault =
            fault!("there are {} lines, but {count} labels", lines.len()).hint("give one for each");
        return Err(Error::in_argument("labels", fault));
    }
    for (line, label) in lines.iter_mut().zip(labels.unwrap_or_default()) {
        line.name = Some(label.cell(&mut machine.budget)?);
    }
    let is_joined = is_joined.unwrap_or(elements.len() <= LARGEST_JOINED);
    let drawing = lattice(&names, &lines, is_joined, &mut machine.budget)?;
    picture(drawing, alt, machine)
}

fn read_lines(
    lines: Value,
    elements: &[Value],
    places: &Dict,
    machine: &mut Machine,
) -> Outcome<Vec<LatticeLine>> {
    let entries = match Callable::from_value(lines.clone(), machine) {
        Ok(Callable(function)) => vec![(None, function)],
        Err(_) => named_items(machine, lines)?,
    };
    if entries.len() > Colour::NUMBERED {
        let fault = fault!(
            "there are {} lines, but only {} colours",
            entries.len(),
            Colour::NUMBERED
        )
        .hint("draw them in several pictures; one line of points goes in a list of its own");
        return Err(fault.into());
    }
    let mut lines = Vec::new();
    for (name, line) in entries {
        let mut points = BTreeSet::new();
        for [x, y] in points_on(line, elements, machine)? {
            points.insert([place(&x, places, machine)?, place(&y, places, machine)?]);
        }
        lines.push(LatticeLine {
            name: optional_cell(name.as_ref(), &mut machine.budget)?,
            points: points.into_iter().collect(),
        });
    }
    Ok(lines)
}

fn points_on(line: Value, elements: &[Value], machine: &mut Machine) -> Outcome<Vec<[Value; 2]>> {
    if let Ok(Callable(function)) = Callable::from_value(line.clone(), machine) {
        let point = |x: &Value| Ok([x.clone(), machine.call(&function, [x.clone()])?]);
        return elements.iter().map(point).collect();
    }
    let items = machine.collect(&line)?;
    let point = |item: Value| {
        let fault = || {
            fault!("a point is a pair (x, y), but this is {}", item.described())
                .hint("one line of points goes in a list of its own: `[points]`")
        };
        Ok(pair(&item, machine)?.ok_or_else(fault)?)
    };
    items.into_iter().map(point).collect()
}

fn place(element: &Value, places: &Dict, machine: &mut Machine) -> Outcome<usize> {
    match places.get(element, &mut machine.budget)? {
        Some(place) => usize::from_value(place.clone(), machine),
        None => Err(fault!("{} is not an element of `F`", element.quoted()).into()),
    }
}
