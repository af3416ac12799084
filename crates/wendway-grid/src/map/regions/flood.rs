//! A bounded breadth-first flood fill from several seed cells at once, to learn which seeds are still
//! connected.
//!
//! Each seed has a *front*. Fronts that meet are merged into a *group*, by union-find.

use alloc::vec::Vec;

use super::{Adjacency, Label, Regions};
use crate::GridError;
use crate::memory::{collected, push, reserve};

/// While a flood runs, each visited cell's label is replaced by a mark: `FLOODED` plus the number of
/// the front that reached the cell. Every real label is lower.
pub(super) const FLOODED: Label = 1 << 31;

/// The part of a flood that spreads from one seed. A front stays within its seed's region.
struct Front {
    region: Label,
    /// The front's parent in the union-find forest. The root of a group is its own parent.
    parent: usize,
    /// For the root of a group: how many of the group's visited cells have yet to be expanded.
    unexpanded: usize,
}

pub(super) struct Flood {
    fronts: Vec<Front>,
    /// The cells in the order in which they were reached, which is also the queue.
    visited: Vec<usize>,
    /// How many groups still have cells to expand.
    active_groups: usize,
}

impl Flood {
    /// Floods from all the `seeds`, which must be distinct, until at most one group can still grow or
    /// about `limit` cells have been expanded. The visited cells are left marked, so
    /// [`assign_labels`](Self::assign_labels) must follow.
    pub fn run(
        regions: &mut Regions,
        cells: &impl Adjacency,
        seeds: impl Iterator<Item = usize>,
        limit: usize,
    ) -> Result<Self, GridError> {
        let visited = collected(seeds)?;
        let mut flood = Self { fronts: Vec::new(), active_groups: visited.len(), visited };
        reserve(&mut flood.fronts, flood.visited.len())?;
        for (number, &seed) in flood.visited.iter().enumerate() {
            flood.fronts.push(Front {
                region: regions.region(seed),
                parent: number,
                unexpanded: 1,
            });
            regions.labels[seed] = FLOODED + number as Label;
        }
        let mut done = 0;
        while flood.active_groups > 1 && done < limit + 8 * flood.fronts.len() {
            let (index, mark) = (flood.visited[done], regions.labels[flood.visited[done]]);
            let (front, mut outcome) = (flood.root(mark), Ok(()));
            cells.each_adjacent(index, |next| {
                if regions.labels[next] >= FLOODED {
                    flood.meet(front, regions.labels[next]);
                } else if regions.region(next) == flood.fronts[front].region {
                    regions.labels[next] = mark;
                    outcome = push(&mut flood.visited, next).and(outcome);
                    flood.fronts[front].unexpanded += 1;
                }
            });
            outcome?;
            flood.fronts[front].unexpanded -= 1;
            flood.active_groups -= usize::from(flood.is_exhausted(front));
            done += 1;
        }
        Ok(flood)
    }

    /// How many groups still had cells to expand when the flood stopped.
    pub fn active_groups(&self) -> usize {
        self.active_groups
    }

    /// Whether the group with this root has visited every cell that the group is connected to.
    pub fn is_exhausted(&self, root: usize) -> bool {
        self.fronts[root].unexpanded == 0
    }

    /// Replaces the marks of the visited cells with labels. `choose` picks each group's label, given
    /// the group's old label and whether the group was exhausted.
    pub fn assign_labels(
        mut self,
        regions: &mut Regions,
        mut choose: impl FnMut(&mut Regions, Label, bool) -> Label,
    ) {
        for (number, front) in self.fronts.iter_mut().enumerate() {
            if front.parent == number {
                front.region = choose(regions, front.region, front.unexpanded == 0);
            }
        }
        for index in core::mem::take(&mut self.visited) {
            let root = self.root(regions.labels[index]);
            regions.labels[index] = self.fronts[root].region;
        }
    }

    /// The root of the group that left `mark`. Halves the path to the root on the way.
    fn root(&mut self, mark: Label) -> usize {
        let mut front = (mark - FLOODED) as usize;
        while self.fronts[front].parent != front {
            self.fronts[front].parent = self.fronts[self.fronts[front].parent].parent;
            front = self.fronts[front].parent;
        }
        front
    }

    /// Merges the group that left `mark` into the group whose root is `front`, if both are in one
    /// region.
    fn meet(&mut self, front: usize, mark: Label) {
        let other = self.root(mark);
        if other != front && self.fronts[other].region == self.fronts[front].region {
            debug_assert!(
                !self.is_exhausted(other),
                "an exhausted group has no neighbour left to meet"
            );
            self.fronts[front].unexpanded += self.fronts[other].unexpanded;
            self.fronts[other].parent = front;
            self.active_groups -= 1;
        }
    }
}
