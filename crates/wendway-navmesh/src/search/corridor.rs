//! The core's A* over points on the edges between polygons, to choose the polygons to pass through.

use alloc::vec::Vec;

use wendway_core::internal::{Engine, Meter, trace};
use wendway_core::{
    Counters, DenseRecord, DenseStore, Edges, FixedCapacity, FloatCost, Graph, Heap, HeapRecord,
    Point, Status, To,
};

use super::funnel::Funnel;
use super::memory::{Marks, lengthen, make_room};
use super::prices;
use super::query::{Bend, Query, Site};
use super::shortcuts::gap;
use crate::geometry::plan::{Loose, distance, mix, nearest_share};
use crate::mesh::{AgentView, NONE};
use crate::{MeshError, NavMesh};

// Nodes are numbered in this order: the start, the goal, the portals, and then the start and the
// end of each directed link.
const START: u32 = 0;
const GOAL: u32 = 1;
const FIRST_PORTAL: u32 = 2;

/// The label of a graph edge that reaches a portal from the side of the half-edge that owns it.
/// From the other side, the label is 0.
const FROM_OWNER: u8 = 1;

/// For each time that a polygon has this many exits and links, crossing it counts as one more expansion.
const EXITS_PER_CHARGE: usize = 12;

/// A place that no edge of the graph may pass through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Disc {
    centre: Loose,
    height: f32,
    /// In the world's units.
    radius: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Corridor {
    pub engine: Engine<FloatCost>,
    store: DenseStore<FloatCost, Vec<DenseRecord<FloatCost>>>,
    open: Heap<FloatCost, Vec<HeapRecord<FloatCost>>>,
    /// The node of the path that is to be listed next, going back from its end.
    unlisted: Option<u32>,
    /// The listed nodes that the funnel has yet to reach, each with its label.
    nodes: Vec<(u32, u8)>,
    /// The edges crossed on the stretch of the path that the funnel is in.
    crossed: Vec<u32>,
    funnel: Funnel,
    pub discs: Vec<Disc>,
}

impl Default for Corridor {
    fn default() -> Self {
        Self {
            engine: Engine::IDLE,
            store: DenseStore::new(Vec::new()),
            open: Heap::new(Vec::new()),
            unlisted: None,
            nodes: Vec::new(),
            crossed: Vec::new(),
            funnel: Funnel::default(),
            discs: Vec::new(),
        }
    }
}

impl Corridor {
    #[inline]
    pub fn fit(&mut self, mesh: &NavMesh) -> Result<(), MeshError> {
        let count = node_count(mesh);
        if self.open.records_mut().len() < count {
            // A layer grows a little with many of its edits.
            let (mut records, count) = (Vec::new(), count + count / 4);
            lengthen(&mut records, count, DenseRecord::EMPTY)?;
            self.store = DenseStore::new(records);
            make_room(&mut self.nodes, count).and(make_room(&mut self.crossed, count))?;
            lengthen(self.open.records_mut(), count, HeapRecord::EMPTY)?;
        }
        Ok(())
    }

    pub fn keep_out_of(
        &mut self,
        mesh: &NavMesh,
        centre: Point,
        radius: f32,
    ) -> Result<(), MeshError> {
        let (centre, height) = mesh.frame.to_lattice(centre);
        self.discs.try_reserve(1).or(Err(MeshError::OutOfMemory))?;
        self.discs.push(Disc { centre, height, radius });
        Ok(())
    }

    pub fn counters(&self) -> Counters {
        self.engine.counters()
    }

    pub fn start(&mut self, view: AgentView<'_>, query: &Query, goal_polygons: &Marks) {
        // Both ends are always nodes of the graph.
        _ = self.engine.start(
            &Crossings::new(view, query, goal_polygons),
            &To(GOAL),
            &mut self.store,
            &mut self.open,
            [(START, FloatCost::default())],
        );
    }

    pub fn step(
        &mut self,
        view: AgentView<'_>,
        query: &Query,
        goal_polygons: &Marks,
        meter: &mut Meter,
    ) -> Status {
        let graph = Crossings { discs: &self.discs, ..Crossings::new(view, query, goal_polygons) };
        let price = prices::corridor_expansion(view.base)
            + query.shortcuts.price()
            + self.discs.len() as u64 * prices::DISC;
        let (status, used) = self
            .engine
            .step_counting(&graph, &To(GOAL), &mut self.store, &mut self.open, meter.affords(price))
            .unwrap_or((Status::Unreachable, 0));
        meter.spend(used * price);
        status
    }

