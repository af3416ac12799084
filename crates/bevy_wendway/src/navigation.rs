//! The navigator, and which entity each of its maps and agents is.

use std::collections::HashMap;

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::Reflect;
use wendway::{AgentId, Map, MapId, Navigator, PathOptions, PathStatus, Space};

use crate::claims::Claims;
use crate::error::{Error, Result};
use crate::space::{map_point, to_vec3};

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

/// The answer to [`Navigation::find_path`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavPath {
    /// Whether the path reaches its goal, or is partial, or there is none.
    pub status: PathStatus,
    /// Its bends, with both its ends. There are none if there is no path.
    pub points: Vec<Vec3>,
    /// Its cost, in steps on a grid and otherwise in world units.
    pub cost: f64,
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
    /// The map entities that have Bevy's `Disabled`. Their maps are kept, but nothing is on them.
    disabled_maps: EntityHashSet,
    /// Changes whenever a map comes, goes, is replaced, or is disabled or enabled.
    map_revision: u64,
    agent_ids: EntityHashMap<AgentId>,
    agent_entities: HashMap<AgentId, Entity>,
    pub(crate) claims: Claims,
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

    /// The cheapest path between two positions.
    pub fn find_path(
        &mut self,
        map: Entity,
        from: Vec3,
        to: Vec3,
        options: &PathOptions,
    ) -> Result<NavPath> {
        let ReadyMap { id, space, .. } = self.ready_map(map)?;
        let path =
            self.navigator.find_path(id, map_point(space, from), map_point(space, to), options)?;
        let points = path.points.into_iter().map(to_vec3).collect();
        Ok(NavPath { status: path.status, points, cost: path.cost })
    }

    /// Moves an agent that is waiting at a link to the link's far end.
    pub fn finish_link(&mut self, agent: Entity) -> Result {
        Ok(self.navigator.finish_link(self.agent_id(agent)?)?)
    }

    fn ready_map(&self, map: Entity) -> Result<ReadyMap> {
        self.maps.get(&map).ok_or(Error::NotAMap(map))?.ok_or(Error::MapNotReady(map))
    }

    /// The entities of the maps that are not disabled, each with its map if that is ready.
    pub(crate) fn enabled_maps(&self) -> impl Iterator<Item = (Entity, Option<ReadyMap>)> {
        let maps = self.maps.iter().map(|(&entity, &map)| (entity, map));
        maps.filter(|(entity, _)| !self.disabled_maps.contains(entity))
    }

    pub(crate) fn map_revision(&self) -> u64 {
        self.map_revision
    }

    /// The map that an entity belongs on, or `None` if it must wait for one. An entity with no `OnMap` stays on its
    /// `present` map when another is spawned.
    pub(crate) fn map_for(
        &self,
        on_map: Option<&OnMap>,
        present: Option<Entity>,
    ) -> Result<Option<ReadyMap>> {
        if let Some(&OnMap(entity)) = on_map {
            let map = self.maps.get(&entity).ok_or(Error::NotAMap(entity))?;
            return Ok(map.filter(|_| !self.disabled_maps.contains(&entity)));
        }
        let present = present.filter(|entity| !self.disabled_maps.contains(entity));
        if let Some(&map) = present.and_then(|entity| self.maps.get(&entity)) {
            return Ok(map);
        }
        let mut maps = self.enabled_maps();
        match (maps.next(), maps.next()) {
            (only, None) => Ok(only.and_then(|(_, map)| map)),
            _ => Err(Error::SeveralMaps),
        }
    }

    /// Notes that an entity is waiting for a map, and removes any that it has.
    pub(crate) fn await_map(&mut self, entity: Entity) {
        self.remove_map(entity);
        self.maps.insert(entity, None);
    }

    pub(crate) fn set_map_disabled(&mut self, entity: Entity, is_disabled: bool) {
        let has_changed = match is_disabled {
            true => self.disabled_maps.insert(entity),
            false => self.disabled_maps.remove(&entity),
        };
        self.map_revision += u64::from(has_changed);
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
        self.claims.forget(id);
        self.maps.insert(entity, Some(ReadyMap { entity, id, space, generation }));
        self.map_revision += 1;
        Ok(())
    }

    pub(crate) fn remove_map(&mut self, entity: Entity) {
        if let Some(Some(map)) = self.maps.remove(&entity) {
            // The game may have removed the map through the navigator.
            _ = self.navigator.remove_map(map.id);
            self.claims.forget(map.id);
        }
        self.disabled_maps.remove(&entity);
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
