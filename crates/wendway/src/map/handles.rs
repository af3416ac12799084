//! Telling the shapes and links that a navigator has handles to from those that are part of the level.
//!
//! A copy of a navigator's map has them as they once were. When the copy goes back into the navigator, they must
//! give way to those that the handles now stand for.

use alloc::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use wendway_navmesh::LinkId;

use crate::{Map, Result};

/// The numbers of a map's shapes and links that have handles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handles {
    pub shapes: BTreeSet<u32>,
    pub links: BTreeSet<u32>,
}

impl Map {
    /// This map, with all of its shapes and links as part of the level.
    pub(crate) fn without_handles(self) -> Self {
        Self { handles: Handles::default(), ..self }
    }

    /// Removes the shapes and links that have handles.
    pub(crate) fn remove_handled(&mut self) -> Result<()> {
        let Handles { shapes, links } = core::mem::take(&mut self.handles);
        links.into_iter().try_for_each(|number| self.remove_link_by_number(number))?;
        shapes.into_iter().try_for_each(|number| self.apply_overlay(number, None))
    }

    /// Removes a mesh's link, if it is still there.
    pub(super) fn remove_link_by_number(&mut self, number: u32) -> Result<()> {
        self.handles.links.remove(&number);
        self.mesh_mut().map(|mesh| _ = mesh.remove_link(LinkId::from_number(number)))
    }
}
