//! The kinds of ring, and their constructors. Start at [`Ring`].

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use dashu_base::BitTest;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Element, Polynomial, PrimePower, binary, conway_polynomial};
use crate::budget::{Budget, limits, memory};
use crate::diagnostic::{Fault, fault};
use crate::maths::natural;
use crate::maths::nimbers::Tower;
use crate::maths::primes::primality;

/// What every ring counts as, apart from its size and modulus.
const RING_BYTES: usize = 96;

/// A commutative ring with 1. It is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Ring(Arc<RingData>);

#[derive(Debug)]
struct RingData {
    kind: RingKind,
    size: Option<UBig>,
    characteristic: UBig,
    is_field: bool,
    is_galois: bool,
    degree: usize,
    /// The memory that it takes. A ring counts this itself, as an element may be all that holds it.
    bytes: usize,
}

impl RingData {
    fn new(kind: RingKind, size: Option<UBig>, characteristic: UBig, is_field: bool) -> Self {
        let (degree, size_bytes) = match &size {
            Some(size) if !size.is_one() => (size.ilog(&characteristic), size.bit_len() / 8),
            _ => (1, 0),
        };
        let (is_quotient, modulus_bytes) = match &kind {
            RingKind::Quotient(quotient) => (true, quotient.modulus.bytes() + quotient.name.len()),
            _ => (false, 0),
        };
        let bytes = RING_BYTES + modulus_bytes + 2 * size_bytes;
        memory::hold(bytes);
        Self {
            is_galois: is_field && size.is_some() && is_quotient,
            kind,
            size,
            characteristic,
            is_field,
            degree,
            bytes,
        }
    }
}

impl Drop for RingData {
    fn drop(&mut self) {
        memory::release(self.bytes);
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum RingKind {
    /// The integers modulo the ring's size.
    Residues,
    Rationals,
    Quotient(Quotient),
    /// The nimbers below the ring's size, or all of them.
    Nimbers(Tower),
}

/// The remainders of polynomials after division by `modulus`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Quotient {
    /// Monic, and not constant.
    pub modulus: Polynomial,
    /// What the remainder of the variable is called.
    pub name: String,
    /// The modulus as bits, if it is over GF(2). An element's index is then its bits too.
    pub(super) bits: Option<UBig>,
}

impl Ring {
    fn new(kind: RingKind, size: Option<UBig>, characteristic: UBig, is_field: bool) -> Self {
        let data = RingData::new(kind, size, characteristic, is_field);
        Self(Arc::new(data))
    }

    /// ℤ/nℤ.
    pub fn residues(modulus: &UBig, budget: &mut Budget) -> Result<Self, Fault> {
        if modulus.is_zero() {
            return Err(fault!("there are no remainders after division by 0")
                .hint("the modulus must be at least 1"));
        }
        let is_field = primality(modulus, budget)?.is_prime();
        let (kind, size) = (RingKind::Residues, Some(modulus.clone()));
        Ok(Self::new(kind, size, modulus.clone(), is_field))
    }

    /// GF(p), for a number known to be prime. It equals ℤ/pℤ.
    pub fn prime_field(prime: &UBig) -> Self {
        let mut field = RingData::new(RingKind::Residues, Some(prime.clone()), prime.clone(), true);
        field.is_galois = true;
        Self(Arc::new(field))
    }

    /// GF(pⁿ), modulo the Conway polynomial.
    pub fn galois(order: &PrimePower, name: &str, budget: &mut Budget) -> Result<Self, Fault> {
        budget.spend(100)?;
        if order.exponent() == 1 {
            return Ok(Self::prime_field(order.prime()));
        }
        Self::remainders(conway_polynomial(order, budget)?, name, true, budget)
    }

    pub fn rationals() -> Self {
        Self::new(RingKind::Rationals, None, UBig::ZERO, true)
    }

    /// The whole of On_p.
    pub fn nimbers(tower: Tower) -> Self {
        // All blocks share it, so it does not count against the one that happens to make it.
        static BINARY: LazyLock<Ring> =
            LazyLock::new(|| memory::measured(|| Ring::nimbers_below(Tower::BINARY, None)));
        if tower.is_binary() {
            return BINARY.clone();
        }
        Self::nimbers_below(tower, None)
    }

    /// The smallest field of finite nimbers that holds `member`.
    pub fn nimber_field(tower: &Tower, member: &UBig, budget: &mut Budget) -> Result<Self, Fault> {
        let size = tower.subfield_size(member, budget)?;
        Ok(Self::nimbers_below(tower.clone(), Some(size)))
    }

    fn nimbers_below(tower: Tower, size: Option<UBig>) -> Self {
        let prime = tower.prime().clone();
        Self::new(RingKind::Nimbers(tower), size, prime, true)
    }

