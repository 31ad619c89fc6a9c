//! Names a function of two arguments in the corner of its table. Start at [`Value::as_operation`].

use super::calls::formula;
use super::chain::symbol;
use crate::calc::machine::Operands;
use crate::calc::syntax::tree::{Body, ExprKind, Function};
use crate::calc::{Builtin, Operator, Value};
use crate::exhibit::Notation;

impl Value {
    /// A function of two arguments as an operation table names it: by its operator if it is one.
    pub fn as_operation(&self) -> Notation {
        let (operator, name) = match self {
            Self::Builtin(builtin) => (written_operator(builtin), Some(builtin.name())),
            Self::Function(closure) => {
                let function = &closure.captures.routine.function;
                (lone_operator(function), function.name.as_deref())
            }
            _ => (None, None),
        };
        let name = name.map(|name| Notation::Function(name.to_owned()));
        operator.or(name).unwrap_or_else(|| Notation::name("f"))
    }
}

/// The sign between the two arguments, if a builtin is written with one.
fn written_operator(builtin: &Builtin) -> Option<Notation> {
    match formula(builtin, &[Notation::name("a"), Notation::name("b")])? {
        Notation::Row(ref parts) if let [_, sign @ Notation::Operator(_), _] = &parts[..] => {
            Some(sign.clone())
        }
        _ => None,
    }
}

/// The operator of a function such as `lambda a, b: a ⊕ b`.
fn lone_operator(function: &Function) -> Option<Notation> {
    let Body::Expr(body) = &function.body else {
        return None;
    };
    let ExprKind::Chain(first, rest) = &body.kind else {
        return None;
    };
    let ([left, right], [(operator, second)]) = (&function.parameters[..], &rest[..]) else {
        return None;
    };
    if first.as_name()?.text != left.name || second.as_name()?.text != right.name {
        return None;
    }
    match operator {
        Operator::Power | Operator::Divide | Operator::FloorDivide => None,
        _ => Some(Notation::Operator(symbol(*operator, Operands::Other))),
    }
}
