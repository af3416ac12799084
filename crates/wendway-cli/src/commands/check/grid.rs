//! What makes a path on a square grid right.

use wendway::{Corners, Moves, PathOptions};
use wendway_grid::{Area, Cell, SquareGrid};

/// Files round their lengths, some to two places.
pub(super) const TOLERANCE: [f64; 2] = [0.006, 1e-5];

/// Works from the rules and the walls alone, not from the tables that the search used.
pub(super) fn is_legal(
    grid: &SquareGrid,
    options: &PathOptions,
    [start, goal]: [Cell; 2],
    cells: &[Cell],
) -> bool {
    let (rules, overhang) = (grid.rules(), options.size as i32 - 1);
    let is_passable = |cell: Cell| {
        options
            .weights
            .as_ref()
            .zip(grid.kind(cell))
            .is_none_or(|(weights, kind)| weights.get(kind).is_finite())
    };
    let fits = |cell: Cell| {
        Area::<Cell>::new(cell, (cell.x + overhang, cell.y + overhang))
            .cells()
            .all(|cell| grid.is_open(cell) && is_passable(cell))
    };
    let is_step = |&[from, to]: &[Cell; 2]| {
        let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)].map(fits);
        match (from.x.abs_diff(to.x), from.y.abs_diff(to.y), rules.corners) {
            (0, 1, _) | (1, 0, _) => true,
            _ if rules.moves == Moves::Four => false,
            (1, 1, Corners::Always) => true,
            (1, 1, Corners::One) => sides.contains(&true),
            (1, 1, _) => sides == [true; 2],
            _ => false,
        }
    };
    (cells.first(), cells.last()) == (Some(&start), Some(&goal))
        && cells.iter().copied().all(fits)
        && cells.array_windows().all(is_step)
}
