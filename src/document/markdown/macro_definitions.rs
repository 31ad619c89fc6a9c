//! Finds a TeX definition with no delimiters round it, as LaTeX and Pandoc allow.
//! Start at [`MaskScanner::macro_definition`].

use super::scanner::{MaskScanner, MaskedSpan};
use crate::document::lines::{first_line, unquoted};

/// The commands that make a definition, and whether release 0.1 read them in prose.
const COMMANDS: [(&str, bool); 7] = [
    (r"\newcommand", true),
    (r"\renewcommand", true),
    (r"\providecommand", false),
    (r"\definecolor", false),
    (r"\def", true),
    (r"\DeclareMathOperator", true),
    (r"\DeclarePairedDelimiter", false),
];

/// A definition is no longer than this, which keeps the scan linear.
const MOST_LINES: usize = 50;

impl MaskScanner<'_> {
    /// It opens a line and ends one. It runs on while a brace is open or its body is yet to come.
    pub fn macro_definition(&self, start: usize) -> Option<MaskedSpan> {
        let rest = &self.text[start..];
        let (name, was_read) = COMMANDS.iter().find(|(name, _)| rest.starts_with(name))?;
        let after = &rest[name.len()..];
        if start != self.line.content || !after.starts_with(['{', '\\', '*']) {
            return None;
        }
        let is_name_braced = after.trim_start_matches('*').starts_with('{');
        let mut braces = Braces::default();
        let mut line_start = start;
        for earlier_lines in 0..MOST_LINES {
            let line = first_line(&self.text[line_start..]);
            let code = braces.read(line).trim_end();
            let end = line_start + line.trim_end().len();
            line_start += line.len() + 1;
            let next = self.text.get(line_start..).unwrap_or_default();
            let (next, _) = unquoted(first_line(next), self.line.quotations);
            let has_body = code.ends_with('}') && braces.closed > usize::from(is_name_braced);
            let is_continued = !has_body && next.trim_start().starts_with(['{', '[']);
            if braces.open == 0 && !is_continued {
                // What was text in release 0.1 gets only a warning for a fault.
                let may_be_text = !was_read || earlier_lines > 0 || !line.trim_end().ends_with('}');
                let masked = MaskedSpan::bare_tex(start..end, may_be_text);
                return code.ends_with('}').then_some(masked);
            }
            if line_start >= self.text.len() || !self.continues_on(line_start, false) {
                break;
            }
        }
        None
    }
}

#[derive(Default)]
struct Braces {
    open: isize,
    /// How many outermost groups have ended.
    closed: usize,
}

impl Braces {
    /// Counts those of a line, and gives it without its comment.
    fn read<'a>(&mut self, line: &'a str) -> &'a str {
        let mut bytes = line.bytes().enumerate();
        // In an address, `%` starts no comment.
        let has_address = line.contains(r"\href") || line.contains(r"\url");
        while let Some((offset, byte)) = bytes.next() {
            match byte {
                b'\\' => drop(bytes.next()),
                b'%' if !has_address => return &line[..offset],
                b'{' => self.open += 1,
                b'}' => {
                    self.open -= 1;
                    self.closed += usize::from(self.open == 0);
                }
                _ => {}
            }
        }
        line
    }
}
