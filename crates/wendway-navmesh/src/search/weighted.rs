//! A path at any angle over ground of several weights.
//!
//! No exact method is practical, so this is A* over a few points on each edge (Steiner points). As in Theta*, a
//! point's *label* does not come straight from the point before, but from an *anchor*: the path's last bend, with
//! the *window* of the edge that can be seen from there. So the points only sample the ways, and the path need
//! not pass through them. Across ground of one weight it goes straight on, and at a border it bends wherever in
//! the window [Snell's law](snell) says. The path that is found is pulled taut, and then [polished](polish).

mod expansion;
mod polish;
mod snell;
mod trace;

use alloc::vec::Vec;

use wendway_core::internal::{Entry, Meter, OpenList};
use wendway_core::{Counters, FloatCost, Heap, HeapRecord, Status};

use self::expansion::Expansion;
use self::trace::Tracer;
use super::memory::{Marks, lengthen, make_room};
use super::prices;
use super::query::{Bend, Query};
use crate::geometry::plan::{Loose, distance};
use crate::mesh::{AgentView, NONE};
use crate::{MeshError, NavMesh};

/// The labels of the start and the goal. The others are numbered as they are needed.
const START: u32 = 0;
const GOAL: u32 = 1;

/// The points on each half-edge: some spread evenly from end to end, and then those nearest to the query's ends.
const EVEN_POINTS: usize = 5;
const POINTS: usize = EVEN_POINTS + 2;

/// A point may cost more than the best way through its edge. So the search goes on until the points that are left
/// cost this share more than the goal.
const PATIENCE: f64 = 0.03;

/// The best way that is known to one point.
#[derive(Clone, Copy, Debug)]
struct Label {
    /// The cost at the point, as a length on the lattice.
    g: f64,
    anchor: Loose,
    /// The cost at the anchor.
    anchor_g: f64,
    /// The shares of the edge between which the anchor can be seen.
    window: [f32; 2],
    /// The weight of the ground from the anchor to the edge.
    weight: f32,
    parent: u32,
    site: Whereabouts,
    /// The label's rank in the open list, while it is there.
    f: Option<FloatCost>,
    is_closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Whereabouts {
    /// The start or the goal.
    End,
    /// A point of the half-edge by which the path enters a polygon.
    Edge(u32),
    /// The end of the directed link with this number.
    Link(u32),
}

/// The first label of a half-edge or a link, which is valid in the search with this stamp.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    stamp: u32,
    first: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Weighted {
    labels: Vec<Label>,
    /// One for each half-edge, and then one for each directed link.
    blocks: Vec<Block>,
    stamp: u32,
    heap: Heap<FloatCost, Vec<HeapRecord<FloatCost>>>,
    status: Status,
    /// The label nearest to the goal, and its distance.
    nearest: (f64, u32),
    tracer: Tracer,
    pub counters: Counters,
}

impl Label {
    const UNREACHED: Self = Self {
        g: f64::INFINITY,
        anchor: [0.0; 2],
        anchor_g: 0.0,
        window: [0.0, 1.0],
        weight: 0.0,
        parent: NONE,
        site: Whereabouts::End,
        f: None,
        is_closed: false,
    };
}

impl Default for Weighted {
    fn default() -> Self {
        Self {
            labels: Vec::new(),
            blocks: Vec::new(),
            stamp: 0,
            heap: Heap::new(Vec::new()),
            status: Status::Pending,
            nearest: (0.0, START),
            tracer: Tracer::default(),
            counters: Counters::default(),
        }
    }
}

impl Weighted {
    /// Makes room for a search of a part of the mesh. A wider search takes more as it goes.
    pub fn fit(&mut self, mesh: &NavMesh) -> Result<(), MeshError> {
        lengthen(&mut self.blocks, mesh.edges.len() + mesh.links.ways.len(), Block::default())?;
        self.tracer.fit(mesh).and(self.make_room((POINTS * mesh.edges.len()).clamp(2, 4096)))
    }

