//! Making groups, and what can be asked of one.

use rustc_hash::FxHashSet;

use super::objects::NamedGroup;
use crate::budget::limits::{GROUP_POINTS, ITEMS};
use crate::builtins::arguments::spread;
use crate::builtins::notation::{only, quoted, related};
use crate::builtins::tables::{TableHeadings, TableOptions};
use crate::calc::{CallNotation, Error, FromValue, Machine, Operator, Outcome, Rest, Topic, Value};
use crate::diagnostic::fault;
use crate::exhibit::{Bracket, Notation};
use crate::maths::groups::Permutation;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("group(*generators)", group)
        .about(
            "The group that some permutations generate, given one by one or as a list. A group is a \
             collection whose members come in sorted order, from the identity, and it equals the set \
             of them. It is shown by its name or its generators, and `set(G)` lists it. `order(G)` is \
             `len(G)`, and `g * H` and `H * g` are cosets. A group may have up to 10,000,000 \
             members, and permute up to 1,000 points.",
        )
        .example(
            "G = group([Permutation(\"(1 2 3)\")])\n[G, set(G), G == AlternatingGroup(3)]",
            "[⟨(1 2 3)⟩, {id, (1 2 3), (1 3 2)}, true]",
        )
        .written(CallNotation::Formula(|arguments| match arguments {
            // A list that is written out loses its square brackets.
            [Notation::Bracketed(Bracket::Square, items)] => Some(items.clone().within(Bracket::Angle)),
            _ => Some(Notation::list(Bracket::Angle, arguments.to_vec())),
        }));
    topic
        .function("SymmetricGroup(n)", |machine: &mut Machine, n: usize| {
            named(machine, 'S', n, || {
                vec![rotation(n), Permutation::from_images((0..n.min(2)).rev())]
            })
        })
        .about("Sₙ, the group of all permutations of `1..n`.")
        .example(
            "list(SymmetricGroup(3))",
            "[id, (2 3), (1 2), (1 2 3), (1 3 2), (1 3)]",
        )
        .written(CallNotation::Formula(|arguments| family('S', arguments)));
    topic
        .function("AlternatingGroup(n)", |machine: &mut Machine, n: usize| {
            let three_cycle = |last| Permutation::from_cycles(&[vec![0, 1, last]]);
            named(machine, 'A', n, || (2..n).map(three_cycle).collect())
        })
        .about("Aₙ, the group of the even permutations of `1..n`.")
        .example("len(AlternatingGroup(5))", "60")
        .written(CallNotation::Formula(|arguments| family('A', arguments)));
    topic
        .function("CyclicGroup(n)", |machine: &mut Machine, n: usize| {
            named(machine, 'C', n, || vec![rotation(n)])
        })
        .about("Cₙ, the `n` rotations of a polygon whose corners are `1..n`.")
        .example(
            "list(CyclicGroup(4))",
            "[id, (1 2 3 4), (1 3)(2 4), (1 4 3 2)]",
        )
        .written(CallNotation::Formula(|arguments| family('C', arguments)));
    topic
        .function("DihedralGroup(n)", dihedral)
        .about("Dₙ, the 2n rotations and reflections of a polygon whose corners are `1..n`, for `n` from 3 up.")
        .example("len(DihedralGroup(4))", "8")
        .written(CallNotation::Formula(|arguments| family('D', arguments)));
    topic
        .function("cayley_table(G, corner=, highlight=)", cayley_table)
        .about("The table of `g * h`, with a row for each `g` and a column for each `h`. Give a list of the members to choose their order.")
        .example("rows(cayley_table(CyclicGroup(2)))", "[[id, (1 2)], [(1 2), id]]");
    topic
        .function(
            "is_subgroup(H, G)",
            |machine: &mut Machine, inner: NamedGroup, outer: NamedGroup| {
                let budget = &mut machine.budget;
                Ok(inner.group.is_subgroup_of(&outer.group, budget)?)
            },
        )
        .about("Whether every member of the group `H` is in `G`. A claim sets it as H ≤ G.")
        .example("is_subgroup(CyclicGroup(4), AlternatingGroup(4))", "false")
        .written(CallNotation::Formula(|arguments| related(arguments, '≤')));
    topic
        .function("cosets(G, H, right=false)", cosets)
        .about("The left cosets `g * H` of a subgroup, or the right ones `H * g`, as a list of sets in the order of their least members.")
        .example(
            "cosets(SymmetricGroup(3), CyclicGroup(3))",
            "[{id, (1 2 3), (1 3 2)}, {(2 3), (1 2), (1 3)}]",
        );
}

