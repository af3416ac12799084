//! Running a query: the search for its goal, then for a partial path's end, then smoothing.
//!
//! Region labels depend on the history of edits, so they decide only which phases run. The run of the
//! engine that gives the path depends on the grid's contents alone.

use wendway_core::{Counters, SearchError, Status};

use super::GridSearch;
use super::goals::{General, Guided};
use super::nearest_scan::{Survey, Task};
use super::results::trace;
use crate::cell::offset;
use crate::engine::successors::{Forwards, Jumps, Pruned, Steered};
use crate::error::support;
use crate::{Algorithm, Grid, GridError, STEP, Shape};

/// Within this many cells, A* is as a rule done before jumps have finished looking into the distance.
const NEAR: i32 = 16;
/// The budget that it gets to prove so, since a near goal may lie behind a long wall.
const TRIAL: u32 = 200;
/// How many buckets of the open list the cheapest step spans, where steps differ in cost.
const BUCKETS_PER_STEP: u32 = 3;
/// The same with landmarks, whose close estimates crowd many cells into each bucket.
const GUIDED_BUCKETS_PER_STEP: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Pruned,
    Jumps,
    General,
    Labels,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Phase {
    /// A* has this much budget left before jumps take over.
    Trial(u32),
    Seek,
    LookUp,
    Survey(Survey),
    /// To one of the cells of this remoteness.
    Approach(u64),
    Smooth,
    Done,
}

impl<S: Shape> GridSearch<S> {
    /// The work of [`step`](Self::step).
    #[inline]
    pub(super) fn spend(&mut self, grid: &Grid<S>, mut budget: u32) -> Result<Status, GridError> {
        let mut phase = self.phase.ok_or(SearchError::NotStarted)?;
        self.check(grid)?;
        while budget > 0 && !matches!(phase, Phase::Done) {
            self.phase = None;
            phase = self.work(grid, phase, &mut budget)?;
            self.phase = Some(phase);
        }
        Ok(if matches!(phase, Phase::Done) { self.verdict } else { Status::Pending })
    }

    /// Begins the first phase, once the agent and the aim are set.
    pub(super) fn launch(
        &mut self,
        grid: &Grid<S>,
        from: S::Cell,
        algorithm: Algorithm,
    ) -> Result<(), GridError> {
        let exact = self.aim.exact().filter(|_| self.profile.is_uniform(grid));
        if algorithm == Algorithm::JumpPoints {
            support(S::SQUARE, "jump point search needs a square grid")?;
            support(
                grid.is_plain(),
                "jump point search cannot honour heights, thin walls, one-way edges or links; use A*",
            )?;
            support(
                self.profile.is_uniform(grid),
                "jump point search cannot honour weights, an agent's size or overrides; use A*",
            )?;
            support(
                exact.is_some(),
                "jump point search cannot honour several targets, a band or a cost limit; use A*",
            )?;
        }
        (self.from, self.bearings) = (from, None);
        let is_pinned_to_index = matches!(algorithm, Algorithm::Indexed | Algorithm::Landmarks);
        if (is_pinned_to_index || algorithm == Algorithm::Auto && grid.index.is_some())
            && self.consult_index(grid, algorithm)?
        {
            return Ok(());
        }
        let algorithm = if is_pinned_to_index { Algorithm::Auto } else { algorithm };
        let (method, phase) = match (exact, algorithm) {
            (None, _) => (Method::General, Phase::Seek),
            (_, Algorithm::JumpPoints) => (Method::Jumps, Phase::Seek),
            (Some(goal), Algorithm::Auto) if S::favours_jumps(grid) => {
                let is_near = offset(from, goal.cell).iter().all(|gap| gap.abs() <= NEAR);
                if is_near {
                    (Method::Pruned, Phase::Trial(TRIAL))
                } else {
                    (Method::Jumps, Phase::Seek)
                }
            }
            _ => (Method::Pruned, Phase::Seek),
        };
        self.begin(grid, method)?;
        self.earlier = Counters::default();
        self.phase = Some(if !self.profile.can_be(grid, from) {
            self.verdict = Status::Unreachable;
            Phase::Done
        } else if self.aim.is_hopeless(grid, &self.profile, from) {
            self.conclude(grid, Status::Unreachable, false)?
        } else {
            phase
        });
        Ok(())
    }

    /// Works on one phase until it ends or the budget does, and returns the phase to go on with.
    #[inline]
    pub(super) fn work(
        &mut self,
        grid: &Grid<S>,
        phase: Phase,
        budget: &mut u32,
    ) -> Result<Phase, GridError> {
        Ok(match phase {
            Phase::Trial(0) => self.begin(grid, Method::Jumps).map(|()| Phase::Seek)?,
            Phase::Trial(left) => {
                let mut share = left.min(*budget);
                let allowed = share;
                let status = self.advance(grid, &mut share)?;
                *budget -= allowed - share;
                if status.is_pending() {
                    Phase::Trial(left - allowed)
                } else {
                    self.conclude(grid, status, false)?
                }
            }
            Phase::Seek => match self.advance(grid, budget)? {
                Status::Pending => phase,
                status => self.conclude(
                    grid,
                    status,
                    self.method == Method::General && self.bearings.is_none(),
                )?,
            },
            Phase::LookUp => match self.look_up(grid, budget)? {
                // The engine holds the partial path until a better one is found.
                Status::Unreachable if self.aim.partial => {
                    self.begin(grid, Method::Pruned)?;
                    self.conclude(grid, Status::Unreachable, false)?
                }
                status => self.conclude(grid, status, false)?,
            },
            Phase::Survey(mut survey) => match (
                survey.step(grid, &mut self.aim, &self.profile, self.from, budget)?,
                survey.task,
            ) {
                (false, _) => Phase::Survey(survey),
                (true, Task::Bound) => self.gather(survey.remoteness),
                (true, Task::Gather) => {
                    self.aim.settle(grid);
                    self.bearings = None;
                    self.begin(grid, Method::General)
                        .map(|()| Phase::Approach(survey.remoteness))?
                }
            },
            Phase::Approach(remoteness) => match self.advance(grid, budget)? {
                Status::Pending => phase,
                // The labels promised too much, and the flood that proved it has found the truth.
                _ if self.nearest_remoteness(grid) > remoteness => {
                    self.gather(self.nearest_remoteness(grid))
                }
                _ => self.polish(grid)?,
            },
            Phase::Smooth if !self.smoother.step(grid, &self.profile, budget)? => phase,
            Phase::Smooth | Phase::Done => Phase::Done,
        })
    }

