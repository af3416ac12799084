//! What a map can say of its nodes.

use alloc::vec::Vec;

use wendway_grid::{HexGrid, SquareGrid};

use super::edits::{no_danger, no_heights, no_passages};
use wendway_navmesh::NavMesh;

use crate::content::{MeshMap, cell_of};
use crate::error::{require, support};
use crate::{
    Error, ErrorKind, Hit, Link, Map, Node, Passage, PathOptions, Point, Position, Result, Sight,
};

impl Map {
    /// Every node of the map, open or not. A grid's cells come row by row.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> {
        (0..self.content.node_count()).map(|index| self.content.node(index))
    }

    /// The cell or polygon at a position, or the nearest waypoint, whether or not it is open.
    pub fn node_at(&self, position: impl Position) -> Result<Node> {
        let position = self.point(position)?;
        self.content.node_at(position)?.ok_or_else(|| Error::off_map(position))
    }

    /// The middle of a node, on the ground.
    pub fn position_of(&self, node: impl Into<Node>) -> Result<Point> {
        self.content.position_of(node.into())
    }

    /// The nearest position within `distance` where an agent with these options can stand. On a
    /// grid, the result is `position` itself or the centre of a cell. The options cannot include
    /// overrides.
    pub fn nearest(
        &self,
        position: impl Position,
        distance: f32,
        options: &PathOptions,
    ) -> Result<Option<Point>> {
        require(distance >= 0.0, "the distance must not be negative or NaN")?;
        self.check_options_off_path(options)?;
        support(
            options.overrides.is_empty(),
            "`nearest` takes no overrides; a query's own `snap` honours them",
        )?;
        let usual = || self.mesh_or_error().map_or(0.0, NavMesh::snap_height);
        let snap_height = Some(options.snap_height.unwrap_or_else(usual).max(distance));
        let position = self.point(position)?;
        match self
            .with_ground(options, |ground| ground.locate(position, Some(distance), snap_height))
        {
            Err(error) if error.kind() == ErrorKind::OffMap => Ok(None),
            spot => Ok(spot?.map(|spot| spot.position)),
        }
    }

    /// Whether a node is open, and not a wall or a shut door.
    pub fn is_open(&self, node: impl Into<Node>) -> Result<bool> {
        self.content.is_open(node.into())
    }

    /// The kind of terrain of a cell or a polygon.
    pub fn kind(&self, node: impl Into<Node>) -> Result<u8> {
        self.content.kind(node.into())
    }

    /// What it costs to enter a cell of a grid, besides the step; see [`Navigator::set_danger`](crate::Navigator::set_danger).
    pub fn danger(&self, node: impl Into<Node>) -> Result<f32> {
        self.content.cells().ok_or_else(no_danger)?.danger(node.into())
    }

    /// The height of the ground in a cell of a square or hex grid.
    pub fn ground_height(&self, node: impl Into<Node>) -> Result<f32> {
        let node = node.into();
        let height =
            match (self.content.downcast::<SquareGrid>(), self.content.downcast::<HexGrid>()) {
                (Some(grid), _) => grid.ground_height(cell_of(grid, node)?),
                (_, Some(grid)) => grid.ground_height(cell_of(grid, node)?),
                _ => return Err(no_heights()),
            };
        height.ok_or_else(|| node.missing())
    }

    /// What stands between two cells of a square grid that share a side.
    pub fn passage(&self, from: impl Into<Node>, to: impl Into<Node>) -> Result<Passage> {
        let grid: &SquareGrid = self.content.downcast().ok_or_else(no_passages)?;
        Ok(grid.passage(cell_of(grid, from.into())?, cell_of(grid, to.into())?)?)
    }

    /// The corners of a polygon of a mesh, in order.
    pub fn outline(&self, node: Node) -> Result<Vec<Point>> {
        let mesh = self.content.downcast::<MeshMap>();
        let mesh =
            mesh.ok_or_else(|| Error::unsupported("only a mesh's polygons have outlines"))?;
        Ok(mesh.outline(node)?.collect())
    }

    /// Every link of the map, with one entry for each direction. On waypoints, every edge.
    pub fn links(&self) -> Vec<Link> {
        self.content.links()
    }

    /// The first thing in the way from one position to another, or `None` if the line is clear.
    ///
    /// On a grid the line joins the centres of cells, and `sight` says which kinds
    /// of terrain stop it. On a mesh the line runs along the surface, and only walls and shut
    /// polygons stop it. If `to` is over another floor, the hit is on the line's own floor, under
    /// or over `to`.
    pub fn raycast(
        &self,
        from: impl Position,
        to: impl Position,
        sight: &Sight,
    ) -> Result<Option<Hit>> {
        self.content.raycast(self.point(from)?, self.point(to)?, sight)
    }
}
