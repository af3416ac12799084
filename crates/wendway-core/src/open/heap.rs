//! An indexed binary heap.

use core::marker::PhantomData;

use super::{Entry, Full, OpenList, Popped};
use crate::Cost;
use crate::store::Slot;

#[derive(Clone, Copy, Debug)]
#[repr(C)] // H below F lets a little-endian processor load both as one key.
struct Item<C> {
    h: C,
    f: C,
    slot: Slot,
}

impl<C: Cost> Item<C> {
    #[inline]
    fn precedes(&self, other: &Self) -> bool {
        if size_of::<C>() <= 4 {
            self.f.rank() << 32 | self.h.rank() < other.f.rank() << 32 | other.h.rank()
        } else {
            (self.f, self.h) < (other.f, other.h)
        }
    }
}

/// One node's share of a [`Heap`]: 16 bytes with 32-bit costs.
#[derive(Clone, Copy, Debug)]
pub struct HeapRecord<C> {
    /// What is at this position in the heap.
    item: Item<C>,
    /// Where in the heap the slot with this number is.
    position: u32,
}

impl<C: Cost> HeapRecord<C> {
    /// An unused record. All its bytes are zero.
    pub const EMPTY: Self = Self { item: Item { h: C::ZERO, f: C::ZERO, slot: 0 }, position: 0 };
}

/// The default open list: lowest F first, then lowest H, for any type of cost.
///
/// Give it as many records as the store has. A node that improves moves within the heap, so the
/// heap cannot then outgrow the store.
#[derive(Clone, Debug)]
pub struct Heap<C, Records> {
    length: usize,
    records: Records,
    cost: PhantomData<C>,
}

impl<C: Cost, Records: AsMut<[HeapRecord<C>]>> Heap<C, Records> {
    /// A heap over `records`: an array, a slice, a boxed slice or a `Vec`, new or used.
    pub const fn new(records: Records) -> Self {
        Self { length: 0, records, cost: PhantomData }
    }

    /// The records, so that more can be added at the end.
    #[doc(hidden)]
    pub fn records_mut(&mut self) -> &mut Records {
        &mut self.records
    }
}

impl<C: Cost, Records: AsMut<[HeapRecord<C>]>> OpenList for Heap<C, Records> {
    type Cost = C;
    const EXACT: bool = true;

    fn clear(&mut self) {
        self.length = 0;
    }

    #[inline]
    fn push(&mut self, Entry { slot, f, h, .. }: Entry<C>, old_f: Option<C>) -> Result<(), Full> {
        let records = self.records.as_mut();
        let position = records.get(slot as usize).ok_or(Full)?.position;
        let hole = if old_f.is_some() { position as usize } else { self.length };
        rise(records, hole, Item { h, f, slot }).ok_or(Full)?;
        self.length += usize::from(old_f.is_none());
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<Popped<C>> {
        self.length = self.length.checked_sub(1)?;
        let records = self.records.as_mut();
        let (first, last) = (records.first()?.item, records.get(self.length)?.item);
        // The last item nearly always belongs near the bottom, so the hole sinks all the way
        // without looking at it, which spares a hard-to-predict branch at each level.
        let mut hole = 0;
        let mut child = 1;
        while child < self.length {
            // The last item still lies just past the end, and stands in for a missing right child.
            let (left, right) = (records.get(child)?.item, records.get(child + 1)?.item);
            child += usize::from(right.precedes(&left));
            if child == self.length {
                break;
            }
            place(records, hole, records.get(child)?.item)?;
            hole = child;
            child = 2 * hole + 1;
        }
        rise(records, hole, last)?;
        Some(Popped { slot: first.slot, f: first.f, label: 0 })
    }
}

/// Moves a hole up until `item` fits in it.
#[inline]
fn rise<C: Cost>(records: &mut [HeapRecord<C>], mut hole: usize, item: Item<C>) -> Option<()> {
    while hole > 0 {
        let above = (hole - 1) / 2;
        let parent = records.get(above)?.item;
        if !item.precedes(&parent) {
            break;
        }
        place(records, hole, parent)?;
        hole = above;
    }
    place(records, hole, item)
}

#[inline]
fn place<C: Cost>(records: &mut [HeapRecord<C>], position: usize, item: Item<C>) -> Option<()> {
    records.get_mut(position)?.item = item;
    records.get_mut(item.slot as usize)?.position = position as u32;
    Some(())
}
