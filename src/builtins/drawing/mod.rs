//! Shapes, graphs, trees, orders and finite planes: checks their data, and has `drawing` lay them out.

mod colours;
mod graphs;
mod options;
mod planes;
mod shapes;
mod trees;
mod value;

use crate::calc::{Machine, Outcome, Topic, Value};
use crate::drawing::alternative;
use crate::exhibit::{Drawing, Exhibit};

pub(super) fn declare(topic: &mut Topic) {
    shapes::declare(topic);
    graphs::declare(topic);
    trees::declare(topic);
    planes::declare(topic);
}

/// A drawing as a value, with the author's text alternative if there is one.
fn picture(mut drawing: Drawing, alt: Option<String>, machine: &mut Machine) -> Outcome {
    if let Some(text) = alt {
        drawing.description = alternative(text);
    }
    let budget = &mut machine.budget;
    Ok(Value::picture(Exhibit::Drawing(drawing), budget)?)
}
