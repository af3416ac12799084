//! The work that it takes to withdraw jobs, which no public call can count.

use alloc::vec::Vec;
use core::cell::Cell;

use super::{Job, Jobs, Origin, Queue};
use crate::finder::Progress;
use crate::ground::Stop;
use crate::path::Summary;
use crate::scratch::Scratch;
use crate::{RequestId, Result, Settings};

/// The requests numbered below `count`, which never start.
struct Waiting {
    count: u64,
    looks: Cell<u64>,
}

fn job(number: u64) -> Job {
    Job::Request(RequestId::from_bits(number))
}

impl Jobs for Waiting {
    fn exists(&self, other: Job) -> bool {
        self.looks.set(self.looks.get() + 1);
        other < job(self.count)
    }

    fn priority(&self, _: Job) -> u32 {
        0
    }

    fn begin(&mut self, _: Job) -> Option<Origin> {
        None
    }

    fn is_outdated(&self, _: Job, _: Origin) -> bool {
        false
    }

    fn search(&self, _: Job, _: Origin, _: &mut Scratch, _: bool, _: u32) -> Progress {
        Progress::Pending
    }

    fn deliver(&mut self, _: Job, _: Origin, _: &[Stop]) -> Result<u32> {
        Ok(0)
    }

    fn finish(&mut self, _: Job, _: Origin, _: Result<Summary>, _: &mut Vec<Stop>) -> u32 {
        0
    }
}

#[test]
fn withdrawing_every_job_takes_linear_work() {
    let mut queue = Queue::new(Settings::default());
    let mut jobs = Waiting { count: 20_000, looks: Cell::new(0) };
    (0..jobs.count).for_each(|number| queue.push(job(number), 0));
    while jobs.count > 0 {
        jobs.count -= 1;
        queue.withdraw(job(jobs.count), &jobs);
    }
    assert!(queue.pending() == 0 && jobs.looks.get() <= 2 * 20_000, "{:?}", jobs.looks);
}
