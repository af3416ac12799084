//! Whether an agent can follow a straight line, and at what price.

use core::ops::{Add, Sub};

use crate::cell::offset;
use crate::geometry::cost::to_steps;
use crate::geometry::line::{Crossing, crossings};
use crate::map::mover::Mover;
use crate::map::topology::Way;
use crate::profile::Profile;
use crate::vector::{dot, zip};
use crate::walk::walker::Walker;
use crate::{Grid, GridCell, Shape};

/// The most that a line may run above or below the ground, in cells.
const GROUND_TOLERANCE: f64 = 0.25;

/// What a line costs, counted in two ways. A shortcut must be no dearer in either.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Price {
    /// As steps are counted: each cell entered, by how far it takes the agent along the line.
    pub cost: f64,
    /// Each cell by the length of line within it, which also sees a corner clipped off a swamp.
    exposure: f64,
}

impl Price {
    pub fn flat(cost: f64) -> Self {
        Self { cost, exposure: cost }
    }

    /// Equal prices may differ by rounding.
    pub fn is_within(self, most: Self) -> bool {
        let holds = |price: f64, most: f64| price <= most + 1e-7;
        holds(self.cost, most.cost) && holds(self.exposure, most.exposure)
    }
}

impl Add for Price {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cost: self.cost + other.cost, exposure: self.exposure + other.exposure }
    }
}

impl Sub for Price {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { cost: self.cost - other.cost, exposure: self.exposure - other.exposure }
    }
}

/// The price of the line between two different cells, if each of its crossings is a legal step and
/// it is not too steep and keeps close to the ground.
pub(super) fn price<S: Shape>(
    grid: &Grid<S>,
    mover: &Profile,
    from: S::Cell,
    to: S::Cell,
) -> Option<Price> {
    if !grid.is_gentle(mover, from, to) {
        return None;
    }
    let line = offset(from, to).map(f64::from);
    let squared = dot(line, line);
    let length = libm::sqrt(squared) * grid.stretch(mover, from, to);
    let (rise, tolerance) =
        (grid.rise(mover, from, to), GROUND_TOLERANCE * grid.run(from, to) / libm::sqrt(squared));
    let (mut price, mut progress, mut passed) = (Price::default(), 0.0, 0.0);
    let mut weight = to_steps(mover.weight(grid, from));
    for crossing in crossings(from, to) {
        let (cell, share) = (crossing.to(), dot(crossing.step.map(f64::from), line) / squared);
        progress += share;
        if !can_cross(grid, mover, crossing)
            || (grid.rise(mover, from, cell) - rise * progress).abs() > tolerance
        {
            return None;
        }
        let exposure = (crossing.fraction - passed) * length * weight;
        (weight, passed) = (to_steps(mover.weight(grid, cell)), crossing.fraction);
        price = price
            + Price { cost: share * length * weight, exposure }
            + Price::flat(to_steps(mover.surcharge(grid, cell)));
    }
    Some(price + Price { cost: 0.0, exposure: (1.0 - passed) * length * weight })
}

/// On a grid with no diagonals, a line through a corner needs every way round it to be open.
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
) -> bool {
    mover.radius <= 0.0 || Walker::of(grid, mover.body()).has_room_between(from, to, mover.radius)
}
