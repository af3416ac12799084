//! The memory that every query on a grid runs in.

use alloc::boxed::Box;

use wendway_core::internal::{Engine, Readable, Slot, Visit};
use wendway_core::{
    BucketRecord, BucketRing, DenseRecord, DenseStore, FixedCapacity, Goal, SearchError, Status,
};

use crate::engine::successors::{Pruned, SearchGraph, Successors};
use crate::map::topology::LINK;
use crate::memory::filled;
use crate::path::Node;
use crate::{Grid, GridError, STEP, Shape};

/// The state of the A* loop, a record for each cell, and the open list.
#[derive(Clone, Debug)]
pub(crate) struct Scratch {
    pub engine: Engine<u32>,
    pub store: DenseStore<u32, Box<[DenseRecord<u32>]>>,
    open: BucketRing<u32, Box<[BucketRecord<u32>]>>,
    cells: usize,
}

impl Scratch {
    pub fn new(cells: usize) -> Result<Self, GridError> {
        let store = DenseStore::new(filled(DenseRecord::EMPTY, cells)?);
        let open =
            BucketRing::new(filled(BucketRecord::EMPTY, BucketRecord::<u32>::count_for(cells))?, 1);
        Ok(Self { engine: Engine::IDLE, store, open, cells })
    }

    /// Grows the memory to hold this many cells. Growing forgets the search under way.
    #[inline]
    pub fn fit(&mut self, cells: usize) -> Result<(), GridError> {
        if self.cells < cells {
            *self = Self::new(cells)?;
        }
        Ok(())
    }

    /// The bytes that [`new`](Self::new) allocates.
    pub fn heap_bytes(cells: usize) -> usize {
        cells * size_of::<DenseRecord<u32>>()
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
        Ok(self.engine.start(
            &SearchGraph(grid, Pruned),
            goal,
            &mut self.store,
            &mut self.open,
            sources,
        )?)
    }

    /// Runs the A* loop over these `edges` until the search ends or `budget` is spent.
    #[inline(never)] // Each loop gets the registers to itself.
    pub fn advance<'a, S: Shape, E: Successors<S>>(
        &mut self,
        grid: &'a Grid<S>,
        edges: E,
        goal: impl Goal<SearchGraph<'a, S, E>>,
        budget: u32,
    ) -> Result<Status, SearchError> {
        self.engine.step(&SearchGraph(grid, edges), &goal, &mut self.store, &mut self.open, budget)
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
