//! `wendway info`: what a map holds, and what it takes to search it.

use std::path::Path;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use wendway::{Faces, Format, Map, MapRef, Name, NameKind, Place, Point, Property, Weights};
use wendway_grid::{Grid, GridSearch, Shape};
use wendway_navmesh::NavMesh;

use super::Report;
use crate::arguments::{MapArguments, PictureArgument};
use crate::draw::{Scene, bounds};
use crate::files;
use crate::search::Ends;

pub fn info(input: &Path, reading: &MapArguments, picture: &PictureArgument) -> Result<Report> {
    let bytes = files::load(input, reading)?;
    let (map, doubt) = files::read_any_map(input, &bytes, reading)?;
    let mut report = describe(input, Format::of(&bytes), &map, None, picture)?;
    for names in map.names().chunk_by(|a, b| a.kind == b.kind) {
        let (heading, (text, json)) = (names[0].kind.to_string(), of_names(names));
        report.text += &format!("\n{}{:<7} {text}", heading[..1].to_uppercase(), &heading[1..]);
        report.json[heading] = json;
    }
    let question = doubt.map(|error| format!("No walls are shown, because {error}."));
    report.json["walls_known"] = question.is_none().into();
    Ok(report.noting(&[map.notes(), question.as_slice()].concat()))
}

/// Names of one kind, each with how many tiles and objects have it.
fn of_names(names: &[Name]) -> (String, Value) {
    const MOST_LISTED: usize = 40;
    let show = |name: &Name| match name.kind {
        NameKind::Level => format!("{:?}", name.text),
        _ => format!("{:?} ({})", name.text, name.count),
    };
    let mut listed: Vec<String> = names.iter().take(MOST_LISTED).map(show).collect();
    listed.extend(
        (names.len() > MOST_LISTED).then(|| format!("and {} more", names.len() - MOST_LISTED)),
    );
    (
        listed.join(", "),
        names.iter().map(|name| json!({ "name": name.text, "count": name.count })).collect(),
    )
}

/// `level` is what the map has just been baked from, if anything.
pub(super) fn describe(
    input: &Path,
    format: Format,
    map: &Map,
    level: Option<&Faces>,
    picture: &PictureArgument,
) -> Result<Report> {
    let weights = &map.weights().cloned().unwrap_or_default();
    if let Some(file) = &picture.file {
        let ends = map.start().zip(map.goal()).map(|ends| Ends::Cells(ends.into()));
        file.write(
            input,
            &Scene { ends, level, cutaway: picture.cutaway, ..Scene::of(map, weights) },
        )?;
    }
    let (mut text, mut json) = match map.view() {
        MapRef::Square(grid) => of_grid(grid),
        MapRef::Hex(grid) => of_grid(grid),
        MapRef::Voxel(grid) => of_grid(grid),
        MapRef::Mesh(mesh) => of_mesh(mesh),
        MapRef::Waypoints(_) => {
            let (waypoints, edges) = (map.nodes().len(), map.links().len());
            let text = format!("Size     {waypoints} waypoints, {edges} one-way edges");
            (text, json!({ "waypoints": waypoints, "edges": edges }))
        }
        _ => bail!("{}: this kind of map cannot be described", input.display()),
    };
    if let Some(tiles) = map.tiles() {
        let ([left, top], [columns, rows]) = (tiles.first(), tiles.dimensions());
        text += &format!("\nTiles    {columns} × {rows}, from ({left}, {top})");
        json["tiles"] = json!({ "first": [left, top], "width": columns, "height": rows });
    }
    if let Some((words, list)) =
        map.weights().map(|weights| of_weights(weights, map.terrain_names()))
    {
        text += &format!("\nWeights  {words}");
        json["weights"] = list;
    }
    if let Some(index) = map.index_info() {
        let parts = [
            (index.has_labels, "hub labels"),
            (index.has_hierarchy, "a hierarchy"),
            (index.has_landmarks, "landmarks"),
        ];
        let names: Vec<_> = parts.into_iter().filter(|part| part.0).map(|part| part.1).collect();
        let holds =
            if names.is_empty() { "nothing, for want of memory" } else { &names.join(" and ") };
        text += &format!("\nIndex    {holds}, in {} bytes", index.memory_bytes);
        json["index"] = json!({
            "labels": index.has_labels,
            "hierarchy": index.has_hierarchy,
            "landmarks": index.has_landmarks,
            "bytes": index.memory_bytes,
        });
    }
    if !map.places().is_empty() {
        text += &format!("\nPlaces   {}, which --json lists", map.places().len());
    }
    json["places"] = map.places().iter().map(of_place).collect();
    json["format"] = format.to_string().into();
    Ok(Report { text: format!("Format   {format}\n{text}"), json, success: true })
}

