//! Highlights code. Start at [`highlighted`].

use super::escape::Escaped;

/// The language that a fence's info string names, in lower case: `rust` for `Rust,ignore`.
pub(crate) fn language(info: &str) -> String {
    let mut words = info.split(|letter: char| letter.is_whitespace() || ",{}".contains(letter));
    let name = words.find(|word| !word.is_empty()).unwrap_or_default();
    name.trim_start_matches('.').to_lowercase()
}

/// The HTML inside the `<code>` of a fence with this info string.
pub(crate) fn highlighted(_info: &str, code: &str) -> String {
    Escaped(code).to_string()
}
