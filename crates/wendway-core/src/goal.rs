//! Where a search ends.

use crate::{Cost, Graph};

/// Says whether a node ends the search, and gives a lower bound on the cost from a node to the end.
pub trait Goal<G: Graph + ?Sized> {
    /// Whether a path may end at `node`.
    fn reached(&self, graph: &G, node: G::Node) -> bool;

    /// H: a cost that no path from `node` to the goal can beat.
    #[inline]
    fn estimate(&self, _graph: &G, _node: G::Node) -> G::Cost {
        G::Cost::ZERO
    }

    /// Ranks `node` as the end of a partial path. The node with the lowest rank is chosen, and ties
    /// go to the cheapest to reach. With the default, `None`, nodes are ranked by
    /// [`estimate`](Self::estimate).
    #[inline]
    fn remoteness(&self, _graph: &G, _node: G::Node) -> Option<u64> {
        None
    }

    /// Whether a node with this G and H should be opened. Refusing those whose G + H is too high
    /// puts a limit on the path's cost.
    #[inline]
    fn allows(&self, _g: G::Cost, _h: G::Cost) -> bool {
        true
    }

    /// Whether to expand a node that has just been closed with this G.
    #[doc(hidden)]
    #[inline]
    fn expands(&self, _graph: &G, _node: G::Node, _g: G::Cost) -> bool {
        true
    }

    /// Whether the search should track the node nearest to the goal, which a partial path ends at.
    #[doc(hidden)]
    #[inline]
    fn has_partial_path(&self) -> bool {
        true
    }

    /// Whether every node that the goal names exists in `graph`.
    #[inline]
    fn is_valid(&self, _graph: &G) -> bool {
        true
    }
}

/// The goal of reaching one node, guided by [`Graph::estimate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct To<Node>(pub Node);

impl<G: Graph + ?Sized> Goal<G> for To<G::Node> {
    #[inline]
    fn reached(&self, _: &G, node: G::Node) -> bool {
        node == self.0
    }

    #[inline(always)]
    fn estimate(&self, graph: &G, node: G::Node) -> G::Cost {
        graph.estimate(node, self.0)
    }

    #[inline]
    fn remoteness(&self, graph: &G, node: G::Node) -> Option<u64> {
        graph.remoteness(node, self.0)
    }

    #[inline]
    fn is_valid(&self, graph: &G) -> bool {
        graph.contains(self.0)
    }
}

/// The goal of reaching whichever of some nodes is cheapest to reach.
///
/// The nodes may be in an array, a slice or a `Vec`. The goal looks at all of them for each node
/// that the search reaches, so for hundreds of targets, write a [`Goal`] that looks them up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnyOf<Nodes>(pub Nodes);

impl<G: Graph + ?Sized, Nodes: AsRef<[G::Node]>> Goal<G> for AnyOf<Nodes> {
    fn reached(&self, _: &G, node: G::Node) -> bool {
        self.0.as_ref().contains(&node)
    }

    fn estimate(&self, graph: &G, node: G::Node) -> G::Cost {
        self.0.as_ref().iter().map(|&to| graph.estimate(node, to)).min().unwrap_or(G::Cost::ZERO)
    }

    fn remoteness(&self, graph: &G, node: G::Node) -> Option<u64> {
        self.0.as_ref().iter().filter_map(|&to| graph.remoteness(node, to)).min()
    }

    fn is_valid(&self, graph: &G) -> bool {
        self.0.as_ref().iter().all(|&node| graph.contains(node))
    }
}

/// A goal that is never reached, so that the search finds the cheapest path to every node it can
/// and then ends as [`Unreachable`](crate::Status::Unreachable).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Everywhere;

impl<G: Graph + ?Sized> Goal<G> for Everywhere {
    #[inline]
    fn reached(&self, _: &G, _: G::Node) -> bool {
        false
    }
}
