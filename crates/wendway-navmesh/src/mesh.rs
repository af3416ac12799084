//! The map: convex polygons, and the tables that are worked out from them.

mod attached_index;
mod ceilings;
mod closest_3d;
mod corners;
mod doors;
mod ground;
mod landmarks;
mod layer;
mod layers;
mod link_table;
mod links;
mod locate;
mod mirror;
mod overlap;
mod overlays;
mod parts;
mod portals;
mod regions;
mod repairs;
mod screens;
mod snapshot;
mod tiling;
mod view;
mod walls;

use alloc::vec::Vec;
use core::ops::Range;

use wendway_core::internal::Fingerprint;
use wendway_core::{Point, Space};
use wendway_graph::internal::Arc;

pub use self::attached_index::Index;
pub(crate) use self::attached_index::Tables;
#[cfg(feature = "bake")]
pub(crate) use self::ceilings::TALLEST;
pub(crate) use self::corners::Corner;
pub use self::ground::Ground;
pub(crate) use self::landmarks::{GoalDistances, LANDMARK_COUNT, Landmarks};
pub use self::layers::Body;
use self::layers::Layers;
pub(crate) use self::link_table::DirectedLink;
use self::link_table::Links;
pub use self::links::{LinkId, LinkOptions};
pub use self::locate::Place;
pub use self::overlays::{Overlay, Overlays, ShapeId};
pub use self::parts::{LinkParts, Parts, PolygonParts};
use self::portals::Portals;
pub use self::repairs::Repairs;
#[cfg(feature = "bake")]
pub(crate) use self::screens::Screen;
use self::screens::Screens;
pub use self::tiling::{Evidence, ShutDoor, Tiling, WaitingLink};
pub(crate) use self::tiling::{is_in, shared_area};
pub(crate) use self::view::AgentView;
use self::walls::Walls;
use crate::error::MeshError;
use crate::geometry::frame::Frame;
pub(crate) use crate::geometry::plan::NONE;
use crate::geometry::plan::{Plan, REACH};
use crate::geometry::tree::Tree;
use crate::memory::check_room;

/// While a mesh is built, stands for the twin of an edge on a tile's border, which the next tile may have.
pub(crate) const SEAM: u32 = NONE - 1;

/// A polygon of a [`NavMesh`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polygon(pub(crate) u32);

/// A point of the lattice, with a height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Spot {
    pub at: Plan,
    pub height: f32,
}

impl Spot {
    pub(crate) fn is_in_range(&self) -> bool {
        self.at.is_within(2 * REACH) && self.height.abs() <= 2e12
    }

    pub(crate) fn vertex(self) -> [f64; 3] {
        [self.at.x.into(), self.at.y.into(), self.height.into()]
    }
}

/// A half-edge: one polygon's side of an edge. It runs anticlockwise round its polygon, starting at
/// `at`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub at: Plan,
    /// The next half-edge anticlockwise round the same polygon.
    pub next: u32,
    /// The neighbouring polygon's half-edge, which runs the opposite way, or [`NONE`] at a wall.
    pub twin: u32,
    pub polygon: u32,
    /// The [`Corner`] that the walls make at `at`, if they make one.
    pub corner: u32,
    /// The polygons that a goal must be among for this edge to be worth crossing, as the start and
    /// length of a range of [`preorder`](PolygonRecord::preorder) numbers. The range may wrap
    /// round.
    pub goal_range: (u32, u32),
}

/// What the mesh keeps for each polygon.
#[derive(Clone, Debug)]
pub(crate) struct PolygonRecord {
    pub edges: Range<u32>,
    /// The triangles that give the polygon's heights, if there are few. On a flat mesh there are none.
    pub ground: Range<u32>,
    /// If there are many, their number among the mesh's reliefs, and otherwise [`NONE`].
    pub relief: u32,
    pub kind: u8,
    pub open: bool,
    pub region: u32,
    /// The polygon's number in a depth-first walk of the mesh.
    pub preorder: u32,
    /// The polygon's own number or, for a piece of a layer, that of the polygon which it was cut from. It is
    /// [`NONE`] for a piece that is not in use.
    pub source: u32,
}

