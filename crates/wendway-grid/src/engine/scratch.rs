//! The memory that every query on a grid runs in.

use alloc::boxed::Box;

use wendway_core::internal::{Engine, Readable, Slot, Visit};
use wendway_core::{
    BucketRecord, BucketRing, DenseRecord, DenseStore, FixedCapacity, Goal, SearchError, Status,
};

use crate::engine::successors::{Pruned, Rewired, Successors};
use crate::map::topology::LINK;
use crate::memory::filled;
use crate::path::Node;
use crate::{Grid, GridError, STEP, Shape};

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

    #[inline]
    pub fn fit(&mut self, cells: usize) -> Result<(), GridError> {
        if self.cells < cells {
            *self = Self::new(cells)?;
        }
        Ok(())
    }

    /// What [`new`](Self::new) allocates.
    pub fn heap_bytes(cells: usize) -> usize {
        cells * size_of::<DenseRecord<u32>>()
            + BucketRecord::<u32>::count_for(cells) * size_of::<BucketRecord<u32>>()
    }

    /// Starts the engine, with buckets of this width in the open list.
    #[inline]
    pub fn begin<'a, S: Shape>(
        &mut self,
        grid: &'a Grid<S>,
        width: u32,
        goal: &impl Goal<Rewired<'a, S, Pruned>>,
        sources: impl IntoIterator<Item = S::Cell>,
    ) -> Result<(), GridError> {
        self.fit(grid.capacity())?;
        // Cheap links can improve a cell once for each cost in a bucket, so they rule out very wide ones.
        self.open.reset(width.min(grid.links.cheapest().max(STEP / 3)), grid.capacity());
        let sources = sources.into_iter().map(|cell| (cell, 0));
        Ok(self.engine.start(
            &Rewired(grid, Pruned),
            goal,
            &mut self.store,
            &mut self.open,
            sources,
        )?)
    }

    #[inline(never)] // Each loop gets the registers to itself.
    pub fn advance<'a, S: Shape, E: Successors<S>>(
        &mut self,
        grid: &'a Grid<S>,
        edges: E,
        goal: impl Goal<Rewired<'a, S, E>>,
        budget: u32,
    ) -> Result<Status, SearchError> {
        self.engine.step(&Rewired(grid, edges), &goal, &mut self.store, &mut self.open, budget)
    }

    /// What is known of a cell, if the search has reached it.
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
