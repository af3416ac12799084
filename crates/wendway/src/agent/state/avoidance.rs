//! The part of an agent's state that only avoidance uses.

use serde::{Deserialize, Serialize};

use crate::routes::Route;
use crate::{AgentId, Point};

/// What an agent with avoidance keeps about its dealings with others.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Avoidance {
    pub memory: wendway_crowd::Memory,
    pub is_crowded: bool,
    pub turn: Turn,
    pub claim: Claim,
    pub progress: Progress,
    /// Whether the route has changed since it was last searched for narrow places.
    pub is_route_new: bool,
    /// How far the agent may go before it next probes for a narrow place.
    pub until_probe: f32,
    /// The seconds until the agent next asks for its turn.
    pub until_request: f32,
    pub restraint: Restraint,
    /// The patiences until the agent, which has found no way to yield, looks for one again.
    pub until_yield: f32,
    /// How far from the end of its route the agent came to rest.
    pub rest_distance: f32,
    /// Whether it came to rest there because others were in the way.
    pub is_crowded_out: bool,
    /// While the agent chases a body that it is close to: the distance at which the two touch. Otherwise 0.
    pub berth: f32,
    /// How far from the next link's exit the agent will land, since a body that will not move is on the exit.
    pub landing: Point,
    /// Whether there was room to land there in the last step.
    pub is_exit_clear: bool,
    /// For how many patiences others have held the agent up in the middle of a link.
    pub held: f32,
    /// For how many patiences the agent has stood still, since it arrived or was last pushed.
    pub calm: f32,
    /// How often the agent has gone back to its place through others that were at rest, with no rest between.
    pub shoves: u8,
    /// Whether it has done so on its present way back.
    pub has_shoved: bool,
    /// Whether an edit has moved the agent, and it may still be on top of others. It cannot hold its ground meanwhile.
    pub is_displaced: bool,
}

/// What an agent in a narrow place does in the next step, in place of walking on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Restraint {
    #[default]
    None,
    Halt,
    BackLeft,
    BackRight,
}

/// An agent's standing at a passage that has room for only one way at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Turn {
    /// The agent is at no such passage.
    #[default]
    Free,
    /// The agent has been refused the passage because of `rival`, which `was_waiting` too or else was going through.
    /// `since` is the clock time of the first refusal, or of the latest change in the passage's direction.
    Waiting { since: f64, rival: AgentId, was_waiting: bool },
    /// The agent has the right to go through, and has entered if it `is_inside`.
    Going { is_inside: bool },
    /// The agent is walking along its claim to get out of the way of `rival`, or has got there and waits.
    Yielding { rival: AgentId },
    /// The agent had no refuge from another, and is pushing that one back to a fork where they can swap.
    Leaving,
}

/// The line along which an agent goes, or wants to go, through a narrow passage.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Claim {
    /// The line, from where the agent was when it made the claim.
    #[serde(skip)]
    pub route: Route,
    /// How many of the line's stops the agent has passed.
    pub passed: u32,
    /// The numbers of the stops at which the narrow part of the line begins and ends.
    pub narrow: [u32; 2],
    /// The radius of the largest body that could pass the agent at the narrowest place.
    pub room: f32,
    /// Whether the agent will stay at the end of the line.
    pub is_final: bool,
    /// Of two chains of agents that are in each other's way, the one whose leader has the lower precedence yields.
    pub precedence: u64,
    /// How many more bodies should have room in the refuges from this claim, since the nearest have failed.
    pub caution: u8,
    /// The low and high corners of a box round the line.
    pub bounds: [Point; 2],
}

/// Whether an agent is getting anywhere. Times are in multiples of the agent's patience, about a second.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The least distance that has been left to go, once that has been measured.
    pub best: Option<f32>,
    pub until_measure: f32,
    /// The time since the agent last got nearer.
    pub stall: f32,
    /// The time since the agent, or any that it is waiting behind, last got nearer.
    pub jam: f32,
    /// Like `best`, but over the whole order, and not measured afresh after a new path or a push.
    pub record: Option<f32>,
    /// The time for which the agent has walked without beating `record`.
    pub futility: f32,
    /// The most time that the agent has needed to get back to `record`, as at the start of a way round others.
    pub setback: f32,
    pub is_stuck: bool,
}

impl Turn {
    /// Whether the agent may follow its own route.
    #[inline]
    pub fn may_go(self) -> bool {
        matches!(self, Self::Free | Self::Going { .. })
    }
}
