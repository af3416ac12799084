//! What kind of character an agent is.

use crate::digest::Digest;
use crate::error::{require, support};
use crate::{Map, PathOptions, Result};

/// What kind of character an agent is. Distances are in world units, and times in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentOptions {
    /// Its top speed, seen from above unless it flies or is on waypoints. The default is 3.5.
    pub speed: f32,
    /// How fast it speeds up and brakes. The default is infinite: it does so at once.
    pub acceleration: f32,
    /// How much room its body needs. On a square grid it takes as many cells as cover that. On other
    /// grids it can be up to half a cell, and on a mesh up to the radius that the mesh was built for.
    pub radius: f32,
    /// It has arrived when this much of its path is left.
    pub stopping_distance: f32,
    /// How fast its heading turns to the way that it goes, in degrees. The default is infinite.
    pub turn_rate: f32,
    /// The game moves it: an update only sets its desired velocity, and the game answers with
    /// [`set_position`](crate::Navigator::set_position). It always waits at links.
    pub manual: bool,
    /// It stops at each link until [`finish_link`](crate::Navigator::finish_link), so that the game can
    /// animate the crossing.
    pub wait_at_links: bool,
    /// How it finds its paths, without overrides or a band.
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

    /// These options, checked, with a size that has room for the radius on `map`.
    pub(crate) fn fitted(self, map: &Map) -> Result<Self> {
        self.fitted_again(map, None)
    }

    /// The same, for an agent that `has` path options already. If it keeps them they are not checked again:
    /// an edit may have ruled them out, and that is no reason to refuse it a new speed.
    pub(crate) fn fitted_again(mut self, map: &Map, has: Option<&PathOptions>) -> Result<Self> {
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
        if has != Some(&self.path) {
            map.check_options(&self.path)?;
        }
        self.path.size = self.path.size.max(map.content.size_for(self.radius)?);
        Ok(self)
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        // Every field is named, so that a new option cannot be left out of the hash.
        let &Self {
            speed,
            acceleration,
            radius,
            stopping_distance,
            turn_rate,
            manual,
            wait_at_links,
            ref path,
        } = self;
        digest.floats([speed, acceleration, radius, stopping_distance, turn_rate]);
        digest.words([manual, wait_at_links]);
        path.digest(digest);
    }
}
