//! Sharing each update's budget among the searches that are wanted.
//!
//! Every search starts with a trial in a lane kept for trials, which is enough for a short search.
//! A search that outlasts its trial goes on in one of the other lanes, or waits for a free lane and
//! starts again.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::digest::Digest;
use crate::error::{no_memory, require};
use crate::handle::Handle;
use crate::routes::USUAL_STOPS;
use crate::scratch::Scratch;
use crate::{AgentId, Map, RequestId, Result};

/// The units of work that are charged to the budget at a time.
const SLICE: u32 = 128;
/// The units of work that a lane does before the next lane has its turn.
const TURN: u32 = 1024;
/// The units of work that a search may do in the trial lane.
const TRIAL: u32 = 4096;
/// A search that edits have restarted this many times is finished whatever the budget.
const RESTARTS: u32 = 3;

/// How much searching an [update](crate::Navigator::update) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The units of search work that one update may do, at least 1. A unit is about one node
    /// expanded. The default is 50,000.
    pub budget: u32,
    /// How many long searches run at once, from 1 to 64, in addition to one short search. Each
    /// search has memory for the largest map. The default is 2.
    pub searches: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { budget: 50_000, searches: 2 }
    }
}

impl Settings {
    wendway_core::setters! {
        with_budget(budget: u32),
        with_searches(searches: u32),
    }
}

/// How busy a navigator is, with requests and agents together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Workload {
    /// The number of searches that are waiting or under way.
    pub pending: usize,
    /// The units of search work that the last update charged. This is over the budget if the update
    /// had to finish a search that kept being restarted.
    pub work: u64,
}

/// The request or agent that wants a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    Request(RequestId),
    Agent(AgentId),
}

/// Runs the searches that the queue schedules. The queue itself knows nothing of agents or requests.
pub(crate) trait Jobs {
    /// A number that changes whenever a job's search must start again.
    fn stamp(&self, job: Job) -> u64;

    /// Spends `units` of work on a job, and returns whether the job has ended.
    fn work(&mut self, job: Job, scratch: &mut Scratch, is_new: bool, units: u32) -> bool;
}

#[derive(Clone, Copy, Debug)]
struct Task {
    job: Job,
    /// The job's [stamp](Jobs::stamp) when its search started, or `None` before the start.
    stamp: Option<u64>,
    restarts: u32,
    spent: u32,
}

#[derive(Clone, Debug, Default)]
struct Lane {
    task: Option<Task>,
    scratch: Scratch,
}

