//! Pruned labelling of the ports. Dijkstra's algorithm runs from each hub in turn along taut paths alone, and stops at
//! earlier hubs, and wherever their labels give a shorter way.
//!
//! Rounding cannot tell which of two nearly equal paths is the shorter, and only the shorter is sure to stay taut
//! further on. So a path is dropped only if another is clearly shorter, and nearly equal paths go on as one.

use alloc::vec::Vec;

use wendway_core::internal::{Entry as Open, OpenList};
use wendway_core::{Heap, HeapRecord};
use wendway_graph::internal::{Allowance, Labeller, Pace, Refusal, Way};

use super::join_lists;
use super::junctions::Junctions;
use super::visibility::Leg;
use crate::geometry::angle::Angle;
use crate::geometry::plan::NONE;
use crate::labels::{Entry, Hop, Side};

/// Lengths that differ by less than this part are nearly equal.
const TIE: f64 = 1e-12;
/// The same for a sum of the labels' rounded lengths.
const ROUGH_TIE: f32 = 1e-6;
/// Only links can make a path longer than this. A tie would then be wider than a step of the lattice.
const LONGEST: f64 = 0.5 / TIE;
/// The build is given up once the average label is longer than this, since it would take too long.
const MOST_HUBS_PER_PORT: usize = 400;

// Prices, in ticks.
/// Settling one port, besides reading its junction's labels and its legs.
const PORT: u64 = 120;
/// Following one leg.
const LEG: u64 = 6;

/// The best way that a search has found to one port.
#[derive(Clone, Copy)]
struct Visit {
    cost: f64,
    /// The least lean of the ways that are nearly as short.
    lean: Angle,
    /// The port at which the way arrived at the junction before, or [`NONE`] at the root.
    parent: u32,
    by_link: bool,
    is_settled: bool,
    /// The port's place in the tree, unless it has been pruned.
    place: u32,
}

impl Visit {
    const UNSEEN: Self = Self {
        cost: f64::INFINITY,
        lean: 0,
        parent: NONE,
        by_link: false,
        is_settled: false,
        place: NONE,
    };
}

/// Where the hops of one port's subtree go.
#[derive(Clone, Copy)]
struct Subtree {
    size: u32,
    /// The size of the largest child's subtree, and that child's place in the tree.
    largest: (u32, u32),
    /// The port's own hop, and the first that is free for its other children.
    hop: u32,
    free: u32,
}

pub(super) struct Labelling<'a> {
    junctions: &'a Junctions,
    legs: Vec<Vec<Leg>>,
    /// For each port its entries, each with its first hop: to hubs, and then from hubs if there are links.
    sides: Vec<Vec<Vec<(Entry, u32)>>>,
    hops: Vec<Hop>,
    order: Vec<u32>,
    is_hub: Vec<bool>,
    // The fields below are the memory of one search.
    /// The costs in the root's labels, by the hub's rank.
    root_costs: Vec<f32>,
    visits: Vec<Visit>,
    open: Heap<u64, Vec<HeapRecord<u64>>>,
    reached: Vec<u32>,
    /// The ports that were not pruned, each after its parent.
    tree: Vec<u32>,
    subtrees: Vec<Subtree>,
}

impl<'a> Labelling<'a> {
    pub async fn new(
        junctions: &'a Junctions,
        legs: Vec<Vec<Leg>>,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        let (count, ports, mut sides) = (junctions.all.len(), legs.len(), Vec::new());
        for _ in 0..1 + usize::from(!junctions.link_costs.is_empty()) {
            sides.push(pace.filled(allowance, Vec::new(), ports).await?);
        }
        Ok(Self {
            junctions,
            legs,
            sides,
            hops: Vec::new(),
            order: allowance.list(count)?,
            is_hub: allowance.filled(false, count)?,
            root_costs: allowance.filled(f32::INFINITY, count)?,
            visits: pace.filled(allowance, Visit::UNSEEN, ports).await?,
            open: Heap::new(pace.filled(allowance, HeapRecord::EMPTY, ports).await?),
            reached: allowance.list(ports)?,
            tree: allowance.list(ports)?,
            subtrees: allowance.list(ports)?,
        })
    }

