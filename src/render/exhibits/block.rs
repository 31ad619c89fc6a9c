//! A block with its state and its code, as a printer takes it. Start at [`Block`].

use std::ops::Range;

use crate::exhibit::{
    Answer, AnswerStyle, CellState, Exhibit, Highlight, Listing, Notation, PickerWords, Shown,
};

/// A calc block as it stands in a chapter.
pub(crate) struct Block<'a> {
    pub state: &'a CellState,
    /// The statements, without the option lines or blank lines at either end.
    pub code: &'a str,
    /// The ranges of the code to colour.
    pub tokens: Vec<(Range<usize>, Highlight)>,
    /// The statements that names lead to, in order. Each is wrapped in a `DEFINITION_TAG`.
    pub definitions: Vec<Range<usize>>,
    pub listing: Listing,
    /// Whether it has a label or a caption.
    pub is_figure: bool,
    pub picker: &'a PickerWords,
    pub answer_style: AnswerStyle,
    /// Its number among the parts of a live page that the engine can replace.
    pub live_part: Option<usize>,
}

impl Block<'_> {
    /// Whether the first thing that it shows is a table, whose caption belongs above it.
    pub fn starts_with_table(&self) -> bool {
        matches!(self.exhibits().next(), Some(Exhibit::Table(_)))
    }

    /// What its answer boxes accept, each after the case that it belongs to.
    pub fn expected_answers(&self) -> Vec<Notation> {
        let CellState::Shown(shown) = self.state else {
            return Vec::new();
        };
        let Shown::Cases { name, cases } = &**shown else {
            let answers = self.exhibits().flat_map(answers);
            return answers.map(Answer::expected).collect();
        };
        let mut expected = Vec::new();
        for (value, exhibits) in cases {
            let case = Notation::name(name).relation('=', value.clone());
            for answer in exhibits.iter().flat_map(answers) {
                let parts = vec![case.clone(), Notation::Separator(':'), answer.expected()];
                expected.push(Notation::Row(parts));
            }
        }
        expected
    }

    pub fn has_listing(&self) -> bool {
        self.fitting_listing() != Listing::Hide
    }

    /// The default, folded code, is hidden where it would give an answer away. It is shown open in
    /// a block that is not run or is meant to fail, since there the code is what matters.
    pub(super) fn fitting_listing(&self) -> Listing {
        if self.code.trim().is_empty() {
            return Listing::Hide;
        }
        match (self.listing, self.state) {
            (Listing::Fold, CellState::NotEvaluated | CellState::ExpectedFailure(_)) => {
                Listing::Show
            }
            (Listing::Fold, _) if self.exhibits().flat_map(answers).next().is_some() => {
                Listing::Hide
            }
            (listing, _) => listing,
        }
    }

    /// The exhibits of every case.
    pub(super) fn exhibits(&self) -> impl Iterator<Item = &Exhibit> {
        let lists = match self.state {
            CellState::Shown(shown) => match &**shown {
                Shown::Block(exhibits) => vec![exhibits],
                Shown::Cases { cases, .. } => cases.iter().map(|(_, list)| list).collect(),
                Shown::Inline { .. } => Vec::new(),
            },
            _ => Vec::new(),
        };
        lists.into_iter().flatten()
    }
}

fn answers(exhibit: &Exhibit) -> Vec<&Answer> {
    match exhibit {
        Exhibit::Answer(answer) => vec![answer],
        Exhibit::Stack(exhibits) => exhibits.iter().flat_map(answers).collect(),
        Exhibit::Panels(row) => (row.panels.iter())
            .flat_map(|it| answers(&it.content))
            .collect(),
        _ => Vec::new(),
    }
}
