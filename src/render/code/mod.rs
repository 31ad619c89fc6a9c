//! Highlights code with the few classes of `code.css`. Start at [`highlighted`].

#[cfg(feature = "site")]
mod grammars;
#[cfg(test)]
mod tests;

use std::fmt::Write;
use std::ops::Range;

use super::escape::Escaped;
use crate::exhibit::Highlight;

/// Ranges of code, in order, each with its class.
type Marks = Vec<(Range<usize>, &'static str)>;

/// The language that a fence's info string names, in lower case: `rust` for `Rust,ignore`.
#[cfg(feature = "site")]
pub(crate) fn language(info: &str) -> String {
    // Some editors take `rust:main.rs` for a language with a file's name.
    let mut words = info.split(|letter: char| letter.is_whitespace() || ",:{}".contains(letter));
    let name = words.find(|word| !word.is_empty()).unwrap_or_default();
    name.trim_start_matches('.').to_lowercase()
}

/// The HTML inside the `<code>` of a fence with this info string, in any language but calc.
#[cfg(feature = "site")]
pub(crate) fn highlighted(info: &str, code: &str) -> String {
    marked(code, grammars::marks(&language(info), code))
}

/// The HTML of calc code, whose own lexer has found these tokens in it.
pub(crate) fn highlighted_calc(code: &str, tokens: &[(Range<usize>, Highlight)]) -> String {
    let marks = tokens.iter();
    let marks = marks.map(|(range, kind)| (range.clone(), class(*kind)));
    marked(code, marks.collect())
}

fn marked(code: &str, marks: Marks) -> String {
    let mut html = String::with_capacity(code.len());
    let mut done = 0;
    for (range, class) in marks {
        let (before, token) = (&code[done..range.start], &code[range.clone()]);
        let (before, token) = (Escaped(before), Escaped(token));
        _ = write!(html, r#"{before}<span class="code-{class}">{token}</span>"#);
        done = range.end;
    }
    _ = write!(html, "{}", Escaped(&code[done..]));
    html
}

fn class(token: Highlight) -> &'static str {
    match token {
        Highlight::Keyword => "keyword",
        Highlight::Number => "constant",
        Highlight::String => "string",
        Highlight::Comment => "comment",
        Highlight::Function => "function",
        Highlight::Operator => "operator",
    }
}
