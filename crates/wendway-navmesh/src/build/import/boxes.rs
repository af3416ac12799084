//! A tree of boxes in three dimensions. Unlike the mesh's own tree, it tells storeys apart.

use alloc::vec::Vec;
use core::ops::Range;

use super::axis::Axis;
use crate::geometry::plan::{distance, pairs};

const LEAF_SIZE: usize = 8;

/// A point in the world's units: two level coordinates from the lattice's middle, then the height.
pub(super) type Vector = [f64; 3];

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aabb {
    pub low: Vector,
    pub high: Vector,
}

impl Aabb {
    pub fn around(points: &[Vector]) -> Self {
        Self::of(points.iter().copied())
    }

    pub fn of(points: impl Iterator<Item = Vector>) -> Self {
        points.map(|at| Self { low: at, high: at }).reduce(Self::union).unwrap_or_default()
    }

    /// The four corners seen from above: two at the bottom of the box, and two at its top.
    pub fn corners(self) -> [Vector; 4] {
        let Self { low, high } = self;
        [low, [high[0], low[1], low[2]], high, [low[0], high[1], high[2]]]
    }

    pub fn grown(self, sideways: f64, in_height: f64) -> Self {
        let moved = |[x, y, z]: Vector, sign: f64| {
            [x + sign * sideways, y + sign * sideways, z + sign * in_height]
        };
        Self { low: moved(self.low, -1.0), high: moved(self.high, 1.0) }
    }

    fn union(self, other: Self) -> Self {
        let pick = |a: Vector, b: Vector, pick: fn(f64, f64) -> f64| {
            [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]
        };
        Self {
            low: pick(self.low, other.low, f64::min),
            high: pick(self.high, other.high, f64::max),
        }
    }

    fn meets(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.low[axis] <= other.high[axis] && other.low[axis] <= self.high[axis])
    }
}

/// The space that is inside both an axis-aligned box and a box turned to fit. The turned box keeps
/// long diagonal shapes apart, although their axis-aligned boxes all meet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    bounds: Aabb,
    axis: Axis,
    /// The turned box, in the coordinates of `axis`.
    extent: Aabb,
}

impl Area {
    pub fn around(ring: &[Vector]) -> Self {
        Self::around_rings(core::iter::once(ring))
    }

    /// The turned box runs along the longest edge of any ring.
    fn around_rings<'a>(rings: impl Iterator<Item = &'a [Vector]> + Clone) -> Self {
        let edges = rings.clone().flat_map(pairs);
        let edges = edges.map(|(a, b)| (distance([a[0], a[1]], [b[0], b[1]]), a, b));
        let longest = edges.max_by(|a, b| a.0.total_cmp(&b.0));
        let axis = longest.and_then(|(_, a, b)| Axis::through(a, b)).unwrap_or(Axis::FIRST);
        let points = rings.flatten().copied();
        let extent = Aabb::of(points.clone().map(|at| axis.to_local(at)));
        Self { bounds: Aabb::of(points), axis, extent }
    }

    pub fn grown(self, sideways: f64, in_height: f64) -> Self {
        let [bounds, extent] = [self.bounds, self.extent].map(|it| it.grown(sideways, in_height));
        Self { bounds, extent, ..self }
    }

    fn union(self, other: Self) -> Self {
        let length = |area: &Self| area.extent.high[0] - area.extent.low[0];
        let (long, short) =
            if length(&self) < length(&other) { (other, self) } else { (self, other) };
        let extent = long.extent.union(short.extent_along(long.axis));
        Self { bounds: self.bounds.union(other.bounds), axis: long.axis, extent }
    }

    /// The bounds of the turned box, in the coordinates of another axis.
    fn extent_along(&self, axis: Axis) -> Aabb {
        Aabb::around(&self.extent.corners().map(|at| axis.to_local(self.axis.to_world(at))))
    }

    fn meets(&self, other: &Self) -> bool {
        self.bounds.meets(&other.bounds) && {
            // Turning a point rounds it, which must not part two areas that just touch.
            let Aabb { low, high } = self.bounds.union(other.bounds);
            let rounding = 1e-12 * (low[0].abs() + low[1].abs() + high[0].abs() + high[1].abs());
            let reaches =
                |a: &Self, b: &Self| a.extent.grown(rounding, 0.0).meets(&b.extent_along(a.axis));
            reaches(self, other) && reaches(other, self)
        }
    }
}

/// Node `n` has the children `2n + 1` and `2n + 2`, which share its items half and half.
#[derive(Debug)]
pub(super) struct BoxTree {
    nodes: Vec<Node>,
    items: Vec<(Aabb, usize)>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    area: Area,
    /// The lowest and the highest number among the node's items.
    numbers: [usize; 2],
}

