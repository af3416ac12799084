//! A sparse array of cells' records, in pages that are handed out as a search reaches them.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::GridError;
use crate::memory::{filled, reserve};

/// How many consecutive cells share a page. Each has a bit in [`Page::written`].
const PAGE_CELLS: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
#[repr(C)] // Keeps the first two fields, which every access reads, side by side.
struct Page<T> {
    /// A bit for each record that has been written since the page was claimed.
    written: u64,
    /// The page's place in [`Pages::owners`].
    rank: u32,
    records: [T; PAGE_CELLS],
}

/// A page in an allocation of its own. It is an array of one, because only a `Vec` can allocate
/// fallibly.
type BoxedPage<T> = Box<[Page<T>; 1]>;

/// A record for each cell that has been written since the last [`clear`](Self::clear).
///
/// Pages are never freed, copied or wiped. A search takes over the pages of earlier searches before it
/// allocates any, so there are only as many as the largest search needed.
#[derive(Clone, Debug, Default)]
pub(super) struct Pages<T> {
    /// The page, if any, of each run of [`PAGE_CELLS`] cells.
    table: Box<[Option<BoxedPage<T>>]>,
    /// For each page, its place in `table`. The claimed pages come first.
    owners: Vec<u32>,
    /// How many pages the current search has claimed. The others hold only stale records.
    claimed: u32,
    /// Whether an allocation has failed. Until the next `clear`, there are then no records.
    pub has_failed: bool,
}

impl<T: Copy + Default> Pages<T> {
    pub fn new(cells: usize) -> Result<Self, GridError> {
        Ok(Self { table: filled(None, cells.div_ceil(PAGE_CELLS))?, ..Self::default() })
    }

    /// Forgets every record, in constant time.
    #[inline]
    pub fn clear(&mut self) {
        (self.claimed, self.has_failed) = (0, false);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        let [page] = self.table.get(index / PAGE_CELLS)?.as_deref()?;
        let at = index % PAGE_CELLS;
        (page.rank < self.claimed && page.written >> at & 1 != 0).then(|| &page.records[at])
    }

    /// The record of a cell that has been [`set`](Self::set), unless an allocation has failed.
    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        Some(&mut self.claimed_page(index / PAGE_CELLS)?.records[index % PAGE_CELLS])
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, record: T) {
        match self.claimed_page(index / PAGE_CELLS) {
            Some(page) => {
                page.written |= 1 << (index % PAGE_CELLS);
                page.records[index % PAGE_CELLS] = record;
            }
            None => self.set_in_new_page(index, record),
        }
    }

    #[inline(always)]
    fn claimed_page(&mut self, place: usize) -> Option<&mut Page<T>> {
        let [page] = self.table.get_mut(place)?.as_deref_mut()?;
        (page.rank < self.claimed).then_some(page)
    }

    #[cold]
    #[inline(never)]
    fn set_in_new_page(&mut self, index: usize, record: T) {
        let place = index / PAGE_CELLS;
        let Some(mut boxed) = self.take_unclaimed(place) else {
            return (self.claimed, self.has_failed) = (0, true);
        };
        let [page] = &mut *boxed;
        (page.written, page.rank) = (1 << (index % PAGE_CELLS), self.claimed);
        page.records[index % PAGE_CELLS] = record;
        self.table[place] = Some(boxed);
        self.owners[self.claimed as usize] = place as u32;
        self.claimed += 1;
    }

    /// Takes a page to use at `place`: the one that is there, or else another that is unclaimed, or
    /// else a new one. The first unclaimed entry of `owners` is left free for that page.
    fn take_unclaimed(&mut self, place: usize) -> Option<BoxedPage<T>> {
        if self.has_failed {
            return None;
        }
        let Some(&first) = self.owners.get(self.claimed as usize) else {
            debug_assert!(self.table[place].is_none(), "every page has been claimed already");
            reserve(&mut self.owners, 1).ok()?;
            let blank = Page { written: 0, rank: 0, records: [T::default(); PAGE_CELLS] };
            let page = filled(blank, 1).ok()?.try_into().ok()?;
            self.owners.push(place as u32);
            return Some(page);
        };
        let Some(own) = self.table[place].take() else { return self.table[first as usize].take() };
        // The first unclaimed page, unless it is `own` itself, takes over the rank of `own`.
        if let Some([other]) = self.table[first as usize].as_deref_mut() {
            other.rank = own[0].rank;
            self.owners[other.rank as usize] = first;
        }
        Some(own)
    }
}
