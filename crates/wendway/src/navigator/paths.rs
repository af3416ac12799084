//! Queries that are answered at once.

use alloc::vec::Vec;

use crate::error::require;
use crate::{
    Explored, Map, MapId, Navigator, Node, Path, PathOptions, Piece, Point, Position, Result,
    Searcher,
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

    /// The cheapest path to any of several positions. With an [aim](PathOptions::aim), those are what to flee, hide from or see.
    pub fn find_path_to_any(
        &mut self,
        map: MapId,
        from: impl Position,
        to: &[Point],
        options: &PathOptions,
    ) -> Result<Path> {
        self.solve(map, |searcher, map| searcher.find_path_to_any(map, from, to, options))
    }

    /// The cheapest path from a node to any of several nodes.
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
        self.searcher.scratch.explored(&edited.map)
    }

    /// Every cell or waypoint that can be reached within the [cost limit](PathOptions::cost_limit), with
    /// what it costs to get there.
    pub fn movement_range(
        &mut self,
        map: MapId,
        from: impl Into<Node>,
        options: &PathOptions,
    ) -> Result<Vec<(Node, f64)>> {
        self.searcher.movement_range(&self.world.maps.get(map)?.map, from, options)
    }

    /// The ground of a mesh that can be reached within the [cost limit](PathOptions::cost_limit), as convex pieces that do not
    /// overlap. A circle's edge has 64 sides, whose corners are on it.
    pub fn movement_area(
        &mut self,
        map: MapId,
        from: impl Position,
        options: &PathOptions,
    ) -> Result<Vec<Piece>> {
        self.searcher.movement_area(&self.world.maps.get(map)?.map, from, options)
    }

    /// The cost of the cheapest path between two positions, or `None` if there is none.
    pub fn path_cost(
        &mut self,
        map: MapId,
        from: impl Position,
        to: impl Position,
        options: &PathOptions,
    ) -> Result<Option<f64>> {
        self.ask(map, |searcher, map| searcher.path_cost(map, from, to, options))
    }

    /// The cost of the cheapest path from one position to each of several, or `None` where there is none. More than eight
    /// goals share one search, which ends at the dearest.
    pub fn path_costs(
        &mut self,
        map: MapId,
        from: impl Position,
        to: &[Point],
        options: &PathOptions,
    ) -> Result<Vec<Option<f64>>> {
        self.ask(map, |searcher, map| searcher.path_costs(map, from, to, options))
    }

    /// Whether [`find_path`](Self::find_path) would find a path. Labels of the map's regions usually tell, with no search.
    pub fn is_connected(
        &mut self,
        map: MapId,
        from: impl Position,
        to: impl Position,
        options: &PathOptions,
    ) -> Result<bool> {
        self.ask(map, |searcher, map| searcher.is_connected(map, from, to, options))
    }

    /// A random position that can be reached from `from`, within the [cost limit](PathOptions::cost_limit) and within
    /// `distance` in a straight line, which may be infinite. It is `None` if the agent cannot stand at `from`.
    ///
    /// Every part of a mesh is as likely as any other of the same area, seen from above. On other maps each cell's centre or
    /// waypoint is. The same seed gives the same position, so give a new one each time.
    pub fn random_position(
        &mut self,
        map: MapId,
        from: impl Position,
        distance: f32,
        seed: u64,
        options: &PathOptions,
    ) -> Result<Option<Point>> {
        self.ask(map, |searcher, map| searcher.random_position(map, from, distance, seed, options))
    }

    /// Runs a query whose search is then there for [`explored`](Self::explored) to show.
    #[inline]
    fn solve(
        &mut self,
        map: MapId,
        find: impl FnOnce(&mut Searcher, &Map) -> Result<Path>,
    ) -> Result<Path> {
        let path = self.ask(map, find)?;
        self.last_searched_map = Some(map);
        Ok(path)
    }

    #[inline]
    fn ask<T>(
        &mut self,
        map: MapId,
        ask: impl FnOnce(&mut Searcher, &Map) -> Result<T>,
    ) -> Result<T> {
        self.last_searched_map = None;
        ask(&mut self.searcher, &self.world.maps.get(map)?.map)
    }
}
