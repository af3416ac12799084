//! The phases of a query: the search for the goal, then the search for a partial path's end, then
//! smoothing.
//!
//! Region labels depend on the history of edits, so the labels decide only which phases run. The run of
//! the engine that gives the path depends on the grid's contents alone.

use wendway_core::{Counters, SearchError, Status};

use super::GridSearch;
use super::goals::{GeneralGoal, LandmarkGoal};
use super::nearest_scan::{NearestScan, Task};
use super::prices;
use super::results::trace;
use crate::cell::offset;
use crate::engine::successors::{Forwards, Jumps, Pruned, Steered};
use crate::error::support;
use crate::hierarchy::Answer;
use crate::map::mover::Mover;
use crate::{Algorithm, Grid, GridError, STEP, Shape};

/// For a goal within this many cells, A* usually finishes before jump point search has scanned its
/// first long jumps.
const NEAR_GOAL: i32 = 16;
/// How many entries A* may take from its open list for a near goal before jump point search takes over,
/// since a near goal may lie behind a long wall. This count decides paths, so it has no price in it.
const A_STAR_TRIAL_BUDGET: u32 = 200;
/// How many buckets of the open list the cheapest step spans, where steps differ in cost.
const BUCKETS_PER_STEP: u32 = 3;
/// How many buckets the cheapest step spans with landmarks, whose close estimates crowd many cells into
/// each bucket.
const LANDMARK_BUCKETS_PER_STEP: u32 = 6;

/// How the engine's current run, or the index, finds the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// A* over canonical moves only, to one cell, where every step costs its length.
    Pruned,
    /// Jump point search.
    Jumps,
    /// A* for any agent and any destination.
    General,
    /// A look-up in the index's hub labels, with no search.
    Labels,
    /// A look-up in the index's hierarchy.
    Hierarchy,
}

impl Method {
    /// Whether an index gives the path, which the engine therefore does not hold.
    #[inline]
    pub fn is_look_up(self) -> bool {
        matches!(self, Self::Labels | Self::Hierarchy)
    }
}

/// What a query does next.
#[derive(Clone, Copy, Debug)]
pub(super) enum Phase {
    /// A* is trying a near goal, and has this much of its trial left before jump point search takes over.
    TryAStar(u32),
    /// The engine is searching for the goal.
    SearchForGoal,
    /// The hub labels or the hierarchy are answering.
    LookUp,
    /// The goal is unreachable, and a scan is finding the cells nearest to the targets.
    NearestScan(NearestScan),
    /// The engine is searching for a partial path's end: any cell at this squared distance from the
    /// targets.
    SearchForNearest(u64),
    Smooth,
    Done,
}

impl<S: Shape> GridSearch<S> {
    /// The work of [`step`](Self::step).
    #[inline]
    pub(super) fn run_phases(&mut self, grid: &Grid<S>, budget: u32) -> Result<Status, GridError> {
        let mut phase = self.phase.ok_or(SearchError::NotStarted)?;
        self.check(grid)?;
        self.meter.grant(budget);
        while self.meter.has_credit() && !matches!(phase, Phase::Done) {
            self.phase = None;
            phase = self.run_phase(grid, phase)?;
            self.phase = Some(phase);
        }
        Ok(if matches!(phase, Phase::Done) { self.outcome } else { Status::Pending })
    }

    /// Chooses the method and begins the first phase. The profile and the destination must already be
    /// set.
    pub(super) fn begin_query(
        &mut self,
        grid: &Grid<S>,
        from: S::Cell,
        algorithm: Algorithm,
    ) -> Result<(), GridError> {
        let uniform = self.profile.uniform_grid(grid)?;
        let single_cell = self.destination.single_cell().filter(|_| uniform.is_some());
        if algorithm == Algorithm::JumpPoints {
            support(S::SQUARE, "jump point search needs a square grid")?;
            support(
                grid.is_plain(),
                "jump point search cannot honour heights, thin walls, one-way edges or links; use A*",
            )?;
            support(
                uniform.is_some(),
                "jump point search cannot honour weights, danger, overrides or a size above 16; use A*",
            )?;
            support(
                single_cell.is_some(),
                "jump point search cannot honour several targets, a band or a cost limit; use A*",
            )?;
        }
        (self.from, self.bearings) = (from, None);
        let is_pinned_to_index = matches!(algorithm, Algorithm::Indexed | Algorithm::Landmarks);
        if (is_pinned_to_index || algorithm == Algorithm::Auto && !grid.indices.is_empty())
            && self.consult_indices(grid, uniform, algorithm)?
        {
            return Ok(());
        }
        let algorithm = if is_pinned_to_index { Algorithm::Auto } else { algorithm };
        let (method, phase) = match (single_cell, algorithm) {
            (None, _) => (Method::General, Phase::SearchForGoal),
            (_, Algorithm::JumpPoints) => (Method::Jumps, Phase::SearchForGoal),
            (Some(goal), Algorithm::Auto) if uniform.is_some_and(S::favours_jumps) => {
                let is_near = offset(from, goal.cell).iter().all(|gap| gap.abs() <= NEAR_GOAL);
                if is_near {
                    (Method::Pruned, Phase::TryAStar(A_STAR_TRIAL_BUDGET))
                } else {
                    (Method::Jumps, Phase::SearchForGoal)
                }
            }
            _ => (Method::Pruned, Phase::SearchForGoal),
        };
        self.begin(grid, method)?;
        self.earlier_counters = Counters::default();
        self.phase = Some(if !self.profile.can_be(grid, from) {
            self.outcome = Status::Unreachable;
            Phase::Done
        } else if self.destination.is_proved_unreachable(grid, &self.profile, from, &mut self.meter)
        {
            self.end_goal_search(grid, Status::Unreachable, false)
        } else {
            phase
        });
        Ok(())
    }

