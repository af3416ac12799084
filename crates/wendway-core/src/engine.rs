//! The one A* loop. Every search in Wendway is this loop over some graph, goal, store and open
//! list.

use crate::cost::Ranked;
use crate::open::{Entry, Full, OpenList};
use crate::slot::Slot;
use crate::store::{Arrival, Offer, Readable, Settled, Store, Visit};
use crate::{Cost, Counters, Edges, Goal, Graph, NodeInfo, SearchError, Status};

/// A node that a path could end at, or no node. This is not an `Option`, because an idle engine
/// must be all zero bytes, and Rust does not promise that of `None`.
#[derive(Clone, Copy, Debug)]
struct Candidate<C> {
    exists: bool,
    slot: Slot,
    g: C,
}

impl<C: Cost> Candidate<C> {
    const NONE: Self = Self { exists: false, slot: 0, g: C::ZERO };
}

/// A search's progress, apart from its memory and its goal.
///
/// Each call must be given the same graph, goal, store and open list as [`start`](Self::start) was.
///
/// An open list that is not [exact](OpenList::EXACT) would give wrong answers with a store that
/// cannot reopen nodes, so that pair does not compile:
///
/// ```compile_fail,E0080
/// use wendway_core::{internal::*, *};
///
/// struct Final;
/// impl<G: Graph> Store<G> for Final {
///     const REOPENS: bool = false;
/// #   const TRACES_OPEN_NODES: bool = false;
/// #   fn clear(&mut self, _: &G) {}
/// #   fn offer(&self, _: &G, _: G::Node, _: G::Cost) -> Offer<G::Cost> { Offer::Skip }
/// #   fn record(&mut self, _: Slot, _: G::Node, _: Arrival<G::Cost>) {}
/// #   fn settle(&mut self, _: &G, _: Popped<G::Cost>, _: impl FnOnce(G::Node) -> G::Cost) -> Option<Settled<G::Node, G::Cost>> { None }
/// }
/// let (graph, mut ring) = (FixedGraph::<1, 1>::new(), BucketRing::new([BucketRecord::EMPTY], 1));
/// let _ = Engine::IDLE.clone().start(&graph, &Everywhere, &mut Final, &mut ring, []);
/// ```
#[derive(Clone, Debug)]
#[repr(C)] // Thumb reaches a byte in one instruction only near the start of a struct.
pub struct Engine<C> {
    started: bool,
    /// Whether any path was dropped because its cost did not fit the cost type.
    overflowed: bool,
    status: Status,
    /// How many nodes are open. Outdated entries in the open list are not counted.
    open_count: u32,
    /// The cheapest goal node that has been closed so far.
    best: Candidate<C>,
    /// The node that the goal ranks nearest so far, which is the end of the partial path.
    nearest: Candidate<C>,
    /// The goal's [`remoteness`](Goal::remoteness) for `nearest`.
    nearest_remoteness: u64,
    /// The graph's revision when the search started.
    revision: u64,
    counters: Counters,
}

impl<C: Cost> Engine<C> {
    /// An engine with no search started. All its bytes are zero.
    pub const IDLE: Self = Self {
        started: false,
        overflowed: false,
        status: Status::Pending,
        open_count: 0,
        best: Candidate::NONE,
        nearest: Candidate::NONE,
        nearest_remoteness: 0,
        revision: 0,
        counters: Counters { expanded: 0, peak_nodes: 0, peak_open: 0 },
    };

