//! What a search remembers about the cells that it has reached.

use alloc::boxed::Box;

use wendway_core::FixedCapacity;
use wendway_core::internal::{
    Arrival, Offer, Popped, Readable, Settled, Slot, Store, Visit, compare,
};

use super::pages::Pages;
use crate::GridError;
use crate::memory::filled;

// A record's tag holds, from the low bits up: the edge's label (8 bits), the closed flag, and the
// stamp of the search that wrote the record.
const CLOSED: u32 = 1 << 8;
const STAMP_STEP: u32 = 1 << 9;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    g: u32,
    tag: u32,
    parent: Slot,
}

/// A store whose slots are the cells' indices. Its records are either all in one dense array, or all in
/// pages, and the other of the two is empty.
///
/// So one compiled loop serves both. The bounds check that the array needs anyway is what leads to the
/// pages, which therefore add no work to a dense store's search.
#[derive(Clone, Debug)]
pub(crate) struct CellStore {
    /// The current search's stamp, which is above the tag of every dense record that it has not written.
    stamp: u32,
    dense: Box<[Record]>,
    pages: Pages<Record>,
}

impl CellStore {
    pub fn new(cells: usize, is_paged: bool) -> Result<Self, GridError> {
        let (dense, paged) = if is_paged { (0, cells) } else { (cells, 0) };
        Ok(Self { stamp: 0, dense: filled(Record::default(), dense)?, pages: Pages::new(paged)? })
    }

    /// Whether a record was lost for lack of memory. The search then expands nothing more.
    #[inline]
    pub fn has_failed(&self) -> bool {
        self.pages.has_failed
    }

    /// The record of a cell that the current search has reached.
    #[inline(always)]
    fn get(&self, index: usize) -> Option<&Record> {
        match self.dense.get(index) {
            Some(record) => (record.tag >= self.stamp).then_some(record),
            None => self.pages.get(index),
        }
    }
}

impl<G: FixedCapacity<Cost = u32>> Store<G> for CellStore {
    const REOPENS: bool = true;
    const TRACES_OPEN_NODES: bool = true;

    #[inline]
    fn clear(&mut self, _: &G) {
        self.pages.clear();
        // The stamps run out once in eight million searches.
        self.stamp = self.stamp.checked_add(STAMP_STEP).unwrap_or_else(|| {
            self.dense.fill(Record::default());
            STAMP_STEP
        });
    }

    #[inline]
    fn admits(&self, graph: &G, node: G::Node) -> bool {
        graph.index(node) < graph.capacity()
    }

    #[inline(always)]
    fn offer(&self, graph: &G, node: G::Node, g: u32) -> Offer<u32> {
        let index = graph.index(node);
        match self.get(index) {
            Some(record) => compare(index as Slot, g, record.g, record.tag & CLOSED != 0),
            None => Offer::New(index as Slot),
        }
    }

    #[inline(always)]
    fn record(&mut self, slot: Slot, _: G::Node, Arrival { g, parent, label }: Arrival<u32>) {
        let record = Record { g, tag: self.stamp | u32::from(label), parent };
        match self.dense.get_mut(slot as usize) {
            Some(dense) => *dense = record,
            None => self.pages.set(slot as usize, record),
        }
    }

    fn waiting(&self, graph: &G, slot: Slot) -> Option<(G::Node, u32)> {
        let record = self.get(slot as usize).filter(|record| record.tag & CLOSED == 0)?;
        Some((graph.node(slot as usize), record.g))
    }

    #[inline(always)]
    fn settle(
        &mut self,
        graph: &G,
        popped: Popped<u32>,
        _: impl FnOnce(G::Node) -> u32,
    ) -> Option<Settled<G::Node, u32>> {
        let index = popped.slot as usize;
        let record = match self.dense.get_mut(index) {
            Some(record) => record,
            None => self.pages.get_mut(index)?,
        };
        debug_assert!(record.tag >= self.stamp, "the open list holds a cell of an earlier search");
        if record.tag & CLOSED != 0 {
            return None;
        }
        record.tag |= CLOSED;
        Some(Settled { node: graph.node(index), g: record.g, label: record.tag as u8 })
    }
}

impl<G: FixedCapacity<Cost = u32>> Readable<G> for CellStore {
    #[inline]
    fn find(&self, graph: &G, node: G::Node) -> Option<Slot> {
        let index = graph.index(node);
        self.get(index).map(|_| index as Slot)
    }

    #[inline]
    fn visit(&self, graph: &G, slot: Slot) -> Option<Visit<G::Node, u32>> {
        let &Record { g, tag, parent } = self.get(slot as usize)?;
        let arrival = Arrival { g, parent, label: tag as u8 };
        Some(Visit { node: graph.node(slot as usize), arrival, closed: tag & CLOSED != 0 })
    }
}
