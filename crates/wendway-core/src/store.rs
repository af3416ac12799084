//! Node stores: what a search remembers about the nodes that it has reached.

mod dense;
mod hashed;

pub use dense::{DenseRecord, DenseStore};
pub use hashed::{HashedRecord, HashedStore};

use crate::Graph;
use crate::open::Popped;

/// A store's name for a reached node, good for one search. Open lists hold slots, not nodes.
pub type Slot = u32;

/// A store's verdict on a way to a node.
#[derive(Clone, Copy, Debug)]
pub enum Offer<C> {
    /// A way at least as cheap is known.
    Skip,
    /// The node has not been reached before.
    New(Slot),
    /// The node is open, with this dearer G.
    Better(Slot, C),
    /// The node is closed, with a dearer G.
    Reopen(Slot),
    /// There is no room for the node.
    Full,
}

/// How a node was reached.
#[derive(Clone, Copy, Debug)]
pub struct Arrival<C> {
    /// The cost from the start.
    pub g: C,
    /// The node before; a start is its own parent.
    pub parent: Slot,
    /// The label of the edge from the parent.
    pub label: u8,
}

/// A node whose turn has come.
#[derive(Clone, Copy, Debug)]
pub struct Settled<N, C> {
    /// The node.
    pub node: N,
    /// Its cost from the start.
    pub g: C,
    /// The label of the edge by which it was reached.
    pub label: u8,
}

/// All that a [`Readable`] store keeps about a node.
#[derive(Clone, Copy, Debug)]
pub struct Visit<N, C> {
    /// The node.
    pub node: N,
    /// The best way found to it.
    pub arrival: Arrival<C>,
    /// Whether it has been settled since that way was found.
    pub closed: bool,
}

/// What the loop asks of a store. The store compares costs itself, so it need not keep all of G.
pub trait Store<G: Graph + ?Sized> {
    /// Whether a closed node can take a cheaper way and open again.
    const REOPENS: bool;
    /// Whether a path can be traced from a node that is still open.
    const TRACES_OPEN_NODES: bool;

    /// Forgets every node.
    fn clear(&mut self, graph: &G);

    /// Whether a search may start at `node`, which the graph says that it contains.
    fn admits(&self, _graph: &G, _node: G::Node) -> bool {
        true
    }

    /// Judges a way to `node` that costs `g`. Nothing changes until [`record`](Self::record).
    fn offer(&self, graph: &G, node: G::Node, g: G::Cost) -> Offer<G::Cost>;

    /// Keeps the way just offered, in the slot that the offer named, and marks the node open.
    fn record(&mut self, slot: Slot, node: G::Node, arrival: Arrival<G::Cost>);

    /// For a store that reopens: the node in this slot and its G, if it is open.
    fn waiting(&self, _graph: &G, _slot: Slot) -> Option<(G::Node, G::Cost)> {
        None
    }

    /// Closes a node taken from the open list. A store without G works it out from F and
    /// `estimate`. `None` means that the entry is stale.
    fn settle(
        &mut self,
        graph: &G,
        popped: Popped<G::Cost>,
        estimate: impl FnOnce(G::Node) -> G::Cost,
    ) -> Option<Settled<G::Node, G::Cost>>;
}

/// A store that keeps G and the parent of every reached node.
pub trait Readable<G: Graph + ?Sized>: Store<G> {
    /// The slot of `node`, if this search has reached it.
    fn find(&self, graph: &G, node: G::Node) -> Option<Slot>;

    /// What is kept in a slot that this search has filled.
    fn visit(&self, graph: &G, slot: Slot) -> Option<Visit<G::Node, G::Cost>>;
}

/// The verdict on a way that costs `g`, to a node already reached for `known`.
#[inline]
pub fn compare<C: Ord>(slot: Slot, g: C, known: C, closed: bool) -> Offer<C> {
    if g >= known {
        Offer::Skip
    } else if closed {
        Offer::Reopen(slot)
    } else {
        Offer::Better(slot, known)
    }
}
