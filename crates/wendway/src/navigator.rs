//! The one object that a game talks to.

mod agents;
mod batch;
mod edits;
mod fields;
mod paths;
mod requests;
mod update;

use alloc::vec::Vec;

use crate::budget::Budget;
use crate::digest::Digest;
use crate::error::no_memory;
use crate::field::Field;
use crate::handle::{Handle, Table, fresh_tag};
use crate::map::EditedMap;
use crate::queue::Queue;
use crate::routes::USUAL_STOPS;
use crate::scratch::Scratch;
use crate::world::World;
use crate::{Event, FieldId, Map, MapId, Point, Position, Result, Settings, Workload};

/// Owns maps, path requests, agents and flow fields, and names each by a handle.
///
/// A navigator reads no clock, and the same calls give the same results on every platform. A clone
/// accepts the same handles and goes on exactly as the original would, so it serves for rollback.
#[derive(Clone, Debug)]
pub struct Navigator {
    world: World,
    settings: Settings,
    queue: Queue,
    budget: Budget,
    /// The work that `poll` may still spend on searching before the next update.
    poll_allowance: u32,
    fields: Table<FieldId, Field>,
    /// Search memory for the calls that answer at once, so that they never disturb the queue's
    /// searches.
    scratch: Scratch,
    /// The map of the last blocking path search, while that search's scores remain in `scratch`.
    last_searched_map: Option<MapId>,
    /// Search memory for each thread of a batch.
    workers: Vec<Scratch>,
}

impl Default for Navigator {
    fn default() -> Self {
        Self::new()
    }
}

impl Navigator {
    /// A navigator with nothing in it, and the default [`Settings`].
    pub fn new() -> Self {
        let tag = fresh_tag();
        Self {
            world: World::new(tag),
            settings: Settings::default(),
            queue: Queue::new(Settings::default()),
            budget: Budget::default(),
            poll_allowance: 0,
            fields: Table::new(tag),
            scratch: Scratch::default(),
            last_searched_map: None,
            workers: Vec::new(),
        }
    }

    /// How much searching an update does.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes how much searching an update does, from the next update.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        let has_more_lanes = settings.searches > self.settings.searches;
        self.settings = settings;
        self.queue.set_settings(settings);
        let mut maps = self.world.maps.iter().filter(|(_, map)| map.is_prepared && has_more_lanes);
        maps.try_for_each(|(_, map)| self.queue.prepare(&map.map, &self.world))
    }

    /// How many searches are pending, and how much work the last update did.
    pub fn workload(&self) -> Workload {
        Workload { pending: self.queue.pending(), work: self.budget.used().into() }
    }

    /// Takes ownership of a map, and returns its handle.
    pub fn add_map(&mut self, map: Map) -> Result<MapId> {
        self.world.maps.insert(EditedMap::new(map))
    }

    /// Borrows a map for reading.
    pub fn map(&self, map: MapId) -> Result<&Map> {
        Ok(&self.world.maps.get(map)?.map)
    }

    /// Removes a map and returns it. The map's agents, requests and flow fields are removed too.
    pub fn remove_map(&mut self, map: MapId) -> Result<Map> {
        let removed = self.world.maps.remove(map)?;
        for agent in self.world.agents.select(|agent| agent.map == map) {
            self.remove_agent(agent)?;
        }
        for request in self.world.requests.select(|request| request.map == map) {
            self.cancel(request)?;
        }
        for field in self.fields.select(|field| field.map == map) {
            self.remove_flow_field(field)?;
        }
        removed.into_map()
    }

    /// Replaces a map with another, such as a mesh that has been built again, and returns the old
    /// map. Agents keep their positions and destinations, and requests are answered on the new map.
    ///
    /// If an agent's options do not suit the new map, that is an error and nothing changes.
    pub fn replace_map(&mut self, map: MapId, new: Map) -> Result<Map> {
        let mut fitted = Vec::new();
        for (id, agent) in self.world.agents.iter().filter(|(_, agent)| agent.map == map) {
            fitted.push((id, agent.given_options().fitted(&new)?));
        }
        let old = self.world.maps.get_mut(map)?.replace(new);
        self.last_searched_map = None;
        for (id, options) in fitted {
            self.world.agents.get_mut(id)?.options = options;
            self.order(id, |context| context.carry_over())?;
        }
        self.world
            .requests
            .iter_mut()
            .filter(|(_, request)| request.map == map)
            .for_each(|(_, request)| request.forget_map());
        if old.is_prepared {
            self.prepare(map)?;
        }
        old.into_map()
    }

    /// Takes the oldest event that has not been read. Events wait through any number of updates.
    ///
    /// Once 1,024 are waiting, and four more for each agent, an agent's further events are replaced by one
    /// [`EventsLost`](crate::EventKind::EventsLost).
    pub fn next_event(&mut self) -> Option<Event> {
        let World { agents, shared, .. } = &mut self.world;
        let event = shared.events.take(|agent| agents.get(agent).is_ok())?;
        agents.get_mut(event.agent).ok()?.state.unread.note_read(event.kind);
        Some(event)
    }

    /// A hash of the maps, requests, agents and flow fields, to check that peers in lockstep agree.
    ///
    /// The hash is the same on every platform, and for navigators that have had the same calls.
    /// Calls that only read or that answer at once do not count. The hash may change between
    /// releases.
    pub fn state_hash(&self) -> u64 {
        let (digest, World { maps, requests, agents, shared }) =
            (&mut Digest::default(), &self.world);
        for (id, map) in maps.iter() {
            digest.words([id.portable()]);
            map.digest(digest);
        }
        for (id, request) in requests.iter() {
            digest.words([id.portable()]);
            request.digest(&shared.routes, digest);
        }
        for (id, agent) in agents.iter() {
            digest.words([id.portable()]);
            agent.digest(&shared.routes, digest);
        }
        for (id, field) in self.fields.iter() {
            digest.words([id.portable()]);
            field.digest(digest);
        }
        self.queue.digest(digest);
        let Settings { budget, searches } = self.settings;
        digest.words([budget.into(), searches.into(), self.budget.debt(), shared.clock.to_bits()]);
        digest.words(shared.listed.iter().chain(&shared.unchecked).map(|agent| agent.portable()));
        digest.0
    }

    /// Two positions, checked against a map.
    #[inline]
    fn ends(&self, map: MapId, from: impl Position, to: impl Position) -> Result<[Point; 2]> {
        let map = self.map(map)?;
        Ok([map.point(from)?, map.point(to)?])
    }

    /// Reserves the memory that updates will need for one more agent or request on a map.
    fn prepare(&mut self, map: MapId) -> Result<()> {
        if !self.world.maps.get(map)?.is_prepared {
            self.queue.prepare(&self.world.maps.get(map)?.map, &self.world)?;
            let draft = &mut self.world.shared.draft;
            draft.try_reserve(USUAL_STOPS.saturating_sub(draft.len())).map_err(no_memory)?;
            let map = self.world.maps.get_mut(map)?;
            map.reserve_spare()?;
            map.is_prepared = true;
        }
        self.queue.reserve(self.world.agents.len() + self.world.requests.len() + 1)
    }
}
