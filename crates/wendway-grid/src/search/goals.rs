//! A query's destination as goals for the engine. The special cases compile to faster loops than the
//! general one.

use wendway_core::Goal;
use wendway_graph::internal::{Bearings, Bounds};

use super::destination::Destination;
use super::heuristic::{scale, scaled};
use crate::engine::successors::{SearchGraph, Successors};
use crate::profile::Profile;
use crate::{Grid, GridCell, Shape};

/// The goal of most queries: one cell, where every step costs its length.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellGoal<C> {
    pub cell: C,
    pub partial: bool,
}

impl<S: Shape, E: Successors<S>> Goal<SearchGraph<'_, S, E>> for CellGoal<S::Cell> {
    #[inline(always)]
    fn reached(&self, _: &SearchGraph<'_, S, E>, cell: S::Cell) -> bool {
        cell == self.cell
    }

    #[inline(always)]
    fn estimate(&self, graph: &SearchGraph<'_, S, E>, cell: S::Cell) -> u32 {
        graph.0.distance(cell, self.cell)
    }

    #[inline(always)]
    fn has_partial_path(&self) -> bool {
        self.partial
    }
}

impl<C> CellGoal<C> {
    pub fn at_weight(self, lightest: u32) -> WeightedGoal<C> {
        WeightedGoal { cell: self.cell, scale: scale(lightest) }
    }
}

/// One cell, for an agent with weights, with no links and no partial path. The search is the same as
/// with [`GeneralGoal`], but faster.
#[derive(Clone, Copy, Debug)]
pub(super) struct WeightedGoal<C> {
    cell: C,
    scale: u64,
}

impl<S: Shape, E: Successors<S>> Goal<SearchGraph<'_, S, E>> for WeightedGoal<S::Cell> {
    #[inline(always)]
    fn reached(&self, _: &SearchGraph<'_, S, E>, cell: S::Cell) -> bool {
        cell == self.cell
    }

    #[inline(always)]
    fn estimate(&self, graph: &SearchGraph<'_, S, E>, cell: S::Cell) -> u32 {
        scaled(graph.0.distance(cell, self.cell), self.scale)
    }

    #[inline(always)]
    fn has_partial_path(&self) -> bool {
        false
    }
}

/// One cell, estimated by the greater of the obstacle-free distance and the landmarks' bound (the ALT
/// heuristic).
#[derive(Clone, Copy, Debug)]
pub(super) struct LandmarkGoal<'a, C> {
    straight: WeightedGoal<C>,
    partial: bool,
    bounds: Bounds<'a>,
    scale: u64,
}

/// The factor, with 32 fraction bits, that turns a distance into a lower bound on cost. A link may cost
/// nothing, so on a grid with links the factor is 0.
#[inline]
pub(super) fn straight_scale<S: Shape>(grid: &Grid<S>, profile: &Profile) -> u64 {
    if grid.links.is_empty() { scale(profile.lightest) } else { 0 }
}

impl<'a, C: GridCell> LandmarkGoal<'a, C> {
    /// The goal of a query, if landmarks guide the query.
    #[inline]
    pub fn of<S: Shape<Cell = C>>(
        grid: &'a Grid<S>,
        destination: &Destination<C>,
        profile: &Profile,
        bearings: &Option<(Bearings, u64, usize)>,
    ) -> Option<Self> {
        let (&(bearings, scale, index), goal) = (bearings.as_ref()?, destination.single_cell()?);
        let straight = WeightedGoal { cell: goal.cell, scale: straight_scale(grid, profile) };
        let landmarks = grid.indices.get(index)?.landmarks()?;
        Some(Self { straight, partial: goal.partial, bounds: landmarks.bounds(&bearings), scale })
    }

    pub fn cell(&self) -> C {
        self.straight.cell
    }
}

impl<S: Shape, E: Successors<S>> Goal<SearchGraph<'_, S, E>> for LandmarkGoal<'_, S::Cell> {
    #[inline(always)]
    fn reached(&self, _: &SearchGraph<'_, S, E>, cell: S::Cell) -> bool {
        cell == self.straight.cell
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn estimate(&self, graph: &SearchGraph<'_, S, E>, cell: S::Cell) -> u32 {
        let bound = self.bounds.estimate(graph.0.lattice.index(cell));
        self.straight.estimate(graph, cell).max(((u64::from(bound) * self.scale) >> 32) as u32)
    }

    #[inline(always)]
    fn remoteness(&self, graph: &SearchGraph<'_, S, E>, cell: S::Cell) -> Option<u64> {
        Some(graph.0.shape.separation(cell, self.straight.cell))
    }

    #[inline(always)]
    fn has_partial_path(&self) -> bool {
        self.partial
    }
}

/// The goal of any query.
#[derive(Clone, Copy, Debug)]
pub(super) struct GeneralGoal<'a, C>(pub &'a Destination<C>, pub &'a Profile);

impl<S: Shape, E: Successors<S>> Goal<SearchGraph<'_, S, E>> for GeneralGoal<'_, S::Cell> {
    #[inline(always)]
    fn reached(&self, &SearchGraph(grid, _): &SearchGraph<'_, S, E>, cell: S::Cell) -> bool {
        let Self(destination, profile) = self;
        destination.heuristic.is_near(&grid.shape, cell)
            && destination.is_end(grid, profile, cell)
            && profile.may_stop(grid, cell)
    }

    #[inline(always)]
    fn estimate(&self, graph: &SearchGraph<'_, S, E>, cell: S::Cell) -> u32 {
        self.0.heuristic.estimate(&graph.0.shape, cell)
    }

    #[inline(never)]
    fn remoteness(
        &self,
        &SearchGraph(grid, _): &SearchGraph<'_, S, E>,
        cell: S::Cell,
    ) -> Option<u64> {
        Some(if self.1.may_stop(grid, cell) {
            self.0.remoteness(grid, cell, u64::MAX)
        } else {
            u64::MAX
        })
    }

    /// With a partial path the limit ignores the estimate, since such a path may end at a cell from
    /// which the goal is beyond the limit.
    #[inline(always)]
    fn allows(&self, g: u32, h: u32) -> bool {
        g.saturating_add(if self.0.partial { 0 } else { h }) <= self.0.limit
    }

    #[inline(always)]
    fn has_partial_path(&self) -> bool {
        self.0.partial
    }
}
