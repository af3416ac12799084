//! Handles, positions and nodes.

use alloc::format;

use wendway::{MapKind, Node, Point};

use crate::status::{Failure, Result};

/// Names a navigator, which owns maps, path requests, agents, discs and flow fields.
pub type WendwayNavigator = u64;
/// Names a map in a navigator, in its clones, and in any navigator that restores its saved game.
pub type WendwayMap = u64;
/// Names a path request.
pub type WendwayRequest = u64;
/// Names an agent.
pub type WendwayAgent = u64;
/// Names a disc that agents avoid.
pub type WendwayDisc = u64;
/// Names an obstacle or an area.
pub type WendwayShapeId = u64;
/// Names a link of a mesh.
pub type WendwayLinkId = u64;
/// Names a flow field.
pub type WendwayField = u64;
/// Names a map as it was at one moment, which any number of threads may search at once.
pub type WendwaySharedMap = u64;
/// Names the memory for one thread's searches of shared maps.
pub type WendwaySearcher = u64;
/// Names an index that is being built.
pub type WendwayIndexBuilder = u64;

/// For a distance that may be left to the library. `cbindgen.toml` gives the header its own, as a `float`.
///
/// cbindgen:ignore
pub const WENDWAY_UNSET: f32 = -1.0;

pub(crate) fn optional(distance: f32) -> Option<f32> {
    (distance != WENDWAY_UNSET).then_some(distance)
}

pub(crate) fn byte(number: u32, name: &str) -> Result<u8> {
    number
        .try_into()
        .map_err(|_| Failure::bad_value(format!("`{name}` is {number}, and must be from 0 to 255")))
}

/// A position, or a direction, in the game's world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct WendwayPoint {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl wendway::Position for WendwayPoint {}

impl From<WendwayPoint> for Point {
    fn from(WendwayPoint { x, y, z }: WendwayPoint) -> Self {
        Self { x, y, z }
    }
}

impl From<Point> for WendwayPoint {
    fn from(Point { x, y, z }: Point) -> Self {
        Self { x, y, z }
    }
}

/// A part of a map, counted from 0: a cell {x, y, 0}, a voxel {x, y, z}, or a waypoint or polygon
/// {number, 0, 0}. A polygon's number means nothing on another mesh, and a mesh that replaces another goes
/// on from that one's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct WendwayNode {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl WendwayNode {
    pub(crate) fn on(self, kind: MapKind) -> Result<Node> {
        let Self { x, y, z } = self;
        match (kind, y, z) {
            (MapKind::Voxel, _, _) => Ok(Node::Voxel(x, y, z)),
            (MapKind::Square | MapKind::Hex, _, 0) => Ok(Node::Cell(x, y)),
            (MapKind::Waypoints, 0, 0) => Ok(Node::Waypoint(x.cast_unsigned())),
            (MapKind::Mesh, 0, 0) => Ok(Node::Polygon(x.cast_unsigned())),
            _ => {
                let form = if matches!(kind, MapKind::Square | MapKind::Hex) {
                    "x, y"
                } else {
                    "number, 0"
                };
                Err(Failure::bad_value(format!(
                    "this map's nodes are ({form}, 0), and ({x}, {y}, {z}) is not one"
                )))
            }
        }
    }
}

impl From<Node> for WendwayNode {
    fn from(node: Node) -> Self {
        let (x, y, z) = match node {
            Node::Cell(x, y) => (x, y, 0),
            Node::Voxel(x, y, z) => (x, y, z),
            Node::Waypoint(number) | Node::Polygon(number) => (number.cast_signed(), 0, 0),
            _ => unreachable!("the facade is pinned, and has no other nodes"),
        };
        Self { x, y, z }
    }
}

/// How a bake stands. Another thread may use the fields while the bake runs, as atomic values.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct WendwayProgress {
    /// The bake writes here what share of its work is done, from 0 to 1.
    pub share: f32,
    /// If this is not 0, the bake soon ends with WENDWAY_STATUS_CANCELLED.
    pub cancel: u32,
}
