//! `wendway check`: a scenario file's queries against its recorded lengths.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::ProgressIterator;
use serde_json::json;
use wendway_formats::{Query, read_scenario};
use wendway_grid::{Area, Cell, Corners, GridSearch, Moves, Options, Path, SquareGrid};

use super::Report;
use crate::arguments::SearchArguments;
use crate::files;

/// How many wrong queries the text lists.
const MOST_LISTED: usize = 10;

pub fn check(
    map: &std::path::Path,
    scenario: &std::path::Path,
    arguments: &SearchArguments,
) -> Result<Report> {
    let began = Instant::now();
    let (file, weights) = files::read_map(map, &arguments.rules)?;
    let (grid, options) = (&file.grid, arguments.options(&weights));
    let mut search = GridSearch::new(grid).with_context(|| map.display().to_string())?;
    let build_ms = began.elapsed().as_secs_f64() * 1e3;
    let queries = files::read(scenario, |bytes| read_scenario(bytes, grid))?;

    let mut waypoints = vec![Cell::default(); grid.open_count()];
    let (mut text, mut wrong, mut time) = (String::new(), 0, Duration::ZERO);
    let mut answered = BTreeMap::new();
    for query in queries.iter().progress() {
        let began = Instant::now();
        let found = search.run(grid, query.from, query.to, options)?.is_found();
        if found {
            search.write_waypoints(grid, &mut waypoints)?;
        }
        time += began.elapsed();
        *answered.entry(search.algorithm().unwrap_or_default().to_string()).or_insert(0_usize) += 1;
        if let Some(fault) =
            fault(grid, options, query, found.then(|| search.path(grid)).transpose()?)
        {
            wrong += 1;
            if wrong <= MOST_LISTED {
                writeln!(
                    text,
                    "{}:{}: {} to {}: {fault}",
                    scenario.display(),
                    query.line,
                    query.from,
                    query.to
                )?;
            }
        }
    }

    let (count, mean_us) = (queries.len(), time.as_secs_f64() * 1e6 / queries.len() as f64);
    let shares: Vec<String> =
        answered.iter().map(|(name, count)| format!("{name} answered {count}")).collect();
    writeln!(text, "{count} queries, {wrong} wrong; {}", shares.join(", "))?;
    writeln!(text, "{mean_us:.2} µs per query, after {build_ms:.1} ms to load the map")?;
    let json = json!({
        "queries": count,
        "wrong": wrong,
        "mean_us": mean_us,
        "build_ms": build_ms,
        "algorithm": answered.iter().max_by_key(|(_, count)| **count).map(|(name, _)| name),
    });
    Ok(Report { text, json, success: wrong == 0 })
}

/// What is wrong with this answer to `query`, if anything.
fn fault(
    grid: &SquareGrid,
    options: Options<'_>,
    query: &Query,
    path: Option<Path>,
) -> Option<String> {
    match (path, query.length) {
        (None, None) => None,
        (None, Some(length)) => Some(format!("found no path, but the file says {length}")),
        (Some(path), None) => {
            Some(format!("found length {:.5}, but the file says there is no path", path.cost()))
        }
        (Some(path), Some(_)) if !is_legal(grid, options, query, path.cells()) => {
            Some("the path is illegal".to_owned())
        }
        // Files round their lengths, some to two places.
        (Some(path), Some(length)) => ((path.cost() - length).abs() > 0.006 + 1e-5 * length)
            .then(|| format!("found length {:.5}, but the file says {length}", path.cost())),
    }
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
