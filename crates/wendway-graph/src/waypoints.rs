//! The waypoint graph: positions in the world, joined by edges.

mod index;
mod nearest;
mod snapshot;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use rstar::RTree;
use smallvec::SmallVec;
use wendway_core::internal::Fingerprint;
use wendway_core::{Edges, FixedCapacity, FloatCost, Graph, Point, math};

pub use self::index::Index;
use self::nearest::Entry;
use crate::error::GraphError;
use crate::id::Waypoint;
use crate::index::check_room;

/// While every coordinate is within this of zero, no squared distance and no path's cost can
/// overflow an `f32`.
const MAX_COORDINATE: f32 = 1e18;

/// More than the R-tree takes for each of its entries, and than a `BTreeMap` of discounts does.
const TREE_BYTES_PER_ENTRY: usize = 2 * size_of::<rstar::RTreeNode<Entry>>();
const BYTES_PER_DISCOUNT: usize = 48;
/// More than either tree can take for one change, with a split at every level.
const BYTES_PER_CHANGE: usize = 16 << 10;

/// The part of a waypoint that a search reads whenever it reaches the waypoint.
#[derive(Clone, Copy, Debug)]
struct Node {
    position: Point,
    open: bool,
}

/// A waypoint's outgoing edges, which a search reads only when it expands the waypoint. They
/// usually fit one cache line. They are sorted by the waypoint that they lead to, so that the order
/// of edits cannot change a path.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
struct Exits(SmallVec<[(Waypoint, FloatCost); 7]>);

/// Waypoints in two or three dimensions, joined by one-way edges. It grows as they are added.
///
/// Costs are `f32`s, and paths are optimal to within their rounding. After any edit, a search under
/// way reports that the map has changed.
#[derive(Clone, Debug, Default)]
pub struct WaypointGraph {
    nodes: Vec<Node>,
    exits: Vec<Exits>,
    /// The open waypoints, by position.
    tree: RTree<Entry>,
    /// For the edges that cost less than their length: how many have each ratio of cost to length.
    discounts: BTreeMap<FloatCost, usize>,
    /// One minus the least ratio in `discounts`, or 0. The estimate is scaled down by this
    /// fraction, so that it is never too high.
    saving: f32,
    fingerprint: Fingerprint,
    index: Option<Box<Index>>,
}

impl WaypointGraph {
    /// A graph with no waypoints.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an open waypoint, at a position of two coordinates or three.
    pub fn add_waypoint(&mut self, position: impl Into<Point>) -> Result<Waypoint, GraphError> {
        let position = checked(position.into())?;
        let node = Waypoint(u32::try_from(self.nodes.len()).map_err(|_| GraphError::OutOfMemory)?);
        self.nodes
            .try_reserve(1)
            .and(self.exits.try_reserve(1))
            .and(check_room(BYTES_PER_CHANGE))
            .map_err(|_| GraphError::OutOfMemory)?;
        self.nodes.push(Node { position, open: false });
        self.exits.push(Exits::default());
        let [x, y, z] = <[f32; 3]>::from(position).map(|at| at.to_bits().into());
        self.fingerprint.toggle(&[node.0.into(), x, y, z]);
        self.set_open(node, true).map(|()| node)
    }

