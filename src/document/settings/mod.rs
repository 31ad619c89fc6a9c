//! The settings in `book.toml`. Start at [`Settings::load`].
//!
//! To add a setting, add a field to [`Settings`] that is renamed to its dotted key. Its errors and
//! the suggestions for a misspelling of it follow from that.

mod mdbook;
mod parse;
mod values;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;
use toml::Spanned;

use super::contents::is_markdown;
use super::dialect::Dialect;
use super::markdown::Delimiters;
use super::{CitationStyle, Kinds, Variant, text_of};
use crate::cells::BookValues;
use crate::diagnostic::{Diagnostic, fault, warning};
use crate::source::{FileError, Files, LegacyEncoding, Source, SourcePath, Span};
pub(super) use values::LanguageTag;
use values::{CounterName, EncodingName, PlainValue, RelativePath, ValueName};

pub(super) const FILE_NAME: &str = "book.toml";

/// What `book.toml` says, with a default for all that it leaves out.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Settings {
    #[serde(rename = "book.title")]
    pub title: Option<String>,
    #[serde(rename = "book.authors")]
    pub authors: Vec<String>,
    #[serde(rename = "book.description")]
    pub description: Option<String>,
    #[serde(rename = "book.language", deserialize_with = "values::language")]
    language_tag: Option<String>,
    #[serde(rename = "book.encoding")]
    encoding_name: Option<EncodingName>,
    #[serde(rename = "book.src")]
    src: Option<Spanned<RelativePath>>,
    #[serde(rename = "book.bibliography")]
    bibliography_files: Vec<Spanned<RelativePath>>,
    #[serde(rename = "book.citation-style")]
    citation_style_name: Option<Spanned<String>>,
    #[serde(rename = "book.number-sections")]
    number_sections: bool,
    #[serde(rename = "build.build-dir")]
    build_dir: Option<Spanned<String>>,
    #[serde(rename = "output.html.additional-css")]
    css_files: Vec<Spanned<RelativePath>>,
    #[serde(rename = "output.html.additional-js")]
    js_files: Vec<Spanned<RelativePath>>,
    #[serde(rename = "output.html.live")]
    pub is_live: bool,
    #[serde(rename = "output.html.site-url")]
    site_url: Option<String>,
    #[serde(rename = "output.html.git-repository-url")]
    pub git_repository_url: Option<String>,
    /// Holds `{path}`, which stands for a chapter's file.
    #[serde(rename = "output.html.edit-url-template")]
    pub edit_url_template: Option<String>,
    #[serde(rename = "output.html.mathjax-support")]
    mathjax_support: bool,
    #[serde(rename = "output.html.smart-punctuation")]
    smart_punctuation: Option<bool>,
    /// The older name of `smart-punctuation`.
    #[serde(rename = "output.html.curly-quotes")]
    curly_quotes: bool,
    #[serde(rename = "preprocessor.katex.macros")]
    macros_file: Option<Spanned<RelativePath>>,
    #[serde(rename = "preprocessor.katex.inline-delimiter")]
    inline_delimiters: Option<Delimiters>,
    #[serde(rename = "preprocessor.katex.block-delimiter")]
    block_delimiters: Option<Delimiters>,
    /// Only whether the table is there counts.
    #[serde(rename = "preprocessor.mermaid")]
    mermaid: Option<toml::Table>,
    #[serde(rename = "environments")]
    environments: BTreeMap<String, EnvironmentSettings>,
    #[serde(rename = "values")]
    values: BTreeMap<ValueName, PlainValue>,
    #[serde(rename = "translations")]
    pub(super) translations: BTreeMap<LanguageTag, TranslationSettings>,

    /// The folder of chapters: `src`, or a default that depends on which folders there are.
    #[serde(skip)]
    pub source: SourcePath,
    /// What the command asks for.
    #[serde(skip)]
    pub variant: Variant,
    /// Whether the variant is an article that is not among a book's chapters.
    #[serde(skip)]
    pub(super) has_lone_article: bool,
    /// The text of `book.toml`, if there is one.
    #[serde(skip)]
    file: Option<Arc<Source>>,
}

