//! Floods from several cells at once, to learn which are still joined.

use alloc::vec::Vec;

use super::{Adjacency, Label, Regions};

/// From here up, a label marks a cell that a flood has visited, and tells from which side.
pub(super) const FLOODED: Label = 1 << 31;

/// How many cells a flood may visit, besides a few for each side.
const LIMIT: usize = 4096;

/// The flood from one cell. It keeps to that cell's region.
struct Side {
    region: Label,
    /// A side that this one has met, or itself if it speaks for its group.
    leader: usize,
    /// For a leader: how many of its group's cells have yet to be looked at.
    waiting: usize,
}

pub(super) struct Flood {
    sides: Vec<Side>,
    visited: Vec<usize>,
    flowing: usize,
}

impl Flood {
    /// Floods from every seed in turn, until all but one have met another or run dry. The cells are
    /// left marked, for [`paint`](Self::paint).
    pub fn run(
        regions: &mut Regions,
        cells: &impl Adjacency,
        seeds: impl Iterator<Item = usize>,
    ) -> Self {
        let visited: Vec<usize> = seeds.collect();
        let mut flood =
            Self { sides: Vec::with_capacity(visited.len()), flowing: visited.len(), visited };
        for (leader, &seed) in flood.visited.iter().enumerate() {
            flood.sides.push(Side { region: regions.region(seed), leader, waiting: 1 });
            regions.labels[seed] = FLOODED + leader as Label;
        }
        let mut done = 0;
        while flood.flowing > 1 && done < LIMIT + 8 * flood.sides.len() {
            let (index, mark) = (flood.visited[done], regions.labels[flood.visited[done]]);
            let side = flood.leader(mark);
            cells.touching(index, |next| {
                if regions.labels[next] >= FLOODED {
                    flood.meet(side, regions.labels[next]);
                } else if regions.region(next) == flood.sides[side].region {
                    regions.labels[next] = mark;
                    flood.visited.push(next);
                    flood.sides[side].waiting += 1;
                }
            });
            flood.sides[side].waiting -= 1;
            flood.flowing -= usize::from(flood.ran_dry(side));
            done += 1;
        }
        flood
    }

    /// How many groups had more to visit.
    pub fn flowing(&self) -> usize {
        self.flowing
    }

    /// Whether a leader's group has visited all that it is joined to.
    pub fn ran_dry(&self, leader: usize) -> bool {
        self.sides[leader].waiting == 0
    }

    /// Labels the visited cells. `choose` is asked once for each group, with its old label and
    /// whether it ran dry.
    pub fn paint(
        mut self,
        regions: &mut Regions,
        mut choose: impl FnMut(&mut Regions, Label, bool) -> Label,
    ) {
        for (number, side) in self.sides.iter_mut().enumerate() {
            if side.leader == number {
                side.region = choose(regions, side.region, side.waiting == 0);
            }
        }
        for index in core::mem::take(&mut self.visited) {
            let leader = self.leader(regions.labels[index]);
            regions.labels[index] = self.sides[leader].region;
        }
    }

    fn leader(&mut self, mark: Label) -> usize {
        let mut side = (mark - FLOODED) as usize;
        while self.sides[side].leader != side {
            self.sides[side].leader = self.sides[self.sides[side].leader].leader;
            side = self.sides[side].leader;
        }
        side
    }

    fn meet(&mut self, side: usize, mark: Label) {
        let other = self.leader(mark);
        if other != side && self.sides[other].region == self.sides[side].region {
            self.sides[side].waiting += self.sides[other].waiting;
            self.sides[other].leader = side;
            self.flowing -= 1;
        }
    }
}
