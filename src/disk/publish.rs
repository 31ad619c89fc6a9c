//! Brings a destination up to date without destroying anything. Start at [`publish`].
//!
//! Only a file whose hash is in the manifest is replaced or removed. New files are staged, then the
//! manifest records both old and intended hashes, and only then is anything moved. So wherever a
//! build stops, every file is whole and is one that the next build knows.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use blake3::{Hash, Hasher};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::manifest::Manifest;
use super::output::{Occupant, OutputFolder, hash_of};
use super::stale::StaleFiles;
use super::{DiskFiles, Stamp, cannot, retry, shown};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::document::file_fault;
use crate::memo::Fingerprint;
use crate::printers::LongText;
use crate::site::{Drawn, OutputContent};
use crate::source::SourcePath;

/// An error names no more files than this.
const MOST_NAMED: usize = 10;

/// One file of a site.
pub(crate) struct SiteFile<'a> {
    pub path: &'a str,
    /// Equal for equal contents. Without one, the file is drawn every time.
    pub fingerprint: Option<Fingerprint>,
}

/// What a session has published, by path, so that it need not draw or read those files again.
pub(crate) type Published = FxHashMap<String, PublishedFile>;

pub(crate) struct PublishedFile {
    pub fingerprint: Fingerprint,
    hash: Hash,
    stamp: Stamp,
}

/// Makes `folder` hold the site, beside whatever is not mexbook's, and gives its manifest. Each
/// file is drawn, staged and dropped, so the site is never in memory as a whole.
pub(crate) fn publish<'a>(
    folder: &Path,
    site: &[SiteFile<'a>],
    draw: impl Fn(&str) -> Result<Drawn<'a>, Diagnostic> + Sync,
    sources: &DiskFiles,
    published: &mut Published,
) -> Result<Manifest, Diagnostic> {
    let is_new = !folder.exists();
    let written = OutputFolder::lock(folder)
        .map_err(Diagnostic::from)
        .and_then(|output| write_site(&output, site, draw, sources, published));
    if written.is_err() && is_new {
        retry::remove_dir(folder).ok();
    }
    written
}

fn write_site<'a>(
    output: &OutputFolder,
    site: &[SiteFile<'a>],
    draw: impl Fn(&str) -> Result<Drawn<'a>, Diagnostic> + Sync,
    sources: &DiskFiles,
    published: &mut Published,
) -> Result<Manifest, Diagnostic> {
    let folder = &output.path;
    let old = output.manifest()?.unwrap_or_default();
    let wanted: FxHashSet<&str> = site.iter().map(|file| file.path).collect();
    let stale = StaleFiles::find(output, &old, |path| !wanted.contains(path))?;
    output.prepare_staging()?;
    let prepare = |(number, file): (usize, &SiteFile<'a>)| {
        let path = file.path;
        let known = published.get(path).filter(|known| {
            Some(known.fingerprint) == file.fingerprint && Some(known.stamp) == output.stamp(path)
        });
        if let Some(&PublishedFile { hash, .. }) = known {
            let found = Occupant::File(hash);
            return Ok(Change { path, hash, found });
        }
        let (drawn, found) = (draw(path)?, output.identify(path, &old)?);
        let content = match drawn {
            Drawn::AtOnce(content) => content,
            Drawn::InPieces(text) => {
                let hash = output.stage(number, path, |file| write_pieces(&text, file))?;
                return Ok(Change { path, hash, found });
            }
        };
        let hash = match found {
            // A file that is as it should be stays, unless it is a stale one under another case.
            Occupant::File(hash)
                if hash == hash_of_content(&content, sources)?
                    && !stale.accounts_for(path, found, folder) =>
            {
                hash
            }
            _ => stage(number, path, &content, output, sources)?,
        };
        Ok(Change { path, hash, found })
    };
    // They are gathered in order, so that the error is the same every time.
    let changes = Vec::from_par_iter(site.par_iter().enumerate().map(prepare));
    let mut changes = changes
        .into_iter()
        .collect::<Result<Vec<_>, Diagnostic>>()?;
    for change in &mut changes {
        if stale.accounts_for(change.path, change.found, folder) {
            change.found = Occupant::Nothing;
        }
    }
    refuse_obstacles(&changes, &old, folder)?;
    let manifest = intended(&changes);
    if !stale.files.is_empty() || changes.iter().any(Change::needs_writing) || manifest != old {
        output.write_manifest(&interim(&changes, &stale))?;
        stale.remove(output)?;
        for (number, change) in changes.iter().enumerate() {
            if change.needs_writing() {
                output.put_in_place(number, change.path)?;
            }
        }
        output.write_manifest(&manifest)?;
    }

    published.retain(|path, _| wanted.contains(&**path));
    for (file, Change { path, hash, found }) in site.iter().zip(changes) {
        let is_known = |known: &PublishedFile| Some(known.fingerprint) == file.fingerprint;
        if !(found == Occupant::File(hash) && published.get(path).is_some_and(is_known))
            && let Some((fingerprint, stamp)) = file.fingerprint.zip(output.stamp(path))
        {
            let file = PublishedFile {
                fingerprint,
                hash,
                stamp,
            };
            published.insert(path.to_owned(), file);
        }
    }
    Ok(manifest)
}

