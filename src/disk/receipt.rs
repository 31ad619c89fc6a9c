//! Spares a build from drawing the site that is already in place. Start at [`is_honoured`].
//!
//! Pages depend only on the executable and on the files that were read and listed. A receipt is a hash of
//! those and of the manifest that came of them, so a damaged one simply does not match.

use std::path::Path;

use blake3::{Hash, Hasher};
use rayon::prelude::*;

use super::Reading;
use super::manifest::Manifest;
use super::output::{Found, OutputFolder, hash_of};
use crate::document::Asset;
use crate::run::BuildId;

pub(super) fn receipt(build: BuildId, reading: &Reading, manifest: &Manifest) -> Hash {
    let mut hasher = Hasher::new();
    hasher.update(&build.0);
    hasher.update(reading.files.fingerprint().as_bytes());
    hasher.update(&manifest.to_bytes()).finalize()
}

/// Whether `folder` holds, byte for byte, what this reading of the book would put there.
pub(super) fn is_honoured(kept: Hash, build: BuildId, reading: &Reading, folder: &Path) -> bool {
    let Some(Ok(output)) = folder.is_dir().then(|| OutputFolder::lock(folder)) else {
        return false;
    };
    let Ok(Some(manifest)) = output.manifest() else {
        return false;
    };
    let is_intact = |path: &str| matches!(output.inspect(path), Ok(Found::File(hash)) if manifest.vouches_for(path, hash));
    // Assets are streamed, so the fingerprint does not cover their bytes.
    let is_copied = |asset: &Asset| {
        let hash = reading
            .files
            .open(&asset.source)
            .map(|(file, _)| hash_of(file));
        matches!(hash, Ok(Ok(hash)) if manifest.vouches_for(&asset.path, hash))
    };
    kept == receipt(build, reading, &manifest)
        && Vec::from_iter(manifest.paths())
            .into_par_iter()
            .all(is_intact)
        && reading.plan.book.assets.par_iter().all(is_copied)
}
