//! The parts of an agent's state: its body, its order, the course that it walks, and its search.

use serde::{Deserialize, Serialize};

use super::AgentStatus;
use crate::Point;
use crate::events::Unread;
use crate::ground::Spot;
use crate::routes::Route;

/// After orders have restarted a search this many times, the search is left to finish, so that an agent
/// whose orders keep changing still sets off.
const MOST_RESTARTS: u8 = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub body: Body,
    pub order: Order,
    pub course: Course,
    pub plan: Plan,
    #[serde(skip)]
    pub unread: Unread,
}

/// Where an agent is and how it moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Body {
    pub spot: Spot,
    /// Where the game says that the agent is, which may be off the map.
    pub reported_position: Point,
    /// Where the agent was at the last update.
    pub previous_position: Point,
    /// Whether the game has moved the agent since the last update.
    pub was_moved: bool,
    pub speed: f32,
    pub velocity: Point,
    pub desired_velocity: Point,
    pub heading: Point,
}

/// Where the game has sent an agent.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Order {
    /// Never [`AtLink`](AgentStatus::AtLink), which is reported from the course's [`Passage`].
    pub status: AgentStatus,
    pub destination: Point,
    /// Whether the order came from `chase`, for which a path to an earlier destination will do.
    pub is_chase: bool,
    /// Clock time at which the destination last changed.
    pub change_time: f64,
    /// Clock time of the latest change of destination or `chase` call.
    pub last_call_time: f64,
    /// The target's speed when the destination last changed, or 0 if that change was a new order.
    pub target_speed: f32,
    /// Whether the agent has arrived, and has kept up with its destination since.
    pub has_caught_up: bool,
    /// Whether the destination has moved only a little at a time since the last search ended.
    pub is_same_target: bool,
}

/// The way that an agent is walking.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Course {
    /// The stops that the agent has yet to reach.
    #[serde(skip)]
    pub route: Route,
    /// Where the current leg of the route began.
    pub leg_start: Point,
    /// The destination that the route was planned for.
    pub destination: Point,
    /// Whether the route goes all the way to that destination.
    pub is_complete: bool,
    pub passage: Passage,
    pub check: Check,
}

/// How an agent is getting to the first stop of its route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Passage {
    #[default]
    Walking,
    /// The stop is a link's exit, and the agent waits for `finish_link`. The game may have moved the
    /// agent along the link meanwhile, and so off the map.
    AtLink { position: Point },
}

/// How far an agent's place and route have been checked against edits. In every state but `Passed`, the
/// agent is in [`Shared::unchecked`](super::Shared::unchecked).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Check {
    #[default]
    Passed,
    /// The edits after this version of the map have not been looked at. With 0, nothing is trusted.
    Waiting { since: u64 },
    /// The route's last `stops_left` legs have yet to be checked. The check began at version `began`.
    Legs { since: u64, began: u64, stops_left: u32 },
    /// The agent has been walled in, and ever wider rings of nodes round it are being searched for a place
    /// to stand. `ring` is the next of those, and `nearest` the best place so far. That search began at
    /// version `began` of the map.
    Escaping { began: u64, ring: u32, nearest: Option<Spot> },
}

/// An agent's dealings with the queue of searches.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub search: Search,
    /// The end of a long path that the search has found, as far as it has been handed over.
    #[serde(skip)]
    pub incoming: Route,
    /// Whether the agent needs a search even if its destination has not changed.
    pub is_needed: bool,
    /// Whether the agent is in [`Shared::listed`](super::Shared::listed), for the next update to review.
    pub is_listed: bool,
    /// The seconds since the agent's last search ended.
    pub age: f32,
    /// How often orders have restarted the search since the last answer.
    pub restarts: u8,
    /// Whether the last search failed on a map that has since been edited, and is being run once more.
    pub is_second_try: bool,
    /// For an agent with no path: the updates since an edit or a move that may have opened one.
    pub retry_age: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Search {
    #[default]
    None,
    Queued,
    Begun {
        from: Spot,
        to: Point,
    },
}

impl State {
    #[inline]
    pub fn is_at_link(&self) -> bool {
        self.course.passage != Passage::Walking
    }
}

impl Order {
    /// Whether the agent has a destination that it has yet to reach.
    #[inline]
    pub fn is_pending(&self) -> bool {
        matches!(self.status, AgentStatus::Moving | AgentStatus::NoPath)
    }
}

impl Plan {
    /// Whether the agent's search is waiting or under way.
    #[inline]
    pub fn is_queued(&self) -> bool {
        !matches!(self.search, Search::None)
    }

    pub fn has_begun(&self) -> bool {
        matches!(self.search, Search::Begun { .. })
    }

    /// Starts any search under way again for a new order, unless orders have done so too often.
    pub fn restart(&mut self) {
        if self.has_begun() && self.restarts < MOST_RESTARTS {
            self.restarts += 1;
            self.invalidate();
        }
    }

    /// Makes any search under way start again.
    pub fn invalidate(&mut self) {
        if self.is_queued() {
            self.search = Search::Queued;
        }
    }
}
