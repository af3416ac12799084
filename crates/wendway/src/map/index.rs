//! A map's index.

use super::{Content, by_kind};
use crate::{Error, IndexInfo, IndexOptions, Map, Result};

impl Map {
    /// This grid or waypoint graph with an index, as [`Navigator::build_index`](crate::Navigator::build_index)
    /// gives it. `progress` is told the share done.
    pub fn with_index(
        mut self,
        options: &IndexOptions,
        mut progress: impl FnMut(f32),
    ) -> Result<Self> {
        let options = self.index_options(options);
        self.content.build_index(&options, &mut progress).map(|_| self)
    }

    /// An index is built for the map's own weights, unless it is given others.
    pub(super) fn index_options(&self, given: &IndexOptions) -> IndexOptions {
        let mut options = given.clone();
        options.weights = options.weights.or_else(|| self.terrain.weights.clone());
        options
    }

    /// What its index holds, if one has been built.
    pub fn index_info(&self) -> Option<IndexInfo> {
        by_kind!(&self.content,
            grid => grid.index_info(),
            Content::Waypoints(graph) => graph.index_info(),
            Content::Mesh(_) => None,
        )
    }
}

impl Content {
    pub(super) fn build_index(
        &mut self,
        options: &IndexOptions,
        progress: &mut dyn FnMut(f32),
    ) -> Result<IndexInfo> {
        by_kind!(self,
            grid => Ok(grid.build_index_with(options, progress)?),
            Content::Waypoints(graph) => Ok(graph.build_index_with(options, progress)?),
            Content::Mesh(_) => Err(Error::unsupported("only grids and waypoint graphs have an index")),
        )
    }

    pub(super) fn remove_index(&mut self) {
        by_kind!(self,
            grid => grid.remove_index(),
            Content::Waypoints(graph) => graph.remove_index(),
            Content::Mesh(_) => {}
        )
    }
}
