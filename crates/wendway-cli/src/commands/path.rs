//! `wendway path` and `wendway demo`: one query, drawn.

use std::fmt::Write;

use anyhow::{Context, Result, bail};
use serde_json::json;
use wendway_formats::GridFile;
use wendway_grid::{
    AnyCell, Cell, GridError, GridSearch, Options, Path, SquareGrid, Status, Weights,
};

use super::Report;
use crate::arguments::QueryArguments;
use crate::draw::{self, Scene};
use crate::files;

pub fn demo(query: &QueryArguments) -> Result<Report> {
    let (letters, weights) = query.search.rules.terrain()?;
    let file = wendway_formats::read_terrain(
        include_bytes!("demo.txt"),
        query.search.rules.rules(),
        &letters,
    )?;
    solve("the demo level", &file, &weights, query)
}

pub fn path(map: &std::path::Path, query: &QueryArguments) -> Result<Report> {
    let (file, weights) = files::read_map(map, &query.search.rules)?;
    solve(&map.display().to_string(), &file, &weights, query)
}

fn solve(name: &str, file: &GridFile, weights: &Weights, query: &QueryArguments) -> Result<Report> {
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
    let options =
        query.search.options(weights).with_partial(query.partial).with_smooth(query.smooth);
    let (status, path) = match search.run(grid, from, to, options) {
        Ok(Status::Found) => ("found", Some(search.path(grid)?)),
        Ok(Status::Unreachable) if query.partial && grid.can_stop(from, options)? => {
            ("partial", Some(search.path(grid)?))
        }
        Ok(Status::Unreachable) => ("unreachable", None),
        Ok(_) => bail!("{name}: {}", GridError::CostOverflow),
        Err(error @ GridError::OffGrid { cell, .. }) => {
            bail!(
                "{name}: the {} {error}",
                if cell == AnyCell::of(from) { "start" } else { "goal" }
            )
        }
        Err(error) => return Err(error.into()),
    };
    let cells = path.as_ref().map_or(&[][..], Path::cells);
    let algorithm = search.algorithm().unwrap_or_default().to_string();
    let expanded = search.counters().expanded;

    let scene = Scene {
        grid,
        weights,
        search: Some(&search),
        size: options.size,
        path: cells,
        ends: Some((from, to)),
    };
    if let Some(picture) = &query.picture.file {
        picture.write(&scene)?;
    }
    let mut text = draw::for_terminal(&scene);
    if status != "found" {
        writeln!(text, "No path from {from} to {to}: {}.", obstacle(grid, options, from, to)?)?;
    }
    if let (Some(path), Some(end)) = (&path, cells.last()) {
        let unit = if query.smooth { "straight legs" } else { "steps" };
        let (kind, steps) =
            (if status == "found" { "Path" } else { "Partial path" }, cells.len() - 1);
        writeln!(
            text,
            "{kind} from {from} to {end}: {steps} {unit}, length {:.3}, cost {:.3}",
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

fn obstacle(grid: &SquareGrid, options: Options<'_>, from: Cell, to: Cell) -> Result<String> {
    let mut blocked = Vec::new();
    for (end, cell) in [("start", from), ("goal", to)] {
        if !grid.is_open(cell) {
            blocked.push(format!("the {end} is blocked by a wall"));
        } else if !grid.can_stop(cell, options)? {
            blocked.push(format!("the {end} is blocked for this agent"));
        }
    }
    Ok(match (blocked.is_empty(), grid.may_connect(from, to)) {
        (false, _) => blocked.join(", and "),
        (true, false) => "they are in separate regions".to_owned(),
        (true, true) => "this agent cannot get through".to_owned(),
    })
}
