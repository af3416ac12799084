//! Landmarks, which give A* lower bounds from the triangle inequality. This is the ALT algorithm
//! (Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005). The
//! bounds still hold when edges are removed or their costs rise.
//!
//! Costs are stored in full. Rounded to 16 bits they would take half the memory, but a search would
//! then have to expand every node that ties with its path, which is nearly twice as many nodes.

mod selection;

use alloc::vec::Vec;

use wendway_core::Edges;
use wendway_core::internal::OpenList;

use self::selection::LandmarkSelector;
use super::dijkstra::{Dijkstra, EdgeSource};
use super::{Allowance, Pace, Refusal, Shareable, Way, bytes_of};

const LANDMARK_COUNT: usize = 8;
/// How many bounds one search uses, of the sixteen that eight landmarks give. The others save less
/// time than it takes to read them.
const ACTIVE: usize = 6;
/// Costs are capped at this value, which also means that there is no path.
const MAX_COST: u32 = 1 << 30;

/// The price of visiting one node's edges, in ticks.
const NODE: u64 = 100;

/// Gives its last argument the other end and the cost of each edge out of, or into, a node.
pub trait ListEdges: Fn(u32, Way, &mut dyn FnMut(u32, u32)) + Shareable {}

impl<T: Fn(u32, Way, &mut dyn FnMut(u32, u32)) + Shareable> ListEdges for T {}

/// A graph for [`Landmarks`].
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations)]
pub struct Walkable<'a> {
    /// How many nodes there are.
    pub nodes: usize,
    /// The edges.
    pub edges: &'a dyn ListEdges,
    /// Whether every edge has a reverse edge of the same cost. If so, the edges into nodes are
    /// never asked for.
    pub is_symmetric: bool,
    /// A typical least cost of an edge, if the graph has one: few edges cost less, or far more.
    /// Knowing it lets the build use a bucket ring, which is faster than a heap.
    pub least_step: Option<u32>,
}

impl EdgeSource<u32> for (Walkable<'_>, Way) {
    #[inline(always)]
    fn list(&self, node: u32, edges: &mut impl Edges<u32, u32>) {
        (self.0.edges)(node, self.1, &mut |other, cost| edges.add(other, cost));
    }
}

/// One lower bound on the cost to a goal, from one row of costs to or from a landmark.
///
/// The bound is a node's cost *to* the landmark minus the goal's, or the goal's cost *from* the
/// landmark minus the node's. Inverting the bits of costs from a landmark reverses their order, so
/// one subtraction serves for both.
#[derive(Clone, Copy, Debug)]
struct Bound<Row> {
    /// The row of costs, as an offset into [`Landmarks::rows`] or as a slice.
    row: Row,
    /// All ones for a row of costs from the landmark, and zero for costs to it.
    flip: u32,
    /// The goal's entry in the row, XORed with `flip`.
    goal: u32,
}

/// The choice of bounds for one search (its active landmarks). It borrows nothing, so a search can
/// keep it between steps.
#[derive(Clone, Copy, Debug)]
pub struct Bearings([Bound<usize>; ACTIVE]);

/// A search's [`Bearings`] with their rows of costs borrowed, ready to give estimates.
#[derive(Clone, Copy, Debug)]
pub struct Bounds<'a>([Bound<&'a [u32]>; ACTIVE]);

impl Bounds<'_> {
    /// A cost that no path from `node` to the goal can beat.
    #[inline(always)]
    pub fn estimate(&self, node: usize) -> u32 {
        let gap = |&Bound { row, flip, goal }: &Bound<&[u32]>| {
            (row[node] ^ flip).wrapping_sub(goal) as i32
        };
        self.0.iter().map(gap).fold(0, i32::max) as u32
    }
}

/// Every node's costs to and from the eight landmarks of its own connected component.
#[derive(Clone, Debug)]
pub struct Landmarks {
    nodes: usize,
    is_symmetric: bool,
    /// For each landmark, a row of every node's cost from the landmark and then, unless the graph
    /// is symmetric, a row of every node's cost to the landmark.
    rows: Vec<u32>,
}

impl Landmarks {
    /// The most [`rows`](Self::rows) that there are.
    pub const MOST_ROWS: usize = 2 * LANDMARK_COUNT;

    /// Picks the landmarks and measures the costs, unless `known_rows` are sound for this graph.
    pub async fn new(
        graph: Walkable<'_>,
        known_rows: Vec<u32>,
        mut allowance: Allowance,
        mut pace: Pace<'_>,
    ) -> Result<Self, Refusal> {
        let Walkable { nodes, is_symmetric, .. } = graph;
        let length =
            nodes.saturating_mul(if is_symmetric { LANDMARK_COUNT } else { Self::MOST_ROWS });
        let known = Self { nodes, is_symmetric, rows: known_rows };
        if length > 0 && known.rows.len() == length && known.is_consistent(graph) {
            return allowance.spend(known.memory_bytes()).map(|()| known);
        }
        drop(known);
        let rows = pace.filled(&mut allowance, MAX_COST, length).await?;
        let mut this = Self { nodes, is_symmetric, rows };
        let selector = &mut LandmarkSelector::new(graph, &mut allowance, &mut pace).await?;
        if let Some(step) = graph.least_step {
            this.fill(graph, selector, Dijkstra::with_ring(nodes, step, &mut allowance)?, pace)
                .await;
        } else {
            this.fill(graph, selector, Dijkstra::new(nodes, &mut allowance)?, pace).await;
        }
        Ok(this)
    }

