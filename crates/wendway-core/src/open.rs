//! Open lists: priority queues of the nodes that have been reached but not yet expanded.

mod heap;
mod ring;

pub use heap::{Heap, HeapRecord};
pub use ring::{BucketRecord, BucketRing, RingRecords};

use crate::Cost;
use crate::slot::Slot;

/// What is pushed onto an open list.
#[derive(Clone, Copy, Debug)]
pub struct Entry<C> {
    /// The store's number for the node.
    pub slot: Slot,
    /// G + H.
    pub f: C,
    /// The estimate, for breaking ties.
    pub h: C,
    /// The label of the edge that reached the node. A list keeps it only if its store has no room
    /// for it.
    pub label: u8,
}

/// What is popped from an open list.
#[derive(Clone, Copy, Debug)]
pub struct Popped<C> {
    /// The store's number for the node.
    pub slot: Slot,
    /// G + H.
    pub f: C,
    /// The entry's label, or 0 from a list that leaves labels to the store.
    pub label: u8,
}

/// The list has no room for an entry.
#[derive(Clone, Copy, Debug)]
pub struct Full;

/// What the A* loop needs from an open list.
pub trait OpenList {
    /// The type of F.
    type Cost: Cost;

    /// Whether [`pop`](Self::pop) always gives the lowest F. If not, the store must reopen nodes.
    const EXACT: bool;

    /// Empties the list.
    fn clear(&mut self);

    /// Adds an entry.
    ///
    /// If the entry's node is already open, `old_f` is the higher F of the entry that this one
    /// replaces. The list may keep the old entry, since the store will recognise it as outdated. A
    /// list that is not exact may already have popped the old entry.
    fn push(&mut self, entry: Entry<Self::Cost>, old_f: Option<Self::Cost>) -> Result<(), Full>;

    /// For a list that is not exact: drops each entry for which `is_live`, given its slot and F, is
    /// false.
    fn purge(&mut self, _is_live: impl Fn(Slot, Self::Cost) -> bool) {}

    /// Takes out the next entry.
    fn pop(&mut self) -> Option<Popped<Self::Cost>>;

    /// For a list that is not exact: a lower bound on the cost, as a rank, of any path through the
    /// entry last popped or through an entry that remains.
    fn lower_bound(&self) -> u64 {
        0
    }
}
