//! An article as one HTML file that works offline. Start at [`one_file`].
//!
//! This takes the page that the preview shows, and puts in it each file of the site that it names.

mod needs;
mod style;

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use percent_encoding::percent_decode_str;

use self::needs::Needs;
use super::{FinishedEdition, data_url};
use crate::diagnostic::Diagnostic;
use crate::render::escape::Escaped;
use crate::source::SourcePath;

const STYLE_SHEET: &str = "_mexbook/book.css";
const SCRIPT: &str = "_mexbook/book.js";

const ADDRESSES: [&str; 6] = ["src", "href", "xlink:href", "srcset", "poster", "data"];

/// An attribute that may name a file.
struct FileAttribute {
    element: String,
    name: String,
    address: String,
    /// Of the attribute's value, and of the whole tag.
    value: Range<usize>,
    tag: Range<usize>,
}

pub(super) fn one_file(edition: &FinishedEdition) -> Result<String, Diagnostic> {
    let page = edition.text("index.html")?;
    let mut needs = Needs::of(&page);
    let theme = &edition.loaded.plan.theme;
    let [sheet, script] = theme.style_and_script(&|it| needs.includes(it));
    needs.characters.extend(sheet.chars().chain(script.chars()));

    let (mut html, mut done) = (String::new(), 0);
    for found in file_attributes(&page) {
        let (path, _) = site_path(&SourcePath::default(), &found.address);
        if found.value.start < done {
            continue;
        }
        let is_there = edition.snapshot.has(&path) && path != "index.html";
        let is_first = found.tag.start >= done;
        let (range, replacement) = match found.element.as_str() {
            _ if !is_there => continue,
            "link" if is_first && path.ends_with(".css") => {
                let sheet = match path.as_str() {
                    STYLE_SHEET => style::with_needed_fonts(&sheet, &needs, edition)?,
                    _ => edition.text(&path)?,
                };
                let sheet = style::with_files(&sheet, &path, edition)?;
                (
                    found.tag,
                    format!("<style>\n{}</style>", sheet.replace("</", r"<\/")),
                )
            }
            "script" if is_first && path == SCRIPT && can_stand_inline(&script) => {
                (found.tag, format!("<script>\n{script}"))
            }
            element => {
                let mut url =
                    embedded(&SourcePath::default(), &found.address, edition)?.unwrap_or_default();
                if found.name == "srcset" {
                    url += found
                        .address
                        .find(' ')
                        .map_or("", |space| &found.address[space..]);
                }
                let mut range = found.value;
                // A browser does not follow a link to a data URL, but it does save one.
                if element == "a" && page[range.end..].starts_with('"') {
                    let name = path.rsplit('/').next().unwrap_or_default();
                    url += &format!("\" download=\"{}\"", Escaped(name));
                    range.end += 1;
                }
                (range, url)
            }
        };
        html.extend([&page[done..range.start], &replacement]);
        done = range.end;
    }
    Ok(html + &page[done..])
}

/// Any other script is embedded as a data URL, which no text in it can end.
fn can_stand_inline(script: &str) -> bool {
    !script.contains("<!--") && !script.to_lowercase().contains("</script")
}

fn file_attributes(html: &str) -> Vec<FileAttribute> {
    let mut found: Vec<FileAttribute> = Vec::new();
    let (mut element, mut attribute, mut first) = (String::new(), String::new(), 0);
    let mut tag_start = 0;
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        match event {
            CallbackEvent::OpenStartTag { name } => {
                (element, first, tag_start) = (text(name), found.len(), span.start);
            }
            CallbackEvent::AttributeName { name } => attribute = text(name),
            CallbackEvent::AttributeValue { value } if ADDRESSES.contains(&attribute.as_str()) => {
                found.push(FileAttribute {
                    element: element.clone(),
                    name: attribute.clone(),
                    address: text(value),
                    value: span.start..span.end,
                    tag: tag_start..span.end,
                });
            }
            CallbackEvent::CloseStartTag { .. } => {
                found[first..]
                    .iter_mut()
                    .for_each(|it| it.tag.end = span.end);
            }
            _ => {}
        }
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    found
}

/// The path in the site that an address names from a folder, and its fragment.
fn site_path<'a>(folder: &SourcePath, address: &'a str) -> (String, &'a str) {
    let (rest, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
    let path = rest
        .split(['?', ' '])
        .next()
        .filter(|it| !it.starts_with('/'));
    let path = percent_decode_str(path.unwrap_or_default()).decode_utf8_lossy();
    (folder.join(&path).to_string(), fragment)
}

/// The data URL of the file at an address, if the site has one there.
fn embedded(
    folder: &SourcePath,
    address: &str,
    edition: &FinishedEdition,
) -> Result<Option<String>, Diagnostic> {
    let (path, fragment) = site_path(folder, address);
    let bytes = edition.file(&path)?;
    Ok(bytes.map(|bytes| format!("{}{}", data_url(&path, &bytes), Escaped(fragment))))
}
