//! Bevy's primitives, turned and scaled in any way, as Wendway's upright shapes.

use core::f32::consts::PI;

use bevy_math::primitives::{Capsule3d, Circle, Cuboid, Cylinder, Rectangle, Sphere};
use bevy_math::{Affine3A, Vec3, ops};
use bevy_reflect::Reflect;
use wendway::{Shape, Space};

use crate::error::{Error, Result};
use crate::space::{map_point, to_point, up};

/// A circle is replaced by the polygon round it that has twice this many sides, and is at most 2% wider.
const HALF_SIDES: u8 = 8;

/// The form of an obstacle or an area, which its entity's `Transform` moves, turns and scales. One that is tilted counts
/// as the upright prism round it. Each is made by `from` its primitive, and a capsule becomes the cylinder round it.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Solid {
    Cuboid(Cuboid),
    Cylinder(Cylinder),
    Sphere(Sphere),
    Rectangle(Rectangle),
    Circle(Circle),
}

macro_rules! from_primitives {
    ($($primitive:ident),*) => {$(
        impl From<$primitive> for Solid {
            fn from(primitive: $primitive) -> Self {
                Self::$primitive(primitive)
            }
        }
    )*};
}
from_primitives!(Cuboid, Cylinder, Sphere, Rectangle, Circle);

impl From<Capsule3d> for Solid {
    fn from(Capsule3d { radius, half_length }: Capsule3d) -> Self {
        Cylinder { radius, half_height: half_length + radius }.into()
    }
}

impl Solid {
    pub(crate) fn to_shape(self, pose: &Affine3A, space: Space) -> Result<Shape> {
        let centre = map_point(space, pose.translation.into());
        let [x, y, z] = Vec3::AXES.map(|axis| pose.transform_vector3(axis));
        // A solid other than a sphere is every sum of a few *arms*, each multiplied by a number from -1 to 1.
        let arms: Vec<Vec3> = match self {
            Self::Cuboid(Cuboid { half_size: half }) => vec![x * half.x, y * half.y, z * half.z],
            Self::Rectangle(Rectangle { half_size: half }) => vec![x * half.x, y * half.y],
            Self::Circle(Circle { radius }) => arms_of_circle(x * radius, y * radius).collect(),
            Self::Cylinder(Cylinder { radius, half_height }) => {
                arms_of_circle(x * radius, z * radius).chain([y * half_height]).collect()
            }
            Self::Sphere(Sphere { radius }) => {
                let radius = radius * x.length().max(y.length()).max(z.length());
                return Ok(Shape::cylinder(centre, radius, 2.0 * radius));
            }
        };
        let up = up(space);
        let half_height: f32 = arms.iter().map(|arm| arm.dot(up).abs()).sum();
        let spans = |a: &Vec3| arms.iter().map(|b| a.cross(*b).dot(up)).any(|area| area != 0.0);
        if !arms.iter().any(spans) {
            return Err(Error::NoFootprint);
        }
        let corners = outline(&arms, up).map(|corner| to_point(corner - up * half_height));
        Ok(Shape::prism(centre, corners, 2.0 * half_height))
    }
}

/// The arms of the polygon round a circle, given two of the circle's radii at right angles. Each is half of a side.
fn arms_of_circle(first: Vec3, second: Vec3) -> impl Iterator<Item = Vec3> {
    let step = PI / f32::from(HALF_SIDES);
    (0..HALF_SIDES).map(move |side| {
        let (sine, cosine) = ops::sin_cos(f32::from(side) * step);
        (first * cosine + second * sine) * ops::tan(step / 2.0)
    })
}

/// The corners of what some arms sweep out, seen from above. Its sides are the arms in order of direction, and then
/// their opposites.
fn outline(arms: &[Vec3], up: Vec3) -> impl Iterator<Item = Vec3> {
    let across = up.cross(Vec3::X);
    let level = arms.iter().map(|arm| arm.reject_from_normalized(up));
    let longest = level.clone().map(Vec3::length).fold(0.0, f32::max);
    let mut sides: Vec<Vec3> = level
        .filter(|side| side.is_nan() || side.length() > 1e-5 * longest)
        .map(|side| if (side.dot(across), side.x) < (0.0, 0.0) { -side } else { side })
        .collect();
    let angle = |side: &Vec3| ops::atan2(side.dot(across).abs(), side.x);
    sides.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    let first = -sides.iter().sum::<Vec3>();
    let opposites: Vec<Vec3> = sides.iter().map(|&side| -side).collect();
    sides.into_iter().chain(opposites).scan(first, |corner, side| {
        *corner += 2.0 * side;
        Some(*corner)
    })
}
