//! Everything in a navigator that its queue works on.

use crate::agent::{AgentContext, AgentRecord, Shared};
use crate::handle::Table;
use crate::map::EditedMap;
use crate::queue::{Job, Jobs, Queue};
use crate::request::Request;
use crate::scratch::Scratch;
use crate::{AgentId, MapId, RequestId, Result};

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub maps: Table<MapId, EditedMap>,
    pub requests: Table<RequestId, Request>,
    pub agents: Table<AgentId, AgentRecord>,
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
        act: impl FnOnce(&mut AgentContext<'_>) -> Result<T>,
    ) -> Result<T> {
        let record = self.agents.get_mut(id)?;
        with_context(id, self.maps.get(record.map)?, record, &mut self.shared, act)
    }

    /// Runs `act` on each agent that `wants` accepts. The test spares other agents the cost of
    /// making a context.
    #[inline]
    pub fn for_each_agent(
        &mut self,
        wants: impl Fn(&AgentRecord, &EditedMap) -> bool,
        mut act: impl FnMut(&mut AgentContext<'_>),
    ) {
        let Self { maps, agents, shared, .. } = self;
        let mut wanted = agents.iter_mut().filter_map(|(id, record)| {
            let map = maps.get(record.map).ok()?;
            wants(record, map).then_some((id, record, map))
        });
        let mut next = wanted.next();
        while let Some((id, AgentRecord { map: map_id, options, state, .. }, map)) = next.take() {
            // Consecutive agents usually have the same map and size, and then share one ground. The first
            // agent that differs is left in `next`, and starts the next run.
            let (map_id, path) = (*map_id, &options.path);
            map.map.with_ground(path, |ground| {
                let mut agent = (id, &*options, state);
                loop {
                    let (id, options, state) = agent;
                    let context = &mut AgentContext { id, options, state, map, ground, shared };
                    act(context);
                    context.list_for_review();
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

    /// Repairs the routes that edits have broken, and queues the searches that agents want.
    pub fn review(&mut self, queue: &mut Queue) {
        if self.maps.iter().any(|(_, map)| !map.changes.is_empty()) {
            self.for_each_agent(|_, map| !map.changes.is_empty(), |context| context.repair());
            self.maps.iter_mut().for_each(|(_, map)| map.changes.clear());
        }
        for _ in 0..self.shared.listed.len() {
            let Some(id) = self.shared.listed.pop_front() else { break };

            _ = self.act(id, |context| {
                context.state.is_listed = false;
                if context.state.needs_validation() {
                    context.repair();
                }
                if context.wants_search(queue.untried()) {
                    queue.push(Job::Agent(id));
                }
                Ok(())
            });
        }
    }
}

impl Jobs for World {
    fn stamp(&self, job: Job) -> u64 {
        let (map, order_count) = match job {
            Job::Request(id) => (self.requests.get(id).map(|request| request.map), 0),
            Job::Agent(id) => {
                let agent = self.agents.get(id);
                (
                    agent.clone().map(|agent| agent.map),
                    agent.map_or(0, |agent| agent.state.order_count),
                )
            }
        };
        map.and_then(|map| self.maps.get(map))
            .map_or(0, |map| map.edit_count + u64::from(order_count))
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
            Job::Agent(id) => self.act(id, |context| Ok(context.work(scratch, is_new, units))),
        };
        has_ended.unwrap_or(true)
    }
}

/// Runs `act` on an agent together with its map and ground.
#[inline]
fn with_context<T>(
    id: AgentId,
    map: &EditedMap,
    record: &mut AgentRecord,
    shared: &mut Shared,
    act: impl FnOnce(&mut AgentContext<'_>) -> T,
) -> T {
    let AgentRecord { options, state, .. } = record;
    map.map.with_ground(&options.path, |ground| {
        let context = &mut AgentContext { id, options, state, map, ground, shared };
        let outcome = act(context);
        context.list_for_review();
        outcome
    })
}