    pub fn start(&mut self, query: &Query) {
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.blocks.fill(Block::default());
            1
        });
        self.labels.clear();
        self.labels.extend([Label::UNREACHED; 2]);
        self.heap.clear();
        (self.status, self.nearest, self.counters) =
            (Status::Pending, (f64::INFINITY, START), Counters::default());
        let anchor = query.from.1.loose();
        self.open(query, START, anchor, Label { g: 0.0, anchor, ..Label::UNREACHED });
    }

    /// Goes on until the search ends or the credit does.
    pub fn step(
        &mut self,
        view: AgentView<'_>,
        query: &Query,
        goal_polygons: &Marks,
        meter: &mut Meter,
    ) -> Status {
        while self.status.is_pending() && meter.has_credit() {
            match self.heap.pop().map(|popped| popped.slot) {
                None => self.status = Status::Unreachable,
                Some(GOAL) => self.status = Status::Found,
                Some(number) => {
                    let label = &mut self.labels[number as usize];
                    (label.f, label.is_closed) = (None, true);
                    let label = *label;
                    let points =
                        Expansion { search: self, view, query, goal_polygons, number, label }.run();
                    meter.spend(
                        prices::POPPED_LABEL
                            + points * (prices::WEIGHED_POINT + query.shortcuts.price()),
                    );
                    self.counters.expanded += u64::from(points > 0);
                }
            }
        }
        self.counters.peak_nodes = self.labels.len() as u32;
        self.status
    }

    /// Begins to trace the path to the goal, or until that is found, to the nearest point.
    pub fn begin_trace(&mut self) {
        self.tracer.begin(if self.status.is_found() { GOAL } else { self.nearest.1 });
    }

    /// Adds to the path's bends while there is credit, and returns whether the path is whole.
    pub fn trace(
        &mut self,
        view: AgentView<'_>,
        query: &Query,
        bends: &mut Vec<Bend>,
        meter: &mut Meter,
    ) -> bool {
        self.tracer.trace(view, query, &self.labels, bends, meter)
    }

    /// The first label of a half-edge, or of a link's end, if the search has come there.
    #[inline]
    fn find_block(&self, block: usize) -> Option<u32> {
        Some(self.blocks[block]).filter(|block| block.stamp == self.stamp).map(|block| block.first)
    }

    /// Like [`find_block`](Self::find_block), but makes `count` labels if there are none and memory allows.
    #[inline]
    fn block(&mut self, block: usize, count: usize) -> Option<u32> {
        self.find_block(block).or_else(|| {
            let first = self.labels.len();
            if self.make_room(first + count).is_err() {
                self.status = Status::OutOfNodes;
                return None;
            }
            self.labels.resize(first + count, Label::UNREACHED);
            self.blocks[block] = Block { stamp: self.stamp, first: first as u32 };
            Some(first as u32)
        })
    }

    #[inline]
    fn make_room(&mut self, labels: usize) -> Result<(), MeshError> {
        if labels <= self.heap.records_mut().len() {
            return Ok(());
        } else if labels >= 1 << 30 {
            return Err(MeshError::OutOfMemory);
        }
        make_room(&mut self.labels, 2 * labels)?;
        lengthen(self.heap.records_mut(), 2 * labels, HeapRecord::EMPTY)
    }

    /// Gives the point `at` a label that is better than the one it has.
    #[inline]
    fn open(&mut self, query: &Query, number: u32, at: Loose, label: Label) {
        let goal = query.to.1.loose();
        let rest = distance(at, goal);
        let least =
            query.shortcuts.least_from(|| [0, 1].map(|axis| (at[axis] - goal[axis]) as f32), rest);
        let patience = if number == GOAL { 1.0 + PATIENCE } else { 1.0 };
        let [f, h] = [(label.g + least * query.lightest) * patience, rest]
            .map(|cost| FloatCost::new((cost as f32).min(f32::MAX)).unwrap_or_default());
        let old =
            core::mem::replace(&mut self.labels[number as usize], Label { f: Some(f), ..label });
        if self.heap.push(Entry { slot: number, f, h, label: 0 }, old.f).is_err() {
            self.status = Status::OutOfNodes;
        }
        if rest < self.nearest.0 {
            self.nearest = (rest, number);
        }
    }
}
