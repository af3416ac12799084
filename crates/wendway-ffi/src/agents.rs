//! Agents, which find and walk their own paths.

use wendway::{AgentId, AgentOptions, EventKind, Map, MapId, Point};

use crate::growable::Growable;
use crate::path_options::{list_weights, read_path_options};
use crate::pointers::{Buffer, List, array, translate};
use crate::session::{answer, answer_if, enter};
use crate::status::Result;
use crate::{
    WendwayAgent, WendwayAgentOptions, WendwayAgentState, WendwayEventKind, WendwayMap,
    WendwayNavigator, WendwayPathOptions, WendwayPoint, WendwayStatus,
};

/// Fills in the defaults. `size` is sizeof(WendwayAgentOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_default_agent_options(
    options: *mut WendwayAgentOptions,
    size: u32,
) -> WendwayStatus {
    unsafe { Growable::write_defaults(options, size) }
}

unsafe fn read_options(
    options: *const WendwayAgentOptions,
    path_options: *const WendwayPathOptions,
    map: &Map,
) -> Result<AgentOptions> {
    let (given, path) =
        unsafe { (Growable::read(options)?, read_path_options(path_options, map)?) };
    Ok(given.translate()?.with_path(path))
}

/// Puts a new agent on a map. It is an error if it cannot stand there, or within its snapping distance.
/// Its path options can have no overrides, band or aim. Agents keep apart only if they have `avoidance`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_agent(
    navigator: WendwayNavigator,
    map: WendwayMap,
    position: WendwayPoint,
    options: *const WendwayAgentOptions,
    path_options: *const WendwayPathOptions,
    agent: *mut WendwayAgent,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (agent, "agent"), |session| {
            let options = read_options(options, path_options, session.map(map)?)?;
            Ok(session.navigator.add_agent(MapId::from_bits(map), position, &options)?.to_bits())
        })
    }
}

/// The options that an agent was last given. `size` is sizeof(WendwayAgentOptions).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_agent_options(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    options: *mut WendwayAgentOptions,
    size: u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let given = session.navigator.agent_options(AgentId::from_bits(agent))?;
        unsafe { WendwayAgentOptions::of(&given).write(options, size) }
    })
}

/// The path options that an agent was last given, but for `sight`. `size` is sizeof(WendwayPathOptions).
///
/// If the agent has weights of its own, all 256 are copied to `weights`, and the options point to that
/// buffer. If it is too small, their pointer is NULL and their `weight_count` is the count needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_agent_path_options(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    options: *mut WendwayPathOptions,
    size: u32,
    weights: *mut f32,
    capacity: u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let buffer = unsafe { Buffer::new(weights, capacity, "weights") }?;
        let given = session.navigator.agent_options(AgentId::from_bits(agent))?.path;
        let mut answer = WendwayPathOptions::of(&given);
        let filled = buffer
            .fill(list_weights(given.weights.as_deref()), |count| answer.weight_count = count);
        if filled.is_ok() && answer.weight_count > 0 {
            answer.weights = weights;
        }
        unsafe { answer.write(options, size) }.and(filled)
    })
}

/// Replaces all of an agent's options. If those for its paths change, it plans again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_set_agent_options(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    options: *const WendwayAgentOptions,
    path_options: *const WendwayPathOptions,
) -> WendwayStatus {
    enter(navigator, |session| {
        let (agent, navigator) = (AgentId::from_bits(agent), &mut session.navigator);
        let map = navigator.map(navigator.agent(agent)?.map)?;
        let options = unsafe { read_options(options, path_options, map) }?;
        Ok(navigator.set_agent_options(agent, &options)?)
    })
}

/// Removes an agent, and its events that have not been taken.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_remove_agent(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.remove_agent(AgentId::from_bits(agent))?))
}

/// Sends an agent somewhere. It keeps to its old path until the new one is ready. A new
/// destination ends in an arrived, no-path or failed event, unless another order comes first.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_set_destination(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    destination: WendwayPoint,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session.navigator.set_destination(AgentId::from_bits(agent), destination)?)
    })
}

/// Sends an agent after a moving target: call this every frame. While the target moves by a little at a
/// time, the agent keeps pace with it, and is not told again that it has arrived or has no path.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_chase(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    target: WendwayPoint,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.chase(AgentId::from_bits(agent), target)?))
}

/// Sends an agent along a path of the game's own. The agent finds its way to the first point, and from there
/// each point must be a straight walk or a link from the one before. If an edit cuts the path, the agent
/// finds its own way to the last point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_set_path(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    points: *const WendwayPoint,
    count: u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let points = translate(unsafe { array(points, count, "points") }?, |at| Ok(at.into()))?;
        Ok(session.navigator.set_path(AgentId::from_bits(agent), &points)?)
    })
}

