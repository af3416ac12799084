//! Finding paths on a waypoint graph, by A* or from its hub labels.

mod goal;
mod label_query;
mod path;

use alloc::vec::Vec;

use wendway_core::internal::{Engine, Meter, trace, write_reversed};
use wendway_core::{
    Algorithm, Counters, DenseRecord, DenseStore, FixedCapacity, FloatCost, Graph, Heap,
    HeapRecord, NodeInfo, Point, SearchError, Status,
};

use self::goal::WaypointGoal;
use self::label_query::LabelQuery;
pub use self::path::WaypointPath;
use crate::error::GraphError;
use crate::id::Waypoint;
use crate::index::{Allowance, Bearings};
use crate::waypoints::WaypointGraph;

// Prices, in a `Meter`'s ticks. A waypoint with many edges counts as several expansions.
const START_PRICE: u64 = 100;
const EXPANSION_PRICE: u64 = 80;
/// Added to an expansion each time that the graph doubles from a thousand waypoints, since the heap
/// is then deeper and less is in the cache.
const DOUBLING_PRICE: u64 = 12;
const LOOK_UP_PRICE: u64 = 600;
/// For each waypoint on a path that was looked up.
const ROUTE_PRICE: u64 = 20;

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
    /// The landmark bounds that guide the search, if any do.
    bearings: Option<Bearings>,
    label_query: LabelQuery,
    /// Whether the answer is in `label_query`, rather than in `engine` and `store`.
    is_from_labels: bool,
    meter: Meter,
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

    /// Like [`start`](Self::start), from any of `sources`, each with the cost of starting there.
    ///
    /// `best` is the fastest algorithm that may be used: hub labels need `Indexed`, and `AStar`
    /// rules out landmarks too. If hub labels find no path, a search is run for a partial path only
    /// if `keeps_partial` is set.
    #[doc(hidden)]
    pub fn start_from(
        &mut self,
        graph: &WaypointGraph,
        sources: impl IntoIterator<Item = (Waypoint, f32), IntoIter: Clone>,
        to: Waypoint,
        (best, keeps_partial): (Algorithm, bool),
    ) -> Result<(), GraphError> {
        (self.engine, self.is_from_labels) = (Engine::IDLE, false);
        let sources = sources.into_iter();
        sources
            .clone()
            .map(|source| source.0)
            .chain([to])
            .try_for_each(|node| graph.check(node))?;
        self.fit(graph)?;
        (self.to, self.bearings, self.meter) = (to, None, Meter::starting_at(START_PRICE));
        let sources = sources.filter(|source| graph.is_open(source.0));
        let sources = sources.map(|(node, cost)| (node, FloatCost::new(cost).unwrap_or_default()));
        if let Some(labels) = graph.labels().filter(|_| best == Algorithm::Indexed) {
            self.label_query.find(graph, labels, sources.clone(), to);
            let length = self.label_query.advance(labels);
            self.meter = Meter::starting_at(LOOK_UP_PRICE + length as u64 * ROUTE_PRICE);
            if self.label_query.status() != Status::Unreachable || !keeps_partial {
                self.is_from_labels = true;
                return Ok(());
            }
        }
        if let Some((index, (from, _))) =
            graph.landmark_index().filter(|_| best != Algorithm::AStar).zip(sources.clone().next())
        {
            self.bearings = index.landmarks.bearings(from.0 as usize, to.0 as usize, None);
        }
        Ok(self.engine.start(graph, &self.goal(graph), &mut self.store, &mut self.open, sources)?)
    }

    /// Grows the memory to suit `graph`, which may end the search under way.
    #[doc(hidden)]
    pub fn fit(&mut self, graph: &WaypointGraph) -> Result<(), GraphError> {
        let room = self.open.records_mut().len();
        if room < graph.capacity() {
            // Grow by at least half, so that a graph which grows between queries seldom causes an
            // allocation.
            *self = Self::with_room(graph.capacity().max(room + room / 2))?;
        }
        // Make room for stale labels too, since undoing an edit makes them valid again.
        graph.labels_even_if_stale().map_or(Ok(()), |labels| self.label_query.fit(labels))
    }

    /// The waypoints of the [`partial_path`](Self::partial_path), from its end to its start. With
    /// `visited`, which is how many have been visited and the last of those, only the rest.
    #[doc(hidden)]
    pub fn nodes_backwards<'a>(
        &'a self,
        graph: &'a WaypointGraph,
        visited: Option<(usize, Waypoint)>,
    ) -> Result<impl Iterator<Item = Waypoint>, GraphError> {
        Ok(self.backwards(graph, true, visited)?)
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
        (self.engine, self.is_from_labels) = (Engine::IDLE, false);
        self.start(graph, graph.snap(from.into(), snap)?, graph.snap(to.into(), snap)?)
    }

    /// Goes on until the search ends or `budget` is spent. Expanding a waypoint takes a few units, and
    /// more if it has many edges. A step may overspend by one expansion, which the next steps pay
    /// for first. The path is the same however the work is sliced.
    pub fn step(&mut self, graph: &WaypointGraph, budget: u32) -> Result<Status, GraphError> {
        self.check(graph)?;
        self.meter.grant(budget);
        if let Some(labels) = graph.labels().filter(|_| self.is_from_labels) {
            while self.label_query.status().is_pending() && self.meter.has_credit() {
                self.meter.spend(self.label_query.advance(labels) as u64 * ROUTE_PRICE);
            }
            return Ok(self.label_query.status());
        }
        let doublings = (graph.capacity() >> 10 | 1).ilog2();
        let price = EXPANSION_PRICE + u64::from(doublings) * DOUBLING_PRICE;
        let (goal, count) = (self.goal(graph), self.meter.affords(price));
        let (status, used) =
            self.engine.step_counting(graph, &goal, &mut self.store, &mut self.open, count)?;
        self.meter.spend(used * price);
        Ok(status)
    }

    /// The units of work that the query has done so far. Straight after a start, that is the work of
    /// the start itself, which no step's budget pays for.
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        self.meter.units()
    }

    /// Goes on with no budget, until the search ends.
    pub fn finish(&mut self, graph: &WaypointGraph) -> Result<Status, GraphError> {
        while self.step(graph, u32::MAX)?.is_pending() {}
        self.step(graph, 0)
    }

    /// The search's status, or `None` if none has been started.
    pub fn status(&self) -> Option<Status> {
        if self.is_from_labels { Some(self.label_query.status()) } else { self.engine.status() }
    }

    /// The algorithm that is answering the query, or `None` if none has been started.
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.status().map(|_| match (self.is_from_labels, self.bearings) {
            (true, _) => Algorithm::Indexed,
            (false, Some(_)) => Algorithm::Landmarks,
            (false, None) => Algorithm::AStar,
        })
    }

    /// The cost of the path, once it is found.
    pub fn cost(&self) -> Option<f64> {
        let cost = if self.is_from_labels {
            self.label_query.cost()
        } else {
            self.engine.found().map(|found| found.1)
        };
        cost.map(|cost| cost.get().into())
    }

    /// The work and memory that this search has used so far.
    pub fn counters(&self) -> Counters {
        self.engine.counters()
    }

    /// What the search knows about `node`, or `None` if the node has not been reached. A query that
    /// hub labels answer reaches no nodes.
    pub fn node(
        &self,
        graph: &WaypointGraph,
        node: Waypoint,
    ) -> Result<Option<NodeInfo<Waypoint, FloatCost>>, GraphError> {
        self.check(graph)?;
        if self.is_from_labels {
            return graph.check(node).map(|()| None);
        }
        Ok(self.engine.inspect(graph, &self.goal(graph), &self.store, node)?)
    }

    /// The path to the goal, newly allocated. Unless the status is [`Found`](Status::Found), this and
    /// the `write_` calls give [`NoPath`](SearchError::NoPath).
    pub fn path(&self, graph: &WaypointGraph) -> Result<WaypointPath, GraphError> {
        self.collect(graph, false)
    }

    /// Like [`path`](Self::path), but if the goal has not been found, gives the path to the reached
    /// waypoint that is nearest to the goal in a straight line. This works at any status.
    pub fn partial_path(&self, graph: &WaypointGraph) -> Result<WaypointPath, GraphError> {
        self.collect(graph, true)
    }

    /// Writes the path's waypoints at the front of `buffer`, and returns that part.
    pub fn write_path<'b>(
        &self,
        graph: &WaypointGraph,
        buffer: &'b mut [Waypoint],
    ) -> Result<&'b mut [Waypoint], GraphError> {
        Ok(write_reversed(self.backwards(graph, false, None)?, buffer)?)
    }

    /// Like [`write_path`](Self::write_path), with the waypoints' positions.
    pub fn write_points<'b>(
        &self,
        graph: &WaypointGraph,
        buffer: &'b mut [Point],
    ) -> Result<&'b mut [Point], GraphError> {
        Ok(write_reversed(
            self.backwards(graph, false, None)?.filter_map(|node| graph.position_of(node)),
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
            label_query: LabelQuery::default(),
            is_from_labels: false,
            meter: Meter::default(),
        })
    }

    /// The engine's goal. `graph` must be the one that the search was started on, since `bearings`
    /// refer to its landmarks.
    fn goal<'a>(&self, graph: &'a WaypointGraph) -> WaypointGoal<'a> {
        let index = graph.landmark_index().zip(self.bearings.as_ref());
        WaypointGoal {
            to: self.to,
            bounds: index.map(|(index, bearings)| (index.landmarks.bounds(bearings), index.unit)),
        }
    }

    fn check(&self, graph: &WaypointGraph) -> Result<(), SearchError> {
        match self.is_from_labels {
            true if self.label_query.revision == graph.revision() => Ok(()),
            true => Err(SearchError::MapChanged),
            false => self.engine.check(graph),
        }
    }

    fn backwards<'a>(
        &'a self,
        graph: &'a WaypointGraph,
        may_be_partial: bool,
        visited: Option<(usize, Waypoint)>,
    ) -> Result<impl Iterator<Item = Waypoint>, SearchError> {
        self.check(graph)?;
        let is_wanted = may_be_partial || self.cost().is_some();
        let end = self.engine.nearest().filter(|_| is_wanted);
        let route = self.label_query.route().filter(|_| self.is_from_labels && is_wanted);
        if end.is_none() && route.is_none() {
            return Err(SearchError::NoPath);
        }
        let start = end.map(|end| visited.map_or(end, |(_, last)| last.0));
        let searched = start.into_iter().flat_map(|start| trace(graph, &self.store, start));
        let searched = searched.skip(visited.is_some().into()).map(|visit| visit.node);
        let looked_up = route.map_or(&[][..], |route| &route[visited.map_or(0, |it| it.0)..]);
        Ok(searched.chain(looked_up.iter().copied()))
    }

    fn collect(
        &self,
        graph: &WaypointGraph,
        may_be_partial: bool,
    ) -> Result<WaypointPath, GraphError> {
        let mut nodes: Vec<Waypoint> = self.backwards(graph, may_be_partial, None)?.collect();
        nodes.reverse();
        Ok(WaypointPath::new(graph, nodes))
    }
}

impl WaypointGraph {
    /// The cheapest path between two waypoints, or `None` if there is none or either is switched off.
    ///
    /// This sets up memory for the whole graph on each call. For many queries, keep a [`WaypointSearch`].
    pub fn find_path(
        &self,
        from: Waypoint,
        to: Waypoint,
    ) -> Result<Option<WaypointPath>, GraphError> {
        let mut search = WaypointSearch::new(self)?;
        search.run(self, from, to)?.is_found().then(|| search.path(self)).transpose()
    }

    /// Like [`find_path`](Self::find_path), between the open waypoints nearest to two positions. It is an
    /// error if either has none within `snap`.
    pub fn find_world_path(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        snap: f32,
    ) -> Result<Option<WaypointPath>, GraphError> {
        self.find_path(self.snap(from.into(), snap)?, self.snap(to.into(), snap)?)
    }
}
