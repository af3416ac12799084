//! Queries from many threads: each has a searcher, and all can read one shared map.

use alloc::boxed::Box;
use core::ffi::c_char;

use wendway::{Map, MapId, Path, Searcher, SharedMap};

use crate::guard::{Guarded, MOST_HANDLES, alone};
use crate::path_options::read_path_options;
use crate::paths::PathOut;
use crate::pointers::{List, Out, array, translate};
use crate::session::answer;
use crate::shared_table::SharedTable;
use crate::status::{Failure, Result};
use crate::table::{Entry, HandleKind};
use crate::{
    WendwayMap, WendwayNavigator, WendwayNode, WendwayPath, WendwayPathOptions, WendwayPoint,
    WendwayReach, WendwaySearcher, WendwaySharedMap, WendwayStatus,
};

static WORKERS: Guarded<Worker> = Guarded::new();
/// Every reader of a map is a searcher, so no map can have more readers than the table allows.
static SHARED_MAPS: SharedTable<SharedMap, MOST_HANDLES> = SharedTable::new();

/// What a searcher's handle names.
#[derive(Default)]
struct Worker {
    searcher: Searcher,
    /// The last path found, so that a buffer that was too small costs no second search.
    path: Path,
}

impl Entry for Worker {
    const KIND: HandleKind = HandleKind::Searcher;
}

fn search(
    searcher: WendwaySearcher,
    map: WendwaySharedMap,
    query: impl FnOnce(&mut Worker, &Map) -> Result,
) -> WendwayStatus {
    WORKERS.enter(searcher, |worker| {
        SHARED_MAPS.with(map, |map| query(worker, map)).map_err(|status| {
            let cause = "the handle is not of a shared map from wendway_share_map; it may have been destroyed";
            Failure::new(status, cause)
        })?
    })
}

/// A map as it is now, for searchers to read while the navigator goes on. Later edits do not reach it, and
/// it lasts until wendway_destroy_shared_map, even if the navigator does not. No cells are copied until
/// the navigator's map is next edited. There can be 4,096 at once, or 64 in a build without `std`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_share_map(
    navigator: WendwayNavigator,
    map: WendwayMap,
    shared: *mut WendwaySharedMap,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (shared, "shared"), |session| {
            Ok(SHARED_MAPS.insert(Box::new(session.navigator.share_map(MapId::from_bits(map))?))?)
        })
    }
}

/// Makes a shared map's handle stale. Searches that are under way finish, and the last one frees the map.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_destroy_shared_map(map: WendwaySharedMap) -> WendwayStatus {
    alone(|| Ok(SHARED_MAPS.remove(map)?))
}

/// Makes a searcher. Give each thread its own, and keep it: its memory grows to the largest search so
/// far, and is reused. There can be 4,096 at once, or 64 in a build without `std`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_create_searcher(searcher: *mut WendwaySearcher) -> WendwayStatus {
    alone(|| {
        let out = unsafe { Out::new(searcher, "searcher") }?;
        WORKERS.open(Worker::default()).map(|handle| out.set(handle))
    })
}

/// Frees a searcher, unless another thread is using it.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_destroy_searcher(searcher: WendwaySearcher) -> WendwayStatus {
    WORKERS.close(searcher)
}

/// Like wendway_error_message, for the searcher's last call to fail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_error_message(
    searcher: WendwaySearcher,
    message: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    unsafe { WORKERS.copy_message(searcher, message, capacity, count) }
}

/// Like wendway_find_path, on a shared map. If the buffer is too small, wendway_searcher_path_points gives
/// the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_find_path(
    searcher: WendwaySearcher,
    map: WendwaySharedMap,
    from: WendwayPoint,
    to: WendwayPoint,
    options: *const WendwayPathOptions,
    points: *mut WendwayPoint,
    capacity: u32,
    path: *mut WendwayPath,
) -> WendwayStatus {
    search(searcher, map, |worker, map| {
        let out = unsafe { PathOut::new((points, capacity, "points"), path) }?;
        let options = unsafe { read_path_options(options, map) }?;
        worker.path = worker.searcher.find_path(map, from, to, &options)?;
        out.fill(&worker.path, &worker.path.points)
    })
}

/// Like wendway_find_node_path, on a shared map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_find_node_path(
    searcher: WendwaySearcher,
    map: WendwaySharedMap,
    from: WendwayNode,
    to: WendwayNode,
    options: *const WendwayPathOptions,
    nodes: *mut WendwayNode,
    capacity: u32,
    path: *mut WendwayPath,
) -> WendwayStatus {
    search(searcher, map, |worker, map| {
        let out = unsafe { PathOut::new((nodes, capacity, "nodes"), path) }?;
        let options = unsafe { read_path_options(options, map) }?;
        let (from, to) = (from.on(map.map_kind())?, to.on(map.map_kind())?);
        worker.path = worker.searcher.find_node_path(map, from, to, &options)?;
        out.fill(&worker.path, &worker.path.nodes)
    })
}

/// Like wendway_find_path_to_any, on a shared map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_find_path_to_any(
    searcher: WendwaySearcher,
    map: WendwaySharedMap,
    from: WendwayPoint,
    goals: *const WendwayPoint,
    goal_count: u32,
    options: *const WendwayPathOptions,
    points: *mut WendwayPoint,
    capacity: u32,
    path: *mut WendwayPath,
) -> WendwayStatus {
    search(searcher, map, |worker, map| {
        let out = unsafe { PathOut::new((points, capacity, "points"), path) }?;
        let options = unsafe { read_path_options(options, map) }?;
        let goals = unsafe { array(goals, goal_count, "goals") }?;
        let goals = translate(goals, |goal| Ok(goal.into()))?;
        worker.path = worker.searcher.find_path_to_any(map, from, &goals, &options)?;
        out.fill(&worker.path, &worker.path.points)
    })
}

