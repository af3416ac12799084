//! The compact search's store, which has one byte for each cell, and the graph that it searches.

use crate::fixed::BitGridView;
use crate::open::Popped;
use crate::slot::Slot;
use crate::store::{Arrival, Offer, Settled, Store};
use crate::{Cell, Direction, Edges, Graph};

// A cell's byte is 0 until it is reached, then `OPEN` with its G modulo 128, and then `CLOSED` with
// the label of the step that reached it.
const OPEN: u8 = 0x80;
const CLOSED: u8 = 0x10;

/// Wiping this many cells takes about as long as an expansion.
const CELLS_WIPED_PER_UNIT: usize = 256;

/// The label of the step that reached a cell, given the cell's byte, or `None` if the cell is not
/// closed.
#[inline]
pub(super) fn closed_label(byte: u8) -> Option<u8> {
    (byte & 0xF0 == CLOSED).then_some(byte & 0x0F)
}

/// A bit grid with only its canonical moves (see `square::pruning`), which keeps the open list
/// short.
#[derive(Clone, Copy)]
pub(super) struct CanonicalGrid<'a>(pub BitGridView<'a>);

impl Graph for CanonicalGrid<'_> {
    type Node = Cell;
    type Cost = u32;

    #[inline]
    fn successors(&self, cell: Cell, edges: &mut impl Edges<Cell, u32>) {
        let via = Direction::from_label(edges.via());
        let BitGridView { shape, walls } = self.0;
        shape.add_moves(
            cell,
            shape.moves.canonical(via, shape.open_neighbours(walls, cell)),
            edges,
        );
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.0.shape.contains(cell)
    }

    #[inline]
    fn revision(&self) -> u64 {
        self.0.shape.fingerprint.into()
    }
}

/// A store with one byte for each cell.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct ByteStore<Cells> {
    /// How many cells, from the first, still hold the previous search's bytes.
    unwiped: usize,
    cells: Cells,
}

impl<Cells: AsRef<[u8]> + AsMut<[u8]>> ByteStore<Cells> {
    pub(super) const fn new(cells: Cells) -> Self {
        Self { unwiped: 0, cells }
    }

    /// Every cell's byte, or an empty slice while some still hold the previous search's values.
    #[inline]
    pub(super) fn marks(&self) -> &[u8] {
        if self.unwiped == 0 { self.cells.as_ref() } else { &[] }
    }

    /// Wipes one cell ahead of the rest, so that a search can start there.
    #[inline]
    pub(super) fn unmark(&mut self, index: usize) {
        if let Some(byte) = self.cells.as_mut().get_mut(index) {
            *byte = 0;
        }
    }

    /// Spends `budget` on zeroing the previous search's bytes, and returns the budget that is left.
    ///
    /// This also zeroes the byte that marks the source as open. That does no harm, since the source
    /// is the first cell to be closed.
    #[inline]
    pub(super) fn wipe(&mut self, mut budget: u32) -> u32 {
        while self.unwiped > 0 && budget > 0 {
            let rest = self.unwiped.saturating_sub(CELLS_WIPED_PER_UNIT);
            if let Some(cells) = self.cells.as_mut().get_mut(rest..self.unwiped) {
                cells.fill(0);
            }
            (self.unwiped, budget) = (rest, budget - 1);
        }
        budget
    }
}

impl<Cells: AsRef<[u8]> + AsMut<[u8]>> Store<CanonicalGrid<'_>> for ByteStore<Cells> {
    const REOPENS: bool = false;
    const TRACES_OPEN_NODES: bool = false;

    #[inline]
    fn clear(&mut self, grid: &CanonicalGrid<'_>) {
        self.unwiped = grid.0.shape.cells().min(self.cells.as_ref().len());
    }

    #[inline]
    fn offer(&self, grid: &CanonicalGrid<'_>, cell: Cell, g: u32) -> Offer<u32> {
        let index = grid.0.shape.index(cell);
        match self.cells.as_ref().get(index) {
            None => Offer::Full,
            Some(0) => Offer::New(index as Slot),
            // The old and new G differ by less than 64, so their low seven bits give the difference.
            Some(&byte) => match byte.wrapping_sub(g as u8) % 128 {
                saving @ 1..64 if byte >= OPEN => {
                    Offer::Better(index as Slot, g + u32::from(saving))
                }
                _ => Offer::Skip,
            },
        }
    }

    #[inline]
    fn record(&mut self, slot: Slot, _: Cell, arrival: Arrival<u32>) {
        if let Some(byte) = self.cells.as_mut().get_mut(slot as usize) {
            *byte = OPEN | arrival.g as u8;
        }
    }

    #[inline]
    fn settle(
        &mut self,
        grid: &CanonicalGrid<'_>,
        popped: Popped<u32>,
        estimate: impl FnOnce(Cell) -> u32,
    ) -> Option<Settled<Cell, u32>> {
        debug_assert!(self.unwiped == 0, "the bytes must be wiped before a cell is expanded");
        debug_assert!(
            self.cells.as_ref().get(popped.slot as usize).copied().and_then(closed_label).is_none(),
            "a closed cell must not be in the open list"
        );
        *self.cells.as_mut().get_mut(popped.slot as usize)? = CLOSED | popped.label;
        let node = grid.0.shape.cell(popped.slot as usize);
        Some(Settled { node, g: popped.f - estimate(node), label: popped.label })
    }
}
