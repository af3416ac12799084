//! Everything in a navigator that its queue works on.

use crate::agent::{Actor, Character, Shared};
use crate::handle::Table;
use crate::map::Edited;
use crate::queue::{Job, Jobs, Queue};
use crate::request::Request;
use crate::scratch::Scratch;
use crate::{AgentId, MapId, RequestId, Result};

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub maps: Table<MapId, Edited>,
    pub requests: Table<RequestId, Request>,
    pub agents: Table<AgentId, Character>,
    pub shared: Shared,
}

impl World {
    pub fn new(tag: u32) -> Self {
        Self {
            maps: Table::new(tag),
            requests: Table::new(tag),
            agents: Table::new(tag),
            shared: Shared::default(),
        }
    }

    pub fn act<T>(
        &mut self,
        id: AgentId,
        act: impl FnOnce(&mut Actor<'_>) -> Result<T>,
    ) -> Result<T> {
        let character = self.agents.get_mut(id)?;
        with_actor(id, self.maps.get(character.map)?, character, &mut self.shared, act)
    }

    /// Acts on each agent that passes a test, which spares the others the cost of setting up.
    #[inline]
    pub fn each_actor(
        &mut self,
        wants: impl Fn(&Character, &Edited) -> bool,
        mut act: impl FnMut(&mut Actor<'_>),
    ) {
        let Self { maps, agents, shared, .. } = self;
        let mut wanted = agents.iter_mut().filter_map(|(id, character)| {
            let map = maps.get(character.map).ok()?;
            wants(character, map).then_some((id, character, map))
        });
        let mut next = wanted.next();
        while let Some((id, Character { map: map_id, options, state, .. }, map)) = next.take() {
            // Neighbours in the table are usually alike, and then share the cost of making a ground.
            let (map_id, path) = (*map_id, &options.path);
            map.map.with_ground(path, |ground| {
                let mut agent = (id, &*options, state);
                loop {
                    let (id, options, state) = agent;
                    let actor = &mut Actor { id, options, state, map, ground, shared };
                    act(actor);
                    actor.enlist();
                    agent = match wanted.next() {
                        Some((id, other, _))
                            if other.map == map_id && other.options.path.has_same_ground(path) =>
                        {
                            (id, &other.options, &mut other.state)
                        }
                        other => return next = other,
                    };
                }
            });
        }
    }

    /// Mends what edits have broken, and queues the searches that agents want.
    pub fn review(&mut self, queue: &mut Queue) {
        if self.maps.iter().any(|(_, map)| !map.changes.is_empty()) {
            self.each_actor(|_, map| !map.changes.is_empty(), |actor| actor.repair());
            self.maps.iter_mut().for_each(|(_, map)| map.changes.clear());
        }
        for _ in 0..self.shared.listed.len() {
            let Some(id) = self.shared.listed.pop_front() else { break };

            _ = self.act(id, |actor| {
                actor.state.is_listed = false;
                if actor.state.is_doubtful() {
                    actor.repair();
                }
                if actor.wants_search(queue.untried()) {
                    queue.push(Job::Agent(id));
                }
                Ok(())
            });
        }
    }
}

impl Jobs for World {
    fn stamp(&self, job: Job) -> u64 {
        let (map, orders) = match job {
            Job::Request(id) => (self.requests.get(id).map(|request| request.map), 0),
            Job::Agent(id) => {
                let agent = self.agents.get(id);
                (agent.clone().map(|agent| agent.map), agent.map_or(0, |agent| agent.state.orders))
            }
        };
        map.and_then(|map| self.maps.get(map)).map_or(0, |map| map.edition + u64::from(orders))
    }

    fn work(&mut self, job: Job, scratch: &mut Scratch, is_new: bool, units: u32) -> bool {
        let has_ended = match job {
            Job::Request(id) => self.requests.get_mut(id).and_then(|request| {
                let map = self.maps.get(request.map)?;
                let outcome = scratch.advance(&map.map, &request.query(), is_new, units);
                Ok(outcome
                    .map(|outcome| {
                        request.answer(outcome, &scratch.stops, map, &mut self.shared.routes)
                    })
                    .is_some())
            }),
            Job::Agent(id) => self.act(id, |actor| Ok(actor.work(scratch, is_new, units))),
        };
        has_ended.unwrap_or(true)
    }
}

/// Runs `act` on an agent together with its map and ground.
#[inline]
fn with_actor<T>(
    id: AgentId,
    map: &Edited,
    character: &mut Character,
    shared: &mut Shared,
    act: impl FnOnce(&mut Actor<'_>) -> T,
) -> T {
    let Character { options, state, .. } = character;
    map.map.with_ground(&options.path, |ground| {
        let actor = &mut Actor { id, options, state, map, ground, shared };
        let outcome = act(actor);
        actor.enlist();
        outcome
    })
}
