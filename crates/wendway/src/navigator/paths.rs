//! Queries that are answered at once.

use alloc::vec::Vec;

use crate::error::{finite, require};
use crate::finder::{End, Query};
use crate::{Explored, MapId, Navigator, Node, Path, PathOptions, Point, Position, Result};

/// # Paths, now
///
/// A start or goal that is off the map is an error. A start or goal in a wall gives an
/// [`Unreachable`](crate::PathStatus::Unreachable) path, unless it may [snap](PathOptions::snap).
impl Navigator {
    /// The cheapest path between two positions.
    pub fn find_path(
        &mut self,
        map: MapId,
        from: impl Position,
        to: impl Position,
        options: &PathOptions,
    ) -> Result<Path> {
        let [from, to] = self.ends(map, from, to)?.map(End::Position);
        self.solve(map, from, &[to], options)
    }

    /// The cheapest path between two nodes. On a grid the path lists every cell.
    pub fn find_node_path(
        &mut self,
        map: MapId,
        from: impl Into<Node>,
        to: impl Into<Node>,
        options: &PathOptions,
    ) -> Result<Path> {
        self.solve(map, End::Node(from.into()), &[End::Node(to.into())], options)
    }

    /// The cheapest path to any of several positions. A grid needs one search in all; other maps
    /// need one for each goal.
    pub fn find_path_to_any(
        &mut self,
        map: MapId,
        from: impl Position,
        to: &[Point],
        options: &PathOptions,
    ) -> Result<Path> {
        let goals =
            to.iter().map(|&goal| finite(goal).map(End::Position)).collect::<Result<Vec<_>>>()?;
        self.solve(map, End::Position(self.map(map)?.point(from)?), &goals, options)
    }

    /// The cheapest path from a node to any of several nodes. A grid needs one search in all; other
    /// maps need one for each goal.
    pub fn find_node_path_to_any(
        &mut self,
        map: MapId,
        from: impl Into<Node>,
        to: &[Node],
        options: &PathOptions,
    ) -> Result<Path> {
        let goals: Vec<_> = to.iter().copied().map(End::Node).collect();
        self.solve(map, End::Node(from.into()), &goals, options)
    }

    /// The nodes that the last [`find_path`](Self::find_path) or similar call reached on a grid or
    /// on waypoints, for drawing. Call this before editing the map, adding an agent, or making or
    /// polling a request.
    pub fn explored(&mut self, map: MapId) -> Result<Vec<Explored>> {
        let edited = self.world.maps.get(map)?;
        require(
            self.last_searched_map == Some(map),
            "there is no search of this map to show; find a path first",
        )?;
        self.scratch.with(&edited.map, |finder, _| finder.explored())
    }

    /// Every cell of a grid that can be reached within the [cost limit](PathOptions::cost_limit), with
    /// what it costs to get there.
    pub fn movement_range(
        &mut self,
        map: MapId,
        from: impl Into<Node>,
        options: &PathOptions,
    ) -> Result<Vec<(Node, f64)>> {
        self.scratch.range(&self.world.maps.get(map)?.map, from.into(), options)
    }

    fn solve(&mut self, map: MapId, from: End, to: &[End], options: &PathOptions) -> Result<Path> {
        let path =
            self.scratch.solve(&self.world.maps.get(map)?.map, &Query::new(from, to, options));
        self.last_searched_map = path.is_ok().then_some(map);
        path
    }
}
