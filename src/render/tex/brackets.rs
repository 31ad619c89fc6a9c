//! Decides whether a computed value needs brackets where it stands. Start at [`needs_brackets`].

use katex::symbols::{Atom, Group};
use katex::unicode::unicode_sup_or_sub::U_SUBS_AND_SUPS;

use super::engine;
use super::token::Token;
use crate::exhibit::Tightness;

/// Commands that change only the look of their argument, so that its neighbours still touch it.
const STYLES: &str = r"\mathbf \mathrm \mathit \mathsf \mathtt \boldsymbol \bm \pmb \textcolor";

/// Commands that leave their neighbours side by side.
const GAPS: &str = r"\, \: \; \! \> \thinspace \limits \nolimits \displaystyle \textstyle
    \big \Big \bigg \Bigg";

/// What parts two expressions, besides the symbols that are relations or punctuation.
const BREAKS: &str = r"& \\ \cr $ \middle \hline \quad \qquad ~ \enspace \ne \neq ≠ \not \notin ∉
    \iff \implies \impliedby \colon \coloneqq \pmod \pod \mod \over \choose \atop \tag \nonumber
    \notag \text \textrm \textbf \textit \mathrel \overset \underset \stackrel \xrightarrow
    \xleftarrow \dots \ldots \cdots";

/// What starts and what ends an expression, besides the symbols that are brackets.
const OPENINGS: &str = r"{ \begin \mathopen";
const CLOSINGS: &str = r"} . \end \right \mathclose \bigr \Bigr \biggr \Biggr";

/// Brackets that look the same on both sides.
const BARS: &str = r"| \| \vert \Vert";

/// What a value touches on one side.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Neighbour {
    /// Nothing that binds it: a relation, a comma, words, or the inside of a bracket.
    Nothing,
    Plus,
    Minus,
    /// A factor, a function, or an operator that binds as multiplication does.
    Factor,
    Division,
    /// A script, a prime or a factorial sign.
    Script,
}

/// Whether the value at `tokens[index]` would be misread without brackets. `is_signed` says that
/// it starts with a minus sign, which never directly follows an operator.
pub(super) fn needs_brackets(
    tokens: &[Token],
    index: usize,
    tightness: Tightness,
    is_signed: bool,
) -> bool {
    let Some([before, after]) = surroundings(tokens, index) else {
        return false;
    };
    let (left, right) = (left_neighbour(before), right_neighbour(before, after));
    let needed_by_left = match left {
        Neighbour::Nothing => Tightness::Relation,
        Neighbour::Plus => Tightness::Sum,
        Neighbour::Minus | Neighbour::Factor | Neighbour::Script => Tightness::Product,
        Neighbour::Division => Tightness::Power,
    };
    let needed_by_right = match right {
        Neighbour::Nothing => Tightness::Relation,
        Neighbour::Plus | Neighbour::Minus => Tightness::Sum,
        Neighbour::Factor | Neighbour::Division => Tightness::Signed,
        Neighbour::Script => Tightness::Atom,
    };
    tightness < needed_by_left.max(needed_by_right) || (is_signed && left != Neighbour::Nothing)
}

/// The tokens before and after the one at `index`, unless that is all of a command's argument.
fn surroundings(tokens: &[Token], index: usize) -> Option<[&[Token]; 2]> {
    if owner_of_next(&tokens[..index]).is_some() {
        return None;
    }
    let (mut before, mut after) = (trim_end(&tokens[..index]), trim_start(&tokens[index + 1..]));
    // In `{-3}^2` the braces do not show, so what counts is outside them.
    while let ([outside @ .., open], [close, rest @ ..]) = (before, after)
        && open.is("{")
        && close.is("}")
    {
        before = match owner_of_next(outside) {
            None => trim_end(outside),
            Some(owner) if is_listed(STYLES, &outside[owner]) => trim_end(&outside[..owner]),
            Some(_) => return None,
        };
        after = trim_start(rest);
    }
    Some([before, after])
}

/// What stands on the line just before and just after the token at `index`. Braces and styles do
/// not show, and an argument counts as the command that it belongs to.
pub(super) fn touching(tokens: &[Token], index: usize) -> [Option<&Token>; 2] {
    let Some([mut before, mut after]) = surroundings(tokens, index) else {
        return [None, None];
    };
    let last = loop {
        match (before, owner_of_next(&before[..last_item(before)])) {
            (_, Some(owner)) if !is_listed(STYLES, &before[owner]) => break before.get(owner),
            ([inside @ .., close], _) if close.is("}") => before = trim_end(inside),
            _ => break before.last(),
        }
    };
    while let [first, rest @ ..] = after
        && (first.is("{") || is_listed(STYLES, first))
    {
        after = trim_start(rest);
    }
    [last, after.first()]
}

