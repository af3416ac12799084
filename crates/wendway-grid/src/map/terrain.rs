//! Each cell's kind, which is a number that an agent's weights turn into a cost.

use alloc::vec::Vec;

use wendway_graph::internal::bytes_of;

use crate::map::layer::Layer;
use crate::memory::copied;
use crate::{Area, Grid, GridError, Shape};

#[derive(Clone, Debug, Default)]
pub(crate) struct Terrain {
    kinds: Layer<u8>,
    /// How many cells have each kind, up to the highest ever set. Empty while every kind is 0.
    counts: Vec<u32>,
}

impl Terrain {
    #[inline(always)]
    pub fn get(&self, index: usize) -> u8 {
        self.kinds.get(index)
    }

    /// Whether the three by three cells centred on `index` are all of one kind. At the edge of the grid
    /// the answer may be `false` although they are.
    #[inline(always)]
    pub fn is_one_kind_around(&self, index: usize, width: usize) -> bool {
        let kinds = self.kinds.values();
        // Reads the four kinds from just before `middle`, and shifts the fourth out.
        let row = |middle: usize| {
            kinds
                .get(middle.wrapping_sub(1)..)?
                .first_chunk()
                .map(|&four| u32::from_le_bytes(four) << 8)
        };
        let same = u32::from(self.get(index)) * 0x0101_0100;
        match [index.wrapping_sub(width), index, index + width].map(row) {
            [Some(above), Some(level), Some(below)] => {
                (above ^ same) | (level ^ same) | (below ^ same) == 0
            }
            _ => !self.kinds.is_used(),
        }
    }

    /// The kinds that some cell has.
    pub fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.counts.len().max(1)).filter(|&kind| self.counts.get(kind) != Some(&0))
    }

    /// How many of the grid's `cells` are of `kind`, which must be one of the
    /// [`present`](Self::present) kinds.
    pub fn count(&self, kind: usize, cells: usize) -> u32 {
        self.counts.get(kind).copied().unwrap_or(cells as u32)
    }

    /// Each cell's kind, or an empty slice if every kind is 0.
    pub fn kinds(&self) -> &[u8] {
        if self.kinds.is_used() { self.kinds.values() } else { &[] }
    }

    pub fn fingerprint(&self) -> u64 {
        self.kinds.fingerprint()
    }

    pub fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self { kinds: self.kinds.try_clone()?, counts: copied(&self.counts)? })
    }

    pub fn memory_bytes(&self) -> usize {
        self.kinds.memory_bytes() + bytes_of(&self.counts)
    }
}

impl<S: Shape> Grid<S> {
    /// A cell's kind, if it is on the grid. Kinds are the game's own numbers, 0 until they are set,
    /// and a cell keeps its kind while it is a wall.
    pub fn kind(&self, cell: impl Into<S::Cell>) -> Option<u8> {
        self.lattice.checked_index(cell.into()).ok().map(|index| self.terrain.get(index))
    }

    /// Changes one cell's kind.
    pub fn set_kind(&mut self, cell: impl Into<S::Cell>, kind: u8) -> Result<(), GridError> {
        self.fill_kind(Area::of(cell.into()), kind)
    }

    /// Gives every cell of `area` one kind.
    pub fn fill_kind(&mut self, area: Area<S::Cell>, kind: u8) -> Result<(), GridError> {
        self.assign_kinds(area, core::iter::repeat_n(kind, area.cell_count()))
    }

    /// Sets the kind of each cell of `area`, in the order of [`Area::cells`]. An error leaves the grid
    /// unchanged.
    pub fn set_kinds(&mut self, area: Area<S::Cell>, kinds: &[u8]) -> Result<(), GridError> {
        self.assign_kinds(area, kinds.iter().copied())
    }

    /// Copies out the kind of each cell of `area`, in the order of [`Area::cells`].
    pub fn copy_kinds(&self, area: Area<S::Cell>, kinds: &mut [u8]) -> Result<(), GridError> {
        self.copy_out(area, kinds, |cell| self.terrain.get(self.lattice.index(cell)))
    }

    fn assign_kinds(
        &mut self,
        area: Area<S::Cell>,
        kinds: impl ExactSizeIterator<Item = u8> + Clone,
    ) -> Result<(), GridError> {
        self.check_area(area, kinds.len())?;
        let highest = usize::from(kinds.clone().max().unwrap_or(0));
        let Terrain { kinds: layer, counts } = &mut self.terrain;
        if counts.is_empty() {
            if highest == 0 {
                return Ok(());
            }
            layer.prepare(self.lattice.len())?;
            counts.push(self.lattice.len() as u32);
        }
        counts.resize(counts.len().max(highest + 1), 0);
        let mut changed: Option<Area<S::Cell>> = None;
        for (cell, kind) in area.cells().zip(kinds) {
            let old = layer.set(self.lattice.index(cell), kind);
            counts[usize::from(old)] -= 1;
            counts[usize::from(kind)] += 1;
            for index in self.indices.iter_mut().filter(|_| old != kind) {
                index.note_kind_change(self.lattice.index(cell), old, kind);
                changed =
                    Area::around(changed.iter().flat_map(|it| [it.low(), it.high()]).chain([cell]));
            }
        }
        self.note_edit();
        if let Some(changed) = changed {
            self.note_steps(changed.grown(self.shape.reach(), self.area()));
        }
        Ok(())
    }
}
