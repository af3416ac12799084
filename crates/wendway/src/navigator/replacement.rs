//! Putting another map in the place of one that is in use.

use alloc::vec::Vec;

use crate::field::Field;
use crate::queue::Job;
use crate::world::World;
use crate::{Map, MapId, Navigator, Result};

impl Navigator {
    /// Replaces a map with another, such as a mesh that has been built again, and returns the old
    /// map. Agents keep their positions and destinations, and requests are answered on the new map.
    ///
    /// Searches under way start again. One that has had to three times finishes on the map that it has
    /// been reading, and its path is then checked on the new map, as after an edit.
    ///
    /// If an agent's options do not suit the new map, that is an error and nothing changes.
    pub fn replace_map(&mut self, map: MapId, new: Map) -> Result<Map> {
        let mut fitted = Vec::new();
        for (id, agent) in self.world.agents.iter().filter(|(_, agent)| agent.map == map) {
            fitted.push((id, agent.given_options().fitted(&new)?));
        }
        self.world.maps.get_mut(map)?.unshare()?;
        let is_like = new.is_like(self.map(map)?);
        self.queue.restart_on(map);
        let old = self.edit(map)?.replace(new)?;
        self.last_searched_map = None;
        self.crowds.note_change();
        self.world.shared.trails.forget_map(map, &mut self.world.shared.routes);
        for (id, options) in fitted {
            let is_searching = self.is_searching(Job::Agent(id));
            let agent = self.world.agents.get_mut(id)?;
            let is_same = is_like && agent.options == options;
            agent.options = options;
            self.order(id, |it| if is_same { it.carry_on(is_searching) } else { it.carry_over() })?;
        }
        let World { maps, requests, shared, .. } = &mut self.world;
        let new = &maps.get(map)?.map;
        for (_, request) in requests.iter_mut().filter(|(_, request)| request.map == map) {
            request.carry_over(new, is_like, &mut shared.routes, &mut shared.draft);
        }
        self.each_field(map, &Field::restart)?;
        if old.is_prepared {
            self.prepare(map)?;
        }
        Ok(old.into_map())
    }

    /// Whether a job's search is under way, on a version of its map that is still kept.
    fn is_searching(&self, job: Job) -> bool {
        self.queue.origins().any(|it| it.0 == job && self.world.map_at(it.1).is_some())
    }
}
