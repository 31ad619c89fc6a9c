//! Comparisons, connectives and choices. Start at [`ExprTypesetter::comparison`].

use super::clauses::as_set;
use super::{ExprTypesetter, NotationResult};
use crate::calc::machine::Operands;
use crate::calc::syntax::tree::{Expr, ExprKind, Relation};
use crate::exhibit::{Bracket, Message, Notation, Tightness};

impl ExprTypesetter<'_> {
    pub(super) fn comparison(
        &mut self,
        expr: &Expr,
        first: &Expr,
        rest: &[(Relation, Expr)],
        moduli: &[Expr],
    ) -> NotationResult {
        if let [(Relation::Equal, second)] = rest
            && self.is_equivalence([first, second])
        {
            return Ok(self.clause(first)?.relation('⟺', self.clause(second)?));
        }
        let mut row = vec![self.side(first)?];
        for link in rest {
            let (sign, side) = self.link(expr, link)?;
            row.extend([Notation::Relation(sign), side]);
        }
        let moduli = self.all(moduli)?.into_iter();
        Ok(moduli.fold(Notation::Row(row), Notation::modulo))
    }

    /// What stands beside a relation.
    pub fn side(&mut self, expr: &Expr) -> NotationResult {
        Ok(self.expr(expr)?.at_least(Tightness::Sum))
    }

    /// The sign and the right side of one link of a chain.
    fn link(
        &mut self,
        chain: &Expr,
        (relation, operand): &(Relation, Expr),
    ) -> NotationResult<(char, Notation)> {
        let mut places = [&chain.span, &operand.span].into_iter();
        let are_sets = places.any(|span| self.meanings.watch.operands(span) == Operands::Sets);
        let side = match relation {
            Relation::In | Relation::NotIn => as_set(self.side(operand)?),
            _ => self.side(operand)?,
        };
        Ok((symbol(*relation, are_sets), side))
    }

    /// One link of a chain, to stand on its own: its sign, and its right side with any modulus.
    pub fn line(
        &mut self,
        chain: &Expr,
        link: &(Relation, Expr),
        modulus: Option<&Expr>,
    ) -> NotationResult<(char, Notation)> {
        let (sign, side) = self.link(chain, link)?;
        match modulus {
            Some(modulus) => Ok((sign, side.modulo(self.expr(modulus)?))),
            None => Ok((sign, side)),
        }
    }

    pub(super) fn negation(&mut self, operand: &Expr) -> NotationResult {
        Ok(match self.expr(operand)? {
            Notation::Row(ref parts) if let [a, Notation::Relation('∣'), b] = &parts[..] => {
                a.clone().relation('∤', b.clone())
            }
            operand => Notation::Row(vec![
                Notation::Symbol('¬'),
                operand.at_least(Tightness::Power),
            ]),
        })
    }

    /// Whether `==` compares two conditions, and so is written ⟺.
    fn is_equivalence(&self, sides: [&Expr; 2]) -> bool {
        let is_condition = |side: &&Expr| match &side.kind {
            ExprKind::Comparison(..)
            | ExprKind::Congruence(..)
            | ExprKind::And(_)
            | ExprKind::Or(_)
            | ExprKind::Not(_) => true,
            ExprKind::Call(callee, _) => self.builtin(callee).is_some_and(|builtin| {
                ["is_", "are_", "divides", "congruent"]
                    .iter()
                    .any(|question| builtin.name().starts_with(question))
            }),
            _ => false,
        };
        sides.iter().any(is_condition)
            && !sides
                .iter()
                .any(|side| matches!(side.kind, ExprKind::Literal(_)))
    }

    /// Conditions joined by the theme's word of this id.
    pub(super) fn connective(&mut self, word: &str, operands: &[Expr]) -> NotationResult {
        let space = Notation::Separator(' ');
        let mut row = Vec::new();
        for operand in operands {
            if !row.is_empty() {
                row.extend([space.clone(), Message::new(word).into(), space.clone()]);
            }
            row.push(self.clause(operand)?);
        }
        Ok(Notation::Row(row))
    }

    /// A condition inside a longer one, in brackets unless it is simple.
    pub(super) fn clause(&mut self, condition: &Expr) -> NotationResult {
        let notation = self.expr(condition)?;
        let is_compound = matches!(condition.kind, ExprKind::And(_) | ExprKind::Or(_))
            || matches!(&notation, Notation::Row(parts) if parts.contains(&Notation::Relation('⟺')))
            || self.is_quantified(condition);
        Ok(if is_compound {
            notation.within(Bracket::Round)
        } else {
            notation
        })
    }

    pub(super) fn cases(&mut self, mut expr: &Expr) -> NotationResult {
        let mut cases = Vec::new();
        while let ExprKind::Choice(parts) = &expr.kind {
            let [condition, value, otherwise] = &**parts;
            let condition = Message::new("calc.if").with("condition", self.expr(condition)?);
            cases.push((self.expr(value)?, condition.into()));
            expr = otherwise;
        }
        cases.push((self.expr(expr)?, Message::new("calc.otherwise").into()));
        Ok(Notation::Cases(cases))
    }
}

fn symbol(relation: Relation, are_sets: bool) -> char {
    match relation {
        Relation::Less if are_sets => '⊊',
        Relation::LessOrEqual if are_sets => '⊆',
        Relation::Greater if are_sets => '⊋',
        Relation::GreaterOrEqual if are_sets => '⊇',
        Relation::Congruent => '≡',
        Relation::NotCongruent => '≢',
        Relation::Equal => '=',
        Relation::NotEqual => '≠',
        Relation::Less => '<',
        Relation::LessOrEqual => '≤',
        Relation::Greater => '>',
        Relation::GreaterOrEqual => '≥',
        Relation::In => '∈',
        Relation::NotIn => '∉',
    }
}
