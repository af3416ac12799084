//! Jobs that wait their turn: by priority, and then in the order in which they came.

use alloc::collections::{BinaryHeap, TryReserveError};
use core::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Job, Jobs, Ticket};
use crate::error::MOST_COUNT;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Line {
    /// Each job's priority, and how many jobs had joined before it.
    waiting: BinaryHeap<(u32, Reverse<u64>, Job)>,
    joined: u64,
}

impl Line {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Makes room for this many jobs in all.
    pub fn reserve(&mut self, count: usize) -> Result<(), TryReserveError> {
        self.waiting.try_reserve(count.saturating_sub(self.len()))
    }

    pub fn push(&mut self, Ticket { job, priority }: Ticket) {
        self.waiting.push((priority, Reverse(self.joined), job));
        self.joined += 1;
    }

    pub fn pop(&mut self) -> Option<Ticket> {
        self.waiting.pop().map(|(priority, _, job)| Ticket { job, priority })
    }

    /// The priority of the next job.
    pub fn priority(&self) -> Option<u32> {
        self.waiting.peek().map(|next| next.0)
    }

    /// Drops jobs from the front until one exists, and returns how many were dropped.
    pub fn skip_missing(&mut self, jobs: &dyn Jobs) -> usize {
        let before = self.len();
        while self.waiting.peek().is_some_and(|next| !jobs.exists(next.2)) {
            self.pop();
        }
        before - self.len()
    }

    pub fn jobs(&self) -> impl Iterator<Item = Job> {
        self.waiting.iter().map(|entry| entry.2)
    }

    pub fn is_sound(&self) -> bool {
        self.joined < MOST_COUNT
    }

    pub fn drop_missing(&mut self, jobs: &dyn Jobs) {
        self.waiting.retain(|entry| jobs.exists(entry.2));
    }

    /// Gives each job the priority that it has now.
    pub fn sort_again(&mut self, jobs: &dyn Jobs) {
        let mut entries = core::mem::take(&mut self.waiting).into_vec();
        entries.iter_mut().for_each(|entry| entry.0 = jobs.priority(entry.2));
        self.waiting = entries.into();
    }
}
