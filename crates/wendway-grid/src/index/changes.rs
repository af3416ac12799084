//! How a grid differs from the one that its index was built for. It depends on the two, not on the edits
//! between them, so a door that shuts and opens again leaves the index as good as new.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use wendway_graph::internal::{Allowance, Refusal, bytes_of};

use crate::geometry::cost::IMPASSABLE;
use crate::map::layer::Bits;

use crate::{Grid, STEP, Shape, Weights};

#[derive(Clone, Debug, Default)]
pub(super) struct Drift {
    was_open: Bits,
    /// Empty if every kind was 0.
    old_kinds: Vec<u8>,
    old_fittings: [u64; 4],
    opened: u32,
    shut: u32,
    /// How many cells have each old kind and present kind.
    kinds: BTreeMap<(u8, u8), u32>,
}

impl Drift {
    pub fn new<S: Shape>(grid: &Grid<S>, allowance: &mut Allowance) -> Result<Self, Refusal> {
        let mut old_kinds = allowance.list(grid.terrain.kinds().len())?;
        old_kinds.extend_from_slice(grid.terrain.kinds());
        // That is more than a map of pairs takes for each, in nodes of up to eleven.
        allowance.spend(grid.open.memory_bytes() + 128 + 32 * grid.terrain.present().count())?;
        let mut kinds = BTreeMap::new();
        for kind in grid.terrain.present() {
            kinds.insert((kind as u8, kind as u8), grid.terrain.count(kind, grid.lattice.len()));
        }
        Ok(Self {
            was_open: grid.open.clone(),
            old_kinds,
            old_fittings: fittings(grid),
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
    pub fn repaint(&mut self, index: usize, from: u8, to: u8) {
        let old = self.old_kinds.get(index).copied().unwrap_or(0);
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

    pub fn is_nil<S: Shape>(&self, grid: &Grid<S>, kinds_matter: bool) -> bool {
        self.has_same_walls()
            && self.old_fittings == fittings(grid)
            && (!kinds_matter || self.kinds.keys().all(|(old, new)| old == new))
    }

    /// A share, up to all, of its old cost under `old_weights` that no path of this agent's can now beat, in
    /// 32 bits of fraction. `None` if there may be new steps.
    #[inline]
    pub fn scale<S: Shape>(
        &self,
        grid: &Grid<S>,
        old_weights: Option<&Weights>,
        weight_of: &dyn Fn(u8) -> u32,
    ) -> Option<u64> {
        if self.opened > 0
            || self.shut > 0 && grid.shape.walks_on_walls()
            || self.old_fittings != fittings(grid)
        {
            return None;
        }
        self.kinds.keys().try_fold(1 << 32, |scale: u64, &(old, new)| {
            let old = old_weights.map_or(STEP, |weights| weights.table()[usize::from(old)]);
            match (old, weight_of(new)) {
                (_, IMPASSABLE) => Some(scale),
                (IMPASSABLE, _) => None,
                (old, new) if new >= old => Some(scale),
                // A step's old cost was rounded up, by less than one more part in its weight would add.
                (old, new) => Some(scale.min((u64::from(new) << 32) / (u64::from(old) + 1))),
            }
        })
    }

    pub fn memory_bytes(&self) -> usize {
        self.was_open.memory_bytes() + bytes_of(&self.old_kinds)
    }
}

/// All but walls and kinds that decides the steps.
#[inline]
fn fittings<S: Shape>(grid: &Grid<S>) -> [u64; 4] {
    [
        grid.shape.number(),
        grid.heights.fingerprint(),
        grid.barriers.fingerprint(),
        grid.links.fingerprint(),
    ]
}
