//! Strings.

use unicode_normalization::UnicodeNormalization;

use crate::budget::limits::CHARACTERS;
use crate::calc::{Collection, Error, Machine, Outcome, Text, Topic, Value, cost};
use crate::diagnostic::fault;
use crate::render::notation::latex;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("str(x)", |machine: &mut Machine, x: Value| {
            Ok(x.text(&mut machine.budget)?)
        })
        .about("A value as plain text.")
        .example("str(2/6) + \"!\"", "1/3!");
    topic
        .function("latex(x)", |machine: &mut Machine, x: Value| {
            let source = latex(&x.notation(&mut machine.budget)?);
            CHARACTERS.check(source.chars().count())?;
            machine.budget.spend_each(source.len(), 4)?;
            Ok(source)
        })
        .about("A value's TeX, as a string, to build a formula for `tex` from.")
        .example(
            "latex(-1/2) + \" < \" + latex(exact(sqrt(8)))",
            r"-\frac{1}{2} < 2\sqrt{2}",
        );
    topic
        .function("join(xs, separator=\"\")", join)
        .about("The items as one string, with `separator` between each two. The separator may also come first, as it does in Python, unless `xs` is a string too.")
        .example("join(1..3, \" + \")", "1 + 2 + 3");
    topic
        .function("split(text, separator=)", split)
        .about("The parts of a string between separators, or else between runs of spaces.")
        .example("split(\"8 T  4\")", "[\"8\", \"T\", \"4\"]");
    topic
        .function("ord(character)", ord)
        .about("The Unicode number of a character.")
        .example("ord(\"A\")", "65");
    topic
        .function("chr(n)", chr)
        .about("The character with this Unicode number.")
        .example("chr(0x3c9)", "ω");
}

/// Converts full-width characters and the minus sign `−` to ASCII.
pub(super) fn narrowed(number: &str) -> String {
    let is_wide = |character: &char| ('\u{ff01}'..='\u{ff5e}').contains(character);
    let narrow = |character: char| match character {
        '−' => '-',
        wide if is_wide(&wide) => wide.nfkc().next().unwrap_or(wide),
        other => other,
    };
    number.chars().map(narrow).collect()
}

fn join(machine: &mut Machine, Collection(items): Collection, separator: Value) -> Outcome<Text> {
    let (items, separator) = match (items.as_str(), separator.as_str()) {
        (_, Some(separator)) => (&items, separator),
        (Some(first), None) => (&separator, first),
        _ => {
            let fault = fault!(
                "the separator must be a string, but this is {}",
                separator.described()
            );
            return Err(Error::in_argument("separator", fault));
        }
    };
    let (mut text, mut before) = (Text::default(), "");
    machine.for_each(items, |machine, item| {
        let budget = &mut machine.budget;
        text.push(std::mem::replace(&mut before, separator), budget)?;
        text.push(&item.text(budget)?, budget)?;
        Ok(true)
    })?;
    Ok(text)
}

fn split(machine: &mut Machine, text: String, separator: Option<String>) -> Outcome<Vec<Value>> {
    let parts: Box<dyn Iterator<Item = &str>> = match separator.as_deref() {
        Some("") => {
            let fault = fault!("the separator is empty").hint("`list(text)` gives the characters");
            return Err(Error::in_argument("separator", fault));
        }
        Some(separator) => Box::new(text.split(separator)),
        None => Box::new(text.split_whitespace()),
    };
    machine.budget.spend_each(text.len(), 1)?;
    let value = |part: &str| {
        machine.budget.spend(2 * cost::ALLOCATION)?;
        Ok(part.into())
    };
    parts.map(value).collect()
}

fn ord(_: &mut Machine, character: String) -> Outcome<u32> {
    character.parse::<char>().map(u32::from).map_err(|_| {
        let count = character.chars().count();
        let fault = fault!("`ord` takes one character, but this string has {count}");
        Error::in_argument("character", fault)
    })
}

fn chr(_: &mut Machine, n: u64) -> Outcome<String> {
    let character = u32::try_from(n).ok().and_then(char::from_u32);
    character
        .map(String::from)
        .ok_or_else(|| Error::in_argument("n", fault!("no character has the number {n}")))
}
