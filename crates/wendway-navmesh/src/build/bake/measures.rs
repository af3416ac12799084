//! The agent, and the tolerances that follow from it, in units of the baker's lattice.

use wendway_core::{Space, math};

use crate::error::require;
use crate::{BakeOptions, MeshError};

/// The width of a square, on the lattice. That is from 80 to 160 radii of a usual agent.
pub(super) const SQUARE: i32 = 1 << 17;
/// The tolerance is this part of the agent's radius, or of a third of its height if that is more.
const TOLERANCE: f64 = 1.0 / 200.0;
/// A ramp at exactly the steepest slope is walkable despite rounding, by this many degrees.
const SLOPE_MARGIN: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Measures {
    pub space: Space,
    /// The lattice's spacing in the world, which is a power of two.
    pub unit: f64,
    /// Things that are nearer to each other than this count as touching. It is from 4 to 8.
    pub tolerance: f64,
    /// The agent's radius, but at least a few tolerances. Gaps as wide as this are stepped over.
    pub radius: f64,
    pub height: f64,
    pub step: f64,
    /// The cosine of the steepest slope.
    pub least_upright: f64,
    /// How far an outline may be moved into the walkable ground, to save corners. A third of that is allowed
    /// the other way.
    pub outline_error: f64,
    /// How far the ground under a polygon may be from a plane, and still be kept as that plane.
    pub height_error: f64,
    pub least_island: f64,
}

impl Measures {
    pub fn new(bake: BakeOptions) -> Result<Self, MeshError> {
        let is_length = |length: f32| (0.0..=1e6).contains(&length);
        require(
            [bake.radius, bake.height, bake.max_step].into_iter().all(is_length),
            "the agent's radius, height and step must each be from 0 to a million",
        )?;
        require(
            [bake.max_drop, bake.max_gap, bake.jump_height].into_iter().all(is_length),
            "the greatest drop and gap and the jump height must each be from 0 to a million",
        )?;
        require(
            bake.radius.max(bake.height) >= 1e-6,
            "the agent's radius or its height must be at least a millionth",
        )?;
        require(
            (0.0..=90.0).contains(&bake.max_slope),
            "the steepest slope must be from 0 to 90 degrees",
        )?;
        require(
            [bake.cell_size, bake.cell_height].into_iter().flatten().all(is_length),
            "the cell size and height must each be from 0 to a million",
        )?;
        require(
            bake.least_island.is_none_or(|area| area >= 0.0),
            "the least island must not be negative or NaN",
        )?;
        let tolerance = TOLERANCE * f64::from(bake.radius.max(bake.height / 3.0));
        let unit = libm::ldexp(1.0, libm::frexp(tolerance).1 - 3);
        let (tolerance, scaled) = (tolerance / unit, |length: f32| f64::from(length) / unit);
        let radius = scaled(bake.radius).max(4.0 * tolerance);
        let height = scaled(bake.height).max(20.0 * tolerance);
        let at_most = |given: Option<f32>, usual: f64| given.map_or(usual, scaled).min(usual);
        Ok(Self {
            space: bake.space,
            unit,
            tolerance,
            radius,
            height,
            step: scaled(bake.max_step).min(0.9 * height - 4.0 * tolerance),
            least_upright: libm::cosf((bake.max_slope + SLOPE_MARGIN).min(89.0).to_radians())
                .into(),
            outline_error: at_most(bake.cell_size, 0.07 * radius),
            height_error: at_most(bake.cell_height, height / 100.0),
            least_island: bake.least_island.map_or(height * height / 4.0, |it| scaled(it) / unit),
        })
    }

    /// Two steps that are nearer together than this count as one, so that a wall's moulding is no stair.
    pub fn foothold(&self) -> f64 {
        (self.radius / 4.0).min(self.height / 20.0)
    }

    /// The greatest width of a bank that is too steep to walk up, but low enough to step up.
    pub fn widest_bank(&self) -> f64 {
        let least_run =
            self.least_upright / math::sqrt(1.0 - self.least_upright * self.least_upright);
        (self.step * least_run).min(self.height)
    }

    /// How far beyond a square the level can matter to it: its margin, and a bank there.
    pub fn reach(&self) -> f64 {
        self.margin() + self.widest_bank()
    }

    /// How far beyond a square its floors are cut and joined: the radius, and a gap beside a ledge there.
    pub fn margin(&self) -> f64 {
        2.25 * self.radius + 8.0 * self.tolerance
    }
}
