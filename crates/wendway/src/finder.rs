//! A search, in the same terms on every kind of map.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use wendway_core::Status;
use wendway_grid::GridError;

use crate::error::out_of_memory;
use crate::ground::{Spot, Stop};
use crate::path::Summary;
use crate::{Algorithm, Error, Explored, Node, PathOptions, PathStatus, Point, Result};

/// Where a query starts or ends. A spot is an agent's start, or an end that has been chosen for a query.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum End {
    Position(Point),
    Node(Node),
    Spot(Spot),
}

impl End {
    /// The position of this start or goal. `of_node` gives the position of a node on the map.
    pub fn position(self, of_node: impl FnOnce(Node) -> Result<Point>) -> Result<Point> {
        match self {
            Self::Position(position) => Ok(position),
            Self::Node(node) => of_node(node),
            Self::Spot(spot) => Ok(spot.position),
        }
    }
}

/// A place that one search keeps out of, because a body that will not move is there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Blocked {
    /// On a grid.
    Cell(Node),
    /// On a mesh: a centre and a radius.
    Disc(Point, f32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Query<'a> {
    pub from: End,
    /// The goals, of which there is at least one. Only a grid's finder looks past the first.
    pub to: &'a [End],
    pub options: &'a PathOptions,
    /// The radius of the agent's body, which smoothing must leave room for.
    pub radius: f32,
    pub blocked: &'a [Blocked],
    /// On a grid, a cost at which to give up, besides that of `options`. Jump point search has none.
    pub cost_limit: f32,
    /// Whether the goal has been chosen to suit the aim, the band and the cost limit of `options`, which the search
    /// then ignores.
    pub is_chosen: bool,
}

impl<'a> Query<'a> {
    pub fn new(from: End, to: &'a [End], options: &'a PathOptions) -> Self {
        Self {
            from,
            to,
            options,
            radius: 0.0,
            blocked: &[],
            cost_limit: f32::INFINITY,
            is_chosen: false,
        }
    }
}

/// The cost of a finished search's path, and how the path was found.
pub(crate) struct Trace {
    pub cost: f64,
    pub algorithm: Algorithm,
    pub expanded: u64,
    pub work: u64,
}

/// A map together with a search of it. The calls for one search must all have the same query.
pub(crate) trait Finder {
    /// Sizes the search memory for the map, so that no search needs to allocate.
    fn fit(&mut self) -> Result<()>;

    fn start(&mut self, query: &Query<'_>) -> Result<()>;

    fn step(&mut self, budget: u32) -> Result<Status>;

    /// Expands one node, to show how the search goes.
    fn step_once(&mut self) -> Result<Status> {
        Err(Error::unsupported("only the search of a grid can be shown step by step"))
    }

    /// Adds the stops of the search's path to `stops`, if there is a path. Returns `None` if `budget` is
    /// too little for a long path, which the next calls then go on with.
    fn trace(
        &mut self,
        query: &Query<'_>,
        budget: u32,
        stops: &mut Vec<Stop>,
    ) -> Result<Option<Trace>>;

    fn explored(&self) -> Result<Vec<Explored>>;

    /// Spends `budget` on the search. Its path is put in `stops`, which must be empty at the start.
    fn work(&mut self, query: &Query<'_>, budget: u32, stops: &mut Vec<Stop>) -> Result<Progress> {
        let is_found = match self.step(budget)? {
            Status::Pending => return Ok(Progress::Pending),
            Status::OutOfNodes => return Err(out_of_memory()),
            Status::Found => true,
            Status::Unreachable => false,
            _ => return Err(GridError::CostOverflow.into()),
        };
        let Some(Trace { cost, algorithm, expanded, work }) = self.trace(query, budget, stops)?
        else {
            return Ok(Progress::Pending);
        };
        let status = match (is_found, stops.is_empty()) {
            (true, _) => PathStatus::Found,
            (false, false) => PathStatus::Partial,
            (false, true) => PathStatus::Unreachable,
        };
        Ok(Progress::Ended(Ok(Summary { status, cost, algorithm, expanded, work })))
    }
}

/// How many nodes of a path to trace next, when the budget pays for `affordable` and `traced` are done.
/// A path of the usual length is traced whole as soon as its search ends, however little budget is left.
pub(crate) fn piece_length(affordable: u32, traced: &[Stop]) -> usize {
    const FIRST_PIECE: usize = 512;
    (affordable as usize).max(if traced.is_empty() { FIRST_PIECE } else { 1 })
}

/// How a slice of a search turned out.
#[derive(Debug)]
pub(crate) enum Progress {
    Pending,
    Ended(Result<Summary>),
}
