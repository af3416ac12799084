//! The one object that a game talks to.

mod agents;
mod batch;
mod discs;
mod edits;
mod fields;
mod groups;
mod indices;
mod links;
mod paths;
mod replacement;
mod requests;
mod revival;
mod saves;
mod shapes;
mod tiles;
mod update;

use alloc::vec::Vec;

pub use self::groups::GroupOptions;
pub use self::saves::SavedMaps;
use crate::budget::Budgets;
use crate::crowds::Crowds;
use crate::error::no_memory;
use crate::field::Field;
use crate::handle::{Table, fresh_tag};
use crate::map::EditedMap;
use crate::queue::Queue;
use crate::request::Allowance;
use crate::routes::usual_stops;
use crate::world::World;
use crate::{
    Event, FieldId, Map, MapId, Point, Position, Result, Searcher, Settings, SharedMap, Workload,
};

/// Owns maps, path requests, agents and flow fields, and names each by a handle.
///
/// A navigator reads no clock, and the same calls give the same results on every platform. A clone
/// accepts the same handles and goes on exactly as the original would, and shares the original's maps
/// and flow fields until they are edited. To roll back to a clone, use [`clone_from`](Clone::clone_from).
#[derive(Debug)]
pub struct Navigator {
    world: World,
    settings: Settings,
    queue: Queue,
    budgets: Budgets,
    /// The units that the last update spent on flow fields.
    mending: u32,
    poll_allowance: Allowance,
    fields: Table<FieldId, Field>,
    /// Search memory for the calls that answer at once, so that they never disturb the queue's
    /// searches.
    searcher: Searcher,
    /// The map of the last blocking path search, while that search's scores remain in `searcher`.
    last_searched_map: Option<MapId>,
    /// Search memory for each thread of a batch.
    workers: Vec<Searcher>,
    crowds: Crowds,
}

impl Default for Navigator {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Navigator {
    /// The clone has no search memory. Its first update runs the searches under way again, as far as they
    /// had got.
    fn clone(&self) -> Self {
        Self {
            world: self.world.clone(),
            queue: self.queue.clone(),
            fields: self.fields.clone(),
            searcher: Searcher::new(),
            last_searched_map: None,
            workers: Vec::new(),
            crowds: Crowds::default(),
            ..*self
        }
    }

    /// Keeps this navigator's search memory, so that a search that both have under way is not run again.
    fn clone_from(&mut self, source: &Self) {
        let Self { mut world, queue, searcher, workers, crowds, .. } =
            core::mem::replace(self, source.clone());
        (self.searcher, self.workers, self.crowds) = (searcher, workers, crowds);
        self.crowds.note_change();
        for (id, old) in world.maps.iter_mut() {
            _ = self.world.maps.get_mut(id).map(|map| map.take_over(old));
        }
        self.queue.take_memory(queue);
        self.queue.recover(&self.world);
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
            budgets: Budgets::default(),
            mending: 0,
            poll_allowance: Allowance::default(),
            fields: Table::new(tag),
            searcher: Searcher::new(),
            last_searched_map: None,
            workers: Vec::new(),
            crowds: Crowds::default(),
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
        let outcome = maps.try_for_each(|(_, map)| self.queue.fit(&map.map));
        self.queue.recover(&self.world);
        outcome
    }

    /// How many searches are pending, and how much work the last update did.
    pub fn workload(&self) -> Workload {
        Workload {
            pending: self.queue.pending()
                + (self.world.shared.deferred as usize).min(self.world.agents.len()),
            work: self.budgets.used.into(),
            mending: self.mending,
        }
    }

    /// Takes ownership of a map, and returns its handle.
    pub fn add_map(&mut self, map: Map) -> Result<MapId> {
        self.world.maps.insert(EditedMap::new(map.without_handles()))
    }

    /// Borrows a map for reading.
    pub fn map(&self, map: MapId) -> Result<&Map> {
        Ok(&self.world.maps.get(map)?.map)
    }

    /// A map as it is now, for other threads to [search](Searcher) while this navigator goes on. No cells
    /// are copied until the map is next edited.
    pub fn share_map(&self, map: MapId) -> Result<SharedMap> {
        Ok(SharedMap(self.world.maps.get(map)?.map.clone()))
    }

    /// Removes a map and returns it. The map's agents, discs, requests and flow fields are removed too, and
    /// so are the handles of its shapes and links, which stay in the map.
    pub fn remove_map(&mut self, map: MapId) -> Result<Map> {
        self.world.maps.get_mut(map)?.unshare()?;
        Ok(self.take_map(map)?.into_map().without_handles())
    }

    /// Like [`remove_map`](Self::remove_map), but returns no map, and so never has to copy a shared one.
    #[doc(hidden)]
    pub fn discard_map(&mut self, map: MapId) -> Result<()> {
        self.take_map(map).map(drop)
    }

    fn take_map(&mut self, map: MapId) -> Result<EditedMap> {
        let removed = self.world.maps.remove(map)?;
        for agent in self.world.agents.select(|agent| agent.map == map) {
            self.remove_agent(agent)?;
        }
        for request in self.world.requests.select(|request| request.map == map) {
            self.cancel(request)?;
        }
        for disc in self.world.discs.select(|disc| disc.map == map) {
            self.remove_disc(disc)?;
        }
        for shape in self.world.shapes.select(|shape| shape.map == map) {
            self.world.shapes.remove(shape)?;
        }
        for link in self.world.links.select(|link| link.map == map) {
            self.world.links.remove(link)?;
        }
        self.world.shared.trails.forget_map(map, &mut self.world.shared.routes);
        for field in self.fields.select(|field| field.map == map) {
            self.remove_flow_field(field)?;
        }
        Ok(removed)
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

    /// Two positions, checked against a map.
    #[inline]
    fn ends(&self, map: MapId, from: impl Position, to: impl Position) -> Result<[Point; 2]> {
        let map = self.map(map)?;
        Ok([map.point(from)?, map.point(to)?])
    }

    /// Reserves the memory that updates will need for one more agent or request on a map.
    fn prepare(&mut self, map: MapId) -> Result<()> {
        if !self.world.maps.get(map)?.is_prepared {
            self.queue.fit(&self.world.maps.get(map)?.map)?;
            self.queue.recover(&self.world);
            let (map, draft) = (self.world.maps.get_mut(map)?, &mut self.world.shared.draft);
            let stops = usual_stops(map.map.content.node_count());
            draft.try_reserve(stops.saturating_sub(draft.len())).map_err(no_memory)?;
            map.reserve_spare()?;
            map.is_prepared = true;
        }
        self.queue.reserve(self.world.agents.len() + self.world.requests.len() + 1)
    }
}
