//! A search on any kind of map, and the memory for it.

mod grid;
mod mesh;
mod waypoints;

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_core::Status;
use wendway_graph::WaypointSearch;
use wendway_grid::{GridError, Hex, Square, Voxel};
use wendway_navmesh::MeshSearch;

use self::grid::GridScratch;
use self::mesh::MeshFinder;
use self::waypoints::WaypointFinder;
use crate::digest::Digest;
use crate::error::require;
use crate::ground::{AnyGround, Spot, Stop, WaypointGround};
use crate::map::Content;
use crate::path::Summary;
use crate::{Algorithm, Error, Explored, Map, Node, Path, PathOptions, PathStatus, Point, Result};

/// Where a query starts or ends. Only a start is ever a spot, and a node is only paired with nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End {
    Position(Point),
    Node(Node),
    Spot(Spot),
}

impl End {
    pub fn digest(self, digest: &mut Digest) {
        match self {
            Self::Position(position) => digest.points([position]),
            Self::Node(node) => node.digest(digest),
            Self::Spot(spot) => spot.digest(digest),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Query<'a> {
    pub from: End,
    /// At least one. Only grids look past the first.
    pub to: &'a [End],
    pub options: &'a PathOptions,
    /// Of an agent's body, for smoothing to leave room for.
    pub radius: f32,
}

impl<'a> Query<'a> {
    pub fn new(from: End, to: &'a [End], options: &'a PathOptions) -> Self {
        Self { from, to, options, radius: 0.0 }
    }
}

/// What a search says of itself and its path.
pub(crate) struct Trace {
    cost: f64,
    algorithm: Algorithm,
    expanded: u64,
}

/// A map together with a search of it. The calls for one search must all have the same query.
pub(crate) trait Finder {
    /// Sizes the memory, so that no search needs to.
    fn fit(&mut self) -> Result<()>;

    fn start(&mut self, query: &Query<'_>) -> Result<()>;

    fn step(&mut self, query: &Query<'_>, budget: u32) -> Result<Status>;

    /// Adds the path's stops, if the search has one.
    fn trace(&self, query: &Query<'_>, stops: &mut Vec<Stop>) -> Result<Trace>;

    fn explored(&self) -> Result<Vec<Explored>>;

    /// Steps, and once the search has ended, puts its path in `stops`.
    fn work(
        &mut self,
        query: &Query<'_>,
        budget: u32,
        stops: &mut Vec<Stop>,
    ) -> Result<Option<Summary>> {
        let is_found = match self.step(query, budget)? {
            Status::Pending => return Ok(None),
            Status::Found => true,
            Status::Unreachable => false,
            _ => return Err(GridError::CostOverflow.into()),
        };
        stops.clear();
        let Trace { cost, algorithm, expanded } = self.trace(query, stops)?;
        let status = match (is_found, stops.is_empty()) {
            (true, _) => PathStatus::Found,
            (false, false) => PathStatus::Partial,
            (false, true) => PathStatus::Unreachable,
        };
        Ok(Some(Summary { status, cost, algorithm, expanded }))
    }

    fn run(&mut self, query: &Query<'_>, stops: &mut Vec<Stop>) -> Result<Summary> {
        self.start(query)?;
        loop {
            if let Some(summary) = self.work(query, u32::MAX, stops)? {
                return Ok(summary);
            }
        }
    }
}

/// Memory for one search at a time, on any map. Each kind's part is made when it is first needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    square: GridScratch<Square>,
    hex: GridScratch<Hex>,
    voxel: GridScratch<Voxel>,
    mesh: Option<Box<MeshSearch>>,
    waypoints: Option<Box<WaypointSearch>>,

    /// The path of the latest search to end.
    pub stops: Vec<Stop>,
}

impl Scratch {
    #[inline]
    pub fn with<T>(
        &mut self,
        map: &Map,
        work: impl FnOnce(&mut dyn Finder, &mut Vec<Stop>) -> Result<T>,
    ) -> Result<T> {
        let finder: &mut dyn Finder = match &map.content {
            Content::Square(grid) => &mut self.square.finder(map, grid)?,
            Content::Hex(grid) => &mut self.hex.finder(map, grid)?,
            Content::Voxel(grid) => &mut self.voxel.finder(map, grid)?,
            Content::Mesh(mesh) => &mut MeshFinder {
                map,
                mesh,
                search: made(&mut self.mesh, || MeshSearch::new(mesh))?,
            },
            Content::Waypoints(graph) => &mut WaypointFinder {
                ground: WaypointGround(map, graph),
                search: made(&mut self.waypoints, || WaypointSearch::new(graph))?,
            },
        };
        work(finder, &mut self.stops)
    }

    /// Answers a query now.
    pub fn solve(&mut self, map: &Map, query: &Query<'_>) -> Result<Path> {
        require(!query.to.is_empty(), "there must be at least one goal")?;
        if query.to.len() > 1 && !map.is_grid() {
            return self.solve_each(map, query);
        }
        let summary = self.with(map, |finder, stops| finder.run(query, stops))?;
        let ground = AnyGround::new(map, query.options);
        Ok(Path::new(summary, &self.stops, &*ground, query.options.follow_ground))
    }

    /// Every node that can be reached within the cost limit, and at what cost.
    pub fn range(
        &mut self,
        map: &Map,
        from: Node,
        options: &PathOptions,
    ) -> Result<Vec<(Node, f64)>> {
        match &map.content {
            Content::Square(grid) => self.square.range(map, grid, from, options),
            Content::Hex(grid) => self.hex.range(map, grid, from, options),
            Content::Voxel(grid) => self.voxel.range(map, grid, from, options),
            _ => Err(Error::unsupported("movement ranges are for grids")),
        }
    }

    /// The cheapest path to any goal, or else the partial one that ends nearest to its goal.
    fn solve_each(&mut self, map: &Map, query: &Query<'_>) -> Result<Path> {
        let (mut best, mut expanded) = (None, 0);
        let mut answer = Path::default();
        for to in query.to.chunks(1) {
            let path = self.solve(map, &Query { to, ..*query })?;
            let goal = map.position_of_end(to[0])?;
            let gap = path.points.last().map_or(f64::INFINITY, |end| end.distance(goal));
            let rank = (if path.is_found() { -1.0 } else { gap }, path.cost);
            expanded += path.expanded;
            if best.is_none_or(|best| rank < best) {
                (best, answer) = (Some(rank), path);
            }
        }
        Ok(Path { expanded, ..answer })
    }
}

#[inline]
pub(crate) fn made<T, E>(
    slot: &mut Option<Box<T>>,
    make: impl FnOnce() -> Result<T, E>,
) -> Result<&mut T, E> {
    // A search is built on the stack, which only the first query should pay for.
    #[cold]
    #[inline(never)]
    fn boxed<T, E>(make: impl FnOnce() -> Result<T, E>) -> Result<Box<T>, E> {
        make().map(Box::new)
    }
    match slot {
        Some(made) => Ok(made),
        None => Ok(slot.insert(boxed(make)?)),
    }
}
