//! A map from a file. It is read through the engine, so that it can be inside an exported game's pack.

use std::path::PathBuf;

use godot::classes::{DirAccess, FileAccess, ResourceUid};
use godot::prelude::*;
use wendway::{Format, Hex, Map, MapRef, Placement, ReadOptions, Space};

use crate::fault::{Fault, Result, require};
use crate::space::{on_ground, point, vector};

#[derive(Clone, PartialEq)]
pub struct FileSource {
    pub path: GString,
    /// The level of an LDtk project, or empty for the first.
    pub level: GString,
    /// The names in the file of what is a wall, of what is floor, and of what has terrain 1, 2 and so on.
    pub walls: PackedStringArray,
    pub floors: PackedStringArray,
    pub terrains: PackedStringArray,
    /// The distance between cells, for a grid whose file does not say.
    pub cell_size: f32,
}

impl FileSource {
    /// Reads the map for a map node that has this global transform.
    pub fn read(&self, space: Space, transform: Transform3D) -> Result<Map> {
        require!(!self.path.is_empty(), "`file` is empty; choose a file, or another `source`");
        let path = resolve(&self.path);
        let map = self.read_map(&path).and_then(|map| self.place(map, space, transform));
        map.map_err(|Fault(cause)| Fault(format!("{path}: {cause}")))
    }

    fn read_map(&self, path: &GString) -> Result<Map> {
        let bytes = bytes_of(path).map_err(Fault)?;
        let names = |names: &PackedStringArray| names.as_slice().iter().map(String::from).collect();
        let mut options = ReadOptions::default();
        (options.walls, options.floor) = (names(&self.walls), names(&self.floors));
        options.terrain = names(&self.terrains);
        options.level = (!self.level.is_empty()).then(|| self.level.to_string());
        options.nearby_projects =
            (Format::of(&bytes) == Format::Tiled).then(|| tiled_projects(path).unwrap_or_default());
        let beside = |name: &str| bytes_of(&path.get_base_dir().path_join(name).simplify_path());
        Map::read_with(&bytes, &options, beside).map_err(|error| Fault(with_properties(&error)))
    }

    /// Puts a grid where the map node is. Other maps, and a `.wway` file of this kind of world, are global already.
    fn place(&self, map: Map, space: Space, transform: Transform3D) -> Result<Map> {
        let is_in_our_space = map.space().is_none_or(|its| its == space);
        // Lines of hexes are nearer together than the hexes in a line.
        let line_spacing = 0.75_f32.sqrt();
        let (own_origin, own_steps, spacing) = match map.view() {
            MapRef::Square(grid) => (grid.placement().origin(), grid.steps(), [1.0, 1.0]),
            MapRef::Hex(grid) => {
                let is_pointy = matches!(grid.layout(), Hex::PointyOdd | Hex::PointyEven);
                let spacing = if is_pointy { [1.0, line_spacing] } else { [line_spacing, 1.0] };
                (grid.placement().origin(), grid.steps(), spacing)
            }
            _ => {
                require!(
                    is_in_our_space,
                    "the map has another axis up; use a 2D map node for a flat map, and a 3D one for Y-up"
                );
                return Ok(map);
            }
        };
        let (origin, steps) = match map.format().filter(|_| is_in_our_space) {
            Some(Format::Wway) => return Ok(map),
            Some(Format::Tiled | Format::Ldtk) => {
                (vector(own_origin), [own_steps[0], own_steps[1]].map(vector))
            }
            _ => {
                let steps = [Vector2::RIGHT * spacing[0], Vector2::DOWN * spacing[1]];
                (Vector3::ZERO, steps.map(|step| on_ground(space, step * self.cell_size)))
            }
        };
        let steps = steps.map(|step| point(transform.basis * step));
        let placement = Placement::from_steps(point(transform * origin), &steps);
        Ok(map.with_placement(placement.with_space(space))?)
    }
}

/// A reader's error. It advises the library's options, so this adds which properties stand for those.
fn with_properties(error: &wendway::Error) -> String {
    let options = [
        ("walls", "file_walls"),
        ("floor", "file_floors"),
        ("terrain", "file_terrains"),
        ("level", "file_level"),
    ];
    let text = error.to_string();
    let advised = options.iter().filter(|(option, _)| text.contains(&format!("{option} = ")));
    let notes = advised.map(|(option, property)| format!("; for {option}, set `{property}`"));
    text.clone() + &notes.collect::<String>()
}

/// The Tiled projects in the nearest folder that has any, from the map's own upwards, named relative to the map. A
/// project holds the default properties of classes.
fn tiled_projects(map: &GString) -> Option<Vec<String>> {
    let parent = |path: &GString| Some(path.get_base_dir()).filter(|parent| parent != path);
    let to_path = |name: &GString| PathBuf::from(name.to_string());
    std::iter::successors(parent(map), parent).enumerate().find_map(|(steps, folder)| {
        let files = DirAccess::open(&folder)?.get_files().as_slice().iter().map(to_path).collect();
        ReadOptions::projects_among(files, &to_path(map), steps)
    })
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
