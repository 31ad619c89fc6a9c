//! Finds the tags in raw HTML, and the addresses and ids in them. Start at [`tags`].

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

/// The elements whose content is not prose.
const VERBATIM: [&str; 8] = [
    "code", "kbd", "math", "pre", "samp", "script", "style", "textarea",
];

/// A tag or a comment. Its names are in lower case.
#[derive(Default)]
pub(super) struct HtmlTag {
    /// Empty for a comment or a closing tag.
    pub name: String,
    /// For an element whose content is not prose, this covers the content too.
    pub range: Range<usize>,
    /// Each name, with the range of its value.
    attributes: Vec<(String, Range<usize>)>,
}

/// The tags in some HTML, in order, leaving out those inside code.
///
/// Raw HTML may hold formulas, and a browser would take the `<b$ and $c>` in `$a<b$ and $c>d$` for
/// a tag. So a tag counts only if its name and those of its attributes are plain words.
pub(super) fn tags(html: &str) -> Vec<HtmlTag> {
    let mut tags = Vec::new();
    let mut done = 0;
    for (start, _) in html.match_indices('<') {
        if start < done || !starts_tag(&html[start + 1..]) {
            continue;
        }
        match read_tag(html, start) {
            Ok(tag) => {
                done = tag.range.end;
                tags.push(tag);
            }
            Err(offset) => done = offset,
        }
    }
    tags
}

/// Whether the text after a `<` starts a comment, or a tag with a plain name.
pub(super) fn starts_tag(text: &str) -> bool {
    let tag = text.strip_prefix('/').unwrap_or(text);
    let ends_name = |next: char| next.is_ascii_whitespace() || "/>".contains(next);
    text.starts_with("!--")
        || tag.starts_with(|first: char| first.is_ascii_alphabetic())
            && tag[html_name(tag).len()..].starts_with(ends_name)
}

/// Reads the tag at `start`. If it turns out to be none, gives the offset at which to search on.
pub(super) fn read_tag(html: &str, start: usize) -> Result<HtmlTag, usize> {
    let mut tag = HtmlTag::default();
    let mut attribute = String::new();
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let range = start + span.start..start + span.end;
        match event {
            CallbackEvent::OpenStartTag { name } => tag.name = String::from_utf8_lossy(name).into(),
            CallbackEvent::AttributeName { name } => {
                attribute = String::from_utf8_lossy(name).into();
                if html_name(&attribute) != attribute {
                    return Some(Err(range.start));
                }
            }
            CallbackEvent::AttributeValue { .. } => tag.attributes.push((attribute.clone(), range)),
            CallbackEvent::CloseStartTag { .. }
            | CallbackEvent::EndTag { .. }
            | CallbackEvent::Comment { .. } => return Some(Ok(range.end)),
            _ => {}
        }
        None
    });
    let outcome = Tokenizer::new_with_emitter(&html[start..], emitter)
        .flatten()
        .next();
    let mut end = outcome.unwrap_or(Err(html.len()))?;
    if is_verbatim(&tag.name) {
        let rest = &html[end..];
        let closes = |index: &usize| html_name(&rest[index + 2..]).eq_ignore_ascii_case(&tag.name);
        let mut closings = rest.match_indices("</").map(|(index, _)| index);
        end += closings.find(closes).unwrap_or(rest.len());
    }
    tag.range = start..end;
    Ok(tag)
}

/// The text between the tags.
pub(super) fn text_content(html: &str) -> String {
    let mut words = String::new();
    let mut done = 0;
    for tag in tags(html) {
        words.push_str(&html[done..tag.range.start]);
        words.push(' ');
        done = tag.range.end;
    }
    words + &html[done..]
}

/// Whether text that follows a `<` or `</` names an element whose content is not prose.
pub(super) fn is_verbatim(text: &str) -> bool {
    let name = html_name(text);
    (VERBATIM.iter()).any(|verbatim| name.eq_ignore_ascii_case(verbatim))
}

/// The name of a tag or an attribute that starts a text.
pub(super) fn html_name(text: &str) -> &str {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-_:.".contains(letter);
    &text[..text.len() - text.trim_start_matches(is_in_name).len()]
}

impl HtmlTag {
    /// The ranges of the addresses that it holds, each with whether the page embeds that file.
    pub fn addresses(&self, html: &str) -> Vec<(Range<usize>, bool)> {
        let is_link = ["a", "area", "link"].contains(&self.name.as_str());
        let mut addresses = Vec::new();
        for (name, value) in &self.attributes {
            match name.as_str() {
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
        let is_id = |name: &str| name == "id" || name == "name" && self.name == "a";
        let ids = self.attributes.iter().filter(move |(name, _)| is_id(name));
        ids.map(|(_, value)| value.clone())
    }
}
