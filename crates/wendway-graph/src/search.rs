//! Search memory for waypoint graphs.

use alloc::vec::Vec;

use wendway_core::internal::{Engine, trace, write_reversed};
use wendway_core::{
    Algorithm, Counters, DenseRecord, DenseStore, FixedCapacity, FloatCost, Graph, Heap,
    HeapRecord, NodeInfo, Point, SearchError, Status,
};

use super::lookup::{Guided, Lookup};
use super::{Waypoint, WaypointGraph, WaypointPath};
use crate::GraphError;
use crate::index::{Allowance, Bearings};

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
    to: Waypoint,
    /// If landmarks guide the search.
    bearings: Option<Bearings>,
    lookup: Lookup,
    /// Whether the answer is the look-up's, and not the engine's.
    is_looked_up: bool,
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

    /// Forgets the last search and begins another. Nothing is expanded yet, but an index may have the answer.
    pub fn start(
        &mut self,
        graph: &WaypointGraph,
        from: Waypoint,
        to: Waypoint,
    ) -> Result<(), GraphError> {
        self.start_from(graph, [(from, 0.0)], to, (Algorithm::Indexed, true))
    }

    /// Like [`start`](Self::start), from any of some waypoints, each with the cost of starting there.
    /// It uses nothing beyond the `best` algorithm, and may have no partial path unless it `keeps_partial`.
    #[doc(hidden)]
    pub fn start_from(
        &mut self,
        graph: &WaypointGraph,
        sources: impl IntoIterator<Item = (Waypoint, f32), IntoIter: Clone>,
        to: Waypoint,
        (best, keeps_partial): (Algorithm, bool),
    ) -> Result<(), GraphError> {
        (self.engine, self.is_looked_up) = (Engine::IDLE, false);
        let sources = sources.into_iter();
        sources
            .clone()
            .map(|source| source.0)
            .chain([to])
            .try_for_each(|node| graph.get(node).map(drop))?;
        self.fit(graph)?;
        (self.to, self.bearings) = (to, None);
        let sources = sources.filter(|source| graph.is_open(source.0));
        let sources = sources.map(|(node, cost)| (node, FloatCost::new(cost).unwrap_or_default()));
        if let Some(labels) = graph.labels().filter(|_| best == Algorithm::Indexed) {
            self.lookup.find(graph, labels, sources.clone(), to);
            if self.lookup.cost.is_some() || !keeps_partial {
                self.is_looked_up = true;
                return Ok(());
            }
        }
        if let Some((guide, (from, _))) =
            graph.guide().filter(|_| best != Algorithm::AStar).zip(sources.clone().next())
        {
            self.bearings = guide.landmarks.bearings(from.0 as usize, to.0 as usize, None);
        }
        Ok(self.engine.start(graph, &self.goal(graph), &mut self.store, &mut self.open, sources)?)
    }

    /// Grows the memory to suit `graph`, which may end the search under way.
    #[doc(hidden)]
    pub fn fit(&mut self, graph: &WaypointGraph) -> Result<(), GraphError> {
        let room = self.open.records_mut().len();
        if room < graph.capacity() {
            // With some to spare, for a graph that grows between queries.
            *self = Self::with_room(graph.capacity().max(room + room / 2))?;
        }
        // Even if they are stale, since an edit can be undone.
        let labels = graph.index.as_ref().and_then(|index| index.labels.as_ref());
        labels.map_or(Ok(()), |labels| self.lookup.fit(labels))
    }

    /// The waypoints of the [`partial_path`](Self::partial_path), from its end to its start.
    #[doc(hidden)]
    pub fn nodes_backwards<'a>(
        &'a self,
        graph: &'a WaypointGraph,
    ) -> Result<impl Iterator<Item = Waypoint>, GraphError> {
        Ok(self.backwards(graph, true)?)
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
        (self.engine, self.is_looked_up) = (Engine::IDLE, false);
        self.start(graph, graph.snap(from.into(), snap)?, graph.snap(to.into(), snap)?)
    }

    /// Goes on until the search ends or has looked round `budget` waypoints. The path is the same
    /// however the work is sliced.
    pub fn step(&mut self, graph: &WaypointGraph, budget: u32) -> Result<Status, GraphError> {
        self.check(graph)?;
        if self.is_looked_up {
            return Ok(self.lookup.status());
        }
        Ok(self.engine.step(graph, &self.goal(graph), &mut self.store, &mut self.open, budget)?)
    }

    /// Goes on with no budget, until the search ends.
    pub fn finish(&mut self, graph: &WaypointGraph) -> Result<Status, GraphError> {
        while self.step(graph, u32::MAX)?.is_pending() {}
        self.step(graph, 0)
    }

    /// How the search stands, or `None` if none has been started.
    pub fn status(&self) -> Option<Status> {
        if self.is_looked_up { Some(self.lookup.status()) } else { self.engine.status() }
    }

    /// What is answering the query, or `None` if none has been started.
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.status().map(|_| match (self.is_looked_up, self.bearings) {
            (true, _) => Algorithm::Indexed,
            (false, Some(_)) => Algorithm::Landmarks,
            (false, None) => Algorithm::AStar,
        })
    }

    /// The cost of the path, once it is found.
    pub fn cost(&self) -> Option<f64> {
        let cost = if self.is_looked_up {
            self.lookup.cost
        } else {
            self.engine.found().map(|found| found.1)
        };
        cost.map(|cost| cost.get().into())
    }

    /// The work and memory that this search has used so far.
    pub fn counters(&self) -> Counters {
        self.engine.counters()
    }

    /// What the search knows about `node`, or `None` if it has not reached it. Hub labels reach none.
    pub fn node(
        &self,
        graph: &WaypointGraph,
        node: Waypoint,
    ) -> Result<Option<NodeInfo<Waypoint, FloatCost>>, GraphError> {
        self.check(graph)?;
        if self.is_looked_up {
            return graph.get(node).map(|_| None);
        }
        Ok(self.engine.inspect(graph, &self.goal(graph), &self.store, node)?)
    }

    /// The path to the goal, newly allocated. Unless the status is [`Found`](Status::Found), this and
    /// the `write_` calls give [`NoPath`](SearchError::NoPath).
    pub fn path(&self, graph: &WaypointGraph) -> Result<WaypointPath, GraphError> {
        self.collect(graph, false)
    }

    /// Like [`path`](Self::path), but short of the goal it gives the path to the reached waypoint that is
    /// nearest to it in a straight line. It works at any status.
    pub fn partial_path(&self, graph: &WaypointGraph) -> Result<WaypointPath, GraphError> {
        self.collect(graph, true)
    }

    /// Writes the path's waypoints at the front of `buffer`, and returns that part.
    pub fn write_path<'b>(
        &self,
        graph: &WaypointGraph,
        buffer: &'b mut [Waypoint],
    ) -> Result<&'b mut [Waypoint], GraphError> {
        Ok(write_reversed(self.backwards(graph, false)?, buffer)?)
    }

    /// Like [`write_path`](Self::write_path), with the waypoints' positions.
    pub fn write_points<'b>(
        &self,
        graph: &WaypointGraph,
        buffer: &'b mut [Point],
    ) -> Result<&'b mut [Point], GraphError> {
        Ok(write_reversed(
            self.backwards(graph, false)?.filter_map(|node| graph.position_of(node)),
            buffer,
        )?)
    }

    fn with_room(nodes: usize) -> Result<Self, GraphError> {
        let (mut no_limit, refused) = (Allowance(u64::MAX), |_| GraphError::OutOfMemory);
        Ok(Self {
            engine: Engine::IDLE,
            store: DenseStore::new(no_limit.filled(DenseRecord::EMPTY, nodes).map_err(refused)?),
            open: Heap::new(no_limit.filled(HeapRecord::EMPTY, nodes).map_err(refused)?),
            to: Waypoint(0),
            bearings: None,
            lookup: Lookup::default(),
            is_looked_up: false,
        })
    }

    /// Only for the graph that the search was started on.
    fn goal<'a>(&self, graph: &'a WaypointGraph) -> Guided<'a> {
        let guide = graph.guide().zip(self.bearings.as_ref());
        Guided {
            to: self.to,
            bounds: guide.map(|(guide, bearings)| (guide.landmarks.bounds(bearings), guide.unit)),
        }
    }

    fn check(&self, graph: &WaypointGraph) -> Result<(), SearchError> {
        match self.is_looked_up {
            true if self.lookup.revision == graph.revision() => Ok(()),
            true => Err(SearchError::MapChanged),
            false => self.engine.check(graph),
        }
    }

    fn backwards<'a>(
        &'a self,
        graph: &'a WaypointGraph,
        may_be_partial: bool,
    ) -> Result<impl Iterator<Item = Waypoint>, SearchError> {
        self.check(graph)?;
        let end = self.engine.nearest().filter(|_| may_be_partial || self.cost().is_some());
        let route = self.lookup.cost.filter(|_| self.is_looked_up).map(|_| &self.lookup.route);
        if end.is_none() && route.is_none() {
            return Err(SearchError::NoPath);
        }
        let searched =
            end.into_iter().flat_map(|end| trace(graph, &self.store, end)).map(|visit| visit.node);
        Ok(searched.chain(route.into_iter().flatten().copied()))
    }

    fn collect(
        &self,
        graph: &WaypointGraph,
        may_be_partial: bool,
    ) -> Result<WaypointPath, GraphError> {
        let mut nodes: Vec<Waypoint> = self.backwards(graph, may_be_partial)?.collect();
        nodes.reverse();
        Ok(WaypointPath::new(graph, nodes))
    }
}
