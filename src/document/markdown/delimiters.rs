//! The ways to open and close a formula. Start at [`Dialect::delimiters`].

use serde::{Deserialize, Serialize};

use crate::document::dialect::Dialect;

/// The TeX environments that are displays by themselves, and number each row.
pub(super) const ROW_ENVIRONMENTS: [&str; 5] =
    ["align", "alignat", "eqnarray", "flalign", "gather"];

/// The TeX environments that are displays by themselves, and have one number.
pub(super) const WHOLE_ENVIRONMENTS: [&str; 3] = ["equation", "multline", "CD"];

/// A pair of delimiters from the settings. Neither side is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(try_from = "toml::Value")]
pub(crate) struct Delimiters {
    pub left: String,
    pub right: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Delimiter<'a> {
    pub left: &'a str,
    pub right: &'a str,
    pub is_display: bool,
    /// Whether the author expected Markdown to take one backslash from each escape inside.
    pub is_escaped: bool,
    pub ambiguity: Ambiguity,
}

/// What else an author may mean by a delimiter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ambiguity {
    /// It always opens a formula.
    None,
    Price,
    /// A level of price, like the `$$` in a restaurant guide.
    Rating,
    /// Escaped round brackets.
    Parentheses,
    /// Square brackets, which authors escape so that they make no link.
    SquareBrackets,
}

impl<'a> Delimiter<'a> {
    pub fn inline(left: &'a str, right: &'a str, ambiguity: Ambiguity) -> Self {
        Self {
            left,
            right,
            is_display: false,
            is_escaped: false,
            ambiguity,
        }
    }

    pub fn display(left: &'a str, right: &'a str, ambiguity: Ambiguity) -> Self {
        Self {
            is_display: true,
            ..Self::inline(left, right, ambiguity)
        }
    }

    fn escaped(self, is_escaped: bool) -> Self {
        Self { is_escaped, ..self }
    }
}

impl Dialect {
    /// Every delimiter in force, the longest opening first.
    pub(super) fn delimiters(&self) -> Vec<Delimiter<'_>> {
        let mut all = Vec::new();
        match self.display.as_ref().filter(|own| own.left != "$$") {
            Some(own) => all.push(Delimiter::display(&own.left, &own.right, Ambiguity::None)),
            None => {
                let dollars = Delimiter::display("$$", "$$", Ambiguity::Rating);
                all.push(dollars.escaped(self.is_for_mathjax));
            }
        }
        match self.inline.as_ref().filter(|own| own.left != "$") {
            Some(own) => all.push(Delimiter::inline(&own.left, &own.right, Ambiguity::None)),
            None => all.extend([
                Delimiter::inline("$`", "`$", Ambiguity::None),
                Delimiter::inline("$", "$", Ambiguity::Price).escaped(self.is_for_mathjax),
            ]),
        }
        all.extend([
            Delimiter::inline(r"\(", r"\)", Ambiguity::Parentheses),
            Delimiter::display(r"\[", r"\]", Ambiguity::SquareBrackets),
            Delimiter::inline(r"\\(", r"\\)", Ambiguity::Parentheses).escaped(true),
            Delimiter::display(r"\\[", r"\\]", Ambiguity::SquareBrackets).escaped(true),
        ]);
        all.sort_by_key(|delimiter| std::cmp::Reverse(delimiter.left.len()));
        all
    }
}
