//! Connected-component labels, so that an unreachable goal needs no search.
//!
//! Labels are conservative: different labels prove that there is no path, but equal labels do not prove
//! that there is one. An edit does a bounded amount of work, so an edit that splits a region into two
//! large parts may leave both parts with the same label.

mod flood;
mod history;

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use wendway_graph::internal::bytes_of;

use self::flood::{FLOODED, Flood};
pub use self::history::RegionHistory;
use crate::GridError;
use crate::memory::{collected, copied, filled};

type Label = u32;
/// The label of a cell where no agent can stand.
const WALL: Label = 0;

/// How many aliases, each from a merge of two large regions, may pile up before the whole grid is
/// labelled afresh.
const ALIAS_LIMIT: usize = 4096;

/// How many cells an edit's flood may expand, besides a few for each seed.
const FLOOD_LIMIT: usize = 4096;

/// Which cells, named by index, are joined by a step or a link in either direction. The relation must
/// be symmetric.
pub(crate) trait Adjacency {
    /// Whether an agent can stand in the cell, so that the cell belongs to a region.
    fn is_node(&self, index: usize) -> bool;
    /// Visits the nodes that are adjacent to this node. A node may be visited more than once.
    fn each_adjacent(&self, index: usize, visit: impl FnMut(usize));
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Regions {
    labels: Box<[Label]>,
    /// Sorted pairs of a label whose region has merged into another, and the label now in use. The
    /// second label of a pair is never the first of any pair, so one look-up resolves a label.
    aliases: Vec<(Label, Label)>,
    last_label: Label,
    exact: bool,
    /// Whether an edit looks through as many cells as it takes to keep the labels exact.
    stays_exact: bool,
    /// A hash of the edits since the labels were made afresh, which is 0 only if there have been none.
    edits_hash: u64,
}

impl Regions {
    pub fn new(cells: usize) -> Result<Self, GridError> {
        Ok(Self { labels: filled(WALL, cells)?, ..Self::default() })
    }

    /// Whether every split of a region is known, so that cells with equal labels are connected.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// Has every later edit keep the labels exact, however many cells it must look through.
    pub fn keep_exact(&mut self) {
        self.stays_exact = true;
    }

