//! What the game is told of an agent.

use super::{Character, State};
use crate::ground::Spot;
use crate::routes::Routes;
use crate::{AgentId, ErrorKind, Map, MapId, Point};

/// What an agent is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AgentStatus {
    /// It has no destination.
    #[default]
    Idle,
    /// It is on its way, or waiting for its first path.
    Moving,
    /// It waits for [`finish_link`](crate::Navigator::finish_link).
    AtLink,
    /// It has reached its destination.
    Arrived,
    /// Its destination cannot be reached. It tries again after edits, and may be walking a partial path.
    NoPath,
}

/// An agent as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agent {
    /// Its handle.
    pub id: AgentId,
    /// Its map.
    pub map: MapId,
    /// What it is doing.
    pub status: AgentStatus,
    /// Its middle, on the ground.
    pub position: Point,
    /// How it moved in the last update, per second.
    pub velocity: Point,
    /// How it wanted to. For a [manual](crate::AgentOptions::manual) agent, this is the move to make next.
    pub desired_velocity: Point,
    /// The way that it faces: of length 1, and level unless it flies or is on waypoints.
    pub heading: Point,
    /// Where it was last sent, unless it is idle.
    pub destination: Option<Point>,
    /// Whether a new path is on its way.
    pub is_planning: bool,
}

/// Something that happened to an agent in the last update.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The agent.
    pub agent: AgentId,
    /// What happened.
    pub kind: EventKind,
}

/// What can happen to an agent. Ignore any that a later release adds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// It came within its stopping distance of its destination.
    Arrived,
    /// Its destination cannot be reached.
    NoPath,
    /// It came to a link, and has crossed unless it [waits](crate::AgentOptions::wait_at_links).
    #[non_exhaustive]
    ReachedLink {
        /// The link's start.
        from: Point,
        /// Its end.
        to: Point,
    },
    /// It was walled in or no longer fits, and has been moved to the nearest open place.
    #[non_exhaustive]
    Displaced {
        /// Where it was.
        from: Point,
    },
    /// Its search failed, as when an edit rules out the algorithm that it pins. It is now idle.
    Failed(ErrorKind),
}

impl Character {
    #[inline]
    pub fn report(&self, id: AgentId) -> Agent {
        let state = &self.state;
        Agent {
            id,
            map: self.map,
            status: if state.is_at_link { AgentStatus::AtLink } else { state.status },
            position: state.spot.position,
            velocity: state.velocity,
            desired_velocity: state.desired,
            heading: state.heading,
            destination: (state.status != AgentStatus::Idle).then_some(state.destination),
            is_planning: state.is_planning(),
        }
    }

    pub fn distance_left(&self, map: &Map, routes: &Routes) -> Option<f64> {
        let state = &self.state;
        if state.status == AgentStatus::Moving && state.has_caught_up && state.route.is_empty() {
            let path = &self.options.path;
            return map.with_ground(path, |ground| {
                let end = ground.locate(state.destination, path.snap, path.snap_height).ok()??;
                let gap = map.level(state.spot.position, end.position).length();
                (state.spot.node != Spot::NOWHERE && ground.sees(state.spot, end)).then_some(gap)
            });
        }
        let has_path = match state.status {
            AgentStatus::Idle => false,
            // A chaser is always planning, but its route ends near enough.
            _ if state.is_planning() => {
                state.is_pursuit && state.is_chasing && !state.route.is_empty()
            }
            AgentStatus::NoPath => self.options.path.partial,
            _ => true,
        };
        let mut from = state.spot.position;
        let legs = routes.iter(&state.route).map(|stop| {
            let from = core::mem::replace(&mut from, stop.spot.position);
            if stop.by_link { 0.0 } else { map.level(from, stop.spot.position).length() }
        });
        has_path.then(|| legs.fold(0.0, |sum, leg| sum + leg))
    }
}

impl State {
    #[inline]
    fn is_planning(&self) -> bool {
        self.has_errand() && (self.is_queued || self.must_plan || self.aim != self.destination)
    }
}
