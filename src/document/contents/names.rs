//! How the name of a file gives the name of its page. Start at [`page_name`].

const INDEX: &str = "index";

pub(crate) fn is_markdown(name: &str) -> bool {
    let (_, _, extension) = name_parts(name);
    extension.eq_ignore_ascii_case("md") || extension.eq_ignore_ascii_case("markdown")
}

/// `a/b.html` for `a/b.md`, and `a/index.html` for `a/README.md`.
pub(in crate::document) fn page_name(name: &str) -> String {
    let (folder, stem, _) = name_parts(name);
    let stem = if is_index(name) { INDEX } else { stem };
    [folder, stem, ".html"].concat()
}

pub(in crate::document) fn is_index(name: &str) -> bool {
    let (_, stem, _) = name_parts(name);
    stem == INDEX || stem.eq_ignore_ascii_case("readme")
}

/// What to call a chapter that has no title: its file's stem, or an index's folder.
pub(super) fn short_name(name: &str) -> &str {
    let (folder, stem, _) = name_parts(name);
    let innermost = folder.split_terminator('/').next_back();
    innermost.filter(|_| is_index(name)).unwrap_or(stem)
}

/// An edition's folder in the site: `ja/` for a translation, and empty for the original.
pub(in crate::document) fn folder(language: Option<&str>) -> String {
    language
        .map(|language| format!("{language}/"))
        .unwrap_or_default()
}

/// `nim.ja.md` for `nim.md`.
pub(super) fn translation(name: &str, language: &str) -> String {
    let (folder, stem, extension) = name_parts(name);
    format!("{folder}{stem}.{language}.{extension}")
}

/// `nim.md` for `nim.ja.md`.
pub(in crate::document) fn original(name: &str, language: &str) -> Option<String> {
    let (folder, stem, extension) = name_parts(name);
    let stem = stem.strip_suffix(language)?.strip_suffix('.')?;
    Some(format!("{folder}{stem}.{extension}"))
}

/// The folder with its last slash, the stem, and the extension without its dot.
pub(in crate::document) fn name_parts(name: &str) -> (&str, &str, &str) {
    let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    (folder, stem, extension)
}
