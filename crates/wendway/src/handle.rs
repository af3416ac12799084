//! Generational handles, and the tables that they index.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicU32, Ordering};

use crate::error::no_memory;
use crate::{Error, ErrorKind, Result};

// A handle holds, from the lowest bit: the index, the generation, the navigator's tag, and two bits
// for the type. That makes 53 bits.
const INDEX_BITS: u32 = 20;
const GENERATION_BITS: u32 = 17;
const TAG_BITS: u32 = 14;

pub(crate) trait Handle: Copy {
    const TYPE: u64;
    const STALE: &str;
    fn wrap(bits: u64) -> Self;
    fn bits(self) -> u64;

    /// The handle's index and generation, which are the same in every navigator that has had the
    /// same calls.
    fn portable(self) -> u64 {
        self.bits() % (1 << (INDEX_BITS + GENERATION_BITS))
    }

    /// The handle's place in its table.
    #[inline]
    fn index(self) -> usize {
        (self.bits() % (1 << INDEX_BITS)) as usize
    }
}

macro_rules! handles {
    ($($name:ident = $type:literal, $what:literal, $stale:literal;)*) => {$(
        #[doc = concat!("Names ", $what, " in a [`Navigator`](crate::Navigator) and its clones.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u64);

        impl $name {
            /// The handle as a number from 1 to 2⁵³, which an `f64` holds exactly.
            pub fn to_bits(self) -> u64 {
                self.0
            }

            /// Undoes [`to_bits`](Self::to_bits). Any other number gives a stale handle.
            pub fn from_bits(bits: u64) -> Self {
                Self(bits)
            }
        }

        impl Handle for $name {
            const TYPE: u64 = $type;
            const STALE: &str = concat!("the handle is not of ", $what, " in this navigator; ", $stale);

            fn wrap(bits: u64) -> Self {
                Self(bits)
            }

            fn bits(self) -> u64 {
                self.0
            }
        }
    )*};
}

handles! {
    MapId = 0, "a map", "it may have been removed";
    AgentId = 1, "an agent", "it may have been removed, with its map or alone";
    RequestId = 2, "a path request", "it may have been answered or cancelled";
    FieldId = 3, "a flow field", "it may have been removed, with its map or alone";
}

/// A tag for a new navigator's handles, which the last 16,383 navigators did not have.
pub(crate) fn fresh_tag() -> u32 {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    #[cfg(target_has_atomic = "32")]
    let count = COUNT.fetch_add(1, Ordering::Relaxed);
    #[cfg(not(target_has_atomic = "32"))]
    let count = {
        let count = COUNT.load(Ordering::Relaxed);
        COUNT.store(count.wrapping_add(1), Ordering::Relaxed);
        count
    };
    count % (1 << TAG_BITS)
}

#[derive(Clone, Debug)]
pub(crate) struct Table<H, T> {
    /// For each slot, its latest handle and the value that the handle names.
    slots: Vec<(u64, Option<T>)>,
    free: Vec<u32>,
    count: usize,
    tag: u32,
    handle: PhantomData<H>,
}

impl<H: Handle, T> Table<H, T> {
    pub fn new(tag: u32) -> Self {
        Self { slots: Vec::new(), free: Vec::new(), count: 0, tag, handle: PhantomData }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn insert(&mut self, value: T) -> Result<H> {
        let index = self.free.pop().map_or_else(|| self.grow(), |index| Ok(index as usize))?;
        let slot = &mut self.slots[index];
        *slot = (slot.0 + (1 << INDEX_BITS), Some(value));
        self.count += 1;
        Ok(H::wrap(slot.0))
    }

    pub fn remove(&mut self, handle: H) -> Result<T> {
        let value = self.slot(handle).and_then(Option::take).ok_or_else(stale::<H>)?;
        // A slot whose generations have run out is retired, so that no handle ever comes back.
        if handle.portable() >> INDEX_BITS < (1 << GENERATION_BITS) - 1 {
            self.free.push(handle.index() as u32);
        }
        self.count -= 1;
        Ok(value)
    }

    #[inline]
    pub fn get(&self, handle: H) -> Result<&T> {
        let slot = self.slots.get(handle.index()).filter(|slot| slot.0 == handle.bits());
        slot.and_then(|slot| slot.1.as_ref()).ok_or_else(stale::<H>)
    }

    #[inline]
    pub fn get_mut(&mut self, handle: H) -> Result<&mut T> {
        self.slot(handle).and_then(Option::as_mut).ok_or_else(stale::<H>)
    }

    /// How many places the table has, used or free.
    pub fn places(&self) -> usize {
        self.slots.len()
    }

    /// The value in a place, with its handle.
    pub fn at_mut(&mut self, index: usize) -> Option<(H, &mut T)> {
        self.slots.get_mut(index).and_then(|(bits, value)| Some((H::wrap(*bits), value.as_mut()?)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (H, &T)> {
        self.slots.iter().filter_map(|(bits, value)| Some((H::wrap(*bits), value.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (H, &mut T)> {
        self.slots.iter_mut().filter_map(|(bits, value)| Some((H::wrap(*bits), value.as_mut()?)))
    }

    /// The handles of the values that pass a test.
    pub fn select(&self, mut test: impl FnMut(&T) -> bool) -> Vec<H> {
        self.iter().filter(|(_, value)| test(value)).map(|(handle, _)| handle).collect()
    }

    #[inline]
    fn slot(&mut self, handle: H) -> Option<&mut Option<T>> {
        let slot = self.slots.get_mut(handle.index()).filter(|slot| slot.0 == handle.bits());
        slot.map(|slot| &mut slot.1)
    }

    fn grow(&mut self) -> Result<usize> {
        let index = self.slots.len();
        if index == 1 << INDEX_BITS {
            let limit = "a navigator holds at most 1,048,576 each of maps, agents, requests and flow fields";
            return Err(Error::new(ErrorKind::OutOfMemory, limit));
        }
        self.slots.try_reserve(1).and(self.free.try_reserve(index + 1)).map_err(no_memory)?;
        let owner = H::TYPE << TAG_BITS | u64::from(self.tag);
        self.slots.push((owner << (INDEX_BITS + GENERATION_BITS) | index as u64, None));
        Ok(index)
    }
}

#[cold]
fn stale<H: Handle>() -> Error {
    Error::new(ErrorKind::StaleHandle, H::STALE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handle_never_comes_back_and_fits_in_53_bits() {
        let mut table = Table::<FieldId, ()>::new((1 << TAG_BITS) - 1);
        let mut seen = alloc::collections::BTreeSet::new();
        for _ in 0..(1 << GENERATION_BITS) + 9 {
            let handle = table.insert(()).unwrap();
            assert!(seen.insert(handle) && handle.to_bits() < 1 << 53);
            table.remove(handle).unwrap();
        }
        assert_eq!(table.slots.len(), 2);
    }
}
