//! `wendway check`: a scenario file's queries against its recorded lengths.

mod grid;
mod mesh;

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use indicatif::ProgressIterator;
use serde_json::json;
use wendway::MapRef;
use wendway_formats::{Query, read_mesh_scenario, read_scenario};
use wendway_grid::Cell;

use super::Report;
use crate::arguments::SearchArguments;
use crate::files;
use crate::search::{Ends, Searcher, cell_of};

/// How many wrong queries the text lists.
const MOST_LISTED: usize = 10;
const UNCHECKABLE: &str = "only square grids and navmeshes have scenario files to check";

pub fn check(input: &Path, scenario: &Path, arguments: &SearchArguments) -> Result<Report> {
    let (began, name) = (Instant::now(), || input.display().to_string());
    let map = files::read_map(input, &files::load(input, &arguments.reading)?, &arguments.reading)?;
    let options = arguments.options(&map)?;
    let mut searcher =
        Searcher::new(arguments.indexed(map, &options)?, options).with_context(name)?;
    let build = began.elapsed();
    let report = match searcher.map()?.view() {
        MapRef::Square(grid) => {
            let queries =
                files::read(scenario, &arguments.reading, |bytes| read_scenario(bytes, grid))?;
            let ends = |ends: [Cell; 2]| Ends::Cells(ends.map(|cell| (cell.x, cell.y).into()));
            tally(scenario, build, &queries, ends, grid::TOLERANCE, &mut searcher)
        }
        MapRef::Mesh(_) => {
            let queries = files::read(scenario, &arguments.reading, read_mesh_scenario)?;
            tally(scenario, build, &queries, Ends::Positions, mesh::TOLERANCE, &mut searcher)
        }
        _ => bail!("{}: {UNCHECKABLE}", name()),
    };
    Ok(report?.noting(searcher.map()?.notes()))
}

/// The length of a path as scenario files count it, and whether it is legal.
fn measure(searcher: &Searcher, ends: Ends, path: &wendway::Path) -> Result<(f64, bool)> {
    let options = &searcher.options;
    Ok(match (searcher.map()?.view(), ends) {
        (MapRef::Square(grid), Ends::Cells(ends)) => {
            let cells: Vec<Cell> = path.nodes.iter().copied().map(cell_of).collect();
            (path.cost, grid::is_legal(grid, options, ends.map(cell_of), &cells))
        }
        (MapRef::Mesh(mesh), Ends::Positions(ends)) => {
            (mesh::level_length(mesh, path), mesh::is_legal(mesh, options, ends, path))
        }
        _ => bail!(UNCHECKABLE),
    })
}

/// A length may be off by the first of `tolerance`, and the second times itself.
fn tally<End: Copy + Display>(
    scenario: &Path,
    build: Duration,
    queries: &[Query<End>],
    ends: impl Fn([End; 2]) -> Ends,
    tolerance: [f64; 2],
    searcher: &mut Searcher,
) -> Result<Report> {
    let (mut text, mut wrong, mut time, mut excess) = (String::new(), 0, Duration::ZERO, 0.0);
    let mut answered = BTreeMap::new();
    for query in queries.iter().progress() {
        let place = || format!("{}:{}", scenario.display(), query.line);
        let (ends, began) = (ends([query.from, query.to]), Instant::now());
        let path = searcher.find(ends).with_context(place)?;
        time += began.elapsed();
        *answered.entry(path.algorithm.to_string()).or_insert(0_usize) += 1;
        let found = path.is_found().then(|| measure(searcher, ends, &path)).transpose()?;
        excess += found
            .zip(query.length)
            .filter(|pair| pair.1 > 0.0)
            .map_or(0.0, |((found, _), length)| found / length - 1.0);
        let fault = match (found, query.length) {
            (None, None) => continue,
            (None, Some(length)) => format!("found no path, but the file says {length}"),
            (Some((found, _)), None) => {
                format!("found length {found:.5}, but the file says there is no path")
            }
            (Some((_, false)), _) => "the path is illegal".to_owned(),
            (Some((found, _)), Some(length))
                if (found - length).abs() <= tolerance[0] + tolerance[1] * length =>
            {
                continue;
            }
            (Some((found, _)), Some(length)) => {
                format!("found length {found:.5}, but the file says {length}")
            }
        };
        wrong += 1;
        if wrong <= MOST_LISTED {
            writeln!(text, "{}: {} to {}: {fault}", place(), query.from, query.to)?;
        }
    }

    let count = queries.len();
    let (mean_us, build_ms, mean_excess) =
        (time.as_secs_f64() * 1e6 / count as f64, build.as_secs_f64() * 1e3, excess / count as f64);
    let shares: Vec<String> =
        answered.iter().map(|(name, count)| format!("{name} answered {count}")).collect();
    writeln!(text, "{count} queries, {wrong} wrong; {}", shares.join(", "))?;
    if wrong > 0 {
        writeln!(
            text,
            "On average the lengths differ from the file's by {:+.2}%",
            mean_excess * 100.0
        )?;
    }
    writeln!(text, "{mean_us:.2} µs per query, after {build_ms:.1} ms to load the map")?;
    let json = json!({
        "queries": count,
        "wrong": wrong,
        "mean_us": mean_us,
        "mean_excess": mean_excess,
        "build_ms": build_ms,
        "algorithm": answered.iter().max_by_key(|(_, count)| **count).map(|(name, _)| name),
    });
    Ok(Report { text, json, success: wrong == 0 })
}
