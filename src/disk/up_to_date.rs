//! Tells whether the site in place is up to date, so that a build need print nothing.
//! Start at [`is_up_to_date`].
//!
//! Pages depend only on the executable, its options, and the files that were read and listed. The cache keeps
//! a hash of those and of the manifest that came of them. If it is damaged, it just does not match.

use std::env;
use std::fmt::Debug;
use std::path::Path;

use blake3::{Hash, Hasher};
use rayon::prelude::*;

use super::manifest::Manifest;
use super::output::{Occupant, OutputFolder, hash_of};
use super::{Cache, DiskFiles, Stamp};
use crate::cells::BuildId;
use crate::document::Asset;

pub(super) fn site_hash(
    build: BuildId,
    files: &DiskFiles,
    options: &impl Debug,
    manifest: &Manifest,
) -> Hash {
    let mut hasher = Hasher::new();
    hasher.update(&build.0);
    // The theme and the libraries that draw pages are not among the sources that the id covers.
    let executable = env::current_exe().and_then(|path| path.metadata());
    hasher.update(format!("{:?}", executable.ok().as_ref().map(Stamp::of)).as_bytes());
    hasher.update(format!("{options:?}").as_bytes());
    hasher.update(files.fingerprint().as_bytes());
    hasher.update(&manifest.to_bytes()).finalize()
}

/// Whether `folder` holds, byte for byte, what a book with these files and assets would put there.
pub(crate) fn is_up_to_date(
    folder: &Path,
    cache: &Cache,
    files: &DiskFiles,
    options: &impl Debug,
    assets: &[Asset],
) -> bool {
    let Some(kept) = cache.site_hash() else {
        return false;
    };
    let Some(Ok(output)) = folder.is_dir().then(|| OutputFolder::lock(folder)) else {
        return false;
    };
    let Ok(Some(manifest)) = output.manifest() else {
        return false;
    };
    let is_intact = |path: &str| {
        let found = output.identify(path, &manifest);
        matches!(found, Ok(Occupant::File(hash)) if manifest.has_hash(path, hash))
    };
    // Assets are streamed, so the fingerprint does not cover their bytes.
    let is_copied = |asset: &Asset| {
        let hash = files.open(&asset.source).map(hash_of);
        matches!(hash, Ok(Ok(hash)) if manifest.has_hash(&asset.path, hash))
    };
    kept == site_hash(cache.build, files, options, &manifest)
        && Vec::from_iter(manifest.paths())
            .into_par_iter()
            .all(is_intact)
        && assets.par_iter().all(is_copied)
}