    /// Works on one phase until the phase ends or the budget is spent, and returns the phase to go on
    /// with.
    #[inline]
    fn run_phase(&mut self, grid: &Grid<S>, phase: Phase) -> Result<Phase, GridError> {
        Ok(match phase {
            Phase::TryAStar(0) => self.begin(grid, Method::Jumps).map(|()| Phase::SearchForGoal)?,
            Phase::TryAStar(left) => {
                let (status, used) = self.advance(grid, left)?;
                debug_assert!(used <= left.into(), "the trial's edges must charge nothing");
                if status.is_pending() {
                    Phase::TryAStar(left - used as u32)
                } else {
                    self.end_goal_search(grid, status, false)
                }
            }
            Phase::SearchForGoal => match self.advance(grid, u32::MAX)?.0 {
                Status::Pending => phase,
                status => self.end_goal_search(
                    grid,
                    status,
                    self.method == Method::General && self.bearings.is_none(),
                ),
            },
            Phase::LookUp => match self.look_up(grid)? {
                Answer::Pending => phase,
                Answer::Found(_) => self.end_goal_search(grid, Status::Found, false),
                Answer::Unreachable => {
                    // The engine holds a partial path, of the start alone, until a better one is found.
                    if self.destination.partial {
                        self.begin(grid, Method::General)?;
                    }
                    self.end_goal_search(grid, Status::Unreachable, false)
                }
                Answer::TooDear => {
                    self.begin(grid, Method::General).map(|()| Phase::SearchForGoal)?
                }
            },
            Phase::NearestScan(mut scan) => match (
                scan.step(grid, &mut self.destination, &self.profile, self.from, &mut self.meter)?,
                scan.task,
            ) {
                (false, _) => Phase::NearestScan(scan),
                (true, Task::LowerBound) => self.begin_listing_ends(scan.remoteness),
                (true, Task::ListEnds) => {
                    self.meter.spend(prices::sorting(self.destination.ends.len()));
                    self.destination.switch_to_ends(grid);
                    self.bearings = None;
                    self.begin(grid, Method::General)
                        .map(|()| Phase::SearchForNearest(scan.remoteness))?
                }
            },
            Phase::SearchForNearest(remoteness) => match self.advance(grid, u32::MAX)?.0 {
                Status::Pending => phase,
                // The region labels suggested a cell that is not reachable. The failed search has
                // visited every reachable cell, so the search's nearest cell gives the true distance.
                _ if self.nearest_remoteness(grid) > remoteness => {
                    self.begin_listing_ends(self.nearest_remoteness(grid))
                }
                _ => self.begin_smoothing(grid),
            },
            Phase::Smooth if !self.advance_smoothing(grid)? => phase,
            Phase::Smooth | Phase::Done => Phase::Done,
        })
    }

    /// Records how the search for the goal ended, and returns the next phase. `flooded` tells whether
    /// that search measured every reachable cell's distance from the targets.
    #[inline]
    fn end_goal_search(&mut self, grid: &Grid<S>, outcome: Status, flooded: bool) -> Phase {
        self.outcome = outcome;
        if outcome.is_found() {
            self.begin_smoothing(grid)
        } else if !self.destination.partial {
            Phase::Done
        } else if flooded {
            self.begin_listing_ends(self.nearest_remoteness(grid))
        } else {
            let remoteness = self.destination.remoteness(grid, self.from, u64::MAX);
            Phase::NearestScan(NearestScan::new(Task::LowerBound, remoteness))
        }
    }

    /// Begins the scan that lists the cells at this squared distance from the targets.
    fn begin_listing_ends(&mut self, remoteness: u64) -> Phase {
        self.destination.ends.clear();
        Phase::NearestScan(NearestScan::new(Task::ListEnds, remoteness))
    }

