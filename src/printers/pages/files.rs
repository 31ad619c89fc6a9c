//! The files of the theme: the built-in ones, and a book's own. Start at [`ThemeFiles::read`].

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, DirEntry, include_dir};

use crate::diagnostic::Diagnostic;
use crate::document::{file_fault, text_of};
use crate::memo::{Fingerprint, fingerprint};
use crate::source::{FileError, Files, LegacyEncoding, Source, SourcePath};

/// Where a book keeps its own theme files.
const FOLDER: &str = "templates";

/// The name by which a book's template reaches the built-in one that it replaces.
pub(super) const BUILT_IN_PREFIX: &str = "default/";

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// Files by their names inside the theme, such as `css/02-base.css`.
#[derive(Default)]
pub(super) struct ThemeFiles {
    /// Templates, messages, style sheets and scripts.
    pub sources: BTreeMap<String, Arc<Source>>,
    /// All the rest, which is copied to the site.
    pub copied: BTreeMap<String, Cow<'static, [u8]>>,
}

/// What the theme does with a file that it reads as text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileRole {
    Template,
    Messages,
    StyleSheet,
    Script,
}

impl FileRole {
    fn of(name: &str) -> Option<Self> {
        let folder = name.split_once('/').map_or("", |(folder, _)| folder);
        match (folder, name.rsplit_once('.')?.1) {
            (_, "html") => Some(Self::Template),
            ("messages", "toml") => Some(Self::Messages),
            ("css", "css") => Some(Self::StyleSheet),
            ("js", "js") => Some(Self::Script),
            _ => None,
        }
    }
}

impl ThemeFiles {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<ThemeFiles> = LazyLock::new(|| {
            let mut files = ThemeFiles::default();
            files.add_embedded(&EMBEDDED);
            files
        });
        &BUILT_IN
    }

    fn add_embedded(&mut self, folder: &'static Dir) {
        for entry in folder.entries() {
            let name = SourcePath::new(&entry.path().to_string_lossy()).to_string();
            match entry {
                DirEntry::Dir(inner) => self.add_embedded(inner),
                DirEntry::File(file) if FileRole::of(&name).is_none() => {
                    self.copied.insert(name, file.contents().into());
                }
                DirEntry::File(file) => {
                    // A checkout on Windows may have given the file other line ends.
                    let text = String::from_utf8_lossy(file.contents()).replace("\r\n", "\n");
                    let path = SourcePath::new(BUILT_IN_PREFIX).join(&name);
                    self.sources.insert(name, Source::new(path, text));
                }
            }
        }
    }

    /// The files in a book's `templates/`.
    pub fn read(
        files: &dyn Files,
        encoding: LegacyEncoding,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let folder = SourcePath::new(FOLDER);
        let mut own = Self::default();
        match files.list(&folder) {
            Ok(paths) => {
                for path in &*paths {
                    let remark = own.add(files, path, encoding).unwrap_or_else(Some);
                    diagnostics.extend(remark);
                }
            }
            Err(FileError::Missing) => {}
            Err(error) => diagnostics.push(file_fault(&folder, &error).into()),
        }
        own
    }

    /// Reads one file, perhaps with a remark on its encoding.
    fn add(
        &mut self,
        files: &dyn Files,
        path: &SourcePath,
        encoding: LegacyEncoding,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let name = path.as_str().split_once('/').map_or("", |(_, name)| name);
        let read = files.read(path);
        if FileRole::of(name).is_none() {
            let bytes = read.map_err(|error| file_fault(path, &error))?;
            self.copied.insert(name.to_owned(), bytes.to_vec().into());
            return Ok(None);
        }
        let (source, remark) = text_of(path, read, encoding)?;
        self.sources.insert(name.to_owned(), source);
        Ok(remark)
    }

    /// The files with a role, in order of name.
    pub fn with_role(&self, role: FileRole) -> impl Iterator<Item = (&str, &Arc<Source>)> {
        let sources = self.sources.iter();
        sources
            .map(|(name, source)| (name.as_str(), source))
            .filter(move |(name, _)| FileRole::of(name) == Some(role))
    }

    /// Differs whenever a name or a file's contents do.
    pub fn fingerprint(&self) -> Fingerprint {
        let texts = self.sources.iter().map(|(name, it)| (name, &it.text));
        let hashes = self
            .copied
            .iter()
            .map(|(name, it)| (name, blake3::hash(it)));
        fingerprint((Vec::from_iter(texts), Vec::from_iter(hashes)))
    }
}
