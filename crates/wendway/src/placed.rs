//! What the handles of shapes and links stand for.

use serde::{Deserialize, Serialize};
use wendway_navmesh::internal::Overlay;

use crate::{Map, MapId, Result, Shape};

/// An obstacle or an area.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlacedShape {
    pub map: MapId,
    /// The number of its overlay on that map.
    pub number: u32,
    pub shape: Shape,
    /// For an area, its priority and its kind.
    pub paint: Option<(u32, u8)>,
    pub is_open: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PlacedLink {
    pub map: MapId,
    /// The link's number on that map.
    pub number: u32,
}

impl PlacedShape {
    /// Checks the shape, and gives it in a map's terms.
    pub fn overlay(&self, map: &Map) -> Result<Overlay> {
        let prism = self.shape.to_prism(map.space_for_shapes()?)?;
        Ok(Overlay { prism, paint: self.paint, is_open: self.is_open })
    }
}
