//! The plug-in's record of an agent, and how its entity's transform stands for its position and heading.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Quat, Vec3};
use bevy_transform::components::Transform;
use wendway::{AgentId, Point, Space};

use crate::error::Fault;
use crate::space::{to_point, to_vec3, up};

/// What is needed of an agent in every frame. It is kept small, since there may be many thousands.
#[derive(Component, Default)]
pub(crate) struct Binding {
    pub body: Option<Body>,
    /// The faults of putting the agent on a map or moving it, of giving it options, and of giving it orders.
    pub placing: Fault,
    pub options: Fault,
    pub ordering: Fault,
}

/// An agent that is in the navigator.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub id: AgentId,
    pub map: Entity,
    pub mounting: Mounting,
    /// The entity's own translation and rotation when the plug-in last read or wrote them.
    pub translation: Vec3,
    pub rotation: [f32; 4],
    /// The heading that the rotation stands for.
    pub heading: Point,
    /// Whether the last order was refused, and is worth giving again on another map.
    pub was_refused: bool,
}

/// How an entity is mounted on its agent: how the entity's transform follows from the agent's position and heading.
#[derive(Clone, Copy)]
pub(crate) struct Mounting {
    pub space: Space,
    pub is_manual: bool,
    pub base_offset: f32,
    /// The entity's own axis that faces the heading, if it is turned at all. It is a level unit vector.
    pub forward: Option<Vec3>,
}

impl Body {
    /// Whether a transform is the one that stands for the agent, so that the game has not changed it.
    #[inline(always)]
    pub fn remembers(&self, transform: &Transform) -> bool {
        (self.translation, self.rotation) == (transform.translation, transform.rotation.to_array())
    }

    /// Notes the transform that now stands for the agent.
    #[inline(always)]
    pub fn remember(&mut self, transform: &Transform) {
        (self.translation, self.rotation) = (transform.translation, transform.rotation.to_array());
    }
}

impl Mounting {
    /// The heading of an agent whose entity has this transform in the world, if that shows one.
    pub fn heading(&self, pose: &Affine3A) -> Option<Point> {
        horizontal(pose.transform_vector3(self.forward?), self.space).map(to_point)
    }

    /// Where in the world an agent's entity is. In 2D it keeps its `depth`.
    #[inline(always)]
    pub fn translation(&self, position: Point, depth: f32) -> Vec3 {
        match self.space {
            Space::Flat => to_vec3(position).with_z(depth),
            space => to_vec3(position) + up(space) * self.base_offset,
        }
    }

    /// The turn about the up axis that makes an entity face a heading.
    #[inline(always)]
    pub fn rotation(&self, heading: Point) -> Option<Quat> {
        let (forward, heading, up) =
            (self.forward?, horizontal(to_vec3(heading), self.space)?, up(self.space));
        let (cosine, sine) = (forward.dot(heading), forward.cross(heading).dot(up));
        // A quaternion needs the sine and cosine of half the angle, up to a factor. There are two formulas for those: the
        // first vanishes for a half turn, and the second for no turn.
        let (axis, scalar) =
            if cosine >= 0.0 { (sine, 1.0 + cosine) } else { (1.0 - cosine, sine) };
        Some(Quat::from_vec4((up * axis).extend(scalar)).normalize())
    }
}

/// A direction as seen from above, unless it is straight up or down.
#[inline]
pub(crate) fn horizontal(direction: Vec3, space: Space) -> Option<Vec3> {
    direction.reject_from_normalized(up(space)).try_normalize()
}
