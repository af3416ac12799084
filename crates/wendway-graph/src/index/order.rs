//! Choosing the order of hubs. The next hub is always the node that is on the most sampled paths
//! which no hub covers yet (after Delling, Goldberg, Pajor and Werneck, "Robust Distance Queries on
//! Massive Networks", 2014).

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::{Allowance, NONE, Pace, Refusal};

/// A round samples about this many paths for each node of the graph.
const PATHS_PER_NODE: usize = 16;
/// A round ends, and paths are sampled afresh, when only one in this many of its paths is still
/// uncovered.
const THINNING: usize = 4;

/// The price of reading or writing one node of a sampled tree, in ticks.
const TREE_NODE: u64 = 10;

/// Hub labels that are being built, one hub at a time.
#[allow(async_fn_in_trait)] // Callers are generic, so they see whether the futures are `Send`.
pub trait Labeller {
    /// How many nodes there are.
    fn node_count(&self) -> usize;

    /// How many of them are hubs so far.
    fn hub_count(&self) -> usize;

    /// Whether a node is a hub yet.
    fn is_hub(&self, node: u32) -> bool;

    /// Makes a node the next hub, and adds it to the label of every node that earlier hubs do not cover.
    async fn add_hub(
        &mut self,
        hub: u32,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<(), Refusal>;

    /// Finds the cheapest paths from `root` that pass through no hub yet, and returns how many nodes they reach.
    async fn grow_tree(&mut self, root: u32, pace: &mut Pace<'_>) -> Result<usize, Refusal>;

    /// One node of the last tree, and its parent. The root is its own parent, and any other node comes after its parent.
    fn branch(&self, number: usize) -> (u32, u32);
}

/// Makes a hub of every node, beginning with those of `first`. Any such list gives correct labels, and the order of
/// an earlier build gives the same labels as that build, in less time.
pub async fn add_hubs(
    labeller: &mut impl Labeller,
    first: &[u32],
    allowance: &mut Allowance,
    pace: &mut Pace<'_>,
) -> Result<(), Refusal> {
    let nodes = labeller.node_count();
    for &hub in first {
        if (hub as usize) < nodes && !labeller.is_hub(hub) {
            add_hub(labeller, hub, allowance, pace).await?;
        }
    }
    if labeller.hub_count() == nodes {
        return Ok(());
    }
    let mut forest = Forest {
        tree_nodes: allowance.list(nodes.saturating_mul(PATHS_PER_NODE + 1))?,
        latest: allowance.filled(NONE, nodes)?,
        uncovered: 0,
        roots_taken: 0,
    };
    let mut queue = BinaryHeap::from(allowance.list(nodes)?);
    while labeller.hub_count() < nodes {
        let has_every_root = forest.sample(labeller, pace).await?;
        queue.clear();
        for node in 0..nodes as u32 {
            if !labeller.is_hub(node) {
                queue.push((forest.score(node, pace).await, node));
            }
        }
        while (has_every_root || forest.uncovered * THINNING > forest.tree_nodes.len())
            && let Some((old_score, node)) = queue.pop()
        {
            // Scores only fall, so a node whose score has not fallen since it was queued still has
            // the highest.
            let score = forest.score(node, pace).await;
            if score < old_score {
                queue.push((score, node));
            } else {
                add_hub(labeller, node, allowance, pace).await?;
                forest.remove(node, pace).await;
            }
        }
    }
    allowance.free(forest.tree_nodes);
    allowance.free(forest.latest);
    allowance.free(queue.into_vec());
    Ok(())
}

async fn add_hub(
    labeller: &mut impl Labeller,
    hub: u32,
    allowance: &mut Allowance,
    pace: &mut Pace<'_>,
) -> Result<(), Refusal> {
    labeller.add_hub(hub, allowance, pace).await?;
    // Each doubling of the number of hubs is about as much work as the doubling before.
    pace.report(labeller.hub_count().ilog2() as f32 / (labeller.node_count().ilog2() + 1) as f32);
    Ok(())
}

/// A node of one sampled tree, which stands for the path from the tree's root to that node. Its
/// links are indices into [`Forest::tree_nodes`].
#[derive(Clone, Copy, Debug)]
struct TreeNode {
    /// How many uncovered paths end at this node or below it.
    paths: u32,
    parent: u32,
    child: u32,
    sibling: u32,
    /// The same graph node's entry in an earlier tree.
    earlier: u32,
}

/// A sample of shortest-path trees.
struct Forest {
    tree_nodes: Vec<TreeNode>,
    /// For each graph node, the index of its entry in the latest tree that has it, or [`NONE`].
    latest: Vec<u32>,
    /// How many sampled paths pass through no hub.
    uncovered: usize,
    roots_taken: u64,
}

impl Forest {
    /// Replaces the trees with new ones, and returns whether every node that is no hub is the root of one.
    async fn sample(
        &mut self,
        labeller: &mut impl Labeller,
        pace: &mut Pace<'_>,
    ) -> Result<bool, Refusal> {
        let (nodes, mut has_every_root) = (self.latest.len(), true);
        self.tree_nodes.clear();
        self.latest.fill(NONE);
        // Roots are taken in strides of a prime that is greater than any number of nodes, which visits
        // each node once. This prime is near 2³² times the golden ratio.
        let stride = 6_949_403_093 % nodes as u64;
        for _ in 0..nodes {
            let root = (self.roots_taken * stride % nodes as u64) as u32;
            self.roots_taken = (self.roots_taken + 1) % nodes as u64;
            let count =
                if labeller.is_hub(root) { 0 } else { labeller.grow_tree(root, pace).await? };
            for number in 0..count {
                let (node, parent) = labeller.branch(number);
                self.add(node, parent);
                pace.spend(3 * TREE_NODE).await;
            }
            if self.tree_nodes.len() > nodes * PATHS_PER_NODE {
                has_every_root = false;
                break;
            }
        }
        self.count_paths(pace).await;
        Ok(has_every_root)
    }

    /// Adds a node to the latest tree, which must already have `parent`. A node that is its own
    /// parent starts a new tree.
    fn add(&mut self, node: u32, parent: u32) {
        debug_assert!(
            parent == node || self.latest[parent as usize] != NONE,
            "a parent must be added before its children"
        );
        let place = self.tree_nodes.len() as u32;
        let parent = if parent == node { NONE } else { self.latest[parent as usize] };
        let above = self.tree_nodes.get_mut(parent as usize);
        let sibling = above.map_or(NONE, |above| core::mem::replace(&mut above.child, place));
        let earlier = core::mem::replace(&mut self.latest[node as usize], place);
        self.tree_nodes.push(TreeNode { paths: 1, parent, child: NONE, sibling, earlier });
    }

    /// Works out `paths` for every tree node, once all the trees have been added.
    async fn count_paths(&mut self, pace: &mut Pace<'_>) {
        self.uncovered = self.tree_nodes.len();
        for place in (0..self.uncovered).rev() {
            let TreeNode { paths, parent, .. } = self.tree_nodes[place];
            self.tree_nodes
                .get_mut(parent as usize)
                .into_iter()
                .for_each(|above| above.paths += paths);
            pace.spend(TREE_NODE).await;
        }
    }

    /// The number of uncovered paths through a node: first in all trees but the one where it has
    /// most, and then in that tree. The second number only breaks ties, since a node near a root is
    /// on most of that root's paths by chance.
    async fn score(&self, node: u32, pace: &mut Pace<'_>) -> (u32, u32) {
        let (mut sum, mut most, mut place, mut count) = (0, 0, self.latest[node as usize], 4);
        while let Some(end) = self.tree_nodes.get(place as usize) {
            (sum, most, place) = (sum + end.paths, most.max(end.paths), end.earlier);
            count += 1;
        }
        pace.spend(2 * count * TREE_NODE).await;
        (sum - most, most)
    }

    /// Removes the paths through a node that has become a hub.
    async fn remove(&mut self, node: u32, pace: &mut Pace<'_>) {
        let mut place = self.latest[node as usize];
        while let Some(&TreeNode { paths, mut parent, earlier, .. }) =
            self.tree_nodes.get(place as usize)
        {
            if paths > 0 {
                self.uncovered -= paths as usize;
                let mut count = 2 * u64::from(paths);
                while let Some(above) = self.tree_nodes.get_mut(parent as usize) {
                    above.paths -= paths;
                    (parent, count) = (above.parent, count + 1);
                }
                self.clear_subtree(place);
                pace.spend(count * TREE_NODE).await;
            }
            place = earlier;
        }
    }

    /// Sets `paths` to zero in the subtree under `top`. Each child is taken off its parent's list
    /// on the way, so that no tree node is cleared twice.
    fn clear_subtree(&mut self, top: u32) {
        let mut place = top;
        loop {
            let TreeNode { child, parent, .. } = self.tree_nodes[place as usize];
            self.tree_nodes[place as usize].paths = 0;
            place = match self.tree_nodes.get(child as usize) {
                Some(&TreeNode { sibling, .. }) => {
                    self.tree_nodes[place as usize].child = sibling;
                    child
                }
                None if place == top => return,
                None => parent,
            };
        }
    }
}
