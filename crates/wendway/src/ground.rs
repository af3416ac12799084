//! Where a character can be and how it can move, in the same terms on every kind of map.

use crate::digest::Digest;
use crate::{Node, Point, Result};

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
