//! Changing a part of a navmesh while agents walk on it.

use wendway_navmesh::{MeshError, NavMesh};

use crate::map::EditedMap;
use crate::{Map, MapId, Navigator, Position, Result};

impl Navigator {
    /// Puts a [tile](Map::tile) in place of whatever a navmesh has in the tile's box, and joins it to the ground
    /// round that. Any navmesh for the same agent can be added, with the box round it.
    ///
    /// Agents and requests carry on as after [`replace_map`](Self::replace_map), and polygons are numbered afresh.
    pub fn add_tile(&mut self, map: MapId, tile: &Map) -> Result<()> {
        let tile = tile.mesh_or_error()?;
        self.change_mesh(map, &|mesh| mesh.with_tile(tile))
    }

    /// Removes what a navmesh has in the box between two opposite corners, on every floor.
    ///
    /// An agent that stands there, and a link that ends there, wait until a tile has ground there again.
    pub fn remove_tile(&mut self, map: MapId, corners: [impl Position; 2]) -> Result<()> {
        let corners = self.map(map)?.corners(corners)?;
        self.change_mesh(map, &|mesh| mesh.without_tile(corners))
    }

    /// Bakes a navmesh again wherever a change to `level` between two opposite corners can matter. Links stay,
    /// and so do doors that are shut, if they have kinds of their own.
    ///
    /// `level` must have every face that is near the box, out to twice the agent's height plus six radii, and `bake` be what the mesh was baked with.
    #[cfg(feature = "bake")]
    pub fn rebake(
        &mut self,
        map: MapId,
        level: &crate::Faces,
        bake: crate::BakeOptions,
        corners: [impl Position; 2],
    ) -> Result<()> {
        let corners = self.map(map)?.corners(corners)?;
        self.change_mesh(map, &|mesh| mesh.rebaked(level, bake, corners))
    }

    fn change_mesh(
        &mut self,
        map: MapId,
        change: &dyn Fn(&NavMesh) -> Result<NavMesh, MeshError>,
    ) -> Result<()> {
        let &EditedMap { map: ref old, first_added_link, .. } = self.world.maps.get(map)?;
        self.swap_map(map, old.with_mesh(change(old.mesh_or_error()?)?))?;
        // The game has no copy of the new map, so a saved game must hold it.
        let edited = self.world.maps.get_mut(map)?;
        (edited.is_edited, edited.first_added_link) = (true, first_added_link);
        Ok(())
    }
}
