//! What the benchmarks share: maps with their queries, and the searches to compare.

mod contenders;
mod workloads;
mod yardstick;

pub use contenders::{Contender, contenders, grid_search};
pub use workloads::{Query, Suite, Workload, suites, ten_step_queries};
