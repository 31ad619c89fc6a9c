//! A file that holds every chapter, and so is written a piece at a time. Start at [`LongText`].

use super::PrintedChapter;

type Filling<'a> = Box<dyn Fn(usize, &PrintedChapter) -> String + Send + Sync + 'a>;

/// A frame with a gap for each chapter.
pub(crate) struct LongText<'a> {
    /// The text before each gap, and then that after the last.
    frame: Vec<String>,
    filling: Filling<'a>,
}

impl<'a> LongText<'a> {
    pub(super) fn new(
        frame: Vec<String>,
        filling: impl Fn(usize, &PrintedChapter) -> String + Send + Sync + 'a,
    ) -> Self {
        let filling = Box::new(filling);
        Self { frame, filling }
    }

    pub fn opening(&self) -> &str {
        &self.frame[0]
    }

    /// The text from the chapter with this index in its edition up to the next. It is empty if the
    /// opening is the whole text.
    pub fn piece(&self, index: usize, chapter: &PrintedChapter) -> String {
        let after = self.frame.get(index + 1);
        after.map_or_else(String::new, |after| (self.filling)(index, chapter) + after)
    }
}
