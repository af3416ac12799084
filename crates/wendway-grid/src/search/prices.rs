//! What a query's work costs, in the ticks of a [`Meter`](wendway_core::internal::Meter).
//!
//! Prices depend only on the grid's contents and the query, so that every platform slices a search
//! alike. Work that varies from cell to cell is charged by the successor functions, as further
//! expansions.

use super::GridSearch;
use super::phases::Method;
use crate::{Grid, Shape};

/// On a grid with more cells than this, a search often waits for memory.
const CACHED_CELLS: usize = 1 << 20;
/// On a grid with this many cells, a search nearly always waits for memory.
const LARGE_CELLS: usize = 1 << 22;

/// Starting a run of the engine.
pub(super) const START: u64 = 100;
/// A look-up in the hub labels, or unpacking a further piece of a long path from them.
pub(super) const LOOK_UP: u64 = 1600;
/// Reading one link, to set up the heuristic.
pub(super) const LINK: u64 = 8;
/// Looking at one cell in a scan.
pub(super) const SCANNED_CELL: u64 = 8;

/// Testing whether a path may end at a cell, for an agent of one cell.
pub(super) const TESTED_CELL: u64 = 12;

/// Sorting this many targets or overrides.
#[inline]
pub(super) fn sorting(count: usize) -> u64 {
    count as u64 * (8 + 3 * levels(count))
}

/// Finding the nearest of this many targets in their k-d tree.
#[inline]
pub(super) fn nearest_target(count: usize) -> u64 {
    10 + 3 * levels(count).pow(2)
}

/// How often a list of this length can be halved.
#[inline]
pub(super) fn levels(count: usize) -> u64 {
    (count | 1).ilog2().into()
}

impl<S: Shape> GridSearch<S> {
    /// The price of one expansion in the engine's current run.
    #[inline]
    pub(super) fn expansion_price(&self, grid: &Grid<S>) -> u64 {
        let [pruned, weighted, general] = grid.shape.expansion_prices().map(u64::from);
        let edges = match self.method {
            Method::Jumps => 90,
            Method::Pruned => pruned,
            _ if self.profile.simple(grid).is_some() => weighted,
            _ if grid.is_plain() => general,
            _ if grid.heights.is_used() => 4 * general,
            _ => 3 * general / 2,
        };
        let goal = match self.method {
            _ if self.bearings.is_some() => 30,
            Method::General => self.destination.price_per_expansion(grid),
            _ => 0,
        };
        let price = edges + goal;
        match grid.lattice.len() {
            ..=CACHED_CELLS => price,
            LARGE_CELLS.. => 2 * price,
            _ => price + price / 2,
        }
    }
}
