//! A shape as a value. On a line of its own it is drawn alone.

use crate::budget::Budget;
use crate::calc::object::{
    Applicable, Arithmetic, Comparable, Container, Drawable, Keyable, Object, Placement,
};
use crate::calc::{Value, Weighed, exhibit_bytes};
use crate::diagnostic::{Fault, fault};
use crate::drawing::{Shape, figure};
use crate::exhibit::{Exhibit, Notation};

impl Object for Shape {
    fn kind(&self) -> String {
        "a shape".to_owned()
    }

    fn notation(&self, _: Placement, _: &mut Budget) -> Result<Notation, Fault> {
        Err(
            fault!("a shape cannot stand inside a formula, a table or a sentence")
                .hint("pass it to `draw`"),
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

impl Drawable for Shape {
    fn exhibit(&self, budget: &mut Budget) -> Result<Exhibit, Fault> {
        figure(&[self], false, 1.0, budget).map(Exhibit::Drawing)
    }
}

impl Weighed for Shape {
    fn bytes(&self) -> usize {
        let label = self
            .label
            .clone()
            .map_or(0, |label| exhibit_bytes(&Exhibit::Formula(label)));
        256 + 16 * (self.size() + label)
    }
}
