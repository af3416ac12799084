//! An index in a `.wway` file: its options and its order of hubs, from which loading builds the tables. No
//! file can then make a path wrong, and the tables' layout is free to change.

use alloc::vec::Vec;

use wendway_graph::internal::Recipe;
use wendway_graph::{IndexInfo, IndexOptions};
use wendway_grid::Weights;

use super::bytes::{Sections, Tag, Writer, invalid, mesh_error};
use crate::{Map, MapRef, ReadError};

const TAG: Tag = *b"INDX";
/// The size of the index's agent, unless that is 1.
const SIZE: Tag = *b"WIDE";
/// The radius and the height of the agent of a mesh's index, unless both are 0.
const BODY: Tag = *b"BODY";

/// The memory limit, the weights and the hubs.
type Section = (Option<u64>, Option<Weights>, Option<Vec<u32>>);

/// The tag of the section that holds the sections of a later index. The first index's are in the file itself.
fn tag_of(number: usize) -> Tag {
    [b'I', b'D', b'X', b'0' + number as u8]
}

pub(super) fn write_recipes(file: &mut Writer, map: MapRef<'_>) {
    match map {
        MapRef::Square(grid) => write_each(file, grid.recipes(), write),
        MapRef::Hex(grid) => write_each(file, grid.recipes(), write),
        MapRef::Voxel(grid) => write_each(file, grid.recipes(), write),
        MapRef::Waypoints(graph) => write_each(file, graph.recipe(), write),
        MapRef::Mesh(mesh) => write_each(file, mesh.recipes(), write),
    }
}

/// Writes each of a map's indices in its place.
pub(super) fn write_each<T>(
    file: &mut Writer,
    indices: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Writer, T),
) {
    for (number, index) in indices.into_iter().enumerate() {
        match number {
            0 => write(file, index),
            _ => file.section_with(tag_of(number), |file| write(file, index)),
        }
    }
}

/// Reads what [`write_each`] wrote. `read` gives `None` if the sections have no index.
pub(super) fn read_each<T>(
    sections: &mut Sections<'_>,
    read: impl Fn(&mut Sections<'_>) -> Result<Option<T>, ReadError>,
) -> Result<Vec<T>, ReadError> {
    let mut indices = Vec::from_iter(read(sections)?);
    while (1..IndexOptions::MOST_INDICES).contains(&indices.len())
        && let Some(mut later) = sections.nested(tag_of(indices.len()))?
    {
        indices.push(read(&mut later)?.ok_or_else(|| invalid("a later index has no options"))?);
        later.finish()?;
    }
    Ok(indices)
}

pub(super) fn write(file: &mut Writer, Recipe { options, hubs, .. }: Recipe) {
    file.section::<Section>(
        TAG,
        (options.memory_limit, options.weights.map(|weights| *weights), hubs),
    );
    if options.size != 1 {
        file.section(SIZE, options.size);
    }
    if (options.radius, options.height) != (0.0, 0.0) {
        file.section(BODY, (options.radius, options.height));
    }
}

pub(super) fn read(sections: &mut Sections<'_>) -> Result<Option<Recipe>, ReadError> {
    let Some((memory_limit, weights, hubs)) = sections.optional::<Section>(TAG)? else {
        return Ok(None);
    };
    let mut options = IndexOptions::default();
    options.memory_limit = memory_limit;
    options.weights = weights.map(Into::into);
    (options.size, options.keeps_others) = (sections.optional(SIZE)?.unwrap_or(1), true);
    (options.radius, options.height) = sections.optional(BODY)?.unwrap_or_default();
    Ok(Some(Recipe { hubs, file_limit: Some(sections.limits.bytes), ..options.into() }))
}

/// The indices share the memory that the file may ask for.
pub(super) fn build_all(map: &mut Map, recipes: Vec<Recipe>) -> Result<(), ReadError> {
    let mut used = 0;
    for mut recipe in recipes {
        recipe.file_limit = recipe.file_limit.map(|limit| limit.saturating_sub(used));
        used += build(map, recipe)?.memory_bytes as u64;
    }
    Ok(())
}

fn build(map: &mut Map, recipe: Recipe) -> Result<IndexInfo, ReadError> {
    let unwatched = &mut |_| {};
    Ok(match map {
        Map::Square(grid) => grid.follow_recipe(recipe, unwatched)?,
        Map::Hex(grid) => grid.follow_recipe(recipe, unwatched)?,
        Map::Voxel(grid) => grid.follow_recipe(recipe, unwatched)?,
        Map::Waypoints(graph) => {
            graph.follow_recipe(recipe, unwatched).map_err(ReadError::whole)?
        }
        Map::Mesh(mesh) => mesh.follow_recipe(recipe, unwatched).map_err(mesh_error)?,
    })
}