    pub fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self { labels: copied(&self.labels)?, aliases: copied(&self.aliases)?, ..*self })
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.labels) + bytes_of(&self.aliases)
    }

    /// `false` proves that no path joins the two cells.
    #[inline]
    pub fn may_connect(&self, a: usize, b: usize) -> bool {
        let region = self.region(a);
        region != WALL && region == self.region(b)
    }

    /// Labels every cell afresh by flood fill, and returns the number of regions.
    pub fn relabel(&mut self, cells: &impl Adjacency) -> usize {
        self.labels.fill(WALL);
        self.aliases.clear();
        (self.last_label, self.exact, self.edits_hash) = (WALL, true, 0);
        for seed in 0..self.labels.len() {
            if self.labels[seed] == WALL && cells.is_node(seed) {
                let label = self.new_label();
                self.fill(cells, seed, label);
            }
        }
        self.last_label as usize
    }

    /// Gives `label` to every cell that is connected to `seed`, breadth first. The queue needs no memory:
    /// a waiting cell's label is `FLOODED` plus the index of the cell behind it.
    fn fill(&mut self, cells: &impl Adjacency, seed: usize, label: Label) {
        let (mut head, mut tail) = (seed, seed);
        self.labels[seed] = FLOODED;
        loop {
            cells.each_adjacent(head, |next| {
                let old = self.labels[next];
                debug_assert!(old == WALL || old >= label, "adjacency must be symmetric");
                if old == WALL {
                    (self.labels[tail], self.labels[next]) = (FLOODED + next as Label, FLOODED);
                    tail = next;
                }
            });
            let behind = core::mem::replace(&mut self.labels[head], label) - FLOODED;
            if head == tail {
                return;
            }
            head = behind as usize;
        }
    }

    /// Repairs the labels after an edit. `changed` are the cells that the edit may have affected.
    /// `before` and `after` are the sorted pairs of adjacent cells that start in `changed`, before and
    /// after the edit. If memory runs out, the labels are unusable until [`relabel`](Self::relabel).
    pub fn update(
        &mut self,
        cells: &impl Adjacency,
        changed: impl Iterator<Item = usize>,
        before: &[(u32, u32)],
        after: &[(u32, u32)],
    ) -> Result<(), GridError> {
        debug_assert!(before.is_sorted() && after.is_sorted(), "the pairs must be sorted");
        // One edit takes at most two new labels for each cell of the largest grid. So an edit that
        // starts below half of `FLOODED` cannot run into the labels that floods use as marks.
        if self.last_label >= FLOODED / 2 || self.aliases.len() >= ALIAS_LIMIT {
            self.relabel(cells);
            return Ok(());
        }
        for index in changed {
            if cells.is_node(index) == (self.labels[index] == WALL) {
                self.labels[index] =
                    if self.labels[index] == WALL { self.new_label() } else { WALL };
            }
        }
        for (a, b) in missing_from(before, after) {
            if !self.may_connect(a, b) {
                self.join(cells, a, b)?;
            }
        }
        let cut_ends = missing_from(after, before).flat_map(|(a, b)| [a, b]);
        let cut_ends =
            cut_ends.map(|index| (self.region(index), index)).filter(|end| end.0 != WALL);
        // A heap sorts in a fraction of the machine code that a slice's sort takes.
        let mut cut_ends = BinaryHeap::from(collected(cut_ends)?).into_sorted_vec();
        cut_ends.dedup();
        for ends in cut_ends.chunk_by(|a, b| a.0 == b.0) {
            self.split(cells, ends.iter().map(|end| end.1))?;
        }
        debug_assert!(
            after.iter().all(|&(a, b)| self.may_connect(a as usize, b as usize)),
            "adjacent cells must share a region"
        );
        Ok(())
    }

    /// A cell's label, with any alias resolved.
    #[inline]
    fn region(&self, index: usize) -> Label {
        let label = self.labels[index];
        debug_assert!(label < FLOODED, "a flood's mark was read as a label");
        self.aliases
            .binary_search_by_key(&label, |alias| alias.0)
            .map_or(label, |at| self.aliases[at].1)
    }

    fn new_label(&mut self) -> Label {
        self.last_label += 1;
        debug_assert!(self.last_label < FLOODED, "labels must stay below the floods' marks");
        self.last_label
    }

    /// Merges the regions of two cells that have become adjacent. The smaller region is relabelled, or
    /// if both are too large to flood, one label becomes an alias of the other.
    fn join(&mut self, cells: &impl Adjacency, a: usize, b: usize) -> Result<(), GridError> {
        let (first, second) = (self.region(a), self.region(b));
        debug_assert!(first != WALL && second != WALL, "a cell with a step must have a region");
        let flood = Flood::run(self, cells, [a, b].into_iter(), FLOOD_LIMIT)?;
        let (kept, merged) = if flood.is_exhausted(0) { (second, first) } else { (first, second) };
        if flood.active_groups() == 2 {
            debug_assert!(
                self.aliases.iter().all(|alias| alias.0 != merged && alias.0 != kept),
                "one look-up must resolve an alias"
            );
            self.aliases
                .iter_mut()
                .filter(|alias| alias.1 == merged)
                .for_each(|alias| alias.1 = kept);
            self.aliases
                .insert(self.aliases.partition_point(|alias| alias.0 < merged), (merged, kept));
        }
        flood.assign_labels(self, |_, _, _| kept);
        Ok(())
    }

    /// Floods from the ends of the removed adjacencies of one region, and gives a new label to each
    /// part that proves to be cut off.
    fn split(
        &mut self,
        cells: &impl Adjacency,
        cut_ends: impl Iterator<Item = usize>,
    ) -> Result<(), GridError> {
        let limit = if self.stays_exact { self.labels.len() } else { FLOOD_LIMIT };
        let flood = Flood::run(self, cells, cut_ends, limit)?;
        self.exact &= flood.active_groups() <= 1;
        flood.assign_labels(
            self,
            |regions, old, is_exhausted| if is_exhausted { regions.new_label() } else { old },
        );
        Ok(())
    }
}

/// The members of `pairs` that are not in `list`, which must be sorted.
fn missing_from<'a>(
    list: &'a [(u32, u32)],
    pairs: &'a [(u32, u32)],
) -> impl Iterator<Item = (usize, usize)> + 'a {
    pairs
        .iter()
        .filter(|pair| list.binary_search(pair).is_err())
        .map(|&(a, b)| (a as usize, b as usize))
}