fn left_neighbour(before: &[Token]) -> Neighbour {
    let Some(last) = before.last() else {
        return Neighbour::Nothing;
    };
    // An argument counts as the command that it belongs to.
    let start = last_item(before);
    let last = owner_of_next(&before[..start]).map_or(last, |owner| &before[owner]);
    match last {
        _ if is_listed(OPENINGS, last) => Neighbour::Nothing,
        _ if is_listed(BARS, last) && has_open_bar(before, last) => Neighbour::Nothing,
        _ => role(last, Atom::Open),
    }
}

fn right_neighbour(before: &[Token], after: &[Token]) -> Neighbour {
    let Some((next, rest)) = after.split_first() else {
        return Neighbour::Nothing;
    };
    // A bar starts a factor only if it ends none and is itself ended. Alone, it is a relation.
    let starts_factor = || !has_open_bar(before, next) && has_open_bar(rest, next);
    if is_listed(CLOSINGS, next) || (is_listed(BARS, next) && !starts_factor()) {
        return Neighbour::Nothing;
    }
    role(next, Atom::Close)
}

/// What a token is to the value beside it. A bracket of the kind `enclosing` faces the value.
fn role(token: &Token, enclosing: Atom) -> Neighbour {
    match token.text() {
        "+" => Neighbour::Plus,
        "-" | "−" | r"\pm" | r"\mp" | "±" | r"\oplus" | "⊕" => Neighbour::Minus,
        "/" | r"\div" | "÷" | r"\bmod" => Neighbour::Division,
        "^" | "_" | "'" | "!" => Neighbour::Script,
        text if text.starts_with(|first| U_SUBS_AND_SUPS.contains_key(&first)) => Neighbour::Script,
        text if text == r"\ " || is_listed(BREAKS, token) => Neighbour::Nothing,
        text => match engine::symbol_group(text) {
            Some(Group::Atom(atom)) if [Atom::Rel, Atom::Punct, enclosing].contains(&atom) => {
                Neighbour::Nothing
            }
            _ => Neighbour::Factor,
        },
    }
}

fn has_open_bar(tokens: &[Token], bar: &Token) -> bool {
    tokens.iter().filter(|token| token.is(bar.text())).count() % 2 == 1
}

/// The index of the command whose argument comes next, if that is its first or second.
fn owner_of_next(mut before: &[Token]) -> Option<usize> {
    for given in 0..2 {
        while let [rest @ .., last] = before
            && last.is(" ")
        {
            before = rest;
        }
        let last = before.last()?;
        if last.is("]") {
            let opening = before.iter().rposition(|token| token.is("["))?;
            return opening
                .checked_sub(1)
                .filter(|owner| arity(&before[*owner]) > given);
        }
        if arity(last) > given {
            return Some(before.len() - 1);
        }
        if last.is("{") {
            break;
        }
        before = &before[..last_item(before)];
    }
    None
}

fn arity(token: &Token) -> usize {
    match token.text() {
        "^" | "_" => 1,
        name => engine::arity(name),
    }
}

/// Where the last token or group starts.
fn last_item(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let start = tokens.iter().rposition(|token| {
        depth += i32::from(token.is("}")) - i32::from(token.is("{"));
        depth <= 0
    });
    start.unwrap_or(0)
}

fn trim_start(tokens: &[Token]) -> &[Token] {
    let first = tokens.iter().position(|token| !is_gap(token));
    &tokens[first.unwrap_or(tokens.len())..]
}

fn trim_end(mut tokens: &[Token]) -> &[Token] {
    loop {
        tokens = match (tokens, &tokens[..last_item(tokens)]) {
            ([rest @ .., last], _) if is_gap(last) => rest,
            (_, [rest @ .., command]) if command.is(r"\color") => rest,
            _ => return tokens,
        };
    }
}

fn is_gap(token: &Token) -> bool {
    token.is(" ") || is_listed(GAPS, token)
}

fn is_listed(list: &str, token: &Token) -> bool {
    list.split_ascii_whitespace().any(|name| token.is(name))
}
