//! Judges how firmly a value must hold together where it stands. Start at [`needs_brackets`].

use katex::symbols::{Atom, Group};

use super::engine;
use super::token::Token;
use crate::exhibit::Tightness;

/// Commands that change only the look of their argument, so that its neighbours still touch it.
const STYLES: &str = r"\mathbf \mathrm \mathit \mathsf \mathtt \boldsymbol \bm \pmb \textcolor";

/// Commands that leave their neighbours side by side.
const GAPS: &str = r"\, \: \; \! \> \thinspace \limits \nolimits \displaystyle \textstyle \left
    \big \Big \bigg \Bigg \bigl \Bigl \biggl \Biggl";

/// Commands that end one expression and start the next, and that are not symbols to katex-rs.
const BREAKS: &str = r"& \\ \cr $ | \| \vert \Vert \lvert \rvert \lVert \rVert \right \middle \bigr
    \Bigr \biggr \Biggr \end \begin \hline \quad \qquad ~ \enspace \ne \neq ≠ \not \notin ∉ \iff
    \implies \impliedby \colon \coloneqq \pmod \pod \mod \over \choose \atop \tag \nonumber \notag
    \text \textrm \textbf \textit \mathrel \mathopen \mathclose \overset \underset \stackrel
    \xrightarrow \xleftarrow \color \hspace \dots \ldots \cdots";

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
    let (mut before, mut after) = (trim_end(&tokens[..index]), trim_start(&tokens[index + 1..]));
    // In `{-3}^2` the braces do not show, so what counts is outside them.
    while let ([outside @ .., open], [close, rest @ ..]) = (before, after)
        && open.is("{")
        && close.is("}")
        && let Some(outside) = before_mere_group(trim_end(outside))
    {
        (before, after) = (trim_end(outside), trim_start(rest));
    }
    if before.last().is_some_and(takes_argument) {
        return false;
    }
    let on_left = left_neighbour(before);
    let needed_by_left = match on_left {
        Neighbour::Nothing => Tightness::Relation,
        Neighbour::Plus => Tightness::Sum,
        Neighbour::Minus | Neighbour::Factor | Neighbour::Script => Tightness::Product,
        Neighbour::Division => Tightness::Power,
    };
    let needed_by_right = match after
        .first()
        .map_or(Neighbour::Nothing, |next| role(next, Atom::Close))
    {
        Neighbour::Nothing => Tightness::Relation,
        Neighbour::Plus | Neighbour::Minus => Tightness::Sum,
        Neighbour::Factor | Neighbour::Division => Tightness::Signed,
        Neighbour::Script => Tightness::Atom,
    };
    tightness < needed_by_left.max(needed_by_right) || (is_signed && on_left != Neighbour::Nothing)
}

/// Whether a token attaches to what is before it, as `^` and `²` do.
fn is_script(token: &Token) -> bool {
    let is_small = |first| katex::unicode::unicode_sup_or_sub::U_SUBS_AND_SUPS.contains_key(&first);
    matches!(token.text(), "^" | "_" | "'") || token.text().chars().next().is_some_and(is_small)
}

fn left_neighbour(before: &[Token]) -> Neighbour {
    let Some(last) = before.last() else {
        return Neighbour::Nothing;
    };
    // A group counts as the command that it belongs to, and so does the bracket of `\right|`.
    let owner = match before {
        [.., right, _] if right.is(r"\right") => return Neighbour::Factor,
        _ if last.is("}") => before_groups(before).last(),
        _ => return role(last, Atom::Open),
    };
    match owner {
        Some(owner) if owner.is(r"\end") || owner.is(r"\mathclose") => Neighbour::Factor,
        Some(owner)
            if is_listed(BREAKS, owner) && (takes_argument(owner) || owner.is(r"\begin")) =>
        {
            Neighbour::Nothing
        }
        _ => Neighbour::Factor,
    }
}

/// What a token is to the value beside it. A bracket of the kind `enclosing` faces the value.
fn role(token: &Token, enclosing: Atom) -> Neighbour {
    match token.text() {
        "+" => Neighbour::Plus,
        "-" | "−" | r"\pm" | r"\mp" | "±" | r"\oplus" | "⊕" => Neighbour::Minus,
        "/" | r"\div" | "÷" | r"\bmod" => Neighbour::Division,
        "{" if enclosing == Atom::Open => Neighbour::Nothing,
        "}" | r"\ " => Neighbour::Nothing,
        "." if enclosing == Atom::Close => Neighbour::Nothing,
        text if text == "!" || is_script(token) => Neighbour::Script,
        _ if is_listed(BREAKS, token) => Neighbour::Nothing,
        text => match engine::symbol_group(text) {
            Some(Group::Atom(atom)) if [Atom::Rel, Atom::Punct, enclosing].contains(&atom) => {
                Neighbour::Nothing
            }
            _ => Neighbour::Factor,
        },
    }
}

/// What is before a group, and before its style, unless the group is some command's argument.
fn before_mere_group(before: &[Token]) -> Option<&[Token]> {
    match before_groups(before) {
        [outside @ .., style] if is_listed(STYLES, style) => Some(outside),
        [.., owner] if takes_argument(owner) || owner.is("]") => None,
        _ => Some(before),
    }
}

/// The tokens without the groups at their end. Two are enough to reach any likely command.
fn before_groups(mut tokens: &[Token]) -> &[Token] {
    for _ in 0..2 {
        if !tokens.last().is_some_and(|last| last.is("}")) {
            break;
        }
        let mut depth = 0;
        let opening = tokens.iter().rposition(|token| {
            depth += i32::from(token.is("}")) - i32::from(token.is("{"));
            depth == 0
        });
        tokens = &tokens[..opening.unwrap_or(0)];
    }
    tokens
}

fn takes_argument(token: &Token) -> bool {
    token.is("^") || token.is("_") || engine::arity(token.text()) > 0
}

fn trim_start(tokens: &[Token]) -> &[Token] {
    &tokens[tokens.iter().take_while(|token| is_gap(token)).count()..]
}

fn trim_end(tokens: &[Token]) -> &[Token] {
    let gap = tokens
        .iter()
        .rev()
        .take_while(|token| is_gap(token))
        .count();
    &tokens[..tokens.len() - gap]
}

fn is_gap(token: &Token) -> bool {
    token.is(" ") || is_listed(GAPS, token)
}

fn is_listed(list: &str, token: &Token) -> bool {
    list.split_ascii_whitespace().any(|name| token.is(name))
}
