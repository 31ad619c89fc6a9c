//! Draws the site round the chapters. Start at [`Theme::load`], then [`Pages::new`].

mod assets;
mod contents;
mod emblem;
mod faults;
mod files;
mod generated;
mod search;
mod templates;
mod theme;
mod variables;

use std::sync::Arc;

use tera::{Context, Value};

pub(crate) use generated::Generated;
pub(crate) use theme::Theme;

use self::contents::Contents;
use self::variables::{Kind, Subject, map, url};
use crate::diagnostic::Diagnostic;
use crate::document::{Book, Edition, Page};
use crate::render::prose::Body;
use crate::render::tex::Macros;

/// The folder of the site that holds all that is not the author's.
const OWN_FOLDER: &str = "_mexbook/";

/// The pages of one edition. Each takes time in proportion to its own size, not the book's.
pub(crate) struct Pages {
    theme: Arc<Theme>,
    book: Arc<Book>,
    edition: usize,
    contents: Contents,
    /// The template variable `book`.
    book_variable: Value,
    translations: Vec<variables::Translation>,
}

impl Pages {
    /// Prepares for the edition that has this index in the book.
    pub fn new(theme: &Arc<Theme>, book: &Arc<Book>, edition: usize, macros: &Macros) -> Self {
        let messages = theme.messages(&book.editions[edition].language);
        Self {
            theme: Arc::clone(theme),
            book: Arc::clone(book),
            edition,
            contents: Contents::new(book, edition, macros, messages),
            book_variable: variables::book(book, edition),
            translations: variables::translations(theme, book, edition),
        }
    }

    /// The whole page of the chapter that has this index in the edition.
    pub fn chapter(&self, index: usize, body: &Body) -> Result<String, Diagnostic> {
        let edition = self.edition();
        let page = &edition.pages[index];
        let is_front = *page.path == *Generated::Front.path(edition);
        let previous = match index.checked_sub(1) {
            Some(previous) => self.neighbour(previous),
            None if is_front => Value::none(),
            None => self.front_link(),
        };
        let subject = Subject {
            kind: if is_front { Kind::Front } else { Kind::Chapter },
            path: &page.path,
            title: &body.title,
            description: body.description.as_deref(),
            sections: &body.sections,
            chapter: Some(page),
            previous,
            next: self.neighbour(index + 1),
        };
        self.surround(&subject, &body.html)
    }

    fn edition(&self) -> &Edition {
        &self.book.editions[self.edition]
    }

    /// The entry of the chapter with this index, or none past the end.
    fn neighbour(&self, index: usize) -> Value {
        let page = self.edition().pages.get(index);
        page.map(|page| self.contents.entry(page.entry)).into()
    }

    fn front_link(&self) -> Value {
        let edition = self.edition();
        map([
            ("url", url(&Generated::Front.path(edition))),
            ("title", edition.title.as_str().into()),
        ])
    }

    /// The variables that every template of a page sees.
    fn context(&self, subject: &Subject) -> Context {
        let root = "../".repeat(subject.path.matches('/').count());
        let mut context = Context::new();
        context.insert_value("root", Value::safe_string(&root));
        context.insert_value("book", self.book_variable.clone());
        context.insert_value("page", self.page_variable(subject));
        context
    }

    /// Puts `content` inside `page.html`.
    fn surround(&self, subject: &Subject, content: &str) -> Result<String, Diagnostic> {
        let entry = subject.chapter.map(|page| page.entry);
        let mut context = self.context(subject);
        context.insert_value("entries", self.contents.near(entry.unwrap_or(0)));
        context.insert_value("content", Value::safe_string(content));
        self.render("page.html", &context)
    }

    fn render(&self, template: &str, context: &Context) -> Result<String, Diagnostic> {
        let templates = self.theme.templates(&self.edition().language);
        templates.render(template, context)
    }

    fn page_variable(&self, subject: &Subject) -> Value {
        let edition = self.edition();
        let chapter = subject.chapter;
        let description = match subject.kind {
            Kind::Front => edition.description.as_deref().or(subject.description),
            _ => subject.description.or(edition.description.as_deref()),
        };
        let language = chapter.map_or(&*edition.language, |page| self.language_of(page));
        let translations = self.translations.iter();
        let translations: Vec<_> = translations
            .map(|other| other.link(subject, edition))
            .collect();
        let number = chapter.and_then(|page| page.number.as_deref());
        let part = chapter.and_then(|page| self.contents.part_of(page.entry));
        let edit_url = chapter.and_then(|page| self.edit_url(page));
        map([
            ("kind", subject.kind.name().into()),
            ("is_generated", chapter.is_none().into()),
            ("url", url(subject.path)),
            ("title", subject.title.into()),
            ("description", description.into()),
            ("language", language.into()),
            ("number", number.into()),
            ("part", part.into()),
            ("sections", variables::sections(subject.sections)),
            ("previous", subject.previous.clone()),
            ("next", subject.next.clone()),
            ("translations", translations.into()),
            ("edit_url", edit_url.into()),
        ])
    }

    /// The language of a chapter's text, which is the original's until it is translated.
    fn language_of(&self, page: &Page) -> &str {
        let edition = if page.is_untranslated {
            0
        } else {
            self.edition
        };
        &self.book.editions[edition].language
    }

    fn edit_url(&self, page: &Page) -> Option<String> {
        let template = self.book.settings.edit_url_template.as_ref()?;
        Some(template.replace("{path}", url(page.chapter.path.as_str()).as_str()?))
    }
}
