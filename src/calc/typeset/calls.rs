//! Calls, in each builtin's own notation where it has one. Start at [`ExprTypesetter::call`].

use super::clauses::{Condition, joined};
use super::lettering::Meaning;
use super::{ExprTypesetter, NotationResult, templates};
use crate::calc::syntax::Bytes;
use crate::calc::syntax::tree::{Argument, Comprehension, Expr, ExprKind, Passing};
use crate::calc::{Builtin, CallNotation, Library};
use crate::exhibit::{Bracket, Message, Notation, Template, Tightness, children, descend};

impl ExprTypesetter<'_> {
    pub(super) fn call(
        &mut self,
        callee: &Expr,
        arguments: &[Argument],
        span: &Bytes,
    ) -> NotationResult {
        let builtin = self.builtin(callee);
        match (builtin.and_then(|it| it.writing), lone_generator(arguments)) {
            (Some(CallNotation::Series(symbol, _)), Some(terms)) => {
                return self.series(symbol, terms);
            }
            (Some(CallNotation::Quantifier(words)), Some(claim)) => {
                let (statement, domain) = self.claim(claim)?;
                let sentence = Message::new(words)
                    .with("claim", statement)
                    .with("cases", joined(&domain));
                return Ok(Notation::sentence(sentence));
            }
            _ => {}
        }
        let mut written = Vec::new();
        for Argument { passing, value } in arguments {
            let value = self.expr(value)?;
            written.push(match passing {
                Passing::Position => value,
                Passing::Keyword(name, _) => {
                    Notation::Function(name.to_string()).relation('=', value)
                }
                Passing::Spread => Notation::Row(vec![Notation::Symbol('…'), value]),
            });
        }
        if arguments.iter().all(|it| it.passing == Passing::Position) {
            let own = self.in_own_notation(callee, &written);
            if let Some(formula) = own.or_else(|| self.in_builtin_notation(builtin?, &written)) {
                return Ok(formula);
            }
        }
        let variable = self.meanings.watch.substituted_variable(span);
        let function = self.callee(callee, variable.is_some(), written.len())?;
        let arguments = match (lone_generator(arguments), written.pop()) {
            (Some(_), Some(bracketed)) => bracketed,
            (_, Some(point))
                if let Some(variable) = variable
                    && is_like_factor(&function, variable) =>
            {
                Notation::Symbol('|').subscript(Notation::variable(variable).relation('↦', point))
            }
            (_, last) => Notation::list(Bracket::Round, written.into_iter().chain(last)),
        };
        Ok(Notation::Row(vec![function, arguments]))
    }

    /// A call as the author's `notation` writes it.
    fn in_own_notation(&self, callee: &Expr, arguments: &[Notation]) -> Option<Notation> {
        let name = &callee.as_name()?.text;
        if self.bound.contains(name) || self.meanings.loop_variables.contains(name) {
            return None;
        }
        let tex = (self.meanings.template)(name, arguments.len())?;
        let tex = tex.as_str()?;
        let call = Notation::Template(Box::new(Template {
            function: name.to_string(),
            tex: tex.to_owned(),
            arguments: arguments.to_vec(),
            tightness: templates::tightness(tex),
        }));
        // The name is not written, so the whole call is the link, and links cannot nest.
        match (self.meanings.own)(name) {
            Some((_, Some(definition))) if !has_link(&call) => {
                Some(Notation::Defined(definition, Box::new(call)))
            }
            _ => Some(call),
        }
    }

    fn in_builtin_notation(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Notation],
    ) -> Option<Notation> {
        // With blanks for arguments, only the builtin's own letters are left.
        let letters = formula(builtin, &vec![Notation::blank(); arguments.len()]);
        let meaning = Meaning::Builtin(builtin.name());
        let is_allowed = letters.is_none_or(|letters| self.lettering.allows(&letters, &meaning));
        formula(builtin, arguments).filter(|_| is_allowed)
    }

    fn callee(&mut self, callee: &Expr, is_polynomial: bool, arity: usize) -> NotationResult {
        let Some(name) = callee.as_name().map(|name| &name.text) else {
            return Ok(self.operand(callee)?.at_least(Tightness::Atom));
        };
        let is_loop_variable =
            self.meanings.loop_variables.contains(name) && !self.bound.contains(name);
        let own = (self.meanings.own)(name);
        let is_object = own.as_ref().is_some_and(|(it, _)| it.as_object().is_some());
        let written = match own {
            Some((value, _)) if is_polynomial && is_loop_variable => {
                self.named_loop_value(name, &value)?
            }
            _ => self.operand(callee)?,
        };
        let library = self.meanings.library;
        let function = match written.unlinked() {
            // A permutation is the same letter whether it is applied or multiplied.
            Notation::Name(text) if is_object && !is_polynomial && text.chars().count() == 1 => {
                return Ok(written);
            }
            // An author's function that hides a builtin stays in italics.
            Notation::Name(_) if library.find(name).is_some() => Notation::name(&**name),
            Notation::Name(text) if text.chars().count() > 1 => Notation::Function(text.clone()),
            // An author's `phi(n)` is not Euler's φ(n).
            Notation::Name(text) if *text != **name && is_builtin_letter(library, text, arity) => {
                Notation::Function(name.to_string())
            }
            _ => return Ok(written.at_least(Tightness::Atom)),
        };
        Ok(match written {
            Notation::Defined(definition, _) => Notation::Defined(definition, Box::new(function)),
            _ => function,
        })
    }

    /// Whether this is `all(… for …)` or `any(… for …)`, which reads as a sentence.
    pub(super) fn is_quantified(&self, expr: &Expr) -> bool {
        let ExprKind::Call(callee, arguments) = &expr.kind else {
            return false;
        };
        let writing = self.builtin(callee).and_then(|builtin| builtin.writing);
        matches!(writing, Some(CallNotation::Quantifier(_))) && lone_generator(arguments).is_some()
    }

    fn series(&mut self, symbol: char, terms: &Comprehension) -> NotationResult {
        let (term, mut conditions) = self.under(terms, |typesetter| typesetter.item_of(terms))?;
        let (below, above) = match conditions.pop() {
            Some(Condition::Counts(variable, ends))
                if ends.is_inclusive && conditions.is_empty() =>
            {
                (
                    variable.relation('=', ends.first),
                    Some(Box::new(ends.last)),
                )
            }
            last => {
                let conditions = conditions.into_iter().chain(last).map(Condition::bounded);
                (
                    Notation::joined(conditions, &Notation::Separator(',')),
                    None,
                )
            }
        };
        let sign = Notation::Series {
            symbol,
            below: Box::new(below),
            above,
        };
        Ok(Notation::Row(vec![sign, term.at_least(Tightness::Product)]))
    }
}

