//! What the topics make the steps of `explain` from.

use crate::exhibit::{Exhibit, Message, Notation, Step, Table};

/// A step that shows one formula.
pub(super) fn formula_step(says: Message, shows: Notation) -> Step {
    Step::new(says, Exhibit::Formula(shows))
}

/// A step that shows a table.
pub(super) fn table_step(says: Message, shows: Table) -> Step {
    Step::new(says, Exhibit::Table(shows))
}

/// The header of a table, from the ids of its words.
pub(super) fn headings(ids: &[&str]) -> Vec<Notation> {
    ids.iter().map(|id| Message::new(id).into()).collect()
}

/// Formulas one under another.
pub(super) fn lines(formulas: impl IntoIterator<Item = Notation>) -> Exhibit {
    Exhibit::Stack(formulas.into_iter().map(Exhibit::Formula).collect())
}

/// Equations one under another. A repeat, as from the two factors of a square, is left out.
pub(super) fn equations(sides: impl IntoIterator<Item = [Notation; 2]>) -> Exhibit {
    let mut sides: Vec<_> = sides.into_iter().collect();
    sides.dedup();
    let equation = |[left, right]: [Notation; 2]| left.relation('=', right);
    lines(sides.into_iter().map(equation))
}
