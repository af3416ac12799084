//! A fixed pool of records, found by hashing the node.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::{Arrival, Offer, Readable, Settled, Store, Visit, compare};
use crate::open::Popped;
use crate::slot::Slot;
use crate::{Cost, Graph};

/// Room for one node in a [`HashedStore`].
#[derive(Clone, Copy, Debug)]
pub struct HashedRecord<N, C> {
    node: Option<N>,
    arrival: Arrival<C>,
    closed: bool,
    /// The number of the hash chain that this record's node is on.
    chain: u32,
    /// The next record on the same chain. The last record of a chain points to itself.
    next: Slot,
    /// The first record of the chain whose number is this record's index. The records double as the
    /// hash table, so this field has nothing to do with this record's own node.
    head: Slot,
}

impl<N, C: Cost> HashedRecord<N, C> {
    /// An unused record.
    pub const EMPTY: Self = Self {
        node: None,
        arrival: Arrival { g: C::ZERO, parent: 0, label: 0 },
        closed: false,
        chain: 0,
        next: 0,
        head: 0,
    };
}

/// A small pool of nodes over a graph of any size, even an endless one.
///
/// Every record can be used, and records fill in the order that nodes are reached, so no result
/// depends on hash values. A search that needs more is [`OutOfNodes`](crate::Status::OutOfNodes).
#[derive(Clone, Debug)]
pub struct HashedStore<N, C, Records> {
    used: u32,
    records: Records,
    contents: PhantomData<(N, C)>,
}

impl<N, C, Records> HashedStore<N, C, Records>
where
    N: Copy + Eq + Hash,
    C: Cost,
    Records: AsRef<[HashedRecord<N, C>]> + AsMut<[HashedRecord<N, C>]>,
{
    /// A store over `records`: an array, a slice, a boxed slice or a `Vec`, new or used.
    pub const fn new(records: Records) -> Self {
        Self { used: 0, records, contents: PhantomData }
    }

    fn capacity(&self) -> u32 {
        u32::try_from(self.records.as_ref().len()).unwrap_or(u32::MAX)
    }

    fn get(&self, slot: Slot) -> Option<&HashedRecord<N, C>> {
        self.records.as_ref().get(slot as usize)
    }

    fn chain_of(&self, node: N) -> u32 {
        let mut hasher = MultiplicativeHasher(0);
        node.hash(&mut hasher);
        ((hasher.finish() * u64::from(self.capacity())) >> 32) as u32
    }

    /// The first record of a chain, or `None` if the chain is empty.
    ///
    /// A head left by an earlier search points past the used records or into another chain. Both
    /// cases are detected here, so a new search need not wipe the heads.
    fn head(&self, chain: u32) -> Option<Slot> {
        let head = self.get(chain)?.head;
        (head < self.used && self.get(head)?.chain == chain).then_some(head)
    }

    fn look_up(&self, node: N) -> Option<(Slot, &HashedRecord<N, C>)> {
        let mut slot = self.head(self.chain_of(node))?;
        loop {
            let record = self.get(slot)?;
            if record.node == Some(node) {
                return Some((slot, record));
            }
            if record.next == slot {
                return None;
            }
            slot = record.next;
        }
    }

    /// Puts `node` in `slot`, which is the first unused record, and at the front of its chain.
    fn insert(&mut self, slot: Slot, node: N) {
        let chain = self.chain_of(node);
        let next = self.head(chain).unwrap_or(slot);
        if let Some(record) = self.records.as_mut().get_mut(slot as usize) {
            (record.node, record.chain, record.next) = (Some(node), chain, next);
        }
        if let Some(record) = self.records.as_mut().get_mut(chain as usize) {
            record.head = slot;
        }
        self.used += 1;
    }
}

impl<G, Records> Store<G> for HashedStore<G::Node, G::Cost, Records>
where
    G: Graph<Node: Hash> + ?Sized,
    Records: AsRef<[HashedRecord<G::Node, G::Cost>]> + AsMut<[HashedRecord<G::Node, G::Cost>]>,
{
    const REOPENS: bool = true;
    const TRACES_OPEN_NODES: bool = true;

    fn clear(&mut self, _: &G) {
        self.used = 0;
    }

    #[inline]
    fn offer(&self, _: &G, node: G::Node, g: G::Cost) -> Offer<G::Cost> {
        match self.look_up(node) {
            Some((slot, record)) => compare(slot, g, record.arrival.g, record.closed),
            None if self.used < self.capacity() => Offer::New(self.used),
            None => Offer::Full,
        }
    }

    #[inline]
    fn record(&mut self, slot: Slot, node: G::Node, arrival: Arrival<G::Cost>) {
        debug_assert!(
            slot <= self.used && slot < self.capacity(),
            "the slot must come from an offer"
        );
        if slot == self.used {
            self.insert(slot, node);
        }
        if let Some(record) = self.records.as_mut().get_mut(slot as usize) {
            (record.arrival, record.closed) = (arrival, false);
        }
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
        debug_assert!(popped.slot < self.used, "the open list holds a node of an earlier search");
        let record =
            self.records.as_mut().get_mut(popped.slot as usize).filter(|record| !record.closed)?;
        record.closed = true;
        Some(Settled { node: record.node?, g: record.arrival.g, label: record.arrival.label })
    }
}

impl<G, Records> Readable<G> for HashedStore<G::Node, G::Cost, Records>
where
    G: Graph<Node: Hash> + ?Sized,
    Records: AsRef<[HashedRecord<G::Node, G::Cost>]> + AsMut<[HashedRecord<G::Node, G::Cost>]>,
{
    fn find(&self, _: &G, node: G::Node) -> Option<Slot> {
        self.look_up(node).map(|(slot, _)| slot)
    }

    fn visit(&self, _: &G, slot: Slot) -> Option<Visit<G::Node, G::Cost>> {
        let record = self.get(slot)?;
        Some(Visit { node: record.node?, arrival: record.arrival, closed: record.closed })
    }
}

/// Multiplicative hashing in 32 bits, which small processors do in one instruction. The high bits
/// are the well-mixed ones, and they pick the chain.
struct MultiplicativeHasher(u32);

impl Hasher for MultiplicativeHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(4) {
            self.write_u32(chunk.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)));
        }
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.0 = (self.0.rotate_left(15) ^ word).wrapping_mul(0x9E37_79B1);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.into()
    }
}
