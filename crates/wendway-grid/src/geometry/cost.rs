//! Costs as whole numbers, which is how searches count them.

/// What a straight step of weight 1 costs in the whole numbers that searches use: 2,040.
///
/// The number is divisible by 120, so that common weights are exact, and √2 times the number is within
/// two parts in a million of a whole number.
pub const STEP: u32 = wendway_core::Weights::PARTS;
pub(crate) const SQRT_2_STEPS: u32 = 2885;
pub(crate) const SQRT_3_STEPS: u32 = 3533;

/// The weight of a cell that cannot be entered. Any other weight is the cost of a straight step into
/// the cell.
pub(crate) const IMPASSABLE: u32 = 0;

/// The cost of going `length` into a cell of this weight. The cost is rounded up, so that the heuristic
/// never overestimates.
#[inline(always)]
pub(crate) fn weighted(length: u32, weight: u32) -> u32 {
    if length == STEP {
        weight
    } else {
        // `div_ceil` would take a second multiplication.
        #[allow(clippy::manual_div_ceil)]
        saturate((u64::from(length) * u64::from(weight) + u64::from(STEP - 1)) / u64::from(STEP))
    }
}

#[inline(always)]
pub(crate) fn saturate(cost: u64) -> u32 {
    u32::try_from(cost).unwrap_or(u32::MAX)
}

/// Converts a cost in steps to the nearest cost in units of [`STEP`].
#[inline]
pub(crate) fn from_steps(steps: f32) -> u32 {
    (f64::from(steps) * f64::from(STEP) + 0.5) as u32
}

/// Converts a cost in units of [`STEP`] to steps.
#[inline]
pub(crate) fn to_steps(cost: u32) -> f64 {
    f64::from(cost) / f64::from(STEP)
}
