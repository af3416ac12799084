//! Hub labels: each node has a *label* that lists its costs to a few other nodes, its *hubs*. The
//! labels of any two nodes share a hub that is on a cheapest path between them (Abraham, Delling,
//! Goldberg and Werneck, 2011).
//!
//! Hubs that tend to be listed together form a *group*. A label is stored as a few *blocks*, each
//! of which has a vector lane for every hub of one group. A query can then combine two blocks with
//! vector instructions.

mod labelling;
mod packing;

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::{Add, Range};

use wendway_core::{Cost, FloatCost};

use self::labelling::Labelling;
use super::{Allowance, NONE, Network, Pace, Refusal, Shareable, add_hubs, bytes_of};

/// The most hubs in a group, and so the number of lanes in a block.
const LANES: usize = 8;

/// Says whether a path through three consecutive nodes, in either direction, may be reported
/// without the middle node.
pub trait Skip: Fn([u32; 3]) -> bool + Shareable {}

impl<T: Fn([u32; 3]) -> bool + Shareable> Skip for T {}

/// A cost as it is stored in a lane: a type that every processor's vector instructions can add and
/// compare.
pub trait Lane: Copy + Debug + PartialOrd + Add<Output = Self> {
    /// The cost type that this lane type stands for.
    type Cost: Cost;
    /// The value that means there is no path. The sum of two of these does not overflow.
    const ABSENT: Self;

    /// Converts a cost. Returns `None` if the cost is so high that four such costs could add up to
    /// [`ABSENT`](Self::ABSENT).
    fn of(cost: Self::Cost) -> Option<Self>;

    /// The lesser of two values. Unlike `f32::min`, this compiles to one instruction.
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if self < other { self } else { other }
    }
}

impl Lane for i32 {
    type Cost = u32;
    const ABSENT: Self = Self::MAX / 2;

    #[inline(always)]
    fn of(cost: u32) -> Option<Self> {
        (cost < Self::ABSENT as u32 / 4).then_some(cost as Self)
    }
}

impl Lane for f32 {
    type Cost = FloatCost;
    const ABSENT: Self = Self::INFINITY;

    #[inline(always)]
    fn of(cost: FloatCost) -> Option<Self> {
        Some(cost.get()).filter(|&cost| cost < Self::MAX / 4.0)
    }
}

/// A block's cost to each hub of its group.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
struct BlockCosts<L>([L; LANES]);

impl<L: Lane> BlockCosts<L> {
    const ABSENT: Self = Self([L::ABSENT; LANES]);

    #[inline(always)]
    fn zip(&self, other: &Self, each: impl Fn(L, L) -> L) -> Self {
        Self(core::array::from_fn(|lane| each(self.0[lane], other.0[lane])))
    }
}

/// What a block keeps for tracing the paths to its hubs.
#[derive(Clone, Copy, Debug)]
struct NextHops {
    /// The node whose label the block belongs to.
    node: u32,
    /// For each lane, the block of the next node towards the hub, or [`NONE`] at the hub.
    next: [u32; LANES],
}

/// Every node's label for one direction: to hubs, or from hubs. `groups`, `costs` and `next_hops`
/// are indexed by block.
#[derive(Clone, Debug)]
struct PackedLabels<L> {
    /// The index of each node's first block, and finally the number of blocks.
    starts: Vec<u32>,
    groups: Vec<u32>,
    costs: Vec<BlockCosts<L>>,
    next_hops: Vec<NextHops>,
}

impl<L: Lane> PackedLabels<L> {
    #[inline(always)]
    fn blocks(&self, node: u32) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    /// The group and the costs of each block in a node's label.
    #[inline(always)]
    fn label(&self, node: u32) -> impl Iterator<Item = (usize, &BlockCosts<L>)> {
        let groups = self.groups[self.blocks(node)].iter().map(|&group| group as usize);
        groups.zip(&self.costs[self.blocks(node)])
    }

    /// The nodes on the path from a block's node to the hub in `lane`, both included. `block` moves on
    /// with each node, and ends as [`NONE`].
    #[inline]
    fn to_hub(&self, block: &mut u32, lane: usize) -> impl Iterator<Item = u32> {
        core::iter::from_fn(move || {
            let next_hops = self.next_hops.get(*block as usize)?;
            *block = next_hops.next[lane % LANES];
            Some(next_hops.node)
        })
    }

    fn memory_bytes(&self) -> usize {
        bytes_of(&self.starts)
            + bytes_of(&self.groups)
            + bytes_of(&self.costs)
            + bytes_of(&self.next_hops)
    }
}

/// The scratch memory of a query: a block of costs for each group. Between queries every lane is
/// [`ABSENT`](Lane::ABSENT).
#[derive(Clone, Debug)]
pub struct Table<L>(Vec<BlockCosts<L>>);

impl<L> Default for Table<L> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<L: Lane> Table<L> {
    /// Grows the table to suit `labels`. This must be called before they are queried.
    #[inline]
    pub fn fit(&mut self, labels: &Labels<L>) -> Result<(), TryReserveError> {
        if self.0.len() < labels.group_count {
            self.0.try_reserve_exact(labels.group_count - self.0.len())?;
            self.0.resize(labels.group_count, BlockCosts::ABSENT);
        }
        Ok(())
    }
}

/// The hub at which the two halves of a cheapest path meet.
#[derive(Clone, Copy, Debug)]
pub struct Meeting<L> {
    /// The path's cost, including the costs of starting at its source and ending at its target.
    pub cost: L,
    /// The blocks that hold the hub, in the labels of the path's first node and of its last. Unpacking
    /// moves them along the path.
    blocks: [u32; 2],
    /// The hub's lane in both blocks.
    lane: usize,
    /// Where the hub goes in the list of nodes, once the half after it has been unpacked.
    hub: usize,
}

