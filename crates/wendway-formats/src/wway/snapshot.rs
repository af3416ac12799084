//! Exact snapshots of a map, for saved games.
//!
//! A snapshot has the sections of a `.wway` file, and more for the state that earlier edits have left,
//! so that a restored map takes the same work over every query and edit as the original.
//!
//! An index is kept as its recipe, its landmarks' costs and, if it is stale, the map that it was built
//! for. The costs are checked against that map. Hub labels cannot be checked so cheaply, and wrong ones
//! would give wrong paths, so they are built again from their order. A hierarchy is built again too,
//! but for the nodes that wait to be mended.

use alloc::vec::Vec;

use wendway_graph::IndexInfo;
use wendway_graph::internal::{Origin, Recipe, SavedIndex, check_room};
use wendway_grid::internal::RegionHistory;
use wendway_grid::{Grid, Shape};

use super::bytes::{
    Reader, Sections, Tag, Value, Writer, graph_error, grid_error, invalid, mesh_error,
};
use super::{file_info, grids, index, landmarks, legend, maps, meshes, waypoints};
use crate::{FileInfo, Legend, Limits, Map, MapRef, ReadError};

const MAGIC: &[u8; 8] = b"WWSN\0\r\n\n";
const VERSION: u32 = 1;

const REGIONS: Tag = *b"REGN";
const MESH_HISTORY: Tag = *b"HIST";
/// Whether the index has any tables.
const HAS_TABLES: Tag = *b"TBLS";
const MENDING: Tag = *b"MEND";
/// The sections of the map that a stale index was built for.
const EARLIER_MAP: Tag = *b"ORIG";

impl Value for RegionHistory {
    fn put(&self, file: &mut Writer) {
        self.runs.put(file);
        self.aliases.put(file);
        file.put((self.last_label, self.exact, self.edits_hash));
    }

    fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
        let (runs, aliases, (last_label, exact, edits_hash)) = file.get()?;
        Ok(Self { runs, aliases, last_label, exact, edits_hash })
    }
}

/// The bytes from which [`read_snapshot`] restores `map` exactly, the same on every platform. The only
/// error is of the kind [`OutOfMemory`](crate::ReadErrorKind::OutOfMemory).
#[doc(hidden)]
pub fn write_snapshot(
    map: MapRef<'_>,
    legend: &Legend,
    file: Option<&FileInfo>,
) -> Result<Vec<u8>, ReadError> {
    let mut out = Writer::new(MAGIC, VERSION);
    maps::write(&mut out, map);
    match map {
        MapRef::Square(grid) => write_grid_history(&mut out, grid, grids::write_square)?,
        MapRef::Hex(grid) => write_grid_history(&mut out, grid, grids::write_hex)?,
        MapRef::Voxel(grid) => write_grid_history(&mut out, grid, grids::write_voxel)?,
        MapRef::Waypoints(graph) => {
            check_room_for_hubs(graph.index_info(), graph.nodes().len())?;
            if let Some(((recipe, info), origin)) =
                graph.recipe().zip(graph.index_info()).zip(graph.index_origin())
            {
                let (has_labels, landmark_rows) = (info.has_labels, graph.landmark_rows());
                write_index(
                    &mut out,
                    SavedIndex { recipe, has_labels, landmark_rows, origin },
                    waypoints::write_nodes,
                );
            }
        }
        MapRef::Mesh(mesh) => {
            out.section(MESH_HISTORY, mesh.history());
            index::write_each(&mut out, mesh.saved_indices(), |file, saved| {
                write_index(file, saved, meshes::write)
            });
        }
    }
    legend::write(&mut out, legend, true);
    file.into_iter().for_each(|info| file_info::write(&mut out, info));
    out.finish().ok_or_else(ReadError::no_memory)
}

/// Checks all of a snapshot, and restores what [`write_snapshot`] was given. No [`Limits`] apply.
#[doc(hidden)]
pub fn read_snapshot(bytes: &[u8]) -> Result<(Map, Legend, Option<FileInfo>), ReadError> {
    if !bytes.starts_with(MAGIC) {
        return Err(ReadError::whole("this is not a snapshot of a map"));
    }
    let limits = Limits::default().with_cells(u64::MAX).with_polygons(u64::MAX);
    let mut all = Sections::of_file(bytes, VERSION, limits)?;
    let sections = &mut all;
    let mut map = maps::read(sections, false)?;
    match &mut map {
        Map::Square(grid) => read_grid_history(sections, grid, grids::read_square)?,
        Map::Hex(grid) => read_grid_history(sections, grid, grids::read_hex)?,
        Map::Voxel(grid) => read_grid_history(sections, grid, grids::read_voxel)?,
        Map::Waypoints(graph) => {
            if let Some((recipe, origin)) =
                read_index(sections, graph.nodes().len(), waypoints::read)?
            {
                graph.restore_index(recipe, origin).map_err(graph_error)?;
            }
        }
        Map::Mesh(mesh) => {
            mesh.restore_history(sections.required(MESH_HISTORY)?).map_err(mesh_error)?;
            for (recipe, origin) in
                index::read_each(sections, |it| read_index(it, 0, |it| meshes::read(it, false)))?
            {
                mesh.restore_index(recipe, origin).map_err(mesh_error)?;
            }
        }
    }
    let (legend, file) = (legend::read(sections, true)?, file_info::read(sections)?);
    all.finish().map(|()| (map, legend, file))
}

