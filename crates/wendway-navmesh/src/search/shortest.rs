//! The shortest path at any angle, after Cui, Harabor and Grastien, "Compromise-free Pathfinding on a
//! Navigation Mesh" (2017), whose algorithm is called Polyanya.
//!
//! A *root* is a point that a path goes straight on from: the start, a corner or the end of a link.
//! An *interval* is the part of one edge that a root can see. The lines from a root through an
//! interval's ends always pass through vertices, so an interval is kept as two directions in whole
//! numbers, and only its estimate is ever rounded.
//!
//! No interval has zero width. A line that only grazes a corner is instead continued from that
//! corner, as a new root.

mod estimate;
mod expansion;

use alloc::vec::Vec;

use wendway_core::internal::{Entry, Meter, OpenList};
use wendway_core::{Counters, FloatCost, Heap, HeapRecord, Status};

use self::expansion::Expansion;
use super::memory::{Marks, lengthen, make_room};
use super::prices;
use super::query::{Bend, Query};
use crate::geometry::plan::{Plan, greater};
use crate::mesh::{AgentView, NONE};
use crate::{MeshError, NavMesh};

// Roots are numbered in this order: the start, the goal, the mesh's corners, its directed links,
// and then, by edge, the corners that exist only because this agent cannot enter some polygon.
const START: u32 = 0;
const GOAL: u32 = 1;
const FIRST_CORNER: u32 = 2;

/// An expansion counts as one more for each time that it reads this many edges. The count also limits
/// the measuring of landmarks, so changing it may change which of equal paths is found.
const EDGES_PER_UNIT: u32 = 32;

#[derive(Clone, Copy, Debug, Default)]
struct Root {
    /// The length of the best way here, on the lattice.
    g: f64,
    at: Plan,
    parent: u32,
    /// A polygon that the root is in.
    polygon: u32,
    /// The stamp of the search that last reached this root.
    stamp: u32,
    is_waiting: bool,
}

#[derive(Clone, Copy, Debug)]
struct Interval {
    root: u32,
    /// The half-edge by which the interval enters a polygon, or [`NONE`] if this node is the root
    /// itself.
    edge: u32,
    right: Plan,
    left: Plan,
}

#[derive(Clone, Debug)]
pub(super) struct Shortest {
    roots: Vec<Root>,
    stamp: u32,
    /// The open nodes, indexed by their slots in the heap. Slots that are not in use are listed in
    /// `free`, or lie beyond the end.
    nodes: Vec<Interval>,
    free: Vec<u32>,
    heap: Heap<FloatCost, Vec<HeapRecord<FloatCost>>>,
    capacity: usize,
    /// The root of the path that is to be traced next, going back from its end.
    untraced: u32,
    /// Whether a search that reaches the capacity doubles it and goes on.
    pub is_growing: bool,
    /// The only successor of the last interval, which is expanded next without going through the
    /// heap.
    next: Option<Interval>,
    /// How many edges the current expansion has read.
    edges_read: u32,
    status: Status,
    /// The root nearest to the goal, and its distance.
    nearest: (f64, u32),
    pub counters: Counters,
}

impl Shortest {
    pub fn new(capacity: usize) -> Result<Self, MeshError> {
        let (mut nodes, mut free, mut records) = (Vec::new(), Vec::new(), Vec::new());
        make_room(&mut nodes, capacity).and(make_room(&mut free, capacity)).and(lengthen(
            &mut records,
            capacity,
            HeapRecord::EMPTY,
        ))?;
        let (heap, counters) = (Heap::new(records), Counters::default());
        Ok(Self {
            roots: Vec::new(),
            stamp: 0,
            nodes,
            free,
            heap,
            capacity,
            untraced: START,
            is_growing: false,
            next: None,
            edges_read: 0,
            status: Status::Pending,
            nearest: (0.0, START),
            counters,
        })
    }

    pub fn nodes(&self) -> usize {
        self.capacity
    }

    #[inline]
    pub fn fit(&mut self, mesh: &NavMesh) -> Result<(), MeshError> {
        lengthen(
            &mut self.roots,
            first_own_corner(mesh) as usize + mesh.edges.len(),
            Root::default(),
        )
    }

