//! Follows a book as it is edited, and serves its preview. Start at [`Session::start`].

mod address;
mod background;
mod http;
mod preview;
mod session;
mod watcher;

pub(crate) use address::Address;
pub(crate) use session::Session;
