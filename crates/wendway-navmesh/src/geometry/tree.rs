//! A tree of boxes that never changes. Unlike a general R-tree, it is searched with no allocation.

use alloc::vec::Vec;

use crate::geometry::plan::{Loose, Plan, distance, greater};

const LEAF_SIZE: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub low: Plan,
    pub high: Plan,
}

impl Bounds {
    pub fn of(point: Plan) -> Self {
        Self { low: point, high: point }
    }

    /// The box round some points, of which there must be at least one.
    pub fn around(points: impl IntoIterator<Item = Plan>) -> Self {
        points.into_iter().map(Self::of).reduce(Self::union).unwrap_or_default()
    }

    /// Whether a point is in the box, or at most `margin` outside it along each axis.
    pub fn holds(&self, point: Plan, margin: i32) -> bool {
        let ([x, y], margin) = (point.loose(), f64::from(margin));
        let ([left, near], [right, far]) = (self.low.loose(), self.high.loose());
        (left - margin..=right + margin).contains(&x) && (near - margin..=far + margin).contains(&y)
    }

    #[inline]
    fn overlaps(&self, other: &Self) -> bool {
        // Without branches, whose outcomes a processor could not guess.
        (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
    }

    pub fn union(self, Self { low, high }: Self) -> Self {
        Self {
            low: Plan { x: low.x.min(self.low.x), y: low.y.min(self.low.y) },
            high: Plan { x: high.x.max(self.high.x), y: high.y.max(self.high.y) },
        }
    }

    /// The share of a segment at which it comes within `margin` of the box, or more than 1 if it never does.
    pub fn entry(&self, [from, to]: [Loose; 2], margin: f64) -> f64 {
        let (low, high, mut within) = (self.low.loose(), self.high.loose(), [0.0_f64, 1.0]);
        for axis in 0..2 {
            let share = |side: f64| (side - from[axis]) / (to[axis] - from[axis]);
            let (a, b) = (share(low[axis] - margin), share(high[axis] + margin));
            within = [within[0].max(a.min(b)), within[1].min(a.max(b))];
        }
        if within[0] <= within[1] { within[0] } else { 1e30 }
    }

    /// How far this box is from another, along the axis on which they are further apart.
    #[inline]
    pub fn gap_to(&self, other: &super::convex::Bounds) -> f64 {
        let (low, high) = (self.low.loose(), self.high.loose());
        let gap = |axis: usize| (low[axis] - other.high[axis]).max(other.low[axis] - high[axis]);
        gap(0).max(gap(1)).max(0.0)
    }

    #[inline]
    pub fn distance(&self, point: Loose) -> f64 {
        let (low, high) = (self.low.loose(), self.high.loose());
        let gap =
            |axis: usize| greater(greater(low[axis] - point[axis], point[axis] - high[axis]), 0.0);
        distance([gap(0), gap(1)], [0.0; 2])
    }
}

/// Node `n` has the children `2n + 1` and `2n + 2`, which share its items half and half.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Bounds>,
    items: Vec<(Bounds, u32)>,
}

impl Tree {
    /// The items are numbered from 0.
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let mut items: Vec<(Bounds, u32)> = boxes.zip(0..).collect();
        let mut nodes =
            alloc::vec![Bounds::default(); 2 * items.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        split(&mut nodes, 0, &mut items);
        Self { nodes, items }
    }

    /// Visits the items whose boxes `measure` at most `limit`, nearest first as a rule. Each visit
    /// returns the limit for the rest.
    #[inline]
    pub fn search(
        &self,
        mut limit: f64,
        measure: impl Fn(&Bounds) -> f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        self.descend(0, &self.items, &mut limit, &measure, &mut visit);
    }

    /// Visits, in no order, the items whose boxes are within `margin` of a point, and perhaps some that are a unit further.
    /// It compares only whole numbers, so it is quicker than [`search`](Self::search).
    #[inline]
    pub fn visit_near(&self, [x, y]: Loose, margin: f64, mut visit: impl FnMut(u32)) {
        // A cast rounds towards zero, which the extra unit makes up for.
        let corner = |offset: f64| Plan { x: (x + offset) as i32, y: (y + offset) as i32 };
        let area = Bounds { low: corner(-margin - 1.0), high: corner(margin + 1.0) };
        self.visit_within(0, &self.items, &area, &mut visit);
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.items)
    }

    fn visit_within(
        &self,
        mut node: usize,
        mut items: &[(Bounds, u32)],
        area: &Bounds,
        visit: &mut impl FnMut(u32),
    ) {
        while items.len() > LEAF_SIZE {
            let (first, second) = items.split_at(items.len() / 2);
            let (left, right) = (2 * node + 1, 2 * node + 2);
            (node, items) = match [left, right].map(|child| self.nodes[child].overlaps(area)) {
                [false, false] => return,
                [true, false] => (left, first),
                [false, true] => (right, second),
                [true, true] => {
                    self.visit_within(left, first, area, visit);
                    (right, second)
                }
            };
        }
        items.iter().filter(|item| item.0.overlaps(area)).for_each(|item| visit(item.1));
    }

    fn descend(
        &self,
        node: usize,
        items: &[(Bounds, u32)],
        limit: &mut f64,
        measure: &impl Fn(&Bounds) -> f64,
        visit: &mut impl FnMut(u32) -> f64,
    ) {
        if items.len() <= LEAF_SIZE {
            for (bounds, item) in items {
                if measure(bounds) <= *limit {
                    *limit = visit(*item);
                }
            }
            return;
        }
        let (first, second) = items.split_at(items.len() / 2);
        let a = (measure(&self.nodes[2 * node + 1]), 2 * node + 1, first);
        let b = (measure(&self.nodes[2 * node + 2]), 2 * node + 2, second);
        for (gap, child, items) in if a.0 <= b.0 { [a, b] } else { [b, a] } {
            if gap <= *limit {
                self.descend(child, items, limit, measure, visit);
            }
        }
    }
}

fn split(nodes: &mut [Bounds], node: usize, items: &mut [(Bounds, u32)]) {
    let all = items.iter().map(|item| item.0).reduce(Bounds::union).unwrap_or_default();
    nodes[node] = all;
    if items.len() > LEAF_SIZE {
        let (size, half) = (all.high - all.low, items.len() / 2);
        items.select_nth_unstable_by_key(half, |(Bounds { low, high }, _)| {
            if size.x > size.y { low.x + high.x } else { low.y + high.y }
        });
        let (first, second) = items.split_at_mut(half);
        split(nodes, 2 * node + 1, first);
        split(nodes, 2 * node + 2, second);
    }
}
