//! What each release promised still holds. `tests/frozen/README.md` describes the folders.

mod cases;
mod values;

use std::path::{Path, PathBuf};

use crate::harness::files_under;

/// The tests of one release's folder.
macro_rules! release {
    ($module:ident, $version:literal, $library:literal, $digest:literal) => {
        mod $module {
            use super::*;
            use crate::harness::Book;

            // Being included, the frozen program is out of rustfmt's reach.
            #[allow(clippy::all)]
            mod library {
                include!($library);
            }

            #[test]
            fn the_files_are_unedited() {
                let message = "a frozen release is never edited: mend mexbook instead";
                assert_eq!(digest(&folder($version)), $digest, "{message}");
            }

            #[test]
            fn books_and_commands_work_as_they_did() {
                cases::run_all(&folder($version));
            }

            #[test]
            fn programs_give_the_same_values_in_no_more_steps() {
                values::run_all(&folder($version).join("values"));
            }

            #[test]
            fn the_library_works_as_it_did() {
                library::run(&Book::new(&[]).copy(&folder($version).join("plain")).root());
            }
        }
    };
}

release!(
    release_0_1,
    "0.1",
    "../../frozen/0.1/library.rs",
    "8d9beda1c224624ef586e6e653f806b94e07132610f17ca2ab82663ae268d558"
);

release!(
    release_0_2,
    "0.2",
    "../../frozen/0.2/library.rs",
    "967a3dad68f1ba777193e9c6da835b24360e391a0e0316b073fae7854e2edadc"
);

fn folder(version: &str) -> PathBuf {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
    frozen.join(version)
}

/// A hash of the names and bytes of all the files under a folder.
fn digest(folder: &Path) -> String {
    let mut hasher = blake3::Hasher::new();
    for (path, bytes) in files_under(folder) {
        hasher.update(blake3::hash(path.as_bytes()).as_bytes());
        hasher.update(blake3::hash(&bytes).as_bytes());
    }
    hasher.finalize().to_string()
}
