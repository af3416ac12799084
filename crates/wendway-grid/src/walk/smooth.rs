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
    /// The path's cells, from its end to its start. Indices elsewhere count from the start.
    backwards: Vec<PathCell<C>>,
    /// How many of the search's nodes have had their cells listed, and the last of those nodes.
    listed: Option<(usize, C)>,
    /// How many cells, from the start, have their cost and links filled in. It is 0 until all are listed.
    measured: usize,
    bends: Vec<Bend>,
    /// The furthest cell that a line from the last bend is known to reach, and that line's cost.
    reached: Bend,
    /// The nearest cell that a line from the last bend is known not to reach.
    missed: Option<usize>,
}

impl<C: GridCell> Smoother<C> {
    /// Forgets the last path. The next is given to [`list`](Self::list).
    pub fn reset(&mut self) {
        self.backwards.clear();
        self.bends.clear();
        (self.listed, self.measured) = (None, 0);
    }

    pub fn is_listing(&self) -> bool {
        self.measured == 0
    }

    /// The node at which listing must go on, and how many nodes come before it.
    pub fn next_to_list(&self) -> Option<(usize, C)> {
        self.listed.map(|(count, cell)| (count - 1, cell))
    }

    /// Lists the path's cells until the step's budget is spent. `nodes` are the search's, from the end
    /// towards the start, beginning with [`next_to_list`](Self::next_to_list) if there is one.
    pub fn list<S: Shape<Cell = C>>(
        &mut self,
        grid: &Grid<S>,
        nodes: impl Iterator<Item = Node<C>>,
        meter: &mut Meter,
    ) -> Result<(), GridError> {
        let mut later = None;
        for (before, node) in (self.next_to_list().map_or(0, |next| next.0)..).zip(nodes) {
            // Each edge is listed with both its ends, so the end that two edges share is taken off first.
            self.backwards.pop();
            for node in retrace::cells(grid, later.into_iter().chain([node])) {
                push(&mut self.backwards, PathCell { node, cost: LineCost::default(), links: 0 })?;
                meter.spend(LISTED_CELL_PRICE * u64::from(later.is_some()));
            }
            self.listed = Some((before + 1, node.cell));
            if later.replace(node).is_some() && !meter.has_credit() {
                return Ok(());
            }
        }
        self.measured = 1;
        Ok(())
    }

    /// The path's cell of this number, counted from the start.
    fn cell(&self, number: usize) -> PathCell<C> {
        self.backwards[self.backwards.len() - 1 - number]
    }

    /// Works out what the path costs as far as its next cell.
    fn measure_next<S: Shape<Cell = C>>(
        &mut self,
        grid: &Grid<S>,
        mover: &Profile,
        meter: &mut Meter,
    ) {
        let (before, node) = (self.cell(self.measured - 1), self.cell(self.measured).node);
        let leg = if node.by_link {
            meter.spend(LISTED_CELL_PRICE);
            None
        } else {
            line_cost(grid, mover, before.node.cell, node.cell, meter)
        };
        let leg =
            leg.unwrap_or_else(|| LineCost::flat(grid.true_cost(mover, before.node.cell, node)));
        let place = self.backwards.len() - 1 - self.measured;
        self.backwards[place] = PathCell {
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
        while self.measured < self.backwards.len() {
            if !meter.has_credit() {
                return Ok(false);
            }
            self.measure_next(grid, mover, meter);
        }
        if self.bends.is_empty() {
            self.bend_at((0, LineCost::default()))?;
        }
        let last = self.backwards.len() - 1;
        while let Some(&(bend, leg)) = self.bends.last().filter(|bend| bend.0 < last) {
            if !meter.has_credit() {
                return Ok(false);
            }
            meter.spend(LISTED_CELL_PRICE);
            let (reached, reached_cost) = self.reached;
            let mut line = |from: usize, to: usize, most: LineCost| {
                let (from, to) = (self.cell(from), self.cell(to));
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
                match line(bend, further, self.cell(further).cost - self.cell(bend).cost) {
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

    /// The smoothed path's bends from its end to its start, without the first `skipped` of those.
    pub fn bends_backwards(&self, skipped: usize) -> impl ExactSizeIterator<Item = Node<C>> {
        self.bends[..self.bends.len() - skipped].iter().rev().map(|bend| self.cell(bend.0).node)
    }

    pub fn cost(&self) -> f64 {
        self.bends.iter().fold(0.0, |sum, bend| sum + bend.1.by_steps)
    }

    /// Adds a bend, and starts the search for the next bend from the following cell.
    fn bend_at(&mut self, bend: Bend) -> Result<(), GridError> {
        if bend.0 + 1 < self.backwards.len() {
            let step = self.cell(bend.0 + 1).cost - self.cell(bend.0).cost;
            (self.reached, self.missed) = ((bend.0 + 1, step), None);
        }
        push(&mut self.bends, bend)
    }
}
