//! The distances by which walls and risers are judged.

use super::Tolerance;
use super::boxes::Vector;
use crate::geometry::frame::Frame;
use crate::geometry::plan::Plan;
use crate::mesh::Spot;

/// The highest riser that is joined unless `weld_height` is more. It is Recast's default step.
const DEFAULT_STEP: f64 = 0.9;

/// Every distance is in the world's units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub frame: Frame,
    /// The most by which rounding may have moved a point sideways.
    pub blur: f64,
    /// Points this near are the same point: the welding distance, or the rounding of an `f32`.
    pub near: f64,
    /// A face that ends this near to a floor's height ends at that floor.
    pub flush: f64,
    /// Floors side by side that differ by this much are joined with no riser between them.
    pub weld_height: f64,
    /// The highest riser.
    pub step: f64,
}

impl Limits {
    /// `highest` is the greatest distance of any vertex from the height 0.
    pub fn new(frame: Frame, tolerance: Tolerance, highest: f32) -> Self {
        let weld = tolerance.level * frame.unit;
        let weld_height = if weld > 0.0 { tolerance.height.into() } else { 0.0 };
        let rounding = f64::from(2.0 * f32::EPSILON * highest);
        let blur = frame.blur([0.0; 2]) * frame.unit;
        let near = weld.max(blur).max(rounding);
        let flush = f64::min(weld_height, 10.0 * weld).max(2.0 * near);
        let step = DEFAULT_STEP.max(tolerance.height.into());
        Self { frame, blur, near, flush, weld_height, step }
    }

    /// The height above which a riser is certainly more than a step.
    pub fn most_rise(&self) -> f64 {
        self.step + self.near
    }

    pub fn vector(&self, Spot { at, height }: Spot) -> Vector {
        let [x, y] = at.loose();
        [x * self.frame.unit, y * self.frame.unit, height.into()]
    }

    /// Undoes [`vector`](Self::vector).
    pub fn spot(&self, [x, y, height]: Vector) -> Spot {
        Spot { at: Plan::nearest([x, y].map(|at| at / self.frame.unit)), height: height as f32 }
    }
}
