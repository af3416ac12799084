//! What has happened to agents, kept until the game reads it.

use alloc::collections::{TryReserveError, VecDeque};

use serde::{Deserialize, Serialize};

use crate::error::sound;
use crate::handle::MOST_PLACES;
use crate::{AgentId, ErrorKind, Point, Result};

/// This many events may wait, and `EVENTS_PER_AGENT` more for each agent. Beyond that, each agent gets
/// only an [`EventKind::EventsLost`].
const LEAST_CAPACITY: usize = 1024;
/// More than an update raises for one agent.
const EVENTS_PER_AGENT: usize = 4;

/// Something that happened to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The agent that the event happened to.
    pub agent: AgentId,
    /// What happened to the agent.
    pub kind: EventKind,
}

/// What can happen to an agent. Ignore any kind of event that a later release adds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// The agent came within its stopping distance of its destination.
    Arrived,
    /// The agent's destination cannot be reached.
    NoPath,
    /// The agent came to a link, and has crossed it unless the agent
    /// [waits at links](crate::AgentOptions::wait_at_links).
    #[non_exhaustive]
    ReachedLink {
        /// The link's start.
        from: Point,
        /// The link's end.
        to: Point,
        /// The link's [kind](crate::LinkOptions::kind), or 0 if it was given none.
        kind: u32,
        /// The link's [tag](crate::LinkOptions::tag), or 0 if it was given none.
        tag: u32,
    },
    /// The agent was walled in or no longer fits, and has been moved to the nearest open place.
    #[non_exhaustive]
    Displaced {
        /// Where the agent was before it was moved.
        from: Point,
    },
    /// The agent's search failed, as when an edit rules out the algorithm that its options name.
    /// The agent is now idle.
    Failed(ErrorKind),
    /// Some of the agent's events from this one on were dropped, because the game left too many events
    /// unread. Read the agent's status instead.
    EventsLost,
    /// An agent that [avoids others](crate::AgentOptions::avoidance) has got no nearer for some seconds, and
    /// nor has any agent that it is waiting behind. It keeps trying.
    Stuck,
}

/// One agent's share of the unread events.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unread {
    count: u32,
    /// Whether one of them is an [`EventKind::EventsLost`].
    has_lost: bool,
}

impl Unread {
    pub fn note_raised(&mut self, kind: EventKind) {
        self.count += 1;
        self.has_lost |= kind == EventKind::EventsLost;
    }

    pub fn note_read(&mut self, kind: EventKind) {
        self.count -= 1;
        self.has_lost &= kind != EventKind::EventsLost;
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Events {
    /// Oldest first.
    unread: VecDeque<Event>,
    /// How many of those belong to agents that have been removed.
    #[serde(skip)]
    orphans: usize,
    /// The most agents that there have been at once.
    agents: usize,
}

impl Events {
    /// Checks events that have been read from a saved game. Each is offered to `keeps`, which says whether
    /// the event's agent exists.
    pub fn revive(&mut self, keeps: impl FnMut(&Event) -> bool) -> Result<()> {
        self.unread.retain(keeps);
        sound(self.agents <= MOST_PLACES, "its events")
    }

    /// Makes room for the events that one update may raise for this many agents.
    pub fn reserve(&mut self, agents: usize) -> Result<(), TryReserveError> {
        self.agents = self.agents.max(agents);
        self.unread.try_reserve(((EVENTS_PER_AGENT + 1) * agents).saturating_sub(self.unread.len()))
    }

    /// Adds an event. `share` must be that of the event's agent.
    pub fn raise(&mut self, mut event: Event, share: &mut Unread) {
        if self.unread.len() - self.orphans >= LEAST_CAPACITY + EVENTS_PER_AGENT * self.agents {
            if share.has_lost {
                return;
            }
            event.kind = EventKind::EventsLost;
        }
        share.note_raised(event.kind);
        self.unread.push_back(event);
    }

    /// Takes the oldest event whose agent `exists`.
    pub fn take(&mut self, exists: impl Fn(AgentId) -> bool) -> Option<Event> {
        loop {
            match self.unread.pop_front()? {
                event if exists(event.agent) => return Some(event),
                _ => self.orphans -= 1,
            }
        }
    }

    /// Gives up the events of an agent that has been removed. They are cleared out once they make up half
    /// of the list, so that removing many agents takes linear time.
    pub fn abandon(&mut self, share: Unread, exists: impl Fn(AgentId) -> bool) {
        self.orphans += share.count as usize;
        if 2 * self.orphans > self.unread.len() {
            self.unread.retain(|event| exists(event.agent));
            self.orphans = 0;
        }
    }
}