impl BoxTree {
    /// The most memory that a tree, and a list of the items found in it, take for each item.
    pub const ITEM_BYTES: usize =
        size_of::<(Aabb, usize)>() + 4 * size_of::<Node>() / LEAF_SIZE + 32;

    /// A tree of the positions in `shapes`.
    pub fn new<T>(shapes: &[T], corners: impl Fn(&T) -> &[Vector]) -> Self {
        let mut items: Vec<_> =
            shapes.iter().map(|it| Aabb::around(corners(it))).zip(0..).collect();
        let leaves = items.len().div_ceil(LEAF_SIZE).next_power_of_two();
        let mut nodes = alloc::vec![Node { area: Area::around(&[]), numbers: [0; 2] }; 2 * leaves];
        split(&mut nodes, 0, &mut items, &|item| corners(&shapes[item]));
        Self { nodes, items }
    }

    /// The items that meet `area`, and perhaps some of which only the bounds do.
    pub fn meeting(&self, area: Area) -> impl Iterator<Item = usize> {
        self.meeting_except(area, 0..0)
    }

    /// Whether the bounds of any item but `except` meet `bounds`. This is quicker than
    /// [`meeting`](Self::meeting), since no turned box is looked at.
    pub fn has_other_in(&self, bounds: &Aabb, except: usize) -> bool {
        self.has_other_under(0, &self.items, bounds, except)
    }

    fn has_other_under(
        &self,
        node: usize,
        items: &[(Aabb, usize)],
        bounds: &Aabb,
        except: usize,
    ) -> bool {
        let (first, second) = items.split_at(items.len() / 2);
        self.nodes[node].area.bounds.meets(bounds)
            && if items.len() <= LEAF_SIZE {
                items.iter().any(|item| item.0.meets(bounds) && item.1 != except)
            } else {
                self.has_other_under(2 * node + 1, first, bounds, except)
                    || self.has_other_under(2 * node + 2, second, bounds, except)
            }
    }

    /// As [`meeting`](Self::meeting), but passes over whole branches of the items in `skipped`.
    pub fn meeting_except(&self, area: Area, skipped: Range<usize>) -> impl Iterator<Item = usize> {
        let is_skipped = move |item: usize| skipped.start <= item && item < skipped.end;
        let mut waiting = alloc::vec![(0, &self.items[..])];
        let next_leaf = move || loop {
            let (node, items) = waiting.pop()?;
            if self.nodes[node].numbers.into_iter().all(is_skipped)
                || !self.nodes[node].area.meets(&area)
            {
                continue;
            } else if items.len() <= LEAF_SIZE {
                return Some(items);
            }
            let (first, second) = items.split_at(items.len() / 2);
            waiting.extend([(2 * node + 2, second), (2 * node + 1, first)]);
        };
        let items = core::iter::from_fn(next_leaf).flatten();
        items
            .filter(move |item| !is_skipped(item.1) && item.0.meets(&area.bounds))
            .map(|item| item.1)
    }
}

fn split<'a>(
    nodes: &mut [Node],
    node: usize,
    items: &mut [(Aabb, usize)],
    corners: &impl Fn(usize) -> &'a [Vector],
) {
    let widen = |[low, high]: [usize; 2], item: &(Aabb, usize)| [low.min(item.1), high.max(item.1)];
    nodes[node].numbers = items.iter().fold([usize::MAX, 0], widen);
    if items.len() <= LEAF_SIZE {
        nodes[node].area = Area::around_rings(items.iter().map(|item| corners(item.1)));
        return;
    }
    // The boxes' corners choose the axis. Their sizes would choose the width of a wide stair.
    let corner = |item: &(Aabb, usize), end: usize| if end == 0 { item.0.low } else { item.0.high };
    let ranges = [0, 1].map(|end| Aabb::of(items.iter().map(|item| corner(item, end))));
    let spread = |(end, axis): (usize, usize)| ranges[end].high[axis] - ranges[end].low[axis];
    let choices = (0..2).flat_map(|end| (0..3).map(move |axis| (end, axis)));
    let (end, axis) = choices.max_by(|&a, &b| spread(a).total_cmp(&spread(b))).unwrap_or_default();
    let half = items.len() / 2;
    items
        .select_nth_unstable_by(half, |a, b| corner(a, end)[axis].total_cmp(&corner(b, end)[axis]));
    let (first, second) = items.split_at_mut(half);
    split(nodes, 2 * node + 1, first, corners);
    split(nodes, 2 * node + 2, second, corners);
    nodes[node].area = nodes[2 * node + 1].area.union(nodes[2 * node + 2].area);
}
