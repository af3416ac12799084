//! What a query may ask for.

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::error::{require, support};
use crate::{Algorithm, Cell, Node, Override, Result, Sight, Weights};

/// What a path is to do about its goals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Aim {
    /// End at a goal, or within the band of one.
    #[default]
    Reach,
    /// Get away from the goals, which are threats. The cost limit is how far to run.
    Flee,
    /// End at the cheapest place that no goal can see.
    Hide,
    /// End at the cheapest place that a goal can see, and that is within the band of that goal.
    See,
}

/// How to find a path. An option that a map does not support is an error, never ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PathOptions {
    /// The search algorithm to use. By default the library chooses.
    pub algorithm: Algorithm,
    /// What each kind of terrain costs, on grids and meshes. Without weights, a query uses the
    /// [map's own](crate::Map::weights), and if the map has none, every kind weighs 1.
    pub weights: Option<Box<Weights>>,
    /// Whether to return a path that ends as near as possible to a goal that cannot be reached.
    pub partial: bool,
    /// How far the start or the goal may be moved to a place where an agent can stand: in world
    /// units, or in cells for a query between cells. By default neither is moved, with two
    /// exceptions. On a mesh, each may be moved by twice the [radius](Self::radius), or twice the one that the mesh
    /// was built for if that is more. On waypoints a position stands for the nearest waypoint, open or not, within the
    /// width of the whole graph.
    pub snap: Option<f32>,
    /// How far the start or the goal may be moved up or down to reach a mesh, in world units. The
    /// default is 4, or twice the height that the mesh was baked for if that is more. Other maps have no such limit.
    pub snap_height: Option<f32>,
    /// Whether to straighten a path on a square or flying-voxel grid. Paths on meshes are straight
    /// already.
    pub smooth: bool,
    /// Whether to add a point to the path wherever the slope of a mesh changes. Paths on other maps
    /// have such points already.
    pub follow_ground: bool,
    /// How many cells the agent covers along each side, on a square grid: from 1 to 256.
    pub size: u32,
    /// Changes to a grid's cells that apply to this query alone, such as where other units stand.
    pub overrides: Vec<(Node, Override)>,
    /// The least and the greatest distance from the goal at which a path may end, as if nothing were in the way. On a
    /// grid, distances are in steps, and a diagonal counts as the grid's rules say: √2 by default. Otherwise they are
    /// in world units. On a mesh they are measured from above, and the difference in height is at most the greater.
    pub band: Option<(f32, f32)>,
    /// The greatest cost of a path: in steps on a grid, and otherwise in world units. A goal that would cost more is
    /// unreachable. The default is infinite.
    pub cost_limit: f32,
    /// How urgent a request's or an agent's search is. Updates work only on the searches of the
    /// highest priority that is waiting. The default is 0, the lowest.
    pub priority: u32,
    /// How far the path keeps from walls and obstacles, in world units. On a square grid the agent takes as many cells
    /// as cover this radius, if that is more than its [size](Self::size). On other grids the radius can be up to half a
    /// cell. On a mesh it is never less than the radius that the mesh was built for, and the first query with each
    /// greater radius takes the time to shrink a copy of the mesh.
    pub radius: f32,
    /// On a mesh, the headroom that is needed under obstacles and, if the mesh was baked, under the level's ceilings.
    /// It is never less than the height that the mesh was baked for, and may be up to four times that.
    pub height: f32,
    /// On a mesh, a bit for each [kind](crate::LinkOptions::kind) of link that may not be taken.
    pub barred_links: u32,
    /// What the path is to do about its goals: by default, reach one.
    pub aim: Aim,
    /// On a grid, what blocks the lines of sight of a path that is to hide or to see. By default, walls do.
    pub sight: Option<Box<Sight>>,
    /// On a grid, entering a cell costs its [danger](crate::Navigator::set_danger) times this. The default is 1, and 0
    /// ignores danger.
    pub caution: f32,
}

impl Default for PathOptions {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            weights: None,
            partial: false,
            snap: None,
            snap_height: None,
            smooth: false,
            follow_ground: false,
            size: 1,
            overrides: Vec::new(),
            band: None,
            cost_limit: f32::INFINITY,
            priority: 0,
            radius: 0.0,
            height: 0.0,
            barred_links: 0,
            aim: Aim::Reach,
            sight: None,
            caution: 1.0,
        }
    }
}

