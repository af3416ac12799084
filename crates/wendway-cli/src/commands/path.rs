//! `wendway path` and `wendway demo`: one query, drawn.

mod obstacle;

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use wendway::{Map, MapKind, MapRef, Node, PathStatus, Point, Space};
use wendway_grid::Cell;

use self::obstacle::obstacle;
use super::Report;
use crate::arguments::QueryArguments;
use crate::draw::{self, Scene};
use crate::files;
use crate::search::{Ends, Searcher, cell_of};

pub fn demo(query: &QueryArguments) -> Result<Report> {
    solve(Path::new("the demo level"), include_bytes!("demo.txt"), query)
}

pub fn path(map: &Path, query: &QueryArguments) -> Result<Report> {
    solve(map, &files::load(map, &query.search.reading)?, query)
}

fn solve(input: &Path, bytes: &[u8], query: &QueryArguments) -> Result<Report> {
    let (reading, name) = (&query.search.reading, || input.display().to_string());
    let map = files::read_map(input, bytes, reading)?;
    let (ends, options) = (query.ends(&map).with_context(name)?, query.options(&map)?);
    let is_drawn = matches!(map.map_kind(), MapKind::Square | MapKind::Hex)
        && (query.picture.file.is_some() || draw::fits_terminal(&map));
    let obstacles = query.obstacles(&map)?;
    let mut searcher =
        Searcher::new(query.search.indexed(map, &options)?, options).with_context(name)?;
    obstacles.iter().try_for_each(|shape| searcher.add_obstacle(shape)).context("--obstacle")?;
    let path = searcher.find(ends).with_context(name)?;
    let explored = &if is_drawn { searcher.explored()? } else { Vec::new() };
    let (map, options) = (searcher.map()?, &searcher.options);
    let (weights, size) = (&map.weights().cloned().unwrap_or_default(), options.size);
    let (level, cutaway) = (None, query.picture.cutaway);
    let scene = Scene {
        map,
        weights,
        size,
        body: [options.radius, options.height],
        ends: Some(ends),
        path: Some(&path),
        explored,
        trails: None,
        level,
        cutaway,
    };
    if let Some(file) = &query.picture.file {
        file.write(input, &scene)?;
    }

    let (position, of_cell) = (|point| of_position(map, point), |node| of_cell(map, node));
    let ([from, to], points): (_, Vec<_>) = match ends {
        Ends::Cells(ends) => (ends.map(of_cell), path.nodes.iter().copied().map(of_cell).collect()),
        Ends::Positions(ends) => {
            (ends.map(position), path.points.iter().copied().map(position).collect())
        }
    };
    let mut text = draw::for_terminal(&scene)
        .unwrap_or_else(|| points.iter().map(|point| show(point) + "\n").collect());
    if !path.is_found() {
        let obstacle = obstacle(map, options, ends)?;
        writeln!(text, "No path from {} to {}: {obstacle}.", show(&from), show(&to))?;
    }
    let wendway::Path { cost, expanded, algorithm, .. } = path;
    let length = if map.tiles().is_some() { length_in_cells(map, &path) } else { path.length };
    if let [Some(from), Some(to)] = [points.first(), points.last()].map(|end| end.map(show)) {
        let kind = if path.is_found() { "Path" } else { "Partial path" };
        let part = if matches!(ends, Ends::Cells(_)) && !options.smooth { "step" } else { "leg" };
        let (count, plural) = (points.len() - 1, if points.len() == 2 { "" } else { "s" });
        let measures = format!("length {length:.3}, cost {cost:.3}");
        writeln!(text, "{kind} from {from} to {to}: {count} {part}{plural}, {measures}")?;
    }
    writeln!(text, "Algorithm {algorithm}, {expanded} nodes expanded")?;
    let mut json = json!({
        "status": match path.status {
            PathStatus::Found => "found",
            PathStatus::Partial => "partial",
            _ => "unreachable",
        },
        "length": points.first().and(Some(length)),
        "cost": points.first().and(Some(cost)),
        "points": points,
        "expanded": expanded,
        "algorithm": algorithm.to_string(),
    });
    if map.tiles().is_some() {
        json["positions"] = path.points.iter().copied().map(position).collect();
    }
    Ok(Report { text, json, success: path.is_found() }.noting(map.notes()))
}

/// An editor's map is placed in pixels, but its costs and coordinates are in cells.
fn length_in_cells(map: &Map, path: &wendway::Path) -> f64 {
    let leg = |ends: &[Node; 2]| {
        let [from, to]: [Cell; 2] = ends.map(cell_of);
        let MapRef::Hex(grid) = map.view() else {
            return f64::from(to.x - from.x).hypot((to.y - from.y).into());
        };
        let [from, to] = [from, to].map(|cell| grid.layout().to_axial(cell));
        let [q, r] = [to.q - from.q, to.r - from.r].map(f64::from);
        (q * q + q * r + r * r).sqrt()
    };
    let walked = path.nodes.array_windows().zip(1..).filter(|(_, end)| !path.links.contains(end));
    walked.fold(0.0, |length, (ends, _)| length + leg(ends))
}

fn of_cell(map: &Map, node: Node) -> Value {
    match node {
        Node::Cell(..) => json!(map.tile_of_cell(node).ok()),
        Node::Voxel(x, y, z) => json!([x, y, z]),
        _ => Value::Null,
    }
}

fn of_position(map: &Map, point: Point) -> Value {
    // By way of text, so that 0.1 is not printed as the nearest `f64` to the nearest `f32`.
    let numbers = <[f32; 3]>::from(point).map(|at| at.to_string().parse::<f64>().ok());
    json!(numbers[..if map.space() == Some(Space::Flat) { 2 } else { 3 }])
}

/// A cell or a position as text.
fn show(point: &Value) -> String {
    let numbers = point.as_array().into_iter().flatten().filter_map(Value::as_f64);
    format!("({})", numbers.map(|at| at.to_string()).collect::<Vec<_>>().join(", "))
}
