//! `astar` from the `pathfinding` crate, given every advantage: `u32` cell ids, integer costs, and
//! a successor iterator over precomputed move masks that does not allocate.

use std::time::Instant;

use wendway_core::internal::{StepCosts, directions};
use wendway_core::{Cell, Direction, FixedCapacity};
use wendway_grid::{STEP, SquareGrid};

#[derive(Debug)]
pub(crate) struct Yardstick {
    /// Rows are a power of two apart, so that an id splits into x and y without a division.
    row_bits: u32,
    masks: Vec<u8>,
    steps: [(i32, u32); 8],
    costs: StepCosts,
}

impl Yardstick {
    pub(crate) fn new(grid: &SquareGrid) -> Self {
        let row_bits = grid.width().next_power_of_two().ilog2();
        let costs = StepCosts::new(grid.rules(), STEP, 2885);
        let steps = Direction::ALL.map(|direction| {
            let (x, y) = direction.offset();
            (
                x + (y << row_bits),
                if direction.is_diagonal() { costs.diagonal } else { costs.straight },
            )
        });
        let mut yardstick =
            Self { row_bits, masks: vec![0; grid.height() << row_bits], steps, costs };
        for cell in (0..grid.capacity()).map(|index| grid.node(index)) {
            let id = yardstick.id(cell);
            let legal = Direction::ALL
                .into_iter()
                .filter(|&direction| grid.can_step(cell, cell.neighbour(direction)));
            yardstick.masks[id as usize] = legal.map(Direction::bit).sum();
        }
        yardstick
    }

    pub(crate) fn find(&self, from: Cell, to: Cell) -> Option<(Vec<u32>, u32)> {
        self.find_weighted(from, to, |_, length| length)
    }

    /// The sum of every cell's cost to `goal`.
    pub(crate) fn flood(&self, goal: Cell, cost: impl Fn(u32, u32) -> u32) -> u64 {
        let cost = &cost;
        let field = pathfinding::prelude::dijkstra_all(&self.id(goal), |&id| {
            self.steps(id).map(move |(next, length)| (next, cost(id, length)))
        });
        field.values().map(|&(_, cost)| u64::from(cost)).sum()
    }

    /// `cost` takes the cell entered and the step's length, and is never below the length.
    pub(crate) fn find_weighted(
        &self,
        from: Cell,
        to: Cell,
        cost: impl Fn(u32, u32) -> u32,
    ) -> Option<(Vec<u32>, u32)> {
        let goal = self.id(to);
        self.search(from, to, cost, |id| id == goal)
    }

    /// Heads for `to`, and stops at the first cell that `is_end`.
    #[inline(always)]
    fn search(
        &self,
        from: Cell,
        to: Cell,
        cost: impl Fn(u32, u32) -> u32,
        mut is_end: impl FnMut(u32) -> bool,
    ) -> Option<(Vec<u32>, u32)> {
        let column = (1 << self.row_bits) - 1;
        pathfinding::prelude::astar(
            &self.id(from),
            |&id| self.steps(id).map(|(next, length)| (next, cost(next, length))),
            |&id| {
                self.costs.distance(
                    (id & column).abs_diff(to.x as u32),
                    (id >> self.row_bits).abs_diff(to.y as u32),
                )
            },
            |&id| is_end(id),
        )
    }

    #[inline(always)]
    fn steps(&self, id: u32) -> impl Iterator<Item = (u32, u32)> {
        directions(self.masks[id as usize]).map(move |direction| {
            let (step, length) = self.steps[direction as usize];
            (id.wrapping_add_signed(step), length)
        })
    }

    pub(crate) fn id(&self, cell: Cell) -> u32 {
        (cell.y << self.row_bits | cell.x) as u32
    }
}

/// The milliseconds that the yardstick takes, at best, to expand `count` cells on its way between two
/// cells.
pub fn time_to_expand(grid: &SquareGrid, from: Cell, to: Cell, count: u32) -> f64 {
    let yardstick = Yardstick::new(grid);
    let time = |_| {
        let (mut taken, began) = (0, Instant::now());
        let is_end = |_| {
            taken += 1;
            taken > count
        };
        assert!(yardstick.search(from, to, |_, length| length, is_end).is_some());
        began.elapsed().as_secs_f64() * 1e3
    };
    (0..25).map(time).fold(f64::INFINITY, f64::min)
}
