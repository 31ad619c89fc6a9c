//! Cuts TeX into tokens that remember their place. Start at [`tokens`].

use std::ops::Range;
use std::sync::Arc;

use katex::types::TokenText;

use super::TexError;
use super::limits::check_count;
use super::values::ValueTokens;
use crate::diagnostic::Diagnostic;

/// A command, a character or a space.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub text: TokenText,
    /// Where the author's text holds the token, or calls the macro that it came from.
    pub place: Range<usize>,
    pub kind: TokenKind,
}

#[derive(Clone, Debug)]
pub(super) enum TokenKind {
    /// TeX as it was written.
    Written,
    /// TeX with its built-in meaning, whatever the book has redefined.
    BuiltIn,
    /// Characters that are shown just as they are.
    Literal(Arc<str>),
    /// A computed value, which gets its brackets once macros have been expanded around it.
    Value(Arc<ValueTokens>),
    /// The number that a label gives to its row.
    Number(Arc<str>),
}

impl Token {
    pub fn built_in(text: &'static str, place: &Range<usize>) -> Self {
        Self {
            text: text.into(),
            place: place.clone(),
            kind: TokenKind::BuiltIn,
        }
    }

    /// A built-in token whose text was worked out.
    pub fn made(text: String, place: &Range<usize>) -> Self {
        Self {
            text: text.into(),
            ..Self::built_in("", place)
        }
    }

    /// Some tokens between braces, as an argument of this command.
    pub fn grouped(&self, inside: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let [open, close] = ["{", "}"].map(|brace| [Self::built_in(brace, &self.place)]);
        open.into_iter().chain(inside).chain(close).collect()
    }

    /// A copy that stands at another place, as the body of a macro does at its call.
    pub fn moved_to(&self, place: &Range<usize>) -> Self {
        Self {
            place: place.clone(),
            ..self.clone()
        }
    }

    /// A token that is not TeX, so that its text is empty.
    pub fn holding(kind: TokenKind, place: &Range<usize>) -> Self {
        Self {
            kind,
            ..Self::built_in("", place)
        }
    }

    pub fn literal(text: &str, place: &Range<usize>) -> Self {
        Self::holding(TokenKind::Literal(text.into()), place)
    }

    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    pub fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    pub fn is_command(&self) -> bool {
        self.text().starts_with('\\')
    }

    pub fn error(&self, message: impl Into<String>) -> TexError {
        Diagnostic::error(message).at(self.place.clone())
    }
}

/// The tokens of a range of `tex`. Comments, and spaces after a command's name, make none.
pub(super) fn tokens(tex: &Arc<str>, range: Range<usize>) -> Result<Vec<Token>, TexError> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = range.start;
    // In a URL, `%` is no comment.
    let mut is_in_url = false;
    while let Some(first) = tex[start..range.end].chars().next() {
        let rest = &tex[start..range.end];
        if first == '%' && !is_in_url {
            start += rest.find('\n').map_or(rest.len(), |end| end + 1);
            continue;
        }
        let length = token_length(rest, first);
        let place = start..start + length;
        start = place.end;
        let text = match &rest[..length] {
            _ if is_space(first) => " ".into(),
            "\\\n" | "\\\t" | "\\\r" => r"\ ".into(),
            _ => TokenText::slice(Arc::clone(tex), place.start, place.end),
        };
        let kind = TokenKind::Written;
        let token = Token { text, place, kind };
        if first.is_control() && !is_space(first) {
            let code = u32::from(first);
            let error = token.error(format!("a formula cannot hold the character U+{code:04X}"));
            return Err(
                error.hint(r"if a program wrote this TeX, it may have read `\` as an escape")
            );
        }
        if token.is_command() && token.text().ends_with(is_letter) {
            start += span(&rest[length..], is_space);
        }
        is_in_url = token.is(r"\href") || token.is(r"\url") || (is_in_url && !token.is("}"));
        tokens.push(token);
        check_count(&tokens)?;
    }
    Ok(tokens)
}

/// The tokens of TeX that mexbook wrote to stand at `place`.
pub(super) fn built_in(tex: &str, place: &Range<usize>) -> Result<Vec<Token>, TexError> {
    let mut tokens = tokens(&tex.into(), 0..tex.len()).map_err(|error| error.at(place.clone()))?;
    for token in &mut tokens {
        token.place = place.clone();
        token.kind = TokenKind::BuiltIn;
    }
    Ok(tokens)
}

/// `\href{address}`, which makes a link of what follows it.
pub(super) fn href(address: &str, place: &Range<usize>) -> Vec<Token> {
    let command = Token::built_in(r"\href", place);
    let address = command.grouped([Token::made(address.to_owned(), place)]);
    [vec![command], address].concat()
}

/// The text of tokens, joined.
pub(super) fn spelling(tokens: &[Token]) -> String {
    tokens.iter().map(Token::text).collect()
}

/// The name in the `{name}` that opens `tokens`, as it does after `\begin`.
pub(super) fn leading_name(tokens: &[Token]) -> String {
    let inside = tokens.iter().skip(1).map(Token::text);
    inside
        .take_while(|text| text.len() == 1 && *text != "}")
        .collect()
}

fn token_length(rest: &str, first: char) -> usize {
    let after = &rest[first.len_utf8()..];
    first.len_utf8()
        + match first {
            '\\' => verb_length(after).unwrap_or_else(|| match span(after, is_letter) {
                0 => after.chars().next().map_or(0, char::len_utf8),
                name => name,
            }),
            _ if is_space(first) => span(after, is_space),
            _ => span(after, is_combining),
        }
}

/// The length of the `verb|…|` that opens `text`. katex-rs takes only an ASCII delimiter.
fn verb_length(text: &str) -> Option<usize> {
    let quoted = text.strip_prefix("verb")?;
    let quoted = quoted.strip_prefix('*').unwrap_or(quoted);
    let delimiter = quoted
        .chars()
        .next()
        .filter(|mark| !mark.is_alphabetic() && mark.is_ascii())?;
    let end = quoted[1..].find([delimiter, '\n'])? + 1;
    quoted[end..]
        .starts_with(delimiter)
        .then_some(text.len() - quoted.len() + end + 1)
}

/// The length of the run of such characters that opens `text`.
fn span(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(is_part).len()
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

pub(super) fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic() || character == '@'
}

pub(super) fn is_combining(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}')
}
