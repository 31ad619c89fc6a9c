//! All access to files: reading a book, its cache, and its output.
//! Start at [`DiskFiles`] and [`publish()`].

mod access_log;

mod bounds;
mod cache;
mod clean;
mod destination;
#[cfg(feature = "serve")]
mod export;
mod files;
mod listing;
mod locate;
mod lock;
mod manifest;
mod output;
mod publish;
mod retry;
mod staging;
mod stale;
mod stamp;
mod starter;
mod up_to_date;

use std::io;
use std::path::Path;

pub(crate) use cache::Cache;
pub(crate) use clean::clean;
pub(crate) use destination::OutputPath;
#[cfg(feature = "serve")]
pub(crate) use export::{Scratch, read_cover, refuse_source, write_together};
pub(crate) use files::{Changes, DiskFiles};
pub(crate) use locate::{book_around, locate_article};
#[cfg(all(feature = "serve", any(test, fuzzing)))]
pub(crate) use manifest::Manifest;
pub(crate) use publish::{Published, SiteFile, publish};
pub(crate) use staging::Staging;
pub(crate) use stamp::Stamp;
pub(crate) use starter::start_book;
pub(crate) use up_to_date::is_up_to_date;

use crate::diagnostic::{Fault, fault};

/// Makes the fault for a failed operation on a path, as in
/// `fs::remove_file(path).map_err(cannot("remove", path))`.
fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Fault {
    move |error| {
        let fault = fault!("cannot {verb} `{}`: {}", shown(path), reason(&error));
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                fault.hint("free some space and try again; every file is still whole")
            }
            _ if retry::is_blocked(&error) => {
                fault.hint("if another program has it open, close that and try again")
            }
            _ => fault,
        }
    }
}

/// The system's words for an error, without its number.
pub(crate) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or(&text);
    words.trim_end_matches('.').to_lowercase()
}

/// A path for a message: from the current folder, if it lies below that.
pub(crate) fn shown(path: &Path) -> String {
    let current = Path::new(".").canonicalize().unwrap_or_default();
    match path.strip_prefix(current) {
        Ok(rest) if rest.as_os_str().is_empty() => ".".to_owned(),
        Ok(rest) => rest.display().to_string(),
        Err(_) => as_typed(path),
    }
}

/// A path without the `\\?\` that Windows puts before a real one.
pub(crate) fn as_typed(path: &Path) -> String {
    let text = path.display().to_string();
    match text.strip_prefix(r"\\?\UNC\") {
        Some(shared) => format!(r"\\{shared}"),
        None => text.strip_prefix(r"\\?\").unwrap_or(&text).to_owned(),
    }
}

/// Whether an error only says that there is nothing at a path.
fn is_absence(error: &io::Error) -> bool {
    use io::ErrorKind::{NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory)
}
