//! The compact search's memory and its calls.

use super::queue::BucketQueue;
use super::store::{ByteStore, CanonicalGrid};
use super::{CompactRecord, Steps, steps};
use crate::engine::Engine;
use crate::fixed::BitGridView;
use crate::{BitGrid, Cell, Counters, FixedCapacity, Goal, Graph, SearchError, Status};

/// A* on a [`BitGrid`] in one byte per cell, four per open cell, and about 230 besides.
///
/// The search runs from the target back towards the agent, and each cell keeps the step that leads
/// to the target. So a path is read start first with no buffer, and one search can steer many
/// agents.
///
/// ```
/// use wendway_core::{Cell, CompactSearch, Rules, level};
///
/// let grid = level!([".#.", "..."], Rules::FOUR_WAY);
/// let mut search = CompactSearch::fixed::<{ 3 * 2 }, 4>();
///
/// search.start(&grid, (0, 0), (2, 0))?;
/// while search.step(&grid, 50)?.is_pending() {
///     // Draw a frame.
/// }
/// assert_eq!(search.next_cell(&grid, (0, 0))?, Some(Cell::new(0, 1)));
/// assert_eq!(search.path(&grid, (0, 0))?.count(), 5);
/// # Ok::<(), wendway_core::SearchError>(())
/// ```
///
/// Too few cells or records give [`OutOfNodes`](Status::OutOfNodes), never a wrong answer. 384 records
/// served each of 10,300 queries on generated 64×64 maps; [`Counters::peak_open`] tells what yours
/// need. At most 4,095 are used.
#[derive(Clone, Debug)]
#[repr(C)] // Thumb reaches only the first few dozen bytes of a struct in one instruction.
pub struct CompactSearch<Cells, Records> {
    goal: CompactGoal,
    engine: Engine<u32>,
    queue: BucketQueue<Records>,
    store: ByteStore<Cells>,
}

/// What [`CompactSearch::fixed`] returns: room for grids of `CELLS` cells, `OPEN` of them open at
/// once. `size_of` gives all the memory that it takes.
pub type FixedCompactSearch<const CELLS: usize, const OPEN: usize> =
    CompactSearch<[u8; CELLS], [CompactRecord; OPEN]>;

// The constructor `fixed` is defined on one arbitrary size, so that `CompactSearch::fixed::<64,
// 16>()` needs no other type annotation.
impl FixedCompactSearch<0, 0> {
    /// A search with its memory inline. All its bytes are zero, so as a `static` it takes no flash.
    pub const fn fixed<const CELLS: usize, const OPEN: usize>() -> FixedCompactSearch<CELLS, OPEN> {
        CompactSearch::new([0; CELLS], [CompactRecord::EMPTY; OPEN])
    }
}

