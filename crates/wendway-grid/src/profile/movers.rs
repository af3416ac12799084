//! Agents with weights or a size, as the [`Mover`]s that search loops are compiled for.

use crate::geometry::cost::IMPASSABLE;
use crate::map::mover::{Mover, footprint};
use crate::{Grid, STEP, Shape};

/// An agent of one cell with weights, on a plain grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weighted<'a> {
    /// The cost of a straight step into each kind of cell. Kinds beyond the end weigh 1.
    pub weights: &'a [u32],
    /// Whether some kind may be impassable.
    pub restricted: bool,
}

impl Weighted<'_> {
    /// Whether an agent of this size can enter every cell under it, and no thin wall or cliff runs
    /// between those cells.
    #[inline]
    pub fn has_room<S: Shape>(self, grid: &Grid<S>, cell: S::Cell, size: i32) -> bool {
        if size == 1 { self.fits(grid, cell) } else { self.has_wide_room(grid, cell, size) }
    }

    fn has_wide_room<S: Shape>(self, grid: &Grid<S>, cell: S::Cell, size: i32) -> bool {
        let area = footprint(size, cell);
        grid.is_open_under(size, cell)
            && (!self.restricted || area.cells().all(|cell| self.fits(grid, cell)))
            && (grid.is_plain() || S::is_unbroken(grid, area))
    }
}

impl Mover for Weighted<'_> {
    const PLAIN: bool = true;

    #[inline(always)]
    fn is_restricted(self) -> bool {
        self.restricted
    }

    #[inline(always)]
    fn fits<S: Shape>(self, grid: &Grid<S>, cell: S::Cell) -> bool {
        self.weight(grid, cell) != IMPASSABLE
    }

    #[inline(always)]
    fn weight<S: Shape>(self, grid: &Grid<S>, cell: S::Cell) -> u32 {
        let kind = grid.terrain.get(grid.lattice.index(cell));
        self.weights.get(usize::from(kind)).copied().unwrap_or(STEP)
    }
}

/// An agent with a size and weights, used only to ask where the agent can be. Steps cost their length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<'a> {
    pub size: i32,
    pub terrain: Weighted<'a>,
}

impl Mover for Body<'_> {
    const PLAIN: bool = false;

    #[inline]
    fn is_restricted(self) -> bool {
        self.size > 1 || self.terrain.restricted
    }

    #[inline]
    fn fits<S: Shape>(self, grid: &Grid<S>, cell: S::Cell) -> bool {
        self.terrain.has_room(grid, cell, self.size)
    }

    #[inline]
    fn size(self) -> i32 {
        self.size
    }
}
