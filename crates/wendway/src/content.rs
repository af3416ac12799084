//! The kinds of map, behind one interface.
//!
//! A map's constructor picks the implementation of [`Content`], and nothing else names it. So a program
//! links the code of only the kinds that it makes. A call that just one or two kinds have, such as adding a
//! waypoint or building an index, downcasts instead, and is linked only if it is called.

mod grid;
mod memory;
mod mesh;
mod node_flood;
mod waypoints;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

pub(crate) use wendway_graph::internal::Shareable;

pub(crate) use self::grid::{Flow, area, cell_of, new_flow};
pub(crate) use self::memory::Memory;
pub(crate) use self::mesh::MeshMap;
pub(crate) use self::waypoints::WaypointMap;
use crate::finder::Finder;
use crate::flood::Flood;
use crate::ground::Ground;
use crate::vector::Vector;
use crate::{MapRef, Node, PathOptions, Placement, Point, Result, Sight, Space, Weights};

/// The kinds of map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapKind {
    /// A grid of squares.
    Square,
    /// A grid of hexagons.
    Hex,
    /// A grid of cubes.
    Voxel,
    /// Waypoints joined by edges.
    Waypoints,
    /// A navmesh.
    Mesh,
}

impl MapKind {
    pub(crate) const COUNT: usize = Self::Mesh as usize + 1;
}

/// A way from one position to another that is not walked, or an edge between waypoints.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The position where the link starts.
    pub from: Point,
    /// The position where the link ends.
    pub to: Point,
    /// The cost of taking the link.
    pub cost: f32,
}

/// A convex part of a mesh's ground, which is left once obstacles, areas and an agent's radius have been cut.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The polygon that it is a part of.
    pub node: Node,
    /// Its corners, in order.
    pub corners: Vec<Point>,
    /// For each corner, whether the edge from it to the next is a wall.
    pub walls: Vec<bool>,
    /// Its kind of terrain, which an area may have painted.
    pub kind: u8,
    /// Whether the agent can enter it. That is false if its polygon is shut, or its kind is impassable.
    pub is_passable: bool,
}

/// Where a line of sight is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// On a grid, the cell in the way. On a mesh, the last polygon before the wall.
    pub node: Node,
    /// On a grid, the centre of the cell in the way. On a mesh, where the line meets the wall.
    pub position: Point,
}

/// The nearest point of a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// The point of the wall.
    pub position: Point,
    /// How far away the point is. Only a flying agent's distance has a vertical part.
    pub distance: f32,
    /// The direction, of length 1, that leads straight away from the point.
    pub normal: Point,
}

/// What every kind of map does. The public calls of the same names on [`Map`](crate::Map) say more.
pub(crate) trait Content: Any + Shareable {
    fn try_clone(&self) -> Result<Box<dyn Content>>;

    /// The low and high corners of a box round the map, unless the map is empty.
    fn bounds(&self) -> Option<[Vector; 2]>;

    fn view(&self) -> MapRef<'_>;
    fn map_kind(&self) -> MapKind;
    fn space(&self) -> Option<Space>;

    /// The vertical axis, along which the ground sets an agent's position. It is zero for flight
    /// and waypoints.
    fn rise(&self) -> Vector;

    /// A hash of the contents.
    fn revision(&self) -> u64;

    /// Takes over what `other`, which has the same contents, has worked out for its searches.
    fn adopt_caches(&mut self, _other: &dyn Content) {}

    /// The operations that only grids have, or `None` for other maps.
    fn cells(&self) -> Option<&dyn Cells> {
        None
    }

    fn cells_mut(&mut self) -> Option<&mut dyn Cells> {
        None
    }

    fn node_count(&self) -> usize;
    fn node(&self, index: usize) -> Node;
    fn node_at(&self, position: Point) -> Result<Option<Node>>;
    fn position_of(&self, node: Node) -> Result<Point>;
    fn is_open(&self, node: Node) -> Result<bool>;
    fn kind(&self, node: Node) -> Result<u8>;
    fn links(&self) -> Vec<Link>;
    fn raycast(&self, from: Point, to: Point, sight: &Sight) -> Result<Option<Hit>>;

    /// The `PathOptions::size` that an agent of this radius needs.
    fn size_for(&self, radius: f32) -> Result<u32>;

    /// How many cells the agent of a query covers each way. On a grid, its radius may make that more than its size.
    fn size_of_agent(&self, options: &PathOptions) -> u32 {
        options.size
    }

    /// On a mesh, the radius and the height that it searches with for an agent of these.
    fn body_for(&self, _radius_and_height: (f32, f32)) -> Result<Option<(f32, f32)>> {
        Ok(None)
    }

    /// Refuses options that this kind of map never supports.
    fn check_options(&self, options: &PathOptions, weights: Option<&Weights>) -> Result<()>;

