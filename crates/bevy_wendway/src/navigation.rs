//! The navigator, and which entity each of its maps and agents is.

use std::collections::HashMap;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::Reflect;
use wendway::{AgentId, GroupOptions, Map, MapId, Navigator, PathOptions, Space};

use crate::error::{Error, Result};
use crate::space::{on_map, to_vec3};

/// Which map an agent, an obstacle, an area, a link, a disc or some geometry is on. It is needed only where there are
/// several. Change it to move the entity to another map.
#[derive(Clone, Copy, Component, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub struct OnMap(#[entities] pub Entity);

/// A map entity whose map is in the navigator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ReadyMap {
    pub entity: Entity,
    pub id: MapId,
    pub space: Space,
    /// How many times the map has been replaced.
    pub generation: u32,
}

/// The resource that holds every map and agent. Its calls take entities and vectors, and the rest of Wendway is behind
/// [`navigator`](Self::navigator).
#[derive(Debug, Default, Resource)]
pub struct Navigation {
    /// For queries, edits and settings. The plug-in updates it and takes its events. Remove maps and agents by
    /// despawning their entities, not through this.
    pub navigator: Navigator,
    /// Every map entity. One that is being loaded or baked has `None`.
    maps: EntityHashMap<Option<ReadyMap>>,
    /// Changes whenever a map comes, goes or is replaced.
    map_revision: u64,
    agent_ids: EntityHashMap<AgentId>,
    agent_entities: HashMap<AgentId, Entity>,
}

impl Navigation {
    /// The navigator's id for a map.
    pub fn map_id(&self, map: Entity) -> Result<MapId> {
        Ok(self.ready_map(map)?.id)
    }

    /// A map as it is now, with its edits.
    pub fn map(&self, map: Entity) -> Result<&Map> {
        Ok(self.navigator.map(self.map_id(map)?)?)
    }

    /// The navigator's id for an agent.
    pub fn agent_id(&self, agent: Entity) -> Result<AgentId> {
        self.agent_ids.get(&agent).copied().ok_or(Error::NotAnAgent(agent))
    }

    /// The bends of the cheapest path, with both its ends. The list is empty if there is no path.
    pub fn find_path(
        &mut self,
        map: Entity,
        from: Vec3,
        to: Vec3,
        options: &PathOptions,
    ) -> Result<Vec<Vec3>> {
        let ReadyMap { id, space, .. } = self.ready_map(map)?;
        let path = self.navigator.find_path(id, on_map(space, from), on_map(space, to), options)?;
        Ok(path.points.into_iter().map(to_vec3).collect())
    }

    /// Sends many agents to one place together. The order lasts for each until its `Destination` is next changed or removed.
    pub fn move_group(&mut self, agents: &[Entity], to: Vec3, options: &GroupOptions) -> Result {
        let ids = agents.iter().map(|&agent| self.agent_id(agent)).collect::<Result<Vec<_>>>()?;
        let Some(&first) = ids.first() else { return Ok(()) };
        let space = space_of(self.navigator.map(self.navigator.agent(first)?.map)?);
        Ok(self.navigator.move_group(&ids, on_map(space, to), options)?)
    }

    /// Moves an agent that is waiting at a link to the link's far end.
    pub fn finish_link(&mut self, agent: Entity) -> Result {
        Ok(self.navigator.finish_link(self.agent_id(agent)?)?)
    }

    fn ready_map(&self, map: Entity) -> Result<ReadyMap> {
        self.maps.get(&map).ok_or(Error::NotAMap(map))?.ok_or(Error::MapNotReady(map))
    }

    pub(crate) fn ready_maps(&self) -> impl Iterator<Item = ReadyMap> {
        self.maps.values().flatten().copied()
    }

    pub(crate) fn map_revision(&self) -> u64 {
        self.map_revision
    }

    /// The map that an entity belongs on, or `None` if it must wait for one. An entity with no `choice` stays on its
    /// `present` map when another is spawned.
    pub(crate) fn map_for(
        &self,
        choice: Option<&OnMap>,
        present: Option<Entity>,
    ) -> Result<Option<ReadyMap>> {
        if let Some(&OnMap(map)) = choice {
            self.maps.get(&map).copied().ok_or(Error::NotAMap(map))
        } else if let Some(&map) = present.and_then(|map| self.maps.get(&map)) {
            Ok(map)
        } else if self.maps.len() > 1 {
            Err(Error::SeveralMaps)
        } else {
            Ok(self.ready_maps().next())
        }
    }

    /// Notes that an entity is to have a map.
    pub(crate) fn expect_map(&mut self, entity: Entity) {
        self.maps.entry(entity).or_default();
        self.map_revision += 1;
    }

    /// Adds an entity's map, or replaces the one that it has.
    pub(crate) fn put_map(&mut self, entity: Entity, map: Map) -> Result {
        let space = space_of(&map);
        let (id, generation) = match self.ready_map(entity) {
            Ok(old) => {
                self.navigator.replace_map(old.id, map).map(|_| (old.id, old.generation + 1))?
            }
            Err(_) => (self.navigator.add_map(map)?, 0),
        };
        self.maps.insert(entity, Some(ReadyMap { entity, id, space, generation }));
        self.map_revision += 1;
        Ok(())
    }

    pub(crate) fn remove_map(&mut self, entity: Entity) {
        if let Some(Some(map)) = self.maps.remove(&entity) {
            // The game may have removed the map through the navigator.
            _ = self.navigator.remove_map(map.id);
        }
        self.map_revision += 1;
    }

    pub(crate) fn entity_of(&self, agent: AgentId) -> Option<Entity> {
        self.agent_entities.get(&agent).copied()
    }

    pub(crate) fn register_agent(&mut self, entity: Entity, id: AgentId) {
        self.agent_ids.insert(entity, id);
        self.agent_entities.insert(id, entity);
    }

    pub(crate) fn remove_agent(&mut self, entity: Entity) {
        if let Some(id) = self.agent_ids.remove(&entity) {
            self.agent_entities.remove(&id);
            // The agent has gone already if its map has.
            _ = self.navigator.remove_agent(id);
        }
    }
}

/// Waypoints have no space of their own, and are taken to have y up.
pub(crate) fn space_of(map: &Map) -> Space {
    map.space().unwrap_or(Space::YUp)
}
