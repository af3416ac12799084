//! What a map can say of its nodes.

use alloc::vec::Vec;

use wendway_core::FixedCapacity;
use wendway_grid::{Grid, Shape};
use wendway_navmesh::internal::{Walker, number_of, polygon_of};
use wendway_navmesh::{NavMesh, Options, Place};

use super::edits::{NO_HEIGHTS, NO_KINDS, NO_PASSAGES};
use super::{Content, by_kind};
use crate::error::{require, support};
use crate::ground::AnyGround;
use crate::options::usual_snap;
use crate::{Error, Map, Node, Passage, PathOptions, Point, Position, Result};

/// A way from one position to another that is not walked, or an edge between waypoints.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Point,
    /// Where it leads.
    pub to: Point,
    /// What it costs.
    pub cost: f32,
}

impl Map {
    /// Every node, open or not. A grid's come row by row.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> {
        let count = by_kind!(&self.content,
            grid => grid.capacity(),
            Content::Waypoints(graph) => graph.capacity(),
            Content::Mesh(mesh) => mesh.polygons().len(),
        );
        (0..count).map(|index| {
            by_kind!(&self.content,
                grid => Node::of(grid.node(index)),
                Content::Waypoints(_) => Node::Waypoint(index as u32),
                Content::Mesh(_) => Node::Polygon(index as u32),
            )
        })
    }

    /// The cell or polygon at a position, or the nearest waypoint, whether or not it is open.
    pub fn node_at(&self, position: impl Position) -> Result<Node> {
        let position = self.point(position)?;
        let node = by_kind!(&self.content,
            grid => grid.cell_at(position).map(Node::of),
            Content::Waypoints(_) => {
                let nearest = self.nearest_waypoint(position).filter(|found| found.1 <= self.width().into());
                nearest.map(|found| Node::Waypoint(found.0.0))
            }
            Content::Mesh(mesh) => Some(Node::Polygon(number_of(place_at(mesh, position)?.polygon()))),
        );
        node.ok_or_else(|| Error::off_map(position))
    }

    /// The middle of a node, on the ground.
    pub fn position_of(&self, node: impl Into<Node>) -> Result<Point> {
        let node = node.into();
        by_kind!(&self.content,
            grid => Ok(grid.position_of(cell_of(grid, node)?)),
            Content::Waypoints(graph) => graph.position_of(node.waypoint()?).ok_or_else(|| node.missing()),
            Content::Mesh(mesh) => Ok(middle(mesh, node)?.position()),
        )
    }

    /// The nearest position within `distance` where a character with these options can stand. On a
    /// grid, it is the position itself or the centre of a cell. There can be no overrides.
    pub fn nearest(
        &self,
        position: impl Position,
        distance: f32,
        options: &PathOptions,
    ) -> Result<Option<Point>> {
        require(distance >= 0.0, "the distance must not be negative or NaN")?;
        self.check_options(options)?;
        support(
            options.overrides.is_empty(),
            "`nearest` takes no overrides; a query's own `snap` honours them",
        )?;
        let snap_height = options.snap_height.max(distance);
        match AnyGround::new(self, options).locate(
            self.point(position)?,
            Some(distance),
            snap_height,
        ) {
            Err(error) if error.kind() == crate::ErrorKind::OffMap => Ok(None),
            spot => Ok(spot?.map(|spot| spot.position)),
        }
    }

    /// Whether a node is open, and not a wall or a shut door.
    pub fn is_open(&self, node: impl Into<Node>) -> Result<bool> {
        let node = node.into();
        by_kind!(&self.content,
            grid => Ok(grid.is_open(cell_of(grid, node)?)),
            Content::Waypoints(graph) => self.position_of(node).and(Ok(graph.is_open(node.waypoint()?))),
            Content::Mesh(mesh) => Ok(mesh.is_open(middle(mesh, node)?.polygon())),
        )
    }

    /// The kind of terrain of a cell or a polygon.
    pub fn kind(&self, node: impl Into<Node>) -> Result<u8> {
        let node = node.into();
        let kind = by_kind!(&self.content,
            grid => grid.kind(cell_of(grid, node)?),
            Content::Waypoints(_) => return Err(Error::unsupported(NO_KINDS)),
            Content::Mesh(mesh) => mesh.kind(polygon_of(node.polygon()?)),
        );
        kind.ok_or_else(|| node.missing())
    }

    /// The height of the ground in a cell of a square or hex grid.
    pub fn ground_height(&self, node: impl Into<Node>) -> Result<f32> {
        let node = node.into();
        let height = match &self.content {
            Content::Square(grid) => grid.ground_height(cell_of(grid, node)?),
            Content::Hex(grid) => grid.ground_height(cell_of(grid, node)?),
            _ => return Err(Error::unsupported(NO_HEIGHTS)),
        };
        height.ok_or_else(|| node.missing())
    }

    /// What stands between two cells of a square grid that share a side.
    pub fn passage(&self, from: impl Into<Node>, to: impl Into<Node>) -> Result<Passage> {
        let Content::Square(grid) = &self.content else {
            return Err(Error::unsupported(NO_PASSAGES));
        };
        Ok(grid.passage(cell_of(grid, from.into())?, cell_of(grid, to.into())?)?)
    }

    /// The corners of a polygon of a mesh, in order.
    pub fn outline(&self, node: Node) -> Result<Vec<Point>> {
        let Content::Mesh(mesh) = &self.content else {
            return Err(Error::unsupported("only a mesh's polygons have outlines"));
        };
        Ok(mesh.outline(middle(mesh, node)?.polygon()).map(|corner| corner.0).collect())
    }

    /// Every link, one way at a time. On waypoints, every edge.
    pub fn links(&self) -> Vec<Link> {
        let mut links = Vec::new();
        let mut add = |from, to, cost| links.push(Link { from, to, cost });
        by_kind!(&self.content,
            grid => grid.links().for_each(|(from, to, cost)| add(grid.position_of(from), grid.position_of(to), cost)),
            Content::Waypoints(graph) => for from in graph.nodes() {
                let position = |node| graph.position_of(node).unwrap_or_default();
                graph.edges(from).for_each(|(to, cost)| add(position(from), position(to), cost));
            },
            Content::Mesh(mesh) => for (link, ends) in mesh.links() {
                let ([from, to], (cost, two_way)) = (ends.map(Place::position), mesh.link_terms(link).unwrap_or_default());
                add(from, to, cost);
                if two_way {
                    add(to, from, cost);
                }
            },
        );
        links
    }

    /// Refuses options that this kind of map never honours.
    pub(crate) fn check_options(&self, options: &PathOptions) -> Result<()> {
        by_kind!(&self.content,
            grid => Ok(grid.can_stop(grid.area().low(), options.for_grid(self, &mut Vec::new())?).map(drop)?),
            Content::Waypoints(graph) => options.for_waypoints(graph).map(drop),
            Content::Mesh(mesh) => options.for_mesh(self, mesh).map(drop),
        )
    }
}

pub(super) fn cell_of<S: Shape>(grid: &Grid<S>, node: Node) -> Result<S::Cell> {
    Some(node.cell()?).filter(|&cell| grid.area().contains(cell)).ok_or_else(|| node.missing())
}

/// The place at a position, or on the rim beside it, on a polygon that is open or not.
pub(super) fn place_at(mesh: &NavMesh, position: Point) -> Result<Place> {
    Walker::ghost(mesh)
        .locate(position, Options::default().with_snap(usual_snap(mesh)))?
        .ok_or_else(|| Error::off_map(position))
}

pub(crate) fn middle(mesh: &NavMesh, node: Node) -> Result<Place> {
    Walker::ghost(mesh).middle(polygon_of(node.polygon()?)).ok_or_else(|| node.missing())
}
