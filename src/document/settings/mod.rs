//! The settings in `book.toml`. Start at [`Settings::load`].

mod keys;
mod value;

use std::sync::Arc;

use toml::de::DeTable;

use super::contents::is_markdown;
use super::markdown::Dialect;
use super::text_of;
use crate::diagnostic::Diagnostic;
use crate::source::{FileError, Files, Source, SourcePath, Span};

pub(super) const FILE_NAME: &str = "book.toml";

/// What `book.toml` says, with a default for all that it leaves out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub title: Option<String>,
    pub authors: Vec<String>,
    pub description: Option<String>,
    pub language: String,
    /// The folder of chapters.
    pub source: SourcePath,
    /// Where `src` is set, if it is.
    pub source_place: Option<Span>,
    /// `build-dir` as written: relative to the book's root, or absolute.
    pub output: String,
    /// Where `build-dir` is set, if it is.
    pub output_place: Option<Span>,
    /// Paths in the site, such as `theme/extra.css`. The files are among the book's assets.
    pub additional_css: Vec<String>,
    pub additional_js: Vec<String>,
    pub site_url: Option<String>,
    pub git_repository_url: Option<String>,
    /// Holds `{path}`, which stands for a chapter's file.
    pub edit_url_template: Option<String>,
    pub(super) additional_files: Vec<NamedFile>,
    pub(super) macros: Option<NamedFile>,
    pub(super) dialect: Dialect,
    pub(super) translations: Vec<Translation>,
}

/// A file that a setting names.
#[derive(Clone, Debug)]
pub(super) struct NamedFile {
    pub path: SourcePath,
    pub place: Span,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Translation {
    pub language: String,
    pub title: Option<String>,
    pub description: Option<String>,
}

impl Settings {
    /// Reads `book.toml`, if there is one.
    pub fn load(files: &dyn Files) -> (Self, Vec<Diagnostic>) {
        let mut settings = Self {
            language: "en".into(),
            output: "book".into(),
            ..Self::default()
        };
        let mut diagnostics = Vec::new();
        let path = SourcePath::new(FILE_NAME);
        let read = files.read(&path);
        if read != Err(FileError::Missing) {
            match text_of(&path, read) {
                Ok((source, remark)) => {
                    diagnostics.extend(remark);
                    settings.read(&source, &mut diagnostics);
                }
                Err(fault) => diagnostics.push(fault.into()),
            }
        }
        if settings.source_place.is_none() {
            settings.source = usual_source(files);
        }
        (settings, diagnostics)
    }

    fn read(&mut self, source: &Arc<Source>, diagnostics: &mut Vec<Diagnostic>) {
        match DeTable::parse(&source.text) {
            Ok(table) => keys::apply(table.get_ref(), source, self, diagnostics),
            Err(error) => {
                let place = source.span(error.span().unwrap_or_default());
                let hint = match source.text[place.range.clone()]
                    .chars()
                    .find(|letter| !letter.is_ascii())
                {
                    Some(letter) => format!(
                        "`{letter}` (U+{:04X}) can stand only between plain quotes",
                        u32::from(letter)
                    ),
                    None => {
                        r#"a line is a `[table]`, a `key = "value"` or a `# comment`"#.to_owned()
                    }
                };
                let message = format!("this is not valid TOML: {}", error.message());
                diagnostics.push(Diagnostic::error(message).at(place).hint(hint));
            }
        }
    }
}

/// `content`, unless that is missing and mdBook's `src` holds chapters.
fn usual_source(files: &dyn Files) -> SourcePath {
    let [ours, theirs] = ["content", "src"].map(SourcePath::new);
    let has_chapters = |folder| match files.list(folder) {
        Ok(paths) => paths.iter().any(|path| is_markdown(path.as_str())),
        Err(error) => error != FileError::Missing,
    };
    if files.list(&ours) == Err(FileError::Missing) && has_chapters(&theirs) {
        theirs
    } else {
        ours
    }
}

impl NamedFile {
    /// Where its copy lies in the site: as in the book's root, like mdBook's.
    pub fn site_path(&self) -> String {
        self.path.as_str().trim_start_matches("../").to_owned()
    }
}
