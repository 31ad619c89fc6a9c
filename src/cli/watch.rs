//! `mexbook watch`.

use std::process::ExitCode;

use clap::Args;

use super::terminal::{Monitor, say};
use super::{BookFolder, Outcome, SiteFolder};
use crate::disk::{Goal, Setup};
use crate::serve::Session;

/// Build on every save
#[derive(Args)]
pub(super) struct Watch {
    #[command(flatten)]
    book: BookFolder,
    #[command(flatten)]
    site: SiteFolder,
}

impl Watch {
    pub fn run(self) -> Outcome {
        let setup = Setup {
            destination: self.site.destination,
            ..Setup::new(&self.book.root, Goal::Publish)
        };
        let session = Session::start(setup, None)?;
        say("Watching for saves; Ctrl-C stops");
        let mut monitor = Monitor::default();
        session.run(&mut |event| monitor.show(event));
        Ok(ExitCode::SUCCESS)
    }
}
