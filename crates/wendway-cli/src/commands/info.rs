//! `wendway info`: what a map holds, and what it takes to search it.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use wendway_formats::Map;
use wendway_grid::{Grid, GridSearch, Shape};
use wendway_navmesh::NavMesh;

use super::Report;
use crate::arguments::{MapArguments, PictureArgument};
use crate::draw::{MeshScene, Scene};
use crate::files::{self, Loaded};

pub fn info(map: &Path, reading: &MapArguments, picture: &PictureArgument) -> Result<Report> {
    describe(&mut files::read_map(map, &files::load(map)?, reading)?, picture)
}

pub(super) fn describe(loaded: &mut Loaded, picture: &PictureArgument) -> Result<Report> {
    if let Some(file) = &picture.file {
        let (weights, ends) = (&loaded.weights, loaded.start.zip(loaded.goal));
        file.write(&match &loaded.map {
            Map::Square(grid) => {
                Scene { grid, weights, search: None, size: 1, path: &[], ends }.picture()
            }
            Map::Mesh(mesh) => MeshScene { mesh, weights, path: &[], ends: None }.picture(),
            _ => return Err(loaded.beyond_reach()),
        })?;
    }
    let (text, mut json) = match &mut loaded.map {
        Map::Square(grid) => of_grid(grid),
        Map::Hex(grid) => of_grid(grid),
        Map::Voxel(grid) => of_grid(grid),
        Map::Mesh(mesh) => of_mesh(mesh),
        Map::Waypoints(graph) => (
            format!("Size     {} waypoints", graph.nodes().len()),
            json!({ "waypoints": graph.nodes().len() }),
        ),
        _ => return Err(loaded.beyond_reach()),
    };
    json["format"] = loaded.format.to_string().into();
    Ok(Report { text: format!("Format   {}\n{text}", loaded.format), json, success: true })
}

fn of_grid<S: Shape>(grid: &mut Grid<S>) -> (String, Value) {
    let (width, height, depth, open) =
        (grid.width(), grid.height(), grid.depth(), grid.open_count());
    let (regions, map_bytes, search_bytes) =
        (grid.refresh_regions(), grid.memory_bytes(), GridSearch::memory_bytes_for(grid));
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
    let corners = mesh
        .polygons()
        .flat_map(|polygon| mesh.outline(polygon))
        .map(|corner| <[f32; 3]>::from(corner.0))
        .collect::<Vec<_>>();
    let [low, high] = [f32::min, f32::max].map(|pick| {
        corners
            .iter()
            .copied()
            .reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis])))
            .unwrap_or_default()
    });
    let text = format!(
        "Size     {polygons} polygons, from {low:?} to {high:?}\nRegions  {regions}\nRepairs  {made}\nMemory   {map_bytes} bytes for the map"
    );
    let repairs: Value = counts.iter().map(|&(key, count, _)| (key, count)).collect();
    (
        text,
        json!({ "polygons": polygons, "regions": regions, "map_bytes": map_bytes, "agent_radius": mesh.agent_radius(), "repairs": repairs }),
    )
}
