//! Queries that are answered at once.

use alloc::vec::Vec;

use crate::error::require;
use crate::{
    Explored, Map, MapId, Navigator, Node, Path, PathOptions, Point, Position, Result, Searcher,
};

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
        self.solve(map, |searcher, map| searcher.find_path(map, from, to, options))
    }

    /// The cheapest path between two nodes. On a grid the path lists every cell.
    pub fn find_node_path(
        &mut self,
        map: MapId,
        from: impl Into<Node>,
        to: impl Into<Node>,
        options: &PathOptions,
    ) -> Result<Path> {
        self.solve(map, |searcher, map| searcher.find_node_path(map, from, to, options))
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
        self.solve(map, |searcher, map| searcher.find_path_to_any(map, from, to, options))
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
        self.solve(map, |searcher, map| searcher.find_node_path_to_any(map, from, to, options))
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
        self.searcher.scratch.with(&edited.map, |finder, _| finder.explored())
    }

    /// Every cell of a grid that can be reached within the [cost limit](PathOptions::cost_limit), with
    /// what it costs to get there.
    pub fn movement_range(
        &mut self,
        map: MapId,
        from: impl Into<Node>,
        options: &PathOptions,
    ) -> Result<Vec<(Node, f64)>> {
        self.searcher.movement_range(&self.world.maps.get(map)?.map, from, options)
    }

    #[inline]
    fn solve(
        &mut self,
        map: MapId,
        find: impl FnOnce(&mut Searcher, &Map) -> Result<Path>,
    ) -> Result<Path> {
        let path = find(&mut self.searcher, &self.world.maps.get(map)?.map);
        self.last_searched_map = path.is_ok().then_some(map);
        path
    }
}
