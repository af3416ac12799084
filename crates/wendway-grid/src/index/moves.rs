//! One agent's moves on a grid, as an index reads them.

use alloc::vec::Vec;

use wendway_core::{Cell, Direction};

use crate::geometry::cost::{saturate, weighted};
use crate::geometry::shape::Geometry;
use crate::hierarchy::Moves;
use crate::map::mover::Mover;
use crate::map::topology::Way;
use crate::profile::Profile;
use crate::shapes::as_square;
use crate::{Grid, STEP, Shape, SquareGrid};

pub(super) struct AgentMoves<'a, S: Shape>(pub &'a Grid<S>, pub &'a Profile);

impl<S: Shape> AgentMoves<'_, S> {
    /// The least that any move costs for each [`STEP`] of distance. A link's cost does not depend on the weights.
    #[inline]
    fn least_weight(&self) -> u64 {
        let Self(grid, profile) = self;
        match grid.links.is_empty() {
            true => profile.lightest.into(),
            false if grid.links.has_shortcuts() => 0,
            false => profile.lightest.min(STEP).into(),
        }
    }

    #[inline(always)]
    fn visit_steps(
        &self,
        mover: impl Mover,
        cell: S::Cell,
        way: Way,
        visit: &mut dyn FnMut(u32, u32),
    ) {
        let grid = self.0;
        S::steps(grid, mover, cell, way, &mut |other, length| {
            let entered = if way == Way::Out { other } else { cell };
            visit(grid.lattice.index(other) as u32, mover.cost(grid, entered, length));
        });
    }
}

impl<S: Shape> Moves for AgentMoves<'_, S> {
    fn size(&self) -> [u32; 2] {
        [self.0.width() as u32, self.0.height() as u32]
    }

    fn is_symmetric(&self) -> bool {
        self.1.is_unweighted() && self.0.is_plain() && self.0.shape.is_symmetric()
    }

    fn allows(&self, cell: u32) -> bool {
        self.1.can_be(self.0, self.0.lattice.cell(cell as usize))
    }

    fn visit(&self, cell: u32, way: Way, visit: &mut dyn FnMut(u32, u32)) {
        let (&Self(grid, profile), cell) = (self, self.0.lattice.cell(cell as usize));
        if let Some(mover) = profile.simple(grid) {
            return self.visit_steps(mover, cell, way, visit);
        }
        self.visit_steps(profile, cell, way, visit);
        grid.each_link(profile, cell, way, |other, cost| {
            visit(grid.lattice.index(other) as u32, cost)
        });
    }

    fn visit_links(&self, cell: u32, way: Way, visit: &mut dyn FnMut(u32)) {
        self.0.links.other_ends(way, cell as usize).for_each(visit);
    }

    fn link_cost(&self, from: u32, to: u32) -> Option<u32> {
        self.0.links.cost(from as usize, to as usize)
    }

    fn cheapest_link(&self) -> u32 {
        self.0.links.cheapest()
    }

    fn least_cost(&self, from: u32, to: u32) -> u32 {
        let [from, to] = [from, to].map(|index| self.0.lattice.cell(index as usize));
        saturate(u64::from(self.0.distance(from, to)) * self.least_weight() / u64::from(STEP))
    }

    fn rule_out(&self, ends: [u32; 2], most: u32, cells: &[u32], verdicts: &mut Vec<bool>) {
        let (grid, cell) = (self.0, |index| self.0.lattice.cell(index as usize));
        let longest = (u64::from(most) * u64::from(STEP)).checked_div(self.least_weight());
        let ([from, to], longest) = (ends.map(cell), longest.unwrap_or(u64::MAX));
        let length = |by| u64::from(grid.distance(from, by)) + u64::from(grid.distance(by, to));
        verdicts.extend(cells.iter().map(|&index| length(cell(index)) > longest));
    }

    fn bend_between(&self, ends: [u32; 2], cost: u32, next: Option<u32>) -> Option<u32> {
        let grid = as_square(self.0).filter(|grid| grid.is_plain())?;
        let cell = |index| grid.lattice.cell(index as usize);
        let bend = match self.1.simple(grid) {
            Some(mover) => bend_between(grid, mover, ends.map(cell), cost, next.map(cell)),
            None => bend_between(grid, self.1, ends.map(cell), cost, next.map(cell)),
        };
        bend.map(|bend| grid.lattice.index(bend) as u32)
    }
}

/// [`Moves::bend_between`], on a plain square grid.
fn bend_between(
    grid: &SquareGrid,
    mover: impl Mover,
    [from, to]: [Cell; 2],
    cost: u32,
    next: Option<Cell>,
) -> Option<Cell> {
    let (across, down, weight) = (to.x - from.x, to.y - from.y, mover.weight(grid, to));
    let diagonals = if grid.shape.has_diagonals() { across.abs().min(down.abs()) } else { 0 };
    let first = match diagonals {
        0 => (across, 0),
        _ => (across.signum() * diagonals, down.signum() * diagonals),
    };
    // Each run is the offset of its step, and its number of steps.
    let mut runs = [first, (across - first.0, down - first.1)]
        .map(|(x, y)| ((x.signum(), y.signum()), x.abs().max(y.abs())));
    let price = |((x, y), steps): ((i32, i32), i32)| {
        let length = grid.shape.distance([x.unsigned_abs(), y.unsigned_abs(), 0]);
        steps as u64 * u64::from(weighted(length, weight))
    };
    if price(runs[0]) + price(runs[1]) != cost.into() {
        return None;
    }
    if next.is_some_and(|next| ((next.x - to.x).signum(), (next.y - to.y).signum()) == runs[0].0) {
        runs.reverse();
    }
    let walk = |start: Cell, (offset, steps): ((i32, i32), i32)| {
        let heading = Direction::ALL.into_iter().find(|heading| heading.offset() == offset);
        (0..steps).try_fold(start, |at, _| {
            let moves = grid.shape.moves.after(0)[grid.passable_around(mover, at) as usize];
            let next = at.neighbour(heading.filter(|heading| moves & heading.bit() != 0)?);
            (mover.weight(grid, next) == weight).then_some(next)
        })
    };
    let by = |first, second| walk(from, first).filter(|&bend| walk(bend, second).is_some());
    by(runs[0], runs[1]).or_else(|| by(runs[1], runs[0]))
}
