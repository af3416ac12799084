//! The parts that maps are made of.

use alloc::format;
use core::fmt;

use serde::{Deserialize, Serialize};
use wendway_graph::Waypoint;
use wendway_grid::{Cell, GridCell};

use crate::{Error, ErrorKind, Result};

/// A part of a map. Pairs and triples of integers convert to cells and voxels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Node {
    /// A cell of a square or hex grid: its column and row, from 0.
    Cell(i32, i32),
    /// A cell of a voxel grid.
    Voxel(i32, i32, i32),
    /// A waypoint's number. Waypoints are numbered from 0, in the order added.
    Waypoint(u32),
    /// A polygon of a navmesh. Get one from [`Map::node_at`](crate::Map::node_at): the number means
    /// nothing on another mesh, or on the same level built again. A mesh's polygons are numbered from 0, or once it has
    /// replaced another, from where that one's numbers ended.
    Polygon(u32),
}

impl Node {
    /// The node's column and row, if it is a cell of a square or hex grid.
    pub fn to_cell(self) -> Option<Cell> {
        if let Self::Cell(x, y) = self { Some(Cell::new(x, y)) } else { None }
    }

    #[inline]
    pub(crate) fn of<C: GridCell>(cell: C) -> Self {
        let [x, y, z] = cell.xyz();
        if C::FLAT { Self::Cell(x, y) } else { Self::Voxel(x, y, z) }
    }

    #[inline]
    pub(crate) fn cell<C: GridCell>(self) -> Result<C> {
        match (self, C::FLAT) {
            (Self::Cell(x, y), true) => Ok(C::from_xyz([x, y, 0])),
            (Self::Voxel(x, y, z), false) => Ok(C::from_xyz([x, y, z])),
            (_, true) => Err(self.is_not("cells of two coordinates")),
            (_, false) => Err(self.is_not("cells of three coordinates")),
        }
    }

    pub(crate) fn waypoint(self) -> Result<Waypoint> {
        if let Self::Waypoint(number) = self {
            Ok(Waypoint(number))
        } else {
            Err(self.is_not("waypoints"))
        }
    }

    pub(crate) fn polygon(self) -> Result<u32> {
        if let Self::Polygon(number) = self { Ok(number) } else { Err(self.is_not("polygons")) }
    }

    pub(crate) fn missing(self) -> Error {
        Error::about_nodes(ErrorKind::OffMap, |first| {
            format!("{} is off the map", self.counting_from(first))
        })
    }

    #[cold]
    fn is_not(self, wanted: &str) -> Error {
        Error::about_nodes(ErrorKind::BadValue, |first| {
            format!("this map is made of {wanted}, and {} is not one", self.counting_from(first))
        })
    }

    fn counting_from(self, first: u8) -> Self {
        let shift = |at: i32| at.saturating_add(first.into());
        match self {
            Self::Cell(x, y) => Self::Cell(shift(x), shift(y)),
            Self::Voxel(x, y, z) => Self::Voxel(shift(x), shift(y), shift(z)),
            Self::Waypoint(number) => Self::Waypoint(number.saturating_add(first.into())),
            Self::Polygon(number) => Self::Polygon(number.saturating_add(first.into())),
        }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(x, y) => write!(formatter, "({x}, {y})"),
            Self::Voxel(x, y, z) => write!(formatter, "({x}, {y}, {z})"),
            Self::Waypoint(number) => write!(formatter, "waypoint {number}"),
            Self::Polygon(number) => write!(formatter, "polygon {number}"),
        }
    }
}

impl From<Cell> for Node {
    fn from(cell: Cell) -> Self {
        Self::of(cell)
    }
}

impl From<(i32, i32)> for Node {
    fn from((x, y): (i32, i32)) -> Self {
        Self::Cell(x, y)
    }
}

impl From<[i32; 2]> for Node {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::Cell(x, y)
    }
}

impl From<(i32, i32, i32)> for Node {
    fn from((x, y, z): (i32, i32, i32)) -> Self {
        Self::Voxel(x, y, z)
    }
}

impl From<[i32; 3]> for Node {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self::Voxel(x, y, z)
    }
}
