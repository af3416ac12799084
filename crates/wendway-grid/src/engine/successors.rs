//! The graphs that a grid's searches run on. All have the grid's cells as nodes, and differ only in
//! their edges.

use wendway_core::{Edges, FixedCapacity, Graph};

use crate::geometry::cost::weighted;
use crate::map::mover::Mover;
use crate::map::topology::{LINK, Visit, Way};
use crate::{Grid, Shape};

/// A successor function: which edges leave each cell of a grid.
pub(crate) trait Successors<S: Shape> {
    fn list(&self, grid: &Grid<S>, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>);
}

/// Every step and link that an agent can take.
pub(crate) struct Forwards<M>(pub M);

/// Every step and link that an agent can take, reversed, for searching from the goal.
pub(crate) struct Backwards<M>(pub M);

/// Only the canonical steps, which are enough to find a cheapest path where every step costs its
/// length.
pub(crate) struct Pruned;

/// The edges of [`Pruned`], ordered so that the step towards this goal is tried first.
pub(crate) struct Steered<C>(pub C);

/// The edges of jump point search for this goal.
pub(crate) struct Jumps<C>(pub C);

impl<S: Shape, M: Mover> Successors<S> for Forwards<M> {
    #[inline(always)]
    fn list(&self, grid: &Grid<S>, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>) {
        CostedEdges { grid, mover: self.0, entered: None, edges }.list(cell, Way::Out);
    }
}

impl<S: Shape, M: Mover> Successors<S> for Backwards<M> {
    #[inline(always)]
    fn list(&self, grid: &Grid<S>, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>) {
        CostedEdges { grid, mover: self.0, entered: Some(cell), edges }.list(cell, Way::In);
    }
}

impl<S: Shape> Successors<S> for Pruned {
    #[inline(always)]
    fn list(&self, grid: &Grid<S>, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>) {
        S::plain_edges(grid, cell, None, edges);
    }
}

impl<S: Shape> Successors<S> for Steered<S::Cell> {
    #[inline(always)]
    fn list(&self, grid: &Grid<S>, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>) {
        S::plain_edges(grid, cell, Some(self.0), edges);
    }
}

impl<S: Shape> Successors<S> for Jumps<S::Cell> {
    #[inline(always)]
    fn list(&self, grid: &Grid<S>, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>) {
        S::jump_edges(grid, cell, self.0, edges);
    }
}

/// Turns steps into edges, each with what the step costs the agent.
struct CostedEdges<'a, S: Shape, M, E> {
    grid: &'a Grid<S>,
    mover: M,
    /// When steps are listed backwards, the cell that they all enter, whose weight they all pay.
    entered: Option<S::Cell>,
    edges: &'a mut E,
}

impl<S: Shape, M: Mover, E: Edges<S::Cell, u32>> CostedEdges<'_, S, M, E> {
    #[inline(always)]
    fn list(mut self, cell: S::Cell, way: Way) {
        let (grid, mover) = (self.grid, self.mover);
        debug_assert!(
            !M::PLAIN || grid.is_plain(),
            "a plain mover ignores heights, barriers and links"
        );
        if M::PLAIN && S::is_surrounded_by_one_kind(grid, cell) {
            return S::plain_edges(
                grid,
                cell,
                None,
                &mut Scaled { edges: self.edges, weight: mover.weight(grid, cell) },
            );
        }
        S::steps(grid, mover, cell, way, &mut self);
        if !M::PLAIN {
            let links = grid.each_link(mover, cell, way, |other, cost| {
                let surcharge = mover.surcharge(grid, self.entered.unwrap_or(other));
                self.edges.add_labelled(other, cost.saturating_add(surcharge), LINK);
            });
            // A link's far end is seldom in the cache, so each link counts as an expansion.
            self.edges.charge((1 + links) * mover.effort(grid) - 1);
        }
    }
}

impl<S: Shape, M: Mover, E: Edges<S::Cell, u32>> Visit<S::Cell> for CostedEdges<'_, S, M, E> {
    #[inline(always)]
    fn step(&mut self, other: S::Cell, length: u32) {
        self.labelled_step(other, length, 0);
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn labelled_step(&mut self, other: S::Cell, length: u32, label: u8) {
        let cost = self.mover.cost(self.grid, self.entered.unwrap_or(other), length);
        self.edges.add_labelled(other, cost, label);
    }
}

/// Receives edges that cost their length, and passes each on with its cost at one weight.
struct Scaled<'a, E> {
    edges: &'a mut E,
    weight: u32,
}

impl<C, E: Edges<C, u32>> Edges<C, u32> for Scaled<'_, E> {
    #[inline(always)]
    fn add_labelled(&mut self, to: C, length: u32, label: u8) {
        self.edges.add_labelled(to, weighted(length, self.weight), label);
    }

    #[inline(always)]
    fn via(&self) -> u8 {
        self.edges.via()
    }

    fn charge(&mut self, work: u32) {
        self.edges.charge(work);
    }
}

/// A grid as a graph whose edges come from the successor function `E`.
pub(crate) struct SearchGraph<'a, S: Shape, E>(pub &'a Grid<S>, pub E);

impl<S: Shape, E: Successors<S>> Graph for SearchGraph<'_, S, E> {
    type Node = S::Cell;
    type Cost = u32;

    #[inline(always)]
    fn successors(&self, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>) {
        self.1.list(self.0, cell, edges);
    }

    #[inline]
    fn revision(&self) -> u64 {
        self.0.revision()
    }
}

impl<S: Shape, E: Successors<S>> FixedCapacity for SearchGraph<'_, S, E> {
    #[inline]
    fn capacity(&self) -> usize {
        self.0.capacity()
    }

    #[inline(always)]
    fn index(&self, cell: S::Cell) -> usize {
        self.0.index(cell)
    }

    #[inline(always)]
    fn node(&self, index: usize) -> S::Cell {
        self.0.node(index)
    }
}
