//! A value that can only be shown. Start at [`Value::picture`].

use crate::budget::Budget;
use crate::budget::limits::SHOWN_BYTES;
use crate::calc::object::{
    Applicable, Arithmetic, Comparable, Container, Drawable, Keyable, Object, Placement,
};
use crate::calc::{Value, Weighed, exhibit_bytes, shown_bytes};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Exhibit, Notation};

/// A chart, a figure of panels, TeX or an answer box.
struct Picture {
    exhibit: Exhibit,
    /// The exhibit's size in the cache.
    stored_bytes: usize,
}

impl Value {
    pub(in crate::builtins) fn picture(
        exhibit: Exhibit,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        SHOWN_BYTES.check(shown_bytes(&exhibit))?;
        let stored_bytes = exhibit_bytes(&exhibit);
        budget.spend_each(stored_bytes, 2)?;
        Ok(Self::object(Picture {
            exhibit,
            stored_bytes,
        }))
    }
}

impl Object for Picture {
    fn kind(&self) -> String {
        "a picture".to_owned()
    }

    fn notation(&self, _: Placement, _: &mut Budget) -> Result<Notation, Fault> {
        Err(
            fault!("a picture cannot stand inside a formula, a table or a sentence")
                .hint("put it on a line of its own in a block, or `beside` others"),
        )
    }

    fn json(&self, _: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(None)
    }

    fn as_list(&self) -> Option<&Value> {
        None
    }

    fn as_drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }

    fn as_comparable(&self) -> Option<&dyn Comparable> {
        None
    }

    fn as_keyable(&self) -> Option<&dyn Keyable> {
        None
    }

    fn as_arithmetic(&self) -> Option<&dyn Arithmetic> {
        None
    }

    fn as_applicable(&self) -> Option<&dyn Applicable> {
        None
    }

    fn as_container(&self) -> Option<&dyn Container> {
        None
    }
}

impl Drawable for Picture {
    fn exhibit(&self, budget: &mut Budget) -> Result<Exhibit, Fault> {
        budget.spend_each(self.stored_bytes, 2)?;
        Ok(self.exhibit.clone())
    }
}

impl Weighed for Picture {
    fn bytes(&self) -> usize {
        // In memory each small number takes far more than it does in the cache.
        256 + 16 * self.stored_bytes
    }
}
