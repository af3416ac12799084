//! Giving a mesh an index that was built from an earlier copy of the mesh, or that a saved game held.

use alloc::vec::Vec;

use wendway_graph::IndexInfo;
use wendway_graph::internal::{Origin, Recipe, SavedIndex, run_whole};

use crate::error::require;
use crate::mesh::{Index, Tables};
use crate::{MeshError, NavMesh};

impl NavMesh {
    /// An index that was made for an `earlier` state of this mesh, as it would be had it been here through the edits.
    #[doc(hidden)]
    pub fn catch_up_index(&self, mut index: Index, earlier: &Self) -> Result<Index, MeshError> {
        require(
            self.has_polygons_of(earlier),
            "an index must be of the same polygons; build it again after tiles have changed",
        )?;
        for (polygon, (old, new)) in (0..).zip(earlier.records.iter().zip(&self.records)) {
            if old.open != new.open {
                index.note_switch(polygon, new.open);
            }
        }
        let [old, new] = [&earlier.overlays.all, &self.overlays.all];
        for id in old.keys().chain(new.keys().filter(|id| !old.contains_key(id))) {
            index.note_overlay(*id, [old.get(id), new.get(id)]);
        }
        Ok(index)
    }

    /// Adds an index that is of this mesh as it is now, in place of those that it replaces.
    #[doc(hidden)]
    pub fn attach_index(&mut self, index: Index) -> Result<IndexInfo, MeshError> {
        let replaced = index.options.make_room(&mut self.indices, |other| {
            (other.body, &other.options.weights) == (index.body, &index.options.weights)
        });
        replaced.map_err(MeshError::BadValue)?;
        let info = self.info_of(&index);
        self.indices.push(index);
        Ok(info)
    }

    /// This mesh's indices without their tables, for a mesh of other polygons that takes its place.
    pub(crate) fn emptied_indices(&self) -> Vec<Index> {
        self.indices.iter().map(|it| Index::new(it.options.clone(), it.body, None)).collect()
    }

    /// All that [`restore_index`](Self::restore_index) needs of each index.
    #[doc(hidden)]
    pub fn saved_indices(&self) -> impl Iterator<Item = SavedIndex<'_, &Self>> {
        self.indices.iter().map(|index| {
            let tables = index.tables.as_deref();
            let origin = match tables {
                None => Origin::NoTables,
                Some(tables) if self.is_stale(tables) => Origin::Earlier(&tables.origin),
                Some(_) => Origin::Present,
            };
            let hubs = tables.map(|Tables { labels, .. }| labels.order.clone());
            let recipe = Recipe { hubs, ..index.options.clone().into() };
            SavedIndex { recipe, has_labels: tables.is_some(), landmark_rows: &[], origin }
        })
    }

    /// Adds the index that the mesh would have if `recipe` had been followed on `origin`, and `origin` then edited
    /// into this mesh.
    #[doc(hidden)]
    pub fn restore_index(&mut self, recipe: Recipe, origin: Origin<Self>) -> Result<(), MeshError> {
        let earlier = if let Origin::Earlier(earlier) = &origin { earlier } else { &*self };
        let index = run_whole(&mut |_| {}, async |pace| earlier.make_index(recipe, pace).await)?;
        self.attach_index(self.catch_up_index(index, earlier)?).map(drop)
    }
}
