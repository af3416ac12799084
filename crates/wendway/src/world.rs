//! Everything in a navigator that its queue works on.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use wendway_core::SearchError;

use crate::agent::{AgentContext, AgentRecord, Shared};
use crate::disc::Disc;
use crate::finder::Progress;
use crate::ground::Stop;
use crate::handle::Table;
use crate::map::EditedMap;
use crate::path::Summary;
use crate::placed::{PlacedLink, PlacedShape};
use crate::queue::{Job, Jobs, Origin};
use crate::request::Request;
use crate::routes::{Route, Routes};
use crate::scratch::Scratch;
use crate::{AgentId, DiscId, LinkId, Map, MapId, PathOptions, RequestId, Result, ShapeId};

/// The units of work that it takes to find a stop again on another map.
const CARRY_COST: u32 = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct World {
    pub maps: Table<MapId, EditedMap>,
    pub requests: Table<RequestId, Request>,
    pub agents: Table<AgentId, AgentRecord>,
    pub discs: Table<DiscId, Disc>,
    pub shapes: Table<ShapeId, PlacedShape>,
    pub links: Table<LinkId, PlacedLink>,
    pub shared: Shared,
}

impl World {
    pub fn new(tag: u32) -> Self {
        Self {
            maps: Table::new(tag),
            requests: Table::new(tag),
            agents: Table::new(tag),
            discs: Table::new(tag),
            shapes: Table::new(tag),
            links: Table::new(tag),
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
        wants: impl Fn(&AgentRecord) -> bool,
        mut act: impl FnMut(&mut AgentContext<'_>),
    ) {
        let Self { maps, agents, shared, .. } = self;
        let mut wanted = agents.iter_mut().filter(|(_, record)| wants(record));
        let mut next = wanted.next();
        while let Some((id, AgentRecord { map: map_id, options, state, .. })) = next.take() {
            let map = maps.get(*map_id).expect("an agent is removed with its map");
            // Consecutive agents usually have the same map and size, and then share one ground. The first
            // agent that differs is left in `next`, and starts the next run.
            let (map_id, path) = (*map_id, &options.path);
            map.map.with_ground(path, |ground| {
                let mut agent = (id, &*options, state);
                loop {
                    let (id, options, state) = agent;
                    let context =
                        &mut AgentContext { id, map_id, options, state, map, ground, shared };
                    act(context);
                    context.list_for_review();
                    agent = match wanted.next() {
                        Some((id, other))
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

    /// Every list of stops in the pool, in an order that depends only on the state.
    pub fn routes(&self) -> impl Iterator<Item = &Route> {
        let of_agents = self.agents.iter().flat_map(|(_, it)| it.state.routes());
        let of_requests = self.requests.iter().flat_map(|(_, it)| [&it.route, &it.cut_route]);
        of_agents.chain(of_requests).chain(self.shared.trails.routes())
    }

    /// The same lists as [`routes`](Self::routes), and the pool.
    pub fn routes_mut(&mut self) -> (impl Iterator<Item = &mut Route>, &mut Routes) {
        let of_agents = self.agents.iter_mut().flat_map(|(_, it)| it.state.routes_mut());
        let of_requests =
            self.requests.iter_mut().flat_map(|(_, it)| [&mut it.route, &mut it.cut_route]);
        (
            of_agents.chain(of_requests).chain(self.shared.trails.routes_mut()),
            &mut self.shared.routes,
        )
    }

    /// The options of every agent and request on a map.
    pub fn path_options_on(&self, map: MapId) -> impl Iterator<Item = &PathOptions> {
        let of_agents = self.agents.iter().map(|(_, agent)| (agent.map, &agent.options.path));
        let of_requests = self.requests.iter().map(|(_, request)| (request.map, request.options()));
        of_agents.chain(of_requests).filter(move |it| it.0 == map).map(|it| it.1)
    }

    pub fn map_of(&self, job: Job) -> Option<MapId> {
        match job {
            Job::Request(id) => self.requests.get(id).ok().map(|request| request.map),
            Job::Agent(id) => self.agents.get(id).ok().map(|agent| agent.map),
        }
    }

    /// The version of a map that a search reads, if that version is still kept.
    pub fn map_at(&self, origin: Origin) -> Option<&Map> {
        self.maps.get(origin.map).ok()?.at(origin.version)
    }

    fn is_replaced(&self, origin: Origin) -> bool {
        self.maps.get(origin.map).is_ok_and(|map| map.is_replaced_since(origin.version))
    }

    /// Carries stops that a job's search found over to the map that has replaced the one searched.
    /// Returns the units of work that this took, or `None` if it could not be done.
    fn carry(&self, job: Job, origin: Origin, stops: &mut [Stop]) -> Option<u32> {
        let options = match job {
            Job::Request(id) => self.requests.get(id).ok()?.options(),
            Job::Agent(id) => &self.agents.get(id).ok()?.options.path,
        };
        let map = &self.maps.get(origin.map).ok()?.map;
        let cost = if map.is_grid() { 0 } else { CARRY_COST * stops.len() as u32 };
        map.carry_stops(options, stops).then_some(cost)
    }

    fn take_piece(&mut self, job: Job, stops: &[Stop]) -> Result<()> {
        match job {
            Job::Request(id) => {
                self.shared.routes.prepend(&mut self.requests.get_mut(id)?.route, stops)
            }
            Job::Agent(id) => self.act(id, |context| context.take_piece(stops)),
        }
    }
}

impl Jobs for World {
    fn exists(&self, job: Job) -> bool {
        self.map_of(job).is_some()
    }

    fn priority(&self, job: Job) -> u32 {
        match job {
            Job::Request(id) => self.requests.get(id).map_or(0, Request::priority),
            Job::Agent(id) => self.agents.get(id).map_or(0, |agent| agent.options.path.priority),
        }
    }

    fn begin(&mut self, job: Job) -> Option<Origin> {
        match job {
            Job::Request(id) => {
                self.requests.get_mut(id).ok()?.begin_search(&mut self.shared.routes)
            }
            Job::Agent(id) => {
                self.act(id, |context| Ok(context.begin_search())).ok()?.then_some(())?
            }
        }
        let map = self.map_of(job)?;
        Some(Origin { map, version: self.maps.get(map).ok()?.version })
    }

    fn is_outdated(&self, job: Job, origin: Origin) -> bool {
        self.map_at(origin).is_none()
            || match job {
                Job::Request(id) => self.requests.get(id).is_ok_and(|it| it.has_lost_pieces),
                Job::Agent(id) => self.agents.get(id).is_ok_and(|it| !it.state.plan.has_begun()),
            }
    }

    fn search(
        &self,
        job: Job,
        origin: Origin,
        scratch: &mut Scratch,
        is_new: bool,
        units: u32,
    ) -> Progress {
        let progress = self.map_at(origin).and_then(|map| match job {
            Job::Request(id) => {
                Some(scratch.advance(map, &self.requests.get(id).ok()?.query(), is_new, units))
            }
            Job::Agent(id) => Some(self.agents.get(id).ok()?.search(map, scratch, is_new, units)),
        });
        debug_assert!(
            progress.is_some(),
            "a job and its version of the map must outlast its search"
        );
        progress.unwrap_or(Progress::Ended(Ok(Summary::default())))
    }

    fn deliver(&mut self, job: Job, origin: Origin, stops: &[Stop]) -> Result<u32> {
        if !self.is_replaced(origin) {
            return self.take_piece(job, stops).map(|()| 0);
        }
        // The search's own list stays as it is, since a rollback may hand this piece over again.
        let mut piece = core::mem::take(&mut self.shared.draft);
        piece.clear();
        piece.extend(stops);
        let units = self.carry(job, origin, &mut piece);
        let outcome = units
            .ok_or_else(|| SearchError::MapChanged.into())
            .and_then(|units| self.take_piece(job, &piece).and(Ok(units)));
        self.shared.draft = piece;
        outcome
    }

    fn finish(
        &mut self,
        job: Job,
        origin: Origin,
        outcome: Result<Summary>,
        stops: &mut Vec<Stop>,
    ) -> u32 {
        // An error on a map that has been replaced says nothing about the new one.
        let carried = match self.is_replaced(origin) {
            true => outcome.is_ok().then(|| self.carry(job, origin, stops)).flatten(),
            false => Some(0),
        };
        let units = match (job, carried) {
            (Job::Request(id), _) => self.requests.get_mut(id).map(|request| {
                request.answer(outcome, stops, origin.version, &mut self.shared.routes);
                if carried.is_none() {
                    request.forget_paths(&mut self.shared.routes);
                }
                0
            }),
            (Job::Agent(id), Some(_)) => {
                self.act(id, |context| Ok(context.finish_search(outcome, origin.version, stops)))
            }
            (Job::Agent(id), None) => self.act(id, |context| {
                context.discard_search();
                Ok(0)
            }),
        };
        units.unwrap_or(0).saturating_add(carried.unwrap_or(0))
    }
}

/// Runs `act` on an agent together with its map and ground.
#[inline]
pub(crate) fn with_context<T>(
    id: AgentId,
    map: &EditedMap,
    record: &mut AgentRecord,
    shared: &mut Shared,
    act: impl FnOnce(&mut AgentContext<'_>) -> T,
) -> T {
    let &mut AgentRecord { map: map_id, ref options, ref mut state, .. } = record;
    map.map.with_ground(&options.path, |ground| {
        let context = &mut AgentContext { id, map_id, options, state, map, ground, shared };
        let outcome = act(context);
        context.list_for_review();
        outcome
    })
}
