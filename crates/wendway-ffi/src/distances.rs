//! What can be reached, and at what cost, without the path there.

use wendway::MapId;

use crate::path_options::read_path_options;
use crate::pointers::{List, array, translate};
use crate::session::{answer, answer_if, enter};
use crate::{WendwayMap, WendwayNavigator, WendwayPathOptions, WendwayPoint, WendwayStatus};

/// The cost of the cheapest path between two positions. Where there is no way it is infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_path_cost(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    to: WendwayPoint,
    options: *const WendwayPathOptions,
    cost: *mut f64,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (cost, "cost"), |session| {
            let options = read_path_options(options, session.map(map)?)?;
            let cost = session.navigator.path_cost(MapId::from_bits(map), from, to, &options)?;
            Ok(cost.unwrap_or(f64::INFINITY))
        })
    }
}

/// Like wendway_path_cost, from one position to each of several. More than eight goals share one search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_path_costs(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    goals: *const WendwayPoint,
    goal_count: u32,
    options: *const WendwayPathOptions,
    costs: *mut f64,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(costs, capacity, count, "costs") }?;
        let options = unsafe { read_path_options(options, session.map(map)?) }?;
        let goals =
            translate(unsafe { array(goals, goal_count, "goals") }?, |goal| Ok(goal.into()))?;
        let costs = session.navigator.path_costs(MapId::from_bits(map), from, &goals, &options)?;
        list.fill(costs.into_iter().map(|cost| cost.unwrap_or(f64::INFINITY)))
    })
}

/// Whether wendway_find_path would find a path. Labels of the map's regions usually tell, with no search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_is_connected(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    to: WendwayPoint,
    options: *const WendwayPathOptions,
    connected: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (connected, "connected"), |session| {
            let options = read_path_options(options, session.map(map)?)?;
            Ok(session.navigator.is_connected(MapId::from_bits(map), from, to, &options)?.into())
        })
    }
}

/// A random position that can be reached from `from`, within the options' cost limit and within `distance` in a
/// straight line, which may be infinite. None is `found` if the agent cannot stand at `from`. The same seed gives
/// the same position, so give a new one each time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_random_position(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    distance: f32,
    seed: u64,
    options: *const WendwayPathOptions,
    position: *mut WendwayPoint,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (position, "position"), found, |session| {
            let options = read_path_options(options, session.map(map)?)?;
            let map = MapId::from_bits(map);
            let position =
                session.navigator.random_position(map, from, distance, seed, &options)?;
            Ok(position.map(Into::into))
        })
    }
}
