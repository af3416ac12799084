//! Making navmeshes from faces and outlines, and moving tiles between them.

use core::ptr::null;

use wendway::{Map, MapId, Point};

#[cfg(feature = "outlines")]
use crate::choices::Choice;
use crate::faces::read_faces;
use crate::growable::Growable;
use crate::pointers::check;
use crate::session::{add_map, answer, enter};
use crate::status::Result;
use crate::{
    WendwayFaces, WendwayImportOptions, WendwayMap, WendwayNavigator, WendwayPoint, WendwaySpace,
    WendwayStatus,
};
#[cfg(feature = "outlines")]
use crate::{faces::split, pointers::array};

/// Fills in the defaults. `size` is sizeof(WendwayImportOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_import_options(
    options: *mut WendwayImportOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Adds a navmesh of faces that are all walkable. Cracks, T-junctions and the like are repaired.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_mesh(
    navigator: WendwayNavigator,
    faces: *const WendwayFaces,
    options: *const WendwayImportOptions,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            let import = Growable::read(options)?.translate()?;
            Ok(Map::mesh(&read_faces(faces, import.space)?, import)?)
        })
    }
}

/// Adds, as a map of its own, a copy of the part of a navmesh that is in the box between two opposite corners.
/// The tile has every floor there, and remembers its box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_copy_tile(
    navigator: WendwayNavigator,
    map: WendwayMap,
    corner: WendwayPoint,
    opposite: WendwayPoint,
    tile: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (tile, "tile"), |session| {
            let copy = session.map(map)?.tile([corner, opposite].map(Point::from))?;
            Ok(session.navigator.add_map(copy)?.to_bits())
        })
    }
}

/// Puts a copy of `tile` in place of whatever a navmesh has in the tile's box, and joins it to the ground round
/// that. Any navmesh for the same agent can be added. Agents carry on, and polygons are numbered afresh.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_add_tile(
    navigator: WendwayNavigator,
    map: WendwayMap,
    tile: WendwayMap,
) -> WendwayStatus {
    enter(navigator, |session| {
        let tile = session.navigator.share_map(MapId::from_bits(tile))?;
        Ok(session.navigator.add_tile(MapId::from_bits(map), &tile)?)
    })
}

/// Removes what a navmesh has in the box between two opposite corners. An agent that stands there, and a link
/// that ends there, wait until a tile has ground there again.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_remove_tile(
    navigator: WendwayNavigator,
    map: WendwayMap,
    corner: WendwayPoint,
    opposite: WendwayPoint,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session
            .navigator
            .remove_tile(MapId::from_bits(map), [corner, opposite].map(Point::from))?)
    })
}

/// A flat level, as outlines of any shape and winding, which may overlap. The default is none.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayOutlines {
    /// Set by wendway_default_outlines.
    pub struct_size: u32,
    /// A WendwaySpace.
    pub space: u32,
    /// How far the mesh keeps from edges. The default is 0.
    pub radius: f32,
    /// How many corners there are in all.
    pub corner_count: u32,
    /// How many outlines are floors. They come first.
    pub floor_count: u32,
    /// How many are obstacles, which are cut out of every floor.
    pub obstacle_count: u32,
    /// The corners of each outline in turn.
    pub corners: *const WendwayPoint,
    /// How many of the corners each outline takes.
    pub outline_sizes: *const u32,
}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for WendwayOutlines {
    const NAME: &str = "WendwayOutlines";

    fn defaults() -> Self {
        Self {
            struct_size: 0,
            space: WendwaySpace::Unset as u32,
            radius: 0.0,
            corner_count: 0,
            floor_count: 0,
            obstacle_count: 0,
            corners: null(),
            outline_sizes: null(),
        }
    }
}

/// Fills in the defaults. `size` is sizeof(WendwayOutlines).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_outlines(
    options: *mut WendwayOutlines,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Adds a navmesh of floors less obstacles. It needs the feature `outlines`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_outlines(
    navigator: WendwayNavigator,
    outlines: *const WendwayOutlines,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        add_map(navigator, map, || {
            check(outlines, "outlines")?;
            mesh_of_outlines(Growable::read(outlines)?)
        })
    }
}

#[cfg(feature = "outlines")]
unsafe fn mesh_of_outlines(given: WendwayOutlines) -> Result<Map> {
    let count = crate::pointers::narrow(
        (given.floor_count as usize).saturating_add(given.obstacle_count as usize),
    )?;
    let (corners, sizes) = unsafe {
        (
            array(given.corners, given.corner_count, "corners")?,
            array(given.outline_sizes, count, "outline_sizes")?,
        )
    };
    let (lists, mut outlines) =
        (split(corners, sizes.iter().copied(), "corners")?, wendway::Outlines::new());
    let (floors, obstacles) = lists.split_at(given.floor_count as usize);
    floors.iter().for_each(|floor| outlines.add_floor(floor.iter().copied()));
    obstacles.iter().for_each(|obstacle| outlines.add_obstacle(obstacle.iter().copied()));
    Ok(Map::from_outlines(
        &outlines,
        given.radius,
        WendwaySpace::read(given.space)?.unwrap_or_default(),
    )?)
}

#[cfg(not(feature = "outlines"))]
unsafe fn mesh_of_outlines(_: WendwayOutlines) -> Result<Map> {
    Err(crate::status::Failure::left_out("outlines"))
}
