//! Straightening a path into lines at any angle.
//!
//! From each bend it tries a long straight line, and failing that finds a far cell of the path
//! that a line can reach, by doubling and then halving. The result is never dearer than the path,
//! but need not be the shortest at any angle.

mod shortcut;

use alloc::vec::Vec;

use self::shortcut::{Price, has_room_along, price};
use crate::cell::offset;
use crate::memory::push;
use crate::profile::Profile;

use crate::path::{Node, retrace};
use crate::{Grid, GridCell, GridError, Shape};

/// How many cells ahead the first line from a bend goes. Trying the end from each would be quadratic.
const FIRST_REACH: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Stop<C> {
    node: Node<C>,
    /// What the path costs up to here, and how many links it takes.
    price: Price,
    links: u32,
}

/// The end of a straight leg, by its place among the stops, and the leg's price.
type Bend = (usize, Price);

#[derive(Clone, Debug, Default)]
pub(crate) struct Smoother<C> {
    stops: Vec<Stop<C>>,
    bends: Vec<Bend>,
    /// The furthest stop known to be in reach of the last bend, and the nearest known not to be.
    reached: Bend,
    missed: Option<usize>,
}

impl<C: GridCell> Smoother<C> {
    /// Takes a search's nodes, which run from the end to the start.
    pub fn start<S: Shape<Cell = C>>(
        &mut self,
        grid: &Grid<S>,
        mover: &Profile,
        nodes: impl Iterator<Item = Node<C>>,
    ) -> Result<(), GridError> {
        self.stops.clear();
        self.bends.clear();
        retrace::cells(grid, nodes).try_for_each(|node| {
            push(&mut self.stops, Stop { node, price: Price::default(), links: 0 })
        })?;
        self.stops.reverse();
        for at in 1..self.stops.len() {
            let (before, node) = (self.stops[at - 1], self.stops[at].node);
            let leg =
                if node.by_link { None } else { price(grid, mover, before.node.cell, node.cell) };
            let leg =
                leg.unwrap_or_else(|| Price::flat(grid.true_cost(mover, before.node.cell, node)));
            self.stops[at] = Stop {
                node,
                price: before.price + leg,
                links: before.links + u32::from(node.by_link),
            };
        }
        self.bend_at((0, Price::default()))
    }

    /// Returns whether it is done.
    pub fn step<S: Shape<Cell = C>>(
        &mut self,
        grid: &Grid<S>,
        mover: &Profile,
        budget: &mut u32,
    ) -> Result<bool, GridError> {
        let last = self.stops.len() - 1;
        while let Some(&(bend, leg)) = self.bends.last().filter(|bend| bend.0 < last) {
            if *budget == 0 {
                return Ok(false);
            }
            let (stops, (reached, price_reached)) = (&self.stops, self.reached);
            let mut line = |from: usize, to: usize, most: Price| {
                let (from, to) = (stops[from], stops[to]);
                let cells: u32 =
                    offset(from.node.cell, to.node.cell).iter().map(|gap| gap.unsigned_abs()).sum();
                *budget = budget.saturating_sub(1 + cells);
                let price = (from.links == to.links)
                    .then(|| price(grid, mover, from.node.cell, to.node.cell));
                price.flatten().filter(|price| {
                    price.is_within(most)
                        && has_room_along(grid, mover, from.node.cell, to.node.cell)
                })
            };
            let further = match self.missed {
                None if bend == 0 => last,
                None => (2 * reached - bend).max(bend + FIRST_REACH).min(last),
                Some(missed) => (2 * reached - bend).min((reached + missed) / 2),
            };
            if further > reached {
                match line(bend, further, stops[further].price - stops[bend].price) {
                    Some(price) => self.reached = (further, price),
                    None => self.missed = Some(further),
                }
                continue;
            }
            // The new bend may make the last one needless.
            let earlier = self.bends.len().checked_sub(2).map(|at| self.bends[at].0);
            if let Some(price) =
                earlier.and_then(|earlier| line(earlier, reached, leg + price_reached))
            {
                self.bends.pop();
                self.reached = (reached, price);
            }
            self.bend_at(self.reached)?;
        }
        Ok(true)
    }

    pub fn bends_backwards(&self) -> impl Iterator<Item = Node<C>> {
        self.bends.iter().rev().map(|bend| self.stops[bend.0].node)
    }

    pub fn cost(&self) -> f64 {
        self.bends.iter().fold(0.0, |sum, bend| sum + bend.1.cost)
    }

    fn bend_at(&mut self, bend: Bend) -> Result<(), GridError> {
        if let Some([here, next, ..]) = self.stops.get(bend.0..) {
            (self.reached, self.missed) = ((bend.0 + 1, next.price - here.price), None);
        }
        push(&mut self.bends, bend)
    }
}
