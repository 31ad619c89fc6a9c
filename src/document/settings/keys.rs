//! What each key of `book.toml` does. Start at [`apply`].

use std::sync::Arc;

use toml::de::DeTable;

use super::value::{Value, language};
use super::{Settings, Translation};
use crate::diagnostic::{At, Diagnostic, Fault, closest, fault};
use crate::document::reading::warning;
use crate::source::Source;

type Action = fn(&mut Settings, Value) -> Result<(), Fault>;

/// Stands for the tag in `[translations.ja]`.
const TRANSLATION: &str = "translations.*";

const KEYS: [(&str, Action); 19] = [
    ("book.title", |settings, value| {
        set(&mut settings.title, value.text())
    }),
    ("book.authors", |settings, value| {
        set(&mut settings.authors, value.each(Value::text))
    }),
    ("book.description", |settings, value| {
        set(&mut settings.description, value.text())
    }),
    ("book.language", |settings, value| {
        let mut tag = language(&value.text()?)?;
        let primary = tag.find(['-', '_']).unwrap_or(tag.len());
        tag[..primary].make_ascii_lowercase();
        set(&mut settings.language, Ok(tag))
    }),
    ("book.src", |settings, value| {
        settings.source = value.file()?.path;
        settings.source_place = Some(value.place());
        Ok(())
    }),
    ("build.build-dir", |settings, value| {
        settings.output_place = Some(value.place());
        set(&mut settings.output, value.text())
    }),
    ("output.html.additional-css", |settings, value| {
        let paths = additional(settings, value);
        set(&mut settings.additional_css, paths)
    }),
    ("output.html.additional-js", |settings, value| {
        let paths = additional(settings, value);
        set(&mut settings.additional_js, paths)
    }),
    ("output.html.site-url", |settings, value| {
        set(&mut settings.site_url, value.text())
    }),
    ("output.html.git-repository-url", |settings, value| {
        set(&mut settings.git_repository_url, value.text())
    }),
    ("output.html.edit-url-template", |settings, value| {
        set(&mut settings.edit_url_template, value.text())
    }),
    ("output.html.mathjax-support", |settings, value| {
        set(&mut settings.dialect.is_for_mathjax, value.switch())
    }),
    ("output.html.smart-punctuation", smart_punctuation),
    ("output.html.curly-quotes", smart_punctuation),
    ("preprocessor.katex.macros", |settings, value| {
        set(&mut settings.macros, value.file())
    }),
    ("preprocessor.katex.inline-delimiter", |settings, value| {
        set(&mut settings.dialect.inline, value.delimiters())
    }),
    ("preprocessor.katex.block-delimiter", |settings, value| {
        set(&mut settings.dialect.display, value.delimiters())
    }),
    ("translations.*.title", |settings, value| {
        let mut current = settings.translations.last_mut().into_iter();
        current.try_for_each(|translation| set(&mut translation.title, value.text()))
    }),
    ("translations.*.description", |settings, value| {
        let mut current = settings.translations.last_mut().into_iter();
        current.try_for_each(|translation| set(&mut translation.description, value.text()))
    }),
];

fn set<T>(field: &mut impl From<T>, value: Result<T, Fault>) -> Result<(), Fault> {
    *field = value?.into();
    Ok(())
}

fn smart_punctuation(settings: &mut Settings, value: Value) -> Result<(), Fault> {
    set(&mut settings.dialect.has_smart_punctuation, value.switch())
}

/// Adds files to those that are copied, and gives their paths in the site.
fn additional(settings: &mut Settings, value: Value) -> Result<Vec<String>, Fault> {
    let files = value.each(Value::file)?;
    let paths = files.iter().map(|file| file.site_path()).collect();
    settings.additional_files.extend(files);
    Ok(paths)
}

struct Walk<'a> {
    source: &'a Arc<Source>,
    settings: &'a mut Settings,
    diagnostics: Vec<Diagnostic>,
}

pub(super) fn apply(
    table: &DeTable,
    source: &Arc<Source>,
    settings: &mut Settings,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut walk = Walk {
        source,
        settings,
        diagnostics: Vec::new(),
    };
    walk.table(table, "", "");
    let offset = |diagnostic: &Diagnostic| diagnostic.place.as_ref().map(|place| place.range.start);
    walk.diagnostics.sort_by_key(offset);
    diagnostics.append(&mut walk.diagnostics);
}

impl Walk<'_> {
    /// `written` and `general` are the table's name as it stands and as it is in [`KEYS`], each
    /// with a dot after it.
    fn table(&mut self, table: &DeTable, written: &str, general: &str) {
        for (name, toml) in table {
            let place = self.source.span(name.span());
            let key = format!("{written}{}", name.get_ref());
            let is_translation = TRANSLATION.strip_suffix('*') == Some(general);
            let general = if is_translation {
                TRANSLATION.to_owned()
            } else {
                format!("{general}{}", name.get_ref())
            };
            let value = Value {
                key: &key,
                toml,
                source: self.source,
            };
            let inner = format!("{general}.");
            let result = if let Some((_, action)) = KEYS.iter().find(|(known, _)| *known == general)
            {
                action(self.settings, value).at(value.place())
            } else if !KEYS.iter().any(|(known, _)| known.starts_with(&inner)) {
                Err(warning(ignored(&key, &general)).at(place))
            } else if let Some(table) = toml.get_ref().as_table() {
                let declared = if is_translation {
                    self.declare(name.get_ref())
                } else {
                    Ok(())
                };
                declared
                    .at(place)
                    .map(|()| self.table(table, &format!("{key}."), &inner))
            } else {
                Err(value
                    .mismatch("a table")
                    .hint(format!("open it with `[{key}]`")))
                .at(place)
            };
            self.diagnostics.extend(result.err());
        }
    }

    fn declare(&mut self, tag: &str) -> Result<(), Fault> {
        // Keys come in order of name, so `book.language` has been read.
        if tag.eq_ignore_ascii_case(&self.settings.language) {
            return Err(fault!("the book is in `{tag}` already")
                .hint("set `language` under `[book]` to that of the original"));
        }
        self.settings.translations.push(Translation {
            language: language(tag)?,
            ..Translation::default()
        });
        Ok(())
    }
}

/// Says that a key does nothing, and what may have been meant.
fn ignored(key: &str, general: &str) -> Fault {
    let fault = fault!("mexbook does not act on the setting `{key}`");
    let (table, name) = general.split_at(general.rfind('.').map_or(0, |dot| dot + 1));
    let known = || KEYS.iter().map(|(known, _)| *known);
    let siblings = known().filter_map(|known| known.strip_prefix(table)?.split('.').next());
    let mut homes = known().filter_map(|known| known.strip_suffix(name)?.strip_suffix('.'));
    if let Some(meant) = closest(name, siblings) {
        fault.hint(format!("did you mean `{meant}`?"))
    } else if let Some(home) = homes.next().filter(|_| !table.starts_with("preprocessor")) {
        fault.hint(format!("`{name}` belongs under `[{home}]`"))
    } else if matches!(table, "preprocessor." | "output.") || name == "command" {
        fault.hint("mexbook never starts another program, and writes only HTML")
    } else {
        fault.hint("remove it, unless mdBook builds this book too")
    }
}
