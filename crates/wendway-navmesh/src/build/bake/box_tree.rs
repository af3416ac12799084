//! A tree of boxes in three dimensions, for finding the triangles or pieces near a place.

use alloc::vec::Vec;

use crate::geometry::convex::Bounds;

const LEAF_SIZE: usize = 6;

/// A box in half the memory of [`Bounds`]. Rounding moves its sides by far less than the tolerance.
#[derive(Clone, Copy, Debug)]
struct Compact([[f32; 3]; 2]);

impl Compact {
    #[inline(always)]
    fn of(bounds: Bounds) -> Self {
        Self([bounds.low, bounds.high].map(|corner| corner.map(|part| part as f32)))
    }

    #[inline(always)]
    fn meets(&self, Self([low, high]): &Self) -> bool {
        let Self([own_low, own_high]) = self;
        (0..3).fold(true, |all, at| all & (own_low[at] <= high[at]) & (low[at] <= own_high[at]))
    }

    #[inline(always)]
    fn union(self, Self([low, high]): Self) -> Self {
        let Self([a, b]) = self;
        Self([
            core::array::from_fn(|at| if low[at] < a[at] { low[at] } else { a[at] }),
            core::array::from_fn(|at| if high[at] > b[at] { high[at] } else { b[at] }),
        ])
    }
}

/// Node `n` has the children `2n + 1` and `2n + 2`, which share its items half and half.
#[derive(Debug, Default)]
pub(super) struct BoxTree {
    nodes: Vec<Compact>,
    items: Vec<(Compact, u32)>,
}

impl BoxTree {
    /// The items are numbered from 0.
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let mut items: Vec<_> = boxes.map(Compact::of).zip(0..).collect();
        let count = 2 * items.len().div_ceil(LEAF_SIZE).next_power_of_two();
        let mut nodes = alloc::vec![Compact::of(Bounds::EMPTY); count];
        split(&mut nodes, 0, &mut items);
        Self { nodes, items }
    }

    /// Visits the items whose boxes meet `bounds`.
    #[inline]
    pub fn visit(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        self.descend(0, &self.items, &Compact::of(bounds), &mut visit);
    }

    fn descend(
        &self,
        node: usize,
        items: &[(Compact, u32)],
        bounds: &Compact,
        visit: &mut dyn FnMut(usize),
    ) {
        if items.len() <= LEAF_SIZE {
            let met = items.iter().filter(|item| item.0.meets(bounds));
            return met.for_each(|item| visit(item.1 as usize));
        }
        let (first, second) = items.split_at(items.len() / 2);
        for (child, items) in [(2 * node + 1, first), (2 * node + 2, second)] {
            if self.nodes[child].meets(bounds) {
                self.descend(child, items, bounds, visit);
            }
        }
    }
}

fn split(nodes: &mut [Compact], node: usize, items: &mut [(Compact, u32)]) {
    let empty = Compact::of(Bounds::EMPTY);
    if items.len() <= LEAF_SIZE {
        return nodes[node] = items.iter().fold(empty, |all, item| all.union(item.0));
    }
    let middle = |Compact([low, high]): Compact, axis: usize| low[axis] + high[axis];
    // A sample of the items is enough to choose the axis.
    let sample = items.iter().step_by(items.len() / 16 + 1);
    let middles = sample.map(|item| Compact([[0, 1, 2].map(|axis| middle(item.0, axis)); 2]));
    let Compact([low, high]) = middles.fold(empty, Compact::union);
    let longer = |a: usize, b: usize| if high[b] - low[b] > high[a] - low[a] { b } else { a };
    let (axis, half) = (longer(longer(0, 1), 2), items.len() / 2);
    items.select_nth_unstable_by(half, |a, b| middle(a.0, axis).total_cmp(&middle(b.0, axis)));
    let (first, second) = items.split_at_mut(half);
    split(nodes, 2 * node + 1, first);
    split(nodes, 2 * node + 2, second);
    nodes[node] = nodes[2 * node + 1].union(nodes[2 * node + 2]);
}
