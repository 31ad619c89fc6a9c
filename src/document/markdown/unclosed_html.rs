//! Shows as text the raw HTML that is never closed, and so would swallow the rest of its page.
//! Start at [`disguise_unclosed_html`].

use std::ops::Range;

use super::raw_html::{html_name, read_tag, starts_tag};
use super::reader::MarkdownReader;
use super::scanner::{MaskedKind, MaskedSpan};
use super::verbatim::Verbatim;
use crate::diagnostic::Diagnostic;

/// Openings with their closings. Nothing between the two is a tag.
const HOLDING_TEXT: [(&str, &str); 13] = [
    ("<!--", "-->"),
    ("<?", "?>"),
    ("<![cdata[", "]]>"),
    ("<iframe", "</iframe"),
    ("<noembed", "</noembed"),
    ("<noframes", "</noframes"),
    ("<noscript", "</noscript"),
    ("<plaintext", "</plaintext"),
    ("<script", "</script"),
    ("<style", "</style"),
    ("<textarea", "</textarea"),
    ("<title", "</title"),
    ("<xmp", "</xmp"),
];

/// The elements that hide what follows, or that the end of the element round them does not close.
const HOLDING_TAGS: [(&str, &str); 9] = [
    ("<audio", "</audio"),
    ("<canvas", "</canvas"),
    ("<dialog", "</dialog"),
    ("<object", "</object"),
    ("<pre", "</pre"),
    ("<select", "</select"),
    ("<table", "</table"),
    ("<template", "</template"),
    ("<video", "</video"),
];

/// The first opening of its kind that is never closed.
pub(super) struct UnclosedHtml {
    opening: Range<usize>,
    closing: &'static str,
    /// Each `<` that is shown as text: its own, and those of later openings of the kind.
    signs: Vec<usize>,
}

/// Hides the `<` of each such opening from the parser, and parses the text that results.
pub(super) fn disguise_unclosed_html(text: &mut String) -> (Verbatim, Vec<UnclosedHtml>) {
    let mut all = Vec::new();
    let mut verbatim = Verbatim::find(text);
    // What one opening swallowed may hold an opening of another kind.
    for _ in 0..HOLDING_TEXT.len() + HOLDING_TAGS.len() {
        let found = find_unclosed(text, &verbatim.html);
        let signs: Vec<_> = found.iter().flat_map(|it| it.signs.clone()).collect();
        all.extend(found);
        if signs.is_empty() {
            break;
        }
        for sign in signs {
            text.replace_range(sign..sign + 1, ";");
        }
        verbatim = Verbatim::find(text);
    }
    (verbatim, all)
}

fn find_unclosed(text: &str, ranges: &[Range<usize>]) -> Vec<UnclosedHtml> {
    if ranges.is_empty() {
        return Vec::new();
    }
    let text = text.to_ascii_lowercase();
    // A browser sees only the raw HTML. A `-->` in prose reaches it escaped.
    let mut html = " ".repeat(text.len());
    for range in ranges {
        html.replace_range(range.clone(), &text[range.clone()]);
    }
    let kinds = HOLDING_TEXT.into_iter().chain(HOLDING_TAGS);
    let last_closing = |closing| memchr::memmem::rfind(html.as_bytes(), str::as_bytes(closing));
    let kinds: Vec<_> = kinds.map(|it| (it, last_closing(it.1))).collect();
    let mut found: Vec<UnclosedHtml> = Vec::new();
    let mut reported = Vec::new();
    let mut done = 0;
    for range in ranges {
        for start in memchr::memchr_iter(b'<', text[range.clone()].as_bytes()) {
            let start = range.start + start;
            if start < done {
                continue;
            }
            let mut kinds = kinds.iter();
            match kinds.find(|((opening, _), _)| opens(&text[start..], opening)) {
                Some((kind, Some(last))) if *last > start && HOLDING_TEXT.contains(kind) => {
                    done = start + html[start..].find(kind.1).unwrap_or(0);
                }
                Some((_, Some(last))) if *last > start => {}
                Some((kind, _)) if reported.contains(kind) => {}
                Some((kind, _)) => {
                    reported.push(*kind);
                    found.push(UnclosedHtml::of_kind(&text, start, *kind));
                }
                None if starts_tag(&text[start + 1..range.end]) => {
                    done = pass_tag(&text[..range.end], start, &mut found);
                }
                None => {}
            }
        }
    }
    found
}

fn opens(text: &str, opening: &str) -> bool {
    let is_element = opening[1..].starts_with(char::is_alphabetic);
    text.starts_with(opening) && (!is_element || html_name(&text[1..]) == &opening[1..])
}

/// Gives the end of a tag, and notes one that its block of raw HTML leaves unfinished.
fn pass_tag(block: &str, start: usize, found: &mut Vec<UnclosedHtml>) -> usize {
    match read_tag(block, start) {
        Ok(tag) => tag.range.end,
        Err(end) if end < block.len() => end,
        Err(end) => {
            // Without an open quotation mark it ends at the next tag, and hides no more.
            let is_quoting = |quote| block[start..].matches(quote).count() % 2 == 1;
            let swallows = is_quoting('"') || is_quoting('\'');
            found.push(UnclosedHtml {
                opening: start..start + 1 + html_name(&block[start + 1..]).len(),
                closing: "",
                signs: swallows.then_some(start).into_iter().collect(),
            });
            end
        }
    }
}

impl UnclosedHtml {
    fn of_kind(text: &str, start: usize, (opening, closing): (&str, &'static str)) -> Self {
        let later = text[start..].match_indices(opening).map(|it| start + it.0);
        Self {
            opening: start..start + opening.len(),
            closing,
            signs: later.filter(|it| opens(&text[*it..], opening)).collect(),
        }
    }

    pub fn masked_spans(&self) -> impl Iterator<Item = MaskedSpan> {
        let signs = self.signs.iter();
        signs.map(|sign| MaskedSpan::whole(*sign..sign + 1, MaskedKind::LessThan))
    }
}

impl MarkdownReader<'_, '_> {
    pub fn warn_of_unclosed_html(&mut self, unclosed: &[UnclosedHtml]) {
        for html in unclosed {
            let opening = &self.original()[html.opening.clone()];
            let end = if html.closing.starts_with('<') {
                ">"
            } else {
                ""
            };
            let closing = format!("{}>", html.closing.trim_end_matches('>'));
            let warning = || {
                Diagnostic::warning(format!("this `{opening}{end}` is never closed")).hint(format!(
                    "close it with `{closing}`, or write `&lt;` for a `<` that is text"
                ))
            };
            self.report_once(opening, warning, html.opening.clone());
        }
        let swallowing = unclosed.iter().filter_map(|html| html.signs.first());
        if let Some(first) = swallowing.min() {
            (self.builder).be_lenient(self.text, *first..self.shadow.len());
        }
    }
}