/// Like wendway_find_node_path_to_any, on a shared map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_find_node_path_to_any(
    searcher: WendwaySearcher,
    map: WendwaySharedMap,
    from: WendwayNode,
    goals: *const WendwayNode,
    goal_count: u32,
    options: *const WendwayPathOptions,
    nodes: *mut WendwayNode,
    capacity: u32,
    path: *mut WendwayPath,
) -> WendwayStatus {
    search(searcher, map, |worker, map| {
        let out = unsafe { PathOut::new((nodes, capacity, "nodes"), path) }?;
        let options = unsafe { read_path_options(options, map) }?;
        let from = from.on(map.map_kind())?;
        let goals = unsafe { array(goals, goal_count, "goals") }?;
        let goals = translate(goals, |goal| goal.on(map.map_kind()))?;
        worker.path = worker.searcher.find_node_path_to_any(map, from, &goals, &options)?;
        out.fill(&worker.path, &worker.path.nodes)
    })
}

/// Like wendway_movement_range, on a shared map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_movement_range(
    searcher: WendwaySearcher,
    map: WendwaySharedMap,
    from: WendwayNode,
    options: *const WendwayPathOptions,
    cells: *mut WendwayReach,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    search(searcher, map, |worker, map| {
        let list = unsafe { List::new(cells, capacity, count, "cells") }?;
        let options = unsafe { read_path_options(options, map) }?;
        list.fill(worker.searcher.movement_range(map, from.on(map.map_kind())?, &options)?)
    })
}

/// Like wendway_path_cost, on a shared map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_path_cost(
    searcher: WendwaySearcher,
    map: WendwaySharedMap,
    from: WendwayPoint,
    to: WendwayPoint,
    options: *const WendwayPathOptions,
    cost: *mut f64,
) -> WendwayStatus {
    search(searcher, map, |worker, map| {
        let out = unsafe { Out::new(cost, "cost") }?;
        let options = unsafe { read_path_options(options, map) }?;
        out.set(worker.searcher.path_cost(map, from, to, &options)?.unwrap_or(f64::INFINITY));
        Ok(())
    })
}

/// Like wendway_path_costs, on a shared map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_path_costs(
    searcher: WendwaySearcher,
    map: WendwaySharedMap,
    from: WendwayPoint,
    goals: *const WendwayPoint,
    goal_count: u32,
    options: *const WendwayPathOptions,
    costs: *mut f64,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    search(searcher, map, |worker, map| {
        let list = unsafe { List::new(costs, capacity, count, "costs") }?;
        let options = unsafe { read_path_options(options, map) }?;
        let goals = unsafe { array(goals, goal_count, "goals") }?;
        let goals = translate(goals, |goal| Ok(goal.into()))?;
        let costs = worker.searcher.path_costs(map, from, &goals, &options)?;
        list.fill(costs.into_iter().map(|cost| cost.unwrap_or(f64::INFINITY)))
    })
}

/// Like wendway_is_connected, on a shared map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_is_connected(
    searcher: WendwaySearcher,
    map: WendwaySharedMap,
    from: WendwayPoint,
    to: WendwayPoint,
    options: *const WendwayPathOptions,
    connected: *mut u32,
) -> WendwayStatus {
    search(searcher, map, |worker, map| {
        let out = unsafe { Out::new(connected, "connected") }?;
        let options = unsafe { read_path_options(options, map) }?;
        out.set(worker.searcher.is_connected(map, from, to, &options)?.into());
        Ok(())
    })
}

/// Like wendway_random_position, on a shared map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_random_position(
    searcher: WendwaySearcher,
    map: WendwaySharedMap,
    from: WendwayPoint,
    distance: f32,
    seed: u64,
    options: *const WendwayPathOptions,
    position: *mut WendwayPoint,
    found: *mut u32,
) -> WendwayStatus {
    search(searcher, map, |worker, map| {
        let found = unsafe { Out::new(found, "found") }?;
        let out = unsafe { Out::new(position, "position") }?;
        let options = unsafe { read_path_options(options, map) }?;
        let position = worker.searcher.random_position(map, from, distance, seed, &options)?;
        found.set(position.map(|position| out.set(position.into())).is_some().into());
        Ok(())
    })
}

/// The points of the searcher's last path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_path_points(
    searcher: WendwaySearcher,
    points: *mut WendwayPoint,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    WORKERS.enter(searcher, |worker| {
        let list = unsafe { List::new(points, capacity, count, "points") }?;
        list.fill(worker.path.points.iter().copied())
    })
}

/// The node at each point of the searcher's last path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_path_nodes(
    searcher: WendwaySearcher,
    nodes: *mut WendwayNode,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    WORKERS.enter(searcher, |worker| {
        let list = unsafe { List::new(nodes, capacity, count, "nodes") }?;
        list.fill(worker.path.nodes.iter().copied())
    })
}

/// The indices of the points of the searcher's last path that are reached by a link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_path_links(
    searcher: WendwaySearcher,
    indices: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    WORKERS.enter(searcher, |worker| {
        let list = unsafe { List::new(indices, capacity, count, "indices") }?;
        list.fill(worker.path.links.iter().map(|&index| index as u32))
    })
}

/// The tag of each link that the searcher's last path takes, or 0 if it was given none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_searcher_path_link_tags(
    searcher: WendwaySearcher,
    tags: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    WORKERS.enter(searcher, |worker| {
        unsafe { List::new(tags, capacity, count, "tags") }?
            .fill(worker.path.link_tags.iter().copied())
    })
}