/// Makes an agent look for a better path. Otherwise it does so only when an edit blocks its path.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_replan(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.replan(AgentId::from_bits(agent))?))
}

/// Halts an agent at once, and takes away its destination.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_stop(navigator: WendwayNavigator, agent: WendwayAgent) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.stop(AgentId::from_bits(agent))?))
}

/// Puts an agent somewhere else on its map. If it was on its way, it goes on from there.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_teleport(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    position: WendwayPoint,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session.navigator.teleport(AgentId::from_bits(agent), position)?)
    })
}

/// Tells an agent where the game has really moved it. It takes the nearest place that is on the map.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_set_position(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    position: WendwayPoint,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session.navigator.set_position(AgentId::from_bits(agent), position)?)
    })
}

/// Shoves an agent. It slides along walls and never passes through one.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_push(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    by: WendwayPoint,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.push(AgentId::from_bits(agent), by)?))
}

/// Turns an agent to face a direction at once.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_set_heading(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    heading: WendwayPoint,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session.navigator.set_heading(AgentId::from_bits(agent), heading)?)
    })
}

/// Puts an agent that waits at a link at the link's far end, from where it goes on.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_finish_link(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
) -> WendwayStatus {
    enter(navigator, |session| Ok(session.navigator.finish_link(AgentId::from_bits(agent))?))
}

/// An agent's position, velocity, heading and the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_agent(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    state: *mut WendwayAgentState,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (state, "state"), |session| {
            Ok(session.navigator.agent(AgentId::from_bits(agent))?.into())
        })
    }
}

/// Every agent, in an order that only adding and removing change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_agents(
    navigator: WendwayNavigator,
    states: *mut WendwayAgentState,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(states, capacity, count, "states") }?;
        list.fill(session.navigator.agents())
    })
}

/// The points that an agent has yet to pass, as of the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_remaining_path(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    points: *mut WendwayPoint,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(points, capacity, count, "points") }?;
        list.fill(session.navigator.remaining_path(AgentId::from_bits(agent))?)
    })
}

/// How far an agent has yet to walk. Links add nothing. The distance is infinite if the agent has no
/// path, or is waiting for one to a new destination.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_distance_left(
    navigator: WendwayNavigator,
    agent: WendwayAgent,
    distance: *mut f64,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (distance, "distance"), |session| {
            Ok(session.navigator.distance_left(AgentId::from_bits(agent))?.unwrap_or(f64::INFINITY))
        })
    }
}

/// Something that happened to an agent.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayEvent {
    /// The agent.
    pub agent: WendwayAgent,
    /// What happened.
    pub kind: WendwayEventKind,
    /// If the agent's search failed, why.
    pub error: WendwayStatus,
    /// The start of the link that the agent reached, or the position that it was displaced from.
    pub from: WendwayPoint,
    /// The end of the link that the agent reached.
    pub to: WendwayPoint,
    /// The kind of that link, or 0 if it was given none.
    pub link_kind: u32,
    /// The tag of that link, or 0 if it was given none.
    pub link_tag: u32,
    /// Zeros, until a later release gives them a meaning.
    pub reserved: [u32; 2],
}

/// Takes the oldest event that has not been read, if `found`. Events wait through any number of updates.
/// Once 1,024 are waiting, and four more for each agent, an agent's further events are replaced by one
/// WENDWAY_EVENT_KIND_EVENTS_LOST.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_next_event(
    navigator: WendwayNavigator,
    event: *mut WendwayEvent,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (event, "event"), found, |session| {
            Ok(session.navigator.next_event().map(Into::into))
        })
    }
}

impl From<wendway::Event> for WendwayEvent {
    fn from(event: wendway::Event) -> Self {
        let (mut error, zero) = (WendwayStatus::Ok, Point::default());
        let (kind, from, to) = match event.kind {
            EventKind::Arrived => (WendwayEventKind::Arrived, zero, zero),
            EventKind::NoPath => (WendwayEventKind::NoPath, zero, zero),
            EventKind::ReachedLink { from, to, .. } => (WendwayEventKind::ReachedLink, from, to),
            EventKind::Displaced { from, .. } => (WendwayEventKind::Displaced, from, zero),
            EventKind::Failed(cause) => {
                error = cause.into();
                (WendwayEventKind::Failed, zero, zero)
            }
            EventKind::EventsLost => (WendwayEventKind::EventsLost, zero, zero),
            EventKind::Stuck => (WendwayEventKind::Stuck, zero, zero),
            _ => unreachable!("the facade is pinned, and has no other events"),
        };
        let (link_kind, link_tag) = match event.kind {
            EventKind::ReachedLink { kind, tag, .. } => (kind, tag),
            _ => (0, 0),
        };
        Self {
            agent: event.agent.to_bits(),
            kind,
            error,
            from: from.into(),
            to: to.into(),
            link_kind,
            link_tag,
            reserved: [0; 2],
        }
    }
}