/// A call in a builtin's own notation, if it has one for these arguments.
pub(super) fn formula(builtin: &Builtin, arguments: &[Notation]) -> Option<Notation> {
    match builtin.writing.filter(|_| builtin.constant.is_none())? {
        CallNotation::Formula(write) | CallNotation::Series(_, write) => write(arguments),
        CallNotation::Quantifier(_) => None,
    }
}

/// Whether some builtin's call is written as this letter with its arguments in brackets.
fn is_builtin_letter(library: &Library, letter: &str, arity: usize) -> bool {
    let blanks = vec![Notation::blank(); arity];
    let arguments = Notation::list(Bracket::Round, blanks.clone());
    let call = Some(Notation::Row(vec![Notation::name(letter), arguments]));
    let mut builtins = library.topics.iter().flat_map(|topic| &topic.builtins);
    builtins.any(|builtin| formula(builtin, &blanks) == call)
}

/// Whether a polynomial, written thus before a bracket, would seem to multiply it. Only a name of
/// its own makes it read as a function.
fn is_like_factor(polynomial: &Notation, variable: &str) -> bool {
    match polynomial.unlinked() {
        name @ (Notation::Name(_) | Notation::Function(_)) => *name == Notation::variable(variable),
        Notation::Subscript(..) => false,
        Notation::Row(parts) if let [primed, Notation::Symbol('\'')] = &parts[..] => {
            is_like_factor(primed, variable)
        }
        _ => true,
    }
}

fn has_link(formula: &Notation) -> bool {
    matches!(formula, Notation::Defined(..)) || descend(|| children(formula).any(has_link))
}

fn lone_generator(arguments: &[Argument]) -> Option<&Comprehension> {
    match arguments {
        [only] if only.passing == Passing::Position => only.value.as_generator(),
        _ => None,
    }
}
