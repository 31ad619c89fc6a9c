//! Files and places as the protocol writes them: URIs, lines from 0, and UTF-16 columns.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::disk::as_typed;
use crate::source::{Source, Span};

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_');

/// The real path of a `file:` URI. Only its folder need exist.
pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file://")?)
        .decode_utf8()
        .ok()?;
    let path = PathBuf::from(match cfg!(windows) {
        true => windows_path(&path),
        false => path.into_owned(),
    });
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder)
}

/// What follows `file://` starts with a drive, or else with a machine on the network.
fn windows_path(address: &str) -> String {
    let path = address.trim_start_matches('/');
    match path.chars().nth(1) {
        Some(':') => path.to_owned(),
        _ => format!("//{path}"),
    }
}

pub(crate) fn uri_of(path: &Path) -> String {
    let path = as_typed(path).replace('\\', "/");
    let address = match path.strip_prefix("//") {
        Some(on_network) => on_network.to_owned(),
        None => format!("/{}", path.trim_start_matches('/')),
    };
    format!("file://{}", utf8_percent_encode(&address, ENCODED))
}

/// The offset of a position. One past the end of its line or its file is pulled back.
pub(super) fn offset_of(source: &Source, position: &Value) -> Option<usize> {
    let number = |name| usize::try_from(position.get(name)?.as_u64()?).ok();
    let (line, mut units) = (number("line")?, number("character")?);
    let Some(start) = source.line_starts().get(line) else {
        return Some(source.text.len());
    };
    let (_, line) = source.line_at(*start);
    for (index, character) in source.text[line.clone()].char_indices() {
        match units.checked_sub(character.len_utf16()) {
            Some(rest) => units = rest,
            None => return Some(start + index),
        }
    }
    Some(line.end)
}

pub(super) fn position_of(source: &Source, offset: usize) -> Value {
    let (number, line) = source.line_at(offset);
    let before = &source.text[line.start..offset];
    json!({ "line": number - 1, "character": before.encode_utf16().count() })
}

pub(super) fn range_of(span: &Span) -> Value {
    let [start, end] = [span.range.start, span.range.end].map(|it| position_of(&span.source, it));
    json!({ "start": start, "end": end })
}

#[cfg(test)]
mod tests {
    use super::{uri_of, windows_path};

    #[test]
    fn a_uri_names_a_drive_or_a_machine() {
        for (path, uri) in [
            ("/my book/a.md", "file:///my%20book/a.md"),
            (r"\\?\C:\book\a.md", "file:///C:/book/a.md"),
            (r"\\?\UNC\office\books\a.md", "file://office/books/a.md"),
        ] {
            assert_eq!(uri_of(path.as_ref()), uri);
        }
        assert_eq!(windows_path("/c:/book/a.md"), "c:/book/a.md");
        assert_eq!(windows_path("office/books/a.md"), "//office/books/a.md");
    }
}
