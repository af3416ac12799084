//! An indexed binary heap.

use core::marker::PhantomData;

use super::{Entry, Full, OpenList, Popped};
use crate::Cost;
use crate::slot::Slot;

/// An entry of the heap, which is ordered by F and then by H.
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
    /// The entry at the heap position that equals this record's index.
    item: Item<C>,
    /// The heap position of the slot that equals this record's index. It is left over from earlier
    /// use if that slot is not in the heap.
    position: u32,
}

impl<C: Cost> HeapRecord<C> {
    /// An unused record. All its bytes are zero.
    pub const EMPTY: Self = Self { item: Item { h: C::ZERO, f: C::ZERO, slot: 0 }, position: 0 };
}

/// The default open list: lowest F first, then lowest H, for any type of cost.
///
/// Give the heap as many records as the store has. A node whose cost improves moves within the heap
/// (decrease-key), so the heap never holds more entries than the store holds nodes.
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
        debug_assert!(
            old_f.is_some() == (slot_at(records, self.length, position) == Some(slot)),
            "a slot must be in the heap exactly when its entry is being replaced"
        );
        let hole = if old_f.is_some() { position as usize } else { self.length };
        sift_up(records, hole, Item { h, f, slot }).ok_or(Full)?;
        self.length += usize::from(old_f.is_none());
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<Popped<C>> {
        self.length = self.length.checked_sub(1)?;
        let records = self.records.as_mut();
        let (first, last) = (records.first()?.item, records.get(self.length)?.item);
        debug_assert!(
            records.get(first.slot as usize).is_some_and(|record| record.position == 0),
            "the root's slot must have position 0"
        );
        // The last item nearly always belongs near the bottom. So the hole at the root sinks all
        // the way down without being compared with the last item, which is then sifted up. That
        // saves a hard-to-predict branch at each level.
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
        sift_up(records, hole, last)?;
        Some(Popped { slot: first.slot, f: first.f, label: 0 })
    }
}

/// Moves the empty position `hole` towards the root until `item` belongs there, and puts `item` in
/// it.
#[inline]
fn sift_up<C: Cost>(records: &mut [HeapRecord<C>], mut hole: usize, item: Item<C>) -> Option<()> {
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

/// Puts `item` at a position in the heap, and records that position for the item's slot.
#[inline]
fn place<C: Cost>(records: &mut [HeapRecord<C>], position: usize, item: Item<C>) -> Option<()> {
    records.get_mut(position)?.item = item;
    records.get_mut(item.slot as usize)?.position = position as u32;
    Some(())
}

/// The slot at `position` in a heap of `length` entries, or `None` if the position is past its end.
fn slot_at<C>(records: &[HeapRecord<C>], length: usize, position: u32) -> Option<Slot> {
    Some(records.get(..length)?.get(position as usize)?.item.slot)
}
