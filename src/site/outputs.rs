//! Gives every file of the site a path of its own. Start at [`Outputs::new`].

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::names::{admit, folded, is_inside_site};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::document::{Asset, Book, Page};
use crate::printers::live;
use crate::printers::pages::{Generated, OWN_FOLDER, Theme};
use crate::source::SourcePath;

/// Where a file of the site comes from.
#[derive(PartialEq)]
pub(super) enum Output {
    /// The page with this index in [`Book::pages`].
    Chapter(usize),
    /// What the reader's engine needs of that page.
    LiveScript(usize),
    Generated {
        edition: usize,
        file: Generated,
    },
    Theme(Cow<'static, [u8]>),
    Asset(SourcePath),
}

impl Output {
    /// Whether drawing it prints any chapter.
    pub fn holds_chapters(&self) -> bool {
        match self {
            Self::Chapter(_) | Self::LiveScript(_) => true,
            Self::Generated { file, .. } => file.holds_every_chapter(),
            Self::Theme(_) | Self::Asset(_) => false,
        }
    }
}

pub(super) struct Outputs {
    /// By path in the site.
    pub by_path: BTreeMap<Arc<str>, Output>,
    pub assets: Vec<Asset>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Outputs {
    /// Of two sources with one path, reports the second and leaves it out.
    pub fn new(book: &Book, theme: &Theme, withheld: &BTreeSet<SourcePath>) -> Self {
        let mut assets = book.assets.clone();
        assets.retain(|asset| asset.is_used || !withheld.contains(&asset.source));
        let mut diagnostics = Vec::new();
        let mut taken = TakenPaths::default();
        let mut outputs = BTreeMap::new();
        let mut add = |path: Arc<str>, source: Option<&SourcePath>, output| {
            match taken.take(&path, source) {
                Ok(true) => {
                    outputs.insert(path, output);
                }
                Ok(false) => {}
                Err(fault) => diagnostics.push(fault.into()),
            };
        };
        for (index, page) in book.pages().enumerate() {
            let source = page.back_matter.is_none().then_some(&page.chapter.file);
            add(page.output_path(), source, Output::Chapter(index));
            if is_live(book, page) {
                let path = live::script_path(page);
                add(path.into(), None, Output::LiveScript(index));
            }
        }
        for asset in &assets {
            let output = Output::Asset(asset.source.clone());
            add(asset.path.as_str().into(), Some(&asset.source), output);
        }
        for edition in 0..book.editions.len() {
            for file in Generated::of_edition(book, edition) {
                let path = file.path(&book.editions[edition]);
                add(path.into(), None, Output::Generated { edition, file });
            }
        }
        if book.settings.is_live {
            let engine = Output::Theme(live::ENGINE_SCRIPT.into());
            add(live::ENGINE_PATH.into(), None, engine);
        }
        for asset in theme.assets() {
            add(asset.path.into(), None, Output::Theme(asset.bytes));
        }
        outputs.retain(|path, _| admit(path, cfg!(windows), &mut diagnostics));
        Self {
            by_path: outputs,
            assets,
            diagnostics,
        }
    }
}

/// Whether the reader has anything to run on a page.
pub(super) fn is_live(book: &Book, page: &Page) -> bool {
    book.settings.is_live && page.chapter.has_cells
}

/// The paths that are taken, [`folded`], each with the source that took it, if it has one.
#[derive(Default)]
struct TakenPaths {
    files: FxHashMap<String, Option<SourcePath>>,
    folders: FxHashMap<String, Option<SourcePath>>,
}

impl TakenPaths {
    /// Takes a path, or says `false` if this very source has it already.
    fn take(&mut self, path: &str, source: Option<&SourcePath>) -> Result<bool, Fault> {
        let name = folded(path);
        if !is_inside_site(path) || (source.is_some() && name.starts_with(OWN_FOLDER)) {
            let source = describe(source);
            return Err(
                fault!("{source} would become `{path}`, which is not a place for it").hint(
                    format!("move it into the book's sources, and out of `{OWN_FOLDER}`"),
                ),
            );
        }
        let folders = || name.match_indices('/').map(|(end, _)| &name[..end]);
        let holder = (self.files.get(&name))
            .or_else(|| self.folders.get(&name))
            .or_else(|| folders().find_map(|folder| self.files.get(folder)));
        match holder {
            Some(holder) if source.is_some() && holder.as_ref() == source => return Ok(false),
            Some(holder) => {
                let (first, second) = (describe(holder.as_ref()), describe(source));
                return Err(
                    fault!("{first} and {second} both need the path `{path}` in the site").hint(
                        "rename one; names that differ only in case are one name on many systems",
                    ),
                );
            }
            None => {}
        }
        for folder in folders() {
            if !self.folders.contains_key(folder) {
                self.folders.insert(folder.to_owned(), source.cloned());
            }
        }
        self.files.insert(name, source.cloned());
        Ok(true)
    }
}

fn describe(source: Option<&SourcePath>) -> String {
    source.map_or_else(|| "a generated file".into(), |path| format!("`{path}`"))
}
