//! Finds the lines that open and close divisions, and makes headings of them. Start at [`rewrite`].
//!
//! The Markdown parser cannot say which lines are code, as it takes a whole `admonish` fence for
//! code. So this pass follows fences, lists and comments itself, a line at a time.

use std::borrow::Cow;
use std::ops::Range;

use super::super::attributes::label_at;
use super::super::environment::unknown_kind;
use super::super::margin::{CODE_INDENT, Margin};
use super::super::reader::ChapterBuilder;
use super::spellings::{Closing, OpeningLine, opening_line, run_at};
use super::{Marker, Opening};
use crate::budget::limits::NESTING;
use crate::diagnostic::{Diagnostic, fault};
use crate::document::Fold;
use crate::document::lines::{contains_any, lines, trimmed};
use crate::source::Excerpt;

/// What opens and closes the raw HTML that may hold blank lines, and in which nothing is Markdown.
const RAW_BLOCKS: [(&str, &str); 5] = [
    ("<!--", "-->"),
    ("<pre", "</pre>"),
    ("<script", "</script>"),
    ("<style", "</style>"),
    ("<textarea", "</textarea>"),
];

struct Rewriter<'a, 'd> {
    text: &'a Excerpt,
    builder: &'a mut ChapterBuilder<'d>,
    rewritten: Excerpt,
    /// How much of the text has been copied or replaced.
    done: usize,
    markers: Vec<Marker>,
    open: Vec<Division>,
    code: Option<(Closing, Container)>,
    /// Where the raw HTML that is being passed over ends.
    raw_end: usize,
    /// For each of [`RAW_BLOCKS`], whether the rest of the text is known to lack its closing.
    is_never_closed: [bool; RAW_BLOCKS.len()],
    /// The column at which the text of each open list item starts.
    items: Vec<usize>,
    /// Whether the line above is text, which the next can continue with no margin.
    is_in_paragraph: bool,
    /// Whether the lines above may be raw HTML, which only a blank line ends.
    is_in_html: bool,
    /// Whether the line above opened an `ad-kind` fence, or was one of its options.
    is_in_options: bool,
}

/// The quotation or list item that a line is in.
#[derive(Clone, Copy)]
struct Container {
    quotations: usize,
    /// The column at which the item's text starts, or 0 outside lists.
    item: usize,
}

struct Division {
    /// The index of its opening marker.
    number: usize,
    closing: Closing,
    container: Container,
    /// The margin of the lines that are added to it.
    margin: String,
    /// How many bytes of indentation its lines lose. LaTeX's first line of text decides that.
    outdent: Option<usize>,
    start: usize,
}

/// The text with a heading for each opening and closing line, and the markers in order.
pub(in crate::document::markdown) fn rewrite<'a>(
    text: &'a Excerpt,
    builder: &mut ChapterBuilder,
) -> (Cow<'a, Excerpt>, Vec<Marker>) {
    if !contains_any(text.text(), &[":::", "admonish", "ad-", r"\begin{"]) {
        return (Cow::Borrowed(text), Vec::new());
    }
    let mut rewriter = Rewriter {
        text,
        builder,
        rewritten: text.slice(0..0),
        done: 0,
        markers: Vec::new(),
        open: Vec::new(),
        code: None,
        raw_end: 0,
        is_never_closed: Default::default(),
        items: Vec::new(),
        is_in_paragraph: false,
        is_in_html: false,
        is_in_options: false,
    };
    for (start, line) in lines(text.text()) {
        rewriter.line(start..start + line.trim_end().len());
    }
    let end = text.text().len();
    rewriter.forget_from(0, end);
    rewriter.replace(end..end, "");
    (Cow::Owned(rewriter.rewritten), rewriter.markers)
}

