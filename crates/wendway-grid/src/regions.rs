//! Labels for connected regions, so that an unreachable goal needs no search.
//!
//! Labels are conservative: different ones prove that there is no path. An edit costs a bounded
//! amount of work, so a wall that splits two large areas may leave them sharing a label.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::GridError;
use crate::memory::filled;

type Label = u32;
const WALL: Label = 0;
/// From here up, a label marks a cell that a flood from one side of a new wall has visited.
const FLOODED: Label = 1 << 31;

/// How many cells a new wall may visit to find out whether it split its region.
const FLOOD_LIMIT: usize = 4096;
/// How many merged labels may pile up before the whole grid is labelled afresh.
const ALIAS_LIMIT: usize = 1024;
const MAX_NEIGHBOURS: usize = 8;

/// Which cells touch. The relation is symmetric.
pub(crate) trait Adjacency {
    fn is_open(&self, index: usize) -> bool;
    /// The open cells that touch this one, whether or not it is open itself.
    fn touching(&self, index: usize) -> impl Iterator<Item = usize>;
}

#[derive(Clone, Debug)]
pub(crate) struct Regions {
    labels: Box<[Label]>,
    /// Labels whose regions have merged into another, sorted, each with the label now in use.
    aliases: Vec<(Label, Label)>,
    last_label: Label,
    /// `None` while some split may have gone unnoticed.
    count: Option<usize>,
}

impl Regions {
    pub(crate) fn new(cells: &impl Adjacency, length: usize) -> Result<Self, GridError> {
        let labels = filled(WALL, length)?;
        let mut regions = Self { labels, aliases: Vec::new(), last_label: WALL, count: None };
        regions.relabel(cells);
        Ok(regions)
    }

    pub(crate) fn count(&self) -> Option<usize> {
        self.count
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        size_of_val(&*self.labels) + self.aliases.capacity() * size_of::<(Label, Label)>()
    }

    /// `false` proves that no path joins the two cells.
    #[inline]
    pub(crate) fn may_connect(&self, a: usize, b: usize) -> bool {
        let region = self.region(a);
        region != WALL && region == self.region(b)
    }

    pub(crate) fn relabel(&mut self, cells: &impl Adjacency) {
        self.labels.fill(WALL);
        self.aliases.clear();
        self.last_label = WALL;
        let mut queue = VecDeque::new();
        for seed in 0..self.labels.len() {
            if self.labels[seed] != WALL || !cells.is_open(seed) {
                continue;
            }
            let label = self.new_label();
            self.labels[seed] = label;
            queue.push_back(seed);
            while let Some(index) = queue.pop_front() {
                for next in cells.touching(index) {
                    if core::mem::replace(&mut self.labels[next], label) == WALL {
                        queue.push_back(next);
                    }
                }
            }
        }
        self.count = Some(self.last_label as usize);
    }

    /// Catches up with the one cell that has just opened or closed.
    pub(crate) fn update(&mut self, cells: &impl Adjacency, index: usize) {
        let worn_out = self.last_label >= FLOODED - 2 * MAX_NEIGHBOURS as Label;
        if worn_out || self.aliases.len() >= ALIAS_LIMIT {
            self.relabel(cells);
        } else if cells.is_open(index) {
            self.join(cells, index);
        } else {
            self.split(cells, index);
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
        self.count = self.count.map(|count| count + 1);
        self.last_label
    }

    fn retire_region(&mut self) {
        self.count = self.count.map(|count| count - 1);
    }

    fn join(&mut self, cells: &impl Adjacency, index: usize) {
        let oldest = cells.touching(index).map(|next| self.region(next)).min();
        let kept = oldest.unwrap_or_else(|| self.new_label());
        self.labels[index] = kept;
        for next in cells.touching(index) {
            let merged = self.region(next);
            if merged != kept {
                self.aliases
                    .iter_mut()
                    .filter(|alias| alias.1 == merged)
                    .for_each(|alias| alias.1 = kept);
                let at = self.aliases.partition_point(|alias| alias.0 < merged);
                self.aliases.insert(at, (merged, kept));
                self.retire_region();
            }
        }
    }

    /// Floods out from every side of a new wall at once, until all sides but one have either met
    /// another or run dry. Those that ran dry are new regions.
    fn split(&mut self, cells: &impl Adjacency, index: usize) {
        let old = self.region(index);
        self.labels[index] = WALL;
        let mut visited: Vec<usize> = cells.touching(index).collect();
        if visited.is_empty() {
            return self.retire_region();
        }
        let mut sides = Sides::new(visited.len());
        for (side, &seed) in visited.iter().enumerate() {
            self.labels[seed] = FLOODED + side as Label;
        }
        let mut done = 0;
        while sides.flowing() > 1 && done < FLOOD_LIMIT {
            let mark = self.labels[visited[done]];
            for next in cells.touching(visited[done]) {
                if self.labels[next] >= FLOODED {
                    sides.meet(mark, self.labels[next]);
                } else {
                    self.labels[next] = mark;
                    visited.push(next);
                    *sides.waiting(mark) += 1;
                }
            }
            *sides.waiting(mark) -= 1;
            done += 1;
        }
        match sides.flowing() {
            0 => self.retire_region(),
            1 => {}
            _ => self.count = None,
        }
        let mut labels = [None; MAX_NEIGHBOURS];
        for index in visited {
            let mark = self.labels[index];
            let dry = *sides.waiting(mark) == 0;
            let label = &mut labels[sides.group(mark)];
            self.labels[index] =
                *label.get_or_insert_with(|| if dry { self.new_label() } else { old });
        }
    }
}

/// The floods round a new wall, grouped as they meet.
struct Sides {
    groups: [usize; MAX_NEIGHBOURS],
    /// By group, how many of its cells have yet to be looked at.
    waiting: [usize; MAX_NEIGHBOURS],
}

impl Sides {
    fn new(sides: usize) -> Self {
        Self {
            groups: core::array::from_fn(|side| side),
            waiting: core::array::from_fn(|side| usize::from(side < sides)),
        }
    }

    fn group(&self, mark: Label) -> usize {
        self.groups[(mark - FLOODED) as usize]
    }

    fn waiting(&mut self, mark: Label) -> &mut usize {
        &mut self.waiting[self.group(mark)]
    }

    fn flowing(&self) -> usize {
        self.waiting.iter().filter(|&&cells| cells > 0).count()
    }

    fn meet(&mut self, a: Label, b: Label) {
        let (kept, merged) = (self.group(a), self.group(b));
        if kept != merged {
            self.waiting[kept] += core::mem::take(&mut self.waiting[merged]);
            self.groups
                .iter_mut()
                .filter(|group| **group == merged)
                .for_each(|group| *group = kept);
        }
    }
}
