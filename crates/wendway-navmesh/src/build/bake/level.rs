//! A level's faces, sorted into the squares that they can matter to.

use alloc::vec::Vec;

use wendway_core::{Point, Space, math};

use super::measures::{Measures, SQUARE};
use super::triangles::triangulate;
use crate::error::require;
use crate::geometry::convex::{Bounds, Vertex, flat};
use crate::geometry::frame::{Frame, split};
use crate::geometry::plan::{Loose, REACH};
use crate::memory::try_extend;
use crate::{Faces, MeshError};

/// A square's column and row. Square `[0, 0]` starts at the world's origin.
type Key = [i32; 2];

/// The most squares that the box round one level may cover.
const MOST_SQUARES: f64 = (1 << 20) as f64;

pub(super) struct Level<'a> {
    faces: &'a Faces,
    pub measures: Measures,
    /// The mesh's lattice, which is as much finer than the baker's as the level's size allows.
    pub frame: Frame,
    /// What is baked. Its corners are on the lattice.
    bounds: Bounds,
    /// Each square that has any faces, in order, with those faces' numbers.
    squares: Vec<(Key, Vec<u32>)>,
}

impl<'a> Level<'a> {
    /// Only what is in `area` is baked, if that is given.
    pub fn new(
        faces: &'a Faces,
        measures: Measures,
        area: Option<[Loose; 2]>,
    ) -> Result<Self, MeshError> {
        let bounds_of = |ring: &[u32]| {
            let corners =
                ring.iter().map(|&vertex| to_lattice(&measures, faces.vertices[vertex as usize]));
            corners
                .fold(Bounds::EMPTY, |all, corner| all.union(Bounds { low: corner, high: corner }))
        };
        let on_lattice = |corner: Loose| {
            [math::rint(corner[0] / measures.unit), math::rint(corner[1] / measures.unit), 0.0]
        };
        let wanted = area.map_or(Bounds::ALL, |area| Bounds::of(&area.map(on_lattice)).column(0.0));
        let window = wanted.column(measures.reach());
        let near = || {
            faces
                .faces()
                .map(|(ring, _)| bounds_of(ring))
                .zip(0..)
                .filter(|face| face.0.meets(&window))
        };
        let own = near().fold(Bounds::EMPTY, |all, face| all.union(face.0));
        let bounds = Bounds {
            low: [0, 1, 2].map(|axis| math::floor(own.low[axis]).max(wanted.low[axis])),
            high: [0, 1, 2].map(|axis| math::ceil(own.high[axis]).min(wanted.high[axis])),
        };
        let mut level = Self {
            faces,
            measures,
            frame: Frame { space: measures.space, middle: [0.0; 2], unit: measures.unit },
            bounds,
            squares: Vec::new(),
        };
        if (0..2).any(|axis| bounds.low[axis] >= bounds.high[axis]) {
            return Ok(Self { bounds: Bounds::of(&[[0.0; 3]]), ..level });
        }
        let ([first, last], reach) =
            (squares_of(bounds, 0.0), bounds.width().0 / 2.0 + 2.0 * measures.margin());
        let counts = [0, 1].map(|axis| last[axis] - first[axis] + 1.0);
        require(
            counts[0] * counts[1] <= MOST_SQUARES
                && reach <= REACH.into()
                && first.iter().all(|at| at.abs() < 1e9),
            "the level is far too large for so small an agent; give the agent's measures in the level's own unit",
        )?;
        level.frame.middle = [0, 1]
            .map(|axis| math::rint(bounds.low[axis].midpoint(bounds.high[axis])) * measures.unit);
        level.frame.unit /= f64::from(1 << (REACH / (reach as i32 + 1)).max(1).ilog2());
        let [columns, rows] = counts.map(|count| count as usize);
        let key = |at: usize| {
            [first[0] as i32 + (at % columns) as i32, first[1] as i32 + (at / columns) as i32]
        };
        try_extend(&mut level.squares, (0..columns * rows).map(|at| (key(at), Vec::new())))?;
        for (face, number) in near() {
            let [low, high] = squares_of(face, measures.reach());
            let [across, along] = [0, 1].map(|axis| {
                (low[axis] - first[axis]) as usize
                    ..(high[axis] - first[axis] + 1.0).min(counts[axis]) as usize
            });
            for row in along {
                for column in across.clone() {
                    try_extend(&mut level.squares[row * columns + column].1, [number])?;
                }
            }
        }
        level.squares.retain(|square| !square.1.is_empty());
        Ok(level)
    }

