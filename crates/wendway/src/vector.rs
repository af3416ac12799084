//! The geometry of steering, in `f64`.

use core::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};
use wendway_core::{Point, math};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vector(pub [f64; 3]);

impl Vector {
    #[inline]
    pub fn between(from: Point, to: Point) -> Self {
        Self::from(to) - from.into()
    }

    #[inline]
    pub fn dot(self, Self([x, y, z]): Self) -> f64 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    pub fn cross(self, Self(other): Self) -> Self {
        Self([(1, 2), (2, 0), (0, 1)].map(|(a, b)| self.0[a] * other[b] - self.0[b] * other[a]))
    }

    #[inline]
    pub fn length(self) -> f64 {
        math::sqrt(self.dot(self))
    }

    /// This vector scaled to length 1, or `None` if it is too short to have a direction.
    #[inline]
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-30).then(|| self * (1.0 / length))
    }

    /// This vector scaled to length 1, or zero if it is too short to have a direction.
    #[inline]
    pub fn direction(self) -> Self {
        self.unit().unwrap_or_default()
    }

    /// This vector, shortened if it is longer than `most`.
    #[inline]
    pub fn limited(self, most: f64) -> Self {
        if self.dot(self) > most * most { self * (most / self.length()) } else { self }
    }

    /// The unit vector to the left of this direction. A direction that is straight up has a left too.
    pub fn left(self, up: Self) -> Self {
        let left = up.cross(self.direction());
        let other = || Self([up.0[1], up.0[2], up.0[0]]).cross(self);
        if left.length() > 1e-3 { left } else { other() }.direction()
    }

    /// This vector without its component along `axis`, which must have length 1 or 0.
    #[inline]
    pub fn across(self, axis: Self) -> Self {
        self - axis * self.dot(axis)
    }

    /// The fraction of `leg`, from 0 to 1, that comes nearest to this point, and the distance
    /// between them. The leg starts at the origin.
    #[inline]
    pub fn nearest_on(self, leg: Self) -> (f64, f64) {
        let fraction = (self.dot(leg) / leg.dot(leg).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        (fraction, (self - leg * fraction).length())
    }

    /// Turns this direction towards another by at most `angle` radians, about `up` if they are opposed.
    #[inline]
    pub fn turned(self, towards: Self, angle: f64, up: Self) -> Self {
        // The cosine of an angle is at most 1 - a² / 5, up to half a turn.
        if self.dot(towards) >= 1.0 - angle * angle / 5.0 - 1e-12 {
            towards
        } else {
            self.rotated(towards, angle, up)
        }
    }

    fn rotated(self, towards: Self, angle: f64, up: Self) -> Self {
        let (sine, cosine) = libm::sincos(angle);
        if angle >= core::f64::consts::PI || self.dot(towards) >= cosine {
            return towards;
        }
        let ways = [towards.across(self), up.cross(self), Self([0.0, 1.0, 0.0]).cross(self)];
        let side = ways.into_iter().find(|way| way.length() > 1e-6).and_then(Self::unit);
        (self * cosine + side.unwrap_or(Self([1.0, 0.0, 0.0])) * sine).unit().unwrap_or(towards)
    }

    /// The low and high corners of the least box that holds the box with these corners, and `point`.
    pub fn box_round([low, high]: [Point; 2], Point { x, y, z }: Point) -> [Point; 2] {
        [
            Point::new(low.x.min(x), low.y.min(y), low.z.min(z)),
            Point::new(high.x.max(x), high.y.max(y), high.z.max(z)),
        ]
    }

    /// This vector rounded to `f32`, with no negative zero and no infinity.
    #[inline]
    pub fn point(self) -> Point {
        let round = |part: f64| (part as f32 + 0.0).clamp(f32::MIN, f32::MAX);
        Point::new(round(self.0[0]), round(self.0[1]), round(self.0[2]))
    }
}

/// An upper bound on how far rounding to `f32` can move a point near `position`.
#[inline]
pub(crate) fn rounding_error(position: Point) -> f64 {
    f64::from(position.x.abs().max(position.y.abs()).max(position.z.abs())) * 1e-6
}

impl From<Point> for Vector {
    #[inline]
    fn from(point: Point) -> Self {
        Self([point.x.into(), point.y.into(), point.z.into()])
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
