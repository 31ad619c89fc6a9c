//! The natural numbers that nim arithmetic takes. Start at [`Natural`].

use std::borrow::{Borrow, Cow};

use dashu_int::{IBig, UBig};

use crate::builtins::algebra::Algebraic;
use crate::builtins::arguments::spread;
use crate::calc::{FromValue, Machine, Outcome, Rest, Value};
use crate::diagnostic::{Fault, fault};

/// A natural number, which shares the digits of its value if it is long.
///
/// A list may hold one long number a million times over, so its items must not each be copied.
pub(super) enum Natural {
    Short(UBig),
    Long(Value),
}

impl Natural {
    /// `convert` copies a short number, and refuses whatever is not a natural number.
    pub fn new<E>(value: &Value, convert: impl FnOnce() -> Result<UBig, E>) -> Result<Self, E> {
        match value.is_number() && stored(value).is_some() {
            true => Ok(Self::Long(value.clone())),
            false => convert().map(Self::Short),
        }
    }

    /// The number of a finite nimber.
    pub fn of_nimber(value: &Value) -> Option<Self> {
        value.as_member()?.ring.tower()?;
        stored(value).map(|_| Self::Long(value.clone()))
    }

    pub fn get(&self) -> &UBig {
        static ZERO: UBig = UBig::ZERO;
        match self {
            Self::Short(number) => number,
            Self::Long(value) => stored(value).unwrap_or(&ZERO),
        }
    }
}

/// The natural number that a value has on the heap.
fn stored(value: &Value) -> Option<&UBig> {
    match value.as_integer() {
        Some(Cow::Borrowed(integer)) => integer.as_ubig(),
        Some(Cow::Owned(_)) => None,
        None => value.as_member()?.element.index(),
    }
}

impl Borrow<UBig> for Natural {
    fn borrow(&self) -> &UBig {
        self.get()
    }
}

impl FromValue for Natural {
    const ITEM_BYTES: usize = UBig::ITEM_BYTES;

    fn kind() -> String {
        UBig::kind()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        Self::new(&value, || UBig::from_value(value.clone(), machine))
    }
}

/// An operand of nim arithmetic on natural numbers.
pub(super) fn natural_for_nim(value: &Value) -> Result<UBig, Fault> {
    if let Some(natural) = value.as_integer().as_deref().and_then(IBig::as_ubig) {
        return Ok(natural.clone());
    }
    let fault = fault!(
        "nim sums and products are of natural numbers, and this is {}",
        value.described()
    );
    Err(match value.as_algebraic() {
        Some(Algebraic::Ordinal(_)) => {
            fault.hint("write `nim(omega)`, and use `+` and `*` on that")
        }
        Some(_) => fault.hint("it has its own `+` and `*`; `int(x)` gives its number"),
        None => fault.hint("a heap holds 0, 1, 2, … counters"),
    })
}

/// The natural numbers of a call that takes them one by one, or as one collection.
pub(super) fn naturals(machine: &mut Machine, values: Rest<Value>) -> Outcome<Vec<Natural>> {
    let mut numbers = Vec::new();
    for value in &spread(machine, values)? {
        machine.budget.allocate(32 + 8 * value.words() as usize)?;
        numbers.push(Natural::new(value, || natural_for_nim(value))?);
    }
    Ok(numbers)
}