impl PathOptions {
    wendway_core::setters! {
        with_algorithm(algorithm: Algorithm),
        with_partial(partial: bool),
        with_snap(snap: f32),
        with_snap_height(snap_height: f32),
        with_smooth(smooth: bool),
        with_follow_ground(follow_ground: bool),
        with_size(size: u32),
        with_overrides(overrides: &[(Node, Override)]),
        with_cost_limit(cost_limit: f32),
        with_priority(priority: u32),
        with_radius(radius: f32),
        with_height(height: f32),
        with_barred_links(barred_links: u32),
        with_aim(aim: Aim),
        with_caution(caution: f32),
    }

    /// A copy with [`sight`](Self::sight) set.
    #[must_use]
    pub fn with_sight(self, sight: Sight) -> Self {
        Self { sight: Some(Box::new(sight)), ..self }
    }

    /// A copy with [`weights`](Self::weights) set.
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Some(Box::new(weights)), ..self }
    }

    /// A copy with [`band`](Self::band) set.
    #[must_use]
    pub fn with_band(self, least: f32, most: f32) -> Self {
        Self { band: Some((least, most)), ..self }
    }

    /// A copy with the [`band`](Self::band) of the cells that touch the goal, diagonally too.
    #[must_use]
    pub fn next_to(self) -> Self {
        Self { band: wendway_grid::Options::<Cell>::default().next_to().band, ..self }
    }

    /// Checks the rules that hold for options on every kind of map.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        let is_valid = [self.snap, self.snap_height].into_iter().flatten().all(|snap| snap >= 0.0);
        require(is_valid, "the snapping distances must not be negative or NaN")?;
        require(self.cost_limit >= 0.0, "the cost limit must not be negative or NaN")?;
        require((0.0..=1e6).contains(&self.caution), "the caution must be from 0 to a million")?;
        let Some((least, most)) = self.band else { return Ok(()) };
        require(
            0.0 <= least && least <= most,
            "a band's distances must not be negative or NaN, and the lesser must come first",
        )?;
        support(
            matches!(self.aim, Aim::Reach | Aim::See),
            "a path that is to flee or to hide has no band",
        )
    }

    /// Refuses the options that mean nothing to a search for every place.
    pub(crate) fn check_without_goal(&self) -> Result<()> {
        support(
            self.aim == Aim::Reach && self.band.is_none() && !self.partial && !self.smooth,
            "a range, a flow field or a random position has no aim, band, partial path or smoothing",
        )
    }

    /// The query's own weights, or else the map's.
    #[inline]
    pub(crate) fn weights_or<'a>(&'a self, of_map: Option<&'a Weights>) -> Option<&'a Weights> {
        self.weights.as_deref().or(of_map)
    }

    /// Whether both options are sure to give the same [`Ground`](crate::ground::Ground) on a map. Weights
    /// take longer to compare than a ground takes to make, so any that are given count as different.
    #[inline]
    pub(crate) fn has_same_ground(&self, other: &Self) -> bool {
        self.body() == other.body()
            && self.barred_links == other.barred_links
            && self.weights.is_none()
            && other.weights.is_none()
    }

    /// All that says how much room an agent needs.
    #[inline]
    pub(crate) fn body(&self) -> (u32, f32, f32) {
        (self.size, self.radius, self.height)
    }

    /// Refuses the options that only a mesh supports.
    #[inline]
    pub(crate) fn check_off_mesh(&self) -> Result<()> {
        support(self.height == 0.0, "a query's height is for meshes")?;
        support(self.barred_links == 0, "only a mesh's links have kinds that can be barred")
    }

    /// Refuses the options that only a grid supports.
    pub(crate) fn check_off_grid(&self) -> Result<()> {
        self.check()?;
        support(self.size == 1, "a size is for square grids")?;
        support(self.overrides.is_empty(), "overrides are for grids")?;
        support(
            self.sight.as_deref().is_none_or(|sight| *sight == Sight::new()),
            "only on a grid do kinds of terrain stop a line of sight",
        )
    }
}
