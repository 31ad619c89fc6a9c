//! `slider`, `choice` and `entry`.

use std::borrow::Cow;

use dashu_ratio::RBig;

use super::typed::read_like;
use crate::budget::limits::CHOICES;
use crate::builtins::arguments::Label;
use crate::calc::{Collection, Entries, Error, FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::exhibit::{Control, ControlKind, ControlLabel};

/// A browser holds a slider's position exactly up to here.
const MOST_POSITIONS: u64 = 1 << 50;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("slider(a, b, value=, step=1, label=)", slider)
        .about("A number from `a` to `b` that the reader of a live page can change. It starts at `value`, or else at `a`. Without a `label`, it shows the name that it is given.")
        .example("n = slider(2, 30, value=5)\nfactorial(n)", "n = 5\n120");
    topic
        .function("choice(xs, value=, label=)", choice)
        .about("One of `xs`, which the reader of a live page can pick. It starts at `value`, or else at the first. With a dict, the reader sees the keys, `value` is a key, and the code gets that key's value.")
        .example("q = choice([4, 8, 9], value=8)\nq - 1", "q = 8\n7");
    topic
        .function("entry(value, label=)", entry)
        .about("A value that the reader of a live page can retype. If it starts as a string, it stays one. Otherwise the text is read as `answer` reads it.")
        .example("cards = entry(\"QK\", label=\"Your cards\")\nlen(cards)", "Your cards: QK\n2");
}

fn show(
    machine: &mut Machine,
    input: usize,
    label: Option<Label>,
    kind: ControlKind,
) -> Outcome<()> {
    let label = Label::shown(label, machine)?.map(ControlLabel::Given);
    let control = Control { input, label, kind };
    machine.controls.unshown.push(control);
    Ok(())
}

/// An end of a slider, its step or its starting value.
#[derive(Clone)]
struct SliderNumber {
    exact: RBig,
    is_decimal: bool,
}

impl FromValue for SliderNumber {
    fn kind() -> String {
        "an integer, a fraction or a decimal".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let Some(exact) = value.as_exact().map(Cow::into_owned) else {
            let found = value.described();
            let fault =
                fault!("a slider needs integers, fractions or decimals, but this is {found}");
            return Err(fault.into());
        };
        let steps = 100 * value.words().saturating_pow(2);
        machine.budget.spend(steps)?;
        let is_decimal = value.is_decimal();
        Ok(Self { exact, is_decimal })
    }
}

fn slider(
    machine: &mut Machine,
    a: SliderNumber,
    b: SliderNumber,
    value: Option<SliderNumber>,
    step: SliderNumber,
    label: Option<Label>,
) -> Outcome {
    let start = value.unwrap_or_else(|| a.clone());
    let numbers = [a, b, start, step];
    let is_decimal = numbers.iter().any(|number| number.is_decimal);
    let [first, last, start, step] = numbers.map(|number| number.exact);
    if step <= RBig::ZERO || last < first {
        return Err(fault!("a slider runs upward from `a` to `b`, by a positive `step`").into());
    }
    let steps_to = |number: &RBig| (number - &first) / &step;
    let Ok(last @ ..MOST_POSITIONS) = u64::try_from(steps_to(&last).floor()) else {
        return Err(fault!("this slider has too many positions")
            .hint("take a larger `step`, or use `entry`")
            .into());
    };
    let start = Some(steps_to(&start)).filter(RBig::is_int);
    let Some(start) = start
        .and_then(|it| u64::try_from(it.floor()).ok())
        .filter(|it| *it <= last)
    else {
        let fault = fault!("the slider never stops at this value")
            .hint("it must lie between `a` and `b`, a whole number of steps from `a`");
        return Err(Error::in_argument("value", fault));
    };
    let (input, text) = machine.controls.next_input()?;
    let position = text
        .and_then(|it| it.parse().ok())
        .unwrap_or(start)
        .min(last);
    let number = Value::exact(first + step * RBig::from(position), is_decimal);
    let value = number.cell(&mut machine.budget)?;
    let kind = ControlKind::Slider {
        position,
        last,
        value,
    };
    show(machine, input, label, kind)?;
    Ok(number)
}

fn choice(
    machine: &mut Machine,
    Collection(options): Collection,
    value: Option<Value>,
    label: Option<Label>,
) -> Outcome {
    let mut options: Vec<(Value, Value)> = match options {
        Value::Dict(_) => Entries::from_value(options, machine)?.0,
        _ => {
            let items = machine.collect(&options)?.into_iter();
            items.map(|item| (item.clone(), item)).collect()
        }
    };
    CHOICES.check(options.len())?;
    let mut start = (value.is_none() && !options.is_empty()).then_some(0);
    let mut names = Vec::new();
    for (name, _) in &options {
        if let (None, Some(value)) = (start, &value) {
            start = name
                .equals(value, &mut machine.budget)?
                .then_some(names.len());
        }
        names.push(name.cell(&mut machine.budget)?);
    }
    let start = start.ok_or_else(|| match options.is_empty() {
        true => Error::in_argument("xs", fault!("there is nothing to choose from")),
        false => Error::in_argument("value", fault!("this is not one of the choices")),
    })?;
    let (input, text) = machine.controls.next_input()?;
    let chosen = text
        .and_then(|it| it.parse().ok())
        .filter(|it| *it < names.len());
    let chosen = chosen.unwrap_or(start);
    let kind = ControlKind::Choice {
        options: names,
        chosen,
    };
    show(machine, input, label, kind)?;
    Ok(options.swap_remove(chosen).1)
}

fn entry(machine: &mut Machine, start: Value, label: Option<Label>) -> Outcome {
    let (input, typed) = machine.controls.next_input()?;
    let (value, text) = match (typed, start.as_str()) {
        (None, Some(text)) => (Some(start.clone()), text.to_owned()),
        (None, None) => (Some(start.clone()), start.text(&mut machine.budget)?),
        (Some(typed), Some(_)) => (Some(typed.clone().into()), typed),
        (Some(typed), None) => (read_like(&start, &typed, machine)?, typed),
    };
    machine.budget.spend_each(text.len(), 2)?;
    let is_unread = value.is_none();
    let kind = ControlKind::Entry { text, is_unread };
    show(machine, input, label, kind)?;
    Ok(value.unwrap_or(start))
}
