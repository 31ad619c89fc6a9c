//! What can be named, numbered and referred to. Start at [`Label`].

use super::{KindId, Kinds, Title};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Something in a chapter that has an id.
#[derive(Debug)]
pub(crate) struct Label {
    pub id: String,
    pub naming: Naming,
    pub kind: LabelKind,
    pub number: Option<Number>,
    /// What a reference says when there is no number.
    pub title: Title,
    pub place: Span,
}

/// Where an id comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Naming {
    /// `{#name}` or `\label{name}`. Only these can be referred to.
    Written,
    /// The words of a heading.
    Derived,
    /// An attribute of raw HTML.
    Html,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Number {
    /// The place in its kind's counter, from 1.
    Count(usize),
    /// Such as a subsection's `2.1` or a subequation's `3b`. The chapter's number goes before it.
    Compound(String),
    /// The text of an equation's `\tag`.
    Tag(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LabelKind {
    /// A theorem, an example, a note or the like.
    Environment(KindId),
    Equation,
    Table,
    Figure,
    /// A fence that is neither a table nor a figure.
    Block,
    /// The heading that opens a chapter.
    Chapter,
    Section,
}

/// How a reference reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Theorem 1.2
    Named,
    /// (1.2)
    Bracketed,
    /// 1.2
    Bare,
}

impl Label {
    /// The error for a label that has the name of an earlier one.
    pub(super) fn repeats(&self, first: &Self) -> Diagnostic {
        let mut error = Diagnostic::error(format!("the label `{}` is used twice", self.id))
            .at(self.place.clone())
            .hint("give one of them another name");
        let remark = "it is first used here".to_owned();
        error.trace.push((remark, first.place.clone()));
        error
    }
}

impl LabelKind {
    /// What a block, image or sample with this label is.
    pub(super) fn of_block(label: &str) -> Self {
        match label.get(..4) {
            Some("tbl-") => Self::Table,
            Some("fig-") => Self::Figure,
            _ => Self::Block,
        }
    }

    /// Its spelling in message ids.
    pub fn name(self, kinds: &Kinds) -> &str {
        match self {
            Self::Environment(id) => &kinds[id].name,
            Self::Equation => "equation",
            Self::Table => "table",
            Self::Figure => "figure",
            Self::Block => "block",
            Self::Chapter => "chapter",
            Self::Section => "section",
        }
    }

    pub fn is_heading(self) -> bool {
        matches!(self, Self::Chapter | Self::Section)
    }
}

/// Whether a chapter with this number is an appendix.
pub(crate) fn is_appendix(number: &str) -> bool {
    number.starts_with(char::is_alphabetic)
}

impl Form {
    /// The form that a TeX command, given without its backslash, asks for.
    pub(super) fn of_command(command: &str) -> Option<Self> {
        match command {
            "eqref" => Some(Self::Bracketed),
            "ref" => Some(Self::Bare),
            "cref" | "Cref" | "autoref" => Some(Self::Named),
            _ => None,
        }
    }
}
