//! What can be asked of a matrix or a vector. Start at [`declare`].

use super::notation::prefixed;
use super::{AnyMatrix, Matrix, working};
use crate::builtins::algebra::Variable;
use crate::builtins::notation::{enclosed, unpack};
use crate::calc::{CallNotation, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::exhibit::{Bracket, Tightness};
use crate::maths::matrices::Scalars;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("det(A)", |machine: &mut Machine, a: AnyMatrix| {
            Ok(a.determinant(&mut machine.budget)?)
        })
        .about("The determinant of a square matrix.")
        .example("det(matrix([[1, 2], [3, 4]]))", "-2")
        .written(CallNotation::Formula(|arguments| {
            prefixed("det", arguments)
        }))
        .explained_by(|machine: &mut Machine, a: AnyMatrix| {
            Ok(working::determinant(&a, &mut machine.budget)?)
        });
    topic
        .function("trace(A)", trace)
        .about("The sum of the diagonal of a square matrix.")
        .example("trace(matrix([[1, 2], [3, 4]]))", "5")
        .written(CallNotation::Formula(|arguments| prefixed("tr", arguments)));
    topic
        .function("rank(A)", |machine: &mut Machine, a: AnyMatrix| {
            Ok(a.rank(&mut machine.budget)?)
        })
        .about("The number of pivots in `rref(A)`.")
        .example("rank(matrix([[1, 2], [2, 4]]))", "1")
        .written(CallNotation::Formula(|arguments| {
            prefixed("rank", arguments)
        }));
    topic
        .function("rref(A)", |machine: &mut Machine, a: AnyMatrix| {
            Ok(a.reduced_form(&mut machine.budget)?)
        })
        .about("The reduced row echelon form. Outside a field, it is an error if some pivot has no inverse.")
        .example("rref(matrix([[1, 2, 3], [2, 4, 7]]))", "[[1, 2, 0], [0, 0, 1]]")
        .written(CallNotation::Formula(|arguments| prefixed("rref", arguments)))
        .explained_by(|machine: &mut Machine, a: AnyMatrix| {
            Ok(working::rref(&a, &mut machine.budget)?)
        });
    topic
        .function("kernel(A)", |machine: &mut Machine, a: AnyMatrix| {
            Ok(Value::list(a.kernel(&mut machine.budget)?))
        })
        .about(
            "A basis of the vectors v with `A * v == 0`: each has one free unknown 1, and the others 0. \
             Where zero divisors leave no such basis, it is vectors whose combinations are all those v.",
        )
        .example("kernel(matrix([[1, 2, 3], [2, 4, 7]]))", "[(-2, 1, 0)]")
        .example("kernel(matrix(Zmod(6), [[2]]))", "[(3)]");
    topic
        .function("solve(A, b)", |machine: &mut Machine, a: AnyMatrix, b: AnyMatrix| {
            Ok(a.solve(&b, &mut machine.budget)?)
        })
        .about(
            "One x with `A * x == b`, in which any free unknowns are 0. The others differ from it by \
             combinations of `kernel(A)`. If `b` is a matrix, so is x.",
        )
        .example("solve(matrix([[1, 1], [1, -1]]), vector([3, 2]))", "(5/2, 1/2)")
        .explained_by(|machine: &mut Machine, a: AnyMatrix, b: AnyMatrix| {
            Ok(working::solve(&a, &b, &mut machine.budget)?)
        });
    topic
        .function(
            "charpoly(A, name=\"x\")",
            |machine: &mut Machine, a: AnyMatrix, name: Variable| {
                Ok(a.characteristic_polynomial(name, &mut machine.budget)?)
            },
        )
        .about("The characteristic polynomial det(xI − A), whose `roots` are the eigenvalues.")
        .example("charpoly(matrix([[1, 1], [1, 0]]))", "x^2 - x - 1");
    declare_geometry(topic);
}

fn declare_geometry(topic: &mut Topic) {
    topic
        .function("cross(u, v)", cross)
        .about("The cross product of two vectors of length 3.")
        .example("cross(vector([1, 0, 0]), vector([0, 1, 0]))", "(0, 0, 1)")
        .written(CallNotation::Formula(|arguments| {
            let [u, v] = unpack(arguments)?.map(|side| side.at_least(Tightness::Power));
            Some(u.operator('×', v))
        }));
    topic
        .function("norm(v)", norm)
        .about("The length of a vector of real or complex numbers.")
        .example("norm(vector([3, 4]))", "5")
        .written(CallNotation::Formula(|arguments| {
            enclosed(arguments, Bracket::DoubleBars)
        }));
}

fn trace(machine: &mut Machine, a: AnyMatrix) -> Outcome {
    let add = |sum, index| a.ring.add(&sum, a.at(index, index), &mut machine.budget);
    Ok((0..a.side("a trace")?).try_fold(a.ring.zero(), add)?)
}

fn cross(machine: &mut Machine, u: AnyMatrix, v: AnyMatrix) -> Outcome<Matrix> {
    if u.shape() != [3, 1] || v.shape() != [3, 1] {
        let (u, v) = (u.size(), v.size());
        let fault =
            fault!("a cross product is of two vectors of length 3, and these are {u} and {v}");
        return Err(fault.into());
    }
    let ring = u.ring.joined(&v.ring, &mut machine.budget)?;
    let product = Matrix::from_fn(&ring, [3, 1], &mut machine.budget, |i, _, budget| {
        let (j, k) = ((i + 1) % 3, (i + 2) % 3);
        let plus = ring.multiply(u.at(j, 0), v.at(k, 0), budget)?;
        let minus = ring.multiply(u.at(k, 0), v.at(j, 0), budget)?;
        ring.add(&plus, &ring.negate(&minus, budget)?, budget)
    })?;
    Ok(product.like(&u))
}

fn norm(machine: &mut Machine, v: AnyMatrix) -> Outcome {
    if v.width > 1 || !v.ring.is_numbers() {
        return Err(fault!(
            "only a vector of numbers has a length, and this is {}",
            v.0.kind()
        )
        .into());
    }
    let budget = &mut machine.budget;
    let conjugate = v.map_entries(budget, Value::conjugate)?;
    let square = v.ring.dot(&v.entries, &conjugate.entries, budget)?;
    let [real, _] = square.complex_parts();
    Ok(real.square_root(budget)?)
}
