//! Reads number literals exactly. Start at [`read`].

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::characters::{Characters, as_ascii, continues_name, starts_name};
use super::token::KEYWORDS;
use super::{Parsed, refuse};
use crate::budget::limits::DIGITS;
use crate::calc::Value;
use crate::diagnostic::{At, Fault, fault};

/// A few characters such as `1e999999` must not cost a megabyte before any budget applies.
const LARGEST_EXPONENT: usize = 1000;

pub(super) fn read(characters: &mut Characters<'_>) -> Parsed<Value> {
    let start = characters.offset;
    let prefixes = [
        ("0b", 2),
        ("0B", 2),
        ("0o", 8),
        ("0O", 8),
        ("0x", 16),
        ("0X", 16),
    ];
    let number = match prefixes
        .into_iter()
        .find(|(prefix, _)| characters.eat(prefix))
    {
        Some((_, base)) => in_base(&characters.take_while(continues_name), base),
        None => parse_decimal(&decimal_text(characters)),
    };
    let end = characters.offset;
    let number = number.at(start..end)?;
    if continues_thousands(&characters.code[..start], &characters.code[start..end]) {
        let hint = "write a thousand as `1000` or `1_000`; between two numbers, put a space after the comma";
        return refuse(start..end, "a comma does not group digits here", hint);
    }
    if characters.peek().is_some_and(starts_name) {
        let mut ahead = *characters;
        let word = ahead.take_while(continues_name);
        if !KEYWORDS.contains(&word.as_str()) {
            let hint = format!(
                "to multiply, write `{} * {word}`",
                &characters.code[start..end]
            );
            return refuse(start..ahead.offset, "a number runs into a name", hint);
        }
    }
    Ok(number)
}

/// The `000` of `1,000`, which nobody writes for a number of its own.
fn continues_thousands(before: &str, number: &str) -> bool {
    let mut before = before.chars().rev().map(as_ascii);
    let digits: Vec<_> = number.chars().take(4).map(as_ascii).collect();
    matches!(digits[..], ['0', '0'..='9', '0'..='9'])
        && matches!([before.next(), before.next()], [Some(','), Some('0'..='9')])
}

fn in_base(digits: &str, base: u32) -> Result<Value, Fault> {
    DIGITS.check((digits.len() as f64 * libm::log10(base.into())) as usize)?;
    let number = UBig::from_str_radix(digits, base).map_err(|_| {
        fault!("this is not a number in base {base}")
            .hint("write it like `0b101`, `0o17` or `0xff`")
    })?;
    Ok(number.into())
}

fn decimal_text(characters: &mut Characters<'_>) -> String {
    let is_digit = |next: char| next.is_ascii_digit() || next == '_';
    let mut text = characters.take_while(is_digit);
    for joint in [".", "e", "E", "e+", "E+", "e-", "E-"] {
        let mut ahead = *characters;
        if ahead.eat(joint) && ahead.peek().is_some_and(|next| next.is_ascii_digit()) {
            text += joint;
            text += &ahead.take_while(is_digit);
            *characters = ahead;
        }
    }
    text.replace('_', "")
}

/// The exact value of `12`, `-0.25` or `6.02e23`. With a point or an exponent it is a decimal.
pub(crate) fn parse_decimal(text: &str) -> Result<Value, Fault> {
    let not_a_number = || fault!("{text:?} is not a number");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let (whole, places) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = format!("{whole}{places}");
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(not_a_number());
    }
    DIGITS.check(digits.len())?;
    let magnitude: IBig = digits.parse().map_err(|_| not_a_number())?;
    let scaled = if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    };
    if !text.contains(['.', 'e', 'E']) {
        return Ok(scaled.into());
    }
    let exponent: isize = exponent.parse().map_err(|_| not_a_number())?;
    if exponent.unsigned_abs() > LARGEST_EXPONENT {
        return Err(
            fault!("the exponent of a literal is limited to {LARGEST_EXPONENT}")
                .hint(format!("write `{mantissa} * 10^{exponent}`")),
        );
    }
    let scale = RBig::from(10).pow(exponent - places.len() as isize);
    Ok(Value::exact(RBig::from(scaled) * scale, true))
}
