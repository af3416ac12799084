//! A small picture of where a route goes, which rules out most edits without reading the route.

use crate::vector::Vector;

const SIDE: usize = 16;

/// A bitmap of the tiles that a route passes over. The tiles divide a square around the route, on
/// the two axes in which the route is widest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint {
    rows: [u16; SIDE],
    low: [f32; 2],
    tiles_per_unit: f32,
    axes: [u8; 2],
}

impl Footprint {
    pub fn new(points: impl Iterator<Item = Vector> + Clone) -> Self {
        let ends = |axis: usize| {
            points.clone().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), at| {
                (low.min(at.0[axis]), high.max(at.0[axis]))
            })
        };
        let mut spans = [0, 1, 2].map(|axis| (axis as u8, ends(axis)));
        spans.sort_unstable_by(|(_, a), (_, b)| (b.1 - b.0).total_cmp(&(a.1 - a.0)));
        let [(first, (low, high)), (second, (other_low, _)), _] = spans;
        let tiles_per_unit = (SIDE as f64 / (high - low)).clamp(1e-30, 1e30) as f32;
        let mut print = Self {
            rows: [0; SIDE],
            low: [low as f32, other_low as f32],
            tiles_per_unit,
            axes: [first, second],
        };
        for (from, to) in points.clone().zip(points.skip(1)) {
            let (rows, columns) = print.tiles(from, to, 0.0);
            print.rows[rows].iter_mut().for_each(|row| *row |= columns);
        }
        print
    }

    /// Whether the route may come within `reach` of a point.
    #[inline]
    pub fn may_touch(&self, centre: Vector, reach: f64) -> bool {
        let (rows, columns) = self.tiles(centre, centre, reach);
        self.rows[rows].iter().any(|row| row & columns != 0)
    }

    /// The rows and columns under the box around two points. Anything beyond the footprint's square
    /// counts as its edge.
    #[inline]
    fn tiles(&self, a: Vector, b: Vector, reach: f64) -> (core::ops::RangeInclusive<usize>, u16) {
        let span = |number: usize| {
            let (a, b) = (a.0[usize::from(self.axes[number])], b.0[usize::from(self.axes[number])]);
            let tile = |at: f64| {
                (((at - f64::from(self.low[number])) * f64::from(self.tiles_per_unit)) as usize)
                    .min(SIDE - 1)
            };
            (tile(a.min(b) - reach), tile(a.max(b) + reach))
        };
        let ((top, bottom), (left, right)) = (span(0), span(1));
        (top..=bottom, u16::MAX << left & u16::MAX >> (SIDE - 1 - right))
    }
}
