//! The baker and the readers. The small build has `small.rs` in place of this file.

use std::ops::ControlFlow;

use wendway::{
    BakeOptions, Faces, ImportOptions, Map, MapId, Navigator, Outlines, Point, ReadOptions, Space,
};

use super::{Files, Progress};
use crate::error::Result;

pub fn bake(
    level: &Faces,
    options: BakeOptions,
    tile: Option<[Point; 2]>,
    progress: &Progress,
) -> Result<Map> {
    let report = |share| match progress.report(share) {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    Ok(match tile {
        Some(corners) => Map::bake_tile(level, options, corners, report),
        None => Map::bake(level, options, report),
    }?)
}

pub fn rebake(
    navigator: &mut Navigator,
    map: MapId,
    level: &Faces,
    options: BakeOptions,
    corners: [Point; 2],
) -> Result<()> {
    Ok(navigator.rebake(map, level, options, corners)?)
}

pub fn from_outlines(
    floors: Vec<Vec<Point>>,
    obstacles: Vec<Vec<Point>>,
    radius: f32,
    space: Space,
) -> Result<Map> {
    let mut outlines = Outlines::new();
    floors.into_iter().for_each(|floor| outlines.add_floor(floor));
    obstacles.into_iter().for_each(|obstacle| outlines.add_obstacle(obstacle));
    Ok(Map::from_outlines(&outlines, radius, space)?)
}

pub fn read_map(bytes: &[u8], options: &ReadOptions, files: &Files) -> Result<Map> {
    Ok(Map::read_with(bytes, options, |name| files.read(name).ok_or_else(|| files.reason()))?)
}

pub fn read_faces(
    bytes: &[u8],
    options: &ReadOptions,
    files: &Files,
) -> Result<(Faces, ImportOptions)> {
    Ok(Map::read_faces(bytes, options, |name| files.read(name).ok_or_else(|| files.reason()))?)
}
