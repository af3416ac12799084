//! A grid as a graph for the core's searches.

use wendway_core::{Edges, FixedCapacity, Graph};

use crate::engine::successors::{Forwards, Successors};
use crate::map::mover::{Everyone, Plain};
use crate::map::topology::{Unweighted, Way};
use crate::{Grid, Shape};

impl<S: Shape> Graph for Grid<S> {
    type Node = S::Cell;
    type Cost = u32;

    #[inline(always)]
    fn successors(&self, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>) {
        match (self.can_stand(cell), self.is_plain()) {
            (true, true) => S::steps(self, Plain, cell, Way::Out, &mut Unweighted(edges)),
            (true, false) => Forwards(Everyone).list(self, cell, edges),
            (false, _) => {}
        }
    }

    #[inline(always)]
    fn estimate(&self, from: S::Cell, to: S::Cell) -> u32 {
        if self.links.has_shortcuts() { 0 } else { self.distance(from, to) }
    }

    #[inline(always)]
    fn remoteness(&self, from: S::Cell, to: S::Cell) -> Option<u64> {
        Some(self.shape.separation(from, to))
    }

    #[inline]
    fn contains(&self, cell: S::Cell) -> bool {
        self.lattice.contains(cell)
    }

    #[inline]
    fn revision(&self) -> u64 {
        self.revision
    }
}

impl<S: Shape> FixedCapacity for Grid<S> {
    #[inline]
    fn capacity(&self) -> usize {
        self.lattice.len()
    }

    #[inline(always)]
    fn index(&self, cell: S::Cell) -> usize {
        self.lattice.index(cell)
    }

    #[inline(always)]
    fn node(&self, index: usize) -> S::Cell {
        self.lattice.cell(index)
    }
}
