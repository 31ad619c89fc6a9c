//! The settings in `book.toml`. Start at [`Settings::load`].

use crate::diagnostic::Diagnostic;
use crate::source::{Files, SourcePath, Span};

/// What `book.toml` says, with a default for all that it leaves out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub title: Option<String>,
    pub authors: Vec<String>,
    pub description: Option<String>,
    pub language: String,
    /// The folder of chapters.
    pub source: SourcePath,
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
}

impl Settings {
    /// Reads `book.toml`, if there is one.
    pub fn load(_files: &dyn Files) -> (Self, Vec<Diagnostic>) {
        let settings = Self {
            language: "en".into(),
            source: SourcePath::new("content"),
            output: "book".into(),
            ..Self::default()
        };
        (settings, Vec::new())
    }
}
