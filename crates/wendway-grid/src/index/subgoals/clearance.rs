//! Whether the leg between two cells is free of walls. A *leg* is a sweep followed by a straight run.

use alloc::vec::Vec;

use wendway_core::internal::directions;
use wendway_core::{Cell, Direction};
use wendway_graph::internal::{Allowance, Pace, Refusal, bytes_of};

use crate::SquareGrid;
use crate::geometry::shape::Geometry;
use crate::shapes::square::jump_table::{JumpTable, MAX_JUMP};

/// Each cell's clearances: how many steps, up to 255, a sweep can take from the cell at each heading.
#[derive(Clone, Debug)]
pub(super) struct Clearances(Vec<[u8; 4]>);

impl Clearances {
    pub async fn new(
        grid: &SquareGrid,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        let mut clearances = pace.filled(allowance, [0_u8; 4], grid.lattice.len()).await?;
        for heading in headings(grid) {
            for row in 0..grid.height() {
                for cell in row_against_sweep(grid, heading, row) {
                    if grid.canonical_moves(cell, 0) & heading.bit() != 0 {
                        let beyond =
                            clearances[grid.lattice.index(cell.neighbour(heading))][slot(heading)];
                        clearances[grid.lattice.index(cell)][slot(heading)] =
                            beyond.saturating_add(1);
                    }
                }
                pace.spend(4 * grid.width() as u64).await;
            }
        }
        Ok(Self(clearances))
    }

    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.0)
    }

    /// Whether the leg between two open cells is free of walls.
    #[inline(always)]
    pub fn is_clear(&self, grid: &SquareGrid, from: Cell, to: Cell) -> bool {
        let (heading, steps) = sweep_of(grid, from, to);
        steps.min(255) <= self.clearance(grid, from, heading)
            && self.is_clear_beyond(grid, from, to)
    }

    /// The rest of [`is_clear`](Self::is_clear): checks the sweep after its first 255 steps, and then
    /// the straight run.
    fn is_clear_beyond(&self, grid: &SquareGrid, from: Cell, to: Cell) -> bool {
        let (heading, steps) = sweep_of(grid, from, to);
        let mut done = 255;
        while done < steps {
            if self.clearance(grid, ahead(from, heading, done), heading) < (steps - done).min(255) {
                return false;
            }
            done += 255;
        }
        let mut at = ahead(from, heading, steps);
        let (along, mut left) = match (to.x - at.x, to.y - at.y) {
            (across, 0) => {
                (if across > 0 { Direction::East } else { Direction::West }, across.abs())
            }
            (_, down) => (if down > 0 { Direction::South } else { Direction::North }, down.abs()),
        };
        while left > 0 && grid.is_open(at) {
            let steps = steps_to_stop(&grid.shape.jump_table, at, along);
            (at, left) = (ahead(at, along, steps), left - steps);
        }
        left <= 0
    }

    /// How many steps, up to 255, a sweep with this heading can take from `cell`.
    #[inline(always)]
    pub fn clearance(&self, grid: &SquareGrid, cell: Cell, heading: Direction) -> i32 {
        self.0[grid.lattice.index(cell)][slot(heading)].into()
    }
}

/// Whether, on a grid with no walls, a cheapest path from `from` to `to` could pass through `by`.
#[inline]
pub(super) fn is_on_the_way(grid: &SquareGrid, [from, by, to]: [Cell; 3]) -> bool {
    grid.distance(from, by) + grid.distance(by, to) == grid.distance(from, to)
}

/// The cell where the leg from `from` to `to` stops sweeping and starts its straight run.
#[inline]
pub(super) fn bend(grid: &SquareGrid, from: Cell, to: Cell) -> Cell {
    let (heading, steps) = sweep_of(grid, from, to);
    ahead(from, heading, steps)
}

/// The cells of one row. Rows are counted so that a cell comes after its neighbour in the direction `heading`.
#[inline]
pub(super) fn row_against_sweep(
    grid: &SquareGrid,
    heading: Direction,
    row: usize,
) -> impl Iterator<Item = Cell> + use<> {
    let y = if heading.offset().1 < 0 { row } else { grid.height() - 1 - row };
    (0..grid.width() as i32).map(move |x| Cell::new(x, y as i32))
}

/// Where a sweep's heading is stored in an array of four.
#[inline(always)]
pub(super) fn slot(direction: Direction) -> usize {
    direction as usize % 4
}

/// The directions in which sweeps run on this grid.
#[inline]
pub(super) fn headings(grid: &SquareGrid) -> impl Iterator<Item = Direction> + use<> {
    directions(if grid.shape.has_diagonals() { 0xF0 } else { 0x0F & !grid.shape.jump_directions() })
}

/// The heading of a leg's sweep, and the sweep's number of steps.
#[inline(always)]
fn sweep_of(grid: &SquareGrid, from: Cell, to: Cell) -> (Direction, i32) {
    use Direction::*;
    let (across, down) = (to.x - from.x, to.y - from.y);
    if grid.shape.has_diagonals() {
        let quarter = usize::from(across < 0) + 2 * usize::from(down < 0);
        ([SouthEast, SouthWest, NorthEast, NorthWest][quarter], across.abs().min(down.abs()))
    } else {
        (if down < 0 { North } else { South }, down.abs())
    }
}

#[inline(always)]
pub(super) fn ahead(cell: Cell, direction: Direction, steps: i32) -> Cell {
    let (x, y) = direction.offset();
    Cell::new(cell.x + x * steps, cell.y + y * steps)
}

/// The number of steps from `from` to the jump table's next stop, however far away the stop is.
#[inline]
pub(super) fn steps_to_stop(jump_table: &JumpTable, from: Cell, along: Direction) -> i32 {
    let (bit, mut passed) = (jump_table.bit(along, from), 0);
    loop {
        match jump_table.steps_to_stop(bit + passed) {
            steps @ ..=MAX_JUMP => return (passed + steps) as i32,
            _ => passed += MAX_JUMP,
        }
    }
}
