//! Laying finished labels out in blocks.

use alloc::vec::Vec;

use super::labelling::{Entry, Labelling};
use super::{BlockCosts, LANES, Labels, Lane, NextHops, PackedLabels};
use crate::index::{Allowance, NONE, Refusal};

pub(super) fn pack<L: Lane>(
    labelling: Labelling<'_, L>,
    mut allowance: Allowance,
) -> Result<Labels<L>, Refusal> {
    let (positions, group_count) = assign_lanes(&labelling, &mut allowance)?;
    let [out, into] = &labelling.sides;
    let mut pack = |labels| pack_side(labels, &positions, group_count, &mut allowance);
    let (out, into) = (pack(out)?, (!into.is_empty()).then(|| pack(into)).transpose()?);
    Ok(Labels { out, into, group_count, order: labelling.order })
}

/// Gives each hub a lane in a group. Returns the hubs' positions (the group times [`LANES`], plus
/// the lane) indexed by rank, and the number of groups.
///
/// A label that lists a hub tends also to list the latest hubs in that hub's own label. So a hub
/// joins the group of one of those, if any has a free lane.
fn assign_lanes<L: Lane>(
    labelling: &Labelling<'_, L>,
    allowance: &mut Allowance,
) -> Result<(Vec<u32>, usize), Refusal> {
    let nodes = labelling.order.len();
    let mut positions = allowance.list(nodes)?;
    let mut sizes: Vec<u8> = allowance.list(nodes)?;
    for &hub in &labelling.order {
        let earlier = labelling.sides[0][hub as usize].iter().rev().skip(1);
        let mut groups = earlier.map(|entry| positions[entry.rank as usize] as usize / LANES);
        let group =
            groups.find(|&group: &usize| usize::from(sizes[group]) < LANES).unwrap_or_else(|| {
                sizes.push(0);
                sizes.len() - 1
            });
        positions.push((group * LANES) as u32 + u32::from(sizes[group]));
        sizes[group] += 1;
    }
    Ok((positions, sizes.len()))
}

/// Packs every node's label for one direction.
fn pack_side<L: Lane>(
    labels: &[Vec<Entry<L>>],
    positions: &[u32],
    group_count: usize,
    allowance: &mut Allowance,
) -> Result<PackedLabels<L>, Refusal> {
    let group_of = |entry: &Entry<L>| positions[entry.rank as usize] / LANES as u32;
    let (mut starts, mut groups) = (allowance.list(labels.len() + 1)?, Vec::new());
    let mut last_node_in_group = allowance.filled(NONE, group_count)?;
    starts.push(0);
    for (node, label) in (0..).zip(labels) {
        for group in label.iter().map(group_of) {
            if core::mem::replace(&mut last_node_in_group[group as usize], node) != node {
                allowance.push(&mut groups, group)?;
            }
        }
        groups[starts[node as usize] as usize..].sort_unstable();
        starts.push(groups.len() as u32);
    }
    allowance.trim(&mut groups)?;

    let costs = allowance.filled(BlockCosts::ABSENT, groups.len())?;
    let next_hops = allowance.filled(NextHops { node: NONE, next: [NONE; LANES] }, groups.len())?;
    let mut side = PackedLabels { starts, groups, costs, next_hops };
    for (node, label) in (0..).zip(labels) {
        for entry in label {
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