    /// Every waypoint, open or not.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Waypoint> + use<> {
        (0..self.nodes.len() as u32).map(Waypoint)
    }

    /// Where a waypoint is, if the graph has it.
    pub fn position_of(&self, node: Waypoint) -> Option<Point> {
        self.get(node).ok().map(|node| node.position)
    }

    /// Whether a waypoint exists and is open.
    #[inline]
    pub fn is_open(&self, node: Waypoint) -> bool {
        self.get(node).is_ok_and(|node| node.open)
    }

    /// Switches a waypoint on or off, like a door. No path enters or leaves one that is off.
    pub fn set_open(&mut self, node: Waypoint, open: bool) -> Result<(), GraphError> {
        let entry = Entry { at: coordinates(self.get(node)?.position), node };
        check_room(BYTES_PER_CHANGE).map_err(|_| GraphError::OutOfMemory)?;
        match (core::mem::replace(&mut self.nodes[node.0 as usize].open, open), open) {
            (false, true) => self.tree.insert(entry),
            (true, false) => {
                let removed = self.tree.remove(&entry);
                debug_assert!(removed.is_some(), "every open waypoint must be in the R-tree");
            }
            _ => return Ok(()),
        }
        self.fingerprint.toggle(&[node.0.into()]);
        Ok(())
    }

    /// Joins two waypoints both ways, at the cost of their distance.
    pub fn connect(&mut self, a: Waypoint, b: Waypoint) -> Result<(), GraphError> {
        self.connect_one_way(a, b)?;
        self.connect_one_way(b, a)
    }

    /// Adds an edge from one waypoint to another, at the cost of their distance.
    pub fn connect_one_way(&mut self, from: Waypoint, to: Waypoint) -> Result<(), GraphError> {
        let length = self.length(from, to)?;
        self.assign_edge(from, to, FloatCost::new(length))
    }

    /// Adds a one-way edge of any cost from 0 to 10¹⁹, or changes its cost.
    ///
    /// Paths stay optimal at any cost. But the lower the graph's least ratio of an edge's cost to
    /// its length, the more of the graph a search must look at. With a free teleporter, the search
    /// is Dijkstra's algorithm.
    pub fn set_edge(&mut self, from: Waypoint, to: Waypoint, cost: f32) -> Result<(), GraphError> {
        let cost = FloatCost::new(cost)
            .filter(|_| cost <= 10.0 * MAX_COORDINATE)
            .ok_or(GraphError::BadValue("an edge's cost must be from 0 to 1e19"))?;
        self.assign_edge(from, to, Some(cost))
    }

    /// Removes the edge from one waypoint to another, if there is one.
    pub fn remove_edge(&mut self, from: Waypoint, to: Waypoint) -> Result<(), GraphError> {
        self.assign_edge(from, to, None)
    }

    /// Where each edge from a waypoint leads, and its cost.
    pub fn edges(&self, from: Waypoint) -> impl Iterator<Item = (Waypoint, f32)> {
        self.exits
            .get(from.0 as usize)
            .into_iter()
            .flat_map(|exits| &exits.0)
            .map(|&(to, cost)| (to, cost.get()))
    }

    /// The open waypoint nearest to `position`, if one is within `distance`. Ties go to the first added.
    pub fn nearest_open(&self, position: impl Into<Point>, distance: f32) -> Option<Waypoint> {
        let at = coordinates(checked(position.into()).ok()?);
        let (squared, node) = nearest::nearest_under(self.tree.root(), &at, None)?;
        (math::sqrt(squared) as f32 <= distance).then_some(node)
    }

    /// The open waypoints within `distance` of `position`, in the order in which they were added.
    pub fn open_within(&self, position: impl Into<Point>, distance: f32) -> Vec<Waypoint> {
        let Ok(position) = checked(position.into()) else { return Vec::new() };
        let squared = f64::from(distance) * f64::from(distance).abs();
        let near = self.tree.locate_within_distance(coordinates(position), squared);
        let mut nodes: Vec<_> = near.map(|entry| entry.node).collect();
        nodes.sort_unstable();
        nodes
    }

    /// Like `clone`, but a lack of memory is an error. It only checks beforehand that as much memory
    /// can be had, so another thread's allocation can still make the copy abort.
    #[doc(hidden)]
    pub fn try_clone(&self) -> Result<Self, GraphError> {
        let spilled = self.exits.iter().filter(|exits| exits.0.spilled());
        let bytes = [
            size_of_val(&*self.nodes),
            size_of_val(&*self.exits),
            // A copy of a `SmallVec` rounds its capacity up to a power of two.
            spilled.map(|exits| size_of_val(&*exits.0).next_power_of_two()).sum(),
            (self.tree.size() + 8).saturating_mul(TREE_BYTES_PER_ENTRY),
            (self.discounts.len() + 8).saturating_mul(BYTES_PER_DISCOUNT),
            self.index_info().map_or(0, |info| info.memory_bytes),
        ];
        check_room(bytes.into_iter().fold(0, usize::saturating_add))
            .map_err(|_| GraphError::OutOfMemory)?;
        Ok(self.clone())
    }

    /// Like [`nearest_open`](Self::nearest_open), but a bad argument or no waypoint is an error.
    pub(crate) fn snap(&self, position: Point, distance: f32) -> Result<Waypoint, GraphError> {
        if distance.is_nan() || distance < 0.0 {
            return Err(GraphError::BadValue("the snapping distance must not be negative or NaN"));
        }
        self.nearest_open(checked(position)?, distance).ok_or(GraphError::NoneNear(position))
    }

    /// Checks that the graph has a waypoint.
    #[inline]
    pub(crate) fn check(&self, node: Waypoint) -> Result<(), GraphError> {
        self.get(node).map(drop)
    }

    #[inline]
    fn get(&self, node: Waypoint) -> Result<&Node, GraphError> {
        self.nodes.get(node.0 as usize).ok_or(GraphError::NoSuchWaypoint(node))
    }

    #[inline]
    fn length(&self, from: Waypoint, to: Waypoint) -> Result<f32, GraphError> {
        Ok(self.get(from)?.position.distance(self.get(to)?.position) as f32)
    }

    /// The square of the distance between two waypoints, in `f32` for speed, or 0 if either does
    /// not exist.
    #[inline(always)]
    fn squared_distance(&self, from: Waypoint, to: Waypoint) -> f32 {
        let (Ok(from), Ok(to)) = (self.get(from), self.get(to)) else { return 0.0 };
        let (from, to) = (from.position, to.position);
        [to.x - from.x, to.y - from.y, to.z - from.z].iter().map(|gap| gap * gap).sum()
    }

    /// Adds or replaces an edge, or removes it if `cost` is `None`, and updates all that depends on
    /// the edges.
    fn assign_edge(
        &mut self,
        from: Waypoint,
        to: Waypoint,
        cost: Option<FloatCost>,
    ) -> Result<(), GraphError> {
        let length = self.length(from, to)?;
        let edges = &mut self.exits[from.0 as usize].0;
        let at = edges.partition_point(|edge| edge.0 < to);
        edges.try_reserve(usize::from(cost.is_some())).map_err(|_| GraphError::OutOfMemory)?;
        if cost.is_some_and(|cost| cost.get() < length) {
            check_room(BYTES_PER_CHANGE).map_err(|_| GraphError::OutOfMemory)?;
        }
        let old = edges.get(at).is_some_and(|edge| edge.0 == to).then(|| edges.remove(at).1);
        if let Some(cost) = cost {
            edges.insert(at, (to, cost));
        }
        for (cost, change) in old.map(|old| (old, -1)).into_iter().chain(cost.map(|cost| (cost, 1)))
        {
            self.fingerprint.toggle(&[from.0.into(), to.0.into(), cost.get().to_bits().into()]);
            self.index.iter_mut().for_each(|index| index.note_edge(from, to, cost, change));
            if let Some(fraction) =
                FloatCost::new(cost.get() / length).filter(|_| cost.get() < length)
            {
                let count =
                    self.discounts.remove(&fraction).unwrap_or(0).wrapping_add_signed(change);
                debug_assert!(
                    count != usize::MAX,
                    "a removed edge's discount must have been counted"
                );
                self.discounts.extend((count > 0).then_some((fraction, count)));
            }
        }
        self.saving = self
            .discounts
            .first_key_value()
            .map_or(0.0, |(least, _)| (1.0 - least.get()).next_up().min(1.0));
        Ok(())
    }
}

