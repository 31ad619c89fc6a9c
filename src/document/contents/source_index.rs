//! What the folder of chapters holds, and in which languages. Start at [`SourceIndex`].

use super::names::{self, is_markdown};
use crate::document::Settings;
use crate::source::{Files, SourcePath};

/// An index of the files in the folder of chapters.
pub(in crate::document) struct SourceIndex<'a> {
    pub files: &'a dyn Files,
    pub settings: &'a Settings,
    /// The path of every file, relative to that folder, sorted.
    pub names: Vec<&'a str>,
}

impl<'a> SourceIndex<'a> {
    pub fn new(files: &'a dyn Files, settings: &'a Settings, listed: &'a [SourcePath]) -> Self {
        let names = listed.iter().filter_map(|it| it.within(&settings.source));
        let mut names = Vec::from_iter(names);
        names.sort_unstable();
        Self {
            files,
            settings,
            names,
        }
    }

    /// The names of the originals of every chapter that an edition could hold.
    pub(super) fn chapter_names(&self, language: Option<&str>) -> Vec<String> {
        let markdown = self.names.iter().filter(|name| is_markdown(name));
        let originals = markdown.filter_map(|name| match self.original(name) {
            Some((original, tag)) => {
                (Some(tag) == language && !self.has(&original)).then_some(original)
            }
            None => Some((*name).to_owned()),
        });
        originals.collect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.binary_search(&name).is_ok()
    }

    /// The file to read for a name, and whether that is a translation.
    pub(super) fn translated(&self, name: &str, language: Option<&str>) -> (SourcePath, bool) {
        let translation = language.map(|language| names::translation(name, language));
        let translation = translation.filter(|translation| self.has(translation));
        let path = self
            .settings
            .source
            .join(translation.as_deref().unwrap_or(name));
        (path, translation.is_some())
    }

    /// For `nim.ja.md`, `nim.md` and `ja`, if the book has that translation.
    pub fn original(&self, name: &str) -> Option<(String, &str)> {
        let mut languages = self.settings.translations.keys().map(|tag| tag.0.as_str());
        languages.find_map(|language| Some((names::original(name, language)?, language)))
    }
}
