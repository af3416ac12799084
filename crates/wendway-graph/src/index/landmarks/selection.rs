//! Where landmarks go: at the tip of the branch of a tree of cheapest paths that those so far know least about
//! (Goldberg and Werneck's *avoid*, 2005).
//!
//! Parts of the graph that no edge joins each get a landmark of their own, and share a lane.

use alloc::vec::Vec;

use wendway_core::internal::{Fingerprint, OpenList};

use super::Walkable;
use crate::index::flood::Flood;
use crate::index::{Allowance, NONE, Refusal, Way};

#[derive(Debug)]
pub(super) struct Siting {
    /// Each node's part, or [`NONE`] if it has no edges.
    parts: Vec<u32>,
    /// By part: the roots, and then the landmarks that they led to.
    sites: Vec<u32>,
    earlier_sites: Vec<u32>,
    /// The nodes of the trees, parents first.
    order: Vec<u32>,
    /// By how much the bounds fall short in each branch, or minus infinity if it has a landmark.
    shortfalls: Vec<f32>,
    worst_children: Vec<u32>,
}

impl Siting {
    pub fn new(graph: Walkable<'_>, allowance: &mut Allowance) -> Result<Self, Refusal> {
        let mut parts = allowance.filled(NONE, graph.nodes)?;
        let count = number_parts(graph, &mut parts);
        Ok(Self {
            parts,
            sites: allowance.filled(NONE, count)?,
            earlier_sites: allowance.list(count * super::COUNT)?,
            order: allowance.list(graph.nodes)?,
            shortfalls: allowance.filled(0.0, graph.nodes)?,
            worst_children: allowance.filled(NONE, graph.nodes)?,
        })
    }

    /// A new landmark for each part. `bound` gives what is known so far of the cost between two nodes.
    pub fn next(
        &mut self,
        graph: Walkable<'_>,
        flood: &mut Flood<u32, impl OpenList<Cost = u32>>,
        bound: impl Fn(u32, u32) -> u32,
    ) -> &[u32] {
        self.pick_roots();
        let Self { parts, sites, earlier_sites, order, shortfalls, worst_children } = self;
        order.clear();
        shortfalls.fill(0.0);
        worst_children.fill(NONE);
        flood.run((graph, Way::Out), sites.iter().copied(), |node, cost| {
            let shortfall = cost.saturating_sub(bound(sites[parts[node as usize] as usize], node));
            if core::mem::replace(&mut shortfalls[node as usize], shortfall as f32 + 1.0) == 0.0 {
                order.push(node);
            }
            true
        });
        earlier_sites.iter().for_each(|&site| shortfalls[site as usize] = f32::NEG_INFINITY);

        for &node in order.iter().rev() {
            let (parent, shortfall) = (flood.parent(node) as usize, shortfalls[node as usize]);
            if parent != node as usize {
                shortfalls[parent] += shortfall;
                if shortfalls
                    .get(worst_children[parent] as usize)
                    .is_none_or(|&worst| shortfall > worst)
                {
                    worst_children[parent] = node;
                }
            }
        }
        for &node in &*order {
            let site = &mut sites[parts[node as usize] as usize];
            if shortfalls[node as usize] > shortfalls[*site as usize] {
                *site = node;
            }
        }
        for site in &mut *sites {
            while worst_children[*site as usize] != NONE {
                *site = worst_children[*site as usize];
            }
        }
        earlier_sites.extend_from_slice(sites);
        sites
    }

    /// As if at random, but the same on every run.
    fn pick_roots(&mut self) {
        let lot = |node: u32| {
            let mut hash = Fingerprint::default();
            hash.toggle(&[self.earlier_sites.len() as u64, node.into()]);
            hash.0
        };
        self.sites.fill(NONE);
        for (node, &part) in (0..).zip(&self.parts) {
            if let Some(root) = self.sites.get_mut(part as usize)
                && (*root == NONE || lot(node) < lot(*root))
            {
                *root = node;
            }
        }
    }
}

/// Gives each node that has an edge the number of its part, and returns how many parts there are.
fn number_parts(graph: Walkable<'_>, parts: &mut [u32]) -> usize {
    // At first each node points to a lower one of its part, or to itself.
    for node in 0..graph.nodes as u32 {
        (graph.edges)(node, Way::Out, &mut |other, _| {
            let [a, b] = [node, other].map(|node| lowest(parts, node));
            parts[a.max(b) as usize] = a.min(b);
        });
    }
    let mut count = 0;
    for node in 0..graph.nodes {
        parts[node] = match parts[node] {
            NONE => continue,
            lower if lower as usize != node => parts[lower as usize],
            _ => count,
        };
        count = count.max(parts[node] + 1);
    }
    count as usize
}

fn lowest(links: &mut [u32], mut node: u32) -> u32 {
    links[node as usize] = links[node as usize].min(node);
    while links[node as usize] != node {
        links[node as usize] = links[links[node as usize] as usize];
        node = links[node as usize];
    }
    node
}
