//! A query's own changes to some cells, which leave the map untouched.

use alloc::vec::Vec;

use crate::error::require;
use crate::geometry::cost::from_steps;
use crate::geometry::lattice::Lattice;
use crate::map::layer::Bits;
use crate::memory::reserve;
use crate::{Area, GridCell, GridError};

/// A change that one query makes to a cell, such as a cell that another unit stands in.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// A bit for each cell in `effects`, so that other cells need no binary search.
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
            if self.marks.get(index as usize) {
                self.marks.toggle(index as usize);
            }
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
        if self.marks.capacity() < lattice.len() {
            self.marks = Bits::new(lattice.len())?;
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
        self.effects.iter().for_each(|entry| self.marks.toggle(entry.0 as usize));
        Ok(())
    }

    #[inline]
    pub fn get(&self, index: usize) -> Effect {
        let found = self
            .marks
            .get(index)
            .then(|| self.effects.binary_search_by_key(&(index as u32), |entry| entry.0).ok());
        found.flatten().map_or_else(Effect::default, |at| self.effects[at].1)
    }
}
