//! From a search's chain of nodes to cells, turning points and lengths.

use alloc::vec::Vec;
use core::f64::consts::SQRT_2;

use wendway_core::{Cell, Diagonal, Moves, Rules};

/// A path on a grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    cells: Vec<Cell>,
    length: f64,
    cost: f64,
}

impl Path {
    pub(super) fn new(rules: Rules, cells: Vec<Cell>) -> Self {
        let steps = (cells.len() - 1) as f64;
        let diagonals = cells
            .windows(2)
            .filter(|step| step[0].x != step[1].x && step[0].y != step[1].y)
            .count() as f64;
        let length = (steps - diagonals) + diagonals * SQRT_2;
        Self { cells, length, cost: if rules.diagonal == Diagonal::One { steps } else { length } }
    }

    /// Every cell, from the start to the end.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells, to keep.
    pub fn into_cells(self) -> Vec<Cell> {
        self.cells
    }

    /// The distance walked, in cells.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The cost under the grid's rules, where a straight step is 1.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}

/// The step that leads from `from` back towards its parent `to`, and how many times it repeats.
///
/// An edge sweeps and then jumps straight, so the way back runs straight first.
#[inline]
fn way_back(moves: Moves, from: Cell, to: Cell) -> ((i32, i32), i32) {
    let (x, y) = (to.x - from.x, to.y - from.y);
    let excess = if moves == Moves::Four && x != 0 { x.abs() } else { x.abs() - y.abs() };
    let step = (x.signum() * i32::from(excess >= 0), y.signum() * i32::from(excess <= 0));
    (step, if excess == 0 { x.abs() } else { excess.abs() })
}

/// Every cell of a chain of nodes. Both run from the end to the start.
#[inline]
pub(super) fn cells(moves: Moves, nodes: impl Iterator<Item = Cell>) -> impl Iterator<Item = Cell> {
    let mut nodes = nodes.peekable();
    let mut next = nodes.next();
    core::iter::from_fn(move || {
        let cell = next?;
        nodes.next_if_eq(&cell);
        next = nodes.peek().map(|&parent| {
            let ((x, y), _) = way_back(moves, cell, parent);
            Cell::new(cell.x + x, cell.y + y)
        });
        Some(cell)
    })
}

/// The ends of a chain of nodes, and the cells where it turns. Both run from the end to the start.
#[inline]
pub(super) fn waypoints(
    moves: Moves,
    nodes: impl Iterator<Item = Cell>,
) -> impl Iterator<Item = Cell> {
    let mut nodes = nodes.peekable();
    let mut next = nodes.next();
    let mut heading = (0, 0);
    core::iter::from_fn(move || {
        loop {
            let cell = next?;
            nodes.next_if_eq(&cell);
            let Some(&parent) = nodes.peek() else { return next.take() };
            let ((x, y), steps) = way_back(moves, cell, parent);
            next = Some(Cell::new(cell.x + x * steps, cell.y + y * steps));
            if core::mem::replace(&mut heading, (x, y)) != (x, y) {
                return Some(cell);
            }
        }
    })
}
