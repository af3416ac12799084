//! How much work an update may do, and how much it has to do.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::require;

pub(crate) const MOST_SEARCHES: u32 = 64;

/// How much work an [update](crate::Navigator::update) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The units of work that one update may spend on searching and on mending paths and flow
    /// fields, at least 1. A unit takes about as long as A* takes to expand one cell. The default
    /// is 50,000.
    pub budget: u32,
    /// How many long searches run at once, from 1 to 64, in addition to one short search. The
    /// default is 2.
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

    pub(crate) fn check(self) -> Result<()> {
        require(self.budget > 0, "the budget must be at least 1")?;
        require(
            (1..=MOST_SEARCHES).contains(&self.searches),
            "from 1 to 64 searches can run at once",
        )
    }
}

/// How busy a navigator is, with requests and agents together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Workload {
    /// The number of searches that are waiting or under way.
    pub pending: usize,
    /// The units of work that the last update charged for searches and for checking paths.
    pub work: u64,
    /// The further units that the last update spent on flow fields. The two together are never over the budget. Reading
    /// a field mends it too, so peers in lockstep may differ in this.
    pub mending: u32,
}
