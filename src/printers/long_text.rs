//! A file that holds every chapter, and so is never put together in memory. Start at [`LongText`].

use std::borrow::Cow;

use rayon::prelude::*;

/// How many chapters are drawn at a time.
const BATCH: usize = 64;

/// A frame with a gap for each chapter.
pub(crate) struct LongText<'a> {
    /// The text before each chapter, and then that after the last.
    frame: Vec<String>,
    chapter: Box<dyn Fn(usize) -> Cow<'a, str> + Sync + 'a>,
}

impl<'a> LongText<'a> {
    pub(super) fn new(
        frame: Vec<String>,
        chapter: impl Fn(usize) -> Cow<'a, str> + Sync + 'a,
    ) -> Self {
        let chapter = Box::new(chapter);
        Self { frame, chapter }
    }

    /// The text in order, in pieces of moderate size.
    pub fn pieces(&self) -> impl Iterator<Item = String> {
        let piece = |index: usize| match index + 1 < self.frame.len() {
            true => self.frame[index].clone() + &(self.chapter)(index),
            false => self.frame[index].clone(),
        };
        let starts = (0..self.frame.len()).step_by(BATCH);
        let batches = starts.map(|start| start..self.frame.len().min(start + BATCH));
        batches.map(move |batch| Vec::from_par_iter(batch.into_par_iter().map(piece)).concat())
    }
}
