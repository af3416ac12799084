//! Flow fields that are worked out again when their map has changed.

use alloc::vec::Vec;

use crate::content::{Cells, Memory};
use crate::digest::Digest;
use crate::handle::Handle;
use crate::map::EditedMap;
use crate::{Error, MapId, Node, PathOptions, Result};

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub map: MapId,
    goals: Vec<Node>,
    options: PathOptions,
    /// The map's `version` when the field was computed.
    version: Option<u64>,
    memory: Memory,
}

impl Field {
    pub fn new(map: MapId, goals: Vec<Node>, options: PathOptions) -> Self {
        Self { map, goals, options, version: None, memory: Memory::default() }
    }

    /// Brings the field up to date, and gives `read` the grid and the memory that holds the field.
    pub fn read<T>(
        &mut self,
        edited: &EditedMap,
        read: impl FnOnce(&dyn Cells, &mut Memory) -> Result<T>,
    ) -> Result<T> {
        let (is_stale, map) = (self.version.take() != Some(edited.version), &edited.map);
        let cells =
            map.content.cells().ok_or_else(|| Error::unsupported("flow fields are for grids"))?;
        if is_stale {
            cells.build_flow(&mut self.memory, &self.goals, &self.options, map.weights())?;
        }
        self.version = Some(edited.version);
        read(cells, &mut self.memory)
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.words([self.map.portable(), self.goals.len() as u64]);
        self.goals.iter().for_each(|goal| goal.digest(digest));
        self.options.digest(digest);
    }
}
