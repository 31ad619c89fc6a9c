//! Square roots, logarithms and the other functions of one number. Start at [`Value::square_root`].

use std::cmp::Ordering;

use dashu_ratio::RBig;

use super::real::{Binary, Estimate, Recipe, Unary};
use super::surd::{self, Surd};
use super::{Number, Style, complex, cost, powers};
use crate::budget::Budget;
use crate::calc::value::{Operator, Value};
use crate::diagnostic::{Cause, Fault, fault};

/// What a function of a real number costs.
const FUNCTION_STEPS: u64 = 8;

impl Value {
    /// The sign of a real number.
    #[inline]
    pub fn sign(&self, budget: &mut Budget) -> Result<Ordering, Fault> {
        match self.to_number()? {
            Number::Small(small) => Ok(small.cmp(&0)),
            number if number.is_exact_zero() => Ok(Ordering::Equal),
            Number::Big(_) | Number::Rational(_) if self.is_negative() => Ok(Ordering::Less),
            Number::Big(_) | Number::Rational(_) => Ok(Ordering::Greater),
            number => number.compare(Number::Small(0), budget),
        }
    }

    pub fn absolute(&self, budget: &mut Budget) -> Result<Self, Fault> {
        match self.to_number()? {
            Number::Complex(_) => complex::absolute(self, budget),
            Number::Real(_) => Unary::Absolute.of(self, budget),
            _ if self.sign(budget)?.is_lt() => self.negative(budget),
            _ => Ok(self.clone()),
        }
    }

    /// The principal square root, which is exact for a rational number unless that is hard to factor.
    pub fn square_root(&self, budget: &mut Budget) -> Result<Self, Fault> {
        let number = self.to_number()?;
        if let Number::Complex(_) = number {
            return complex::square_root(self, budget);
        }
        match self.sign(budget)? {
            Ordering::Less => {
                let size = self.negative(budget)?.square_root(budget)?;
                return Ok(complex::from_parts(
                    [Self::Integer(0), size],
                    number.style(),
                ));
            }
            Ordering::Equal if matches!(number, Number::Real(_)) => {
                return Self::real_within(0.0, 0.0);
            }
            _ => {}
        }
        let exact = number.as_exact();
        if let Some(exact) = &exact
            && let Some(root) = powers::exact_root(exact, &2_u8.into(), budget)?
        {
            return Ok(Self::exact(root, number.is_decimal()));
        }
        budget.spend(20 + cost::quotient(number.words(), 1))?;
        match exact.and_then(|exact| surd::square_root(&exact, budget)) {
            Some(terms) => Ok(Surd::value(terms, number.style())),
            None => Unary::SquareRoot.of(self, budget),
        }
    }

    pub fn exp(&self, budget: &mut Budget) -> Result<Self, Fault> {
        match self {
            Self::Complex(_) => complex::exp(self, budget),
            _ => self.real_function(Unary::Exp, budget),
        }
    }

    pub fn sin(&self, budget: &mut Budget) -> Result<Self, Fault> {
        self.real_function(Unary::Sin, budget)
    }

    pub fn cos(&self, budget: &mut Budget) -> Result<Self, Fault> {
        self.real_function(Unary::Cos, budget)
    }

    pub fn atan(&self, budget: &mut Budget) -> Result<Self, Fault> {
        self.real_function(Unary::Atan, budget)
    }

    #[inline]
    fn real_function(&self, function: Unary, budget: &mut Budget) -> Result<Self, Fault> {
        budget.spend(FUNCTION_STEPS + self.words() / 4)?;
        Recipe::Unary(function, self.to_real(budget)?).value(budget)
    }

    /// The natural logarithm of a positive number.
    pub fn log(&self, budget: &mut Budget) -> Result<Self, Fault> {
        budget.spend(FUNCTION_STEPS + self.words())?;
        let real = self.to_real(budget)?;
        if real.sign(budget)?.is_le() {
            let fault = fault!(
                "only a positive number has a logarithm, and this is {}",
                self.described()
            );
            return Err(fault.because(Cause::Undefined));
        }
        Recipe::Unary(Unary::Log, real).value(budget)
    }

    /// The logarithm to a base, given the natural logarithms of both. That of an exact power of
    /// the base is exact.
    pub fn log_to_base(
        &self,
        base: &Self,
        logs: [&Self; 2],
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        if logs[1].sign(budget)?.is_eq() {
            return Err(fault!("1 cannot be the base of a logarithm").because(Cause::Undefined));
        }
        let quotient = Binary::Divide.of(logs[0], logs[1], budget)?;
        let middle = Estimate::of(&quotient).middle();
        let nearest = middle.round();
        // The n-th power of a fraction other than 1 has at least n bits.
        if (middle - nearest).abs() < 1e-9
            && nearest.abs() <= 64.0 * self.words() as f64
            && let (Some(number), Some(_)) = (self.as_exact(), base.as_exact())
        {
            let power = base.with(Operator::Power, &Self::Integer(nearest as i64), budget)?;
            if power.as_exact().is_some_and(|power| power == number) {
                return Self::real_within(nearest, 0.0);
            }
        }
        Ok(quotient)
    }

    /// The same number, shown as a decimal with so many digits, or with the usual ten.
    pub fn approximated(&self, digits: Option<u16>, budget: &mut Budget) -> Result<Self, Fault> {
        budget.spend(self.to_number()?.words() / 4)?;
        let parts = self.complex_parts().map(|part| match part {
            Self::Integer(0) if matches!(self, Self::Complex(_)) => part,
            _ => part.with_digits(digits.unwrap_or(0)),
        });
        Ok(match (self, parts) {
            (Self::Complex(_), parts) => complex::from_parts(parts, Style::Plain),
            (_, [real, _]) => real,
        })
    }

    /// Whether it is a number that is known exactly.
    pub fn is_exact_number(&self) -> bool {
        match self {
            Self::Complex(complex) => complex.parts.iter().all(Self::is_exact_number),
            _ => self.is_number() && !matches!(self, Self::Real(_)),
        }
    }

    /// The value with its square roots shown as such, and not as digits. A decimal stays one.
    pub fn with_radicals(&self) -> Self {
        match self.is_decimal() {
            true => self.clone(),
            false => self.clone().in_radicals(),
        }
    }

    /// The same number, shown in radicals and fractions as far as it is exact.
    pub fn in_radicals(self) -> Self {
        match &self {
            Self::Rational(rational) if rational.is_decimal => RBig::clone(&rational.number).into(),
            Self::Surd(surd) if surd.style != Style::Radicals => {
                Surd::value(surd.terms.clone(), Style::Radicals)
            }
            Self::Complex(complex) => complex::from_parts(complex.parts.clone(), Style::Radicals),
            _ => self,
        }
    }
}
