//! Choosing landmarks by Goldberg and Werneck's *avoid* method (2005). It grows a shortest-path
//! tree from a random root, finds the subtree where the bounds from earlier landmarks are weakest,
//! and puts the next landmark at one of that subtree's leaves.
//!
//! Each round chooses one landmark in every connected component of the graph. No path joins two
//! components, so those landmarks share a row of costs.

use alloc::vec::Vec;

use wendway_core::internal::{Fingerprint, OpenList};

use super::{NODE, Walkable};
use crate::index::dijkstra::Dijkstra;
use crate::index::{Allowance, NONE, Pace, Refusal, Way};

#[derive(Debug)]
pub(super) struct LandmarkSelector {
    /// Each node's connected component, or [`NONE`] if the node has no edges.
    components: Vec<u32>,
    /// For each component, the node being considered: first the root of its tree, and by the end of
    /// a round its new landmark.
    sites: Vec<u32>,
    earlier_landmarks: Vec<u32>,
    /// The nodes of this round's trees, each after its parent.
    order: Vec<u32>,
    /// For each node, the total by which the bounds fall short of the true costs in its subtree, or
    /// minus infinity if the subtree already has a landmark.
    shortfalls: Vec<f32>,
    /// For each node, the child with the greatest shortfall, or [`NONE`] at a leaf.
    worst_children: Vec<u32>,
}

impl LandmarkSelector {
    pub async fn new(
        graph: Walkable<'_>,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        let mut components = pace.filled(allowance, NONE, graph.nodes).await?;
        let count = number_components(graph, &mut components, pace).await;
        Ok(Self {
            components,
            sites: allowance.filled(NONE, count)?,
            earlier_landmarks: allowance.list(count * super::LANDMARK_COUNT)?,
            order: allowance.list(graph.nodes)?,
            shortfalls: pace.filled(allowance, 0.0, graph.nodes).await?,
            worst_children: pace.filled(allowance, NONE, graph.nodes).await?,
        })
    }

    /// Chooses a new landmark for each component. `bound` gives the lower bound, from the landmarks
    /// so far, on the cost between two nodes.
    pub async fn next(
        &mut self,
        graph: Walkable<'_>,
        dijkstra: &mut Dijkstra<u32, impl OpenList<Cost = u32>>,
        pace: &mut Pace<'_>,
        bound: impl Fn(u32, u32) -> u32,
    ) -> &[u32] {
        self.pick_roots(pace).await;
        let Self { components, sites, earlier_landmarks, order, shortfalls, worst_children } = self;
        order.clear();
        shortfalls.fill(0.0);
        worst_children.fill(NONE);
        dijkstra
            .run((graph, Way::Out), sites, (&mut *pace, 2 * NODE), |node, cost| {
                let shortfall =
                    cost.saturating_sub(bound(sites[components[node as usize] as usize], node));
                if core::mem::replace(&mut shortfalls[node as usize], shortfall as f32 + 1.0) == 0.0
                {
                    order.push(node);
                }
                true
            })
            .await;
        earlier_landmarks.iter().for_each(|&site| shortfalls[site as usize] = f32::NEG_INFINITY);

        for &node in order.iter().rev() {
            pace.spend(NODE / 4).await;
            let (parent, shortfall) = (dijkstra.parent(node) as usize, shortfalls[node as usize]);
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
            pace.spend(NODE / 20).await;
            let site = &mut sites[components[node as usize] as usize];
            if shortfalls[node as usize] > shortfalls[*site as usize] {
                *site = node;
            }
        }
        for site in &mut *sites {
            while worst_children[*site as usize] != NONE {
                *site = worst_children[*site as usize];
            }
        }
        earlier_landmarks.extend_from_slice(sites);
        sites
    }

    /// Picks a root in each component by hashing, which looks random but is the same on every run.
    async fn pick_roots(&mut self, pace: &mut Pace<'_>) {
        let priority = |node: u32| {
            let mut hash = Fingerprint::default();
            hash.toggle(&[self.earlier_landmarks.len() as u64, node.into()]);
            hash.0
        };
        self.sites.fill(NONE);
        for (node, &component) in (0..).zip(&self.components) {
            pace.spend(NODE / 10).await;
            if let Some(root) = self.sites.get_mut(component as usize)
                && (*root == NONE || priority(node) < priority(*root))
            {
                *root = node;
            }
        }
    }
}

/// Gives each node that has an edge the number of its connected component, ignoring the directions
/// of edges. Returns the number of components.
async fn number_components(
    graph: Walkable<'_>,
    components: &mut [u32],
    pace: &mut Pace<'_>,
) -> usize {
    // First a union-find, in which each node points to a lower node of its component, or to itself.
    for node in 0..graph.nodes as u32 {
        (graph.edges)(node, Way::Out, &mut |other, _| {
            let [a, b] = [node, other].map(|node| find_root(components, node));
            components[a.max(b) as usize] = a.min(b);
        });
        pace.spend(NODE).await;
    }
    let mut count = 0;
    for node in 0..graph.nodes {
        pace.spend(NODE / 20).await;
        components[node] = match components[node] {
            NONE => continue,
            lower if lower as usize != node => components[lower as usize],
            _ => count,
        };
        count = count.max(components[node] + 1);
    }
    count as usize
}

/// The find of union-find, with path halving. A node that is in no set yet starts one of its own.
fn find_root(parents: &mut [u32], mut node: u32) -> u32 {
    parents[node as usize] = parents[node as usize].min(node);
    while parents[node as usize] != node {
        parents[node as usize] = parents[parents[node as usize] as usize];
        node = parents[node as usize];
    }
    node
}