    /// Calls `act` once, with the ground as an agent with these options and weights finds it.
    fn with_ground(
        &self,
        options: &PathOptions,
        weights: Option<&Weights>,
        act: &mut dyn FnMut(&dyn Ground),
    );

    /// Calls `work` once, with a finder that keeps its search in `memory`. `weights` are the map's own.
    fn with_finder(
        &self,
        weights: Option<&Weights>,
        memory: &mut Memory,
        work: &mut dyn FnMut(&mut dyn Finder),
    ) -> Result<()>;

    /// Calls `work` once, with a flood for an agent with these options, which is kept in `memory`. `weights` are the map's own.
    fn with_flood(
        &self,
        options: &PathOptions,
        weights: Option<&Weights>,
        memory: &mut Memory,
        work: &mut dyn FnMut(&mut dyn Flood),
    ) -> Result<()>;

    /// Visits positions that enclose a node, so that an edit of the node knows which routes it may
    /// cut.
    fn visit_extent(&self, node: Node, visit: &mut dyn FnMut(Point)) -> Result<()> {
        self.position_of(node).map(visit)
    }

    /// Where a link really starts or ends, given a position and the node there.
    fn link_end(&self, _position: Point, node: Node) -> Result<Point> {
        self.position_of(node)
    }

    fn set_open(&mut self, node: Node, open: bool) -> Result<()>;

    /// Adds or changes a one-way link or, with no cost, removes it. Each end is a position and its node.
    fn assign_link(&mut self, ends: [(Point, Node); 2], cost: Option<f32>) -> Result<()>;
}

/// What grids of every shape do, and other maps do not. An area is given by two opposite corners.
pub(crate) trait Cells {
    fn dimensions(&self) -> [usize; 3];
    fn placement(&self) -> Placement;

    /// A position in the grid's own coordinates, which do not depend on its placement.
    fn to_own(&self, position: Point) -> [f64; 3];
    fn to_world(&self, own: [f64; 3]) -> Point;

    /// The greatest width of a cell.
    fn cell_width(&self) -> f64;

    /// For each pair of a cell's opposite sides, the gradient of the distance towards them, which are at a half.
    fn borders(&self) -> Vec<Point>;

    /// The middle of a flat cell's ground, or of a voxel's volume.
    fn middle(&self, node: Node) -> Result<Point>;

    /// The low and high corners of the cells whose centres may be in a box.
    fn cells_near(&self, corners: [Point; 2]) -> Option<[Node; 2]>;

    /// The positions of the cells at an area's corners.
    fn corner_positions(&self, corners: [Node; 2]) -> Result<[Point; 8]>;

    /// Every cell that can be reached within the cost limit, and at what cost.
    fn range(
        &self,
        memory: &mut Memory,
        from: Node,
        options: &PathOptions,
        weights: Option<&Weights>,
    ) -> Result<Vec<(Node, f64)>>;

    fn has_danger(&self) -> bool;
    fn danger(&self, node: Node) -> Result<f32>;
    fn set_danger(&mut self, corners: [Node; 2], danger: &[f32]) -> Result<()>;
    fn set_placement(&mut self, placement: Placement) -> Result<()>;
    fn fill_open(&mut self, corners: [Node; 2], open: bool) -> Result<()>;
    fn set_open_cells(&mut self, corners: [Node; 2], open: &[bool]) -> Result<()>;
    fn fill_kind(&mut self, corners: [Node; 2], kind: u8) -> Result<()>;
    fn set_kinds(&mut self, corners: [Node; 2], kinds: &[u8]) -> Result<()>;
    fn refresh_regions(&mut self);
    fn indices_need_mending(&self) -> bool;

    /// Returns the units that were used.
    fn mend_indices(&mut self, budget: u32) -> u64;
}

impl dyn Content {
    pub fn downcast<T: Content>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn downcast_mut<T: Content>(&mut self) -> Option<&mut T> {
        (self as &mut dyn Any).downcast_mut()
    }
}

impl Clone for Box<dyn Content> {
    fn clone(&self) -> Self {
        self.try_clone().expect("there must be memory to clone a map; `Map::try_clone` can fail")
    }
}

/// The low and high corners of a box that holds `position`, and `bounds` if there are any.
fn grown(bounds: Option<[Vector; 2]>, position: Point) -> Option<[Vector; 2]> {
    let at = Vector::from(position);
    let [low, high] = bounds.unwrap_or([at; 2]);
    let pick = |end: Vector, pick: fn(f64, f64) -> f64| {
        Vector([0, 1, 2].map(|axis| pick(end.0[axis], at.0[axis])))
    };
    Some([pick(low, f64::min), pick(high, f64::max)])
}
