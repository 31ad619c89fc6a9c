//! Targets that run calc outside a book. Start at [`block`].

use super::{assert_no_breakdown, text_of, two_parts};
use crate::api::{Format, eval};
use crate::calc::{self, highlight};
use crate::cells::{Cell, evaluate};
use crate::render::code::highlighted_calc;
use crate::source::{Excerpt, MemoryFiles, Source, SourcePath};

/// Each call that reads a small language of its own from the string `s`.
const READERS: &[&str] = &[
    "int(s)",
    "Permutation(s)",
    "grundy(s, 20)",
    "polygens(QQ, s)",
    "latex(gen(GF(4, name=s)))",
    "orthogonal_array(s)",
    "draw(point((0, 0), s, colour=s))",
    "[cards(s), show_cards([s])]",
    "takoashi(s)",
    "to_cards(1213, ranks=s)",
    "plays(s, 2)",
    "best_play(s, 2, above=s)",
    "composite_plays(s, 2)",
    "family(s, \"quadruplet\")",
    "members(\"8X\", s)",
    "members(split(s)[0], split(s)[1:])",
    "families(s, \"quadruplet\", limit=2)",
    "families(\"?X\", \"quadruplet\", hand=s)",
    "card_primes(s)",
    "expected_families(s, \"quadruplet\")",
    "family_constant(s, \"quadruplet\")",
    "square(split(s))",
];

/// A block, with its options.
pub(super) fn block(bytes: &[u8]) {
    let code = text_of(bytes);
    highlighted_calc(&code, &highlight(&code));
    if run(&code, Format::Text) {
        run(&code, Format::Json);
        run(&code, Format::Csv);
    }
}

/// The first byte chooses one of the [`READERS`], and the rest is its string.
pub(super) fn strings(bytes: &[u8]) {
    let Some((choice, rest)) = bytes.split_first() else {
        return;
    };
    let text = text_of(rest).replace('\\', r"\\").replace('"', "\\\"");
    let text = text.replace(['\n', '\r'], r"\n");
    let call = READERS[usize::from(*choice) % READERS.len()];
    let code = format!("s = \"{text}\"\n{call}");
    run(&code, Format::Text);
}

/// A data file, and then the options of `csv`.
pub(super) fn csv(bytes: &[u8]) {
    let (data, options) = two_parts(bytes);
    let mut files = MemoryFiles::default();
    files.insert("data.csv", data);
    let code = format!("csv(\"data.csv\", {})", text_of(options));
    let source = Source::new(SourcePath::new("block"), code);
    let mut diagnostics = Vec::new();
    let (cell, _) = Cell::block(&Excerpt::whole(&source), &mut diagnostics);
    evaluate(&cell, &files, &mut diagnostics, |job| {
        calc::run(job).map(|success| ((), success.warnings))
    });
    for diagnostic in diagnostics {
        assert_no_breakdown(&diagnostic.report(false));
    }
}

/// Says whether the block ran without an error.
pub(super) fn run(code: &str, format: Format) -> bool {
    let report = eval(code, format);
    for diagnostic in &report.diagnostics {
        assert_no_breakdown(&diagnostic.message);
    }
    let is_silent = report.output.is_none() && report.diagnostics.is_empty();
    assert!(!is_silent, "a block failed without a word");
    report.output.is_some()
}
