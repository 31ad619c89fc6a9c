//! Which form of a book a command asks for. Start at [`Variant::settings`].

use super::Settings;
use crate::diagnostic::{Diagnostic, Severity};
use crate::exhibit::AnswerStyle;
use crate::source::{Files, SourcePath};

/// The default is the whole book, as a site.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Variant {
    /// The one file to read as an article, in place of the whole book.
    pub article: Option<ArticleFile>,
    pub solutions: Solutions,
    /// Whether it is for paper or plain Markdown, where nothing can be typed or run.
    pub is_static: bool,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct ArticleFile {
    pub path: SourcePath,
    /// Whether the root is a book's. Otherwise it is only the folder that the file lies in.
    pub has_book: bool,
}

/// Where solutions and answers go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serve", derive(clap::ValueEnum))]
pub(crate) enum Solutions {
    /// Where they are written
    #[default]
    Show,
    /// Nowhere in the output
    Hide,
    /// At the end of each chapter
    End,
}

impl Variant {
    /// The book's settings, as they apply to this variant.
    pub fn settings(&self, files: &dyn Files) -> (Settings, Vec<Diagnostic>) {
        let (mut settings, mut diagnostics) = match self.has_book() {
            true => Settings::load(files),
            false => Default::default(),
        };
        settings.variant = self.clone();
        settings.is_live &= self.article.is_none() && !self.is_static;
        if settings.is_live && self.solutions == Solutions::Hide {
            settings.is_live = false;
            let note = Diagnostic::new(Severity::Note, "`live` is off while solutions are hidden");
            diagnostics.push(note.hint("a live page holds all of its code, answers included"));
        }
        if let Some(article) = &self.article
            && (!article.has_book || article.path.within(&settings.source).is_none())
        {
            settings.source = article.path.parent();
            settings.has_lone_article = true;
        }
        (settings, diagnostics)
    }

    /// Whether the root may hold settings and templates.
    pub fn has_book(&self) -> bool {
        self.article.as_ref().is_none_or(|it| it.has_book)
    }

    pub(super) fn answer_style(&self) -> AnswerStyle {
        match (self.solutions, self.is_static) {
            (Solutions::Hide, _) | (Solutions::End, true) => AnswerStyle::Blank,
            (Solutions::Show, true) => AnswerStyle::Given,
            (Solutions::Show | Solutions::End, false) => AnswerStyle::Marked,
        }
    }
}
