//! A ring of buckets, each a linked stack of the nodes whose F falls in its range.

use core::marker::PhantomData;
use core::mem::replace;

use super::{Entry, Full, OpenList, Popped};
use crate::IntegerCost;
use crate::store::Slot;

const BUCKETS: usize = 512;
/// The list, after the buckets, of the nodes that were beyond the ring when they were pushed.
const FAR: usize = BUCKETS;

/// There is one spare record, for outdated entries, to this many nodes.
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

/// An open list for integer costs that adds and takes a node in constant time.
///
/// Its 512 buckets each cover a range of F, and the newest node in the lowest bucket goes first.
/// That order is loose, so the search reopens nodes that improve and ends only when no bucket can
/// hold a cheaper path. **Paths are optimal at any width;** the width only decides the speed.
///
/// Choose a width well below the cheapest edge, yet wide enough that 512 buckets span twice the
/// dearest common edge. (Within a bucket the search runs depth first, so one that is many edges wide
/// can take exponentially long.) Nodes beyond that span wait in a list that is read through each time the
/// ring comes round. Outdated entries are cleared out when the records run short, so only open nodes
/// need them; [`BucketRecord::count_for`] gives the worst case.
#[derive(Clone, Debug)]
pub struct BucketRing<C, Records> {
    /// A bucket's number is `F >> shift`, and its place in the ring is that modulo `BUCKETS`.
    shift: u32,
    /// The number of the lowest bucket that may hold a node.
    lowest: u64,
    /// A bucket number that nothing in the far list is below.
    far_lowest: u64,
    heads: [Link; BUCKETS + 1],
    /// A bit for each place that may hold a node.
    occupied: [u64; BUCKETS / 64],
    /// Records are reused before new ones are touched, which keeps the few in use in the cache.
    free: Link,
    used: u32,
    /// The most records to use.
    room: u32,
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
            far_lowest: 0,
            heads: [END; BUCKETS + 1],
            occupied: [0; BUCKETS / 64],
            free: END,
            used: 0,
            room: u32::MAX,
            records,
            cost: PhantomData,
        }
    }

    /// Empties the ring and changes the width of its buckets. It then acts just as a ring made for
    /// this many nodes would, so that spare memory cannot change a path.
    #[doc(hidden)]
    pub fn reset(&mut self, width: u32, nodes: usize) {
        self.clear();
        self.room = u32::try_from(BucketRecord::<C>::count_for(nodes)).unwrap_or(u32::MAX);
        self.shift = (width | 1).ilog2();
    }

    /// `None` for [`END`].
    #[inline]
    fn record(&mut self, link: Link) -> Option<&mut BucketRecord<C>> {
        self.records.as_mut().get_mut((link as usize).wrapping_sub(1))
    }

    /// An inconsistent estimate can make F fall. Such a node joins the lowest bucket, whose bound
    /// holds for it all the same, since it held for its parent.
    #[inline]
    fn bucket(&self, f: C) -> u64 {
        (f.rank() >> self.shift).max(self.lowest)
    }

    /// Makes `link` the head of the list for `f`, and returns the old head.
    #[inline(always)]
    fn put_first(&mut self, link: Link, f: C) -> Option<Link> {
        let bucket = self.bucket(f);
        if bucket - self.lowest >= BUCKETS as u64 {
            let next = replace(&mut self.heads[FAR], link);
            self.far_lowest = if next == END { bucket } else { self.far_lowest.min(bucket) };
            return Some(next);
        }
        let place = bucket as usize % BUCKETS;
        *self.occupied.get_mut(place / 64)? |= 1 << (place % 64);
        Some(replace(self.heads.get_mut(place)?, link))
    }

    #[inline(always)]
    fn insert(&mut self, slot: Slot, f: C) -> Option<()> {
        let mut link = self.free;
        if let Some(&mut BucketRecord { next, .. }) = self.record(link) {
            self.free = next;
        } else {
            link = (self.used < self.room).then(|| self.used + 1)?;
            self.record(link)?;
            self.used = link;
        }
        let next = self.put_first(link, f)?;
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

    /// Moves on from an empty lowest bucket. `None` means that the whole list is empty.
    #[inline]
    fn advance(&mut self) -> Option<()> {
        let place = self.lowest as usize % BUCKETS;
        *self.occupied.get_mut(place / 64)? &= !(1 << (place % 64));
        let next = self.distance_to_occupied(place).map(|distance| self.lowest + distance as u64);
        if self.heads[FAR] != END && next.is_none_or(|next| self.far_lowest <= next) {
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
        let mut link = replace(&mut self.heads[FAR], END);
        while let Some(&mut BucketRecord { f, .. }) = self.record(link) {
            let next = self.put_first(link, f)?;
            link = replace(&mut self.record(link)?.next, next);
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
        (self.lowest, self.heads[FAR], self.free, self.used) = (0, END, END, 0);
    }

    #[inline(always)]
    fn push(&mut self, Entry { slot, f, .. }: Entry<C>, _: Option<C>) -> Result<(), Full> {
        self.insert(slot, f).ok_or(Full)
    }

    fn purge(&mut self, is_live: impl Fn(Slot, C) -> bool) {
        (0..=FAR).for_each(|list| _ = self.sweep(list, &is_live));
    }

    #[inline]
    fn pop(&mut self) -> Option<Popped<C>> {
        loop {
            let head = self.heads.get_mut(self.lowest as usize % BUCKETS)?;
            if let Some(record) = self.records.as_mut().get_mut((*head as usize).wrapping_sub(1)) {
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
