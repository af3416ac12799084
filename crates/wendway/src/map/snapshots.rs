//! A map as a saved game holds it: with all that its edits have left in it, unlike a `.wway` file.

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use wendway_formats::{read_snapshot, write_snapshot};
use wendway_graph::internal::Arc;

use super::{Handles, Stamps};
use crate::error::sound;
use crate::{Map, MapKind, Result};

/// What a navigator has added to a map, and the map's own crate knows nothing of.
#[derive(Serialize, Deserialize)]
pub(crate) struct Extras {
    first_number: u32,
    stamps: Stamps,
    handles: Handles,
}

impl Extras {
    pub fn of(map: &Map) -> Self {
        Self {
            first_number: map.mesh_map().map_or(0, |mesh| mesh.first_number),
            stamps: map.stamps.clone(),
            handles: map.handles.clone(),
        }
    }

    /// Gives these to a map, which is copied if it is shared and has others.
    pub fn restore(self, mut map: Arc<Map>) -> Result<Arc<Map>> {
        let has_stamps = self.stamps.overlays.next_id > 0;
        sound(
            self.first_number < 1 << 30 && self.stamps.overlays.check().is_ok(),
            "a map's shapes",
        )?;
        if !has_stamps
            && map.handles == self.handles
            && map.stamps.overlays.next_id == 0
            && Self::of(&map).first_number == self.first_number
        {
            return Ok(map);
        } else if Arc::get_mut(&mut map).is_none() {
            map = Arc::new(map.try_clone()?);
        }
        let own = Arc::get_mut(&mut map).expect("the map was made unique just above");
        own.mesh_map_mut().into_iter().for_each(|mesh| mesh.first_number = self.first_number);
        (own.stamps, own.handles) = (self.stamps, self.handles);
        Ok(map)
    }
}

impl Map {
    pub(crate) fn to_snapshot(&self) -> Result<Vec<u8>> {
        Ok(write_snapshot(self.view(), &self.legend, self.file.as_deref())?)
    }

    pub(crate) fn from_snapshot(bytes: &[u8]) -> Result<Self> {
        let (map, legend, file) = read_snapshot(bytes)?;
        Ok(Self { legend, file: file.map(Box::new), ..Self::from_stored(map)? })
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
