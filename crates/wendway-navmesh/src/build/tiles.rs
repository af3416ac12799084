//! Tiles: the part of a mesh in a box, which can be stored by itself, and added to a mesh or taken from it.
//!
//! The mesh is taken apart into a [`patch`], which [`cutting`] divides along the box. Patches are then put on one
//! lattice, [stitched](super::seams) along the box, and made into a mesh again with their [`links`] and [`doors`].

mod cutting;
mod doors;
mod links;
mod mending;
mod patch;

use alloc::vec::Vec;

use wendway_core::{Point, Space};

use self::patch::Patch;
use crate::error::{checked, require};
use crate::geometry::frame::split;
use crate::geometry::plan::Loose;
use crate::mesh::shared_area;
use crate::{MeshError, NavMesh};

impl NavMesh {
    /// The part of this mesh that is in the box between two opposite corners, on every floor.
    ///
    /// The tile remembers its box. It has the links with an end in the box, which work while both ends are on a mesh.
    /// It has no obstacles or areas: those belong to the mesh that a tile is added to.
    pub fn tile(&self, corners: [impl Into<Point>; 2]) -> Result<Self, MeshError> {
        let (area, mut patch) =
            (area_between(self.space(), corners.map(Into::into))?, Patch::of(self)?);
        patch.cut(area, true);
        patch.keep_links_in(area);
        patch.parts.overlays = Default::default();
        patch.parts.tiling.shut_doors.clear();
        patch.parts.tiling.confine_to(area);
        patch.finish(self, false)
    }

    /// This mesh, less what is in the box between two opposite corners.
    ///
    /// A link with an end in the box stops working until a tile has ground there again.
    pub fn without_tile(&self, corners: [impl Into<Point>; 2]) -> Result<Self, MeshError> {
        let (area, mut patch) =
            (area_between(self.space(), corners.map(Into::into))?, Patch::of(self)?);
        patch.cut(area, false);
        patch.parts.tiling.mark_present(area);
        patch.parts.tiling.absent.push(area);
        let mut mesh = patch.finish(self, false)?;
        mesh.keep_doors_shut(self);
        mesh.indices = self.emptied_indices();
        Ok(mesh)
    }

    /// This mesh with `tile` in place of whatever is in the tile's box, and joined to the ground round that.
    ///
    /// The box of a mesh that was not made as a tile is the one round its polygons, or round the level that it
    /// was baked from. Both meshes must be for the same agent, and have the same way up.
    pub fn with_tile(&self, tile: &Self) -> Result<Self, MeshError> {
        self.joined(tile, false)
    }

    /// If the tile `is_rebaked`, it does not fill what is absent.
    pub(super) fn joined(&self, tile: &Self, is_rebaked: bool) -> Result<Self, MeshError> {
        require(self.space() == tile.space(), "a tile must have the same way up as the mesh")?;
        // The height of a mesh that was not baked is 0.
        let heights = [self.agent_height(), tile.agent_height()];
        require(
            self.agent_radius() == tile.agent_radius()
                && (heights[0] == heights[1] || heights.contains(&0.0)),
            "a tile must be built for the same radius and height as the mesh",
        )?;
        let (mut patch, mut other) = (Patch::of(self)?, Patch::of(tile)?);
        let Some(area) = other.parts.tiling.area else { return self.try_clone() };
        let absent = if is_rebaked { &self.tiling.absent } else { &tile.tiling.absent };
        let absent: Vec<_> =
            absent.iter().filter_map(|&absent| shared_area(absent, area)).collect();
        if is_rebaked {
            absent.iter().for_each(|&absent| other.cut(absent, false));
        }
        patch.parts.tiling.tolerance =
            patch.parts.tiling.tolerance.max(other.parts.tiling.tolerance);
        patch.cut(area, false);
        patch.parts.tiling.mark_present(area);
        patch.parts.tiling.absent.extend(absent);
        patch.append(other, area);
        let mut mesh = patch.finish(self, true)?;
        mesh.keep_doors_shut(self);
        mesh.indices = self.emptied_indices();
        Ok(mesh)
    }
}

/// The low and high corners of a box, seen from above.
pub(super) fn bounds_between(space: Space, corners: [Point; 2]) -> Result<[Loose; 2], MeshError> {
    let [a, b] = [split(space, checked(corners[0])?).0, split(space, checked(corners[1])?).0];
    Ok([f64::min, f64::max].map(|pick| [pick(a[0], b[0]), pick(a[1], b[1])]))
}

/// Like [`bounds_between`], for a box that must have some area.
pub(super) fn area_between(space: Space, corners: [Point; 2]) -> Result<[Loose; 2], MeshError> {
    let [low, high] = bounds_between(space, corners)?;
    let rule = "a tile's corners must be opposite ones, and differ in both level coordinates";
    require(low[0] < high[0] && low[1] < high[1], rule).map(|()| [low, high])
}
