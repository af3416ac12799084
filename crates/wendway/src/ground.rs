//! Where an agent can be and how it can move, in the same terms on every kind of map.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::vector::Vector;
use crate::{Node, Point, Result};

/// An exact place on a map. A position alone would not say which floor, or which side of a thin wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub position: Point,
    /// The index of the spot's cell, polygon or waypoint.
    pub node: u32,
    /// Where the spot is within its node. Each kind of map has its own encoding.
    pub detail: [u32; 3],
}

impl Spot {
    /// The `node` of a spot that is on no node, as after its map has been replaced.
    pub const NOWHERE: u32 = u32::MAX;
}

/// A point of a route.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stop {
    pub spot: Spot,
    pub by_link: bool,
}

impl From<Spot> for Stop {
    fn from(spot: Spot) -> Self {
        Self { spot, by_link: false }
    }
}

/// A map as one type of agent can move on it. A move must start from a spot that
/// [`settle`](Self::settle) accepts.
pub(crate) trait Ground {
    /// The spot at `position`, or the nearest within the snapping distances. In a wall there is
    /// none.
    fn locate(
        &self,
        position: Point,
        snap: Option<f32>,
        snap_height: Option<f32>,
    ) -> Result<Option<Spot>>;

    /// The nearest spot within `distance` and `height` of `position`, which may be anywhere.
    fn nearest(&self, position: Point, distance: f32, height: Option<f32>) -> Option<Spot> {
        self.locate(position, Some(distance), height).ok().flatten()
    }

    /// The spot on this ground at the position of `spot`, which comes from another map or from an
    /// agent of another size.
    fn carry(&self, spot: Spot, height: Option<f32>) -> Option<Spot> {
        self.nearest(spot.position, 0.0, height)
    }

    /// The [`node`](Self::node) of each stop. One call for a whole path is quicker than one for each stop.
    fn nodes(&self, stops: &[Stop]) -> Vec<Node> {
        stops.iter().map(|stop| self.node(stop.spot)).collect()
    }

    /// Whether a spot from a saved game is a place on this map, open or not.
    fn has(&self, spot: Spot) -> bool;

    /// Brings a spot up to date with edits. Returns `None` if the agent can no longer be there.
    fn settle(&self, spot: Spot) -> Option<Spot>;

    /// Moves a `fraction` of the straight line to `to`. Returns `None` if that part of the line is
    /// blocked.
    fn advance(&self, from: Spot, to: Spot, fraction: f64) -> Option<Spot>;

    /// Whether the agent may walk the straight line between two spots.
    fn sees(&self, from: Spot, to: Spot) -> bool;

    /// Whether a link that the agent can take leads from `from` to `to`.
    fn can_jump(&self, from: Spot, to: Spot) -> bool;

    /// The kind and the tag of the link that the agent takes from `from` to `to`.
    fn link_label(&self, _from: Spot, _to: Spot) -> (u32, u32) {
        (0, 0)
    }

    /// Moves towards a position, sliding along any obstacle.
    fn slide(&self, from: Spot, towards: Point) -> Spot;

    /// Like [`slide`](Self::slide), by an exact offset. Where a step leads to two floors, takes the one
    /// nearer to `goal`.
    fn shift(&self, from: Spot, by: Vector, _goal: Spot) -> Spot {
        self.slide(from, (by + from.position.into()).point())
    }

    fn node(&self, spot: Spot) -> Node;

    /// How far, up to `limit`, a body can go along a unit vector before it meets a wall head on.
    fn free_run(&self, _from: Spot, _direction: Vector, limit: f64, _radius: f32) -> f64 {
        limit
    }

    /// Visits the walls that a body could touch by moving `reach`: the unit vector towards each, and how far
    /// the body can move that way. On a grid, only the walls of the spot's own cell are visited, and not
    /// those of a tight corner on the way to `goal`.
    fn visit_walls(
        &self,
        _spot: Spot,
        _goal: Spot,
        _radius: f32,
        _reach: f64,
        _visit: &mut dyn FnMut(Vector, f64),
    ) {
    }

    /// The nearest point of a wall on the spot's own floor, if one is within `distance`, and the way that the wall faces.
    fn nearest_wall(&self, _spot: Spot, _distance: f64) -> Option<[Point; 2]> {
        None
    }

    /// Whether the way to `goal` leads through the very corner of the spot's cell. A straight line will seldom hit
    /// that, but a [`shift`](Self::shift) towards `goal` is guided through.
    fn is_at_tight_corner(&self, _spot: Spot, _goal: Spot) -> bool {
        false
    }

    /// A distance that a body can surely move in any direction, which may be 0. More than `enough` is of no use.
    fn open_radius(&self, _spot: Spot, enough: f64) -> f64 {
        enough
    }

    /// Whether the ground between two spots is so open that the straight line is known to be the best path.
    fn is_open_between(&self, _from: Spot, _to: Spot) -> bool {
        false
    }

    /// Moves a spot away from walls, on maps that do not already allow for the agent's radius.
    fn keep_clear(&self, spot: Spot, _radius: f32) -> Spot {
        spot
    }

    /// Whether a body of the given radius clears the walls along a legal straight line.
    fn has_room(&self, _from: Spot, _to: Spot, _radius: f32) -> bool {
        true
    }

    /// Whether a legal leg of a smoothed path still has the room that a query with this radius gave it.
    fn leg_has_room(&self, _from: Spot, _to: Spot, _radius: f32) -> bool {
        true
    }

    /// Visits the points of a leg where the slope changes, on a map whose paths leave them out.
    fn follow_ground(&self, _from: Spot, _to: Spot, _visit: &mut dyn FnMut(Point, Node)) {}

    /// The positions at which an edit may take away the ground under a spot.
    fn supports(&self, spot: Spot) -> [Point; 2] {
        [spot.position; 2]
    }

    /// On a map that has one ring, where to put an agent that can no longer stand at `position`.
    fn escape(&self, position: Point) -> Option<Spot> {
        self.nearest(position, f32::INFINITY, Some(f32::INFINITY))
    }

    /// Visits the spots in ring number `ring` of the ever wider rings round a position, among which is
    /// the nearest spot of all. Returns `None` if there is no such ring.
    fn visit_ring(&self, position: Point, ring: u32, visit: &mut dyn FnMut(Spot)) -> Option<Ring> {
        let nearest = (ring == 0).then(|| self.escape(position))?;
        nearest.into_iter().for_each(visit);
        Some(Ring { work: 64, least_beyond: f64::INFINITY })
    }

    fn allows(&self, from: Spot, to: Stop) -> bool {
        if to.by_link { self.can_jump(from, to.spot) } else { self.sees(from, to.spot) }
    }
}

/// What [`Ground::visit_ring`] says of a ring.
pub(crate) struct Ring {
    /// The units of work that visiting the ring took.
    pub work: u32,
    /// No spot of a later ring is nearer than this.
    pub least_beyond: f64,
}
