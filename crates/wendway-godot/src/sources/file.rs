//! A map from a file. It is read through the engine, so that it can be inside an exported game's pack.

use godot::classes::{FileAccess, ResourceUid};
use godot::prelude::*;
use wendway::{Format, Map, MapKind, Placement, ReadOptions, Space};

use crate::fault::{Fault, Result, require};
use crate::space::{on_ground, point};

#[derive(Clone, PartialEq)]
pub struct FileSource {
    pub path: GString,
    /// The names in the file of what is a wall, and of what has terrain 1, 2 and so on.
    pub walls: PackedStringArray,
    pub terrains: PackedStringArray,
    /// The distance between cells, for a grid whose file does not say.
    pub cell_size: f32,
}

impl FileSource {
    pub fn read(&self, space: Space, transform: Transform3D) -> Result<Map> {
        require!(!self.path.is_empty(), "`file` is empty; choose a file, or another `source`");
        let path = resolve(&self.path);
        let map = self.read_map(&path, space, transform);
        map.map_err(|Fault(cause)| Fault(format!("{path}: {cause}")))
    }

    fn read_map(&self, path: &GString, space: Space, transform: Transform3D) -> Result<Map> {
        let names = |names: &PackedStringArray| names.as_slice().iter().map(String::from).collect();
        let mut options = ReadOptions::default();
        (options.walls, options.terrain) = (names(&self.walls), names(&self.terrains));
        let beside = |name: &str| bytes_of(&path.get_base_dir().path_join(name).simplify_path());
        let map = Map::read_with(&bytes_of(path).map_err(Fault)?, &options, beside)?;

        let is_in_our_space = map.space().is_none_or(|its| its == space);
        let has_positions =
            matches!(map.format(), Some(Format::Wway | Format::Tiled | Format::Ldtk));
        let is_flat_grid = matches!(map.map_kind(), MapKind::Square | MapKind::Hex);
        if !is_flat_grid || has_positions && is_in_our_space {
            require!(
                is_in_our_space,
                "the map has another axis up; use a 2D map node for a flat map, and a 3D one for Y-up"
            );
            return Ok(map);
        }
        // Lines of hexes are nearer together than the hexes in a line.
        let line_spacing = 0.75_f32.sqrt();
        let steps = match map.view() {
            wendway::MapRef::Hex(grid) => match grid.layout() {
                wendway::Hex::PointyOdd | wendway::Hex::PointyEven => [1.0, line_spacing],
                _ => [line_spacing, 1.0],
            },
            _ => [1.0, 1.0],
        };
        let steps = [Vector2::RIGHT * steps[0], Vector2::DOWN * steps[1]];
        let steps =
            steps.map(|step| point(transform.basis * on_ground(space, step * self.cell_size)));
        Ok(map.with_placement(
            Placement::from_steps(point(transform.origin), &steps).with_space(space),
        )?)
    }
}

/// The inspector may store a file as `uid://…`, which says nothing of the folder that its tile sets are in.
fn resolve(path: &GString) -> GString {
    let uids = ResourceUid::singleton();
    let id = Some(uids.text_to_id(path)).filter(|&id| uids.has_id(id));
    id.map_or_else(|| path.clone(), |id| uids.get_id_path(id))
}

fn bytes_of(path: &GString) -> std::result::Result<Vec<u8>, String> {
    if !FileAccess::file_exists(path) {
        return Err(format!(
            "there is no file {path}; check the path, and in an exported game add the file to the export's filters"
        ));
    }
    Ok(FileAccess::get_file_as_bytes(path).to_vec())
}
