//! Works out the colours that LaTeX's xcolor can name, since katex-rs reads only a plain name or
//! `#rrggbb`. Start at [`plain`].

use std::sync::Arc;

use super::TexError;
use super::input::Input;
use super::macros::{Macro, Macros};
use super::token::{Token, spelling};
use crate::diagnostic::{Fault, fault};

/// Red, green and blue, each from 0 to 1.
type Rgb = [f64; 3];

/// The colours that xcolor always has.
const BASE_COLOURS: [(&str, Rgb); 19] = [
    ("black", [0.0, 0.0, 0.0]),
    ("blue", [0.0, 0.0, 1.0]),
    ("brown", [0.75, 0.5, 0.25]),
    ("cyan", [0.0, 1.0, 1.0]),
    ("darkgray", [0.25, 0.25, 0.25]),
    ("gray", [0.5, 0.5, 0.5]),
    ("green", [0.0, 1.0, 0.0]),
    ("lightgray", [0.75, 0.75, 0.75]),
    ("lime", [0.75, 1.0, 0.0]),
    ("magenta", [1.0, 0.0, 1.0]),
    ("olive", [0.5, 0.5, 0.0]),
    ("orange", [1.0, 0.5, 0.0]),
    ("pink", [1.0, 0.75, 0.75]),
    ("purple", [0.75, 0.0, 0.25]),
    ("red", [1.0, 0.0, 0.0]),
    ("teal", [0.0, 0.5, 0.5]),
    ("violet", [0.5, 0.0, 0.5]),
    ("white", [1.0, 1.0, 1.0]),
    ("yellow", [1.0, 1.0, 0.0]),
];

/// Reads the `count` colours after `command`, each `[model]{values}` or `{name}`, and gives them
/// as arguments that katex-rs reads.
pub(super) fn plain(
    command: &Token,
    count: usize,
    input: &mut Input,
    macros: &Macros,
) -> Result<Vec<Token>, TexError> {
    let mut arguments = Vec::new();
    // The model of a frame's colour is also that of its background.
    let mut model = None;
    for _ in 0..count {
        model = input.option(command)?.map(|it| spelling(&it)).or(model);
        let written = input.argument(command)?;
        let text = spelling(&written);
        let is_plain = model.as_deref().is_none_or(|model| model == "named")
            && !text.contains('!')
            && macros.get(&key(&text)).is_none();
        let colour = match is_plain {
            true => written,
            false => vec![token(model.as_deref(), &text, command, macros)?],
        };
        arguments.extend(command.grouped(colour));
    }
    Ok(arguments)
}

/// Carries out `\definecolor{name}{model}{values}`.
pub(super) fn define(
    command: &Token,
    input: &mut Input,
    macros: &mut Macros,
) -> Result<(), TexError> {
    let mut argument = || input.argument(command).map(|tokens| spelling(&tokens));
    let (name, model, values) = (argument()?, argument()?, argument()?);
    let body = vec![token(Some(&model), &values, command, macros)?];
    macros.set(&key(&name), Some(Arc::new(Macro::new(Vec::new(), body))));
    Ok(())
}

/// The name under which a colour is kept among the macros.
fn key(name: &str) -> String {
    format!(r"\color{{{}}}", name.trim())
}

/// A colour as one token, `#rrggbb`.
fn token(
    model: Option<&str>,
    text: &str,
    command: &Token,
    macros: &Macros,
) -> Result<Token, TexError> {
    let colour = match model.map(str::trim) {
        None | Some("named") => mixture(text, macros),
        Some(model) => in_model(model, text),
    };
    let colour = colour.map_err(|fault| TexError::from(fault).at(command.place.clone()))?;
    let [red, green, blue] = colour.map(|part| (part * 255.0).round() as u8);
    let text = format!("#{red:02x}{green:02x}{blue:02x}");
    Ok(Token::made(text, &command.place))
}

/// `red!30!blue` is 30% red and the rest blue. The last colour is white if it is left out.
fn mixture(text: &str, macros: &Macros) -> Result<Rgb, Fault> {
    let mut parts = text.split('!').map(str::trim);
    let mut colour = named(parts.next().unwrap_or_default(), macros)?;
    while let Some(percentage) = parts.next() {
        let share = fraction(percentage, 100.0).ok_or_else(|| {
            fault!("`{percentage}` is not a percentage").hint("write `red!50` or `red!50!blue`")
        })?;
        let other = named(parts.next().unwrap_or("white"), macros)?;
        colour = [0, 1, 2].map(|part| share * colour[part] + (1.0 - share) * other[part]);
    }
    Ok(colour)
}

fn named(name: &str, macros: &Macros) -> Result<Rgb, Fault> {
    if let Some(own) = macros.get(&key(name)) {
        return in_model("HTML", &spelling(&own.body));
    }
    let found = BASE_COLOURS.iter().find(|(base, _)| *base == name);
    found.map(|(_, colour)| *colour).ok_or_else(|| {
        fault!("`{name}` is not a colour that can be mixed")
            .suggest(name, BASE_COLOURS.iter().map(|(base, _)| *base))
            .hint(format!(
                r"define it, as in `\definecolor{{{name}}}{{rgb}}{{0,0.5,0}}`"
            ))
    })
}

fn in_model(model: &str, text: &str) -> Result<Rgb, Fault> {
    let example = match model {
        "rgb" => "1,0.5,0",
        "RGB" => "255,128,0",
        "HTML" => "FF8000",
        "gray" => "0.5",
        "cmyk" => "0,0.5,1,0",
        _ => {
            return Err(fault!("`{model}` is not a colour model")
                .hint("use `rgb`, `RGB`, `HTML`, `gray` or `cmyk`"));
        }
    };
    let most = if model == "RGB" { 255.0 } else { 1.0 };
    let parts: Option<Vec<_>> = match model {
        "HTML" => hexadecimal(text.trim().trim_start_matches('#')),
        _ => (text.split([',', ' ']).filter(|part| !part.is_empty()))
            .map(|part| fraction(part, most))
            .collect(),
    };
    match (model, parts.as_deref()) {
        ("rgb" | "RGB" | "HTML", Some(&[red, green, blue])) => Ok([red, green, blue]),
        ("gray", Some(&[level])) => Ok([level; 3]),
        ("cmyk", Some(&[cyan, magenta, yellow, black])) => {
            Ok([cyan, magenta, yellow].map(|ink| 1.0 - (ink + black).min(1.0)))
        }
        _ => Err(fault!("`{text}` is not a colour in the model `{model}`")
            .hint(format!("write one such as `{example}`"))),
    }
}

fn hexadecimal(digits: &str) -> Option<Vec<f64>> {
    let number = u32::from_str_radix(digits, 16).ok();
    let [_, bytes @ ..] = number.filter(|_| digits.len() == 6)?.to_be_bytes();
    Some(bytes.map(|byte| f64::from(byte) / 255.0).to_vec())
}

/// A number from 0 to `most`, as a fraction of that.
fn fraction(text: &str, most: f64) -> Option<f64> {
    let number: f64 = text.parse().ok()?;
    (0.0..=most).contains(&number).then_some(number / most)
}
