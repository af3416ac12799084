//! The sections that hold a map of any kind.

use super::bytes::{Sections, Writer};
use super::{grids, meshes, waypoints};
use crate::{Map, MapRef, ReadError};

pub(super) fn write(file: &mut Writer, map: MapRef<'_>) {
    match map {
        MapRef::Square(grid) => grids::write_square(file, grid),
        MapRef::Hex(grid) => grids::write_hex(file, grid),
        MapRef::Voxel(grid) => grids::write_voxel(file, grid),
        MapRef::Waypoints(graph) => waypoints::write(file, graph),
        MapRef::Mesh(mesh) => meshes::write(file, mesh),
    }
}

/// Only a mesh heeds `mirror_x`.
pub(super) fn read(sections: &mut Sections<'_>, mirror_x: bool) -> Result<Map, ReadError> {
    match sections.first_tag() {
        Some(grids::SQUARE) => grids::read_square(sections).map(Map::Square),
        Some(grids::HEX) => grids::read_hex(sections).map(Map::Hex),
        Some(grids::VOXEL) => grids::read_voxel(sections).map(Map::Voxel),
        Some(waypoints::TAG) => waypoints::read(sections).map(Map::Waypoints),
        Some(meshes::TAG) => meshes::read(sections, mirror_x).map(Map::Mesh),
        _ => Err(ReadError::whole("the file holds no kind of map that this release knows")),
    }
}
