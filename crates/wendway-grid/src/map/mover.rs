//! What a grid asks about an agent when it lists the agent's steps.
//!
//! A search loop is compiled for each type of [`Mover`], and pays only for the features that the type
//! uses.

use crate::geometry::cost::weighted;
use crate::{Area, Grid, GridCell, STEP, Shape};

/// An agent, as the shapes see it. The methods are only asked about open cells.
pub trait Mover: Copy {
    /// Whether the grid is known to have no heights, barriers or links.
    const PLAIN: bool;

    /// Whether [`fits`](Self::fits) may ever return `false`.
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

    /// What danger and a query's overrides add to the cost of any step or link into `cell`.
    #[inline(always)]
    fn surcharge<S: Shape>(self, _grid: &Grid<S>, _cell: S::Cell) -> u32 {
        0
    }

    /// The side, in cells, of the square that the agent covers.
    #[inline(always)]
    fn size(self) -> i32 {
        1
    }

    /// About how many times longer this agent's steps take to list than those of an agent of one cell.
    #[inline(always)]
    fn effort<S: Shape>(self, _grid: &Grid<S>) -> u32 {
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

/// An agent of one cell with no weights or overrides, which can go wherever any agent can.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Everyone;

impl Mover for Everyone {
    const PLAIN: bool = false;
}

/// [`Everyone`], on a grid that is known to have no heights, barriers or links.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plain;

impl Mover for Plain {
    const PLAIN: bool = true;
}

/// The cells under an agent of this size, whose lowest cell in x and y is `cell`.
#[inline]
pub(crate) fn footprint<C: GridCell>(size: i32, cell: C) -> Area<C> {
    Area::new(cell, cell.shifted([size - 1, size - 1, 0]))
}
