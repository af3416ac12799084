//! Laying finished labels out in blocks.

use alloc::vec::Vec;

use super::labelling::{Entry, Labelling};
use super::{BlockCosts, LANES, Labels, Lane, NextHops, PackedLabels};
use crate::index::{Allowance, NONE, Pace, Refusal};

/// The price of placing one entry, in ticks.
const ENTRY: u64 = 40;

pub(super) async fn pack<L: Lane>(
    mut labelling: Labelling<'_, L>,
    mut allowance: Allowance,
    pace: &mut Pace<'_>,
) -> Result<Labels<L>, Refusal> {
    let (positions, group_count) = assign_lanes(&labelling, &mut allowance, pace).await?;
    let [out, into] = &mut labelling.sides;
    let out = pack_side(out, &positions, group_count, &mut allowance, pace).await?;
    let into = match into.is_empty() {
        true => None,
        false => Some(pack_side(into, &positions, group_count, &mut allowance, pace).await?),
    };
    Ok(Labels { out, into, group_count, order: labelling.order })
}

/// Gives each hub a lane in a group. Returns the hubs' positions (the group times [`LANES`], plus
/// the lane) indexed by rank, and the number of groups.
///
/// A label that lists a hub tends also to list the latest hubs in that hub's own label. So a hub
/// joins the group of one of those, if any has a free lane.
async fn assign_lanes<L: Lane>(
    labelling: &Labelling<'_, L>,
    allowance: &mut Allowance,
    pace: &mut Pace<'_>,
) -> Result<(Vec<u32>, usize), Refusal> {
    let nodes = labelling.order.len();
    let mut positions = allowance.list(nodes)?;
    let mut sizes: Vec<u8> = allowance.list(nodes)?;
    for &hub in &labelling.order {
        let earlier = labelling.sides[0][hub as usize].iter().rev().skip(1);
        let group = earlier
            .map(|entry| positions[entry.rank as usize] as usize / LANES)
            .find(|&group: &usize| usize::from(sizes[group]) < LANES)
            .unwrap_or_else(|| {
                sizes.push(0);
                sizes.len() - 1
            });
        positions.push((group * LANES) as u32 + u32::from(sizes[group]));
        sizes[group] += 1;
        pace.spend(5 * ENTRY).await;
    }
    Ok((positions, sizes.len()))
}

/// Packs every node's label for one direction, and frees the unpacked ones.
async fn pack_side<L: Lane>(
    labels: &mut [Vec<Entry<L>>],
    positions: &[u32],
    group_count: usize,
    allowance: &mut Allowance,
    pace: &mut Pace<'_>,
) -> Result<PackedLabels<L>, Refusal> {
    let group_of = |entry: &Entry<L>| positions[entry.rank as usize] / LANES as u32;
    let (mut starts, mut groups) = (allowance.list(labels.len() + 1)?, Vec::new());
    let mut last_node_in_group = allowance.filled(NONE, group_count)?;
    starts.push(0);
    for (node, label) in (0..).zip(&*labels) {
        for group in label.iter().map(group_of) {
            if core::mem::replace(&mut last_node_in_group[group as usize], node) != node {
                allowance.push(&mut groups, group)?;
            }
        }
        groups[starts[node as usize] as usize..].sort_unstable();
        starts.push(groups.len() as u32);
        pace.spend(ENTRY / 4 * (1 + label.len() as u64)).await;
    }
    pace.trim(allowance, &mut groups).await?;

    let costs = pace.filled(allowance, BlockCosts::ABSENT, groups.len()).await?;
    let next_hops =
        pace.filled(allowance, NextHops { node: NONE, next: [NONE; LANES] }, groups.len()).await?;
    let mut side = PackedLabels { starts, groups, costs, next_hops };
    for (node, label) in (0..).zip(labels) {
        pace.spend(ENTRY * (1 + label.len() as u64)).await;
        for entry in &core::mem::take(label) {
            let [block, next] = [node, entry.next].map(|node| {
                let blocks = side.blocks(node);
                blocks.start + side.groups[blocks].partition_point(|&group| group < group_of(entry))
            });
            debug_assert!(
                side.groups.get(next) == Some(&group_of(entry)),
                "the next node towards a hub must have a block for the hub's group"
            );
            let lane = positions[entry.rank as usize] as usize % LANES;
            (side.costs[block].0[lane], side.next_hops[block].node) = (entry.cost, node);
            side.next_hops[block].next[lane] = if next == block { NONE } else { next as u32 };
        }
    }
    Ok(side)
}
