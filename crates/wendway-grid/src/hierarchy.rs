//! A customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016) for one agent on a flat grid.
//!
//! Rows and columns [dissect](dissection) the grid into a tree of boxes. Each cell belongs to one *node* of the
//! tree: to the node whose line it is on, or else to a leaf. A node's own cells are its *pivots*. The cells of its
//! ancestors that its box has steps to or from are its *boundary*, and the two together are its *front*.
//!
//! [Elimination](elimination) works out the costs between a node's pivots and its front, and hands the costs across
//! its boundary, its [clique], to the parent. A [query] climbs from both ends towards the root, and then
//! [unpacks](unpacking) the path. After an edit, [mending] eliminates the edited nodes again, and each of their
//! ancestors for as long as the cliques change.

mod building;
mod clique;
mod dissection;
mod elimination;
mod leaf_search;
mod mending;
mod min_plus;
mod node;
mod query;
mod snapshot;
mod unpacking;

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use wendway_graph::internal::{Arc, Shareable, Way, bytes_of};

use self::dissection::Dissection;
pub(crate) use self::dissection::Rectangle;
use self::elimination::Elimination;
use self::node::Node;
pub(crate) use self::query::{Answer, Query};
pub(crate) use self::unpacking::Stop;

/// In a boundary of up to this many cells, a scan is quicker than a binary search.
const SHORT_BOUNDARY: usize = 48;

/// The memory of a node and its reference counts, without its lists. It is counted as on a 64-bit processor, so that
/// every platform picks the same size of leaf.
const NODE_BYTES: usize = 184;
const _: () = assert!(size_of::<(Node, [usize; 2])>() <= NODE_BYTES);

/// One agent's moves between the cells of a flat grid, which are given by their indices.
pub(crate) trait Moves: Shareable {
    /// The grid's width and height.
    fn size(&self) -> [u32; 2];

    /// Whether every move is sure to cost the same both ways.
    fn is_symmetric(&self) -> bool;

    /// Whether the agent can be at a cell.
    fn allows(&self, cell: u32) -> bool;

    /// Visits the other end and the cost of each step and link from or into a cell that is allowed.
    fn visit(&self, cell: u32, way: Way, visit: &mut dyn FnMut(u32, u32));

    /// Visits the other end of each link from or into a cell, whether or not the agent can take it.
    fn visit_links(&self, cell: u32, way: Way, visit: &mut dyn FnMut(u32));

    /// The cost of the link between two cells, if there is one.
    fn link_cost(&self, from: u32, to: u32) -> Option<u32>;

    /// The cost of the cheapest link, or `u32::MAX` if there are no links.
    fn cheapest_link(&self) -> u32;

    fn has_links(&self) -> bool {
        self.cheapest_link() < u32::MAX
    }

    /// A lower bound on the cost between two cells, which obeys the triangle inequality.
    fn least_cost(&self, from: u32, to: u32) -> u32;

    /// Lists, for each of `cells`, whether the lower bounds prove that a path by way of it costs more than `most`.
    fn rule_out(&self, ends: [u32; 2], most: u32, cells: &[u32], verdicts: &mut Vec<bool>);

    /// If at most two straight runs over ground of one weight join `ends` for exactly `cost`, the cell where they
    /// meet. The second run heads on towards `next` if it can.
    fn bend_between(&self, ends: [u32; 2], cost: u32, next: Option<u32>) -> Option<u32>;
}

#[derive(Clone, Debug)]
pub(crate) struct Hierarchy {
    dissection: Dissection,
    /// One for each of the dissection's parts. There are none once the hierarchy has been given up. Copies of a
    /// hierarchy share the nodes that neither has mended.
    nodes: Vec<Arc<Node>>,
    /// For each cell that is a pivot, its place in its node's front.
    places: Vec<u16>,
    /// The nodes that must be eliminated again, in the order in which they will be.
    dirty: BTreeSet<u32>,
    /// The nodes that have no tables because a saved game left them out. Working those out is not charged, since
    /// the game that was saved did not have to.
    omitted: BTreeSet<u32>,
    /// The work on a dirty node that has been begun.
    elimination: Option<Elimination>,
    /// The memory that the nodes' tables take, and the most that they and an elimination may.
    table_bytes: u64,
    pub limit: u64,
}

impl Hierarchy {
    /// Whether queries may be answered.
    #[inline]
    pub fn is_ready(&self) -> bool {
        self.has_tables() && !self.needs_mending()
    }

    /// False once the hierarchy has been [given up](Self::give_up).
    #[inline]
    pub fn has_tables(&self) -> bool {
        !self.nodes.is_empty()
    }

    #[inline]
    pub fn needs_mending(&self) -> bool {
        !self.dirty.is_empty()
    }

    pub fn memory_bytes(&self) -> usize {
        self.dissection.memory_bytes()
            + bytes_of(&self.nodes)
            + self.nodes.len() * NODE_BYTES
            + bytes_of(&self.places)
            + self.table_bytes as usize
    }

    /// The place of a cell in the front of the node with this number, if it is there.
    #[inline(always)]
    fn place_in(&self, number: u32, node: &Node, cell: u32) -> Option<usize> {
        let (depth, own) = (self.dissection.depth_of(cell), self.dissection.part(number).depth);
        if depth == own {
            let place = usize::from(self.places[cell as usize]);
            (node.front.get(place) == Some(&cell)).then_some(place)
        } else if depth < own && node.boundary().len() <= SHORT_BOUNDARY {
            node.boundary().iter().position(|&it| it == cell).map(|place| node.pivots + place)
        } else if depth < own {
            let rank = self.dissection.rank(cell);
            let found = node.boundary().binary_search_by_key(&rank, |&it| self.dissection.rank(it));
            found.ok().map(|place| node.pivots + place)
        } else {
            None
        }
    }
}
