//! A formula as rough plain text, for a page's title, a picture's label and search. Start at [`plain_text`].

use katex::parser::parse_node::NodeType;
use katex::symbols::{Atom, Group};

use super::engine;
use super::token::{Token, tokens};

/// The characters that Unicode has as superscripts and subscripts, and those forms.
const ORDINARY: &str = "0123456789+-=()n";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙ";

/// Groups that are nested deeper are flattened.
const DEEPEST: usize = 20;

/// `ω³ ≤ x₁` for `\omega^3 \le x_1`. Macros are not expanded, but give their names.
pub(crate) fn plain_text(tex: &str) -> String {
    let Ok(tokens) = tokens(&tex.into(), 0..tex.len()) else {
        return tex.to_owned();
    };
    let mut rest = &tokens[..];
    let mut text = String::new();
    while !rest.is_empty() {
        text += &item(&mut rest, 0);
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Takes one character, group, or command with its arguments.
fn item(rest: &mut &[Token], depth: usize) -> String {
    let Some(token) = rest.split_off_first() else {
        return String::new();
    };
    let mut argument = || {
        while rest.first().is_some_and(|next| next.is(" ")) {
            rest.split_off_first();
        }
        item(rest, depth + 1)
    };
    match token.text() {
        _ if depth > DEEPEST => token.text().to_owned(),
        "{" => {
            let mut text = String::new();
            while rest.first().is_some_and(|next| !next.is("}")) {
                text += &item(rest, depth + 1);
            }
            rest.split_off_first();
            text
        }
        "^" => script('^', RAISED, &argument()),
        "_" => script('_', LOWERED, &argument()),
        r"\frac" | r"\dfrac" | r"\tfrac" => {
            format!("{}/{}", bracketed(&argument()), bracketed(&argument()))
        }
        r"\sqrt" => format!("√{}", bracketed(&argument())),
        r"\mathbb" => argument().chars().map(double_struck).collect(),
        r"\hat" | r"\widehat" => argument() + "\u{302}",
        r"\tilde" | r"\widetilde" => argument() + "\u{303}",
        r"\bar" | r"\overline" => argument().chars().flat_map(|it| [it, '\u{305}']).collect(),
        r"\dot" => argument() + "\u{307}",
        r"\ddot" => argument() + "\u{308}",
        r"\vec" => argument() + "\u{20d7}",
        r"\pmod" => format!(" (mod {})", argument()),
        r"\begin" | r"\end" | r"\color" | r"\textcolor" | r"\label" | r"\tag" | r"\hspace"
        | r"\href" => {
            argument();
            String::new()
        }
        r"\bmod" => " mod ".to_owned(),
        r"\ne" | r"\neq" => " ≠ ".to_owned(),
        r"\notin" => " ∉ ".to_owned(),
        r"\dots" | r"\cdots" => "…".to_owned(),
        "&" | "~" | r"\\" | r"\," | r"\;" | r"\:" | r"\quad" | r"\qquad" => " ".to_owned(),
        "}" | "$" | r"\!" | r"\limits" => String::new(),
        name if token.is_command() => command(name),
        character => character.to_owned(),
    }
}

fn command(name: &str) -> String {
    let symbol = engine::CONTEXT.symbols.get_math(name);
    match symbol.and_then(|symbol| Some((symbol.replace?, symbol.group))) {
        Some((character, Group::Atom(Atom::Bin | Atom::Rel))) => format!(" {character} "),
        Some((character, _)) => character.to_string(),
        // An operator such as `\log` is its name. Other functions only shape what follows.
        None if engine::function_kind(name) == Some(NodeType::Op) => format!("{} ", &name[1..]),
        None if engine::function_kind(name).is_some() || engine::arity(name) > 0 => String::new(),
        None => name[1..].to_owned(),
    }
}

/// Only the usual sets of numbers, which most fonts have.
fn double_struck(letter: char) -> char {
    let found = "CHNPQRZ"
        .find(letter)
        .and_then(|it| "ℂℍℕℙℚℝℤ".chars().nth(it));
    found.unwrap_or(letter)
}

fn script(mark: char, small: &str, text: &str) -> String {
    let shrink = |character| small.chars().nth(ORDINARY.find(character)?);
    let shrunk: Option<String> = text.chars().map(shrink).collect();
    shrunk.unwrap_or_else(|| format!("{mark}{}", bracketed(text)))
}

fn bracketed(text: &str) -> String {
    let text = text.trim();
    if text.chars().all(char::is_alphanumeric) {
        return text.to_owned();
    }
    format!("({text})")
}
