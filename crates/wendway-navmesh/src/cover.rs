//! Which cells of a grid a shape covers, for the `wendway` crate's navigator.

use alloc::vec::Vec;

use wendway_core::{Point, Space};

use crate::geometry::convex::{Linear, Ring, Vertex, clip_to, gap_to, hull, offset};
use crate::geometry::frame::{join, split};
use crate::geometry::plan::{Loose, distance};
use crate::shape::Prism;

/// A shape must reach this share of a cell's width into the cell to cover it, so that one which ends on a border
/// does not cover the next cell too.
const INSET: f64 = 0.01;

/// A prism as a polygon, seen from above.
#[derive(Clone, Debug)]
pub struct Footprint(Ring);

/// The shape of a grid's cells.
#[derive(Clone, Debug)]
pub struct Cover {
    space: Space,
    /// For each pair of opposite upright sides, how fast the distance to them grows. They are at a half.
    sides: Vec<Loose>,
    /// Half the height of a voxel. A flat cell has none.
    half_height: Option<f64>,
    width: f64,
}

impl Prism {
    /// The low and high corners of a box round the prism, `margin` wider on each side, and within two heights.
    pub fn bounds(&self, space: Space, margin: f64, [lowest, highest]: [f64; 2]) -> [Point; 2] {
        let reach = 1.01 * f64::from(self.radius) + margin;
        [(f64::min as fn(_, _) -> _, -reach, self.heights[0]), (f64::max, reach, self.heights[1])]
            .map(|(pick, by, height)| {
                let at = [0, 1].map(|axis| {
                    self.ring.iter().map(|at| at[axis]).fold(self.ring[0][axis], pick) + by
                });
                join(space, at, f64::from(height).max(lowest).min(highest) as f32)
            })
    }

    /// The prism as a polygon.
    pub fn outline(&self) -> Footprint {
        let core = hull(&mut self.ring.iter().map(|&[x, y]| [x, y, 0.0]).collect::<Vec<Vertex>>());
        let mut ring = Ring::new();
        offset(&core, self.radius.into(), 0.98, &mut |[x, y]| ring.push([x, y, 0.0]));
        Footprint(if self.radius > 0.0 { ring } else { core })
    }
}

impl Cover {
    /// Each of `borders` is the gradient in the world of the distance towards a pair of a cell's opposite sides,
    /// which are at a half.
    pub fn new(space: Space, borders: &[Point], width: f64) -> Self {
        let (mut sides, mut half_height) = (Vec::new(), None);
        for (level, rise) in borders.iter().map(|&border| split(space, border)) {
            match f64::from(rise.abs()) > distance(level, [0.0; 2]) {
                true => half_height = Some(0.5 / f64::from(rise.abs())),
                false => sides.push(level),
            }
        }
        Self { space, sides, half_height, width }
    }

    /// Whether a prism between two heights overlaps the cell with this middle.
    pub fn meets_cell(
        &self,
        Footprint(ring): &Footprint,
        heights: [f32; 2],
        middle: Point,
    ) -> bool {
        let ([x, y], height) = split(self.space, middle);
        let lines_at = |half: f64| -> Vec<Linear> {
            let both = self.sides.iter().flat_map(|&side| [side, side.map(|part| -part)]);
            both.map(|side| Linear::through(side, [x, y, -half])).collect()
        };
        // A wall that is thinner than the inset must still shut the cells on one side of a border.
        let is_thin =
            || crate::geometry::convex::area(ring) <= 8.0 * INSET * self.width * span(ring);
        self.reaches(heights, height, 1.0 - 2.0 * INSET)
            && (!clip_to(ring, &lines_at(0.5 - INSET)).is_empty()
                || is_thin() && span(&clip_to(ring, &lines_at(0.5))) > 4.0 * INSET * self.width)
    }

    /// Whether a prism between two heights holds the middle of a cell.
    pub fn meets_middle(
        &self,
        Footprint(ring): &Footprint,
        heights: [f32; 2],
        middle: Point,
    ) -> bool {
        let (at, height) = split(self.space, middle);
        self.reaches(heights, height, 0.0) && gap_to(ring, at) <= 1e-6 * self.width
    }

    /// Whether a prism reaches a cell at this `height`: within this `share` of a voxel, or at most a cell's width
    /// above flat ground.
    fn reaches(&self, heights: [f32; 2], height: f32, share: f64) -> bool {
        let [bottom, top] = heights.map(|end| f64::from(end) - f64::from(height));
        match self.half_height {
            Some(half) => bottom <= share * half && top >= -share * half,
            None => bottom <= self.width && top >= -INSET * self.width,
        }
    }
}

/// About the greatest width of a ring.
fn span(ring: &Ring) -> f64 {
    ring.iter().map(|at| distance([at[0], at[1]], [ring[0][0], ring[0][1]])).fold(0.0, f64::max)
}