/// A surface of convex polygons, which may slope and lie above one another.
///
/// Paths are measured from above. After any edit, a search under way reports that the map has changed.
#[derive(Clone, Debug)]
pub struct NavMesh {
    pub(crate) frame: Frame,
    pub(crate) edges: Vec<Edge>,
    pub(crate) records: Vec<PolygonRecord>,
    ground: Arc<[[Spot; 3]]>,
    reliefs: Arc<[Ground]>,
    /// The height of a flat mesh.
    level: f32,
    radius: f32,
    agent_height: f32,
    walls: Walls,
    /// The triangles of a baked level that taller agents may meet.
    pub(crate) ceilings: Arc<[[Spot; 3]]>,
    /// The faces of a baked level that block sight, if there are any.
    screens: Option<Arc<Screens>>,
    pub(crate) overlays: Overlays,
    layers: Layers,
    pub(crate) tiling: Tiling,
    pub(crate) corners: Vec<Corner>,
    /// For each half-edge: whether the polygons round its start differ in kind, or any is switched
    /// off. Whether such a vertex is a corner depends on the agent.
    pub(crate) mixed: Vec<bool>,
    pub(crate) portals: Portals,
    pub(crate) landmarks: Landmarks,
    pub(crate) links: Links,
    tree: Tree,
    /// Each kind that some polygon has.
    pub(crate) kinds: Vec<u8>,
    closed_count: usize,
    /// For each region, how many ends of links are in it.
    link_ends: Vec<u32>,
    pub(crate) repairs: Repairs,
    /// A hash of the contents, which leaves out the indices.
    pub(crate) fingerprint: Fingerprint,
    /// One for each agent that an index has been built for.
    pub(crate) indices: Vec<Index>,
}

impl NavMesh {
    /// Which way is up.
    pub fn space(&self) -> Space {
        self.frame.space
    }

    /// The radius of the agent that the mesh was shrunk for, or 0 if it was imported as it is.
    pub fn agent_radius(&self) -> f32 {
        self.radius
    }

    /// The height of the agent that the mesh was baked for, or 0 if that is not known.
    pub fn agent_height(&self) -> f32 {
        self.agent_height
    }

    /// What importing repaired.
    pub fn repairs(&self) -> Repairs {
        self.repairs
    }

    /// How many islands there are, leaving out links and whether polygons are switched off.
    pub fn region_count(&self) -> usize {
        self.link_ends.len()
    }

    /// The number of a polygon's island, from 0, if the polygon is of this mesh.
    pub fn region(&self, polygon: Polygon) -> Option<usize> {
        self.records.get(polygon.0 as usize).map(|record| record.region as usize)
    }

    /// Whether there may be a path between two places. `false` is certain, for every agent.
    pub fn may_connect(&self, a: Place, b: Place) -> bool {
        [a, b].into_iter().all(|place| self.checked_place(place).is_ok())
            && self.may_join([a, b].map(|place| self.record(place.polygon).region))
    }

    /// Whether there may be a path between two regions.
    pub(crate) fn may_join(&self, [a, b]: [u32; 2]) -> bool {
        a == b || self.link_ends[a as usize] > 0 && self.link_ends[b as usize] > 0
    }

