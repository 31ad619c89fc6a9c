//! Finds references and citations in prose. Start at [`MaskScanner::references`].

use std::ops::Range;

use super::attributes::leading_name;
use super::cjk::is_cjk;
use super::scanner::{MaskScanner, MaskedKind, MaskedSpan};
use super::verbatim::normalised_name;
use crate::document::lines::{split_letters, trimmed};
use crate::document::{Form, Spelling, Voice};

/// A group of names, as ranges of the text.
#[derive(Clone, Debug)]
pub(super) struct ScannedGroup {
    pub spelling: Spelling,
    pub form: Form,
    /// Empty if a citation's command is malformed.
    pub items: Vec<ScannedItem>,
}

#[derive(Clone, Debug)]
pub(super) struct ScannedItem {
    pub name: Range<usize>,
    pub voice: Voice,
    pub separator: &'static str,
    pub before: Range<usize>,
    pub after: Range<usize>,
}

impl ScannedItem {
    fn new(name: Range<usize>, voice: Voice, separator: &'static str) -> Self {
        Self {
            name,
            voice,
            separator,
            before: 0..0,
            after: 0..0,
        }
    }
}

/// What a command of LaTeX, cleveref, natbib or biblatex asks for, given without its backslash.
pub(super) fn meaning(command: &str) -> Option<(Spelling, Form, Voice)> {
    let citation = |voice| (Spelling::Cite, Form::Named, voice);
    let voice = Voice::Parenthetical;
    Some(match command {
        "nocite" => (Spelling::NoCite, Form::Named, voice),
        "cite" | "citep" | "parencite" | "autocite" | "Cite" | "Citep" | "footcite" => {
            citation(voice)
        }
        "citet" | "textcite" | "Citet" | "Textcite" => citation(Voice::Narrative),
        "citeauthor" => citation(Voice::Authors),
        "citeyear" => citation(Voice::Year),
        _ => match Form::of_command(command)? {
            Form::Named => (Spelling::Cref, Form::Named, voice),
            form => (Spelling::Ref, form, voice),
        },
    })
}

