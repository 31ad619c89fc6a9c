//! Has a browser print the print view, or an article. Start at [`print`].
//!
//! A style sheet cannot ask on which page something stands. So the page is printed, the PDF is read
//! for the page of each link's target, and it is printed again with those numbers until they hold.

mod browser;
mod document;
mod outline;
mod page;

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::ValueEnum;

use self::browser::Browser;
use self::document::PrintedPdf;
use super::{FinishedEdition, data_url};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::disk::{Scratch, read_cover, shown};
use crate::document::{Item, Link};
use crate::driver::Event;
use crate::printers::pages::Generated;

/// Only the index can move when numbers are filled in, so the second pass nearly always holds.
const MOST_PASSES: usize = 5;

/// `paper.js` reports through the names of destinations, as nothing else comes back from a print.
const READY: &str = "mexbook:ready";
const NO_FONT: &str = "mexbook:no-font";
const BAD_COVER: &str = "mexbook:bad-cover";

/// The page, from 1, on which each id stands.
type PageNumbers = BTreeMap<String, u32>;

pub(crate) struct PdfOptions {
    browser: Browser,
    paper: Paper,
    /// A picture for the title page, as a data URL.
    cover: Option<String>,
    has_all_cases: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
}

impl PdfOptions {
    pub fn new(
        browser: Option<PathBuf>,
        paper: Paper,
        cover: Option<PathBuf>,
        has_all_cases: bool,
    ) -> Result<Self, Fault> {
        let read = |path: PathBuf| {
            let extension = path.extension().unwrap_or_default();
            let extension = extension.to_string_lossy().to_lowercase();
            if !["png", "jpg", "jpeg", "svg", "webp", "gif", "avif"].contains(&extension.as_str()) {
                return Err(fault!("`{}` is not a picture", shown(&path))
                    .hint("give `--cover` a PNG, JPEG, SVG or WebP file"));
            }
            Ok(data_url(&path, &read_cover(&path)?))
        };
        Ok(Self {
            cover: cover.map(read).transpose()?,
            browser: Browser::find(browser)?,
            paper,
            has_all_cases,
        })
    }
}

/// Gives the PDF and its number of pages.
pub(super) fn print(
    edition: &FinishedEdition,
    options: &PdfOptions,
    notify: &mut dyn FnMut(Event),
) -> Result<(Vec<u8>, usize), Diagnostic> {
    let (book, own) = (edition.book(), &edition.book().editions[edition.index]);
    notify(Event::Diagnostics(&outside_pictures(edition)));
    let path = match book.settings.variant.article {
        Some(_) => "index.html".to_owned(),
        None => Generated::Print.path(own),
    };
    let html = edition.text(&path)?;
    let outline = outline::of(edition);

    // From here on, Ctrl-C ends the browser and removes the folder before it ends mexbook.
    let is_interrupted = browser::catch_interrupts()?;
    let scratch = Scratch::new()?;
    let theme = edition.loaded.plan.theme.assets();
    let assets = theme.iter().map(|it| &it.path);
    for asset in assets.chain(edition.loaded.assets.keys()) {
        let bytes = edition.file(asset)?.unwrap_or_default();
        scratch.write(&format!("site/{asset}"), &bytes)?;
    }
    let file = format!("site/{path}");
    let mut numbers = PageNumbers::new();
    for pass in 1..=MOST_PASSES {
        notify(Event::Printing { pass });
        let additions = page::additions(options, &outline, &numbers);
        scratch.write(&file, [html.as_str(), &additions].concat().as_bytes())?;
        let pdf = PrintedPdf::read(&options.browser.print(&scratch, &file, &is_interrupted)?)?;
        let found = pdf.page_numbers();
        check_reports(&found)?;
        let holds = found.iter().all(|(id, page)| numbers.get(id) == Some(page));
        // An article has no contents and no index.
        if holds || book.settings.variant.article.is_some() {
            return Ok(pdf.with_outline(&outline.bookmarks)?);
        }
        numbers.extend(found);
    }
    let fault = fault!("the page numbers change each time that the book is printed");
    Err(fault
        .hint("a script of the book's own may be drawing something at random")
        .into())
}

fn check_reports(found: &PageNumbers) -> Result<(), Fault> {
    if found.contains_key(NO_FONT) {
        return Err(fault!("the browser has no Japanese font, so the text would be empty boxes")
            .hint("install one, such as Noto Serif CJK JP: on Debian or Ubuntu, `apt install fonts-noto-cjk`"));
    }
    if found.contains_key(BAD_COVER) {
        return Err(fault!("the browser cannot read the cover picture")
            .hint("give `--cover` a PNG, JPEG, SVG or WebP file"));
    }
    if !found.contains_key(READY) {
        return Err(fault!("the browser printed something other than the book")
            .hint("a browser in a sandbox, such as a snap, may need `TMPDIR` set to a folder that it can read")
            .hint("or name another with `--browser`"));
    }
    Ok(())
}

/// The browser is kept off the network, so a picture from there is missing.
fn outside_pictures(edition: &FinishedEdition) -> Vec<Diagnostic> {
    let is_outside = |link: &Link| {
        link.is_image
            && link.address.contains("//")
            && link.local.is_none()
            && !link.address.starts_with("data:")
    };
    let mut warnings = Vec::new();
    for page in edition.book().pages_of(edition.index) {
        let chapter = edition.loaded.plan.manuscript.chapters[page].tree();
        for (index, link) in chapter.links.iter().enumerate() {
            if is_outside(link) && !chapter.hidden.contains(&Item::Link(index)) {
                let message = "this picture is not in the PDF, as `export` fetches nothing";
                let warning = Diagnostic::warning(message)
                    .hint("save it among the chapters, and link to that file");
                warnings.push(warning.at(link.place.clone()));
            }
        }
    }
    warnings
}
