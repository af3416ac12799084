//! A map that other threads can read while its navigator goes on.

use core::ops::Deref;

use wendway_graph::internal::Arc;

use crate::Map;

/// A navigator's map as it was at one moment, from [`share_map`](crate::Navigator::share_map). Later
/// edits do not reach it. Cloning it copies no cells.
#[derive(Clone, Debug)]
pub struct SharedMap(pub(crate) Arc<Map>);

impl Deref for SharedMap {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.0
    }
}

impl From<Map> for SharedMap {
    fn from(map: Map) -> Self {
        Self(Arc::new(map))
    }
}
