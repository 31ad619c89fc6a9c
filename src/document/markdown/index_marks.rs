//! Reads `\index{…}`, in the notation of MakeIndex. Start at [`MarkdownReader::index_mark`].

use super::reader::MarkdownReader;
use super::scanner::{MaskScanner, MaskedKind, MaskedSpan};
use crate::diagnostic::{Fault, fault, warning};
use crate::document::back_matter::{IndexEntry, IndexMark, Purpose, Term};
use crate::document::{Node, tex_text};

const COMMAND: &str = r"\index";

/// A closing brace is sought within this many bytes, which keeps the scan linear.
const LONGEST: usize = 600;

/// As in MakeIndex, a term has at most two levels under it.
const MOST_LEVELS: usize = 3;

impl MaskScanner<'_> {
    /// A mark that is never closed is masked up to its brace, and has nothing inside.
    pub fn index_mark(&self, start: usize) -> Option<MaskedSpan> {
        let rest = self.text[start..].strip_prefix(COMMAND)?;
        let from = start + COMMAND.len() + 1;
        let entry = tex_text::group(&rest[..rest.floor_char_boundary(LONGEST)]);
        let (length, end) = match entry.filter(|(entry, _)| !entry.contains("\n\n")) {
            Some((entry, _)) => (entry.len(), from + entry.len() + 1),
            None => (0, from),
        };
        rest.starts_with('{').then_some(MaskedSpan {
            range: start..end,
            inside: from..from + length,
            kind: MaskedKind::IndexMark,
        })
    }
}

impl MarkdownReader<'_, '_> {
    pub fn index_mark(&mut self, masked: &MaskedSpan) -> Node {
        match entry(self.unquoted(masked.inside.clone(), " ").text()) {
            Ok(entry) => {
                let position = self.position();
                let marks = &mut self.builder.chapter.index_marks;
                marks.push(IndexMark { entry, position });
                Node::IndexMark(marks.len() - 1)
            }
            Err(fault) => {
                self.report(warning(fault), masked.range.clone());
                Node::Text(self.original()[masked.range.clone()].to_owned())
            }
        }
    }
}

/// Reads `reading@term!subterm|style`.
fn entry(text: &str) -> Result<IndexEntry, Fault> {
    let (mut rest, style) = split(text, '|');
    let mut terms = Vec::new();
    loop {
        let (level, deeper) = split(rest, '!');
        let (reading, words) = match split(level, '@') {
            (reading, Some(words)) => (tex_text::title(&without_quoting(reading)).source(), words),
            (words, None) => (String::new(), words),
        };
        let words = tex_text::title(&without_quoting(words));
        if words.is_empty() {
            return Err(fault!(r"this `\index` lacks a term or its closing brace")
                .hint(r#"write `\index{term}` or `\index{term!subterm}`; `"!` is a plain `!`"#));
        }
        terms.push(Term { reading, words });
        match deeper {
            Some(deeper) => rest = deeper,
            None => break,
        }
    }
    if terms.len() > MOST_LEVELS {
        return Err(
            fault!("the index has only {MOST_LEVELS} levels").hint(r#"`"!` is a plain `!`"#)
        );
    }
    let purpose = purpose(style.unwrap_or_default().trim())?;
    Ok(IndexEntry { terms, purpose })
}

fn purpose(style: &str) -> Result<Purpose, Fault> {
    let other_term = |command| {
        let (term, _) = tex_text::group(style.strip_prefix(command)?.trim_start())?;
        Some(tex_text::title(&term.replace('!', ", ")))
    };
    let typeface = style.trim_start_matches('(');
    if let Some(term) = other_term("see") {
        Ok(Purpose::See(term))
    } else if let Some(term) = other_term("seealso") {
        Ok(Purpose::SeeAlso(term))
    } else if style.starts_with(')') {
        Ok(Purpose::EndOfRange)
    } else if typeface.is_empty() {
        Ok(Purpose::Use)
    } else if typeface.chars().all(|letter| letter.is_ascii_alphabetic()) {
        Ok(Purpose::MainUse)
    } else {
        Err(fault!("`|{style}` is not a style of index entry")
            .hint(r#"write `|textbf`, `|see{term}` or `|seealso{term}`; `"|` is a plain `|`"#))
    }
}

/// Splits at the first `sign` that is outside formulas and braces, and is not escaped or quoted.
fn split(text: &str, sign: char) -> (&str, Option<&str>) {
    let (mut depth, mut is_in_formula) = (0, false);
    let mut letters = text.char_indices();
    while let Some((offset, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '"' if text[offset + 1..].starts_with(['!', '@', '|']) => drop(letters.next()),
            '$' => is_in_formula = !is_in_formula,
            '{' => depth += 1,
            '}' => depth -= 1,
            _ if letter == sign && depth == 0 && !is_in_formula => {
                return (&text[..offset], Some(&text[offset + 1..]));
            }
            _ => {}
        }
    }
    (text, None)
}

/// In MakeIndex, a `"` makes the sign after it plain.
fn without_quoting(text: &str) -> String {
    text.replace("\"!", "!")
        .replace("\"@", "@")
        .replace("\"|", "|")
}
