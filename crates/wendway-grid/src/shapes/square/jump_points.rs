//! The graph that jump point search searches.
//!
//! It follows the same canonical moves as grid A*, but passes over every cell where the path has no
//! reason to turn (Harabor and Grastien, "Improving Jump Point Search", 2014). An edge is a *sweep*
//! followed by a straight jump, either of which may be empty. A sweep is diagonal, or on a four-way
//! grid north or south, and from each of its cells two straight jumps set out.

use wendway_core::internal::directions;
use wendway_core::{Cell, Direction, Edges};

use super::jump_table::REACH;
use crate::{STEP, SquareGrid};

/// The most steps in one sweep. With [`REACH`] it bounds the work of an expansion.
const SWEEP_REACH: u32 = 32;
/// How many steps of a sweep take about as long as one expansion of A*.
const STEPS_PER_UNIT_OF_WORK: u32 = 4;

#[inline(always)]
pub(super) fn list(grid: &SquareGrid, cell: Cell, goal: Cell, edges: &mut impl Edges<Cell, u32>) {
    let moves = grid.canonical_moves(cell, edges.via());
    let to_goal = (goal.x - cell.x, goal.y - cell.y);
    for along in directions(moves & grid.shape.jump_directions()) {
        jump(grid, cell, along, to_goal, edges);
    }
    for heading in directions(moves & !grid.shape.jump_directions()) {
        sweep(grid, cell, heading, to_goal, edges);
    }
}

/// A straight jump from the node itself, which is the only kind that can meet the goal.
#[inline(always)]
fn jump(
    grid: &SquareGrid,
    cell: Cell,
    along: Direction,
    to_goal: (i32, i32),
    edges: &mut impl Edges<Cell, u32>,
) {
    let (x, y) = along.offset();
    let (ahead, aside) = (to_goal.0 * x + to_goal.1 * y, to_goal.0 * y - to_goal.1 * x);
    let goal = if (aside == 0) & (ahead > 0) { ahead as usize } else { usize::MAX };
    let bit = grid.shape.stops.bit(along, cell);
    let turns = grid.shape.stops.leads_to_turn(bit);
    if turns | (goal != usize::MAX) {
        let stop = grid.shape.stops.steps_to_stop(bit);
        let steps = stop.min(goal).min(REACH);
        if turns | (steps < stop) {
            land(cell, 0, along, steps, edges);
        }
    }
}

#[inline(always)]
fn sweep(
    grid: &SquareGrid,
    from: Cell,
    heading: Direction,
    to_goal: (i32, i32),
    edges: &mut impl Edges<Cell, u32>,
) {
    let (x, y) = heading.offset();
    let sides = grid.shape.sides(heading);
    let to_goal_lane =
        if heading.is_diagonal() { (to_goal.0 * x).min(to_goal.1 * y) } else { to_goal.1 * y };
    // Ending level with the goal spares the jumps on the way from looking out for it.
    let most = if to_goal_lane > 0 { SWEEP_REACH.min(to_goal_lane as u32) } else { SWEEP_REACH };
    let expected = heading.bit() | sides[0].bit() | sides[1].bit();
    let moves_by_neighbours = grid.shape.moves.after(heading.label());
    let [mut left, mut right] = sides.map(|along| Side {
        along,
        bit: grid.shape.stops.bit(along, from),
        shift: grid.shape.stops.shift(along, (x, y)),
    });
    let mut index = grid.lattice.index(from);
    let stride = x as isize + y as isize * grid.width() as isize;
    let mut steps = 0;
    loop {
        steps += 1;
        index = index.wrapping_add_signed(stride);
        let cell = Cell::new(from.x + x * steps as i32, from.y + y * steps as i32);
        let cost = steps * grid.shape.length(heading);
        let moves = moves_by_neighbours[grid.around(index) as usize];
        if moves & !expected != 0 || steps == most {
            edges.add_labelled(cell, cost, heading.label());
            break;
        }
        left.step(grid, cell, cost, edges);
        right.step(grid, cell, cost, edges);
        if moves & heading.bit() == 0 {
            break;
        }
    }
    edges.charge(steps / STEPS_PER_UNIT_OF_WORK);
}

/// The straight jumps that set out from one side of a sweep.
struct Side {
    along: Direction,
    bit: usize,
    shift: isize,
}

impl Side {
    /// Follows the sweep on to `cell`, which it has cost `cost` to come to, and jumps from there.
    #[inline(always)]
    fn step(
        &mut self,
        grid: &SquareGrid,
        cell: Cell,
        cost: u32,
        edges: &mut impl Edges<Cell, u32>,
    ) {
        self.bit = self.bit.wrapping_add_signed(self.shift);
        if grid.shape.stops.leads_to_turn(self.bit) {
            land(
                cell,
                cost,
                self.along,
                grid.shape.stops.steps_to_stop(self.bit).min(REACH),
                edges,
            );
        }
    }
}

/// Adds the edge that comes to `cell` for `cost`, and then goes `steps` in a straight line.
#[inline(always)]
fn land(cell: Cell, cost: u32, along: Direction, steps: usize, edges: &mut impl Edges<Cell, u32>) {
    let (x, y) = along.offset();
    let end = Cell::new(cell.x + x * steps as i32, cell.y + y * steps as i32);
    edges.add_labelled(end, cost + steps as u32 * STEP, along.label());
}
