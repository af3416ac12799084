//! A fixed pool of records, found by hashing the node.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::{Arrival, Offer, Readable, Settled, Slot, Store, Visit, compare};
use crate::open::Popped;
use crate::{Cost, Graph};

/// Room for one node in a [`HashedStore`].
#[derive(Clone, Copy, Debug)]
pub struct HashedRecord<N, C> {
    node: Option<N>,
    arrival: Arrival<C>,
    closed: bool,
    /// The chain that this record is on, and the record after it there (itself, at the end).
    chain: u32,
    next: Slot,
    /// The first record of the chain that has this record's number.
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
/// Every record can be used, and they fill in the order that nodes are reached, so no result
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
        let mut hasher = Mixer(0);
        node.hash(&mut hasher);
        ((hasher.finish() * u64::from(self.capacity())) >> 32) as u32
    }

    /// A head left by an earlier search points past the used records or into another chain, which
    /// is why a new search need not wipe the heads.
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
struct Mixer(u32);

impl Hasher for Mixer {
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
