//! The state that an agent reports to the game.

use serde::{Deserialize, Serialize};

use super::state::Passage;
use super::{AgentRecord, State};
use crate::ground::Spot;
use crate::routes::Routes;
use crate::{AgentId, Map, MapId, Point};

/// What an agent is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AgentStatus {
    /// The agent has no destination.
    #[default]
    Idle,
    /// The agent is on its way, or waiting for its first path.
    Moving,
    /// The agent is waiting at a link for [`finish_link`](crate::Navigator::finish_link).
    AtLink,
    /// The agent has reached its destination.
    Arrived,
    /// The agent's destination cannot be reached. The agent tries again after edits, and may be
    /// walking a partial path.
    NoPath,
}

/// A snapshot of an agent's current state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agent {
    /// The agent's handle.
    pub id: AgentId,
    /// The map that the agent is on.
    pub map: MapId,
    /// What the agent is doing.
    pub status: AgentStatus,
    /// The position of the agent's centre. It is on the ground, unless the agent is on a link.
    pub position: Point,
    /// How the agent moved in the last update, in world units per second.
    pub velocity: Point,
    /// The velocity that the agent wanted in the last update. For a
    /// [manual](crate::AgentOptions::manual) agent, this is the move that the game should make
    /// next.
    pub desired_velocity: Point,
    /// The direction that the agent faces, as a vector of length 1. It is horizontal unless the
    /// agent flies or is on waypoints.
    pub heading: Point,
    /// The agent's latest destination. An idle agent has none.
    pub destination: Option<Point>,
    /// Whether the agent is waiting for a new path.
    pub is_planning: bool,
    /// Whether the agent has raised [`Stuck`](crate::EventKind::Stuck), and has got no nearer since.
    pub is_stuck: bool,
}

impl AgentRecord {
    #[inline]
    pub fn report(&self, id: AgentId) -> Agent {
        let state = &self.state;
        Agent {
            id,
            map: self.map,
            status: match state.course.passage {
                Passage::AtLink { .. } => AgentStatus::AtLink,
                _ if state.order.is_returning => AgentStatus::Arrived,
                _ => state.order.status,
            },
            position: state.position(),
            velocity: state.body.velocity,
            desired_velocity: state.body.desired_velocity,
            heading: state.body.heading,
            destination: (state.order.status != AgentStatus::Idle)
                .then_some(state.order.destination),
            is_planning: state.is_planning() && !state.order.is_returning,
            is_stuck: state.avoidance.progress.is_stuck && state.order.is_pending(),
        }
    }

    pub fn distance_left(&self, map: &Map, routes: &Routes) -> Option<f64> {
        let state = &self.state;
        if state.order.is_returning {
            return Some(0.0);
        } else if state.order.status == AgentStatus::Moving
            && state.order.has_caught_up
            && state.course.route.is_empty()
        {
            let path = &self.options.path;
            return map.with_ground(path, |ground| {
                let end =
                    ground.locate(state.order.destination, path.snap, path.snap_height).ok()??;
                let gap = map.horizontal_offset(state.body.spot.position, end.position).length();
                (state.body.spot.node != Spot::NOWHERE && ground.sees(state.body.spot, end))
                    .then_some(gap)
            });
        }
        let has_path = match state.order.status {
            AgentStatus::Idle => false,
            // A chasing agent is always planning, but its current route ends near enough to the
            // target.
            _ if state.is_planning() => {
                state.order.is_chase && state.order.is_same_target && !state.course.route.is_empty()
            }
            AgentStatus::NoPath => self.options.path.partial,
            _ => true,
        };
        let mut from = state.body.spot.position;
        let legs = routes.iter(&state.course.route).map(|stop| {
            let from = core::mem::replace(&mut from, stop.spot.position);
            if stop.by_link {
                0.0
            } else {
                map.horizontal_offset(from, stop.spot.position).length()
            }
        });
        has_path.then(|| legs.fold(0.0, |sum, leg| sum + leg))
    }
}

impl State {
    #[inline]
    pub(super) fn is_planning(&self) -> bool {
        let Self { order, course, plan, .. } = self;
        order.is_pending()
            && (plan.is_queued() || plan.is_needed || course.destination != order.destination)
    }
}
