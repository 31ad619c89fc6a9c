//! Hands libFuzzer's inputs to the target that `FUZZ_TARGET` names.
//!
//! A panic does not end the run. The shortest input that panics at each place is written to the
//! folder `FUZZ_FINDINGS`, so that one run finds many faults.

#![no_main]

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic, process};

use libfuzzer_sys::fuzz_target;
use mexbook::fuzzing::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = env::var("FUZZ_TARGET").unwrap_or_default();
    let found = TARGETS.iter().find(|(name, _)| *name == wanted);
    found.map_or_else(list_targets, |(_, target)| *target)
});

/// The input that is being tried. A cell's thread may panic too, so it is not thread-local.
static INPUT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fuzz_target!(init: start(), |bytes: &[u8]| {
    bytes.clone_into(&mut INPUT.lock().unwrap());
    panic::catch_unwind(|| TARGET(bytes)).ok();
});

fn list_targets() -> Target {
    for (name, _) in TARGETS {
        println!("{name}");
    }
    process::exit(0)
}

fn start() {
    LazyLock::force(&TARGET);
    mexbook::fuzzing::use_one_thread();
    let findings = PathBuf::from(env::var_os("FUZZ_FINDINGS").unwrap_or_default());
    panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string);
        let place = place.unwrap_or_default().replace(['/', '\\', ':'], "-");
        let path = findings.join(format!("panic-{}", place.trim_start_matches(['-', '.'])));
        let input = INPUT.lock().unwrap();
        if !fs::read(&path).is_ok_and(|kept| kept.len() <= input.len()) {
            eprintln!("{panic}");
            fs::write(path, &*input).expect("the folder of findings can be written");
        }
    }));
}
