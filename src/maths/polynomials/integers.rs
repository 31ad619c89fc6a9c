//! Polynomials over ℤ, in which work over ℚ needs no fractions. Start at [`IntPolynomial::split`].

use dashu_base::{BitTest, DivRem, Gcd, RemEuclid, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::maths::fields::{Element, Polynomial, Ring};

/// The coefficients, from the constant up. The last is not zero.
#[derive(Clone, PartialEq)]
pub(super) struct IntPolynomial(Vec<IBig>);

/// The steps of a product or a division of integers with so many bits, and a sum.
pub(super) fn product_steps(left_bits: usize, right_bits: usize) -> u64 {
    let (a, b) = (left_bits as u64 / 64, right_bits as u64 / 64);
    let allocation = if left_bits + right_bits > 128 { 12 } else { 0 };
    4 + allocation + (a + b) / 2 + a * b / 4
}

pub(super) fn pay_for_product(a: &IBig, b: &IBig, budget: &mut Budget) -> Result<(), Fault> {
    budget.spend(product_steps(a.bit_len(), b.bit_len()))
}

fn gcd(a: &IBig, b: &IBig, budget: &mut Budget) -> Result<IBig, Fault> {
    budget.spend(3 * product_steps(a.bit_len(), b.bit_len()))?;
    Ok(match a.is_zero() && b.is_zero() {
        true => IBig::ZERO,
        false => a.gcd(b).into(),
    })
}

impl IntPolynomial {
    pub fn new(mut coefficients: Vec<IBig>) -> Self {
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Self(coefficients)
    }

    /// A polynomial over ℚ, as a fraction times a [primitive](Self::primitive) polynomial.
    pub fn split(polynomial: &Polynomial, budget: &mut Budget) -> Result<(RBig, Self), Fault> {
        let fractions = || (polynomial.coefficients().iter()).filter_map(Element::as_fraction);
        let mut scale = IBig::ONE;
        for denominator in fractions().map(|it| it.denominator().as_ibig()) {
            scale *= denominator / gcd(&scale, denominator, budget)?;
        }
        budget.allocate(polynomial.coefficients().len() * (scale.bit_len() / 8))?;
        let mut integers = Vec::new();
        for fraction in fractions() {
            pay_for_product(&scale, fraction.numerator(), budget)?;
            integers.push(&scale / fraction.denominator() * fraction.numerator());
        }
        let (content, primitive) = Self(integers).primitive(budget)?;
        Ok((RBig::from_parts_signed(content, scale), primitive))
    }

    /// A polynomial over GF(p), with its coefficients from 0 to p − 1.
    pub fn of_residues(polynomial: &Polynomial) -> Self {
        let indexes = polynomial.coefficients().iter().filter_map(Element::index);
        Self(indexes.cloned().map(IBig::from).collect())
    }

    pub fn over(&self, ring: &Ring, budget: &mut Budget) -> Result<Polynomial, Fault> {
        budget.spend_each(self.0.len(), 10)?;
        let elements = self.0.iter().map(|it| ring.integer(it, budget));
        Ok(Polynomial::new(ring, elements.collect::<Result<_, _>>()?))
    }

    pub fn coefficients(&self) -> &[IBig] {
        &self.0
    }

    /// 0 for zero too.
    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn leading(&self) -> IBig {
        self.0.last().cloned().unwrap_or_default()
    }

    /// The bits of the longest coefficient.
    pub fn height(&self) -> usize {
        let bits = |it: &IBig| it.bit_len() + usize::from(it.sign() == Sign::Negative);
        self.0.iter().map(bits).max().unwrap_or(0)
    }

    /// An integer, and what is left after division by it: coefficients with no common factor, of
    /// which the leading one is positive.
    pub fn primitive(&self, budget: &mut Budget) -> Result<(IBig, Self), Fault> {
        let mut content = IBig::ZERO;
        for coefficient in &self.0 {
            content = gcd(&content, coefficient, budget)?;
        }
        content *= self.leading().sign();
        let primitive = Self(self.0.iter().map(|it| it / &content).collect());
        Ok((content, primitive))
    }

    pub fn derivative(&self) -> Self {
        let terms = self.0.iter().enumerate().skip(1);
        Self(terms.map(|(degree, it)| it * degree).collect())
    }

    pub fn evaluate(&self, point: &IBig, budget: &mut Budget) -> Result<IBig, Fault> {
        let mut value = IBig::ZERO;
        for coefficient in self.0.iter().rev() {
            pay_for_product(&value, point, budget)?;
            value = value * point + coefficient;
        }
        Ok(value)
    }

    /// `self + left·right`.
    pub fn plus_product(
        &self,
        [left, right]: [&Self; 2],
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let mut sum = self.0.clone();
        sum.resize(sum.len().max(left.0.len() + right.0.len()), IBig::ZERO);
        for (shift, factor) in left.0.iter().enumerate() {
            add_multiple(&mut sum[shift..], factor, &right.0, budget)?;
        }
        Ok(Self::new(sum))
    }

    pub fn multiply(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        Self(Vec::new()).plus_product([self, other], budget)
    }

    /// The quotient by a polynomial other than 0, if it goes in exactly.
    pub fn divide(&self, divisor: &Self, budget: &mut Budget) -> Result<Option<Self>, Fault> {
        // By Mignotte's bound, no factor has a longer coefficient.
        let most_bits = self.height() + 2 * self.0.len();
        let (leading, mut bytes) = (divisor.leading(), 0);
        let next = |top: &IBig, budget: &mut Budget| {
            pay_for_product(top, &leading, budget)?;
            bytes += top.bit_len() / 8;
            budget.check_room(bytes)?;
            let (quotient, remainder) = top.div_rem(&leading);
            Ok((remainder.is_zero() && quotient.bit_len() <= most_bits).then_some(quotient))
        };
        let parts = self.long_division(divisor, next, budget)?;
        Ok(parts.and_then(|[quotient, remainder]| remainder.0.is_empty().then_some(quotient)))
    }

    /// The quotient and the remainder by a monic polynomial, modulo an integer.
    pub fn divide_modulo(
        &self,
        divisor: &Self,
        modulus: &IBig,
        budget: &mut Budget,
    ) -> Result<[Self; 2], Fault> {
        let next = |top: &IBig, budget: &mut Budget| residue(top, modulus, budget).map(Some);
        let parts = self.long_division(divisor, next, budget)?;
        let [quotient, remainder] = parts.expect("every residue is a coefficient");
        Ok([quotient, remainder.modulo(modulus, budget)?])
    }

    /// `next` gives the coefficient of the quotient that cancels a leading one, or gives up.
    fn long_division(
        &self,
        divisor: &Self,
        mut next: impl FnMut(&IBig, &mut Budget) -> Result<Option<IBig>, Fault>,
        budget: &mut Budget,
    ) -> Result<Option<[Self; 2]>, Fault> {
        budget.spend_each(self.0.len(), product_steps(self.height(), 0))?;
        let (mut rest, degree) = (self.0.clone(), divisor.degree());
        for top in (degree..rest.len()).rev() {
            let Some(factor) = next(&rest[top], budget)? else {
                return Ok(None);
            };
            add_multiple(&mut rest[top - degree..top], &-&factor, &divisor.0, budget)?;
            rest[top] = factor;
        }
        let quotient = rest.split_off(degree.min(rest.len()));
        Ok(Some([Self::new(quotient), Self::new(rest)]))
    }

    /// Each coefficient as its [`residue`].
    pub fn modulo(&self, modulus: &IBig, budget: &mut Budget) -> Result<Self, Fault> {
        let residues = self.0.iter().map(|it| residue(it, modulus, budget));
        Ok(Self::new(residues.collect::<Result<_, _>>()?))
    }

    /// The gcd of two primitive polynomials, and the quotient of each by it.
    ///
    /// By Char, Geddes and Gonnet: write the gcd of their values at a large point in that base. If
    /// the digits make a common factor, it is the greatest, and a large enough point gives one.
    pub fn gcd(&self, other: &Self, budget: &mut Budget) -> Result<[Self; 3], Fault> {
        let mut bits = self.height().min(other.height()) + 16;
        loop {
            budget.allocate(self.0.len().max(other.0.len()).saturating_mul(bits))?;
            let base = IBig::ONE << bits;
            let values = [self.at_power(bits, budget)?, other.at_power(bits, budget)?];
            let (mut rest, mut digits) = (gcd(&values[0], &values[1], budget)?, Vec::new());
            while !rest.is_zero() {
                budget.spend(product_steps(rest.bit_len(), 0))?;
                let higher = (&rest + (&base >> 1)) >> bits;
                digits.push(rest - (&higher << bits));
                rest = higher;
            }
            let (_, common) = Self::new(digits).primitive(budget)?;
            if let Some(left) = self.divide(&common, budget)?
                && let Some(right) = other.divide(&common, budget)?
            {
                return Ok([common, left, right]);
            }
            bits *= 2;
        }
    }

    /// The value at 2^`bits`.
    fn at_power(&self, bits: usize, budget: &mut Budget) -> Result<IBig, Fault> {
        let mut value = IBig::ZERO;
        for coefficient in self.0.iter().rev() {
            budget.spend(product_steps(value.bit_len() + bits, 0))?;
            value = (value << bits) + coefficient;
        }
        Ok(value)
    }
}

/// The integer nearest 0 that is congruent to `number`.
pub(super) fn residue(number: &IBig, modulus: &IBig, budget: &mut Budget) -> Result<IBig, Fault> {
    budget.spend(2 * product_steps(number.bit_len(), modulus.bit_len()))?;
    let least: UBig = number.rem_euclid(modulus);
    Ok(match least > modulus.unsigned_abs() >> 1 {
        true => IBig::from(least) - modulus,
        false => least.into(),
    })
}

fn add_multiple(
    sums: &mut [IBig],
    factor: &IBig,
    coefficients: &[IBig],
    budget: &mut Budget,
) -> Result<(), Fault> {
    if !factor.is_zero() {
        for (sum, coefficient) in sums.iter_mut().zip(coefficients) {
            pay_for_product(factor, coefficient, budget)?;
            *sum += factor * coefficient;
        }
    }
    Ok(())
}