    pub fn start(&mut self, query: &Query) {
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.roots.fill(Root::default());
            1
        });
        self.nodes.clear();
        self.free.clear();
        self.heap.clear();
        (self.next, self.status, self.nearest, self.counters) =
            (None, Status::Pending, (f64::INFINITY, START), Counters::default());
        self.reach(query, [START, START], 0.0, query.from, || 0.0);
    }

    /// Goes on until the search ends or `budget` expansions have been counted. Returns the status, and
    /// the count, which a long last expansion may take beyond the budget.
    pub fn step(
        &mut self,
        view: AgentView<'_>,
        query: &Query,
        goal_polygons: &Marks,
        budget: u32,
    ) -> (Status, u64) {
        let mut used = 0;
        while self.status.is_pending() && used < budget.into() {
            used += 1;
            let Some(node) = self.next.take().or_else(|| self.pop()) else {
                self.status = Status::Unreachable;
                break;
            };
            let root = self.roots[node.root as usize];
            let mut expansion =
                Expansion { search: self, view, query, goal_polygons, number: node.root, root };
            if node.edge != NONE {
                expansion.expand_interval(node);
            } else if node.root == GOAL {
                self.status = Status::Found;
            } else if root.is_waiting {
                expansion.expand_root();
                self.roots[node.root as usize].is_waiting = false;
            }
            self.counters.expanded += 1;
            used += u64::from(core::mem::take(&mut self.edges_read) / EDGES_PER_UNIT);
        }
        self.counters.peak_open = self.nodes.len() as u32;
        (self.status, used)
    }

    /// The length of the best way found to one of the mesh's corners.
    pub fn distance_to(&self, corner: usize) -> Option<f64> {
        Some(self.roots[FIRST_CORNER as usize + corner])
            .filter(|root| root.stamp == self.stamp)
            .map(|root| root.g)
    }

    /// Begins to trace the path to the goal, or until that is found, to the nearest root.
    pub fn begin_trace(&mut self) {
        self.untraced = if self.status.is_found() { GOAL } else { self.nearest.1 };
    }

    /// Adds to the path's bends while there is credit, and returns whether the path is whole.
    pub fn trace(&mut self, mesh: &NavMesh, bends: &mut Vec<Bend>, meter: &mut Meter) -> bool {
        while meter.has_credit() {
            meter.spend(prices::TRACED_BEND);
            let number = self.untraced;
            let root = &self.roots[number as usize];
            match number
                .checked_sub(first_way(mesh))
                .and_then(|way| mesh.links.ways.get(way as usize))
            {
                Some(way) => bends.extend([Bend::by_link(way), Bend::new(way.from)]),
                None => bends.push(Bend::new((root.polygon, root.at))),
            }
            if number == START {
                bends.reverse();
                return true;
            }
            self.untraced = root.parent;
        }
        false
    }

    /// Opens a root, if `g` is the lowest cost at which it has been reached so far. `least` gives a
    /// lower bound on the distance from the root to the goal, which may beat the straight line.
    #[inline(always)]
    fn reach(
        &mut self,
        query: &Query,
        [number, parent]: [u32; 2],
        g: f64,
        (polygon, at): (u32, Plan),
        least: impl Fn() -> f32,
    ) {
        let root = &mut self.roots[number as usize];
        // Ways that differ only by rounding tie.
        if root.stamp == self.stamp && g >= root.g * (1.0 - 1e-13) {
            return;
        }
        self.counters.peak_nodes += u32::from(root.stamp != self.stamp);
        *root = Root { g, at, parent, polygon, stamp: self.stamp, is_waiting: true };
        let rest = (query.to.1 - at).length();
        if rest < self.nearest.0 {
            self.nearest = (rest, number);
        }
        let by_links = query.shortcuts.least_from(|| (at - query.to.1).rough(), rest);
        self.push(
            Interval { root: number, edge: NONE, right: Plan::ZERO, left: Plan::ZERO },
            g + greater(least().into(), by_links),
            rest,
        );
    }

    #[inline(always)]
    fn push(&mut self, node: Interval, f: f64, rest: f64) {
        let slot = match self.free.pop() {
            Some(slot) => slot,
            None if self.nodes.len() == self.capacity && !self.grow() => {
                return self.status = Status::OutOfNodes;
            }
            None => {
                self.nodes.push(node);
                self.nodes.len() as u32 - 1
            }
        };
        self.nodes[slot as usize] = node;
        let capped = |cost: f32| if cost < f32::MAX { cost } else { f32::MAX };
        let [f, h] = [f, rest].map(|cost| FloatCost::new(capped(cost as f32)).unwrap_or_default());
        if self.heap.push(Entry { slot, f, h, label: 0 }, None).is_err() {
            self.status = Status::OutOfNodes;
        }
    }

    /// Returns whether there is now room for more nodes.
    #[cold]
    fn grow(&mut self) -> bool {
        let capacity = 2 * self.capacity + 16;
        let has_grown = self.is_growing
            && make_room(&mut self.nodes, capacity).is_ok()
            && make_room(&mut self.free, capacity).is_ok()
            && lengthen(self.heap.records_mut(), capacity, HeapRecord::EMPTY).is_ok();
        self.capacity = if has_grown { capacity } else { self.capacity };
        has_grown
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Interval> {
        let slot = self.heap.pop()?.slot;
        self.free.push(slot);
        Some(self.nodes[slot as usize])
    }
}

#[inline(always)]
fn first_way(mesh: &NavMesh) -> u32 {
    FIRST_CORNER + mesh.corners.len() as u32
}

#[inline(always)]
fn first_own_corner(mesh: &NavMesh) -> u32 {
    first_way(mesh) + mesh.links.ways.len() as u32
}
