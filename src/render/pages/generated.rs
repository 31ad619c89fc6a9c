//! The pages that no chapter writes. Start at [`Pages::generated`].

use tera::Value;

use super::variables::{Kind, Subject, map, url};
use super::{OWN_FOLDER, Pages, search};
use crate::diagnostic::Diagnostic;
use crate::document::Edition;
use crate::render::prose::{self, Body};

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
            Self::NotFound => "404.html".to_owned(),
            Self::Print => format!("{OWN_FOLDER}{folder}print.html"),
            Self::Search => format!("{OWN_FOLDER}{folder}search.js"),
        }
    }
}

impl Pages {
    /// The files to make for this edition. The author's own front page or 404 page comes first.
    pub fn generated(&self) -> Vec<Generated> {
        let edition = self.edition();
        let is_free = |file: Generated| {
            let path = file.path(edition);
            !edition.pages.iter().any(|page| *page.path == path)
                && !self.book.assets.iter().any(|asset| asset.path == path)
        };
        let mut files = vec![Generated::Contents, Generated::Print, Generated::Search];
        if is_free(Generated::Front) {
            files.push(Generated::Front);
        }
        if self.edition == 0 && is_free(Generated::NotFound) {
            files.push(Generated::NotFound);
        }
        files
    }

    /// The front page of an edition that has no `index.md`: the cover, then the contents.
    pub fn front(&self) -> Result<String, Diagnostic> {
        let edition = self.edition();
        let path = Generated::Front.path(edition);
        let subject = Subject {
            next: self.neighbour(0),
            ..subject(Kind::Front, &path, "")
        };
        let entries = [("entries", self.contents.whole(&url))];
        self.draw(&subject, "contents.html", entries)
    }

    pub fn contents(&self) -> Result<String, Diagnostic> {
        let path = Generated::Contents.path(self.edition());
        let title = self.word("theme.contents");
        let entries = [("entries", self.contents.whole(&url))];
        let subject = subject(Kind::Contents, &path, &title);
        self.draw(&subject, "contents.html", entries)
    }

    pub fn not_found(&self) -> Result<String, Diagnostic> {
        let path = Generated::NotFound.path(self.edition());
        let title = self.word("theme.not-found");
        self.draw(&subject(Kind::NotFound, &path, &title), "404.html", [])
    }

    /// The whole edition on one page, from each chapter's body as drawn for the print view.
    pub fn print<'a>(
        &self,
        bodies: impl IntoIterator<Item = &'a Body>,
    ) -> Result<String, Diagnostic> {
        let edition = self.edition();
        let chapters = edition.pages.iter().zip(bodies).map(|(page, body)| {
            map([
                ("id", prose::print_id(&page.path).into()),
                ("number", page.number.as_deref().into()),
                ("part", self.contents.part_of(page.entry).into()),
                ("language", self.language_of(page).into()),
                ("content", Value::safe_string(&body.html)),
            ])
        });
        let anchor = |path: &str| format!("#{}", url(&prose::print_id(path))).into();
        let variables = [
            ("chapters", Vec::from_iter(chapters).into()),
            ("entries", self.contents.whole(&anchor)),
        ];
        let path = Generated::Print.path(edition);
        self.draw(&subject(Kind::Print, &path, ""), "print.html", variables)
    }

    /// The script that holds the edition's text, from each chapter's body.
    pub fn search<'a>(&self, bodies: impl IntoIterator<Item = &'a Body>) -> String {
        search::script(self.edition().pages.iter().zip(bodies))
    }

    fn word(&self, id: &str) -> String {
        let messages = self.theme.messages(&self.edition().language);
        messages.word(id).to_owned()
    }

    /// Draws a page whose content comes from a template.
    fn draw<const N: usize>(
        &self,
        subject: &Subject,
        template: &str,
        variables: [(&'static str, Value); N],
    ) -> Result<String, Diagnostic> {
        let mut context = self.context(subject);
        for (name, value) in variables {
            context.insert_value(name, value);
        }
        self.surround(subject, &self.render(template, &context)?)
    }
}

fn subject<'a>(kind: Kind, path: &'a str, title: &'a str) -> Subject<'a> {
    Subject {
        kind,
        path,
        title,
        description: None,
        sections: &[],
        chapter: None,
        previous: Value::none(),
        next: Value::none(),
    }
}
