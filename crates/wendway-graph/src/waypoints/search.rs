//! Search memory for waypoint graphs.

use alloc::vec::Vec;

use wendway_core::internal::{Engine, Slot, trace, write_reversed};
use wendway_core::{
    Counters, DenseRecord, DenseStore, FixedCapacity, FloatCost, Heap, HeapRecord, NodeInfo, Point,
    SearchError, Status, To,
};

use super::{Waypoint, WaypointGraph, WaypointPath};
use crate::GraphError;

/// A search on a [`WaypointGraph`], with its memory. Reuse it: a query then allocates nothing, unless
/// the graph has grown.
///
/// For several goals or sources, or a goal of your own, the graph also works with the core's
/// [`Search`](wendway_core::Search).
#[derive(Clone, Debug)]
pub struct WaypointSearch {
    engine: Engine<FloatCost>,
    store: DenseStore<FloatCost, Vec<DenseRecord<FloatCost>>>,
    open: Heap<FloatCost, Vec<HeapRecord<FloatCost>>>,
    goal: To<Waypoint>,
}

impl WaypointSearch {
    /// Memory for searching `graph`. It grows to fit a larger one.
    pub fn new(graph: &WaypointGraph) -> Result<Self, GraphError> {
        Self::with_room(graph.capacity())
    }

    /// [`start`](Self::start) and [`finish`](Self::finish) in one call.
    pub fn run(
        &mut self,
        graph: &WaypointGraph,
        from: Waypoint,
        to: Waypoint,
    ) -> Result<Status, GraphError> {
        self.start(graph, from, to)?;
        self.finish(graph)
    }

    /// Forgets the last search and begins another. Nothing is expanded yet.
    pub fn start(
        &mut self,
        graph: &WaypointGraph,
        from: Waypoint,
        to: Waypoint,
    ) -> Result<(), GraphError> {
        self.start_from(graph, [(from, 0.0)], to)
    }

    /// Like [`start`](Self::start), from any of some waypoints, each with the cost of starting there.
    #[doc(hidden)]
    pub fn start_from(
        &mut self,
        graph: &WaypointGraph,
        sources: impl IntoIterator<Item = (Waypoint, f32), IntoIter: Clone>,
        to: Waypoint,
    ) -> Result<(), GraphError> {
        self.engine = Engine::IDLE;
        let sources = sources.into_iter();
        sources
            .clone()
            .map(|source| source.0)
            .chain([to])
            .try_for_each(|node| graph.get(node).map(drop))?;
        self.fit(graph)?;
        self.goal = To(to);
        let sources = sources.filter(|source| graph.is_open(source.0));
        let sources = sources.map(|(node, cost)| (node, FloatCost::new(cost).unwrap_or_default()));
        Ok(self.engine.start(graph, &self.goal, &mut self.store, &mut self.open, sources)?)
    }

    /// Grows the memory to suit `graph`, which may end the search under way.
    #[doc(hidden)]
    pub fn fit(&mut self, graph: &WaypointGraph) -> Result<(), GraphError> {
        let room = self.open.records_mut().len();
        if room < graph.capacity() {
            // With some to spare, for a graph that grows between queries.
            *self = Self::with_room(graph.capacity().max(room + room / 2))?;
        }
        Ok(())
    }

