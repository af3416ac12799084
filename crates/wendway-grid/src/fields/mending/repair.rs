//! Repairing the costs to a goal after edges have changed, as in Ramalingam and Reps, "An incremental
//! algorithm for a generalization of the shortest-path problem" (1996).
//!
//! Once every cell whose edges changed has been [examined](Repair::examine), two rules hold:
//!
//! 1. A reached cell has its label as a goal, has an edge that justifies its label, or is queued for a `CHECK`.
//! 2. If an edge would lower the label of the cell that it leaves, the cell that it enters is queued to
//!    `SPREAD`.
//!
//! Cells are queued by their costs. So every label below the least key is exact, and the repair can
//! stop, or take in more edits, after any cell.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::graph::{CellGraph, Edge};
use super::labels::{CHECK, GOAL, Label, Labels, OVERFLOWED, SPREAD};
use super::queue::Queue;
use crate::GridError;
use crate::map::topology::Way;
use crate::memory::{copied, push};

#[derive(Clone, Debug, Default)]
pub(super) struct Repair {
    pub labels: Labels,
    /// The cost of each goal whose cost is not 0, by its cell.
    goal_costs: BTreeMap<u32, u32>,
    /// The edges of the cell in hand.
    edges: Vec<Edge>,
    /// The work done, in ticks, since the owner last reset this.
    pub ticks: u64,
    /// How many labels have been raised since the owner last reset this.
    pub raised: usize,
    queue: Queue,
    /// Every unreached cell that has an edge to a reached one, and perhaps other cells. Under a cost
    /// limit the list stays empty.
    overflowed: Vec<u32>,
    limit: u32,
    /// Clears the low bits of a cost, to give the least cost in its bucket.
    bucket_mask: u32,
}

/// An edge out of a cell, and the label that the edge gives that cell.
pub(super) struct BestEdge {
    pub label: Label,
    cost: u32,
    pub next: u32,
}

impl BestEdge {
    pub const NONE: Self = Self { label: Label::UNREACHED, cost: 0, next: 0 };
}

