//! A bucket queue: a ring of buckets, each a linked stack of the nodes whose F falls in its range.

use core::marker::PhantomData;
use core::mem::replace;

use super::{Entry, Full, OpenList, Popped};
use crate::IntegerCost;
use crate::slot::Slot;

const BUCKETS: usize = 512;
/// The index in `heads` of the overflow list, which holds the entries whose F was beyond the ring's
/// span when they were pushed.
const OVERFLOW: usize = BUCKETS;

/// For every this many nodes, the ring has one spare record to hold outdated entries.
const NODES_PER_SPARE: usize = 64;

/// A record's index plus one, so that zeroed memory is an empty list.
type Link = u32;
const END: Link = 0;

/// Room for one entry in a [`BucketRing`]: 12 bytes with 32-bit costs.
#[derive(Clone, Copy, Debug)]
pub struct BucketRecord<C> {
    f: C,
    slot: Slot,
    next: Link,
}

impl<C: IntegerCost> BucketRecord<C> {
    /// An unused record. All its bytes are zero.
    pub const EMPTY: Self = Self { f: C::ZERO, slot: 0, next: END };

    /// How many records a ring needs to be sure of never running out, with this many nodes.
    pub const fn count_for(nodes: usize) -> usize {
        nodes.saturating_add(nodes / NODES_PER_SPARE + 1)
    }
}

/// The memory of a [`BucketRing`]: an array, a slice, a boxed slice or a `Vec` of its records.
pub trait RingRecords<C> {
    /// The record at `index`, if there are that many.
    fn get(&mut self, index: usize) -> Option<&mut BucketRecord<C>>;

    /// Adds at least one record at the end, or returns `None`.
    #[inline]
    fn grow(&mut self) -> Option<()> {
        None
    }
}

impl<C, Records: AsMut<[BucketRecord<C>]>> RingRecords<C> for Records {
    #[inline]
    fn get(&mut self, index: usize) -> Option<&mut BucketRecord<C>> {
        self.as_mut().get_mut(index)
    }
}

/// An open list for integer costs that adds and takes a node in constant time.
///
/// The ring's 512 buckets each cover a range of F, and the newest node in the lowest bucket goes
/// first. That order is not exact, so the search reopens nodes that improve and ends only when no
/// bucket can hold a cheaper path. **Paths are optimal at any width;** the width only decides the
/// speed.
///
/// Choose a width well below the cheapest edge, yet wide enough that 512 buckets span twice the
/// most costly common edge. Within a bucket the search runs depth first, so a bucket that is many
/// edges wide can take exponentially long.
///
/// Nodes beyond the span of the buckets wait in an overflow list, which is read through each time
/// the ring comes round. Outdated entries are cleared out when the records run short, so only open
/// nodes need records; [`BucketRecord::count_for`] gives the worst case.
#[derive(Clone, Debug)]
pub struct BucketRing<C, Records> {
    /// A bucket's number is `F >> shift`, and its place in the ring is that modulo `BUCKETS`.
    shift: u32,
    /// The number of the lowest bucket that may hold a node.
    lowest: u64,
    /// A lower bound on the bucket number of every entry in the overflow list.
    overflow_lowest: u64,
    /// The first record of each bucket, and then of the overflow list.
    heads: [Link; BUCKETS + 1],
    /// A bit for each place in the ring. The bit is set if the bucket there may hold a node.
    occupied: [u64; BUCKETS / 64],
    /// The first record of the free list. Freed records are reused before new ones are touched,
    /// which keeps the few that are in use in the cache.
    free: Link,
    /// How many records, from the first, have been used since the ring was cleared.
    used: u32,
    /// The most records to use, even if `records` has more.
    record_limit: u32,
    records: Records,
    cost: PhantomData<C>,
}

impl<C: IntegerCost, Records: RingRecords<C>> BucketRing<C, Records> {
    /// A ring over `records` (an array, a slice, a boxed slice or a `Vec`, new or used), whose
    /// buckets are `width` wide, rounded down to a power of two.
    pub const fn new(records: Records, width: u32) -> Self {
        Self {
            shift: (width | 1).ilog2(),
            lowest: 0,
            overflow_lowest: 0,
            heads: [END; BUCKETS + 1],
            occupied: [0; BUCKETS / 64],
            free: END,
            used: 0,
            record_limit: u32::MAX,
            records,
            cost: PhantomData,
        }
    }

    /// Empties the ring and changes the width of its buckets. The ring then uses only as many
    /// records as one made for `nodes` nodes would have, so that spare memory cannot change a path.
    #[doc(hidden)]
    pub fn reset(&mut self, width: u32, nodes: usize) {
        self.clear();
        self.record_limit = u32::try_from(BucketRecord::<C>::count_for(nodes)).unwrap_or(u32::MAX);
        self.shift = (width | 1).ilog2();
    }

    /// The memory that the ring was given.
    #[doc(hidden)]
    pub fn records_mut(&mut self) -> &mut Records {
        &mut self.records
    }

    /// The record that `link` points to, or `None` if the link is [`END`].
    #[inline(always)]
    fn record(&mut self, link: Link) -> Option<&mut BucketRecord<C>> {
        self.records.get((link as usize).wrapping_sub(1))
    }

