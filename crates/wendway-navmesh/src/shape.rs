//! The boxes, cylinders and prisms that obstacles and areas are made of.

use alloc::vec::Vec;

use wendway_core::{Point, Space};

use crate::error::{MeshError, checked, require};
use crate::geometry::frame::split;
use crate::geometry::plan::{Loose, distance, pairs, side};

const MOST_CORNERS: usize = 256;

/// An upright solid in the world: a box, a cylinder or a convex prism. In a 2D world its height does not count.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shape {
    form: Form,
    position: Point,
    angle: f32,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Form {
    Cuboid { size: Point },
    Cylinder { radius: f32, height: f32 },
    Prism { corners: Vec<Point>, height: f32 },
}

/// A shape in level coordinates: all that is within `radius` of a convex ring, between two heights.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs)]
pub struct Prism {
    pub ring: Vec<Loose>,
    pub radius: f32,
    pub heights: [f32; 2],
}

impl Shape {
    /// A box with its middle at `centre`, and this `size` along x, y and z.
    pub fn cuboid(centre: impl Into<Point>, size: impl Into<Point>) -> Self {
        Self { form: Form::Cuboid { size: size.into() }, position: centre.into(), angle: 0.0 }
    }

    /// The box between two opposite corners. Its position is its middle.
    pub fn between(corner: impl Into<Point>, opposite: impl Into<Point>) -> Self {
        let [a, b] = [corner.into(), opposite.into()].map(<[f32; 3]>::from);
        Self::cuboid(
            [0, 1, 2].map(|axis| a[axis].midpoint(b[axis])),
            [0, 1, 2].map(|axis| (a[axis] - b[axis]).abs()),
        )
    }

    /// An upright cylinder with its middle at `centre`.
    pub fn cylinder(centre: impl Into<Point>, radius: f32, height: f32) -> Self {
        Self { form: Form::Cylinder { radius, height }, position: centre.into(), angle: 0.0 }
    }

    /// A convex polygon, raised by `height`. Its 3 to 256 `corners` go round either way, and are relative to
    /// `position`. The prism reaches from the lowest corner to `height` above the highest.
    pub fn prism<P: Into<Point>>(
        position: impl Into<Point>,
        corners: impl IntoIterator<Item = P>,
        height: f32,
    ) -> Self {
        let corners = corners.into_iter().map(Into::into).collect();
        Self { form: Form::Prism { corners, height }, position: position.into(), angle: 0.0 }
    }

    /// This shape, at another position.
    #[must_use]
    pub fn with_position(self, position: impl Into<Point>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// This shape, turned about its position and the up axis. With Y up, 90 `degrees` take z to x. Otherwise they
    /// take x to y.
    #[must_use]
    pub fn with_angle(self, degrees: f32) -> Self {
        Self { angle: degrees, ..self }
    }

    /// Checks the shape, and gives it in the level coordinates of `space`.
    #[doc(hidden)]
    pub fn to_prism(&self, space: Space) -> Result<Prism, MeshError> {
        require(self.angle.is_finite(), "a shape's angle must be a finite number")?;
        let (middle, level) = split(space, checked(self.position)?);
        let (ring, radius, heights) = self.form.outline(space)?;
        let turn = f64::from(self.angle).to_radians();
        let (sine, cosine) = libm::sincos(if space == Space::YUp { -turn } else { turn });
        let place =
            |[x, y]: Loose| [middle[0] + x * cosine - y * sine, middle[1] + x * sine + y * cosine];
        let heights = match space {
            Space::Flat => [-Prism::FURTHEST, Prism::FURTHEST],
            _ => heights.map(|height| level + height),
        };
        Ok(Prism { ring: ring.into_iter().map(place).collect(), radius, heights })
    }
}

impl Form {
    /// The parts of a [`Prism`], about the origin.
    fn outline(&self, space: Space) -> Result<(Vec<Loose>, f32, [f32; 2]), MeshError> {
        let check = |sizes: &[f32]| {
            let is_in_range = sizes.iter().all(|size| (0.0..=1e12).contains(size));
            require(is_in_range, "a shape's size, radius and height must each be from 0 to 1e12")
        };
        match *self {
            Self::Cuboid { size } => {
                check(&<[f32; 3]>::from(size))?;
                let ([width, depth], height) = split(space, size);
                let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
                let ring = corners.map(|[x, y]| [x * width, y * depth]).to_vec();
                Ok((ring, 0.0, [-height / 2.0, height / 2.0]))
            }
            Self::Cylinder { radius, height } => {
                check(&[radius, height])?;
                Ok((alloc::vec![[0.0; 2]], radius, [-height / 2.0, height / 2.0]))
            }
            Self::Prism { ref corners, height } => {
                check(&[height])?;
                require(
                    (3..=MOST_CORNERS).contains(&corners.len()),
                    "a prism must have from 3 to 256 corners",
                )?;
                let (mut ring, mut feet) = (Vec::new(), [f32::INFINITY, f32::NEG_INFINITY]);
                for &corner in corners {
                    let (at, foot) = split(space, checked(corner)?);
                    ring.push(at);
                    feet = [feet[0].min(foot), feet[1].max(foot)];
                }
                require(
                    is_nearly_convex(&ring),
                    "a prism's corners must go round a convex polygon, seen from above; make a concave \
                     shape from several convex ones",
                )?;
                Ok((ring, 0.0, [feet[0], feet[1] + height]))
            }
        }
    }
}

/// Whether a ring has some area, and no corner is outside any side by more than rounding could explain.
fn is_nearly_convex(ring: &[Loose]) -> bool {
    let area: f64 = pairs(ring).map(|(a, b)| side(ring[0], a, b)).sum();
    let extent = ring.iter().map(|&corner| distance(corner, ring[0])).fold(0.0, f64::max);
    let blur = 1e-6 * (extent + distance(ring[0], [0.0; 2]));
    let is_inside = |(a, b)| {
        ring.iter().all(|&corner| side(a, b, corner) * area.signum() >= -2.0 * blur * extent)
    };
    area != 0.0 && pairs(ring).all(is_inside)
}

impl Prism {
    /// No coordinate of a shape that has been checked is beyond this.
    const FURTHEST: f32 = 4e12;

    /// Checks a prism that has been stored.
    pub(crate) fn check(&self) -> Result<(), MeshError> {
        let numbers = self.ring.as_flattened().iter().map(|&it| it as f32).chain(self.heights);
        require(
            (1..=MOST_CORNERS).contains(&self.ring.len())
                && (0.0..=1e12).contains(&self.radius)
                && { numbers }.all(|number| number.abs() <= Self::FURTHEST),
            "a shape must be in range",
        )
    }
}