    /// The waypoints of the [`partial_path`](Self::partial_path), from its end to its start.
    #[doc(hidden)]
    pub fn nodes_backwards<'a>(
        &'a self,
        graph: &'a WaypointGraph,
    ) -> Result<impl Iterator<Item = Waypoint>, GraphError> {
        Ok(self.backwards(graph, self.engine.nearest())?)
    }

    /// Like [`start`](Self::start), between the open waypoints nearest to two positions. It is an error
    /// if either has none within `snap`.
    pub fn start_world(
        &mut self,
        graph: &WaypointGraph,
        from: impl Into<Point>,
        to: impl Into<Point>,
        snap: f32,
    ) -> Result<(), GraphError> {
        self.engine = Engine::IDLE;
        self.start(graph, graph.snap(from.into(), snap)?, graph.snap(to.into(), snap)?)
    }

    /// Goes on until the search ends or has looked round `budget` waypoints. The path is the same
    /// however the work is sliced.
    pub fn step(&mut self, graph: &WaypointGraph, budget: u32) -> Result<Status, GraphError> {
        Ok(self.engine.step(graph, &self.goal, &mut self.store, &mut self.open, budget)?)
    }

    /// Goes on with no budget, until the search ends.
    pub fn finish(&mut self, graph: &WaypointGraph) -> Result<Status, GraphError> {
        while self.step(graph, u32::MAX)?.is_pending() {}
        self.step(graph, 0)
    }

    /// How the search stands, or `None` if none has been started.
    pub fn status(&self) -> Option<Status> {
        self.engine.status()
    }

    /// The cost of the path, once it is found.
    pub fn cost(&self) -> Option<f64> {
        self.engine.found().map(|(_, cost)| cost.get().into())
    }

    /// The work and memory that this search has used so far.
    pub fn counters(&self) -> Counters {
        self.engine.counters()
    }

    /// What the search knows about `node`, or `None` if it has not reached it.
    pub fn node(
        &self,
        graph: &WaypointGraph,
        node: Waypoint,
    ) -> Result<Option<NodeInfo<Waypoint, FloatCost>>, GraphError> {
        Ok(self.engine.inspect(graph, &self.goal, &self.store, node)?)
    }

    /// The path to the goal, newly allocated. Unless the status is [`Found`](Status::Found), this and
    /// the `write_` calls give [`NoPath`](SearchError::NoPath).
    pub fn path(&self, graph: &WaypointGraph) -> Result<WaypointPath, GraphError> {
        self.collect(graph, self.goal_slot())
    }

    /// Like [`path`](Self::path), but short of the goal it gives the path to the reached waypoint that is
    /// nearest to it in a straight line. It works at any status.
    pub fn partial_path(&self, graph: &WaypointGraph) -> Result<WaypointPath, GraphError> {
        self.collect(graph, self.engine.nearest())
    }

    /// Writes the path's waypoints at the front of `buffer`, and returns that part.
    pub fn write_path<'b>(
        &self,
        graph: &WaypointGraph,
        buffer: &'b mut [Waypoint],
    ) -> Result<&'b mut [Waypoint], GraphError> {
        Ok(write_reversed(self.backwards(graph, self.goal_slot())?, buffer)?)
    }

    /// Like [`write_path`](Self::write_path), with the waypoints' positions.
    pub fn write_points<'b>(
        &self,
        graph: &WaypointGraph,
        buffer: &'b mut [Point],
    ) -> Result<&'b mut [Point], GraphError> {
        Ok(write_reversed(
            self.backwards(graph, self.goal_slot())?.filter_map(|node| graph.position(node)),
            buffer,
        )?)
    }

    fn with_room(nodes: usize) -> Result<Self, GraphError> {
        let (store, open) = (
            DenseStore::new(filled(DenseRecord::EMPTY, nodes)?),
            Heap::new(filled(HeapRecord::EMPTY, nodes)?),
        );
        Ok(Self { engine: Engine::IDLE, store, open, goal: To(Waypoint(0)) })
    }

    fn goal_slot(&self) -> Option<Slot> {
        self.engine.found().map(|(slot, _)| slot)
    }

    fn backwards<'a>(
        &'a self,
        graph: &'a WaypointGraph,
        end: Option<Slot>,
    ) -> Result<impl Iterator<Item = Waypoint>, SearchError> {
        self.engine.check(graph)?;
        Ok(trace(graph, &self.store, end.ok_or(SearchError::NoPath)?).map(|visit| visit.node))
    }

    fn collect(
        &self,
        graph: &WaypointGraph,
        end: Option<Slot>,
    ) -> Result<WaypointPath, GraphError> {
        let mut nodes: Vec<Waypoint> = self.backwards(graph, end)?.collect();
        nodes.reverse();
        Ok(WaypointPath::new(graph, nodes))
    }
}

fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>, GraphError> {
    let mut values = Vec::new();
    values.try_reserve_exact(length).map_err(|_| GraphError::OutOfMemory)?;
    values.resize(length, value);
    Ok(values)
}
