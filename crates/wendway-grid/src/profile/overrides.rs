//! A query's own changes to some cells, which leave the map untouched.

use alloc::vec::Vec;

use crate::error::require;
use crate::geometry::cost::from_steps;
use crate::geometry::lattice::Lattice;
use crate::map::layer::Bits;
use crate::memory::reserve;
use crate::{Area, GridCell, GridError, MAX_CELLS};

/// The size of the filter in front of the overrides, in bits.
const MARKS_PER_OVERRIDE: usize = 64;
const LEAST_MARKS: usize = 4096;

/// A change that one query makes to a cell, such as a cell that another unit stands in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Override {
    /// The cell counts as a wall.
    Blocked,
    /// Entering the cell costs this many steps more, from 0 to a million.
    Dearer(f32),
    /// A path may pass through the cell, but not end there.
    NoStop,
}

/// The combined effect of all the overrides of one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effect {
    pub blocked: bool,
    pub no_stop: bool,
    pub surcharge: u32,
}

impl Effect {
    fn of(change: Override) -> Result<Self, GridError> {
        Ok(match change {
            Override::Blocked => Self { blocked: true, ..Self::default() },
            Override::NoStop => Self { no_stop: true, ..Self::default() },
            Override::Dearer(steps) => {
                require(
                    (0.0..=1e6).contains(&steps),
                    "an override's added cost must be from 0 to a million",
                )?;
                Self { surcharge: from_steps(steps), ..Self::default() }
            }
        })
    }

    #[inline]
    pub fn worst(self, other: Self) -> Self {
        Self {
            blocked: self.blocked | other.blocked,
            no_stop: self.no_stop | other.no_stop,
            surcharge: self.surcharge.max(other.surcharge),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    /// The index of each overridden cell with the effect on that cell, sorted by index.
    effects: Vec<(u32, Effect)>,
    /// A bit set at the hash of each cell in `effects`, so that few other cells need a binary search.
    marks: Bits,
}

impl Overrides {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.effects.is_empty()
    }

    #[inline]
    pub fn clear(&mut self) {
        while let Some((index, _)) = self.effects.pop() {
            self.marks.set(self.mark(index), false);
        }
    }

    /// Stores `changes`, leaving out the cells of `spared`. Earlier overrides must have been cleared.
    pub fn set<C: GridCell>(
        &mut self,
        lattice: &Lattice<C>,
        changes: &[(C, Override)],
        spared: Option<Area<C>>,
    ) -> Result<(), GridError> {
        debug_assert!(self.effects.is_empty(), "earlier overrides must have been cleared");
        let marks = changes.len().saturating_mul(MARKS_PER_OVERRIDE).clamp(LEAST_MARKS, MAX_CELLS);
        if self.marks.capacity() < marks {
            self.marks = Bits::new(marks.next_power_of_two())?;
        }
        reserve(&mut self.effects, changes.len())?;
        for &(cell, change) in changes {
            let entry = (lattice.checked_index(cell)? as u32, Effect::of(change)?);
            self.effects.extend(spared.is_none_or(|area| !area.contains(cell)).then_some(entry));
        }
        self.effects.sort_unstable_by_key(|entry| entry.0);
        self.effects.dedup_by(|(index, effect), (kept_index, kept)| {
            if index == kept_index {
                *kept = Effect {
                    surcharge: kept.surcharge.saturating_add(effect.surcharge),
                    ..kept.worst(*effect)
                };
            }
            index == kept_index
        });
        for &(index, _) in &self.effects {
            self.marks.set(self.mark(index), true);
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, index: usize) -> Effect {
        let found = self
            .marks
            .get(self.mark(index as u32))
            .then(|| self.effects.binary_search_by_key(&(index as u32), |entry| entry.0).ok());
        found.flatten().map_or_else(Effect::default, |at| self.effects[at].1)
    }

    /// The place in `marks` of the cell with this index, by Fibonacci hashing.
    #[inline]
    fn mark(&self, index: u32) -> usize {
        ((u64::from(index.wrapping_mul(0x9E37_79B9)) * self.marks.capacity() as u64) >> 32) as usize
    }
}
