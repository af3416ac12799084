//! A tree of boxes in three dimensions. Unlike the mesh's own tree, it tells storeys apart.

use alloc::vec::Vec;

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
        points.iter().map(|&at| Self { low: at, high: at }).reduce(Self::union).unwrap_or_default()
    }

    pub fn grown(self, sideways: f64, in_height: f64) -> Self {
        let by = [sideways, sideways, in_height];
        Self {
            low: [0, 1, 2].map(|axis| self.low[axis] - by[axis]),
            high: [0, 1, 2].map(|axis| self.high[axis] + by[axis]),
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1, 2].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1, 2].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    fn meets(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.low[axis] <= other.high[axis] && other.low[axis] <= self.high[axis])
    }
}

/// Node `n` has the children `2n + 1` and `2n + 2`, which share its items half and half.
#[derive(Debug)]
pub(super) struct BoxTree {
    nodes: Vec<Aabb>,
    items: Vec<(Aabb, usize)>,
}

impl BoxTree {
    /// The items are numbered from 0.
    pub fn new(boxes: impl Iterator<Item = Aabb>) -> Self {
        let mut items: Vec<_> = boxes.zip(0..).collect();
        let leaves = items.len().div_ceil(LEAF_SIZE).next_power_of_two();
        let mut nodes = alloc::vec![Aabb::default(); 2 * leaves];
        split(&mut nodes, 0, &mut items);
        Self { nodes, items }
    }

    /// The items whose boxes meet `area`.
    pub fn meeting(&self, area: Aabb) -> impl Iterator<Item = usize> {
        let mut waiting = alloc::vec![(0, &self.items[..])];
        let next_leaf = move || loop {
            let (node, items) = waiting.pop()?;
            if !self.nodes[node].meets(&area) {
                continue;
            } else if items.len() <= LEAF_SIZE {
                return Some(items);
            }
            let (first, second) = items.split_at(items.len() / 2);
            waiting.extend([(2 * node + 2, second), (2 * node + 1, first)]);
        };
        let items = core::iter::from_fn(next_leaf).flatten();
        items.filter(move |item| item.0.meets(&area)).map(|item| item.1)
    }
}

fn split(nodes: &mut [Aabb], node: usize, items: &mut [(Aabb, usize)]) {
    nodes[node] = items.iter().map(|item| item.0).reduce(Aabb::union).unwrap_or_default();
    if items.len() > LEAF_SIZE {
        // The boxes' corners choose the axis. Their sizes would choose the width of a wide stair.
        let corners = items.iter().map(|item| Aabb::around(&[item.0.low]));
        let Aabb { low, high } = corners.reduce(Aabb::union).unwrap_or_default();
        let spread = |axis: usize| high[axis] - low[axis];
        let axis = (0..3).max_by(|&a, &b| spread(a).total_cmp(&spread(b))).unwrap_or(0);
        let half = items.len() / 2;
        items.select_nth_unstable_by(half, |a, b| a.0.low[axis].total_cmp(&b.0.low[axis]));
        let (first, second) = items.split_at_mut(half);
        split(nodes, 2 * node + 1, first);
        split(nodes, 2 * node + 2, second);
    }
}
