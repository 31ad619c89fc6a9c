//! Puts computed values into formulas. Start at [`ValueTokens::new`] and [`fill`].

use std::ops::Range;
use std::sync::Arc;

use super::brackets::{needs_brackets, touching};
use super::expand::expand_counting;
use super::limits::{MOST_TOKENS, Quota, nesting, too_long};
use super::token::{self, Token, TokenKind};
use super::{DefinitionLinks, Macros, MathStyle, TexError};
use crate::exhibit::{Bracket, Notation, Tightness};
use crate::render::messages::Messages;
use crate::render::notation::{self, TexPiece};

/// Commands that write markup or a link, which no computed string may do.
const MARKUP: [&str; 7] = [
    r"\href",
    r"\url",
    r"\includegraphics",
    r"\htmlClass",
    r"\htmlData",
    r"\htmlId",
    r"\htmlStyle",
];

/// Commands that would make a mixed number with a numeral beside them.
const FRACTIONS: [&str; 4] = [r"\frac", r"\dfrac", r"\tfrac", r"\cfrac"];

/// A value as TeX, both without and with brackets.
#[derive(Debug)]
pub(super) struct ValueTokens {
    bare: Vec<Token>,
    /// Absent if the value is safe anywhere.
    bracketed: Option<Vec<Token>>,
    tightness: Tightness,
    is_signed: bool,
    /// Whether it starts, and whether it ends, with digits or a fraction, which would run into others.
    starts_with_numeral: bool,
    ends_with_numeral: bool,
}

/// All that is needed to turn notation into tokens.
pub(super) struct NotationContext<'a> {
    pub macros: &'a Macros,
    pub messages: &'a Messages,
    pub links: &'a DefinitionLinks,
    pub layout: MathStyle,
    pub place: &'a Range<usize>,
    pub quota: &'a Quota,
}

impl ValueTokens {
    pub fn new(notation: &Notation, context: &NotationContext) -> Result<Self, TexError> {
        let tightness = notation.tightness();
        let starts_with_numeral = is_numeral(first_symbol(notation));
        let ends_with_numeral = is_numeral(last_part(notation));
        let bracketed = (tightness < Tightness::Atom || starts_with_numeral || ends_with_numeral)
            .then(|| context.tokens(&notation.clone().within(Bracket::Round)));
        Ok(Self {
            bare: context.tokens(notation)?,
            bracketed: bracketed.transpose()?,
            tightness,
            is_signed: starts_with_sign(notation),
            starts_with_numeral,
            ends_with_numeral,
        })
    }
}

impl NotationContext<'_> {
    /// The tokens of notation, with no macro left among them. If it is large, they are its text.
    pub fn tokens(&self, notation: &Notation) -> Result<Vec<Token>, TexError> {
        if notation::is_large(notation) {
            let text = notation::text(notation, self.messages);
            return Ok(vec![Token::literal(&text, self.place)]);
        }
        self.joined(notation::tex(notation, self.messages, self.layout))
    }

    fn joined(&self, pieces: Vec<TexPiece>) -> Result<Vec<Token>, TexError> {
        let fixed = |text| Token::built_in(text, self.place);
        let mut tokens = Vec::new();
        for piece in pieces {
            match piece {
                TexPiece::Tex(tex) => {
                    self.quota.spend(tex.len());
                    tokens.extend(token::built_in(&tex, self.place)?);
                }
                TexPiece::Text(text) => tokens.push(Token::literal(text, self.place)),
                TexPiece::Authored(tex, arguments) => tokens.extend(self.authored(tex, arguments)?),
                TexPiece::Defined(definition, name) => match self.links.get(definition) {
                    Some(href) => {
                        tokens.extend(token::href(href, self.place));
                        tokens.push(fixed("{"));
                        tokens.extend(self.joined(name)?);
                        tokens.push(fixed("}"));
                    }
                    None => tokens.extend(self.joined(name)?),
                },
            }
        }
        Ok(tokens)
    }

    /// Makes each `#1`, `#2`, … a value, which then gets the brackets that its place calls for.
    fn with_arguments(
        &self,
        written: Vec<Token>,
        arguments: &[Notation],
    ) -> Result<Vec<Token>, TexError> {
        let value = |argument| ValueTokens::new(argument, self).map(Arc::new);
        let values: Vec<_> = arguments.iter().map(value).collect::<Result<_, _>>()?;
        let mut tokens: Vec<Token> = Vec::with_capacity(written.len());
        for token in written {
            let number = token.text().parse::<usize>().ok();
            let value = number.and_then(|number| values.get(number.checked_sub(1)?));
            match (tokens.last_mut(), value) {
                (Some(mark), Some(value)) if mark.is("#") => {
                    *mark = Token::holding(TokenKind::Value(Arc::clone(value)), self.place);
                }
                _ => tokens.push(token),
            }
        }
        Ok(tokens)
    }

    /// The tokens of a `tex(…)` value or a `notation`, which may use the chapter's macros but cannot
    /// change them.
    fn authored(&self, tex: &str, arguments: &[Notation]) -> Result<Vec<Token>, TexError> {
        self.quota.spend(tex.len());
        let at_value = |error: TexError| error.at(self.place.clone());
        let mut written = token::tokens(&tex.into(), 0..tex.len()).map_err(at_value)?;
        for token in &mut written {
            token.place = self.place.clone();
        }
        let written = self.with_arguments(written, arguments)?;
        let mut steps = 0;
        let expanded = expand_counting(written, &mut self.macros.clone(), &mut steps);
        self.quota.spend(steps);
        let expanded = expanded?;
        if let Some(command) = expanded.iter().find(|token| MARKUP.contains(&token.text())) {
            let name = command.text();
            let error = command.error(format!("`{name}` cannot be used in computed TeX"));
            return Err(error.hint("write it in a formula of the chapter itself"));
        }
        let tokens = fill(&expanded)?;
        // A stray brace must not reach out of the value.
        nesting(&tokens)?;
        Ok(tokens)
    }
}

