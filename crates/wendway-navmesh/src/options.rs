//! What a query may ask for.

use wendway_core::{Algorithm, Weights};

use crate::MeshError;

/// How to run a query.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The algorithm. One that cannot honour the other options is an error.
    pub algorithm: Algorithm,
    /// What each kind of polygon costs this agent, and which are impassable. With `None`, all weigh 1.
    pub weights: Option<&'a Weights>,
    /// If the goal cannot be reached, go to the reachable place nearest to it in a straight line; ties
    /// go to the cheaper path. The status is still [`Unreachable`](crate::Status::Unreachable), but
    /// there is a path to read. Until the search has ended, there is one to the nearest place so far.
    pub partial: bool,
    /// How far, seen from above, an end may move to get onto the mesh. The default is 0.
    pub snap: f32,
    /// How far it may move up or down, to the nearest floor. The default is 4, or twice the height of the agent that
    /// the mesh was baked for if that is more.
    pub snap_height: Option<f32>,
    /// Adds a point wherever the slope under the path changes, so that it keeps to the ground.
    pub follow_ground: bool,
    /// How far the path keeps from walls and obstacles. It is never less than the radius that the mesh was built
    /// for. The first query with each greater radius takes the time to shrink a copy of the mesh.
    pub radius: f32,
    /// The headroom that the agent needs under obstacles and, on a baked mesh, under the level's ceilings. It is
    /// never less than the height that the mesh was baked for, and may be up to four times that.
    pub height: f32,
    /// A bit for each [kind](crate::LinkOptions::kind) of link that the agent cannot take.
    pub barred_links: u32,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            weights: None,
            partial: false,
            snap: 0.0,
            snap_height: None,
            follow_ground: false,
            radius: 0.0,
            height: 0.0,
            barred_links: 0,
        }
    }
}

impl<'a> Options<'a> {
    wendway_core::setters! {
        with_algorithm(algorithm: Algorithm),
        with_weights(weights: &'a Weights),
        with_partial(partial: bool),
        with_snap(snap: f32),
        with_snap_height(snap_height: f32),
        with_follow_ground(follow_ground: bool),
        with_radius(radius: f32),
        with_height(height: f32),
        with_barred_links(barred_links: u32),
    }

    /// Refuses the algorithms that are for other maps.
    #[doc(hidden)]
    pub fn check_algorithm(&self) -> Result<(), MeshError> {
        match self.algorithm {
            Algorithm::Auto
            | Algorithm::Indexed
            | Algorithm::Shortest
            | Algorithm::Weighted
            | Algorithm::Corridor => Ok(()),
            _ => Err(MeshError::Unsupported(
                "a mesh's algorithms are auto, indexed, shortest, weighted and corridor",
            )),
        }
    }
}
