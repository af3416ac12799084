//! Queries that need a map and no navigator, for a game's own threads.

mod distances;
mod sampling;

use alloc::vec::Vec;

use crate::components::Components;
use crate::error::finite;
use crate::finder::{End, Query};
use crate::scratch::Scratch;
use crate::{Error, Explored, Map, Node, Path, PathOptions, Piece, Point, Position, Result};

/// On a grid with more cells than this, a searcher holds memory only for the cells that it has reached.
const DENSE_CELLS: usize = 1 << 21;

/// The memory for one query at a time, on any map. Give each thread a searcher of its own, and keep it:
/// the memory grows to the largest search so far, and is reused.
///
/// Its calls give the same answers as the [`Navigator`](crate::Navigator)'s calls of the same names.
///
/// ```
/// use wendway::{Map, Navigator, PathOptions, Rules, Searcher};
///
/// let mut navigator = Navigator::new();
/// let map = navigator.add_map(Map::square(64, 64, Rules::EIGHT_WAY)?)?;
/// let shared = navigator.share_map(map)?;
/// let job = std::thread::spawn(move || {
///     Searcher::new().find_node_path(&shared, (0, 0), (9, 0), &PathOptions::default())
/// });
/// navigator.set_open(map, (5, 0), false)?; // The job still sees the map as it was.
/// assert_eq!(job.join().unwrap()?.cost, 9.0);
/// # Ok::<(), wendway::Error>(())
/// ```
#[derive(Debug)]
pub struct Searcher {
    pub(crate) scratch: Scratch,
    components: Components,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// A searcher that holds no memory yet.
    pub fn new() -> Self {
        let mut scratch = Scratch::default();
        scratch.allow_dense(DENSE_CELLS);
        Self { scratch, components: Components::default() }
    }

    /// The cheapest path between two positions.
    pub fn find_path(
        &mut self,
        map: &Map,
        from: impl Position,
        to: impl Position,
        options: &PathOptions,
    ) -> Result<Path> {
        self.solve(map, End::Position(map.point(from)?), &[End::Position(map.point(to)?)], options)
    }

    /// The cheapest path between two nodes.
    pub fn find_node_path(
        &mut self,
        map: &Map,
        from: impl Into<Node>,
        to: impl Into<Node>,
        options: &PathOptions,
    ) -> Result<Path> {
        self.solve(map, End::Node(from.into()), &[End::Node(to.into())], options)
    }

    /// The cheapest path to any of several positions.
    pub fn find_path_to_any(
        &mut self,
        map: &Map,
        from: impl Position,
        to: &[Point],
        options: &PathOptions,
    ) -> Result<Path> {
        self.solve(map, End::Position(map.point(from)?), &goals_at(to)?, options)
    }

    /// The cheapest path from a node to any of several nodes.
    pub fn find_node_path_to_any(
        &mut self,
        map: &Map,
        from: impl Into<Node>,
        to: &[Node],
        options: &PathOptions,
    ) -> Result<Path> {
        let goals: Vec<_> = to.iter().copied().map(End::Node).collect();
        self.solve(map, End::Node(from.into()), &goals, options)
    }

    /// Every cell or waypoint that can be reached within the [cost limit](PathOptions::cost_limit), with
    /// what it costs to get there.
    pub fn movement_range(
        &mut self,
        map: &Map,
        from: impl Into<Node>,
        options: &PathOptions,
    ) -> Result<Vec<(Node, f64)>> {
        self.scratch.range(map, from.into(), options)
    }

    /// The ground of a mesh that can be reached within the [cost limit](PathOptions::cost_limit).
    pub fn movement_area(
        &mut self,
        map: &Map,
        from: impl Position,
        options: &PathOptions,
    ) -> Result<Vec<Piece>> {
        options.check_without_goal()?;
        let mesh = map.mesh_map().map_err(|_| {
            Error::unsupported(
                "only a mesh has movement areas; ask for the movement range of cells or waypoints",
            )
        })?;
        mesh.movement_area(
            map.point(from)?,
            options,
            map.weights(),
            self.scratch.choice.memory(map),
        )
    }

    /// The nodes that a search of a grid has reached once it has expanded `steps` of them, to show how it goes.
    #[doc(hidden)]
    pub fn explore(
        &mut self,
        map: &Map,
        from: Node,
        to: Node,
        steps: u32,
        options: &PathOptions,
    ) -> Result<Vec<Explored>> {
        let goals = [End::Node(to)];
        let query = Query::new(End::Node(from), &goals, options);
        self.scratch.with(map, |finder, _| {
            finder.start(&query)?;
            for _ in 0..steps {
                if !finder.step_once()?.is_pending() {
                    break;
                }
            }
            finder.explored()
        })
    }

    fn solve(&mut self, map: &Map, from: End, to: &[End], options: &PathOptions) -> Result<Path> {
        self.scratch.solve(map, &Query::new(from, to, options))
    }
}

/// The goals at some positions that the game has given.
pub(crate) fn goals_at(positions: &[Point]) -> Result<Vec<End>> {
    positions.iter().map(|&goal| finite(goal).map(End::Position)).collect()
}
