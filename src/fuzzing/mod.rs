//! What `fuzz/` runs. Start at [`TARGETS`].
//!
//! A target takes any bytes, and panics only if mexbook is at fault.

mod blocks;
mod books;
mod editor;
mod formulas;
mod programs;
mod reader;
mod stores;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

/// Tries one input.
pub type Target = fn(&[u8]);

/// Each target by its name, which is also that of its folder in `tests/fuzz`.
pub const TARGETS: &[(&str, Target)] = &[
    ("calc", blocks::block),
    ("program", programs::program),
    ("strings", blocks::strings),
    ("exhibit", books::exhibit),
    ("csv", blocks::csv),
    ("tex", formulas::formula),
    ("dot", formulas::dot),
    ("chapter", books::chapter),
    ("summary", books::summary),
    ("settings", books::settings),
    ("bibtex", books::bibtex),
    ("editor", editor::document),
    ("framing", editor::framing),
    ("engine", reader::engine),
    ("stores", stores::archive_and_manifest),
];

/// Keeps parallel work on this thread, since handing over so little costs more than doing it.
#[cfg(fuzzing)]
pub fn use_one_thread() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
    pool.use_current_thread().build_global().unwrap();
}

fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Some targets take two texts, with a form feed between them. The second may be left out.
fn two_parts(bytes: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memchr(b'\x0c', bytes) {
        Some(at) => (&bytes[..at], &bytes[at + 1..]),
        None => (bytes, &[]),
    }
}

/// A panic in a cell is caught and reported as an error, which a test must not pass over. The fuzzer
/// sees the panic itself, and would learn to put these words in an input that a message quotes.
fn assert_no_breakdown(report: &str) {
    if cfg!(test) {
        assert!(!report.contains("mexbook broke down"), "{report}");
    }
}
