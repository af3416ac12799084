//! `wendway path` and `wendway demo`: one query, drawn.

mod grid;
mod mesh;

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use wendway_formats::Map;

use super::Report;
use crate::arguments::QueryArguments;
use crate::files;

/// What a query found, on any kind of map.
struct Answer {
    drawing: String,
    ends: [String; 2],
    /// Why the goal was not reached, if it was not.
    obstacle: Option<String>,
    route: Option<Route>,
    algorithm: String,
    expanded: u64,
}

struct Route {
    points: Vec<Value>,
    ends: [String; 2],
    /// What the way from one point to the next is called.
    part: &'static str,
    length: f64,
    cost: f64,
}

pub fn demo(query: &QueryArguments) -> Result<Report> {
    solve(Path::new("the demo level"), include_bytes!("demo.txt"), query)
}

pub fn path(map: &Path, query: &QueryArguments) -> Result<Report> {
    solve(map, &files::load(map)?, query)
}

fn solve(path: &Path, bytes: &[u8], query: &QueryArguments) -> Result<Report> {
    let loaded = files::read_map(path, bytes, &query.search.reading)?;
    let Answer { drawing: mut text, ends: [from, to], obstacle, route, algorithm, expanded } =
        match &loaded.map {
            Map::Square(grid) => grid::solve(&loaded, grid, query),
            Map::Mesh(mesh) => mesh::solve(&loaded, mesh, query),
            _ => Err(loaded.beyond_reach()),
        }?;
    if let Some(obstacle) = &obstacle {
        writeln!(text, "No path from {from} to {to}: {obstacle}.")?;
    }
    if let Some(Route { points, ends: [from, to], part, length, cost }) = &route {
        let (kind, count) =
            (if obstacle.is_none() { "Path" } else { "Partial path" }, points.len() - 1);
        let plural = if count == 1 { "" } else { "s" };
        writeln!(
            text,
            "{kind} from {from} to {to}: {count} {part}{plural}, length {length:.3}, cost {cost:.3}"
        )?;
    }
    writeln!(text, "Algorithm {algorithm}, {expanded} nodes expanded")?;
    let status = match (&obstacle, &route) {
        (None, _) => "found",
        (_, Some(_)) => "partial",
        _ => "unreachable",
    };
    let json = json!({
        "status": status,
        "length": route.as_ref().map(|route| route.length),
        "cost": route.as_ref().map(|route| route.cost),
        "points": route.map_or_else(Vec::new, |route| route.points),
        "expanded": expanded,
        "algorithm": algorithm,
    });
    Ok(Report { text, json, success: obstacle.is_none() })
}
