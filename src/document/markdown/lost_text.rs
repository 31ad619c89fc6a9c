//! Warns where Markdown's rules would silently drop or ignore what an author wrote.

use std::ops::Range;

use pulldown_cmark::RefDefs;

use super::raw_html;
use super::reader::MarkdownReader;
use super::scanner::VALUE_OPENING;
use crate::diagnostic::Diagnostic;

impl MarkdownReader<'_, '_> {
    /// Markdown takes a fence or an environment directly under a line of HTML for more HTML.
    pub fn warn_of_code_in_html(&mut self, range: Range<usize>) {
        let html = &self.original()[range.clone()];
        let tags = raw_html::tags(html).into_iter().map(|tag| tag.range);
        let mut start = 0;
        for tag in tags.chain(std::iter::once(html.len()..html.len())) {
            for opening in ["```calc", "~~~calc", VALUE_OPENING, ">[!", "> [!"] {
                if let Some(offset) = html[start..tag.start].find(opening) {
                    let found = range.start + start + offset;
                    let lost = if opening.starts_with('>') {
                        "an environment"
                    } else {
                        "evaluated"
                    };
                    let warning = Diagnostic::warning(format!(
                        "this is inside raw HTML, so it is not {lost}"
                    ))
                    .hint("leave a blank line between the HTML tag and the Markdown");
                    return self.report(warning, found..found + opening.len());
                }
            }
            start = tag.end;
        }
    }

    /// Markdown takes `[!theorem]: Bouton` and `[@eq]: text` for link definitions, and hides them.
    /// `[@name]: https://…` is a real definition, and gets no warning.
    pub fn warn_of_definitions(&mut self, definitions: &RefDefs) {
        let mut definitions: Vec<_> = definitions.iter().collect();
        definitions.sort_by_key(|(_, definition)| definition.span.start);
        for (name, definition) in definitions {
            if name.starts_with('!') || name.starts_with('@') && !definition.dest.contains('/') {
                let message = format!(
                    "Markdown takes this line to define a link `[{name}]`, and does not show it"
                );
                let warning =
                    Diagnostic::warning(message).hint(r"remove the colon, or write it `\:`");
                self.report(warning, definition.span.clone());
            }
        }
    }

    /// `rest` is the part of a table's row after its last cell.
    pub fn warn_of_extra_cells(&mut self, rest: Range<usize>) {
        let extra = self.shadow.get(rest.clone()).unwrap_or_default();
        if extra.contains(|letter: char| letter != '|' && !letter.is_whitespace()) {
            let warning = Diagnostic::warning(
                "this row has more cells than the table's header, and they are not shown",
            )
            .hint(r"add a column, or write a bar inside a cell as `\|`");
            self.report(warning, rest.start..rest.start + extra.trim_end().len());
        }
    }
}
