//! All that the commands print. Start at [`print`], [`report`] and [`BuildReporter`].
//!
//! Results go to standard output, and everything else to standard error. Neither may panic, as
//! `println!` does, when its reader has gone.

use std::env;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};

use crate::diagnostic::{Diagnostic, Fault, Severity, fault};
use crate::disk::reason;
use crate::driver::{self, Event, Goal, Setup, Summary};
use crate::run::Progress;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum MessageFormat {
    /// With the source line and hints
    Human,
    /// One line each, as `file:line:column: severity: message`
    Short,
}

/// Set once, from the command line.
pub(super) static MESSAGE_FORMAT: OnceLock<MessageFormat> = OnceLock::new();

/// Writes to standard output. A reader that has seen enough, such as `head`, is no error.
pub(super) fn print(text: &str) -> Result<(), Fault> {
    let mut output = io::stdout().lock();
    match output
        .write_all(text.as_bytes())
        .and_then(|()| output.flush())
    {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(fault!(
            "cannot write to standard output: {}",
            reason(&error)
        )),
        _ => Ok(()),
    }
}

/// Writes a line to standard error, where a failure has nowhere to be reported.
pub(super) fn say(line: impl Display) {
    io::stderr().write_all(format!("{line}\n").as_bytes()).ok();
}

pub(super) fn report(diagnostics: &[Diagnostic]) {
    let is_plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || env::var_os("TERM").is_some_and(|value| value == "dumb");
    // Windows' older console shows colours only when asked to.
    let takes_colours = || anstyle_query::windows::enable_ansi_colors() != Some(false);
    let is_coloured = io::stderr().is_terminal() && !is_plain && takes_colours();
    for diagnostic in diagnostics {
        match MESSAGE_FORMAT.get() {
            Some(MessageFormat::Short) => say(diagnostic.one_line()),
            _ => say(diagnostic.report(is_coloured) + "\n"),
        }
    }
}

/// Builds once, showing its progress, its diagnostics and its last line.
pub(super) fn build_and_report(setup: Setup) -> Summary {
    let started = Instant::now();
    let mut reporter = BuildReporter::default();
    let summary = driver::build(setup, |progress| reporter.show(Event::Progress(progress)));
    reporter.show(Event::Diagnostics(&summary.diagnostics));
    reporter.show(Event::Finished(&summary, started.elapsed()));
    summary
}

/// Shows the course of builds. Progress appears only on a terminal, and leaves no trace.
#[derive(Default)]
pub(super) struct BuildReporter {
    spinner: Option<ProgressBar>,
}

impl BuildReporter {
    pub fn show(&mut self, event: Event) {
        match event {
            Event::Progress(progress) => {
                let spinner = self.spinner.get_or_insert_with(spinner);
                spinner.set_message(progress_line(&progress));
                spinner.tick();
            }
            Event::Diagnostics(diagnostics) => {
                self.clear();
                report(diagnostics);
            }
            Event::Finished(summary, time) => {
                self.clear();
                say(last_line(summary, time));
            }
            Event::Printing { pass: 1 } => say("Laying out the pages"),
            Event::Printing { .. } => say("Filling in the page numbers"),
        }
    }

    fn clear(&mut self) {
        if let Some(spinner) = self.spinner.take() {
            spinner.finish_and_clear();
        }
    }
}

impl Drop for BuildReporter {
    fn drop(&mut self) {
        self.clear();
    }
}

fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_msg}");
    ProgressBar::new_spinner().with_style(style.expect("the template is sound"))
}

fn progress_line(progress: &Progress) -> String {
    let share = match progress.search_percent {
        Some(percent) => format!("{percent}% searched"),
        None => format!("{}% of its budget spent", progress.budget_percent),
    };
    let remaining = counted(progress.remaining, "block");
    format!("Running {}, {share}; {remaining} to go", progress.place)
}

/// Such as `Built 3 pages: 1 block evaluated, 4 reused, 2 claims checked, in 0.04 s`.
fn last_line(summary: &Summary, time: Duration) -> String {
    let count = |severity| {
        let diagnostics = summary.diagnostics.iter();
        diagnostics.filter(|it| it.severity == severity).count()
    };
    let faults = [(Severity::Error, "error"), (Severity::Warning, "warning")];
    let faults = faults.map(|(severity, noun)| (count(severity), noun));
    let faults = faults.iter().filter(|(count, _)| *count > 0);
    let faults: Vec<_> = faults.map(|(count, noun)| counted(*count, noun)).collect();

    let pages = counted(summary.pages, "page");
    let with = if faults.is_empty() { "" } else { " with " };
    let faults = faults.join(" and ");
    let opening = match summary.goal {
        Goal::Check => format!("Checked {pages}{with}{faults}:"),
        Goal::Preview => format!("Serving {pages}{with}{faults}:"),
        _ if summary.is_written => format!("Built {pages}{with}{faults}:"),
        _ => format!("Failed{with}{faults}: {pages} read,"),
    };
    let tally = summary.tally;
    format!(
        "{opening} {} evaluated, {} reused, {} checked, in {:.2} s",
        counted(tally.evaluated, "block"),
        tally.reused,
        counted(tally.claims, "claim"),
        time.as_secs_f64()
    )
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
