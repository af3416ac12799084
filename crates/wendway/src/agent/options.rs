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
    /// How fast the agent speeds up and brakes, in world units per second squared. The default is
    /// infinite, so that speed changes at once.
    pub acceleration: f32,
    /// The radius of the agent's body, in world units. On a square grid the agent takes as many
    /// cells as cover its body. On other grids the radius can be up to half a cell, and on a mesh
    /// up to the radius that the mesh was built for.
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
        with_path(path: PathOptions),
    }

    /// Checks the options, and raises `path.size` if the radius needs more room on `map`.
    pub(crate) fn fitted(self, map: &Map) -> Result<Self> {
        self.fitted_again(map, None)
    }

    /// Like [`fitted`](Self::fitted), for an agent whose path options are `current`. Unchanged path
    /// options are not checked again: an edit may have ruled them out, and that is no reason to
    /// refuse the agent a new speed.
    pub(crate) fn fitted_again(mut self, map: &Map, current: Option<&PathOptions>) -> Result<Self> {
        let sizes = [self.speed, self.radius, self.stopping_distance];
        require(
            sizes.iter().all(|value| (0.0..=1e12).contains(value)),
            "speed, radius and stopping distance must each be from 0 to 1e12",
        )?;
        require(self.acceleration > 0.0, "the acceleration must be above 0")?;
        require(self.turn_rate >= 0.0, "the turn rate must not be negative or NaN")?;
        support(
            self.path.overrides.is_empty(),
            "overrides are for one query; edit the map for an agent",
        )?;
        support(
            self.path.band.is_none(),
            "a band is for one query; give an agent a stopping distance",
        )?;
        if current != Some(&self.path) {
            map.check_options(&self.path)?;
        }
        self.path.size = self.path.size.max(map.content.size_for(self.radius)?);
        Ok(self)
    }
}
