//! An aim, in the forms that the engine takes.

use wendway_core::Goal;
use wendway_graph::internal::{Bearings, Bounds};

use super::destination::Aim;
use super::heuristic::{scale, scaled};
use crate::engine::successors::{Rewired, Successors};
use crate::profile::Profile;
use crate::{Grid, GridCell, Shape};

/// The goal of most queries: one cell, on a uniform grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exact<C> {
    pub cell: C,
    pub partial: bool,
}

impl<S: Shape, E: Successors<S>> Goal<Rewired<'_, S, E>> for Exact<S::Cell> {
    #[inline(always)]
    fn reached(&self, _: &Rewired<'_, S, E>, cell: S::Cell) -> bool {
        cell == self.cell
    }

    #[inline(always)]
    fn estimate(&self, graph: &Rewired<'_, S, E>, cell: S::Cell) -> u32 {
        graph.0.distance(cell, self.cell)
    }

    #[inline(always)]
    fn has_partial_path(&self) -> bool {
        self.partial
    }
}

impl<C> Exact<C> {
    pub fn at_weight(self, lightest: u32) -> Weighed<C> {
        Weighed { cell: self.cell, scale: scale(lightest) }
    }
}

/// What [`General`] comes to for one cell, with no links and no partial path, but quicker.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weighed<C> {
    cell: C,
    scale: u64,
}

impl<S: Shape, E: Successors<S>> Goal<Rewired<'_, S, E>> for Weighed<S::Cell> {
    #[inline(always)]
    fn reached(&self, _: &Rewired<'_, S, E>, cell: S::Cell) -> bool {
        cell == self.cell
    }

    #[inline(always)]
    fn estimate(&self, graph: &Rewired<'_, S, E>, cell: S::Cell) -> u32 {
        scaled(graph.0.distance(cell, self.cell), self.scale)
    }

    #[inline(always)]
    fn has_partial_path(&self) -> bool {
        false
    }
}

/// One cell, with the better of the straight estimate and that of the landmarks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guided<'a, C> {
    straight: Weighed<C>,
    partial: bool,
    bounds: Bounds<'a>,
    scale: u64,
}

/// What to scale a distance by for a cost that no path can beat. A link may cost nothing.
#[inline]
pub(super) fn straight_scale<S: Shape>(grid: &Grid<S>, profile: &Profile) -> u64 {
    if grid.links.is_empty() { scale(profile.lightest) } else { 0 }
}

impl<'a, C: GridCell> Guided<'a, C> {
    #[inline]
    pub fn of<S: Shape<Cell = C>>(
        grid: &'a Grid<S>,
        aim: &Aim<C>,
        profile: &Profile,
        bearings: &Option<(Bearings, u64)>,
    ) -> Option<Self> {
        let (&(bearings, scale), goal) = (bearings.as_ref()?, aim.exact()?);
        let straight = Weighed { cell: goal.cell, scale: straight_scale(grid, profile) };
        let landmarks = grid.index.as_ref()?.landmarks()?;
        Some(Self { straight, partial: goal.partial, bounds: landmarks.bounds(&bearings), scale })
    }

    pub fn cell(&self) -> C {
        self.straight.cell
    }
}

impl<S: Shape, E: Successors<S>> Goal<Rewired<'_, S, E>> for Guided<'_, S::Cell> {
    #[inline(always)]
    fn reached(&self, _: &Rewired<'_, S, E>, cell: S::Cell) -> bool {
        cell == self.straight.cell
    }

    #[inline(always)]
    fn estimate(&self, graph: &Rewired<'_, S, E>, cell: S::Cell) -> u32 {
        let bound = self.bounds.estimate(graph.0.lattice.index(cell));
        self.straight.estimate(graph, cell).max(((u64::from(bound) * self.scale) >> 32) as u32)
    }

    #[inline(always)]
    fn remoteness(&self, graph: &Rewired<'_, S, E>, cell: S::Cell) -> Option<u64> {
        Some(graph.0.shape.separation(cell, self.straight.cell))
    }

    #[inline(always)]
    fn has_partial_path(&self) -> bool {
        self.partial
    }
}

/// The goal of any query.
#[derive(Clone, Copy, Debug)]
pub(super) struct General<'a, C>(pub &'a Aim<C>, pub &'a Profile);

impl<S: Shape, E: Successors<S>> Goal<Rewired<'_, S, E>> for General<'_, S::Cell> {
    #[inline(always)]
    fn reached(&self, &Rewired(grid, _): &Rewired<'_, S, E>, cell: S::Cell) -> bool {
        let Self(aim, profile) = self;
        aim.guide.is_near(&grid.shape, cell)
            && aim.is_end(grid, profile, cell)
            && profile.may_stop(grid, cell)
    }

    #[inline(always)]
    fn estimate(&self, graph: &Rewired<'_, S, E>, cell: S::Cell) -> u32 {
        self.0.guide.estimate(&graph.0.shape, cell)
    }

    #[inline(never)]
    fn remoteness(&self, &Rewired(grid, _): &Rewired<'_, S, E>, cell: S::Cell) -> Option<u64> {
        Some(if self.1.may_stop(grid, cell) {
            self.0.remoteness(grid, cell, u64::MAX)
        } else {
            u64::MAX
        })
    }

    /// A partial path may end at a cell from which the goal is beyond the limit.
    #[inline(always)]
    fn allows(&self, g: u32, h: u32) -> bool {
        g.saturating_add(if self.0.partial { 0 } else { h }) <= self.0.limit
    }

    #[inline(always)]
    fn has_partial_path(&self) -> bool {
        self.0.partial
    }
}
