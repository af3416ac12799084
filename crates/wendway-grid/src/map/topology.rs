//! What a grid asks of its shape: which steps lead from a cell, given the walls around the cell.
//!
//! The rest of the crate is written once, over these traits. The `shapes` module implements them.

use wendway_core::Edges;
pub use wendway_graph::internal::Way;

use crate::geometry::shape::Geometry;
use crate::map::mover::Mover;
use crate::{Area, Grid, GridCell, GridError};

/// The label of an edge that is a link. Label 0 means none, and shapes label their steps with higher
/// numbers.
pub(crate) const LINK: u8 = 1;

/// The shape of a [`Grid`]'s cells, with the rules for moving between them: [`Square`](crate::Square),
/// [`Hex`](crate::Hex) or [`Voxel`](crate::Voxel). The trait is not for other types.
pub trait Shape: Topology<Self::Cell> {
    /// [`Cell`](crate::Cell) or [`Cell3`](crate::Cell3).
    type Cell: GridCell;
}

/// The part of a shape's code that reads a grid. Lengths are in units of [`STEP`](crate::STEP).
pub trait Topology<C: GridCell>: Geometry<C> {
    /// Whether an agent can be in this open cell.
    #[inline(always)]
    fn supports(_grid: &Grid<Self>, _cell: C) -> bool
    where
        Self: Shape<Cell = C>,
    {
        true
    }

    /// Visits the other end and the length of each step that `mover` can take from `cell`
    /// ([`Way::Out`]) or into `cell` ([`Way::In`]). The mover must be able to be in `cell`.
    fn steps<M: Mover>(grid: &Grid<Self>, mover: M, cell: C, way: Way, visit: &mut impl Visit<C>)
    where
        Self: Shape<Cell = C>;

    /// Whether an agent can cover all of `area` at once: no thin wall or cliff runs through it.
    fn is_unbroken(_grid: &Grid<Self>, _area: Area<C>) -> bool
    where
        Self: Shape<Cell = C>,
    {
        true
    }

    /// How many buckets of the open list one step spans, in a search of
    /// [`plain_edges`](Self::plain_edges).
    fn buckets_per_step(&self) -> u32;

    /// The price of an expansion, in the ticks of a [`Meter`](wendway_core::internal::Meter): with
    /// [`plain_edges`](Self::plain_edges), with weights on a plain grid, and for any agent of one cell.
    fn expansion_prices(&self) -> [u32; 3];

    /// Whether a search should pass its goal to [`plain_edges`](Self::plain_edges), to break ties.
    fn needs_steering(&self) -> bool {
        false
    }

    /// Adds a pruned set of a cell's edges, which is enough to find a cheapest path to anywhere on a
    /// plain grid (one with no heights, barriers or links). The edge that heads for `towards` comes
    /// last, and so is tried first.
    fn plain_edges(grid: &Grid<Self>, cell: C, towards: Option<C>, edges: &mut impl Edges<C, u32>)
    where
        Self: Shape<Cell = C>;

    /// Whether `cell` and its neighbours are all of one kind, so that
    /// [`plain_edges`](Self::plain_edges) serves here even for an agent with weights.
    #[inline(always)]
    fn is_surrounded_by_one_kind(_grid: &Grid<Self>, _cell: C) -> bool
    where
        Self: Shape<Cell = C>,
    {
        false
    }

    /// Adds the edges of jump point search, if the shape has it.
    #[inline(always)]
    fn jump_edges(grid: &Grid<Self>, cell: C, _goal: C, edges: &mut impl Edges<C, u32>)
    where
        Self: Shape<Cell = C>,
    {
        Self::plain_edges(grid, cell, None, edges);
    }

    /// Whether jump point search is likely to be faster than A* for long queries on this plain grid.
    fn favours_jumps(_grid: &Grid<Self>) -> bool
    where
        Self: Shape<Cell = C>,
    {
        false
    }

    /// The first step back along a search's edge, from its end `from` towards its start `to`, and how
    /// many times that step repeats.
    #[inline(always)]
    fn way_back(&self, from: C, to: C) -> ([i32; 3], i32) {
        (crate::cell::offset(from, to), 1)
    }

    /// Updates the shape's own tables for the cells of `area`, whose neighbour masks must already be up
    /// to date.
    fn refresh(_grid: &mut Grid<Self>, _area: Area<C>)
    where
        Self: Shape<Cell = C>,
    {
    }

    /// A copy of the shape and its own tables.
    fn try_clone(&self) -> Result<Self, GridError> {
        Ok(self.clone())
    }

    /// The memory that the shape's own tables take.
    fn memory_bytes(&self) -> usize {
        0
    }
}

/// Receives the steps that a shape lists. Unlike a closure, an implementation can insist on being
/// inlined into the code for each direction.
pub trait Visit<C> {
    fn step(&mut self, cell: C, length: u32);

    /// Receives a step with its label, by which [`Topology::plain_edges`] prunes the steps that may
    /// follow.
    #[inline(always)]
    fn labelled_step(&mut self, cell: C, length: u32, _label: u8) {
        self.step(cell, length);
    }
}

impl<C, F: FnMut(C, u32)> Visit<C> for F {
    #[inline(always)]
    fn step(&mut self, cell: C, length: u32) {
        self(cell, length);
    }
}

/// Adds each step as an edge that costs its length.
pub(crate) struct Unweighted<'a, E>(pub &'a mut E);

impl<C, E: Edges<C, u32>> Visit<C> for Unweighted<'_, E> {
    #[inline(always)]
    fn step(&mut self, cell: C, length: u32) {
        self.0.add(cell, length);
    }
}
