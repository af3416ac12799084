//! The parts of an agent's state: its body, its order, the course that it walks, and its search.

use super::AgentStatus;
use crate::Point;
use crate::digest::Digest;
use crate::events::Unread;
use crate::ground::Spot;
use crate::routes::{Route, Routes};

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub body: Body,
    pub order: Order,
    pub course: Course,
    pub plan: Plan,
    /// Left out of the hash, since peers in lockstep need not all read their events.
    pub unread: Unread,
}

/// Where an agent is and how it moves.
#[derive(Clone, Copy, Debug, Default)]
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
#[derive(Clone, Copy, Debug, Default)]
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
#[derive(Clone, Debug, Default)]
pub(crate) struct Course {
    /// The stops that the agent has yet to reach.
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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Passage {
    #[default]
    Walking,
    /// The stop is a link's exit, and the agent waits for `finish_link`. The game may have moved the
    /// agent along the link meanwhile, and so off the map.
    AtLink { position: Point },
}

/// How far an agent's place and route have been checked against edits. In every state but `Passed`, the
/// agent is in [`Shared::unchecked`](super::Shared::unchecked).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Check {
    #[default]
    Passed,
    /// The edits after this version of the map have not been looked at. With 0, nothing is trusted.
    Waiting { since: u64 },
    /// The route's last `stops_left` legs have yet to be checked. The check began at version `began`.
    Legs { since: u64, began: u64, stops_left: u32 },
    /// The agent has been walled in. The rings round it up to `ring` hold no spot nearer than `nearest`.
    Escaping { began: u64, ring: u32, nearest: Option<Spot> },
}

/// An agent's dealings with the queue of searches.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plan {
    pub search: Search,
    /// Whether the agent needs a search even if its destination has not changed.
    pub is_needed: bool,
    /// Whether the agent is in [`Shared::listed`](super::Shared::listed), for the next update to review.
    pub is_listed: bool,
    /// The seconds since the agent's last search ended.
    pub age: f32,
    /// Rises whenever a search under way becomes useless, which starts that search again.
    pub epoch: u32,
    /// How often a new destination has restarted the search since the last answer.
    pub restarts: u8,
    /// Whether the last search failed on a map that has since been edited, and is being run once more.
    pub is_second_try: bool,
    /// For an agent with no path: the updates since an edit or a move that may have opened one.
    pub retry_age: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

    /// Every field is named, so that a new one cannot be left out of the hash.
    pub fn digest(&self, routes: &Routes, digest: &mut Digest) {
        let Self { body, order, ref course, plan, unread: _ } = *self;
        let Body {
            spot,
            reported_position,
            previous_position,
            was_moved,
            speed,
            velocity,
            desired_velocity,
            heading,
        } = body;
        spot.digest(digest);
        digest.points([reported_position, previous_position, velocity, desired_velocity, heading]);
        digest.words([was_moved.into(), speed.to_bits()]);

        let Order {
            status,
            destination,
            is_chase,
            change_time,
            last_call_time,
            target_speed,
            has_caught_up,
            is_same_target,
        } = order;
        digest.points([destination]);
        digest.words([
            status as u64,
            change_time.to_bits(),
            last_call_time.to_bits(),
            target_speed.to_bits().into(),
        ]);
        digest.words([is_chase, has_caught_up, is_same_target]);

        let Course { ref route, leg_start, destination, is_complete, passage, check } = *course;
        routes.digest(route, digest);
        digest.points([leg_start, destination]);
        digest.words([is_complete, self.is_at_link()]);
        if let Passage::AtLink { position } = passage {
            digest.points([position]);
        }
        digest.words(match check {
            Check::Passed => [0; 4],
            Check::Waiting { since } => [1, since, 0, 0],
            Check::Legs { since, began, stops_left } => [2, since, began, stops_left.into()],
            Check::Escaping { began, ring, nearest } => {
                [3, began, ring.into(), nearest.map_or(u64::MAX, |spot| spot.node.into())]
            }
        });

        let Plan { search, is_needed, is_listed, age, epoch, restarts, is_second_try, retry_age } =
            plan;
        digest.words([plan.is_queued(), is_needed, is_listed, is_second_try]);
        digest.words([
            age.to_bits(),
            epoch,
            restarts.into(),
            retry_age.map_or(u32::MAX, u32::from),
        ]);
        if let Search::Begun { from, to } = search {
            from.digest(digest);
            digest.points([to]);
        }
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

    /// Makes any search under way start again.
    pub fn invalidate(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
    }
}
