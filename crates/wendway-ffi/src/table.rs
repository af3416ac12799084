//! A generational table that lends each of its values to one thread at a time, and never waits.

use alloc::boxed::Box;
use core::ptr;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicPtr, AtomicU32};

use crate::WendwayStatus;

// A slot's state is its generation above these two bits. A handle names the state of the slot when it is
// not lent.
const FULL: u32 = 1;
const LENT: u32 = 2;
const GENERATION: u32 = 4;
const INDEX_BITS: u32 = 12;

/// Which table a handle belongs to. From the lowest bit, a handle is a slot's index, 32 bits that name
/// the slot's state, and this.
#[derive(Clone, Copy)]
pub(crate) enum HandleKind {
    Navigator,
    Searcher,
    SharedMap,
    IndexBuilder,
}

impl HandleKind {
    pub(crate) const MOST_SLOTS: usize = 1 << INDEX_BITS;

    pub fn join(self, state: u32, index: u64) -> u64 {
        ((self as u64) << u32::BITS | u64::from(state)) << INDEX_BITS | index
    }

    /// The state that a handle names, and its slot.
    pub fn split<S>(self, handle: u64, slots: &[S]) -> Result<(u32, &S), WendwayStatus> {
        let slot = slots.get((handle % (1 << INDEX_BITS)) as usize);
        let slot = slot.filter(|_| handle >> (INDEX_BITS + u32::BITS) == self as u64);
        Ok(((handle >> INDEX_BITS) as u32, slot.ok_or(WendwayStatus::StaleHandle)?))
    }
}

/// A value that a [`Table`] can hold. The kind is not a field of the table, so that a static table is all
/// zeros and takes no flash.
pub(crate) trait Entry: Send {
    const KIND: HandleKind;
}

pub(crate) struct Table<T, const SLOTS: usize>([Slot<T>; SLOTS]);

struct Slot<T> {
    state: AtomicU32,
    /// Only the thread that has set `LENT` touches the value.
    value: AtomicPtr<T>,
}

impl<T: Entry, const SLOTS: usize> Table<T, SLOTS> {
    pub const fn new() -> Self {
        const { assert!(SLOTS <= HandleKind::MOST_SLOTS) };
        Self(
            [const { Slot { state: AtomicU32::new(0), value: AtomicPtr::new(ptr::null_mut()) } };
                SLOTS],
        )
    }

    pub fn insert(&self, value: Box<T>) -> Result<u64, WendwayStatus> {
        // A slot whose generations have run out is retired, so that no handle ever comes back.
        let next =
            |state: u32| state.checked_add(GENERATION).filter(|_| state & (FULL | LENT) == 0);
        for (slot, index) in self.0.iter().zip(0..) {
            if let Ok(old) =
                slot.state.fetch_update(Acquire, Relaxed, |old| Some(next(old)? | LENT))
            {
                let state = (old + GENERATION) | FULL;
                slot.value.store(Box::into_raw(value), Relaxed);
                slot.state.store(state, Release);
                return Ok(T::KIND.join(state, index));
            }
        }
        Err(WendwayStatus::OutOfMemory)
    }

    /// If `work` unwinds, the value stays lent.
    pub fn with<R>(&self, handle: u64, work: impl FnOnce(&mut T) -> R) -> Result<R, WendwayStatus> {
        let (slot, state) = self.borrow(handle)?;
        // SAFETY: a full slot holds a box, and it is lent to this thread alone.
        let result = work(unsafe { &mut *slot.value.load(Relaxed) });
        slot.state.store(state, Release);
        Ok(result)
    }

    pub fn remove(&self, handle: u64) -> Result<Box<T>, WendwayStatus> {
        let (slot, state) = self.borrow(handle)?;
        // SAFETY: as in `with`, and the slot gives the box up.
        let value = unsafe { Box::from_raw(slot.value.swap(ptr::null_mut(), Relaxed)) };
        slot.state.store(state & !FULL, Release);
        Ok(value)
    }

    fn borrow(&self, handle: u64) -> Result<(&Slot<T>, u32), WendwayStatus> {
        let (state, slot) = T::KIND.split(handle, &self.0)?;
        if state % GENERATION != FULL {
            return Err(WendwayStatus::StaleHandle);
        }
        match slot.state.compare_exchange(state, state | LENT, Acquire, Relaxed) {
            Ok(_) => Ok((slot, state)),
            Err(found) if found == state | LENT => Err(WendwayStatus::Busy),
            Err(_) => Err(WendwayStatus::StaleHandle),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use WendwayStatus::{Busy, OutOfMemory, StaleHandle};

    impl Entry for u8 {
        const KIND: HandleKind = HandleKind::Searcher;
    }

    #[test]
    fn a_value_is_lent_once_at_a_time_and_only_for_its_own_handle() {
        let table = Table::<u8, 1>::new();
        let old = table.insert(Box::new(1)).unwrap();
        assert_eq!(table.insert(Box::new(2)), Err(OutOfMemory));
        assert_eq!(table.with(old, |_| table.remove(old)), Ok(Err(Busy)));
        assert_eq!(table.remove(old), Ok(Box::new(1)));

        let new = table.insert(Box::new(3)).unwrap();
        for forged in (0..64).map(|bit| new ^ 1 << bit).chain([0, old]) {
            assert_eq!(table.with(forged, |_| ()), Err(StaleHandle));
            assert_eq!(table.with(new, |_| table.with(forged, |_| ())), Ok(Err(StaleHandle)));
        }
        assert_eq!(table.remove(new), Ok(Box::new(3)));
    }

    #[test]
    fn a_slot_is_retired_rather_than_repeat_a_handle() {
        let table = Table::<u8, 1>::new();
        table.0[0].state.store(0_u32.wrapping_sub(2 * GENERATION), Relaxed);
        let last = table.insert(Box::new(1)).unwrap();
        assert!(last < 1 << 53 && table.remove(last).is_ok());
        assert_eq!(table.insert(Box::new(2)), Err(OutOfMemory));
    }
}
