//! The weights that a map gives to queries that have none of their own.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use crate::content::WaypointMap;
use crate::error::support;
use crate::{Map, MapKind, Result, Weights};

impl Map {
    /// This grid or mesh, with default weights for every query, agent, flow field and index that
    /// has [none of its own](crate::PathOptions::weights). A `.wway` file keeps the weights.
    pub fn with_weights(mut self, weights: Weights) -> Result<Self> {
        self.set_weights(weights).map(|_| self)
    }

    /// The map's own weights, or `None` if every kind weighs 1.
    pub fn weights(&self) -> Option<&Weights> {
        self.legend.weights.as_deref()
    }

    /// The names that kinds 1, 2 and so on were read from.
    #[doc(hidden)]
    pub fn terrain_names(&self) -> &[String] {
        &self.legend.names
    }

    /// This map, whose faces were read with these names.
    #[doc(hidden)]
    #[must_use]
    pub fn with_terrain_names(mut self, names: Vec<String>) -> Self {
        self.legend.names = names;
        self
    }

    /// Returns whether the weights have changed.
    pub(super) fn set_weights(&mut self, weights: Weights) -> Result<bool> {
        support(self.map_kind() != MapKind::Waypoints, WaypointMap::NO_KINDS)?;
        let weights = (weights != Weights::new()).then(|| Box::new(weights));
        Ok(core::mem::replace(&mut self.legend.weights, weights) != self.legend.weights)
    }
}
