//! The heuristic for any query: a lower bound on the cost to the nearest target, allowing for bands and
//! links.

use crate::geometry::cost::saturate;
use crate::vector::zip;
use crate::{Grid, STEP, Shape};

const MOST_BOXES: usize = 4;

/// A few bounding boxes, in a shape's axes, that together hold a set of cells.
#[derive(Clone, Debug, Default)]
struct Boxes {
    corners: [([i32; 3], [i32; 3]); MOST_BOXES],
    count: usize,
}

impl Boxes {
    /// Makes the boxes hold these `count` cells. Consecutive cells share a box, so sorted cells give
    /// tighter boxes.
    #[inline]
    fn cover(&mut self, count: usize, cells: impl Iterator<Item = [i32; 3]>) {
        let share = count.div_ceil(MOST_BOXES);
        // How many more cells the last box takes.
        let mut room = 0;
        self.count = 0;
        for at in cells {
            if room == 0 {
                (self.corners[self.count], room) = ((at, at), share);
                self.count += 1;
            }
            let (low, high) = &mut self.corners[self.count - 1];
            (*low, *high) = (zip(*low, at, i32::min), zip(*high, at, i32::max));
            room -= 1;
        }
    }

    /// The obstacle-free distance from `at` to the nearest box.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn distance<S: Shape>(&self, shape: &S, at: [i32; 3]) -> u32 {
        let distance = |&(low, high): &([i32; 3], [i32; 3])| shape.distance(gaps(at, low, high));
        self.corners
            .iter()
            .take(self.count)
            .skip(1)
            .map(distance)
            .fold(distance(&self.corners[0]), u32::min)
    }
}

/// How far `at` lies outside a box, on each axis.
#[inline(always)]
pub(super) fn gaps(at: [i32; 3], low: [i32; 3], high: [i32; 3]) -> [u32; 3] {
    zip(zip(low, at, i32::wrapping_sub), zip(at, high, i32::wrapping_sub), |below, above| {
        below.max(above).max(0) as u32
    })
}

#[derive(Clone, Debug, Default)]
pub(super) struct Heuristic {
    targets: Boxes,
    /// How far from a target a path may end.
    slack: u32,
    /// The least weight divided by [`STEP`], with 32 fraction bits.
    scale: u64,
    /// The starts of the *shortcuts*, which are the links that cost no more than walking could.
    shortcuts: Boxes,
    /// A lower bound on the cost of taking any shortcut and then walking to a target.
    after_shortcut: u32,
}

impl Heuristic {
    /// Sets the heuristic for `targets`. Each target is stretched towards lower x and y by `overhang`
    /// cells, since a large agent touches a target from that far away.
    pub fn set<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        targets: &[S::Cell],
        overhang: i32,
        slack: u32,
        lightest: u32,
    ) {
        self.targets.cover(targets.len(), targets.iter().map(|&cell| grid.shape.axes(cell)));
        for (low, _) in self.targets.corners.iter_mut().take(self.targets.count) {
            *low = zip(*low, [overhang, overhang, 0], i32::wrapping_sub);
        }
        (self.slack, self.scale) = (slack, scale(lightest));
        let links = || {
            grid.links
                .all()
                .map(|(from, to, cost)| (grid.lattice.cell(from), grid.lattice.cell(to), cost))
        };
        let scale = self.scale;
        let shortcuts =
            || links().filter(|&(from, to, cost)| cost <= scaled(grid.distance(from, to), scale));
        let (mut count, mut least) = (0, u32::MAX);
        for (_, to, cost) in shortcuts() {
            count += 1;
            if cost < least {
                least =
                    least.min(cost.saturating_add(self.walking(&grid.shape, grid.shape.axes(to))));
            }
        }
        self.after_shortcut = least;
        self.shortcuts
            .cover(count, shortcuts().take(count).map(|(from, ..)| grid.shape.axes(from)));
    }

    /// A lower bound on the cost from `cell`. A path either takes no shortcut, or walks to its first
    /// shortcut and later walks on from its last.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub fn estimate<S: Shape>(&self, shape: &S, cell: S::Cell) -> u32 {
        let at = shape.axes(cell);
        let walking = self.walking(shape, at);
        if walking <= self.after_shortcut {
            return walking;
        }
        walking.min(
            scaled(self.shortcuts.distance(shape, at), self.scale)
                .saturating_add(self.after_shortcut),
        )
    }

    /// A quick test of whether a path may end at `cell`. `false` is certain.
    #[inline(always)]
    pub fn is_near<S: Shape>(&self, shape: &S, cell: S::Cell) -> bool {
        self.targets.distance(shape, shape.axes(cell)) <= self.slack
    }

    /// A lower bound on the cost from `at` of a path that takes no shortcut.
    #[inline(always)]
    fn walking<S: Shape>(&self, shape: &S, at: [i32; 3]) -> u32 {
        scaled(self.targets.distance(shape, at).saturating_sub(self.slack), self.scale)
    }
}

/// A weight divided by [`STEP`], with 32 fraction bits, for [`scaled`].
#[inline]
pub(super) fn scale(weight: u32) -> u64 {
    (u64::from(weight) << 32).div_ceil(STEP.into())
}

/// The cost of `distance` at a weight's [`scale`]. The scale is rounded up, but by too little to lift
/// the product past the next whole cost.
#[inline(always)]
pub(super) fn scaled(distance: u32, scale: u64) -> u32 {
    saturate(((u128::from(distance) * u128::from(scale)) >> 32) as u64)
}
