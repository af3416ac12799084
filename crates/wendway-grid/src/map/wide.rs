//! The grid as an agent of several cells sees it: a grid of its own, open wherever that agent fits.
//!
//! Such a *wide grid* is made when its size is first used, and is mended with every edit. It is a cache: its walls,
//! jump table and regions depend only on the walls of the grid that owns it.

use alloc::boxed::Box;
use alloc::vec::Vec;
#[cfg(not(target_has_atomic = "ptr"))]
use core::cell::OnceCell;

use crate::map::mover::footprint;
use crate::{Area, Grid, GridCell, GridError, Shape};

/// The largest size of agent that gets a wide grid.
pub(crate) const WIDEST: i32 = 16;

#[cfg(target_has_atomic = "ptr")]
type Once<T> = once_cell::race::OnceBox<T>;
#[cfg(not(target_has_atomic = "ptr"))]
type Once<T> = OnceCell<Box<T>>;

#[derive(Debug)]
pub(super) struct WideGrids<S: Shape> {
    /// Each grid with its size.
    settled: Vec<(i32, Grid<S>)>,
    /// For the sizes from 2 up, the grids that searches have made since the last edit, perhaps on several threads.
    fresh: [Once<Grid<S>>; WIDEST as usize - 1],
}

impl<S: Shape> Default for WideGrids<S> {
    fn default() -> Self {
        Self { settled: Vec::new(), fresh: Default::default() }
    }
}

impl<S: Shape> Clone for WideGrids<S> {
    /// A grid that there is no memory for is made again when it is next used.
    fn clone(&self) -> Self {
        let copies = self.iter().filter_map(|(size, grid)| Some((size, grid.try_clone().ok()?)));
        Self { settled: copies.collect(), ..Self::default() }
    }
}

impl<S: Shape> WideGrids<S> {
    pub fn memory_bytes(&self) -> usize {
        self.iter().map(|(_, grid)| grid.memory_bytes()).sum()
    }

    /// Gives every grid its owner's revision, by which a search on it notices edits.
    pub fn set_revision(&mut self, revision: u64) {
        if self.fresh.iter().any(|slot| slot.get().is_some()) {
            // A fresh grid can only be read, so it is copied once.
            *self = self.clone();
        }
        self.settled.iter_mut().for_each(|(_, grid)| grid.revision = revision);
    }

    #[inline]
    fn get(&self, size: i32) -> Option<&Grid<S>> {
        let fresh = self.fresh.get((size as usize).wrapping_sub(2))?;
        let settled = self.settled.iter().find(|it| it.0 == size);
        Some(if let Some((_, grid)) = settled { grid } else { fresh.get()? })
    }

    fn iter(&self) -> impl Iterator<Item = (i32, &Grid<S>)> {
        (2..=WIDEST).filter_map(|size| Some((size, self.get(size)?)))
    }
}

impl<S: Shape> Grid<S> {
    /// Makes the tables that searches need for agents of this size, so that the first such search does not have to.
    #[doc(hidden)]
    pub fn prepare_size(&self, size: u32) -> Result<(), GridError> {
        self.seen_by(size.min(WIDEST as u32 + 1) as i32).map(drop)
    }

    /// Prepares each size that has been used on `other`. One that there is no memory for is left until it is used.
    #[doc(hidden)]
    pub fn prepare_sizes_of(&self, other: &Self) {
        other.wide.iter().for_each(|(size, _)| _ = self.seen_by(size));
    }

    /// The grid on which an agent of this size moves as one of one cell does. There is none unless walls alone decide
    /// the steps.
    #[inline]
    pub(crate) fn seen_by(&self, size: i32) -> Result<Option<&Self>, GridError> {
        match size {
            _ if !self.is_plain() => Ok(None),
            1 => Ok(Some(self)),
            2..=WIDEST if S::SQUARE => {
                self.wide.get(size).map_or_else(|| self.widen(size), Ok).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Like [`may_connect`](Self::may_connect), for an agent whose size has been [prepared](Self::prepare_size).
    #[inline]
    pub(crate) fn may_connect_at_size(&self, size: i32, a: S::Cell, b: S::Cell) -> bool {
        self.wide.get(size).filter(|_| self.is_plain()).unwrap_or(self).may_connect(a, b)
    }

    /// Whether every cell under an agent of this size is on the grid and open.
    #[inline]
    pub(crate) fn is_open_under(&self, size: i32, cell: S::Cell) -> bool {
        let first = self.lattice.index(cell);
        self.lattice.contains(footprint(size, cell).high())
            && (0..size as usize)
                .all(|row| self.open.all(first + row * self.width(), size as usize))
    }

    #[cold]
    fn widen(&self, size: i32) -> Result<&Self, GridError> {
        let fits = &mut |cell| self.is_open_under(size, cell);
        let mut wide = Self::build(self.shape.try_clone()?, self.lattice, fits)?;
        // Whether a search is needed must not depend on when the grid was made.
        wide.regions.keep_exact();
        wide.revision = self.revision;
        Ok(self.wide.fresh[size as usize - 2].get_or_init(|| Box::new(wide)))
    }

    /// Brings the wide grids up to date after an edit of the cells in `area`.
    pub(super) fn mend_wide_grids(&mut self, area: Area<S::Cell>) {
        let mut grids = core::mem::take(&mut self.wide.settled);
        for (size, wide) in grids.iter_mut().filter(|_| S::SQUARE) {
            let low = S::Cell::from_xyz(area.low().xyz().map(|at| (at + 1 - *size).max(0)));
            let cells = Area::new(low, area.high()).cells();
            wide.assign_open(cells.map(|cell| (cell, self.is_open_under(*size, cell))));
            wide.revision = self.revision;
        }
        self.wide.settled = grids;
    }
}
