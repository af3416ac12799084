//! A record for every node, found by index.

use core::marker::PhantomData;

use super::{Arrival, Offer, Readable, Settled, Store, Visit, compare};
use crate::open::Popped;
use crate::slot::Slot;
use crate::{Cost, FixedCapacity};

// A record's tag holds, from the low bits up: the edge's label (8 bits), the closed flag, and the
// stamp of the search that wrote the record.
const CLOSED: u32 = 1 << 8;
const STAMP_STEP: u32 = 1 << 9;

/// One node's share of a [`DenseStore`]: 12 bytes with 32-bit costs.
#[derive(Clone, Copy, Debug)]
pub struct DenseRecord<C> {
    g: C,
    tag: u32,
    parent: Slot,
}

impl<C: Cost> DenseRecord<C> {
    /// An unused record. All its bytes are zero.
    pub const EMPTY: Self = Self { g: C::ZERO, tag: 0, parent: 0 };
}

/// The fastest store: a record for each node of a [`FixedCapacity`] graph.
///
/// Each record carries the stamp (a generation number) of the search that wrote it, so a new search
/// need not wipe the records. They are wiped only for the first search, and when the stamps run
/// out, once in eight million searches.
///
/// With fewer records than the graph's capacity, a search that reaches a node beyond them is
/// [`OutOfNodes`](crate::Status::OutOfNodes).
#[derive(Clone, Debug)]
pub struct DenseStore<C, Records> {
    stamp: u32,
    records: Records,
    cost: PhantomData<C>,
}

impl<C: Cost, Records: AsRef<[DenseRecord<C>]> + AsMut<[DenseRecord<C>]>> DenseStore<C, Records> {
    /// A store over `records`: an array, a slice, a boxed slice or a `Vec`, new or used.
    pub const fn new(records: Records) -> Self {
        Self { stamp: 0, records, cost: PhantomData }
    }

    /// Whether the current search wrote `record`. That search's stamp is the highest yet, so the
    /// tags of older records compare below it.
    #[inline]
    fn is_current(&self, record: &DenseRecord<C>) -> bool {
        record.tag >= self.stamp
    }

    #[inline]
    fn slot(&self, index: usize) -> Option<(Slot, &DenseRecord<C>)> {
        Some((Slot::try_from(index).ok()?, self.records.as_ref().get(index)?))
    }
}

impl<G, Records> Store<G> for DenseStore<G::Cost, Records>
where
    G: FixedCapacity + ?Sized,
    Records: AsRef<[DenseRecord<G::Cost>]> + AsMut<[DenseRecord<G::Cost>]>,
{
    const REOPENS: bool = true;
    const TRACES_OPEN_NODES: bool = true;

    #[inline]
    fn clear(&mut self, _: &G) {
        self.stamp = self.stamp.checked_add(STAMP_STEP).unwrap_or(STAMP_STEP);
        if self.stamp == STAMP_STEP {
            self.records.as_mut().fill(DenseRecord::EMPTY);
        }
    }

    #[inline]
    fn admits(&self, graph: &G, node: G::Node) -> bool {
        graph.index(node) < graph.capacity()
    }

    #[inline]
    fn offer(&self, graph: &G, node: G::Node, g: G::Cost) -> Offer<G::Cost> {
        match self.slot(graph.index(node)) {
            Some((slot, record)) if self.is_current(record) => {
                compare(slot, g, record.g, record.tag & CLOSED != 0)
            }
            Some((slot, _)) => Offer::New(slot),
            None => Offer::Full,
        }
    }

    #[inline]
    fn record(&mut self, slot: Slot, _: G::Node, Arrival { g, parent, label }: Arrival<G::Cost>) {
        debug_assert!(
            (slot as usize) < self.records.as_ref().len(),
            "the slot must come from an offer"
        );
        if let Some(record) = self.records.as_mut().get_mut(slot as usize) {
            *record = DenseRecord { g, tag: self.stamp | u32::from(label), parent };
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
        graph: &G,
        popped: Popped<G::Cost>,
        _: impl FnOnce(G::Node) -> G::Cost,
    ) -> Option<Settled<G::Node, G::Cost>> {
        let index = popped.slot as usize;
        let record =
            self.records.as_mut().get_mut(index).filter(|record| record.tag & CLOSED == 0)?;
        debug_assert!(record.tag >= self.stamp, "the open list holds a node of an earlier search");
        record.tag |= CLOSED;
        Some(Settled { node: graph.node(index), g: record.g, label: record.tag as u8 })
    }
}

impl<G, Records> Readable<G> for DenseStore<G::Cost, Records>
where
    G: FixedCapacity + ?Sized,
    Records: AsRef<[DenseRecord<G::Cost>]> + AsMut<[DenseRecord<G::Cost>]>,
{
    fn find(&self, graph: &G, node: G::Node) -> Option<Slot> {
        let (slot, record) = self.slot(graph.index(node))?;
        self.is_current(record).then_some(slot)
    }

    #[inline]
    fn visit(&self, graph: &G, slot: Slot) -> Option<Visit<G::Node, G::Cost>> {
        let &DenseRecord { g, tag, parent } = self.records.as_ref().get(slot as usize)?;
        let arrival = Arrival { g, parent, label: tag as u8 };
        Some(Visit { node: graph.node(slot as usize), arrival, closed: tag & CLOSED != 0 })
    }
}
