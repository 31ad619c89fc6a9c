//! What is kept of a chapter from one build to the next. Start at [`ChapterFile::read`].
//!
//! A tree takes several times the room of its text. So a large book keeps only the text, and parses
//! a chapter again to print it.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::dialect::Dialect;
use super::interface::Interface;
use super::leniency::Leniency;
use super::{Cell, Chapter};
use crate::diagnostic::Diagnostic;
use crate::memo::{Fingerprint, Recording, RecordingFiles, fingerprint};
use crate::source::{Files, SourcePath};

/// The default stands in for the chapter of a page that has none.
#[derive(Default)]
pub(crate) struct ChapterFile {
    pub interface: Arc<Interface>,
    /// Covers its path, its text, its includes and the settings that it was read with.
    pub fingerprint: Fingerprint,
    /// In the order in which they run.
    pub cells: Vec<Cell>,
    /// The files that it includes.
    pub included: BTreeSet<SourcePath>,
    /// What is wrong with its Markdown.
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) leniency: Leniency,
    text: Recording,
    dialect: Option<Arc<Dialect>>,
    kept: OnceLock<Arc<Chapter>>,
}

impl ChapterFile {
    /// If the file cannot be read, its interface says why.
    pub(super) fn read(
        files: &RecordingFiles,
        path: &SourcePath,
        dialect: &Arc<Dialect>,
        keeps_tree: bool,
    ) -> Self {
        let mut chapter = match Chapter::parse(files, path, dialect) {
            Ok(chapter) => chapter,
            Err(fault) => {
                let interface = Arc::new(Interface::unread(fault));
                return Self {
                    interface,
                    ..Self::default()
                };
            }
        };
        let text = files.so_far();
        Self {
            interface: Arc::new(Interface::of(&chapter)),
            fingerprint: fingerprint((dialect, text.fingerprint())),
            cells: chapter.cells.clone(),
            included: std::mem::take(&mut chapter.included),
            diagnostics: std::mem::take(&mut chapter.diagnostics),
            leniency: std::mem::take(&mut chapter.leniency),
            text,
            dialect: Some(Arc::clone(dialect)),
            kept: match keeps_tree {
                true => Arc::new(chapter).into(),
                false => OnceLock::new(),
            },
        }
    }

    /// Its tree, for a moment's use.
    pub fn tree(&self) -> Arc<Chapter> {
        self.kept.get().cloned().unwrap_or_else(|| self.parse())
    }

    /// Its tree, which is kept from now on.
    pub fn kept_tree(&self) -> &Chapter {
        self.kept.get_or_init(|| self.parse())
    }

    fn parse(&self) -> Arc<Chapter> {
        let parse = |dialect| Chapter::parse(&self.text, &self.interface.file, dialect).ok();
        Arc::new(self.dialect.as_deref().and_then(parse).unwrap_or_default())
    }

    /// The bytes of its own file.
    pub fn bytes(&self) -> Option<Arc<[u8]>> {
        self.text.read(&self.interface.file).ok()
    }
}