/// The hub labels of a graph.
#[derive(Clone, Debug)]
pub struct Labels<L> {
    /// The costs to hubs.
    out: PackedLabels<L>,
    /// The costs from hubs, or `None` if they are the same as the costs to hubs.
    into: Option<PackedLabels<L>>,
    group_count: usize,
    order: Vec<u32>,
}

impl<L: Lane> Labels<L> {
    /// Builds the labels. The nodes of `first` become hubs before any others.
    pub async fn new(
        network: &Network<L::Cost>,
        first: &[u32],
        can_skip: &dyn Skip,
        mut allowance: Allowance,
        pace: Pace<'_>,
    ) -> Result<Self, Refusal> {
        let mut labelling = Labelling::new(network, can_skip, &mut allowance)?;
        add_hubs(&mut labelling, first, &mut allowance, &mut pace.part(0.0, 0.9)).await?;
        allowance.0 += labelling.bytes_reserved_for_packing();
        packing::pack(labelling, allowance, &mut pace.part(0.9, 1.0)).await
    }

    /// Every node, the most important hub first.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// Finds the cheapest path from any of `sources` to any of `targets`. Each comes with an extra
    /// cost for starting or ending there, which must be a result of [`Lane::of`].
    #[inline]
    pub fn meet(
        &self,
        Table(table): &mut Table<L>,
        sources: &[(u32, L)],
        targets: &[(u32, L)],
    ) -> Option<Meeting<L>> {
        debug_assert!(table.len() >= self.group_count, "the table must be fitted to these labels");
        let into = self.in_labels();
        spread(&self.out, sources, table);
        let best = gather(into, targets, table).and_then(|(target, total, cost)| {
            let blocks = into.blocks(target).zip(into.label(target));
            blocks.into_iter().find_map(|(block, (group, costs))| {
                let totals = costs.zip(&table[group], L::add).0;
                let lane = totals.iter().position(|&other| other == total)?;
                Some((block, group, lane, table[group].0[lane], cost))
            })
        });

        let (last, hub_group, lane, half, cost) =
            best.unwrap_or((0, usize::MAX, 0, L::ABSENT, L::ABSENT));
        // One pass over the sources' labels both resets the table and finds the path's first block.
        let mut first = NONE;
        for &(source, extra) in sources {
            for (block, (group, costs)) in self.out.blocks(source).zip(self.out.label(source)) {
                table[group] = BlockCosts::ABSENT;
                if (group == hub_group) & (costs.0[lane % LANES] + extra == half) {
                    first = block as u32;
                }
            }
        }
        debug_assert!(best.is_none() || first != NONE, "some source must list the hub");
        best.map(|_| Meeting { cost, blocks: [first, last as u32], lane, hub: 0 })
    }

    /// The first and the last node of a path that has yet to be unpacked.
    #[inline]
    pub fn ends(&self, Meeting { blocks: [first, last], .. }: &Meeting<L>) -> [u32; 2] {
        [(&self.out, first), (self.in_labels(), last)]
            .map(|(side, &block)| side.next_hops[block as usize].node)
    }

    /// Adds up to `most` nodes from each half of a path to `nodes`, and returns whether those were the
    /// last. The added nodes then run from the path's end to its start.
    #[inline]
    pub fn unpack<N>(
        &self,
        Meeting { blocks: [first, last], lane, hub, .. }: &mut Meeting<L>,
        most: usize,
        nodes: &mut Vec<N>,
        convert: impl Fn(u32) -> N,
    ) -> bool {
        if *last != NONE {
            nodes.extend(self.in_labels().to_hub(last, *lane).take(most).map(&convert));
            if *last != NONE {
                return false;
            }
            // The first half lists the hub again.
            nodes.pop();
            *hub = nodes.len();
        }
        nodes.extend(self.out.to_hub(first, *lane).take(most).map(convert));
        if *first == NONE {
            nodes[*hub..].reverse();
        }
        *first == NONE
    }

    /// The bytes of heap memory that this holds.
    pub fn memory_bytes(&self) -> usize {
        let sides = self.into.iter().chain([&self.out]);
        sides.map(PackedLabels::memory_bytes).sum::<usize>() + bytes_of(&self.order)
    }

    #[inline(always)]
    fn in_labels(&self) -> &PackedLabels<L> {
        self.into.as_ref().unwrap_or(&self.out)
    }
}

/// Writes into `table` the least cost from any of `sources` to each hub in their labels.
#[inline(never)] // So that `cargo xtask vectors` can find it.
fn spread<L: Lane>(side: &PackedLabels<L>, sources: &[(u32, L)], table: &mut [BlockCosts<L>]) {
    for &(source, extra) in sources {
        for (group, costs) in side.label(source) {
            table[group] = table[group].zip(costs, |known, cost| known.least(cost + extra));
        }
    }
}

/// Finds the target that is cheapest to reach through the hubs in `table`. Returns that target, the
/// cost of reaching it, and that cost plus the target's extra cost.
#[inline(never)]
fn gather<L: Lane>(
    side: &PackedLabels<L>,
    targets: &[(u32, L)],
    table: &[BlockCosts<L>],
) -> Option<(u32, L, L)> {
    let mut best = (NONE, L::ABSENT, L::ABSENT);
    for &(target, extra) in targets {
        let totals = side.label(target).fold(BlockCosts::ABSENT, |least, (group, costs)| {
            least.zip(&costs.zip(&table[group], L::add), L::least)
        });
        let total = totals.0.into_iter().fold(L::ABSENT, L::least);
        best = core::hint::select_unpredictable(
            total + extra < best.2,
            (target, total, total + extra),
            best,
        );
    }
    (best.0 != NONE).then_some(best)
}
