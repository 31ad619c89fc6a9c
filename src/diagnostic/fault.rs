//! An error with no place in a file yet. Start at [`fault!`].

use super::closest;

/// A message may quote a huge argument, so only this much is kept of each of its ends.
const KEPT_BYTES: usize = 1000;

/// States a fault, then offers the fix: `fault!("no field has {q} elements").hint("try 5 or 7")`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault(Box<FaultDetails>);

#[derive(Clone, Debug, PartialEq)]
struct FaultDetails {
    cause: Cause,
    message: String,
    hints: Vec<String>,
}

/// The kinds of fault that some caller treats differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The author asked for something that makes no sense.
    Mistake,
    /// The mathematics has no answer here, as for 1/0. A plot leaves a gap.
    Undefined,
    /// The budget or a size limit was reached.
    Limit,
    /// Nobody is waiting for the result any more.
    Cancelled,
}

/// Makes a [`Fault`] from a format string.
macro_rules! fault {
    ($($format:tt)*) => {
        $crate::diagnostic::Fault::new(format!($($format)*))
    };
}
pub(crate) use fault;

impl Fault {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        let mut message = message.into();
        if message.len() > 2 * KEPT_BYTES {
            let start = message.floor_char_boundary(KEPT_BYTES);
            message.replace_range(
                start..message.ceil_char_boundary(message.len() - KEPT_BYTES),
                "…",
            );
        }
        Self(Box::new(FaultDetails {
            cause: Cause::Mistake,
            message,
            hints: Vec::new(),
        }))
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hints.push(hint.into());
        self
    }

    /// Adds "did you mean …?" if `typed` is a near miss of a candidate.
    pub fn suggest<'a>(self, typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(typed, candidates) {
            Some(meant) => self.hint(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    pub fn because(mut self, cause: Cause) -> Self {
        self.0.cause = cause;
        self
    }

    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn hints(&self) -> &[String] {
        &self.0.hints
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_huge_message_loses_its_middle() {
        let fault = fault!("`{}` is no colour", "語".repeat(100_000));
        let (start, end) = fault.message().split_once('…').unwrap();
        assert!(start.starts_with("`語") && end.ends_with("語` is no colour"));
        assert!(fault.message().len() < 2100);
    }
}
