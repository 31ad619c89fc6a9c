//! Puts printed chapters in the theme's pages. Start at [`Theme::load`], then [`Pages::new`].

mod article;
mod assets;
mod chord_diagram;
mod contents;
mod faults;
mod files;
mod generated;
pub(crate) mod subset;
mod templates;
mod theme;
mod variables;

use std::sync::{Arc, OnceLock};

use tera::{Context, Value};

pub(crate) use generated::Generated;
pub(crate) use theme::Theme;

use self::contents::ContentsList;
use self::variables::{PageFacts, PageKind, map, url};
use super::html::View;
use super::{PrintedChapter, url_path};
use crate::diagnostic::Diagnostic;
use crate::document::{Book, Edition, Page, is_appendix};
use crate::memo::{Fingerprint, fingerprint};
use crate::render::tex::Macros;
use crate::resolve::{BookResults, edition_title};

/// The folder of the site that holds all that is not the author's.
pub(crate) const OWN_FOLDER: &str = "_mexbook/";

/// The pages of one edition. Each takes time in proportion to its own size, not the book's.
pub(crate) struct Pages {
    theme: Arc<Theme>,
    book: Arc<Book>,
    edition: usize,
    title: String,
    contents: ContentsList,
    /// The template variable `book`.
    book_variable: Value,
    translations: Vec<variables::OtherEdition>,
    fingerprint: OnceLock<Fingerprint>,
}

impl Pages {
    /// Prepares for the edition that has this index in the book.
    pub fn new(
        theme: &Arc<Theme>,
        book: &Arc<Book>,
        edition: usize,
        macros: &Macros,
        results: &Arc<BookResults>,
    ) -> Self {
        let title =
            |edition: &Edition| edition_title(edition, results, &theme.messages(&edition.language));
        let (title, original_title) = (title(&book.editions[edition]), title(&book.editions[0]));
        let messages = theme.messages(&book.editions[edition].language);
        Self {
            theme: Arc::clone(theme),
            book: Arc::clone(book),
            edition,
            contents: ContentsList::new(book, edition, macros, messages, results),
            book_variable: variables::book(book, edition, &title, &original_title),
            title,
            translations: variables::translations(theme, book, edition),
            fingerprint: OnceLock::new(),
        }
    }

    /// The whole page of the chapter that has this index in [`Book::pages`].
    pub fn chapter(&self, index: usize, printed: &PrintedChapter) -> Result<String, Diagnostic> {
        let edition = self.edition();
        let index = index - self.book.pages_of(self.edition).start;
        let page = &edition.pages[index];
        if page.article.is_some() {
            return self.article(page, printed);
        }
        let view = View::own_page(&page.path);
        let is_front = *page.path == *Generated::Front.path(edition);
        let previous = match index.checked_sub(1) {
            Some(previous) => self.neighbour(previous),
            None if is_front => Value::none(),
            None => self.front_link(),
        };
        let facts = PageFacts {
            kind: if is_front {
                PageKind::Front
            } else {
                PageKind::Chapter
            },
            path: &page.path,
            title: &printed.title,
            description: printed.description.as_deref(),
            sections: variables::sections(&printed.html.sections, view),
            chapter: Some(page),
            previous,
            next: self.neighbour(index + 1),
        };
        let marker = printed.live.as_ref().map_or("", |live| &live.marker);
        self.wrap_in_page(&facts, &(printed.html.body.fill(view) + marker))
    }

    /// Covers all that its pages show, apart from the printed chapters.
    pub fn fingerprint(&self) -> Fingerprint {
        *self.fingerprint.get_or_init(|| self.hash_surroundings())
    }

    fn hash_surroundings(&self) -> Fingerprint {
        let editions = self.book.editions.iter().map(|edition| {
            let pages = edition.pages.iter();
            let pages = pages.map(|page| (&page.path, &page.chapter.file, page.is_untranslated));
            (&edition.language, Vec::from_iter(pages))
        });
        fingerprint((
            self.theme.fingerprint(),
            format!("{:?}", self.book_variable),
            &self.book.settings.edit_url_template,
            self.book.macros.as_ref().map(|source| &source.text),
            Vec::from_iter(editions),
            self.contents.fingerprint(),
        ))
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
            ("title", self.title.as_str().into()),
        ])
    }

    /// The variables that every template of a page sees.
    fn context(&self, facts: &PageFacts) -> Context {
        let root = "../".repeat(facts.path.matches('/').count());
        let mut context = Context::new();
        context.insert_value("root", Value::safe_string(&root));
        context.insert_value("book", self.book_variable.clone());
        context.insert_value("page", self.page_variable(facts));
        context
    }

    /// Puts `content` inside `page.html`.
    fn wrap_in_page(&self, facts: &PageFacts, content: &str) -> Result<String, Diagnostic> {
        let entry = facts.chapter.map(|page| page.entry);
        let mut context = self.context(facts);
        context.insert_value("entries", self.contents.near(entry.unwrap_or(0)));
        context.insert_value("content", Value::safe_string(content));
        self.render("page.html", &context)
    }

    fn render(&self, template: &str, context: &Context) -> Result<String, Diagnostic> {
        let templates = self.theme.templates(&self.edition().language);
        templates.render(template, context)
    }

    fn page_variable(&self, facts: &PageFacts) -> Value {
        let edition = self.edition();
        let chapter = facts.chapter;
        let description = match facts.kind {
            PageKind::Front => edition.description.as_deref().or(facts.description),
            _ => facts.description.or(edition.description.as_deref()),
        };
        let language = chapter.map_or(&*edition.language, |page| self.language_of(page));
        let translations = self.translations.iter();
        let translations: Vec<_> = translations
            .map(|other| other.link(facts, edition))
            .collect();
        let number = chapter.and_then(|page| page.number.as_deref());
        let part = chapter.and_then(|page| self.contents.part_of(page.entry));
        let written = chapter.filter(|page| page.back_matter.is_none());
        let edit_url = written.and_then(|page| self.edit_url(page));
        map([
            ("kind", facts.kind.name().into()),
            ("is_generated", chapter.is_none().into()),
            ("url", url(facts.path)),
            ("title", facts.title.into()),
            ("description", description.into()),
            ("language", language.into()),
            ("number", number.into()),
            ("is_appendix", number.is_some_and(is_appendix).into()),
            ("part", part.into()),
            ("sections", facts.sections.clone()),
            ("previous", facts.previous.clone()),
            ("next", facts.next.clone()),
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
        Some(template.replace("{path}", &url_path(page.chapter.file.as_str())))
    }
}
