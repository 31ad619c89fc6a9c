//! A function with the values that it captured. Start at [`Closure`].

use std::mem::take;
use std::sync::Arc;

use super::shared::dismantle;
use super::{Shared, Value, Weighed};
use crate::calc::TextId;
use crate::calc::syntax::tree::Function;

pub(crate) struct Closure {
    pub(in crate::calc) captures: Shared<Captures>,
    /// A lambda and a generator have none.
    pub(in crate::calc) siblings: Option<Shared<Siblings>>,
}

/// One function's code, and what it saw when it was defined.
pub(in crate::calc) struct Captures {
    pub function: Arc<Function>,
    pub text: TextId,
    /// The captured names, then each parameter's default.
    pub values: Vec<Option<Value>>,
}

/// The functions of one block, as far as they have been defined.
///
/// They reach each other through this list, not by capturing each other, so no value ever holds
/// itself and counting references is enough to free them.
pub(in crate::calc) struct Siblings(pub Vec<Option<Shared<Captures>>>);

impl Drop for Captures {
    fn drop(&mut self) {
        dismantle(take(&mut self.values));
    }
}

impl Weighed for Closure {
    fn bytes(&self) -> usize {
        0
    }
}

impl Weighed for Captures {
    fn bytes(&self) -> usize {
        size_of_val(self.values.as_slice())
    }
}

impl Weighed for Siblings {
    fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}
