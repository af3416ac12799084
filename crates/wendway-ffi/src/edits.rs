//! Changing maps.

use wendway::{Map, MapId, Navigator, Node};

use crate::choices::Choice;
use crate::pointers::{array, translate};
use crate::session::{add_map, answer, enter};
use crate::status::Result;
use crate::values::byte;
use crate::{
    WendwayMap, WendwayNavigator, WendwayNode, WendwayPassage, WendwayPoint, WendwayStatus,
};

/// Runs an edit of some nodes.
fn edit<const N: usize>(
    navigator: WendwayNavigator,
    map: WendwayMap,
    nodes: [WendwayNode; N],
    call: impl FnOnce(&mut Navigator, MapId, [Node; N]) -> Result,
) -> WendwayStatus {
    enter(navigator, |session| {
        let mut named = [Node::Waypoint(0); N];
        for (named, node) in named.iter_mut().zip(nodes) {
            *named = session.node(map, node)?;
        }
        call(&mut session.navigator, MapId::from_bits(map), named)
    })
}

/// Opens or shuts a cell, a waypoint or a polygon. Queries see an edit at once, and agents at the
/// next update.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_set_open(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: WendwayNode,
    open: u32,
) -> WendwayStatus {
    edit(navigator, map, [node], |navigator, map, [node]| {
        Ok(navigator.set_open(map, node, open != 0)?)
    })
}

/// Opens or shuts an area of a grid: the box between two corner cells, both included.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_fill_open(
    navigator: WendwayNavigator,
    map: WendwayMap,
    corner: WendwayNode,
    opposite: WendwayNode,
    open: u32,
) -> WendwayStatus {
    edit(navigator, map, [corner, opposite], |navigator, map, [corner, opposite]| {
        Ok(navigator.fill_open(map, corner, opposite, open != 0)?)
    })
}

/// Says for each cell of an area whether it is open, with x changing fastest and then y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_set_open_cells(
    navigator: WendwayNavigator,
    map: WendwayMap,
    corner: WendwayNode,
    opposite: WendwayNode,
    open: *const u8,
    count: u32,
) -> WendwayStatus {
    unsafe {
        edit(navigator, map, [corner, opposite], |navigator, map, [corner, opposite]| {
            let open = translate(array(open, count, "open")?, |open| Ok(open != 0))?;
            Ok(navigator.set_open_cells(map, corner, opposite, &open)?)
        })
    }
}

/// Sets a cell's kind of terrain, from 0 to 255, which a query's weights give a cost.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_set_kind(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: WendwayNode,
    kind: u32,
) -> WendwayStatus {
    edit(navigator, map, [node], |navigator, map, [node]| {
        Ok(navigator.set_kind(map, node, byte(kind, "kind")?)?)
    })
}

/// Sets the kind of a whole area.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_fill_kind(
    navigator: WendwayNavigator,
    map: WendwayMap,
    corner: WendwayNode,
    opposite: WendwayNode,
    kind: u32,
) -> WendwayStatus {
    edit(navigator, map, [corner, opposite], |navigator, map, [corner, opposite]| {
        Ok(navigator.fill_kind(map, corner, opposite, byte(kind, "kind")?)?)
    })
}

/// Sets the kind of each cell of an area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_set_kinds(
    navigator: WendwayNavigator,
    map: WendwayMap,
    corner: WendwayNode,
    opposite: WendwayNode,
    kinds: *const u8,
    count: u32,
) -> WendwayStatus {
    unsafe {
        edit(navigator, map, [corner, opposite], |navigator, map, [corner, opposite]| {
            Ok(navigator.set_kinds(map, corner, opposite, array(kinds, count, "kinds")?)?)
        })
    }
}

