//! Sharing each update's budget among the searches that are wanted.
//!
//! Every search starts with a trial in a lane kept for trials, which is enough for a short search.
//! A search that outlasts its trial goes on in one of the other lanes, or waits for a free lane and
//! starts again. Only the searches of the highest priority run.

mod lane;
mod line;

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize};

pub(crate) use self::lane::{Job, Jobs, Origin};
use self::lane::{Lane, Task, Ticket};
use self::line::Line;
use crate::budget::Budget;
use crate::error::no_memory;
use crate::settings::MOST_SEARCHES;
use crate::{Map, MapId, Result, Settings};

/// The units of work that a search does at a time, unless the whole budget is less.
const SLICE: u32 = 128;
/// The units of work that a lane does before the next lane has its turn.
const TURN: u32 = 1024;
/// The units of work that a search may do in the trial lane while others wait for that lane.
const TRIAL: u32 = 4096;
/// After replacements of its map have restarted a search this often, the search is left to finish.
const MOST_RESTARTS: u8 = 3;
/// Between them, the lanes set aside memory for at most this many cells. Beyond that it grows with use.
const DENSE_CELLS: usize = 1 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Queue {
    /// Lane 0 is the trial lane. The others run long searches.
    #[serde(deserialize_with = "read_lanes")]
    lanes: Vec<Lane>,
    untried: Line,
    /// Jobs that have outlasted their trial, and wait for a lane.
    long: Line,
    /// How many jobs in the two lines have been withdrawn, but not yet taken out.
    withdrawn: usize,
    /// Whether a job may have another priority than its ticket says.
    has_stale_priorities: bool,
    slice: u32,
    turn: usize,
}

impl Queue {
    pub fn new(settings: Settings) -> Self {
        Self {
            lanes: alloc::vec![Lane::default(); 1 + settings.searches as usize],
            untried: Line::default(),
            long: Line::default(),
            withdrawn: 0,
            has_stale_priorities: false,
            slice: SLICE.min(settings.budget),
            turn: 0,
        }
    }

    /// Searches whose lane is gone, or whose slices no longer fit the budget, start again.
    pub fn set_settings(&mut self, settings: Settings) {
        let count = 1 + settings.searches as usize;
        self.slice = SLICE.min(settings.budget);
        for task in self.lanes.iter_mut().skip(count).filter_map(|lane| lane.task.take()) {
            self.long.push(task.ticket);
        }
        self.lanes.resize_with(count, Lane::default);
        for task in self.lanes.iter_mut().filter_map(|lane| lane.task.as_mut()) {
            task.run.take_if(|run| run.slice > self.slice);
        }
    }

    /// How many jobs are waiting or under way.
    pub fn pending(&self) -> usize {
        self.untried.len() + self.long.len() - self.withdrawn + self.tasks().count()
    }

    /// About how many jobs have yet to start.
    #[inline]
    pub fn untried(&self) -> usize {
        self.untried.len().saturating_sub(self.withdrawn)
    }

    /// Sets up every lane's memory for searching `map`, so that no update has to. Follow this with
    /// [`recover`](Self::recover).
    pub fn fit(&mut self, map: &Map) -> Result<()> {
        let share = DENSE_CELLS / self.lanes.len();
        self.lanes.iter_mut().try_for_each(|lane| lane.fit(map, share))
    }

    /// Runs again whatever the lanes' memory lacks of the searches under way, so that no update has to.
    pub fn recover(&mut self, jobs: &dyn Jobs) {
        self.lanes.iter_mut().for_each(|lane| lane.recover(jobs));
    }

    /// Takes over the search memory of a queue that this one replaces.
    pub fn take_memory(&mut self, mut old: Self) {
        for (at, lane) in self.lanes.iter().enumerate().take(old.lanes.len()) {
            if let Some(other) = old.lanes.iter().position(|old| lane.can_use(&old.memory)) {
                old.lanes.swap(at, other);
            }
        }
        self.lanes.iter_mut().zip(old.lanes).for_each(|(lane, old)| lane.memory = old.memory);
    }

    /// Checks a queue from a saved game. `wanted` are the jobs that expect an answer.
    pub fn is_sound(
        &self,
        settings: Settings,
        jobs: &dyn Jobs,
        wanted: &mut dyn Iterator<Item = Job>,
    ) -> bool {
        let (mut queued, missing): (Vec<Job>, Vec<Job>) =
            self.untried.jobs().chain(self.long.jobs()).partition(|&job| jobs.exists(job));
        queued.extend(self.tasks().map(|task| task.ticket.job));
        queued.sort_unstable();
        let mut wanted: Vec<Job> = wanted.collect();
        wanted.sort_unstable();
        self.lanes.len() == 1 + settings.searches as usize
            && self.slice == SLICE.min(settings.budget)
            && self.turn < usize::MAX
            && self.tasks().filter_map(|task| task.run).all(|run| run.is_sound(self.slice))
            && self.untried.is_sound()
            && self.long.is_sound()
            && (queued, missing.len()) == (wanted, self.withdrawn)
    }

    /// The job of each search under way, with what the search was started from.
    pub fn origins(&self) -> impl Iterator<Item = (Job, Origin)> {
        self.tasks().filter_map(|task| Some((task.ticket.job, task.run?.origin)))
    }

