//! The settings that parsing a chapter depends on. Start at [`Dialect`].

use super::markdown::Delimiters;
use super::{Kinds, Solutions};
use crate::exhibit::AnswerStyle;
use crate::source::{LegacyEncoding, SourcePath};

/// A chapter is parsed again when any of this changes, and for no other setting.
#[derive(Debug, Default, Hash)]
pub(super) struct Dialect {
    /// The folder of chapters.
    pub source: SourcePath,
    /// The delimiters to use in place of `$…$`.
    pub inline: Option<Delimiters>,
    /// The delimiters to use in place of `$$…$$`.
    pub display: Option<Delimiters>,
    /// Whether formulas between dollars were written to pass through Markdown to MathJax.
    pub is_for_mathjax: bool,
    /// Whether a `mermaid` fence is left for the book's own script to draw.
    pub has_mermaid: bool,
    /// Whether quotation marks curl, and `--`, `---` and `...` become dashes and an ellipsis.
    pub has_smart_punctuation: bool,
    pub numbers_sections: bool,
    pub encoding: LegacyEncoding,
    pub kinds: Kinds,
    pub solutions: Solutions,
    pub answer_style: AnswerStyle,
}
