//! Who is moving. Each type here compiles a search loop that pays only for what it uses.

use crate::geometry::cost::weighted;

use crate::{Area, Grid, GridCell, STEP, Shape};

/// An agent, as the shapes see it. Every cell that it is asked about is open.
pub trait Mover: Copy {
    /// Whether the grid is known to have no heights, barriers or links.
    const PLAIN: bool;

    /// Whether [`fits`](Self::fits) may ever say no.
    #[inline(always)]
    fn is_restricted(self) -> bool {
        false
    }

    /// Whether the agent can be at `cell`.
    #[inline(always)]
    fn fits<S: Shape>(self, _grid: &Grid<S>, _cell: S::Cell) -> bool {
        true
    }

    /// What a straight step into `cell` costs, without the surcharge.
    #[inline(always)]
    fn weight<S: Shape>(self, _grid: &Grid<S>, _cell: S::Cell) -> u32 {
        STEP
    }

    /// What a query's overrides add to any way into `cell`.
    #[inline(always)]
    fn surcharge<S: Shape>(self, _grid: &Grid<S>, _cell: S::Cell) -> u32 {
        0
    }

    /// The side of the square that the agent covers.
    #[inline(always)]
    fn size(self) -> i32 {
        1
    }

    /// How far the agent's middle is from the centre of its cell, along x and along y, in cells.
    #[inline(always)]
    fn off_centre(self) -> f64 {
        f64::from(self.size() - 1) / 2.0
    }

    /// The whole cost of a step of this length into `cell`.
    #[inline(always)]
    fn cost<S: Shape>(self, grid: &Grid<S>, cell: S::Cell, length: u32) -> u32 {
        weighted(length, self.weight(grid, cell)).saturating_add(self.surcharge(grid, cell))
    }
}

/// An agent that can go wherever any can.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Everyone;

impl Mover for Everyone {
    const PLAIN: bool = false;
}

/// [`Everyone`], on a plain grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plain;

impl Mover for Plain {
    const PLAIN: bool = true;
}

/// The cells under an agent that is anchored at `cell`.
#[inline]
pub(crate) fn footprint<C: GridCell>(size: i32, cell: C) -> Area<C> {
    Area::new(cell, cell.shifted([size - 1, size - 1, 0]))
}