/// Replaces each value by one group, which has brackets if its neighbours call for them.
pub(super) fn fill(tokens: &[Token]) -> Result<Vec<Token>, TexError> {
    let mut filled = Vec::with_capacity(tokens.len());
    for (index, token) in tokens.iter().enumerate() {
        if filled.len() > MOST_TOKENS {
            return Err(too_long(token));
        }
        let TokenKind::Value(value) = &token.kind else {
            filled.push(token.clone());
            continue;
        };
        let is_needed = |_: &_| {
            let [before, after] = touching(tokens, index);
            // Of two values side by side, the second takes the brackets.
            value.starts_with_numeral && before.is_some_and(ends_with_numeral)
                || value.ends_with_numeral && after.is_some_and(is_written_numeral)
                || needs_brackets(tokens, index, value.tightness, value.is_signed)
        };
        let in_maths = value.bracketed.as_ref().filter(is_needed);
        let fixed = |text| Token::built_in(text, &token.place);
        let placed = |inner: &Token| inner.moved_to(&token.place);
        // Among the words of a `\text`, a value is a formula of its own.
        filled.extend(["{", r"\TextOrMath", "{", "$"].map(fixed));
        filled.extend(value.bare.iter().map(placed));
        filled.extend(["$", "}", "{"].map(fixed));
        filled.extend(in_maths.unwrap_or(&value.bare).iter().map(placed));
        filled.extend(["}", "}"].map(fixed));
    }
    Ok(filled)
}

fn ends_with_numeral(token: &Token) -> bool {
    match &token.kind {
        TokenKind::Value(value) => value.ends_with_numeral,
        _ => is_written_numeral(token),
    }
}

fn is_written_numeral(token: &Token) -> bool {
    let text = token.text();
    text.starts_with(|first: char| first.is_ascii_digit()) || FRACTIONS.contains(&text)
}

fn is_numeral(notation: &Notation) -> bool {
    matches!(notation, Notation::Number(_) | Notation::Fraction(..))
}

/// What stands first on the line: the 2 of 2² · 3.
fn first_symbol(notation: &Notation) -> &Notation {
    match first_part(notation) {
        Notation::Power(base, _) | Notation::Subscript(base, _) => first_symbol(base),
        first => first,
    }
}

fn last_part(mut notation: &Notation) -> &Notation {
    while let Notation::Row(parts) = notation
        && let Some(last) = parts.last()
    {
        notation = last;
    }
    notation
}

fn first_part(mut notation: &Notation) -> &Notation {
    while let Notation::Row(parts) = notation
        && let Some(first) = parts.first()
    {
        notation = first;
    }
    notation
}

fn starts_with_sign(notation: &Notation) -> bool {
    let first = first_part(notation);
    first.tightness() == Tightness::Signed || *first == Notation::Symbol('−')
}