/// A file that a setting names.
#[derive(Clone, Debug)]
pub(crate) struct NamedFile {
    pub path: SourcePath,
    pub place: Span,
}

/// A table such as `[translations.ja]`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(super) struct TranslationSettings {
    pub title: Option<String>,
    pub description: Option<String>,
}

/// A table such as `[environments.puzzle]`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(super) struct EnvironmentSettings {
    pub title: Option<String>,
    pub counter: Option<Spanned<CounterName>>,
}

impl Settings {
    /// Reads `book.toml`, if there is one.
    pub fn load(files: &dyn Files) -> (Self, Vec<Diagnostic>) {
        let path = SourcePath::new(FILE_NAME);
        let read = |encoding| match files.read(&path) {
            Err(FileError::Missing) => (Self::default(), Vec::new()),
            read => match text_of(&path, read, encoding) {
                Ok((source, remark)) => {
                    let (settings, diagnostics) = parse::parse(&source);
                    (settings, remark.into_iter().chain(diagnostics).collect())
                }
                Err(fault) => (Self::default(), vec![fault.into()]),
            },
        };
        let (mut settings, mut diagnostics) = read(LegacyEncoding::default());
        // The file may say how it is itself to be decoded.
        if !diagnostics.is_empty() {
            (settings, diagnostics) = read(settings.encoding());
        }
        settings.source = match &settings.src {
            Some(folder) => SourcePath::new(&folder.get_ref().0),
            None => default_source(files),
        };
        diagnostics.extend(settings.stray_counters());
        (settings, diagnostics)
    }

    fn stray_counters(&self) -> impl Iterator<Item = Diagnostic> {
        let kinds = Kinds::new(&self.environments);
        self.environments.iter().filter_map(move |(name, own)| {
            kinds.find(name).filter(|id| kinds.has_stray_counter(*id))?;
            let setting = own.counter.as_ref()?;
            let counter = &setting.get_ref().0;
            let fault = fault!("no other kind has the counter `{counter}`")
                .suggest(counter, kinds.names())
                .hint(format!("for numbers of its own, write \"{name}\""));
            Some(warning(fault).at(self.place(setting)?))
        })
    }

    /// How to read the files that are not UTF-8: as named, or else by a guess for the book's
    /// language. That is Japanese if none is set, or if any edition is.
    pub fn encoding(&self) -> LegacyEncoding {
        let japanese = LegacyEncoding::default();
        let mut tags = self.translations.keys();
        let has_japanese = tags.any(|tag| LegacyEncoding::of_language(&tag.0) == japanese);
        let language = self.language_tag.as_deref().filter(|_| !has_japanese);
        let name = self.encoding_name.as_ref();
        let named = name.and_then(|name| LegacyEncoding::named(&name.0));
        named.unwrap_or(language.map_or(japanese, LegacyEncoding::of_language))
    }

    /// Every key with its default. Serializing is how serde lists the names of a struct's fields.
    fn defaults_by_key() -> serde_json::Map<String, serde_json::Value> {
        let fields =
            |value| serde_json::from_value::<serde_json::Map<_, _>>(value).unwrap_or_default();
        let mut defaults = fields(json!(Self::default()));
        for (name, default) in fields(json!(TranslationSettings::default())) {
            defaults.insert(format!("translations.*.{name}"), default);
        }
        for (name, default) in fields(json!(EnvironmentSettings::default())) {
            defaults.insert(format!("environments.*.{name}"), default);
        }
        defaults.insert("values.*".to_owned(), json!(null));
        defaults
    }

    pub fn values(&self) -> BookValues {
        let values = self.values.iter();
        BookValues(
            values
                .map(|(name, it)| (name.0.clone(), it.0.clone()))
                .collect(),
        )
    }

    pub fn language(&self) -> &str {
        self.language_tag.as_deref().unwrap_or("en")
    }

