//! A waypoint graph as the contents of a map.

mod finder;
mod ground;
mod nodes;

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use wendway_core::{FixedCapacity, FloatCost, Graph};
use wendway_graph::{IndexInfo, Waypoint, WaypointGraph, WaypointSearch};

use self::finder::WaypointFinder;
use self::ground::WaypointGround;
use self::nodes::{ReversedEdges, WaypointNodes};
use super::node_flood::{NodeFlood, NodeMemory};
use super::{Content, Hit, Link, MapKind, Memory, grown};
use crate::error::support;
use crate::finder::Finder;
use crate::flood::Flood;
use crate::ground::Ground;
use crate::vector::Vector;
use crate::{
    Aim, Algorithm, Error, MapRef, Node, PathOptions, Point, Result, Sight, Space, Weights,
};

pub(crate) struct WaypointMap {
    pub graph: WaypointGraph,
    /// The low and high corners of a box round the waypoints, if there are any.
    bounds: Option<[Vector; 2]>,
    /// The waypoints that are closed, which the graph's own index of positions leaves out.
    closed: BTreeSet<u32>,
}

impl WaypointMap {
    pub const NO_KINDS: &str = "waypoints have no kinds; give their edges costs";
    pub const NO_WALLS: &str = "a waypoint graph has no walls to stop a line";

    pub fn new(graph: WaypointGraph) -> Self {
        let bounds = graph.nodes().filter_map(|node| graph.position_of(node)).fold(None, grown);
        let closed =
            graph.nodes().filter(|&node| !graph.is_open(node)).map(|node| node.0).collect();
        Self { graph, bounds, closed }
    }

    pub fn add_waypoint(&mut self, position: Point) -> Result<Node> {
        let waypoint = self.graph.add_waypoint(position)?;
        self.bounds = grown(self.bounds, position);
        Ok(Node::Waypoint(waypoint.0))
    }

    /// Connects or disconnects two waypoints, both ways.
    pub fn set_joined(&mut self, a: Node, b: Node, joined: bool) -> Result<()> {
        let (graph, a, b) = (&mut self.graph, a.waypoint()?, b.waypoint()?);
        Ok(match joined {
            true => graph.connect(a, b),
            false => graph.remove_edge(a, b).and(graph.remove_edge(b, a)),
        }?)
    }

    /// The distance between the furthest corners of the box round the waypoints, or no limit if that is 0.
    fn width(&self) -> f32 {
        let width = self.bounds.map(|[low, high]| (high - low).length() as f32);
        width.filter(|&width| width > 0.0).unwrap_or(f32::INFINITY)
    }

    /// The waypoint nearest to a position, open or not, and its distance.
    fn nearest(&self, position: Point) -> Option<(Waypoint, f64)> {
        let gap = |node| Some((node, self.graph.position_of(node)?.distance(position)));
        let closed = self.closed.iter().map(|&number| Waypoint(number));
        let candidates = self.graph.nearest_open(position, f32::INFINITY).into_iter().chain(closed);
        candidates.filter_map(gap).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The best algorithm that a query's options allow.
    fn algorithm_for(&self, options: &PathOptions) -> Result<Algorithm> {
        options.check_off_grid().and_then(|()| options.check_off_mesh())?;
        support(
            options.radius == 0.0,
            "a query's radius is for grids and meshes; waypoints have no walls",
        )?;
        support(
            options.weights.is_none(),
            "waypoints have no kinds to weigh; give their edges costs",
        )?;
        support(!options.smooth, "a path over waypoints cannot be smoothed")?;
        support(matches!(options.aim, Aim::Reach | Aim::Flee), Self::NO_WALLS)?;
        match options.algorithm {
            Algorithm::Auto => Ok(Algorithm::Indexed),
            Algorithm::AStar => Ok(Algorithm::AStar),
            Algorithm::Indexed | Algorithm::Landmarks => {
                let has_landmarks = self.graph.index_info().map(|info| info.has_landmarks);
                IndexInfo::require(has_landmarks, options.algorithm == Algorithm::Landmarks)
                    .map_err(Error::unsupported)?;
                Ok(options.algorithm)
            }
            _ => Err(Error::unsupported(
                "a waypoint graph's algorithms are auto, astar, indexed and landmarks",
            )),
        }
    }
}

impl Content for WaypointMap {
    fn try_clone(&self) -> Result<Box<dyn Content>> {
        let (graph, closed) = (self.graph.try_clone()?, self.closed.clone());
        Ok(Box::new(Self { graph, closed, bounds: self.bounds }))
    }