    /// The finished labels, their hops, and the order of the hubs.
    pub async fn finish(
        mut self,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<(Vec<Side>, Vec<Hop>, Vec<u32>), Refusal> {
        for legs in self.legs {
            allowance.free(legs);
            pace.spend(PORT / 2).await;
        }
        pace.trim(allowance, &mut self.hops).await?;
        let mut sides = Vec::new();
        for mut labels in self.sides {
            for label in &mut labels {
                label.sort_unstable_by_key(|it| it.0.key);
                pace.spend(PORT + 20 * label.len() as u64).await;
            }
            let mut first_hops = allowance.list(labels.iter().map(Vec::len).sum())?;
            let split = |&(entry, hop): &(Entry, u32)| {
                first_hops.push(hop);
                entry
            };
            let labels = join_lists(&mut labels, split, allowance, pace).await?;
            sides.push(Side { labels, first_hops });
        }
        Ok((sides, self.hops, self.order))
    }

    /// In a larger index, less is in the cache.
    fn port_price(&self) -> u64 {
        PORT * (1 + self.hops.len() as u64 / 150_000).min(4)
    }

    /// The side whose labels a search from a hub adds to, and then the other.
    fn sides_of(&self, way: Way) -> [usize; 2] {
        let from_hubs = self.sides.len() - 1;
        if way == Way::Out { [from_hubs, 0] } else { [0, from_hubs] }
    }

    /// The entries of both of a junction's ports.
    fn entries(labels: &[Vec<(Entry, u32)>], junction: u32) -> impl Iterator<Item = Entry> {
        labels[2 * junction as usize..][..2].iter().flatten().map(|it| it.0)
    }

    /// Fills the tree with the paths out of `root`, or into it.
    async fn search(&mut self, root: u32, way: Way, pace: &mut Pace<'_>) -> Result<(), Refusal> {
        let [side, own_side] = self.sides_of(way);
        self.reached.drain(..).for_each(|port| self.visits[port as usize] = Visit::UNSEEN);
        self.tree.clear();
        for entry in Self::entries(&self.sides[own_side], root) {
            self.root_costs[entry.rank()] = self.root_costs[entry.rank()].min(entry.cost);
        }
        for port in
            2 * root..=2 * root + u32::from(self.junctions.all[root as usize].walls.is_some())
        {
            self.reach(port, Visit { cost: 0.0, ..Visit::UNSEEN });
        }
        while let Some(open) = self.open.pop() {
            let (port, mut ticks) = (open.slot, self.port_price());
            self.visits[port as usize].is_settled = true;
            if self.visits[port as usize].cost > LONGEST {
                return Err(Refusal::TooLarge);
            } else if port / 2 == root || !self.is_covered(port, side) {
                ticks += LEG * self.expand(port, way);
            }
            pace.spend(ticks + 2 * self.sides[side][port as usize].len() as u64).await;
        }
        for entry in Self::entries(&self.sides[own_side], root) {
            self.root_costs[entry.rank()] = f32::INFINITY;
        }
        Ok(())
    }

    /// Whether a port's junction is a hub, or there is clearly a shorter way to it.
    #[inline]
    fn is_covered(&self, port: u32, side: usize) -> bool {
        let cost = self.visits[port as usize].cost;
        let rough = cost as f32 * (1.0 - ROUGH_TIE);
        self.is_hub[port as usize / 2]
            || self.visits[port as usize ^ 1].cost < cost * (1.0 - TIE)
            || Self::entries(&self.sides[side], port / 2)
                .any(|entry| self.root_costs[entry.rank()] + entry.cost < rough)
    }

    /// Adds a port to the tree and goes on from its junction. Returns how many legs were followed.
    #[inline]
    fn expand(&mut self, port: u32, way: Way) -> u64 {
        let (junction, Visit { cost, lean, .. }) = (port / 2, self.visits[port as usize]);
        self.visits[port as usize].place = self.tree.len() as u32;
        self.tree.push(port);
        let onwards = Visit { parent: port, ..Visit::UNSEEN };
        if let Some(price) = self.junctions.link_costs.get(junction as usize / 2)
            && (junction & 1 == 0) == (way == Way::Out)
        {
            self.reach(2 * (junction ^ 1), Visit { cost: cost + price, by_link: true, ..onwards });
        }
        let (most_lean, mut count) = (self.junctions.all[junction as usize].most_lean(lean), 0);
        while let Some(&Leg { to, leans, length }) = self.legs[port as usize ^ 1].get(count)
            && leans[0] <= most_lean
        {
            self.reach(to, Visit { cost: cost + length, lean: leans[1], ..onwards });
            count += 1;
        }
        count as u64
    }

    #[inline(always)]
    fn reach(&mut self, port: u32, new: Visit) {
        let old = &mut self.visits[port as usize];
        if old.is_settled || new.cost > old.cost * (1.0 + TIE) {
            return;
        }
        let lean =
            if old.cost <= new.cost * (1.0 + TIE) { old.lean.min(new.lean) } else { new.lean };
        if new.cost < old.cost {
            // The bits of floats that are not negative are in the same order as the floats.
            let known = old.cost.is_finite().then_some(old.cost.to_bits());
            self.reached.extend(known.is_none().then_some(port));
            let pushed =
                self.open.push(Open { slot: port, f: new.cost.to_bits(), h: 0, label: 0 }, known);
            debug_assert!(pushed.is_ok(), "the heap has a record for every port");
            *old = new;
        }
        old.lean = lean;
    }

    /// The place in the tree of the parent of the port at this place, unless that is the root's.
    fn parent_of(&self, place: usize) -> Option<usize> {
        let parent = self.visits[self.tree[place] as usize].parent;
        self.visits.get(parent as usize).map(|parent| parent.place as usize)
    }

    /// Adds an entry and a hop for each port of the tree. A port's largest child has the very next hop, so that
    /// reading a path seldom waits for memory.
    async fn add_entries(
        &mut self,
        side: usize,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<(), Refusal> {
        let mut free = self.hops.len() as u32;
        self.subtrees.clear();
        self.subtrees
            .resize(self.tree.len(), Subtree { size: 1, largest: (0, NONE), hop: 0, free: 0 });
        for place in (0..self.tree.len()).rev() {
            allowance.push(&mut self.hops, Hop::new(0, false, NONE))?;
            if let Some(parent) = self.parent_of(place) {
                let size = self.subtrees[place].size;
                let parent = &mut self.subtrees[parent];
                (parent.size, parent.largest) =
                    (parent.size + size, parent.largest.max((size, place as u32)));
            }
            pace.spend(PORT / 6).await;
        }
        for place in 0..self.tree.len() {
            let (Subtree { size, largest, .. }, port) = (self.subtrees[place], self.tree[place]);
            let parent = self.parent_of(place).map(|parent| &mut self.subtrees[parent]);
            let next = parent.as_ref().map_or(NONE, |parent| parent.hop);
            let take = |free: &mut u32| core::mem::replace(free, *free + size);
            let hop = match parent {
                Some(parent) if parent.largest.1 == place as u32 => next + 1,
                Some(parent) => take(&mut parent.free),
                None => take(&mut free),
            };
            self.subtrees[place] = Subtree { size, largest, hop, free: hop + 1 + largest.0 };
            let Visit { cost, lean, by_link, .. } = self.visits[port as usize];
            self.hops[hop as usize] = Hop::new(port / 2, by_link, next);
            let entry = Entry { key: Entry::key(lean, self.order.len() as u32), cost: cost as f32 };
            allowance.push(&mut self.sides[side][port as usize], (entry, hop))?;
            pace.spend(self.port_price() / 2).await;
        }
        Ok(())
    }
}

impl Labeller for Labelling<'_> {
    fn node_count(&self) -> usize {
        self.is_hub.len()
    }

    fn hub_count(&self) -> usize {
        self.order.len()
    }

    fn is_hub(&self, node: u32) -> bool {
        self.is_hub[node as usize]
    }

    async fn add_hub(
        &mut self,
        hub: u32,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<(), Refusal> {
        for &way in &[Way::Out, Way::In][..self.sides.len()] {
            self.search(hub, way, pace).await?;
            self.add_entries(self.sides_of(way)[0], allowance, pace).await?;
        }
        self.is_hub[hub as usize] = true;
        self.order.push(hub);
        let is_short = self.hops.len() / self.sides.len() / self.legs.len() <= MOST_HUBS_PER_PORT;
        if is_short { Ok(()) } else { Err(Refusal::TooLarge) }
    }

    async fn grow_tree(&mut self, root: u32, pace: &mut Pace<'_>) -> Result<usize, Refusal> {
        self.search(root, Way::Out, pace).await?;
        // A junction that was reached by both ports counts once.
        self.tree.retain(|&port| {
            self.visits[port as usize].place < self.visits[port as usize ^ 1].place
        });
        Ok(self.tree.len())
    }

    fn branch(&self, number: usize) -> (u32, u32) {
        let (port, parent) = (self.tree[number], self.visits[self.tree[number] as usize].parent);
        (port / 2, if parent == NONE { port / 2 } else { parent / 2 })
    }
}