fn of_place(place: &Place) -> Value {
    // An `f32` that became an `f64` would be printed with digits that it never had.
    let pair =
        |point: &Point| json!([point.x, point.y].map(|at| at.to_string().parse::<f64>().ok()));
    let value = |property: &Property| {
        let parsed = (!property.is_text).then(|| serde_json::from_str(&property.value).ok());
        (property.name.clone(), parsed.flatten().unwrap_or_else(|| json!(property.value)))
    };
    json!({
        "name": place.name,
        "class": place.class,
        "id": place.id,
        "position": pair(&place.editor_position),
        "map_position": pair(&place.position),
        "outline": place.outline.iter().map(pair).collect::<Value>(),
        "line": place.line.iter().map(pair).collect::<Value>(),
        "properties": Value::Object(place.properties.iter().map(value).collect()),
    })
}

/// The kinds that have a name or do not weigh 1.
fn of_weights(weights: &Weights, names: &[String]) -> (String, Value) {
    let (mut words, mut list) = (Vec::new(), Vec::new());
    for kind in 0..=u8::MAX {
        let (name, weight) =
            (usize::from(kind).checked_sub(1).and_then(|at| names.get(at)), weights.get(kind));
        if name.is_some() || weight != 1.0 {
            let called = name.map(|name| format!(" ({name:?})")).unwrap_or_default();
            words.push(format!("{weight} for kind {kind}{called}"));
            list.push(json!({ "kind": kind, "name": name, "weight": weight.to_string().parse::<f64>().ok() }));
        }
    }
    (words.join(", "), list.into())
}

fn of_grid<S: Shape>(grid: &Grid<S>) -> (String, Value) {
    let (width, height, depth, open) =
        (grid.width(), grid.height(), grid.depth(), grid.open_count());
    // Counting the regions labels them afresh, which takes a grid that can be changed.
    let (regions, map_bytes, search_bytes) =
        (grid.clone().refresh_regions(), grid.memory_bytes(), GridSearch::memory_bytes_for(grid));
    let per_cell = (map_bytes + search_bytes) as f64 / (width * height * depth) as f64;
    let deep = if depth > 1 { format!(" × {depth}") } else { String::new() };
    let text = format!(
        "Size     {width} × {height}{deep} cells, {open} of them open\nRegions  {regions}\n\
         Memory   {map_bytes} bytes for the map and {search_bytes} for each search, together {per_cell:.1} per cell"
    );
    (
        text,
        json!({
            "width": width,
            "height": height,
            "depth": depth,
            "open_cells": open,
            "regions": regions,
            "map_bytes": map_bytes,
            "search_bytes": search_bytes,
        }),
    )
}

fn of_mesh(mesh: &NavMesh) -> (String, Value) {
    let (polygons, regions, map_bytes, repairs) =
        (mesh.polygons().len(), mesh.region_count(), mesh.memory_bytes(), mesh.repairs());
    let counts = [
        ("welded", repairs.welded, "vertices welded"),
        ("flipped", repairs.flipped, "faces flipped"),
        ("dropped", repairs.dropped, "faces dropped"),
        ("junctions", repairs.junctions, "T-junctions joined"),
        ("split", repairs.split, "concave faces split"),
        ("forks", repairs.forks, "forked edges cut"),
        ("merged", repairs.merged, "edges merged away"),
    ];
    let made: Vec<String> = counts
        .iter()
        .filter(|count| count.1 > 0)
        .map(|(_, count, what)| format!("{count} {what}"))
        .collect();
    let made = if made.is_empty() { "none".to_owned() } else { made.join(", ") };
    let corners = mesh.polygons().flat_map(|polygon| mesh.outline(polygon));
    let [low, high] = bounds(corners.map(|corner| corner.0.into()));
    let text = format!(
        "Size     {polygons} polygons, from {low:?} to {high:?}\nRegions  {regions}\nRepairs  {made}\nMemory   {map_bytes} bytes for the map"
    );
    let repairs: Value = counts.iter().map(|&(key, count, _)| (key, count)).collect();
    (
        text,
        json!({ "polygons": polygons, "regions": regions, "map_bytes": map_bytes, "agent_radius": mesh.agent_radius(), "repairs": repairs }),
    )
}
