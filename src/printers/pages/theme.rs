//! The built-in templates, styles and messages, with a book's own over them.
//! Start at [`Theme::load`].

use std::collections::{BTreeMap, BTreeSet};
use std::iter;
use std::sync::Arc;

use super::assets::{ThemeAsset, assets, joined};
use super::files::{FileRole, ThemeFiles};
use super::templates::Templates;
use crate::diagnostic::Diagnostic;
use crate::memo::Fingerprint;
use crate::render::messages::Messages;
use crate::source::{Files, LegacyEncoding, Source};

/// The language whose words stand in for any that are missing.
const ENGLISH: &str = "en";

const LANGUAGE_NAME: &str = "theme.language-name";

pub(crate) struct Theme {
    own: ThemeFiles,
    fingerprint: Fingerprint,
    /// What is wrong with the book's `templates/`.
    pub diagnostics: Vec<Diagnostic>,
    english: LocalisedTheme,
    /// By language tag, in lower case.
    others: BTreeMap<String, LocalisedTheme>,
}

/// The theme in one language.
struct LocalisedTheme {
    messages: Arc<Messages>,
    templates: Templates,
}

impl Theme {
    /// Reads the book's `templates/`. If they are faulty, the built-in templates serve instead.
    pub fn load(files: &dyn Files, encoding: LegacyEncoding) -> Self {
        let mut diagnostics = Vec::new();
        let own = ThemeFiles::read(files, encoding, &mut diagnostics);
        let templates = Templates::compile(&own).unwrap_or_else(|errors| {
            diagnostics.extend(errors);
            Templates::compile(&ThemeFiles::default()).expect("the built-in templates are sound")
        });

        let languages: BTreeSet<_> = message_files(&own).map(|(tag, _)| tag).collect();
        let mut localised = |language: &str| {
            let (messages, faults) = Messages::new(&sources_for(language, &own));
            // A file that serves several languages is reported once.
            let is_own = |fault: &Diagnostic| {
                let place = fault.place.as_ref();
                place.is_none_or(|place| language_of(place.source.path.as_str()) == language)
            };
            diagnostics.extend(faults.into_iter().filter(is_own));
            let messages = Arc::new(messages);
            LocalisedTheme {
                templates: templates.with_messages(&messages),
                messages,
            }
        };
        let english = localised(ENGLISH);
        let others = languages.into_iter().filter(|tag| tag != ENGLISH);
        let others = others.map(|tag| (tag.clone(), localised(&tag))).collect();
        Self {
            fingerprint: own.fingerprint(),
            own,
            diagnostics,
            english,
            others,
        }
    }

    /// Within one run of mexbook, equal fingerprints mean equal themes.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Whether the book adds a template or changes one. The built-in ones cannot fail.
    pub fn has_own_templates(&self) -> bool {
        let built_in = &ThemeFiles::built_in().sources;
        let mut own = self.own.with_role(FileRole::Template);
        own.any(|(name, own)| built_in.get(name).is_none_or(|ours| ours.text != own.text))
    }

    /// The style sheet, script, fonts and the like, in order of path.
    pub fn assets(&self) -> Vec<ThemeAsset> {
        assets(&self.own)
    }

    /// The style sheet and the script, with only the built-in files that `is_needed` names.
    pub fn style_and_script(&self, is_needed: &dyn Fn(&str) -> bool) -> [String; 2] {
        [FileRole::StyleSheet, FileRole::Script].map(|role| joined(&self.own, role, is_needed))
    }

    pub fn messages(&self, language: &str) -> Arc<Messages> {
        Arc::clone(&self.localised(language).messages)
    }

    pub(super) fn templates(&self, language: &str) -> &Templates {
        &self.localised(language).templates
    }

    /// What a language calls itself, or its tag if the theme does not know.
    pub(super) fn language_name<'a>(&'a self, language: &'a str) -> &'a str {
        let name = self.localised(language).messages.word(LANGUAGE_NAME);
        let is_english = broader_tags(language).any(|tag| tag.eq_ignore_ascii_case(ENGLISH));
        if is_english || name != self.english.messages.word(LANGUAGE_NAME) {
            name
        } else {
            language
        }
    }

    fn localised(&self, language: &str) -> &LocalisedTheme {
        let language = language.to_ascii_lowercase();
        let found = broader_tags(&language).find_map(|tag| self.others.get(tag));
        found.unwrap_or(&self.english)
    }
}

/// `pt-BR`, then `pt`.
fn broader_tags(language: &str) -> impl Iterator<Item = &str> {
    iter::successors(Some(language), |tag| Some(tag.rsplit_once(['-', '_'])?.0))
}

/// The tag that names a message file, in lower case.
fn language_of(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.trim_end_matches(".toml").to_ascii_lowercase()
}

/// Each message file with its language, the built-in ones first.
fn message_files(own: &ThemeFiles) -> impl Iterator<Item = (String, &Arc<Source>)> {
    let built_in = ThemeFiles::built_in().with_role(FileRole::Messages);
    let files = built_in.chain(own.with_role(FileRole::Messages));
    files.map(|(name, source)| (language_of(name), source))
}

/// The message files that word a language, from the most general to the most particular.
fn sources_for(language: &str, own: &ThemeFiles) -> Vec<Arc<Source>> {
    let mut tags: Vec<_> = broader_tags(language).chain([ENGLISH]).collect();
    tags.dedup();
    let files_in = |tag| message_files(own).filter(move |(language, _)| language == tag);
    let files = tags.into_iter().rev().flat_map(files_in);
    files.map(|(_, source)| Arc::clone(source)).collect()
}
