//! One Markdown file, parsed. Start at [`Chapter::parse`].

mod front_matter;
mod hidden;
mod include;
mod sections;
mod selection;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub(crate) use self::front_matter::Byline;
pub(crate) use self::hidden::Item;
use super::back_matter::IndexMark;
use super::contents::name_parts;
use super::dialect::Dialect;
use super::leniency::Leniency;
use super::markdown;
use super::{
    Cell, Footnote, Kinds, Label, LabelKind, Link, NamedFile, Node, Reference, Shape, Solutions,
    Title, read_text,
};
use crate::diagnostic::{Diagnostic, Fault};
use crate::exhibit::AnswerStyle;
use crate::source::{Files, LegacyEncoding, SourcePath};

/// A parsed file with its includes. It does not depend on the chapter's place in the book.
#[derive(Debug, Default)]
pub(crate) struct Chapter {
    pub path: SourcePath,
    /// Its folder within the folder of chapters, with a final slash. Its links start from here.
    pub folder: String,
    /// For the files that its cells name.
    pub encoding: LegacyEncoding,
    /// From the front matter or `{{#title}}`.
    pub title: Option<String>,
    pub description: Option<String>,
    pub byline: Byline,
    pub nodes: Vec<Node>,
    /// In order of first mention.
    pub footnotes: Vec<Footnote>,
    /// In the order in which they run.
    pub cells: Vec<Cell>,
    pub labels: Vec<Label>,
    /// The label that has each id.
    pub ids: FxHashMap<String, usize>,
    pub references: Vec<Reference>,
    pub links: Vec<Link>,
    /// The book's kinds of environment.
    pub kinds: Kinds,
    pub(super) leniency: Leniency,
    pub index_marks: Vec<IndexMark>,
    pub solutions: Solutions,
    pub answer_style: AnswerStyle,
    /// What only its solutions hold, if they are hidden.
    pub hidden: BTreeSet<Item>,
    /// The files that it includes.
    pub(super) included: BTreeSet<SourcePath>,
    /// The BibTeX files that its front matter names.
    pub(super) bibliographies: Vec<NamedFile>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Chapter {
    /// Parses a file in the folder of chapters. The result depends on nothing but the arguments
    /// and the files that it reads.
    pub(super) fn parse(
        files: &dyn Files,
        path: &SourcePath,
        dialect: &Dialect,
    ) -> Result<Self, Fault> {
        let (source, remark) = read_text(files, path, dialect.encoding)?;
        let mut diagnostics = Vec::from_iter(remark);
        let (matter, start) = front_matter::split(&source, &mut diagnostics);
        let (text, title) =
            include::expand(files, &source, start, dialect.encoding, &mut diagnostics);
        let name = path.within(&dialect.source).unwrap_or_default();
        let (folder, _, _) = name_parts(name);
        let mut chapter =
            markdown::read(&text, &SourcePath::new(folder), dialect, &mut diagnostics);
        if dialect.numbers_sections {
            chapter.number_sections();
        }
        if dialect.solutions == Solutions::Hide {
            chapter.hide_solutions();
        }
        let origins = text.origins().map(|span| &span.source.path);
        Ok(Self {
            solutions: dialect.solutions,
            answer_style: dialect.answer_style,
            included: origins.filter(|it| *it != path).cloned().collect(),
            byline: matter.byline(),
            path: path.clone(),
            folder: folder.to_owned(),
            encoding: dialect.encoding,
            bibliographies: matter.bibliographies(&source),
            title: matter.title.or(title),
            description: matter.description,
            diagnostics,
            ..chapter
        })
    }

    /// The top-level heading that opens it, if one does.
    pub fn opening(&self) -> Option<&Label> {
        self.labels
            .iter()
            .find(|label| label.kind == LabelKind::Chapter)
    }

    /// Whether a heading with these words stands above all else in it.
    pub fn opens_with(&self, title: &Title) -> bool {
        let first = self.nodes.iter().find_map(Node::as_element);
        matches!(first.map(|element| &element.shape), Some(Shape::Heading { label, .. })
            if self.labels[*label].title.source() == title.source())
    }

    /// The title from its front matter or `{{#title}}`, or else from a heading.
    pub(super) fn own_title(&self) -> Option<Title> {
        let first_heading = || self.labels.iter().find(|label| label.kind.is_heading());
        let heading = || Some(self.opening().or_else(first_heading)?.title.clone());
        let title = self.title.as_deref().map(Title::plain).or_else(heading);
        title.filter(|title| !title.is_empty())
    }
}
