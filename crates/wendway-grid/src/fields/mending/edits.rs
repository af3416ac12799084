//! The edits that a mending field has been told of, and has yet to look at.

use alloc::vec::Vec;

use crate::memory::{copied, push};
use crate::{Area, GridCell, GridError};

/// How many of the latest edits a new one is compared with, to see whether it repeats one.
const RECENT: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Edits<C> {
    areas: Vec<Area<C>>,
    /// The sum of the cell counts of `areas`.
    cells: usize,
    /// The cells around the edit that is being looked at, and the next of those cells.
    current: Option<(Area<C>, C)>,
}

impl<C: GridCell> Edits<C> {
    pub fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self { areas: copied(&self.areas)?, ..*self })
    }

    pub fn clear(&mut self) {
        self.areas.clear();
        (self.cells, self.current) = (0, None);
    }

    pub fn is_empty(&self) -> bool {
        self.areas.is_empty() && self.current.is_none()
    }

    /// Records an edit to a grid of `grid_cells`. Returns `false` if there is no room, or if so much
    /// has been edited that starting afresh is quicker.
    pub fn add(&mut self, area: Area<C>, grid_cells: usize) -> bool {
        let covers = |known: &Area<C>| known.contains(area.low()) && known.contains(area.high());
        if self.areas.iter().rev().take(RECENT).any(covers) {
            return true;
        }
        self.cells = self.cells.saturating_add(area.cell_count());
        self.areas.len() < 64 + grid_cells / 128
            && self.cells < 1024 + grid_cells / 2
            && push(&mut self.areas, area).is_ok()
    }

    /// The next cell to look at. `affected` gives the cells whose steps an edit may have changed.
    pub fn next_cell(&mut self, affected: impl FnOnce(Area<C>) -> Area<C>) -> Option<C> {
        let (area, cell) = self.current.or_else(|| {
            let edit = self.areas.pop()?;
            self.cells -= edit.cell_count();
            let area = affected(edit);
            Some((area, area.low()))
        })?;
        let (mut next, low, high) = (cell.xyz(), area.low().xyz(), area.high().xyz());
        self.current = (0..3).find(|&axis| next[axis] < high[axis]).map(|axis| {
            next[..axis].copy_from_slice(&low[..axis]);
            next[axis] += 1;
            (area, C::from_xyz(next))
        });
        Some(cell)
    }
}
