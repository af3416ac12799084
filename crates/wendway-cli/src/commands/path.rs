//! `wendway path` and `wendway demo`: one query, drawn.

use std::fmt::Write;

use anyhow::{Context, Result, bail};
use serde_json::json;
use wendway_formats::GridFile;
use wendway_grid::{Cell, GridError, GridSearch, Path, SquareGrid, Status};

use super::Report;
use crate::arguments::QueryArguments;
use crate::draw::{self, Scene};
use crate::files;

pub fn demo(query: &QueryArguments) -> Result<Report> {
    let file = wendway_formats::read_grid(include_bytes!("demo.txt"), query.search.rules.rules())?;
    solve("the demo level", &file, query)
}

pub fn path(map: &std::path::Path, query: &QueryArguments) -> Result<Report> {
    solve(&map.display().to_string(), &files::read_map(map, query.search.rules.rules())?, query)
}

fn solve(name: &str, file: &GridFile, query: &QueryArguments) -> Result<Report> {
    let grid = &file.grid;
    let from = query
        .from
        .or(file.start)
        .with_context(|| format!("{name}: no start is marked; give --from X,Y"))?;
    let to = query
        .to
        .or(file.goal)
        .with_context(|| format!("{name}: no goal is marked; give --to X,Y"))?;
    let mut search = GridSearch::new(grid).with_context(|| name.to_owned())?;
    let (status, path) =
        match search.run(grid, from, to, query.search.options().with_partial(query.partial)) {
            Ok(Status::Found) => ("found", Some(search.path(grid)?)),
            Ok(Status::Unreachable) if query.partial && grid.is_open(from) => {
                ("partial", Some(search.partial_path(grid)?))
            }
            Ok(Status::Unreachable) => ("unreachable", None),
            Ok(_) => bail!("{name}: {}", GridError::CostOverflow),
            Err(error @ GridError::OffGrid { cell, .. }) => {
                bail!("{name}: the {} {error}", if cell == from { "start" } else { "goal" })
            }
            Err(error) => return Err(error.into()),
        };
    let cells = path.as_ref().map_or(&[][..], Path::cells);
    let algorithm = search.algorithm().unwrap_or_default().to_string();
    let expanded = search.counters().expanded;

    let scene = Scene { grid, search: Some(&search), path: cells, ends: Some((from, to)) };
    if let Some(picture) = &query.picture.file {
        picture.write(&scene)?;
    }
    let mut text = draw::for_terminal(&scene);
    if status != "found" {
        writeln!(text, "No path from {from} to {to}: {}.", obstacle(grid, from, to))?;
    }
    if let (Some(path), Some(end)) = (&path, cells.last()) {
        let (kind, steps) =
            (if status == "found" { "Path" } else { "Partial path" }, cells.len() - 1);
        writeln!(
            text,
            "{kind} from {from} to {end}: {steps} steps, length {:.3}, cost {:.3}",
            path.length(),
            path.cost()
        )?;
    }
    writeln!(text, "Algorithm {algorithm}, {expanded} nodes expanded")?;
    let json = json!({
        "status": status,
        "points": cells.iter().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
        "length": path.as_ref().map(Path::length),
        "cost": path.as_ref().map(Path::cost),
        "expanded": expanded,
        "algorithm": algorithm,
    });
    Ok(Report { text, json, success: status == "found" })
}

fn obstacle(grid: &SquareGrid, from: Cell, to: Cell) -> &'static str {
    match (grid.is_open(from), grid.is_open(to)) {
        (false, false) => "the start and the goal are both blocked by walls",
        (false, true) => "the start is blocked by a wall",
        (true, false) => "the goal is blocked by a wall",
        (true, true) => "they are in separate regions",
    }
}
