//! Open lists: the reached nodes that wait for their turn.

mod heap;
mod ring;

pub use heap::{Heap, HeapRecord};
pub use ring::{BucketRecord, BucketRing};

use crate::Cost;
use crate::store::Slot;

/// A node on its way into the list.
#[derive(Clone, Copy, Debug)]
pub struct Entry<C> {
    /// The store's name for the node.
    pub slot: Slot,
    /// G + H.
    pub f: C,
    /// The estimate, for breaking ties.
    pub h: C,
    /// The edge's label, for a list whose store has no room for it.
    pub label: u8,
}

/// A node on its way out.
#[derive(Clone, Copy, Debug)]
pub struct Popped<C> {
    /// The store's name for the node.
    pub slot: Slot,
    /// G + H.
    pub f: C,
    /// The entry's label, or 0 from a list that leaves labels to the store.
    pub label: u8,
}

/// The list has no room for an entry.
#[derive(Clone, Copy, Debug)]
pub struct Full;

/// What the loop asks of an open list.
pub trait OpenList {
    /// The type of F.
    type Cost: Cost;

    /// Whether [`pop`](Self::pop) always gives the lowest F. If not, the store must reopen nodes.
    const EXACT: bool;

    /// Empties the list.
    fn clear(&mut self);

    /// Adds an entry. If its slot is open already, `old_f` is the F of the dearer entry that it
    /// replaces. The list may keep that one: the store will find it stale. A list that is not exact
    /// may have given it out already.
    fn push(&mut self, entry: Entry<Self::Cost>, old_f: Option<Self::Cost>) -> Result<(), Full>;

    /// For a list that is not exact: drops the outdated entries that it has kept.
    fn purge(&mut self, _is_live: impl Fn(Slot, Self::Cost) -> bool) {}

    /// Takes out the next entry.
    fn pop(&mut self) -> Option<Popped<Self::Cost>>;

    /// For a list that is not exact: a rank that no path through the entry last popped, or any
    /// that remains, can cost less than.
    fn lower_bound(&self) -> u64 {
        0
    }
}
