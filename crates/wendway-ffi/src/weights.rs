//! The weights that a map gives to queries that have none.

use wendway::MapId;

use crate::path_options::{list_weights, read_weights};
use crate::pointers::List;
use crate::session::enter;
use crate::{WendwayMap, WendwayNavigator, WendwayStatus};

/// Sets the weights of a grid or a mesh, by kind, as in WendwayPathOptions. They serve every query, agent,
/// flow field and index whose own weight_count is 0, and a .wway file keeps them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_set_weights(
    navigator: WendwayNavigator,
    map: WendwayMap,
    weights: *const f32,
    count: u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let weights = unsafe { read_weights(weights, count) }?.unwrap_or_default();
        Ok(session.navigator.set_weights(MapId::from_bits(map), *weights)?)
    })
}

/// A map's own weights: 256 of them, or none if every kind weighs 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_map_weights(
    navigator: WendwayNavigator,
    map: WendwayMap,
    weights: *mut f32,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(weights, capacity, count, "weights") }?;
        list.fill(list_weights(session.map(map)?.weights()))
    })
}