    /// `site-url`, with a final slash. Without one, the last part of a base is dropped from every link.
    pub fn site_url(&self) -> Option<String> {
        let base = self.site_url.as_ref()?;
        Some(format!("{}/", base.trim_end_matches('/')))
    }

    /// Whether the chapters are those of the book's own folder, although no setting says so.
    pub fn is_bare_folder(&self) -> bool {
        self.src.is_none() && self.source == SourcePath::default()
    }

    /// Where `src` is set, if it is.
    pub(super) fn source_place(&self) -> Option<Span> {
        self.place(self.src.as_ref()?)
    }

    /// `build-dir` as written: relative to the book's root, or absolute.
    pub fn output(&self) -> &str {
        self.build_dir.as_ref().map_or("book", |it| it.get_ref())
    }

    /// Where `build-dir` is set, if it is.
    pub fn output_place(&self) -> Option<Span> {
        self.place(self.build_dir.as_ref()?)
    }

    /// The style sheets and the scripts that every page gets. They are among the book's assets.
    pub fn additional_files(&self) -> [Vec<NamedFile>; 2] {
        [&self.css_files, &self.js_files]
            .map(|paths| paths.iter().filter_map(|it| self.named_file(it)).collect())
    }

    pub(super) fn macros(&self) -> Option<NamedFile> {
        self.named_file(self.macros_file.as_ref()?)
    }

    pub(super) fn bibliographies(&self) -> Vec<NamedFile> {
        let paths = self.bibliography_files.iter();
        paths.filter_map(|path| self.named_file(path)).collect()
    }

    pub(super) fn citation_style(&self, diagnostics: &mut Vec<Diagnostic>) -> CitationStyle {
        let Some(name) = &self.citation_style_name else {
            return CitationStyle::default();
        };
        CitationStyle::named(name.get_ref()).unwrap_or_else(|fault| {
            let place = self.place(name);
            diagnostics.push(Diagnostic {
                place,
                ..warning(fault)
            });
            CitationStyle::default()
        })
    }

    pub(super) fn dialect(&self) -> Dialect {
        Dialect {
            source: self.source.clone(),
            inline: self.inline_delimiters.clone(),
            display: self.block_delimiters.clone(),
            encoding: self.encoding(),
            has_mermaid: self.mermaid.is_some(),
            numbers_sections: self.number_sections,
            kinds: Kinds::new(&self.environments),
            solutions: self.variant.solutions,
            answer_style: self.variant.answer_style(),
            is_for_mathjax: self.mathjax_support,
            has_smart_punctuation: self.smart_punctuation.unwrap_or(self.curly_quotes),
        }
    }

    fn named_file(&self, path: &Spanned<RelativePath>) -> Option<NamedFile> {
        Some(NamedFile {
            path: SourcePath::new(&path.get_ref().0),
            place: self.place(path)?,
        })
    }

    fn place<T>(&self, value: &Spanned<T>) -> Option<Span> {
        Some(self.file.as_ref()?.span(value.span()))
    }
}

/// `content`, or else mdBook's `src` if it holds chapters. With neither, the book's own folder
/// serves if a Markdown file lies directly in it.
fn default_source(files: &dyn Files) -> SourcePath {
    let [ours, theirs, root] = ["content", "src", ""].map(SourcePath::new);
    if files.list(&ours) != Err(FileError::Missing) {
        return ours;
    }
    let is_chapter = |path: &SourcePath| is_markdown(path.as_str());
    match files.list(&theirs) {
        Ok(paths) if !paths.iter().any(is_chapter) => ours,
        Err(FileError::Missing) => match files.list(&root) {
            Ok(paths) if !paths.iter().any(|it| is_chapter(it) && it.parent() == root) => ours,
            _ => root,
        },
        _ => theirs,
    }
}

impl NamedFile {
    /// The path of its copy in the site. As in mdBook, that is its path from the book's root.
    pub fn site_path(&self) -> String {
        self.path.as_str().trim_start_matches("../").to_owned()
    }
}
