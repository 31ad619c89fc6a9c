//! Brings a destination up to date without destroying anything. Start at [`publish`].
//!
//! Only a file whose hash is in the manifest is replaced or removed. New files are staged, then the
//! manifest records both old and intended hashes, and only then is anything moved. So wherever a
//! build stops, every file is whole and is one that the next build knows.

use std::collections::BTreeSet;
use std::path::Path;

use blake3::Hash;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::manifest::Manifest;
use super::output::{Occupant, OutputFolder};
use super::staging::{Change, Destination, Staging};
use super::stale::StaleFiles;
use super::{DiskFiles, Stamp, retry, shown};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::memo::Fingerprint;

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

/// Makes `folder` hold the site, beside whatever is not mexbook's, and gives its manifest. Nothing
/// is changed unless `draw` stages every file that is wanted, and succeeds.
pub(crate) fn publish(
    folder: &Path,
    site: &[SiteFile],
    draw: impl FnOnce(&Staging) -> Result<(), Vec<Diagnostic>>,
    sources: &DiskFiles,
    published: &mut Published,
) -> Result<Manifest, Vec<Diagnostic>> {
    let is_new = !folder.exists();
    let alone = |fault: Fault| vec![fault.into()];
    let written = OutputFolder::lock(folder)
        .map_err(alone)
        .and_then(|output| {
            let old = output.manifest().map_err(alone)?.unwrap_or_default();
            let wanted: FxHashSet<&str> = site.iter().map(|file| file.path).collect();
            let stale =
                StaleFiles::find(&output, &old, |path| !wanted.contains(path)).map_err(alone)?;
            published.retain(|path, _| wanted.contains(&**path));
            let destination = Destination {
                output: &output,
                manifest: &old,
                stale: &stale,
            };
            let files = site
                .par_iter()
                .map(|file| (file.path, file.known_hash(&output, published)));
            let staging = Staging::new(destination, sources, files.collect()).map_err(alone)?;
            draw(&staging)?;
            let changes = staging.finish().map_err(alone)?;
            commit(destination, site, changes, published).map_err(alone)
        });
    if written.is_err() && is_new {
        retry::remove_dir(folder).ok();
    }
    written
}

impl SiteFile<'_> {
    /// The hash of the file in place, if this session wrote it and it is still right.
    fn known_hash(&self, output: &OutputFolder, published: &Published) -> Option<Hash> {
        let known = published.get(self.path)?;
        let is_right = Some(known.fingerprint) == self.fingerprint
            && Some(known.stamp) == output.stamp(self.path);
        is_right.then_some(known.hash)
    }
}

/// Moves the staged files into place.
fn commit(
    destination: Destination,
    site: &[SiteFile],
    mut changes: Vec<Change>,
    published: &mut Published,
) -> Result<Manifest, Fault> {
    let Destination {
        output,
        manifest: old,
        stale,
    } = destination;
    let folder = &output.path;
    for change in &mut changes {
        if stale.accounts_for(change.path, change.found, folder) {
            change.found = Occupant::Nothing;
        }
    }
    refuse_obstacles(&changes, old, folder)?;
    let manifest = intended(&changes);
    if !stale.files.is_empty() || changes.iter().any(Change::needs_writing) || manifest != *old {
        output.write_manifest(&interim(&changes, stale))?;
        stale.remove(output)?;
        for (number, change) in changes.iter().enumerate() {
            if change.needs_writing() {
                output.put_in_place(number, change.path)?;
            }
        }
        output.write_manifest(&manifest)?;
    }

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
