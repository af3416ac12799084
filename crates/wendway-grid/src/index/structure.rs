//! A copy of everything, other than walls and kinds, that decides a grid's steps.

use wendway_graph::internal::{Allowance, Refusal};

use crate::geometry::placement::Frame;
use crate::map::heights::Heights;
use crate::map::layer::Layer;
use crate::map::links::Links;
use crate::map::snapshot::placement_hash;
use crate::{Grid, GridError, Shape};

/// An index keeps this copy so that a snapshot can build the same index again after any edits. A layer
/// that is not in use is left out, so the copy's size does not depend on earlier edits.
#[derive(Clone, Debug)]
pub(super) struct Structure {
    frame: Frame,
    heights: Option<Heights>,
    barriers: Option<Layer<u8>>,
    links: Option<Links>,
}

impl Structure {
    pub fn new<S: Shape>(grid: &Grid<S>, allowance: &mut Allowance) -> Result<Self, Refusal> {
        let heights = Some(&grid.heights).filter(|heights| heights.is_used());
        let barriers = Some(&grid.barriers).filter(|barriers| barriers.is_used());
        let links = Some(&grid.links).filter(|links| !links.is_empty());
        allowance.spend(bytes(heights, barriers, links))?;
        Self::copy(&grid.frame, heights, barriers, links).map_err(|_| Refusal::OutOfMemory)
    }

    pub fn try_clone(&self) -> Result<Self, GridError> {
        Self::copy(&self.frame, self.heights.as_ref(), self.barriers.as_ref(), self.links.as_ref())
    }

    /// Whether `grid` has the same placement and, if there are heights, the same limits on climbing.
    pub fn is_placed_like<S: Shape>(&self, grid: &Grid<S>) -> bool {
        let climb = grid.heights.climb();
        let old_climb = self.heights.as_ref().map_or(climb, Heights::climb);
        placement_hash(self.frame.placement, old_climb) == placement_hash(grid.placement(), climb)
    }

    /// Replaces the structure of `grid`. Call this only inside an [`edit`](Grid::edit) of all the grid.
    pub fn put_into<S: Shape>(self, grid: &mut Grid<S>) {
        grid.shape.orient(self.frame.placement.space());
        grid.frame = self.frame;
        grid.heights = self.heights.unwrap_or_default();
        grid.barriers = self.barriers.unwrap_or_default();
        grid.links = self.links.unwrap_or_default();
    }

    pub fn memory_bytes(&self) -> usize {
        bytes(self.heights.as_ref(), self.barriers.as_ref(), self.links.as_ref())
    }

    fn copy(
        frame: &Frame,
        heights: Option<&Heights>,
        barriers: Option<&Layer<u8>>,
        links: Option<&Links>,
    ) -> Result<Self, GridError> {
        Ok(Self {
            frame: frame.clone(),
            heights: heights.map(Heights::try_clone).transpose()?,
            barriers: barriers.map(Layer::try_clone).transpose()?,
            links: links.map(Links::try_clone).transpose()?,
        })
    }
}

/// The memory that copies of these layers take.
fn bytes(heights: Option<&Heights>, barriers: Option<&Layer<u8>>, links: Option<&Links>) -> usize {
    heights.map_or(0, Heights::memory_bytes)
        + barriers.map_or(0, Layer::memory_bytes)
        + links.map_or(0, Links::clone_bytes)
}
