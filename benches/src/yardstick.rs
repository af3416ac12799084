//! `astar` from the `pathfinding` crate, given every advantage: `u32` cell ids, integer costs, and
//! a successor iterator over precomputed move masks that does not allocate.

use wendway_core::internal::{StepCosts, directions};
use wendway_core::{Cell, Direction, FixedCapacity};
use wendway_grid::SquareGrid;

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
        let costs = StepCosts::fine(grid.rules());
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
            let legal =
                Direction::ALL.into_iter().filter(|&direction| grid.can_step(cell, direction));
            yardstick.masks[id as usize] = legal.map(Direction::bit).sum();
        }
        yardstick
    }

    pub(crate) fn find(&self, from: Cell, to: Cell) -> Option<(Vec<u32>, u32)> {
        let goal = self.id(to);
        let column = (1 << self.row_bits) - 1;
        pathfinding::prelude::astar(
            &self.id(from),
            |&id| {
                directions(self.masks[id as usize]).map(move |direction| {
                    let (step, cost) = self.steps[direction as usize];
                    (id.wrapping_add_signed(step), cost)
                })
            },
            |&id| {
                self.costs.distance(
                    (id & column).abs_diff(to.x as u32),
                    (id >> self.row_bits).abs_diff(to.y as u32),
                )
            },
            |&id| id == goal,
        )
    }

    fn id(&self, cell: Cell) -> u32 {
        (cell.y << self.row_bits | cell.x) as u32
    }
}
