//! What a map can say of itself and its nodes.

use crate::choices::Choice;
use crate::path_options::read_path_options;
use crate::pointers::{List, narrow};
use crate::session::{answer, answer_if, enter};
use crate::sight::read_sight;
use crate::{
    WendwayHit, WendwayLink, WendwayMap, WendwayMapKind, WendwayNavigator, WendwayNode,
    WendwayPassage, WendwayPathOptions, WendwayPoint, WendwaySight, WendwaySpace, WendwayStatus,
};

/// A map's kind and size.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayMapInfo {
    /// Which kind of map.
    pub kind: WendwayMapKind,
    /// Which way is up. For waypoints it is unset.
    pub space: WendwaySpace,
    /// A grid's cells along x, and otherwise 0.
    pub width: u32,
    /// A grid's cells along y, and otherwise 0.
    pub height: u32,
    /// A grid's cells along z, which on a flat grid is 1, and otherwise 0.
    pub depth: u32,
    /// How many nodes the map has, open or not.
    pub node_count: u32,
    /// Zeros, until a later release gives them a meaning.
    pub reserved: [u32; 4],
}

/// A map's kind and size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_map_info(
    navigator: WendwayNavigator,
    map: WendwayMap,
    info: *mut WendwayMapInfo,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (info, "info"), |session| {
            let map = session.map(map)?;
            let [width, height, depth] = map.dimensions().unwrap_or_default().map(narrow);
            Ok(WendwayMapInfo {
                kind: Choice::of(map.map_kind()),
                space: Choice::of(map.space()),
                width: width?,
                height: height?,
                depth: depth?,
                node_count: narrow(map.nodes().len())?,
                reserved: [0; 4],
            })
        })
    }
}

/// Every node, open or not. A grid's come row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_nodes(
    navigator: WendwayNavigator,
    map: WendwayMap,
    nodes: *mut WendwayNode,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(nodes, capacity, count, "nodes") }?;
        list.fill(session.map(map)?.nodes())
    })
}

/// The cell that a text map marks `S`, if `found`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_map_start(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: *mut WendwayNode,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (node, "node"), found, |session| {
            Ok(session.map(map)?.start().map(Into::into))
        })
    }
}

/// The cell that a text map marks `G`, if `found`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_map_goal(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: *mut WendwayNode,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (node, "node"), found, |session| {
            Ok(session.map(map)?.goal().map(Into::into))
        })
    }
}

/// The cell or polygon at a position, or the nearest waypoint, whether or not it is open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_node_at(
    navigator: WendwayNavigator,
    map: WendwayMap,
    position: WendwayPoint,
    node: *mut WendwayNode,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (node, "node"), |session| Ok(session.map(map)?.node_at(position)?.into()))
    }
}

/// The middle of a node, on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_position_of(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: WendwayNode,
    position: *mut WendwayPoint,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (position, "position"), |session| {
            Ok(session.map(map)?.position_of(session.node(map, node)?)?.into())
        })
    }
}

/// The nearest position within `distance` where an agent with these options can stand, if `found`.
/// There can be no overrides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_nearest(
    navigator: WendwayNavigator,
    map: WendwayMap,
    position: WendwayPoint,
    distance: f32,
    options: *const WendwayPathOptions,
    nearest: *mut WendwayPoint,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (nearest, "nearest"), found, |session| {
            let map = session.map(map)?;
            Ok(map.nearest(position, distance, &read_path_options(options, map)?)?.map(Into::into))
        })
    }
}

/// Whether a node is open, and not a wall or a shut door.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_is_open(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: WendwayNode,
    open: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (open, "open"), |session| {
            Ok(session.map(map)?.is_open(session.node(map, node)?)?.into())
        })
    }
}

/// The kind of terrain of a cell or a polygon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_kind(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: WendwayNode,
    kind: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (kind, "kind"), |session| {
            Ok(session.map(map)?.kind(session.node(map, node)?)?.into())
        })
    }
}

/// What it costs to enter a cell of a grid besides the step, as wendway_set_danger set it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_danger(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: WendwayNode,
    danger: *mut f32,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (danger, "danger"), |session| {
            Ok(session.map(map)?.danger(session.node(map, node)?)?)
        })
    }
}

/// How far the ground in a cell of a square or hex grid is above the grid's origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_ground_height(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: WendwayNode,
    height: *mut f32,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (height, "height"), |session| {
            Ok(session.map(map)?.ground_height(session.node(map, node)?)?)
        })
    }
}

/// What stands between two cells of a square grid that share a side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_passage(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayNode,
    to: WendwayNode,
    passage: *mut WendwayPassage,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (passage, "passage"), |session| {
            Ok(Choice::of(
                session.map(map)?.passage(session.node(map, from)?, session.node(map, to)?)?,
            ))
        })
    }
}

/// The corners of a polygon of a mesh, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_outline(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: WendwayNode,
    corners: *mut WendwayPoint,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(corners, capacity, count, "corners") }?;
        list.fill(session.map(map)?.outline(session.node(map, node)?)?)
    })
}

/// Every link, one way at a time. On waypoints, every edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_links(
    navigator: WendwayNavigator,
    map: WendwayMap,
    links: *mut WendwayLink,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(links, capacity, count, "links") }?;
        list.fill(session.map(map)?.links())
    })
}

/// The first thing in the way, if `found`, on a grid or a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_raycast(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    to: WendwayPoint,
    sight: *const WendwaySight,
    hit: *mut WendwayHit,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (hit, "hit"), found, |session| {
            let hit = session.map(map)?.raycast(from, to, &read_sight(sight)?)?;
            Ok(hit.map(Into::into))
        })
    }
}
