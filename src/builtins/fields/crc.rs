//! `crc`, and its working as a shift register.

use dashu_int::UBig;

use crate::budget::limits;
use crate::builtins::algebra::NamedPolynomial;
use crate::builtins::steps::{headings, table_step};
use crate::calc::{FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::exhibit::{Message, Notation, Step, Table, TableCell};
use crate::maths::fields::{Register, Shift};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function(
            "crc(text, f, init=0)",
            |machine: &mut Machine, text: MessageBytes, f: NamedPolynomial, init: UBig| {
                let register = Register::new(&f.polynomial, init, &mut machine.budget)?;
                Ok(register.checksum(&text.0, |_| (), &mut machine.budget)?)
            },
        )
        .about(
            "The cyclic redundancy check of `text`, as an integer, for a polynomial `f` over \
             GF(2) and a register that starts at `init`. It reads UTF-8 bytes, or a list of \
             bytes, from the most significant bit, with no reflection or final XOR.",
        )
        .example(
            "x = polygen(GF(2))\ncrc(\"123456789\", x^16 + x^12 + x^5 + 1) == 0x31C3",
            "true",
        )
        .explained_by(explain);
}

struct MessageBytes(Vec<u8>);

impl FromValue for MessageBytes {
    fn kind() -> String {
        "a string, or a list of bytes".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        if value.as_str().is_some() {
            return Ok(Self(String::from_value(value, machine)?.into_bytes()));
        }
        if value.is_number() {
            return Err(Self::mismatch(&value));
        }
        let byte = |number: u64| {
            u8::try_from(number).map_err(|_| fault!("{number} is not a byte, from 0 to 255"))
        };
        let numbers = Vec::<u64>::from_value(value, machine)?;
        let bytes: Result<_, _> = numbers.into_iter().map(byte).collect();
        Ok(Self(bytes?))
    }
}

fn explain(
    machine: &mut Machine,
    MessageBytes(text): MessageBytes,
    f: NamedPolynomial,
    init: UBig,
) -> Outcome<Vec<Step>> {
    let register = Register::new(&f.polynomial, init.clone(), &mut machine.budget)?;
    let width = register.width();
    limits::TABLE_CELLS.check((8 * text.len() + 1).saturating_mul(4 + width / 8))?;
    machine
        .budget
        .spend_each(8 * text.len() + 1, 100 + width as u64)?;
    let bits = |contents: &UBig| {
        let digits = format!("{contents:b}");
        Notation::Number("0".repeat(width - digits.len()) + &digits)
    };
    let taps = bits(&register.taps());
    let rule = Message::new("crc.rule")
        .with("start", bits(&init))
        .with("taps", taps.clone());

    let mut rows: Vec<Vec<TableCell>> = Vec::new();
    let watch = |shift: Shift<'_>| {
        let (bit_in, bit_out) = (usize::from(shift.bit_in), usize::from(shift.bit_out));
        let added = if bit_in == bit_out {
            Notation::blank()
        } else {
            taps.clone()
        };
        let row = [bit_in.into(), bit_out.into(), added, bits(shift.contents)];
        rows.push(row.map(TableCell::from).into());
    };
    let checksum = register.checksum(&text, watch, &mut machine.budget)?;

    let mut steps = vec![Step::saying(rule)];
    for (byte, rows) in text.iter().zip(rows.chunks(8)) {
        let table = Table {
            header: headings(&["crc.in", "crc.out", "crc.xor", "crc.register"]),
            rows: rows.to_vec(),
            ..Table::default()
        };
        let says = Message::new("crc.byte").with("bits", Notation::Number(format!("{byte:08b}")));
        steps.push(table_step(says, table));
    }
    steps.push(Step::saying(
        Message::new("crc.read").with("bits", bits(&checksum)),
    ));
    Ok(steps)
}
