//! The graphs that a grid's searches run on. They have the same nodes, and differ in their edges.

use wendway_core::{Edges, FixedCapacity, Graph};

use crate::geometry::cost::weighted;
use crate::map::mover::Mover;
use crate::map::topology::{LINK, Visit, Way};
use crate::{Grid, Shape};

/// A choice of edges between a grid's cells.
pub(crate) trait Successors<S: Shape> {
    fn list(&self, grid: &Grid<S>, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>);
}

/// Every step and link that an agent can take.
pub(crate) struct Forwards<M>(pub M);

/// Those, reversed, for searching from the goal.
pub(crate) struct Backwards<M>(pub M);

/// Enough edges to find a best path on a uniform grid.
pub(crate) struct Pruned;

/// The same edges, with the one that heads for a cell to be tried first.
pub(crate) struct Steered<C>(pub C);

/// The edges of jump point search for a cell.
pub(crate) struct Jumps<C>(pub C);

impl<S: Shape, M: Mover> Successors<S> for Forwards<M> {
    #[inline(always)]
    fn list(&self, grid: &Grid<S>, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>) {
        Priced { grid, mover: self.0, entered: None, edges }.list(cell, Way::Out);
    }
}

impl<S: Shape, M: Mover> Successors<S> for Backwards<M> {
    #[inline(always)]
    fn list(&self, grid: &Grid<S>, cell: S::Cell, edges: &mut impl Edges<S::Cell, u32>) {
        Priced { grid, mover: self.0, entered: Some(cell), edges }.list(cell, Way::In);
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

/// Turns steps into edges, at what they cost the agent.
struct Priced<'a, S: Shape, M, E> {
    grid: &'a Grid<S>,
    mover: M,
    /// The cell that every step enters, when they are listed backwards.
    entered: Option<S::Cell>,
    edges: &'a mut E,
}

impl<S: Shape, M: Mover, E: Edges<S::Cell, u32>> Priced<'_, S, M, E> {
    #[inline(always)]
    fn list(mut self, cell: S::Cell, way: Way) {
        let (grid, mover) = (self.grid, self.mover);
        if M::PLAIN && S::is_amid_one_kind(grid, cell) {
            return S::plain_edges(
                grid,
                cell,
                None,
                &mut Scaled { edges: self.edges, weight: mover.weight(grid, cell) },
            );
        }
        S::steps(grid, mover, cell, way, &mut self);
        if !M::PLAIN {
            grid.each_link(mover, cell, way, |other, cost| {
                let surcharge = mover.surcharge(grid, self.entered.unwrap_or(other));
                self.edges.add_labelled(other, cost.saturating_add(surcharge), LINK);
            });
            self.edges.charge(mover.size() as u32 - 1);
        }
    }
}

impl<S: Shape, M: Mover, E: Edges<S::Cell, u32>> Visit<S::Cell> for Priced<'_, S, M, E> {
    #[inline(always)]
    fn step(&mut self, other: S::Cell, length: u32) {
        self.labelled_step(other, length, 0);
    }

    #[inline(always)]
    fn labelled_step(&mut self, other: S::Cell, length: u32, label: u8) {
        let cost = self.mover.cost(self.grid, self.entered.unwrap_or(other), length);
        self.edges.add_labelled(other, cost, label);
    }
}

/// Takes edges that cost their length, and passes them on at one weight.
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

/// A grid with its edges replaced.
pub(crate) struct Rewired<'a, S: Shape, E>(pub &'a Grid<S>, pub E);

impl<S: Shape, E: Successors<S>> Graph for Rewired<'_, S, E> {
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

impl<S: Shape, E: Successors<S>> FixedCapacity for Rewired<'_, S, E> {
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
