//! Generational handles, and the tables that they index.

use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::{AtomicU32, Ordering};

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::digest::PORTABLE_BITS;
use crate::error::{no_memory, sound};
use crate::{Error, ErrorKind, Result};

// A handle holds, from the lowest bit: the index, the generation, the navigator's tag, and three bits
// for the type. That makes 53 bits.
const INDEX_BITS: u32 = 20;
const GENERATION_BITS: u32 = PORTABLE_BITS - INDEX_BITS;
const TAG_BITS: u32 = 14;
/// The most values that a table holds.
pub(crate) const MOST_PLACES: usize = 1 << INDEX_BITS;

pub(crate) trait Handle: Copy + Eq {
    const TYPE: u64;
    const STALE: &str;
    fn wrap(bits: u64) -> Self;
    fn bits(self) -> u64;

    /// Whether the handle's place may be used again. A place whose generations have run out is retired,
    /// so that no handle ever comes back.
    fn has_successor(self) -> bool {
        !((self.bits() >> INDEX_BITS) + 1).is_multiple_of(1 << GENERATION_BITS)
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
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename = "Handle")]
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
    DiscId = 4, "a disc", "it may have been removed, with its map or alone";
    ShapeId = 5, "an obstacle or an area", "it may have been removed, with its map or alone";
    LinkId = 6, "a link", "it may have been removed, with its map or alone";
}

/// A tag for a new navigator's handles, which the last 16,383 navigators did not have.
pub(crate) fn fresh_tag() -> u32 {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    take_next(&COUNT) % (1 << TAG_BITS)
}

/// Adds one to a count that threads may share, and returns the old value.
#[inline]
pub(crate) fn take_next(count: &AtomicU32) -> u32 {
    #[cfg(not(target_has_atomic = "32"))]
    {
        let old = count.load(Ordering::Relaxed);
        count.store(old.wrapping_add(1), Ordering::Relaxed);
        old
    }
    #[cfg(target_has_atomic = "32")]
    count.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Table<H, T> {
    /// For each slot, its latest handle and the value that the handle names.
    #[serde(deserialize_with = "read_slots")]
    #[serde(bound(deserialize = "H: Handle + Deserialize<'de>, T: Deserialize<'de>"))]
    slots: Vec<(H, Option<T>)>,
    free: Vec<u32>,
    #[serde(skip)]
    count: usize,
    #[serde(skip)]
    tag: u32,
}

impl<H: Handle, T> Table<H, T> {
    pub fn new(tag: u32) -> Self {
        Self { slots: Vec::new(), free: Vec::new(), count: 0, tag }
    }

    /// Checks a table that has been read from a saved game, and works out what is not saved.
    pub fn revive(&mut self, tag: u32) -> Result<()> {
        (self.tag, self.count) = (tag, self.iter().count());
        let is_own = |slot: &(H, _)| slot.0.bits() >> PORTABLE_BITS == self.owner();
        let vacant = self.slots.iter().filter(|slot| slot.1.is_none() && slot.0.has_successor());
        let mut free = self.free.clone();
        free.sort_unstable();
        let lists_vacant = vacant.map(|slot| slot.0.index() as u32).eq(free);
        let is_sound = tag >> TAG_BITS == 0 && self.slots.iter().all(is_own);
        sound(is_sound && lists_vacant, "its handles")
    }

    pub fn tag(&self) -> u32 {
        self.tag
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn insert(&mut self, value: T) -> Result<H> {
        let index = self.free.pop().map_or_else(|| self.grow(), |index| Ok(index as usize))?;
        let slot = &mut self.slots[index];
        *slot = (H::wrap(slot.0.bits() + (1 << INDEX_BITS)), Some(value));
        self.count += 1;
        Ok(slot.0)
    }

    pub fn remove(&mut self, handle: H) -> Result<T> {
        let value = self.slot(handle).and_then(Option::take).ok_or_else(stale::<H>)?;
        if handle.has_successor() {
            self.free.push(handle.index() as u32);
        }
        self.count -= 1;
        Ok(value)
    }

    #[inline]
    pub fn get(&self, handle: H) -> Result<&T> {
        let slot = self.slots.get(handle.index()).filter(|slot| slot.0 == handle);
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
        self.slots.get_mut(index).and_then(|(handle, value)| Some((*handle, value.as_mut()?)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (H, &T)> {
        self.slots.iter().filter_map(|(handle, value)| Some((*handle, value.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (H, &mut T)> {
        self.slots.iter_mut().filter_map(|(handle, value)| Some((*handle, value.as_mut()?)))
    }

    /// The handles of the values that pass a test.
    pub fn select(&self, mut test: impl FnMut(&T) -> bool) -> Vec<H> {
        self.iter().filter(|(_, value)| test(value)).map(|(handle, _)| handle).collect()
    }

    #[inline]
    fn slot(&mut self, handle: H) -> Option<&mut Option<T>> {
        let slot = self.slots.get_mut(handle.index()).filter(|slot| slot.0 == handle);
        slot.map(|slot| &mut slot.1)
    }

    fn grow(&mut self) -> Result<usize> {
        let index = self.slots.len();
        if index == MOST_PLACES {
            let limit = "a navigator holds at most 1,048,576 each of maps, agents, requests, flow fields, discs, shapes and links";
            return Err(Error::new(ErrorKind::OutOfMemory, limit));
        }
        self.slots.try_reserve(1).and(self.free.try_reserve(index + 1)).map_err(no_memory)?;
        self.slots.push((H::wrap(self.owner() << PORTABLE_BITS | index as u64), None));
        Ok(index)
    }

    /// The bits that all the table's handles share.
    fn owner(&self) -> u64 {
        H::TYPE << TAG_BITS | u64::from(self.tag)
    }
}

/// Reads a table's slots. An empty slot takes far more memory than bytes, so this stops at the first that
/// is out of place, and does not abort if memory runs out.
fn read_slots<'de, D, H, T>(deserializer: D) -> Result<Vec<(H, Option<T>)>, D::Error>
where
    D: Deserializer<'de>,
    H: Handle + Deserialize<'de>,
    T: Deserialize<'de>,
{
    struct Slots<H, T>(Vec<(H, Option<T>)>);

    impl<'de, H: Handle + Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for Slots<H, T> {
        type Value = Vec<(H, Option<T>)>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("slots")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self::Value, A::Error> {
            while let Some(slot) = list.next_element::<(H, _)>()? {
                if slot.0.index() != self.0.len() || self.0.try_reserve(1).is_err() {
                    return Err(de::Error::invalid_length(self.0.len(), &self));
                }
                self.0.push(slot);
            }
            Ok(self.0)
        }
    }

    deserializer.deserialize_seq(Slots(Vec::new()))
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
