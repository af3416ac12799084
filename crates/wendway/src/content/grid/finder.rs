//! Searching a grid.

use alloc::vec::Vec;

use wendway_core::{FixedCapacity, SearchError, Status};
use wendway_grid::internal::{Bookmark, Walker};
use wendway_grid::{Grid, GridError, GridSearch, Override, STEP, Shape};

use super::ground::cell_spot;
use super::{size_of_agent, translate};
use crate::finder::{End, Finder, Query, Trace, piece_length};
use crate::ground::Stop;
use crate::{Algorithm, Explored, Node, Result, Weights};

/// The units of work that it takes to trace one jump of a path. Any other node takes one.
const JUMP_COST: u32 = 4;

/// A search, and room for a query's overrides and goals as cells.
pub(super) struct GridMemory<S: Shape> {
    search: GridSearch<S>,
    overrides: Vec<(S::Cell, Override)>,
    goals: Vec<S::Cell>,
    bookmark: Bookmark<S::Cell>,
}

impl<S: Shape> GridMemory<S> {
    pub fn new(search: GridSearch<S>) -> Self {
        Self { search, overrides: Vec::new(), goals: Vec::new(), bookmark: Bookmark::default() }
    }
}

pub(super) struct GridFinder<'a, S: Shape> {
    pub grid: &'a Grid<S>,
    /// The map's own weights.
    pub weights: Option<&'a Weights>,
    pub memory: &'a mut GridMemory<S>,
}

impl<S: Shape> Finder for GridFinder<'_, S> {
    fn fit(&mut self) -> Result<()> {
        Ok(self.memory.search.fit(self.grid)?)
    }

    fn start(&mut self, query: &Query<'_>) -> Result<()> {
        let (grid, GridMemory { search, overrides, goals, bookmark }) =
            (self.grid, &mut *self.memory);
        *bookmark = Bookmark::default();
        let mut options = translate(grid, query.options, self.weights, query.blocked, overrides)?;
        let walker = Walker::new(grid, options.size, options.weights);
        options.radius = options.radius.max(query.radius);
        if query.is_chosen {
            (options.band, options.cost_limit) = (None, f32::INFINITY);
        } else if options.algorithm != Algorithm::JumpPoints {
            options.cost_limit = options.cost_limit.min(query.cost_limit);
        }
        let from = match (query.from, query.to) {
            (End::Position(from), &[End::Position(to)]) => {
                return Ok(search.start_world(grid, from, to, options)?);
            }
            (End::Position(from), _) => grid.locate(from, options)?,
            (End::Node(from), _) => from.cell()?,
            (End::Spot(from), _) => grid.node(from.node as usize),
        };
        goals.clear();
        for &goal in query.to {
            goals.push(match goal {
                End::Node(node) => node.cell()?,
                End::Spot(spot) => grid.node(spot.node as usize),
                // With a band the goal may be a wall, and is one cell whatever the agent's size.
                End::Position(at) if options.band.is_some() => grid
                    .cell_at(at)
                    .map_or_else(|| Walker::new(grid, 1, None).cell_at(at, options.snap), Ok)?,
                End::Position(at) if options.overrides.is_empty() => {
                    walker.cell_at(at, options.snap)?
                }
                End::Position(at) => grid.locate(at, options)?,
            });
        }
        if !matches!(query.from, End::Node(_)) {
            options.snap = 0.0;
        }
        Ok(search.start_any(grid, from, goals.iter().copied(), options)?)
    }

    fn step(&mut self, budget: u32) -> Result<Status> {
        Ok(self.memory.search.step(self.grid, budget)?)
    }

    fn step_once(&mut self) -> Result<Status> {
        Ok(self.memory.search.step_once(self.grid)?)
    }

    fn trace(
        &mut self,
        query: &Query<'_>,
        budget: u32,
        stops: &mut Vec<Stop>,
    ) -> Result<Option<Trace>> {
        let (grid, GridMemory { search, bookmark, .. }) = (self.grid, &mut *self.memory);
        let walker = Walker::new(grid, size_of_agent(grid, query.options), None);
        let algorithm = search.algorithm().unwrap_or(Algorithm::AStar);
        let node_cost = if algorithm == Algorithm::JumpPoints { JUMP_COST } else { 1 };
        let count = piece_length(budget / node_cost, stops);
        let add = |cell, by_link| stops.push(Stop { spot: cell_spot(grid, walker, cell), by_link });
        let every_cell = matches!(query.from, End::Node(_));
        let cost = match search.visit_backwards(grid, every_cell, bookmark, count, add) {
            Err(GridError::Search(SearchError::NoPath)) => Some(0.0),
            cost => cost?,
        };
        Ok(cost.map(|cost| {
            stops.reverse();
            Trace { cost, algorithm, expanded: search.counters().expanded, work: search.work() }
        }))
    }

    fn explored(&self) -> Result<Vec<Explored>> {
        let (mut nodes, steps) = (Vec::new(), |cost| f64::from(cost) / f64::from(STEP));
        for cell in self.grid.area().cells() {
            nodes.extend(self.memory.search.node(self.grid, cell)?.map(|info| Explored {
                node: Node::of(cell),
                cost: steps(info.g),
                estimate: steps(info.h),
                closed: info.closed,
            }));
        }
        Ok(nodes)
    }
}
