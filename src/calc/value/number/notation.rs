//! Numbers as notation and as JSON. Start at [`Number::notation`].

use dashu_base::{Abs, Gcd, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::real::{self, Decimal};
use super::{Number, Rational, Style, cost};
use crate::budget::Budget;
use crate::budget::limits::SHOWN_BYTES;
use crate::calc::value::{Key, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{Notation, Tightness, with_point};

const SIGNIFICANT_DIGITS: usize = 10;

impl Number<'_> {
    /// `shown` is the size in bytes of the formula so far. Long numbers are added to it.
    pub(in crate::calc::value) fn notation(
        self,
        shown: &mut usize,
        budget: &mut Budget,
    ) -> Result<Notation, Fault> {
        match self {
            Self::Small(small) => Ok(Notation::number(small)),
            Self::Big(big) => integer(big, shown, budget),
            Self::Rational(rational) => fraction(rational, shown, budget),
            Self::Surd(sum) if sum.style == Style::Radicals => {
                radicals(&sum.terms, None, shown, budget)
            }
            Self::Surd(_) | Self::Real(_) => self.rounded(shown, budget),
            Self::Complex(_) => self.complex(shown, budget),
        }
    }

    /// Whether the digits that it is shown with leave something out.
    fn is_shown_rounded(self) -> bool {
        match self {
            Self::Small(_) | Self::Big(_) | Self::Rational(_) => false,
            Self::Surd(sum) => sum.style != Style::Radicals,
            Self::Real(_) => true,
            Self::Complex(_) => self.parts().into_iter().any(Self::is_shown_rounded),
        }
    }

    fn digits(self) -> Option<usize> {
        match self {
            Self::Real(real) => real.digits(),
            _ => None,
        }
    }

    /// Significant digits, with a power of ten when the number is very large or small.
    fn rounded(self, shown: &mut usize, budget: &mut Budget) -> Result<Notation, Fault> {
        let count = self.digits().unwrap_or(SIGNIFICANT_DIGITS);
        let decimal = real::decimal(&self.to_value(), count, budget)?;
        if count > SIGNIFICANT_DIGITS {
            counted(decimal.digits.clone(), shown, budget)?;
        }
        let exponent = decimal.exponent;
        // Zeros may fill out a whole number only if they are digits that were asked for.
        if (-5..count as i64).contains(&exponent) && !decimal.is_cut_short {
            return Ok(Notation::Number(positional(&decimal, exponent)));
        }
        let power = Notation::number(10).raised(Notation::number(exponent));
        Ok(Notation::Number(positional(&decimal, 0)).operator('×', power))
    }

    /// `a + bi`, without a part that is 0.
    fn complex(self, shown: &mut usize, budget: &mut Budget) -> Result<Notation, Fault> {
        let unit = Notation::Symbol('i');
        let [real, imaginary] = self.parts().map(|part| match self.is_shown_rounded() {
            true if part.as_integer().is_none() => part.to_value().with_digits(0),
            _ => part.to_value(),
        });
        let sign = imaginary.sign(budget)?;
        if sign.is_eq() {
            return real.to_number()?.notation(shown, budget);
        }
        let size = imaginary.absolute(budget)?;
        let second = match size.to_number()? {
            number if number.is_shown_rounded() || number.is_decimal() => {
                match number.notation(shown, budget)? {
                    Notation::Number(one) if one == "1" => unit,
                    digits => Notation::Row(vec![digits.at_least(Tightness::Atom), unit]),
                }
            }
            exact => radicals(&exact.terms(), Some(unit), shown, budget)?,
        };
        Ok(match (real.sign(budget)?.is_eq(), sign.is_lt()) {
            (true, true) => Notation::Row(vec![Notation::Symbol('−'), second]),
            (true, false) => second,
            (false, is_negative) => {
                let first = real.to_number()?.notation(shown, budget)?;
                first.operator(if is_negative { '−' } else { '+' }, second)
            }
        })
    }

    /// Its spelling as a JSON number, or `None` if JSON would lose its value.
    pub(in crate::calc::value) fn json(self, budget: &mut Budget) -> Result<Option<String>, Fault> {
        if let Some(integer) = self.as_integer() {
            budget.spend(cost::digits(self.words()) / 4)?;
            return Ok(Some(integer.to_string()));
        }
        if !self.is_shown_rounded() || matches!(self, Self::Complex(_)) {
            return Ok(None);
        }
        let value = self.to_value();
        let nearest = real::nearest_f64(&value, 64, budget)?.filter(|_| self.digits().is_none());
        if let Some(double) = nearest
            && (double.is_normal() || value.sign(budget)?.is_eq())
        {
            return Ok(Some(serde_json::json!(double).to_string()));
        }
        let decimal = real::decimal(&value, self.digits().unwrap_or(15), budget)?;
        let mantissa = positional(&decimal, 0);
        Ok(Some(format!("{mantissa}e{}", decimal.exponent)))
    }
}

impl Value {
    /// The sign between an expression with this value and the value as it is shown.
    pub(in crate::calc) fn relation_to_digits(&self) -> char {
        if self.has_rounded_digits() {
            '≈'
        } else {
            '='
        }
    }

    /// Asked only of a value that has been shown, whose size and depth are therefore bounded.
    fn has_rounded_digits(&self) -> bool {
        let in_key = |key: &Key| key.value().has_rounded_digits();
        match self {
            Self::Set(set) => set.iter().any(in_key),
            Self::Dict(dict) => dict
                .iter()
                .any(|(key, value)| in_key(key) || value.has_rounded_digits()),
            _ if let Some(items) = self.as_slice() => items.iter().any(Self::has_rounded_digits),
            Self::Object(_) => self.stored().iter().any(Self::has_rounded_digits),
            other => other.as_number().is_some_and(Number::is_shown_rounded),
        }
    }
}

/// The digits, with the point after the first `exponent + 1` of them.
fn positional(decimal: &Decimal, exponent: i64) -> String {
    let places = decimal.digits.len() as i64 - 1 - exponent;
    let zeros = "0".repeat(usize::try_from(-places).unwrap_or(0));
    let size: IBig = (decimal.digits.clone() + &zeros)
        .parse()
        .unwrap_or_default();
    let scaled = if decimal.is_negative { -size } else { size };
    with_point(&scaled, usize::try_from(places).unwrap_or(0))
}

/// A sum of square roots over one denominator, perhaps times a `unit`: (1 + √5)/2, or i√3/2.
fn radicals(
    terms: &[(u64, RBig)],
    unit: Option<Notation>,
    shown: &mut usize,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    let denominator = terms.iter().fold(UBig::ONE, |common, (_, it)| {
        &common / (&common).gcd(it.denominator()) * it.denominator()
    });
    // The minus of a lone term stands before the whole fraction.
    let is_negated = matches!(terms, [(_, only)] if only.sign() == Sign::Negative);
    let mut row = Vec::new();
    for (radicand, coefficient) in terms {
        let is_minus = coefficient.sign() == Sign::Negative && !is_negated;
        match (row.is_empty(), is_minus) {
            (true, false) => {}
            (true, true) => row.push(Notation::Symbol('−')),
            (false, _) => row.push(Notation::Operator(if is_minus { '−' } else { '+' })),
        }
        let size =
            coefficient.numerator().unsigned_abs() * (&denominator / coefficient.denominator());
        let own_unit = unit.clone().filter(|_| terms.len() == 1);
        if !size.is_one() || (*radicand == 1 && own_unit.is_none()) {
            row.push(integer(&size.into(), shown, budget)?);
        }
        row.extend(own_unit);
        row.extend((*radicand > 1).then_some(Notation::Radical(*radicand)));
    }
    let mut formula = Notation::row(row);
    if let Some(unit) = unit.filter(|_| terms.len() > 1) {
        formula = Notation::Row(vec![formula.at_least(Tightness::Atom), unit]);
    }
    if !denominator.is_one() {
        formula = formula.over(integer(&denominator.into(), shown, budget)?);
    }
    Ok(if is_negated {
        Notation::Row(vec![Notation::Symbol('−'), formula])
    } else {
        formula
    })
}

fn counted(digits: String, shown: &mut usize, budget: &mut Budget) -> Result<Notation, Fault> {
    *shown += digits.len();
    SHOWN_BYTES.check(*shown)?;
    budget.allocate(digits.len())?;
    Ok(Notation::Number(digits))
}

fn integer(integer: &IBig, shown: &mut usize, budget: &mut Budget) -> Result<Notation, Fault> {
    budget.spend(cost::digits(cost::words(integer)))?;
    counted(integer.to_string(), shown, budget)
}

fn fraction(
    rational: &Rational,
    shown: &mut usize,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    let (numerator, denominator) = (rational.number.numerator(), rational.number.denominator());
    budget.spend(cost::digits(cost::words(numerator)))?;
    if let Some(digits) = rational.decimal_digits(budget)? {
        return counted(digits, shown, budget);
    }
    let top = integer(&numerator.abs(), shown, budget)?;
    let fraction = top.over(integer(denominator.as_ibig(), shown, budget)?);
    if *numerator < IBig::ZERO {
        return Ok(Notation::Row(vec![Notation::Symbol('−'), fraction]));
    }
    Ok(fraction)
}

impl Rational {
    /// Its digits with a point, if it is a decimal and they end.
    fn decimal_digits(&self, budget: &mut Budget) -> Result<Option<String>, Fault> {
        if !self.is_decimal {
            return Ok(None);
        }
        let denominator = self.number.denominator();
        budget.spend(cost::digits(2 * cost::words(denominator)))?;
        let twos = denominator.trailing_zeros().unwrap_or(0);
        let (odd, five) = (denominator >> twos, UBig::from(5_u8));
        let fives = odd.ilog(&five);
        if five.pow(fives) != odd {
            return Ok(None);
        }
        let places = twos.max(fives);
        budget.spend(cost::digits(places as u64 / 19))?;
        let scaled = self.number.numerator() * (five.pow(places - fives) << (places - twos));
        Ok(Some(with_point(&scaled, places)))
    }
}