    /// The remainders modulo a polynomial, which may or may not be a field.
    pub fn quotient(modulus: &Polynomial, name: &str, budget: &mut Budget) -> Result<Self, Fault> {
        if modulus.coefficients().len() < 2 {
            return Err(fault!("a modulus must have degree 1 or more")
                .hint("division by a constant leaves no remainder"));
        }
        limits::NESTING.check(modulus.ring().bases().count())?;
        let modulus = modulus.monic(budget)?;
        let is_field = modulus.can_decide_irreducibility() && modulus.is_irreducible(budget)?;
        Self::remainders(modulus, name, is_field, budget)
    }

    /// The quotient by a monic `modulus`, for a caller that knows whether it is a field.
    pub(super) fn remainders(
        modulus: Polynomial,
        name: &str,
        is_field: bool,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let degree = UBig::from(modulus.coefficients().len() - 1);
        let size = (modulus.ring().size())
            .map(|size| natural::checked_power(size, &degree, budget))
            .transpose()?;
        let characteristic = modulus.ring().characteristic().clone();
        let quotient = Quotient {
            bits: binary::bits_of(&modulus, budget)?,
            modulus,
            name: name.to_owned(),
        };
        let kind = RingKind::Quotient(quotient);
        Ok(Self::new(kind, size, characteristic, is_field))
    }

    pub fn kind(&self) -> &RingKind {
        &self.0.kind
    }

    /// The number of elements, if that is finite.
    pub fn size(&self) -> Option<&UBig> {
        self.0.size.as_ref()
    }

    /// The number of elements, if it is small enough for a list of them.
    pub fn listed_size(&self) -> Result<usize, Fault> {
        let size = self.size().and_then(|size| usize::try_from(size).ok());
        let size = size.unwrap_or(usize::MAX);
        limits::ITEMS.check(size).map(|()| size)
    }

    pub fn characteristic(&self) -> &UBig {
        &self.0.characteristic
    }

    /// Whether it is known to be a field. For a finite ring the answer is always known.
    pub fn is_field(&self) -> bool {
        self.0.is_field
    }

    pub fn is_finite_field(&self) -> bool {
        self.is_field() && self.size().is_some()
    }

    pub fn is_rationals(&self) -> bool {
        matches!(self.kind(), RingKind::Rationals)
    }

    /// Whether it is written GF(q). This alone can differ between equal rings.
    pub fn is_galois(&self) -> bool {
        self.0.is_galois
    }

    pub fn tower(&self) -> Option<&Tower> {
        match self.kind() {
            RingKind::Nimbers(tower) => Some(tower),
            _ => None,
        }
    }

    pub fn as_quotient(&self) -> Option<&Quotient> {
        match self.kind() {
            RingKind::Quotient(quotient) => Some(quotient),
            _ => None,
        }
    }

    /// The ring itself, the ring of its coefficients if it is a quotient, and so on down.
    pub fn bases(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |ring| Some(ring.as_quotient()?.modulus.ring()))
    }

    /// The n of a finite ring with pⁿ elements, where p is its characteristic.
    pub fn degree(&self) -> usize {
        self.0.degree
    }

    /// The steps of comparing it with another ring, which may be an equal copy.
    pub fn steps_to_compare(&self) -> u64 {
        (self.0.bytes - RING_BYTES) as u64 / 256
    }

    pub fn zero(&self) -> Element {
        match (self.kind(), self.size()) {
            (RingKind::Rationals, _) => RBig::ZERO.into(),
            (RingKind::Quotient(quotient), None) => {
                Element::Remainder(Arc::new(Polynomial::zero(quotient.modulus.ring())))
            }
            _ => UBig::ZERO.into(),
        }
    }

    pub fn one(&self) -> Element {
        match (self.kind(), self.size()) {
            (RingKind::Rationals, _) => RBig::ONE.into(),
            (RingKind::Quotient(quotient), None) => {
                Element::Remainder(Arc::new(Polynomial::one(quotient.modulus.ring())))
            }
            _ if self.characteristic().is_one() => self.zero(),
            _ => UBig::ONE.into(),
        }
    }

    /// Every element in order of index, or none if the ring is infinite.
    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        let size = self.size().cloned().unwrap_or_default();
        std::iter::successors(Some(UBig::ZERO), |index| Some(index + 1u8))
            .take_while(move |index| *index < size)
            .map(Element::Index)
    }

    fn identity(&self) -> (&Option<UBig>, &RingKind) {
        (&self.0.size, &self.0.kind)
    }
}

impl PartialEq for Ring {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.identity() == other.identity()
    }
}

impl Eq for Ring {}

impl Ord for Ring {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) {
            return Ordering::Equal;
        }
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Ring {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Ring {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size().hash(state);
    }
}
