//! The parent of an agent node, and how each class of parent is moved.

use godot::classes::{CharacterBody2D, CharacterBody3D, RigidBody2D, RigidBody3D};
use godot::prelude::*;

use super::character::{Crowd, walk_2d, walk_3d};
use crate::space::{Spatial, Vector};

#[derive(Clone)]
enum Physics {
    Character2D(Gd<CharacterBody2D>),
    Character3D(Gd<CharacterBody3D>),
    Rigid2D(Gd<RigidBody2D>),
    Rigid3D(Gd<RigidBody3D>),
}

#[derive(Clone)]
pub struct Body {
    pub spatial: Spatial,
    physics: Option<Physics>,
}

impl Body {
    pub fn of(parent: Gd<Node>) -> Option<Self> {
        let physics = match_class! { parent.clone(),
            it @ CharacterBody2D => Some(Physics::Character2D(it)),
            it @ CharacterBody3D => Some(Physics::Character3D(it)),
            it @ RigidBody2D => Some(Physics::Rigid2D(it)),
            it @ RigidBody3D => Some(Physics::Rigid3D(it)),
            _ => None,
        };
        Some(Self { spatial: Spatial::of(parent)?, physics })
    }

    /// Whether the engine's physics decides where a velocity takes the body.
    pub fn has_physics(&self) -> bool {
        self.physics.is_some()
    }

    /// Gives a physics body a velocity along the ground. In 3D, the body goes on falling as it was.
    pub fn set_velocity(&mut self, velocity: Vector3) {
        let with_fall = |old: Vector3| Vector3 { y: old.y, ..velocity };
        match &mut self.physics {
            Some(Physics::Character2D(body)) => body.set_velocity(Vector2::from_3d(velocity)),
            Some(Physics::Rigid2D(body)) => body.set_linear_velocity(Vector2::from_3d(velocity)),
            Some(Physics::Character3D(body)) => {
                let velocity = with_fall(body.get_velocity());
                body.set_velocity(velocity);
            }
            Some(Physics::Rigid3D(body)) => {
                let velocity = with_fall(body.get_linear_velocity());
                body.set_linear_velocity(velocity);
            }
            None => {}
        }
    }

    /// Moves a character body for one physics frame. The engine moves rigid bodies itself.
    fn slide(&mut self, crowd: &Crowd, max_climb: f32, seconds: f32) {
        match &mut self.physics {
            Some(Physics::Character2D(body)) => walk_2d(body, crowd, seconds),
            Some(Physics::Character3D(body)) => walk_3d(body, crowd, max_climb, seconds),
            _ => {}
        }
    }

    /// Stops a 3D body's fall, while it is carried over a link.
    fn hold_up(&mut self, velocity: Vector3) {
        match &mut self.physics {
            Some(Physics::Character3D(body)) => body.set_velocity(Vector3 { y: 0.0, ..velocity }),
            Some(Physics::Rigid3D(body)) => body.set_linear_velocity(Vector3::ZERO),
            Some(Physics::Rigid2D(body)) => body.set_linear_velocity(Vector2::ZERO),
            _ => self.set_velocity(velocity),
        }
    }
}

/// What an update has decided for a body. Moving a node can run a script, so this waits until the update is over.
pub struct Move {
    pub body: Body,
    /// Where to put the body. Without this, physics moves it.
    pub position: Option<Vector3>,
    pub velocity: Vector3,
    pub heading: Option<Vector3>,
}

impl Move {
    pub fn apply(mut self, crowd: &Crowd, max_climb: f32, seconds: f32) {
        if let Some(heading) = self.heading.filter(|_| self.body.spatial.is_present()) {
            self.body.spatial.set_heading(heading);
        }
        if !self.body.spatial.is_present() {
            return;
        }
        match self.position {
            Some(position) => {
                self.body.hold_up(self.velocity);
                self.body.spatial.set_position(position);
            }
            None => {
                self.body.set_velocity(self.velocity);
                self.body.slide(crowd, max_climb, seconds);
            }
        }
    }
}