    /// The number of the bucket for an entry with this F.
    ///
    /// An inconsistent heuristic can make F fall below the lowest bucket. Such a node joins the
    /// lowest bucket. That bucket's lower bound held for the node's parent, so it holds for the
    /// node too.
    #[inline]
    fn bucket(&self, f: C) -> u64 {
        (f.rank() >> self.shift).max(self.lowest)
    }

    /// Makes `link` the head of the list for `f`, and returns the old head.
    #[inline(always)]
    fn push_front(&mut self, link: Link, f: C) -> Option<Link> {
        let bucket = self.bucket(f);
        if bucket - self.lowest >= BUCKETS as u64 {
            let next = replace(&mut self.heads[OVERFLOW], link);
            self.overflow_lowest =
                if next == END { bucket } else { self.overflow_lowest.min(bucket) };
            return Some(next);
        }
        let place = bucket as usize % BUCKETS;
        *self.occupied.get_mut(place / 64)? |= 1 << (place % 64);
        Some(replace(self.heads.get_mut(place)?, link))
    }

    /// Adds an entry, or returns `None` if there is no record for it.
    #[inline(always)]
    fn insert(&mut self, slot: Slot, f: C) -> Option<()> {
        let mut link = self.free;
        if let Some(&mut BucketRecord { next, .. }) = self.record(link) {
            self.free = next;
        } else {
            link = (self.used < self.record_limit).then(|| self.used + 1)?;
            if self.record(link).is_none() {
                self.records.grow()?;
            }
            self.used = link;
        }
        let next = self.push_front(link, f)?;
        *self.record(link)? = BucketRecord { f, slot, next };
        Some(())
    }

    /// Frees the entries of one list that are not live.
    fn sweep(&mut self, list: usize, is_live: &impl Fn(Slot, C) -> bool) -> Option<()> {
        let (mut before, mut link) = (END, *self.heads.get(list)?);
        while let Some(&mut BucketRecord { f, slot, next }) = self.record(link) {
            if is_live(slot, f) {
                before = link;
            } else {
                self.record(link)?.next = replace(&mut self.free, link);
                match self.record(before) {
                    Some(record) => record.next = next,
                    None => *self.heads.get_mut(list)? = next,
                }
            }
            link = next;
        }
        Some(())
    }

    /// Moves `lowest` on from an empty bucket to the next that may hold a node. Returns `None` if
    /// the whole open list is empty.
    #[inline]
    fn advance(&mut self) -> Option<()> {
        let place = self.lowest as usize % BUCKETS;
        debug_assert!(
            self.heads.get(place) == Some(&END),
            "only an empty bucket may be left behind"
        );
        *self.occupied.get_mut(place / 64)? &= !(1 << (place % 64));
        let next = self.distance_to_occupied(place).map(|distance| self.lowest + distance as u64);
        if self.heads[OVERFLOW] != END && next.is_none_or(|next| self.overflow_lowest <= next) {
            return self.redistribute_overflow();
        }
        self.lowest = next?;
        Some(())
    }

    /// How many places round the ring from `place` the next occupied bucket is.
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

    /// Turns the ring to the overflow list's lowest bucket, and moves into their buckets the
    /// overflow entries that the ring now spans.
    #[cold]
    fn redistribute_overflow(&mut self) -> Option<()> {
        debug_assert!(self.overflow_lowest >= self.lowest, "the ring must never turn backwards");
        self.lowest = self.overflow_lowest;
        let mut link = replace(&mut self.heads[OVERFLOW], END);
        while let Some(&mut BucketRecord { f, .. }) = self.record(link) {
            let next = self.push_front(link, f)?;
            link = replace(&mut self.record(link)?.next, next);
        }
        Some(())
    }
}

impl<C: IntegerCost, Records: RingRecords<C>> OpenList for BucketRing<C, Records> {
    type Cost = C;
    const EXACT: bool = false;

    fn clear(&mut self) {
        for (word, heads) in self.occupied.iter_mut().zip(self.heads.as_chunks_mut::<64>().0) {
            if core::mem::take(word) != 0 {
                *heads = [END; 64];
            }
        }
        (self.lowest, self.heads[OVERFLOW], self.free, self.used) = (0, END, END, 0);
    }

    #[inline(always)]
    fn push(&mut self, Entry { slot, f, .. }: Entry<C>, _: Option<C>) -> Result<(), Full> {
        self.insert(slot, f).ok_or(Full)
    }

    fn purge(&mut self, is_live: impl Fn(Slot, C) -> bool) {
        (0..=OVERFLOW).for_each(|list| _ = self.sweep(list, &is_live));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Popped<C>> {
        loop {
            let head = self.heads.get_mut(self.lowest as usize % BUCKETS)?;
            if let Some(record) = self.records.get((*head as usize).wrapping_sub(1)) {
                debug_assert!(
                    self.occupied
                        .get(self.lowest as usize % BUCKETS / 64)
                        .is_some_and(|bits| bits >> (self.lowest % 64) & 1 == 1),
                    "a bucket that holds an entry must be marked as occupied"
                );
                let link = replace(head, record.next);
                record.next = replace(&mut self.free, link);
                return Some(Popped { slot: record.slot, f: record.f, label: 0 });
            }
            self.advance()?;
        }
    }

    #[inline]
    fn lower_bound(&self) -> u64 {
        self.lowest << self.shift
    }
}