/// A number that tells apart maps of equal revision which may still behave differently, because of
/// their index, their placement or their earlier edits. It takes constant time, is the same on every
/// platform and for maps made by the same calls, and is kept by a snapshot.
#[doc(hidden)]
pub fn history_hash(map: MapRef<'_>) -> u64 {
    match map {
        MapRef::Square(grid) => grid.history_hash(),
        MapRef::Hex(grid) => grid.history_hash(),
        MapRef::Voxel(grid) => grid.history_hash(),
        MapRef::Waypoints(graph) => graph.history_hash(),
        MapRef::Mesh(mesh) => mesh.history_hash(),
    }
}

fn write_grid_history<S: Shape>(
    file: &mut Writer,
    grid: &Grid<S>,
    write_grid: fn(&mut Writer, &Grid<S>),
) -> Result<(), ReadError> {
    file.section(REGIONS, grid.region_history()?);
    check_room_for_hubs(grid.index_info(), grid.area().cell_count())?;
    let mut outcome = Ok(());
    index::write_each(file, grid.saved_indices(), |file, saved| match saved {
        Ok(saved) => write_index(file, saved, |file, earlier| write_grid(file, &earlier)),
        Err(error) => outcome = Err(error),
    });
    outcome?;
    Ok(())
}

fn read_grid_history<S: Shape>(
    sections: &mut Sections<'_>,
    grid: &mut Grid<S>,
    read_grid: fn(&mut Sections<'_>) -> Result<Grid<S>, ReadError>,
) -> Result<(), ReadError> {
    grid.restore_regions(sections.required(REGIONS)?).map_err(grid_error)?;
    let cells = grid.area().cell_count();
    let indices = index::read_each(sections, |sections| read_index(sections, cells, read_grid))?;
    indices
        .into_iter()
        .try_for_each(|(recipe, origin)| grid.restore_index(recipe, origin))
        .map_err(grid_error)
}

/// Checks that there is memory for a recipe, which lists up to `nodes` hubs if the index has labels.
fn check_room_for_hubs(index: Option<IndexInfo>, nodes: usize) -> Result<(), ReadError> {
    let hubs = if index.is_some_and(|info| info.has_labels) { nodes } else { 0 };
    check_room(hubs * size_of::<u32>()).map_err(|_| ReadError::no_memory())
}

fn write_index<M>(
    file: &mut Writer,
    SavedIndex { mut recipe, has_labels, landmark_rows, origin }: SavedIndex<'_, M>,
    write_map: impl FnOnce(&mut Writer, M),
) {
    // A stale index's recipe asks for labels to be tried, even if the index has none.
    recipe.hubs = recipe.hubs.filter(|_| has_labels);
    if !recipe.mending.is_empty() {
        file.section(MENDING, core::mem::take(&mut recipe.mending));
    }
    index::write(file, recipe);
    landmarks::write(file, landmark_rows);
    file.section(HAS_TABLES, !matches!(origin, Origin::NoTables));
    if let Origin::Earlier(map) = origin {
        file.section_with(EARLIER_MAP, |file| write_map(file, map));
    }
}

fn read_index<M>(
    sections: &mut Sections<'_>,
    nodes: usize,
    read_map: fn(&mut Sections<'_>) -> Result<M, ReadError>,
) -> Result<Option<(Recipe, Origin<M>)>, ReadError> {
    let Some(recipe) = index::read(sections)? else { return Ok(None) };
    let landmark_rows = landmarks::read(sections, nodes)?;
    let origin = match (sections.required(HAS_TABLES)?, sections.nested(EARLIER_MAP)?) {
        (false, None) => Origin::NoTables,
        (false, Some(_)) => return Err(invalid("an index with no tables cannot be stale")),
        (true, None) => Origin::Present,
        (true, Some(mut earlier)) => {
            let map = read_map(&mut earlier)?;
            earlier.finish().map(|()| Origin::Earlier(map))?
        }
    };
    // The index must get all the memory that it was first built with. Its allocations are fallible.
    let mending = sections.optional(MENDING)?.unwrap_or_default();
    Ok(Some((Recipe { landmark_rows, mending, file_limit: None, ..recipe }, origin)))
}