impl Repair {
    pub fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self {
            labels: self.labels.try_clone()?,
            goal_costs: self.goal_costs.clone(),
            edges: Vec::new(),
            queue: self.queue.try_clone()?,
            overflowed: copied(&self.overflowed)?,
            ..*self
        })
    }

    /// Forgets everything, and leaves the labels empty. No step may cost less than `lightest`.
    pub fn reset(&mut self, cells: usize, limit: u32, lightest: u32) -> Result<(), GridError> {
        debug_assert!(lightest >= 2, "a key's lowest bit must be free to tell the task");
        // No step joins two cells of one bucket, so the order within a bucket seldom matters.
        (self.limit, self.bucket_mask, self.raised) = (limit, u32::MAX << lightest.ilog2(), 0);
        self.queue.clear();
        self.overflowed.clear();
        self.goal_costs.clear();
        self.labels.clear();
        self.labels.reserve(cells)
    }

    /// The label that `cell` has as a goal, if the agent can stop there.
    #[inline]
    pub fn goal_label(&self, cell: u32) -> Label {
        if !self.labels.has(cell, GOAL) {
            return Label::UNREACHED;
        }
        Label::of_goal(self.goal_costs.get(&cell).copied().unwrap_or(0), self.limit)
    }

    /// Makes `cell` a goal of this `cost`, unless it is a cheaper one already. With `None`, makes it no goal.
    pub fn set_goal(
        &mut self,
        graph: &dyn CellGraph,
        cell: u32,
        cost: Option<u32>,
    ) -> Result<(), GridError> {
        let old = self.labels.has(cell, GOAL).then(|| self.goal_costs.remove(&cell).unwrap_or(0));
        let new = cost.map(|cost| cost.min(old.unwrap_or(cost)));
        self.goal_costs.extend(new.filter(|&cost| cost > 0).map(|cost| (cell, cost)));
        self.labels.mark(cell, GOAL, new.is_some());
        if new == old { Ok(()) } else { self.examine(graph, cell, 0) }
    }

    pub fn queued(&self) -> usize {
        self.queue.len()
    }

    /// Whether no work that is queued can change a label of this cost or less, or produce one.
    pub fn is_exact(&self, label: Label) -> bool {
        self.queue.least_key().is_none_or(|key| label.cost() < key & self.bucket_mask)
    }

    /// Serves the queue until it is empty, or [`ticks`](Self::ticks) reaches `until`.
    pub fn run(&mut self, graph: &dyn CellGraph, until: u64) -> Result<(), GridError> {
        while self.ticks < until {
            let Some((key, cell)) = self.queue.pop() else { break };
            self.ticks += 2;
            let (task, label) = (if key & 1 == 0 { CHECK } else { SPREAD }, self.labels.get(cell));
            // An entry is outdated if its cell has changed bucket, or has already been served.
            if key != self.key(label, task) || !self.labels.mark(cell, task, false) {
                continue;
            }
            match task {
                CHECK => self.examine(graph, cell, key)?,
                _ => self.spread(graph, cell, label)?,
            }
        }
        Ok(())
    }

    /// Restores both rules for the edges out of `cell`. Costs below `exact_below` must be exact.
    pub fn examine(
        &mut self,
        graph: &dyn CellGraph,
        cell: u32,
        exact_below: u32,
    ) -> Result<(), GridError> {
        self.ticks += graph.list(cell, Way::Out, &mut self.edges)?;
        let as_goal =
            Some(self.goal_label(cell)).filter(|it| it.is_reached() && graph.can_stop(cell));
        let as_goal = as_goal.unwrap_or(Label::UNREACHED);
        let (old, mut best) = (self.labels.get(cell), as_goal);
        if as_goal != Label::GOAL {
            let mut edge = BestEdge::NONE;
            self.edges.iter().for_each(|&other| self.offer(other, &mut edge));
            best = best.min(edge.label);
            if !best.is_reached() && self.has_edge_to_reached() {
                self.note_overflow(cell)?;
            }
        }
        if best <= old {
            return if best < old { self.relabel(cell, best) } else { Ok(()) };
        }

        // The label was too low. A neighbour whose cost is not yet exact may owe that cost to this very
        // cell, so it offers its label only when its own turn comes.
        self.raised += 1;
        best = as_goal;
        for at in 0..self.edges.len() {
            let (next, cost) = self.edges[at];
            let label = self.labels.get(next);
            if label.cost() < exact_below {
                let offer = label.extended(cost, self.limit);
                if !offer.is_reached() {
                    self.note_overflow(cell)?;
                }
                best = best.min(offer);
            } else if label.is_reached() {
                self.enqueue(next, label, SPREAD)?;
            }
        }
        self.relabel(cell, best)?;
        self.ticks += graph.list(cell, Way::In, &mut self.edges)?;
        for at in 0..self.edges.len() {
            let (previous, cost) = self.edges[at];
            let label = self.labels.get(previous);
            if label.is_reached() && label >= old.extended(cost, self.limit) {
                self.enqueue(previous, label, CHECK)?;
            }
        }
        Ok(())
    }

    /// Makes `edge` the `best` edge out of a cell, if it gives the cell the least label so far.
    ///
    /// Ties go to the cheapest edge, and then to the last offered, which on a square grid is a straight
    /// step. The same preference in every cell gives long straight runs.
    #[inline]
    pub fn offer(&self, (next, cost): Edge, best: &mut BestEdge) {
        let label = self.labels.get(next).extended(cost, self.limit);
        if (label, cost) <= (best.label, best.cost) {
            *best = BestEdge { label, cost, next };
        }
    }

    /// False if [`has_overflowed`](Self::has_overflowed) is sure to be false.
    pub fn may_have_overflowed(&self) -> bool {
        !self.overflowed.is_empty()
    }

    /// Whether some cell is unreached only because its cost is too great to count.
    pub fn has_overflowed(&mut self, graph: &dyn CellGraph) -> Result<bool, GridError> {
        debug_assert!(self.queued() == 0, "the repair must be complete");
        while let Some(&cell) = self.overflowed.last() {
            graph.list(cell, Way::Out, &mut self.edges)?;
            if !self.labels.get(cell).is_reached() && self.has_edge_to_reached() {
                return Ok(true);
            }
            self.labels.mark(cell, OVERFLOWED, false);
            self.overflowed.pop();
        }
        Ok(false)
    }

    fn has_edge_to_reached(&self) -> bool {
        self.edges.iter().any(|&(next, _)| self.labels.get(next).is_reached())
    }

    /// Offers the `label` of `cell` to each cell that leads to it, as Dijkstra's algorithm does.
    #[inline]
    fn spread(&mut self, graph: &dyn CellGraph, cell: u32, label: Label) -> Result<(), GridError> {
        self.ticks += graph.list(cell, Way::In, &mut self.edges)?;
        for at in 0..self.edges.len() {
            let (previous, cost) = self.edges[at];
            // Most offers lose on cost alone.
            if label.cost().saturating_add(cost) > self.labels.cost(previous) {
                continue;
            }
            let offer = label.extended(cost, self.limit);
            if offer < self.labels.get(previous) {
                self.relabel(previous, offer)?;
            } else if !offer.is_reached() {
                self.note_overflow(previous)?;
            }
        }
        Ok(())
    }

    /// Gives `cell` a label that needs no check, and queues the cell to spread it.
    fn relabel(&mut self, cell: u32, label: Label) -> Result<(), GridError> {
        let is_same_bucket = self.key(self.labels.get(cell), SPREAD) == self.key(label, SPREAD);
        let keeps_entry = is_same_bucket && label.is_reached();
        self.labels.mark(cell, if keeps_entry { CHECK } else { CHECK | SPREAD }, false);
        self.labels.set(cell, label)?;
        if label.is_reached() { self.enqueue(cell, label, SPREAD) } else { Ok(()) }
    }

    #[inline]
    fn enqueue(&mut self, cell: u32, label: Label, task: u8) -> Result<(), GridError> {
        let is_new = self.labels.mark(cell, task, true);
        if is_new { self.queue.push(self.key(label, task), cell) } else { Ok(()) }
    }

    /// Within a bucket every check comes before any spreading, so that a label that is too low is
    /// never spread.
    #[inline]
    fn key(&self, label: Label, task: u8) -> u32 {
        label.cost() & self.bucket_mask | u32::from(task == SPREAD)
    }

    /// Notes that a way from `cell` was too dear. Under a cost limit, that is just beyond the limit.
    #[cold]
    fn note_overflow(&mut self, cell: u32) -> Result<(), GridError> {
        let is_new = self.limit == u32::MAX && self.labels.mark(cell, OVERFLOWED, true);
        if is_new { push(&mut self.overflowed, cell) } else { Ok(()) }
    }
}
