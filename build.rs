//! Tells cargo that the theme is part of the binary, and picks out the book's typeface.

use std::path::PathBuf;
use std::{env, fs, io};

/// The first fonts of `typst_assets::fonts`, in its order, which is why its version is pinned.
const FACES: [&str; 6] = [
    "Regular",
    "Bold",
    "Italic",
    "BoldItalic",
    "Semibold",
    "SemiboldItalic",
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=templates");

    // Linked directly, the crate would add 9 MB of other fonts to the binary.
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    let folder = PathBuf::from(folder);
    for (face, bytes) in FACES.iter().zip(typst_assets::fonts()) {
        fs::write(folder.join(format!("LibertinusSerif-{face}.otf")), bytes)?;
    }
    Ok(())
}
