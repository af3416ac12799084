//! The positions that a game passes in.

use crate::Point;

/// A position or a direction: a [`Point`], or an array or tuple of two or three `f32`s.
///
/// Two numbers are x and y. In a 3D world, such as a new grid's, a pair is refused rather than
/// given a third coordinate. A vector type of your own needs `Into<Point>` and an `impl` of this
/// trait.
pub trait Position: Into<Point> {
    /// Whether the type has only x and y.
    const IS_PAIR: bool = false;
}

macro_rules! positions {
    ($($triple:ty, $pair:ty;)*) => {$(
        impl Position for $triple {}

        impl Position for $pair {
            const IS_PAIR: bool = true;
        }
    )*};
}

impl Position for Point {}

positions! { [f32; 3], [f32; 2]; (f32, f32, f32), (f32, f32); }

#[cfg(feature = "mint")]
positions! { mint::Point3<f32>, mint::Point2<f32>; mint::Vector3<f32>, mint::Vector2<f32>; }
