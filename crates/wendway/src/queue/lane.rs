//! One search at a time, run in equal slices.
//!
//! A search depends only on its query, its version of the map and how many slices it has had. So those
//! are all the state that it needs: if its memory is missing, as in a clone, the slices are run again.
//! Further slices trace a long path, and hand it over from its end.

use alloc::vec::Vec;
use core::sync::atomic::AtomicU32;

use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::error::MOST_COUNT;
use crate::finder::Progress;
use crate::ground::Stop;
use crate::handle::take_next;
use crate::path::Summary;
use crate::routes::LONG_STOPS;
use crate::scratch::Scratch;
use crate::{AgentId, Map, MapId, RequestId, Result};

/// The units of work that it takes to set up a job's query and to hand over its answer.
const JOB_COST: u64 = 24;
/// The units of work that it takes to trace and store each stop of a path.
const STOP_COST: u64 = 2;
/// The units of work that it takes to hand over each stop of a long path, which goes into fresh memory.
const LONG_STOP_COST: u32 = 4;

/// The request or agent that wants a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Job {
    Request(RequestId),
    Agent(AgentId),
}

/// What a search was started from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub map: MapId,
    /// The version of the map that the search reads from start to end.
    pub version: u64,
}

/// The jobs that the queue schedules. The queue itself knows nothing of agents or requests.
pub(crate) trait Jobs {
    fn exists(&self, job: Job) -> bool;

    /// The priority of a job, or 0 if the job no longer exists.
    fn priority(&self, job: Job) -> u32;

    /// Fixes a job's query. Returns `None` if the job no longer wants a search, which ends the job.
    fn begin(&mut self, job: Job) -> Option<Origin>;

    /// Whether the job wants another query, or its version of the map is no longer kept.
    fn is_outdated(&self, job: Job, origin: Origin) -> bool;

    /// Spends `units` of work on a job's search, after starting the search if it `is_new`.
    fn search(
        &self,
        job: Job,
        origin: Origin,
        scratch: &mut Scratch,
        is_new: bool,
        units: u32,
    ) -> Progress;

    /// Hands a job a piece of a long path, which comes before the pieces that the job has had. Returns any
    /// units of work that this took beyond the usual.
    fn deliver(&mut self, job: Job, origin: Origin, stops: &[Stop]) -> Result<u32>;