    /// Forgets the last search and opens `sources`, each with the cost of starting there.
    #[inline]
    pub fn start<G, T, S, O>(
        &mut self,
        graph: &G,
        goal: &T,
        store: &mut S,
        open: &mut O,
        sources: impl IntoIterator<Item = (G::Node, C)>,
    ) -> Result<(), SearchError>
    where
        G: Graph<Cost = C> + ?Sized,
        T: Goal<G>,
        S: Store<G>,
        O: OpenList<Cost = C>,
    {
        const { assert!(O::EXACT || S::REOPENS, "a loose open list needs a store that reopens") };
        // Fields are reset one by one, since assigning `IDLE` would link another routine for
        // zeroing memory on bare metal.
        (self.started, self.overflowed, self.status) = (false, false, Status::Pending);
        (self.best.exists, self.nearest.exists, self.nearest_remoteness) = (false, false, u64::MAX);
        (self.open_count, self.counters, self.revision) =
            (0, Counters::default(), graph.revision());
        if !goal.is_valid(graph) {
            return Err(SearchError::InvalidNode);
        }
        store.clear(graph);
        open.clear();
        let mut expander = Expander::new(self, graph, goal, store, open, 0_u32);
        for (node, g) in sources {
            if !graph.contains(node) || !expander.store.admits(graph, node) {
                return Err(SearchError::InvalidNode);
            }
            expander.relax(node, g, None, 0);
        }
        self.counters.peak_open = self.open_count;
        self.started = true;
        Ok(())
    }

    /// Takes nodes from the open list until the search ends or `budget` is spent.
    ///
    /// An expansion is never split, so the budget cannot change the order of anything.
    #[inline]
    pub fn step<G, T, S, O>(
        &mut self,
        graph: &G,
        goal: &T,
        store: &mut S,
        open: &mut O,
        budget: u32,
    ) -> Result<Status, SearchError>
    where
        G: Graph<Cost = C> + ?Sized,
        T: Goal<G>,
        S: Store<G>,
        O: OpenList<Cost = C>,
    {
        self.check(graph)?;
        Expander::new(self, graph, goal, store, open, budget).run();
        Ok(self.status)
    }

    /// Like [`step`](Self::step), and also returns how much of the budget was used. That is more than
    /// `budget` if the last expansion was charged more than was left.
    #[inline(always)]
    pub fn step_counting<G, T, S, O>(
        &mut self,
        graph: &G,
        goal: &T,
        store: &mut S,
        open: &mut O,
        budget: u32,
    ) -> Result<(Status, u64), SearchError>
    where
        G: Graph<Cost = C> + ?Sized,
        T: Goal<G>,
        S: Store<G>,
        O: OpenList<Cost = C>,
    {
        self.check(graph)?;
        let mut expander = Expander::new(self, graph, goal, store, open, i64::from(budget));
        expander.run();
        let used = i64::from(budget).abs_diff(expander.budget);
        Ok((self.status, used))
    }

    /// Ends a search that the caller knows cannot succeed.
    #[inline]
    pub fn give_up(&mut self) {
        self.status = Status::Unreachable;
    }

    /// Checks that a search was started, and that `graph` has the same revision as it had then.
    #[inline]
    pub fn check(&self, graph: &(impl Graph + ?Sized)) -> Result<(), SearchError> {
        if !self.started {
            Err(SearchError::NotStarted)
        } else if graph.revision() != self.revision {
            Err(SearchError::MapChanged)
        } else {
            Ok(())
        }
    }

    /// The search's status, if one was started.
    #[inline]
    pub fn status(&self) -> Option<Status> {
        self.started.then_some(self.status)
    }

    /// The slot of the goal node and the path's cost, once the path is found.
    #[inline]
    pub fn found(&self) -> Option<(Slot, C)> {
        self.status.is_found().then_some((self.best.slot, self.best.g))
    }

    /// The slot of the goal node once it is found, and until then of the node that the goal ranks
    /// nearest.
    #[inline]
    pub fn nearest(&self) -> Option<Slot> {
        let end = if self.status.is_found() { self.best } else { self.nearest };
        end.exists.then_some(end.slot)
    }

    /// What the search knows about `node`, or `None` if the node has not been reached.
    pub fn inspect<G: Graph<Cost = C> + ?Sized>(
        &self,
        graph: &G,
        goal: &impl Goal<G>,
        store: &impl Readable<G>,
        node: G::Node,
    ) -> Result<Option<NodeInfo<G::Node, C>>, SearchError> {
        self.check(graph)?;
        if !graph.contains(node) {
            return Err(SearchError::InvalidNode);
        }
        Ok(store.find(graph, node).and_then(|slot| {
            let Visit { arrival: Arrival { g, parent, label }, closed, .. } =
                store.visit(graph, slot)?;
            let parent =
                store.visit(graph, parent).filter(|_| parent != slot).map(|visit| visit.node);
            let h = goal.estimate(graph, node);
            Some(NodeInfo { g, h, f: g.checked_add(h)?, parent, via: label, closed })
        }))
    }

