//! Tiles of a navmesh: the parts of it in boxes.

use wendway_navmesh::NavMesh;

use crate::content::MeshMap;
use crate::{Error, Map, MapRef, Point, Position, Result};

impl Map {
    /// Like [`bake`](Self::bake), for only the [tile](Self::tile) between two opposite corners, which may be empty.
    ///
    /// `level` must have every face that is near the box, out to the agent's height plus three radii.
    #[cfg(feature = "bake")]
    pub fn bake_tile<P: crate::Proceed>(
        level: &crate::Faces,
        bake: crate::BakeOptions,
        corners: [impl Position; 2],
        progress: impl FnMut(f32) -> P,
    ) -> Result<Self> {
        let [first, second] = corners.map(|corner| super::point_in(Some(bake.space), corner));
        Ok(NavMesh::bake_tile(level, bake, [first?, second?], progress)?.into())
    }

    /// A copy of the part of this navmesh that is in the box between two opposite corners, on every floor.
    ///
    /// A tile is a map like any other, which can be saved and loaded. It remembers its box, for
    /// [`Navigator::add_tile`](crate::Navigator::add_tile). It has no shapes, and none of the links that have handles.
    pub fn tile(&self, corners: [impl Position; 2]) -> Result<Self> {
        let mut tile = self.with_mesh(self.mesh_or_error()?.tile(self.corners(corners)?)?);
        tile.remove_handled().map(|()| tile)
    }

    pub(crate) fn mesh_or_error(&self) -> Result<&NavMesh> {
        match self.view() {
            MapRef::Mesh(mesh) => Ok(mesh),
            _ => Err(no_mesh()),
        }
    }

    pub(crate) fn mesh_map(&self) -> Result<&MeshMap> {
        self.content.downcast().ok_or_else(no_mesh)
    }

    pub(crate) fn mesh_map_mut(&mut self) -> Result<&mut MeshMap> {
        self.content.downcast_mut().ok_or_else(no_mesh)
    }

    pub(crate) fn mesh_mut(&mut self) -> Result<&mut NavMesh> {
        Ok(&mut self.mesh_map_mut()?.mesh)
    }

    /// Another mesh, with this map's weights, handles and names of kinds.
    pub(crate) fn with_mesh(&self, mesh: NavMesh) -> Self {
        Self { legend: self.legend.clone(), handles: self.handles.clone(), ..mesh.into() }
    }

    pub(crate) fn corners(&self, [first, second]: [impl Position; 2]) -> Result<[Point; 2]> {
        Ok([self.point(first)?, self.point(second)?])
    }
}

fn no_mesh() -> Error {
    Error::unsupported("only a navmesh has tiles, pieces and links with handles")
}
