//! What a search reports.

use core::fmt;

/// The state of a search. Only [`Found`](Self::Found) means that there is a path to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The budget ran out. Step again.
    Pending,
    /// The cheapest path is known.
    Found,
    /// There is no path.
    Unreachable,
    /// The search's memory is full. There may be a path.
    OutOfNodes,
    /// There is no path whose cost fits the cost type. There may be a path that costs more.
    CostOverflow,
}

impl Status {
    /// Whether the search needs more steps.
    #[inline]
    pub const fn is_pending(self) -> bool {
        matches!(self, Self::Pending)
    }

    /// Whether the goal was reached.
    #[inline]
    pub const fn is_found(self) -> bool {
        matches!(self, Self::Found)
    }
}

/// Why a search could not do what was asked of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SearchError {
    /// A start or goal is not on the map.
    InvalidNode,
    /// No search has been started, or the last start failed.
    NotStarted,
    /// The map is not as it was when the search started.
    MapChanged,
    /// A path was asked for, but the search has none.
    NoPath,
    /// The path is longer than the buffer, which now holds as much of its start as fits.
    BufferTooSmall {
        /// The length of the whole path.
        needed: usize,
    },
}

impl fmt::Display for SearchError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidNode => formatter.write_str("the start or the goal is not on the map"),
            Self::NotStarted => formatter.write_str("no search is under way; start one first"),
            Self::MapChanged => {
                formatter.write_str("the map has changed since the search started; start it again")
            }
            Self::NoPath => formatter.write_str("the search has no path; check its status first"),
            Self::BufferTooSmall { needed } => {
                write!(
                    formatter,
                    "the buffer is too small for the path; it needs room for {needed}"
                )
            }
        }
    }
}

impl core::error::Error for SearchError {}

/// How much work and memory the current search has used. The figures may change between releases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// How many times a node's edges were listed.
    pub expanded: u64,
    /// How many nodes were reached, which is what a hashed store must hold.
    pub peak_nodes: u32,
    /// The most nodes that waited in the open list at once.
    pub peak_open: u32,
}

/// What a search knows about a node that it has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeInfo<Node, Cost> {
    /// The cost of the cheapest path found so far from a start to the node.
    pub g: Cost,
    /// The goal's estimate of the cost from the node to the goal.
    pub h: Cost,
    /// `g + h`.
    pub f: Cost,
    /// The previous node on the cheapest path found so far; `None` for a start.
    pub parent: Option<Node>,
    /// The label of the edge from the parent.
    pub via: u8,
    /// Whether the node has been taken from the open list. If not, it is open.
    pub closed: bool,
}
