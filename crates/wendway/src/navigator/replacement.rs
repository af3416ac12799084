//! Putting another map in the place of one that is in use.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::field::Field;
use crate::placed::PlacedShape;
use crate::queue::Job;
use crate::world::World;
use crate::{Map, MapId, Navigator, Result, ShapeId};

impl Navigator {
    /// Replaces a map with another, such as a mesh that has been built again, and returns the old
    /// map. Agents keep their positions and destinations, and requests are answered on the new map.
    ///
    /// Searches under way start again. One that has had to three times finishes on the map that it has
    /// been reading, and its path is then checked on the new map, as after an edit.
    ///
    /// Obstacles and areas stay, and so do the links that have been added to a mesh. A link waits while the new mesh
    /// has no ground at one of its ends. The new mesh's polygons get numbers that the old one's did not have.
    /// If the new map is no mesh, the links are dropped.
    ///
    /// If an agent's options or a shape do not suit the new map, that is an error and nothing changes.
    pub fn replace_map(&mut self, map: MapId, mut new: Map) -> Result<Map> {
        new.remove_handled()?;
        let first_added_link = new.mesh_or_error().map_or(0, |mesh| mesh.history().0[0]);
        let (shapes, links) = (self.carry_shapes(map, &mut new)?, self.carry_links(map, &mut new)?);
        let old = self.swap_map(map, new)?;
        let edited = self.world.maps.get_mut(map)?;
        (edited.first_added_link, edited.is_edited) =
            (first_added_link, !(shapes.is_empty() && links.is_empty()));
        for (id, number) in shapes {
            self.world.shapes.get_mut(id)?.number = number;
        }
        for id in self.world.links.select(|link| link.map == map) {
            match links.get(&self.world.links.get(id)?.number) {
                Some(&number) => self.world.links.get_mut(id)?.number = number,
                None => _ = self.world.links.remove(id),
            }
        }
        Ok(old)
    }

    /// Puts a map's obstacles and areas on the one that is to replace it, and returns their numbers there.
    fn carry_shapes(&self, map: MapId, new: &mut Map) -> Result<Vec<(ShapeId, u32)>> {
        let mut shapes: Vec<_> =
            self.world.shapes.iter().filter(|(_, shape)| shape.map == map).collect();
        shapes.sort_by_key(|(_, shape)| shape.number);
        let carry = |(id, shape): (ShapeId, &PlacedShape)| {
            let number = new.overlays().next_id;
            new.apply_overlay(number, Some(shape.overlay(new)?)).map(|()| (id, number))
        };
        shapes.into_iter().map(carry).collect()
    }

    /// Gives a new mesh the links that have been added to the old, and returns their new numbers by their old ones.
    fn carry_links(&self, map: MapId, new: &mut Map) -> Result<BTreeMap<u32, u32>> {
        let old = self.world.maps.get(map)?;
        let (Ok(mesh), Ok(mesh_map)) = (old.map.mesh_or_error(), new.mesh_map_mut()) else {
            return Ok(BTreeMap::new());
        };
        let (first_added, mut numbers) = (mesh_map.mesh.history().0[0], BTreeMap::new());
        for link in mesh.links_by_position().filter(|link| link.id >= old.first_added_link) {
            numbers.insert(link.id, mesh_map.carry_link(link.ends, link.options, first_added)?);
        }
        new.handles.links =
            old.map.handles.links.iter().filter_map(|id| numbers.get(id)).copied().collect();
        Ok(numbers)
    }

    /// Replaces a map with one that already has its shapes and links.
    pub(super) fn swap_map(&mut self, map: MapId, mut new: Map) -> Result<Map> {
        if let (Ok(old), Ok(new)) = (self.map(map)?.mesh_map(), new.mesh_map_mut()) {
            new.first_number = old.next_number();
        }
        let mut fitted = Vec::new();
        for (id, agent) in self.world.agents.iter().filter(|(_, agent)| agent.map == map) {
            let options = agent.given_options().fitted(&new)?;
            new.mesh_map().into_iter().try_for_each(|mesh| mesh.make_layer(&options.path))?;
            fitted.push((id, options));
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
