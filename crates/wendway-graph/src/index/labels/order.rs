//! Choosing the order of hubs. The next hub is always the node that is on the most sampled paths
//! which no hub covers yet (after Delling, Goldberg, Pajor and Werneck, "Robust Distance Queries on
//! Massive Networks", 2014).

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::Lane;
use super::labelling::Labelling;
use crate::index::{Allowance, NONE, Progress, Refusal};

/// A round samples about this many paths for each node of the graph.
const PATHS_PER_NODE: usize = 16;
/// A round ends, and paths are sampled afresh, when only one in this many of its paths is still
/// uncovered.
const THINNING: usize = 4;

/// Makes a hub of every node that is not one yet.
pub(super) fn add_remaining_hubs<L: Lane>(
    labelling: &mut Labelling<'_, L>,
    allowance: &mut Allowance,
    progress: Progress<'_>,
) -> Result<(), Refusal> {
    let nodes = labelling.ranks.len();
    if labelling.order.len() == nodes {
        return Ok(());
    }
    let mut forest = Forest {
        tree_nodes: allowance.list(nodes.saturating_mul(PATHS_PER_NODE + 1))?,
        latest: allowance.filled(NONE, nodes)?,
        uncovered: 0,
    };
    let mut queue = BinaryHeap::from(allowance.list(nodes)?);
    // Roots are taken in strides of a prime that is greater than any number of nodes, which visits
    // each node once. This prime is near 2³² times the golden ratio.
    let stride = 6_949_403_093 % nodes as u64;
    let mut roots = (0..nodes as u64).map(|turn| (turn * stride % nodes as u64) as u32).cycle();
    while labelling.order.len() < nodes {
        forest.clear();
        let mut has_every_root = true;
        for root in roots.by_ref().take(nodes) {
            if labelling.ranks[root as usize] == NONE {
                labelling.tree(root)?.for_each(|(node, parent)| forest.add(node, parent));
            }
            if forest.tree_nodes.len() > nodes * PATHS_PER_NODE {
                has_every_root = false;
                break;
            }
        }
        forest.count_paths();
        queue.clear();
        let unranked = (0..nodes as u32).filter(|&node| labelling.ranks[node as usize] == NONE);
        queue.extend(unranked.map(|node| (forest.score(node), node)));
        while (has_every_root || forest.uncovered * THINNING > forest.tree_nodes.len())
            && let Some((old_score, node)) = queue.pop()
        {
            // Scores only fall, so a node whose score has not fallen since it was queued still has
            // the highest.
            match forest.score(node) {
                score if score < old_score => queue.push((score, node)),
                _ => labelling.add_hub(node, allowance, progress).map(|()| forest.remove(node))?,
            }
        }
    }
    allowance.free(forest.tree_nodes);
    allowance.free(forest.latest);
    allowance.free(queue.into_vec());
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
}

impl Forest {
    fn clear(&mut self) {
        self.tree_nodes.clear();
        self.latest.fill(NONE);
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
    fn count_paths(&mut self) {
        self.uncovered = self.tree_nodes.len();
        for place in (0..self.uncovered).rev() {
            let TreeNode { paths, parent, .. } = self.tree_nodes[place];
            self.tree_nodes
                .get_mut(parent as usize)
                .into_iter()
                .for_each(|above| above.paths += paths);
        }
    }

    /// The number of uncovered paths through a node: first in all trees but the one where it has
    /// most, and then in that tree. The second number only breaks ties, since a node near a root is
    /// on most of that root's paths by chance.
    fn score(&self, node: u32) -> (u32, u32) {
        let (mut sum, mut most, mut place) = (0, 0, self.latest[node as usize]);
        while let Some(end) = self.tree_nodes.get(place as usize) {
            (sum, most, place) = (sum + end.paths, most.max(end.paths), end.earlier);
        }
        (sum - most, most)
    }

    /// Removes the paths through a node that has become a hub.
    fn remove(&mut self, node: u32) {
        let mut place = self.latest[node as usize];
        while let Some(&TreeNode { paths, mut parent, earlier, .. }) =
            self.tree_nodes.get(place as usize)
        {
            if paths > 0 {
                self.uncovered -= paths as usize;
                while let Some(above) = self.tree_nodes.get_mut(parent as usize) {
                    above.paths -= paths;
                    parent = above.parent;
                }
                self.clear_subtree(place);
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
