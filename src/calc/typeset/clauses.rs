//! The `for` and `if` of claims, comprehensions and sums, as conditions. Start at [`ExprTypesetter::claim`].

use std::collections::BTreeSet;

use super::{Chain, ExprTypesetter, NotationResult, bracket_of};
use crate::calc::Operator;
use crate::calc::machine::Operands;
use crate::calc::syntax::tree::{
    Clause, Collection, Comprehension, Expr, ExprKind, Passing, Target,
};
use crate::calc::value::plain;
use crate::exhibit::{Bracket, Domain, Notation};

/// A range of up to this many integers is written out.
const LONGEST_FULL_RANGE: i128 = 3;

/// One clause, before it is known where it will stand.
pub(super) enum Condition {
    /// A variable that runs through consecutive integers.
    Counts(Notation, Ends),
    /// `a ∈ F`.
    Member(Notation),
    Filter(Notation),
}

pub(super) struct Ends {
    pub first: Notation,
    pub last: Notation,
    /// False for `range`, which stops before its `last`.
    pub is_inclusive: bool,
}

impl ExprTypesetter<'_> {
    /// A claim, and the cases that it covers.
    pub fn claim(&mut self, claim: &Comprehension) -> NotationResult<(Notation, Vec<Domain>)> {
        self.within(claim, |typesetter| typesetter.item_of(claim))
    }

    /// What `inner` typesets with a claim's variables hiding any others, and the claim's cases.
    pub fn within<T>(
        &mut self,
        claim: &Comprehension,
        inner: impl FnOnce(&mut Self) -> NotationResult<T>,
    ) -> NotationResult<(T, Vec<Domain>)> {
        let (inner, conditions) = self.under(claim, inner)?;
        let domain = conditions.into_iter().map(Condition::listed);
        Ok((inner, domain.collect()))
    }

    pub(super) fn item_of(&mut self, claim: &Comprehension) -> NotationResult {
        // Without brackets, "for some x for all y" could be read either way round.
        match !claim.clauses.is_empty() && self.is_quantified(&claim.item) {
            true => self.clause(&claim.item),
            false => self.expr(&claim.item),
        }
    }

    /// Typesets the clauses, and then `inner` with their variables bound.
    pub(super) fn under<T>(
        &mut self,
        comprehension: &Comprehension,
        inner: impl FnOnce(&mut Self) -> NotationResult<T>,
    ) -> NotationResult<(T, Vec<Condition>)> {
        let outer = self.bound.len();
        let mut conditions = Vec::new();
        let clauses = &comprehension.clauses;
        let filters = clauses.iter().filter(|it| it.target.is_none()).count();
        for Clause { target, expr, .. } in clauses {
            conditions.push(match target {
                None if filters > 1 || self.is_quantified(expr) => {
                    Condition::Filter(self.clause(expr)?)
                }
                None => Condition::Filter(self.expr(expr)?),
                Some(target) => match self.ends(expr)? {
                    Some(ends) => Condition::Counts(self.pattern(target), ends),
                    None => {
                        let collection = self.collection_of_cases(expr)?;
                        Condition::Member(self.pattern(target).relation('∈', collection))
                    }
                },
            });
        }
        let inner = inner(self)?;
        self.bound.truncate(outer);
        Ok((inner, conditions))
    }

    /// The ends of `a..b`, `range(n)` or `range(a, b)`.
    fn ends(&mut self, collection: &Expr) -> NotationResult<Option<Ends>> {
        let (first, last, is_inclusive) = match &collection.kind {
            ExprKind::Range(ends) => (self.side(&ends[0])?, &ends[1], true),
            ExprKind::Call(callee, arguments)
                if self.builtin(callee).is_some_and(|it| it.name() == "range")
                    && arguments.iter().all(|it| it.passing == Passing::Position) =>
            {
                match arguments.as_slice() {
                    [stop] => (Notation::number(0), &stop.value, false),
                    [start, stop] => (self.side(&start.value)?, &stop.value, false),
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        let last = self.side(last)?;
        Ok(Some(Ends {
            first,
            last,
            is_inclusive,
        }))
    }

    fn collection_of_cases(&mut self, collection: &Expr) -> NotationResult {
        let written = match &collection.kind {
            ExprKind::Collection(Collection::List | Collection::Tuple, items)
                if items.len() > 1 =>
            {
                Notation::list(Bracket::Square, self.all(items)?)
            }
            _ => self.side(collection)?,
        };
        // A set would count a repeated item once.
        let is_distinct = listed_items(&written).is_some_and(|items| {
            let mut seen = BTreeSet::new();
            items.iter().step_by(2).all(|item| seen.insert(plain(item)))
        });
        Ok(if is_distinct {
            as_set(written)
        } else {
            written
        })
    }

    /// Brings the variables of a `for` into scope, and gives their notation.
    fn pattern(&mut self, target: &Target) -> Notation {
        match target {
            Target::Name(name) | Target::Item(name, ..) => self.bind(&name.text),
            Target::Unpack(targets, _) => {
                Notation::list(Bracket::Round, targets.iter().map(|it| self.pattern(it)))
            }
        }
    }

    /// `{n² : n = 1, …, 9}`.
    pub(super) fn builder(
        &mut self,
        kind: Collection,
        comprehension: &Comprehension,
    ) -> NotationResult {
        let (item, domain) = self.within(comprehension, |typesetter| {
            match (kind, &comprehension.item.kind) {
                (Collection::Dict, ExprKind::Collection(_, pair)) => Ok(Notation::joined(
                    typesetter.all(pair)?,
                    &Notation::Relation('↦'),
                )),
                _ => typesetter.expr(&comprehension.item),
            }
        })?;
        Ok(item.relation(':', joined(&domain)).within(bracket_of(kind)))
    }
}

impl Condition {
    /// `a = 0, …, 63`. An inequality would claim the real numbers in between too.
    fn listed(self) -> Domain {
        match self {
            Self::Counts(variable, ends) => match ends.items() {
                Some(items) => Domain::Listed(
                    variable.relation('=', Notation::joined(items, &Notation::Separator(','))),
                ),
                None => Domain::ForAll(Self::Counts(variable, ends).bounded()),
            },
            Self::Member(membership) => Domain::ForAll(membership),
            Self::Filter(condition) => Domain::With(condition),
        }
    }

    /// `0 ≤ a < n`, as it stands under a ∑, where it is understood to be about integers.
    pub fn bounded(self) -> Notation {
        match self {
            Self::Counts(variable, ends) => {
                let upper = if ends.is_inclusive { '≤' } else { '<' };
                ends.first
                    .relation('≤', variable.relation(upper, ends.last))
            }
            Self::Member(condition) | Self::Filter(condition) => condition,
        }
    }
}

impl Ends {
    /// Gives `None` for a range that is plainly empty.
    fn items(&self) -> Option<Vec<Notation>> {
        let last = match integer(&self.last) {
            _ if self.is_inclusive => self.last.clone(),
            Some(stop) => Notation::number(stop - 1),
            None => predecessor(self.last.clone()),
        };
        Some(match integer(&self.first).zip(integer(&last)) {
            Some((first, last)) if last < first => return None,
            Some((first, last)) if last - first < LONGEST_FULL_RANGE => {
                (first..=last).map(Notation::number).collect()
            }
            _ => vec![self.first.clone(), Notation::Symbol('…'), last],
        })
    }
}

/// `n − 1`, or `n` for `n + 1`.
fn predecessor(stop: Notation) -> Notation {
    let one = Notation::number(1);
    match stop {
        Notation::Row(ref parts)
            if let [n, Notation::Operator('+'), last] = &parts[..]
                && *last == one =>
        {
            n.clone()
        }
        _ => Chain::new(stop)
            .then(Operator::Subtract, Operands::Other, one)
            .into_notation(),
    }
}

/// The value of an integer that is written out, if it is of an ordinary size.
fn integer(notation: &Notation) -> Option<i128> {
    match notation {
        Notation::Number(digits) => digits.parse::<i64>().ok().map(i128::from),
        Notation::Row(parts) if let [Notation::Symbol('−'), size] = &parts[..] => {
            Some(-integer(size)?)
        }
        _ => None,
    }
}

pub(super) fn is_descending(first: &Notation, last: &Notation) -> bool {
    (integer(first).zip(integer(last))).is_some_and(|(first, last)| last < first)
}

/// The items of a written list or tuple, with the commas between them.
fn listed_items(collection: &Notation) -> Option<&[Notation]> {
    match collection {
        Notation::Bracketed(Bracket::Square | Bracket::Round, inside)
            if let Notation::Row(parts) = &**inside
                && parts.get(1) == Some(&Notation::Separator(',')) =>
        {
            Some(parts)
        }
        _ => None,
    }
}

/// A written list with curly brackets, since after ∈ the list [0, 1] would read as an interval.
pub(super) fn as_set(collection: Notation) -> Notation {
    match listed_items(&collection) {
        Some(items) => Notation::Row(items.to_vec()).within(Bracket::Curly),
        None => collection,
    }
}

/// The clauses with commas between them, or with semicolons if one has commas of its own.
pub(super) fn joined(domain: &[Domain]) -> Notation {
    let has_commas = domain.iter().any(|it| matches!(it, Domain::Listed(_)));
    let separator = Notation::Separator(if has_commas { ';' } else { ',' });
    Notation::joined(domain.iter().map(Domain::notation).cloned(), &separator)
}