impl<'a> Rewriter<'a, '_> {
    fn line(&mut self, line: Range<usize>) {
        let text = self.text.text();
        let lead = self.outdented(line.clone());
        let margin = Margin::of(&lead);
        let content = line.end - (lead.len() - margin.length)..line.end;
        self.is_in_options = self.is_in_options && self.takes_option(content.clone());
        if self.is_in_options
            || line.start < self.raw_end
            || self.is_code(&margin, &text[content.clone()])
        {
            return;
        }
        if !self.is_in_paragraph || content.is_empty() || !margin.items.is_empty() {
            self.leave_containers(&margin, content.clone());
        }
        if content.is_empty() {
            (self.is_in_paragraph, self.is_in_html) = (false, false);
            return;
        }
        let item = self.items.partition_point(|item| *item <= margin.indent);
        let item = self.items[..item].last().copied().unwrap_or(0);
        let is_indented = margin.indent >= item.max(margin.quoted) + CODE_INDENT;
        let is_end = |open: &Division| matches!(&open.closing, Closing::End(end) if text[content.clone()] == *end);
        if is_indented && !self.open.last().is_some_and(is_end) {
            return;
        }
        (self.items).extend(margin.items.iter().map(|item| item.text_column));
        let container = Container {
            quotations: margin.quotations,
            item: margin.items.last().map_or(item, |it| it.text_column),
        };
        self.is_in_html &= margin.items.is_empty();
        self.content(line.start, content, &margin.continued(&lead), container);
    }

    /// Drops the indentation that LaTeX authors give an environment's text, which would make it
    /// code. Gives the line that is left.
    fn outdented(&mut self, line: Range<usize>) -> Cow<'a, str> {
        let text = self.text.text();
        let rest = text[line.clone()].trim_start_matches([' ', '\t', '>']);
        let Some(division) = self.open.last_mut().filter(|_| !rest.is_empty()) else {
            return text[line].into();
        };
        let end = line.end - rest.len();
        let kept = (line.start + division.margin.len()).min(end);
        let spaces = end - kept - text[kept..end].trim_start_matches([' ', '\t']).len();
        let outdent = spaces.min(*division.outdent.get_or_insert(spaces));
        if outdent > 0 {
            self.replace(kept..kept + outdent, "");
        }
        [&text[line.start..kept], &text[kept + outdent..line.end]]
            .concat()
            .into()
    }

    /// Whether a line belongs to the open code fence, which it may close.
    fn is_code(&mut self, margin: &Margin, content: &str) -> bool {
        let Some((closing, container)) = &self.code else {
            return false;
        };
        let is_inside = container.holds(margin, content.is_empty());
        let can_close = margin.items.is_empty()
            && margin.quotations == container.quotations
            && margin.width < container.item.max(margin.quoted) + CODE_INDENT;
        if !is_inside || can_close && closing.length_in(content).is_some() {
            self.code = None;
        }
        is_inside
    }

    /// Forgets the list items that a line is outside of, and the divisions in them.
    fn leave_containers(&mut self, margin: &Margin, content: Range<usize>) {
        let is_blank = content.is_empty();
        while !is_blank && self.items.pop_if(|item| *item > margin.indent).is_some() {}
        let has_ended = |division: &Division| !division.container.holds(margin, is_blank);
        while self.open.last().is_some_and(has_ended) {
            self.forget_from(self.open.len() - 1, content.start);
        }
    }

    /// Reads what follows the margin of a line that is not code.
    fn content(&mut self, line: usize, mut content: Range<usize>, margin: &str, at: Container) {
        let text = &self.text.text()[..content.end];
        if self.takes_label(content.clone()) {
            return;
        }
        if let Some(opening) = opening_line(text, content.start, &self.builder.dialect.kinds)
            && self.has_room(content.clone())
        {
            let rest = trimmed(text, opening.end..content.end);
            if self.is_in_html {
                self.replace(line..line, &format!("{margin}\n"));
            }
            self.open_division(content.start, opening, margin, at);
            if rest.is_empty() {
                return;
            }
            self.replace(self.done..rest.start, &format!("\n{margin}"));
            content = rest;
        }
        let words = &text[content.clone()];
        if let Some((index, length)) = self.closed_by(words) {
            let is_alone = length == words.len() && self.done <= content.start;
            let start = if is_alone { line } else { content.end - length };
            return self.close_division(index, start.max(self.done)..content.end);
        }
        let run = run_at(words);
        if run.starts_with("~~~") || run.starts_with("```") && !words[run.len()..].contains('`') {
            self.code = Some((Closing::Fence(run.to_owned()), at));
        }
        self.is_in_paragraph = self.code.is_none();
        self.is_in_html |= words.starts_with('<');
        self.skip_raw_html(content.start);
    }

    /// The innermost division that a line closes, and the length of the closing.
    fn closed_by(&self, words: &str) -> Option<(usize, usize)> {
        words.strip_suffix([':', '`', '~', '}'])?;
        let mut open = self.open.iter().enumerate().rev();
        open.find_map(|(index, division)| Some((index, division.closing.length_in(words)?)))
    }

    fn skip_raw_html(&mut self, start: usize) {
        let rest = &self.text.text()[start..];
        for (index, (opening, closing)) in RAW_BLOCKS.into_iter().enumerate() {
            if rest.starts_with(opening) && !self.is_never_closed[index] {
                match rest.find(closing) {
                    Some(length) => self.raw_end = start + length,
                    None => self.is_never_closed[index] = true,
                }
            }
        }
    }

    /// Takes a `\label{name}` that stands alone under `\begin{theorem}`.
    fn takes_label(&mut self, content: Range<usize>) -> bool {
        let text = self.text.text();
        if let Some((name, end)) = label_at(text, content.start)
            && end == content.end
            && let Some(Marker {
                opening: Some(opening),
                ..
            }) = self.markers.last_mut()
            && opening.label.is_none()
            && let Some(division) = self.open.last()
            && !self.is_in_paragraph
            && memchr::memchr_iter(b'\n', &text.as_bytes()[division.start..end])
                .nth(1)
                .is_none()
        {
            opening.label = Some(self.text.span(name));
            self.builder.be_lenient(self.text, content.clone());
            self.replace(content, "");
            return true;
        }
        false
    }

    /// Takes a line such as `title: Words`. The heading is still the last thing written, so a
    /// title joins it.
    fn takes_option(&mut self, content: Range<usize>) -> bool {
        let line = self.text.text()[content.clone()].split_once(':');
        let opening = self.markers.last_mut().and_then(|it| it.opening.as_mut());
        let (Some((key, value)), Some(opening)) = (line, opening) else {
            return false;
        };
        match (key, value.trim()) {
            ("title", title) => {
                (self.rewritten).append(self.text, content.end - title.len()..content.end)
            }
            ("collapse", "open") => opening.head.fold = Some(Fold::Open),
            ("collapse", "none") | ("icon" | "color", _) => {}
            ("collapse", _) => opening.head.fold = Some(Fold::Closed),
            _ => return false,
        }
        self.done = content.end;
        true
    }

    fn has_room(&mut self, line: Range<usize>) -> bool {
        let Err(fault) = NESTING.check(self.open.len() + 1) else {
            return true;
        };
        let warning = || Diagnostic::warning(fault.message()).hint("nest this less deeply");
        (self.builder).report_once("nesting", warning, self.text.span(line));
        false
    }

    fn open_division(&mut self, start: usize, line: OpeningLine, margin: &str, at: Container) {
        let place = self.text.span(start..line.end);
        if let Some(name) = &line.unknown {
            let written = &self.text.text()[start..line.end];
            let outcome = line
                .kind
                .map_or("only its text is shown", |_| "it is a note");
            let fault = fault!("`{written}` names no environment, so {outcome}");
            let kinds = &self.builder.dialect.kinds;
            (self.builder).report_once(name, || unknown_kind(fault, name, kinds), place.clone());
        }
        self.is_in_options = line.takes_options;
        self.builder.be_lenient(self.text, start..line.end);
        self.replace(start..line.end, "# ");
        let number = self.markers.len();
        self.markers.push(Marker {
            offset: self.rewritten.text().len() - "# ".len(),
            number,
            opening: Some(Opening {
                kind: line.kind,
                head: line.head,
                label: line.label.map(|name| self.text.span(name)),
                takes_heading: line.takes_heading,
                closing: line.closing.clone(),
                place,
            }),
        });
        self.rewritten.append(self.text, line.title);
        let inherited = self.open.last().and_then(|outer| outer.outdent);
        self.open.push(Division {
            number,
            outdent: match line.closing {
                Closing::End(_) => None,
                _ => inherited.or(Some(0)),
            },
            closing: line.closing,
            container: at,
            margin: margin.to_owned(),
            start,
        });
        (self.is_in_paragraph, self.is_in_html) = (false, false);
    }

    /// The heading gets the margin of the opening line, so that Markdown puts the two side by side.
    fn close_division(&mut self, index: usize, closing: Range<usize>) {
        let division = &self.open[index];
        let (number, item) = (division.number, division.container.item);
        let margin = division.margin.clone();
        self.replace(closing.start..closing.start, "");
        if !self.rewritten.text().ends_with('\n') {
            self.replace(closing.start..closing.start, "\n");
        }
        if self.is_in_html {
            self.replace(closing.start..closing.start, &format!("{margin}\n"));
        }
        self.replace(closing.clone(), &format!("{margin}# "));
        self.markers.push(Marker {
            offset: self.rewritten.text().len() - "# ".len(),
            number,
            opening: None,
        });
        self.forget_from(index, closing.end);
        while self.items.pop_if(|inner| *inner > item).is_some() {}
        (self.is_in_paragraph, self.is_in_html) = (false, false);
    }

    /// Forgets the open divisions from an index on, which end at an offset.
    fn forget_from(&mut self, index: usize, end: usize) {
        let is_fence = |division: &Division| matches!(division.closing, Closing::Fence(_));
        let ended = self.open.split_off(index);
        if let Some(fence) = ended.into_iter().find(is_fence)
            && !self.open.iter().any(is_fence)
        {
            self.builder.be_lenient(self.text, fence.start..end);
        }
    }

    /// Copies the text up to a range, and writes something else for the range.
    fn replace(&mut self, range: Range<usize>, replacement: &str) {
        let start = range.start.max(self.done);
        self.rewritten.append(self.text, self.done..start);
        if !replacement.is_empty() {
            let place = self.text.span(start..start);
            self.rewritten.push(replacement, place);
        }
        self.done = range.end.max(start);
    }
}

impl Container {
    fn holds(self, margin: &Margin, is_blank: bool) -> bool {
        margin.quotations >= self.quotations && (is_blank || margin.indent >= self.item)
    }
}
