//! Polynomials in one variable over any [`Ring`], and their sums and products. Start at
//! [`Polynomial`].

use std::cmp::Ordering;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::words::WordRing;
use super::{Element, Ring, binary};
use crate::budget::{Budget, limits};
use crate::diagnostic::Fault;
use crate::maths::natural;

/// The steps of allocating and dropping a polynomial.
pub(super) const STEPS_PER_POLYNOMIAL: u64 = 12;

/// Operations on two polynomials assume that they are over the same ring.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Polynomial {
    ring: Ring,
    /// From the constant up. The last is not zero.
    coefficients: Vec<Element>,
}

impl Polynomial {
    pub fn new(ring: &Ring, mut coefficients: Vec<Element>) -> Self {
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        // The room left by terms that cancelled would not count against the memory limit.
        coefficients.shrink_to(2 * coefficients.len() + 4);
        Self {
            ring: ring.clone(),
            coefficients,
        }
    }

    pub fn zero(ring: &Ring) -> Self {
        Self::new(ring, Vec::new())
    }

    pub fn one(ring: &Ring) -> Self {
        Self::constant(ring, ring.one())
    }

    pub fn constant(ring: &Ring, constant: Element) -> Self {
        Self::new(ring, vec![constant])
    }

    /// `coefficient`·x^`degree`.
    pub fn term(ring: &Ring, coefficient: Element, degree: usize) -> Self {
        let mut coefficients = vec![ring.zero(); degree];
        coefficients.push(coefficient);
        Self::new(ring, coefficients)
    }

    pub fn variable(ring: &Ring) -> Self {
        Self::term(ring, ring.one(), 1)
    }

    /// Over a finite ring, the polynomial whose coefficients are the digits of `index`.
    pub fn from_index(ring: &Ring, index: &UBig, budget: &mut Budget) -> Result<Self, Fault> {
        budget.spend(STEPS_PER_POLYNOMIAL)?;
        let digits = match ring.size() {
            Some(size) if !size.is_one() => natural::digits(index, size, budget)?,
            _ => Vec::new(),
        };
        let coefficients = digits.into_iter().map(Element::Index);
        Ok(Self::new(ring, coefficients.collect()))
    }

    /// Undoes [`Self::from_index`], if the ring is finite.
    pub fn index(&self, budget: &mut Budget) -> Result<Option<UBig>, Fault> {
        let digits = self.coefficients.iter().filter_map(Element::index);
        let number = |size| natural::from_digits(digits, size, budget);
        self.ring.size().map(number).transpose()
    }

    pub fn ring(&self) -> &Ring {
        &self.ring
    }

    /// From the constant up to the leading coefficient. Zero has none.
    pub fn coefficients(&self) -> &[Element] {
        &self.coefficients
    }

    pub fn coefficient(&self, degree: usize) -> Element {
        (self.coefficients.get(degree).cloned()).unwrap_or_else(|| self.ring.zero())
    }

