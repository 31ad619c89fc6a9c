//! messages
pub(crate) struct Messages;
