//! An article as Markdown, with its pictures in files beside it. Start at [`with_attachments`].

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::FinishedEdition;
use crate::diagnostic::Diagnostic;
use crate::printers::markdown::{self, Attachments};

/// Each file is named after the Markdown and after its own bytes, so it replaces no other.
struct FilesBeside<'a> {
    edition: &'a FinishedEdition<'a>,
    stem: String,
    files: BTreeMap<String, Vec<u8>>,
    fault: Option<Diagnostic>,
}

/// Gives the Markdown, and adds to `files` those that go beside `output`.
pub(super) fn with_attachments(
    edition: &FinishedEdition,
    output: &Path,
    files: &mut Vec<(PathBuf, Vec<u8>)>,
) -> Result<String, Diagnostic> {
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    let mut beside = FilesBeside {
        edition,
        stem: plain(&stem),
        files: BTreeMap::new(),
        fault: None,
    };
    let page = &edition.book().editions[0].pages[0];
    let text =
        (edition.snapshot).with_resolved(0, |_, it| markdown::article(page, it, &mut beside));
    files.extend(
        beside
            .files
            .into_iter()
            .map(|(name, bytes)| (output.with_file_name(name), bytes)),
    );
    beside.fault.map_or(Ok(text), Err)
}

/// Part of a name, with nothing that means something in an address.
fn plain(name: &str) -> String {
    name.replace(|it: char| !it.is_alphanumeric() && it != '_', "-")
}

impl FilesBeside<'_> {
    fn add(&mut self, bytes: Vec<u8>, extension: &str) -> String {
        let hash = blake3::hash(&bytes).to_hex();
        let name = format!("{}-{}.{}", self.stem, &hash[..10], plain(extension));
        self.files.insert(name.clone(), bytes);
        name
    }
}

impl Attachments for FilesBeside<'_> {
    fn picture(&mut self, svg: String) -> String {
        self.add(svg.into_bytes(), "svg")
    }

    fn file(&mut self, path: &str) -> Option<String> {
        self.edition.loaded.assets.get(path)?;
        let bytes = self
            .edition
            .file(path)
            .map_err(|it| self.fault = Some(it))
            .ok()??;
        let extension = Path::new(path).extension().and_then(|it| it.to_str());
        Some(self.add(bytes, extension.unwrap_or("txt")))
    }
}
