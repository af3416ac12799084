//! Search memory that grows as it is needed, up to a limit.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use wendway_core::internal::{
    Arrival, Entry, Full, Offer, OpenList, Popped, Readable, Settled, Slot, Store, Visit, compare,
};
use wendway_core::{Cost, Graph, Heap, HeapRecord, Search};

/// What [`growable_search`] returns.
pub type GrowableSearch<N, C, T> = Search<GrowableStore<N, C>, GrowableHeap<C>, T>;

/// A search for a graph of any size, even an endless one. Its memory grows with the nodes that it
/// reaches and is kept for the next query. If the search would reach more than `limit` nodes, or
/// the allocator refuses, it ends as [`OutOfNodes`](wendway_core::Status::OutOfNodes).
///
/// ```
/// use wendway_core::{Edges, Graph, Status, To};
///
/// struct EvenNumbers;
/// impl Graph for EvenNumbers {
///     type Node = u64;
///     type Cost = u32;
///     fn successors(&self, number: u64, edges: &mut impl Edges<u64, u32>) {
///         edges.add(number + 2, 1);
///     }
/// }
///
/// let mut search = wendway_graph::growable_search(10_000);
/// assert_eq!(search.run(&EvenNumbers, 0, To(500))?, Status::Found);
/// assert_eq!(search.run(&EvenNumbers, 0, To(501))?, Status::OutOfNodes);
/// # Ok::<(), wendway_core::SearchError>(())
/// ```
pub const fn growable_search<N: Copy + Eq + Hash, C: Cost, T>(
    limit: u32,
) -> GrowableSearch<N, C, T> {
    Search::new(GrowableStore::new(limit), GrowableHeap::new())
}

/// A store that grows, up to a limit. Nodes are kept in the order reached, so no result depends on
/// hash values.
#[derive(Clone, Debug)]
pub struct GrowableStore<N, C> {
    /// The nodes that have been reached, indexed by slot.
    visits: Vec<Visit<N, C>>,
    /// The slot of each node in `visits`, found by the node's hash.
    slots: HashTable<Slot>,
    limit: u32,
    /// Whether one more node fits. Memory for it is reserved in advance, since [`Store::offer`]
    /// must say whether a node fits but cannot change the store.
    has_room: bool,
}

impl<N: Copy + Eq + Hash, C: Cost> GrowableStore<N, C> {
    /// An empty store that will hold at most `limit` nodes.
    pub const fn new(limit: u32) -> Self {
        Self { visits: Vec::new(), slots: HashTable::new(), limit, has_room: false }
    }

    #[inline]
    fn look_up(&self, node: N) -> Option<Slot> {
        self.slots.find(hash(node), |&slot| self.visits[slot as usize].node == node).copied()
    }

    #[inline]
    fn make_room(&mut self) {
        let Self { visits, slots, limit, has_room } = self;
        *has_room = visits.len() < *limit as usize
            && visits.try_reserve(1).is_ok()
            && slots.try_reserve(1, |&slot| hash(visits[slot as usize].node)).is_ok();
    }
}

#[inline]
fn hash(node: impl Hash) -> u64 {
    FixedState::default().hash_one(node)
}

impl<G: Graph<Node: Hash> + ?Sized> Store<G> for GrowableStore<G::Node, G::Cost> {
    const REOPENS: bool = true;
    const TRACES_OPEN_NODES: bool = true;

    fn clear(&mut self, _: &G) {
        // After one huge search, wiping the whole table would slow every small search that follows.
        // So a table that is nearly empty has its entries removed one by one.
        if self.visits.len() < self.slots.capacity() / 256 {
            for (slot, visit) in (0..).zip(&self.visits) {
                _ = self
                    .slots
                    .find_entry(hash(visit.node), |&other| other == slot)
                    .map(|entry| entry.remove());
            }
        } else {
            self.slots.clear();
        }
        self.visits.clear();
        self.make_room();
    }

    #[inline]
    fn offer(&self, _: &G, node: G::Node, g: G::Cost) -> Offer<G::Cost> {
        match self.look_up(node).map(|slot| (slot, &self.visits[slot as usize])) {
            Some((slot, visit)) => compare(slot, g, visit.arrival.g, visit.closed),
            None if self.has_room => Offer::New(self.visits.len() as Slot),
            None => Offer::Full,
        }
    }

    #[inline]
    fn record(&mut self, slot: Slot, node: G::Node, arrival: Arrival<G::Cost>) {
        let visit = Visit { node, arrival, closed: false };
        if let Some(known) = self.visits.get_mut(slot as usize) {
            return *known = visit;
        }
        debug_assert!(
            self.has_room && slot as usize == self.visits.len(),
            "the slot must come from an offer"
        );
        self.visits.push(visit);
        self.slots.insert_unique(hash(node), slot, |&slot| hash(self.visits[slot as usize].node));
        self.make_room();
    }

    fn waiting(&self, graph: &G, slot: Slot) -> Option<(G::Node, G::Cost)> {
        self.visit(graph, slot)
            .filter(|visit| !visit.closed)
            .map(|visit| (visit.node, visit.arrival.g))
    }

    #[inline]
    fn settle(
        &mut self,
        _: &G,
        popped: Popped<G::Cost>,
        _: impl FnOnce(G::Node) -> G::Cost,
    ) -> Option<Settled<G::Node, G::Cost>> {
        let visit = self.visits.get_mut(popped.slot as usize).filter(|visit| !visit.closed)?;
        visit.closed = true;
        Some(Settled { node: visit.node, g: visit.arrival.g, label: visit.arrival.label })
    }
}

impl<G: Graph<Node: Hash> + ?Sized> Readable<G> for GrowableStore<G::Node, G::Cost> {
    fn find(&self, _: &G, node: G::Node) -> Option<Slot> {
        self.look_up(node)
    }

    fn visit(&self, _: &G, slot: Slot) -> Option<Visit<G::Node, G::Cost>> {
        self.visits.get(slot as usize).copied()
    }
}

/// A [`Heap`] that grows with its store.
#[derive(Clone, Debug)]
pub struct GrowableHeap<C>(Heap<C, Vec<HeapRecord<C>>>);

impl<C: Cost> GrowableHeap<C> {
    /// An empty heap.
    pub const fn new() -> Self {
        Self(Heap::new(Vec::new()))
    }
}

impl<C: Cost> Default for GrowableHeap<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Cost> OpenList for GrowableHeap<C> {
    type Cost = C;
    const EXACT: bool = true;

    fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    fn push(&mut self, entry: Entry<C>, old_f: Option<C>) -> Result<(), Full> {
        let (records, needed) = (self.0.records_mut(), entry.slot as usize + 1);
        if records.len() < needed {
            records.try_reserve(needed - records.len()).map_err(|_| Full)?;
            records.resize(needed, HeapRecord::EMPTY);
        }
        self.0.push(entry, old_f)
    }

    #[inline]
    fn pop(&mut self) -> Option<Popped<C>> {
        self.0.pop()
    }
}
