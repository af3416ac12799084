//! The one way in which a grid changes, so that its tables cannot fall behind.

use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;

use crate::map::mover::{Everyone, Plain};
use crate::map::regions::Adjacency;
use crate::map::topology::Way;
use crate::{Area, Grid, GridCell, GridError, Shape};

/// Mending the tables round a cell takes about this many times as long as building them afresh.
const MENDING_COST: usize = 64;
/// Editing one cell takes about as long as mending this many of a large area.
const SINGLE_COST: usize = 8;

impl<S: Shape> Grid<S> {
    /// Opens a cell or makes it a wall. The work does not grow with the size of the grid.
    pub fn set_open(&mut self, cell: impl Into<S::Cell>, open: bool) -> Result<(), GridError> {
        let cell = cell.into();
        if self.open.get(self.lattice.checked_index(cell)?) != open {
            self.edit(Area::of(cell), |grid| grid.toggle(cell));
        }
        Ok(())
    }

    /// Turns a wall into an open cell, or the reverse, within an [`edit`](Self::edit).
    #[inline]
    pub(super) fn toggle(&mut self, cell: S::Cell) {
        let index = self.lattice.index(cell);
        self.open.toggle(index);
        self.open_count =
            if self.open.get(index) { self.open_count + 1 } else { self.open_count - 1 };
        self.open_fingerprint.toggle(&[index as u64]);
        if let Some(built) = &mut self.index {
            built.note_toggle(index, self.open.get(index));
        }
    }

    /// Gives cells new values. Those that really change are mended one by one if they are few and far
    /// apart, and otherwise as the box round them.
    pub(crate) fn edit_cells<T: Copy>(
        &mut self,
        values: impl Iterator<Item = (S::Cell, T)> + Clone,
        differs: impl Fn(&Self, S::Cell, T) -> bool,
        set: impl Fn(&mut Self, S::Cell, T),
    ) {
        let mut count = 0;
        let changing = values
            .clone()
            .filter(|&(cell, value)| differs(self, cell, value))
            .inspect(|_| count += 1);
        let Some(area) = Area::around(changing.map(|(cell, _)| cell)) else { return };
        let apply = |grid: &mut Self, one_by_one: bool| {
            for (cell, value) in values {
                match differs(grid, cell, value) {
                    true if one_by_one => grid.edit(Area::of(cell), |grid| set(grid, cell, value)),
                    true => set(grid, cell, value),
                    false => {}
                }
            }
        };
        if count * SINGLE_COST < area.cell_count().min(self.lattice.len() / MENDING_COST) {
            apply(self, true);
        } else {
            self.edit(area, |grid| apply(grid, false));
        }
    }

    /// Makes a change to the cells of `area`, and mends every table.
    pub(crate) fn edit(&mut self, area: Area<S::Cell>, change: impl FnOnce(&mut Self)) {
        let nearby = area.grown(self.shape.reach(), self.area());
        let is_small = area != self.area()
            && nearby.cell_count() <= (self.lattice.len() / MENDING_COST).max(27);
        let before = is_small.then(|| self.connections(nearby));
        change(self);
        self.note_edit();
        if !self.around.is_empty() {
            nearby.cells().for_each(|cell| self.refresh_mask(cell));
        }
        S::refresh(self, nearby);
        match before {
            Some(before) => self.with_regions(|regions, grid| {
                let cells = nearby.cells().map(|cell| grid.lattice.index(cell));
                regions.update(grid, cells, &before, &grid.connections(nearby));
            }),
            None => _ = self.refresh_regions(),
        }
    }

    /// Ends a change. It is all that is needed for one that opens and closes no step.
    pub(crate) fn note_edit(&mut self) {
        let [width, height, depth] = self.lattice.size().map(|side| side as u64);
        let mut all = Fingerprint::default();
        all.toggle(&[
            self.shape.number(),
            width,
            height,
            depth,
            self.open_fingerprint.0,
            self.terrain.fingerprint(),
            self.heights.fingerprint(),
            self.barriers.fingerprint(),
            self.links.fingerprint(),
        ]);
        self.index.iter().for_each(|index| all.toggle(&[index.fingerprint()]));
        self.revision = all.0;
        self.plain = !self.heights.is_used() && !self.barriers.is_used() && self.links.is_empty();
    }

    #[inline]
    fn refresh_mask(&mut self, cell: S::Cell) {
        let offsets = self.shape.neighbours(cell).iter();
        let mask = offsets
            .rfold(0, |mask, &offset| mask << 1 | u32::from(self.is_open(cell.shifted(offset))));
        self.around[self.lattice.index(cell)] = mask.try_into().unwrap_or_default();
    }

    /// The pairs of cells that touch, of which the first is in `area`, sorted.
    fn connections(&self, area: Area<S::Cell>) -> Vec<(u32, u32)> {
        let mut pairs = Vec::with_capacity(8 * area.cell_count());
        for index in
            area.cells().filter(|&cell| self.can_stand(cell)).map(|cell| self.lattice.index(cell))
        {
            let first = pairs.len();
            self.touching(index, |other| pairs.push((index as u32, other as u32)));
            pairs[first..].sort_unstable();
        }
        pairs
    }
}

impl<S: Shape> Adjacency for Grid<S> {
    #[inline]
    fn is_node(&self, index: usize) -> bool {
        self.open.get(index) && S::supports(self, self.lattice.cell(index))
    }

    #[inline]
    fn touching(&self, index: usize, mut visit: impl FnMut(usize)) {
        let (cell, visit) =
            (self.lattice.cell(index), &mut |other, _| visit(self.lattice.index(other)));
        if self.is_plain() && self.shape.is_symmetric() {
            return S::steps(self, Plain, cell, Way::Out, visit);
        }
        for way in [Way::Out, Way::In] {
            S::steps(self, Everyone, cell, way, visit);
            self.each_link(Everyone, cell, way, &mut *visit);
        }
    }
}