    /// The degree and the coefficient of each term that is not zero, from the constant up.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (usize, &Element)> {
        (self.coefficients.iter().enumerate()).filter(|(_, coefficient)| !coefficient.is_zero())
    }

    /// The coefficient of the highest power, or `None` for zero.
    pub fn leading(&self) -> Option<&Element> {
        self.coefficients.last()
    }

    /// `None` for zero.
    pub fn degree(&self) -> Option<usize> {
        self.coefficients.len().checked_sub(1)
    }

    pub fn is_zero(&self) -> bool {
        self.coefficients.is_empty()
    }

    pub fn is_constant(&self) -> bool {
        self.coefficients.len() <= 1
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        64 + self.coefficients.iter().map(Element::bytes).sum::<usize>()
    }

    /// Pays for copies of both polynomials and for `count` coefficients made from theirs, which may
    /// each be far larger than the work of making it suggests.
    pub(super) fn reserve(
        &self,
        other: &Self,
        count: usize,
        budget: &mut Budget,
    ) -> Result<(), Fault> {
        let widest = |f: &Self| f.coefficients.iter().map(Element::bytes).max().unwrap_or(0);
        let each = match self.ring.size() {
            Some(size) => size.bit_len() / 8,
            None => widest(self) + widest(other),
        };
        let copies = self.bytes() + other.bytes();
        budget.allocate(count.saturating_mul(each).saturating_add(copies))
    }

    pub fn add(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        self.combine(other, Ring::add, budget)
    }

    pub fn subtract(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        self.combine(other, Ring::subtract, budget)
    }

    pub fn negate(&self, budget: &mut Budget) -> Result<Self, Fault> {
        Self::zero(&self.ring).subtract(self, budget)
    }

    fn combine(
        &self,
        other: &Self,
        operation: fn(&Ring, &Element, &Element, &mut Budget) -> Result<Element, Fault>,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let length = self.coefficients.len().max(other.coefficients.len());
        self.reserve(other, other.terms().count(), budget)?;
        let mut coefficients = self.coefficients.clone();
        coefficients.resize(length, self.ring.zero());
        for (degree, coefficient) in other.terms() {
            coefficients[degree] =
                operation(&self.ring, &coefficients[degree], coefficient, budget)?;
        }
        Ok(Self::new(&self.ring, coefficients))
    }

    pub fn multiply(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        let length = self.coefficients.len() + other.coefficients.len();
        limits::ITEMS.check(length.saturating_sub(1))?;
        budget.spend(2 * STEPS_PER_POLYNOMIAL)?;
        if let Some((a, b)) = binary::bits_of_both(self, other, budget)? {
            return binary::polynomial_of(&binary::multiply(&a, &b, budget)?, &self.ring, budget);
        }
        if let Some(words) = WordRing::of(&self.ring) {
            return words.multiply(self, other, budget);
        }
        let terms: Vec<_> = other.terms().collect();
        let products = terms.len().saturating_mul(self.terms().count());
        self.reserve(other, products.min(length), budget)?;
        let mut product = vec![self.ring.zero(); length];
        for (shift, a) in self.terms() {
            for &(degree, b) in &terms {
                let term = self.ring.multiply(a, b, budget)?;
                product[shift + degree] = self.ring.add(&product[shift + degree], &term, budget)?;
            }
        }
        Ok(Self::new(&self.ring, product))
    }

    pub fn scale(&self, factor: &Element, budget: &mut Budget) -> Result<Self, Fault> {
        Self::constant(&self.ring, factor.clone()).multiply(self, budget)
    }

    pub fn power(&self, exponent: &UBig, budget: &mut Budget) -> Result<Self, Fault> {
        let degree = exponent * self.degree().unwrap_or(0);
        limits::ITEMS.check(usize::try_from(degree).unwrap_or(usize::MAX))?;
        natural::power_by_squaring(self, exponent, Self::one(&self.ring), |a, b| {
            a.multiply(b, budget)
        })
    }

    /// The value at `point`, by Horner's rule.
    pub fn evaluate(&self, point: &Element, budget: &mut Budget) -> Result<Element, Fault> {
        let mut value = self.ring.zero();
        for coefficient in self.coefficients.iter().rev() {
            let scaled = self.ring.multiply(&value, point, budget)?;
            value = self.ring.add(&scaled, coefficient, budget)?;
        }
        Ok(value)
    }

    /// The polynomial with `inner` in place of its variable.
    pub fn compose(&self, inner: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        let mut value = Self::zero(&self.ring);
        for coefficient in self.coefficients.iter().rev() {
            let constant = Self::constant(&self.ring, coefficient.clone());
            value = value.multiply(inner, budget)?.add(&constant, budget)?;
        }
        Ok(value)
    }
}

/// By degree, then by coefficients from the leading one down.
impl Ord for Polynomial {
    fn cmp(&self, other: &Self) -> Ordering {
        let (ours, theirs) = (self.coefficients.iter(), other.coefficients.iter());
        (self.ring.cmp(&other.ring))
            .then(self.degree().cmp(&other.degree()))
            .then_with(|| ours.rev().cmp(theirs.rev()))
    }
}

impl PartialOrd for Polynomial {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
