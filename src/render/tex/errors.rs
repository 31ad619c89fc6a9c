//! Rewords the errors of katex-rs for an author, with a way out. Start at [`explained`].

use std::ops::Range;

use katex::macros::builtins::BUILTIN_MACROS;
use katex::types::ParseErrorKind;

use super::engine::{CONTEXT, arity, knows};
use super::input::lacks_argument;
use super::token::{Token, leading_name};
use super::{Macros, TexError};
use crate::diagnostic::{Diagnostic, Fault, closest, fault};

/// No spelling is suggested for a longer name.
const LONGEST_NAME: usize = 40;

/// The error for a fault in `tokens`, which has no place if katex-rs gave none that is ours.
pub(super) fn explained(
    kind: &ParseErrorKind,
    place: Option<Range<usize>>,
    tokens: &[Token],
    macros: &Macros,
) -> TexError {
    if let ParseErrorKind::ExtraCloseBrace | ParseErrorKind::UnexpectedEndOfMacroArgument { .. } =
        kind
        && let Some(command) = short_of_arguments(tokens)
    {
        return lacks_argument(command);
    }
    let first = |text: &str| tokens.iter().find(|token| token.is(text));
    let culprit = match kind {
        ParseErrorKind::NoSuchEnvironment { name }
        | ParseErrorKind::DisplayModeOnly { env: name } => {
            let mut openings = tokens
                .iter()
                .enumerate()
                .filter(|(_, token)| token.is(r"\begin"));
            let opening = openings.find(|(index, _)| leading_name(&tokens[index + 1..]) == *name);
            opening.map(|(_, token)| token)
        }
        ParseErrorKind::FunctionOnlyInArray { func } => first(func),
        ParseErrorKind::MiddleWithoutPrecedingLeft => first(r"\middle"),
        _ => None,
    };
    TexError {
        place: culprit.map(|token| token.place.clone()).or(place),
        ..Diagnostic::from(reworded(kind, macros))
    }
}

/// The first command whose group ends before its arguments do.
fn short_of_arguments(tokens: &[Token]) -> Option<&Token> {
    let is_short = |(index, command): &(usize, &Token)| {
        let mut depth = 0;
        let within_group = tokens[index + 1..].iter().map_while(|token| {
            depth += i32::from(token.is("{")) - i32::from(token.is("}"));
            (depth >= 0).then_some(depth == 0 && !token.is(" "))
        });
        let needed = arity(command.text());
        let arguments = within_group.filter(|ends_argument| *ends_argument);
        arguments.take(needed).count() < needed
    };
    let (_, command) = tokens.iter().enumerate().find(is_short)?;
    Some(command)
}

fn reworded(kind: &ParseErrorKind, macros: &Macros) -> Fault {
    match kind {
        ParseErrorKind::UndefinedControlSequence { name } => unknown_command(name, macros),
        ParseErrorKind::NoSuchEnvironment { name } => {
            let own = macros
                .names()
                .filter_map(|key| key.strip_prefix(r"\begin{")?.strip_suffix('}'));
            let names = CONTEXT.environments.keys().map(String::as_str).chain(own);
            fault!("TeX has no environment `{name}`").suggest(name, names)
        }
        ParseErrorKind::DisplayModeOnly { .. } => {
            fault!("this environment needs a display formula")
                .hint("put the formula between `$$` and `$$`, or use `aligned` or `gathered`")
        }
        ParseErrorKind::ExpectedToken { found, .. } if found == "&" => fault!(
            "this `&` is outside any alignment"
        )
        .hint(r"put the rows in `\begin{aligned}…\end{aligned}`, or write `\&` for the sign"),
        ParseErrorKind::ExpectedToken { expected, found } if expected == "EOF" => {
            let fault = fault!("`{found}` cannot stand here");
            match found.as_str() {
                "#" | "_" => fault.hint(format!(r"for the sign itself, write `\{found}`")),
                _ => fault,
            }
        }
        ParseErrorKind::DoubleSuperscript => {
            fault!("this is a second superscript").hint("write `x^{a^b}` or `{x^a}^b`")
        }
        ParseErrorKind::DoubleSubscript => {
            fault!("this is a second subscript").hint("write `x_{a_b}` or `{x_a}_b`")
        }
        other => {
            let message = other.to_string().replace("'EOF'", "the end of the formula");
            let (first, rest) = message.split_at(message.ceil_char_boundary(1));
            fault!("bad TeX: {}{rest}", first.to_lowercase())
        }
    }
}

fn unknown_command(name: &str, macros: &Macros) -> Fault {
    if matches!(name, r"\calc" | r"\label" | r"\eqref" | r"\ref") {
        return fault!("`{name}` cannot be used here").hint(format!(
            "write `{name}{{…}}` in full, in a formula of the chapter itself"
        ));
    }
    if matches!(name, r"\multicolumn" | r"\cline" | r"\intertext") {
        return fault!("`{name}` cannot be used here").hint(
            r"in an array or an alignment, `\multicolumn` opens a cell, and `\cline` or `\intertext` follows a `\\`",
        );
    }
    // katex-rs does not list its symbols, so those one edit away are found by asking for each.
    let near: Vec<_> = edits(name).into_iter().filter(|edit| knows(edit)).collect();
    let is_public = |name: &&str| !name.contains(['@', ' ', '{']);
    // The chapter may define this very name further down.
    let own = macros.names().filter(|own| *own != name);
    let likely = near.iter().map(String::as_str).chain(own);
    let others = CONTEXT
        .functions
        .keys()
        .map(String::as_str)
        .chain(BUILTIN_MACROS.keys().copied());
    let meant =
        closest(name, likely.filter(is_public)).or_else(|| closest(name, others.filter(is_public)));
    fault!("TeX has no command `{name}`").hint(match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!(r"define it with `\newcommand{{{name}}}{{…}}`"),
    })
}

/// The names that differ by a letter dropped, added or changed, or by two letters swapped.
fn edits(name: &str) -> Vec<String> {
    if !name.is_ascii() || name.len() > LONGEST_NAME {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for cut in 1..=name.len() {
        let (head, tail) = name.split_at(cut);
        let rest = tail.get(1..).unwrap_or_default();
        edits.push(format!("{head}{rest}"));
        if let (Some(first), Some(second)) = (tail.get(..1), rest.get(..1)) {
            edits.push(format!("{head}{second}{first}{}", &rest[1..]));
        }
        for letter in ('a'..='z').chain('A'..='Z') {
            edits.extend([tail, rest].map(|end| format!("{head}{letter}{end}")));
        }
    }
    edits
}
