//! A generational table whose values any number of threads may read at once. No call ever waits.

use alloc::boxed::Box;
use core::ptr;
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicPtr, AtomicU32};

use crate::WendwayStatus;
use crate::table::HandleKind;

/// Holds up to `SLOTS` values, each of which can have `SLOTS` readers at once.
pub(crate) struct SharedTable<T, const SLOTS: usize>([Slot<T>; SLOTS]);

struct Slot<T> {
    /// From the lowest bit: the count of holders, the `OPEN` bit, and the generation. The holders are the
    /// readers, and the handle until it is removed. A slot with no holders is free.
    state: AtomicU32,
    value: AtomicPtr<T>,
}

impl<T: Send + Sync, const SLOTS: usize> SharedTable<T, SLOTS> {
    /// Set while a handle names the slot's value. A handle is the slot's state without its holders.
    const OPEN: u32 = (SLOTS as u32 + 2).next_power_of_two();
    const HOLDERS: u32 = Self::OPEN - 1;
    const GENERATION: u32 = 2 * Self::OPEN;

    pub const fn new() -> Self {
        const { assert!(SLOTS <= HandleKind::MOST_SLOTS) };
        Self(
            [const { Slot { state: AtomicU32::new(0), value: AtomicPtr::new(ptr::null_mut()) } };
                SLOTS],
        )
    }

    pub fn insert(&self, value: Box<T>) -> Result<u64, WendwayStatus> {
        // A slot whose generations have run out is retired, so that no handle ever comes back.
        let claim = |state: u32| {
            state.checked_add(Self::GENERATION + 1).filter(|_| state & Self::HOLDERS == 0)
        };
        for (slot, index) in self.0.iter().zip(0..) {
            if let Ok(old) = slot.state.fetch_update(Acquire, Relaxed, claim) {
                let name = (old + Self::GENERATION) | Self::OPEN;
                slot.value.store(Box::into_raw(value), Relaxed);
                slot.state.store(name + 1, Release);
                return Ok(HandleKind::SharedMap.join(name, index));
            }
        }
        Err(WendwayStatus::OutOfMemory)
    }

    pub fn with<R>(&self, handle: u64, read: impl FnOnce(&T) -> R) -> Result<R, WendwayStatus> {
        let has_room = |state: u32| state & Self::HOLDERS < Self::HOLDERS;
        let hold = self.hold(handle, |state| has_room(state).then(|| state + 1))?;
        // SAFETY: a slot that is held has a box, which nothing writes.
        Ok(read(unsafe { &*hold.slot.value.load(Relaxed) }))
    }

    /// Makes a handle stale. The value is freed now, or by the last thread that is still reading it.
    pub fn remove(&self, handle: u64) -> Result<(), WendwayStatus> {
        self.hold(handle, |state| Some(state & !Self::OPEN)).map(drop)
    }

    /// `change` must count one more holder, or take over the hold that the handle has.
    fn hold(
        &self,
        handle: u64,
        change: impl Fn(u32) -> Option<u32>,
    ) -> Result<Hold<'_, T>, WendwayStatus> {
        let (name, slot) = HandleKind::SharedMap.split(handle, &self.0)?;
        let is_named = |state: u32| state & Self::OPEN != 0 && state & !Self::HOLDERS == name;
        match slot.state.fetch_update(Acquire, Relaxed, |old| change(old).filter(|_| is_named(old)))
        {
            Ok(_) => Ok(Hold { slot, holders: Self::HOLDERS }),
            Err(found) if is_named(found) => Err(WendwayStatus::Busy),
            Err(_) => Err(WendwayStatus::StaleHandle),
        }
    }
}

/// Keeps a slot's value alive.
struct Hold<'a, T> {
    slot: &'a Slot<T>,
    /// The bits of the slot's state that count its holders.
    holders: u32,
}

impl<T> Drop for Hold<'_, T> {
    fn drop(&mut self) {
        // The pointer is read first, since a slot with no holders can be given a new value at once.
        let value = self.slot.value.load(Relaxed);
        if self.slot.state.fetch_sub(1, AcqRel) & self.holders == 1 {
            // SAFETY: the pointer came from a box, and this was its last holder.
            drop(unsafe { Box::from_raw(value) });
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::sync::Arc;

    use super::*;
    use WendwayStatus::{OutOfMemory, StaleHandle};

    #[test]
    fn a_value_that_is_removed_lasts_until_its_last_reader_is_done() {
        let (table, value) = (SharedTable::<Arc<u8>, 1>::new(), Arc::new(7));
        let old = table.insert(Box::new(value.clone())).unwrap();
        let read = table.with(old, |seen| {
            assert_eq!(table.with(old, |seen| **seen), Ok(7));
            assert_eq!([table.remove(old), table.remove(old)], [Ok(()), Err(StaleHandle)]);
            assert_eq!(table.with(old, |_| ()), Err(StaleHandle));
            assert_eq!(table.insert(Box::new(Arc::new(8))), Err(OutOfMemory));
            Arc::strong_count(seen)
        });
        assert_eq!((read, Arc::strong_count(&value)), (Ok(2), 1));

        let new = table.insert(Box::new(value)).unwrap();
        for forged in (0..64).map(|bit| new ^ 1 << bit).chain([0, old]) {
            assert_eq!(table.with(forged, |_| ()), Err(StaleHandle));
            assert_eq!(table.remove(forged), Err(StaleHandle));
        }
        assert_eq!(table.remove(new), Ok(()));
    }

    #[test]
    fn a_slot_is_retired_rather_than_repeat_a_handle() {
        type Small = SharedTable<(), 1>;
        let table = Small::new();
        table.0[0].state.store(0_u32.wrapping_sub(2 * Small::GENERATION), Relaxed);
        let last = table.insert(Box::new(())).unwrap();
        assert!(last < 1 << 53 && table.remove(last).is_ok());
        assert_eq!(table.insert(Box::new(())), Err(OutOfMemory));
    }
}
