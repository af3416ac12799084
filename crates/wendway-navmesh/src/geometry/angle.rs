//! Directions as small whole numbers, which are in the same order as true angles.

use super::plan::Plan;

/// A direction's place round a square that stands on its corner, anticlockwise from the x axis. A whole turn wraps
/// round, and opposite directions are [`HALF_TURN`] apart. Rounding moves an angle by a little more than a half.
pub(crate) type Angle = u16;

pub(crate) const HALF_TURN: Angle = 1 << 15;

/// The angle of a way. That of a way with no length is straight down the y axis.
#[inline(always)]
pub(crate) fn angle_of(way: Plan) -> Angle {
    const QUARTER: f32 = (HALF_TURN / 2) as f32;
    let [x, y] = way.rough();
    // Adding a quarter turn keeps the number positive, so that the cast rounds it down.
    let rise = ((y / (x.abs() + y.abs()) * QUARTER + (QUARTER + 0.5)) as Angle)
        .wrapping_sub(HALF_TURN / 2);
    if way.x < 0 { HALF_TURN.wrapping_sub(rise) } else { rise }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_rise_anticlockwise() {
        let ways = [(9, 0), (9, 9), (0, 9), (-9, 9), (-9, 0), (-9, -9), (0, -9), (9, -9)];
        for ((x, y), eighths) in ways.into_iter().zip(0..) {
            assert_eq!(angle_of(Plan { x, y }), eighths * (HALF_TURN / 4));
        }
    }
}