    /// Makes room for `count` more jobs than have been withdrawn.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        let count = count + self.withdrawn;
        self.untried.reserve(count).and(self.long.reserve(count)).map_err(no_memory)
    }

    pub fn push(&mut self, job: Job, priority: u32) {
        self.untried.push(Ticket { job, priority });
    }

    /// Notes that a job's [priority](Jobs::priority) has changed. The next update sorts all jobs again, so
    /// that changing many takes linear time.
    pub fn note_priority(&mut self) {
        self.has_stale_priorities = true;
    }

    /// Forgets a job that no longer [exists](Jobs::exists). Withdrawn jobs stay in their line until they
    /// make up half of it, so that withdrawing many takes linear time.
    pub fn withdraw(&mut self, job: Job, jobs: &dyn Jobs) {
        if let Some(lane) = self.lane_of(job) {
            return lane.task = None;
        }
        self.withdrawn += 1;
        if 2 * self.withdrawn > self.untried.len() + self.long.len() {
            self.untried.drop_missing(jobs);
            self.long.drop_missing(jobs);
            self.withdrawn = 0;
        }
    }

    /// Starts again the searches of a map that is being replaced, except those that have had to do so too often.
    pub fn restart_on(&mut self, map: MapId) {
        for task in self.lanes.iter_mut().filter_map(|lane| lane.task.as_mut()) {
            let may_restart = task.restarts < MOST_RESTARTS;
            if task.run.take_if(|run| run.origin.map == map && may_restart).is_some() {
                task.restarts += 1;
            }
        }
    }

    /// The highest priority among the searches under way that read one version of a map.
    pub fn priority_on(&self, map: MapId, version: u64) -> Option<u32> {
        let reads = |task: &Task| {
            task.run.is_some_and(|run| (run.origin.map, run.origin.version) == (map, version))
        };
        self.tasks().filter(reads).map(|task| task.ticket.priority).max()
    }

    /// Searches until the budget has no room for another slice, or no job is left.
    pub fn serve(&mut self, jobs: &mut dyn Jobs, budget: &mut Budget) {
        if core::mem::take(&mut self.has_stale_priorities) {
            self.untried.sort_again(jobs);
            self.long.sort_again(jobs);
        }
        for task in self.lanes.iter_mut().filter_map(|lane| lane.task.as_mut()) {
            let job = task.ticket.job;
            task.ticket.priority = jobs.priority(job);
            task.run.take_if(|run| jobs.is_outdated(job, run.origin));
        }
        // The first slice needs only one unit, and may run into debt. Otherwise a budget that is shared with
        // checks might never have room for a whole slice.
        let mut least = 1;
        while budget.left() >= least && self.pending() > 0 {
            // Trials have every other turn.
            self.turn = (self.turn + 1) % (2 * (self.lanes.len() - 1));
            let number = if self.turn % 2 == 1 { 0 } else { 1 + self.turn / 2 };
            let end = budget.left().saturating_sub(TURN);
            while budget.left() >= least && budget.left() > end && self.admit(number, jobs) {
                self.lanes[number].work(jobs, self.slice, budget);
                least = self.slice;
            }
        }
    }

    fn tasks(&self) -> impl Iterator<Item = Task> {
        self.lanes.iter().filter_map(|lane| lane.task)
    }

    fn lane_of(&mut self, job: Job) -> Option<&mut Lane> {
        self.lanes.iter_mut().find(|lane| lane.task.is_some_and(|task| task.ticket.job == job))
    }

    /// Gives a free lane the next job of its line. Returns whether the lane has a job that may run now.
    fn admit(&mut self, number: usize, jobs: &dyn Jobs) -> bool {
        self.withdrawn -= self.untried.skip_missing(jobs) + self.long.skip_missing(jobs);
        if number == 0 {
            self.end_trial();
        }
        let line = if number == 0 { &mut self.untried } else { &mut self.long };
        let task = &mut self.lanes[number].task;
        let new_task = |ticket| Task { ticket, run: None, spent: 0, restarts: 0 };
        *task = task.or_else(|| line.pop().map(new_task));
        let priority = task.map(|task| task.ticket.priority);
        let running = self.tasks().map(|task| task.ticket.priority).max();
        priority.is_some() && priority >= running && priority >= self.untried.priority()
    }

    /// Clears the trial lane for a waiting job, if that job is more urgent or the trial has proved long.
    fn end_trial(&mut self) {
        let (Some(task), Some(waiting)) = (self.lanes[0].task, self.untried.priority()) else {
            return;
        };
        let priority = task.ticket.priority;
        if waiting < priority || waiting == priority && task.spent < TRIAL {
            return;
        }
        // `None`, which is a free lane, is lower than any priority.
        let priority_of = |number: usize| self.lanes[number].task.map(|task| task.ticket.priority);
        let weakest = (1..self.lanes.len()).min_by_key(|&number| priority_of(number));
        // A search is put out of its lane only if this job would otherwise have to wait for less urgent ones.
        let has_peer = (1..self.lanes.len()).any(|number| priority_of(number) >= Some(priority));
        let is_first = self.long.priority() < Some(priority);
        if let Some(number) =
            weakest.filter(|&it| is_first && (priority_of(it).is_none() || !has_peer))
        {
            self.lanes.swap(0, number);
        }
        if let Some(evicted) = self.lanes[0].task.take() {
            self.long.push(evicted.ticket);
        }
    }
}

/// Reads the lanes of a saved game. An empty lane takes far more memory than bytes, so no more are made
/// than it takes to show that there are too many.
fn read_lanes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Lane>, D::Error> {
    let tasks = Vec::<Option<Box<Task>>>::deserialize(deserializer)?;
    let lane = |task: Option<Box<Task>>| Lane { task: task.map(|task| *task), ..Lane::default() };
    Ok(tasks.into_iter().take(2 + MOST_SEARCHES as usize).map(lane).collect())
}

#[cfg(test)]
mod tests;
