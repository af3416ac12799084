//! Where a character can be and how it can move, in the same terms on every kind of map.

mod grid;
mod mesh;
mod waypoints;

use core::ops::Deref;

use wendway_grid::internal::Walker;
use wendway_grid::{Hex, Square, Voxel};

pub(crate) use self::grid::{GridGround, cell_spot};
pub(crate) use self::mesh::{MeshGround, place, place_spot};
pub(crate) use self::waypoints::WaypointGround;
use crate::digest::Digest;
use crate::map::Content;
use crate::options::usual_snap;
use crate::{Map, Node, PathOptions, Point, Result};

/// An exact place on a map. A position alone would not say which floor, or which side of a thin wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub position: Point,
    /// The index of its cell, polygon or waypoint.
    pub node: u32,
    /// Where it is in that, in the map's own terms.
    pub detail: [u32; 3],
}

impl Spot {
    /// The node of one whose map has been replaced.
    pub const NOWHERE: u32 = u32::MAX;

    pub fn digest(self, digest: &mut Digest) {
        digest.points([self.position]);
        digest.words(self.detail.into_iter().chain([self.node]));
    }
}

/// A point of a route.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stop {
    pub spot: Spot,
    pub by_link: bool,
}

impl From<Spot> for Stop {
    fn from(spot: Spot) -> Self {
        Self { spot, by_link: false }
    }
}

/// One type of character on one map. A move must start from a spot that [`settle`](Self::settle) accepts.
pub(crate) trait Ground {
    /// The spot at a position, or the nearest within the distances. It is `None` in a wall.
    fn locate(&self, position: Point, snap: Option<f32>, snap_height: f32) -> Result<Option<Spot>>;

    /// The nearest spot within the distances, wherever the position is.
    fn nearest(&self, position: Point, distance: f32, height: f32) -> Option<Spot> {
        self.locate(position, Some(distance), height).ok().flatten()
    }

    /// The spot at the same position as one of another map, or of a character of another size.
    fn carry(&self, spot: Spot, height: f32) -> Option<Spot> {
        self.nearest(spot.position, 0.0, height)
    }

    /// A spot as it is after edits, if the character can still be there.
    fn settle(&self, spot: Spot) -> Option<Spot>;

    /// Goes a share of the straight way to `to`, unless something is in that part of it.
    fn advance(&self, from: Spot, to: Spot, share: f64) -> Option<Spot>;

    /// Whether the straight way is legal.
    fn sees(&self, from: Spot, to: Spot) -> bool;

    /// Whether there is a link that the character can take.
    fn can_jump(&self, from: Spot, to: Spot) -> bool;

    /// Goes towards a position, and along what is in the way.
    fn slide(&self, from: Spot, towards: Point) -> Spot;

    fn node(&self, spot: Spot) -> Node;

    /// Draws a spot back from walls, where the map does not allow for a radius already.
    fn keep_clear(&self, spot: Spot, _radius: f32) -> Spot {
        spot
    }

    /// Whether a body that goes along a legal straight way misses the walls.
    fn has_room(&self, _from: Spot, _to: Spot, _radius: f32) -> bool {
        true
    }

    /// Visits the points of a leg where the slope changes, on a map whose paths leave them out.
    fn follow_ground(&self, _from: Spot, _to: Spot, _visit: &mut dyn FnMut(Point, Node)) {}

    fn allows(&self, from: Spot, to: Stop) -> bool {
        if to.by_link { self.can_jump(from, to.spot) } else { self.sees(from, to.spot) }
    }
}

/// Any [`Ground`], without a box.
pub(crate) enum AnyGround<'a> {
    Square(GridGround<'a, Square>),
    Hex(GridGround<'a, Hex>),
    Voxel(GridGround<'a, Voxel>),
    Mesh(MeshGround<'a>),
    Waypoints(WaypointGround<'a>),
}

impl<'a> AnyGround<'a> {
    #[inline]
    pub fn new(map: &'a Map, options: &'a PathOptions) -> Self {
        let (size, weights) = (options.size, map.weights_for(options));
        match &map.content {
            Content::Square(grid) => {
                Self::Square(GridGround(grid, Walker::new(grid, size, weights)))
            }
            Content::Hex(grid) => Self::Hex(GridGround(grid, Walker::new(grid, size, weights))),
            Content::Voxel(grid) => Self::Voxel(GridGround(grid, Walker::new(grid, size, weights))),
            Content::Mesh(mesh) => {
                let walker = wendway_navmesh::internal::Walker::new(mesh, weights);
                Self::Mesh(MeshGround(map, walker, usual_snap(mesh)))
            }
            Content::Waypoints(graph) => Self::Waypoints(WaypointGround(map, graph)),
        }
    }
}

impl<'a> Deref for AnyGround<'a> {
    type Target = dyn Ground + 'a;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::Square(ground) => ground,
            Self::Hex(ground) => ground,
            Self::Voxel(ground) => ground,
            Self::Mesh(ground) => ground,
            Self::Waypoints(ground) => ground,
        }
    }
}
