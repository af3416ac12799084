//! The numbers that edges may cost.

use core::fmt::{self, Debug};

/// What an edge or a path costs: `u8`, `u16`, `u32`, `u64` or [`FloatCost`].
///
/// No cost is negative or NaN, and every sum is checked. The trait cannot be implemented for other
/// types.
pub trait Cost: Copy + Ord + Debug + Ranked {
    /// The cost of a path with no edges.
    const ZERO: Self;

    /// The sum, or `None` if the type cannot hold it.
    fn checked_add(self, other: Self) -> Option<Self>;
}

/// A whole-number cost, as a [`BucketRing`](crate::BucketRing) needs.
pub trait IntegerCost: Cost {}

/// Maps costs onto integers of the same order.
pub trait Ranked {
    /// An integer that sorts as `self` does, and needs no more bytes. Integers are their own rank.
    fn rank(self) -> u64;
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }
        }

        impl IntegerCost for $integer {}

        impl Ranked for $integer {
            #[inline]
            fn rank(self) -> u64 {
                self.into()
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64);

/// A finite, non-negative `f32`, for graphs whose costs are not whole numbers.
///
/// ```
/// use wendway_core::FloatCost;
///
/// assert_eq!(FloatCost::new(1.5).map(FloatCost::get), Some(1.5));
/// assert_eq!(FloatCost::new(-1.0), None);
/// assert_eq!(FloatCost::new(f32::NAN), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FloatCost {
    /// The float's bit pattern. Non-negative floats sort in the same order as their bits.
    bits: u32,
}

impl FloatCost {
    /// Wraps `value`, unless it is negative, infinite or NaN.
    #[inline]
    pub const fn new(value: f32) -> Option<Self> {
        // `abs` turns -0.0, whose bits would sort last, into 0.0.
        if value >= 0.0 && value.is_finite() {
            Some(Self { bits: value.abs().to_bits() })
        } else {
            None
        }
    }

    /// The wrapped number.
    #[inline]
    pub const fn get(self) -> f32 {
        f32::from_bits(self.bits)
    }
}

impl Cost for FloatCost {
    const ZERO: Self = Self { bits: 0 };

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        let sum = self.get() + other.get();
        sum.is_finite().then_some(Self { bits: sum.to_bits() })
    }
}

impl Ranked for FloatCost {
    #[inline]
    fn rank(self) -> u64 {
        self.bits.into()
    }
}

impl Debug for FloatCost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(formatter)
    }
}
