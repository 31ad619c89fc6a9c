//! Keeps two things in one statement from looking the same. Start at [`Lettering::settle`].
//!
//! A statement is first typeset in the usual way, with a record of what each letter stood for. If
//! one stood for two things, some of them are displaced from it, and the statement is typeset again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::calc::value::plain;
use crate::exhibit::{Message, Notation, Setting, children, descend};

/// What a letter stands for. Each says what becomes of it when it is displaced.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    /// One of the author's names. It is spelt as it was typed: `alpha` beside `α`.
    Name(Arc<str>),
    /// The variable of a `for` or a lambda. It takes a prime.
    Bound(Arc<str>),
    /// The e of `exp`, or the i of `I`. The builtin is written by its name.
    Builtin(&'static str),
    /// Part of the value of this loop variable. The name stays, and the value follows in a "where".
    Value(Arc<str>),
    /// The items of a list, beside a name such as `a1`. They keep their square brackets.
    Items(String),
}

#[derive(Default)]
pub(in crate::calc) struct Lettering {
    displaced: BTreeSet<Meaning>,
    record: Record,
}

/// What one attempt has written.
#[derive(Default)]
struct Record {
    /// By the letter's plain text.
    meanings: BTreeMap<String, BTreeSet<Meaning>>,
    /// The stems of names such as `a1`, and of items such as `a[1]`.
    name_stems: BTreeSet<String>,
    item_stems: BTreeSet<String>,
    /// The stems that builtins have written with an index, as in Fₙ.
    builtin_stems: Vec<(String, Meaning)>,
    /// The rings of each loop variable whose value stands in its place.
    rings: BTreeMap<Arc<str>, Vec<Notation>>,
    /// `x = 3`, for each loop variable that kept its name.
    values: BTreeMap<Arc<str>, Notation>,
}

impl Lettering {
    pub(super) fn is_displaced(&self, meaning: &Meaning) -> bool {
        self.displaced.contains(meaning)
    }

    /// Notes that the letters of a formula stand for this.
    pub(super) fn record(&mut self, formula: &Notation, meaning: &Meaning) {
        match formula {
            // The F of Fₙ must be none of the author's, whatever its index.
            Notation::Subscript(stem, _) if matches!(meaning, Meaning::Builtin(_)) => {
                (self.record.builtin_stems).push((plain(stem), meaning.clone()));
                return self.record(stem, meaning);
            }
            Notation::Subscript(stem, _) if let Notation::Name(stem) = &**stem => {
                self.record.name_stems.insert(stem.clone());
            }
            Notation::Name(_) => {}
            Notation::Symbol(symbol) if symbol.is_alphabetic() => {}
            _ => return children(formula).for_each(|part| descend(|| self.record(part, meaning))),
        }
        let meanings = self.record.meanings.entry(plain(formula)).or_default();
        meanings.insert(meaning.clone());
    }

    /// Whether something may be written with this formula's letters, which is then recorded.
    pub(super) fn allows(&mut self, formula: &Notation, meaning: &Meaning) -> bool {
        let is_allowed = !self.is_displaced(meaning);
        if is_allowed {
            self.record(formula, meaning);
        }
        is_allowed
    }

    /// Whether the items of the list with this name may be written with subscripts.
    pub(super) fn allows_subscript(&mut self, stem: &str) -> bool {
        self.record.item_stems.insert(stem.to_owned());
        !self.is_displaced(&Meaning::Items(stem.to_owned()))
    }

    pub(super) fn record_rings(&mut self, variable: &Arc<str>, rings: Vec<Notation>) {
        if !rings.is_empty() {
            self.record.rings.insert(variable.clone(), rings);
        }
    }

    pub(super) fn record_value(&mut self, variable: &Arc<str>, equation: Notation) {
        self.record.values.insert(variable.clone(), equation);
    }

    /// Displaces whatever looked like something else. Gives true if nothing did, so that what was
    /// typeset can stand.
    pub fn settle(&mut self) -> bool {
        let (record, before) = (&self.record, self.displaced.len());
        self.displaced
            .extend(record.meanings.values().flat_map(giving_way));
        let stems = record.item_stems.intersection(&record.name_stems);
        self.displaced.extend(stems.cloned().map(Meaning::Items));
        for (stem, builtin) in &record.builtin_stems {
            if record.name_stems.contains(stem) {
                self.displaced.insert(builtin.clone());
            }
        }
        // One "in ℤ/4ℤ" cannot speak for values from two rings.
        let mut rings = record.rings.values().flatten();
        if rings
            .next()
            .is_some_and(|first| rings.any(|ring| ring != first))
        {
            self.displaced
                .extend(record.rings.keys().cloned().map(Meaning::Value));
        }
        let is_settled = self.displaced.len() == before;
        if !is_settled {
            self.record = Record::default();
        }
        is_settled
    }

    /// What must be said beside the formulas that have been typeset.
    pub fn setting(&self) -> Setting {
        let ring = self.record.rings.values().flatten().next();
        let both = |first, second| {
            Message::new("claim.and")
                .with("first", first)
                .with("second", second)
                .into()
        };
        let values = self.record.values.values().cloned().reduce(both);
        Setting {
            ring: ring.map(|ring| Message::new("calc.in-ring").with("ring", ring.clone())),
            values: values.map(|values| Message::new("calc.where").with("values", values)),
        }
    }
}

/// Of the meanings of one letter, those that must be written in another way.
fn giving_way(meanings: &BTreeSet<Meaning>) -> Vec<Meaning> {
    let name = |meaning: &Meaning| match meaning {
        Meaning::Name(name) | Meaning::Bound(name) => Some(name.clone()),
        _ => None,
    };
    let names: BTreeSet<_> = meanings.iter().filter_map(name).collect();
    let gives_way = |meaning: &Meaning| match meaning {
        Meaning::Name(name) | Meaning::Bound(name) if names.len() > 1 => {
            Some(Meaning::Name(name.clone()))
        }
        Meaning::Name(_) => None,
        Meaning::Bound(name) => {
            let outer = [Meaning::Name(name.clone()), Meaning::Value(name.clone())];
            outer
                .iter()
                .any(|it| meanings.contains(it))
                .then(|| meaning.clone())
        }
        _ => (!names.is_empty()).then(|| meaning.clone()),
    };
    meanings.iter().filter_map(gives_way).collect()
}