fn checked(position: Point) -> Result<Point, GraphError> {
    let in_range = <[f32; 3]>::from(position).iter().all(|at| at.abs() <= MAX_COORDINATE);
    if in_range { Ok(position) } else { Err(GraphError::BadPosition(position)) }
}

fn coordinates(position: Point) -> [f64; 3] {
    <[f32; 3]>::from(position).map(f64::from)
}

/// For each time that a waypoint has this many edges, expanding it counts as one more expansion.
const EDGES_PER_CHARGE: usize = 8;

impl Graph for WaypointGraph {
    type Node = Waypoint;
    type Cost = FloatCost;

    #[inline(always)]
    fn successors(&self, node: Waypoint, edges: &mut impl Edges<Waypoint, FloatCost>) {
        // The R-tree holds exactly the open waypoints.
        let all_open = self.tree.size() == self.nodes.len();
        let Some(Exits(own)) =
            self.exits.get(node.0 as usize).filter(|_| all_open || self.is_open(node))
        else {
            return;
        };
        edges.charge((own.len() / EDGES_PER_CHARGE) as u32);
        for &(to, cost) in own {
            // The neighbour's own edges are then in the cache by the time that it is expanded.
            branches::prefetch_read_data::<_, 0>(self.exits.as_ptr().wrapping_add(to.0 as usize));
            if all_open || self.is_open(to) {
                edges.add(to, cost);
            }
        }
    }

    #[inline(always)]
    fn estimate(&self, from: Waypoint, to: Waypoint) -> FloatCost {
        FloatCost::new(math::sqrtf(self.squared_distance(from, to)) * (1.0 - self.saving))
            .unwrap_or_default()
    }

    #[inline(always)]
    fn remoteness(&self, from: Waypoint, to: Waypoint) -> Option<u64> {
        Some(self.squared_distance(from, to).to_bits().into())
    }

    #[inline]
    fn contains(&self, node: Waypoint) -> bool {
        self.get(node).is_ok()
    }

    #[inline]
    fn revision(&self) -> u64 {
        self.fingerprint.0 ^ self.index.as_ref().map_or(0, |index| index.fingerprint)
    }
}

impl FixedCapacity for WaypointGraph {
    #[inline]
    fn capacity(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    fn index(&self, node: Waypoint) -> usize {
        node.0 as usize
    }

    #[inline]
    fn node(&self, index: usize) -> Waypoint {
        Waypoint(index as u32)
    }
}
