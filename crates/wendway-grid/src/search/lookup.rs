//! How a query uses the grid's index: hub labels answer at once, and landmarks guide a search.

use wendway_core::internal::Engine;
use wendway_core::{Cell, Counters, Graph, SearchError, Status};

use super::GridSearch;
use super::goals::{CellGoal, LandmarkGoal, straight_scale};
use super::heuristic::scaled;
use super::phases::{Method, Phase};
use super::prices;
use crate::engine::successors::{Forwards, Jumps, Steered};
use crate::map::attached_index::Route;
use crate::map::mover::Mover;
use crate::shapes::call_compiled_here;
use crate::{Algorithm, Grid, GridCell, GridError, IndexInfo, Shape};

/// The result of a query that hub labels answer, which the engine therefore does not hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookup {
    pub route: Route,
    pub cost: Option<u32>,
    start: Cell,
    /// The grid's revision when the query started.
    revision: u64,
}

impl Lookup {
    /// The path from its end to its start. Until all of that is known, the start is a partial path.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        let is_whole = self.cost.is_some() && self.route.rest.is_none();
        if is_whole { &self.route.cells } else { core::slice::from_ref(&self.start) }
    }
}

impl<S: Shape> GridSearch<S> {
    /// If the hub labels can answer the query, begins a look-up and returns `true`. Otherwise sets the
    /// search's `bearings`, if landmarks will help, and returns `false`.
    #[inline]
    pub(super) fn consult_index(
        &mut self,
        grid: &Grid<S>,
        algorithm: Algorithm,
    ) -> Result<bool, GridError> {
        let only_landmarks = algorithm == Algorithm::Landmarks;
        let has_landmarks = grid.index.as_ref().map(|index| index.landmarks().is_some());
        IndexInfo::require(has_landmarks, only_landmarks).map_err(GridError::Unsupported)?;
        let (Some(index), Some(CellGoal { cell: goal, partial })) =
            (&grid.index, self.destination.single_cell())
        else {
            return Ok(false);
        };
        let ends = [self.from, goal];
        let has_labels = index.has_current_labels() && self.profile.is_uniform(grid);
        if has_labels && !only_landmarks && ends.iter().all(|&end| grid.is_open(end)) {
            (self.method, self.earlier_counters, self.scratch.engine) =
                (Method::Labels, Counters::default(), Engine::IDLE);
            (self.lookup.cost, self.lookup.revision) = (None, grid.revision());
            (self.lookup.start, self.lookup.route.rest) = (Cell::from_xyz(self.from.xyz()), None);
            self.phase = Some(Phase::LookUp);
            return Ok(true);
        }
        if partial && self.profile.has_overrides() {
            // Only the general goal knows where a partial path may not stop.
            return Ok(false);
        }
        if has_landmarks == Some(true) && self.profile.size() == 1 {
            let straight =
                scaled(grid.distance(self.from, goal), straight_scale(grid, &self.profile));
            let weight_of = |kind| self.profile.weight_of(kind);
            self.bearings =
                index.bearings(grid, &weight_of, ends, (!only_landmarks).then_some(straight));
        }
        Ok(false)
    }

    /// Answers the query from the hub labels. A long path takes several calls.
    #[inline]
    pub(super) fn look_up(&mut self, grid: &Grid<S>) -> Result<Status, GridError> {
        let (Some(index), Some(goal)) = (&grid.index, self.destination.single_cell()) else {
            return Err(SearchError::MapChanged.into());
        };
        self.meter.spend(prices::LOOK_UP);
        let Lookup { route, cost, .. } = &mut self.lookup;
        match route.rest {
            Some(_) => index.continue_route(self.from, route),
            None => *cost = index.find_route(grid, [self.from, goal.cell], route)?,
        }
        Ok(match (cost, route.rest) {
            (None, _) => Status::Unreachable,
            (_, None) => Status::Found,
            _ => Status::Pending,
        })
    }

    /// Runs the engine with the landmarks' estimates. Only the index calls this, so that a program with
    /// no index does not link these loops.
    pub(crate) fn advance_with_landmarks(
        &mut self,
        grid: &Grid<S>,
        budget: u32,
    ) -> Result<(Status, u64), GridError> {
        call_compiled_here!(GridSearch<S>::run_landmark_loop(self, grid, budget: u32) -> (Status, u64))
    }

    #[inline]
    fn run_landmark_loop(
        &mut self,
        grid: &Grid<S>,
        budget: u32,
    ) -> Result<(Status, u64), GridError> {
        let Self { scratch, profile, destination, bearings, .. } = self;
        let goal = LandmarkGoal::of(grid, destination, profile, bearings)
            .ok_or(SearchError::MapChanged)?;
        Ok(match profile.simple(grid) {
            _ if S::SQUARE && self.method == Method::Jumps => {
                scratch.run(grid, Jumps(goal.cell()), goal, budget)
            }
            _ if self.method == Method::Pruned => {
                scratch.run(grid, Steered(goal.cell()), goal, budget)
            }
            Some(mover) => scratch.run(grid, Forwards(mover), goal, budget),
            None => scratch.run(grid, Forwards(&*profile), goal, budget),
        }?)
    }

    /// Checks that a query was started, and that `grid` is the same as it was then.
    #[inline]
    pub(super) fn check(&self, grid: &Grid<S>) -> Result<(), SearchError> {
        match self.method {
            Method::Labels if self.lookup.revision == grid.revision() => Ok(()),
            Method::Labels => Err(SearchError::MapChanged),
            _ => self.scratch.engine.check(grid),
        }
    }
}
