//! Operations on files that wait for another program to let go.
//!
//! On Windows, an indexer, a virus scanner or a browser that has a file open can keep others from
//! opening, replacing or removing it, most often only for a moment. Elsewhere nothing is retried.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

/// In milliseconds. Together they come to two seconds.
const PAUSES: [u64; 11] = [1, 2, 4, 8, 15, 30, 60, 125, 250, 500, 1000];

/// Windows says this of a file that is to be replaced while open, or is on its way to being removed.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;

pub(super) fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    while_blocked(|| fs::rename(&from, &to))
}

pub(super) fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    while_blocked(|| fs::remove_file(&path))
}

/// Does not wait for a folder that holds files, since that could not be removed anyway.
pub(super) fn remove_dir(path: impl AsRef<Path>) -> io::Result<()> {
    let is_empty = || fs::read_dir(&path).is_ok_and(|mut entries| entries.next().is_none());
    let is_passing = |error: &io::Error| is_blocked(error) && is_empty();
    repeat(|| fs::remove_dir(&path), is_passing, thread::sleep)
}

/// Opens a file for reading. Does not wait for one that the user has no right to read.
pub(super) fn open(path: impl AsRef<Path>) -> io::Result<File> {
    repeat(|| File::open(&path), is_in_use, thread::sleep)
}

pub(super) fn while_blocked<T>(operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    repeat(operation, is_blocked, thread::sleep)
}

/// Whether an error may come of another program's having the file open.
pub(super) fn is_blocked(error: &io::Error) -> bool {
    is_in_use(error) || (cfg!(windows) && error.raw_os_error() == Some(ACCESS_DENIED))
}

/// Whether an error says outright that another program has the file open.
pub(super) fn is_in_use(error: &io::Error) -> bool {
    let code = error.raw_os_error();
    cfg!(windows) && matches!(code, Some(SHARING_VIOLATION | LOCK_VIOLATION))
}

fn repeat<T>(
    mut operation: impl FnMut() -> io::Result<T>,
    is_passing: impl Fn(&io::Error) -> bool,
    mut pause: impl FnMut(Duration),
) -> io::Result<T> {
    for milliseconds in PAUSES {
        match operation() {
            Err(error) if is_passing(&error) => pause(Duration::from_millis(milliseconds)),
            outcome => return outcome,
        }
    }
    operation()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{self, NotFound, ResourceBusy};

    use super::*;

    /// Repeats an operation that fails with each of `errors` in turn, and then succeeds. Gives the
    /// outcome, and the milliseconds spent waiting.
    fn after(errors: &[ErrorKind]) -> (Result<(), ErrorKind>, u128) {
        let (mut errors, mut waited) = (errors.iter(), Duration::ZERO);
        let outcome = repeat(
            || errors.next().map_or(Ok(()), |kind| Err((*kind).into())),
            |error| error.kind() == ResourceBusy,
            |pause| waited += pause,
        );
        (outcome.map_err(|error| error.kind()), waited.as_millis())
    }

    #[test]
    fn a_brief_block_costs_a_brief_wait() {
        assert_eq!(after(&[]), (Ok(()), 0));
        assert_eq!(after(&[ResourceBusy; 3]), (Ok(()), 7));
    }

    #[test]
    fn a_lasting_block_is_reported_after_two_seconds() {
        assert_eq!(after(&[ResourceBusy; 11]), (Ok(()), 1995));
        assert_eq!(after(&[ResourceBusy; 12]), (Err(ResourceBusy), 1995));
    }

    #[test]
    fn any_other_error_is_reported_at_once() {
        assert_eq!(after(&[NotFound]), (Err(NotFound), 0));
        assert_eq!(after(&[ResourceBusy, NotFound]), (Err(NotFound), 1));
    }

    #[test]
    fn the_error_numbers_count_only_on_windows() {
        for code in [ACCESS_DENIED, SHARING_VIOLATION, LOCK_VIOLATION] {
            let error = io::Error::from_raw_os_error(code);
            assert_eq!(is_blocked(&error), cfg!(windows));
        }
    }
}
