//! Finds the label that a reference names. Start at [`Linker::targets`].

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ItemPlace, Linker, Page};
use crate::diagnostic::Diagnostic;
use crate::document::interface::LabelSummary;
use crate::document::{Edition, LabelKind, Naming, Title};

/// The error for an ambiguous reference shows at most this many of the labels that it could mean.
const MOST_CANDIDATES: usize = 4;

/// What a reference names.
#[derive(Clone, Debug, Hash)]
pub(crate) struct ReferenceTarget {
    /// The path in the site of its page. Its id there is the reference's name.
    pub path: Arc<str>,
    /// False if only the original edition has it.
    pub is_in_edition: bool,
    pub kind: LabelKind,
    /// Such as `1.2`.
    pub number: Option<String>,
    pub title: Title,
}

/// For each name that is written in an edition, the pages that have it and their labels' indexes.
pub(super) struct LabelIndex<'a>(FxHashMap<&'a str, Vec<(&'a Page, usize)>>);

impl<'a> LabelIndex<'a> {
    pub fn of(edition: &'a Edition) -> Self {
        let mut names: FxHashMap<&str, Vec<(&Page, usize)>> = FxHashMap::default();
        for page in &edition.pages {
            let labels = page.chapter.labels.iter().enumerate();
            for (index, label) in labels.filter(|(_, label)| label.naming == Naming::Written) {
                let namesakes = names.entry(&label.id).or_default();
                // The chapter has reported its own repeats.
                if (namesakes.last()).is_none_or(|(last, _)| last.path != page.path) {
                    namesakes.push((page, index));
                }
            }
        }
        Self(names)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().copied()
    }

    pub fn find(&self, name: &str) -> &[(&'a Page, usize)] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}

impl Linker<'_> {
    pub(super) fn targets(
        &self,
        page: &Page,
        diagnostics: &mut Vec<Diagnostic<ItemPlace>>,
    ) -> Vec<Option<ReferenceTarget>> {
        let follow = |(index, reference)| {
            let place = ItemPlace::Reference(page.file.unwrap_or_default(), index);
            let target = self.meaning(page, reference);
            target.map_err(|it| diagnostics.push(it.at(place))).ok()?
        };
        let references = page.chapter.references.iter();
        references.enumerate().map(follow).collect()
    }

    /// Gives `None` if nothing has the label.
    pub(super) fn target(
        &self,
        edition: usize,
        page: &Page,
        name: &str,
    ) -> Result<Option<ReferenceTarget>, Diagnostic<ItemPlace>> {
        let own = page.chapter.label(name);
        if let Some(label) = own.filter(|label| label.naming == Naming::Written) {
            return Ok(Some(self.target_at(page, label)));
        }
        match self.labels[edition].find(name) {
            [(page, index)] => Ok(Some(self.target_at(page, &page.chapter.labels[*index]))),
            // An untranslated chapter may name a label that the translated ones have left out.
            [] if page.is_untranslated && edition > 0 => {
                let original = self.target(0, page, name)?;
                Ok(original.map(|target| ReferenceTarget {
                    is_in_edition: false,
                    ..target
                }))
            }
            [] => Ok(None),
            candidates => {
                let message = format!(
                    "the label `{name}` is ambiguous: {} chapters have it",
                    candidates.len()
                );
                let mut error =
                    Diagnostic::error(message).hint("give the one that you mean a name of its own");
                for (page, index) in candidates.iter().take(MOST_CANDIDATES) {
                    let place = ItemPlace::Label(page.file.unwrap_or_default(), *index);
                    error.trace.push(("it could mean this".to_owned(), place));
                }
                Err(error)
            }
        }
    }

    fn target_at(&self, page: &Page, label: &LabelSummary) -> ReferenceTarget {
        let number = match label.kind {
            LabelKind::Chapter => page.number.as_deref().map(str::to_owned),
            _ => self.number_text(page, label, 0),
        };
        ReferenceTarget {
            path: Arc::clone(&page.path),
            is_in_edition: true,
            kind: label.kind,
            number,
            title: label.title.clone(),
        }
    }
}
