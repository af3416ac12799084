//! Path smoothing: straightening a path of steps into lines at any angle.
//!
//! From each bend the smoother tries a long straight line. If that line fails, a galloping search
//! (doubling, then halving) finds a far cell of the path that a line can reach. The result never costs
//! more than the original path, but need not be the shortest path at any angle.

mod shortcut;

use alloc::vec::Vec;

use wendway_core::internal::Meter;

use self::shortcut::{LineCost, has_room_along, line_cost};
use crate::memory::push;
use crate::path::{Node, retrace};
use crate::profile::Profile;
use crate::{Grid, GridCell, GridError, Shape};

/// How many cells ahead the first line from a bend goes. Only the start tries the path's end at once,
/// since doing so from every bend would take quadratic time.
const FIRST_LINE_CELLS: usize = 64;

/// The price of listing one cell of the path, in a [`Meter`]'s ticks.
const LISTED_CELL_PRICE: u64 = 15;

/// A cell of the path before smoothing.
#[derive(Clone, Copy, Debug)]
struct PathCell<C> {
    node: Node<C>,
    /// What the path costs from its start to this cell.
    cost: LineCost,
    /// How many links the path takes before this cell. A line may not skip a link.
    links: u32,
}

/// The end of a straight line of the smoothed path, as an index into the original cells, and the line's
/// cost.
type Bend = (usize, LineCost);

/// Smooths one path, in slices of work.
#[derive(Clone, Debug, Default)]
pub(crate) struct Smoother<C> {
    path: Vec<PathCell<C>>,
    /// How many cells of `path`, from the start, have their cost and links filled in.
    measured: usize,
    bends: Vec<Bend>,
    /// The furthest cell that a line from the last bend is known to reach, and that line's cost.
    reached: Bend,
    /// The nearest cell that a line from the last bend is known not to reach.
    missed: Option<usize>,
}

impl<C: GridCell> Smoother<C> {
    /// Begins to smooth the path through a search's `nodes`, which run from the end to the start.
    pub fn start<S: Shape<Cell = C>>(
        &mut self,
        grid: &Grid<S>,
        nodes: impl Iterator<Item = Node<C>>,
        meter: &mut Meter,
    ) -> Result<(), GridError> {
        self.path.clear();
        self.bends.clear();
        retrace::cells(grid, nodes).try_for_each(|node| {
            push(&mut self.path, PathCell { node, cost: LineCost::default(), links: 0 })
        })?;
        self.path.reverse();
        self.measured = 1;
        meter.spend(self.path.len() as u64 * LISTED_CELL_PRICE);
        Ok(())
    }

    /// Works out what the path costs as far as its next cell.
    fn measure_next<S: Shape<Cell = C>>(
        &mut self,
        grid: &Grid<S>,
        mover: &Profile,
        meter: &mut Meter,
    ) {
        let (before, node) = (self.path[self.measured - 1], self.path[self.measured].node);
        let leg = if node.by_link {
            meter.spend(LISTED_CELL_PRICE);
            None
        } else {
            line_cost(grid, mover, before.node.cell, node.cell, meter)
        };
        let leg =
            leg.unwrap_or_else(|| LineCost::flat(grid.true_cost(mover, before.node.cell, node)));
        self.path[self.measured] = PathCell {
            node,
            cost: before.cost + leg,
            links: before.links + u32::from(node.by_link),
        };
        self.measured += 1;
    }

    /// Smooths until the step's budget is spent, and returns whether the whole path is done.
    pub fn step<S: Shape<Cell = C>>(
        &mut self,
        grid: &Grid<S>,
        mover: &Profile,
        meter: &mut Meter,
    ) -> Result<bool, GridError> {
        while self.measured < self.path.len() {
            if !meter.has_credit() {
                return Ok(false);
            }
            self.measure_next(grid, mover, meter);
        }
        if self.bends.is_empty() {
            self.bend_at((0, LineCost::default()))?;
        }
        let last = self.path.len() - 1;
        while let Some(&(bend, leg)) = self.bends.last().filter(|bend| bend.0 < last) {
            if !meter.has_credit() {
                return Ok(false);
            }
            meter.spend(LISTED_CELL_PRICE);
            let (path, (reached, reached_cost)) = (&self.path, self.reached);
            let mut line = |from: usize, to: usize, most: LineCost| {
                let (from, to) = (path[from], path[to]);
                let cost = (from.links == to.links)
                    .then(|| line_cost(grid, mover, from.node.cell, to.node.cell, meter));
                cost.flatten().filter(|cost| {
                    cost.is_within(most)
                        && has_room_along(grid, mover, from.node.cell, to.node.cell, meter)
                })
            };
            let further = match self.missed {
                None if bend == 0 => last,
                None => (2 * reached - bend).max(bend + FIRST_LINE_CELLS).min(last),
                Some(missed) => (2 * reached - bend).min((reached + missed) / 2),
            };
            if further > reached {
                match line(bend, further, path[further].cost - path[bend].cost) {
                    Some(cost) => self.reached = (further, cost),
                    None => self.missed = Some(further),
                }
                continue;
            }
            // If a line from the bend before last reaches the new bend, the last bend is not needed.
            let earlier = self.bends.len().checked_sub(2).map(|at| self.bends[at].0);
            if let Some(cost) =
                earlier.and_then(|earlier| line(earlier, reached, leg + reached_cost))
            {
                self.bends.pop();
                self.reached = (reached, cost);
            }
            self.bend_at(self.reached)?;
        }
        Ok(true)
    }

    pub fn bends_backwards(&self) -> impl Iterator<Item = Node<C>> {
        self.bends.iter().rev().map(|bend| self.path[bend.0].node)
    }

    pub fn cost(&self) -> f64 {
        self.bends.iter().fold(0.0, |sum, bend| sum + bend.1.by_steps)
    }

    /// Adds a bend, and starts the search for the next bend from the following cell.
    fn bend_at(&mut self, bend: Bend) -> Result<(), GridError> {
        if let Some([here, next, ..]) = self.path.get(bend.0..) {
            (self.reached, self.missed) = ((bend.0 + 1, next.cost - here.cost), None);
        }
        push(&mut self.bends, bend)
    }
}
