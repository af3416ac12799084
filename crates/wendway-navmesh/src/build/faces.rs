//! Vertices and faces, as files and engines hold them.

use alloc::vec::Vec;

use wendway_core::Point;

use crate::MeshError;
use crate::error::checked;

/// Geometry to [import](crate::NavMesh::from_faces) or bake. Nothing is checked until then.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Faces {
    pub(crate) vertices: Vec<Point>,
    indices: Vec<u32>,
    faces: Vec<Face>,
    pub(crate) walls: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Face {
    /// Where the face's indices end in `Faces::indices`. They start where the previous face's end.
    end: usize,
    kind: u8,
    is_double_sided: bool,
}

impl Faces {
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
        self.faces.push(Face { end: self.indices.len(), kind, is_double_sided: false });
    }

    /// Like [`add_face`](Self::add_face), but a bake takes the face as a floor whichever of its
    /// sides is up.
    pub fn add_double_sided_face(&mut self, vertices: impl IntoIterator<Item = u32>, kind: u8) {
        self.indices.extend(vertices);
        self.faces.push(Face { end: self.indices.len(), kind, is_double_sided: true });
    }

    /// Adds a face with vertices of its own, which welding joins to those of its neighbours.
    pub fn add_polygon(&mut self, corners: impl IntoIterator<Item: Into<Point>>, kind: u8) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.into_iter().map(Into::into));
        self.add_face(first..self.vertices.len() as u32, kind);
    }

    /// Says that the edge between two vertices cannot be crossed, even if faces meet there.
    pub fn add_wall(&mut self, a: u32, b: u32) {
        self.walls.push((a, b));
    }

    /// The vertices.
    pub fn vertices(&self) -> &[Point] {
        &self.vertices
    }

    /// Each face's vertices and kind.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = (&[u32], u8)> {
        self.faces.iter().enumerate().map(|(number, face)| {
            let start = number.checked_sub(1).map_or(0, |before| self.faces[before].end);
            (&self.indices[start..face.end], face.kind)
        })
    }

    /// Whether the face at this position in [`faces`](Self::faces) is
    /// [double-sided](Self::add_double_sided_face). False if there is no such face.
    pub fn is_double_sided(&self, face: usize) -> bool {
        self.faces.get(face).is_some_and(|face| face.is_double_sided)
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
        crate::error::require(
            self.walls.iter().all(|&(a, b)| exists(a) && exists(b)),
            "a wall must be between two of the vertices",
        )
    }

    pub(crate) fn corner_count(&self) -> usize {
        self.indices.len()
    }

    /// The position at each corner of each face. They must have been checked.
    pub(crate) fn corners(&self) -> impl Iterator<Item = Point> {
        self.indices.iter().map(|&vertex| self.vertices[vertex as usize])
    }
}
