//! Search memory for grids, and the running of a query in it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_core::internal::{Engine, Slot, trace, write_reversed};
use wendway_core::{
    BucketRecord, BucketRing, Cell, Counters, DenseRecord, DenseStore, FixedCapacity, NodeInfo,
    SearchError, Status, To,
};

use super::grid::{Rewired, Successors};
use super::jump::Jumps;
use super::options::choose;
use super::path;
use super::pruned::Pruned;
use crate::memory::filled;
use crate::{Algorithm, GridError, Options, Path, SquareGrid};

/// How many buckets of the open list a straight step spans. Pruned searches seldom find a second,
/// better way to a cell, so wide buckets cost few expansions and keep the search in one place.
const BUCKETS_PER_STEP: u32 = 3;

/// A search on a [`SquareGrid`], with its memory. Reuse it: a query then allocates nothing, and
/// starting one costs nothing per cell of the grid.
///
/// ```
/// use wendway_grid::{Cell, GridSearch, Options, Rules, SquareGrid};
///
/// let grid = SquareGrid::new(Rules::EIGHT_WAY, 256, 256)?;
/// let mut search = GridSearch::new(&grid)?;
/// let mut buffer = [Cell::default(); 64];
///
/// search.start(&grid, (0, 0), (60, 20), Options::default())?;
/// while search.step(&grid, 100)?.is_pending() {
///     // Draw a frame.
/// }
/// let waypoints = search.write_waypoints(&grid, &mut buffer)?;
/// assert_eq!(waypoints, [Cell::new(0, 0), Cell::new(20, 20), Cell::new(60, 20)]);
/// # Ok::<(), wendway_grid::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridSearch {
    engine: Engine<u32>,
    store: DenseStore<u32, Box<[DenseRecord<u32>]>>,
    open: BucketRing<u32, Box<[BucketRecord<u32>]>>,
    capacity: usize,
    from: Cell,
    goal: To<Cell>,
    partial: bool,
    algorithm: Algorithm,
}

impl GridSearch {
    /// Memory for searching `grid`, or any grid with no more cells. It grows to fit a larger one.
    pub fn new(grid: &SquareGrid) -> Result<Self, GridError> {
        let capacity = grid.capacity();
        Ok(Self {
            engine: Engine::IDLE,
            store: DenseStore::new(filled(DenseRecord::EMPTY, capacity)?),
            open: BucketRing::new(
                filled(BucketRecord::EMPTY, BucketRecord::<u32>::count_for(capacity))?,
                1,
            ),
            capacity,
            from: Cell::default(),
            goal: To(Cell::default()),
            partial: false,
            algorithm: Algorithm::Auto,
        })
    }

    /// The memory that a search of `grid` takes.
    pub fn memory_bytes_for(grid: &SquareGrid) -> usize {
        size_of::<Self>()
            + grid.capacity() * size_of::<DenseRecord<u32>>()
            + BucketRecord::<u32>::count_for(grid.capacity()) * size_of::<BucketRecord<u32>>()
    }

    /// Searches from `from` to `to` with no budget.
    pub fn run(
        &mut self,
        grid: &SquareGrid,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        options: Options,
    ) -> Result<Status, GridError> {
        self.start(grid, from, to, options)?;
        while self.step(grid, u32::MAX)?.is_pending() {}
        self.step(grid, 0)
    }

    /// Forgets the last search and begins another. Nothing is expanded yet.
    ///
    /// An end in a wall, or in another region than the other end, is at once
    /// [`Unreachable`](Status::Unreachable). An end off the grid is an error.
    pub fn start(
        &mut self,
        grid: &SquareGrid,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        options: Options,
    ) -> Result<(), GridError> {
        self.start_cells(grid, from.into(), to.into(), options)
    }

    /// Goes on until the search ends or `budget` is spent. One unit is about the work of looking
    /// round one cell. The path is the same however the work is sliced.
    pub fn step(&mut self, grid: &SquareGrid, budget: u32) -> Result<Status, GridError> {
        if self.algorithm != Algorithm::JumpPoints {
            return self.advance(Rewired(grid, Pruned), budget);
        }
        let status = self.advance(Rewired(grid, Jumps { goal: self.goal.0 }), budget)?;
        if self.partial && status == Status::Unreachable {
            // The region labels had missed a split, and jumps may have passed the nearest cell.
            self.begin(grid, Algorithm::AStar)?;
            return Ok(Status::Pending);
        }
        Ok(status)
    }

    /// How the search stands, or `None` if none has been started.
    pub fn status(&self) -> Option<Status> {
        self.engine.status()
    }

