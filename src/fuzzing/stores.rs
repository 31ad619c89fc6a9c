//! The target for the files that one build leaves to the next. Start at [`archive_and_manifest`].

use std::path::{Component, Path};

use crate::cells::CellResult;
use crate::disk::Manifest;
use crate::run::Archive;

/// The bytes are read as the cache, as one result in it, and as a site's manifest.
pub(super) fn archive_and_manifest(bytes: &[u8]) {
    let sound = Archive::from_bytes(bytes).to_bytes();
    assert!(sound.len() <= bytes.len());
    assert_eq!(Archive::from_bytes(&sound).to_bytes(), sound);

    // No changed entry passes its hash, so what follows that test is tried directly.
    postcard::from_bytes::<CellResult>(bytes).ok();

    if let Ok(manifest) = Manifest::parse(bytes) {
        let is_plain = |part| matches!(part, Component::Normal(_));
        let is_inside = |path| Path::new(path).components().all(is_plain);
        assert!(manifest.paths().all(is_inside));
        assert_eq!(Manifest::parse(&manifest.to_bytes()), Ok(manifest));
    }
}
