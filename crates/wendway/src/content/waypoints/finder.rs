//! Searching a waypoint graph.

use alloc::vec::Vec;

use wendway_core::Status;
use wendway_graph::{Waypoint, WaypointSearch};

use super::ground::WaypointGround;
use crate::finder::{End, Finder, Query, Trace, piece_length};
use crate::ground::Stop;
use crate::{Algorithm, Explored, Node, Result};

pub(super) struct WaypointFinder<'a> {
    pub ground: WaypointGround<'a>,
    pub search: &'a mut WaypointSearch,
}

impl WaypointFinder<'_> {
    fn waypoint(&self, end: End, snap: Option<f32>) -> Result<Waypoint> {
        match end {
            End::Node(node) => node.waypoint(),
            End::Spot(spot) => Ok(Waypoint(spot.node)),
            End::Position(position) => self.ground.snap(position, snap),
        }
    }
}

impl Finder for WaypointFinder<'_> {
    fn fit(&mut self) -> Result<()> {
        Ok(self.search.fit(self.ground.1)?)
    }

    fn start(&mut self, query: &Query<'_>) -> Result<()> {
        let options = (self.ground.0.algorithm_for(query.options)?, query.options.partial);
        let (graph, snap) = (self.ground.1, query.options.snap);
        let (from, to) = (self.waypoint(query.from, snap)?, self.waypoint(query.to[0], snap)?);
        Ok(match query.from {
            End::Spot(spot) => self.search.start_from(graph, self.ground.exits(spot), to, options),
            _ => self.search.start_from(graph, [(from, 0.0)], to, options),
        }?)
    }

    fn step(&mut self, budget: u32) -> Result<Status> {
        Ok(self.search.step(self.ground.1, budget)?)
    }

    fn trace(
        &mut self,
        query: &Query<'_>,
        budget: u32,
        stops: &mut Vec<Stop>,
    ) -> Result<Option<Trace>> {
        let (graph, mut cost) = (self.ground.1, 0.0);
        let is_wanted = query.options.partial || self.search.cost().is_some();
        let visited = stops.last().map(|last| (stops.len(), Waypoint(last.spot.node)));
        if let Some(nodes) = self.search.nodes_backwards(graph, visited).ok().filter(|_| is_wanted)
        {
            let (count, mut nodes) = (piece_length(budget, stops), nodes.peekable());
            stops.extend(nodes.by_ref().take(count).map(|node| Stop::from(self.ground.at(node))));
            if nodes.peek().is_some() {
                return Ok(None);
            }
            let end = self.search.node(graph, Waypoint(stops[0].spot.node))?;
            cost = end.map(|info| info.g.get().into()).or(self.search.cost()).unwrap_or(0.0);
            stops.reverse();
        }
        let expanded = self.search.counters().expanded;
        let algorithm = self.search.algorithm().unwrap_or(Algorithm::AStar);
        Ok(Some(Trace { cost, algorithm, expanded, work: self.search.work() }))
    }

    fn explored(&self) -> Result<Vec<Explored>> {
        let mut nodes = Vec::new();
        for node in self.ground.1.nodes() {
            nodes.extend(self.search.node(self.ground.1, node)?.map(|info| Explored {
                node: Node::Waypoint(node.0),
                cost: info.g.get().into(),
                estimate: info.h.get().into(),
                closed: info.closed,
            }));
        }
        Ok(nodes)
    }
}
