//! What a query answers.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::ground::{Ground, Stop};
use crate::{Algorithm, Node, Point};

/// Whether a path reaches its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PathStatus {
    /// The path reaches the goal.
    Found,
    /// The goal cannot be reached. The query asked for a [partial](crate::PathOptions::partial)
    /// path, so the path ends as near to the goal as possible.
    Partial,
    /// There is no path, and so there are no points.
    #[default]
    Unreachable,
}

/// The answer to a query.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Whether the path reaches the goal.
    pub status: PathStatus,
    /// The path's start, each bend, and its end. On grids the points are the centres of cells, and
    /// a query between nodes has a point for every cell, unless the path is smoothed.
    pub points: Vec<Point>,
    /// The node at each of the path's points.
    pub nodes: Vec<Node>,
    /// The indices of the path's points that are reached by a link from the point before.
    pub links: Vec<usize>,
    /// For each of those links, its [tag](crate::LinkOptions::tag), or 0 if it was given none.
    pub link_tags: Vec<u32>,
    /// The path's length in world units. Links add no length.
    pub length: f64,
    /// The path's cost, including weights and links: in steps on a grid, and otherwise in world
    /// units.
    pub cost: f64,
    /// The algorithm that answered the query.
    pub algorithm: Algorithm,
    /// How many nodes the search expanded. The count may change between releases.
    pub expanded: u64,
}

/// A node that a search reached, with the scores that A* gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explored {
    /// The node that the search reached.
    pub node: Node,
    /// G: the cost from the start to the node.
    pub cost: f64,
    /// H: a lower bound on the cost from the node to the goal.
    pub estimate: f64,
    /// Whether the node was expanded. If not, the node was still on the open list.
    pub closed: bool,
}

/// Everything in a search's answer except the stops.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub status: PathStatus,
    pub cost: f64,
    pub algorithm: Algorithm,
    pub expanded: u64,
    /// The units of work that the search took, from its start.
    pub work: u64,
}

impl Path {
    pub(crate) fn new(
        summary: Summary,
        stops: &[Stop],
        ground: &dyn Ground,
        follow_ground: bool,
    ) -> Self {
        let Summary { status, cost, algorithm, expanded, .. } = summary;
        let mut path = Self { status, cost, algorithm, expanded, ..Self::default() };
        if !follow_ground && !stops.iter().any(|stop| stop.by_link) {
            path.points = stops.iter().map(|stop| stop.spot.position).collect();
            path.nodes = ground.nodes(stops);
            path.length = path.points.array_windows().fold(0.0, |sum, [a, b]| sum + a.distance(*b));
            return path;
        }
        path.points.reserve(stops.len());
        path.nodes.reserve(stops.len());
        for (number, stop) in stops.iter().enumerate() {
            if follow_ground && number > 0 && !stop.by_link {
                let mut add = |point, node| path.push(point, node, false);
                ground.follow_ground(stops[number - 1].spot, stop.spot, &mut add);
            }
            if stop.by_link {
                path.link_tags
                    .push(ground.link_label(stops[number.saturating_sub(1)].spot, stop.spot).1);
            }
            path.push(stop.spot.position, ground.node(stop.spot), stop.by_link);
        }
        path
    }

    /// Whether the path reaches the goal.
    pub fn is_found(&self) -> bool {
        self.status == PathStatus::Found
    }

    #[inline]
    fn push(&mut self, point: Point, node: Node, by_link: bool) {
        if by_link {
            self.links.push(self.points.len());
        } else if let Some(last) = self.points.last() {
            self.length += last.distance(point);
        }
        self.points.push(point);
        self.nodes.push(node);
    }
}
