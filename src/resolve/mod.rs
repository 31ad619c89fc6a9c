//! Joins a chapter with the results of its cells and with the rest of the book. Start at [`resolve`].
//!
//! The outcome is one tree in which every value, number and link target is filled in and every
//! macro is expanded. Each form of the book is a printer of that tree, and looks nothing up.

mod addresses;
mod back_matter;
mod citations;
mod computed;
mod definitions;
mod environments;
mod headings;
mod live;
mod notations;
mod phrases;
mod prose;
mod results;
mod solutions;
mod text;
mod titles;
mod tree;
mod typeset;
mod works;

use std::rc::Rc;

pub(crate) use addresses::Address;
pub(crate) use results::BookResults;
pub(crate) use text::{collapsed, plain_line, plain_text};
pub(crate) use titles::{edition_title, resolve_title};
pub(crate) use tree::{
    Caption, Container, ResolvedBlock, ResolvedEnvironment, ResolvedFootnote, ResolvedHeading,
    ResolvedNode, ResolvedSample, Role,
};
pub(crate) use typeset::ResolvedFormula;

use self::prose::Resolver;
use self::typeset::CellOutput;
use crate::cells::BookValues;
use crate::diagnostic::Diagnostic;
use crate::document::{Chapter, Item, Page};
use crate::engine::LivePart;
use crate::exhibit::CellState;
use crate::render::messages::Messages;
use crate::render::tex::{Macros, REFERENCE_SCHEME, Typesetter};

/// What a chapter sees of its book, apart from the link targets that its [`Page`] holds.
#[derive(Clone, Copy)]
pub(crate) struct BookContext<'a> {
    pub macros: &'a Macros,
    /// The theme's words in the edition's language.
    pub messages: &'a Messages,
    /// For the values in the titles that references quote.
    pub results: &'a BookResults,
    /// The book's `[values]`, if its readers may run it.
    pub live: Option<&'a BookValues>,
}

pub(crate) struct ResolvedChapter<'a> {
    /// Plain text: from the front matter, or else the opening heading, or else the contents.
    pub title: String,
    /// Plain text: the front matter's, or else the start of the first paragraph.
    pub description: Option<String>,
    /// The title to show, if the chapter has no opening heading of its own.
    pub added_heading: Option<Vec<ResolvedNode<'a>>>,
    pub nodes: Vec<ResolvedNode<'a>>,
    pub footnotes: Vec<ResolvedFootnote<'a>>,
    /// Where each reference leads, then each link, then each defined name. Those inside formulas
    /// are known by their index here.
    pub references: Vec<Option<Address>>,
    /// What the reader's engine may draw again, in reading order. Empty unless the book is live.
    pub live_parts: Vec<LivePart>,
    /// For the formulas. It knows the chapter's macros, which their errors may mention.
    pub typesetter: Typesetter<'a>,
    /// All the formulas and cell outputs in the tree, apart from those in copies of headings.
    formulas: Vec<Rc<ResolvedFormula<'a>>>,
    outputs: Vec<Rc<CellOutput<'a>>>,
}

/// Resolves a page's chapter, given the state of each of its cells.
pub(crate) fn resolve<'a>(
    page: &'a Page,
    chapter: &'a Chapter,
    states: &'a [CellState],
    context: BookContext<'a>,
) -> ResolvedChapter<'a> {
    let mut resolver = Resolver::new(page, chapter, states, context);
    let mut nodes = match &page.back_matter {
        Some(back_matter) => resolver.back_matter(back_matter),
        None => resolver.top_level(&chapter.nodes),
    };
    let shown = (0..chapter.footnotes.len())
        .filter(|footnote| !chapter.hidden.contains(&Item::Footnote(*footnote)));
    let texts = Vec::from_iter(shown.map(|it| (it, resolver.nodes(&chapter.footnotes[it].nodes))));
    let footnotes = texts.into_iter().map(|(footnote, nodes)| ResolvedFootnote {
        nodes,
        mentions: resolver.mentions(footnote),
    });
    let footnotes = footnotes.collect();
    nodes.extend(resolver.moved_solutions());
    nodes.extend(resolver.own_references());

    let is_written = |title: &String| !title.is_empty();
    let title = (chapter.title.clone().filter(is_written))
        .or_else(|| text::opening_heading(&nodes).filter(is_written))
        .unwrap_or_else(|| plain_text(&resolve_title(&page.title, states, &resolver.typesetter)));
    let references = 0..chapter.references.len();
    ResolvedChapter {
        title,
        description: (chapter.description.clone()).or_else(|| text::description(&nodes)),
        added_heading: resolver.added_heading(),
        nodes,
        footnotes,
        references: references
            .map(|it| Address::of_reference(page, chapter, it))
            .chain((0..chapter.links.len()).map(|it| Some(Address::of_link(page, chapter, it))))
            .chain(resolver.definitions.addresses.into_iter().map(Some))
            .collect(),
        live_parts: resolver.live_parts,
        typesetter: resolver.typesetter,
        formulas: resolver.formulas,
        outputs: resolver.outputs,
    }
}

impl ResolvedChapter<'_> {
    /// The bad TeX in the chapter and in its values. Failed cells are for the caller to report.
    ///
    /// Some faults show only when a formula is laid out. Those that a printer has met are
    /// remembered, so calling this after printing lays nothing out again.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let formulas = self.formulas.iter();
        let in_formulas = formulas.filter_map(|formula| formula.diagnostic(&self.typesetter));
        let in_outputs = self.outputs.iter().flat_map(|output| output.diagnostics());
        in_formulas.chain(in_outputs).collect()
    }
}
