//! The cells that a straight line between two centres passes through.

use crate::GridCell;
use crate::cell::offset;

/// A place where a line passes from one cell into the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing<C> {
    pub from: C,
    /// The offset to the next cell. A step changes more than one coordinate only where the line runs
    /// exactly through a corner.
    pub step: [i32; 3],
    /// How much of the line lies before the border, from 0 to 1.
    pub fraction: f64,
}

impl<C: GridCell> Crossing<C> {
    pub fn to(&self) -> C {
        self.from.shifted(self.step)
    }

    /// The offsets from `from` of the cells that the line only touches at this crossing: none, two or
    /// six.
    pub fn sides(&self) -> impl Iterator<Item = [i32; 3]> + use<C> {
        let step = self.step;
        let all = (0..3).fold(0, |set, axis| set | u8::from(step[axis] != 0) << axis);
        (1..all)
            .filter(move |set| set & !all == 0)
            .map(move |set| [0, 1, 2].map(|axis| step[axis] * i32::from(set >> axis & 1)))
    }
}

/// The crossings of the line between the centres of two squares or cubes. They are worked out in whole
/// numbers, so the reverse line passes through exactly the same cells.
pub(crate) fn crossings<C: GridCell>(mut from: C, to: C) -> impl Iterator<Item = Crossing<C>> {
    let gaps = offset(from, to);
    // Think of a point that travels the line in `2 * time` ticks. The point crosses the cell borders of
    // an axis at the odd multiples of that axis's `half`.
    let time: u64 = gaps.iter().map(|gap| u64::from(gap.unsigned_abs().max(1))).product();
    let half = gaps.map(|gap| time.checked_div(gap.unsigned_abs().into()).unwrap_or(u64::MAX));
    let mut next = half;
    core::iter::from_fn(move || {
        let now = next.into_iter().min().filter(|&now| now < 2 * time)?;
        let mut step = [0; 3];
        for axis in 0..3 {
            if next[axis] == now {
                (step[axis], next[axis]) = (gaps[axis].signum(), now + 2 * half[axis]);
            }
        }
        let crossing = Crossing { from, step, fraction: now as f64 / (2 * time) as f64 };
        from = crossing.to();
        Some(crossing)
    })
}

/// The hexagons between two others, all given by their axes `[q, r, q + r]`. Each step has the two that are nearest
/// to the line, which are the same one unless the line runs halfway between them.
pub(crate) fn hex_line([from, to]: [[i32; 3]; 2]) -> impl Iterator<Item = [[i32; 3]; 2]> {
    let gaps = [0, 1, 2].map(|axis| i64::from(to[axis] - from[axis]));
    let steps = gaps.into_iter().fold(0, |most, gap| gap.abs().max(most));
    (1..steps).map(move |step| {
        // One axis changes by 1 at each step, and so needs no rounding. With one other, it gives the third.
        [steps - 1, steps].map(|half| {
            let at = |axis: usize| {
                from[axis] + (2 * gaps[axis] * step + half).div_euclid(2 * steps) as i32
            };
            let (q, r) =
                if gaps[2].abs() == steps { (at(0), at(2) - at(0)) } else { (at(0), at(1)) };
            [q, r, q + r]
        })
    })
}