impl MaskScanner<'_> {
    /// The reference or citation that opens at `start`, if one does.
    pub fn references(&self, start: usize) -> Option<MaskedSpan> {
        let (group, end) = match self.text.as_bytes()[start] {
            b'\\' => self.reference_command(start),
            b'[' => self.bracketed_names(start),
            b'@' => self.bare_name(start),
            _ => None,
        }?;
        let kind = MaskedKind::References(Box::new(group));
        Some(MaskedSpan::whole(start..end, kind))
    }

    /// Such as `\eqref{name}`, `\cref{a,b}` or `\cite[see][p. 12]{a,b}`.
    fn reference_command(&self, start: usize) -> Option<(ScannedGroup, usize)> {
        let (command, after) = split_letters(&self.text[start + 1..]);
        let (spelling, form, voice) = meaning(command)?;
        let mut offset = self.text.len() - after.strip_prefix('*').unwrap_or(after).len();
        let mut notes = Vec::new();
        while spelling == Spelling::Cite
            && notes.len() < 2
            && let Some(note) = self.enclosed(offset, ['[', ']'])
        {
            offset = note.end + 1;
            notes.push(note);
        }
        let mut group = ScannedGroup {
            spelling,
            form,
            items: Vec::new(),
        };
        let Some(list) = self.enclosed(offset, ['{', '}']) else {
            let is_unclosed = spelling == Spelling::Cite && after.starts_with(['{', '[']);
            return is_unclosed.then_some((group, self.text.len() - after.len()));
        };
        let mut from = list.start;
        for written in self.text[list.clone()].split(',') {
            let name = written.trim_start_matches([' ', '\n', '>']);
            let name = trimmed(
                self.text,
                from + written.len() - name.len()..from + written.len(),
            );
            let separator = if group.items.is_empty() { "" } else { ", " };
            if !name.is_empty() {
                group.items.push(ScannedItem::new(name, voice, separator));
            }
            from += written.len() + 1;
        }
        let inside = &self.text[list.clone()];
        if spelling == Spelling::Ref && (inside.is_empty() || leading_name(inside) != inside) {
            return None;
        }
        if let (Some(item), Some(note)) = (group.items.last_mut(), notes.pop()) {
            item.after = note;
        }
        if let (Some(item), Some(note)) = (group.items.first_mut(), notes.pop()) {
            item.before = note;
        }
        Some((group, list.end + 1))
    }

    /// The inside of the brackets that open at an offset, if they hold no others of their kind and
    /// no blank line.
    fn enclosed(&self, offset: usize, brackets: [char; 2]) -> Option<Range<usize>> {
        let rest = self.text[offset..].strip_prefix(brackets[0])?;
        let length = rest.find(brackets)?;
        let is_blank = |line: &str| line.trim_matches([' ', '\t', '>']).is_empty();
        let has_gap = rest[..=length].split('\n').skip(1).any(is_blank);
        (rest[length..].starts_with(brackets[1]) && !has_gap)
            .then(|| offset + 1..offset + 1 + length)
    }

    /// Pandoc's `[see @a, p. 12; -@b]`. A comma alone may also part two names.
    fn bracketed_names(&self, start: usize) -> Option<(ScannedGroup, usize)> {
        let range = self.enclosed(start, ['[', ']'])?;
        let inside = &self.text[range.clone()];
        let mut items: Vec<ScannedItem> = Vec::new();
        let mut done = range.start;
        for (offset, _) in inside.match_indices('@') {
            let sign = range.start + offset;
            if !self.text[..sign].ends_with(['[', ' ', '\n', ';', ',', '-']) {
                continue;
            }
            let mut name = leading_name(&self.text[sign + 1..]);
            if !self.text[sign + 1 + name.len()..].starts_with([']', ',', ';']) {
                name = name_in_prose(name);
            }
            let name = sign + 1..sign + 1 + name.len();
            let mut item = ScannedItem::new(name, Voice::Parenthetical, "");
            item.before = done..sign;
            if self.text[item.before.clone()].ends_with('-') {
                (item.voice, item.before.end) = (Voice::WithoutAuthors, sign - 1);
            }
            if let Some(last) = items.last_mut() {
                let between = &self.text[item.before.clone()];
                let (length, separator) = match between.rfind(';') {
                    Some(length) => (length, "; "),
                    None if between.trim_end() == "," => (0, ", "),
                    None => return None,
                };
                last.after = done..done + length;
                (item.separator, item.before.start) = (separator, done + length + 1);
            }
            done = item.name.end;
            items.push(item);
        }
        items.last_mut()?.after = done..range.end;
        if items.iter().any(|item| item.name.is_empty()) {
            return None;
        }
        let spelling = self.spelling_of(&items);
        if spelling != Spelling::Brackets && self.is_markdown_of_its_own(range.clone()) {
            return None;
        }
        let group = ScannedGroup {
            spelling,
            form: Form::Named,
            items,
        };
        Some((group, range.end + 1))
    }

    fn spelling_of(&self, items: &[ScannedItem]) -> Spelling {
        let is_plain = |item: &ScannedItem| {
            let before = self.text[item.before.clone()].trim_start_matches(' ');
            before.is_empty() && item.after.is_empty() && item.voice == Voice::Parenthetical
        };
        let after = &self.text[items[0].after.clone()];
        if !items[0].before.is_empty() || !(after.is_empty() || after.starts_with(',')) {
            Spelling::Aside
        } else if items.iter().all(is_plain) {
            Spelling::Brackets
        } else {
            Spelling::Annotated
        }
    }

    /// Whether brackets with this inside make a link or a note, or cut through code, a tag, a
    /// table's row or a formula.
    fn is_markdown_of_its_own(&self, inside: Range<usize>) -> bool {
        let words = &self.text[inside.clone()];
        let (before, after) = (&self.text[..inside.start - 1], &self.text[inside.end + 1..]);
        let is_defined = |name| (self.verbatim.definitions).contains_key(&normalised_name(name));
        let link_name = self.enclosed(inside.end + 1, ['[', ']']);
        after.starts_with('(')
            || before.ends_with('^')
            || words.starts_with('^')
            || before.ends_with('[') && after.starts_with(']')
            || is_defined(words)
            || link_name.is_some_and(|name| is_defined(&self.text[name]))
            || words.contains(['`', '<', '|'])
            || words.ends_with('\\')
            || words.matches('$').count() % 2 == 1
    }

    /// `@name`, but not in an address such as `a@example.org`.
    fn bare_name(&self, start: usize) -> Option<(ScannedGroup, usize)> {
        let continues_word = |it: char| it.is_alphanumeric() && !is_cjk(it) || "/=^@".contains(it);
        if self.text[..start].ends_with(continues_word) {
            return None;
        }
        let name = start + 1..start + 1 + name_in_prose(&self.text[start + 1..]).len();
        let group = ScannedGroup {
            spelling: Spelling::Bare,
            form: Form::Named,
            items: vec![ScannedItem::new(name.clone(), Voice::Narrative, "")],
        };
        (!name.is_empty()).then_some((group, name.end))
    }
}

/// Letters and digits, with single signs between them. Japanese that follows a Latin letter or a
/// digit is the sentence going on.
fn name_in_prose(text: &str) -> &str {
    let mut end = 0;
    let mut previous = '-';
    for (offset, letter) in text.char_indices() {
        if letter.is_alphanumeric() && !(is_cjk(letter) && previous.is_ascii_alphanumeric()) {
            end = offset + letter.len_utf8();
        } else if !("-_:./+".contains(letter) && previous.is_alphanumeric()) {
            break;
        }
        previous = letter;
    }
    &text[..end]
}
