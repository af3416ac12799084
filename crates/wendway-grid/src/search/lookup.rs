//! How a query uses the grid's index: hub labels and hierarchies answer with no search, and landmarks guide a search.

use wendway_core::internal::Engine;
use wendway_core::{Cell, Counters, Graph, SearchError, Status};

use super::GridSearch;
use super::goals::{CellGoal, LandmarkGoal, straight_scale};
use super::heuristic::scaled;
use super::phases::{Method, Phase};
use super::prices;
use crate::engine::successors::{Forwards, Jumps, Steered};
use crate::hierarchy::Answer;
use crate::map::attached_index::Route;
use crate::map::mover::Mover;
use crate::shapes::call_compiled_here;
use crate::{Algorithm, Grid, GridCell, GridError, IndexInfo, Shape};

/// The result of a query that an index answers, which the engine therefore does not hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookup {
    pub route: Route,
    pub cost: Option<u32>,
    start: Cell,
    /// The number of the index.
    index: usize,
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
    /// If an index can answer the query, begins a look-up and returns `true`. Otherwise sets the search's
    /// `bearings`, if landmarks will help, and returns `false`. `uniform` is the agent's
    /// [uniform grid](crate::profile::Profile::uniform_grid).
    #[inline]
    pub(super) fn consult_indices(
        &mut self,
        grid: &Grid<S>,
        uniform: Option<&Grid<S>>,
        algorithm: Algorithm,
    ) -> Result<bool, GridError> {
        let prefers_landmarks = algorithm == Algorithm::Landmarks;
        if algorithm != Algorithm::Auto {
            let has_guide = grid.indices.iter().map(|index| index.has_landmarks_or_hierarchy());
            IndexInfo::require(has_guide.max(), prefers_landmarks)
                .map_err(GridError::Unsupported)?;
        }
        let Some(CellGoal { cell: goal, partial }) = self.destination.single_cell() else {
            return Ok(false);
        };
        let (ends, profile) = ([self.from, goal], &self.profile);
        let of_size = || grid.indices.iter().enumerate().filter(|it| it.1.size() == profile.size());
        let weight_of = |kind| profile.weight_of(kind);
        let labels = || {
            let is_open = uniform.is_some_and(|it| ends.iter().all(|&end| it.is_open(end)));
            of_size().find(|it| is_open && !prefers_landmarks && it.1.has_current_labels())
        };
        let hierarchy = || {
            let may_connect = !profile.has_extras()
                && ends.iter().all(|&end| profile.can_be(grid, end))
                && grid.may_connect_at_size(profile.size(), ends[0], ends[1]);
            of_size().find(|it| may_connect && it.1.has_hierarchy_for(grid, &weight_of))
        };
        let labels = labels().map(|it| (it.0, Method::Labels));
        if let Some((index, method)) =
            labels.or_else(|| hierarchy().map(|it| (it.0, Method::Hierarchy)))
        {
            (self.method, self.earlier_counters, self.scratch.engine) =
                (method, Counters::default(), Engine::IDLE);
            let lookup = &mut self.lookup;
            (lookup.index, lookup.cost, lookup.revision) = (index, None, grid.revision());
            (lookup.start, lookup.route.rest) = (Cell::from_xyz(self.from.xyz()), None);
            if method == Method::Hierarchy {
                lookup.route.climb.start(ends.map(|end| grid.lattice.index(end) as u32));
            }
            self.phase = Some(Phase::LookUp);
            return Ok(true);
        }
        // With overrides, only the general goal knows where a partial path may not stop.
        if !(partial && profile.has_extras()) {
            let straight = scaled(grid.distance(self.from, goal), straight_scale(grid, profile));
            self.bearings = of_size().find_map(|(number, index)| {
                let found = index.bearings(
                    grid,
                    &weight_of,
                    ends,
                    (!prefers_landmarks).then_some(straight),
                );
                found.map(|(bearings, scale)| (bearings, scale, number))
            });
        }
        Ok(false)
    }

    /// Answers the query from an index. A long path takes several calls.
    #[inline]
    pub(super) fn look_up(&mut self, grid: &Grid<S>) -> Result<Answer, GridError> {
        let Lookup { route, cost, index, .. } = &mut self.lookup;
        let (Some(index), Some(goal)) = (grid.indices.get(*index), self.destination.single_cell())
        else {
            return Err(SearchError::MapChanged.into());
        };
        if self.method == Method::Hierarchy {
            let answer = index.climb(grid, &mut route.climb, &mut self.meter)?;
            *cost = if let Answer::Found(cost) = answer { Some(cost) } else { None };
            return Ok(answer);
        }
        self.meter.spend(prices::LOOK_UP);
        match route.rest {
            Some(_) => index.continue_route(self.from, route),
            None => *cost = index.find_route(grid, [self.from, goal.cell], route)?,
        }
        Ok(match (*cost, route.rest) {
            (None, _) => Answer::Unreachable,
            (Some(cost), None) => Answer::Found(cost),
            _ => Answer::Pending,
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
        match self.method.is_look_up() {
            true if self.lookup.revision == grid.revision() => Ok(()),
            true => Err(SearchError::MapChanged),
            false => self.scratch.engine.check(grid),
        }
    }
}
