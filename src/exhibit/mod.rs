//! What a block shows, as data. Start at [`Exhibit`].
//!
//! Exhibits hold no HTML and no English: `render` draws them, and words each [`Message`] in the
//! page's language. They are what the cache stores.

mod cell;
mod chart;
mod claim;
mod control;
mod definition;
mod drawing;
mod highlight;
mod message;
mod notation;
mod picture;
mod plain;
mod table;

use serde::{Deserialize, Serialize};

pub(crate) use cell::{CellState, Listing, PickerWords, Reservation, Shown};
pub(crate) use chart::{Axis, Chart, DataPoint, Heatmap, Plot, Series, SeriesKind};
pub(crate) use claim::{Claim, DerivedLine, Domain, Setting, Verdict};
pub(crate) use control::{
    Answer, AnswerStyle, Control, ControlKind, ControlLabel, Fraction, Game, Mark,
};
pub(crate) use definition::{CodeHash, Definition};
pub(crate) use drawing::{Colour, Drawing, Label, LabelKind, Outline, Pen, Stroke};
pub(crate) use highlight::Highlight;
pub(crate) use message::Message;
pub(crate) use notation::{
    Array, Bracket, MatrixForm, Notation, Template, Tightness, children, with_point,
};
pub(crate) use picture::{Card, CardRow, Grid, GridCell, LineSum, LineSums, Panel, Panels};
pub(crate) use plain::{NotationWriter, ScriptPosition, descend};
pub(crate) use table::{Table, TableCell};

/// One thing that a block shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Exhibit {
    /// A computed string: always plain text.
    Text(String),
    /// A value or an equation, typeset.
    Formula(Notation),
    /// A sentence in the theme's words, such as the remark that a prime is only probable.
    Sentence(Message),
    Table(Table),
    Grid(Grid),
    Chart(Chart),
    Heatmap(Heatmap),
    Drawing(Drawing),
    Cards(Vec<CardRow>),
    /// Titled exhibits side by side.
    Panels(Panels),
    /// Exhibits one under another.
    Stack(Vec<Exhibit>),
    Working(Working),
    Claim(Claim),
    /// A box that compares what the reader types with the computed value.
    Answer(Answer),
    Control(Control),
    Game(Game),
}

/// How a result was reached, from the algorithm's own trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Working {
    /// The expression being worked.
    pub question: Notation,
    pub steps: Vec<Step>,
    /// The question with its value, unless that is a picture, which the last step then shows.
    pub conclusion: Option<Notation>,
}

/// One step of a [`Working`]: a sentence, something to look at, or both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step {
    pub says: Option<Message>,
    pub shows: Option<Exhibit>,
}

impl Step {
    pub fn new(says: Message, shows: Exhibit) -> Self {
        Self {
            says: Some(says),
            shows: Some(shows),
        }
    }

    pub fn saying(says: Message) -> Self {
        Self {
            says: Some(says),
            shows: None,
        }
    }

    pub fn showing(shows: Exhibit) -> Self {
        Self {
            says: None,
            shows: Some(shows),
        }
    }
}
