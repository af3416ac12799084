//! A ring of buckets, each a linked stack of the nodes whose F falls in its range.

use core::marker::PhantomData;

use super::{Entry, Full, OpenList, Popped};
use crate::IntegerCost;
use crate::store::Slot;

const BUCKETS: usize = 512;
const WORDS: usize = BUCKETS / 64;

/// A slot plus one, so that zeroed memory is an empty list.
type Link = u32;
const END: Link = 0;

/// One node's share of a [`BucketRing`]: 12 bytes with 32-bit costs.
#[derive(Clone, Copy, Debug)]
pub struct BucketRecord<C> {
    f: C,
    next: Link,
    /// Meaningless at the head of a list, which saves a write on every pop.
    previous: Link,
}

impl<C: IntegerCost> BucketRecord<C> {
    /// An unused record. All its bytes are zero.
    pub const EMPTY: Self = Self { f: C::ZERO, next: END, previous: END };
}

/// An open list for integer costs that adds, moves and takes a node in constant time.
///
/// Its 512 buckets each cover a range of F, and the newest node in the lowest bucket goes first.
/// That order is loose, so the search reopens nodes that improve and ends only when no bucket can
/// hold a cheaper path. **Paths are optimal at any width;** the width only decides the speed.
///
/// Choose a width well below the cheapest edge, yet wide enough that 512 buckets span twice the
/// dearest common edge. Nodes beyond that span wait in a list that is read through each time the
/// ring comes round. Give the ring as many records as the store has.
#[derive(Clone, Debug)]
pub struct BucketRing<C, Records> {
    /// A bucket's number is `F >> shift`, and its place in the ring is that modulo `BUCKETS`.
    shift: u32,
    /// The number of the lowest bucket that may hold a node.
    lowest: u64,
    heads: [Link; BUCKETS],
    /// A bit for each place that may hold a node.
    occupied: [u64; WORDS],
    /// The nodes that were beyond the ring when pushed, and a bucket number that none is below.
    far: Link,
    far_lowest: u64,
    records: Records,
    cost: PhantomData<C>,
}

impl<C: IntegerCost, Records: AsMut<[BucketRecord<C>]>> BucketRing<C, Records> {
    /// A ring over `records` (an array, a slice, a boxed slice or a `Vec`, new or used), whose
    /// buckets are `width` wide, rounded down to a power of two.
    pub const fn new(records: Records, width: u32) -> Self {
        Self {
            shift: (width | 1).ilog2(),
            lowest: 0,
            heads: [END; BUCKETS],
            occupied: [0; WORDS],
            far: END,
            far_lowest: 0,
            records,
            cost: PhantomData,
        }
    }

    /// Empties the ring and changes the width of its buckets.
    #[doc(hidden)]
    pub fn reset(&mut self, width: u32) {
        self.clear();
        self.shift = (width | 1).ilog2();
    }

    #[inline]
    fn record(&mut self, link: Link) -> Option<&mut BucketRecord<C>> {
        self.records.as_mut().get_mut(link.wrapping_sub(1) as usize)
    }

    /// An inconsistent estimate can make F fall. Such a node joins the lowest bucket, whose bound
    /// holds for it all the same, since it held for its parent.
    #[inline]
    fn bucket(&self, f: C) -> u64 {
        (f.rank() >> self.shift).max(self.lowest)
    }

    #[inline]
    fn link(&mut self, link: Link, f: C) -> Option<()> {
        self.record(link)?;
        let bucket = self.bucket(f);
        let next = if bucket - self.lowest < BUCKETS as u64 {
            let place = bucket as usize % BUCKETS;
            *self.occupied.get_mut(place / 64)? |= 1 << (place % 64);
            core::mem::replace(self.heads.get_mut(place)?, link)
        } else {
            self.far_lowest = if self.far == END { bucket } else { self.far_lowest.min(bucket) };
            core::mem::replace(&mut self.far, link)
        };
        let record = self.record(link)?;
        (record.f, record.next) = (f, next);
        // Writing to itself when there is no next node spares a hard-to-predict branch.
        self.record(if next == END { link } else { next })?.previous = link;
        Some(())
    }

    #[inline]
    fn unlink(&mut self, link: Link) -> Option<()> {
        let BucketRecord { f, next, previous } = *self.record(link)?;
        let place = self.bucket(f) as usize % BUCKETS;
        let head = self.heads.get_mut(place)?;
        if *head == link {
            *head = next;
        } else if self.far == link {
            self.far = next;
        } else {
            self.record(previous)?.next = next;
        }
        self.record(if next == END { link } else { next })?.previous = previous;
        Some(())
    }

    /// Moves on from an empty lowest bucket. `None` means that the whole list is empty.
    #[inline]
    fn advance(&mut self) -> Option<()> {
        let place = self.lowest as usize % BUCKETS;
        *self.occupied.get_mut(place / 64)? &= !(1 << (place % 64));
        let next = self.distance_to_occupied(place).map(|distance| self.lowest + distance as u64);
        if self.far != END && next.is_none_or(|next| self.far_lowest <= next) {
            return self.take_in_far_nodes();
        }
        self.lowest = next?;
        Some(())
    }

    #[inline]
    fn distance_to_occupied(&self, place: usize) -> Option<usize> {
        let mut distance = 0;
        while distance < BUCKETS {
            let at = (place + distance) % BUCKETS;
            let bits = self.occupied.get(at / 64)? >> (at % 64);
            if bits != 0 {
                return Some(distance + bits.trailing_zeros() as usize);
            }
            distance += 64 - at % 64;
        }
        None
    }

    #[cold]
    fn take_in_far_nodes(&mut self) -> Option<()> {
        self.lowest = self.far_lowest;
        let mut link = core::mem::replace(&mut self.far, END);
        while link != END {
            let BucketRecord { f, next, .. } = *self.record(link)?;
            self.link(link, f)?;
            link = next;
        }
        Some(())
    }
}

impl<C: IntegerCost, Records: AsMut<[BucketRecord<C>]>> OpenList for BucketRing<C, Records> {
    type Cost = C;
    const EXACT: bool = false;

    fn clear(&mut self) {
        for (word, heads) in self.occupied.iter_mut().zip(self.heads.as_chunks_mut::<64>().0) {
            if core::mem::take(word) != 0 {
                *heads = [END; 64];
            }
        }
        (self.lowest, self.far) = (0, END);
    }

    #[inline]
    fn push(&mut self, entry: Entry<C>) -> Result<(), Full> {
        self.link(entry.slot.wrapping_add(1), entry.f).ok_or(Full)
    }

    #[inline]
    fn improve(&mut self, entry: Entry<C>, _: C) -> Result<(), Full> {
        self.unlink(entry.slot.wrapping_add(1)).ok_or(Full)?;
        self.push(entry)
    }

    #[inline]
    fn pop(&mut self) -> Option<Popped<C>> {
        loop {
            let head = self.heads.get_mut(self.lowest as usize % BUCKETS)?;
            let slot: Slot = head.wrapping_sub(1);
            if let Some(record) = self.records.as_mut().get(slot as usize) {
                *head = record.next;
                return Some(Popped { slot, f: record.f, label: 0 });
            }
            self.advance()?;
        }
    }

    #[inline]
    fn lower_bound(&self) -> u64 {
        self.lowest << self.shift
    }
}
