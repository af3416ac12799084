//! On a waypoint graph, a spot is a fraction of the way from one waypoint to another.

use wendway_graph::{GraphError, Waypoint, WaypointGraph};

use super::WaypointMap;
use crate::ground::{Ground, Spot};
use crate::vector::Vector;
use crate::{Node, Point, Result};

#[derive(Clone, Copy)]
pub(super) struct WaypointGround<'a>(pub &'a WaypointMap, pub &'a WaypointGraph);

impl WaypointGround<'_> {
    /// The spot at a waypoint.
    pub fn at(self, node: Waypoint) -> Spot {
        Spot {
            position: self.1.position_of(node).unwrap_or_default(),
            node: node.0,
            detail: [node.0, 0, 0],
        }
    }

    /// The waypoint that a position stands for: the nearest open one within `snap`, or else the nearest.
    pub fn snap(self, position: Point, snap: Option<f32>) -> Result<Waypoint> {
        let is_near =
            |found: &(Waypoint, f64)| found.1 as f32 <= snap.unwrap_or_else(|| self.0.width());
        let open = snap.and_then(|snap| self.1.nearest_open(position, snap));
        open.or_else(|| Some(self.0.nearest(position).filter(is_near)?.0))
            .ok_or_else(|| GraphError::NoneNear(position).into())
    }

    /// The waypoints that can be walked to directly from a spot, each with the cost of the walk.
    pub fn exits(self, spot: Spot) -> impl Iterator<Item = (Waypoint, f32)> + Clone {
        let (from, to, fraction) = parts(spot);
        let exits = if from == to {
            [self.1.is_open(to).then_some((to, 0.0)), None]
        } else {
            [(from, to, 1.0 - fraction), (to, from, fraction)]
                .map(|(from, to, part)| Some((to, self.cost(from, to)? * part as f32)))
        };
        exits.into_iter().flatten()
    }

    fn cost(self, from: Waypoint, to: Waypoint) -> Option<f32> {
        self.1.edges(from).find(|edge| edge.0 == to && self.1.is_open(to)).map(|edge| edge.1)
    }

    fn between(self, from: Waypoint, to: Waypoint, fraction: f64) -> Spot {
        let (start, end, bits) = (self.at(from), self.at(to), fraction.to_bits());
        if fraction <= 0.0 || fraction >= 1.0 {
            return if fraction <= 0.0 { start } else { end };
        }
        let way = Vector::between(start.position, end.position) * fraction;
        let position = (way + start.position.into()).point();
        Spot { position, node: to.0, detail: [from.0, bits as u32, (bits >> 32) as u32] }
    }

    /// The spot of an edge that is nearest to a position, and its distance. The spot is never a
    /// closed waypoint.
    fn project(self, from: Waypoint, to: Waypoint, position: Point) -> Option<(Spot, f64)> {
        let [start, end] = [from, to].map(|node| self.at(node).position);
        let (fraction, gap) =
            Vector::between(start, position).nearest_on(Vector::between(start, end));
        self.settle(self.between(from, to, fraction)).map(|spot| (spot, gap))
    }
}

impl Ground for WaypointGround<'_> {
    fn locate(&self, position: Point, snap: Option<f32>, _: Option<f32>) -> Result<Option<Spot>> {
        Ok(self.settle(self.at(self.snap(position, snap)?)))
    }

    fn nearest(&self, position: Point, distance: f32, _: Option<f32>) -> Option<Spot> {
        self.1.nearest_open(position, distance).map(|node| self.at(node))
    }

    fn carry(&self, spot: Spot, height: Option<f32>) -> Option<Spot> {
        let (from, to, fraction) = parts(spot);
        let is_same = from != to && self.between(from, to, fraction) == spot;
        self.settle(spot).filter(|_| is_same).or_else(|| self.nearest(spot.position, 0.0, height))
    }

    fn has(&self, spot: Spot) -> bool {
        let (from, to, fraction) = parts(spot);
        [from, to].into_iter().all(|node| self.1.position_of(node).is_some())
            && (0.0..1.0).contains(&fraction)
    }

    fn settle(&self, spot: Spot) -> Option<Spot> {
        (spot.node != Spot::NOWHERE && self.exits(spot).next().is_some()).then_some(spot)
    }

    fn advance(&self, from: Spot, to: Spot, fraction: f64) -> Option<Spot> {
        if (from.node, from.detail) == (to.node, to.detail) {
            return Some(to);
        }
        let edges = [parts(from), parts(to), (Waypoint(from.node), Waypoint(to.node), 0.0)];
        let (start, end, _) = edges.into_iter().find(|edge| edge.0 != edge.1)?;
        let along = |spot: Spot| match parts(spot) {
            (a, b, fraction) if (a, b) == (start, end) => Some(fraction),
            (a, b, fraction) if (a, b) == (end, start) => Some(1.0 - fraction),
            (a, b, _) => (a == b && (a == start || a == end)).then_some(f64::from(a == end)),
        };
        let (here, there) = (along(from)?, along(to)?);
        let (start, end, here, there) = if here <= there {
            (start, end, here, there)
        } else {
            (end, start, 1.0 - here, 1.0 - there)
        };
        self.cost(start, end)?;
        Some(if fraction < 1.0 {
            self.between(start, end, here + (there - here) * fraction)
        } else {
            to
        })
    }

    fn sees(&self, from: Spot, to: Spot) -> bool {
        self.advance(from, to, 1.0).is_some()
    }

    fn supports(&self, spot: Spot) -> [Point; 2] {
        let (from, to, _) = parts(spot);
        [self.at(from).position, self.at(to).position]
    }

    fn can_jump(&self, _: Spot, _: Spot) -> bool {
        false
    }

    fn slide(&self, from: Spot, towards: Point) -> Spot {
        let (start, end, _) = parts(from);
        let mut best =
            self.project(start, end, towards).unwrap_or((from, from.position.distance(towards)));
        // Each pass tries the edges from the nearer waypoint. The distance only falls, so the loop
        // ends.
        loop {
            let (start, end, fraction) = parts(best.0);
            let (corner, before) = (if fraction < 0.5 { start } else { end }, best.1);
            for (next, _) in self.1.edges(corner).filter(|_| self.1.is_open(corner)) {
                best = self
                    .project(corner, next, towards)
                    .filter(|other| other.1 < best.1)
                    .unwrap_or(best);
            }
            if best.1 >= before {
                return best.0;
            }
        }
    }

    fn node(&self, spot: Spot) -> Node {
        let (from, to, fraction) = parts(spot);
        Node::Waypoint(if fraction < 0.5 { from.0 } else { to.0 })
    }
}

fn parts(spot: Spot) -> (Waypoint, Waypoint, f64) {
    let [from, low, high] = spot.detail;
    (Waypoint(from), Waypoint(spot.node), f64::from_bits(u64::from(high) << 32 | u64::from(low)))
}
