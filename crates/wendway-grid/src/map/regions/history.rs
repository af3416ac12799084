//! Saving and restoring region labels, which depend on the edits that made a grid as well as on its
//! cells.

use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;

use super::{Adjacency, FLOODED, Label, Regions, WALL};
use crate::GridError;
use crate::error::require;
use crate::memory::{copied, filled, push};

/// A grid's region labels, as a snapshot keeps them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionHistory {
    /// Runs of a label and a count, over only the cells where an agent can stand.
    pub runs: Vec<(u32, u32)>,
    /// Sorted pairs of a label whose region has merged into another, and the label now in use.
    pub aliases: Vec<(u32, u32)>,
    /// The highest label that has been given out.
    pub last_label: u32,
    /// Whether every split of a region is known.
    pub exact: bool,
    /// A hash of the edits since the labels were made afresh.
    pub edits_hash: u64,
}

impl Regions {
    /// Adds an edit, which `edit` identifies, to the hash of the edits.
    pub fn note_update(&mut self, [a, b, c, d]: [u64; 4]) {
        let mut hash = Fingerprint::default();
        hash.toggle(&[self.edits_hash, a, b, c, d]);
        self.edits_hash = hash.0 | 1;
    }

    /// On equal grids, equal hashes mean equal labels.
    pub fn edits_hash(&self) -> u64 {
        self.edits_hash
    }

    pub fn history(&self) -> Result<RegionHistory, GridError> {
        let mut runs: Vec<(Label, u32)> = Vec::new();
        for &label in self.labels.iter().filter(|&&label| label != WALL) {
            match runs.last_mut() {
                Some(run) if run.0 == label => run.1 += 1,
                _ => push(&mut runs, (label, 1))?,
            }
        }
        let Self { last_label, exact, edits_hash, .. } = *self;
        Ok(RegionHistory { runs, aliases: copied(&self.aliases)?, last_label, exact, edits_hash })
    }

    /// Takes the labels of `history`, once they are checked against the true connected components of
    /// `cells`.
    pub fn restore(
        &mut self,
        cells: &impl Adjacency,
        history: RegionHistory,
    ) -> Result<(), GridError> {
        let RegionHistory { runs, aliases, last_label, exact, edits_hash } = history;
        let is_label = |label| (1..=last_label).contains(&label);
        let find_alias = |label| aliases.binary_search_by_key(&label, |alias| alias.0);
        require(
            last_label < FLOODED
                && runs.iter().all(|run| is_label(run.0))
                && aliases.is_sorted_by(|a, b| a.0 < b.0)
                && aliases
                    .iter()
                    .all(|&(old, new)| is_label(old) && is_label(new) && find_alias(new).is_err()),
            "region labels must be in range, and their aliases in order",
        )?;
        if self.edits_hash != 0 {
            self.relabel(cells);
        }

        // Fresh labels number the components from 1.
        let components = || self.labels.iter().filter(|&&label| label != WALL);
        require(
            runs.iter().map(|run| u64::from(run.1)).sum::<u64>() == components().count() as u64,
            "there must be a region label for each cell where an agent can stand",
        )?;
        let (mut region_of, mut unchecked) =
            (filled(WALL, self.last_label as usize)?, components());
        for &(label, count) in &runs {
            let region = find_alias(label).map_or(label, |at| aliases[at].1);
            for &component in unchecked.by_ref().take(count as usize) {
                let known = core::mem::replace(&mut region_of[component as usize - 1], region);
                require(known == WALL || known == region, "connected cells must share a region")?;
            }
        }
        region_of.sort_unstable();

        let labels =
            runs.iter().flat_map(|&(label, count)| core::iter::repeat_n(label, count as usize));
        let nodes = self.labels.iter_mut().filter(|label| **label != WALL);
        nodes.zip(labels).for_each(|(old, new)| *old = new);
        self.exact = exact && region_of.is_sorted_by(|a, b| a < b);
        (self.aliases, self.last_label, self.edits_hash) = (aliases, last_label, edits_hash);
        Ok(())
    }
}
