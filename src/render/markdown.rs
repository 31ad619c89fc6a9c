//! Writes GitHub's Markdown, in which text stays text. Start at [`MarkdownLine`].
//!
//! A block is a string with no line end after it. Blocks stand a blank line apart.

use super::messages::Phrase;
use super::notation;
use super::tex::{MathStyle, Typesetter};
use crate::exhibit::{Message, Notation};

/// The inline content of a paragraph, a heading or a cell.
#[derive(Default)]
pub(crate) struct MarkdownLine {
    markdown: String,
    ends_in_formula: bool,
}

impl MarkdownLine {
    pub fn of(write: impl FnOnce(&mut Self)) -> String {
        let mut line = Self::default();
        write(&mut line);
        line.take()
    }

    /// All that has been written since the last call.
    pub fn take(&mut self) -> String {
        let markdown = std::mem::take(self).markdown;
        markdown.trim_matches([' ', '\n']).to_owned()
    }

    pub fn markup(&mut self, markup: &str) {
        // Before a link, an exclamation mark would make an image of it.
        if markup.starts_with('[') && self.markdown.ends_with('!') {
            self.markdown.insert(self.markdown.len() - 1, '\\');
        }
        self.markdown.push_str(markup);
        self.ends_in_formula = false;
    }

    /// Text, which may go on to further lines but never opens another block.
    pub fn text(&mut self, text: &str) {
        for character in text.chars() {
            if std::mem::take(&mut self.ends_in_formula) && hides_dollar(character) {
                self.markdown.push(' ');
            }
            let is_first = self.markdown.is_empty() || self.markdown.ends_with('\n');
            match character {
                '\n' | ' ' | '\t' if is_first => {}
                // Entities also hold inside an author's raw HTML, where a backslash does not.
                '<' => self.markdown.push_str("&lt;"),
                '>' => self.markdown.push_str("&gt;"),
                '&' => self.markdown.push_str("&amp;"),
                '\\' | '`' | '*' | '_' | '[' | ']' | '$' | '~' | '#' | '|' => {
                    self.escaped(character)
                }
                '-' | '+' | '=' | ':' if is_first => self.escaped(character),
                '.' | ')' if !is_first && self.line_is_digits() => self.escaped(character),
                _ if character.is_control() && character != '\n' => self.markdown.push(' '),
                _ => self.markdown.push(character),
            }
        }
    }

    /// Such a line would become the item of a list at a full stop.
    fn line_is_digits(&self) -> bool {
        let before = self
            .markdown
            .trim_end_matches(|it: char| it.is_ascii_digit());
        before.is_empty() || before.ends_with('\n')
    }

    fn escaped(&mut self, character: char) {
        self.markdown.extend(['\\', character]);
    }

    pub fn code(&mut self, code: &str) {
        let (ticks, code) = (backticks(code, 1), code.replace('\n', " "));
        let space = if code.contains('`') { " " } else { "" };
        self.markup(&format!("{ticks}{space}{code}{space}{ticks}"));
    }

    pub fn formula(&mut self, tex: &str) {
        if tex.is_empty() {
            return;
        }
        if self.ends_in_formula || self.markdown.ends_with(hides_dollar) {
            self.markdown.push(' ');
        }
        self.markdown.extend(["$", tex, "$"]);
        self.ends_in_formula = true;
    }

    /// Puts a mark such as `**` round finished Markdown.
    pub fn marked(&mut self, mark: &str, markdown: &str) {
        if !markdown.is_empty() {
            self.markup(&[mark, markdown, mark].concat());
        }
    }

    /// A computed value: numbers and strings as text, and all else as a formula.
    pub fn value(&mut self, value: &Notation, typesetter: &Typesetter) {
        let tex = match value {
            Notation::Words(message) => return self.sentence(message, typesetter),
            Notation::Row(parts) if parts.iter().any(is_words) => {
                return parts.iter().for_each(|part| self.value(part, typesetter));
            }
            Notation::Number(_) | Notation::Text(_) | Notation::Separator(_) => None,
            _ => typesetter.portable_source(value, MathStyle::Inline),
        };
        match tex {
            Some(tex) => self.formula(&tex),
            None => self.text(&notation::text(value, typesetter.messages())),
        }
    }

    pub fn sentence(&mut self, message: &Message, typesetter: &Typesetter) {
        for phrase in typesetter.messages().phrases(message) {
            match phrase {
                Phrase::Words(words) => self.text(words),
                Phrase::Argument(value) => self.value(value, typesetter),
            }
        }
    }
}

fn is_words(part: &Notation) -> bool {
    matches!(part, Notation::Words(_))
}

/// Whether a dollar that touches this character is taken for text: by most tools beside a digit,
/// and by GitHub in a script that has no spaces.
fn hides_dollar(character: char) -> bool {
    character.is_ascii_digit() || character >= '\u{2e80}'
}

/// A run of backticks that is longer than any in `code`.
fn backticks(code: &str, least: usize) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max();
    "`".repeat(least.max(longest.unwrap_or_default() + 1))
}

pub(crate) fn fence(language: &str, code: &str) -> String {
    let ticks = backticks(code, 3);
    let (language, code) = (language.replace('`', ""), code.replace('\r', "\n"));
    let code = code.trim_end_matches('\n');
    format!("{ticks}{language}\n{code}\n{ticks}")
}

pub(crate) fn display(tex: &str) -> String {
    format!("$$\n{tex}\n$$")
}

/// The blocks that are not empty, as one.
pub(crate) fn stacked(blocks: impl IntoIterator<Item = String>) -> String {
    let blocks = blocks.into_iter().filter(|block| !block.is_empty());
    Vec::from_iter(blocks).join("\n\n")
}

pub(crate) fn quoted(block: &str) -> String {
    prefixed("> ", "> ", block)
}

/// A list of blocks, each after its marker. It is tight if every item is one paragraph.
pub(crate) fn list(items: impl IntoIterator<Item = (String, String)>) -> String {
    let item =
        |(marker, block): (String, String)| prefixed(&marker, &" ".repeat(marker.len()), &block);
    let items: Vec<_> = items.into_iter().map(item).collect();
    let is_loose = items.iter().any(|item| item.contains("\n\n"));
    items.join(if is_loose { "\n\n" } else { "\n" })
}

/// A block with `first` before its first line, and `later` before the others.
pub(crate) fn prefixed(first: &str, later: &str, block: &str) -> String {
    let lines = block.split('\n').enumerate().map(|(index, line)| {
        let prefix = if index == 0 { first } else { later };
        match line {
            "" => prefix.trim_end().to_owned(),
            _ => format!("{prefix}{line}"),
        }
    });
    Vec::from_iter(lines).join("\n")
}

/// The first row is the head. `rules` gives each column's alignment, such as `--:`.
pub(crate) fn table(rules: &[&str], rows: &[Vec<String>]) -> String {
    if rules.is_empty() {
        return String::new();
    }
    let line = |cells: &Vec<String>| {
        let mut cells = Vec::from_iter(cells.iter().map(|cell| in_cell(cell)));
        cells.resize(rules.len(), String::new());
        format!("| {} |", cells.join(" | "))
    };
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    lines.insert(lines.len().min(1), format!("| {} |", rules.join(" | ")));
    lines.join("\n")
}

/// A bar ends a cell even in code or in a formula. Those in text have their backslash already.
fn in_cell(markdown: &str) -> String {
    markdown
        .replace(r"\|", "|")
        .replace('|', r"\|")
        .replace('\n', " ")
}
