//! Pruned labelling (Akiba, Iwata and Yoshida, 2013). Dijkstra's algorithm runs from each hub in
//! turn, and is pruned at every node that is *covered*: one whose cost the labels of earlier hubs
//! already give.

use alloc::vec::Vec;

use super::{Lane, Skip};
use crate::index::dijkstra::Dijkstra;
use crate::index::{Allowance, Labeller, NONE, Network, Pace, Refusal, Way};

/// The build is given up once the average label is longer than this. Such labels take too long to
/// build, however much memory there is.
const MOST_HUBS_PER_NODE: usize = 300;

/// The bytes reserved for each entry's share of the packed labels, so that a build whose result
/// will not fit is given up sooner.
const PACKED_BYTES: usize = 16;

// Prices, in ticks.
/// Settling one node, which reads its label.
const SETTLED_NODE: u64 = 200;
/// Adding one entry to a label.
const ENTRY: u64 = 60;

/// One hub in one node's label.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<L> {
    /// The hub's index in the order of hubs.
    pub rank: u32,
    pub cost: L,
    /// The next node towards the hub, or the hub itself.
    pub next: u32,
}

/// Labels that are still being built. Each label's entries are sorted by rank.
pub(super) struct Labelling<'a, L: Lane> {
    network: &'a Network<L::Cost>,
    can_skip: &'a dyn Skip,
    /// Each node's label of costs to hubs, and each node's label of costs from hubs. The second
    /// list is empty if the graph is symmetric.
    pub sides: [Vec<Vec<Entry<L>>>; 2],
    /// The nodes that have been made hubs, in that order.
    pub order: Vec<u32>,
    /// Each node's index in `order`, or [`NONE`] if it is not yet a hub.
    pub ranks: Vec<u32>,
    entry_count: usize,
    dijkstra: Dijkstra<L::Cost>,
    /// During a pruned search, the costs in the label of the search's root, indexed by the hub's
    /// rank.
    root_costs: Vec<L>,
    /// The nodes that the last pruned search expanded, with their costs. Each comes after its
    /// parent.
    uncovered: Vec<(u32, L)>,
}

impl<'a, L: Lane> Labelling<'a, L> {
    pub fn new(
        network: &'a Network<L::Cost>,
        can_skip: &'a dyn Skip,
        allowance: &mut Allowance,
    ) -> Result<Self, Refusal> {
        let nodes = network.node_count();
        let inwards = if network.is_symmetric() { 0 } else { nodes };
        Ok(Self {
            network,
            can_skip,
            sides: [allowance.filled(Vec::new(), nodes)?, allowance.filled(Vec::new(), inwards)?],
            order: allowance.list(nodes)?,
            ranks: allowance.filled(NONE, nodes)?,
            entry_count: 0,
            dijkstra: Dijkstra::new(nodes, allowance)?,
            root_costs: allowance.filled(L::ABSENT, nodes)?,
            uncovered: allowance.list(nodes)?,
        })
    }

    /// The bytes that [`add_hub`](Labeller::add_hub) has taken from the allowance for the packed
    /// labels.
    pub fn bytes_reserved_for_packing(&self) -> u64 {
        (PACKED_BYTES * self.entry_count) as u64
    }

    /// The index in `sides` of the labels that a search from a hub in this direction adds to.
    fn side_reached(&self, way: Way) -> usize {
        usize::from(way == Way::Out && !self.network.is_symmetric())
    }

    /// Runs Dijkstra's algorithm from `root`, pruned at covered nodes, and fills `uncovered`.
    async fn pruned_search(
        &mut self,
        root: u32,
        way: Way,
        pace: &mut Pace<'_>,
    ) -> Result<(), Refusal> {
        let own_side = self.side_reached(if way == Way::Out { Way::In } else { Way::Out });
        let (own, labels) =
            (&self.sides[own_side][root as usize], &self.sides[self.side_reached(way)]);
        let Self { root_costs, uncovered, ranks, .. } = self;
        own.iter().for_each(|entry| root_costs[entry.rank as usize] = entry.cost);
        uncovered.clear();
        let mut all_fit = true;
        let settle = |node: u32, cost| {
            let Some(cost) = L::of(cost) else {
                all_fit = false;
                return false;
            };
            // Read the label backwards, since the latest hubs are the nearest to the node and so
            // the likeliest to be on its path.
            let mut entries = labels[node as usize].iter().rev();
            let is_covered = ranks[node as usize] != NONE
                || node != root
                    && entries.any(|entry| root_costs[entry.rank as usize] + entry.cost <= cost);
            uncovered.extend((!is_covered).then_some((node, cost)));
            !is_covered
        };
        let is_whole =
            self.dijkstra.run((self.network, way), &[root], (pace, SETTLED_NODE), settle).await;
        own.iter().for_each(|entry| root_costs[entry.rank as usize] = L::ABSENT);
        if all_fit && is_whole { Ok(()) } else { Err(Refusal::TooLarge) }
    }
}

impl<L: Lane> Labeller for Labelling<'_, L> {
    fn node_count(&self) -> usize {
        self.ranks.len()
    }

    fn hub_count(&self) -> usize {
        self.order.len()
    }

    fn is_hub(&self, node: u32) -> bool {
        self.ranks[node as usize] != NONE
    }

    async fn add_hub(
        &mut self,
        hub: u32,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<(), Refusal> {
        let (rank, nodes) = (self.order.len() as u32, self.ranks.len());
        let ways = &[Way::Out, Way::In][..if self.network.is_symmetric() { 1 } else { 2 }];
        for &way in ways {
            self.pruned_search(hub, way, pace).await?;
            let side = self.side_reached(way);
            for &(node, cost) in &self.uncovered {
                let (labels, mut next) = (&mut self.sides[side], self.dijkstra.parent(node));
                // Pass over the nodes that a path can leave out. A node's ancestors were labelled
                // before it, so the last entry in their labels is for this hub.
                while next != hub
                    && let Some(&Entry { next: beyond, .. }) = labels[next as usize].last()
                    && (self.can_skip)([node, next, beyond])
                {
                    next = beyond;
                }
                debug_assert!(
                    next == hub
                        || labels[next as usize].last().is_some_and(|entry| entry.rank == rank),
                    "the next node towards a hub must already list that hub"
                );
                allowance.push(&mut labels[node as usize], Entry { rank, cost, next })?;
                pace.spend(ENTRY).await;
            }
            self.entry_count += self.uncovered.len();
            allowance.spend(PACKED_BYTES * self.uncovered.len())?;
        }
        if self.entry_count / ways.len() / nodes > MOST_HUBS_PER_NODE {
            return Err(Refusal::TooLarge);
        }
        self.ranks[hub as usize] = rank;
        self.order.push(hub);
        Ok(())
    }

    async fn grow_tree(&mut self, root: u32, pace: &mut Pace<'_>) -> Result<usize, Refusal> {
        self.pruned_search(root, Way::Out, pace).await.map(|()| self.uncovered.len())
    }

    fn branch(&self, number: usize) -> (u32, u32) {
        let (node, _) = self.uncovered[number];
        (node, self.dijkstra.parent(node))
    }
}
