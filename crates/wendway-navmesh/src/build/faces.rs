//! Vertices and faces, as files and engines hold them.

use alloc::vec::Vec;

use wendway_core::{Point, Space};

use crate::MeshError;
use crate::error::{checked, require};
use crate::geometry::frame::{join, split};

/// Geometry to [import](crate::NavMesh::from_faces) or bake. Nothing is checked until then.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Faces {
    pub(crate) vertices: Vec<Point>,
    indices: Vec<u32>,
    faces: Vec<Face>,
    pub(crate) walls: Vec<(u32, u32)>,
    pub(crate) seeds: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Face {
    /// Where the face's indices end in `Faces::indices`. They start where the previous face's end.
    end: usize,
    kind: u8,
}

impl Faces {
    /// The kind of a face that a bake must not let the agent walk on or step over, such as deep water.
    pub const UNWALKABLE: u8 = u8::MAX;

    /// No geometry.
    pub fn new() -> Self {
        Self::default()
    }

    /// Triangles of kind 0, each of three indices into `vertices`.
    pub fn from_triangles(
        vertices: impl IntoIterator<Item: Into<Point>>,
        triangles: &[[u32; 3]],
    ) -> Self {
        let mut faces =
            Self { vertices: vertices.into_iter().map(Into::into).collect(), ..Self::default() };
        triangles.iter().for_each(|&triangle| faces.add_face(triangle, 0));
        faces
    }

    /// Adds a vertex, and returns its index.
    pub fn add_vertex(&mut self, position: impl Into<Point>) -> u32 {
        self.vertices.push(position.into());
        (self.vertices.len() - 1) as u32
    }

    /// Adds a face of any shape and winding, by the indices of its vertices. Its kind is the game's own
    /// number, for [weights](crate::Options::weights).
    pub fn add_face(&mut self, vertices: impl IntoIterator<Item = u32>, kind: u8) {
        self.indices.extend(vertices);
        self.faces.push(Face { end: self.indices.len(), kind });
    }

    /// Adds a face with vertices of its own, which welding joins to those of its neighbours.
    pub fn add_polygon(&mut self, corners: impl IntoIterator<Item: Into<Point>>, kind: u8) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.into_iter().map(Into::into));
        self.add_face(first..self.vertices.len() as u32, kind);
    }

    /// Adds terrain of kind 0 from rows of `columns` heights each. A height of NaN leaves a hole.
    ///
    /// A row runs along x from `origin`, and the next is further along the other level axis. `spacing` is the distance
    /// between heights along each of the two, and heights are measured from the origin's.
    pub fn add_height_map(
        &mut self,
        heights: &[f32],
        columns: usize,
        origin: impl Into<Point>,
        spacing: [f32; 2],
        space: Space,
    ) -> Result<(), MeshError> {
        require(
            columns >= 2 && heights.len().is_multiple_of(columns) && heights.len() / columns >= 2,
            "a height map must have at least two rows and two columns, and all its rows must be whole",
        )?;
        require(
            spacing.iter().all(|&it| it > 0.0 && it.is_finite()),
            "a height map's spacing must be above 0",
        )?;
        let ((corner, base), first, count) =
            (split(space, checked(origin.into())?), self.vertices.len(), heights.len());
        let has_room = first + count < 1 << 28
            && self
                .vertices
                .try_reserve(count)
                .and(self.indices.try_reserve(4 * count))
                .and(self.faces.try_reserve(count))
                .is_ok();
        has_room.then_some(()).ok_or(MeshError::OutOfMemory)?;
        for (at, height) in heights.iter().enumerate() {
            let place = [at % columns, at / columns];
            let level =
                [0, 1].map(|axis| corner[axis] + place[axis] as f64 * f64::from(spacing[axis]));
            self.vertices.push(join(space, level, base + height));
        }
        for at in (0..count - columns).filter(|at| at % columns != columns - 1) {
            let mut square = [at, at + 1, at + columns + 1, at + columns];
            if space == Space::YUp {
                square.swap(1, 3);
            }
            if !square.iter().any(|&at| heights[at].is_nan()) {
                self.add_face(square.map(|at| (first + at) as u32), 0);
            }
        }
        Ok(())
    }

    /// Says that the edge between two vertices cannot be crossed, even if faces meet there.
    pub fn add_wall(&mut self, a: u32, b: u32) {
        self.walls.push((a, b));
    }

    /// Marks a position where agents start. If there are any, a bake of the whole level keeps only the ground that can be
    /// reached from one, on foot or by the links that the bake adds.
    pub fn add_seed(&mut self, position: impl Into<Point>) {
        self.seeds.push(position.into());
    }

    /// Negates every x. Each face is also reversed, so that solids are not turned inside out.
    #[doc(hidden)]
    pub fn mirror_x(&mut self) {
        self.vertices.iter_mut().chain(&mut self.seeds).for_each(|point| point.x = -point.x);
        let mut start = 0;
        for face in &self.faces {
            // The first corner stays first, so that a face which is not flat is split along the same diagonals.
            self.indices[(start + 1).min(face.end)..face.end].reverse();
            start = face.end;
        }
    }

    /// The vertices.
    pub fn vertices(&self) -> &[Point] {
        &self.vertices
    }

    /// Each face's vertices and kind.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = (&[u32], u8)> {
        (0..self.faces.len()).map(|number| self.face(number))
    }

    #[inline]
    pub(crate) fn face(&self, number: usize) -> (&[u32], u8) {
        let start = number.checked_sub(1).map_or(0, |before| self.faces[before].end);
        (&self.indices[start..self.faces[number].end], self.faces[number].kind)
    }

    /// Checks the indices, and the vertices that they name.
    pub(crate) fn check(&self) -> Result<(), MeshError> {
        if self.indices.len().max(self.vertices.len()) >= 1 << 28 {
            return Err(MeshError::OutOfMemory);
        }
        for (face, (indices, _)) in self.faces().enumerate() {
            for &vertex in indices {
                checked(*self.vertices.get(vertex as usize).ok_or(MeshError::BadIndex {
                    face,
                    vertex,
                    vertices: self.vertices.len(),
                })?)?;
            }
        }
        let exists = |vertex: u32| (vertex as usize) < self.vertices.len();
        require(
            self.walls.iter().all(|&(a, b)| exists(a) && exists(b)),
            "a wall must be between two of the vertices",
        )?;
        let mut ends = self.walls.iter().flat_map(|&(a, b)| [a, b]);
        ends.try_for_each(|vertex| checked(self.vertices[vertex as usize]).map(drop))
    }

    pub(crate) fn corner_count(&self) -> usize {
        self.indices.len()
    }

    /// The position at each corner of each face. They must have been checked.
    pub(crate) fn corners(&self) -> impl Iterator<Item = Point> {
        self.indices.iter().map(|&vertex| self.vertices[vertex as usize])
    }
}
