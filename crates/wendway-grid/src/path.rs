//! A path that has been found: its cells, positions, length and cost.

pub(crate) mod retrace;

use alloc::vec::Vec;

use wendway_core::{Cell, Point, math};

use crate::geometry::cost::to_steps;
use crate::map::mover::Mover;
use crate::memory::collected;
use crate::vector::{length, zip};
use crate::{Grid, GridCell, GridError, Shape};

/// A cell of a path, or of a search's tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<C> {
    pub cell: C,
    /// Whether the path reaches this cell by a link, rather than by steps.
    pub by_link: bool,
}

/// A path on a grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Path<C = Cell> {
    cells: Vec<C>,
    points: Vec<Point>,
    links: Vec<usize>,
    length: f64,
    cost: f64,
}

impl<C: GridCell> Path<C> {
    /// Builds a path from `nodes`, which run from the end to the start. If no `cost` is given,
    /// consecutive nodes must be one step or link apart, and the cost is summed from those.
    pub(crate) fn new<S: Shape<Cell = C>>(
        grid: &Grid<S>,
        mover: impl Mover,
        nodes: impl Iterator<Item = Node<C>>,
        cost: Option<f64>,
    ) -> Result<Self, GridError> {
        let mut nodes = collected(nodes)?;
        nodes.reverse();
        let legs = || nodes.array_windows().map(|&[from, to]| (from.cell, to));
        let walked =
            legs().filter(|(_, to)| !to.by_link).map(|(from, to)| grid.span(mover, from, to.cell));
        let stepped = || {
            legs()
                .map(|(from, to)| grid.true_cost(mover, from, to))
                .fold(0.0, |sum, cost| sum + cost)
        };
        Ok(Self {
            cells: collected(nodes.iter().map(|node| node.cell))?,
            points: collected(nodes.iter().map(|node| grid.middle_of(mover, node.cell)))?,
            links: collected(
                legs().enumerate().filter_map(|(at, (_, to))| to.by_link.then_some(at)),
            )?,
            length: walked.fold(0.0, |sum, length| sum + length),
            cost: cost.unwrap_or_else(stepped),
        })
    }

    /// Every cell from the start to the end, or if the path is smoothed, its bends.
    pub fn cells(&self) -> &[C] {
        &self.cells
    }

    /// Consumes the path and returns its [`cells`](Self::cells).
    pub fn into_cells(self) -> Vec<C> {
        self.cells
    }

    /// Where the agent's middle is at each of the [`cells`](Self::cells), at the height of the ground.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Consumes the path and returns its [`points`](Self::points), as a
    /// [`Follower`](wendway_core::Follower) takes them.
    pub fn into_points(self) -> Vec<Point> {
        self.points
    }

    /// The indices in [`cells`](Self::cells) from which the path goes on by a link.
    pub fn links(&self) -> &[usize] {
        &self.links
    }

    /// The distance walked, in world units. Links add nothing.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The cost, where a straight step of weight 1 is 1. The cost is worked out from true lengths, not
    /// from the whole numbers that the search used.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}

impl<S: Shape> Grid<S> {
    /// The distance in the world between the agent's positions at two cells.
    fn span(&self, mover: impl Mover, from: S::Cell, to: S::Cell) -> f64 {
        let [x, y, z] = zip(self.shape.centre(to), self.shape.centre(from), |to, from| to - from);
        length(self.frame.displacement([x, y, z + self.rise(mover, from, to)]))
    }

    /// The cost in steps of one step or link, without the rounding of lengths that a search uses.
    pub(crate) fn true_cost(
        &self,
        mover: impl Mover,
        from: S::Cell,
        Node { cell: to, by_link }: Node<S::Cell>,
    ) -> f64 {
        let link =
            self.links.cost(self.lattice.index(from), self.lattice.index(to)).filter(|_| by_link);
        let step = || {
            let level = if self.shape.costs_true_lengths() {
                math::sqrt(self.shape.separation(from, to) as f64)
            } else {
                1.0
            };
            level * self.slope_factor(mover, from, to) * to_steps(mover.weight(self, to))
        };
        link.map_or_else(step, to_steps) + to_steps(mover.surcharge(self, to))
    }
}
