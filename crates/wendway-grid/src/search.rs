//! Searching for one path: the memory of a search, and how a query starts.

mod destination;
mod goals;
mod heuristic;
mod kd_tree;
mod lookup;
mod nearest_scan;
mod one_call;
mod phases;
mod prices;
mod results;

use core::cell::Cell as Shared;

use wendway_core::internal::Meter;
use wendway_core::{Counters, FixedCapacity, Point, Status};
use wendway_graph::internal::Bearings;

use self::destination::Destination;
use self::lookup::Lookup;
use self::phases::{Method, Phase};
pub use self::results::Bookmark;
use crate::engine::scratch::Scratch;
use crate::error::support;
use crate::map::mover::Everyone;
use crate::profile::Profile;
use crate::shapes::call_compiled_here;
use crate::walk::smooth::Smoother;
use crate::{Algorithm, Grid, GridError, Options, Shape, Square};

/// A search on a [`Grid`], with its memory. Reuse one search for many queries: starting a query costs
/// nothing per cell of the grid, and allocates nothing. Weights, overrides, many targets, many ties for
/// a partial path's end, smoothing and an index each take a little more memory when first used, which
/// the search then keeps.
///
/// ```
/// use wendway_grid::{Cell, GridSearch, Options, Rules, SquareGrid};
///
/// let grid = SquareGrid::new(256, 256, Rules::EIGHT_WAY)?;
/// let mut search = GridSearch::new(&grid)?;
/// let mut buffer = [Cell::default(); 64];
///
/// search.start(&grid, (0, 0), (60, 20), Options::default())?;
/// while search.step(&grid, 100)?.is_pending() {
///     // Draw a frame.
/// }
/// let waypoints = search.write_bends(&grid, &mut buffer)?;
/// assert_eq!(waypoints, [Cell::new(0, 0), Cell::new(20, 20), Cell::new(60, 20)]);
/// # Ok::<(), wendway_grid::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridSearch<S: Shape = Square> {
    scratch: Scratch,
    profile: Profile,
    destination: Destination<S::Cell>,
    smoother: Smoother<S::Cell>,
    from: S::Cell,
    smooth: bool,
    method: Method,
    /// If landmarks guide the search: the goal's distances to the chosen landmarks, the factor,
    /// with 32 fraction bits, by which to scale their bounds, and the number of their index.
    bearings: Option<(Bearings, u64, usize)>,
    lookup: Lookup,
    /// `None` until a query has been started.
    phase: Option<Phase>,
    /// How the search for the goal itself ended. Later phases, such as smoothing, do not change the
    /// outcome.
    outcome: Status,
    /// The work of the engine's earlier runs for this query.
    earlier_counters: Counters,
    meter: Meter,
}

impl<S: Shape> GridSearch<S> {
    /// Memory for searching `grid`, or any grid of the same shape with no more cells. The memory grows
    /// to fit a larger grid.
    pub fn new(grid: &Grid<S>) -> Result<Self, GridError> {
        Scratch::new(grid.capacity()).map(Self::with_scratch)
    }

    /// Like [`new`](Self::new), but the memory grows with the cells that queries reach. It is kept, so a
    /// query allocates only if it is the largest yet. If that fails, the query ends with
    /// [`OutOfMemory`](GridError::OutOfMemory).
    ///
    /// A grid of up to `dense_cells` gets 12 bytes for each cell at once, which makes searches a fifth
    /// faster. A larger grid gets a bit for each cell.
    ///
    /// Paths, counters and [`work`](Self::work) are the same as with `new`.
    #[doc(hidden)]
    pub fn growing(grid: &Grid<S>, dense_cells: usize) -> Result<Self, GridError> {
        Scratch::growing(grid.capacity(), dense_cells).map(Self::with_scratch)
    }

    fn with_scratch(scratch: Scratch) -> Self {
        Self {
            scratch,
            profile: Profile::default(),
            destination: Destination::new(),
            smoother: Smoother::default(),
            from: S::Cell::default(),
            smooth: false,
            method: Method::General,
            bearings: None,
            lookup: Lookup::default(),
            phase: None,
            outcome: Status::Pending,
            earlier_counters: Counters::default(),
            meter: Meter::default(),
        }
    }

    /// Grows the memory to suit `grid`, which may end the search under way.
    #[doc(hidden)]
    pub fn fit(&mut self, grid: &Grid<S>) -> Result<(), GridError> {
        for index in &grid.indices {
            index.reserve_route(&mut self.lookup.route)?;
        }
        self.scratch.fit(grid.capacity())
    }

    /// The memory that a new search of `grid` takes.
    pub fn memory_bytes_for(grid: &Grid<S>) -> usize {
        size_of::<Self>()
            + Destination::<S::Cell>::HEAP_BYTES
            + Scratch::heap_bytes(grid.capacity())
    }

    /// [`start`](Self::start) and [`finish`](Self::finish) in one call.
    pub fn run(
        &mut self,
        grid: &Grid<S>,
        from: impl Into<S::Cell>,
        to: impl Into<S::Cell>,
        options: Options<'_, S::Cell>,
    ) -> Result<Status, GridError> {
        self.start(grid, from, to, options)?;
        self.finish(grid)
    }

    /// Forgets the last search and begins another. Nothing is expanded yet.
    ///
    /// If the start or the goal is a wall, or the two are in different regions, the goal is at once
    /// [`Unreachable`](Status::Unreachable). A start or a goal off the grid is an error.
    pub fn start(
        &mut self,
        grid: &Grid<S>,
        from: impl Into<S::Cell>,
        to: impl Into<S::Cell>,
        options: Options<'_, S::Cell>,
    ) -> Result<(), GridError> {
        self.start_any(grid, from, [to.into()], options)
    }