    /// The low and high corners in the world of what is baked.
    pub fn area(&self) -> [Loose; 2] {
        [self.bounds.low, self.bounds.high]
            .map(|corner| flat(corner).map(|at| at * self.measures.unit))
    }

    /// The part of a square that is baked, measured from the square's low corner, at every height.
    pub fn cell(&self, square: usize) -> Bounds {
        let [x, y] = self.origin(square);
        let within = |corner: Vertex| {
            [corner[0] - x, corner[1] - y, 0.0].map(|at| at.clamp(0.0, SQUARE.into()))
        };
        Bounds::of(&[self.bounds.low, self.bounds.high].map(within)).column(0.0)
    }

    /// A square's low corner.
    pub fn origin(&self, square: usize) -> Loose {
        self.squares[square].0.map(|at| f64::from(at) * f64::from(SQUARE))
    }

    pub fn square_count(&self) -> usize {
        self.squares.len()
    }

    /// The numbers of the faces that are in or near any square, in order.
    pub fn face_numbers(&self) -> Result<Vec<u32>, MeshError> {
        let mut numbers = Vec::new();
        self.squares
            .iter()
            .try_for_each(|square| try_extend(&mut numbers, square.1.iter().copied()))?;
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers)
    }

    /// How many corners the faces of a square have.
    pub fn corner_count(&self, square: usize) -> usize {
        self.squares[square].1.iter().map(|&face| self.faces.face(face as usize).0.len()).sum()
    }

    /// Visits a square's triangles, measured from the square's low corner, each with its kind. Those whose fronts are
    /// up run anticlockwise.
    pub fn visit_triangles(&self, square: usize, mut visit: impl FnMut([Vertex; 3], u8)) {
        let (origin, mut corners) = (self.origin(square), Vec::new());
        for &face in &self.squares[square].1 {
            let (ring, kind) = self.faces.face(face as usize);
            corners.clear();
            corners.extend(ring.iter().map(|&vertex| {
                let [x, y, height] =
                    to_lattice(&self.measures, self.faces.vertices[vertex as usize]);
                [x - origin[0], y - origin[1], height]
            }));
            // Taking z as the second level coordinate mirrors a Y-up world.
            let is_mirrored = self.measures.space == Space::YUp;
            triangulate(&corners, &mut |[a, b, c]| {
                visit(if is_mirrored { [a, c, b] } else { [a, b, c] }, kind)
            });
        }
        for &(start, end) in &self.faces.walls {
            let corner = |vertex: u32, rise: f64| {
                let [x, y, height] =
                    to_lattice(&self.measures, self.faces.vertices[vertex as usize]);
                [x - origin[0], y - origin[1], height + rise]
            };
            let top = self.measures.height / 2.0;
            let wall = [corner(start, 0.0), corner(end, 0.0), corner(end, top), corner(start, top)];
            triangulate(&wall, &mut |triangle| visit(triangle, Faces::UNWALKABLE));
        }
    }
}

#[inline]
fn to_lattice(measures: &Measures, point: Point) -> Vertex {
    let (([x, y], height), scale) = (split(measures.space, point), 1.0 / measures.unit);
    [x * scale, y * scale, f64::from(height) * scale]
}

/// The first and the last square within `margin` of a box.
#[inline]
fn squares_of(bounds: Bounds, margin: f64) -> [[f64; 2]; 2] {
    let Bounds { low, high } = bounds.column(margin);
    [low, high].map(|corner| [0, 1].map(|axis| math::floor(corner[axis] / f64::from(SQUARE))))
}
