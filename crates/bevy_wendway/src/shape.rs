//! Obstacles and areas.

use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use wendway::{Navigator, ShapeId};

use crate::error::Result;
use crate::navigation::{Navigation, ReadyMap};
use crate::prop::{Placed, Prop, Record};
use crate::solid::Solid;
use crate::space::map_point;

/// Blocks the ground that its solid reaches, on a grid or a mesh. Paths that it cuts are planned again.
#[derive(Clone, Copy, Component, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform, Record<Self>)]
pub struct NavObstacle(pub Solid);

/// Paints a kind of terrain over the ground that its solid reaches, on a grid or a mesh.
#[derive(Clone, Copy, Component, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform, Record<Self>)]
pub struct NavArea {
    /// The area's form, round its entity's origin.
    pub solid: Solid,
    /// The kind, which the map's or an agent's `Weights` give a cost.
    pub kind: u8,
    /// Where areas overlap, the highest wins.
    pub priority: u32,
}

impl NavObstacle {
    /// An obstacle with the form of a primitive, such as a `Cuboid` or a `Rectangle`.
    pub fn new(solid: impl Into<Solid>) -> Self {
        Self(solid.into())
    }
}

impl NavArea {
    /// An area with the form of a primitive, and a priority of 0.
    pub fn new(solid: impl Into<Solid>, kind: u8) -> Self {
        Self { solid: solid.into(), kind, priority: 0 }
    }
}

/// An obstacle or an area.
pub(crate) trait Shaped: Component {
    fn add_to(&self, navigator: &mut Navigator, map: ReadyMap, pose: &Affine3A) -> Result<ShapeId>;
}

impl Shaped for NavObstacle {
    fn add_to(&self, navigator: &mut Navigator, map: ReadyMap, pose: &Affine3A) -> Result<ShapeId> {
        Ok(navigator.add_obstacle(map.id, &self.0.to_shape(pose, map.space)?)?)
    }
}

impl Shaped for NavArea {
    fn add_to(&self, navigator: &mut Navigator, map: ReadyMap, pose: &Affine3A) -> Result<ShapeId> {
        let shape = self.solid.to_shape(pose, map.space)?;
        Ok(navigator.add_area(map.id, &shape, self.kind, self.priority)?)
    }
}

impl<S: Shaped> Prop for S {
    type Id = ShapeId;

    fn add(&self, navigation: &mut Navigation, map: ReadyMap, pose: &Affine3A) -> Result<ShapeId> {
        self.add_to(&mut navigation.navigator, map, pose)
    }

    /// A shape whose entity has turned or changed its scale has a new outline, and must be added afresh.
    fn follow(
        &self,
        navigation: &mut Navigation,
        placed: &Placed<ShapeId>,
        pose: &Affine3A,
        _: f32,
    ) -> bool {
        let [from, to] =
            [&placed.pose, pose].map(|it| map_point(placed.map.space, it.translation.into()));
        placed.pose.matrix3 == pose.matrix3
            && (from == to || navigation.navigator.move_shape(placed.id, to, 0.0).is_ok())
    }

    fn remove(navigation: &mut Navigation, id: ShapeId) -> wendway::Result<()> {
        navigation.navigator.remove_shape(id)
    }
}
