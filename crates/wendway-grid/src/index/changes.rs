//! How a grid differs from the grid that its index was built for.
//!
//! The difference depends only on the two grids, not on the edits between them. So a door that shuts
//! and opens again leaves the index as good as new.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use wendway_graph::internal::{Allowance, Refusal, bytes_of};

use super::structure::Structure;
use crate::geometry::cost::IMPASSABLE;
use crate::map::layer::Bits;
use crate::{Grid, GridError, STEP, Shape, Weights};

#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    /// Which cells were open when the index was built.
    was_open: Bits,
    /// Each cell's kind when the index was built. Empty if every kind was 0.
    old_kinds: Vec<u8>,
    /// The grid's [`structure_hashes`] when the index was built.
    old_hashes: [u64; 4],
    /// What those hashes were of. It is `None` only in an index with no tables.
    old_structure: Option<Structure>,
    /// How many cells were walls and are now open.
    opened: u32,
    /// How many cells were open and are now walls.
    shut: u32,
    /// For each pair of an old kind and a present kind, how many cells have that pair. No count is 0.
    kinds: BTreeMap<(u8, u8), u32>,
}

impl Changes {
    pub fn new<S: Shape>(grid: &Grid<S>, allowance: &mut Allowance) -> Result<Self, Refusal> {
        let mut old_kinds = allowance.list(grid.terrain.kinds().len())?;
        old_kinds.extend_from_slice(grid.terrain.kinds());
        // 128 bytes and 32 for each kind is more than the `BTreeMap` takes, with its nodes of up to
        // eleven entries.
        allowance.spend(grid.open.memory_bytes() + 128 + 32 * grid.terrain.present().count())?;
        let mut kinds = BTreeMap::new();
        for kind in grid.terrain.present() {
            kinds.insert((kind as u8, kind as u8), grid.terrain.count(kind, grid.lattice.len()));
        }
        Ok(Self {
            was_open: grid.open.try_clone().map_err(|_| Refusal::OutOfMemory)?,
            old_kinds,
            old_hashes: structure_hashes(grid),
            old_structure: Some(Structure::new(grid, allowance)?),
            opened: 0,
            shut: 0,
            kinds,
        })
    }

    /// Notes that a cell has become open, or a wall.
    #[inline]
    pub fn toggle(&mut self, index: usize, open: bool) {
        match (self.was_open.get(index), open) {
            (false, true) => self.opened += 1,
            (true, false) => self.shut += 1,
            (false, false) => self.opened = self.opened.saturating_sub(1),
            (true, true) => self.shut -= 1,
        }
    }

    /// Notes that a cell has changed from one kind to another.
    pub fn change_kind(&mut self, index: usize, from: u8, to: u8) {
        let old = self.old_kind(index);
        *self.kinds.entry((old, to)).or_default() += 1;
        match self.kinds.get_mut(&(old, from)) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.kinds.remove(&(old, from)),
        }
    }

    #[inline]
    pub fn has_same_walls(&self) -> bool {
        self.opened | self.shut == 0
    }

    /// Whether the grid is as it was when the index was built. Kinds are compared only if
    /// `kinds_matter`.
    pub fn is_empty<S: Shape>(&self, grid: &Grid<S>, kinds_matter: bool) -> bool {
        self.has_same_walls()
            && self.old_hashes == structure_hashes(grid)
            && (!kinds_matter || self.kinds.keys().all(|(old, new)| old == new))
    }

    /// A factor of at most 1, with 32 fraction bits, such that every path costs the agent at least that
    /// factor times the path's old cost under `old_weights`. `weight_of` gives the agent's weight for
    /// each kind. The result is `None` if the grid may have new steps.
    #[inline]
    pub fn scale<S: Shape>(
        &self,
        grid: &Grid<S>,
        old_weights: Option<&Weights>,
        weight_of: &dyn Fn(u8) -> u32,
    ) -> Option<u64> {
        if self.opened > 0
            || self.shut > 0 && grid.shape.walks_on_walls()
            || self.old_hashes != structure_hashes(grid)
        {
            return None;
        }
        self.kinds.keys().try_fold(1 << 32, |scale: u64, &(old, new)| {
            let old = old_weights.map_or(STEP, |weights| weights.table()[usize::from(old)]);
            match (old, weight_of(new)) {
                (_, IMPASSABLE) => Some(scale),
                (IMPASSABLE, _) => None,
                (old, new) if new >= old => Some(scale),
                // A step's old cost was rounded up, but by less than adding 1 to the step's weight
                // would add.
                (old, new) => Some(scale.min((u64::from(new) << 32) / (u64::from(old) + 1))),
            }
        })
    }

    /// Notes every cell in which `grid` differs. No change may have been noted yet.
    pub fn note_all<S: Shape>(&mut self, grid: &Grid<S>) {
        for index in 0..grid.lattice.len() {
            if self.was_open.get(index) != grid.open.get(index) {
                self.toggle(index, grid.open.get(index));
            }
            if self.old_kind(index) != grid.terrain.get(index) {
                self.change_kind(index, self.old_kind(index), grid.terrain.get(index));
            }
        }
    }

    /// The grid that the index was built for, or `None` if that is `grid` as it is now.
    pub fn undone<S: Shape>(&self, grid: &Grid<S>) -> Result<Option<Grid<S>>, GridError> {
        let differs = |old: &&Structure| !self.is_empty(grid, true) || !old.is_placed_like(grid);
        let Some(structure) = self.old_structure.as_ref().filter(differs) else { return Ok(None) };
        let (mut old, structure) = (grid.try_clone_without_index()?, structure.try_clone()?);
        if self.old_kinds.is_empty() {
            old.fill_kind(grid.area(), 0)?;
        } else {
            old.set_kinds(grid.area(), &self.old_kinds)?;
        }
        old.edit(grid.area(), |old| {
            structure.put_into(old);
            (0..grid.lattice.len())
                .filter(|&index| self.was_open.get(index) != grid.open.get(index))
                .for_each(|index| old.toggle(grid.lattice.cell(index)));
        });
        Ok(Some(old))
    }

    pub fn memory_bytes(&self) -> usize {
        self.was_open.memory_bytes()
            + bytes_of(&self.old_kinds)
            + self.old_structure.as_ref().map_or(0, Structure::memory_bytes)
    }

    fn old_kind(&self, index: usize) -> u8 {
        self.old_kinds.get(index).copied().unwrap_or(0)
    }
}

/// Hashes of everything, other than walls and kinds, that decides a grid's steps.
#[inline]
fn structure_hashes<S: Shape>(grid: &Grid<S>) -> [u64; 4] {
    [
        grid.shape.number(),
        grid.heights.fingerprint(),
        grid.barriers.fingerprint(),
        grid.links.fingerprint(),
    ]
}
