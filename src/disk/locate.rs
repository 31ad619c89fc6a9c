//! Finds the book, if any, that a file or a folder belongs to. Start at [`book_around`].

use std::path::{Path, PathBuf};

use super::{cannot, shown};
use crate::diagnostic::{Fault, fault};
use crate::document::{ArticleFile, is_markdown};
use crate::source::SourcePath;

/// The nearest folder with a `book.toml`, from this one upwards.
pub(crate) fn book_around(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|it| it.join("book.toml").is_file())
}

/// The root to read a Markdown file from: that of the book round it, or else its own folder.
/// Gives `None` if the path is meant for a book's folder.
pub(crate) fn locate_article(path: &Path) -> Result<Option<(PathBuf, ArticleFile)>, Fault> {
    let is_named_so = is_markdown(&path.to_string_lossy());
    if path.is_dir() || !(is_named_so || path.exists()) {
        return Ok(None);
    }
    if !is_named_so {
        return Err(
            fault!("`{}` is not a folder or a Markdown file", shown(path))
                .hint("name a book's folder, or a file that ends in `.md`"),
        );
    }
    let file = path.canonicalize().map_err(cannot("open", path))?;
    let folder = file.parent().unwrap_or(&file);
    let book = book_around(folder);
    let root = book.unwrap_or(folder);
    let relative = file.strip_prefix(root).unwrap_or(&file);
    let article = ArticleFile {
        path: SourcePath::new(&relative.to_string_lossy()),
        has_book: book.is_some(),
    };
    Ok(Some((root.to_owned(), article)))
}
