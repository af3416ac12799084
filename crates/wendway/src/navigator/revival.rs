//! Making a navigator that has been read from a saved game safe and ready to run.

use alloc::vec::Vec;

use crate::error::{no_memory, sound};
use crate::placed::PlacedShape;
use crate::queue::Job;
use crate::world::World;
use crate::{ErrorKind, Map, MapId, Navigator, Result};

impl Navigator {
    /// `tag` is that of the saved navigator's handles.
    pub(super) fn revive(&mut self, tag: u32) -> Result<()> {
        self.derive_unsaved(tag)?;
        self.check_soundness()?;
        self.warm_up()
    }

    /// Works out the parts of the state that follow from the saved ones.
    fn derive_unsaved(&mut self, tag: u32) -> Result<()> {
        let World { maps, requests, agents, discs, shapes, links, shared } = &mut self.world;
        maps.revive(tag)
            .and(requests.revive(tag))
            .and(agents.revive(tag))
            .and(discs.revive(tag))
            .and(shapes.revive(tag))
            .and(links.revive(tag))?;
        self.fields.revive(tag)?;
        shared.tiles.revive(agents.places()).map_err(no_memory)?;
        shared.events.revive(|event| {
            agents.get_mut(event.agent).map(|it| it.state.unread.note_raised(event.kind)).is_ok()
        })
    }

    /// Checks that the parts of a saved game fit together. A checksum catches damage by accident, but
    /// anyone can write a checksum.
    fn check_soundness(&self) -> Result<()> {
        let world @ World { requests, agents, shared, .. } = &self.world;
        let on_map =
            |map: MapId, is_sound: &dyn Fn(&Map) -> bool| self.map(map).is_ok_and(is_sound);
        sound(self.settings.check().is_ok() && shared.clock.is_finite(), "its settings")?;
        for (_, agent) in agents.iter() {
            sound(on_map(agent.map, &|map| agent.is_sound(map, &shared.routes)), "an agent")?;
        }
        for (_, request) in requests.iter() {
            sound(on_map(request.map, &|map| request.is_sound(map, &shared.routes)), "a request")?;
        }
        sound(
            world.discs.iter().all(|(_, disc)| disc.check().and(self.map(disc.map)).is_ok()),
            "a disc",
        )?;
        let is_on_map = |shape: &PlacedShape| {
            on_map(shape.map, &|map| map.overlays().all.contains_key(&shape.number))
        };
        sound(world.shapes.iter().all(|(_, shape)| is_on_map(shape)), "a shape")?;
        sound(
            world.links.iter().all(|(_, link)| on_map(link.map, &|map| map.mesh_map().is_ok())),
            "a link",
        )?;
        sound(shared.trails.is_sound(&shared.routes, |map| self.map(map).ok()), "a shared path")?;
        sound(
            self.fields
                .iter()
                .all(|(_, field)| self.map(field.map).is_ok() && field.check().is_ok()),
            "a flow field",
        )?;
        let planning = agents.iter().filter(|it| it.1.state.plan.is_queued());
        let pending = requests.iter().filter(|it| it.1.is_pending()).map(|it| Job::Request(it.0));
        let wanted = &mut pending.chain(planning.map(|it| Job::Agent(it.0)));
        let can_run = self.queue.origins().all(|(job, origin)| {
            let agent = if let Job::Agent(id) = job { agents.get(id).ok() } else { None };
            world.map_of(job) == Some(origin.map)
                && agent.zip(world.map_at(origin)).is_none_or(|(it, map)| it.has_sound_start(map))
        });
        sound(can_run && self.queue.is_sound(self.settings, world, wanted), "its queue")
    }

    /// Sets up the memory that updates need, brings the searches under way back to where they were, and
    /// finds the flow fields.
    fn warm_up(&mut self) -> Result<()> {
        let World { maps, requests, agents, .. } = &self.world;
        let of_requests = requests.iter().map(|(_, request)| request.map);
        let mut searched: Vec<_> = of_requests.chain(agents.iter().map(|it| it.1.map)).collect();
        searched.sort_unstable();
        searched.dedup();
        for (_, field) in self.fields.iter_mut() {
            // Any other error is one that the saved navigator's reads gave too.
            if let Err(error) = field.complete(&maps.get(field.map)?.map)
                && error.kind() == ErrorKind::OutOfMemory
            {
                return Err(error);
            }
        }
        searched
            .into_iter()
            .try_for_each(|map| self.make_layers(map).and_then(|()| self.prepare(map)))
    }
}
