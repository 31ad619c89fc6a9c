//! Finds the label that a reference names. Start at [`Site::targets`].

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Site;
use crate::diagnostic::{Diagnostic, fault};
use crate::document::{Edition, Kind, Label, Naming, Page, Reference, Title};

/// An ambiguous reference shows at most so many of its meanings.
const MOST_MEANINGS: usize = 4;

/// What a reference names.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Target {
    /// The path in the site of its page. Its id there is the reference's name.
    pub path: Arc<str>,
    /// False if only the original edition has it.
    pub is_in_edition: bool,
    pub kind: Kind,
    /// Such as `1.2`.
    pub number: Option<String>,
    pub title: Title,
}

/// An edition's written labels, by name.
pub(super) struct Index<'a>(FxHashMap<&'a str, Meanings<'a>>);

#[derive(Default)]
struct Meanings<'a> {
    all: Vec<(&'a Page, &'a Label)>,
    /// The first that is no heading, and so must be the only such.
    unique: Option<&'a Label>,
}

impl<'a> Index<'a> {
    pub fn of(edition: &'a Edition, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut index: FxHashMap<&str, Meanings> = FxHashMap::default();
        for page in &edition.pages {
            for label in written(page) {
                let meanings = index.entry(&label.id).or_default();
                // The chapter has reported its own repeats.
                if meanings
                    .all
                    .last()
                    .is_some_and(|(last, _)| last.path == page.path)
                {
                    continue;
                }
                meanings.all.push((page, label));
                if !label.kind.is_heading() {
                    let first = *meanings.unique.get_or_insert(label);
                    // A lemma that two chapters include is still written once.
                    let (here, there) = (&label.place, &first.place);
                    if here.range != there.range || here.source.path != there.source.path {
                        diagnostics.push(label.repeats(first));
                    }
                }
            }
        }
        Self(index)
    }

    fn meanings(&self, name: &str) -> &[(&'a Page, &'a Label)] {
        self.0.get(name).map_or(&[], |meanings| &meanings.all)
    }
}

impl Site<'_> {
    pub(super) fn targets(
        &self,
        edition: usize,
        page: &Page,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Option<Target>> {
        let references = page.chapter.references.iter();
        let found = references.map(|reference| self.target(edition, page, reference));
        found
            .map(|target| target.map_err(|error| diagnostics.push(*error)).ok())
            .collect()
    }

    fn target(
        &self,
        edition: usize,
        page: &Page,
        reference: &Reference,
    ) -> Result<Target, Box<Diagnostic>> {
        let name = &reference.name;
        let own = page
            .chapter
            .ids
            .get(name)
            .map(|index| &page.chapter.labels[*index]);
        if let Some(label) = own.filter(|label| label.naming == Naming::Written) {
            return Ok(Target::new(page, label));
        }
        let mut error = match self.labels[edition].meanings(name) {
            [(page, label)] => return Ok(Target::new(page, label)),
            // Its author could not know that a translation would leave the label out.
            [] if page.is_untranslated && edition > 0 => {
                let target = self.target(0, page, reference)?;
                return Ok(Target {
                    is_in_edition: false,
                    ..target
                });
            }
            [] => {
                let names = self.labels[edition].0.keys().copied();
                let fault = self.suggest(fault!("nothing has the label `{name}`"), name, names);
                Diagnostic::from(fault.hint(format!(
                    "`{{#{name}}}` gives it to a heading, environment, fence or display"
                )))
            }
            meanings => {
                let message = format!(
                    "the label `{name}` is ambiguous: {} chapters have it",
                    meanings.len()
                );
                let mut error =
                    Diagnostic::error(message).hint("give the one that you mean a name of its own");
                let shown = meanings.iter().take(MOST_MEANINGS);
                error.trace.extend(
                    shown.map(|(_, label)| ("it could mean this".to_owned(), label.place.clone())),
                );
                error
            }
        };
        error.place = Some(reference.place.clone());
        Err(Box::new(error))
    }
}

impl Target {
    fn new(page: &Page, label: &Label) -> Self {
        let chapter = page.number.as_deref();
        let number = match label.kind {
            Kind::Chapter => chapter.map(str::to_owned),
            _ => label
                .number
                .as_ref()
                .map(|number| number.in_chapter(chapter)),
        };
        Self {
            path: Arc::clone(&page.path),
            is_in_edition: true,
            kind: label.kind,
            number,
            title: label.title.clone(),
        }
    }
}

fn written(page: &Page) -> impl Iterator<Item = &Label> {
    let labels = page.chapter.labels.iter();
    labels.filter(|label| label.naming == Naming::Written)
}
