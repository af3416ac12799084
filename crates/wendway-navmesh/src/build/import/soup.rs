//! Faces in the course of repair.

use alloc::vec::Vec;
use core::ops::Range;

use crate::geometry::plan::{Plan, pairs};
use crate::memory::{GROWING, check_room};
use crate::mesh::{NONE, Spot};
use crate::{Faces, MeshError};

#[derive(Clone, Debug)]
pub(super) struct Face {
    pub corners: Range<usize>,
    pub kind: u8,
    /// The face of the input that it is, or is a part of.
    pub source: u32,
}

/// An edge has the number of the corner that it starts at.
#[derive(Debug, Default)]
pub(super) struct Soup {
    pub vertices: Vec<Spot>,
    /// The vertex at each corner, face after face.
    pub corners: Vec<u32>,
    pub faces: Vec<Face>,
    pub walls: Vec<(u32, u32)>,
}

/// The most bytes that a soup's lists take while they are filled, for each corner and each face.
pub(super) const CORNER_BYTES: usize = GROWING * size_of::<u32>();
pub(super) const FACE_BYTES: usize = GROWING * size_of::<Face>();
/// The most bytes for each corner that [`Soup::twins`] takes.
pub(super) const TWINS_BYTES: usize = GROWING * size_of::<(u64, bool, u32)>() + size_of::<u32>();

impl Soup {
    /// Checks that there is memory for a stage that takes so many bytes for each vertex, corner and
    /// face, `more` bytes besides, and scratch lists for the walls and for one face at a time.
    pub fn check_room(
        &self,
        [vertex, corner, face]: [usize; 3],
        more: usize,
    ) -> Result<(), MeshError> {
        let largest_face = self.faces.iter().map(|face| face.corners.len()).max().unwrap_or(0);
        check_room([
            (self.vertices.len(), vertex),
            (self.corners.len(), corner),
            (self.faces.len(), face),
            (self.walls.len(), 2 * size_of::<u64>()),
            (largest_face, 128),
            (more, 1),
        ])
    }

    /// How many triangles the faces make, if each has at least two corners.
    pub fn triangle_count(&self) -> usize {
        self.corners.len().saturating_sub(2 * self.faces.len())
    }

    pub fn new(vertices: Vec<Spot>, faces: &Faces) -> Self {
        let mut soup = Self { vertices, walls: faces.walls.clone(), ..Self::default() };
        for ((ring, kind), source) in faces.faces().zip(0..) {
            soup.add(&Face { corners: 0..0, kind, source }, ring);
        }
        soup
    }

    /// Adds a face that is `like` another, but for its corners.
    pub fn add(&mut self, like: &Face, ring: &[u32]) {
        self.faces
            .push(Face { corners: self.corners.len()..self.corners.len() + ring.len(), ..*like });
        self.corners.extend_from_slice(ring);
    }

    /// Takes out every face, for `put_back` to add again as it sees fit.
    pub fn rebuild(&mut self, mut put_back: impl FnMut(&mut Self, &Face, &[u32])) {
        let corners = core::mem::take(&mut self.corners);
        for face in core::mem::take(&mut self.faces) {
            put_back(self, &face, &corners[face.corners.clone()]);
        }
    }

    pub fn at(&self, vertex: u32) -> Plan {
        self.vertices[vertex as usize].at
    }

    /// The two ends of each edge.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        self.faces.iter().flat_map(|face| pairs(&self.corners[face.corners.clone()]))
    }

    /// A test of whether an edge has been declared a wall.
    pub fn wall_test(&self) -> impl Fn((u32, u32)) -> bool + use<> {
        let mut walls: Vec<u64> = self.walls.iter().copied().map(key).collect();
        walls.sort_unstable();
        move |edge| walls.binary_search(&key(edge)).is_ok()
    }

    /// For each edge, another that runs the other way between the same vertices, or [`NONE`]; and the
    /// number of places where there was a choice. There the most level faces are joined.
    pub fn twins(&self) -> (Vec<u32>, usize) {
        let (is_wall, mut forks) = (self.wall_test(), 0);
        let edges = self.edges().zip(0..).filter(|&(edge, _)| !is_wall(edge));
        let mut edges: Vec<(u64, bool, u32)> =
            edges.map(|((a, b), number)| (key((a, b)), a > b, number)).collect();
        edges.sort_unstable();
        let mut twins = alloc::vec![NONE; self.corners.len()];
        for shared in edges.chunk_by_mut(|a, b| a.0 == b.0) {
            if shared.len() > 2 {
                shared.sort_by_cached_key(|&(_, is_backwards, edge)| {
                    (is_backwards, self.steepness(edge as usize).to_bits())
                });
                forks += 1;
            }
            let (forwards, backwards) = shared.split_at(shared.partition_point(|edge| !edge.1));
            for (&(.., a), &(.., b)) in forwards.iter().zip(backwards) {
                (twins[a as usize], twins[b as usize]) = (b, a);
            }
        }
        (twins, forks)
    }

    /// The rise of the face that has this edge, for its size.
    fn steepness(&self, edge: usize) -> f64 {
        let face = &self.faces[self.faces.partition_point(|face| face.corners.end <= edge)];
        let slope = |[a, b, c]: [Spot; 3]| {
            let (rise_b, rise_c, [b, c]) = (
                f64::from(b.height - a.height),
                f64::from(c.height - a.height),
                [b.at - a.at, c.at - a.at],
            );
            let tilt = libm::hypot(
                rise_b * f64::from(c.y) - rise_c * f64::from(b.y),
                rise_b * f64::from(c.x) - rise_c * f64::from(b.x),
            );
            (b.cross(c) != 0).then(|| tilt / b.cross(c).abs() as f64)
        };
        self.fan(face).find_map(slope).unwrap_or(0.0)
    }

    /// Triangles that cover a convex face.
    pub fn fan(&self, face: &Face) -> impl Iterator<Item = [Spot; 3]> {
        let ring = &self.corners[face.corners.clone()];
        let spot = |vertex: u32| self.vertices[vertex as usize];
        ring[1..].array_windows().map(move |&[b, c]| [spot(ring[0]), spot(b), spot(c)])
    }
}

/// A number for an edge, whichever way it runs.
fn key((a, b): (u32, u32)) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}