/// One file of the site, and what is now in its place.
struct Change<'a> {
    path: &'a str,
    hash: Hash,
    found: Occupant<'a>,
}

impl Change<'_> {
    fn needs_writing(&self) -> bool {
        self.found != Occupant::File(self.hash)
    }
}

fn hash_of_content(content: &OutputContent, sources: &DiskFiles) -> Result<Hash, Fault> {
    match content {
        OutputContent::Page(html) => Ok(blake3::hash(html.as_bytes())),
        OutputContent::Bytes(bytes) => Ok(blake3::hash(bytes)),
        OutputContent::Copy(source) => {
            hash_of(open(sources, source)?).map_err(cannot("read", Path::new(source.as_str())))
        }
    }
}

/// Writes a file under its number, and gives its hash.
fn stage(
    number: usize,
    path: &str,
    content: &OutputContent,
    output: &OutputFolder,
    sources: &DiskFiles,
) -> Result<Hash, Fault> {
    let bytes = match content {
        OutputContent::Page(html) => html.as_bytes(),
        OutputContent::Bytes(bytes) => bytes,
        OutputContent::Copy(source) => {
            let mut source = open(sources, source)?;
            // The source may be changing, so it is the copy that is hashed.
            return output.stage(number, path, |copy| {
                io::copy(&mut source, copy)?;
                copy.rewind()?;
                hash_of(copy.try_clone()?)
            });
        }
    };
    output.stage(number, path, |file| file.write_all(bytes))?;
    Ok(blake3::hash(bytes))
}

fn write_pieces(text: &LongText, file: &mut File) -> io::Result<Hash> {
    let mut hasher = Hasher::new();
    for piece in text.pieces() {
        file.write_all(piece.as_bytes())?;
        hasher.update(piece.as_bytes());
    }
    Ok(hasher.finalize())
}

fn open(sources: &DiskFiles, path: &SourcePath) -> Result<File, Fault> {
    sources.open(path).map_err(|error| file_fault(path, &error))
}

fn intended(changes: &[Change]) -> Manifest {
    let mut manifest = Manifest::default();
    for change in changes {
        manifest.add(change.path, change.hash);
    }
    manifest
}

/// The manifest for the time in which each file may be old or new.
fn interim(changes: &[Change], stale: &StaleFiles) -> Manifest {
    let mut manifest = intended(changes);
    for change in changes {
        if let Occupant::File(hash) = change.found {
            manifest.add(change.path, hash);
        }
    }
    for (path, hash) in &stale.files {
        manifest.add(path, *hash);
    }
    manifest
}

/// Fails if the site needs a path that holds something which mexbook did not write.
fn refuse_obstacles(changes: &[Change], old: &Manifest, folder: &Path) -> Result<(), Fault> {
    let changed = changes.iter().filter(|change| change.needs_writing());
    let obstacles: BTreeSet<&str> = changed
        .filter_map(|change| match change.found {
            Occupant::Nothing => None,
            Occupant::File(hash) if old.has_hash(change.path, hash) => None,
            Occupant::File(_) | Occupant::Folder => Some(change.path),
            Occupant::Obstacle(path) => Some(path),
        })
        .collect();
    if obstacles.is_empty() {
        return Ok(());
    }
    let named = obstacles.iter().take(MOST_NAMED);
    let named: Vec<_> = named
        .map(|path| format!("`{}`", shown(&folder.join(path))))
        .collect();
    let mut names = named.join(", ");
    if obstacles.len() > MOST_NAMED {
        names += &format!(" and {} more", obstacles.len() - MOST_NAMED);
    }
    Err(if obstacles.iter().all(|path| old.lists(path)) {
        fault!("the site would overwrite changes that were made by hand to {names}")
            .hint("make them in the sources instead, and delete what was changed")
    } else {
        fault!("the site would overwrite {names}, which mexbook did not write").hint(
            "move what is in the way, such as mdBook's old output, or pass `-d` for another folder",
        )
    })
}
