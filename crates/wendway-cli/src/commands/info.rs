//! `wendway info`: what a map holds, and what it takes to search it.

use std::path::Path;

use anyhow::Result;
use serde_json::json;
use wendway_grid::GridSearch;

use super::Report;
use crate::arguments::{PictureArgument, RuleArguments};
use crate::draw::Scene;
use crate::files;

pub fn info(map: &Path, rules: &RuleArguments, picture: &PictureArgument) -> Result<Report> {
    let (mut file, weights) = files::read_map(map, rules)?;
    let regions = file.grid.refresh_regions();
    let grid = &file.grid;
    if let Some(picture) = &picture.file {
        picture.write(&Scene {
            grid,
            weights: &weights,
            search: None,
            size: 1,
            path: &[],
            ends: file.start.zip(file.goal),
        })?;
    }
    let (width, height, open) = (grid.width(), grid.height(), grid.open_count());

    let (map_bytes, search_bytes) = (grid.memory_bytes(), GridSearch::memory_bytes_for(grid));
    let per_cell = (map_bytes + search_bytes) as f64 / (width * height) as f64;
    let text = format!(
        "Format   {}\nSize     {width} × {height} cells, {open} of them open\nRegions  {regions}\n\
         Memory   {map_bytes} bytes for the map and {search_bytes} for each search, together {per_cell:.1} per cell",
        file.format
    );
    let json = json!({
        "format": file.format.to_string(),
        "width": width,
        "height": height,
        "open_cells": open,
        "regions": regions,
        "map_bytes": map_bytes,
        "search_bytes": search_bytes,
    });
    Ok(Report { text, json, success: true })
}
