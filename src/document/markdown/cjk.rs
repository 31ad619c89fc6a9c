//! Markdown for scripts that put no spaces between words.
//! Start at [`allow_cjk_emphasis`] and [`join_lines`].

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::verbatim::Verbatim;
use crate::document::{Break, Node};

/// Whether a character is Chinese or Japanese, counting their punctuation and full-width forms.
pub(in crate::document) fn is_cjk(letter: char) -> bool {
    matches!(letter,
        '\u{2e80}'..='\u{312f}'
        | '\u{3190}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}'
        | '\u{fe30}'..='\u{fe4f}'
        | '\u{ff00}'..='\u{ffef}'
        | '\u{20000}'..='\u{3ffff}'
        | '\u{e0100}'..='\u{e01ef}')
}

/// Whether a character may touch emphasis with no space between. Korean has spaces, but its
/// particles follow a word without one.
fn is_unspaced(letter: char) -> bool {
    is_cjk(letter) || ('\u{ac00}'..='\u{d7a3}').contains(&letter)
}

/// Punctuation as CommonMark defines it, which includes symbols.
fn is_punctuation(letter: char) -> bool {
    matches!(
        letter.general_category_group(),
        GeneralCategoryGroup::Punctuation | GeneralCategoryGroup::Symbol
    )
}

/// Lets emphasis open and close beside CJK text.
///
/// CommonMark lets a run of `*` both open and close only if its two neighbours are alike: both
/// punctuation, or neither. So where they differ and one is CJK, that one is disguised as the
/// other's kind, in as many bytes.
pub(super) fn allow_cjk_emphasis(shadow: &mut String, verbatim: &Verbatim) {
    let mut offset = 0;
    let mut previous_end = None;
    // Whether the next run of signs closes emphasis, judged by counting the runs on this line. It
    // matters only when one character lies between two runs, and both would disguise it.
    let mut is_closing = false;
    while let Some(found) = shadow[offset..].find(['*', '_', '~', '\n']) {
        let start = offset + found;
        let sign = char::from(shadow.as_bytes()[start]);
        let end = shadow.len() - shadow[start..].trim_start_matches(sign).len();
        offset = end;
        let before = shadow[..start].chars().next_back().unwrap_or(' ');
        let after = shadow[end..].chars().next().unwrap_or(' ');
        if sign == '\n' {
            is_closing = false;
            continue;
        }
        let is_literal = before.is_whitespace() && after.is_whitespace()
            || sign == '~' && end - start == 1
            || sign == '_' && before.is_alphanumeric() && after.is_alphanumeric();
        if is_literal || before == '\\' || verbatim.around(start).is_some() {
            continue;
        }
        let is_eligible = !before.is_whitespace()
            && !after.is_whitespace()
            && (is_unspaced(before) || is_unspaced(after))
            && is_punctuation(before) != is_punctuation(after);
        if is_eligible {
            let before_start = start - before.len_utf8();
            let is_shared = previous_end == Some(before_start);
            // `_` makes no emphasis between two letters.
            let can_change =
                |letter| is_unspaced(letter) && !(sign == '_' && is_punctuation(letter));
            if can_change(after) {
                disguise(shadow, end, after);
            } else if can_change(before) && (!is_shared || is_closing == is_punctuation(before)) {
                disguise(shadow, before_start, before);
            }
        }
        previous_end = Some(end);
        is_closing = !is_closing;
    }
}

/// Swaps a letter for punctuation, or punctuation for a letter.
fn disguise(shadow: &mut String, start: usize, letter: char) {
    let other = match (is_punctuation(letter), letter.len_utf8()) {
        (true, 3) => "字",
        (false, 3) => "。",
        (true, _) => "\u{20000}",
        (false, _) => "\u{10100}",
    };
    shadow.replace_range(start..start + letter.len_utf8(), other);
}

/// Hides each line end between two CJK characters, or beside full-width punctuation.
pub(super) fn join_lines(nodes: &mut [Node]) {
    for index in 1..nodes.len().saturating_sub(1) {
        if matches!(nodes[index], Node::Break(Break::Soft)) {
            let sides = [
                edge_character(&nodes[..index], true),
                edge_character(&nodes[index + 1..], false),
            ];
            let mut wide = sides.into_iter().flatten().filter(|side| is_cjk(*side));
            if wide.clone().count() == 2 || wide.any(is_punctuation) {
                nodes[index] = Node::Break(Break::Unseen);
            }
        }
    }
}

/// The first or last character that some nodes show, looking past tags and footnote marks.
///
/// Some authors put spaces round a formula, value or reference, and some do not. One that touches
/// a letter on its far side counts as that letter, so that both its sides come out alike.
fn edge_character(nodes: &[Node], is_last: bool) -> Option<char> {
    let is_seen = |node: &&Node| {
        !matches!(
            node,
            Node::Html(_) | Node::HtmlAddress(_) | Node::FootnoteMark(..) | Node::IndexMark(_)
        )
    };
    let mut seen = nodes.iter().filter(is_seen);
    let mut next = || {
        if is_last {
            seen.next_back()
        } else {
            seen.next()
        }
    };
    let character = |node: &Node| match node {
        Node::Text(text) | Node::Code(text) if is_last => text.chars().next_back(),
        Node::Text(text) | Node::Code(text) => text.chars().next(),
        Node::Element(element) => edge_character(&element.children, is_last),
        _ => None,
    };
    match next()? {
        Node::Formula(_) | Node::Value(_) | Node::Reference(_) => {
            character(next()?).filter(|letter| !is_punctuation(*letter))
        }
        node => character(node),
    }
}
