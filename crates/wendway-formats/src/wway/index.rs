//! An index in a `.wway` file: its options and its order of hubs, from which loading builds the tables. No
//! file can then make a path wrong, and the tables' layout is free to change.

use alloc::vec::Vec;

use wendway_graph::IndexOptions;
use wendway_graph::internal::Recipe;
use wendway_grid::Weights;

use super::bytes::{Sections, Tag, Writer, invalid};
use crate::{Map, MapRef, ReadError};

const TAG: Tag = *b"INDX";

/// The memory limit, the weights and the hubs.
type Section = (Option<u64>, Option<Weights>, Option<Vec<u32>>);

pub(super) fn recipe(map: MapRef<'_>) -> Option<Recipe> {
    match map {
        MapRef::Square(grid) => grid.recipe(),
        MapRef::Hex(grid) => grid.recipe(),
        MapRef::Voxel(grid) => grid.recipe(),
        MapRef::Waypoints(graph) => graph.recipe(),
        MapRef::Mesh(_) => None,
    }
}

pub(super) fn write(file: &mut Writer, recipe: Option<Recipe>) {
    if let Some(Recipe { options, hubs, .. }) = recipe {
        let weights = options.weights.map(|weights| *weights);
        file.section::<Section>(TAG, (options.memory_limit, weights, hubs));
    }
}

pub(super) fn read(sections: &mut Sections<'_>) -> Result<Option<Recipe>, ReadError> {
    let Some((memory_limit, weights, hubs)) = sections.optional::<Section>(TAG)? else {
        return Ok(None);
    };
    let mut options = IndexOptions::default();
    options.memory_limit = memory_limit;
    options.weights = weights.map(Into::into);
    Ok(Some(Recipe {
        options,
        hubs,
        landmark_rows: Vec::new(),
        file_limit: Some(sections.limits.bytes),
    }))
}

pub(super) fn build(map: &mut Map, recipe: Recipe) -> Result<(), ReadError> {
    let unwatched = &mut |_| {};
    match map {
        Map::Square(grid) => grid.follow_recipe(recipe, unwatched)?,
        Map::Hex(grid) => grid.follow_recipe(recipe, unwatched)?,
        Map::Voxel(grid) => grid.follow_recipe(recipe, unwatched)?,
        Map::Waypoints(graph) => {
            graph.follow_recipe(recipe, unwatched).map_err(ReadError::whole)?
        }
        Map::Mesh(_) => return Err(invalid("a mesh has no index")),
    };
    Ok(())
}
