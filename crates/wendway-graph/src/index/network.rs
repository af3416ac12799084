//! A graph that never changes, in compressed sparse row form.

use alloc::vec::Vec;

use wendway_core::Cost;

use super::{Allowance, Refusal, bytes_of};

/// Which edges of a node to follow: those that lead out of it, or those that lead into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Way {
    Out,
    In,
}

/// Every node's edges in one list, sorted by node and then by the node at the other end.
#[derive(Clone, Debug, PartialEq, Eq)]
struct AdjacencyLists<C> {
    /// The index in `edges` at which each node's edges start, and finally the length of `edges`.
    starts: Vec<u32>,
    edges: Vec<(u32, C)>,
}

impl<C: Cost> AdjacencyLists<C> {
    /// Each of `edges` runs from its first node to its second.
    fn new(
        nodes: usize,
        edges: impl Iterator<Item = (u32, u32, C)> + Clone,
        allowance: &mut Allowance,
    ) -> Result<Self, Refusal> {
        let mut lists = Self {
            starts: allowance.filled(0, nodes + 1)?,
            edges: allowance.filled((0, C::ZERO), edges.clone().count())?,
        };
        edges.clone().for_each(|(from, ..)| lists.starts[from as usize] += 1);
        (1..=nodes).for_each(|node| lists.starts[node] += lists.starts[node - 1]);
        for (from, to, cost) in edges {
            debug_assert!(
                (from.max(to) as usize) < nodes,
                "an edge must join two of the graph's nodes"
            );
            lists.starts[from as usize] -= 1;
            lists.edges[lists.starts[from as usize] as usize] = (to, cost);
        }
        for &[start, end] in lists.starts.array_windows() {
            lists.edges[start as usize..end as usize].sort_unstable_by_key(|edge| edge.0);
        }
        Ok(lists)
    }
}

/// A graph that lists both the edges out of each node and the edges into it.
#[derive(Clone, Debug)]
pub struct Network<C> {
    out: AdjacencyLists<C>,
    /// The edges into each node, or `None` if they are the same as the edges out.
    into: Option<AdjacencyLists<C>>,
}

impl<C: Cost> Network<C> {
    /// Each of `edges` runs from its first node to its second. No two edges may have the same first
    /// node and the same second node.
    pub fn new(
        nodes: usize,
        edges: impl Iterator<Item = (u32, u32, C)> + Clone,
        mut allowance: Allowance,
    ) -> Result<Self, Refusal> {
        let out = AdjacencyLists::new(nodes, edges.clone(), &mut allowance)?;
        let reversed = edges.map(|(from, to, cost)| (to, from, cost));
        let into =
            Some(AdjacencyLists::new(nodes, reversed, &mut allowance)?).filter(|into| *into != out);
        Ok(Self { out, into })
    }

    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.out.starts.len() - 1
    }

    /// The other end and the cost of each edge out of, or into, a node.
    #[inline]
    pub fn edges(&self, node: u32, way: Way) -> &[(u32, C)] {
        let lists = self.into.as_ref().filter(|_| way == Way::In).unwrap_or(&self.out);
        &lists.edges[lists.starts[node as usize] as usize..lists.starts[node as usize + 1] as usize]
    }

    /// Whether every edge has a reverse edge of the same cost.
    pub fn is_symmetric(&self) -> bool {
        self.into.is_none()
    }

    /// The bytes of heap memory that this holds.
    pub fn memory_bytes(&self) -> usize {
        let all = self.into.iter().chain([&self.out]);
        all.map(|lists| bytes_of(&lists.starts) + bytes_of(&lists.edges)).sum()
    }
}
