//! Classifies tokens for coloured code. Start at [`highlight`].

use super::Bytes;
use super::derivations::is_derivation;
use super::lexer::Lexer;
use super::statements::STATEMENT_WORDS;
use super::token::{KEYWORDS, Token, TokenKind};
use crate::exhibit::Highlight;

/// The tokens of any text, in order, whether or not it parses.
pub(crate) fn highlight(code: &str) -> Vec<(Bytes, Highlight)> {
    let tokens = readable_tokens(code);
    let mut classes = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        let opens_line =
            index == 0 || tokens[index - 1].ends_statement() || tokens[index - 1].is(":");
        let class = match &token.kind {
            TokenKind::Number(_) | TokenKind::Exponent(_) => Highlight::Number,
            TokenKind::String(_) | TokenKind::Template(_) => Highlight::String,
            TokenKind::Comment => Highlight::Comment,
            TokenKind::Fixed(word) if KEYWORDS.contains(word) => Highlight::Keyword,
            TokenKind::Fixed(sign) if !"()[]{},:;".contains(sign) => Highlight::Operator,
            TokenKind::Name(_) if opens_line && is_statement_word(&tokens[index..]) => {
                Highlight::Keyword
            }
            TokenKind::Name(_) if index > 0 && is_modulus(&tokens[index - 1..]) => {
                Highlight::Keyword
            }
            TokenKind::Name(_)
                if next.is_some_and(|next| next.is("(")) && !is_modulus(&tokens[index + 1..]) =>
            {
                Highlight::Function
            }
            _ => continue,
        };
        classes.push((token.span.clone(), class));
    }
    classes
}

/// Whether the first of the tokens, at the start of a line, is more than a name.
fn is_statement_word(tokens: &[Token]) -> bool {
    let next = tokens.get(1);
    match tokens.first().and_then(Token::name).map(|word| &**word) {
        Some("derive") => is_value(next) || is_derivation(tokens.iter()),
        Some("notation") => is_value(next),
        Some(word) => STATEMENT_WORDS.contains(&word) && next.is_some_and(Token::starts_expression),
        None => false,
    }
}

/// Whether the tokens start as `(mod 7)` does.
fn is_modulus(tokens: &[Token]) -> bool {
    let word = tokens.get(1).and_then(Token::name);
    word.is_some_and(|word| &**word == "mod") && tokens[0].is("(") && is_value(tokens.get(2))
}

/// A name or a number, which never follows a mere name.
fn is_value(token: Option<&Token>) -> bool {
    token.is_some_and(|token| matches!(token.kind, TokenKind::Name(_) | TokenKind::Number(_)))
}

/// The lexer moves on even when it fails, so its errors can be skipped.
pub(super) fn readable_tokens(code: &str) -> Vec<Token> {
    let mut lexer = Lexer::new(code, 0..code.len());
    let mut tokens = Vec::new();
    while lexer.characters.peek().is_some() {
        tokens.extend(lexer.next_token());
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_before_a_modulus_is_not_a_call() {
        let code = "f(a) ≡ a (mod n)";
        let marks = highlight(code).into_iter();
        let calls = marks.filter(|(_, class)| matches!(class, Highlight::Function));
        assert_eq!(Vec::from_iter(calls.map(|(bytes, _)| &code[bytes])), ["f"]);
    }
}