/// Sets the danger of each cell of an area: what it costs to enter the cell besides the step, from 0 to a million
/// steps, times the path options' `caution`. Agents heed it when they next search, which wendway_replan has them do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_set_danger(
    navigator: WendwayNavigator,
    map: WendwayMap,
    corner: WendwayNode,
    opposite: WendwayNode,
    danger: *const f32,
    count: u32,
) -> WendwayStatus {
    unsafe {
        edit(navigator, map, [corner, opposite], |navigator, map, [corner, opposite]| {
            Ok(navigator.set_danger(map, corner, opposite, array(danger, count, "danger")?)?)
        })
    }
}

/// Sets how far the ground in a cell of a square or hex grid is above the grid's origin.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_set_ground_height(
    navigator: WendwayNavigator,
    map: WendwayMap,
    node: WendwayNode,
    height: f32,
) -> WendwayStatus {
    edit(navigator, map, [node], |navigator, map, [node]| {
        Ok(navigator.set_ground_height(map, node, height)?)
    })
}

/// Sets the height of the ground in each cell of an area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_set_ground_heights(
    navigator: WendwayNavigator,
    map: WendwayMap,
    corner: WendwayNode,
    opposite: WendwayNode,
    heights: *const f32,
    count: u32,
) -> WendwayStatus {
    unsafe {
        edit(navigator, map, [corner, opposite], |navigator, map, [corner, opposite]| {
            Ok(navigator.set_ground_heights(
                map,
                corner,
                opposite,
                array(heights, count, "heights")?,
            )?)
        })
    }
}

/// Puts a WendwayPassage between two cells of a square grid that share a side.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_set_passage(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayNode,
    to: WendwayNode,
    passage: u32,
) -> WendwayStatus {
    edit(navigator, map, [from, to], |navigator, map, [from, to]| {
        Ok(navigator.set_passage(map, from, to, WendwayPassage::read(passage)?)?)
    })
}

/// Adds a one-way link, such as a jump or a teleporter, or changes its cost. On waypoints it is an
/// edge between the nearest two.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_set_link(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    to: WendwayPoint,
    cost: f32,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session.navigator.set_link(MapId::from_bits(map), from, to, cost)?)
    })
}

/// Removes the link from one position to another, and says whether there was one. On a mesh, give the very
/// positions that made it, or those from wendway_links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_remove_link(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    to: WendwayPoint,
    removed: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (removed, "removed"), |session| {
            Ok(session.navigator.remove_link(MapId::from_bits(map), from, to)?.into())
        })
    }
}

/// Works out again which parts of an edited grid are connected, so that a query between separate parts
/// needs no search. It takes a pass over the grid, and never changes an answer.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_refresh_regions(
    navigator: WendwayNavigator,
    map: WendwayMap,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.refresh_regions(MapId::from_bits(map))?))
}

/// Adds a graph with no waypoints yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_waypoint_graph(
    navigator: WendwayNavigator,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe { add_map(navigator, map, || Ok(Map::waypoints())) }
}

/// Adds a waypoint to a graph. They are numbered from 0, in the order added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_waypoint(
    navigator: WendwayNavigator,
    map: WendwayMap,
    position: WendwayPoint,
    node: *mut WendwayNode,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (node, "node"), |session| {
            Ok(session.navigator.add_waypoint(MapId::from_bits(map), position)?.into())
        })
    }
}

/// Joins two waypoints both ways, at the cost of their distance.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_connect(
    navigator: WendwayNavigator,
    map: WendwayMap,
    a: WendwayNode,
    b: WendwayNode,
) -> WendwayStatus {
    edit(navigator, map, [a, b], |navigator, map, [a, b]| Ok(navigator.connect(map, a, b)?))
}

/// Removes the edges between two waypoints.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_disconnect(
    navigator: WendwayNavigator,
    map: WendwayMap,
    a: WendwayNode,
    b: WendwayNode,
) -> WendwayStatus {
    edit(navigator, map, [a, b], |navigator, map, [a, b]| Ok(navigator.disconnect(map, a, b)?))
}
