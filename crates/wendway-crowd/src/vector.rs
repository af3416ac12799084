//! Arithmetic on three coordinates.

use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector(pub [f32; 3]);

impl Vector {
    pub const ZERO: Self = Self([0.0; 3]);

    #[inline(always)]
    pub fn dot(self, Self([x, y, z]): Self) -> f32 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    pub fn cross(self, Self([x, y, z]): Self) -> Self {
        let Self([a, b, c]) = self;
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    #[inline(always)]
    pub fn length(self) -> f32 {
        sqrt(self.dot(self))
    }

    /// This vector scaled to length 1, or zero if it is too short to have a direction.
    #[inline(always)]
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-18 { self * (1.0 / length) } else { Self::ZERO }
    }

    /// This vector, shortened if it is longer than `most`.
    #[inline(always)]
    pub fn limited(self, most: f32) -> Self {
        if self.dot(self) > most * most { self * (most / self.length()) } else { self }
    }

    /// The nearest vector that goes at most `most` along `direction`, which must have length 1.
    #[inline(always)]
    pub fn limited_along(self, direction: Self, most: f32) -> Self {
        self - direction * (self.dot(direction) - most).max(0.0)
    }

    /// The unit vector to the left of this direction. A direction that is straight up has a left too.
    #[inline]
    pub fn left(self, up: Self) -> Self {
        let left = up.cross(self);
        if left.dot(left) > 1e-6 * self.dot(self) {
            return left.unit();
        }
        Self([up.0[1], up.0[2], up.0[0]]).cross(self).unit()
    }

    /// Whether every coordinate is small enough for squares of its sums to be finite.
    #[inline]
    pub fn is_in_range(self) -> bool {
        self.0[0].abs() + self.0[1].abs() + self.0[2].abs() <= 3e15
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// IEEE 754 fixes a square root to the bit, so both ways give the same crowd.
#[inline]
pub(crate) fn sqrt(value: f32) -> f32 {
    core::cfg_select! {
        feature = "std" => { value.sqrt() }
        _ => { libm::sqrtf(value) }
    }
}
