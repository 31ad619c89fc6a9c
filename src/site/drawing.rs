//! Draws one file of a site, or all of them in one pass. Start at [`SiteSnapshot::draw_into`].

use std::sync::Arc;

use rayon::prelude::*;

use super::outputs::Output;
use super::{OutputContent, SiteSnapshot};
use crate::diagnostic::Diagnostic;
use crate::printers::pages::Generated;
use crate::printers::{LongText, PrintedChapter, live};

/// How many chapters are in print at one time.
const BATCH: usize = 100;

/// Takes the files of a site as they are drawn, from any thread.
pub(crate) trait Sink: Sync {
    /// Whether it is still waiting for the file at a path.
    fn wants(&self, path: &str) -> bool;

    fn put(&self, path: &str, content: &OutputContent) -> Result<(), Diagnostic>;

    /// Adds to the end of a file that comes in pieces.
    fn append(&self, path: &str, piece: &str) -> Result<(), Diagnostic>;
}

impl SiteSnapshot {
    /// Draws what the sink wants. A chapter is printed once for all the files that hold it, and
    /// need not be kept, so a large site is never in memory.
    pub fn draw_into(&self, sink: &impl Sink) -> Result<(), Diagnostic> {
        let others = self
            .plan
            .outputs
            .by_path
            .par_iter()
            .filter(|(path, output)| !output.holds_chapters() && sink.wants(path));
        let others = others.map(|(path, output)| sink.put(path, &self.content(output)?));
        let (chapters, others) = rayon::join(
            || (0..self.editions.len()).try_for_each(|edition| self.draw_chapters(edition, sink)),
            || first_error(others),
        );
        chapters.and(others).map(drop)
    }

    fn draw_chapters(&self, edition: usize, sink: &impl Sink) -> Result<(), Diagnostic> {
        let book = self.plan.book();
        let mut long_files = Vec::new();
        for file in [Generated::Print, Generated::Search] {
            let path = file.path(&book.editions[edition]);
            if sink.wants(&path) {
                let text = self.long_text(edition, file)?;
                sink.append(&path, text.opening())?;
                long_files.push((path, text));
            }
        }
        let pages = book.pages_of(edition);
        let draw = |index: usize| {
            let page = book.page(index);
            let own_files = [
                (page.output_path(), Output::Chapter(index)),
                (live::script_path(page).into(), Output::LiveScript(index)),
            ];
            // Of two pages with one path, only the first is in the site.
            let is_due = |(path, output): &&(Arc<str>, Output)| {
                self.plan.outputs.by_path.get(path) == Some(output) && sink.wants(path)
            };
            let due = Vec::from_iter(own_files.iter().filter(is_due));
            if due.is_empty() && long_files.is_empty() {
                return Ok(Vec::<String>::new());
            }
            let chapter = self.chapter(index);
            for (path, output) in due {
                sink.put(path, &self.of_chapter(output, &chapter)?)?;
            }
            let texts = long_files.iter().map(|(_, text)| text);
            Ok(texts
                .map(|it| it.piece(index - pages.start, &chapter))
                .collect())
        };
        for start in pages.clone().step_by(BATCH) {
            let batch = start..pages.end.min(start + BATCH);
            let pieces = first_error(batch.into_par_iter().map(draw))?;
            // One long write is hashed far more quickly than many short ones.
            let joined = |file: usize| Vec::from_iter(pieces.iter().map(|it| &*it[file])).concat();
            let files = long_files.par_iter().enumerate();
            first_error(files.map(|(file, (path, _))| sink.append(path, &joined(file))))?;
        }
        Ok(())
    }

    pub(super) fn content(&self, output: &Output) -> Result<OutputContent, Diagnostic> {
        match *output {
            Output::Chapter(index) | Output::LiveScript(index) => {
                self.of_chapter(output, &self.chapter(index))
            }
            Output::Generated { edition, file } => self.generated(edition, file),
            Output::Theme(ref bytes) => Ok(OutputContent::Bytes(bytes.clone())),
            Output::Asset(ref source) => Ok(OutputContent::Copy(source.clone())),
        }
    }

    /// A chapter's page, or else its script.
    fn of_chapter(
        &self,
        output: &Output,
        chapter: &PrintedChapter,
    ) -> Result<OutputContent, Diagnostic> {
        if let Output::Chapter(index) = *output {
            let pages = &self.editions[self.plan.book().page(index).edition];
            return pages.chapter(index, chapter).map(OutputContent::Page);
        }
        let script = chapter.live.as_ref().map(|it| it.text.clone().into_bytes());
        Ok(OutputContent::Bytes(script.unwrap_or_default().into()))
    }

    fn generated(&self, edition: usize, file: Generated) -> Result<OutputContent, Diagnostic> {
        let whole = || {
            let text = self.long_text(edition, file)?;
            let pages = self.plan.book().pages_of(edition).into_par_iter();
            let pieces =
                (pages.enumerate()).map(|(index, page)| text.piece(index, &self.chapter(page)));
            Ok(text.opening().to_owned() + &String::from_par_iter(pieces))
        };
        let pages = &self.editions[edition];
        let page = match file {
            Generated::Front => pages.front(),
            Generated::Contents => pages.contents(),
            Generated::NotFound => pages.not_found(),
            Generated::Print => whole(),
            Generated::Search => return Ok(OutputContent::Bytes(whole()?.into_bytes().into())),
        };
        page.map(OutputContent::Page)
    }

    fn long_text(&self, edition: usize, file: Generated) -> Result<LongText<'_>, Diagnostic> {
        let first = self.plan.book().pages_of(edition).start;
        match file {
            Generated::Print => self.editions[edition].print(|index| self.chapter(first + index)),
            _ => Ok(self.editions[edition].search()),
        }
    }
}

/// The results are gathered in order, so that the error is the same every time.
fn first_error<T: Send>(
    results: impl ParallelIterator<Item = Result<T, Diagnostic>>,
) -> Result<Vec<T>, Diagnostic> {
    Vec::from_par_iter(results).into_iter().collect()
}
