//! An aim, in the forms that the engine takes.

use wendway_core::Goal;

use super::aim::Aim;
use super::guide::{scale, scaled};
use crate::Shape;
use crate::edges::{Rewired, Successors};
use crate::profile::Profile;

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
