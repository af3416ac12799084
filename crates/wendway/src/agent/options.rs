//! An agent's speed, size and other settings.

use serde::{Deserialize, Serialize};

use crate::error::{require, support};
use crate::{Map, PathOptions, Result};

/// How an agent moves and finds its paths. Distances are in world units, and times in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentOptions {
    /// The agent's top speed, in world units per second. Speed is measured as seen from above,
    /// unless the agent flies or is on waypoints. The default is 3.5.
    pub speed: f32,
    /// How fast the agent's velocity can change, in world units per second squared, so that it speeds up,
    /// brakes and turns in curves. The default is infinite, so that the velocity changes at once.
    pub acceleration: f32,
    /// The radius of the agent's body, in world units. On a square grid the agent takes as many
    /// cells as cover its body. On other grids the radius can be up to half a cell. On a mesh the agent
    /// keeps this far from walls and obstacles, and at least as far as the mesh was built for.
    pub radius: f32,
    /// The agent has arrived when this much of its path is left, in world units.
    pub stopping_distance: f32,
    /// How fast the agent's heading turns towards its direction of travel, in degrees per second.
    /// The default is infinite.
    pub turn_rate: f32,
    /// Whether the game moves the agent. If so, an update only sets the desired velocity, and the
    /// game reports the result with [`set_position`](crate::Navigator::set_position). A manual
    /// agent always waits at links.
    pub manual: bool,
    /// Whether the agent stops at each link until [`finish_link`](crate::Navigator::finish_link) is
    /// called, so that the game can animate the crossing.
    pub wait_at_links: bool,
    /// The agent has arrived when it is this near to its destination in a straight line, in world units. The
    /// destination may be in a wall or out of reach. Above 0, this implies a partial path.
    pub stopping_radius: f32,
    /// The speed at which the agent crosses links, unless it waits at them. The default is infinite, so that it
    /// crosses at once.
    pub link_speed: f32,
    /// Whether the agent keeps apart from discs and from other agents that have avoidance. It needs a radius
    /// above 0, and its paths are smoothed where the map allows.
    pub avoidance: bool,
    /// Of two agents in each other's way, the one of lower priority gives way: from 0, the default, to 255. At
    /// equal priority, the agent that was given its order first goes first.
    pub avoidance_priority: u32,
    /// The layers that the agent is in, as bits. The default is 1.
    pub avoidance_layers: u32,
    /// The layers whose agents and discs this agent avoids, as bits. The default is all of them.
    pub avoidance_mask: u32,
    /// Whether the agent stays put while it has nowhere to go, so that others walk round it. Otherwise it steps
    /// aside for them.
    pub holds_ground: bool,
    /// How tall the agent is, in world units. Agents that are wholly above one another ignore each other. With
    /// 0, the default, the height is three times the radius and at least one and a half voxels, or on a square or
    /// hex grid unlimited. On a mesh, a height that is given is also the [headroom](PathOptions::height) that the
    /// agent needs.
    pub height: f32,
    /// The options for the agent's path searches. They cannot include overrides or a band.
    pub path: PathOptions,
}

impl Default for AgentOptions {
    fn default() -> Self {
        Self {
            speed: 3.5,
            acceleration: f32::INFINITY,
            radius: 0.0,
            stopping_distance: 0.0,
            turn_rate: f32::INFINITY,
            manual: false,
            wait_at_links: false,
            stopping_radius: 0.0,
            link_speed: f32::INFINITY,
            avoidance: false,
            avoidance_priority: 0,
            avoidance_layers: 1,
            avoidance_mask: u32::MAX,
            holds_ground: false,
            height: 0.0,
            path: PathOptions::default(),
        }
    }
}

impl AgentOptions {
    wendway_core::setters! {
        with_speed(speed: f32),
        with_acceleration(acceleration: f32),
        with_radius(radius: f32),
        with_stopping_distance(stopping_distance: f32),
        with_turn_rate(turn_rate: f32),
        with_manual(manual: bool),
        with_wait_at_links(wait_at_links: bool),
        with_stopping_radius(stopping_radius: f32),
        with_link_speed(link_speed: f32),
        with_avoidance(avoidance: bool),
        with_avoidance_priority(avoidance_priority: u32),
        with_avoidance_layers(avoidance_layers: u32),
        with_avoidance_mask(avoidance_mask: u32),
        with_holds_ground(holds_ground: bool),
        with_height(height: f32),
        with_path(path: PathOptions),
    }

    /// Checks the options, and changes the [`Requested`] path options to what the others need on `map`.
    pub(crate) fn fitted(self, map: &Map) -> Result<Self> {
        self.fitted_again(map, None)
    }

    /// Like [`fitted`](Self::fitted), for an agent whose path options are `current`. Unchanged path
    /// options are not checked again: an edit may have ruled them out, and that is no reason to
    /// refuse the agent a new speed.
    pub(crate) fn fitted_again(mut self, map: &Map, current: Option<&PathOptions>) -> Result<Self> {
        let sizes =
            [self.speed, self.radius, self.stopping_distance, self.stopping_radius, self.height];
        require(
            sizes.iter().all(|value| (0.0..=1e12).contains(value)),
            "speed, radius, height, stopping distance and stopping radius must each be from 0 to 1e12",
        )?;
        require(self.acceleration > 0.0, "the acceleration must be above 0")?;
        require(self.link_speed > 0.0, "the link speed must be above 0")?;
        require(
            !self.avoidance || self.radius >= 1e-9,
            "an agent with avoidance needs a radius above 0",
        )?;
        require(self.avoidance_priority <= 255, "the avoidance priority must be from 0 to 255")?;
        require(self.turn_rate >= 0.0, "the turn rate must not be negative or NaN")?;
        support(
            self.path.overrides.is_empty(),
            "overrides are for one query; edit the map for an agent",
        )?;
        support(
            self.path.band.is_none(),
            "a band is for one query; give an agent a stopping distance",
        )?;
        support(
            self.path.aim == crate::Aim::Reach,
            "an aim is for one query; find a path with it, and give the agent that path",
        )?;
        support(
            self.path.radius <= self.radius || !map.is_grid(),
            "on a grid, the radius of an agent's path options cannot be more than its own; raise the agent's radius",
        )?;
        if current != Some(&self.path) {
            map.check_options(&self.path)?;
        }
        self.path.size = self.path.size.max(map.content.size_for(self.radius)?);
        let wanted = (self.path.radius.max(self.radius), self.path.height.max(self.height));
        if let Some(body) = map.content.body_for(wanted)? {
            (self.path.radius, self.path.height) = body;
        }
        self.path.smooth |= self.avoidance && map.can_smooth();
        self.path.partial |= self.stopping_radius > 0.0;
        Ok(self)
    }
}

/// The path options that [`AgentOptions::fitted`] may change, as the game gave them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Requested {
    size: u32,
    smooth: bool,
    partial: bool,
    radius: f32,
    height: f32,
}

impl Requested {
    pub fn of(&PathOptions { size, smooth, partial, radius, height, .. }: &PathOptions) -> Self {
        Self { size, smooth, partial, radius, height }
    }

    pub fn restore(self, path: &mut PathOptions) {
        (path.size, path.smooth, path.partial) = (self.size, self.smooth, self.partial);
        (path.radius, path.height) = (self.radius, self.height);
    }
}
