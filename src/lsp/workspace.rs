//! One book, with the editor's text for its open files. Start at [`Workspace::update`].

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::diagnostics::by_uri;
use super::places::{range_of, uri_of};
use super::transport::send;
use crate::diagnostic::Fault;
use crate::disk::{Changes, book_around};
use crate::driver::{Goal, LoadedBook, Project, Setup};
use crate::run::Lifetime;
use crate::site::SiteSnapshot;
use crate::source::{Source, SourcePath, Span};

/// A block that ends within this time has its errors published with those of the text.
const PATIENCE: Duration = Duration::from_millis(30);

pub(super) struct Workspace {
    root: PathBuf,
    pub project: Project,
    /// By URI, as the editor spells it.
    pub documents: BTreeMap<String, Document>,
    pub is_outdated: bool,
    book: LoadedBook,
    pub snapshot: SiteSnapshot,
    /// How many cells had finished when the snapshot was taken.
    finished_cells: u64,
    is_published: bool,
    /// What the editor has been told of each file.
    told: BTreeMap<String, Vec<Value>>,
}

pub(super) struct Document {
    real: PathBuf,
    pub source: Arc<Source>,
}

impl Document {
    pub fn new(real: &Path, root: &Path, text: &str) -> Option<Self> {
        let path = SourcePath::new(real.strip_prefix(root).ok()?.to_str()?);
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Some(Self {
            real: real.to_owned(),
            source: Source::new(path, text.replace('\r', "\n")),
        })
    }
}

/// The nearest folder round a file that has `book.toml`, or else that has it in `content` or
/// `src`, or else its own folder.
pub(super) fn book_root(file: &Path) -> Option<&Path> {
    let folder = file.parent()?;
    let holds_chapters = |it: &&Path| it.ends_with("content") || it.ends_with("src");
    book_around(folder)
        .or_else(|| folder.ancestors().find(holds_chapters)?.parent())
        .or(Some(folder))
}

impl Workspace {
    pub fn open(root: &Path) -> Result<Self, Fault> {
        // The cache is left alone, since it lacks the values that a hover shows.
        let mut project = Project::open(Setup::new(root, Goal::Check), Lifetime::Session)?;
        let book = project.read(Changes::default());
        project.execute(&book);
        Ok(Self {
            root: root.to_owned(),
            snapshot: project.site.snapshot(&book.plan),
            project,
            documents: BTreeMap::new(),
            is_outdated: true,
            book,
            finished_cells: 0,
            is_published: false,
            told: BTreeMap::new(),
        })
    }

    /// Brings the snapshot up to date, and says whether any cell is still running.
    pub fn update(&mut self) -> bool {
        let was_outdated = std::mem::take(&mut self.is_outdated);
        if was_outdated {
            let texts = self.documents.values();
            let texts = texts.map(|it| (it.real.clone(), it.source.text.as_bytes().into()));
            let (paths, unsaved) = (None, texts.collect());
            self.book = self.project.read(Changes { paths, unsaved });
            self.project.execute(&self.book);
            self.project.site.runner.catch_up(PATIENCE);
        }
        let runner = &mut self.project.site.runner;
        let is_running = !runner.is_finished();
        runner.add_worker_if_stalled();
        let finished_cells = runner.finished_cells();
        if was_outdated || finished_cells != self.finished_cells {
            self.finished_cells = finished_cells;
            self.snapshot = self.project.site.snapshot(&self.book.plan);
            self.is_published = false;
        }
        is_running
    }

    /// Sends the diagnostics that have changed, and says whether there was a new snapshot.
    pub fn publish(&mut self) -> bool {
        if std::mem::replace(&mut self.is_published, true) {
            return false;
        }
        let now = match self.documents.is_empty() {
            true => BTreeMap::new(),
            false => by_uri(self),
        };
        let cleared = self.told.keys().filter(|uri| !now.contains_key(*uri));
        let cleared = cleared.map(|uri| (uri, &[][..]));
        let changed = now
            .iter()
            .filter(|(uri, it)| self.told.get(*uri) != Some(it));
        for (uri, diagnostics) in changed.map(|(uri, it)| (uri, &it[..])).chain(cleared) {
            let parameters = json!({ "uri": uri, "diagnostics": diagnostics });
            send(json!({ "method": "textDocument/publishDiagnostics", "params": parameters }));
        }
        self.told = now;
        true
    }

    pub fn uri(&self, path: &SourcePath) -> String {
        let open = self
            .documents
            .iter()
            .find(|(_, it)| it.source.path == *path);
        open.map_or_else(
            || uri_of(&self.root.join(path.as_str())),
            |(uri, _)| uri.clone(),
        )
    }

    pub fn location(&self, span: &Span) -> Value {
        json!({ "uri": self.uri(&span.source.path), "range": range_of(span) })
    }
}
