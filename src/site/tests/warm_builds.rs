//! A warm build equals a cold one, whatever edits came before it.

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::cells::BuildId;
use crate::run::{Archive, Lifetime};
use crate::site::{OutputContent, SiteBuilder, sorted_without_repeats};
use crate::source::MemoryFiles;

/// Pieces of a chapter, in which `A` and `B` stand for names and `N` for a digit.
const PIECES: &[&str] = &[
    "```calc\nA = N\n```",
    "```calc\nA = N\nA\n```",
    "```calc\nA = B + N\nA\n```",
    "```calc\nA += N\nA\n```",
    "```calc\nif B > N:\n    A = 2 * B\n```",
    "```calc\nf(x) = x + A\n```",
    "```calc\nf(x) = 6 / (x - N)\n```",
    "```calc\nf(A)\n```",
    "```calc\nuse \"outer.calc\"\n```",
    "```calc\nA = rows(csv(\"data.csv\"))[0][0]\nA\n```",
    "```calc\ncheck A >= N\n```",
    "```calc\n#| vary: A in [1, N]\nA + B\n```",
    "```calc\n#| error: true\nA = 1 / (B - N)\n```",
    "```calc\n#| eval: false\nA = N\n```",
    "```calc\nA = (N\n```",
    "```calc {#tbl-A}\n#| caption: Case N of $\\own$.\ntable([[B]])\n```",
    "It is `{calc} A`.",
    "So $\\own = \\calc{A + N}$.",
    "## Section N",
    "## Size `{calc} A` {#sec-B}",
    "See [@sec-A].",
    "> [!theorem] {#thm-A}\n> True.",
    "See [@thm-A] and [this](one.md#section-N).",
    "{{#include .part.md}}",
];

/// Files that chapters depend on, written in the same way.
const FILES: &[(&str, &str)] = &[
    ("content/outer.calc", "use \"inner.calc\"\nf(x) = x * N"),
    (
        "content/outer.calc",
        "use \"inner.calc\"\nif c > N:\n    A = 0",
    ),
    ("content/inner.calc", "c = N"),
    ("content/inner.calc", "c = 1 / (N - 1)\nA = N"),
    ("content/inner.calc", "use \"outer.calc\""),
    ("content/data.csv", "x,y\nN,2\n"),
    ("content/.part.md", "```calc\nA = N + 10\nA\n```\n"),
    ("macros.txt", "\\own:{\\alpha_N}"),
    (
        "book.toml",
        "[book]\ntitle = \"N\"\n[preprocessor.katex]\nmacros = \"macros.txt\"",
    ),
    ("content/SUMMARY.md", "- [Two N](two.md)\n- [One](one.md)"),
    ("templates/messages/en.toml", "[block]\ncode = \"Code N\""),
];

const CHAPTER_NAMES: &[&str] = &["one", "two", "three", "deep/one"];