    /// The work and memory used so far.
    #[inline]
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Makes a node the end of the partial path, if it ranks nearer than the present end, or ranks
    /// the same and is cheaper to reach.
    #[inline(always)]
    fn consider_as_nearest(&mut self, slot: Slot, g: C, remoteness: u64) {
        let Self { nearest, nearest_remoteness: least, .. } = self;
        if remoteness <= *least && (remoteness < *least || g < nearest.g || !nearest.exists) {
            (*least, *nearest) = (remoteness, Candidate { exists: true, slot, g });
        }
    }

    /// `consider_as_nearest` as a real call. Inlined into the loop, that function makes the
    /// compiler copy the engine's fields to the stack, which small processors have little of.
    #[inline(never)]
    fn consider_as_nearest_out_of_line(&mut self, slot: Slot, g: C, remoteness: u64) {
        self.consider_as_nearest(slot, g, remoteness);
    }

    /// The status to end with when the open list is empty.
    fn status_when_exhausted(&self) -> Status {
        if self.best.exists {
            Status::Found
        } else if self.overflowed {
            Status::CostOverflow
        } else {
            Status::Unreachable
        }
    }
}

/// What is left of a step's budget. A `u32` stops at zero, and suits small processors. An `i64` goes
/// on below zero, and so tells how much the last expansion overspent.
trait Budget: Copy + Default + Ord {
    fn take(&mut self, work: u32);
}

impl Budget for u32 {
    #[inline(always)]
    fn take(&mut self, work: u32) {
        *self = self.saturating_sub(work);
    }
}

impl Budget for i64 {
    #[inline(always)]
    fn take(&mut self, work: u32) {
        *self -= Self::from(work);
    }
}

/// Everything that one iteration of the loop touches. As an [`Edges`], it receives and relaxes the
/// edges of the node being expanded.
struct Expander<'a, G: Graph + ?Sized, T, S, O, B> {
    engine: &'a mut Engine<G::Cost>,
    graph: &'a G,
    goal: &'a T,
    store: &'a mut S,
    open: &'a mut O,
    budget: B,
    /// The slot of the node being expanded.
    slot: Slot,
    /// The G of the node being expanded.
    g: G::Cost,
    /// The label of the edge that reached the node being expanded.
    via: u8,
}

