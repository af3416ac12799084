//! The public form of the A* loop: a search's memory, progress and goal in one value.

use core::hash::Hash;

use crate::engine::Engine;
use crate::open::OpenList;
use crate::path::{trace, write_reversed};
use crate::slot::Slot;
use crate::store::Readable;
use crate::{
    Cost, Counters, DenseRecord, DenseStore, Goal, Graph, HashedRecord, HashedStore, Heap,
    HeapRecord, NodeInfo, SearchError, Status,
};

/// An A* search with the store `S`, the open list `O` and goals of type `T`. Reuse it for any
/// number of queries, on any maps.
///
/// [`dense`](Self::dense) and [`hashed`](Self::hashed) keep their memory inline, which suits a
/// `static` or a small search. Larger ones would overflow the stack, so give those a `Vec`:
///
/// ```
/// # use wendway_core::*;
/// # struct Line;
/// # impl Graph for Line {
/// #     type Node = u32;
/// #     type Cost = u32;
/// #     fn successors(&self, node: u32, edges: &mut impl Edges<u32, u32>) { edges.add(node + 1, 1) }
/// # }
/// # let map = Line;
/// let mut search = Search::new(
///     HashedStore::new(vec![HashedRecord::EMPTY; 100_000]),
///     Heap::new(vec![HeapRecord::EMPTY; 100_000]),
/// );
/// search.start(&map, 0, To(5_000))?;
/// while search.step(&map, 200)?.is_pending() {
///     // Draw a frame.
/// }
/// assert_eq!(search.cost(), Some(5_000));
/// # Ok::<(), SearchError>(())
/// ```
///
/// The loop is compiled once for each type of memory, and each array length is a type. To share
/// one copy among searches of several sizes, give them slices.
#[derive(Clone, Debug)]
pub struct Search<S, O: OpenList, T> {
    engine: Engine<O::Cost>,
    goal: Option<T>,
    store: S,
    open: O,
}

/// What [`Search::dense`] returns: room for graphs of up to `NODES` nodes.
pub type DenseSearch<C, T, const NODES: usize> =
    Search<DenseStore<C, [DenseRecord<C>; NODES]>, Heap<C, [HeapRecord<C>; NODES]>, T>;

/// What [`Search::hashed`] returns: room to reach `NODES` nodes of any graph.
pub type HashedSearch<N, C, T, const NODES: usize> =
    Search<HashedStore<N, C, [HashedRecord<N, C>; NODES]>, Heap<C, [HeapRecord<C>; NODES]>, T>;

// The constructors `dense` and `hashed` are defined on one arbitrary size, 0, so that
// `Search::dense::<64>()` needs no other type annotation.
impl<C: Cost, T> DenseSearch<C, T, 0> {
    /// A search with a [`DenseStore`] and a [`Heap`] of `NODES` records each.
    pub const fn dense<const NODES: usize>() -> DenseSearch<C, T, NODES> {
        Search::new(
            DenseStore::new([DenseRecord::EMPTY; NODES]),
            Heap::new([HeapRecord::EMPTY; NODES]),
        )
    }
}

impl<N: Copy + Eq + Hash, C: Cost, T> HashedSearch<N, C, T, 0> {
    /// A search with a [`HashedStore`] and a [`Heap`] of `NODES` records each.
    pub const fn hashed<const NODES: usize>() -> HashedSearch<N, C, T, NODES> {
        Search::new(
            HashedStore::new([HashedRecord::EMPTY; NODES]),
            Heap::new([HeapRecord::EMPTY; NODES]),
        )
    }
}

impl<S, O: OpenList, T> Search<S, O, T> {
    /// A search that works in this store and open list.
    pub const fn new(store: S, open: O) -> Self {
        Self { engine: Engine::IDLE, goal: None, store, open }
    }

    /// How the search stands, or `None` if none has been started.
    pub fn status(&self) -> Option<Status> {
        self.engine.status()
    }

    /// The cost of the path, once it is found.
    pub fn cost(&self) -> Option<O::Cost> {
        self.engine.found().map(|(_, cost)| cost)
    }

    /// The work and memory that this search has used so far.
    pub fn counters(&self) -> Counters {
        self.engine.counters()
    }

