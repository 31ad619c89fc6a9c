//! The resolver's walk over the tree. Start at [`Resolver::tracked`].

use std::mem::replace;
use std::sync::Arc;

use super::Resolver;
use super::scope::Scope;
use crate::calc::program::FileName;
use crate::calc::syntax::tree::{
    Body, Comprehension, Expr, ExprKind, Function, FunctionLayout, Name, NotationRule, Slot,
    Statement, StatementKind, Target, TemplatePart,
};
use crate::calc::syntax::{Bytes, Parsed};
use crate::calc::{Value, with_stack};

/// A statement costs one step for every so many nodes of its tree.
const NODES_PER_STEP: u64 = 2;

/// What making a value on the heap, and later dropping it, adds to a node.
const NODES_PER_ALLOCATION: u64 = 20;

/// What passing arguments and making a frame add to a node.
const NODES_PER_CALL: u64 = 10;

impl Resolver {
    /// The steps of the nodes that `walk` visits, which then count towards nothing else.
    fn cost(&mut self, walk: impl FnOnce(&mut Self) -> Parsed<()>) -> Parsed<u64> {
        let outer = replace(&mut self.nodes, 1);
        with_stack(|| walk(self))?;
        Ok(replace(&mut self.nodes, outer).div_ceil(NODES_PER_STEP))
    }

    fn block(&mut self, statements: &mut [Statement]) -> Parsed<()> {
        for statement in statements {
            let shows =
                statement.kind.is_typeset() || matches!(statement.kind, StatementKind::Expr(_));
            match shows && self.functions.is_empty() {
                true => self.tracked(statement)?,
                false => self.statement(statement)?,
            }
        }
        Ok(())
    }

    /// Resolves a statement, and notes which names of the top level it uses.
    pub(super) fn tracked(&mut self, statement: &mut Statement) -> Parsed<()> {
        let outer = std::mem::take(&mut self.uses);
        self.statement(statement)?;
        let mut uses = replace(&mut self.uses, outer);
        // A branch or a loop may leave a name as it was.
        if !matches!(
            statement.kind,
            StatementKind::Assign(..) | StatementKind::Define(..)
        ) {
            uses.reads.extend(&uses.writes);
        }
        statement.uses = Some(Box::new(uses));
        Ok(())
    }

    /// The slot of a name that is being assigned.
    fn assigned_slot(&mut self, name: &Name) -> Slot {
        let slot = self.innermost().local(&name.text);
        if self.functions.is_empty() {
            self.uses.writes.push(slot);
        }
        Slot::Local(slot)
    }

    fn statement(&mut self, statement: &mut Statement) -> Parsed<()> {
        let Statement {
            kind, span, steps, ..
        } = statement;
        self.is_typeset = kind.is_typeset();
        *steps = self.cost(|this| match kind {
            StatementKind::Expr(expr)
            | StatementKind::Return(expr)
            | StatementKind::Show(expr)
            | StatementKind::Explain(expr) => this.expr(expr),
            StatementKind::Assign(targets, value) => {
                this.expr(value)?;
                targets
                    .iter_mut()
                    .try_for_each(|target| this.target(target))
            }
            StatementKind::Update(target, _, value) => {
                if let Target::Name(name) = target {
                    this.read(name, Some(span));
                }
                this.expr(value)?;
                this.target(target)
            }
            StatementKind::Define(name, function) => {
                name.slot = this.assigned_slot(name);
                let position = this.innermost().functions.get(&name.text).copied();
                this.function(Arc::make_mut(function), position)
            }
            StatementKind::If(branches, otherwise) => {
                for (condition, body) in branches {
                    this.expr(condition)?;
                    this.block(body)?;
                }
                this.block(otherwise)
            }
            StatementKind::For(target, items, body) => {
                this.expr(items)?;
                this.target(target)?;
                this.block(body)
            }
            StatementKind::While(condition, body) => {
                this.expr(condition)?;
                this.block(body)
            }
            StatementKind::Check(claim)
            | StatementKind::Refute(claim)
            | StatementKind::Derive(claim, _) => this.comprehension(claim),
            StatementKind::Notation(rule) => {
                this.read(&mut rule.function, None);
                let hidden = NotationRule::hidden_name(&rule.function.text, rule.parameters.len());
                this.notations.insert(hidden);
                Ok(())
            }
            StatementKind::IfBound(name, alternatives) => {
                this.read(name, None);
                let was_used = this.first_uses.contains_key(&name.text);
                this.block(&mut **alternatives)?;
                if !was_used {
                    this.first_uses.remove(&name.text);
                }
                Ok(())
            }
            StatementKind::Use(path) => {
                this.add_file(path, true, span);
                Ok(())
            }
            StatementKind::Break | StatementKind::Continue | StatementKind::Pass => Ok(()),
        })?;
        Ok(())
    }

