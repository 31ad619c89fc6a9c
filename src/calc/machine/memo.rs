//! The results that recursive functions remember within one cell. Start at [`RememberedCalls::question`].

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Caveats, memory};
use crate::calc::value::{Captures, Closure, Shared, Siblings};
use crate::calc::{Key, Value};
use crate::diagnostic::Fault;

/// An argument with more parts than this is known by its address. Reading all of a long list at
/// every call would make a recursion over it quadratic.
const MOST_PARTS: usize = 1000;

/// What the table takes for an entry, with its room to grow.
const ENTRY_BYTES: usize = 200;

const PART_BYTES: usize = 24;

#[derive(Default)]
pub(super) struct RememberedCalls {
    /// Each answer keeps alive whatever its question knows by address.
    answers: FxHashMap<Signature, (Value, Caveats, Kept)>,
    /// The caveats of the code around each call under way. A call starts with none, so that its
    /// own can be remembered with its result.
    outer: Vec<Caveats>,
    bytes: usize,
}

pub(super) struct Question {
    signature: Signature,
    kept: Kept,
    /// The result, if it is remembered.
    pub answer: Option<Value>,
    /// How many calls were under way.
    depth: usize,
}

type Kept = (Shared<Siblings>, Vec<Value>);

#[derive(PartialEq, Eq, Hash)]
struct Signature {
    function: (usize, usize),
    arguments: SignatureArguments,
}

#[derive(PartialEq, Eq, Hash)]
enum SignatureArguments {
    Small([i64; 3]),
    Other(Box<[SignaturePart]>),
}

/// Unlike `==`, this tells apart whatever a function could: 1, 1.0, nim(1); a list and a tuple.
#[derive(PartialEq, Eq, Hash)]
enum SignaturePart {
    Exact(Key),
    Decimal(Key),
    /// An irrational number, which is kept, and compared in full if this matches.
    Fingerprint(u64, usize),
    /// The start of a collection of one kind and length.
    Opening(std::mem::Discriminant<Value>, usize),
    Address(usize),
}

impl RememberedCalls {
    /// What a call asks, if the callee is recursive. `family` leads to the callee's siblings.
    #[inline(always)]
    pub fn question(
        &mut self,
        family: &Closure,
        callee: &Captures,
        arguments: &[Option<Value>],
        budget: &mut Budget,
    ) -> Result<Option<Question>, Fault> {
        let layout = &callee.routine.function.layout;
        match &family.siblings {
            Some(siblings) if layout.is_recursive => self
                .ask(siblings, layout.position, arguments, budget)
                .map(Some),
            _ => Ok(None),
        }
    }

    fn ask(
        &mut self,
        siblings: &Shared<Siblings>,
        position: usize,
        arguments: &[Option<Value>],
        budget: &mut Budget,
    ) -> Result<Question, Fault> {
        budget.spend(if self.answers.len() > 100_000 { 30 } else { 8 })?;
        let mut kept = Vec::new();
        let arguments = match small(arguments) {
            Some(small) => SignatureArguments::Small(small),
            None => {
                let mut parts = Vec::new();
                for argument in arguments.iter().flatten() {
                    let start = parts.len();
                    if !describe(argument, &mut parts, start + MOST_PARTS, &mut kept, budget)? {
                        parts.truncate(start);
                        parts.push(by_address(argument, &mut kept));
                    }
                }
                SignatureArguments::Other(parts.into())
            }
        };
        let function = (siblings.address(), position);
        let signature = Signature {
            function,
            arguments,
        };
        let answer = self.recall(&signature, &kept, budget)?;
        let depth = self.outer.len();
        if answer.is_none() {
            self.outer.push(std::mem::take(&mut budget.caveats));
        }
        Ok(Question {
            signature,
            kept: (siblings.clone(), kept),
            answer,
            depth,
        })
    }

    fn recall(
        &self,
        signature: &Signature,
        kept: &[Value],
        budget: &mut Budget,
    ) -> Result<Option<Value>, Fault> {
        let Some((answer, caveats, (_, earlier))) = self.answers.get(signature) else {
            return Ok(None);
        };
        for (new, old) in kept.iter().zip(earlier) {
            if new.fingerprint().is_some() && !new.equals(old, budget)? {
                return Ok(None);
            }
        }
        budget.caveats.merge(caveats);
        Ok(Some(answer.clone()))
    }

    /// Gives back the caveats that were set aside for the calls from `depth` inward.
    pub fn restore_caveats(&mut self, depth: usize, budget: &mut Budget) {
        for outer in self.outer.drain(depth.min(self.outer.len())..) {
            budget.caveats.merge(&outer);
        }
    }