    /// Picks the bounds that are highest for the path from `from` to `to`. Returns `None` if even
    /// the best is no higher than `known`, the estimate that the caller has without landmarks.
    #[inline]
    pub fn bearings(&self, from: usize, to: usize, known: Option<u32>) -> Option<Bearings> {
        let mut all: [_; 2 * LANDMARK_COUNT] = core::array::from_fn(|number| {
            let bound = self.bound(number, to);
            let own = self.rows[bound.row + from] ^ bound.flip;
            (i64::from(own) - i64::from(bound.goal), number)
        });
        all.sort_unstable_by(|a, b| b.cmp(a));
        // When the best bound is little better than `known`, a bound far below `known` will never
        // be the highest. The best bound is repeated in its place, which costs no more memory
        // reads.
        let floor =
            known.map_or(i64::MIN, |known| i64::from(known) - 4 * (all[0].0 - i64::from(known)));
        let pick = |place: usize| if all[place].0 > floor { all[place].1 } else { all[0].1 };
        (all[0].0 > floor)
            .then(|| Bearings(core::array::from_fn(|place| self.bound(pick(place), to))))
    }

    /// Borrows the rows of costs that `bearings` name.
    #[inline]
    pub fn bounds(&self, bearings: &Bearings) -> Bounds<'_> {
        Bounds(bearings.0.map(|Bound { row, flip, goal }| Bound {
            row: &self.rows[row..][..self.nodes],
            flip,
            goal,
        }))
    }

    /// The bytes of heap memory that this holds.
    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.rows)
    }

    /// All the costs, row after row.
    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// Whether every cost is in range, and no bound falls along an edge by more than the edge costs.
    /// That is all that a search relies on.
    fn is_consistent(&self, graph: Walkable<'_>) -> bool {
        let mut holds = self.rows.iter().all(|&cost| cost <= MAX_COST);
        for from in 0..self.nodes {
            (graph.edges)(from as u32, Way::Out, &mut |to, cost| {
                for (number, row) in self.rows.chunks_exact(self.nodes).enumerate() {
                    let (here, there) = (row[from], row[to as usize]);
                    let is_to_landmark = !self.is_symmetric && number % 2 == 1;
                    let (near, far) = if is_to_landmark { (there, here) } else { (here, there) };
                    holds &= far <= near.saturating_add(cost);
                }
            });
        }
        holds
    }

    /// One of the sixteen bounds for `goal`. Even numbers use the costs from a landmark, and odd
    /// numbers the costs to it.
    #[inline]
    fn bound(&self, number: usize, goal: usize) -> Bound<usize> {
        let row = (number >> u8::from(self.is_symmetric)) * self.nodes;
        let flip = if number.is_multiple_of(2) { !0 } else { 0 };
        Bound { row, flip, goal: self.rows[row + goal] ^ flip }
    }

    /// Chooses each landmark in turn, and fills its rows.
    async fn fill(
        &mut self,
        graph: Walkable<'_>,
        selector: &mut LandmarkSelector,
        mut dijkstra: Dijkstra<u32, impl OpenList<Cost = u32>>,
        mut pace: Pace<'_>,
    ) {
        for landmark in 0..if graph.nodes > 0 { LANDMARK_COUNT } else { 0 } {
            let landmarks = selector
                .next(graph, &mut dijkstra, &mut pace, |from, to| {
                    let bearings = (0..2 * landmark).map(|number| self.bound(number, to as usize));
                    let gap = |Bound::<usize> { row, flip, goal }| {
                        (self.rows[row + from as usize] ^ flip).saturating_sub(goal)
                    };
                    bearings.map(gap).fold(0, u32::max)
                })
                .await;
            for (number, way) in
                [Way::Out, Way::In].into_iter().enumerate().take(2 - usize::from(self.is_symmetric))
            {
                let row = self.bound(2 * landmark + number, 0).row;
                dijkstra
                    .run((graph, way), landmarks, (&mut pace, NODE), |node, cost| {
                        self.rows[row + node as usize] = cost.min(MAX_COST);
                        cost < MAX_COST
                    })
                    .await;
            }
            pace.report((landmark + 1) as f32 / LANDMARK_COUNT as f32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_rows_are_used_only_if_their_bounds_hold() {
        // A one-way ring of five nodes.
        let edges = |node: u32, way: Way, visit: &mut dyn FnMut(u32, u32)| {
            visit((node + if way == Way::Out { 1 } else { 4 }) % 5, 10);
        };
        let graph = Walkable { nodes: 5, edges: &edges, is_symmetric: false, least_step: None };
        let build = |rows| {
            let mut has_measured = false;
            let built = crate::index::run_whole(&mut |_| has_measured = true, async |pace| {
                Landmarks::new(graph, rows, Allowance(1 << 20), pace).await
            });
            (built.unwrap().rows, has_measured)
        };
        let (rows, _) = build(Vec::new());
        assert_eq!(build(rows.clone()), (rows.clone(), false));
        for at in 0..rows.len() {
            let mut wrong = rows.clone();
            wrong[at] += 51;
            assert_eq!(build(wrong), (rows.clone(), true));
        }
    }
}
