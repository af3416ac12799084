//! The `.wway` file, which holds any one map. `docs/wway.md` gives its layout.

mod bytes;
mod grids;
mod index;
mod meshes;
mod tiles;
mod waypoints;
mod weights;

use alloc::vec::Vec;

use self::bytes::{Reader, Sections, Writer};
use crate::error::require;
use crate::{Format, Map, MapFile, MapRef, ReadError, ReadOptions, Terrain, Tiles};

/// The zero keeps it from being taken for text, and the line ends show if it has been treated as such.
const MAGIC: &[u8; 8] = b"WWAY\0\r\n\n";
const VERSION: u32 = 1;

/// The bytes of a `.wway` file that holds `map`, whole, and any numbering of its `tiles` that was read
/// with it. A stale index comes back as if built afresh.
///
/// ```
/// use wendway_formats::{Map, read_wway, write_wway};
/// use wendway_grid::{Hex, HexGrid};
///
/// let bytes = write_wway(&HexGrid::new(9, 9, Hex::FlatOdd)?, None);
/// assert!(matches!(read_wway(&bytes)?, Map::Hex(grid) if grid.width() == 9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_wway<'a>(map: impl Into<MapRef<'a>>, tiles: Option<Tiles>) -> Vec<u8> {
    write_wway_with(map.into(), tiles, &Terrain::default())
}

/// Like [`write_wway`], with the weights that the map's queries are to have by default. Waypoints have no
/// kinds to weigh. [`read_map`](crate::read_map) gives the weights back.
pub fn write_wway_with(map: MapRef<'_>, tiles: Option<Tiles>, terrain: &Terrain) -> Vec<u8> {
    let mut file = Writer(MAGIC.to_vec());
    file.put(VERSION);
    match map {
        MapRef::Square(grid) => grids::write_square(&mut file, grid),
        MapRef::Hex(grid) => grids::write_hex(&mut file, grid),
        MapRef::Voxel(grid) => grids::write_voxel(&mut file, grid),
        MapRef::Waypoints(graph) => waypoints::write(&mut file, graph),
        MapRef::Mesh(mesh) => meshes::write(&mut file, mesh),
    }
    let recipe = match map {
        MapRef::Square(grid) => grid.recipe(),
        MapRef::Hex(grid) => grid.recipe(),
        MapRef::Voxel(grid) => grid.recipe(),
        MapRef::Waypoints(graph) => graph.recipe(),
        MapRef::Mesh(_) => None,
    };
    tiles::write(&mut file, tiles, map);
    if !matches!(map, MapRef::Waypoints(_)) {
        weights::write(&mut file, terrain);
    }
    index::write(&mut file, recipe);
    file.put(crc32fast::hash(&file.0));
    file.0
}

/// Reads a `.wway` file within the default limits, and checks all of it. Unlike
/// [`read_map`](crate::read_map), it links no other reader, and gives the map without its weights.
pub fn read_wway(bytes: &[u8]) -> Result<Map, ReadError> {
    read(bytes, &ReadOptions::default()).map(|file| file.map)
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<MapFile, ReadError> {
    let mut file = Reader(bytes.strip_prefix(MAGIC).ok_or_else(|| {
        ReadError::whole("this is not a .wway file, or it has been changed as text")
    })?);
    let version: u32 = file.get()?;
    if version != VERSION {
        return Err(ReadError::whole(format_args!(
            "the file is of version {version}, but this release reads only up to {VERSION}"
        )));
    }
    let is_whole = |&(_, &checksum): &(&[u8], &[u8; 4])| {
        crc32fast::hash(&bytes[..bytes.len() - 4]) == u32::from_le_bytes(checksum)
    };
    let (body, _) = file.0.split_last_chunk().filter(is_whole).ok_or_else(|| {
        ReadError::whole("the file is damaged or cut short: its checksum is wrong")
    })?;
    let mut sections = Sections::new(body, options.limits)?;
    let mut map = match sections.first_tag() {
        Some(grids::SQUARE) => Map::Square(grids::read_square(&mut sections)?),
        Some(grids::HEX) => Map::Hex(grids::read_hex(&mut sections)?),
        Some(grids::VOXEL) => Map::Voxel(grids::read_voxel(&mut sections)?),
        Some(waypoints::TAG) => Map::Waypoints(waypoints::read(&mut sections)?),
        Some(meshes::TAG) => Map::Mesh(meshes::read(&mut sections)?),
        _ => return Err(ReadError::whole("the file holds no kind of map that this release knows")),
    };
    let recipe = index::read(&mut sections)?;
    let tiles = tiles::read(&mut sections, &map)?;
    let has_kinds = !matches!(map, Map::Waypoints(_));
    let terrain = if has_kinds { weights::read(&mut sections)? } else { Terrain::default() };
    sections.finish()?;
    let rules = if let Map::Square(grid) = &map { Some(grid.rules()) } else { None };
    require(
        options.rules.is_none() || options.rules == rules,
        "the file keeps the rules that it was baked with; bake it again to change them",
    )?;
    recipe.map_or(Ok(()), |recipe| index::build(&mut map, recipe))?;
    let mut file = MapFile::new(map, Format::Wway);
    (file.info.tiles, file.info.terrain) = (tiles, terrain);
    Ok(file)
}
