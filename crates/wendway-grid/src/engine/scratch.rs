//! The memory that every query on a grid runs in.

use wendway_core::internal::{Engine, Readable, Slot, Visit};
use wendway_core::{BucketRecord, BucketRing, FixedCapacity, Goal, SearchError, Status};

use super::open_records::OpenRecords;
use super::store::{CellStore, Record};
use crate::engine::successors::{Pruned, SearchGraph, Successors};
use crate::map::topology::LINK;
use crate::path::Node;
use crate::{Grid, GridError, STEP, Shape};

/// The state of the A* loop, the cells' records, and the open list.
#[derive(Clone, Debug)]
pub(crate) struct Scratch {
    pub engine: Engine<u32>,
    pub store: CellStore,
    open: BucketRing<u32, OpenRecords>,
    cells: usize,
    /// For memory that grows with use: the most cells for which the store is dense all the same.
    dense_cells: Option<usize>,
}

impl Scratch {
    /// All the memory that any search of this many cells can need.
    pub fn new(cells: usize) -> Result<Self, GridError> {
        Self::allocate(cells, None)
    }

    /// Memory that grows with the cells that searches reach. A search that cannot get more ends as
    /// [`OutOfNodes`](Status::OutOfNodes).
    pub fn growing(cells: usize, dense_cells: usize) -> Result<Self, GridError> {
        Self::allocate(cells, Some(dense_cells))
    }

    fn allocate(cells: usize, dense_cells: Option<usize>) -> Result<Self, GridError> {
        let store = CellStore::new(cells, dense_cells.is_some_and(|most| cells > most))?;
        let records = match dense_cells {
            // Few searches have more cells open than this.
            Some(_) => 16 * cells.isqrt(),
            None => BucketRecord::<u32>::count_for(cells),
        };
        let open = BucketRing::new(OpenRecords::new(records)?, 1);
        Ok(Self { engine: Engine::IDLE, store, open, cells, dense_cells })
    }

    /// Makes the memory suit a grid of this many cells. If the grid is the largest yet, the search under
    /// way is forgotten.
    #[inline]
    pub fn fit(&mut self, cells: usize) -> Result<(), GridError> {
        if self.cells < cells {
            *self = Self::allocate(cells, self.dense_cells)?;
        }
        Ok(())
    }

    /// The bytes that [`new`](Self::new) allocates.
    pub fn heap_bytes(cells: usize) -> usize {
        cells * size_of::<Record>()
            + BucketRecord::<u32>::count_for(cells) * size_of::<BucketRecord<u32>>()
    }

    /// Starts the engine from `sources`. Each bucket of the open list spans at most `width` of cost.
    #[inline]
    pub fn begin<'a, S: Shape>(
        &mut self,
        grid: &'a Grid<S>,
        width: u32,
        goal: &impl Goal<SearchGraph<'a, S, Pruned>>,
        sources: impl IntoIterator<Item = S::Cell>,
    ) -> Result<(), GridError> {
        self.fit(grid.capacity())?;
        // With cheap links, a cell's cost can improve once for each cost in a bucket. So such links
        // rule out very wide buckets.
        self.open.reset(width.min(grid.links.cheapest().max(STEP / 3)), grid.capacity());
        let sources = sources.into_iter().map(|cell| (cell, 0));
        self.open.records_mut().has_failed = false;
        let graph = SearchGraph(grid, Pruned);
        self.engine.start(&graph, goal, &mut self.store, &mut self.open, sources)?;
        if self.has_failed() { Err(GridError::OutOfMemory) } else { Ok(()) }
    }

    /// Runs the A* loop over these `edges` until the search ends or `budget` is spent.
    #[inline]
    pub fn advance<'a, S: Shape, E: Successors<S>>(
        &mut self,
        grid: &'a Grid<S>,
        edges: E,
        goal: impl Goal<SearchGraph<'a, S, E>>,
        budget: u32,
    ) -> Result<Status, SearchError> {
        self.run(grid, edges, goal, budget).map(|(status, _)| status)
    }

    /// Like [`advance`](Self::advance), and also returns how much of the budget was used, which may be
    /// more than all of it. The budget counts entries taken from the open list, and what `edges` charges.
    #[inline(never)] // Each loop gets the registers to itself.
    pub fn run<'a, S: Shape, E: Successors<S>>(
        &mut self,
        grid: &'a Grid<S>,
        edges: E,
        goal: impl Goal<SearchGraph<'a, S, E>>,
        budget: u32,
    ) -> Result<(Status, u64), SearchError> {
        let Self { engine, store, open, .. } = self;
        let (status, used) =
            engine.step_counting(&SearchGraph(grid, edges), &goal, store, open, budget)?;
        Ok((if self.has_failed() { Status::OutOfNodes } else { status }, used))
    }

    /// Whether the memory could not grow, so that the engine's result means nothing.
    #[inline]
    fn has_failed(&mut self) -> bool {
        self.store.has_failed() || self.open.records_mut().has_failed
    }

    /// The search's record of a cell, if the search has reached the cell.
    #[inline]
    pub fn visit<S: Shape>(&self, grid: &Grid<S>, cell: S::Cell) -> Option<Visit<S::Cell, u32>> {
        self.store.visit(grid, self.store.find(grid, cell)?)
    }

    /// The nodes from `end` back to a source.
    #[inline]
    pub fn trace<'a, S: Shape>(
        &'a self,
        grid: &'a Grid<S>,
        end: Slot,
    ) -> impl Iterator<Item = Node<S::Cell>> + 'a {
        let visits = wendway_core::internal::trace(grid, &self.store, end);
        visits.map(|visit| Node { cell: visit.node, by_link: visit.arrival.label == LINK })
    }
}
