//! Dijkstra's algorithm, as the core's loop with no goal.

use alloc::vec::Vec;
use core::cell::RefCell;

use wendway_core::internal::{Engine, OpenList, Readable};
use wendway_core::{
    BucketRecord, BucketRing, Cost, DenseRecord, DenseStore, Edges, FixedCapacity, Goal, Graph,
    Heap, HeapRecord, Status,
};

use super::{Allowance, Network, Pace, Refusal, Way};

/// How many nodes are expanded between chances to pause.
const EXPANSIONS: u32 = 128;

/// The edges of a graph of numbered nodes.
pub(super) trait EdgeSource<C> {
    /// Adds each of the edges of `node` to `edges`.
    fn list(&self, node: u32, edges: &mut impl Edges<u32, C>);
}

impl<C: Cost> EdgeSource<C> for (&Network<C>, Way) {
    #[inline(always)]
    fn list(&self, node: u32, edges: &mut impl Edges<u32, C>) {
        self.0.edges(node, self.1).iter().for_each(|&(other, cost)| edges.add(other, cost));
    }
}

/// The memory for running Dijkstra's algorithm many times on graphs of one size.
#[derive(Debug)]
pub(super) struct Dijkstra<C, O = Heap<C, Vec<HeapRecord<C>>>> {
    nodes: usize,
    store: DenseStore<C, Vec<DenseRecord<C>>>,
    open: O,
}

impl<C: Cost> Dijkstra<C> {
    pub fn new(nodes: usize, allowance: &mut Allowance) -> Result<Self, Refusal> {
        Self::with_open_list(
            Heap::new(allowance.filled(HeapRecord::EMPTY, nodes)?),
            nodes,
            allowance,
        )
    }
}

impl Dijkstra<u32, BucketRing<u32, Vec<BucketRecord<u32>>>> {
    /// Uses a bucket ring as the open list. That is faster than a heap, but may settle a node more
    /// than once if an edge costs less than `step`.
    pub fn with_ring(nodes: usize, step: u32, allowance: &mut Allowance) -> Result<Self, Refusal> {
        let records =
            allowance.filled(BucketRecord::EMPTY, BucketRecord::<u32>::count_for(nodes))?;
        Self::with_open_list(BucketRing::new(records, step), nodes, allowance)
    }
}

impl<C: Cost, O: OpenList<Cost = C>> Dijkstra<C, O> {
    fn with_open_list(open: O, nodes: usize, allowance: &mut Allowance) -> Result<Self, Refusal> {
        Ok(Self {
            nodes,
            store: DenseStore::new(allowance.filled(DenseRecord::EMPTY, nodes)?),
            open,
        })
    }

    /// Calls `settle` with each node and its cost, cheapest first, and expands the node only if
    /// `settle` returns true. Returns whether every cost fitted the cost type. Each node takes `price` ticks.
    pub async fn run(
        &mut self,
        edges: impl EdgeSource<C>,
        sources: &[u32],
        (pace, price): (&mut Pace<'_>, u64),
        settle: impl FnMut(u32, C) -> bool,
    ) -> bool {
        let Self { nodes, store, open } = self;
        let (graph, goal) = (NumberedGraph(*nodes, edges, C::ZERO), OnSettle(RefCell::new(settle)));
        let mut engine = Engine::IDLE;
        let started =
            engine.start(&graph, &goal, store, open, sources.iter().map(|&node| (node, C::ZERO)));
        while started.is_ok() && engine.status() == Some(Status::Pending) {
            let Ok((_, used)) = engine.step_counting(&graph, &goal, store, open, EXPANSIONS) else {
                break;
            };
            pace.spend(used * price).await;
        }
        engine.status() == Some(Status::Unreachable)
    }

    /// The parent of a node that the last run reached. A source is its own parent.
    #[inline]
    pub fn parent(&self, node: u32) -> u32 {
        let visit = self.store.visit(&NumberedGraph(self.nodes, (), C::ZERO), node);
        visit.map_or(node, |visit| visit.arrival.parent)
    }
}

impl<C> EdgeSource<C> for () {
    fn list(&self, _: u32, _: &mut impl Edges<u32, C>) {}
}

/// An [`EdgeSource`] as a [`Graph`]. The fields are the number of nodes, the edges, and an unused
/// cost that only names the cost type.
struct NumberedGraph<E, C>(usize, E, C);

impl<C: Cost, E: EdgeSource<C>> Graph for NumberedGraph<E, C> {
    type Node = u32;
    type Cost = C;

    #[inline(always)]
    fn successors(&self, node: u32, edges: &mut impl Edges<u32, C>) {
        self.1.list(node, edges);
    }
}

impl<C: Cost, E: EdgeSource<C>> FixedCapacity for NumberedGraph<E, C> {
    fn capacity(&self) -> usize {
        self.0
    }

    #[inline(always)]
    fn index(&self, node: u32) -> usize {
        node as usize
    }

    #[inline(always)]
    fn node(&self, index: usize) -> u32 {
        index as u32
    }
}

/// A goal that is never reached, and that asks a callback whether to expand each settled node.
struct OnSettle<F>(RefCell<F>);

impl<G: Graph, F: FnMut(G::Node, G::Cost) -> bool> Goal<G> for OnSettle<F> {
    #[inline(always)]
    fn reached(&self, _: &G, _: G::Node) -> bool {
        false
    }

    #[inline(always)]
    fn expands(&self, _: &G, node: G::Node, g: G::Cost) -> bool {
        self.0.borrow_mut()(node, g)
    }

    #[inline(always)]
    fn has_partial_path(&self) -> bool {
        false
    }
}
