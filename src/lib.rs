//! mexbook turns Markdown chapters with computation blocks into a website.
//!
//! The library does what the commands do: [`build`] or [`check`] a book, and [`eval`] a block.
//!
//! ```
//! use mexbook::{Format, eval};
//!
//! let report = eval("[7 ⊕ 14, 1/3 + 1/6]", Format::Json);
//! assert_eq!(report.output.unwrap().replace(' ', ""), "[9,\"1/2\"]\n");
//!
//! let report = eval("x = 1\n1 / (x - 1)", Format::Text);
//! assert_eq!(report.output, None);
//! assert_eq!(report.diagnostics[0].location.as_ref().unwrap().line, 2);
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// calc and the renderer offer more than `Engine` uses. The default build reports unused code.
#![cfg_attr(not(feature = "serve"), allow(dead_code, unused_imports))]

// A module imports only those above it. The blank lines keep rustfmt from sorting them.

mod source;

mod memo;

mod diagnostic;

mod budget;

mod maths;

mod exhibit;

mod render;

mod drawing;

mod calc;

mod builtins;

mod cells;

mod engine;

#[cfg(feature = "site")]
mod document;

#[cfg(feature = "site")]
mod run;

#[cfg(feature = "site")]
mod resolve;

#[cfg(feature = "site")]
mod printers;

#[cfg(feature = "site")]
mod site;

#[cfg(feature = "site")]
mod disk;

#[cfg(feature = "site")]
mod driver;

#[cfg(feature = "serve")]
mod export;

#[cfg(feature = "serve")]
mod serve;

#[cfg(feature = "serve")]
mod lsp;

#[cfg(feature = "site")]
mod api;

#[cfg(feature = "serve")]
mod cli;

#[cfg(all(feature = "serve", any(test, fuzzing)))]
pub mod fuzzing;

#[cfg(feature = "site")]
pub use api::{BlockReport, BookReport, Diagnostic, Format, Location, build, check, eval};
#[cfg(feature = "serve")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use diagnostic::Severity;
#[doc(hidden)]
pub use engine::Engine;

/// Runs the manual's example of the library.
#[cfg(doctest)]
#[doc = include_str!("../docs/commands.md")]
struct Manual;
