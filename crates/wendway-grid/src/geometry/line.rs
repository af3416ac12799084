//! The cells that a straight line between two centres passes through, on square and cubic cells.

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

/// The crossings of the line between the centres of two cells of a grid. They are worked out in whole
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
