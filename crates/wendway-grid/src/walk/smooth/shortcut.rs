//! Whether an agent can follow a straight line, and what the line costs.

use core::ops::{Add, Sub};

use wendway_core::internal::Meter;
use wendway_core::math;

use crate::cell::offset;
use crate::geometry::cost::to_steps;
use crate::geometry::line::{Crossing, crossings};
use crate::map::mover::Mover;
use crate::map::topology::Way;
use crate::profile::Profile;
use crate::vector::{dot, zip};
use crate::walk::corners::{clears_corners, has_hidden_corners};
use crate::walk::walker::Walker;
use crate::{Grid, GridCell, Shape};

/// The most that a line may run above or below the ground, in cells.
const GROUND_TOLERANCE: f64 = 0.25;

/// The price, in a [`Meter`]'s ticks, of setting out along a line.
const LINE_PRICE: u64 = 40;
/// The price of checking the room for a radius beside one cell of a line.
const ROOM_PRICE: u64 = 60;

/// What a line costs, counted in two ways. A shortcut may cost no more than the path it replaces, by
/// either count.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineCost {
    /// The cost as steps are counted: each entered cell's weight, times how far entering that cell
    /// takes the agent along the line.
    pub by_steps: f64,
    /// Each cell's weight, times the length of the line inside the cell. Unlike `by_steps`, this count
    /// notices a line that clips the corner of a swamp.
    by_length: f64,
}

impl LineCost {
    /// A cost that is the same by both counts.
    pub fn flat(cost: f64) -> Self {
        Self { by_steps: cost, by_length: cost }
    }

    /// Whether this cost is at most `most` by both counts, allowing for rounding.
    pub fn is_within(self, most: Self) -> bool {
        let holds = |cost: f64, most: f64| cost <= most + 1e-7;
        holds(self.by_steps, most.by_steps) && holds(self.by_length, most.by_length)
    }
}

impl Add for LineCost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            by_steps: self.by_steps + other.by_steps,
            by_length: self.by_length + other.by_length,
        }
    }
}

impl Sub for LineCost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            by_steps: self.by_steps - other.by_steps,
            by_length: self.by_length - other.by_length,
        }
    }
}

/// The cost of the line between two different cells. The result is `None` if one of the line's
/// crossings is not a legal step, or the line is too steep, or strays from the ground.
pub(super) fn line_cost<S: Shape>(
    grid: &Grid<S>,
    mover: &Profile,
    from: S::Cell,
    to: S::Cell,
    meter: &mut Meter,
) -> Option<LineCost> {
    // Each crossing lists the steps from a cell, as an expansion does.
    let [.., listing] = grid.shape.expansion_prices().map(u64::from);
    let crossing_price = u64::from(mover.effort(grid) + u32::from(mover.size() > 1))
        * if grid.is_plain() { listing / 3 } else { 2 * listing };
    meter.spend(LINE_PRICE);
    if !grid.is_within_max_slope(mover, from, to) {
        return None;
    }
    let line = offset(from, to).map(f64::from);
    let squared = dot(line, line);
    let length = math::sqrt(squared) * grid.slope_factor(mover, from, to);
    let (rise, tolerance) =
        (grid.rise(mover, from, to), GROUND_TOLERANCE * grid.run(from, to) / math::sqrt(squared));
    let (mut cost, mut progress, mut passed) = (LineCost::default(), 0.0, 0.0);
    let mut weight = to_steps(mover.weight(grid, from));
    for crossing in crossings(from, to) {
        let (cell, share) = (crossing.to(), dot(crossing.step.map(f64::from), line) / squared);
        progress += share;
        meter.spend(crossing_price);
        if !can_cross(grid, mover, crossing)
            || (grid.rise(mover, from, cell) - rise * progress).abs() > tolerance
        {
            return None;
        }
        let by_length = (crossing.fraction - passed) * length * weight;
        (weight, passed) = (to_steps(mover.weight(grid, cell)), crossing.fraction);
        cost = cost
            + LineCost { by_steps: share * length * weight, by_length }
            + LineCost::flat(to_steps(mover.surcharge(grid, cell)));
    }
    Some(cost + LineCost { by_steps: 0.0, by_length: (1.0 - passed) * length * weight })
}

/// Whether a crossing is a legal step. On a grid with no diagonal steps, a line through a corner needs
/// every way round the corner to be open.
fn can_cross<S: Shape>(grid: &Grid<S>, mover: &Profile, crossing: Crossing<S::Cell>) -> bool {
    let Crossing { from, step, .. } = crossing;
    if grid.shape.has_diagonals() || crossing.sides().next().is_none() {
        let (to, mut found) = (crossing.to(), false);
        S::steps(grid, mover, from, Way::Out, &mut |cell, _| found |= cell == to);
        return found;
    }
    crossing.sides().all(|first| {
        let rest = Crossing {
            from: from.shifted(first),
            step: zip(step, first, i32::wrapping_sub),
            ..crossing
        };
        can_cross(grid, mover, Crossing { step: first, ..crossing }) && can_cross(grid, mover, rest)
    })
}

/// Whether the line between two cells, which must itself be clear, leaves room for the agent's radius.
pub(super) fn has_room_along<S: Shape>(
    grid: &Grid<S>,
    mover: &Profile,
    from: S::Cell,
    to: S::Cell,
    meter: &mut Meter,
) -> bool {
    if mover.radius <= 0.0 {
        return true;
    }
    let cells: u32 = offset(from, to).iter().map(|gap| gap.unsigned_abs()).sum();
    let price = u64::from(cells + 2) * u64::from(mover.effort(grid)) * ROOM_PRICE;
    meter.spend(price);
    if !Walker::of(grid, mover.body()).has_room_between(from, to, mover.radius) {
        return false;
    }
    // The walker knows nothing of the cells that a query's overrides block.
    if !has_hidden_corners(grid) && !mover.has_overrides() {
        return true;
    }
    meter.spend(price);
    clears_corners(grid, mover, [from, to], mover.radius)
}
