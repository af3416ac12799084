//! One search at a time, run in equal slices.
//!
//! A search depends only on its query, its version of the map and how many slices it has had. So those
//! are all the state that it needs: if its memory is missing, as in a clone, the slices are run again.

use crate::budget::Budget;
use crate::digest::Digest;
use crate::finder::Progress;
use crate::handle::Handle;
use crate::path::Summary;
use crate::scratch::Scratch;
use crate::{AgentId, Map, MapId, RequestId, Result};

/// The request or agent that wants a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Job {
    Request(RequestId),
    Agent(AgentId),
}

impl Job {
    /// A number for the job that is the same in every navigator that has had the same calls.
    pub(super) fn portable(self) -> u64 {
        match self {
            Self::Request(request) => request.portable() << 1,
            Self::Agent(agent) => agent.portable() << 1 | 1,
        }
    }
}

/// What a search was started from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub map: MapId,
    /// The version of the map that the search reads from start to end.
    pub version: u64,
    /// A number that the job changes when it wants the search to start again.
    pub epoch: u32,
}

/// The jobs that the queue schedules. The queue itself knows nothing of agents or requests.
pub(crate) trait Jobs {
    fn exists(&self, job: Job) -> bool;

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

    /// Hands a job its answer, whose path is in `scratch`.
    fn finish(&mut self, job: Job, origin: Origin, outcome: Result<Summary>, scratch: &mut Scratch);
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ticket {
    pub job: Job,
    pub priority: u32,
}

/// A job that has a lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub ticket: Ticket,
    /// `None` until the search starts.
    pub run: Option<Run>,
}

impl Task {
    pub fn spent(&self) -> u64 {
        self.run.map_or(0, |run| run.slices * u64::from(run.slice))
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub origin: Origin,
    /// The units of work in each slice.
    pub slice: u32,
    slices: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lane {
    pub task: Option<Task>,
    scratch: Scratch,
}

impl Lane {
    /// Sets up the memory to search `map`. That may wipe the search under way, which is then run again.
    pub fn prepare(&mut self, map: &Map, jobs: &dyn Jobs) -> Result<()> {
        let Some(Task { ticket, run: Some(run) }) = self.task else { return self.scratch.fit(map) };
        if !self.scratch.fits(map) {
            self.scratch.fit(map)?;
        }
        if run.slices > 0 && !jobs.is_outdated(ticket.job, run.origin) {
            // An error will come up again in the next slice, where the job can be told of it.
            self.catch_up(ticket.job, run, jobs);
        }
        Ok(())
    }

    /// Runs one slice of the lane's task, and frees the lane if the task ends. A new search has slices of
    /// `slice` units.
    pub fn work(&mut self, jobs: &mut dyn Jobs, slice: u32, budget: &mut Budget) {
        let Some(Task { ticket, run }) = self.task.take() else { return };
        if run.is_none() {
            self.scratch.slices_done = 0;
        }
        let begin = || jobs.begin(ticket.job).map(|origin| Run { origin, slice, slices: 0 });
        let Some(mut run) = run.or_else(begin) else { return budget.spend(1) };
        run.slices += 1;
        budget.spend(run.slice);
        match self.catch_up(ticket.job, run, jobs) {
            None => self.task = Some(Task { ticket, run: Some(run) }),
            Some(outcome) => {
                // Tracing and storing a path cost about a unit for each stop. A slice covers a short one.
                let stops = if outcome.is_ok() { self.scratch.stops.len() as u32 } else { 0 };
                budget.spend(stops.saturating_sub(run.slice));
                jobs.finish(ticket.job, run.origin, outcome, &mut self.scratch);
            }
        }
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.words([self.task.is_some()]);
        let Some(Task { ticket: Ticket { job, priority }, run }) = self.task else { return };
        digest.words([job.portable(), priority.into(), run.is_some().into()]);
        if let Some(Run { origin: Origin { map, version, epoch }, slice, slices }) = run {
            digest.words([map.portable(), version, epoch.into(), slice.into(), slices]);
        }
    }

    /// Runs the slices that `run` counts and the memory lacks. Returns the outcome if the search ends.
    fn catch_up(&mut self, job: Job, run: Run, jobs: &dyn Jobs) -> Option<Result<Summary>> {
        while self.scratch.slices_done < run.slices {
            let is_new = self.scratch.slices_done == 0;
            let progress = jobs.search(job, run.origin, &mut self.scratch, is_new, run.slice);
            self.scratch.slices_done = match progress {
                Progress::Pending => self.scratch.slices_done + 1,
                _ => 0,
            };
            if let Progress::Ended(outcome) = progress {
                return Some(outcome);
            }
        }
        None
    }
}
