//! One builtin's declaration. Start at [`Builtin`].

use std::fmt;

use super::handler::{Arguments, Handler};
use crate::calc::{Machine, Outcome, Value, parse_decimal};
use crate::diagnostic::fault;
use crate::exhibit::{Notation, Step};

type Implementation<R> = Box<dyn Fn(&mut Machine, &mut Arguments<'_>) -> Outcome<R> + Send + Sync>;

/// A function or a constant. Argument errors, `mexbook doc`, the reference and a test of every
/// example all come from this.
pub(crate) struct Builtin {
    pub signature: &'static str,
    pub alias: Option<&'static str>,
    pub parameters: Vec<DeclaredParameter>,
    pub about: &'static str,
    /// Code, and what `mexbook eval` prints for it. A picture's example has no text to expect.
    pub examples: Vec<(&'static str, Option<&'static str>)>,
    pub(in crate::calc) rest: Option<usize>,
    pub(in crate::calc) reads_file: bool,
    pub(in crate::calc) stops_at_limit: bool,
    pub(in crate::calc) counting_steps: Option<u64>,
    pub(in crate::calc) writing: Option<CallNotation>,
    pub(in crate::calc) constant: Option<Value>,
    /// Adds a description of what each parameter takes. Only the reference calls it.
    pub kinds: fn(&mut Vec<String>),
    body: Option<Implementation<Value>>,
    working: Option<Implementation<Vec<Step>>>,
}

/// A parameter as the signature gives it.
pub(crate) struct DeclaredParameter {
    pub name: &'static str,
    pub is_optional: bool,
    pub(in crate::calc) default: Option<Value>,
}

/// How `show` and `check` write a call, if not as `name(arguments)`. A constant has no arguments.
#[derive(Clone, Copy)]
pub(crate) enum CallNotation {
    /// From its positional arguments, or `None` to leave it as a call. An argument comes without
    /// brackets, so ask for them with [`Notation::at_least`].
    Formula(fn(&[Notation]) -> Option<Notation>),
    /// A generator under this sign, such as `∑`, and any other call as for `Formula`.
    Series(char, fn(&[Notation]) -> Option<Notation>),
    /// A generator in the message of this id, which takes a `{claim}` and its `{cases}`.
    Quantifier(&'static str),
}

impl Builtin {
    pub(super) fn function<P, R: Into<Value>, H: Handler<P, R>>(
        signature: &'static str,
        body: H,
    ) -> Self {
        let list = signature
            .split_once('(')
            .and_then(|(_, rest)| rest.strip_suffix(')'))
            .unwrap_or_default();
        let parts = || list.split(", ").filter(|part| !part.is_empty());
        Self {
            parameters: parts().map(DeclaredParameter::parse).collect(),
            rest: parts().position(|part| part.starts_with('*')),
            kinds: H::kinds,
            body: Some(Box::new(move |machine, arguments| {
                body.call(machine, arguments).map(Into::into)
            })),
            ..Self::named(signature)
        }
    }

    pub(super) fn constant(name: &'static str, value: Value) -> Self {
        Self {
            constant: Some(value),
            ..Self::named(name)
        }
    }

    fn named(signature: &'static str) -> Self {
        Self {
            signature,
            alias: None,
            parameters: Vec::new(),
            about: "",
            examples: Vec::new(),
            rest: None,
            reads_file: false,
            stops_at_limit: false,
            counting_steps: None,
            writing: None,
            constant: None,
            kinds: |_| (),
            body: None,
            working: None,
        }
    }

    /// What it gives, in Markdown.
    pub fn about(&mut self, prose: &'static str) -> &mut Self {
        self.about = prose;
        self
    }

    /// Code, and the text that `mexbook eval` prints for it.
    pub fn example(&mut self, code: &'static str, answer: &'static str) -> &mut Self {
        self.examples.push((code, Some(answer)));
        self
    }

    /// Code that draws a picture, which is only tested to run.
    pub fn picture(&mut self, code: &'static str) -> &mut Self {
        self.examples.push((code, None));
        self
    }

    /// Says that a string literal as its first argument is the path of a file. The file is then
    /// read before the block runs, is part of the block's key, and arrives as a `DataFile`.
    pub fn reading_a_file(&mut self) -> &mut Self {
        self.reads_file = true;
        self
    }

    /// Says that its parameter `limit`, which must not be its last, only cuts its list short. A call
    /// such as `f(x)[0]` is then given the limit that it needs.
    pub fn stopping_at_limit(&mut self) -> &mut Self {
        self.stops_at_limit = true;
        self
    }

    /// Says that it is Python's `range`, and costs so many steps for machine integers. A loop then
    /// counts through it without calling it.
    pub fn counting(&mut self, steps: u64) -> &mut Self {
        self.counting_steps = Some(steps);
        self
    }

    pub fn also_called(&mut self, alias: &'static str) -> &mut Self {
        self.alias = Some(alias);
        self
    }

    pub fn written(&mut self, writing: CallNotation) -> &mut Self {
        self.writing = Some(writing);
        self
    }

    /// Gives `explain` the steps. It takes the body's parameters, and runs only after the body has succeeded.
    pub fn explained_by<P>(&mut self, working: impl Handler<P, Vec<Step>>) -> &mut Self {
        self.working = Some(Box::new(move |machine, arguments| {
            working.call(machine, arguments)
        }));
        self
    }

    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    pub fn has_working(&self) -> bool {
        self.working.is_some()
    }

    pub(in crate::calc) fn run(
        &self,
        machine: &mut Machine,
        slots: &mut [Option<Value>],
    ) -> Outcome {
        self.enter(self.body.as_ref(), machine, slots)
    }

    pub(in crate::calc) fn working(
        &self,
        machine: &mut Machine,
        slots: &mut [Option<Value>],
    ) -> Outcome<Vec<Step>> {
        self.enter(self.working.as_ref(), machine, slots)
    }

    fn enter<R>(
        &self,
        body: Option<&Implementation<R>>,
        machine: &mut Machine,
        slots: &mut [Option<Value>],
    ) -> Outcome<R> {
        let body = body.ok_or_else(|| fault!("`{}` cannot be used this way", self.name()))?;
        body(machine, &mut Arguments::new(self, slots))
    }
}

impl DeclaredParameter {
    fn parse(text: &'static str) -> Self {
        let (name, default) = text
            .split_once('=')
            .map_or((text, None), |(name, default)| (name, Some(default)));
        let value = |literal: &str| match literal {
            "true" | "false" => Some(Value::Boolean(literal == "true")),
            _ if literal.starts_with('"') => Some(literal.trim_matches('"').into()),
            _ => parse_decimal(literal).ok(),
        };
        Self {
            name: name.trim_start_matches('*'),
            is_optional: default.is_some(),
            default: default.and_then(value),
        }
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.signature)
    }
}
