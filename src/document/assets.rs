//! Chooses the files that are copied to the site. Start at [`assets`].

use rustc_hash::FxHashSet;

use super::contents::{SourceIndex, is_markdown, name_parts};
use super::{Asset, Edition, Item, LinkTarget, file_fault};
use crate::diagnostic::{Diagnostic, warning};
use crate::source::FileError;

/// How the names end that editors and merge tools give to their copies of a file.
const BACKUP_ENDINGS: [&str; 6] = ["~", ".bak", ".orig", ".rej", ".swp", ".swo"];

/// A file that a chapter links to is always copied. The others are too, but for backups, and but
/// for those of a folder that nobody set up as a book, which may hold anything.
pub(super) fn assets(
    sources: &SourceIndex,
    editions: &[Edition],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Asset> {
    let settings = sources.settings;
    let [linked, in_hidden_solutions] = [false, true].map(|it| linked_files(editions, it));
    let mut assets = Vec::new();
    for name in sources.names.iter().filter(|name| !is_markdown(name)) {
        let is_used = linked.contains(name);
        if !is_used {
            if settings.variant.article.is_some() || in_hidden_solutions.contains(name) {
                continue;
            }
            diagnostics.extend(notebook_warning(name, sources, &editions[0]));
        }
        if is_used || !(settings.is_bare_folder() || is_backup(name)) {
            assets.push(Asset {
                source: settings.source.join(name),
                path: (*name).to_owned(),
                is_used,
            });
        }
    }
    for file in settings.additional_files().into_iter().flatten() {
        let asset = Asset {
            source: file.path.clone(),
            path: file.site_path(),
            is_used: true,
        };
        let is_same = |other: &Asset| other.source == asset.source && other.path == asset.path;
        match sources.files.read(&file.path) {
            Ok(_) if assets.iter().any(is_same) => {}
            Ok(_) => assets.push(asset),
            Err(error) => {
                let fault = file_fault(&file.path, &error)
                    .hint("this path starts from the folder of `book.toml`");
                // mdBook's preprocessors install such files, so a repository often lacks them.
                let diagnostic = match error {
                    FileError::Missing => warning(fault),
                    _ => fault.into(),
                };
                diagnostics.push(diagnostic.at(file.place.clone()));
            }
        }
    }
    assets
}

/// The files that hidden solutions link to, or those that the rest of the text does.
fn linked_files(editions: &[Edition], is_hidden: bool) -> FxHashSet<&str> {
    let mut files = FxHashSet::default();
    for page in editions.iter().flat_map(|edition| &edition.pages) {
        for (link, target) in page.destinations.iter().enumerate() {
            if let LinkTarget::File(path) = target
                && page.chapter.hidden.contains(&Item::Link(link)) == is_hidden
            {
                files.insert(&**path);
            }
        }
    }
    files
}

/// A file of Quarto or R Markdown is no chapter, unless the contents list it.
fn notebook_warning(name: &str, sources: &SourceIndex, edition: &Edition) -> Option<Diagnostic> {
    let (folder, stem, extension) = name_parts(name);
    let is_notebook = matches!(extension.to_lowercase().as_str(), "qmd" | "rmd");
    let path = sources.settings.source.join(name);
    let is_left_out = is_notebook
        && !sources.has(&format!("{folder}{stem}.md"))
        && !edition.pages.iter().any(|page| page.chapter.file == path);
    is_left_out.then(|| {
        Diagnostic::warning(format!("`{path}` is not read as a chapter")).hint(format!(
            "rename it `{stem}.md`, or link to it as a download"
        ))
    })
}

fn is_backup(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    // Emacs saves `#name#` as it goes, and Office keeps `~$name` while a file is open.
    (name.starts_with('#') && name.ends_with('#'))
        || name.starts_with("~$")
        || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
}
