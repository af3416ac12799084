//! Finding the entities that a map is baked from, and noticing when they may have changed.

use bevy_asset::{AssetServer, Assets};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_reflect::Reflect;
use bevy_transform::components::GlobalTransform;
use wendway::Faces;

use super::level::{Level, Part};
use crate::agent::NavAgent;
use crate::disc::NavDisc;
use crate::error::{Error, Result};
use crate::navigation::OnMap;
use crate::shape::{NavArea, NavObstacle};

/// The components that keep an entity out of a bake, and the filter for the entities that have none of them.
type Movers = (NavAgent, NavObstacle, NavArea, NavDisc);
type Still = (Without<NavAgent>, Without<NavObstacle>, Without<NavArea>, Without<NavDisc>);

/// Has an entity's `Mesh3d` baked, and those of its descendants down to any that has a `NavGeometry` of its own. Agents,
/// obstacles, areas and discs are left out, with their descendants. With no `OnMap` on it or an ancestor, it is
/// baked into every baked map.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub enum NavGeometry {
    /// Floors to walk on and walls to walk round, as their slopes decide.
    #[default]
    Solid,
    /// The same, with floors of this kind of terrain, from 1 to 254.
    Terrain(u8),
    /// Cannot be walked on or stepped over, as water cannot.
    Unwalkable,
    /// Left out, as leaves are.
    Ignored,
}

impl NavGeometry {
    fn kind(self) -> Option<u8> {
        match self {
            Self::Solid => Some(0),
            Self::Terrain(kind) => Some(kind),
            Self::Unwalkable => Some(Faces::UNWALKABLE),
            Self::Ignored => None,
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Scene<'w, 's> {
    tagged: Query<'w, 's, (Entity, &'static NavGeometry)>,
    still: Query<
        'w,
        's,
        (Option<(&'static Mesh3d, &'static GlobalTransform)>, Option<&'static Children>),
        Still,
    >,
    parents: Query<'w, 's, &'static ChildOf>,
    on_maps: Query<'w, 's, &'static OnMap>,
    server: Res<'w, AssetServer>,
    pub meshes: Res<'w, Assets<Mesh>>,
}

impl Scene<'_, '_> {
    pub fn level_of(&self, map: Entity) -> Result<Level> {
        let roots = self.tagged.iter().filter(|&(entity, _)| self.is_on(entity, map));
        let mut waiting: Vec<_> =
            roots.filter_map(|(entity, tag)| Some((entity, tag.kind()?))).collect();
        if waiting.is_empty() {
            return Err(Error::NothingToBake);
        }
        let mut level = Level::default();
        while let Some((entity, kind)) = waiting.pop() {
            let Ok((mesh, children)) = self.still.get(entity) else { continue };
            match mesh.map(|(mesh, transform)| (mesh.id(), transform.affine())) {
                Some((mesh, pose)) if self.meshes.contains(mesh) => {
                    level.parts.insert(entity, Part { mesh, pose, kind });
                }
                // A mesh that will never load is not drawn either.
                Some((mesh, _)) => level.is_loading |= self.server.load_state(mesh).is_loading(),
                None => {}
            }
            let untagged = children.into_iter().flatten().filter(|&&it| !self.tagged.contains(it));
            waiting.extend(untagged.map(|&child| (child, kind)));
        }
        Ok(level)
    }

    fn is_on(&self, entity: Entity, map: Entity) -> bool {
        let mut lineage = [entity].into_iter().chain(self.parents.iter_ancestors(entity));
        lineage
            .find_map(|entity| self.on_maps.get(entity).ok())
            .is_none_or(|on_map| on_map.0 == map)
    }
}

/// Whether any entity has gained or lost a component that can matter to a bake, since the bakers last looked.
#[derive(Default, Resource)]
struct Rearranged(bool);

pub(super) fn observe(world: &mut World) {
    type Watched = (Movers, Mesh3d, NavGeometry, OnMap, ChildOf, Disabled);
    world.init_resource::<Rearranged>();
    world.add_observer(|_: On<Insert, Watched>, mut rearranged: ResMut<Rearranged>| {
        rearranged.0 = true
    });
    world.add_observer(|_: On<Remove, Watched>, mut rearranged: ResMut<Rearranged>| {
        rearranged.0 = true
    });
}

/// Quick signs that a level may have changed, which save gathering it in every frame.
#[derive(SystemParam)]
pub(super) struct Changes<'w, 's> {
    moved: Query<'w, 's, Entity, (Changed<GlobalTransform>, With<Mesh3d>, Still)>,
    altered: Query<'w, 's, (), Or<(Changed<Mesh3d>, Changed<NavGeometry>, Changed<OnMap>)>>,
    rearranged: ResMut<'w, Rearranged>,
}

impl Changes<'_, '_> {
    pub fn moved_part_of(&self, level: &Level) -> Option<Entity> {
        self.moved.iter().find(|entity| level.parts.contains_key(entity))
    }

    pub fn is_rearranged(&self) -> bool {
        self.rearranged.0 || !self.altered.is_empty()
    }

    pub fn clear(&mut self) {
        self.rearranged.0 = false;
    }
}
