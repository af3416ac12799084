//! A priority queue for many cells that share few keys.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::GridError;
use crate::memory::{copied, push};

/// The position of no entry.
const NONE: u32 = u32::MAX;
/// The base-2 logarithm of how many lists can be appended to at one time.
const TAIL_BITS: u32 = 7;

#[derive(Clone, Copy, Debug)]
struct Entry {
    cell: u32,
    next: u32,
}

/// A heap of first-in, first-out lists, each of cells with one key. It is nearly as fast as a ring of
/// buckets, but takes keys in any order, as edits produce them. A cell may be in it more than once.
#[derive(Clone, Debug)]
pub(super) struct Queue {
    /// Each list's key in the high half, and the position of its first entry in the low half.
    lists: BinaryHeap<Reverse<u64>>,
    /// The key and last entry of recent lists, by a hash of the key. A key that is not here starts a
    /// new list.
    tails: [(u32, u32); 1 << TAIL_BITS],
    entries: Vec<Entry>,
    /// The first of the list of unused entries.
    free: u32,
    len: usize,
}

impl Default for Queue {
    fn default() -> Self {
        let tails = [(0, NONE); 1 << TAIL_BITS];
        Self { lists: BinaryHeap::new(), tails, entries: Vec::new(), free: NONE, len: 0 }
    }
}

impl Queue {
    pub fn try_clone(&self) -> Result<Self, GridError> {
        let mut lists = BinaryHeap::new();
        lists.try_reserve(self.lists.len()).map_err(|_| GridError::OutOfMemory)?;
        self.lists.iter().for_each(|&list| lists.push(list));
        Ok(Self { lists, entries: copied(&self.entries)?, ..*self })
    }

    pub fn clear(&mut self) {
        self.lists.clear();
        self.entries.clear();
        self.tails.fill((0, NONE));
        (self.free, self.len) = (NONE, 0);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn least_key(&self) -> Option<u32> {
        self.lists.peek().map(|list| (list.0 >> 32) as u32)
    }

    pub fn push(&mut self, key: u32, cell: u32) -> Result<(), GridError> {
        let (entry, mut at) = (Entry { cell, next: NONE }, self.free);
        if let Some(unused) = self.entries.get_mut(at as usize) {
            self.free = core::mem::replace(unused, entry).next;
        } else {
            at = self.entries.len() as u32;
            push(&mut self.entries, entry)?;
        }
        let (tail_key, tail) = core::mem::replace(&mut self.tails[hash(key)], (key, at));
        if tail_key == key && tail != NONE {
            self.entries[tail as usize].next = at;
        } else {
            self.lists.try_reserve(1).map_err(|_| GridError::OutOfMemory)?;
            self.lists.push(Reverse(u64::from(key) << 32 | u64::from(at)));
        }
        self.len += 1;
        Ok(())
    }

    /// Removes a cell with the least key, and returns the key and the cell.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, u32)> {
        let Reverse(list) = *self.lists.peek()?;
        let (key, at) = ((list >> 32) as u32, list as u32);
        let Entry { cell, next } = self.entries[at as usize];
        if next == NONE {
            self.lists.pop();
            if self.tails[hash(key)].1 == at {
                self.tails[hash(key)].1 = NONE;
            }
        } else {
            self.lists.peek_mut()?.0 = u64::from(key) << 32 | u64::from(next);
        }
        self.entries[at as usize].next = core::mem::replace(&mut self.free, at);
        self.len -= 1;
        Some((key, cell))
    }
}

/// Fibonacci hashing, which spreads evenly spaced keys evenly.
#[inline]
fn hash(key: u32) -> usize {
    (key.wrapping_mul(0x9E37_79B9) >> (32 - TAIL_BITS)) as usize
}
