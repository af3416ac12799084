use core::fmt;

/// A position, or a direction, in the game's world. On a flat map one coordinate stays at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
        libm::sqrt(x * x + y * y + z * z)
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
