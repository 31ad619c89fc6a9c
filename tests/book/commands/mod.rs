//! The commands: what they run, read, write and serve.

mod blocks;
mod cache;
mod checking;
mod destinations;
mod editing;
mod editor;
mod interruptions;
mod layers;
mod library;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(unix)]
mod mishaps;
mod publishing;
mod reading;
mod served_files;
mod serving;
mod usage;
mod watching;
#[cfg(windows)]
mod windows;

/// A chapter of these blocks. The first line of code is line 4.
fn blocks(codes: &[&str]) -> String {
    let fences = codes.iter().map(|code| format!("\n```calc\n{code}\n```\n"));
    format!("# Title\n{}", fences.collect::<String>())
}
