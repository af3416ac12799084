//! A map as a saved game holds it: with all that its edits have left in it, unlike a `.wway` file.

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_formats::{read_snapshot, write_snapshot};

use crate::{Map, MapKind, Result};

impl Map {
    pub(crate) fn to_snapshot(&self) -> Result<Vec<u8>> {
        Ok(write_snapshot(self.view(), &self.terrain, self.file.as_deref())?)
    }

    pub(crate) fn from_snapshot(bytes: &[u8]) -> Result<Self> {
        let (map, terrain, file) = read_snapshot(bytes)?;
        Ok(Self { terrain, file: file.map(Box::new), ..Self::from_stored(map)? })
    }

    /// Whether every place on an `earlier` version of this map is a place on this one.
    pub(super) fn has_nodes_of(&self, earlier: &Self) -> bool {
        let (count, earlier_count) = (self.nodes().len(), earlier.nodes().len());
        match self.kind {
            MapKind::Waypoints => count >= earlier_count,
            MapKind::Mesh => {
                count == earlier_count
                    && self.nodes().all(|node| self.outline(node) == earlier.outline(node))
            }
            _ => true,
        }
    }
}
