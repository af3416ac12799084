//! Editing a grid. Every change goes through here, so that the masks, the shape's tables, the region
//! labels and the revision cannot fall behind.

use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;

use crate::map::mover::{Everyone, Plain};
use crate::map::regions::Adjacency;
use crate::map::topology::Way;
use crate::memory::reserve;
use crate::{Area, Grid, GridCell, GridError, Shape};

/// Repairing the region labels around a cell takes about this many times as long as labelling the cell
/// afresh.
const REPAIR_COST: usize = 64;
/// An edit of a single cell takes about as long as repairing this many cells of a large area.
const SINGLE_EDIT_COST: usize = 8;

/// What must be repaired after a change.
struct Repair<C> {
    /// The cells whose steps the change may alter.
    nearby: Area<C>,
    /// The adjacent pairs of those cells before the change, or `None` if the change is so large, or
    /// memory so short, that the regions will be labelled afresh.
    before: Option<Vec<(u32, u32)>>,
}

impl<S: Shape> Grid<S> {
    /// Opens a cell or makes it a wall. The work does not grow with the size of the grid.
    pub fn set_open(&mut self, cell: impl Into<S::Cell>, open: bool) -> Result<(), GridError> {
        let cell = cell.into();
        if self.open.get(self.lattice.checked_index(cell)?) != open {
            self.edit(Area::of(cell), |grid| grid.toggle(cell));
        }
        Ok(())
    }

    /// Turns a wall into an open cell, or the reverse. Call this only inside an [`edit`](Self::edit).
    #[inline]
    pub(crate) fn toggle(&mut self, cell: S::Cell) {
        let index = self.lattice.index(cell);
        self.open.toggle(index);
        self.open_count =
            if self.open.get(index) { self.open_count + 1 } else { self.open_count - 1 };
        self.open_fingerprint.toggle(&[index as u64]);
        for attached in &mut self.indices {
            attached.note_toggle(index, self.open.get(index));
        }
    }

    /// Gives cells new values. If the cells that really change are few and far apart, each is a
    /// separate edit. Otherwise their bounding box is one edit.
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
        if count * SINGLE_EDIT_COST < area.cell_count().min(self.lattice.len() / REPAIR_COST) {
            apply(self, true);
        } else {
            self.edit(area, |grid| apply(grid, false));
        }
    }

    /// Runs `change`, which may alter only the cells of `area`, and then repairs every table.
    pub(crate) fn edit(&mut self, area: Area<S::Cell>, change: impl FnOnce(&mut Self)) {
        let repair = self.plan_repair(area);
        change(self);
        self.repair(repair);
    }

    /// The part of an [`edit`](Self::edit) before the change, which is compiled once for all changes.
    fn plan_repair(&self, area: Area<S::Cell>) -> Repair<S::Cell> {
        debug_assert!(
            self.lattice.contains(area.low()) && self.lattice.contains(area.high()),
            "an edit must be on the grid"
        );
        let nearby = area.grown(self.shape.reach(), self.area());
        let is_small = area != self.area()
            && nearby.cell_count() <= (self.lattice.len() / REPAIR_COST).max(27);
        Repair { nearby, before: is_small.then(|| self.adjacent_pairs(nearby).ok()).flatten() }
    }

    /// The part of an [`edit`](Self::edit) after the change, which is compiled once for all changes.
    fn repair(&mut self, Repair { nearby, before }: Repair<S::Cell>) {
        let old_revision = self.revision;
        self.note_edit();
        if !self.around.is_empty() {
            nearby.cells().for_each(|cell| self.refresh_mask(cell));
        }
        S::refresh(self, nearby);
        self.note_steps(nearby);
        self.mend_wide_grids(nearby);
        let mended = before.map(|before| {
            self.with_regions(|regions, grid| {
                let [low, high] =
                    [nearby.low(), nearby.high()].map(|cell| grid.lattice.index(cell) as u64);
                regions.note_update([old_revision, grid.revision, low, high]);
                let cells = nearby.cells().map(|cell| grid.lattice.index(cell));
                regions.update(grid, cells, &before, &grid.adjacent_pairs(nearby)?)
            })
        });
        // Labelling afresh needs no memory, so an edit cannot fail for lack of it.
        if mended != Some(Ok(())) {
            self.refresh_regions();
        }
    }

    /// Tells the indices that the steps from and into the cells of `area` may have changed.
    pub(crate) fn note_steps(&mut self, area: Area<S::Cell>) {
        if !self.indices.is_empty() {
            self.with_indices(|index, grid| index.note_steps(grid, area));
            self.note_edit();
        }
    }

    /// Recomputes the revision and whether the grid is plain. A change that neither adds nor removes a
    /// step needs only this call, and no [`edit`](Self::edit).
    pub(crate) fn note_edit(&mut self) {
        let mut all = Fingerprint(self.contents_hash() ^ self.danger.fingerprint());
        for (index, number) in self.indices.iter().zip(0..) {
            all.toggle(&[index.fingerprint().wrapping_add(number)]);
        }
        self.revision = all.0;
        self.wide.set_revision(all.0);
        self.plain = !self.heights.is_used() && !self.barriers.is_used() && self.links.is_empty();
    }

    /// A hash of all that decides the grid's steps, which leaves out its danger and its indices.
    pub(crate) fn contents_hash(&self) -> u64 {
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
        all.0
    }

    #[inline]
    fn refresh_mask(&mut self, cell: S::Cell) {
        let offsets = self.shape.neighbours(cell).iter();
        debug_assert!(
            offsets.len() <= 8 * size_of_val(&self.around[0]),
            "a mask needs a bit for each neighbour"
        );
        let mask = offsets
            .rfold(0, |mask, &offset| mask << 1 | u32::from(self.is_open(cell.shifted(offset))));
        self.around[self.lattice.index(cell)] = mask.try_into().unwrap_or_default();
    }

    /// The sorted pairs of indices of adjacent cells, where the first cell of each pair is in `area`.
    fn adjacent_pairs(&self, area: Area<S::Cell>) -> Result<Vec<(u32, u32)>, GridError> {
        let mut pairs = Vec::new();
        let mut outcome = reserve(&mut pairs, 8 * area.cell_count());
        for index in
            area.cells().filter(|&cell| self.can_stand(cell)).map(|cell| self.lattice.index(cell))
        {
            let first = pairs.len();
            self.each_adjacent(index, |other| {
                let pair = (index as u32, other as u32);
                let place = first + pairs[first..].partition_point(|&known| known < pair);
                outcome = outcome
                    .and_then(|()| reserve(&mut pairs, 1))
                    .map(|()| pairs.insert(place, pair));
            });
        }
        outcome.map(|()| pairs)
    }
}

impl<S: Shape> Adjacency for Grid<S> {
    #[inline]
    fn is_node(&self, index: usize) -> bool {
        self.open.get(index) && S::supports(self, self.lattice.cell(index))
    }

    #[inline]
    fn each_adjacent(&self, index: usize, mut visit: impl FnMut(usize)) {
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