    /// The algorithm that is answering the query, or `None` if none has been started.
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.status().map(|_| self.algorithm)
    }

    /// The work and memory that this search has used so far.
    pub fn counters(&self) -> Counters {
        self.engine.counters()
    }

    /// What the search knows about `cell`, in units of [`SquareGrid::step_cost`], or `None` if it
    /// has not reached it. Jump point search reaches only the cells where its jumps end.
    pub fn node(
        &self,
        grid: &SquareGrid,
        cell: impl Into<Cell>,
    ) -> Result<Option<NodeInfo<Cell, u32>>, GridError> {
        let cell = cell.into();
        grid.checked_index(cell)?;
        Ok(self.engine.inspect(grid, &self.goal, &self.store, cell)?)
    }

    /// The path to the goal, newly allocated. Unless the status is [`Found`](Status::Found), this
    /// and the `write_` calls give [`NoPath`](SearchError::NoPath).
    pub fn path(&self, grid: &SquareGrid) -> Result<Path, GridError> {
        self.collect(grid, self.goal_slot())
    }

    /// Like [`path`](Self::path), but short of the goal it gives the path to the nearest cell
    /// reached. To make that the nearest *reachable* cell, set [`Options::partial`].
    pub fn partial_path(&self, grid: &SquareGrid) -> Result<Path, GridError> {
        self.collect(grid, self.engine.nearest())
    }

    /// Writes every cell of the path at the front of `buffer`, and returns that part.
    pub fn write_path<'b>(
        &self,
        grid: &SquareGrid,
        buffer: &'b mut [Cell],
    ) -> Result<&'b mut [Cell], GridError> {
        let nodes = self.nodes(grid, self.goal_slot())?;
        Ok(write_reversed(path::cells(grid.rules().moves, nodes), buffer)?)
    }

    /// [`partial_path`](Self::partial_path), written into `buffer`.
    pub fn write_partial_path<'b>(
        &self,
        grid: &SquareGrid,
        buffer: &'b mut [Cell],
    ) -> Result<&'b mut [Cell], GridError> {
        let nodes = self.nodes(grid, self.engine.nearest())?;
        Ok(write_reversed(path::cells(grid.rules().moves, nodes), buffer)?)
    }

    /// Like [`write_path`](Self::write_path), with only the two ends and the cells where it turns.
    pub fn write_waypoints<'b>(
        &self,
        grid: &SquareGrid,
        buffer: &'b mut [Cell],
    ) -> Result<&'b mut [Cell], GridError> {
        let nodes = self.nodes(grid, self.goal_slot())?;
        Ok(write_reversed(path::waypoints(grid.rules().moves, nodes), buffer)?)
    }

    fn start_cells(
        &mut self,
        grid: &SquareGrid,
        from: Cell,
        to: Cell,
        options: Options,
    ) -> Result<(), GridError> {
        self.engine = Engine::IDLE;
        grid.checked_index(from)?;
        grid.checked_index(to)?;
        if options.partial && options.algorithm == Algorithm::JumpPoints {
            return Err(GridError::Unsupported("look for the nearest reachable cell"));
        }
        if self.capacity < grid.capacity() {
            *self = Self::new(grid)?;
        }
        (self.from, self.goal, self.partial) = (from, To(to), options.partial);
        let hopeless = !grid.may_connect(from, to);
        let algorithm = match options.algorithm {
            Algorithm::Auto if hopeless && options.partial => Algorithm::AStar,
            Algorithm::Auto => choose(grid, from, to),
            forced => forced,
        };
        self.begin(grid, algorithm)?;
        if hopeless && !(options.partial && grid.is_open(from)) {
            self.engine.give_up();
        }
        Ok(())
    }

    fn begin(&mut self, grid: &SquareGrid, algorithm: Algorithm) -> Result<(), SearchError> {
        self.algorithm = algorithm;
        self.open.reset(grid.step_cost() / BUCKETS_PER_STEP);
        let source = grid.is_open(self.from).then_some((self.from, 0));
        self.engine.start(grid, &self.goal, &mut self.store, &mut self.open, source)
    }

    #[inline(never)] // Each loop gets the registers to itself.
    fn advance(
        &mut self,
        graph: Rewired<'_, impl Successors>,
        budget: u32,
    ) -> Result<Status, GridError> {
        Ok(self.engine.step(&graph, &self.goal, &mut self.store, &mut self.open, budget)?)
    }

    fn goal_slot(&self) -> Option<Slot> {
        self.engine.found().map(|(slot, _)| slot)
    }

    fn nodes<'a>(
        &'a self,
        grid: &'a SquareGrid,
        end: Option<Slot>,
    ) -> Result<impl Iterator<Item = Cell>, SearchError> {
        self.engine.check(grid)?;
        Ok(trace(grid, &self.store, end.ok_or(SearchError::NoPath)?))
    }

    fn collect(&self, grid: &SquareGrid, end: Option<Slot>) -> Result<Path, GridError> {
        let mut cells: Vec<Cell> =
            path::cells(grid.rules().moves, self.nodes(grid, end)?).collect();
        cells.reverse();
        Ok(Path::new(grid.rules(), cells))
    }
}
