//! Groups of agents, and the discs that agents avoid.

use wendway::{AgentId, DiscId, MapId};

use crate::growable::Growable;
use crate::pointers::{array, translate};
use crate::session::{answer, enter};
use crate::{
    WendwayAgent, WendwayDisc, WendwayDiscOptions, WendwayGroupOptions, WendwayMap,
    WendwayNavigator, WendwayPoint, WendwayStatus,
};

/// Fills in the defaults. `size` is sizeof(WendwayGroupOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_group_options(
    options: *mut WendwayGroupOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Sends agents of one map to one place. Members that are near each other and have the same path options
/// share one search. Each gets its own events, and leaves the group when it is sent elsewhere. On an error,
/// no agent's order changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_move_group(
    navigator: WendwayNavigator,
    agents: *const WendwayAgent,
    count: u32,
    destination: WendwayPoint,
    options: *const WendwayGroupOptions,
) -> WendwayStatus {
    enter(navigator, |session| {
        // Read as bytes, since on 32-bit processors C# runtimes can align a handle to only 4.
        let agents = unsafe { array(agents.cast::<[u8; 8]>(), count, "agents") }?;
        let agents = translate(agents, |bytes| Ok(AgentId::from_bits(u64::from_ne_bytes(bytes))))?;
        let options = unsafe { Growable::read(options) }?.translate()?;
        Ok(session.navigator.move_group(&agents, destination, &options)?)
    })
}

/// Fills in the defaults. `size` is sizeof(WendwayDiscOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_disc_options(
    options: *mut WendwayDiscOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

/// Puts a disc on a map, at rest. A disc is a body that the game moves, and that agents with `avoidance`
/// keep clear of. It goes through walls and other discs, and may be off the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_disc(
    navigator: WendwayNavigator,
    map: WendwayMap,
    position: WendwayPoint,
    options: *const WendwayDiscOptions,
    disc: *mut WendwayDisc,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (disc, "disc"), |session| {
            let options = Growable::read(options)?.translate()?;
            Ok(session.navigator.add_disc(MapId::from_bits(map), position, &options)?.to_bits())
        })
    }
}

/// Says where a disc is and how it is moving, so that agents can get out of its way in time. Each update
/// moves the disc on at that velocity.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_move_disc(
    navigator: WendwayNavigator,
    disc: WendwayDisc,
    position: WendwayPoint,
    velocity: WendwayPoint,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session.navigator.move_disc(DiscId::from_bits(disc), position, velocity)?)
    })
}

/// Removes a disc.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_remove_disc(
    navigator: WendwayNavigator,
    disc: WendwayDisc,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.remove_disc(DiscId::from_bits(disc))?))
}