    /// Begins to trace the path to the goal, or until that is found, to the nearest node.
    pub fn begin_trace(&mut self) {
        (self.unlisted, self.funnel) = (self.engine.nearest().or(Some(START)), Funnel::default());
        self.nodes.clear();
        self.crossed.clear();
    }

    /// Adds to the path's bends while there is credit, and returns whether the path is whole.
    pub fn trace(
        &mut self,
        view: AgentView<'_>,
        query: &Query,
        bends: &mut Vec<Bend>,
        meter: &mut Meter,
    ) -> bool {
        let (mesh, no_marks) = (view.mesh, Marks::default());
        let graph = Crossings::new(view, query, &no_marks);
        for visit in self.unlisted.take().into_iter().flat_map(|it| trace(&graph, &self.store, it))
        {
            if !meter.has_credit() {
                self.unlisted = Some(visit.node);
                return false;
            }
            meter.spend(prices::TRACED_NODE / 2);
            self.nodes.push((visit.node, visit.arrival.label));
        }
        while let Some(&(node, label)) = self.nodes.last().filter(|_| meter.has_credit()) {
            let side_of = |edge| if label == FROM_OWNER { edge } else { mesh.edge(edge).twin };
            let site = match graph.node_at(node) {
                Node::Portal(edge) if self.nodes.len() > 1 => {
                    self.crossed.push(side_of(edge));
                    None
                }
                // A partial path ends at a corner of the edge, which is sure to be on the lattice.
                Node::Portal(edge) => Some(mesh.edge(side_of(edge))).map(|it| (it.polygon, it.at)),
                Node::Start => Some(query.from),
                Node::Goal => Some(query.to),
                Node::LinkStart(way) => Some(mesh.links.ways[way].from),
                Node::LinkEnd(way) => {
                    let way = &mesh.links.ways[way];
                    bends.push(Bend::by_link(way));
                    None
                }
            };
            if let Some(site) = site {
                if !self.funnel.pull_taut(mesh, (&self.crossed, site), bends, meter) {
                    return false;
                }
                self.crossed.clear();
            }
            meter.spend(prices::TRACED_NODE / 2);
            self.nodes.pop();
        }
        self.nodes.is_empty()
    }
}

fn node_count(mesh: &NavMesh) -> usize {
    FIRST_PORTAL as usize + mesh.portals.all.len() + 2 * mesh.links.ways.len()
}

enum Node {
    Start,
    Goal,
    /// A portal on this half-edge.
    Portal(u32),
    /// The start, and the end, of the directed link with this index.
    LinkStart(usize),
    LinkEnd(usize),
}

struct Crossings<'a> {
    view: AgentView<'a>,
    query: &'a Query,
    goal_polygons: &'a Marks,
    discs: &'a [Disc],
    goal: [f32; 2],
    first_way: u32,
}

impl<'a> Crossings<'a> {
    fn new(view: AgentView<'a>, query: &'a Query, goal_polygons: &'a Marks) -> Self {
        Self {
            view,
            query,
            goal_polygons,
            discs: &[],
            goal: query.to.1.rough(),
            first_way: FIRST_PORTAL + view.mesh.portals.all.len() as u32,
        }
    }

    #[inline(always)]
    fn node_at(&self, node: u32) -> Node {
        match (
            self.view.mesh.portals.all.get(node.wrapping_sub(FIRST_PORTAL) as usize),
            node.checked_sub(self.first_way),
        ) {
            (Some(portal), _) => Node::Portal(portal.edge),
            (_, Some(end)) if end % 2 == 0 => Node::LinkStart(end as usize / 2),
            (_, Some(end)) => Node::LinkEnd(end as usize / 2),
            _ if node == START => Node::Start,
            _ => Node::Goal,
        }
    }

