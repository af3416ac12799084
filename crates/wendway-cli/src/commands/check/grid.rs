//! Checking queries on a square grid.

use std::time::Instant;

use anyhow::Result;
use wendway_formats::Query;
use wendway_grid::{Area, Cell, Corners, GridSearch, Moves, Options, SquareGrid};

use super::Outcome;

/// Files round their lengths, some to two places.
pub(super) const TOLERANCE: [f64; 2] = [0.006, 1e-5];

pub(super) fn runner(
    grid: &SquareGrid,
    options: Options<'_>,
) -> Result<impl FnMut(&Query) -> Result<Outcome>> {
    let (mut search, mut waypoints) =
        (GridSearch::new(grid)?, vec![Cell::default(); grid.open_count()]);
    Ok(move |query: &Query| {
        let began = Instant::now();
        let is_found = search.run(grid, query.from, query.to, options)?.is_found();
        if is_found {
            search.write_waypoints(grid, &mut waypoints)?;
        }
        let (time, path) = (began.elapsed(), is_found.then(|| search.path(grid)).transpose()?);
        let found = path.map(|path| (path.cost(), is_legal(grid, options, query, path.cells())));
        Ok(Outcome { time, algorithm: search.algorithm().unwrap_or_default().to_string(), found })
    })
}

/// Works from the rules and the walls alone, not from the tables that the search used.
fn is_legal(grid: &SquareGrid, options: Options<'_>, query: &Query, cells: &[Cell]) -> bool {
    let (rules, overhang) = (grid.rules(), options.size as i32 - 1);
    let is_passable = |cell: Cell| {
        options
            .weights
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
    (cells.first(), cells.last()) == (Some(&query.from), Some(&query.to))
        && cells.iter().copied().all(fits)
        && cells.array_windows().all(is_step)
}
