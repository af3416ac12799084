//! Gathering the meshes that a map is baked from.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bevy_asset::{AssetId, Assets};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Affine3A;
use bevy_mesh::{Indices, Mesh, Mesh3d, MeshTrianglesError};
use bevy_reflect::Reflect;
use bevy_transform::components::GlobalTransform;
use wendway::Faces;

use crate::agent::NavAgent;
use crate::disc::NavDisc;
use crate::error::{Error, Result};
use crate::navigation::OnMap;
use crate::shape::{NavArea, NavObstacle};
use crate::space::to_point;

/// Has an entity's `Mesh3d` baked, and those of its descendants down to any that has a `NavGeometry` of its own. Agents,
/// obstacles, areas and discs are left out, with their descendants. With no `OnMap`, it is baked into every baked map.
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

/// One mesh of a level.
#[derive(Clone, Copy)]
struct Part {
    mesh: AssetId<Mesh>,
    pose: Affine3A,
    kind: u8,
}

impl PartialEq for Part {
    // Comparing bits makes a transform with NaN in it equal to itself, so that it is not baked in every frame.
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.mesh, it.kind, it.pose.to_cols_array().map(f32::to_bits));
        key(self) == key(other)
    }
}

/// The meshes of one map, by their entities.
#[derive(Default, PartialEq)]
pub(super) struct Level(BTreeMap<Entity, Part>);

impl Level {
    pub fn uses(&self, mesh: AssetId<Mesh>) -> bool {
        self.0.values().any(|part| part.mesh == mesh)
    }

    /// Whether there are meshes, and all have loaded. A scene that is still loading has none.
    pub fn is_loaded(&self, meshes: &Assets<Mesh>) -> bool {
        !self.0.is_empty() && self.0.values().all(|part| meshes.contains(part.mesh))
    }

    /// The level's triangles, in the world.
    pub fn faces(&self, meshes: &Assets<Mesh>) -> Result<Faces> {
        let mut faces = Faces::new();
        for (&entity, part) in &self.0 {
            if let Some(mesh) = meshes.get(part.mesh) {
                add_faces(mesh, part, &mut faces)
                    .map_err(|error| Error::UnreadableMesh(entity, error.to_string()))?;
            }
        }
        Ok(faces)
    }
}

fn add_faces(mesh: &Mesh, part: &Part, faces: &mut Faces) -> Result<(), MeshTrianglesError> {
    let mut mesh = Cow::Borrowed(mesh);
    if mesh.try_indices_option()?.is_none() {
        let in_order = Indices::U32((0..mesh.count_vertices() as u32).collect());
        mesh.to_mut().insert_indices(in_order);
    }
    let triangles = match mesh.triangles() {
        // Lines and points are in nobody's way.
        Err(MeshTrianglesError::WrongTopology) => return Ok(()),
        triangles => triangles?,
    };
    let is_mirrored = part.pose.matrix3.determinant() < 0.0;
    for triangle in triangles {
        // The baker tells a solid's inside from its outside by which way its faces are wound.
        let corners = if is_mirrored { triangle.reversed() } else { triangle }.vertices;
        faces.add_polygon(corners.map(|at| to_point(part.pose.transform_point3(at))), part.kind);
    }
    Ok(())
}

#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    tagged: Query<'w, 's, (Entity, &'static NavGeometry, Option<&'static OnMap>)>,
    still: Query<
        'w,
        's,
        (Option<(&'static Mesh3d, &'static GlobalTransform)>, Option<&'static Children>),
        (Without<NavAgent>, Without<NavObstacle>, Without<NavArea>, Without<NavDisc>),
    >,
}

impl Scene<'_, '_> {
    pub(super) fn level_of(&self, map: Entity) -> Result<Level> {
        let on_map = self.tagged.iter().filter(|(.., choice)| choice.is_none_or(|it| it.0 == map));
        let mut waiting: Vec<_> =
            on_map.filter_map(|(entity, tag, _)| Some((entity, tag.kind()?))).collect();
        if waiting.is_empty() {
            return Err(Error::NothingToBake);
        }
        let mut level = Level::default();
        while let Some((entity, kind)) = waiting.pop() {
            let Ok((mesh, children)) = self.still.get(entity) else { continue };
            if let Some((mesh, transform)) = mesh {
                level.0.insert(entity, Part { mesh: mesh.id(), pose: transform.affine(), kind });
            }
            let untagged = children.into_iter().flatten().filter(|&&it| !self.tagged.contains(it));
            waiting.extend(untagged.map(|&child| (child, kind)));
        }
        Ok(level)
    }
}

/// Quick signs that a level may have changed, which save gathering it in every frame.
#[derive(SystemParam)]
pub(crate) struct Changes<'w, 's> {
    moved: Query<'w, 's, Entity, (Changed<GlobalTransform>, With<Mesh3d>, Without<NavAgent>)>,
    rearranged: Query<
        'w,
        's,
        (),
        Or<(
            Changed<Mesh3d>,
            Changed<NavGeometry>,
            Changed<ChildOf>,
            Changed<OnMap>,
            Added<NavObstacle>,
            Added<Disabled>,
        )>,
    >,
    removed: (
        RemovedComponents<'w, 's, Mesh3d>,
        RemovedComponents<'w, 's, NavGeometry>,
        RemovedComponents<'w, 's, ChildOf>,
        RemovedComponents<'w, 's, NavObstacle>,
        RemovedComponents<'w, 's, Disabled>,
    ),
}

impl Changes<'_, '_> {
    /// Whether a component that can matter has been removed from any entity since the last call.
    pub(super) fn take_removals(&mut self) -> bool {
        let (a, b, c, d, e) = &mut self.removed;
        a.read().count() + b.read().count() + c.read().count() + d.read().count() + e.read().count()
            > 0
    }

    pub(super) fn may_affect(&self, level: &Level) -> bool {
        !self.rearranged.is_empty() || self.moved.iter().any(|entity| level.0.contains_key(&entity))
    }
}
