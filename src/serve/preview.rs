//! What the server shows, and what it tells an open page. Start at [`Preview::after`].

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use rustc_hash::FxHashSet;
use serde::Serialize;
use tokio::sync::watch;

use crate::diagnostic::{Diagnostic, Severity};
use crate::document::{ChapterFile, Page};
use crate::driver::LoadedBook;
use crate::memo::{Fingerprint, fingerprint};
use crate::site::SiteSnapshot;

/// A page lists no more of the book's problems than this. The terminal has them all.
const MOST_PROBLEMS: usize = 20;

/// The latest preview. There is none until the book has been read.
pub(super) type Previews = watch::Receiver<Option<Preview>>;

#[derive(Clone)]
pub(super) struct Preview {
    pub book: Arc<LoadedBook>,
    pub snapshot: Arc<SiteSnapshot>,
    pub status: PreviewStatus,
    /// The pages that have left the site, by path, each with its [`identity`].
    departed: BTreeMap<Arc<str>, Fingerprint>,
}

/// What an open page is told after each change. `live.js` reads it.
#[derive(Clone, Serialize)]
pub(super) struct PreviewStatus {
    /// Goes up with each preview. It starts from the clock, so it goes up across a restart too.
    pub version: u64,
    /// A page from before this version has another theme, or came from another server.
    pub theme: u64,
    /// The copied files that have changed or gone, each with the version at which it last did.
    pub assets: BTreeMap<String, u64>,
    /// The first of the book's errors, then its warnings, each on one line and in full.
    pub problems: Vec<[String; 2]>,
    pub errors: usize,
    pub warnings: usize,
}

impl Preview {
    pub fn after(
        last: Option<&Self>,
        book: &Arc<LoadedBook>,
        snapshot: &Arc<SiteSnapshot>,
    ) -> Self {
        let status = last.map_or_else(PreviewStatus::first, |last| last.status_of(book));
        Self {
            book: Arc::clone(book),
            snapshot: Arc::clone(snapshot),
            status,
            departed: last.map(|it| it.departed_in(book)).unwrap_or_default(),
        }
    }

    fn departed_in(&self, next: &LoadedBook) -> BTreeMap<Arc<str>, Fingerprint> {
        let mut departed = self.departed.clone();
        let (before, after) = (&self.book.plan.manuscript, next.plan.book());
        if !Arc::ptr_eq(&before.book, after) {
            let after = FxHashSet::from_iter(after.pages().map(|it| &it.path));
            let gone = before.pages().filter(|(it, _)| !after.contains(&it.path));
            departed.extend(gone.map(|it| (Arc::clone(&it.0.path), identity(it))));
            departed.retain(|path, _| !after.contains(path));
        }
        departed
    }

    /// Where the chapter that was at a path is now, if its file has been renamed.
    pub fn successor(&self, path: &str) -> Option<&str> {
        let departed = self.departed.get(path)?;
        let mut pages = self.book.plan.manuscript.pages();
        let (page, _) = pages.find(|it| identity(*it) == *departed)?;
        Some(&page.path)
    }

    fn status_of(&self, next: &LoadedBook) -> PreviewStatus {
        let mut status = self.status.clone();
        status.version += 1;
        if next.plan.theme.fingerprint() != self.book.plan.theme.fingerprint() {
            status.theme = status.version;
        }
        let (before, after) = (&self.book.assets, &next.assets);
        for path in before.keys().chain(after.keys()) {
            if before.get(path) != after.get(path) {
                status.assets.insert(path.clone(), status.version);
            }
        }
        status
    }
}

/// What a page is known by when its path changes: its text, and whether it stands in for a translation.
fn identity((page, chapter): (&Page, &ChapterFile)) -> Fingerprint {
    fingerprint((chapter.bytes(), page.is_untranslated))
}

impl PreviewStatus {
    fn first() -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        let version = now.unwrap_or_default().as_millis() as u64;
        Self {
            version,
            theme: version,
            assets: BTreeMap::new(),
            problems: Vec::new(),
            errors: 0,
            warnings: 0,
        }
    }

    /// Says whether they are different from before.
    pub fn set_problems(&mut self, diagnostics: &[Diagnostic]) -> bool {
        let of = |severity| diagnostics.iter().filter(move |it| it.severity == severity);
        let (errors, warnings) = (of(Severity::Error), of(Severity::Warning));
        let counts = (errors.clone().count(), warnings.clone().count());
        let listed = errors.chain(warnings).take(MOST_PROBLEMS);
        let problems: Vec<_> = listed.map(|it| [it.one_line(), it.report(false)]).collect();
        let is_different = problems != self.problems || counts != (self.errors, self.warnings);
        (self.problems, (self.errors, self.warnings)) = (problems, counts);
        is_different
    }
}
