//! What can go wrong, and how the game hears of it.

use std::sync::Arc;

use bevy_asset::AssetLoadError;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

pub(crate) type Result<T = (), E = Error> = core::result::Result<T, E>;

/// Why a call failed, or why an entity is not doing what its components ask.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Wendway refused a value, a position or a file.
    #[error(transparent)]
    Navigator(#[from] wendway::Error),
    /// This entity was named as a map, but is none.
    #[error("{0} has no `NavMap`, or has been despawned")]
    NotAMap(Entity),
    /// This map is still being loaded or baked.
    #[error("the map {0} is not ready; wait for its `MapReady` message")]
    MapNotReady(Entity),
    /// There is more than one map, and the entity does not say which it is on.
    #[error("there are several maps; add an `OnMap` to say which one this is on")]
    SeveralMaps,
    /// This entity is not an agent, or has yet to be put on a map.
    #[error(
        "{0} is not an agent on a map; give it a `NavAgent`, and wait until its `AgentState` has an id"
    )]
    NotAnAgent(Entity),
    /// This entity has no place in the world.
    #[error("{0} has no `Transform`, or has been despawned")]
    NoTransform(Entity),
    /// An agent's `base_offset` is infinite or NaN.
    #[error("the base offset must be a finite number")]
    BadOffset,
    /// An obstacle's or an area's solid has no area, seen from above.
    #[error(
        "the solid covers no ground: its size or scale is zero, or it is a 2D shape on edge in a 3D world"
    )]
    NoFootprint,
    /// A map's asset failed to load.
    #[error(transparent)]
    Load(#[from] Arc<AssetLoadError>),
    /// A `Transform` would move a map that is not a grid.
    #[error(
        "only a grid can be placed by a `Transform`; keep this `NavMap` and its ancestors at the origin"
    )]
    Immovable,
    /// A map is to be baked from the scene, but nothing is tagged for it.
    #[error(
        "there is nothing to bake; add `NavGeometry` to the level's meshes, or to the root of its scene"
    )]
    NothingToBake,
    /// This entity's mesh is baked into a map, but keeps moving.
    #[error(
        "{0} keeps moving, so the map is baked again and again; make it a `NavObstacle` or `NavGeometry::Ignored`"
    )]
    RestlessMesh(Entity),
    /// The triangles of this entity's mesh cannot be read, for this reason.
    #[error("the mesh of {0} cannot be baked: {1}")]
    UnreadableMesh(Entity, String),
}

/// A message that an entity's components cannot be obeyed. It is also logged as a warning, and is not repeated while the
/// fault lasts.
#[derive(Clone, Debug, Message)]
pub struct NavError {
    /// The map, agent, obstacle, area, link or disc.
    pub entity: Entity,
    /// What is wrong.
    pub error: Error,
}

/// Whether the last attempt at something failed. Of several failures in a row, only the first is reported.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fault {
    is_reported: bool,
}

impl Fault {
    /// Has the next failure reported, even if the last attempt failed too.
    pub fn forget(&mut self) {
        self.is_reported = false;
    }
}

#[derive(SystemParam)]
pub(crate) struct Reporter<'w, 's> {
    messages: MessageWriter<'w, NavError>,
    names: Query<'w, 's, &'static Name>,
}

impl Reporter<'_, '_> {
    /// Reports a result's error, or else returns its value.
    pub fn check<T>(&mut self, entity: Entity, result: Result<T>) -> Option<T> {
        self.check_once(entity, &mut Fault::default(), result)
    }

    /// Like [`check`](Self::check), but reports nothing if the last result for this `fault` was an error too.
    pub fn check_once<T>(
        &mut self,
        entity: Entity,
        fault: &mut Fault,
        result: Result<T>,
    ) -> Option<T> {
        let was_reported = core::mem::replace(&mut fault.is_reported, result.is_err());
        match result {
            Ok(value) => return Some(value),
            Err(_) if was_reported => {}
            Err(error) => {
                match self.names.get(entity) {
                    Ok(name) => log::warn!("{name} ({entity}): {error}"),
                    Err(_) => log::warn!("{entity}: {error}"),
                }
                self.messages.write(NavError { entity, error });
            }
        }
        None
    }
}
