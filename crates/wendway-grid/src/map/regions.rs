//! Labels for connected regions, so that an unreachable goal needs no search.
//!
//! Labels are conservative: different ones prove that there is no path. An edit costs a bounded
//! amount of work, so one that splits two large areas may leave them sharing a label.

mod flood;

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use wendway_graph::internal::bytes_of;

use self::flood::{FLOODED, Flood};
use crate::GridError;
use crate::memory::filled;

type Label = u32;
const WALL: Label = 0;

/// How many joins of two large regions may pile up before the whole grid is labelled afresh.
const ALIAS_LIMIT: usize = 4096;

/// Which cells touch. The relation is symmetric.
pub(crate) trait Adjacency {
    /// Whether the cell belongs to any region.
    fn is_node(&self, index: usize) -> bool;
    /// Visits the nodes that touch this node, perhaps more than once.
    fn touching(&self, index: usize, visit: impl FnMut(usize));
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Regions {
    labels: Box<[Label]>,
    /// Labels whose regions have merged into another, sorted, each with the label now in use.
    aliases: Vec<(Label, Label)>,
    last_label: Label,
    exact: bool,
}

impl Regions {
    pub fn new(cells: usize) -> Result<Self, GridError> {
        Ok(Self { labels: filled(WALL, cells)?, ..Self::default() })
    }

    /// Whether no split can have gone unnoticed.
    pub fn is_exact(&self) -> bool {
        self.exact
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

    /// Returns the number of regions.
    pub fn relabel(&mut self, cells: &impl Adjacency) -> usize {
        self.labels.fill(WALL);
        self.aliases.clear();
        (self.last_label, self.exact) = (WALL, true);
        let mut queue = VecDeque::new();
        for seed in 0..self.labels.len() {
            if self.labels[seed] != WALL || !cells.is_node(seed) {
                continue;
            }
            let label = self.new_label();
            self.labels[seed] = label;
            queue.push_back(seed);
            while let Some(index) = queue.pop_front() {
                cells.touching(index, |next| {
                    if core::mem::replace(&mut self.labels[next], label) == WALL {
                        queue.push_back(next);
                    }
                });
            }
        }
        self.last_label as usize
    }

    /// Catches up with an edit, given the cells that it may have changed and, sorted, the pairs that
    /// they touched in before and after it.
    pub fn update(
        &mut self,
        cells: &impl Adjacency,
        changed: impl Iterator<Item = usize>,
        before: &[(u32, u32)],
        after: &[(u32, u32)],
    ) {
        // One edit cannot take more than two labels for each cell of the largest grid.
        if self.last_label >= FLOODED / 2 || self.aliases.len() >= ALIAS_LIMIT {
            self.relabel(cells);
            return;
        }
        for index in changed {
            if cells.is_node(index) == (self.labels[index] == WALL) {
                self.labels[index] =
                    if self.labels[index] == WALL { self.new_label() } else { WALL };
            }
        }
        for (a, b) in missing_from(before, after) {
            if !self.may_connect(a, b) {
                self.join(cells, a, b);
            }
        }
        let cut_ends = missing_from(after, before).flat_map(|(a, b)| [a, b]);
        let mut cut_ends: Vec<_> =
            cut_ends.map(|index| (self.region(index), index)).filter(|end| end.0 != WALL).collect();
        cut_ends.sort_unstable();
        cut_ends.dedup();
        for ends in cut_ends.chunk_by(|a, b| a.0 == b.0) {
            self.split(cells, ends.iter().map(|end| end.1));
        }
    }

    #[inline]
    fn region(&self, index: usize) -> Label {
        let label = self.labels[index];
        self.aliases
            .binary_search_by_key(&label, |alias| alias.0)
            .map_or(label, |at| self.aliases[at].1)
    }

    fn new_label(&mut self) -> Label {
        self.last_label += 1;
        self.last_label
    }

    /// Repaints the smaller of two regions that now touch, or if both are large, notes an alias.
    fn join(&mut self, cells: &impl Adjacency, a: usize, b: usize) {
        let (first, second) = (self.region(a), self.region(b));
        let flood = Flood::run(self, cells, [a, b].into_iter());
        let (kept, merged) = if flood.ran_dry(0) { (second, first) } else { (first, second) };
        if flood.flowing() == 2 {
            self.aliases
                .iter_mut()
                .filter(|alias| alias.1 == merged)
                .for_each(|alias| alias.1 = kept);
            self.aliases
                .insert(self.aliases.partition_point(|alias| alias.0 < merged), (merged, kept));
        }
        flood.paint(self, |_, _, _| kept);
    }

    /// Gives a new label to each part of a region that is found to be cut off.
    fn split(&mut self, cells: &impl Adjacency, cut_ends: impl Iterator<Item = usize>) {
        let flood = Flood::run(self, cells, cut_ends);
        self.exact &= flood.flowing() <= 1;
        flood.paint(self, |regions, old, ran_dry| if ran_dry { regions.new_label() } else { old });
    }
}

/// The pairs of `pairs` that the sorted `list` lacks.
fn missing_from<'a>(
    list: &'a [(u32, u32)],
    pairs: &'a [(u32, u32)],
) -> impl Iterator<Item = (usize, usize)> + 'a {
    pairs
        .iter()
        .filter(|pair| list.binary_search(pair).is_err())
        .map(|&(a, b)| (a as usize, b as usize))
}
