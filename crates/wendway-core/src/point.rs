//! Positions in the game's world, and which way is up.

use core::fmt;

/// A position, or a direction, in the game's world. On a flat map one coordinate stays at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs)]
pub struct Point {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl Point {
    /// The point with these coordinates.
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// Whether no coordinate is infinite or NaN.
    #[inline]
    pub const fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// The straight distance to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        let gap = |from: f32, to: f32| f64::from(to) - f64::from(from);
        let (x, y, z) = (gap(self.x, other.x), gap(self.y, other.y), gap(self.z, other.z));
        crate::math::sqrt(x * x + y * y + z * z)
    }
}

impl From<[f32; 3]> for Point {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<(f32, f32, f32)> for Point {
    fn from((x, y, z): (f32, f32, f32)) -> Self {
        Self { x, y, z }
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y, z: 0.0 }
    }
}

impl From<(f32, f32)> for Point {
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y, z: 0.0 }
    }
}

impl From<Point> for [f32; 3] {
    fn from(point: Point) -> Self {
        [point.x, point.y, point.z]
    }
}

/// The conversions with `mint`, through which most maths crates share their vectors.
///
/// ```
/// use wendway_core::Point;
///
/// assert_eq!(Point::from(mint::Vector2 { x: 1.0, y: 2.0 }), Point::new(1.0, 2.0, 0.0));
/// let there = mint::Point3 { x: 1.0, y: 2.0, z: 3.0 };
/// assert_eq!(Point::from(there), Point::new(1.0, 2.0, 3.0));
/// assert_eq!(mint::Point3::from(Point::from(there)), there);
/// ```
#[cfg(feature = "mint")]
macro_rules! with_mint {
    ($($solid:ident, $flat:ident;)*) => {$(
        impl From<mint::$solid<f32>> for Point {
            fn from(mint::$solid { x, y, z }: mint::$solid<f32>) -> Self {
                Self { x, y, z }
            }
        }

        impl From<mint::$flat<f32>> for Point {
            fn from(mint::$flat { x, y }: mint::$flat<f32>) -> Self {
                Self { x, y, z: 0.0 }
            }
        }

        impl From<Point> for mint::$solid<f32> {
            fn from(Point { x, y, z }: Point) -> Self {
                Self { x, y, z }
            }
        }
    )*};
}

#[cfg(feature = "mint")]
with_mint! { Point3, Point2; Vector3, Vector2; }

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {}, {})", self.x, self.y, self.z)
    }
}

/// Which way is up in the game's world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Space {
    /// The ground is X and Z, as in Unity, Godot and Bevy.
    #[default]
    YUp,
    /// The ground is X and Y, as in Unreal and Blender.
    ZUp,
    /// A 2D game, in X and Y.
    Flat,
}
