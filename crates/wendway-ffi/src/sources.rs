//! What a map's file said besides the map.

use core::ffi::c_char;

use crate::pointers::List;
use crate::session::{answer, enter};
use crate::{WendwayMap, WendwayNavigator, WendwayNode, WendwayStatus};

/// What reading a map's file took for granted, such as which layer holds the walls: a sentence to a
/// line, for whoever drew the level. `count` includes the final 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_map_notes(
    navigator: WendwayNavigator,
    map: WendwayMap,
    notes: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(notes.cast(), capacity, count, "notes") }?;
        list.fill_with_text(&session.map(map)?.notes().join("\n"))
    })
}

/// The cell that Tiled or LDtk shows at this column and row, {x, y, 0}. Tiles and cells have the same
/// coordinates, except on an infinite or a staggered map, or a joined world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_cell_of_tile(
    navigator: WendwayNavigator,
    map: WendwayMap,
    tile: WendwayNode,
    cell: *mut WendwayNode,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (cell, "cell"), |session| {
            session.node(map, tile)?;
            Ok(session.map(map)?.cell_of_tile([tile.x, tile.y])?.into())
        })
    }
}

/// Undoes wendway_cell_of_tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_tile_of_cell(
    navigator: WendwayNavigator,
    map: WendwayMap,
    cell: WendwayNode,
    tile: *mut WendwayNode,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (tile, "tile"), |session| {
            let [x, y] = session.map(map)?.tile_of_cell(session.node(map, cell)?)?;
            Ok(WendwayNode { x, y, z: 0 })
        })
    }
}
