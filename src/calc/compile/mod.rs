//! Lowers a resolved tree to bytecode. Start at [`top_level`].

mod claims;
mod conditions;
mod effects;
mod expressions;
mod loops;
mod statements;

use std::mem::take;
use std::sync::Arc;

pub(super) use claims::sides;
pub(super) use effects::{ClaimKind, Effect, EffectKind, is_arithmetic, operands_of_one_operator};

use super::Value;
use super::bytecode::{Address, Operation, Register, Routine};
use super::program::Form;
use super::shortcut::{Formula, Instruction, Shortcut};
use super::syntax::Bytes;
use super::syntax::tree::{Body, Function, FunctionLayout, Name, Slot};

/// Writes one routine.
struct Compiler {
    routine: Routine,
    /// The first temporary that is free. They are taken and given back like a stack.
    free: Register,
    /// The charge that the next instruction will carry.
    unpaid: u64,
    /// The address of each label, once it is placed.
    labels: Vec<Address>,
    /// The loops around the statement being compiled, innermost last.
    loops: Vec<loops::Exits>,
    /// The variables of the top level's loops around that statement.
    loop_variables: Vec<Arc<str>>,
    effects: Vec<Effect>,
}

/// A place to jump to. A jump holds its label's number until the routine is finished.
type Label = u32;

/// Compiles a program whose top level has `slots` names.
pub(super) fn top_level(form: &Form, slots: usize) -> (Routine, Vec<Effect>) {
    let layout = FunctionLayout {
        slots,
        has_definitions: true,
        ..FunctionLayout::default()
    };
    let mut compiler = Compiler::new(Arc::new(Function {
        name: None,
        parameters: Vec::new(),
        body: Body::Block(Vec::new()),
        layout,
    }));
    compiler.routine.is_top_level = true;
    match form {
        Form::Block(statements) => compiler.block(statements),
        Form::Inline(expr) => compiler.effect_on(expr, EffectKind::Inline),
        Form::Varying(name, values, statements) => {
            compiler.effect_on(values, EffectKind::Vary(name.clone()));
            compiler.loop_variables.push(name.text.clone());
            compiler.block(statements);
        }
    }
    let effects = take(&mut compiler.effects);
    (compiler.finish(), effects)
}

fn function(function: &Arc<Function>) -> Routine {
    let mut compiler = Compiler::new(Arc::clone(function));
    compiler.charge(function.layout.steps);
    match &function.body {
        Body::Expr(expr) => compiler.return_value(expr),
        Body::Block(statements) => compiler.block(statements),
        Body::Generator(comprehension) => compiler.cases(comprehension, &mut |compiler| {
            let from = compiler.operand(&comprehension.item);
            compiler.emit(Operation::Yield { from }, &comprehension.item.span);
        }),
    }
    compiler.finish()
}

impl Compiler {
    fn new(function: Arc<Function>) -> Self {
        // One more register holds the latest definition, which knows all the earlier ones.
        let named = function.layout.slots + usize::from(function.layout.has_definitions);
        let arity = function.parameters.len().try_into().ok();
        let names = function.parameters.iter().map(|it| it.name.clone());
        Self {
            routine: Routine {
                plain_arity: arity.filter(|_| !function.layout.is_recursive),
                parameters: names.zip(0..).collect(),
                function,
                is_top_level: false,
                formula: None,
                operations: Vec::new(),
                instructions: Vec::new(),
                spans: Vec::new(),
                named,
                registers: named,
                constants: Vec::new(),
                inner: Vec::new(),
                calls: Vec::new(),
                templates: Vec::new(),
                reads: Default::default(),
            },
            free: named as Register,
            unpaid: 0,
            labels: Vec::new(),
            loops: Vec::new(),
            loop_variables: Vec::new(),
            effects: Vec::new(),
        }
    }

    fn finish(mut self) -> Routine {
        self.emit(Operation::End, &self.last_span());
        for operation in &mut self.routine.operations {
            if let Operation::Jump { target }
            | Operation::Test { target, .. }
            | Operation::Compare { target, .. }
            | Operation::CompareSmall { target, .. }
            | Operation::JumpIfUnset { target, .. }
            | Operation::Next { target, .. } = operation
            {
                *target = self.labels[*target as usize];
            }
        }
        for address in 0..self.routine.operations.len() {
            self.routine.instructions[address].shortcut = Shortcut::of(&self.routine, address);
        }
        self.routine.formula = Formula::of(&self.routine).map(Box::new);
        self.routine
    }

    fn emit(&mut self, operation: Operation, span: &Bytes) {
        let steps = take(&mut self.unpaid);
        let shortcut = Shortcut::none();
        self.routine
            .instructions
            .push(Instruction { shortcut, steps });
        self.routine.operations.push(operation);
        self.routine.spans.push(span.clone());
    }

    fn charge(&mut self, steps: u64) {
        self.unpaid += steps;
    }

    fn last_span(&self) -> Bytes {
        self.routine.spans.last().cloned().unwrap_or_default()
    }

    fn next_address(&self) -> Address {
        self.routine.instructions.len() as Address
    }

    fn label(&mut self) -> Label {
        push(&mut self.labels, 0)
    }

    fn place(&mut self, label: Label) {
        // A jump to the label must not pay for the code before it.
        if self.unpaid > 0 {
            self.emit(Operation::Pass, &self.last_span());
        }
        self.labels[label as usize] = self.next_address();
    }

    /// Takes `count` temporaries and gives the first.
    fn temporaries(&mut self, count: usize) -> Register {
        let first = self.free;
        self.free += count as Register;
        self.routine.registers = self.routine.registers.max(self.free as usize);
        first
    }

    /// Compiles something, and gives back the temporaries that it took.
    fn scoped(&mut self, compile: impl FnOnce(&mut Self)) {
        let free = self.free;
        super::with_stack(|| compile(self));
        self.free = free;
    }

    fn constant(&mut self, value: Value, to: Register, span: &Bytes) {
        let index = push(&mut self.routine.constants, value);
        self.emit(Operation::Constant { to, index }, span);
    }

    fn note_read(&mut self, name: &Name, span: &Bytes) {
        let reads = self.routine.reads.entry(name.slot);
        let (_, spans) = reads.or_insert_with(|| (name.text.clone(), Vec::new()));
        spans.push(span.clone());
    }
}

/// The register of a name that is being assigned, which is always a local one.
fn register_of(name: &Name) -> Register {
    let (Slot::Local(index) | Slot::Captured(index) | Slot::Sibling(index)) = name.slot;
    index as Register
}

/// Adds to one of a routine's tables, and gives the index.
fn push<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
