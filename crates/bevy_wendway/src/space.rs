//! Converting between Bevy's transforms and Wendway's positions.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Vec3};
use bevy_transform::components::Transform;
use wendway::{Point, Space};

use crate::error::{Error, Result};

/// A vector as Wendway's calls take it.
#[inline]
pub fn to_point(vector: Vec3) -> Point {
    vector.to_array().into()
}

/// One of Wendway's points as a vector.
#[inline]
pub fn to_vec3(point: Point) -> Vec3 {
    Vec3::new(point.x, point.y, point.z)
}

/// The direction that is square to the ground.
#[inline]
pub(crate) fn up(space: Space) -> Vec3 {
    if space == Space::YUp { Vec3::Y } else { Vec3::Z }
}

/// A world position on a map. In 2D, z only says what is drawn on top, so it is dropped.
#[inline]
pub(crate) fn map_point(space: Space, position: Vec3) -> Point {
    to_point(if space == Space::Flat { position.with_z(0.0) } else { position })
}

/// The position on a map of an entity whose origin is `base_offset` above the ground.
#[inline]
pub(crate) fn base_of(space: Space, pose: &Affine3A, base_offset: f32) -> Point {
    map_point(space, Vec3::from(pose.translation) - up(space) * base_offset)
}

/// Where entities are in the world now. A `GlobalTransform` would say where they were in the last frame.
#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's> {
    transforms: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>), Allow<Disabled>>,
}

impl Poses<'_, '_> {
    /// An entity's transform in the world, from its own and its ancestors'. An ancestor that has none ends the chain.
    pub fn of(&self, entity: Entity) -> Result<Affine3A> {
        let find = |entity: Entity| self.transforms.get(entity).ok();
        let (own, mut parent) = find(entity).ok_or(Error::NoTransform(entity))?;
        let mut pose = own.compute_affine();
        while let Some((transform, next)) = parent.and_then(|it| find(it.parent())) {
            (pose, parent) = (transform.compute_affine() * pose, next);
        }
        Ok(pose)
    }
}
