//! Makes a permutation of what the author wrote. Start at [`permutation`].

use rustc_hash::FxHashSet;

use super::objects::cycles_notation;
use crate::budget::limits::PERMUTED_POINTS;
use crate::builtins::text::narrowed;
use crate::calc::{Error, FromValue, Machine, Outcome, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::Notation;
use crate::maths::groups::Permutation;

const PARAMETER: &str = "cycles_or_images";

pub(super) fn permutation(machine: &mut Machine, written: Value) -> Outcome<Permutation> {
    let made = match written.as_str() {
        Some(text) => {
            machine.budget.spend_each(text.len(), 20)?;
            let cycles =
                parse(text).map_err(|(at, fault)| Error::in_string(PARAMETER, at, fault))?;
            Permutation::from_cycles(&cycles)
        }
        None if written.downcast::<Permutation>().is_some() => {
            Permutation::from_value(written, machine)?
        }
        None => of_items(machine, &written).map_err(|error| error.or_in_argument(PARAMETER))?,
    };
    machine.budget.spend(2 * made.steps())?;
    Ok(made)
}

/// A call on a string is written as the cycles in it.
pub(super) fn literal(arguments: &[Notation]) -> Option<Notation> {
    let [Notation::Text(quoted)] = arguments else {
        return None;
    };
    Some(cycles_notation(&parse(quoted.trim_matches('"')).ok()?))
}

fn of_items(machine: &mut Machine, written: &Value) -> Outcome<Permutation> {
    if matches!(written, Value::Set(_) | Value::Dict(_)) || written.is_number() {
        let fault = fault!("a permutation cannot be made of {}", written.described())
            .hint("give its cycles, as in \"(1 2 3)\", or a list of images");
        return Err(fault.into());
    }
    let items = machine.collect(written)?;
    let mut points = |items: &[Value]| {
        machine.budget.spend_each(items.len() + 1, 20)?;
        let mut seen = FxHashSet::default();
        let new_point = |item| once(point(item)?, &mut seen);
        items.iter().map(new_point).collect::<Result<Vec<_>, _>>()
    };
    if let Some(cycles) = Option::<Vec<_>>::from_iter(items.iter().map(Value::as_slice)) {
        let cycles: Vec<_> = cycles.into_iter().map(points).collect::<Result<_, _>>()?;
        let count: usize = cycles.iter().map(Vec::len).sum();
        machine.budget.allocate(count * 8)?;
        return Ok(Permutation::from_cycles(&cycles));
    }
    let images = points(&items)?;
    if let Some(stray) = images.iter().find(|image| **image >= images.len()) {
        let (stray, n) = (stray + 1, images.len());
        let fault = fault!("{stray} cannot be among the images of 1..{n}")
            .hint(format!("a list of {n} images holds each of 1..{n} once"));
        return Err(fault.into());
    }
    Ok(Permutation::from_images(images))
}

/// An author's point, counted from 0.
pub(super) fn point(value: &Value) -> Result<usize, Fault> {
    let positive = value
        .as_integer()
        .filter(|it| !it.is_zero() && !value.is_negative());
    let Some(number) = positive else {
        let fault = fault!("{}, is not a point", value.described());
        return Err(fault.hint("a permutation moves the points 1, 2, 3, …, which start at 1"));
    };
    let number = usize::try_from(&*number).unwrap_or(usize::MAX);
    PERMUTED_POINTS.check(number)?;
    Ok(number - 1)
}

fn once(point: usize, seen: &mut FxHashSet<usize>) -> Result<usize, Fault> {
    if !seen.insert(point) {
        let fault = fault!("{} comes twice", point + 1);
        return Err(fault.hint("a cycle, or a list of images, holds each point at most once"));
    }
    Ok(point)
}

/// The cycles of a string such as `(1 2 3)(4, 5)`. A fault comes with the index of its character.
fn parse(text: &str) -> Result<Vec<Vec<usize>>, (usize, Fault)> {
    let text = narrowed(text);
    if text.trim() == "id" {
        return Ok(Vec::new());
    }
    let misread = |fault: Fault| fault.hint("write cycles as in \"(1 2 3)(4 5)\"");
    let (mut cycles, mut seen) = (Vec::new(), FxHashSet::default());
    // The cycle being read, and where it opened.
    let mut open: Option<(usize, Vec<usize>)> = None;
    let mut characters = text.chars().enumerate().peekable();
    while let Some((at, character)) = characters.next() {
        match (character, &mut open) {
            _ if character.is_whitespace() => {}
            ('(', None) => open = Some((at, Vec::new())),
            (',', Some(_)) => {}
            ('0'..='9', Some((_, cycle))) => {
                let mut number = u64::from(character) - u64::from('0');
                while let Some((_, digit)) = characters.next_if(|(_, it)| it.is_ascii_digit()) {
                    let digit = u64::from(digit) - u64::from('0');
                    number = number.saturating_mul(10).saturating_add(digit);
                }
                let point = point(&number.into()).and_then(|point| once(point, &mut seen));
                cycle.push(point.map_err(|fault| (at, fault))?);
            }
            // Alone in its brackets, 123 is far more likely to mean three points than one.
            (')', Some((start, cycle))) if matches!(cycle[..], [only] if only >= 9) => {
                let fault = fault!(
                    "({}) would be one point, which stays where it is",
                    cycle[0] + 1
                );
                let hint = "put spaces between points, as in \"(1 2 3)\", and leave out one that does not move";
                return Err((*start, fault.hint(hint)));
            }
            (')', Some(_)) => {
                cycles.extend(open.take().map(|(_, cycle)| cycle));
                seen = FxHashSet::default();
            }
            _ => return Err((at, misread(fault!("{character:?} cannot stand here")))),
        }
    }
    match open {
        Some((start, _)) => Err((start, misread(fault!("this cycle is never closed")))),
        None => Ok(cycles),
    }
}
