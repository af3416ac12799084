//! Levels that are seen from the side.

use crate::growable::Growable;
use crate::pointers::{List, array, translate};
use crate::session::{answer, enter};
use crate::{
    WendwayMap, WendwayNavigator, WendwayNode, WendwayPlatformStep, WendwayPlatformer,
    WendwayStatus,
};

/// Fills in the defaults. `size` is sizeof(WendwayPlatformer).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_platformer(
    options: *mut WendwayPlatformer,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Adds, as a map of its own, the waypoints at which a character can rest on a square grid that is seen from the side.
/// They are joined by all the ways in which it can walk, climb, jump and fall. A waypoint is at the middle of the
/// character's feet, and an edge costs its seconds times the weight of the cell that it ends in. The new map has the
/// grid's places, and does not follow its edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_platforms(
    navigator: WendwayNavigator,
    map: WendwayMap,
    character: *const WendwayPlatformer,
    platforms: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (platforms, "platforms"), |session| {
            let made = session.map(map)?.platforms(&Growable::read(character)?.translate()?)?;
            Ok(session.navigator.add_map(made)?.to_bits())
        })
    }
}

/// How a character takes a path on a map from wendway_add_platforms, given the path's nodes. A straight walk or
/// climb is one step, however many waypoints it passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_platform_steps(
    navigator: WendwayNavigator,
    map: WendwayMap,
    nodes: *const WendwayNode,
    node_count: u32,
    steps: *mut WendwayPlatformStep,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(steps, capacity, count, "steps") }?;
        let nodes = unsafe { array(nodes, node_count, "nodes") }?;
        let nodes = translate(nodes, |node| session.node(map, node))?;
        list.fill(session.map(map)?.platform_steps(&nodes)?)
    })
}
