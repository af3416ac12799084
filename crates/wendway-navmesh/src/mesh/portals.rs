//! The points on shared edges that the corridor search runs over.

use alloc::vec::Vec;
use core::ops::Range;

use wendway_core::math;

use super::{NONE, NavMesh};
use crate::geometry::plan::{Plan, mix};

/// An edge gets one portal for each `SPACING` mean edge lengths, rounded up, and at most
/// `MOST_POINTS`.
const SPACING: f64 = 3.0;
const MOST_POINTS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub at: [f32; 2],
    /// Of the two half-edges that the portal is on, the one that owns it.
    pub edge: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Portals {
    pub all: Vec<Portal>,
    /// The portals on each half-edge.
    ranges: Vec<Range<u32>>,
    /// The length on the lattice for which an edge gets one portal.
    spacing: f64,
    /// The starts of the ranges that are not in use, by their length less one.
    free: [Vec<u32>; MOST_POINTS],
}

impl Portals {
    pub fn new(mesh: &NavMesh) -> Self {
        let (edges, length) =
            (0..mesh.edges.len() as u32, |edge| (mesh.ends(edge).1 - mesh.ends(edge).0).length());
        // The mean is that of all the edges, since those of a few large polygons need splitting too.
        let usual = edges.clone().map(length).sum::<f64>() / mesh.edges.len() as f64;
        let mut portals = Self { spacing: SPACING * usual, ..Self::default() };
        portals.fit(mesh.edges.len());
        for edge in
            edges.filter(|&edge| edge < mesh.edge(edge).twin && mesh.edge(edge).twin != NONE)
        {
            portals.add([edge, mesh.edge(edge).twin], mesh.ends(edge));
        }
        portals
    }

    /// No portals, for the same edges and with the same spacing.
    pub fn emptied(&self) -> Self {
        Self {
            spacing: self.spacing,
            ranges: alloc::vec![0..0; self.ranges.len()],
            ..Self::default()
        }
    }

    /// Makes room for this many half-edges.
    pub fn fit(&mut self, edges: usize) {
        self.ranges.resize(edges, 0..0);
    }

    /// Puts portals on a pair of twins. The first owns them, and has these ends.
    pub fn add(&mut self, pair @ [edge, _]: [u32; 2], (from, to): (Plan, Plan)) {
        let count =
            (math::ceil((to - from).length() / self.spacing) as usize).clamp(1, MOST_POINTS);
        let first = self.free[count - 1].pop().unwrap_or_else(|| {
            self.all.resize(self.all.len() + count, Portal { at: [0.0; 2], edge });
            (self.all.len() - count) as u32
        });
        for (portal, part) in self.all[first as usize..][..count].iter_mut().zip(0..) {
            let at = mix(from.loose(), to.loose(), (f64::from(part) + 0.5) / count as f64);
            *portal = Portal { at: at.map(|part| part as f32), edge };
        }
        pair.into_iter().for_each(|edge| self.ranges[edge as usize] = first..first + count as u32);
    }

    /// Undoes [`add`](Self::add).
    pub fn remove(&mut self, pair: [u32; 2]) {
        let [range, _] = pair.map(|edge| core::mem::take(&mut self.ranges[edge as usize]));
        self.free[range.len() - 1].push(range.start);
    }

    /// The numbers of the portals on a half-edge.
    #[inline(always)]
    pub fn on(&self, edge: u32) -> Range<u32> {
        self.ranges[edge as usize].clone()
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.all) + size_of_val(&*self.ranges)
    }
}
