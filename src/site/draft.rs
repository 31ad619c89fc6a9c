//! A site with the results known at one moment, drawn on request. Start at [`Draft::render`].

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Plan;
use super::outputs::Output;
use crate::diagnostic::{Diagnostic, Severity};
use crate::render::pages::Generated;
use crate::render::prose::{self, Body, Style, View};
use crate::run::{Results, States, Tally};
use crate::source::SourcePath;

pub(crate) struct Draft {
    pub plan: Arc<Plan>,
    pub results: Results,
    /// One for each of the plan's pages.
    drawings: Vec<Arc<Drawing>>,
}

/// What a file of the site holds.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// HTML that mexbook drew.
    Page(String),
    Bytes(Cow<'static, [u8]>),
    /// A copy of this file, which may be too large to hold.
    Copy(SourcePath),
}

impl Content {
    pub fn is_copy(&self) -> bool {
        matches!(self, Self::Copy(_))
    }
}

/// A chapter's body for given states of its cells, once it has been asked for.
pub(super) struct Drawing {
    states: States,
    body: OnceLock<Body>,
}

/// The drawings of the last draft, by the fingerprints of their page, states and theme.
#[derive(Default)]
pub(super) struct Drawings(FxHashMap<[[u8; 32]; 3], Arc<Drawing>>);

impl Drawings {
    /// A drawing for each page: the last draft's, where nothing that it sees has changed.
    pub fn renew(&mut self, plan: &Plan, states: Vec<States>) -> Vec<Arc<Drawing>> {
        let mut last = std::mem::take(&mut self.0);
        let theme = plan.theme_fingerprint.into();
        let mut drawings = Vec::with_capacity(states.len());
        for (page, states) in plan.pages().zip(states) {
            let key = [page.fingerprint, states.fingerprint, theme];
            let body = OnceLock::new();
            let drawing = last
                .remove(&key)
                .unwrap_or_else(|| Arc::new(Drawing { states, body }));
            self.0.insert(key, Arc::clone(&drawing));
            drawings.push(drawing);
        }
        drawings
    }
}

impl Draft {
    pub(super) fn new(plan: Arc<Plan>, results: Results, drawings: Vec<Arc<Drawing>>) -> Self {
        Self {
            plan,
            results,
            drawings,
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.plan.outputs.0.contains_key(path)
    }

    /// The file at a path in the site, if there is one. Only a faulty template can fail.
    pub fn render(&self, path: &str) -> Option<Result<Content, Diagnostic>> {
        Some(self.content(self.plan.outputs.0.get(path)?))
    }

    /// Every file of the site in order of path, or the faults of the templates.
    pub fn render_all(&self) -> Result<Vec<(Arc<str>, Content)>, Vec<Diagnostic>> {
        // A print view takes several times its own size to make. The chapters' pages come after,
        // so that they reuse that memory.
        let (chapters, others): (Vec<_>, Vec<_>) = (self.plan.outputs.0.iter())
            .partition(|(_, output)| matches!(output, Output::Chapter { .. }));
        let (mut files, mut errors) = (Vec::new(), Vec::new());
        for outputs in [others, chapters] {
            let render = |(path, output)| (Arc::clone(path), self.content(output));
            for (path, content) in Vec::from_par_iter(outputs.into_par_iter().map(render)) {
                match content {
                    Ok(content) => files.push((path, content)),
                    Err(error) => errors.push(error),
                }
            }
        }
        files.sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
        if errors.is_empty() {
            Ok(files)
        } else {
            Err(errors)
        }
    }

    /// What is wrong with the plan and the cells.
    pub fn faults_before_drawing(&self) -> Vec<Diagnostic> {
        let cells = self.drawings.iter().flat_map(|it| it.states.errors());
        self.plan.diagnostics.iter().chain(cells).cloned().collect()
    }

    /// What only drawing every chapter reveals, such as bad TeX.
    pub fn faults_in_drawing(&self) -> Vec<Diagnostic> {
        let bodies = (0..self.plan.editions.len()).flat_map(|edition| self.bodies(edition));
        bodies.flat_map(|body| &body.diagnostics).cloned().collect()
    }

    pub fn tally(&self) -> Tally {
        self.results.tally(&self.plan.scripts)
    }

    fn content(&self, output: &Output) -> Result<Content, Diagnostic> {
        match *output {
            Output::Chapter { edition, index } => {
                let body = self.body(edition, index);
                let page = self.plan.editions[edition].chapter(index, body);
                page.map(Content::Page)
            }
            Output::Generated { edition, file } => self.generated(edition, file),
            Output::Theme(ref bytes) => Ok(Content::Bytes(bytes.clone())),
            Output::Asset(ref source) => Ok(Content::Copy(source.clone())),
        }
    }

    fn generated(&self, edition: usize, file: Generated) -> Result<Content, Diagnostic> {
        let pages = &self.plan.editions[edition];
        let page = match file {
            Generated::Front => pages.front(),
            Generated::Contents => pages.contents(),
            Generated::NotFound => pages.not_found(),
            Generated::Print => {
                let path = file.path(&self.plan.book.editions[edition]);
                let draw = |index| self.draw(edition, index, View::Print(&path));
                pages.print(&self.indexes(edition).map(draw).collect::<Vec<_>>())
            }
            Generated::Search => {
                let script = pages.search(self.bodies(edition));
                return Ok(Content::Bytes(script.into_bytes().into()));
            }
        };
        page.map(Content::Page)
    }

    fn indexes(&self, edition: usize) -> impl ParallelIterator<Item = usize> {
        (0..self.plan.pages_of(edition).len()).into_par_iter()
    }

    fn bodies(&self, edition: usize) -> Vec<&Body> {
        let body = |index| self.body(edition, index);
        self.indexes(edition).map(body).collect()
    }

    fn body(&self, edition: usize, index: usize) -> &Body {
        let draw = || self.draw(edition, index, View::OwnPage);
        self.drawing(edition, index).body.get_or_init(draw)
    }

    fn drawing(&self, edition: usize, index: usize) -> &Drawing {
        &self.drawings[self.plan.pages_of(edition)][index]
    }

    fn draw(&self, edition: usize, index: usize, view: View) -> Body {
        let states = &self.drawing(edition, index).states.cells;
        let edition = &self.plan.book.editions[edition];
        let style = Style {
            macros: &self.plan.macros,
            messages: &self.plan.theme.messages(&edition.language),
        };
        prose::render(&edition.pages[index], states, style, view)
    }
}

pub(crate) fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|it| it.severity == Severity::Error)
}

/// Puts diagnostics in order of file and place, each once however many pages met it.
pub(crate) fn tidied(lists: impl IntoIterator<Item = Vec<Diagnostic>>) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> = lists.into_iter().flatten().collect();
    let mut seen = FxHashSet::default();
    diagnostics.retain(|diagnostic| seen.insert(diagnostic.report(false)));
    diagnostics.sort_by_key(|diagnostic| {
        let place = diagnostic.place.as_ref();
        place.map(|span| (span.source.path.clone(), span.range.start))
    });
    diagnostics
}
