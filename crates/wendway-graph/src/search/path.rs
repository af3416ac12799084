//! A path that has been copied out of a search.

use alloc::vec::Vec;

use wendway_core::Point;

use crate::id::Waypoint;
use crate::waypoints::WaypointGraph;

/// A path on a waypoint graph.
#[derive(Clone, Debug, PartialEq)]
pub struct WaypointPath {
    nodes: Vec<Waypoint>,
    points: Vec<Point>,
    cost: f64,
}

impl WaypointPath {
    pub(super) fn new(graph: &WaypointGraph, nodes: Vec<Waypoint>) -> Self {
        let edges = nodes
            .array_windows()
            .filter_map(|&[from, to]| graph.edges(from).find(|edge| edge.0 == to));
        let cost = edges.fold(0.0, |sum, edge| sum + f64::from(edge.1));
        Self {
            points: nodes.iter().filter_map(|&node| graph.position_of(node)).collect(),
            nodes,
            cost,
        }
    }

    /// Every waypoint, from the start to the end.
    pub fn nodes(&self) -> &[Waypoint] {
        &self.nodes
    }

    /// The position of each waypoint, from the start to the end.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Turns the path into its points, for example to give to a
    /// [`Follower`](wendway_core::Follower).
    pub fn into_points(self) -> Vec<Point> {
        self.points
    }

    /// The sum of the distances from each point to the next.
    pub fn length(&self) -> f64 {
        self.points.array_windows().fold(0.0, |sum, [from, to]| sum + from.distance(*to))
    }

    /// The sum of the edges' costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}