    /// Like [`start`](Self::start), for whichever of `targets` is the cheapest to reach.
    pub fn start_any(
        &mut self,
        grid: &Grid<S>,
        from: impl Into<S::Cell>,
        targets: impl IntoIterator<Item: Into<S::Cell>>,
        options: Options<'_, S::Cell>,
    ) -> Result<(), GridError> {
        self.set_agent(grid, &options)?;
        let (from, tests) = (from.into(), &Shared::new(0));
        let from = self.profile.set_start(grid, &options, |profile, snap| {
            profile.snap_cell_counting(grid, from, snap, tests)
        })?;
        let snap = if options.band.is_some() { 0.0 } else { options.snap };
        let targets = targets
            .into_iter()
            .map(|cell| self.profile.snap_cell_counting(grid, cell.into(), snap, tests));
        self.destination.set(grid, targets, &options)?;
        self.begin_first_phase(grid, from, &options, tests.get())
    }

    /// Like [`start`](Self::start), between the cells that hold two positions. A large agent's position
    /// is its middle. A position that is off the grid, and does not [snap](Options::snap) onto the
    /// grid, is an error.
    pub fn start_world(
        &mut self,
        grid: &Grid<S>,
        from: impl Into<Point>,
        to: impl Into<Point>,
        options: Options<'_, S::Cell>,
    ) -> Result<(), GridError> {
        self.set_agent(grid, &options)?;
        let (from, tests) = (from.into(), &Shared::new(0));
        let from = self.profile.set_start(grid, &options, |profile, snap| {
            profile.snap_position(grid, from, snap, tests)
        })?;
        let target = match options.band {
            Some(_) => grid.snap_position(Everyone, to.into(), options.snap, |_| true),
            None => self.profile.snap_position(grid, to.into(), options.snap, tests),
        };
        self.destination.set(grid, [target].into_iter(), &options)?;
        self.begin_first_phase(grid, from, &options, tests.get())
    }

    /// Continues until the search ends or `budget` is spent. One unit of budget is about the work of
    /// expanding one cell with weights. A step may overspend by one piece of work, such as an expansion,
    /// which the next steps pay for first. The path is the same however the work is sliced.
    pub fn step(&mut self, grid: &Grid<S>, budget: u32) -> Result<Status, GridError> {
        call_compiled_here!(GridSearch<S>::run_phases(self, grid, budget: u32))
    }

    /// Expands one node, to show how the search goes.
    #[doc(hidden)]
    pub fn step_once(&mut self, grid: &Grid<S>) -> Result<Status, GridError> {
        let before = self.counters().expanded;
        // Some pieces of work expand nothing, such as dropping an outdated entry of the open list.
        loop {
            self.meter.limit_next_unit_to_one_piece();
            let status = self.step(grid, 1)?;
            if !status.is_pending() || self.counters().expanded != before {
                return Ok(status);
            }
        }
    }

    /// Continues until the search ends, with no limit on the work.
    pub fn finish(&mut self, grid: &Grid<S>) -> Result<Status, GridError> {
        loop {
            match self.step(grid, u32::MAX)? {
                Status::Pending => {}
                status => return Ok(status),
            }
        }
    }

    /// The search's status, or `None` if no query has been started.
    pub fn status(&self) -> Option<Status> {
        self.phase
            .map(|phase| if matches!(phase, Phase::Done) { self.outcome } else { Status::Pending })
    }

    /// The algorithm that is answering the query, or `None` if no query has been started. The way to a
    /// [`partial`](Options::partial) path's end is always found by A*.
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.phase.map(|_| match self.method {
            Method::Labels | Method::Hierarchy => Algorithm::Indexed,
            _ if self.bearings.is_some() => Algorithm::Landmarks,
            Method::Jumps => Algorithm::JumpPoints,
            Method::Pruned | Method::General => Algorithm::AStar,
        })
    }

    /// The work and memory that this search has used so far.
    pub fn counters(&self) -> Counters {
        let mut counters = self.scratch.engine.counters();
        counters.expanded += self.earlier_counters.expanded;
        counters.peak_nodes = counters.peak_nodes.max(self.earlier_counters.peak_nodes);
        counters.peak_open = counters.peak_open.max(self.earlier_counters.peak_open);
        counters
    }

    /// The units of work that the query has done so far. Straight after a start, that is the work of
    /// the start itself, which no step's budget pays for.
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        self.meter.units()
    }

    /// Ends a start, and counts its work. `snap_tests` is how many cells were tested to snap the ends.
    #[inline]
    fn begin_first_phase(
        &mut self,
        grid: &Grid<S>,
        from: S::Cell,
        options: &Options<'_, S::Cell>,
        snap_tests: u64,
    ) -> Result<(), GridError> {
        // For a partial path the targets are also arranged as a tree.
        let sorts = if options.partial { 4 } else { 1 };
        self.meter = Meter::starting_at(
            snap_tests * prices::TESTED_CELL
                + prices::sorting(options.overrides.len())
                + sorts * prices::sorting(self.destination.targets.len()),
        );
        self.begin_query(grid, from, options.algorithm)?;
        self.meter.forgive();
        Ok(())
    }

    /// Forgets the last query, checks the options, and copies the agent from them.
    #[inline]
    fn set_agent(
        &mut self,
        grid: &Grid<S>,
        options: &Options<'_, S::Cell>,
    ) -> Result<(), GridError> {
        (self.phase, self.smooth) = (None, options.smooth);
        options.check_algorithm()?;
        support(
            !options.smooth || grid.shape.has_lines(),
            "only paths on square and flying-voxel grids can be smoothed",
        )?;
        self.profile.set_agent(grid, options)
    }
}
