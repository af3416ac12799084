//! Searching a grid.

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_core::{FixedCapacity, SearchError, Status};
use wendway_grid::internal::Walker;
use wendway_grid::{Grid, GridError, GridSearch, MovementRange, Override, STEP, Shape};

use super::{End, Finder, Query, Trace, made};
use crate::ground::{Stop, cell_spot};
use crate::{Algorithm, Explored, Map, Node, PathOptions, Result};

#[derive(Clone, Debug)]
pub(super) struct GridScratch<S: Shape> {
    search: Option<Box<GridSearch<S>>>,
    range: Option<Box<MovementRange<S>>>,
    overrides: Vec<(S::Cell, Override)>,
    goals: Vec<S::Cell>,
}

impl<S: Shape> Default for GridScratch<S> {
    fn default() -> Self {
        Self { search: None, range: None, overrides: Vec::new(), goals: Vec::new() }
    }
}

impl<S: Shape> GridScratch<S> {
    #[inline]
    pub fn finder<'a>(&'a mut self, map: &'a Map, grid: &'a Grid<S>) -> Result<GridFinder<'a, S>> {
        let search = made(&mut self.search, || GridSearch::new(grid))?;
        Ok(GridFinder { map, grid, search, overrides: &mut self.overrides, goals: &mut self.goals })
    }

    pub fn range(
        &mut self,
        map: &Map,
        grid: &Grid<S>,
        from: Node,
        options: &PathOptions,
    ) -> Result<Vec<(Node, f64)>> {
        let range = made(&mut self.range, || MovementRange::new(grid))?;
        match range.run(
            grid,
            from.cell::<S::Cell>()?,
            options.for_grid(map, &mut self.overrides)?,
        )? {
            Status::CostOverflow => Err(GridError::CostOverflow.into()),
            _ => Ok(range.cells(grid)?.map(|(cell, cost)| (Node::of(cell), cost)).collect()),
        }
    }
}

pub(super) struct GridFinder<'a, S: Shape> {
    map: &'a Map,
    grid: &'a Grid<S>,
    search: &'a mut GridSearch<S>,
    overrides: &'a mut Vec<(S::Cell, Override)>,
    goals: &'a mut Vec<S::Cell>,
}

impl<S: Shape> Finder for GridFinder<'_, S> {
    fn fit(&mut self) -> Result<()> {
        Ok(self.search.fit(self.grid)?)
    }

    fn start(&mut self, query: &Query<'_>) -> Result<()> {
        let (grid, mut options) = (self.grid, query.options.for_grid(self.map, self.overrides)?);
        let walker = Walker::new(grid, options.size, options.weights);
        options.radius = query.radius;
        let from = match (query.from, query.to) {
            (End::Position(from), &[End::Position(to)]) => {
                return Ok(self.search.start_world(grid, from, to, options)?);
            }
            (End::Position(from), _) => grid.locate(from, options)?,
            (End::Node(from), _) => from.cell()?,
            (End::Spot(from), _) => grid.node(from.node as usize),
        };
        self.goals.clear();
        for &goal in query.to {
            self.goals.push(match goal {
                End::Node(node) => node.cell()?,
                End::Spot(spot) => grid.node(spot.node as usize),
                // With a band the goal may be a wall, and is one cell whatever the size.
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
        Ok(self.search.start_any(grid, from, self.goals.iter().copied(), options)?)
    }

    fn step(&mut self, _: &Query<'_>, budget: u32) -> Result<Status> {
        Ok(self.search.step(self.grid, budget)?)
    }

    fn trace(&self, query: &Query<'_>, stops: &mut Vec<Stop>) -> Result<Trace> {
        let (grid, walker) = (self.grid, Walker::new(self.grid, query.options.size, None));
        let add = |cell, by_link| stops.push(Stop { spot: cell_spot(grid, walker, cell), by_link });
        let cost = match self.search.visit_backwards(grid, matches!(query.from, End::Node(_)), add)
        {
            Err(GridError::Search(SearchError::NoPath)) => 0.0,
            cost => cost?,
        };
        stops.reverse();
        let algorithm = self.search.algorithm().unwrap_or(Algorithm::AStar);
        Ok(Trace { cost, algorithm, expanded: self.search.counters().expanded })
    }

    fn explored(&self) -> Result<Vec<Explored>> {
        let (mut nodes, steps) = (Vec::new(), |cost| f64::from(cost) / f64::from(STEP));
        for cell in self.grid.area().cells() {
            nodes.extend(self.search.node(self.grid, cell)?.map(|info| Explored {
                node: Node::of(cell),
                cost: steps(info.g),
                estimate: steps(info.h),
                closed: info.closed,
            }));
        }
        Ok(nodes)
    }
}