    /// Begins smoothing, if the query asks for it and there is a path. Otherwise the query is done.
    #[inline]
    fn begin_smoothing(&mut self, grid: &Grid<S>) -> Phase {
        if !self.smooth || trace(grid, self.method, &self.lookup, &self.scratch, None).is_none() {
            return Phase::Done;
        }
        self.smoother.reset();
        Phase::Smooth
    }

    /// Smooths until the step's budget is spent, and returns whether the whole path is done.
    fn advance_smoothing(&mut self, grid: &Grid<S>) -> Result<bool, GridError> {
        let Self { smoother, method, lookup, scratch, meter, .. } = self;
        if smoother.is_listing() {
            let nodes = trace(grid, *method, lookup, scratch, smoother.next_to_list());
            return smoother.list(grid, nodes.ok_or(SearchError::NoPath)?, meter).map(|()| false);
        }
        smoother.step(grid, &self.profile, meter)
    }

    /// The squared distance from the targets to the nearest cell that the engine has reached.
    fn nearest_remoteness(&self, grid: &Grid<S>) -> u64 {
        let nearest = self.scratch.engine.nearest().map(|slot| grid.lattice.cell(slot as usize));
        self.destination.remoteness(grid, nearest.unwrap_or(self.from), u64::MAX)
    }

    /// Starts a new run of the engine from the query's start, and keeps the counters of earlier runs.
    fn begin(&mut self, grid: &Grid<S>, method: Method) -> Result<(), GridError> {
        (self.earlier_counters, self.method) = (self.counters(), method);
        self.meter.spend(prices::START);
        let source = self.profile.can_be(grid, self.from).then_some(self.from);
        let single_cell = self.destination.single_cell().filter(|_| method != Method::General);
        let width = if single_cell.is_some() {
            STEP / grid.shape.buckets_per_step()
        } else {
            self.meter.spend(grid.links.len() as u64 * prices::LINK);
            self.destination.prepare(grid, &self.profile);
            self.profile.lightest
                / if self.bearings.is_some() { LANDMARK_BUCKETS_PER_STEP } else { BUCKETS_PER_STEP }
        };
        match (
            LandmarkGoal::of(grid, &self.destination, &self.profile, &self.bearings),
            single_cell,
        ) {
            (Some(goal), _) => self.scratch.begin(grid, width, &goal, source),
            (None, Some(goal)) => self.scratch.begin(grid, width, &goal, source),
            (None, None) => self.scratch.begin(
                grid,
                width,
                &GeneralGoal(&self.destination, &self.profile),
                source,
            ),
        }
    }

    /// Runs the engine until the run ends, the step's budget is spent, or `most` expansions have been
    /// counted. Returns the status, and the count.
    #[inline]
    fn advance(&mut self, grid: &Grid<S>, most: u32) -> Result<(Status, u64), GridError> {
        debug_assert!(!self.method.is_look_up(), "a look-up has no engine to run");
        let price = self.expansion_price(grid);
        let budget = self.meter.affords(price).min(most);
        let (status, used) = match self.bearings.and_then(|(.., index)| grid.indices.get(index)) {
            Some(index) => index.advance_with_landmarks(self, grid, budget)?,
            None if self.method == Method::General => {
                self.advance_without_landmarks(grid, budget)?
            }
            None => self.advance_without_landmarks(
                grid.seen_by(self.profile.size())?.unwrap_or(grid),
                budget,
            )?,
        };
        self.meter.spend(used * price);
        if status == Status::OutOfNodes { Err(GridError::OutOfMemory) } else { Ok((status, used)) }
    }

    /// Runs the loop that suits the method, the goal and the agent.
    #[inline]
    fn advance_without_landmarks(
        &mut self,
        grid: &Grid<S>,
        budget: u32,
    ) -> Result<(Status, u64), SearchError> {
        let Self { scratch, profile, destination, .. } = self;
        let general = GeneralGoal(destination, profile);
        match (self.method, destination.single_cell()) {
            (Method::Jumps, Some(goal)) if S::SQUARE => {
                scratch.run(grid, Jumps(goal.cell), goal, budget)
            }
            (Method::Pruned, Some(goal)) if grid.shape.needs_steering() => {
                scratch.run(grid, Steered(goal.cell), goal, budget)
            }
            (Method::Pruned, Some(goal)) => scratch.run(grid, Pruned, goal, budget),
            (_, single_cell) => {
                match (profile.simple(grid), single_cell.filter(|_| !destination.partial)) {
                    (Some(mover), Some(goal)) => {
                        scratch.run(grid, Forwards(mover), goal.at_weight(profile.lightest), budget)
                    }
                    (Some(mover), None) => scratch.run(grid, Forwards(mover), general, budget),
                    (None, _) => scratch.run(grid, Forwards(&*profile), general, budget),
                }
            }
        }
    }
}