    /// Hands a job its answer. `stops` are the start of the path, up to any pieces that were delivered.
    /// Returns any units of work that the job took beyond the usual.
    fn finish(
        &mut self,
        job: Job,
        origin: Origin,
        outcome: Result<Summary>,
        stops: &mut Vec<Stop>,
    ) -> u32;
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ticket {
    pub job: Job,
    pub priority: u32,
}

/// A job that has a lane.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Task {
    pub ticket: Ticket,
    /// `None` until the search starts.
    pub run: Option<Run>,
    /// The units of work that the job has had, in this run and in any that were started again.
    pub spent: u32,
    /// How often the search has started again because its map was replaced.
    pub restarts: u8,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Run {
    pub origin: Origin,
    /// The units of work in each slice.
    pub slice: u32,
    slices: u64,
    /// How many stops, from the end of a long path, the job has been handed.
    delivered: u32,
    /// Tells this run and its clones from every other run, whose memory would be of no use to it.
    #[serde(skip, default = "fresh_stamp")]
    stamp: u32,
}

impl Run {
    pub fn is_sound(&self, most_slice: u32) -> bool {
        (1..=most_slice).contains(&self.slice) && self.slices < MOST_COUNT
    }
}

fn fresh_stamp() -> u32 {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    take_next(&COUNT)
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Lane {
    pub task: Option<Task>,
    #[serde(skip)]
    pub memory: LaneMemory,
}

/// Search memory, and how far it has got. It is never part of a navigator's state, so a clone is empty.
#[derive(Debug, Default)]
pub(super) struct LaneMemory {
    scratch: Scratch,
    /// The stamp of the run that the memory was last used for.
    stamp: u32,
    /// How many slices of that run the memory has been through. After a rollback, that can be more than
    /// the run has had.
    slices: u64,
    /// How the search turned out, if the last of those slices ended it.
    outcome: Option<Result<Summary>>,
}

impl Clone for LaneMemory {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Lane {
    /// Whether `memory` has been through some of this lane's search.
    pub fn can_use(&self, memory: &LaneMemory) -> bool {
        let run = self.task.and_then(|task| task.run);
        memory.slices > 0 && run.is_some_and(|run| run.stamp == memory.stamp)
    }

    /// Sets up the memory to search `map`, all at once for a grid of up to `dense_cells`. That may wipe the
    /// search under way.
    pub fn fit(&mut self, map: &Map, dense_cells: usize) -> Result<()> {
        self.memory.scratch.allow_dense(dense_cells);
        if self.can_use(&self.memory) && self.memory.scratch.fits(map) {
            return Ok(());
        }
        self.memory.forget();
        self.memory.scratch.fit(map)
    }

    /// Runs again whatever the memory lacks of the search under way, so that no update has to.
    pub fn recover(&mut self, jobs: &dyn Jobs) {
        if let Some(Task { ticket, run: Some(run), .. }) = self.task
            && !jobs.is_outdated(ticket.job, run.origin)
        {
            self.memory.catch_up(ticket.job, run, jobs);
        }
    }

    /// Runs one slice of the lane's task, and frees the lane if the task ends. A new search has slices of
    /// `slice` units.
    pub fn work(&mut self, jobs: &mut dyn Jobs, slice: u32, budget: &mut Budget) {
        let Some(task @ Task { ticket, run, spent, .. }) = self.task.take() else { return };
        let new_run = |origin| Run { origin, slice, slices: 0, delivered: 0, stamp: fresh_stamp() };
        let Some(mut run) = run.or_else(|| jobs.begin(ticket.job).map(new_run)) else {
            return budget.spend(1);
        };
        let (paid, spent) = (run.slices * u64::from(run.slice), spent.saturating_add(run.slice));
        run.slices += 1;
        let Some(mut outcome) = self.memory.catch_up(ticket.job, run, jobs) else {
            self.task = Some(Task { run: Some(run), spent, ..task });
            return budget.spend(run.slice);
        };
        let stops = &mut self.memory.scratch.stops;
        let left =
            outcome.as_ref().map_or(0, |_| stops.len().saturating_sub(run.delivered as usize));
        if left > LONG_STOPS {
            let count = (run.slice / LONG_STOP_COST).max(1);
            run.delivered += count;
            budget.spend(run.slice);
            match jobs.deliver(ticket.job, run.origin, &stops[left - count as usize..left]) {
                Ok(units) => {
                    self.task = Some(Task { run: Some(run), spent, ..task });
                    return budget.spend(units);
                }
                Err(error) => outcome = Err(error),
            }
        }
        let unpaid = |summary: &Summary| summary.work.saturating_sub(paid);
        let cost = JOB_COST + outcome.as_ref().map_or(run.slice.into(), unpaid);
        budget.spend((cost + STOP_COST * left as u64).try_into().unwrap_or(u32::MAX));
        stops.truncate(left);
        budget.spend(jobs.finish(ticket.job, run.origin, outcome, stops));
        self.memory.forget();
    }
}

impl LaneMemory {
    fn forget(&mut self) {
        (self.slices, self.outcome) = (0, None);
    }

    /// Runs the slices that `run` counts and the memory lacks. Returns the outcome if the search has ended
    /// within those slices.
    fn catch_up(&mut self, job: Job, run: Run, jobs: &dyn Jobs) -> Option<Result<Summary>> {
        if core::mem::replace(&mut self.stamp, run.stamp) != run.stamp {
            self.forget();
        }
        while self.slices < run.slices && self.outcome.is_none() {
            let is_new = self.slices == 0;
            self.slices += 1;
            let progress = jobs.search(job, run.origin, &mut self.scratch, is_new, run.slice);
            if let Progress::Ended(outcome) = progress {
                self.outcome = Some(outcome);
            }
        }
        self.outcome.clone().filter(|_| self.slices <= run.slices)
    }
}
