//! Refuses the formulas on which katex-rs would overflow its stack, hang or fill the memory.
//! Start at [`nesting`].

use katex::parser::parse_node::NodeType;

use super::Error;
use super::context::is_script;
use super::engine::function_kind;
use super::token::{Token, leading_name};
use crate::budget::limits::{NESTING, grouped};

/// The most tokens that are read from a formula, and the most that its macros may make.
pub(super) const MOST_STEPS: usize = 200_000;

/// The most tokens that are typeset, some of them counted more than once.
pub(super) const MOST_TOKENS: usize = 50_000;

/// Commands that take the rest of their group as an argument, and so nest without braces.
const SWITCHES: &str = r"\color \rm \sf \tt \bf \it \cal \displaystyle \textstyle \scriptstyle
    \scriptscriptstyle \tiny \sixptsize \scriptsize \footnotesize \small \normalsize \large \Large
    \LARGE \huge \Huge";

/// Commands that print to the terminal or reach into the expander of katex-rs.
const REFUSED: [&str; 5] = [
    r"\message",
    r"\errmessage",
    r"\show",
    r"\futurelet",
    r"\df@tag",
];

/// A group that is open.
struct Level<'a> {
    opening: Option<&'a Token>,
    /// The switches in force in this group alone.
    switches: usize,
    /// The work of typesetting the group so far, in tokens.
    work: usize,
    is_under_accent: bool,
}

pub(super) fn too_long(token: &Token) -> Error {
    let most = grouped(MOST_TOKENS);
    token
        .error(format!(
            "this passes a limit: a formula is limited to {most} tokens"
        ))
        .hint("check that no macro calls itself without end, or split the formula")
}

/// Refuses more tokens than are ever read from one formula.
pub(super) fn check_count(tokens: &[Token]) -> Result<(), Error> {
    tokens
        .get(MOST_STEPS)
        .map_or(Ok(()), |token| Err(too_long(token)))
}

/// Refuses a token that stands too deep.
pub(super) fn check_depth(depth: usize, token: &Token) -> Result<(), Error> {
    NESTING.check(depth).map_err(|fault| {
        let error = token.error(fault.message());
        error.hint("check that no macro calls itself without end, or flatten the formula")
    })
}

/// How deep the formula nests, if its groups match and it is within the limits.
pub(super) fn nesting(tokens: &[Token]) -> Result<usize, Error> {
    let mut level = Level::new(None, false);
    let mut outer: Vec<Level> = Vec::new();
    let mut switches = 0;
    let mut deepest = 0;
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (tokens[..index].last(), &tokens[index + 1..]);
        check_command(token, after)?;
        match token.text() {
            "{" | r"\bgroup" | r"\begingroup" | r"\left" | r"\begin" => {
                let kind = before.and_then(|before| function_kind(before.text()));
                let is_accent = kind == Some(NodeType::Accent);
                outer.push(std::mem::replace(
                    &mut level,
                    Level::new(Some(token), is_accent),
                ));
            }
            "}" | r"\egroup" | r"\endgroup" | r"\right" | r"\end" => {
                level.check_closed_by(token)?;
                let Some(parent) = outer.pop() else { continue };
                let closed = std::mem::replace(&mut level, parent);
                switches -= closed.switches;
                // katex-rs sets an accent's base twice when a script follows.
                let is_doubled = closed.is_under_accent && opens_with_script(after);
                level.work += closed.work * (1 + usize::from(is_doubled));
            }
            "&" | r"\\" if level.opening.is_some_and(|opening| opening.is(r"\begin")) => {
                switches -= std::mem::take(&mut level.switches);
            }
            text if is_switch(text, after) => {
                level.switches += 1;
                switches += 1;
            }
            _ => {}
        }
        level.work += 1;
        if level.work > MOST_TOKENS || index > MOST_TOKENS {
            return Err(too_long(token));
        }
        // Each combining mark is an accent over the rest.
        let marks = if token.is_command() {
            0
        } else {
            token.text().chars().skip(1).count()
        };
        check_depth(outer.len().max(switches).max(marks), token)?;
        deepest = deepest.max(outer.len() + switches + marks);
    }
    level
        .opening
        .map_or(Ok(deepest), |opening| Err(never_closed(opening)))
}

impl<'a> Level<'a> {
    fn new(opening: Option<&'a Token>, is_under_accent: bool) -> Self {
        Self {
            opening,
            switches: 0,
            work: 0,
            is_under_accent,
        }
    }

    fn check_closed_by(&self, closing: &Token) -> Result<(), Error> {
        let text = if closing.is(r"\egroup") {
            "}"
        } else {
            closing.text()
        };
        match self.opening {
            Some(opening) if closing_of(opening) == text => Ok(()),
            Some(opening) if !closing.is(r"\right") => Err(never_closed(opening)),
            _ => Err(closing.error(format!("this `{text}` closes nothing"))),
        }
    }
}

fn closing_of(opening: &Token) -> &'static str {
    match opening.text() {
        r"\begingroup" => r"\endgroup",
        r"\left" => r"\right",
        r"\begin" => r"\end",
        _ => "}",
    }
}

fn never_closed(opening: &Token) -> Error {
    let (text, closing) = (opening.text(), closing_of(opening));
    let error = opening.error(format!("this `{text}` has no `{closing}`"));
    match text {
        r"\left" => error.hint(r"`\right.` closes it without a bracket"),
        "{" => error.hint(r"for a brace that shows, write `\{`"),
        _ => error,
    }
}

fn is_switch(text: &str, after: &[Token]) -> bool {
    // `\dots` expands what follows to choose its height, so a run of them nests too.
    let is_run_of_dots = text == r"\dots" && after.first().is_some_and(|next| next.is(text));
    is_run_of_dots || text.starts_with('\\') && SWITCHES.split_whitespace().any(|name| name == text)
}

fn opens_with_script(tokens: &[Token]) -> bool {
    let next = tokens.iter().find(|token| !token.is(" "));
    next.is_some_and(is_script)
}

/// Checks the few commands whose numbers katex-rs takes on trust.
fn check_command(token: &Token, after: &[Token]) -> Result<(), Error> {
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
