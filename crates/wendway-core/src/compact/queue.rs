//! A ring of buckets one cost unit wide, at four bytes an entry. Its order is exact, and an entry
//! need not hold its F.

use core::mem::replace;

use crate::open::{Entry, Full, OpenList, Popped};

const BUCKETS: usize = 64;

/// A record's index plus one, so that zeroed memory is an empty list. It has twelve bits.
type Link = u16;
const END: Link = 0;
const LAST_LINK: Link = 0xFFF;

/// Room for one open cell in a [`CompactSearch`](crate::CompactSearch): 4 bytes.
#[derive(Clone, Copy, Debug)]
pub struct CompactRecord {
    cell: u16,
    /// The link to the next record, above four bits of label.
    next_and_label: u16,
}

impl CompactRecord {
    /// An unused record. All its bytes are zero.
    pub const EMPTY: Self = Self { cell: 0, next_and_label: 0 };

    #[inline]
    fn next(self) -> Link {
        self.next_and_label >> 4
    }

    #[inline]
    fn relink(&mut self, next: Link) {
        self.next_and_label = next << 4 | self.next_and_label & 0xF;
    }
}

#[derive(Clone, Debug)]
#[repr(C)] // Thumb reaches only the first few dozen bytes of a struct in one instruction.
pub(super) struct Queue<Records> {
    /// The lowest F that may be in the ring.
    lowest: u32,
    free: Link,
    used: Link,
    length: u16,
    heads: [Link; BUCKETS],
    records: Records,
}

impl<Records: AsMut<[CompactRecord]>> Queue<Records> {
    pub(super) const fn new(records: Records) -> Self {
        Self { lowest: 0, free: END, used: 0, length: 0, heads: [END; BUCKETS], records }
    }

    /// `None` for [`END`].
    #[inline(always)]
    fn record(&mut self, link: Link) -> Option<&mut CompactRecord> {
        self.records.as_mut().get_mut(usize::from(link).wrapping_sub(1))
    }

    #[inline(always)]
    fn head(&mut self, f: u32) -> Option<&mut Link> {
        self.heads.get_mut(f as usize % BUCKETS)
    }

    #[inline(never)]
    fn insert(&mut self, cell: u16, f: u32, label: u8) -> Option<()> {
        let mut link = self.free;
        if let Some(&mut record) = self.record(link) {
            self.free = record.next();
        } else {
            link = Some(self.used + 1).filter(|&link| link <= LAST_LINK)?;
            self.record(link)?;
            self.used = link;
        }
        // Along a corridor the ring keeps running empty, and this spares the walk to the next F.
        if self.length == 0 || f < self.lowest {
            self.lowest = f;
        }
        self.length += 1;
        let next = replace(self.head(f)?, link);
        *self.record(link)? = CompactRecord { cell, next_and_label: next << 4 | u16::from(label) };
        Some(())
    }

    /// Frees a record that is about to leave its bucket, and returns what it held.
    #[inline(always)]
    fn release(&mut self, link: Link) -> Option<CompactRecord> {
        let free = replace(&mut self.free, link);
        self.length -= 1;
        Some(replace(self.record(link)?, CompactRecord { cell: 0, next_and_label: free << 4 }))
    }

    /// Leaving outdated entries to expire would need several times the records.
    #[inline(never)]
    fn withdraw(&mut self, cell: u16, f: u32) -> Option<()> {
        let (mut before, mut link) = (END, *self.head(f)?);
        while self.record(link)?.cell != cell {
            (before, link) = (link, self.record(link)?.next());
        }
        let next = self.release(link)?.next();
        match self.record(before) {
            Some(before) => before.relink(next),
            None => *self.head(f)? = next,
        }
        Some(())
    }
}

impl<Records: AsMut<[CompactRecord]>> OpenList for Queue<Records> {
    type Cost = u32;
    const EXACT: bool = true;

    #[inline]
    fn clear(&mut self) {
        (self.free, self.used, self.length) = (END, 0, 0);
        // A plain fill would link a second routine for zeroing memory.
        self.heads.iter_mut().filter(|head| **head != END).for_each(|head| *head = END);
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry<u32>) -> Result<(), Full> {
        self.insert(entry.slot as u16, entry.f, entry.label).ok_or(Full)
    }

    #[inline(always)]
    fn improve(&mut self, entry: Entry<u32>, old_f: u32) -> Result<(), Full> {
        self.withdraw(entry.slot as u16, old_f);
        self.push(entry)
    }

    #[inline]
    fn pop(&mut self) -> Option<Popped<u32>> {
        if self.length == 0 {
            return None;
        }
        let mut f = self.lowest;
        while *self.head(f)? == END {
            f += 1;
        }
        self.lowest = f;
        let link = *self.head(f)?;
        let record = self.release(link)?;
        *self.head(f)? = record.next();
        Some(Popped { slot: record.cell.into(), f, label: record.next_and_label as u8 & 0xF })
    }
}
