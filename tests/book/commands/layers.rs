//! A module imports only those above it in `src/lib.rs`.

use std::fs;
use std::path::{Path, PathBuf};

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|it| rust_files(&it.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

#[test]
fn imports_go_one_way() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let library = fs::read_to_string(source.join("lib.rs")).unwrap();
    let declared = library
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let modules: Vec<_> = declared.collect();
    for (rank, module) in modules.iter().enumerate() {
        let files = rust_files(&source.join(module));
        assert!(!files.is_empty(), "{module} is not a folder");
        for file in files {
            let text = fs::read_to_string(&file).unwrap();
            for path in text.split("crate::").skip(1) {
                let name = path
                    .split(|it: char| !it.is_alphanumeric() && it != '_')
                    .next()
                    .unwrap();
                let is_above = modules[..=rank].contains(&name);
                assert!(is_above, "{} imports `crate::{name}`", file.display());
            }
        }
    }
}
