//! An agent node's properties, and the library's options that they stand for.

use godot::prelude::*;
use wendway::{AgentOptions, MapKind, PathOptions};

use super::Body;
use crate::fault::Result;
use crate::ground::{Ground, weights_of};

/// The checked properties of an agent.
#[derive(Clone, PartialEq)]
pub struct Settings {
    /// The options that do not depend on the map or on the parent.
    pub options: AgentOptions,
    pub terrain_weights: Vec<f32>,
    pub moves_parent: bool,
    pub rotates_parent: bool,
    /// From the agent's feet to its parent's origin.
    pub base_offset: Vector3,
    pub debug_colour: Option<Color>,
}

/// An agent node, as its map sees it.
pub trait AgentNode {
    fn settings(&self) -> Result<Settings>;
}

impl Settings {
    /// The options for an agent on `ground`.
    pub fn options_on(
        &self,
        ground: &Ground,
        body: &Body,
        is_paused: bool,
    ) -> Result<AgentOptions> {
        let mut options = self.options.clone().with_manual(!self.moves_parent);
        // A physics body is carried over each link here, since the library cannot take it through walls.
        options.wait_at_links |= body.has_physics();
        options.path = self.path_options(ground)?.with_partial(true).with_smooth(ground.smooths());
        if options.manual {
            // A body never lands on the very point.
            options.stopping_distance = options.stopping_distance.max(0.05 * options.radius);
        }
        if is_paused {
            // Others walk round a paused agent, and it keeps its path, even in the middle of a link.
            (options.speed, options.link_speed) = (0.0, f32::MIN_POSITIVE);
            (options.manual, options.holds_ground) = (true, true);
        }
        Ok(options)
    }

    /// The options of an agent's searches, apart from its size.
    fn path_options(&self, ground: &Ground) -> Result<PathOptions> {
        let mut path = self.options.path.clone();
        if !self.terrain_weights.is_empty() {
            path = path.with_weights(weights_of(&self.terrain_weights)?);
        }
        if ground.is_grid() {
            // As on a mesh, a target that is too near a wall for the body moves out from the wall.
            path.snap = Some(2.0 * self.options.radius);
        }
        Ok(path)
    }

    /// The options of a query that finds the places where this agent fits.
    pub fn query_options(&self, ground: &Ground) -> Result<PathOptions> {
        let (path, AgentOptions { radius, height, .. }) =
            (self.path_options(ground)?, &self.options);
        Ok(match ground.kind {
            MapKind::Mesh => path.with_radius(*radius).with_height(*height),
            _ if ground.is_grid() => path.with_radius(*radius),
            _ => path,
        })
    }
}
