//! Finds the tags in raw HTML, and the addresses and ids in them. Start at [`tags`].

use std::ops::Range;

/// The elements whose content is not prose.
const VERBATIM: [&str; 8] = [
    "code", "kbd", "math", "pre", "samp", "script", "style", "textarea",
];

/// A tag or a comment.
pub(super) struct Tag<'a> {
    /// Empty for a comment or a closing tag.
    pub name: &'a str,
    pub range: Range<usize>,
    /// Where prose starts again: past the content, if that is code.
    pub end: usize,
    /// Each name, with the range of its value.
    pub attributes: Vec<(&'a str, Range<usize>)>,
}

/// The tags of a stretch of HTML, in order, leaving out those inside code.
pub(super) fn tags(html: &str) -> impl Iterator<Item = Tag<'_>> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        loop {
            let start = offset + html[offset..].find('<')?;
            offset = start + 1;
            if let Some(tag) = Tag::at(html, start) {
                offset = tag.end;
                return Some(tag);
            }
        }
    })
}

/// The text between the tags.
pub(super) fn words(html: &str) -> String {
    let mut words = String::new();
    let mut done = 0;
    for tag in tags(html) {
        words.push_str(&html[done..tag.range.start]);
        words.push(' ');
        done = tag.end;
    }
    words + &html[done..]
}

/// Whether text that follows a `<` or `</` names an element whose content is not prose.
pub(super) fn is_verbatim(text: &str) -> bool {
    let name = leading_name(text);
    (VERBATIM.iter()).any(|verbatim| name.eq_ignore_ascii_case(verbatim))
}

fn leading_name(text: &str) -> &str {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-_:.".contains(letter);
    &text[..text.len() - text.trim_start_matches(is_in_name).len()]
}

impl<'a> Tag<'a> {
    fn at(html: &'a str, start: usize) -> Option<Self> {
        let offset = |rest: &str| html.len() - rest.len();
        let mut tag = Self {
            name: "",
            range: start..start,
            end: start,
            attributes: Vec::new(),
        };
        let mut rest = &html[start + 1..];
        if rest.starts_with("!--") {
            tag.end = offset(rest.split_once("-->").map_or("", |(_, after)| after));
            tag.range.end = tag.end;
            return Some(tag);
        }
        let closing = rest.strip_prefix('/');
        rest = closing.unwrap_or(rest);
        if !rest.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return None;
        }
        let name = leading_name(rest);
        rest = &rest[name.len()..];
        loop {
            rest = rest.trim_start_matches(|gap: char| gap.is_whitespace() || gap == '/');
            let attribute = leading_name(rest);
            if attribute.is_empty() {
                break;
            }
            rest = &rest[attribute.len()..];
            if let Some(assigned) = rest.trim_start().strip_prefix('=') {
                let (value, quote, after) = value(assigned.trim_start())?;
                let end = offset(after) - quote;
                tag.attributes.push((attribute, end - value.len()..end));
                rest = after;
            }
        }
        rest = rest.strip_prefix('>')?;
        tag.range.end = offset(rest);
        tag.end = tag.range.end;
        if closing.is_none() {
            tag.name = name;
            if is_verbatim(name) {
                let closes =
                    |index: &usize| leading_name(&rest[index + 2..]).eq_ignore_ascii_case(name);
                let mut closings = rest.match_indices("</").map(|(index, _)| index);
                tag.end += closings.find(closes).unwrap_or(rest.len());
            }
        }
        Some(tag)
    }

    /// The ranges of the addresses that it holds, each with whether the page embeds that file.
    pub fn addresses(&self, html: &str) -> Vec<(Range<usize>, bool)> {
        let is_link = ["a", "area", "link"].contains(&self.name.to_lowercase().as_str());
        let mut addresses = Vec::new();
        for (name, value) in &self.attributes {
            match name.to_lowercase().as_str() {
                "href" if is_link => addresses.push((value.clone(), false)),
                "src" | "poster" | "data" => addresses.push((value.clone(), true)),
                "srcset" if !html[value.clone()].contains("data:") => {
                    let mut start = value.start;
                    for choice in html[value.clone()].split(',') {
                        let first = start + choice.len() - choice.trim_start().len();
                        let address = choice.split_whitespace().next().unwrap_or_default();
                        addresses.push((first..first + address.len(), true));
                        start += choice.len() + 1;
                    }
                }
                _ => {}
            }
        }
        addresses
    }

    /// The ranges of the values that a link's `#anchor` can name.
    pub fn ids(&self) -> impl Iterator<Item = Range<usize>> {
        let is_id = |name: &str| {
            name.eq_ignore_ascii_case("id")
                || name.eq_ignore_ascii_case("name") && self.name.eq_ignore_ascii_case("a")
        };
        let ids = self.attributes.iter().filter(move |(name, _)| is_id(name));
        ids.map(|(_, value)| value.clone())
    }
}

/// An attribute's value, the length of its closing quotation mark, and the text after that.
fn value(text: &str) -> Option<(&str, usize, &str)> {
    if let Some(quote) = text.chars().next().filter(|first| "\"'".contains(*first)) {
        let (value, after) = text[1..].split_once(quote)?;
        return Some((value, 1, after));
    }
    let end = text.find(|gap: char| gap.is_whitespace() || "<>".contains(gap))?;
    Some((&text[..end], 0, &text[end..]))
}
