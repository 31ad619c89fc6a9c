//! The functions that calc code can call, one file or folder a topic. Start at [`library`].
//!
//! `arguments`, `notation`, `steps`, `algebra` and `factorisation` declare no functions, and hold
//! what the topics share. In a topic's folder, `working` is what `explain` shows.

// A module imports only those above it. The blank lines keep rustfmt from sorting them.

mod arguments;

mod notation;

mod steps;

mod tables;

mod pictures;

mod algebra;

mod factorisation;

mod text;

mod numbers;

mod matrices;

mod analysis;

mod integers;

mod collections;

mod searches;

mod combinatorics;

mod number_theory;

mod permutations;

mod chance;

mod data;

mod charts;

mod drawing;

mod nimbers;

mod fields;

mod polynomials;

mod designs;

mod primes;

mod reader;

mod reference;

use std::sync::LazyLock;

pub(crate) use reference::{describe, reference};

use crate::calc::{Library, Topic};

/// Every builtin, in the order of the reference.
pub(crate) fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
        Library::new(vec![
            Topic::new("Numbers", numbers::declare),
            Topic::new("Real and complex numbers", analysis::declare),
            Topic::new("Integers", integers::declare),
            Topic::new("Number theory", number_theory::declare),
            Topic::new("Collections", collections::declare),
            Topic::new("Sums and searches", searches::declare),
            Topic::new("Combinatorics", combinatorics::declare),
            Topic::new("Permutations and groups", permutations::declare),
            Topic::new("Chance", chance::declare),
            Topic::new("Text", text::declare),
            Topic::new("Tables", tables::declare),
            Topic::new("Data files", data::declare),
            Topic::new("Pictures", pictures::declare),
            Topic::new("Charts", charts::declare),
            Topic::new("Drawing", drawing::declare),
            Topic::new("Nimbers", nimbers::declare),
            Topic::new("Rings and fields", fields::declare),
            Topic::new("Polynomials", polynomials::declare),
            Topic::new("Matrices", matrices::declare),
            Topic::new("Designs", designs::declare),
            Topic::new("Primes and cards", primes::declare),
            Topic::new("For the reader to work", reader::declare),
        ])
    });
    &LIBRARY
}
