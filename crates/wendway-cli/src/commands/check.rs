//! `wendway check`: a scenario file's queries against its recorded lengths.

mod grid;
mod mesh;

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressIterator;
use serde_json::json;
use wendway_formats::{Map, Query, read_mesh_scenario, read_scenario};

use super::Report;
use crate::arguments::SearchArguments;
use crate::files;

/// How many wrong queries the text lists.
const MOST_LISTED: usize = 10;

/// What one query gave.
struct Outcome {
    time: Duration,
    algorithm: String,
    /// The length of the path, and whether it is legal.
    found: Option<(f64, bool)>,
}

pub fn check(map: &Path, scenario: &Path, arguments: &SearchArguments) -> Result<Report> {
    let began = Instant::now();
    let loaded = files::read_map(map, &files::load(map)?, &arguments.reading)?;
    match &loaded.map {
        Map::Square(map) => {
            let runner = grid::runner(map, arguments.for_grid(&loaded.weights)?)?;
            tally(
                scenario,
                began.elapsed(),
                &files::read(scenario, |bytes| read_scenario(bytes, map))?,
                grid::TOLERANCE,
                runner,
            )
        }
        Map::Mesh(map) => {
            let runner = mesh::runner(map, arguments.for_mesh(&loaded.weights)?)?;
            tally(
                scenario,
                began.elapsed(),
                &files::read(scenario, read_mesh_scenario)?,
                mesh::TOLERANCE,
                runner,
            )
        }
        _ => Err(loaded.beyond_reach()),
    }
}

/// A length may be off by the first of `tolerance`, and the second times itself.
fn tally<End: Display>(
    scenario: &Path,
    build: Duration,
    queries: &[Query<End>],
    tolerance: [f64; 2],
    mut run: impl FnMut(&Query<End>) -> Result<Outcome>,
) -> Result<Report> {
    let (mut text, mut wrong, mut time, mut excess) = (String::new(), 0, Duration::ZERO, 0.0);
    let mut answered = BTreeMap::new();
    for query in queries.iter().progress() {
        let outcome = run(query)?;
        time += outcome.time;
        *answered.entry(outcome.algorithm).or_insert(0_usize) += 1;
        excess += outcome
            .found
            .zip(query.length)
            .filter(|pair| pair.1 > 0.0)
            .map_or(0.0, |((found, _), length)| found / length - 1.0);
        let fault = match (outcome.found, query.length) {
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
