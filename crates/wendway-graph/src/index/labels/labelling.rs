//! Pruned labelling (Akiba, Iwata and Yoshida, 2013): each hub in turn floods the graph, but only as far as
//! earlier hubs do not already give its costs.

use alloc::vec::Vec;

use super::{Lane, Skip};
use crate::index::flood::Flood;
use crate::index::{Allowance, NONE, Network, Progress, Refusal, Way};

/// Labels this long on average take too long to build, whatever memory there is.
const MOST_HUBS_PER_NODE: usize = 300;

/// Set aside for each entry's place in the packed labels, so that labels which will not fit are given up sooner.
const PACKED_BYTES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<L> {
    /// The hub's place in the order.
    pub rank: u32,
    pub cost: L,
    /// The next node towards the hub, or the hub itself.
    pub next: u32,
}

/// Labels that are still growing. Each is in order of rank.
pub(super) struct Draft<'a, L: Lane> {
    network: &'a Network<L::Cost>,
    can_skip: Skip<'a>,
    /// To hubs and, unless they are the same, from hubs.
    pub sides: [Vec<Vec<Entry<L>>>; 2],
    pub order: Vec<u32>,
    /// Each node's place in the order, or [`NONE`].
    pub ranks: Vec<u32>,
    entry_count: usize,
    flood: Flood<L::Cost>,
    /// By rank: the costs in the label of a flood's root.
    known: Vec<L>,
    /// The nodes that the last flood went on from, each after its parent.
    uncovered: Vec<(u32, L)>,
}

impl<'a, L: Lane> Draft<'a, L> {
    pub fn new(
        network: &'a Network<L::Cost>,
        can_skip: Skip<'a>,
        allowance: &mut Allowance,
    ) -> Result<Self, Refusal> {
        let nodes = network.node_count();
        let inwards = if network.is_symmetric() { 0 } else { nodes };
        // As on a 64-bit processor, so that the same labels fit on every platform.
        allowance.spend((nodes + inwards).saturating_mul(24 - size_of::<Vec<Entry<L>>>()))?;
        Ok(Self {
            network,
            can_skip,
            sides: [allowance.filled(Vec::new(), nodes)?, allowance.filled(Vec::new(), inwards)?],
            order: allowance.list(nodes)?,
            ranks: allowance.filled(NONE, nodes)?,
            entry_count: 0,
            flood: Flood::new(nodes, allowance)?,
            known: allowance.filled(L::ABSENT, nodes)?,
            uncovered: allowance.list(nodes)?,
        })
    }

    /// Does nothing with a node that is a hub already, or does not exist.
    pub fn add_hub(
        &mut self,
        hub: u32,
        allowance: &mut Allowance,
        progress: Progress<'_>,
    ) -> Result<(), Refusal> {
        let (rank, nodes) = (self.order.len() as u32, self.ranks.len());
        if self.ranks.get(hub as usize) != Some(&NONE) {
            return Ok(());
        }
        let ways = &[Way::Out, Way::In][..if self.network.is_symmetric() { 1 } else { 2 }];
        for &way in ways {
            self.explore(hub, way)?;
            let side = self.side_reached(way);
            for &(node, cost) in &self.uncovered {
                let (labels, mut next) = (&mut self.sides[side], self.flood.parent(node));
                // The parent came first, so its last entry is for this hub.
                while next != hub
                    && let Some(&Entry { next: beyond, .. }) = labels[next as usize].last()
                    && (self.can_skip)([node, next, beyond])
                {
                    next = beyond;
                }
                allowance.push(&mut labels[node as usize], Entry { rank, cost, next })?;
            }
            self.entry_count += self.uncovered.len();
            allowance.spend(PACKED_BYTES * self.uncovered.len())?;
        }
        if self.entry_count / ways.len() / nodes > MOST_HUBS_PER_NODE {
            return Err(Refusal::TooLarge);
        }
        self.ranks[hub as usize] = rank;
        self.order.push(hub);
        if rank.is_power_of_two() {
            // Each doubling of the hubs is about as much work as the last.
            progress(rank.ilog2() as f32 / (nodes.ilog2() + 1) as f32);
        }
        Ok(())
    }

    /// The memory that has been set aside for packing.
    pub fn deposit(&self) -> u64 {
        (PACKED_BYTES * self.entry_count) as u64
    }

    /// The tree of the cheapest paths from `root` that pass no hub yet, as nodes and their parents.
    pub fn tree(&mut self, root: u32) -> Result<impl Iterator<Item = (u32, u32)>, Refusal> {
        self.explore(root, Way::Out)?;
        Ok(self.uncovered.iter().map(|&(node, _)| (node, self.flood.parent(node))))
    }

    /// The side whose labels a flood this way writes to.
    fn side_reached(&self, way: Way) -> usize {
        usize::from(way == Way::Out && !self.network.is_symmetric())
    }

    fn explore(&mut self, root: u32, way: Way) -> Result<(), Refusal> {
        let own_side = self.side_reached(if way == Way::Out { Way::In } else { Way::Out });
        let (own, labels) =
            (&self.sides[own_side][root as usize], &self.sides[self.side_reached(way)]);
        let Self { known, uncovered, ranks, .. } = self;
        own.iter().for_each(|entry| known[entry.rank as usize] = entry.cost);
        uncovered.clear();
        let mut all_fit = true;
        all_fit &= self.flood.run((self.network, way), [root], |node, cost| {
            let Some(cost) = L::of(cost) else {
                all_fit = false;
                return false;
            };
            // The latest hubs are the nearest, and the likeliest to be on the way.
            let mut entries = labels[node as usize].iter().rev();
            let is_covered = ranks[node as usize] != NONE
                || node != root
                    && entries.any(|entry| known[entry.rank as usize] + entry.cost <= cost);
            uncovered.extend((!is_covered).then_some((node, cost)));
            !is_covered
        });
        own.iter().for_each(|entry| known[entry.rank as usize] = L::ABSENT);
        if all_fit { Ok(()) } else { Err(Refusal::TooLarge) }
    }
}
