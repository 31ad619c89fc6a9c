//! Reads `{#name .class key=value}`. Start at [`Attributes::ending`].

use std::ops::Range;

const COMMAND: &str = r"\label";

/// The class of a heading or an environment that takes no number. `{-}` is short for it.
pub(in crate::document) const UNNUMBERED: &str = "unnumbered";

/// A search for the closing brace gives up after so many bytes, which keeps reading linear.
const LONGEST: usize = 2000;

/// `{#name}`, Pandoc's and mdBook's `{#name .class key=value}`, or `\label{name}`.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Attributes {
    pub range: Range<usize>,
    pub name: Option<Range<usize>>,
    pub classes: Vec<String>,
    /// Each key, with the range of its value inside any quotes.
    pub pairs: Vec<(String, Range<usize>)>,
}

impl Attributes {
    /// The attributes that end a range of the text. `{1, 2}` and `\{#name}` are not attributes.
    pub fn ending(text: &str, line: Range<usize>) -> Option<Self> {
        let content = text[line.clone()].trim_end();
        let (before, inside) = content.strip_suffix('}')?.rsplit_once('{')?;
        let (start, end) = (line.start + before.len(), line.start + content.len());
        if before.ends_with(COMMAND) && is_name(inside) {
            return Some(Self {
                range: start - COMMAND.len()..end,
                name: Some(start + 1..end - 1),
                ..Self::default()
            });
        }
        Self::starting(&text[..end], start).filter(|_| !before.ends_with('\\'))
    }

    /// The attributes whose `{` is at an offset.
    pub fn starting(text: &str, start: usize) -> Option<Self> {
        text[start..].strip_prefix('{')?;
        let text = &text[..text.floor_char_boundary(start + LONGEST)];
        let mut attributes = Self::default();
        let end = attributes.read(text, start + 1);
        let is_complete = attributes != Self::default() && text[end..].starts_with('}');
        attributes.range = start..end + 1;
        is_complete.then_some(attributes)
    }

    /// Adds the attributes from an offset on, and gives the offset of the first word that is none.
    pub fn read(&mut self, text: &str, mut offset: usize) -> usize {
        loop {
            offset = text.len() - text[offset..].trim_start_matches(' ').len();
            match self.read_one(text, offset) {
                Some(end) => offset = end,
                None => return offset,
            }
        }
    }

    fn read_one(&mut self, text: &str, start: usize) -> Option<usize> {
        let word = leading_name(&text[start..]);
        let end = start + word.len();
        match word.split_at_checked(1)? {
            ("#", name) if !name.is_empty() && self.name.is_none() => {
                self.name = Some(start + 1..end);
            }
            (".", class) if class.starts_with(char::is_alphabetic) => {
                self.classes.push(class.to_owned());
            }
            ("-", "") => self.classes.push(UNNUMBERED.to_owned()),
            _ => {
                let is_in_key = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
                let (key, _) = word.split_once('=')?;
                // `{x=1}` is more likely mathematics.
                if !key.chars().all(is_in_key) || key.len() < 2 && self.name.is_none() {
                    return None;
                }
                let (value, end) = value_at(text, start + key.len() + 1)?;
                self.pairs.push((key.to_owned(), value));
                return Some(end);
            }
        }
        Some(end)
    }

    /// The range of a key's value.
    pub fn value(&self, key: &str) -> Option<Range<usize>> {
        let (_, value) = self.pairs.iter().find(|(name, _)| name == key)?;
        Some(value.clone())
    }

    pub fn has_class(&self, name: &str) -> bool {
        self.classes.iter().any(|class| class == name)
    }
}

/// The word or the quoted text at an offset, and where it ends.
pub(super) fn value_at(text: &str, start: usize) -> Option<(Range<usize>, usize)> {
    let rest = &text[start..];
    let Some(quote) = rest.bytes().next().filter(|first| b"\"'".contains(first)) else {
        let end = start + rest.find([' ', '}', '\n']).unwrap_or(rest.len());
        return Some((start..end, end));
    };
    let mut bytes = rest.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (_, b'\n') => return None,
            (_, b'\\') => drop(bytes.next()),
            (index, byte) if byte == quote => {
                return Some((start + 1..start + index, start + index + 1));
            }
            _ => {}
        }
    }
}

/// The longest start of `text` that could be a label.
pub(super) fn leading_name(text: &str) -> &str {
    let ends_name = |letter: char| letter.is_whitespace() || r#"{}[]()<>\$`"#.contains(letter);
    let end = text.find(|letter| ends_name(letter) || ",;@".contains(letter));
    &text[..end.unwrap_or(text.len())]
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && leading_name(text) == text
}

/// The name in the `{#name}` or `\label{name}` that starts at an offset, and where that ends.
pub(super) fn label_at(text: &str, offset: usize) -> Option<(Range<usize>, usize)> {
    let rest = &text[offset..];
    let inside =
        (rest.strip_prefix("{#")).or_else(|| rest.strip_prefix(COMMAND)?.strip_prefix('{'))?;
    let start = text.len() - inside.len();
    let end = start + leading_name(inside).len();
    (start < end && text[end..].starts_with('}')).then_some((start..end, end + 1))
}
