//! Runs Tera, with the functions that templates may call. Start at [`Templates::compile`].

use std::ops::Deref;
use std::sync::Arc;

use tera::{Context, Kwargs, State, Tera, TeraResult, Value};

use super::chord_diagram::ChordDiagram;
use super::faults::{TemplateSources, diagnostics};
use super::files::{BUILT_IN_PREFIX, FileRole, ThemeFiles};
use crate::diagnostic::{Diagnostic, closest};
use crate::exhibit::{Message, Notation};
use crate::render::messages::Messages;
use crate::render::notation::sentence_text;

#[derive(Clone)]
pub(super) struct Templates {
    tera: Tera,
    sources: TemplateSources,
}

impl Templates {
    /// Compiles a book's `own` templates over the built-in ones.
    pub fn compile(own: &ThemeFiles) -> Result<Self, Vec<Diagnostic>> {
        let built_in = ThemeFiles::built_in()
            .with_role(FileRole::Template)
            .map(|(name, source)| (format!("{BUILT_IN_PREFIX}{name}"), Arc::clone(source)));
        let own = own
            .with_role(FileRole::Template)
            .map(|(name, source)| (name.to_owned(), Arc::clone(source)));
        let mut templates = Self {
            tera: Tera::new(),
            sources: built_in.chain(own).collect(),
        };
        match templates.add_sources() {
            Ok(()) => Ok(templates),
            Err(error) => Err(diagnostics(&error, &templates.sources)),
        }
    }

    fn add_sources(&mut self) -> TeraResult<()> {
        self.tera.set_fallback_prefixes([BUILT_IN_PREFIX])?;
        self.tera.register_function("emblem", emblem);
        self.set_messages(Messages::english());
        let sources = self.sources.iter();
        let texts = sources.map(|(name, source)| (name, &source.text));
        self.tera.add_raw_templates(texts)
    }

    /// The same templates, with their words taken from `messages`.
    pub fn with_messages(&self, messages: &Arc<Messages>) -> Self {
        let mut templates = self.clone();
        templates.set_messages(Arc::clone(messages));
        templates
    }

    /// Gives the template function `message` its words.
    fn set_messages(&mut self, messages: impl Deref<Target = Messages> + Send + Sync + 'static) {
        let function = move |arguments: Kwargs, _: &State| message(&messages, &arguments);
        self.tera.register_function("message", function);
    }

    pub fn render(&self, name: &str, context: &Context) -> Result<String, Diagnostic> {
        let rendered = self.tera.render(name, context);
        rendered.map_err(|error| diagnostics(&error, &self.sources).swap_remove(0))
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
    Value::try_from_serializable(&ChordDiagram::new(arguments.must_get("seed")?))
}