    pub fn remember(
        &mut self,
        question: Question,
        answer: Value,
        budget: &mut Budget,
    ) -> Result<(), Fault> {
        // A search that never meets a case twice must not run out of memory for remembering them.
        if memory::is_tight() {
            self.answers = FxHashMap::default();
            memory::release(std::mem::take(&mut self.bytes));
        }
        // An inner call that ended in an error, which a builtin caught, is still listed.
        self.restore_caveats(question.depth + 1, budget);
        let own = budget.caveats.clone();
        self.restore_caveats(question.depth, budget);
        let parts = match &question.signature.arguments {
            SignatureArguments::Small(_) => 0,
            SignatureArguments::Other(parts) => parts.len() * PART_BYTES,
        };
        budget.allocate(ENTRY_BYTES + parts)?;
        memory::hold(ENTRY_BYTES + parts);
        self.bytes += ENTRY_BYTES + parts;
        self.answers
            .insert(question.signature, (answer, own, question.kept));
        Ok(())
    }
}

fn small(arguments: &[Option<Value>]) -> Option<[i64; 3]> {
    let mut small = [0; 3];
    for (index, argument) in arguments.iter().enumerate() {
        match argument {
            Some(Value::Integer(integer)) => *small.get_mut(index)? = *integer,
            _ => return None,
        }
    }
    Some(small)
}

/// Whether an equal number could be shown in another way.
fn has_style(value: &Value) -> bool {
    value.is_decimal() || matches!(value, Value::Surd(_) | Value::Complex(_))
}

/// Writes a value out as parts, and says whether it ended before `end`.
fn describe(
    value: &Value,
    parts: &mut Vec<SignaturePart>,
    end: usize,
    kept: &mut Vec<Value>,
    budget: &mut Budget,
) -> Result<bool, Fault> {
    // Comparing an irrational number later costs the third step.
    budget.spend(if value.fingerprint().is_some() { 2 } else { 3 })?;
    let inner: Vec<&Value> = match value {
        Value::List(list) | Value::Tuple(list) => {
            if parts.len() + list.len() >= end {
                return Ok(false);
            }
            list.items().iter().collect()
        }
        Value::Set(set) if set.len() < MOST_PARTS => set.iter().map(Key::value).collect(),
        Value::Dict(dict) if dict.len() < MOST_PARTS => dict
            .iter()
            .flat_map(|(key, value)| [key.value(), value])
            .collect(),
        Value::Range(range) if range.small_items().is_some() => {
            let ends = range.items().take(2).chain([range.length().clone().into()]);
            parts.push(SignaturePart::Opening(std::mem::discriminant(value), 0));
            parts.push(SignaturePart::Exact(Key::new(
                Value::list(ends),
                2,
                budget,
            )?));
            return Ok(true);
        }
        _ => {
            parts.push(match value {
                _ if let Some((bits, form)) = value.fingerprint() => {
                    kept.push(value.clone());
                    SignaturePart::Fingerprint(bits, form)
                }
                Value::Complex(_) => by_address(value, kept),
                // As a key, a matrix does not say whether an entry is shown as 0.5 or as 1/2.
                Value::Object(_) if value.stored().iter().any(has_style) => by_address(value, kept),
                _ if value.is_decimal() => {
                    SignaturePart::Decimal(Key::new(value.clone(), 2, budget)?)
                }
                Value::Boolean(_) | Value::String(_) => {
                    SignaturePart::Exact(Key::new(value.clone(), 2, budget)?)
                }
                _ if value.is_number()
                    || (value.as_keyable().is_some() && !value.has_exhibit()) =>
                {
                    SignaturePart::Exact(Key::new(value.clone(), 2, budget)?)
                }
                _ => by_address(value, kept),
            });
            return Ok(true);
        }
    };
    budget.spend_each(inner.len() + 4, 1)?;
    parts.push(SignaturePart::Opening(
        std::mem::discriminant(value),
        inner.len(),
    ));
    for item in inner {
        if parts.len() >= end
            || !crate::calc::with_stack(|| describe(item, parts, end, kept, budget))?
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn by_address(value: &Value, kept: &mut Vec<Value>) -> SignaturePart {
    kept.push(value.clone());
    SignaturePart::Address(match value {
        Value::List(list) | Value::Tuple(list) => list.address(),
        Value::Function(closure) | Value::Generator(closure) => closure.address(),
        Value::Range(range) => range.address(),
        Value::Set(set) => set.address(),
        Value::Dict(dict) => dict.address(),
        Value::Object(object) => object.address(),
        Value::Complex(complex) => complex.address(),
        Value::File(file) => file.address(),
        Value::Builtin(builtin) => std::ptr::from_ref(*builtin).addr(),
        _ => 0,
    })
}
