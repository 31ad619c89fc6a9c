//! A group acting on points, sets, colourings or anything else. Start at [`Action`].

use super::objects::{NamedGroup, act};
use crate::builtins::notation::applied;
use crate::calc::{
    CallNotation, Callable, Collection, Error, Machine, Outcome, Range, Set, Topic, Value,
};
use crate::diagnostic::fault;
use crate::exhibit::Notation;
use crate::maths::groups::Permutation;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("orbits(G, xs=, action=)", orbits)
        .about(
            "The classes of `xs` that the group moves into each other, as a list of sets. A member \
             `g` takes `x` to `g(x)`, which suits points, sets and colourings, or else to \
             `action(g, x)`. Without `xs`, they are the points `1..n` of a named group, or those up \
             to the last that any other group moves.",
        )
        .example("orbits(group([Permutation(\"(1 3)(4 5)\")]))", "[{1, 3}, {2}, {4, 5}]")
        .example("len(orbits(DihedralGroup(6), product(\"RB\", repeat=6)))", "13")
        .example(
            "G = SymmetricGroup(4)\n[len(c) for c in orbits(G, G, lambda g, x: g * x * g^-1)]",
            "[1, 6, 8, 3, 6]",
        );
    topic
        .function(
            "orbit(G, x, action=)",
            |machine: &mut Machine, group: NamedGroup, x: Value, action: Option<Callable>| {
                Action(action).orbit(machine, &group, x)
            },
        )
        .about("The set of all that the group makes of `x`, acting as for `orbits`.")
        .example("orbit(CyclicGroup(4), \"RBRB\")", "{\"BRBR\", \"RBRB\"}")
        .written(CallNotation::Formula(|arguments| match arguments {
            [group, x] => Some(relative_to("Orb", group, x)),
            _ => None,
        }));
    topic
        .function("stabiliser(G, x, action=)", stabiliser)
        .also_called("stabilizer")
        .about("The subgroup that leaves `x` as it is, acting as for `orbits`.")
        .example("set(stabiliser(DihedralGroup(4), 1))", "{id, (2 4)}")
        .written(CallNotation::Formula(|arguments| match arguments {
            [group, x] => Some(relative_to("Stab", group, x)),
            _ => None,
        }));
    topic
        .function("fixed_points(g, xs, action=)", fixed_points)
        .about("The list of those `xs` that the permutation leaves as they are, acting as for `orbits`.")
        .example("fixed_points(Permutation(\"(1 3)\"), 1..4)", "[2, 4]")
        .written(CallNotation::Formula(|arguments| match arguments {
            [g, xs] => Some(relative_to("Fix", xs, g)),
            _ => None,
        }));
}

/// `Stab_G(x)`.
fn relative_to(function: &str, index: &Notation, argument: &Notation) -> Notation {
    let function = Notation::Function(function.to_owned()).subscript(index.clone());
    applied(function, argument.clone())
}

/// The author's function of a permutation and a thing, or else the permutation's own call.
struct Action(Option<Callable>);

impl Action {
    fn apply(&self, machine: &mut Machine, g: &Permutation, x: &Value) -> Outcome {
        let Some(Callable(action)) = &self.0 else {
            return Ok(act(g, x, &mut machine.budget)?);
        };
        machine.budget.spend(g.steps())?;
        machine.call(action, [g.clone().into(), x.clone()])
    }

    fn fixes(&self, machine: &mut Machine, g: &Permutation, x: &Value) -> Outcome<bool> {
        Ok(self.apply(machine, g, x)?.equals(x, &mut machine.budget)?)
    }

    /// Applies the generators to whatever turns up, until nothing new does.
    fn orbit(&self, machine: &mut Machine, group: &NamedGroup, x: Value) -> Outcome<Set> {
        let (mut orbit, mut waiting) = (Set::default(), vec![x.clone()]);
        orbit.insert(x, &mut machine.budget)?;
        while let Some(x) = waiting.pop() {
            for g in group.generators.iter() {
                let (image, before) = (self.apply(machine, g, &x)?, orbit.len());
                orbit.insert(image.clone(), &mut machine.budget)?;
                waiting.extend((orbit.len() > before).then_some(image));
            }
            if orbit.len() > group.group.order() {
                return Err(no_action());
            }
        }
        if !group.group.order().is_multiple_of(orbit.len()) {
            return Err(no_action());
        }
        Ok(orbit)
    }
}

/// For a function that breaks the orbit–stabiliser theorem.
fn no_action() -> Error {
    let fault = fault!("this function is not an action of the group").hint(
        "`action(g * h, x)` must be `action(g, action(h, x))`, and the identity must move nothing",
    );
    Error::in_argument("action", fault)
}

fn orbits(
    machine: &mut Machine,
    group: NamedGroup,
    xs: Option<Collection>,
    action: Option<Callable>,
) -> Outcome<Vec<Value>> {
    let n = group.family.map_or(group.group.degree(), |(_, n)| n);
    let points = || Range::new(1.into(), &(n + 1).into(), 1.into()).into();
    let xs = Value::from(machine.collect(&xs.map_or_else(points, |xs| xs.0))?);
    let (all, action) = (machine.set_of(&xs)?, Action(action));
    let (mut orbits, mut seen) = (Vec::new(), Set::default());
    for x in xs.as_slice().unwrap_or_default() {
        if seen.contains(x.clone(), &mut machine.budget)? {
            continue;
        }
        let orbit = action.orbit(machine, &group, x.clone())?;
        for member in orbit.iter().map(|key| key.value()) {
            if !all.contains(member, &mut machine.budget)? {
                let (x, member) = (x.quoted(), member.quoted());
                let fault = fault!("the group takes {x} to {member}, which is not among `xs`")
                    .hint("`orbit(G, x)` finds all that one thing becomes");
                return Err(Error::in_argument("xs", fault));
            }
            seen.insert(member.clone(), &mut machine.budget)?;
        }
        orbits.push(orbit.into());
    }
    Ok(orbits)
}

fn stabiliser(
    machine: &mut Machine,
    group: NamedGroup,
    x: Value,
    action: Option<Callable>,
) -> Outcome<NamedGroup> {
    let (action, mut count) = (Action(action), 0);
    let mut found = NamedGroup::generated([], &mut machine.budget)?;
    for g in group.group.members(&mut machine.budget)? {
        if !action.fixes(machine, &g, &x)? {
            continue;
        }
        count += 1;
        if !found.group.contains(&g, &mut machine.budget)? {
            let generators = found.generators.iter().cloned().chain([g]);
            found = NamedGroup::generated(generators, &mut machine.budget)?;
        }
    }
    if count != found.group.order() {
        return Err(no_action());
    }
    Ok(found)
}

fn fixed_points(
    machine: &mut Machine,
    g: Permutation,
    xs: Vec<Value>,
    action: Option<Callable>,
) -> Outcome<Vec<Value>> {
    let (action, mut fixed) = (Action(action), Vec::new());
    for x in xs {
        if action.fixes(machine, &g, &x)? {
            fixed.push(x);
        }
    }
    Ok(fixed)
}
