//! The parts of an agent's state: its body, its order, the course that it walks, its search, and its
//! dealings with other agents.

mod avoidance;

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

pub(crate) use self::avoidance::{Avoidance, Claim, Restraint, Turn};
use super::AgentStatus;
use crate::Point;
use crate::events::Unread;
use crate::finder::Blocked;
use crate::ground::Spot;
use crate::routes::Route;
use crate::vector::Vector;

/// After orders have restarted a search this many times, the search is left to finish, so that an agent
/// whose orders keep changing still sets off.
const MOST_RESTARTS: u8 = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub body: Body,
    pub order: Order,
    pub course: Course,
    pub plan: Plan,
    pub pursuit: Pursuit,
    pub avoidance: Avoidance,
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
    /// On waypoints, how far an agent that avoids others has stepped off its edge.
    pub sidestep: Point,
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
    /// The seconds between the target's last two moves, or 0 if the last change was a new order.
    pub target_period: f32,
    /// How many orders the navigator's agents had been given before this one.
    pub number: u64,
    pub group: Option<Group>,
    /// Whether the agent has tried to set off before its path was found.
    pub has_set_off: bool,
    /// Whether the agent had arrived, was pushed away by others, and is walking back. It is still reported as
    /// having arrived.
    pub is_returning: bool,
    /// Whether the agent has arrived, and has kept up with its destination since.
    pub has_caught_up: bool,
    /// Whether the destination has moved only a little at a time since the last search ended.
    pub is_same_target: bool,
}

/// What the members of a group share.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Group {
    /// Where the group was sent. A member's own destination may be beside that.
    pub rally: Point,
    /// The greatest speed of any member, which may be infinite.
    pub pace: f32,
    pub keeps_formation: bool,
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
    /// Where the route ends, or where the last route did.
    pub end: Point,
    /// Whether the route must be kept to, with no short cuts, since the game gave it or it leads round bodies.
    pub is_exact: bool,
    /// Whether the game gave the route.
    pub is_given: bool,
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
    /// The stop is a link's exit, and the agent is on its way there at its link speed.
    Crossing { position: Point },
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
    /// If there is one, the search only has to lead to the start of `incoming`.
    pub via: Option<Via>,
    /// Whether the agent has lost sight of its route, and needs a way back to it.
    pub has_strayed: bool,
    /// Whether the agent's next search must be its own, and not shared with others.
    pub is_solo: bool,
    /// After the agent has failed to get onto a shared path, it shares only a search that started this near.
    pub shares_within: Option<f32>,
    /// Places that searches for the course's destination keep out of, since bodies that will not move are there.
    pub blocked: Vec<Blocked>,
}

/// A place from which the rest of an agent's way is known.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Via {
    pub goal: Point,
    /// The destination that the rest leads to.
    pub destination: Point,
    /// How many stops the rest has.
    pub stops: u32,
    /// The rest is known to be legal on this version of the map.
    pub version: u64,
    /// If the way to `goal` is longer than this, the agent does better to find a path of its own.
    pub longest: f32,
}

/// What an agent that steers freely knows of the way ahead.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pursuit {
    /// The place beside the route's first stop that the agent heads for, if it does not head for the stop.
    pub aim: Option<Spot>,
    /// Whether `aim` has been chosen for the stop that is now first.
    pub is_aimed: bool,
    /// For how many seconds walls have held the agent nearly still.
    pub wedged: f32,
    /// For how much further the agent keeps only its centre clear of walls, having been wedged between them.
    pub squeeze: f32,
    /// How far the agent could overshoot that stop.
    pub run_off: f32,
    /// How far to the left of its route the agent keeps, in a column that shares the route.
    pub lane: f32,
    /// Half the width of that column, or 0.
    pub spread: f32,
    /// How far the agent may go before it looks along its route again.
    pub until_look: f32,
    /// How far the agent can surely move in any direction.
    pub open: f32,
    /// The version of the map on which `open` was measured.
    pub version: u64,
    /// The horizontal velocity of the last step, without the rounding of positions.
    pub velocity: Point,
    /// A manual agent's real spot and sidestep, while an update works out where it should go.
    #[serde(skip)]
    pub real_place: Option<(Spot, Point)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Search {
    #[default]
    None,
    Queued,
    Begun {
        from: Spot,
        to: Point,
        /// The goal of the plan's [`Via`], if the search is for that and not for `to`.
        via: Option<Point>,
        /// On a grid, the most steps that the way to `via` may take.
        cost_limit: f32,
    },
}

impl State {
    #[inline]
    pub fn is_at_link(&self) -> bool {
        self.course.passage != Passage::Walking
    }

    /// The position that the game is told.
    #[inline]
    pub fn position(&self) -> Point {
        match self.course.passage {
            Passage::AtLink { position } | Passage::Crossing { position } => position,
            Passage::Walking if self.body.sidestep == Point::default() => self.body.spot.position,
            Passage::Walking => {
                (Vector::from(self.body.spot.position) + self.body.sidestep.into()).point()
            }
        }
    }

    /// Each list of stops that the agent has in the pool.
    pub fn routes(&self) -> [&Route; 3] {
        [&self.course.route, &self.plan.incoming, &self.avoidance.claim.route]
    }

    pub fn routes_mut(&mut self) -> [&mut Route; 3] {
        [&mut self.course.route, &mut self.plan.incoming, &mut self.avoidance.claim.route]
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