    /// Ends the search for the goal. `flooded` tells whether it has ranked every reachable cell.
    #[inline]
    fn conclude(
        &mut self,
        grid: &Grid<S>,
        verdict: Status,
        flooded: bool,
    ) -> Result<Phase, GridError> {
        self.verdict = verdict;
        if verdict.is_found() {
            self.polish(grid)
        } else if !self.aim.partial {
            Ok(Phase::Done)
        } else if flooded {
            Ok(self.gather(self.nearest_remoteness(grid)))
        } else {
            Ok(Phase::Survey(Survey::new(
                Task::Bound,
                self.aim.remoteness(grid, self.from, u64::MAX),
            )))
        }
    }

    fn gather(&mut self, remoteness: u64) -> Phase {
        self.aim.ends.clear();
        Phase::Survey(Survey::new(Task::Gather, remoteness))
    }

    #[inline]
    fn polish(&mut self, grid: &Grid<S>) -> Result<Phase, GridError> {
        match self.smooth.then(|| trace(grid, self.method, &self.lookup, &self.scratch)).flatten() {
            Some(nodes) => self.smoother.start(grid, &self.profile, nodes).map(|()| Phase::Smooth),
            None => Ok(Phase::Done),
        }
    }

    fn nearest_remoteness(&self, grid: &Grid<S>) -> u64 {
        let nearest = self.scratch.engine.nearest().map(|slot| grid.lattice.cell(slot as usize));
        self.aim.remoteness(grid, nearest.unwrap_or(self.from), u64::MAX)
    }

    /// Starts the engine afresh.
    #[inline]
    fn begin(&mut self, grid: &Grid<S>, method: Method) -> Result<(), GridError> {
        (self.earlier, self.method) = (self.counters(), method);
        let source = self.profile.can_be(grid, self.from).then_some(self.from);
        let exact = self.aim.exact().filter(|_| method != Method::General);
        let width = if exact.is_some() {
            STEP / grid.shape.buckets_per_step()
        } else {
            self.aim.prepare(grid, &self.profile);
            self.profile.lightest
                / if self.bearings.is_some() { GUIDED_BUCKETS_PER_STEP } else { BUCKETS_PER_STEP }
        };
        match (Guided::of(grid, &self.aim, &self.profile, &self.bearings), exact) {
            (Some(goal), _) => self.scratch.begin(grid, width, &goal, source),
            (None, Some(goal)) => self.scratch.begin(grid, width, &goal, source),
            (None, None) => {
                self.scratch.begin(grid, width, &General(&self.aim, &self.profile), source)
            }
        }
    }

    /// Runs the engine. If it ends, the budget loses about what it used.
    #[inline]
    fn advance(&mut self, grid: &Grid<S>, budget: &mut u32) -> Result<Status, GridError> {
        let before = self.scratch.engine.counters().expanded;
        let status = match &grid.index {
            Some(index) if self.bearings.is_some() => {
                index.advance_with_landmarks(self, grid, *budget)?
            }
            _ => self.advance_without_landmarks(grid, *budget)?,
        };
        let used = (self.scratch.engine.counters().expanded - before) as u32;
        *budget = if status.is_pending() { 0 } else { budget.saturating_sub(used) };
        Ok(status)
    }

    /// Runs the loop that suits the method, the goal and the agent.
    #[inline]
    fn advance_without_landmarks(
        &mut self,
        grid: &Grid<S>,
        budget: u32,
    ) -> Result<Status, SearchError> {
        let Self { scratch, profile, aim, .. } = self;
        let general = General(aim, profile);
        match (self.method, aim.exact()) {
            (Method::Jumps, Some(goal)) if S::SQUARE => {
                scratch.advance(grid, Jumps(goal.cell), goal, budget)
            }
            (Method::Pruned, Some(goal)) if grid.shape.needs_steering() => {
                scratch.advance(grid, Steered(goal.cell), goal, budget)
            }
            (Method::Pruned, Some(goal)) => scratch.advance(grid, Pruned, goal, budget),
            (_, exact) => match (profile.simple(grid), exact.filter(|_| !aim.partial)) {
                (Some(mover), Some(goal)) => {
                    scratch.advance(grid, Forwards(mover), goal.at_weight(profile.lightest), budget)
                }
                (Some(mover), None) => scratch.advance(grid, Forwards(mover), general, budget),
                (None, _) => scratch.advance(grid, Forwards(&*profile), general, budget),
            },
        }
    }
}
