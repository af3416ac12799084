//! The components and messages of a character that walks.
//!
//! [`reading`] copies what the game has changed into the navigator, with the help of [`orders`], and [`writing`] copies the agents' moves back.

mod binding;
mod orders;
pub(crate) mod reading;
pub(crate) mod writing;

use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Vec2, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use wendway::{AgentId, AgentOptions, AgentStatus, EventKind};

use self::binding::Binding;

/// A character that walks to its [`Destination`] and keeps apart from others. The plug-in moves its `Transform`, and a
/// change that the game makes to that moves the agent.
///
/// If its options make it `manual`, the game moves it instead, at its [`AgentState::desired_velocity`].
#[derive(Clone, Component, Debug, PartialEq, Reflect)]
#[reflect(opaque, Clone, Component, Debug)]
#[require(Transform, AgentState, Binding)]
pub struct NavAgent {
    /// Its speed, radius and other options. Lengths are in world units, whatever its entity's scale.
    pub options: AgentOptions,
    /// How far its entity's origin is above its feet, as that of a `Capsule3d` is.
    pub base_offset: f32,
    /// The entity's own axis that is turned to face where the agent is heading. The default is -Z, as in
    /// `Transform::forward`, which leaves a sprite as it is. A glTF character faces +Z. With `None`, nothing is turned.
    pub forward: Option<Dir3>,
}

impl NavAgent {
    /// An agent of this radius and speed, with avoidance. Its acceleration is 64 radii or eight times its speed, whichever
    /// is more, and it can turn round twice in a second.
    pub fn new(radius: f32, speed: f32) -> Self {
        let options = AgentOptions::default().with_radius(radius).with_speed(speed);
        let options =
            options.with_acceleration((8.0 * speed).max(64.0 * radius)).with_turn_rate(720.0);
        Self {
            options: options.with_avoidance(radius > 0.0),
            base_offset: 0.0,
            forward: Some(Dir3::NEG_Z),
        }
    }

    /// This agent, with its options changed, as by `|options| options.with_stopping_radius(2.0)`.
    #[must_use]
    pub fn with_options(self, change: impl FnOnce(AgentOptions) -> AgentOptions) -> Self {
        Self { options: change(self.options), ..self }
    }

    /// This agent, with another [`base_offset`](Self::base_offset).
    #[must_use]
    pub fn with_base_offset(self, base_offset: f32) -> Self {
        Self { base_offset, ..self }
    }

    /// This agent, with another [`forward`](Self::forward).
    #[must_use]
    pub fn with_forward(self, forward: impl Into<Option<Dir3>>) -> Self {
        Self { forward: forward.into(), ..self }
    }
}

/// Where an agent is to go. Inserting or changing this gives the order, and removing it stops the agent.
#[derive(Clone, Component, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub enum Destination {
    /// A position in the world.
    Point(Vec3),
    /// Wherever another entity is. The agent chases it, and loses this component if that entity is despawned.
    Entity(#[entities] Entity),
    /// A position that a group goes to together. The group is all the agents of one map that are given this same value in
    /// one frame.
    Group {
        /// Where the group gathers.
        position: Vec3,
        /// Whether each member ends at its present offset from the group's centre.
        keep_formation: bool,
        /// Whether all go at the speed of the slowest.
        match_speed: bool,
    },
}

impl Destination {
    /// The order for a group to walk abreast to a position, and gather round it.
    pub fn group(position: Vec3) -> Self {
        Self::Group { position, keep_formation: false, match_speed: false }
    }
}

impl From<Vec3> for Destination {
    fn from(position: Vec3) -> Self {
        Self::Point(position)
    }
}

impl From<Vec2> for Destination {
    fn from(position: Vec2) -> Self {
        Self::Point(position.extend(0.0))
    }
}

/// What an agent was doing at the last update. Only the plug-in changes it.
#[derive(Clone, Component, Copy, Debug, PartialEq, Reflect)]
#[reflect(opaque, Clone, Component, Debug)]
#[non_exhaustive]
pub struct AgentState {
    /// The navigator's id for the agent, or `None` while it is on no map.
    pub id: Option<AgentId>,
    /// Whether it is on its way, has arrived, or has no path.
    pub status: AgentStatus,
    /// How it has moved, in world units a second.
    pub velocity: Vec3,
    /// How it wants to move. Give this to a manual agent's body.
    pub desired_velocity: Vec3,
    /// The unit vector that it faces, or zero while it is on no map.
    pub heading: Vec3,
    /// Whether it has long been unable to get past others.
    pub is_stuck: bool,
}

impl Default for AgentState {
    fn default() -> Self {
        Self {
            id: None,
            status: AgentStatus::Idle,
            velocity: Vec3::ZERO,
            desired_velocity: Vec3::ZERO,
            heading: Vec3::ZERO,
            is_stuck: false,
        }
    }
}

/// A message that something has happened to an agent.
#[derive(Clone, Copy, Debug, Message, PartialEq)]
pub struct AgentEvent {
    /// The entity that has the [`NavAgent`].
    pub agent: Entity,
    /// What happened, such as that it has arrived.
    pub kind: EventKind,
}
