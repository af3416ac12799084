//! Positions, nodes and shapes.

use wendway::{ErrorKind, Node, Placement, Point, Position, Shape, Space, View};

use crate::decode::{Decode, Input};
use crate::encode::Encode;
use crate::error::{Error, Result};

/// A position as the game gave it: a count of coordinates, and then those.
#[derive(Clone, Copy, Debug)]
pub struct Given {
    pub point: Point,
    pub has_z: bool,
}

impl Decode for Given {
    fn decode(input: &mut Input) -> Result<Self> {
        let (count, x, y): (u32, _, _) = input.take()?;
        let has_z = count == 3;
        Ok(Self { point: Point::new(x, y, if has_z { input.take()? } else { 0.0 }), has_z })
    }
}

/// A position that lacked a `z`, for the navigator to refuse in a 3D world.
#[derive(Debug)]
pub struct Pair(pub Point);

impl From<Pair> for Point {
    fn from(pair: Pair) -> Self {
        pair.0
    }
}

impl Position for Pair {
    const IS_PAIR: bool = true;
}

impl Decode for Point {
    fn decode(input: &mut Input) -> Result<Self> {
        let Given { point, has_z } = input.take()?;
        if has_z || input.is_flat {
            return Ok(point);
        }
        // A guess at the missing axis would put things in the wrong place without a word.
        Err(Error::new(
            ErrorKind::BadValue,
            "a position has only x and y, but the map is in a 3D world; give all three, or for a 2D game make the \
             map with space: \"flat\" (on a grid, through withPlacement)",
        ))
    }
}

impl Encode for Point {
    fn encode(&self, out: &mut Vec<f64>) {
        [self.x, self.y, self.z].encode(out);
    }
}

/// A count, and then a cell's two or three coordinates, or the one number of any other node.
impl Decode for Node {
    fn decode(input: &mut Input) -> Result<Self> {
        Ok(match input.take::<u32>()? {
            1 if input.is_mesh => Self::Polygon(input.take()?),
            1 => Self::Waypoint(input.take()?),
            2 => Self::Cell(input.take()?, input.take()?),
            _ => Self::Voxel(input.take()?, input.take()?, input.take()?),
        })
    }
}

impl Encode for Node {
    fn encode(&self, out: &mut Vec<f64>) {
        match *self {
            Self::Cell(x, y) => [x, y][..].encode(out),
            Self::Voxel(x, y, z) => [x, y, z][..].encode(out),
            Self::Waypoint(number) | Self::Polygon(number) => [number][..].encode(out),
            _ => unreachable!("a new sort of node needs a form in JavaScript"),
        }
    }
}

/// The position and the angle; and then 0 and a box's size, 1 and a cylinder's radius, or 2 and a prism's corners.
impl Decode for Shape {
    fn decode(input: &mut Input) -> Result<Self> {
        let (position, angle, form): (Point, f32, u32) = input.take()?;
        let shape = match form {
            0 => Self::cuboid(position, input.take::<Point>()?),
            1 => Self::cylinder(position, input.take()?, height(input)?),
            _ => Self::prism(position, input.take::<Vec<Point>>()?, height(input)?),
        };
        Ok(shape.with_angle(angle))
    }
}

/// A shape's height, which is NaN if it was left out.
fn height(input: &mut Input) -> Result<f32> {
    match input.take::<f32>()? {
        height if !height.is_nan() => Ok(height),
        _ if input.is_flat => Ok(0.0),
        _ => Err(Error::new(
            ErrorKind::BadValue,
            "shape needs a height, since the map is in a 3D world",
        )),
    }
}

/// The space and the origin, and then either a list of steps or the size of a cell.
impl Decode for Placement {
    fn decode(input: &mut Input) -> Result<Self> {
        let space = input.take()?;
        input.is_flat = space == Space::Flat;
        let placement = match input.take::<(Point, bool)>()? {
            (origin, true) => Self::from_steps(origin, &input.take::<Vec<_>>()?),
            (origin, false) => Self::new(origin, input.take()?),
        };
        Ok(placement.with_space(space))
    }
}

/// The range, and whether a cone's direction and angle follow.
impl Decode for View {
    fn decode(input: &mut Input) -> Result<Self> {
        let (range, has_cone) = input.take()?;
        let view = Self::new(range);
        Ok(if has_cone { view.with_cone(input.take::<Point>()?, input.take()?) } else { view })
    }
}
