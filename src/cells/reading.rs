//! Reads a text file, or says why it cannot be read. Start at [`read_text`].

use std::sync::Arc;

use crate::budget::limits::FILE_BYTES;
use crate::diagnostic::{Diagnostic, Fault, Severity, fault};
use crate::source::{FileError, Files, LegacyEncoding, Source, SourcePath, decode};

/// A file's text, with a note if its encoding is a guess, or an error if some of it is not text.
pub(crate) fn read_text(
    files: &dyn Files,
    path: &SourcePath,
    encoding: LegacyEncoding,
) -> Result<(Arc<Source>, Option<Diagnostic>), Fault> {
    text_of(path, files.read(path), encoding)
}

/// [`read_text`] for a file that has been read already.
pub(crate) fn text_of(
    path: &SourcePath,
    read: Result<Arc<[u8]>, FileError>,
    encoding: LegacyEncoding,
) -> Result<(Arc<Source>, Option<Diagnostic>), Fault> {
    let bytes = read.map_err(|error| file_fault(path, &error))?;
    if bytes.len() > FILE_BYTES.most {
        return Err(file_fault(path, &FileError::TooLarge));
    }
    let decoded = decode(&bytes, encoding);
    let (source, name) = (Source::new(path.clone(), decoded.text), decoded.encoding);
    let first = |is_odd: fn(char) -> bool| {
        let offset = source.text.find(is_odd).unwrap_or(0);
        source.span(offset..offset + 1)
    };
    let setting = "save the file as UTF-8, or set `encoding` under `[book]` in `book.toml`";
    let remark = if decoded.is_damaged {
        let error = Diagnostic::error(format!("`{path}` holds bytes that are not {name} text"));
        Some(
            error
                .at(first(|it| it == char::REPLACEMENT_CHARACTER))
                .hint(format!("retype the character here, {setting}")),
        )
    } else if source.text.contains('\0') {
        let message = format!("`{path}` holds a NUL character, so it may not be {name} text");
        let warning = Diagnostic::warning(message).at(first(|it| it == '\0'));
        Some(warning.hint(format!("{setting}, perhaps to \"UTF-16LE\"")))
    } else if decoded.is_guess {
        let message = format!("`{path}` is not UTF-8, so it was read as {name}");
        let note = Diagnostic::new(Severity::Note, message).at(first(|it| !it.is_ascii()));
        Some(note.hint(format!(
            "that is a guess: {setting}, to \"{name}\" if this line looks right"
        )))
    } else {
        None
    };
    Ok((source, remark))
}

/// Says why a file could not be read.
pub(crate) fn file_fault(path: &SourcePath, error: &FileError) -> Fault {
    match error {
        FileError::Missing => fault!("there is no file `{path}`"),
        FileError::Forbidden => fault!("`{path}` is outside what this book may read").hint(
            "a book reaches the files of its git repository (of its own folder, if there is \
             none), but nothing in `.git` or the output",
        ),
        FileError::TooLarge => {
            let limit = FILE_BYTES.exceeded();
            fault!("`{path}` is too large; {}", limit.message())
                .hint(limit.hints().concat())
                .because(limit.cause())
        }
        FileError::BrokenLink(reason) | FileError::Unreadable(reason) => {
            fault!("cannot read `{path}`: {reason}")
        }
    }
}
