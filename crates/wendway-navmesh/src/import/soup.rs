//! Faces in the course of repair.

use alloc::vec::Vec;
use core::ops::Range;

use crate::Faces;
use crate::mesh::{NONE, Spot};
use crate::plan::{Plan, pairs};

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

impl Soup {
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

    /// For each edge, another that runs the other way between the same vertices, or [`NONE`].
    pub fn twins(&self) -> Vec<u32> {
        let key = |(a, b): (u32, u32)| (u64::from(a.min(b)) << 32 | u64::from(a.max(b)), a > b);
        let mut walls: Vec<u64> = self.walls.iter().map(|&wall| key(wall).0).collect();
        let mut edges: Vec<((u64, bool), u32)> = self.edges().map(key).zip(0..).collect();
        walls.sort_unstable();
        edges.sort_unstable();
        let mut twins = alloc::vec![NONE; edges.len()];
        for shared in edges
            .chunk_by(|a, b| a.0.0 == b.0.0)
            .filter(|shared| walls.binary_search(&shared[0].0.0).is_err())
        {
            let (forwards, backwards) = shared.split_at(shared.partition_point(|edge| !edge.0.1));
            for (&(_, a), &(_, b)) in forwards.iter().zip(backwards) {
                (twins[a as usize], twins[b as usize]) = (b, a);
            }
        }
        twins
    }

    /// Triangles that cover a convex face.
    pub fn fan(&self, face: &Face) -> impl Iterator<Item = [Spot; 3]> {
        let ring = &self.corners[face.corners.clone()];
        ring[1..]
            .array_windows()
            .map(|&[b, c]| [ring[0], b, c].map(|vertex| self.vertices[vertex as usize]))
    }
}
