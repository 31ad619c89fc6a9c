//! Every target passes the inputs that are kept for it.

use std::path::Path;
use std::{fs, panic};

use super::TARGETS;

#[test]
fn no_kept_input_breaks_its_target() {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz");
    let mut broken = Vec::new();
    for (name, target) in TARGETS {
        let entries = fs::read_dir(kept.join(name)).expect("each target has a kept input");
        for path in entries.map(|entry| entry.unwrap().path()) {
            let bytes = fs::read(&path).unwrap();
            if panic::catch_unwind(|| target(&bytes)).is_err() {
                broken.push(path);
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