impl Lane {
    /// Works on the lane's task, and frees the lane if the task ends.
    fn work(&mut self, jobs: &mut impl Jobs, units: u32) {
        let Some(task) = &mut self.task else { return };
        let is_new = task.stamp.is_none();
        if is_new {
            task.stamp = Some(jobs.stamp(task.job));
        }
        task.spent = task.spent.saturating_add(units);
        if jobs.work(task.job, &mut self.scratch, is_new, units) {
            self.task = None;
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Queue {
    settings: Settings,
    /// Lane 0 is the trial lane. The others run long searches.
    lanes: Vec<Lane>,
    untried: VecDeque<Job>,
    long: VecDeque<Job>,
    turn: usize,
    work: u64,
}

impl Queue {
    pub fn new() -> Self {
        let settings = Settings::default();
        let lanes = alloc::vec![Lane::default(); 1 + settings.searches as usize];
        Self { settings, lanes, untried: VecDeque::new(), long: VecDeque::new(), turn: 0, work: 0 }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        require(settings.budget > 0, "the budget must be at least 1")?;
        require((1..=64).contains(&settings.searches), "from 1 to 64 searches can run at once")?;
        let lanes = 1 + settings.searches as usize;
        for task in self.lanes.iter().skip(lanes).filter_map(|lane| lane.task) {
            self.long.push_front(task.job);
        }
        self.lanes.resize_with(lanes, Lane::default);
        self.settings = settings;
        Ok(())
    }

    pub fn workload(&self) -> Workload {
        Workload {
            pending: self.untried.len() + self.long.len() + self.tasks().count(),
            work: self.work,
        }
    }

    /// How many jobs have yet to start.
    #[inline]
    pub fn untried(&self) -> usize {
        self.untried.len()
    }

    /// Reserves the memory to search `map`, and returns whether every lane now has that memory.
    /// Growing would lose a search under way, so a busy lane grows when it starts its next search.
    pub fn prepare(&mut self, map: &Map) -> Result<bool> {
        for lane in self.lanes.iter_mut().filter(|lane| lane.task.is_none()) {
            lane.scratch.with(map, |finder, stops| {
                stops.try_reserve(USUAL_STOPS).map_err(no_memory).and(finder.fit())
            })?;
        }
        Ok(self.tasks().next().is_none())
    }

    /// Makes room for this many jobs in all.
    pub fn reserve(&mut self, jobs: usize) -> Result<()> {
        let reserve = |line: &mut VecDeque<Job>| line.try_reserve(jobs.saturating_sub(line.len()));
        reserve(&mut self.untried).and(reserve(&mut self.long)).map_err(no_memory)
    }

    pub fn push(&mut self, job: Job) {
        self.untried.push_back(job);
    }

    pub fn withdraw(&mut self, job: Job) {
        self.untried.retain(|&other| other != job);
        self.long.retain(|&other| other != job);
        for lane in &mut self.lanes {
            lane.task.take_if(|task| task.job == job);
        }
    }

    pub fn serve(&mut self, jobs: &mut impl Jobs) {
        self.work = 0;
        for task in self.lanes.iter_mut().filter_map(|lane| lane.task.as_mut()) {
            let is_outdated = task.stamp.take_if(|stamp| *stamp != jobs.stamp(task.job)).is_some();
            task.restarts += u32::from(is_outdated);
        }
        let restarts = |lane: &Lane| lane.task.map_or(0, |task| task.restarts);
        let overdue = self.lanes.iter_mut().filter(|lane| restarts(lane) >= RESTARTS);
        if let Some(lane) = overdue.max_by_key(|lane| restarts(lane)) {
            while lane.task.is_some() {
                lane.work(jobs, SLICE);
                self.work += u64::from(SLICE);
            }
        }
        while self.left() > 0 && self.workload().pending > 0 {
            // Trials have every other turn.
            self.turn = (self.turn + 1) % (2 * (self.lanes.len() - 1));
            self.take_turn(if self.turn % 2 == 1 { 0 } else { 1 + self.turn / 2 }, jobs);
        }
    }

    pub fn digest(&self, digest: &mut Digest) {
        let number = |job: &Job| match job {
            Job::Request(request) => request.portable() << 1,
            Job::Agent(agent) => agent.portable() << 1 | 1,
        };
        let Settings { budget, searches } = self.settings;
        digest.words([budget, searches, self.turn as u32, self.untried.len() as u32]);
        digest.words(self.untried.iter().chain(&self.long).map(number));
        for task in self.tasks() {
            digest.words([
                number(&task.job),
                task.stamp.unwrap_or(u64::MAX),
                task.restarts.into(),
                task.spent.into(),
            ]);
        }
    }

    fn tasks(&self) -> impl Iterator<Item = Task> {
        self.lanes.iter().filter_map(|lane| lane.task)
    }

    fn left(&self) -> u32 {
        u64::from(self.settings.budget).saturating_sub(self.work) as u32
    }

    fn take_turn(&mut self, number: usize, jobs: &mut impl Jobs) {
        let mut left = self.left().min(TURN);
        while left > 0 {
            let (lane, units) = (&mut self.lanes[number], left.min(SLICE));
            if lane.task.is_none() {
                let line = if number == 0 { &mut self.untried } else { &mut self.long };
                let Some(job) = line.pop_front() else { return };
                lane.task = Some(Task { job, stamp: None, restarts: 0, spent: 0 });
            }
            lane.work(jobs, units);
            left -= units;
            self.work += u64::from(units);
            if number == 0 {
                self.end_trial();
            }
        }
    }

    /// Moves a search that has proved long out of the trial lane, if another job is waiting for
    /// that lane.
    fn end_trial(&mut self) {
        let is_over = |task: &Task| task.spent >= TRIAL && !self.untried.is_empty();
        let Some(task) = self.lanes[0].task.filter(is_over) else { return };
        match self
            .lanes
            .iter()
            .position(|lane| lane.task.is_none())
            .filter(|_| self.long.is_empty())
        {
            Some(free) => self.lanes.swap(0, free),
            None => {
                self.lanes[0].task = None;
                self.long.push_back(task.job);
            }
        }
    }
}
