//! What the benchmarks share: maps with their queries, and the searches to compare.

mod chart;
mod contenders;
mod duels;
mod games;
mod race;
mod slices;
mod workloads;
mod yardstick;

pub use chart::chart;
pub use contenders::{Contender, contenders, grid_search};
pub use duels::{DUELS, Duel};
pub use games::{Agent, Trial, trial};
pub use race::{race, with_index};
pub use slices::{maps_to_index, print_slices};
pub use workloads::{Query, Suite, Workload, suites, ten_step_queries};
pub use yardstick::time_to_expand;
