//! Runs Tera, and gives its errors their places. Start at [`Templates::compile`].

use std::collections::BTreeMap;
use std::sync::Arc;

use tera::{Context, ErrorKind, Kwargs, State, Tera, TeraResult, Value};

use super::emblem::Emblem;
use super::files::{BUILT_IN_PREFIX, Role, ThemeFiles};
use crate::diagnostic::{Diagnostic, closest};
use crate::exhibit::{Message, Notation};
use crate::render::messages::Messages;
use crate::render::notation::sentence_text;
use crate::source::{Source, Span};

#[derive(Clone)]
pub(super) struct Templates {
    tera: Tera,
    /// By the names that Tera knows them by.
    sources: BTreeMap<String, Arc<Source>>,
}

impl Templates {
    /// Compiles a book's `own` templates over the built-in ones.
    pub fn compile(own: &ThemeFiles) -> Result<Self, Vec<Diagnostic>> {
        let built_in = ThemeFiles::built_in()
            .with_role(Role::Template)
            .map(|(name, source)| (format!("{BUILT_IN_PREFIX}{name}"), Arc::clone(source)));
        let own = own
            .with_role(Role::Template)
            .map(|(name, source)| (name.to_owned(), Arc::clone(source)));
        let mut templates = Self {
            tera: Tera::new(),
            sources: built_in.chain(own).collect(),
        };
        match templates.add_sources() {
            Ok(()) => Ok(templates),
            Err(error) => Err(templates.diagnostics(&error)),
        }
    }

    fn add_sources(&mut self) -> TeraResult<()> {
        self.tera.set_fallback_prefixes([BUILT_IN_PREFIX])?;
        self.tera.register_function("emblem", emblem);
        self.speak(|arguments| message(Messages::english(), arguments));
        let sources = self.sources.iter();
        let texts = sources.map(|(name, source)| (name, &source.text));
        self.tera.add_raw_templates(texts)
    }

    /// The same templates, with their words taken from `messages`.
    pub fn speaking(&self, messages: &Arc<Messages>) -> Self {
        let messages = Arc::clone(messages);
        let mut templates = self.clone();
        templates.speak(move |arguments| message(&messages, arguments));
        templates
    }

    fn speak(&mut self, word: impl Fn(&Kwargs) -> TeraResult<Value> + Send + Sync + 'static) {
        let function = move |arguments: Kwargs, _: &State| word(&arguments);
        self.tera.register_function("message", function);
    }

    pub fn render(&self, name: &str, context: &Context) -> Result<String, Diagnostic> {
        let rendered = self.tera.render(name, context);
        rendered.map_err(|error| self.diagnostics(&error).swap_remove(0))
    }

    /// At least one diagnostic.
    fn diagnostics(&self, error: &tera::Error) -> Vec<Diagnostic> {
        let diagnostic = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
                let source = self.sources.get(report.filename());
                let place = source.map(|source| source.span(report.span().range.clone()));
                template_error(report.message(), place)
            }
            ErrorKind::MissingParent { current, parent } => {
                let message = format!("there is no template `{parent}` to extend");
                template_error(&message, self.find(current, parent))
                    .hint(format!("the built-in page is `{BUILT_IN_PREFIX}page.html`"))
            }
            ErrorKind::CircularExtend { tpl, .. } => {
                let message = format!("`{tpl}` extends itself");
                template_error(&message, self.find(tpl, "extends")).hint(format!(
                    "a built-in template's name begins `{BUILT_IN_PREFIX}`"
                ))
            }
            ErrorKind::CircularInclude { include_chain, .. } => {
                let message = format!("templates include each other: {}", include_chain.join(", "));
                let mut own = include_chain
                    .iter()
                    .filter(|name| !name.starts_with(BUILT_IN_PREFIX));
                template_error(
                    &message,
                    own.next().and_then(|name| self.find(name, "include")),
                )
                .hint(format!(
                    "a built-in template's name begins `{BUILT_IN_PREFIX}`"
                ))
            }
            _ => return self.read_reports(&error.to_string()),
        };
        vec![diagnostic]
    }

    /// Tera hands over unknown names only as text: `error: …`, and below it `--> name:line:column`.
    fn read_reports(&self, text: &str) -> Vec<Diagnostic> {
        let lines = text.lines();
        let reports = lines
            .clone()
            .zip(lines.skip(1))
            .filter_map(|(first, second)| {
                let message = first.strip_prefix("error: ")?;
                let place = self.read_place(second.trim_start().strip_prefix("--> ")?);
                Some(template_error(message, place))
            });
        let mut reports: Vec<_> = reports.collect();
        if reports.is_empty() {
            reports.push(template_error(text, None));
        }
        reports
    }

    fn read_place(&self, place: &str) -> Option<Span> {
        let (rest, column) = place.rsplit_once(':')?;
        let (name, line) = rest.rsplit_once(':')?;
        let [line, column] =
            [line, column].map(|count| count.parse::<usize>().ok()?.checked_sub(1));
        let source = self.sources.get(name)?;
        let lines = source.text.split_inclusive('\n');
        let start: usize = lines.take(line?).map(str::len).sum();
        let (within, _) = source.text[start..].char_indices().nth(column?)?;
        Some(source.span(start + within..start + within + 1))
    }

    /// Where a word first stands in a template.
    fn find(&self, template: &str, word: &str) -> Option<Span> {
        let source = self.sources.get(template)?;
        let start = source.text.find(word)?;
        Some(source.span(start..start + word.len()))
    }
}

fn template_error(message: &str, place: Option<Span>) -> Diagnostic {
    Diagnostic {
        place,
        ..Diagnostic::error(format!("in a template: {message}"))
    }
}

/// The template function `message(id=…)`. Its other arguments fill in the wording.
fn message(messages: &Messages, arguments: &Kwargs) -> TeraResult<Value> {
    let id: &str = arguments.must_get("id")?;
    if !messages.has(id) {
        let meant = closest(id, messages.words().map(|(known, _)| known));
        let hint = meant.map(|meant| format!("; did you mean `{meant}`?"));
        let complaint = format!("there is no message `{id}`{}", hint.unwrap_or_default());
        return Err(tera::Error::message(complaint));
    }
    let mut message = Message::new(id);
    for (name, value) in arguments.iter() {
        let notation = match value.as_i128() {
            Some(number) => Notation::Number(number.to_string()),
            None => Notation::Text(value.to_string()),
        };
        message = message.with(name.as_str().unwrap_or_default(), notation);
    }
    Ok(sentence_text(&message, messages).into())
}

/// The template function `emblem(seed=…)`.
fn emblem(arguments: Kwargs, _: &State) -> TeraResult<Value> {
    Value::try_from_serializable(&Emblem::new(arguments.must_get("seed")?))
}
