//! A grid and an agent as a graph of cell indices. Only this part of the mending loop is compiled for
//! each shape.

use alloc::vec::Vec;

use crate::geometry::cost::weighted;
use crate::map::mover::{Mover, Plain};
use crate::map::topology::Way;
use crate::memory::{push, reserve};
use crate::profile::Profile;
use crate::{Grid, GridError, Shape};

/// The index of the cell at an edge's other end, and the edge's cost.
pub(crate) type Edge = (u32, u32);

/// The steps and links that one agent can take.
pub(super) trait CellGraph {
    /// Replaces `edges` with those out of, or into, a cell where the agent can be. For any other cell
    /// there are none. Returns the work done, in ticks.
    fn list(&self, cell: u32, way: Way, edges: &mut Vec<Edge>) -> Result<u64, GridError>;

    fn can_stop(&self, cell: u32) -> bool;
}

pub(crate) struct AgentOnGrid<'a, S: Shape> {
    grid: &'a Grid<S>,
    profile: &'a Profile,
    /// Whether the steps lead to a cell's neighbours, cost their length, and can be reversed.
    is_uniform: bool,
    /// The work of looking at one neighbour, in ticks.
    ticks_per_edge: u64,
}

impl<'a, S: Shape> AgentOnGrid<'a, S> {
    pub fn new(grid: &'a Grid<S>, profile: &'a Profile) -> Self {
        let size = profile.size() as u64;
        // With nothing but walls to look at, a large agent's cells are read a row at a time.
        let has_only_walls =
            grid.is_plain() && !profile.has_extras() && profile.body().terrain.weights.is_empty();
        let footprint = 1 + if has_only_walls { size / 4 } else { size * size / 3 };
        let is_slow = !grid.is_plain() || grid.shape.walks_on_walls();
        let is_uniform = profile.is_uniform(grid) && !is_slow;
        let ticks = 2 + 2 * u64::from(profile.is_restricted()) + 3 * u64::from(is_slow);
        let ticks_per_edge = if is_uniform { 1 } else { ticks * footprint };
        Self { grid, profile, is_uniform, ticks_per_edge }
    }

    /// The work of listing one cell's edges, in ticks.
    pub fn ticks_per_cell(&self) -> u64 {
        10 * self.ticks_per_edge
    }

    /// Lists the steps of an open cell when [`is_uniform`](Self::is_uniform) holds. A `FlowField` is so
    /// fast on such grids that mending much of one would otherwise take many times as long.
    #[inline]
    fn list_uniform(&self, cell: S::Cell, edges: &mut Vec<Edge>) -> Result<(), GridError> {
        /// No shape has more neighbours than its mask has bits.
        const MOST: usize = u32::BITS as usize;
        reserve(edges, MOST)?;
        edges.resize(MOST, (0, 0));
        let (slots, lattice, mut count) = (&mut edges[..MOST], self.grid.lattice, 0);
        S::steps(self.grid, Plain, cell, Way::Out, &mut |other, length| {
            slots[count % MOST] = (lattice.index(other) as u32, length);
            count += 1;
        });
        edges.truncate(count);
        Ok(())
    }

    /// Visits the edges out of, or into, a cell, without asking whether the agent can be there.
    #[inline(never)]
    pub fn visit_from(&self, cell: S::Cell, way: Way, mut visit: impl FnMut(Edge)) {
        let Self { grid, profile, .. } = *self;
        let toll = |cell| (profile.weight(grid, cell), profile.surcharge(grid, cell));
        // An edge pays for the cell that it enters, which is the same for all the edges into a cell.
        let shared_toll = (way == Way::In).then(|| toll(cell));
        let mut add = |other, cost: u32, surcharge| {
            visit((grid.lattice.index(other) as u32, cost.saturating_add(surcharge)));
        };
        S::steps(grid, profile, cell, way, &mut |other, length| {
            let (weight, surcharge) = shared_toll.unwrap_or_else(|| toll(other));
            add(other, weighted(length, weight), surcharge);
        });
        grid.each_link(profile, cell, way, |other, cost| {
            add(other, cost, shared_toll.unwrap_or_else(|| toll(other)).1);
        });
    }
}

impl<S: Shape> CellGraph for AgentOnGrid<'_, S> {
    fn list(&self, cell: u32, way: Way, edges: &mut Vec<Edge>) -> Result<u64, GridError> {
        let (is_open, cell) =
            (self.grid.open.get(cell as usize), self.grid.lattice.cell(cell as usize));
        edges.clear();
        if is_open && self.is_uniform {
            self.list_uniform(cell, edges)?;
        } else if self.profile.can_be(self.grid, cell) {
            let mut outcome = Ok(());
            self.visit_from(cell, way, |edge| outcome = outcome.and(push(edges, edge)));
            outcome?;
        }
        Ok((edges.len() as u64 + 2) * self.ticks_per_edge)
    }

    fn can_stop(&self, cell: u32) -> bool {
        self.profile.can_stop(self.grid, self.grid.lattice.cell(cell as usize))
    }
}
