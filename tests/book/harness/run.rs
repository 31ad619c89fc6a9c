//! One run of the binary. Start at [`Run::of`].

use std::process::{Command, Output, Stdio};

pub fn mexbook(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mexbook"));
    command.args(arguments).stdin(Stdio::null());
    command
}

/// `mexbook eval CODE`.
pub fn eval(code: &str) -> Run {
    Run::of(&mut mexbook(&["eval", code]))
}

pub struct Run {
    /// None if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let run = Self {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        };
        assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
        run
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exited(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeded(&self) -> &Self {
        self.exited(0)
    }

    #[track_caller]
    pub fn failed(&self) -> &Self {
        self.exited(1)
    }

    /// Asserts that standard error holds all these words, outside the lines that it quotes.
    #[track_caller]
    pub fn says(&self, words: &[&str]) -> &Self {
        let messages = self.messages();
        for word in words {
            assert!(messages.contains(word), "no {word:?} in:\n{}", self.stderr);
        }
        self
    }

    #[track_caller]
    pub fn never_says(&self, word: &str) -> &Self {
        assert!(
            !self.messages().contains(word),
            "{word:?} in:\n{}",
            self.stderr
        );
        self
    }

    /// How many blocks its last line says that it ran.
    #[track_caller]
    pub fn evaluated(&self) -> usize {
        let count = self.stderr.lines().last().and_then(evaluated_in);
        count.unwrap_or_else(|| panic!("no count in:\n{}", self.stderr))
    }

    fn messages(&self) -> String {
        let is_quoted = |line: &&str| {
            let margin = line.split_once('|').map(|(margin, _)| margin.trim());
            margin.is_some_and(|margin| margin.parse::<usize>().is_ok())
        };
        let lines: Vec<_> = self
            .stderr
            .lines()
            .filter(|line| !is_quoted(line))
            .collect();
        lines.join("\n")
    }
}

/// The count of evaluated blocks, if this is the line that ends a build.
pub(super) fn evaluated_in(line: &str) -> Option<usize> {
    let (before, _) = line.split_once(" evaluated, ")?;
    before.rsplit(' ').nth(1)?.parse().ok()
}
