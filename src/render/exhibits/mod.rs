//! Draws what a block shows. Start at [`Block`], or at [`shown_text`] for a terminal.
//!
//! There are three printers: `html`, `markdown` and `text`. They share the wording in `sentences`,
//! the alignment in `column`, and the pictures that `chart` and `drawing` lay out as a `scene`.

mod block;
mod chart;
mod column;
mod csv;
mod drawing;
mod html;
mod markdown;
mod scene;
mod sentences;
mod text;

pub(crate) use self::csv::last_table_as_csv;
pub(crate) use block::Block;
pub(crate) use chart::{clipped, round_numbers};
pub(crate) use html::{
    DEFINITION_TAG, PENDING_VALUE, failure_texts, mistake_html, reservation_html, value_html,
};
pub(crate) use scene::label_extent;
pub(crate) use text::{plain_text, shown_text};
