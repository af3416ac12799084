//! The tables of one node.

use alloc::vec::Vec;

use wendway_graph::internal::{Way, bytes_of};

use super::clique::Run;

/// A node's cells are numbered by their *places* in its front, which is sorted by
/// [rank](super::dissection::Dissection::rank).
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub front: Vec<u32>,
    /// How many of the front's cells, the first, are pivots.
    pub pivots: usize,
    /// For each child, the place here of each cell of its boundary.
    pub child_places: [Vec<u16>; 2],
    /// The [rows](Self::row) of each [`Way`], end to end. The second table is left out if it is the same as the
    /// first. A leaf has neither, and is searched instead.
    pub tables: [Vec<i32>; 2],
    /// Small cliques compress badly, so of a block's nodes only the last keeps its clique.
    pub clique: Vec<Run>,
    /// A hash of the boundary and the clique, which are all that the parent depends on.
    pub hash: u64,
    /// The memory that the lists took when the node was last eliminated.
    pub bytes: u64,
}

impl Node {
    #[inline]
    pub fn boundary(&self) -> &[u32] {
        &self.front[self.pivots..]
    }

    #[inline]
    pub fn table(&self, way: Way) -> &[i32] {
        let table = &self.tables[way as usize];
        if table.is_empty() { &self.tables[0] } else { table }
    }

    /// Where the row of a place begins in either table.
    #[inline]
    pub fn row_start(&self, place: usize) -> usize {
        let before = place.min(self.pivots);
        before * before.saturating_sub(1) / 2 + (place - before) * self.pivots
    }

    /// For each pivot before `place`, the cost of going out of that pivot to the place, or into the pivot from the
    /// place. A path may pass only through cells that rank below the pivot.
    #[inline]
    pub fn row(&self, way: Way, place: usize) -> &[i32] {
        &self.table(way)[self.row_start(place)..][..place.min(self.pivots)]
    }

    /// The place in a `child` of this node, on this `side`, of the cell at a place here.
    #[inline]
    pub fn place_in_child(&self, side: usize, child: &Self, place: usize) -> Option<usize> {
        let found = self.child_places[side].binary_search(&(place as u16));
        found.ok().map(|at| child.pivots + at)
    }

    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.front)
            + self.child_places.iter().map(bytes_of).sum::<usize>()
            + self.tables.iter().map(bytes_of).sum::<usize>()
            + bytes_of(&self.clique)
    }
}
