//! Refuses the formulas on which katex-rs would overflow its stack, hang or fill the memory.
//! Start at [`nesting`].

use std::cell::Cell;

use katex::parser::parse_node::NodeType;

use super::TexError;
use super::engine::{arity, function_kind};
use super::token::{Token, is_combining, leading_name};
use crate::budget::limits::{NESTING, grouped};

/// The most tokens that are read from a formula, and the most that its macros may make.
pub(super) const MOST_STEPS: usize = 200_000;

/// The most tokens that are typeset.
pub(super) const MOST_TOKENS: usize = 50_000;

/// The most tokens outside an array or in one of its cells. katex-rs takes quadratic time to space
/// them.
const LONGEST_ROW: usize = 10_000;

/// How much TeX is typeset for one block's results: its bytes, and the tokens that macros make.
const MOST_PER_BLOCK: usize = 250_000;

/// What the markup round any formula counts as.
const PER_FORMULA: usize = 20;

/// The typesetting that has been done for one block, which its budget of steps does not cover.
#[derive(Default)]
pub(super) struct Quota(Cell<usize>);

impl Quota {
    pub fn spend(&self, amount: usize) {
        self.0.set(self.0.get().saturating_add(amount));
    }

    pub fn begin_formula(&self) {
        self.spend(PER_FORMULA);
    }

    /// Whether the block's further results are to be set as plain text.
    pub fn is_spent(&self) -> bool {
        self.0.get() > MOST_PER_BLOCK
    }
}

/// Commands that print to the terminal or reach into the expander of katex-rs.
const REFUSED: [&str; 7] = [
    r"\message",
    r"\errmessage",
    r"\show",
    r"\futurelet",
    r"\df@tag",
    r"\bra@ket",
    r"\bra@set",
];

pub(super) fn too_long(token: &Token) -> TexError {
    let most = grouped(MOST_TOKENS);
    token
        .error(format!(
            "this passes a limit: a formula is limited to {most} tokens"
        ))
        .hint("check that no macro calls itself without end, or split the formula")
}

/// Refuses more tokens than are ever read from one formula.
pub(super) fn check_count(tokens: &[Token]) -> Result<(), TexError> {
    tokens
        .get(MOST_STEPS)
        .map_or(Ok(()), |token| Err(too_long(token)))
}

/// Refuses a token that stands too deep.
pub(super) fn check_depth(depth: usize, token: &Token) -> Result<(), TexError> {
    NESTING.check(depth).map_err(|fault| {
        let error = token.error(fault.message());
        error.hint("check that no macro calls itself without end, or flatten the formula")
    })
}

/// How deep the formula nests, if its groups match and it is within the limits.
pub(super) fn nesting(tokens: &[Token]) -> Result<usize, TexError> {
    check_length(tokens)?;
    // Each open group, with the number of switches that were in force before it.
    let mut open: Vec<(&Token, usize)> = Vec::new();
    let mut switches = 0;
    let mut deepest = 0;
    for (index, token) in tokens.iter().enumerate() {
        let after = &tokens[index + 1..];
        check_command(token, after)?;
        match token.text() {
            "{" | r"\bgroup" | r"\begingroup" | r"\left" | r"\begin" => {
                open.push((token, switches))
            }
            "}" | r"\egroup" | r"\endgroup" | r"\right" | r"\end" => {
                let closing = if token.is(r"\egroup") {
                    "}"
                } else {
                    token.text()
                };
                switches = match open.pop() {
                    Some((opening, before)) if closing_of(opening) == closing => before,
                    Some((opening, _)) if closing != r"\right" => {
                        return Err(never_closed(opening));
                    }
                    _ => return Err(token.error(format!("this `{closing}` closes nothing"))),
                };
            }
            "&" | r"\\" => {
                let environment = open.last().filter(|(opening, _)| opening.is(r"\begin"));
                switches = environment.map_or(switches, |(_, before)| *before);
            }
            text => switches += usize::from(is_switch(text, after)),
        }
        // Each combining mark is an accent over the rest.
        let marks = token.text().matches(is_combining).count();
        check_depth(open.len().max(switches).max(marks), token)?;
        deepest = deepest.max(open.len() + switches + marks);
    }
    open.pop()
        .map_or(Ok(deepest), |(opening, _)| Err(never_closed(opening)))
}

fn closing_of(opening: &Token) -> &'static str {
    match opening.text() {
        r"\begingroup" => r"\endgroup",
        r"\left" => r"\right",
        r"\begin" => r"\end",
        _ => "}",
    }
}

fn never_closed(opening: &Token) -> TexError {
    let (text, closing) = (opening.text(), closing_of(opening));
    let error = opening.error(format!("this `{text}` has no `{closing}`"));
    match text {
        r"\left" => error.hint(r"`\right.` closes it without a bracket"),
        "{" => error.hint(r"for a brace that shows, write `\{`"),
        _ => error,
    }
}

/// Whether a command takes the rest of its group as an argument, and so nests without braces.
fn is_switch(name: &str, after: &[Token]) -> bool {
    match function_kind(name) {
        Some(NodeType::Sizing | NodeType::Styling) => true,
        Some(NodeType::Font) => arity(name) == 0,
        // `\dots` expands what follows to choose its height, so a run of them nests too.
        _ => {
            name == r"\color" || name == r"\dots" && after.first().is_some_and(|next| next.is(name))
        }
    }
}

fn check_length(tokens: &[Token]) -> Result<(), TexError> {
    if let Some(token) = tokens.get(MOST_TOKENS) {
        return Err(too_long(token));
    }
    let mut length = 0;
    let mut outer_lengths = Vec::new();
    for token in tokens {
        match token.text() {
            r"\begin" => outer_lengths.push(std::mem::take(&mut length)),
            r"\end" => length = outer_lengths.pop().unwrap_or(length),
            "&" | r"\\" if !outer_lengths.is_empty() => length = 0,
            " " => {}
            _ => length += 1,
        }
        if length > LONGEST_ROW {
            let most = grouped(LONGEST_ROW);
            let message =
                format!("this passes a limit: a row of a formula is limited to {most} tokens");
            return Err(token.error(message).hint("split the formula"));
        }
    }
    Ok(())
}

/// Checks the few commands whose numbers katex-rs takes on trust.
fn check_command(token: &Token, after: &[Token]) -> Result<(), TexError> {
    match token.text() {
        name if REFUSED.contains(&name) => Err(token.error(format!("`{name}` is not supported"))),
        r"\char" => {
            let is_hexadecimal = after.first().is_some_and(|next| next.is("\""));
            let radix = if is_hexadecimal { 16 } else { 10 };
            let is_digit = |token: &&Token| u8::from_str_radix(token.text(), radix).is_ok();
            match after.iter().skip(1).take_while(is_digit).nth(7) {
                Some(_) => Err(token.error("no character has so large a code")),
                None => Ok(()),
            }
        }
        r"\begin" => {
            let name = leading_name(after);
            let columns = leading_name(after.get(name.len() + 2..).unwrap_or_default());
            let is_huge = columns
                .parse()
                .is_ok_and(|columns: f64| columns > MOST_TOKENS as f64);
            if name.starts_with("align") && name.contains("at") && is_huge {
                return Err(too_long(token));
            }
            Ok(())
        }
        _ => Ok(()),
    }
}
