//! `mexbook export`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::Args;

use super::terminal::{BuildReporter, counted, say};
use super::{BookOrFile, CommandResult, Overrides, SolutionsOption};
use crate::diagnostic::fault;
use crate::disk::shown;
use crate::driver::Goal;
use crate::export::{Exported, Form, Paper, PdfOptions, Request, export};

/// Write the book as a PDF, or one file as a PDF, as HTML or as Markdown
#[derive(Args)]
pub(super) struct Export {
    #[command(flatten)]
    book: BookOrFile,
    /// The file to write, which ends in `.pdf`, `.html` or `.md`
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The edition, such as `ja` [default: the original]
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    #[command(flatten)]
    solutions: SolutionsOption,
    #[command(flatten)]
    overrides: Overrides,
    /// The size of the pages [default: a4]
    #[arg(long, value_enum, ignore_case = true, help_heading = "PDF")]
    paper: Option<Paper>,
    /// A picture for the title page
    #[arg(long, value_name = "FILE", help_heading = "PDF")]
    cover: Option<PathBuf>,
    /// Print every case of a `vary`, and not only the first
    #[arg(long, help_heading = "PDF")]
    all_cases: bool,
    /// The program of Chromium, Chrome or Edge [default: the first that is found]
    #[arg(long, value_name = "FILE", help_heading = "PDF")]
    browser: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> CommandResult {
        let started = Instant::now();
        let has_pdf_option = self.paper.is_some()
            || self.cover.is_some()
            || self.browser.is_some()
            || self.all_cases;
        let paper = self.paper.unwrap_or_default();
        let form = Form::of(&self.output, || {
            PdfOptions::new(self.browser, paper, self.cover, self.all_cases)
        })?;
        if has_pdf_option && !matches!(form, Form::Pdf(_)) {
            let fault =
                fault!("`--paper`, `--cover`, `--all-cases` and `--browser` are only for a PDF");
            return Err(fault
                .hint("leave them out, or end the name after `-o` with `.pdf`")
                .into());
        }
        // As for a preview, every fault is found and no site is written.
        let mut setup = self.book.setup(Goal::Preview)?;
        setup.overrides = self.overrides.values;
        setup.variant.solutions = self.solutions.solutions;
        let request = Request {
            setup,
            output: self.output.clone(),
            form,
            language: self.language,
        };

        let mut reporter = BuildReporter::default();
        let exported = export(request, &mut |event| reporter.show(event))?;
        let seconds = started.elapsed().as_secs_f64();
        say(format!(
            "Exported {}: {}, in {seconds:.2} s",
            shown(&self.output),
            size(&exported)
        ));
        Ok(ExitCode::SUCCESS)
    }
}

/// Such as `12 pages, 340 KB`.
fn size(exported: &Exported) -> String {
    let mut parts = Vec::from_iter(exported.pages.map(|pages| counted(pages, "page")));
    parts.push(format!("{} KB", exported.bytes.div_ceil(1000)));
    if exported.attachments > 0 {
        parts.push(format!(
            "with {} beside it",
            counted(exported.attachments, "file")
        ));
    }
    parts.join(", ")
}
