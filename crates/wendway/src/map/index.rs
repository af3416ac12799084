//! A map's index. These calls downcast, so a program that makes none of them links no code to build
//! an index.

use wendway_grid::{HexGrid, SquareGrid, VoxelGrid};

use crate::content::WaypointMap;
use crate::{Error, IndexInfo, IndexOptions, Map, Result};

/// Evaluates `$call` with `$indexed` as a map's grid or graph, or gives `None` for a mesh.
macro_rules! indexable {
    ($content:expr, $downcast:ident, $indexed:ident => $call:expr) => {
        if let Some($indexed) = $content.$downcast::<SquareGrid>() {
            Some($call)
        } else if let Some($indexed) = $content.$downcast::<HexGrid>() {
            Some($call)
        } else if let Some($indexed) = $content.$downcast::<VoxelGrid>() {
            Some($call)
        } else if let Some(WaypointMap { graph: $indexed, .. }) = $content.$downcast() {
            Some($call)
        } else {
            None
        }
    };
}

impl Map {
    /// This grid or waypoint graph with an index, as
    /// [`Navigator::build_index`](crate::Navigator::build_index) builds it. `progress` is called
    /// with the fraction done.
    pub fn with_index(
        mut self,
        options: &IndexOptions,
        mut progress: impl FnMut(f32),
    ) -> Result<Self> {
        self.build_index(options, &mut progress).map(|_| self)
    }

    /// What the map's index holds, if an index has been built.
    pub fn index_info(&self) -> Option<IndexInfo> {
        indexable!(self.content, downcast, map => map.index_info()).flatten()
    }

    /// Builds an index for the map's own weights, unless `options` gives other weights.
    pub(super) fn build_index(
        &mut self,
        options: &IndexOptions,
        progress: &mut dyn FnMut(f32),
    ) -> Result<IndexInfo> {
        let mut options = options.clone();
        options.weights = options.weights.or_else(|| self.terrain.weights.clone());
        let info = indexable!(self.content, downcast_mut, map => map.build_index_with(&options, progress)?);
        info.ok_or_else(|| Error::unsupported("only grids and waypoint graphs have an index"))
    }

    pub(super) fn remove_index(&mut self) {
        indexable!(self.content, downcast_mut, map => map.remove_index());
    }
}
