//! Reads string literals: plain, raw and formatted. Start at [`read`].

use super::characters::{Characters, as_ascii};
use super::token::{StringPiece, TokenKind};
use super::{Parsed, refuse};

/// The string that starts here, if one does.
pub(super) fn read(characters: &mut Characters<'_>) -> Option<Parsed<TokenKind>> {
    let start = characters.offset;
    let mut ahead = *characters;
    let prefix = ahead.take_while(|next| matches!(next, 'f' | 'r'));
    let opening = ahead.next_raw()?;
    if prefix.len() > 2 || !matches!(as_ascii(opening), '"' | '\'') {
        return None;
    }
    *characters = ahead;
    let doubled = format!("{opening}{opening}");
    let literal = Literal {
        start,
        opening,
        is_triple: opening.is_ascii() && characters.eat(&doubled),
        is_raw: prefix.contains('r'),
        is_template: prefix.contains('f'),
    };
    Some(literal.read(characters))
}

struct Literal {
    start: usize,
    opening: char,
    is_triple: bool,
    is_raw: bool,
    is_template: bool,
}

impl Literal {
    fn read(&self, characters: &mut Characters<'_>) -> Parsed<TokenKind> {
        let mut pieces = Vec::new();
        let mut text = String::new();
        loop {
            let here = characters.offset;
            match self.next(characters)? {
                quote if self.closes(quote, characters) => break,
                '\\' if self.is_raw => {
                    text.push('\\');
                    let keeps = |next: &char| *next == self.opening || *next == '\\';
                    if let Some(kept) = characters.peek_raw().filter(keeps) {
                        text.push(kept);
                        characters.next_raw();
                    }
                }
                '\\' => text.extend(escape(characters)?),
                brace @ ('{' | '}') if self.is_template => {
                    if characters.peek_raw() == Some(brace) {
                        text.extend(characters.next_raw());
                    } else if brace == '{' {
                        pieces.push(StringPiece::Text(std::mem::take(&mut text)));
                        pieces.push(self.field(characters)?);
                    } else {
                        return refuse(
                            here..here + 1,
                            "this `}` closes nothing",
                            "write `}}` for a brace",
                        );
                    }
                }
                other => text.push(other),
            }
        }
        if !self.is_template {
            return Ok(TokenKind::String(text));
        }
        pieces.push(StringPiece::Text(text));
        Ok(TokenKind::Template(pieces))
    }

    fn next(&self, characters: &mut Characters<'_>) -> Parsed<char> {
        match characters.peek_raw() {
            Some(next) if next != '\n' || self.is_triple => {
                characters.next_raw();
                Ok(next)
            }
            _ => {
                let hint = format!("end it with {} on the same line", self.opening);
                refuse(
                    self.start..characters.offset,
                    "this string is never closed",
                    hint,
                )
            }
        }
    }

    /// An ASCII quote ends only at its like, so that curly quotes can stand inside it.
    fn closes(&self, quote: char, characters: &mut Characters<'_>) -> bool {
        if !self.opening.is_ascii() {
            return as_ascii(quote) == as_ascii(self.opening);
        }
        quote == self.opening && (!self.is_triple || characters.eat(&format!("{quote}{quote}")))
    }

    /// Finds the end of `{code:format}`, whose `{` has been read.
    fn field(&self, characters: &mut Characters<'_>) -> Parsed<StringPiece> {
        let start = characters.offset;
        let mut depth = 0_usize;
        let mut quote = None;
        let mut colon = None;
        loop {
            let here = characters.offset;
            let Ok(next) = self.next(characters) else {
                return refuse(
                    start - 1..start,
                    "this `{` is never closed",
                    "add its `}`, or write `{{` for a brace",
                );
            };
            match next {
                _ if quote == Some(next) => quote = None,
                _ if quote.is_some() => {}
                '"' | '\'' if colon.is_none() => quote = Some(next),
                '(' | '[' | '{' => depth += 1,
                '}' if depth == 0 => {
                    let code = start..colon.unwrap_or(here);
                    let format = colon.map(|colon| colon + 1..here);
                    return Ok(StringPiece::Field { code, format });
                }
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                ':' if depth == 0 && colon.is_none() => colon = Some(here),
                _ => {}
            }
        }
    }
}

/// What follows a backslash. A line break there joins the lines.
fn escape(characters: &mut Characters<'_>) -> Parsed<Option<char>> {
    let start = characters.offset - 1;
    let letter = characters.next_raw();
    // `\times` and `\neq` are far likelier to be TeX than a tab or a break before a word.
    let rest = &characters.code[start + 1..];
    let is_tex = ["times", "theta", "text", "tfrac", "neq"]
        .iter()
        .any(|word| rest.starts_with(word));
    let meant = match letter {
        Some('\n') => return Ok(None),
        Some('n') if !is_tex => Some('\n'),
        Some('t') if !is_tex => Some('\t'),
        Some(same @ ('\\' | '"' | '\'')) => Some(same),
        Some('u') => {
            let digits: String = (0..4).filter_map(|_| characters.next_raw()).collect();
            u32::from_str_radix(&digits, 16)
                .ok()
                .and_then(char::from_u32)
        }
        _ => None,
    };
    if meant.is_none() {
        let hint = r#"for TeX write a raw string, as in `r"\alpha"`; the escapes are \n \t \\ \" \' and \u03c9"#;
        return refuse(
            start..characters.offset,
            "this backslash starts no escape",
            hint,
        );
    }
    Ok(meant)
}
