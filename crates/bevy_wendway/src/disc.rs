//! Bodies that the game moves, and that agents steer round.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_transform::components::Transform;
use wendway::{DiscId, DiscOptions, Navigator, Point, Space};

use crate::error::Result;
use crate::navigation::ReadyMap;
use crate::prop::{Placed, Prop, Record};
use crate::space::{on_map, up};

/// A body that is always on the move, such as a car. Agents see it coming and get out of its way, and no path is cut, so
/// it is cheaper than an obstacle. Its velocity is taken from how its entity moves.
#[derive(Clone, Copy, Component, Debug)]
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

    fn base(&self, space: Space, pose: &Affine3A) -> Point {
        on_map(space, Vec3::from(pose.translation) - up(space) * self.base_offset)
    }
}

impl Prop for NavDisc {
    type Id = DiscId;

    fn add(&self, navigator: &mut Navigator, map: ReadyMap, pose: &Affine3A) -> Result<DiscId> {
        Ok(navigator.add_disc(map.id, self.base(map.space, pose), &self.options)?)
    }

    fn follow(
        &self,
        navigator: &mut Navigator,
        placed: &Placed<DiscId>,
        pose: &Affine3A,
        seconds: f32,
    ) -> bool {
        let (space, travel) = (placed.map.space, pose.translation - placed.pose.translation);
        let velocity = if seconds > 0.0 { Vec3::from(travel) / seconds } else { Vec3::ZERO };
        navigator.move_disc(placed.id, self.base(space, pose), on_map(space, velocity)).is_ok()
    }

    fn remove(navigator: &mut Navigator, id: DiscId) -> wendway::Result<()> {
        navigator.remove_disc(id)
    }
}
