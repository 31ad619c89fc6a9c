//! Which names a site's files may have, and which count as the same, on any system. Start at [`admit`].

use std::path::{Component, Path};

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Diagnostic, Fault, fault, warning};

/// A name as a file system that ignores case and Unicode form sees it.
pub(crate) fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.to_lowercase().nfc().collect()
}

/// Whether a path leads down into the site's folder on any system, and not into `.git`.
pub(crate) fn is_inside_site(path: &str) -> bool {
    path.split('/').all(|part| {
        // Windows ignores dots and spaces at the end of a name.
        let name = part.trim_end_matches(['.', ' ']);
        let first = Path::new(part).components().next();
        matches!(first, Some(Component::Normal(_)))
            && !name.is_empty()
            && !name.eq_ignore_ascii_case(".git")
            && !part.contains(['\\', '\0'])
    })
}

/// Says whether the site can have a file at this path, and reports a name that Windows reserves.
///
/// On Windows that is an error. Elsewhere the file can be written, and only the name of a device,
/// which looks harmless, gets a warning.
pub(super) fn admit(path: &str, on_windows: bool, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let is_reported = if on_windows { is_reserved } else { is_device };
    let Some(name) = path.split('/').find(|name| is_reported(name)) else {
        return true;
    };
    let fault = reserved(name);
    diagnostics.push(match on_windows {
        true => fault.into(),
        false => warning(fault.hint("the site could not be copied or checked out there")),
    });
    !on_windows
}

/// Whether this is Windows, and the last part of a path is a name that it reserves.
pub(crate) fn has_unusable_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    cfg!(windows) && is_reserved(&name.to_string_lossy())
}

/// It names no path, so that all the files of one folder share one report.
fn reserved(name: &str) -> Fault {
    let rule = match is_device(name) {
        true => "CON, PRN, AUX, NUL, COM1 to COM9 and LPT1 to LPT9 are devices, with any extension",
        false => "a name cannot hold any of < > : \" | ? *, or end in a dot or a space",
    };
    fault!("the site needs the name `{name}`, which Windows reserves")
        .hint(format!("rename its source; on Windows, {rule}"))
}

fn is_reserved(name: &str) -> bool {
    is_device(name)
        || name.ends_with(['.', ' '])
        || name.contains(|it| it < ' ' || "<>:\"|?*".contains(it))
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end_matches(' ');
    let Some((word, number)) = stem.split_at_checked(3) else {
        return false;
    };
    let is_among = |words: &[&str]| words.iter().any(|it| word.eq_ignore_ascii_case(it));
    match number.parse() {
        Ok('1'..='9' | '¹' | '²' | '³') => is_among(&["COM", "LPT"]),
        _ => number.is_empty() && is_among(&["CON", "PRN", "AUX", "NUL"]),
    }
}

#[cfg(test)]
mod tests {
    use super::admit;
    use crate::diagnostic::Severity::{self, Error, Warning};

    /// Whether a path is admitted and what is said of it, on Windows and then elsewhere.
    fn verdicts(path: &str) -> [(bool, Option<Severity>); 2] {
        [true, false].map(|on_windows| {
            let mut diagnostics = Vec::new();
            let is_admitted = admit(path, on_windows, &mut diagnostics);
            (is_admitted, diagnostics.pop().map(|it| it.severity))
        })
    }

    #[test]
    fn a_device_is_an_error_on_windows_and_a_warning_elsewhere() {
        let files = ["CON", "prn.html", "a/Nul.tar.gz", "con .txt", "com1.png"];
        for path in files.into_iter().chain(["aux/a.html", "LPT9", "lpt²"]) {
            let expected = [(false, Some(Error)), (true, Some(Warning))];
            assert_eq!(verdicts(path), expected, "{path}");
        }
    }

    #[test]
    fn a_reserved_character_matters_only_on_windows() {
        let characters = "<>:\"|?*\t".chars().map(|it| format!("a{it}b.html"));
        for path in characters.chain(["etc./a.html", "a "].map(String::from)) {
            let expected = [(false, Some(Error)), (true, None)];
            assert_eq!(verdicts(&path), expected, "{path}");
        }
    }

    #[test]
    fn a_name_that_only_resembles_a_device_is_free() {
        let longer = ["conic.html", "null.html", "com10.png", "con1", "a.aux"];
        for path in longer.into_iter().chain(["com", "com0", "éé", ".nojekyll"]) {
            assert_eq!(verdicts(path), [(true, None); 2], "{path}");
        }
    }
}
