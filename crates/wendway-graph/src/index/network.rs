//! A graph that never changes, in compressed sparse row form.

use alloc::vec::Vec;

use wendway_core::Cost;

use super::{Allowance, Pace, Refusal, bytes_of};

/// The price of listing or placing one edge, in ticks.
const EDGE: u64 = 15;

/// Which edges of a node to follow: those that lead out of it, or those that lead into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Way {
    Out,
    In,
}

/// Every node's edges in one list, sorted by node and then by the node at the other end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AdjacencyLists<C> {
    /// The index in `edges` at which each node's edges start, and finally the length of `edges`.
    starts: Vec<u32>,
    edges: Vec<(u32, C)>,
}

impl<C: Cost> AdjacencyLists<C> {
    /// `list` is given each node in turn, and visits the other end and the cost of each of its edges. Of several edges
    /// to one node, the cheapest is kept.
    pub async fn new(
        nodes: usize,
        mut list: impl FnMut(u32, &mut dyn FnMut(u32, C)),
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        let (mut starts, mut edges, mut own) = (allowance.list(nodes + 1)?, Vec::new(), Vec::new());
        starts.push(0);
        for node in 0..nodes as u32 {
            let mut outcome = Ok(());
            list(node, &mut |to, cost| {
                outcome = outcome.and_then(|()| allowance.push(&mut own, (to, cost)));
            });
            outcome?;
            pace.spend(2 * EDGE * (1 + own.len() as u64)).await;
            own.sort_unstable();
            own.dedup_by_key(|edge| edge.0);
            own.drain(..).try_for_each(|edge| allowance.push(&mut edges, edge))?;
            starts.push(edges.len() as u32);
        }
        allowance.free(own);
        pace.trim(allowance, &mut edges).await.map(|()| Self { starts, edges })
    }

    /// The other end and the cost of each of a node's edges.
    #[inline]
    pub fn of(&self, node: u32) -> &[(u32, C)] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// The cost of the edge from one node to another, if there is one.
    #[inline]
    pub fn cost(&self, from: u32, to: u32) -> Option<C> {
        let edges = self.of(from);
        edges.binary_search_by_key(&to, |edge| edge.0).ok().map(|at| edges[at].1)
    }

    /// The bytes of heap memory that this holds.
    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.starts) + bytes_of(&self.edges)
    }

    /// The same edges, each turned round, or `None` if that would change nothing.
    async fn reversed(
        &self,
        mut allowance: Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Self>, Refusal> {
        let (nodes, mut is_symmetric) = (self.starts.len() - 1, true);
        let mut starts = allowance.filled(0, nodes + 1)?;
        for from in 0..nodes as u32 {
            for &(to, cost) in self.of(from) {
                starts[to as usize] += 1;
                is_symmetric &= self.cost(to, from) == Some(cost);
            }
            pace.spend(EDGE * (1 + self.of(from).len() as u64)).await;
        }
        if is_symmetric {
            return Ok(None);
        }
        (1..=nodes).for_each(|node| starts[node] += starts[node - 1]);
        let mut edges = pace.filled(&mut allowance, (0, C::ZERO), self.edges.len()).await?;
        // Each list is filled from its end, so the last nodes go first.
        for from in (0..nodes as u32).rev() {
            for &(to, cost) in self.of(from) {
                starts[to as usize] -= 1;
                edges[starts[to as usize] as usize] = (from, cost);
            }
            pace.spend(EDGE * (1 + self.of(from).len() as u64)).await;
        }
        Ok(Some(Self { starts, edges }))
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
    /// `list` visits the edges out of a node, as for [`AdjacencyLists::new`].
    pub async fn new(
        nodes: usize,
        list: impl FnMut(u32, &mut dyn FnMut(u32, C)),
        mut allowance: Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        let out = AdjacencyLists::new(nodes, list, &mut allowance, pace).await?;
        Ok(Self { into: out.reversed(allowance, pace).await?, out })
    }

    /// The cost of the edge from one node to another, if the graph has both `from` and the edge.
    pub fn cost(&self, from: u32, to: u32) -> Option<C> {
        ((from as usize) < self.node_count()).then(|| self.out.cost(from, to))?
    }

    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.out.starts.len() - 1
    }

    /// The other end and the cost of each edge out of, or into, a node.
    #[inline]
    pub fn edges(&self, node: u32, way: Way) -> &[(u32, C)] {
        self.into.as_ref().filter(|_| way == Way::In).unwrap_or(&self.out).of(node)
    }

    /// Whether every edge has a reverse edge of the same cost.
    pub fn is_symmetric(&self) -> bool {
        self.into.is_none()
    }

    /// The bytes of heap memory that this holds.
    pub fn memory_bytes(&self) -> usize {
        self.into.iter().chain([&self.out]).map(AdjacencyLists::memory_bytes).sum()
    }
}