    #[inline(always)]
    fn position(&self, node: u32) -> [f32; 2] {
        let mesh = self.view.mesh;
        match self.node_at(node) {
            Node::Portal(_) => mesh.portals.all[(node - FIRST_PORTAL) as usize].at,
            Node::Start => self.query.from.1.rough(),
            Node::Goal => self.goal,
            Node::LinkStart(way) => mesh.links.ways[way].from.1.rough(),
            Node::LinkEnd(way) => mesh.links.ways[way].to.1.rough(),
        }
    }

    /// Adds the edges from a point of `polygon` to all else in it, but for what is on `entry`.
    #[inline(always)]
    fn cross(
        &self,
        polygon: u32,
        from: [f32; 2],
        entry: u32,
        edges: &mut impl Edges<u32, FloatCost>,
    ) {
        let (view, mesh, weight) = (self.view, self.view.mesh, self.view.weight(polygon));
        let cost = |to| cost(gap(from, to) * weight);
        let is_clear = |to| self.discs.is_empty() || self.misses_discs(polygon, [from, to]);
        let mut read = 0;
        for edge in mesh.record(polygon).edges.clone() {
            let portals = mesh.portals.on(edge);
            read += portals.len();
            if edge == entry
                || view.across(edge).is_none()
                || !self.query.is_worth_crossing(mesh.edge(edge))
            {
                continue;
            }
            for number in portals {
                let portal = mesh.portals.all[number as usize];
                if is_clear(portal.at) {
                    let label = if portal.edge == edge { FROM_OWNER } else { 0 };
                    edges.add_labelled(FIRST_PORTAL + number, cost(portal.at), label);
                }
            }
        }
        if self.goal_polygons.contains(polygon) && is_clear(self.goal) {
            edges.add(GOAL, cost(self.goal));
        }
        for (number, way) in
            mesh.links.out_of(polygon).filter(|(_, way)| view.can_take(polygon, way))
        {
            edges.add(self.first_way + 2 * number, cost(way.from.1.rough()));
            read += 1;
        }
        edges.charge((read / EXITS_PER_CHARGE) as u32);
    }

    /// Whether a line across a polygon misses the discs that are on the polygon's floor.
    #[cold]
    fn misses_discs(&self, polygon: u32, ends: [[f32; 2]; 2]) -> bool {
        let (mesh, [from, to]) = (self.view.mesh, ends.map(|end| end.map(f64::from)));
        self.discs.iter().all(|disc| {
            let nearest = mix(from, to, nearest_share(from, to, disc.centre));
            distance(nearest, disc.centre) * mesh.frame.unit >= disc.radius.into()
                || (mesh.height(polygon, nearest) as f32 - disc.height).abs() > 2.0 * disc.radius
        })
    }

    #[inline(never)]
    fn set_out(&self, (polygon, at): Site, edges: &mut impl Edges<u32, FloatCost>) {
        self.view.touching(polygon, at, |polygon| self.cross(polygon, at.rough(), NONE, edges));
    }
}

impl Graph for Crossings<'_> {
    type Node = u32;
    type Cost = FloatCost;

    #[inline(always)]
    fn successors(&self, node: u32, edges: &mut impl Edges<u32, FloatCost>) {
        let mesh = self.view.mesh;
        match self.node_at(node) {
            Node::Portal(edge) => {
                let entry = if edges.via() == FROM_OWNER { mesh.edge(edge).twin } else { edge };
                self.cross(mesh.edge(entry).polygon, self.position(node), entry, edges);
            }
            Node::Start => self.set_out(self.query.from, edges),
            Node::LinkEnd(way) => self.set_out(mesh.links.ways[way].to, edges),
            Node::LinkStart(way) => edges.add(
                node + 1,
                cost((f64::from(mesh.links.ways[way].cost) / mesh.frame.unit) as f32),
            ),
            Node::Goal => {}
        }
    }

    #[inline(always)]
    fn estimate(&self, from: u32, _: u32) -> FloatCost {
        let at = self.position(from);
        let offset = || [at[0] - self.goal[0], at[1] - self.goal[1]];
        let least = self.query.shortcuts.least_from(offset, gap(at, self.goal).into());
        cost(least as f32 * self.query.lightest as f32)
    }
}

impl FixedCapacity for Crossings<'_> {
    fn capacity(&self) -> usize {
        node_count(self.view.mesh)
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

#[inline(always)]
fn cost(value: f32) -> FloatCost {
    FloatCost::new(value.min(1e30)).unwrap_or_default()
}
