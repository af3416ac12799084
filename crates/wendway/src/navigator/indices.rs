//! Giving maps indices.

use crate::map::LooseIndex;
use crate::{IndexBuilder, IndexInfo, IndexOptions, MapId, Navigator, Result};

/// # Indices
///
/// An edit never makes an answer wrong: queries use only what is still sure to be right, and otherwise search as if
/// there were no index. Updates mend a grid's hierarchy within the budget.
/// [`Path::algorithm`](crate::Path::algorithm) says what answered.
impl Navigator {
    /// Builds an index of a map, which later queries use automatically. The index replaces any earlier ones unless it
    /// [keeps others](IndexOptions::keeps_others). This call does all the work; an [`IndexBuilder`] spreads it out.
    pub fn build_index(&mut self, map: MapId, options: &IndexOptions) -> Result<IndexInfo> {
        self.attach_index(map, self.map(map)?.whole_index(options, &mut |_| {})?)
    }

    /// Gives a map the index that a builder has finished. The map may have been edited since the builder was made, and
    /// the index is then as it would be had it been built before those edits.
    ///
    /// It is an error if the builder has not finished, or if no edits could have made this map of the builder's, as
    /// when a mesh's tiles have changed.
    pub fn adopt_index(&mut self, map: MapId, builder: &IndexBuilder) -> Result<IndexInfo> {
        self.attach_index(map, builder.index_for(self.map(map)?)?)
    }

    /// Frees a map's indices, if it has any.
    pub fn remove_index(&mut self, map: MapId) -> Result<()> {
        self.edit(map)?.remove_index()
    }

    fn attach_index(&mut self, map: MapId, index: LooseIndex) -> Result<IndexInfo> {
        let edited = self.edit(map)?;
        let info = edited.attach_index(index)?;
        // Look-ups have memory of their own, which updates should not have to allocate.
        if core::mem::take(&mut edited.is_prepared) {
            self.prepare(map)?;
        }
        Ok(info)
    }
}
