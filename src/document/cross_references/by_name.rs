//! Finds the file that `[[name]]` means, wherever it is in the book. Start at [`Linker::by_name`].

use rustc_hash::FxHashMap;

use super::{Linker, Page};
use crate::diagnostic::{Fault, fault};
use crate::document::contents::{is_markdown, name_parts};
use crate::document::interface::LinkSummary;
use crate::document::link::names_a_page;

/// The path of each file, by its name in lower case. A chapter is there without its extension too.
pub(super) type FilesByName<'a> = FxHashMap<String, Vec<&'a str>>;

impl<'a> Linker<'a> {
    /// Of several files whose paths end so, the one beside the page, or else the least deep.
    pub(super) fn by_name(&self, page: &Page, name: &str) -> Option<&'a str> {
        let files = self
            .files_by_name
            .get_or_init(|| index(&self.sources.names));
        let name = format!("/{}", name.to_lowercase());
        let (folders, file) = name.rsplit_once('/')?;
        let is_in_folders = |path: &&str| {
            let folder = format!("/{}", name_parts(path).0.to_lowercase());
            folder.ends_with(&format!("{folders}/"))
        };
        let own = page.chapter.file.within(&self.sources.settings.source);
        let own_folder = name_parts(own.unwrap_or_default()).0;
        let distance = |path: &&str| (name_parts(path).0 != own_folder, path.matches('/').count());
        let candidates = files.get(file)?.iter().copied();
        candidates.filter(is_in_folders).min_by_key(distance)
    }

    /// The fault of a `[[name]]` that leads nowhere, unless it may well be text.
    pub(super) fn missing_name(&self, link: &LinkSummary, name: &str) -> Option<Fault> {
        let written = &link.address;
        if link.is_image {
            return Some(fault!("the image `{written}` is missing"));
        }
        let fault = fault!("`{written}` names no page of the book, so it stays as it is written");
        let chapters = self.sources.names.iter().filter(|path| is_markdown(path));
        names_a_page(written).then(|| {
            self.suggest(fault, name, chapters.map(|path| name_parts(path).1))
                .hint(r"if it is no link, make it code or put `\` before it")
        })
    }
}

fn index<'a>(paths: &[&'a str]) -> FilesByName<'a> {
    let mut files = FilesByName::default();
    for path in paths {
        let (folder, stem, _) = name_parts(path);
        for name in [&path[folder.len()..]]
            .into_iter()
            .chain(is_markdown(path).then_some(stem))
        {
            files.entry(name.to_lowercase()).or_default().push(path);
        }
    }
    files
}
