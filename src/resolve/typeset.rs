//! The parts of the tree that hold TeX, and their faults. Start at [`ResolvedFormula`].
//!
//! Laying out TeX is the costliest step of a build, and is also how most of its faults are found.
//! So each part notes its faults when it is first drawn, and is checked only if it never was.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::notations::{Appearance, each_notation, each_tex};

use crate::diagnostic::{Diagnostic, Fault, Severity};
use crate::document::{Diagram, Formula};
use crate::exhibit::{CellState, Notation};
use crate::render::messages::Messages;
use crate::render::notation::{self, is_large};
use crate::render::tex::{DefinitionLinks, ExpandedTex, Macros, MathStyle, TexError, Typesetter};
use crate::source::{Excerpt, Span};

/// The search knows about this many bytes of one block, so that a huge table does not slow it.
const MOST_BYTES: usize = 20_000;

pub(crate) struct ResolvedFormula<'a> {
    expanded: Result<ExpandedTex<'a>, TexError>,
    /// Rough plain text.
    pub text: String,
    /// Where it is written. A formula in a quoted title has no place, and its faults are ignored.
    pub source: Option<&'a Formula>,
    fault: OnceCell<Option<TexError>>,
}

/// What a cell shows, with the macros that its `tex(…)` values may use.
pub(crate) struct CellOutput<'a> {
    state: &'a CellState,
    code: Option<&'a Excerpt>,
    /// For a diagram, which has no code.
    fence: Option<&'a Span>,
    macros: Macros,
    links: DefinitionLinks,
    messages: &'a Messages,
    faults: OnceCell<Vec<Fault>>,
}

impl<'a> ResolvedFormula<'a> {
    pub(super) fn new(
        expanded: Result<ExpandedTex<'a>, TexError>,
        text: String,
        source: Option<&'a Formula>,
    ) -> Self {
        Self {
            expanded,
            text,
            source,
            fault: OnceCell::new(),
        }
    }

    pub fn html(&self, typesetter: &Typesetter) -> Result<String, TexError> {
        let html = typesetter.html(self.expanded.as_ref().map_err(Clone::clone)?);
        self.fault.get_or_init(|| html.as_ref().err().cloned());
        html
    }

    /// As TeX for another tool, unless it is faulty.
    pub fn portable_source(&self, typesetter: &Typesetter, layout: MathStyle) -> Option<String> {
        let expanded = self.expanded.as_ref().ok()?;
        typesetter.check(expanded).ok()?;
        Some(expanded.portable_source(layout))
    }

    pub(super) fn diagnostic(&self, typesetter: &Typesetter) -> Option<Diagnostic> {
        let fault = self.fault.get_or_init(|| match &self.expanded {
            Ok(expanded) => typesetter.check(expanded).err(),
            Err(error) => Some(error.clone()),
        });
        let (fault, source) = fault.as_ref().zip(self.source)?;
        let mut diagnostic = fault.relocate(|range| Some(source.tex.span(range.clone())));
        if let Some(text) = &source.as_text {
            diagnostic.severity = Severity::Warning;
            diagnostic = diagnostic.hint(match text.starts_with('$') {
                true => r"this is shown as text; write `\$` for a dollar sign",
                false => "this is shown as text",
            });
        }
        Some(diagnostic)
    }
}

impl<'a> CellOutput<'a> {
    /// `typesetter` has the macros that are defined where the output stands.
    pub(super) fn new(
        state: &'a CellState,
        code: Option<&'a Excerpt>,
        typesetter: &Typesetter<'a>,
    ) -> Self {
        // Holding the macros makes the next definition copy them all, so only an output that holds
        // TeX keeps them.
        let mut macros = None;
        each_notation(state, &mut |notation, _| {
            each_tex(notation, |_| macros = Some(typesetter.macros().clone()));
        });
        Self {
            state,
            code,
            fence: None,
            macros: macros.unwrap_or_default(),
            links: DefinitionLinks::new(),
            messages: typesetter.messages(),
            faults: OnceCell::new(),
        }
    }

    pub(super) fn of_diagram(diagram: &'a Diagram, typesetter: &Typesetter<'a>) -> Self {
        Self {
            fence: Some(&diagram.place),
            ..Self::new(&diagram.state, None, typesetter)
        }
    }

    pub(super) fn with_links(self, links: DefinitionLinks) -> Self {
        Self { links, ..self }
    }

    /// Lends a typesetter to `draw`, which must draw the whole output with it.
    pub fn draw<T>(&self, draw: impl FnOnce(&Typesetter) -> T) -> T {
        let typesetter =
            Typesetter::new(&self.macros, self.messages).with_links(self.links.clone());
        let drawn = draw(&typesetter);
        self.faults.get_or_init(|| typesetter.take_faults());
        drawn
    }

    /// What it shows, for the search: each formula, label and entry once, in order. Answers are left out.
    pub fn text(&self) -> String {
        let (mut text, mut seen) = (String::new(), HashSet::new());
        each_notation(self.state, &mut |notation, appearance| {
            if text.len() >= MOST_BYTES || matches!(appearance, Appearance::Concealed) {
                return;
            }
            let words = notation::text(notation, self.messages);
            if !seen.contains(&words) {
                text.extend([&words[..words.floor_char_boundary(MOST_BYTES)], "; "]);
                seen.insert(words);
            }
        });
        text
    }

    pub(super) fn faults(&self) -> &[Fault] {
        self.faults.get_or_init(|| {
            let typesetter = Typesetter::new(&self.macros, self.messages);
            each_notation(self.state, &mut |notation, appearance| match appearance {
                Appearance::Formula(layout) if !is_large(notation) => {
                    typesetter.check_notation(notation, layout);
                }
                Appearance::Concealed if !is_large(notation) => {
                    typesetter.check_notation(notation, MathStyle::Inline);
                }
                _ => each_tex(notation, |tex: &Notation| {
                    typesetter.check_notation(tex, MathStyle::Inline);
                }),
            });
            typesetter.take_faults()
        })
    }

    /// The faults, placed at the cell's first `tex(`. Those of a diagram are only warnings.
    pub(super) fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.faults().iter().filter_map(|fault| {
            if let Some(fence) = self.fence {
                return Some(Diagnostic::warning(fault.message()).at(fence.clone()));
            }
            let code = self.code?;
            let start = code.text().find("tex(").unwrap_or(0);
            Some(Diagnostic::from(fault.clone()).at(code.span(start..code.text().len())))
        })
    }
}
