//! Node stores: what a search remembers about the nodes that it has reached.

mod dense;
mod hashed;

pub use dense::{DenseRecord, DenseStore};
pub use hashed::{HashedRecord, HashedStore};

use crate::Graph;
use crate::open::Popped;
use crate::slot::Slot;

/// A store's answer when it is offered a path to a node.
#[derive(Clone, Copy, Debug)]
pub enum Offer<C> {
    /// The store already has a path to the node that is at least as cheap.
    Skip,
    /// The node has not been reached before.
    New(Slot),
    /// The node is open, and the offered path is cheaper. The cost is the node's old G.
    Better(Slot, C),
    /// The node is closed, but the offered path is cheaper, so the node must be opened again.
    Reopen(Slot),
    /// There is no room for the node.
    Full,
}

/// How a node was reached.
#[derive(Clone, Copy, Debug)]
pub struct Arrival<C> {
    /// The cost from the start.
    pub g: C,
    /// The slot of the previous node on the path. A start node is its own parent.
    pub parent: Slot,
    /// The label of the edge from the parent.
    pub label: u8,
}

/// A node that has been taken from the open list and closed, and is about to be expanded.
#[derive(Clone, Copy, Debug)]
pub struct Settled<N, C> {
    /// The node.
    pub node: N,
    /// The node's cost from the start.
    pub g: C,
    /// The label of the edge by which the node was reached.
    pub label: u8,
}

/// All that a [`Readable`] store keeps about a node.
#[derive(Clone, Copy, Debug)]
pub struct Visit<N, C> {
    /// The node.
    pub node: N,
    /// The last step, and the cost, of the cheapest path to the node so far.
    pub arrival: Arrival<C>,
    /// Whether the node has been closed since its `arrival` was recorded.
    pub closed: bool,
}

/// What the A* loop needs from a store. The store compares costs itself, so it need not keep every
/// bit of G.
pub trait Store<G: Graph + ?Sized> {
    /// Whether a closed node can be opened again when a cheaper path to it is found.
    const REOPENS: bool;
    /// Whether a path can be traced from a node that is still open.
    const TRACES_OPEN_NODES: bool;

    /// Forgets every node.
    fn clear(&mut self, graph: &G);

    /// Whether a search may start at `node`, which the graph says that it contains.
    fn admits(&self, _graph: &G, _node: G::Node) -> bool {
        true
    }

    /// Compares a path to `node` that costs `g` with the best so far. The store does not change
    /// until [`record`](Self::record) is called.
    fn offer(&self, graph: &G, node: G::Node, g: G::Cost) -> Offer<G::Cost>;

    /// Keeps the path that was just [offered](Self::offer), in the slot that the offer named, and
    /// marks the node open.
    fn record(&mut self, slot: Slot, node: G::Node, arrival: Arrival<G::Cost>);

    /// The node in `slot` and its G, if that node is open. Only a store that reopens nodes needs
    /// this method, which is used to find an open list's outdated entries.
    fn waiting(&self, _graph: &G, _slot: Slot) -> Option<(G::Node, G::Cost)> {
        None
    }

    /// Closes a node that was taken from the open list. A store that does not keep G works it out
    /// from F and `estimate`. Returns `None` if the entry is outdated, because the node is already
    /// closed.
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

/// The answer to an offer of a path that costs `g`, to a node whose best path so far costs `known`.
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
