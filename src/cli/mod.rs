//! The command line, with one file a command. Start at [`run_command_line`].

mod build;
mod check;
mod clean;
mod completions;
mod doc;
mod eval;
mod export;
mod init;
mod lsp;
mod manual;
mod serve;
mod terminal;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::diagnostic::{Diagnostic, Fault};
use crate::disk::book_around;
use crate::document::Solutions;
use crate::driver::{Goal, Setup};

/// Builds mathematics books in which every number is computed and every marked claim is checked.
#[derive(Parser)]
#[command(name = "mexbook", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    /// How to print errors and warnings
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    message_format: terminal::MessageFormat,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    Build(build::Build),
    Serve(serve::Serve),
    Watch(watch::Watch),
    Check(check::Check),
    Export(export::Export),
    Eval(eval::Eval),
    Doc(doc::Doc),
    Lsp(lsp::Lsp),
    Clean(clean::Clean),
    Completions(completions::Completions),
}

#[derive(Args)]
struct BookFolder {
    /// The book's folder [default: the current one, or the book that it lies in]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl BookFolder {
    /// The folder that is given. Without one, a current folder that has no folder of chapters may
    /// lie inside a book, whose `book.toml` is then further up.
    fn root(&self) -> PathBuf {
        if let Some(folder) = &self.folder {
            return folder.clone();
        }
        let here = std::env::current_dir().unwrap_or_default();
        let is_book = ["book.toml", "content", "src"].map(|name| here.join(name).exists());
        match book_around(&here) {
            Some(root) if !is_book.contains(&true) => {
                terminal::say(format!("Using the book in {}", root.display()));
                root.to_owned()
            }
            _ => PathBuf::from("."),
        }
    }
}

#[derive(Args)]
struct BookOrFile {
    /// The book's folder, or one Markdown file [default: the current folder, or the book that it lies in]
    #[arg(value_name = "PATH")]
    path: Option<PathBuf>,
}

impl BookOrFile {
    fn setup(self, goal: Goal) -> Result<Setup, Fault> {
        Setup::of_path(&BookFolder { folder: self.path }.root(), goal)
    }
}

#[derive(Args)]
struct SolutionsOption {
    /// Where solutions and answers go
    #[arg(long, value_name = "WHERE", value_enum, default_value_t)]
    solutions: Solutions,
}

#[derive(Args)]
struct SiteFolder {
    /// The site's folder, relative to the current one [default: the book's `build-dir`]
    #[arg(short = 'd', long = "dest-dir", value_name = "OUT")]
    destination: Option<PathBuf>,
}

#[derive(Args)]
struct Overrides {
    /// Give a name under `[values]` in `book.toml` another value
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = name_and_value)]
    values: Vec<(String, String)>,
}

#[derive(Args)]
struct Watching {
    /// Look for changes twice a second, where none are reported, as on NFS or under /mnt in WSL
    #[arg(long)]
    poll: bool,
}

fn name_and_value(argument: &str) -> Result<(String, String), &'static str> {
    let (name, value) = argument
        .split_once('=')
        .ok_or("write NAME=VALUE, as in seed=7")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// How a command ended, or the error that it has yet to report.
type CommandResult = Result<ExitCode, Diagnostic>;

/// Runs the command in the process's arguments. Wrong usage ends the process with status 2.
pub fn run_command_line() -> ExitCode {
    let line = CommandLine::parse();
    terminal::MESSAGE_FORMAT.get_or_init(|| line.message_format);
    let outcome = match line.command {
        Command::Init(command) => command.run(),
        Command::Build(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::Watch(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Eval(command) => command.run(),
        Command::Doc(command) => command.run(),
        Command::Lsp(command) => command.run(),
        Command::Clean(command) => command.run(),
        Command::Completions(command) => command.run(),
    };
    outcome.unwrap_or_else(|error| {
        terminal::report(&[error]);
        ExitCode::FAILURE
    })
}

fn status(is_success: bool) -> ExitCode {
    if is_success {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
