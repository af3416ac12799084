//! Moving discs that agents avoid, such as vehicles or a player's character.

use serde::{Deserialize, Serialize};
use wendway_crowd::Body;

use crate::agent::Scene;
use crate::error::require;
use crate::vector::Vector;
use crate::{Map, MapId, Point, Result};

/// A disc stays within this of the world's origin, on each axis.
const FURTHEST: f64 = 1e14;

/// The size of a [disc](crate::Navigator::add_disc), and who avoids it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DiscOptions {
    /// The disc's radius, in world units. The default is 0.5.
    pub radius: f32,
    /// How tall the disc is, as for an [agent](crate::AgentOptions::height).
    pub height: f32,
    /// The layers that the disc is in, as bits. The default is 1.
    pub avoidance_layers: u32,
}

impl Default for DiscOptions {
    fn default() -> Self {
        Self { radius: 0.5, height: 0.0, avoidance_layers: 1 }
    }
}

impl DiscOptions {
    wendway_core::setters! {
        with_radius(radius: f32),
        with_height(height: f32),
        with_avoidance_layers(avoidance_layers: u32),
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Disc {
    pub map: MapId,
    pub position: Point,
    pub velocity: Point,
    pub options: DiscOptions,
}

impl Disc {
    pub fn check(&self) -> Result<()> {
        let DiscOptions { radius, height, .. } = self.options;
        require(
            (1e-9..=1e12).contains(&radius),
            "a disc's radius must be above 0, and at most 1e12",
        )?;
        require((0.0..=1e12).contains(&height), "a disc's height must be from 0 to 1e12")?;
        let is_in_range =
            |point: Point| Vector::from(point).0.iter().all(|part| part.abs() <= 1.001 * FURTHEST);
        require(
            is_in_range(self.position) && is_in_range(self.velocity),
            "a disc's position and velocity must be within 1e14",
        )
    }

    /// Where the disc will be after `seconds`.
    pub fn position_after(&self, seconds: f64) -> Point {
        let position = Vector::from(self.position) + Vector::from(self.velocity) * seconds;
        Vector(position.0.map(|part| part.clamp(-FURTHEST, FURTHEST))).point()
    }

    /// The disc as a body of a crowd on `map`, `seconds` into an update.
    pub fn body(&self, map: &Map, seconds: f64) -> Body {
        let mut body = Scene::body_at(
            map,
            self.position_after(seconds),
            self.options.radius,
            self.options.height,
        );
        body.preferred_velocity = Vector::from(self.velocity).across(map.rise).point().into();
        (body.layers, body.is_fixed) = (self.options.avoidance_layers, true);
        body
    }
}
