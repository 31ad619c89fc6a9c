//! A whole block as HTML: its outputs or its state, and its code. Start at [`Block::html`].

use std::ops::Range;

use super::HtmlWriter;
use crate::diagnostic::Diagnostic;
use crate::exhibit::{CellState, Exhibit, Listing, Notation, PickerWords, Shown};
use crate::render::code::highlighted_calc;
use crate::render::escape::Escaped;
use crate::render::exhibits::Block;
use crate::render::notation::sentence_text;
use crate::render::tex::Typesetter;

/// The start of the tag round a statement that a name leads to. The page adds its id.
pub(crate) const DEFINITION_TAG: &str = r#"<span class="definition""#;

/// A block's HTML in three parts, so that a figure with its caption can be put round the outputs.
pub(crate) struct BlockHtml {
    pub opening: String,
    pub outputs: String,
    pub closing: String,
}

impl Block<'_> {
    /// The block as one element, or `None` if there is nothing to see or to link to.
    pub fn html(&self, typesetter: &Typesetter) -> Option<BlockHtml> {
        let listing = self.fitting_listing();
        let is_silent = !self.is_figure && self.shows_nothing();
        if is_silent && listing == Listing::Hide {
            return None;
        }
        let [mut opening, mut outputs, mut closing] = [typesetter; 3].map(HtmlWriter::new);
        let part = self.live_part.map(|part| format!(r#" data-part="{part}""#));
        write!(
            opening,
            r#"<div class="block wide"{}>"#,
            part.unwrap_or_default()
        );
        outputs.answer_style = self.answer_style;
        outputs.state(self.state, self.picker);
        match listing {
            Listing::Show => opening.code(self),
            Listing::Fold => closing.folded_code(self, is_silent),
            Listing::Hide => {}
        }
        write!(closing, "</div>");
        Some(BlockHtml {
            opening: opening.html,
            outputs: outputs.html,
            closing: closing.html,
        })
    }

    /// The coloured code in a range that cuts no token in two.
    fn highlighted(&self, part: Range<usize>) -> String {
        let first = (self.tokens).partition_point(|(range, _)| range.start < part.start);
        let tokens = self.tokens[first..].iter();
        let tokens: Vec<_> = tokens
            .take_while(|(range, _)| range.end <= part.end)
            .map(|(range, kind)| (range.start - part.start..range.end - part.start, *kind))
            .collect();
        highlighted_calc(&self.code[part], &tokens)
    }

    fn shows_nothing(&self) -> bool {
        match self.state {
            CellState::Shown(_) => self.exhibits().next().is_none(),
            CellState::NotEvaluated => self.listing == Listing::Hide,
            _ => false,
        }
    }
}

impl HtmlWriter<'_> {
    fn state(&mut self, state: &CellState, words: &PickerWords) {
        match state {
            CellState::Shown(shown) => match &**shown {
                Shown::Block(exhibits) => self.exhibits(exhibits),
                Shown::Cases { name, cases } => self.picker(name, cases, words),
                Shown::Inline { value, .. } => self.exhibit(&Exhibit::Formula(value.clone())),
            },
            CellState::Failed(diagnostic) => self.failure(diagnostic),
            CellState::ExpectedFailure(diagnostic) => self.expected_failure(diagnostic),
            CellState::Running => self.notice("running"),
            CellState::Skipped => self.notice("skipped"),
            CellState::NotEvaluated => self.notice("not-evaluated"),
        }
    }

    fn notice(&mut self, state: &str) {
        let id = format!("block.{state}");
        let words = Escaped(self.messages.word(&id));
        write!(self, r#"<p class="notice {state}">{words}</p>"#);
    }

    fn failure(&mut self, diagnostic: &Diagnostic) {
        write!(
            self,
            r#"<div class="failure"><p class="tag">{}</p><pre tabindex="0">{}</pre></div>"#,
            self.word("block.failed"),
            Escaped(&diagnostic.report(false))
        );
    }

    /// An expected error, without the file and line that only its author cares about.
    fn expected_failure(&mut self, diagnostic: &Diagnostic) {
        let heading = self.word("block.refused");
        write!(self, r#"<div class="lesson"><p class="tag">{heading}</p>"#);
        let hints = diagnostic.hints.iter();
        let hints = hints.map(|hint| (r#" class="hint""#, hint));
        for (class, sentence) in [("", &diagnostic.message)].into_iter().chain(hints) {
            let (language, words) = match self.messages.refusal(sentence) {
                Some(message) => ("", sentence_text(&message, self.messages)),
                None => (r#" lang="en""#, sentence.clone()),
            };
            write!(self, "<p{class}{language}>{}</p>", with_code_spans(&words));
        }
        write!(self, "</div>");
    }

    /// Each case follows its radio button, so a style sheet alone can show the chosen one. The
    /// form keeps the buttons apart from those of other pickers, and its method submits nothing
    /// when Enter is pressed in an answer box.
    fn picker(&mut self, name: &str, cases: &[(Notation, Vec<Exhibit>)], words: &PickerWords) {
        let label = match &words.label {
            Some(label) => Escaped(label).to_string(),
            None => self.plain(&Notation::name(name)) + " =",
        };
        write!(self, r#"<form class="picker" method="dialog">"#);
        write!(self, r#"<span aria-hidden="true">{label}</span>"#);
        for (index, (value, exhibits)) in cases.iter().enumerate() {
            let case = match words.case(index, cases.len()) {
                Some(case) => Escaped(case).to_string(),
                None => self.plain(value),
            };
            write!(
                self,
                "<label><input type=\"radio\" name=\"case\"{}>\
                 <span class=\"variable\">{label} </span>{case}</label>",
                if index == 0 { " checked" } else { "" },
            );
            self.stack(exhibits);
        }
        write!(self, "</form>");
    }

    fn code(&mut self, block: &Block) {
        write!(self, r#"<pre tabindex="0"><code class="language-calc">"#);
        let mut done = 0;
        for range in &block.definitions {
            let [before, statement] =
                [done..range.start, range.clone()].map(|it| block.highlighted(it));
            write!(self, "{before}{DEFINITION_TAG}>{statement}</span>");
            done = range.end;
        }
        let rest = block.highlighted(done..block.code.len());
        write!(self, "{rest}</code></pre>");
    }

    /// A block that shows nothing else gives its first line, so that the reader knows what it holds.
    fn folded_code(&mut self, block: &Block, is_silent: bool) {
        if is_silent {
            let first_line = block.code.trim().lines().next().unwrap_or_default();
            write!(
                self,
                r#"<details class="listing silent"><summary>{} <samp>{}</samp></summary>"#,
                self.word("block.definitions"),
                Escaped(first_line)
            );
        } else {
            let label = self.word("block.code");
            write!(
                self,
                r#"<details class="listing"><summary>{label}</summary>"#
            );
        }
        self.code(block);
        write!(self, "</details>");
    }
}

/// A diagnostic's sentence, with what it quotes in backticks set as code.
fn with_code_spans(sentence: &str) -> String {
    let mut html = String::new();
    let mut rest = sentence;
    while let Some((before, after)) = rest.split_once('`')
        && let Some((quoted, after)) = after.split_once('`')
    {
        html += &format!("{}<code>{}</code>", Escaped(before), Escaped(quoted));
        rest = after;
    }
    html + &Escaped(rest).to_string()
}