    /// Every polygon.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = Polygon> + use<> {
        (0..self.records.len() as u32).map(Polygon)
    }

    /// A polygon's corners in order, each with whether the edge from it to the next is a wall.
    pub fn outline(&self, Polygon(polygon): Polygon) -> impl Iterator<Item = (Point, bool)> {
        let edges =
            self.records.get(polygon as usize).into_iter().flat_map(|record| record.edges.clone());
        edges.map(move |edge| {
            (self.position(polygon, self.edge(edge).at.loose()), self.edge(edge).twin == NONE)
        })
    }

    /// A polygon's kind, if it is of this mesh.
    pub fn kind(&self, polygon: Polygon) -> Option<u8> {
        self.records.get(polygon.0 as usize).map(|record| record.kind)
    }

    /// Whether a polygon is of this mesh and switched on.
    pub fn is_open(&self, polygon: Polygon) -> bool {
        self.records.get(polygon.0 as usize).is_some_and(|record| record.open)
    }

    /// A hash of the mesh's contents and its indices.
    #[doc(hidden)]
    #[inline]
    pub fn revision(&self) -> u64 {
        self.indices
            .iter()
            .fold(self.fingerprint.0, |all, index| all.rotate_left(1) ^ index.fingerprint)
    }

    /// The memory that the mesh takes.
    pub fn memory_bytes(&self) -> usize {
        let screens = self.screens.as_deref().map_or(0, Screens::memory_bytes);
        let shared = [size_of_val(&*self.ground), size_of_val(&*self.ceilings), screens];
        let reliefs = self.reliefs.iter().map(Ground::memory_bytes);
        let indices = self.indices.iter().map(Index::memory_bytes);
        self.bytes_with_layers() + reliefs.chain(shared).chain(indices).sum::<usize>()
    }

    pub(crate) fn bytes_with_layers(&self) -> usize {
        self.own_bytes() + self.layers.memory_bytes()
    }

    /// The memory that a copy does not share.
    pub(crate) fn own_bytes(&self) -> usize {
        let lists = [
            size_of_val(&*self.edges),
            size_of_val(&*self.records),
            size_of_val(&*self.corners),
            self.mixed.len(),
            size_of_val(&*self.link_ends),
        ];
        size_of::<Self>()
            + lists.iter().sum::<usize>()
            + self.portals.memory_bytes()
            + self.links.memory_bytes()
            + self.tree.memory_bytes()
            + self
                .overlays
                .all
                .values()
                .map(|it| 2 * size_of_val(it) + size_of_val(&*it.prism.ring))
                .sum::<usize>()
            + self.tiling.memory_bytes()
            + self.walls.memory_bytes()
            + self.landmarks.memory_bytes()
    }

    /// Like `clone`, but a lack of memory is an error. It only checks beforehand that as much memory
    /// can be had, so another thread's allocation can still make the copy abort.
    #[doc(hidden)]
    pub fn try_clone(&self) -> Result<Self, MeshError> {
        check_room([(self.own_bytes(), 1)]).map(|()| self.clone())
    }

    /// A copy that cannot be searched, with a body's layer as it is when it has just been made.
    pub(crate) fn copy_for_index(&self, body: Body) -> Result<Self, MeshError> {
        let mut copy = Self { indices: Vec::new(), ..self.try_clone()? };
        copy.keep_new_layer(body)?;
        (copy.portals, copy.landmarks, copy.tree) = Default::default();
        Ok(copy)
    }

    /// Whether two meshes differ in nothing but their doors, shapes and links.
    pub(crate) fn has_polygons_of(&self, other: &Self) -> bool {
        fn is_same<T: PartialEq>(a: &Arc<[T]>, b: &Arc<[T]>) -> bool {
            Arc::ptr_eq(a, b) || a == b
        }
        let measures = |it: &Self| (it.frame, it.level, it.radius, it.agent_height);
        let edge = |it: &Edge| (it.at, it.next, it.twin);
        let record = |it: &PolygonRecord| (it.kind, it.ground.clone(), it.relief);
        measures(self) == measures(other)
            && self.edges.iter().map(edge).eq(other.edges.iter().map(edge))
            && self.records.iter().map(record).eq(other.records.iter().map(record))
            && is_same(&self.ground, &other.ground)
            && is_same(&self.reliefs, &other.reliefs)
            && is_same(&self.ceilings, &other.ceilings)
    }

    /// A copy of only the polygons and their ground.
    fn bare_copy(&self) -> Self {
        Self {
            edges: self.edges.clone(),
            records: self.records.clone(),
            ground: self.ground.clone(),
            reliefs: self.reliefs.clone(),
            mixed: self.mixed.clone(),
            ..Self::empty(self.frame, [self.level, self.radius, self.agent_height])
        }
    }

    fn empty(frame: Frame, [level, radius, agent_height]: [f32; 3]) -> Self {
        Self {
            frame,
            level,
            radius,
            agent_height,
            edges: Vec::new(),
            records: Vec::new(),
            ground: Arc::default(),
            reliefs: Arc::default(),
            walls: Walls::default(),
            ceilings: Arc::default(),
            screens: None,
            overlays: Overlays::default(),
            layers: Layers::default(),
            tiling: Tiling::default(),
            corners: Vec::new(),
            mixed: Vec::new(),
            portals: Portals::default(),
            landmarks: Landmarks::default(),
            links: Links::default(),
            tree: Tree::default(),
            kinds: Vec::new(),
            closed_count: 0,
            link_ends: Vec::new(),
            repairs: Repairs::default(),
            fingerprint: Fingerprint::default(),
            indices: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn edge(&self, edge: u32) -> &Edge {
        &self.edges[edge as usize]
    }

    #[inline(always)]
    pub(crate) fn record(&self, polygon: u32) -> &PolygonRecord {
        &self.records[polygon as usize]
    }

    /// An edge's start and end.
    #[inline(always)]
    pub(crate) fn ends(&self, edge: u32) -> (Plan, Plan) {
        (self.edge(edge).at, self.edge(self.edge(edge).next).at)
    }
}
