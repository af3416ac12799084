//! The `.wway` file, which holds any one map. `docs/wway.md` gives its layout.

mod bytes;
mod file_info;
mod grids;
mod index;
mod landmarks;
mod legend;
mod maps;
mod meshes;
mod snapshot;
mod tiles;
mod waypoints;

use alloc::alloc::{Layout, handle_alloc_error};
use alloc::vec::Vec;

use self::bytes::{Sections, Writer};
pub use self::snapshot::{history_hash, read_snapshot, write_snapshot};
use crate::error::require;
use crate::options::ONLY_MESHES_MIRROR;
use crate::reading::Reading;
use crate::{Format, Legend, Map, MapFile, MapRef, Place, ReadError, ReadOptions, Tiles};

/// The zero keeps it from being taken for text, and the line ends show if it has been treated as such.
const MAGIC: &[u8; 8] = b"WWAY\0\r\n\n";
const VERSION: u32 = 2;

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
    write_wway_with(map.into(), tiles, &Legend::default())
}

/// Like [`write_wway`], with the map's legend, which [`read_map`](crate::read_map) gives back. Waypoints have no kinds to name or weigh.
pub fn write_wway_with(map: MapRef<'_>, tiles: Option<Tiles>, legend: &Legend) -> Vec<u8> {
    try_write_wway(map, tiles, legend).unwrap_or_else(|| handle_alloc_error(Layout::new::<u8>()))
}

/// Like [`write_wway_with`], but gives `None` if there is not enough memory.
#[doc(hidden)]
pub fn try_write_wway(map: MapRef<'_>, tiles: Option<Tiles>, legend: &Legend) -> Option<Vec<u8>> {
    let mut file = Writer::new(MAGIC, VERSION);
    maps::write(&mut file, map);
    tiles::write(&mut file, tiles, map);
    legend::write(&mut file, legend, !matches!(map, MapRef::Waypoints(_)));
    index::write_recipes(&mut file, map);
    file.finish()
}

/// Reads a `.wway` file within the default limits, and checks all of it. Unlike
/// [`read_map`](crate::read_map), it links no other reader, and gives the map without its legend.
pub fn read_wway(bytes: &[u8]) -> Result<Map, ReadError> {
    read(bytes, &ReadOptions::default()).map(|file| file.map)
}

/// Like [`read_map`](crate::read_map), for a `.wway` file alone.
#[doc(hidden)]
pub fn read_wway_file(bytes: &[u8], options: &ReadOptions) -> Result<MapFile, ReadError> {
    // These check the options and the file's size, as for any other format.
    Reading::new(bytes, options, &mut |_| Ok(Vec::new()))?;
    options.check(Format::Wway)?;
    read(bytes, options)
}

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<MapFile, ReadError> {
    if !bytes.starts_with(MAGIC) {
        return Err(ReadError::whole("this is not a .wway file, or it has been changed as text"));
    }
    let mut sections = Sections::of_file(bytes, VERSION, options.limits)?;
    let mut map = maps::read(&mut sections, options.mirror_x)?;
    let mut recipes = index::read_each(&mut sections, index::read)?;
    let tiles = tiles::read(&mut sections, &map)?;
    let mut legend = legend::read(&mut sections, !matches!(map, Map::Waypoints(_)))?;
    sections.finish()?;
    let rules = if let Map::Square(grid) = &map { Some(grid.rules()) } else { None };
    require(
        options.rules.is_none() || options.rules == rules,
        "the file keeps the rules that it was baked with; bake it again to change them",
    )?;
    if options.mirror_x {
        require(matches!(map, Map::Mesh(_)), ONLY_MESHES_MIRROR)?;
        legend.places.iter_mut().for_each(Place::mirror_x);
        // The stored order names corners by their old numbers. Given an empty order, the build chooses one.
        recipes.iter_mut().flat_map(|recipe| &mut recipe.hubs).for_each(Vec::clear);
    }
    index::build_all(&mut map, recipes)?;
    let mut file = MapFile::new(map, Format::Wway);
    (file.info.tiles, file.info.legend) = (tiles, legend);
    Ok(file)
}