    /// Searches from `from` to `goal` with no budget.
    pub fn run<G>(&mut self, graph: &G, from: G::Node, goal: T) -> Result<Status, SearchError>
    where
        G: Graph<Cost = O::Cost> + ?Sized,
        S: Readable<G>,
        T: Goal<G>,
    {
        self.start(graph, from, goal)?;
        while self.step(graph, u32::MAX)?.is_pending() {}
        self.status().ok_or(SearchError::NotStarted)
    }

    /// Forgets the last search and begins one from `from` to `goal`. Nothing is expanded yet.
    pub fn start<G>(&mut self, graph: &G, from: G::Node, goal: T) -> Result<(), SearchError>
    where
        G: Graph<Cost = O::Cost> + ?Sized,
        S: Readable<G>,
        T: Goal<G>,
    {
        self.start_many(graph, [(from, O::Cost::ZERO)], goal)
    }

    /// Like [`start`](Self::start), from whichever of `sources` gives the cheapest path. Each
    /// comes with the cost of starting there.
    pub fn start_many<G>(
        &mut self,
        graph: &G,
        sources: impl IntoIterator<Item = (G::Node, G::Cost)>,
        goal: T,
    ) -> Result<(), SearchError>
    where
        G: Graph<Cost = O::Cost> + ?Sized,
        S: Readable<G>,
        T: Goal<G>,
    {
        let goal = self.goal.insert(goal);
        self.engine.start(graph, goal, &mut self.store, &mut self.open, sources)
    }

    /// Goes on until the search ends or `budget` is spent. Each node taken from the open list
    /// costs 1, plus whatever the graph [charges](crate::Edges::charge).
    ///
    /// The result is the same however the work is sliced. An ended search repeats its status.
    pub fn step<G>(&mut self, graph: &G, budget: u32) -> Result<Status, SearchError>
    where
        G: Graph<Cost = O::Cost> + ?Sized,
        S: Readable<G>,
        T: Goal<G>,
    {
        let goal = self.goal.as_ref().ok_or(SearchError::NotStarted)?;
        self.engine.step(graph, goal, &mut self.store, &mut self.open, budget)
    }

    /// Writes the path, from start to goal, at the front of `buffer`, and returns that part.
    ///
    /// Unless the status is [`Found`](Status::Found), this is [`NoPath`](SearchError::NoPath).
    pub fn write_path<'b, G>(
        &self,
        graph: &G,
        buffer: &'b mut [G::Node],
    ) -> Result<&'b mut [G::Node], SearchError>
    where
        G: Graph<Cost = O::Cost> + ?Sized,
        S: Readable<G>,
    {
        self.write_path_ending(graph, self.engine.found().map(|(slot, _)| slot), buffer)
    }

    /// Like [`write_path`](Self::write_path), but if the goal has not been found, writes the path
    /// to the reached node that the goal [ranks nearest](Goal::remoteness). This works at any
    /// status.
    pub fn write_partial_path<'b, G>(
        &self,
        graph: &G,
        buffer: &'b mut [G::Node],
    ) -> Result<&'b mut [G::Node], SearchError>
    where
        G: Graph<Cost = O::Cost> + ?Sized,
        S: Readable<G>,
    {
        self.write_path_ending(graph, self.engine.nearest(), buffer)
    }

    /// What the search knows about `node`, or `None` if the node has not been reached.
    pub fn node<G, N>(
        &self,
        graph: &G,
        node: N,
    ) -> Result<Option<NodeInfo<N, O::Cost>>, SearchError>
    where
        G: Graph<Node = N, Cost = O::Cost> + ?Sized,
        S: Readable<G>,
        T: Goal<G>,
    {
        let goal = self.goal.as_ref().ok_or(SearchError::NotStarted)?;
        self.engine.inspect(graph, goal, &self.store, node)
    }

    fn write_path_ending<'b, G>(
        &self,
        graph: &G,
        end: Option<Slot>,
        buffer: &'b mut [G::Node],
    ) -> Result<&'b mut [G::Node], SearchError>
    where
        G: Graph + ?Sized,
        S: Readable<G>,
    {
        self.engine.check(graph)?;
        let visits = trace(graph, &self.store, end.ok_or(SearchError::NoPath)?);
        write_reversed(visits.map(|visit| visit.node), buffer)
    }
}
