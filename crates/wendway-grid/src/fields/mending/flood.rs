//! Finding a whole field at once on a grid where only walls and weights count.
//!
//! This is Dijkstra's algorithm with nothing but a cost for each cell. With no parents to keep, the costs stay in the
//! cache, and every neighbour can be lowered with no branch.

use alloc::boxed::Box;

use wendway_core::BucketRing;
use wendway_core::internal::{Entry, OpenList};

use crate::engine::open_records::OpenRecords;
use crate::geometry::cost::weighted;
use crate::map::mover::Mover;
use crate::map::topology::{Visit, Way};
use crate::memory::filled;
use crate::{Grid, GridError, Shape};

/// No shape has more neighbours than its mask has bits.
const MOST_NEIGHBOURS: usize = u32::BITS as usize;

/// The cost from each cell to the nearest of `goals`, or `u32::MAX` where there is no way. The result is `None` if a
/// cost may be too great to count. No step may cost less than `lightest`.
pub(super) fn flood<S: Shape>(
    grid: &Grid<S>,
    mover: impl Mover,
    goals: impl Iterator<Item = S::Cell>,
    lightest: u32,
) -> Result<Option<Box<[u32]>>, GridError> {
    let mut costs = filled(u32::MAX, grid.lattice.len())?;
    // No bucket is wider than a step, so a cell's cost is final when it is taken out.
    let mut open = BucketRing::new(OpenRecords::new(16 * costs.len().isqrt())?, lightest);
    let push = |open: &mut BucketRing<_, _>, (slot, f)| {
        open.push(Entry { slot, f, h: 0, label: 0 }, None).or(Err(GridError::OutOfMemory))
    };
    for goal in goals.map(|goal| grid.lattice.index(goal)) {
        if core::mem::take(&mut costs[goal]) != 0 {
            push(&mut open, (goal as u32, 0))?;
        }
    }
    let mut lowered = [(0, 0); MOST_NEIGHBOURS];
    while let Some(entry) = open.pop() {
        if entry.f == costs[entry.slot as usize] {
            let cell = grid.lattice.cell(entry.slot as usize);
            let (cost, weight) = (entry.f, mover.weight(grid, cell));
            // No step is twice as long as a straight one.
            if cost.checked_add(weight).and_then(|it| it.checked_add(weight)).is_none() {
                return Ok(None);
            }
            let mut lowering =
                Lowering { grid, costs: &mut costs, cost, weight, lowered: &mut lowered, count: 0 };
            S::steps(grid, mover, cell, Way::In, &mut lowering);
            let count = lowering.count;
            lowered[..count].iter().try_for_each(|&entry| push(&mut open, entry))?;
        }
    }
    Ok(Some(costs))
}

/// Lowers the costs of the neighbours of a cell that has this `cost` and `weight`, and lists those that fell.
struct Lowering<'a, S: Shape> {
    grid: &'a Grid<S>,
    costs: &'a mut [u32],
    cost: u32,
    weight: u32,
    lowered: &'a mut [(u32, u32); MOST_NEIGHBOURS],
    count: usize,
}

impl<S: Shape> Visit<S::Cell> for Lowering<'_, S> {
    #[inline(always)]
    fn step(&mut self, other: S::Cell, length: u32) {
        let index = self.grid.lattice.index(other);
        let (old, new) = (self.costs[index], self.cost + weighted(length, self.weight));
        (self.costs[index], self.lowered[self.count % MOST_NEIGHBOURS]) =
            (old.min(new), (index as u32, new));
        self.count += usize::from(new < old);
    }
}
