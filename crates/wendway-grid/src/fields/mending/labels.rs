//! What a mending field stores for each cell.

use alloc::vec::Vec;

use crate::GridError;
use crate::memory::{copied, reserve};

/// How far a cell is from a goal: the cost, and then the number of links of no cost that the way
/// starts with.
///
/// Counting those links makes every edge lead to a strictly lower label. Otherwise the cells of a
/// loop of free links would vouch for each other's costs after they had been cut off, and an agent
/// could be led round the loop for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label(u64);

impl Label {
    pub const GOAL: Self = Self(0);
    pub const UNREACHED: Self = Self::new(u32::MAX, 0);

    #[inline]
    const fn new(cost: u32, free_links: u32) -> Self {
        Self((cost as u64) << 32 | free_links as u64)
    }

    /// The label of a goal that has this cost of its own, unless that is over `limit`.
    pub fn of_goal(cost: u32, limit: u32) -> Self {
        if cost > limit { Self::UNREACHED } else { Self::new(cost, 0) }
    }

    #[inline]
    pub fn cost(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn is_reached(self) -> bool {
        self < Self::UNREACHED
    }

    /// The label of the way that takes an edge of this `cost` to a cell with this label. A way that
    /// costs more than `limit`, or too much to count, is `UNREACHED`.
    #[inline]
    pub fn extended(self, cost: u32, limit: u32) -> Self {
        match self.cost().saturating_add(cost) {
            total if total > limit || total == u32::MAX => Self::UNREACHED,
            _ if cost == 0 => Self(self.0 + 1),
            total => Self::new(total, 0),
        }
    }
}

/// The cell is queued to have its label checked, which may be too low.
pub(super) const CHECK: u8 = 1;
/// The cell is queued to offer its label to the cells that lead to it.
pub(super) const SPREAD: u8 = 2;
/// The cell is a goal whenever the agent can stop there.
pub(super) const GOAL: u8 = 4;
/// The cell is listed as one whose cost may be too great to count.
pub(super) const OVERFLOWED: u8 = 8;
/// The cell has an entry in `Labels::free_links`.
const FREE_LINKS: u8 = 16;

/// A cost and flags, kept together in five bytes so that one cache line holds both.
#[derive(Clone, Copy, Debug)]
struct Record {
    cost: [u8; 4],
    flags: u8,
}

/// A label and flags for each cell, by the cell's index.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    records: Vec<Record>,
    /// The index and the count of free links of each cell whose count is not zero, sorted by index.
    free_links: Vec<(u32, u32)>,
}

impl Labels {
    pub fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self { records: copied(&self.records)?, free_links: copied(&self.free_links)? })
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.free_links.clear();
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Makes room for this many cells in all.
    pub fn reserve(&mut self, cells: usize) -> Result<(), GridError> {
        self.records.try_reserve_exact(cells - self.len()).map_err(|_| GridError::OutOfMemory)
    }

    /// Adds cells that have these costs and no flags. There must be room for them.
    #[inline]
    pub fn append(&mut self, costs: impl ExactSizeIterator<Item = u32>) {
        debug_assert!(self.len() + costs.len() <= self.records.capacity(), "room must be reserved");
        self.records.extend(costs.map(|cost| Record { cost: cost.to_ne_bytes(), flags: 0 }));
    }

    /// The cost in the label of `cell`, which is quicker to get than the label.
    #[inline]
    pub fn cost(&self, cell: u32) -> u32 {
        u32::from_ne_bytes(self.records[cell as usize].cost)
    }

    #[inline]
    pub fn get(&self, cell: u32) -> Label {
        let Record { cost, flags } = self.records[cell as usize];
        let free_links = if flags & FREE_LINKS == 0 { 0 } else { self.count_free_links(cell) };
        Label::new(u32::from_ne_bytes(cost), free_links)
    }

    #[inline]
    pub fn set(&mut self, cell: u32, label: Label) -> Result<(), GridError> {
        self.records[cell as usize].cost = label.cost().to_ne_bytes();
        match label.0 as u32 {
            0 if !self.has(cell, FREE_LINKS) => Ok(()),
            count => self.set_free_links(cell, count),
        }
    }

    #[inline]
    pub fn has(&self, cell: u32, flag: u8) -> bool {
        self.records[cell as usize].flags & flag != 0
    }

    /// Sets or clears `flags`, and returns whether that changed anything.
    #[inline]
    pub fn mark(&mut self, cell: u32, flags: u8, is_set: bool) -> bool {
        let stored = &mut self.records[cell as usize].flags;
        let new = if is_set { *stored | flags } else { *stored & !flags };
        core::mem::replace(stored, new) != new
    }

    #[cold]
    fn count_free_links(&self, cell: u32) -> u32 {
        self.free_links[self.place_of(cell)].1
    }

    #[cold]
    fn set_free_links(&mut self, cell: u32, count: u32) -> Result<(), GridError> {
        reserve(&mut self.free_links, 1)?;
        let at = self.place_of(cell);
        match (self.mark(cell, FREE_LINKS, count > 0), count) {
            (true, 0) => _ = self.free_links.remove(at),
            (true, _) => self.free_links.insert(at, (cell, count)),
            (false, _) => self.free_links[at].1 = count,
        }
        Ok(())
    }

    fn place_of(&self, cell: u32) -> usize {
        self.free_links.partition_point(|entry| entry.0 < cell)
    }
}
