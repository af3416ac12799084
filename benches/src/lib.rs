//! What the benchmarks share: maps with their queries, and the searches to compare.

mod contenders;
mod duels;
mod race;
mod workloads;
mod yardstick;

pub use contenders::{Contender, contenders, grid_search};
pub use duels::{DUELS, Duel};
pub use race::race;
pub use workloads::{Query, Suite, Workload, suites, ten_step_queries};
