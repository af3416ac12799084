//! The graph that jump point search searches.
//!
//! It follows the same canonical moves as grid A*, but passes over every cell where the path has no
//! reason to turn (Harabor and Grastien, "Improving Jump Point Search", 2014). An edge is a *sweep*
//! followed by a straight jump, either of which may be empty. A sweep is diagonal, or on a four-way
//! grid north or south, and from each of its cells two straight jumps set out.

use wendway_core::internal::directions;
use wendway_core::{Cell, Direction, Edges};

use super::grid::{SquareGrid, Successors};

/// The most steps in one sweep. With `stops::REACH` it bounds the work of an expansion.
const SWEEP_REACH: u32 = 64;
/// How many steps of a sweep take about as long as one expansion of A*.
const STEPS_PER_UNIT_OF_WORK: u32 = 4;

pub(super) struct Jumps {
    goal: Cell,
}

/// Straight jumps in one direction, from a cell that may move.
#[derive(Clone, Copy)]
struct Ray {
    along: Direction,
    from: usize,
    goal: usize,
}

impl Jumps {
    pub(super) fn new(goal: Cell) -> Self {
        Self { goal }
    }

    #[inline(always)]
    fn ray(&self, grid: &SquareGrid, along: Direction, from: Cell) -> Ray {
        Ray { along, from: grid.stops.bit(along, from), goal: grid.stops.bit(along, self.goal) }
    }

    #[inline(always)]
    fn sweep(
        &self,
        grid: &SquareGrid,
        mut cell: Cell,
        heading: Direction,
        edges: &mut impl Edges<Cell, u32>,
    ) {
        let sides = if heading.is_diagonal() {
            [heading as u8 % 4, (heading as u8 + 1) % 4].map(Direction::from_index)
        } else {
            [Direction::East, Direction::West]
        };
        let expected = heading.bit() | sides[0].bit() | sides[1].bit();
        let shifts = sides.map(|along| grid.stops.shift(along, heading.offset()));
        let mut rays = sides.map(|along| self.ray(grid, along, cell));
        let moves_by_neighbours = grid.moves.after(heading.label());
        let mut index = grid.cells.index(cell);
        let mut steps = 0;
        loop {
            steps += 1;
            cell = cell.neighbour(heading);
            index = index.wrapping_add_signed(grid.cells.step(heading));
            let cost = steps * grid.cost_of(heading);
            let moves = moves_by_neighbours[usize::from(grid.cells.around(index))];
            if moves & !expected != 0 || cell == self.goal || steps == SWEEP_REACH {
                edges.add_labelled(cell, cost, heading.label());
                break;
            }
            for (ray, shift) in rays.iter_mut().zip(shifts) {
                ray.from = ray.from.wrapping_add_signed(shift);
                ray.jump(grid, cell, cost, edges);
            }
            if moves & heading.bit() == 0 {
                break;
            }
        }
        edges.charge(steps / STEPS_PER_UNIT_OF_WORK);
    }
}

impl Ray {
    /// Adds the edge, if any, that jumps from `cell`, which it has cost `cost` to come to.
    #[inline(always)]
    fn jump(&self, grid: &SquareGrid, cell: Cell, cost: u32, edges: &mut impl Edges<Cell, u32>) {
        let scan = grid.stops.scan(self.from);
        let to_goal = self.goal.wrapping_sub(self.from);
        if scan.goes_on | (to_goal <= scan.steps) {
            let steps = scan.steps.min(to_goal) as i32;
            let (x, y) = self.along.offset();
            let end = Cell::new(cell.x + x * steps, cell.y + y * steps);
            edges.add_labelled(end, cost + steps as u32 * grid.costs.straight, self.along.label());
        }
    }
}

impl Successors for Jumps {
    #[inline]
    fn list(&self, grid: &SquareGrid, cell: Cell, edges: &mut impl Edges<Cell, u32>) {
        let moves =
            grid.moves.after(edges.via())[usize::from(grid.cells.around(grid.cells.index(cell)))];
        let straight = grid.jump_directions();
        for along in directions(moves & straight) {
            self.ray(grid, along, cell).jump(grid, cell, 0, edges);
        }
        for heading in directions(moves & !straight) {
            self.sweep(grid, cell, heading, edges);
        }
    }
}