fn group(machine: &mut Machine, generators: Rest<Value>) -> Outcome<NamedGroup> {
    let generators = spread(machine, generators)?.into();
    let generators = Vec::<Permutation>::from_value(generators, machine)
        .map_err(|error| error.or_in_argument("generators"))?;
    Ok(NamedGroup::generated(generators, &mut machine.budget)?)
}

fn family(letter: char, arguments: &[Notation]) -> Option<Notation> {
    Some(Notation::name(letter).subscript(only(arguments)?))
}

fn rotation(n: usize) -> Permutation {
    Permutation::from_images((1..n).chain([0]))
}

/// A member of a family. Its generators are made only once `n` is known to be within bounds.
fn named(
    machine: &mut Machine,
    letter: char,
    n: usize,
    generators: impl FnOnce() -> Vec<Permutation>,
) -> Outcome<NamedGroup> {
    if n == 0 && letter == 'C' {
        let fault = fault!("no group has 0 members").hint("`n` is at least 1");
        return Err(Error::in_argument("n", fault));
    }
    GROUP_POINTS.check(n)?;
    Ok(NamedGroup {
        family: Some((letter, n)),
        ..NamedGroup::generated(generators(), &mut machine.budget)?
    })
}

fn dihedral(machine: &mut Machine, n: usize) -> Outcome<NamedGroup> {
    if n < 3 {
        let fault = fault!("a polygon has at least 3 corners, not {n}")
            .hint("Klein's four-group is `group(Permutation(\"(1 2)\"), Permutation(\"(3 4)\"))`");
        return Err(Error::in_argument("n", fault));
    }
    named(machine, 'D', n, || {
        vec![rotation(n), Permutation::from_images((0..n).rev())]
    })
}

fn cayley_table(machine: &mut Machine, members: Value, options: TableOptions) -> Outcome {
    let blamed = |error: Error| error.or_in_argument("G");
    let named = NamedGroup::from_value(members.clone(), machine).map_err(blamed)?;
    let order = named.group.order();
    ITEMS.check(order.saturating_mul(order))?;
    let header = machine.collect(&members)?;
    ITEMS.check(header.len().saturating_mul(header.len()))?;
    machine.borrow_memory(header.len().pow(2) * Value::BYTES);
    let mut row = |g: &Value| {
        let product = |h| Operator::Multiply.apply(g.clone(), h, &mut machine.budget);
        header.iter().map(product).collect()
    };
    let rows = header.iter().map(&mut row).collect::<Result<_, _>>()?;
    let headings = TableHeadings {
        row_header: header.clone(),
        header,
        operation: Some(Notation::Operator('·')),
    };
    headings.table(machine, rows, options)
}

fn cosets(
    machine: &mut Machine,
    outer: NamedGroup,
    inner: NamedGroup,
    is_right: bool,
) -> Outcome<Vec<Value>> {
    let budget = &mut machine.budget;
    for generator in inner.generators.iter() {
        if !outer.group.contains(generator, budget)? {
            let (stray, inner, outer) = (quoted(generator), quoted(&inner), quoted(&outer));
            let fault = fault!("{inner} is not a subgroup of {outer}, which lacks {stray}")
                .hint("the larger group comes first");
            return Err(Error::in_argument("H", fault));
        }
    }
    let bytes = 2 * (100 + 4 * outer.group.degree());
    budget.allocate(outer.group.order().saturating_mul(bytes))?;
    let (mut cosets, mut seen) = (Vec::new(), FxHashSet::default());
    for g in outer.group.members(budget)? {
        if seen.remove(&g) {
            continue;
        }
        let product = |h: Permutation| if is_right { h.after(&g) } else { g.after(&h) };
        let coset = inner.mapped(product, budget)?;
        let members = coset
            .iter()
            .filter_map(|it| it.value().downcast::<Permutation>());
        seen.extend(members.skip(1).cloned());
        cosets.push(coset.into());
    }
    Ok(cosets)
}
