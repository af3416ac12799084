//! Searching among the few cells of a leaf, which has no tables.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use wendway_core::internal::Meter;
use wendway_graph::internal::Way;

use super::min_plus::NEVER;
use super::{Hierarchy, Moves};
use crate::GridError;
use crate::memory::reserve;

/// The price of expanding a cell, in the ticks of a [`Meter`].
const EXPANSION: u64 = 60;

/// The memory of a search, by places in the leaf's front.
#[derive(Clone, Debug, Default)]
pub(super) struct LeafSearch {
    pub costs: Vec<i32>,
    pub parents: Vec<u16>,
    /// Each entry is a place's estimate, its cost negated so that the furthest on goes first, and the place.
    open: BinaryHeap<Reverse<(i32, i32, u16)>>,
}

impl LeafSearch {
    /// Makes room for a front of this many cells.
    pub fn fit(&mut self, cells: usize) -> Result<(), GridError> {
        self.costs.clear();
        self.parents.clear();
        self.open.clear();
        reserve(&mut self.costs, cells).and(reserve(&mut self.parents, cells))?;
        // A cell is listed again for each neighbour that gives it a lower cost.
        self.open.try_reserve(8 * cells).or(Err(GridError::OutOfMemory))
    }
}

impl Hierarchy {
    /// Finds the costs between a place of a leaf and the rest of its front, through its pivots. With a `goal`, which
    /// is a place and a cost, looks only for a path there that costs just that, and returns whether there is one.
    pub(super) fn search_leaf(
        &self,
        (number, start, way): (u32, usize, Way),
        goal: Option<(usize, i32)>,
        search: &mut LeafSearch,
        moves: &dyn Moves,
        meter: &mut Meter,
    ) -> Result<bool, GridError> {
        let node = &self.nodes[number as usize];
        search.fit(node.front.len())?;
        let LeafSearch { costs, parents, open } = search;
        costs.resize(node.front.len(), NEVER);
        parents.resize(node.front.len(), 0);
        costs[start] = 0;
        open.push(Reverse((0, 0, start as u16)));
        let (end, most) = goal.map_or((None, NEVER), |(end, cost)| (Some(end), cost));
        let depth = self.dissection.part(number).depth;
        while let Some(Reverse((_, negated, place))) = open.pop() {
            let (from, so_far) = (usize::from(place), -negated);
            if so_far > costs[from] {
                continue;
            }
            meter.spend(EXPANSION);
            moves.visit(node.front[from], way, &mut |cell, step| {
                let is_inside = self.dissection.depth_of(cell) == depth;
                let is_wanted = is_inside || end.is_none_or(|end| node.front[end] == cell);
                let cost = so_far + step.min(NEVER as u32) as i32;
                let to = is_wanted.then(|| self.place_in(number, node, cell)).flatten();
                let Some(to) = to.filter(|&to| cost < costs[to]) else { return };
                (costs[to], parents[to]) = (cost, place);
                let rest = end.map_or(0, |end| moves.least_cost(cell, node.front[end]));
                let estimate = cost + rest.min(NEVER as u32) as i32;
                if is_inside && estimate <= most {
                    open.push(Reverse((estimate, -cost, to as u16)));
                }
            });
            if end.is_some_and(|end| costs[end] == most) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