    fn bounds(&self) -> Option<[Vector; 2]> {
        self.bounds
    }

    fn view(&self) -> MapRef<'_> {
        (&self.graph).into()
    }

    fn map_kind(&self) -> MapKind {
        MapKind::Waypoints
    }

    fn space(&self) -> Option<Space> {
        None
    }

    fn rise(&self) -> Vector {
        Vector([0.0; 3])
    }

    fn revision(&self) -> u64 {
        self.graph.revision()
    }

    fn node_count(&self) -> usize {
        self.graph.capacity()
    }

    fn node(&self, index: usize) -> Node {
        Node::Waypoint(index as u32)
    }

    fn node_at(&self, position: Point) -> Result<Option<Node>> {
        let nearest = self.nearest(position).filter(|found| found.1 <= self.width().into());
        Ok(nearest.map(|found| Node::Waypoint(found.0.0)))
    }

    fn position_of(&self, node: Node) -> Result<Point> {
        self.graph.position_of(node.waypoint()?).ok_or_else(|| node.missing())
    }

    fn is_open(&self, node: Node) -> Result<bool> {
        self.position_of(node).and(Ok(self.graph.is_open(node.waypoint()?)))
    }

    fn kind(&self, _: Node) -> Result<u8> {
        Err(Error::unsupported(Self::NO_KINDS))
    }

    fn links(&self) -> Vec<Link> {
        let position = |node| self.graph.position_of(node).unwrap_or_default();
        let links_from = |from| {
            self.graph.edges(from).map(move |(to, cost)| Link {
                from: position(from),
                to: position(to),
                cost,
            })
        };
        self.graph.nodes().flat_map(links_from).collect()
    }

    fn raycast(&self, _: Point, _: Point, _: &Sight) -> Result<Option<Hit>> {
        Err(Error::unsupported(Self::NO_WALLS))
    }

    fn size_for(&self, _: f32) -> Result<u32> {
        Ok(1)
    }

    fn check_options(&self, options: &PathOptions, _: Option<&Weights>) -> Result<()> {
        self.algorithm_for(options).map(drop)
    }

    fn with_ground(&self, _: &PathOptions, _: Option<&Weights>, act: &mut dyn FnMut(&dyn Ground)) {
        act(&WaypointGround(self, &self.graph));
    }

    fn with_finder(
        &self,
        _: Option<&Weights>,
        memory: &mut Memory,
        work: &mut dyn FnMut(&mut dyn Finder),
    ) -> Result<()> {
        let search = memory.get(|| WaypointSearch::new(&self.graph))?;
        work(&mut WaypointFinder { ground: WaypointGround(self, &self.graph), search });
        Ok(())
    }

    fn with_flood(
        &self,
        options: &PathOptions,
        _: Option<&Weights>,
        memory: &mut Memory,
        work: &mut dyn FnMut(&mut dyn Flood),
    ) -> Result<()> {
        let (memory, reversed): &mut (NodeMemory<FloatCost>, ReversedEdges) =
            memory.get_or_default();
        let mut nodes =
            WaypointNodes { ground: WaypointGround(self, &self.graph), options, reversed };
        work(&mut NodeFlood { nodes: &mut nodes, options, memory });
        Ok(())
    }

    fn set_open(&mut self, node: Node, open: bool) -> Result<()> {
        let waypoint = node.waypoint()?;
        self.graph.set_open(waypoint, open)?;
        _ = if open { self.closed.remove(&waypoint.0) } else { self.closed.insert(waypoint.0) };
        Ok(())
    }

    fn assign_link(&mut self, [from, to]: [(Point, Node); 2], cost: Option<f32>) -> Result<()> {
        let (from, to) = (from.1.waypoint()?, to.1.waypoint()?);
        Ok(match cost {
            Some(cost) => self.graph.set_edge(from, to, cost),
            None => self.graph.remove_edge(from, to),
        }?)
    }
}