impl<Cells: AsRef<[u8]> + AsMut<[u8]>, Records: AsMut<[CompactRecord]>>
    CompactSearch<Cells, Records>
{
    /// A search over a byte for each cell and a record for each open one: arrays, slices, boxed
    /// slices or `Vec`s, new or used.
    pub const fn new(cells: Cells, records: Records) -> Self {
        let goal = CompactGoal { cell: Cell::new(0, 0), mode: Mode::Exact };
        Self {
            goal,
            engine: Engine::IDLE,
            queue: BucketQueue::new(records),
            store: ByteStore::new(cells),
        }
    }

    /// Forgets the last search and begins one for the way from `from` to `to`.
    ///
    /// An end in a wall is [`Unreachable`](Status::Unreachable) at once.
    pub fn start<Bits: AsRef<[u8]> + ?Sized>(
        &mut self,
        grid: &BitGrid<Bits>,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<(), SearchError> {
        self.goal = CompactGoal { cell: from.into(), mode: Mode::Exact };
        self.begin(grid.view(), to.into())
    }

    /// Begins a search for the way to `to` from every cell, nearest first, to steer any number of
    /// chasers. It ends as [`Found`](Status::Found) once it has covered the target's region.
    pub fn start_flood<Bits: AsRef<[u8]> + ?Sized>(
        &mut self,
        grid: &BitGrid<Bits>,
        to: impl Into<Cell>,
    ) -> Result<(), SearchError> {
        self.goal = CompactGoal { cell: to.into(), mode: Mode::Flood };
        self.begin(grid.view(), self.goal.cell)
    }

    /// Begins a search outwards from `from`, for a target that may be a wall or out of reach.
    ///
    /// Whatever status the search ends with, [`nearest`](Self::nearest) then gives the best cell to
    /// go to, and [`start`](Self::start) finds the path there. This search's own paths lead back to
    /// `from`.
    pub fn start_approach<Bits: AsRef<[u8]> + ?Sized>(
        &mut self,
        grid: &BitGrid<Bits>,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<(), SearchError> {
        self.goal = CompactGoal { cell: to.into(), mode: Mode::Approach };
        self.begin(grid.view(), from.into())
    }

    /// Goes on until the search ends or `budget` is spent. Expanding a cell costs 1. Before it
    /// expands any, a search must wipe the previous search's bytes, which costs 1 for every 256
    /// cells.
    pub fn step<Bits: AsRef<[u8]> + ?Sized>(
        &mut self,
        grid: &BitGrid<Bits>,
        budget: u32,
    ) -> Result<Status, SearchError> {
        let budget = self.store.wipe(budget);
        self.engine.step(
            &CanonicalGrid(grid.view()),
            &self.goal,
            &mut self.store,
            &mut self.queue,
            budget,
        )?;
        self.status().ok_or(SearchError::NotStarted)
    }

    /// The search's status, or `None` if none has been started.
    pub fn status(&self) -> Option<Status> {
        let flooded = self.goal.mode == Mode::Flood && self.counters().expanded > 0;
        self.engine.status().map(|status| {
            if flooded && status == Status::Unreachable { Status::Found } else { status }
        })
    }

    /// The cost of the path between the two ends, in units of [`BitGrid::step_cost`], once found.
    pub fn cost(&self) -> Option<u32> {
        self.engine.found().map(|(_, cost)| cost)
    }

    /// The work and memory used so far. `peak_open` is the number of records that the search
    /// needed.
    pub fn counters(&self) -> Counters {
        self.engine.counters()
    }

    /// After [`start_approach`](Self::start_approach): of the cells expanded so far, the nearest to
    /// the target in a straight line. Ties go to the cheaper to reach.
    pub fn nearest<Bits: AsRef<[u8]> + ?Sized>(
        &self,
        grid: &BitGrid<Bits>,
    ) -> Result<Cell, SearchError> {
        self.engine.check(grid)?;
        self.engine.nearest().map(|slot| grid.node(slot as usize)).ok_or(SearchError::NoPath)
    }

    /// The cheapest path from `from` to the target, both included.
    ///
    /// `from` may be any cell that the search has expanded, even while it is pending; any other is
    /// [`NoPath`](SearchError::NoPath).
    pub fn path<'a, Bits: AsRef<[u8]> + ?Sized>(
        &'a self,
        grid: &'a BitGrid<Bits>,
        from: impl Into<Cell>,
    ) -> Result<Steps<'a>, SearchError> {
        let from = from.into();
        self.next_cell(grid, from)?;
        Ok(Steps { shape: grid.view().shape, bytes: self.store.marks(), next: Some(from) })
    }

    /// The cell to step to from `from`, or `None` at the target. The errors are the same as those
    /// of [`path`](Self::path).
    pub fn next_cell<Bits: AsRef<[u8]> + ?Sized>(
        &self,
        grid: &BitGrid<Bits>,
        from: impl Into<Cell>,
    ) -> Result<Option<Cell>, SearchError> {
        let from = from.into();
        self.engine.check(grid)?;
        if !grid.contains(from) {
            return Err(SearchError::InvalidNode);
        }
        steps::next_cell(grid.view().shape, self.store.marks(), from)
    }

    /// Writes the [`path`](Self::path) at the front of `buffer`, and returns that part.
    pub fn write_path<'b, Bits: AsRef<[u8]> + ?Sized>(
        &self,
        grid: &BitGrid<Bits>,
        from: impl Into<Cell>,
        buffer: &'b mut [Cell],
    ) -> Result<&'b mut [Cell], SearchError> {
        let mut steps = self.path(grid, from)?;
        let written = buffer.iter_mut().zip(&mut steps).map(|(place, cell)| *place = cell).count();
        let needed = written + steps.count();
        buffer.get_mut(..needed).ok_or(SearchError::BufferTooSmall { needed })
    }

    /// Starts the engine at `source`, with the goal that the caller has just set.
    #[inline(never)]
    fn begin(&mut self, grid: BitGridView<'_>, source: Cell) -> Result<(), SearchError> {
        let (graph, BitGridView { shape, walls }) = (CanonicalGrid(grid), grid);
        self.store.unmark(shape.index(source));
        self.engine.start(&graph, &self.goal, &mut self.store, &mut self.queue, [(source, 0)])?;

        if !shape.is_open(walls, source)
            || self.goal.mode == Mode::Exact && !shape.is_open(walls, self.goal.cell)
        {
            self.engine.give_up();
        }
        Ok(())
    }
}

/// The goal of a compact search.
#[derive(Clone, Copy, Debug)]
struct CompactGoal {
    cell: Cell,
    mode: Mode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// Find a path to the goal's cell, which must be open.
    Exact,
    /// Search towards the goal's cell, which may be a wall, and track the nearest cell so far.
    Approach,
    /// Search every cell that can be reached.
    Flood,
}

impl Goal<CanonicalGrid<'_>> for CompactGoal {
    #[inline]
    fn reached(&self, _: &CanonicalGrid<'_>, cell: Cell) -> bool {
        cell == self.cell && self.mode != Mode::Flood
    }

    #[inline(always)]
    fn estimate(&self, grid: &CanonicalGrid<'_>, cell: Cell) -> u32 {
        if self.mode == Mode::Flood {
            return 0;
        }
        let (across, down) = grid.0.shape.gap(cell, self.cell);
        grid.0.shape.costs.distance(across, down)
    }

    #[inline]
    fn remoteness(&self, grid: &CanonicalGrid<'_>, cell: Cell) -> Option<u64> {
        Some(grid.0.shape.squared_distance(cell, self.cell).into())
    }

    #[inline]
    fn has_partial_path(&self) -> bool {
        self.mode == Mode::Approach
    }

    #[inline]
    fn is_valid(&self, grid: &CanonicalGrid<'_>) -> bool {
        grid.contains(self.cell)
    }
}
