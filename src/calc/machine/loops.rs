//! Goes through collections, generators and comprehensions. Start at [`Machine::for_each`].

use super::Machine;
use super::frame::{Frame, Here};
use crate::budget::limits::ITEMS;
use crate::calc::syntax::tree::{Body, Clause, Collection, Comprehension, Target};
use crate::calc::value::Closure;
use crate::calc::{Dict, Outcome, Set, Value, with_stack};
use crate::diagnostic::fault;

/// Called for each case of a comprehension. It answers whether to go on.
type Visit<'a> = &'a mut dyn FnMut(&mut Machine, &mut Frame<'_>) -> Outcome<bool>;

impl Machine {
    /// Visits the items of any collection or generator for as long as `visit` answers `true`, and
    /// says whether it always did.
    #[inline]
    pub fn for_each(
        &mut self,
        collection: &Value,
        mut visit: impl FnMut(&mut Self, Value) -> Outcome<bool>,
    ) -> Outcome<bool> {
        if let Value::Generator(generator) = collection {
            return self.generate(generator, &mut visit);
        }
        if let Some(integers) = small_items(collection) {
            return self.visit_all(integers.map(Value::Integer), 1, visit);
        }
        let items = collection.items(&mut self.budget)?;
        self.visit_all(items, collection.steps_per_item(), visit)
    }

    /// Like [`Self::for_each`], but gives each item to a loop's variables.
    #[inline(always)]
    pub(super) fn bind_each(
        &mut self,
        target: &Target,
        collection: &Value,
        frame: &mut Frame<'_>,
        mut visit: impl FnMut(&mut Self, &mut Frame<'_>) -> Outcome<bool>,
    ) -> Outcome<bool> {
        let (Target::Name(name), Some(integers)) = (target, small_items(collection)) else {
            return self.for_each(collection, |machine, item| {
                machine.assign(target, item, frame)?;
                visit(machine, frame)
            });
        };
        // The commonest loop makes and drops no value.
        self.visit_all(integers, 1, |machine, integer| {
            match frame.slot(name) {
                Some(Value::Integer(old)) => *old = integer,
                slot => *slot = Some(Value::Integer(integer)),
            }
            visit(machine, frame)
        })
    }

    #[inline(always)]
    fn visit_all<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        steps: u64,
        mut visit: impl FnMut(&mut Self, T) -> Outcome<bool>,
    ) -> Outcome<bool> {
        for item in items {
            self.budget.spend(steps)?;
            if !visit(self, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The items of any collection or generator, if they fit the limit on a list.
    pub fn collect(&mut self, collection: &Value) -> Outcome<Vec<Value>> {
        let known = collection
            .length()
            .map_or(0, |length| length.try_into().unwrap_or(usize::MAX));
        ITEMS.check(known)?;
        self.budget.allocate(known * size_of::<Value>())?;
        let mut items = Vec::with_capacity(known);
        self.lending(|machine| {
            machine.for_each(collection, |machine, item| {
                machine.borrow_memory(size_of::<Value>());
                items.push(item);
                ITEMS.check(items.len())?;
                Ok(true)
            })
        })?;
        Ok(items)
    }

    pub fn set_of(&mut self, collection: &Value) -> Outcome {
        ITEMS.check(
            collection
                .length()
                .map_or(0, |length| length.try_into().unwrap_or(usize::MAX)),
        )?;
        let mut set = Set::default();
        self.for_each(collection, |machine, item| {
            set.insert(item, &mut machine.budget)?;
            Ok(true)
        })?;
        Ok(set.into())
    }

    pub(super) fn contains(&mut self, collection: &Value, item: &Value) -> Outcome<bool> {
        if !matches!(collection, Value::Generator(_)) {
            return Ok(collection.contains(item, &mut self.budget)?);
        }
        let differs =
            |machine: &mut Self, other: Value| Ok(!item.equals(&other, &mut machine.budget)?);
        Ok(!self.for_each(collection, differs)?)
    }

    fn generate(
        &mut self,
        generator: &Closure,
        visit: &mut dyn FnMut(&mut Self, Value) -> Outcome<bool>,
    ) -> Outcome<bool> {
        let Body::Generator(comprehension) = &generator.captures.function.body else {
            return Ok(true);
        };
        // The visitor's own errors do not belong to the generator's code, so they go round it.
        let mut verdict = Ok(true);
        let mut given = self.nothing_given();
        self.in_frame(
            &generator.captures,
            None,
            &mut given.slots,
            |machine, frame| {
                machine.cases(comprehension, frame, &mut |machine, frame| {
                    let item = machine.evaluate(&comprehension.item, frame)?;
                    // An item passes up through every generator of a chain, however long.
                    verdict = with_stack(|| visit(machine, item));
                    Ok(matches!(verdict, Ok(true)))
                })
            },
        )?;
        self.recycle(given);
        verdict
    }

    /// Binds a comprehension's variables to each case in turn, and pays for its item.
    pub(super) fn cases(
        &mut self,
        comprehension: &Comprehension,
        frame: &mut Frame<'_>,
        visit: Visit<'_>,
    ) -> Outcome<bool> {
        self.clauses(&comprehension.clauses, comprehension.steps, frame, visit)
    }

    fn clauses(
        &mut self,
        clauses: &[Clause],
        steps: u64,
        frame: &mut Frame<'_>,
        visit: Visit<'_>,
    ) -> Outcome<bool> {
        let Some((clause, rest)) = clauses.split_first() else {
            self.budget.spend(steps)?;
            return visit(self, frame);
        };
        self.budget.spend(clause.steps)?;
        let Some(target) = &clause.target else {
            return Ok(!self.test(&clause.expr, frame)? || self.clauses(rest, steps, frame, visit)?);
        };
        let collection = self.evaluate(&clause.expr, frame)?;
        let finished = self.bind_each(target, &collection, frame, |machine, frame| {
            machine.clauses(rest, steps, frame, visit)
        });
        finished.here(frame, &clause.expr.span)
    }

    pub(super) fn comprehension(
        &mut self,
        kind: Collection,
        comprehension: &Comprehension,
        frame: &mut Frame<'_>,
    ) -> Outcome {
        let (mut items, mut set, mut dict) = (Vec::new(), Set::default(), Dict::default());
        let mut gather = |machine: &mut Self, frame: &mut Frame<'_>| {
            let item = machine.evaluate(&comprehension.item, frame)?;
            machine.borrow_memory(2 * size_of::<Value>());
            let added = match (kind, item.as_slice()) {
                (Collection::Set, _) => set.insert(item, &mut machine.budget),
                (Collection::Dict, Some([key, value])) => {
                    dict.insert(key.clone(), value.clone(), &mut machine.budget)
                }
                (Collection::Dict, _) => Err(fault!("a dict is made of pairs")),
                _ => {
                    items.push(item);
                    ITEMS.check(items.len())
                }
            };
            added.here(frame, &comprehension.item.span).map(|()| true)
        };
        self.lending(|machine| machine.cases(comprehension, frame, &mut gather))?;
        Ok(match kind {
            Collection::Set => set.into(),
            Collection::Dict => dict.into(),
            _ => items.into(),
        })
    }
}

/// The items of a range of machine integers.
fn small_items(collection: &Value) -> Option<impl Iterator<Item = i64> + use<>> {
    match collection {
        Value::Range(range) => range.small_items(),
        _ => None,
    }
}