impl<'a, G: Graph + ?Sized, T: Goal<G>, S: Store<G>, O: OpenList<Cost = G::Cost>, B: Budget>
    Expander<'a, G, T, S, O, B>
{
    #[inline(always)]
    fn new(
        engine: &'a mut Engine<G::Cost>,
        graph: &'a G,
        goal: &'a T,
        store: &'a mut S,
        open: &'a mut O,
        budget: B,
    ) -> Self {
        Self { engine, graph, goal, store, open, budget, slot: 0, g: G::Cost::ZERO, via: 0 }
    }

    /// Expands nodes until the search ends or the budget is spent.
    #[inline(always)]
    fn run(&mut self) {
        while self.engine.status.is_pending() && self.budget > B::default() {
            self.expand_next();
        }
    }

    /// Takes one entry from the open list, and expands its node unless the entry is outdated or the
    /// node is a goal.
    #[inline(always)]
    fn expand_next(&mut self) {
        let (graph, goal) = (self.graph, self.goal);
        self.budget.take(1);
        let Some(popped) = self.open.pop() else {
            return self.engine.status = self.engine.status_when_exhausted();
        };
        let best = self.engine.best;
        // An inexact list may give out a goal node before a cheaper path to a goal is found. So the
        // search goes on, skipping entries that cannot beat the best, until none that is left can.
        if !O::EXACT && best.exists && popped.f >= best.g {
            if self.open.lower_bound() >= best.g.rank() {
                self.engine.status = Status::Found;
            }
            return;
        }
        let Some(Settled { node, g, label }) =
            self.store.settle(graph, popped, |node| goal.estimate(graph, node))
        else {
            return;
        };
        self.engine.open_count -= 1;
        if !S::TRACES_OPEN_NODES && goal.has_partial_path() {
            let remoteness =
                goal.remoteness(graph, node).unwrap_or_else(|| goal.estimate(graph, node).rank());
            self.engine.consider_as_nearest_out_of_line(popped.slot, g, remoteness);
        }
        if goal.reached(graph, node) {
            self.engine.best = Candidate { exists: true, slot: popped.slot, g };
            if O::EXACT {
                self.engine.status = Status::Found;
            }
            return;
        }
        if !goal.expands(graph, node, g) {
            return;
        }
        (self.slot, self.g, self.via) = (popped.slot, g, label);
        graph.successors(node, self);
        let Engine { counters, open_count, .. } = self.engine;
        counters.expanded += 1;
        counters.peak_open = counters.peak_open.max(*open_count);
    }

    /// Opens `node`, if `g` is the lowest cost at which it has been reached so far.
    #[inline(always)]
    fn relax(&mut self, node: G::Node, g: G::Cost, parent: Option<Slot>, label: u8) {
        let (slot, is_new, open_g) = match self.store.offer(self.graph, node, g) {
            Offer::Skip => return,
            Offer::New(slot) => (slot, true, None),
            Offer::Reopen(slot) => (slot, false, None),
            Offer::Better(slot, known) => (slot, false, Some(known)),
            Offer::Full => return self.engine.status = Status::OutOfNodes,
        };
        debug_assert!(open_g.is_none_or(|known| g < known), "a better path must cost less");
        let h = self.goal.estimate(self.graph, node);
        if !self.goal.allows(g, h) {
            return;
        }
        let Some(f) = g.checked_add(h) else {
            return self.engine.overflowed = true;
        };
        let old_f = open_g.map(|known| known.checked_add(h).unwrap_or(f));
        let entry = Entry { slot, f, h, label };
        if self.open.push(entry, old_f).is_err()
            && (O::EXACT
                || purge_and_push(self.graph, self.goal, self.store, self.open, entry).is_err())
        {
            return self.engine.status = Status::OutOfNodes;
        }
        self.store.record(slot, node, Arrival { g, parent: parent.unwrap_or(slot), label });
        self.engine.open_count += u32::from(old_f.is_none());
        self.engine.counters.peak_nodes += u32::from(is_new);
        if S::TRACES_OPEN_NODES && self.goal.has_partial_path() {
            let remoteness = self.goal.remoteness(self.graph, node).unwrap_or_else(|| h.rank());
            self.engine.consider_as_nearest(slot, g, remoteness);
        }
    }
}

impl<G: Graph + ?Sized, T: Goal<G>, S: Store<G>, O: OpenList<Cost = G::Cost>, B: Budget>
    Edges<G::Node, G::Cost> for Expander<'_, G, T, S, O, B>
{
    #[inline(always)]
    fn add_labelled(&mut self, to: G::Node, cost: G::Cost, label: u8) {
        match self.g.checked_add(cost) {
            Some(g) => self.relax(to, g, Some(self.slot), label),
            // Any path whose cost does fit the type is cheaper than this one, so the search goes
            // on.
            None => self.engine.overflowed = true,
        }
    }

    #[inline]
    fn via(&self) -> u8 {
        self.via
    }

    #[inline]
    fn charge(&mut self, work: u32) {
        self.budget.take(work);
    }
}

/// Drops the outdated entries that a full, inexact open list has kept, and pushes `entry` again.
#[cold]
#[inline(never)]
fn purge_and_push<G: Graph + ?Sized>(
    graph: &G,
    goal: &impl Goal<G>,
    store: &impl Store<G>,
    open: &mut impl OpenList<Cost = G::Cost>,
    entry: Entry<G::Cost>,
) -> Result<(), Full> {
    let current_f = |slot| {
        store.waiting(graph, slot).and_then(|(node, g)| g.checked_add(goal.estimate(graph, node)))
    };
    open.purge(|slot, f| slot != entry.slot && current_f(slot) == Some(f));
    open.push(entry, None)
}
