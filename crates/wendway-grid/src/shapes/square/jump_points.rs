//! The successors of a cell in jump point search.
//!
//! The search follows the same canonical moves as grid A*, but passes over every cell where the path
//! has no reason to turn (Harabor and Grastien, "Improving Jump Point Search", 2014). An edge is a
//! *sweep* followed by a straight jump, either of which may be empty. A sweep is the paper's diagonal
//! jump, and on a four-way grid runs north or south. Two straight jumps set out from each cell of a
//! sweep.

use wendway_core::internal::directions;
use wendway_core::{Cell, Direction, Edges};

use super::jump_table::MAX_JUMP;
use crate::{STEP, SquareGrid};

/// The most steps in one sweep. This limit and [`MAX_JUMP`] bound the work of an expansion.
const MAX_SWEEP: u32 = 32;
/// How many steps of a sweep take about as long as an expansion that has no sweep.
const STEPS_PER_EXPANSION: u32 = 4;

/// Adds the edges that leave `cell` in a search for `goal`.
#[inline(always)]
pub(super) fn list(grid: &SquareGrid, cell: Cell, goal: Cell, edges: &mut impl Edges<Cell, u32>) {
    debug_assert!(grid.is_plain(), "the jump table knows only walls");
    let moves = grid.canonical_moves(cell, edges.via());
    let to_goal = (goal.x - cell.x, goal.y - cell.y);
    for along in directions(moves & grid.shape.jump_directions()) {
        jump(grid, cell, along, to_goal, edges);
    }
    for heading in directions(moves & !grid.shape.jump_directions()) {
        sweep(grid, cell, heading, to_goal, edges);
    }
}

/// Jumps straight from the cell being expanded. Only such a jump can meet the goal, because a sweep
/// stops when it comes level with the goal.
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
    let bit = grid.shape.jump_table.bit(along, cell);
    let turns = grid.shape.jump_table.leads_to_jump_point(bit);
    if turns | (goal != usize::MAX) {
        let stop = grid.shape.jump_table.steps_to_stop(bit);
        let steps = stop.min(goal).min(MAX_JUMP);
        if turns | (steps < stop) {
            add_jump(grid, cell, 0, along, steps, edges);
        }
    }
}

/// Sweeps from the cell being expanded. Adds an edge for each side jump that finds a jump point, and
/// one for the sweep's last cell if the search must go on from there.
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
    // The sweep ends on the goal's row or column, so that its side jumps need not look for the goal.
    let most = if to_goal_lane > 0 { MAX_SWEEP.min(to_goal_lane as u32) } else { MAX_SWEEP };
    let expected = heading.bit() | sides[0].bit() | sides[1].bit();
    let moves_by_neighbours = grid.shape.moves.after(heading.label());
    let [mut left, mut right] = sides.map(|along| Side {
        along,
        bit: grid.shape.jump_table.bit(along, from),
        shift: grid.shape.jump_table.shift(along, (x, y)),
    });
    let mut index = grid.lattice.index(from);
    let stride = x as isize + y as isize * grid.width() as isize;
    let (mut steps, mut jumps) = (0, 0);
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
        jumps += left.step(grid, cell, cost, edges);
        jumps += right.step(grid, cell, cost, edges);
        if moves & heading.bit() == 0 {
            break;
        }
    }
    // A side jump ends at a far cell, whose record is seldom in the cache.
    edges.charge(steps / STEPS_PER_EXPANSION + jumps);
}

/// The straight jumps that set out from one side of a sweep.
struct Side {
    along: Direction,
    bit: usize,
    shift: isize,
}

impl Side {
    /// Follows the sweep on to `cell`, which the sweep has reached for `cost`, and jumps from there.
    /// Returns how many edges that adds.
    #[inline(always)]
    fn step(
        &mut self,
        grid: &SquareGrid,
        cell: Cell,
        cost: u32,
        edges: &mut impl Edges<Cell, u32>,
    ) -> u32 {
        self.bit = self.bit.wrapping_add_signed(self.shift);
        debug_assert_eq!(
            self.bit,
            grid.shape.jump_table.bit(self.along, cell),
            "a side must keep pace with its sweep"
        );
        if grid.shape.jump_table.leads_to_jump_point(self.bit) {
            add_jump(
                grid,
                cell,
                cost,
                self.along,
                grid.shape.jump_table.steps_to_stop(self.bit).min(MAX_JUMP),
                edges,
            );
            return 1;
        }
        0
    }
}

/// Adds the edge that reaches `cell` for `cost`, and then goes `steps` further in a straight line.
#[cfg_attr(not(optimize_for_size), inline(always))]
fn add_jump(
    grid: &SquareGrid,
    cell: Cell,
    cost: u32,
    along: Direction,
    steps: usize,
    edges: &mut impl Edges<Cell, u32>,
) {
    let (x, y) = along.offset();
    let end = Cell::new(cell.x + x * steps as i32, cell.y + y * steps as i32);
    debug_assert!(grid.is_open(end), "the jump table must agree with the walls");
    edges.add_labelled(end, cost + steps as u32 * STEP, along.label());
}