    fn add_file(&mut self, path: &str, is_code: bool, span: &Bytes) {
        self.files.push(FileName {
            path: path.to_owned(),
            is_code,
            range: span.clone(),
        });
    }

    fn target(&mut self, target: &mut Target) -> Parsed<()> {
        match target {
            Target::Name(name) => name.slot = self.assigned_slot(name),
            Target::Unpack(targets, _) => targets
                .iter_mut()
                .try_for_each(|target| self.target(target))?,
            Target::Item(name, path, span) => {
                self.nodes += NODES_PER_CALL;
                self.read(name, Some(span));
                self.assigned_slot(name);
                self.exprs(path)?;
            }
        }
        Ok(())
    }

    fn exprs<'a>(&mut self, exprs: impl IntoIterator<Item = &'a mut Expr>) -> Parsed<()> {
        exprs.into_iter().try_for_each(|expr| self.expr(expr))
    }

    pub(super) fn expr(&mut self, expr: &mut Expr) -> Parsed<()> {
        self.nodes += match &expr.kind {
            ExprKind::Call(..) => NODES_PER_CALL,
            ExprKind::Index(_) => 3,
            ExprKind::Function(_) => 2 * NODES_PER_ALLOCATION,
            ExprKind::Collection(..) | ExprKind::Comprehension(..) | ExprKind::Dict(_) => {
                NODES_PER_ALLOCATION
            }
            ExprKind::Template(_) | ExprKind::Range(_) => NODES_PER_ALLOCATION,
            _ => 1,
        };
        with_stack(|| self.parts(expr))
    }

    fn parts(&mut self, expr: &mut Expr) -> Parsed<()> {
        match &mut expr.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Name(name) => self.read(name, Some(&expr.span)),
            ExprKind::File(path, name) => {
                self.assigned.insert(name.text.clone());
                self.read(name, None);
                self.add_file(path, false, &expr.span);
            }
            ExprKind::Template(parts) => {
                self.exprs(parts.iter_mut().filter_map(|part| match part {
                    TemplatePart::Field(field, _) => Some(field),
                    TemplatePart::Text(_) => None,
                }))?
            }
            ExprKind::Collection(_, items) | ExprKind::And(items) | ExprKind::Or(items) => {
                self.exprs(items)?
            }
            ExprKind::Dict(entries) => {
                self.exprs(entries.iter_mut().flat_map(|(key, value)| [key, value]))?
            }
            ExprKind::Comprehension(_, comprehension) => self.comprehension(comprehension)?,
            ExprKind::Function(function) => self.function(Arc::make_mut(function), None)?,
            ExprKind::Negate(operand) | ExprKind::Not(operand) => self.expr(operand)?,
            ExprKind::Chain(first, rest) => {
                self.expr(first)?;
                self.exprs(rest.iter_mut().map(|(_, operand)| operand))?;
            }
            ExprKind::Comparison(first, rest) => {
                self.expr(first)?;
                self.exprs(rest.iter_mut().map(|(_, operand)| operand))?;
            }
            ExprKind::Congruence(first, rest, moduli) => {
                self.expr(first)?;
                self.exprs(rest.iter_mut().map(|(_, operand)| operand).chain(moduli))?;
            }
            ExprKind::Range(parts) | ExprKind::Index(parts) => self.exprs(&mut **parts)?,
            ExprKind::Choice(parts) => self.exprs(&mut **parts)?,
            ExprKind::Call(callee, arguments) => {
                self.expr(callee)?;
                if let Some(name) = callee.as_name().filter(|_| self.is_typeset) {
                    self.reads
                        .insert(NotationRule::hidden_name(&name.text, arguments.len()));
                }
                if let Some(first) = arguments.first_mut() {
                    self.mark_data_file(callee, &mut first.value);
                }
                self.exprs(arguments.iter_mut().map(|argument| &mut argument.value))?;
            }
            ExprKind::Slice(subject, bounds) => {
                self.expr(subject)?;
                self.exprs(bounds.iter_mut().flatten())?;
            }
        }
        Ok(())
    }

    fn mark_data_file(&self, callee: &Expr, argument: &mut Expr) {
        let builtin = callee
            .as_name()
            .and_then(|name| self.library.find(&name.text));
        if builtin.is_some_and(|builtin| builtin.reads_file)
            && let Some(path) = argument.as_literal().and_then(Value::as_str)
        {
            argument.kind = ExprKind::File(path.to_owned(), Name::new(format!("\"{path}").into()));
        }
    }

    /// Its variables get slots of their own, and hide other names only inside it.
    fn comprehension(&mut self, comprehension: &mut Comprehension) -> Parsed<()> {
        let mut variables = Vec::new();
        for clause in &mut comprehension.clauses {
            clause.steps = self.cost(|this| this.expr(&mut clause.expr))?;
            if let Some(target) = &mut clause.target {
                self.temporary(target, &mut variables);
            }
        }
        comprehension.steps = self.cost(|this| this.expr(&mut comprehension.item))?;
        for name in variables {
            self.innermost().temporaries.entry(name).or_default().pop();
        }
        Ok(())
    }

    fn temporary(&mut self, target: &mut Target, variables: &mut Vec<Arc<str>>) {
        match target {
            Target::Unpack(targets, _) => targets
                .iter_mut()
                .for_each(|target| self.temporary(target, variables)),
            Target::Name(name) | Target::Item(name, ..) => {
                let scope = self.innermost();
                let slot = scope.new_slot();
                let slots = scope.temporaries.entry(name.text.clone()).or_default();
                slots.push(slot);
                name.slot = Slot::Local(slot);
                variables.push(name.text.clone());
            }
        }
    }

    fn function(&mut self, function: &mut Function, position: Option<usize>) -> Parsed<()> {
        let parameters = function.parameters.iter_mut();
        self.exprs(parameters.filter_map(|it| it.default.as_mut()))?;
        let mut scope = Scope {
            position,
            ..Scope::default()
        };
        for parameter in &function.parameters {
            let slot = scope.new_slot();
            scope.locals.insert(parameter.name.clone(), slot);
            scope.variables.insert(parameter.name.clone());
        }
        self.functions.push(scope);
        let steps = self.cost(|this| match &mut function.body {
            Body::Expr(expr) => this.expr(expr),
            Body::Generator(comprehension) => this.comprehension(comprehension),
            Body::Block(statements) => {
                this.innermost().declare(statements)?;
                this.block(statements)?;
                this.innermost().mark_recursion(statements);
                Ok(())
            }
        })?;
        let scope = self.functions.pop().unwrap_or_default();
        self.nodes += 2 * scope.captures.len() as u64;
        function.layout = FunctionLayout {
            is_followed_by_definition: false,
            slots: scope.slots,
            captures: scope.captures,
            position: position.unwrap_or(0),
            is_recursive: false,
            steps: steps + 2 + scope.slots as u64 / 2,
            has_definitions: !scope.functions.is_empty(),
        };
        Ok(())
    }
}
