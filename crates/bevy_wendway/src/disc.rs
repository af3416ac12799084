//! Bodies that the game moves, and that agents steer round.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use wendway::{DiscId, DiscOptions};

use crate::error::Result;
use crate::navigation::{Navigation, ReadyMap};
use crate::prop::{Placed, Prop, Record};
use crate::space::{base_of, map_point};

/// A body that is always on the move, such as a car. Agents see it coming and get out of its way, and no path is cut, so
/// it is cheaper than an obstacle. Its velocity is taken from how its entity moves. An agent is a body already, and
/// must not have one.
#[derive(Clone, Copy, Component, Debug, Reflect)]
#[reflect(opaque, Clone, Component, Debug)]
#[require(Transform, Record<Self>)]
pub struct NavDisc {
    /// Its size in world units, whatever its entity's scale, and its layers.
    pub options: DiscOptions,
    /// How far its entity's origin is above the ground.
    pub base_offset: f32,
}

impl NavDisc {
    /// A disc of this radius, whose entity's origin is on the ground.
    pub fn new(radius: f32) -> Self {
        Self { options: DiscOptions::default().with_radius(radius), base_offset: 0.0 }
    }
}

impl Prop for NavDisc {
    type Id = DiscId;

    fn add(&self, navigation: &mut Navigation, map: ReadyMap, pose: &Affine3A) -> Result<DiscId> {
        Ok(navigation.navigator.add_disc(
            map.id,
            base_of(map.space, pose, self.base_offset),
            &self.options,
        )?)
    }

    fn follow(
        &self,
        navigation: &mut Navigation,
        placed: &Placed<DiscId>,
        pose: &Affine3A,
        seconds: f32,
    ) -> bool {
        let (space, travel) = (placed.map.space, pose.translation - placed.pose.translation);
        let velocity = if seconds > 0.0 { Vec3::from(travel) / seconds } else { Vec3::ZERO };
        navigation
            .navigator
            .move_disc(
                placed.id,
                base_of(space, pose, self.base_offset),
                map_point(space, velocity),
            )
            .is_ok()
    }

    fn remove(navigation: &mut Navigation, id: DiscId) -> wendway::Result<()> {
        navigation.navigator.remove_disc(id)
    }
}