#[derive(Clone, Debug)]
enum Edit {
    Insert(Index, Index, String),
    Change(Index, Index, String),
    Delete(Index, Index),
    Move(Index, Index, Index, Index),
    Rename(Index, &'static str),
    Write(&'static str, String),
    Remove(&'static str),
    Restart,
}

fn filled(pattern: &'static str) -> impl Strategy<Value = String> {
    let name = || select(&["a", "b", "c"][..]);
    (name(), name(), 0..3u8).prop_map(move |(first, second, digit)| {
        let named = pattern.replace('A', first).replace('B', second);
        named.replace('N', &digit.to_string())
    })
}

fn piece() -> impl Strategy<Value = String> {
    select(PIECES).prop_flat_map(filled)
}

fn edit() -> impl Strategy<Value = Edit> {
    let place = any::<(Index, Index)>;
    prop_oneof![
        4 => (place(), piece()).prop_map(|((chapter, at), new)| Edit::Insert(chapter, at, new)),
        4 => (place(), piece()).prop_map(|((chapter, at), new)| Edit::Change(chapter, at, new)),
        3 => place().prop_map(|(chapter, at)| Edit::Delete(chapter, at)),
        3 => (place(), place()).prop_map(|(from, to)| Edit::Move(from.0, from.1, to.0, to.1)),
        1 => (any::<Index>(), select(CHAPTER_NAMES)).prop_map(|(it, name)| Edit::Rename(it, name)),
        5 => select(FILES)
            .prop_flat_map(|(path, text)| filled(text).prop_map(move |it| Edit::Write(path, it))),
        1 => select(FILES).prop_map(|(path, _)| Edit::Remove(path)),
        2 => Just(Edit::Restart),
    ]
}

/// A book as an author has left it.
struct Manuscript {
    chapters: [(&'static str, Vec<String>); 2],
    others: MemoryFiles,
}

impl Manuscript {
    fn new([one, two]: [Vec<String>; 2]) -> Self {
        let mut others = MemoryFiles::default();
        for (path, text) in FILES
            .iter()
            .rev()
            .filter(|(path, _)| !path.contains("SUMMARY"))
        {
            others.insert(path, text.replace('A', "a").replace('N', "2"));
        }
        Self {
            chapters: [("one", one), ("two", two)],
            others,
        }
    }

    fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Insert(chapter, at, piece) => self.insert(chapter, at, piece),
            Edit::Change(chapter, at, piece) => {
                self.take(chapter, at);
                self.insert(chapter, at, piece);
            }
            Edit::Delete(chapter, at) => drop(self.take(chapter, at)),
            Edit::Move(chapter, at, to_chapter, to) => {
                let piece = self.take(chapter, at);
                self.insert(to_chapter, to, piece);
            }
            Edit::Rename(chapter, name) => chapter.get_mut(&mut self.chapters).0 = name,
            Edit::Write(path, text) => self.others.insert(path, text),
            Edit::Remove(path) => self.others.remove(path),
            Edit::Restart => {}
        }
    }

    fn insert(&mut self, chapter: Index, at: Index, piece: String) {
        let (_, pieces) = chapter.get_mut(&mut self.chapters);
        pieces.insert(at.index(pieces.len() + 1), piece);
    }

    fn take(&mut self, chapter: Index, at: Index) -> String {
        let (_, pieces) = chapter.get_mut(&mut self.chapters);
        if pieces.is_empty() {
            return String::new();
        }
        pieces.remove(at.index(pieces.len()))
    }

    fn files(&self) -> MemoryFiles {
        let mut files = self.others.clone();
        for (name, pieces) in &self.chapters {
            let opening = "# Title\n\n```calc\na, b, c = 1, 2, 3\nf(x) = x\n```";
            files.insert(
                &format!("content/{name}.md"),
                format!("{opening}\n\n{}\n", pieces.join("\n\n")),
            );
        }
        files
    }
}

/// Every file of the site, and every diagnostic as it is printed.
type Built = (Vec<(Arc<str>, OutputContent)>, Vec<String>);

fn build(site: &mut SiteBuilder, archive: &mut Archive, files: &MemoryFiles) -> Built {
    let plan = site.plan(files);
    site.execute(&plan, archive);
    while !site.runner.catch_up(Duration::from_secs(1)) {}
    let snapshot = site.snapshot(&plan);
    archive.add(&site.runner.take_unsaved());
    let diagnostics = sorted_without_repeats([
        snapshot.plan_and_cell_diagnostics(),
        snapshot.tex_diagnostics(),
    ]);
    let reports = diagnostics.iter().map(|it| it.report(false)).collect();
    let files = snapshot.files().into_iter();
    let files = files.map(|(path, _)| (path.into(), snapshot.render(path).unwrap().unwrap()));
    (files.collect(), reports)
}

fn site(lifetime: Lifetime) -> SiteBuilder {
    SiteBuilder::new(BuildId::default(), lifetime).unwrap()
}

proptest! {
    #![proptest_config(Config {
        cases: 6,
        max_shrink_iters: 50,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_warm_build_equals_a_cold_one(
        chapters in prop::array::uniform2(prop::collection::vec(piece(), 6)),
        edits in prop::collection::vec(edit(), 25),
    ) {
        let mut manuscript = Manuscript::new(chapters);
        let (mut warm, mut archive) = (site(Lifetime::Session), Archive::default());
        for edit in edits {
            if matches!(edit, Edit::Restart) {
                warm = site(Lifetime::Session);
                archive = Archive::from_bytes(&archive.to_bytes());
                continue;
            }
            manuscript.apply(edit);
            let files = manuscript.files();
            let (warm_site, warm_reports) = build(&mut warm, &mut archive, &files);
            let (cold_site, cold_reports) =
                build(&mut site(Lifetime::OneBuild), &mut Archive::default(), &files);
            prop_assert_eq!(warm_reports, cold_reports);
            prop_assert_eq!(warm_site.len(), cold_site.len());
            for (warm_file, cold_file) in warm_site.iter().zip(&cold_site) {
                prop_assert_eq!(warm_file, cold_file);
            }
        }
    }
}
