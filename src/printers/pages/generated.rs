//! The pages that no chapter writes. Start at [`Generated::of_edition`].

use std::sync::Arc;

use tera::Value;

use super::variables::{PageFacts, PageKind, map, url};
use super::{OWN_FOLDER, Pages};
use crate::diagnostic::Diagnostic;
use crate::document::{Book, Edition, is_appendix};
use crate::printers::html::{View, print_id};
use crate::printers::{LongText, PrintedChapter, search};

/// No title can spell this, since it is escaped or else is Markdown, which has no NUL.
const CHAPTER_MARK: &str = "<\0>";

/// A file that is made for an edition as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Generated {
    /// Drawn by [`Pages::front`].
    Front,
    /// Drawn by [`Pages::contents`].
    Contents,
    /// Drawn by [`Pages::not_found`].
    NotFound,
    /// Drawn by [`Pages::print`].
    Print,
    /// Written by [`Pages::search`].
    Search,
}

impl Generated {
    /// Its path in the site.
    pub fn path(self, edition: &Edition) -> String {
        let folder = &edition.folder;
        match self {
            Self::Front => format!("{folder}index.html"),
            Self::Contents => format!("{OWN_FOLDER}{folder}contents.html"),
            Self::NotFound => format!("{folder}404.html"),
            Self::Print => format!("{OWN_FOLDER}{folder}print.html"),
            Self::Search => format!("{OWN_FOLDER}{folder}search.js"),
        }
    }

    pub fn holds_every_chapter(self) -> bool {
        matches!(self, Self::Print | Self::Search)
    }

    /// The files to make for an edition. A front page or 404 page of the author's own replaces ours.
    pub fn of_edition(book: &Book, index: usize) -> Vec<Self> {
        let edition = &book.editions[index];
        if book.settings.variant.article.is_some() {
            return Vec::new();
        }
        let is_free = |file: &Self| {
            let path = file.path(edition);
            !edition.pages.iter().any(|page| *page.path == path)
                && !book.assets.iter().any(|asset| asset.path == path)
        };
        let mut files = vec![Self::Contents, Self::Print, Self::Search];
        files.extend([Self::Front, Self::NotFound].into_iter().filter(is_free));
        files
    }
}

impl Pages {
    /// The front page of an edition that has no `index.md`: the cover, then the contents.
    pub fn front(&self) -> Result<String, Diagnostic> {
        let edition = self.edition();
        let path = Generated::Front.path(edition);
        let facts = PageFacts {
            next: self.neighbour(0),
            ..without_chapter(PageKind::Front, &path, "")
        };
        let entries = [("entries", self.contents.whole(&url))];
        self.draw(&facts, "contents.html", entries)
    }

    pub fn contents(&self) -> Result<String, Diagnostic> {
        let path = Generated::Contents.path(self.edition());
        let title = self.word("theme.contents");
        let entries = [("entries", self.contents.whole(&url))];
        let facts = without_chapter(PageKind::Contents, &path, &title);
        self.draw(&facts, "contents.html", entries)
    }

    pub fn not_found(&self) -> Result<String, Diagnostic> {
        let path = Generated::NotFound.path(self.edition());
        let title = self.word("theme.not-found");
        self.draw(
            &without_chapter(PageKind::NotFound, &path, &title),
            "404.html",
            [],
        )
    }

    /// The whole edition on one page. Only a book's own templates ask for a `chapter` at once.
    pub fn print(
        &self,
        chapter: impl Fn(usize) -> Arc<PrintedChapter>,
    ) -> Result<LongText<'_>, Diagnostic> {
        let edition = self.edition();
        let path = Generated::Print.path(edition);
        let here = path.clone();
        let body = move |index: usize, chapter: &PrintedChapter| {
            (chapter.html.body).fill(View::print(&edition.pages[index].path, &here))
        };
        // A template holds several copies of all that passes through it. Ours only place a
        // chapter's HTML, so they are given a mark in its stead. A book's own may do more.
        let is_marked = !self.theme.has_own_templates();
        let articles = edition.pages.iter().enumerate().map(|(index, page)| {
            let html = if is_marked {
                CHAPTER_MARK.into()
            } else {
                body(index, &chapter(index))
            };
            map([
                ("id", print_id(&page.path).into()),
                ("number", page.number.as_deref().into()),
                (
                    "is_appendix",
                    page.number.as_deref().is_some_and(is_appendix).into(),
                ),
                ("part", self.contents.part_of(page.entry).into()),
                ("language", self.language_of(page).into()),
                ("content", Value::safe_string(&html)),
            ])
        });
        let anchor = |path: &str| format!("#{}", url(&print_id(path))).into();
        let variables = [
            ("chapters", Vec::from_iter(articles).into()),
            ("entries", self.contents.whole(&anchor)),
        ];
        let facts = without_chapter(PageKind::Print, &path, "");
        let frame = self.draw(&facts, "print.html", variables)?;
        let marks = if is_marked { edition.pages.len() } else { 0 };
        let frame = frame.splitn(marks + 1, CHAPTER_MARK).map(String::from);
        Ok(LongText::new(frame.collect(), body))
    }

    /// The script that holds the edition's text.
    pub fn search(&self) -> LongText<'_> {
        search::script(&self.edition().pages)
    }

    fn word(&self, id: &str) -> String {
        let messages = self.theme.messages(&self.edition().language);
        messages.word(id).to_owned()
    }

    /// Draws a page whose content comes from a template.
    fn draw<const N: usize>(
        &self,
        facts: &PageFacts,
        template: &str,
        variables: [(&'static str, Value); N],
    ) -> Result<String, Diagnostic> {
        let mut context = self.context(facts);
        for (name, value) in variables {
            context.insert_value(name, value);
        }
        self.wrap_in_page(facts, &self.render(template, &context)?)
    }
}

fn without_chapter<'a>(kind: PageKind, path: &'a str, title: &'a str) -> PageFacts<'a> {
    PageFacts {
        kind,
        path,
        title,
        description: None,
        sections: Vec::<Value>::new().into(),
        chapter: None,
        previous: Value::none(),
        next: Value::none(),
    }
}
