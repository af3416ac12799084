//! What a search needs to know about a map.

use crate::Cost;

/// A directed graph. Only [`successors`](Self::successors) has to be written.
pub trait Graph {
    /// Names a node. It is copied freely, so keep it small.
    type Node: Copy + Eq;
    /// What an edge costs.
    type Cost: Cost;

    /// Adds every edge that leaves `node` to `edges`.
    ///
    /// The order decides among paths of equal cost, so keep it the same from run to run.
    fn successors(&self, node: Self::Node, edges: &mut impl Edges<Self::Node, Self::Cost>);

    /// A cost that no path from `from` to `to` can beat.
    ///
    /// This is A*'s heuristic. The closer it is to the true cost, the fewer nodes a search expands.
    /// If it is ever too high, paths may cost more than the best. The default, zero, gives
    /// Dijkstra's algorithm.
    #[inline]
    fn estimate(&self, _from: Self::Node, _to: Self::Node) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// Ranks how far `from` is from `to`, to choose the end of a partial path. Only the order of
    /// the values matters. With the default, `None`, nodes are ranked by
    /// [`estimate`](Self::estimate).
    #[inline]
    fn remoteness(&self, _from: Self::Node, _to: Self::Node) -> Option<u64> {
        None
    }

    /// Whether `node` exists. A start or goal that does not is
    /// [`InvalidNode`](crate::SearchError::InvalidNode).
    #[inline]
    fn contains(&self, _node: Self::Node) -> bool {
        true
    }

    /// A number that changes whenever the graph does. A search that sees it change reports
    /// [`MapChanged`](crate::SearchError::MapChanged) rather than mix two maps in one path.
    #[inline]
    fn revision(&self) -> u64 {
        0
    }
}

/// A graph whose nodes number `0..capacity()`, so that all search memory can be set aside in
/// advance and reached without hashing.
pub trait FixedCapacity: Graph {
    /// One more than the highest index.
    fn capacity(&self) -> usize;

    /// The number of `node`, which no other node shares.
    fn index(&self, node: Self::Node) -> usize;

    /// The node that [`index`](Self::index) gave this number.
    fn node(&self, index: usize) -> Self::Node;
}

/// Receives the edges that leave one node, from [`Graph::successors`].
pub trait Edges<Node, Cost> {
    /// Adds an edge to `to`.
    #[inline(always)]
    fn add(&mut self, to: Node, cost: Cost) {
        self.add_labelled(to, cost, 0);
    }

    /// Adds an edge with a label of the graph's choosing, such as a direction. Label 0 means none.
    fn add_labelled(&mut self, to: Node, cost: Cost, label: u8);

    /// The label of the edge by which the node being expanded was reached; 0 at a start node.
    fn via(&self) -> u8;

    /// Takes `work` more from the step's budget, for an expansion that took unusually long.
    fn charge(&mut self, work: u32);
}
