//! Reading a path out of the cells' bytes.

use super::store::closed_label;
use crate::fixed::Shape;
use crate::{Cell, Direction, SearchError};

/// The cells of a path, start first, read straight from a [`CompactSearch`](crate::CompactSearch).
#[derive(Clone, Debug)]
pub struct Steps<'a> {
    pub(super) shape: &'a Shape,
    pub(super) bytes: &'a [u8],
    pub(super) next: Option<Cell>,
}

/// The cell after `cell` on the path to the target, or `None` at the target. `cell` must be on the
/// grid.
#[inline]
pub(super) fn next_cell(
    shape: &Shape,
    bytes: &[u8],
    cell: Cell,
) -> Result<Option<Cell>, SearchError> {
    let label =
        bytes.get(shape.index(cell)).copied().and_then(closed_label).ok_or(SearchError::NoPath)?;
    Ok(Direction::from_label(label).map(|arrival| shape.neighbour(cell, arrival.opposite())))
}

impl Iterator for Steps<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let cell = self.next.take()?;
        self.next = next_cell(self.shape, self.bytes, cell).ok()?;
        Some(cell)
    }
}

impl core::iter::FusedIterator for Steps<'_> {}
