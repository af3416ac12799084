//! The compact search's open list: a ring of buckets, each one unit of cost wide (Dial's
//! algorithm). The order is exact, and an entry's bucket gives its F, so an entry takes only four
//! bytes.

use core::mem::replace;

use crate::open::{Entry, Full, OpenList, Popped};

/// More than the greatest difference, 34, between the F values of two open cells.
const BUCKETS: usize = 64;

/// A record's index plus one, so that zeroed memory is an empty list. A link is stored in twelve
/// bits.
type Link = u32;
const END: Link = 0;
const LAST_LINK: Link = 0xFFF;

/// Room for one open cell in a [`CompactSearch`](crate::CompactSearch): 4 bytes.
#[derive(Clone, Copy, Debug)]
pub struct CompactRecord {
    cell: u16,
    /// The link to the next record in the high twelve bits, and the edge's label in the low four.
    next_and_label: u16,
}

impl CompactRecord {
    /// An unused record. All its bytes are zero.
    pub const EMPTY: Self = Self { cell: 0, next_and_label: 0 };

    #[inline]
    fn next(self) -> Link {
        Link::from(self.next_and_label) >> 4
    }

    #[inline]
    fn relink(&mut self, next: Link) {
        self.next_and_label = (next as u16) << 4 | self.next_and_label & 0xF;
    }
}

#[derive(Clone, Debug)]
#[repr(C)] // Thumb reaches only the first few dozen bytes of a struct in one instruction.
pub(super) struct BucketQueue<Records> {
    /// The lowest F that may be in the ring.
    lowest: u32,
    /// The first record of the free list.
    free: Link,
    /// How many records, from the first, have been used since the queue was cleared.
    used: Link,
    length: u32,
    /// The first record of each bucket. An entry's bucket is its F modulo `BUCKETS`.
    heads: [u16; BUCKETS],
    records: Records,
}

impl<Records: AsMut<[CompactRecord]>> BucketQueue<Records> {
    pub(super) const fn new(records: Records) -> Self {
        Self { lowest: 0, free: END, used: 0, length: 0, heads: [0; BUCKETS], records }
    }

    /// The record that `link` points to, or `None` if the link is [`END`] or beyond the usable
    /// records.
    #[inline(always)]
    fn record(&mut self, link: Link) -> Option<&mut CompactRecord> {
        let records = self.records.as_mut();
        let usable = records.len().min(LAST_LINK as usize);
        records.get_mut(..usable)?.get_mut((link as usize).wrapping_sub(1))
    }

    #[inline(always)]
    fn head(&mut self, f: u32) -> Option<&mut u16> {
        self.heads.get_mut(f as usize % BUCKETS)
    }

    /// Adds an entry, or returns `None` if there is no record for it. Such a failure ends the
    /// search, so it is allowed to leave the linked lists broken.
    #[inline(never)]
    fn insert(&mut self, cell: u16, f: u32, label: u8) -> Option<()> {
        self.length += 1;
        self.lowest = self.lowest.min(f);
        debug_assert!(
            f - self.lowest < BUCKETS as u32,
            "every open F must be within the ring's span"
        );
        let link = if self.free == END { self.used + 1 } else { self.free };
        let next = replace(self.head(f)?, link as u16);
        let record = CompactRecord { cell, next_and_label: next << 4 | u16::from(label) };
        let unused = replace(self.record(link)?, record);
        if self.free == END {
            self.used = link;
        } else {
            self.free = unused.next();
        }
        Some(())
    }

    /// Frees a record that is about to leave its bucket, and returns what it held.
    #[inline(always)]
    fn release(&mut self, link: Link) -> Option<CompactRecord> {
        let free = replace(&mut self.free, link);
        self.length -= 1;
        Some(replace(
            self.record(link)?,
            CompactRecord { cell: 0, next_and_label: (free as u16) << 4 },
        ))
    }

    /// Removes the entry for `cell` from the bucket for `f`, because the cell's cost has improved.
    /// Leaving outdated entries in the queue until they were popped would need several times the
    /// records.
    #[cold]
    #[inline(never)]
    fn remove(&mut self, cell: u16, f: u32) -> Option<()> {
        let (mut before, mut link) = (END, Link::from(*self.head(f)?));
        while self.record(link)?.cell != cell {
            (before, link) = (link, self.record(link)?.next());
        }
        let next = self.release(link)?.next();
        match self.record(before) {
            Some(before) => before.relink(next),
            None => *self.head(f)? = next as u16,
        }
        Some(())
    }
}

impl<Records: AsMut<[CompactRecord]>> OpenList for BucketQueue<Records> {
    type Cost = u32;
    const EXACT: bool = true;

    #[inline]
    fn clear(&mut self) {
        (self.free, self.used, self.length, self.lowest) = (END, 0, 0, u32::MAX);
        // Calling `fill` here would link a second routine for zeroing memory into firmware.
        self.heads.iter_mut().filter(|head| **head != 0).for_each(|head| *head = 0);
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry<u32>, old_f: Option<u32>) -> Result<(), Full> {
        debug_assert!(entry.slot <= 0xFFFF && entry.label <= 0xF, "an entry must fit a record");
        if let Some(old_f) = old_f {
            self.remove(entry.slot as u16, old_f);
        }
        self.insert(entry.slot as u16, entry.f, entry.label).ok_or(Full)
    }

    #[inline]
    fn pop(&mut self) -> Option<Popped<u32>> {
        if self.length == 0 {
            return None;
        }
        let mut f = self.lowest;
        while Link::from(*self.head(f)?) == END {
            f += 1;
        }
        // Along a corridor the ring keeps running empty. Resetting `lowest` then lets the next push
        // set it, which saves scanning the empty buckets up to the next F.
        self.lowest = if self.length == 1 { u32::MAX } else { f };
        let link = Link::from(*self.head(f)?);
        let record = self.release(link)?;
        *self.head(f)? = record.next() as u16;
        Some(Popped { slot: record.cell.into(), f, label: record.next_and_label as u8 & 0xF })
    }
}
