//! Checks that build a case from any bytes and panic if the product gets it wrong.
//!
//! The fuzz targets feed them the fuzzer's bytes, and the property tests seeded random ones.

mod avoidance;
mod baking;
mod bit_grids;
mod building;
mod carving;
mod drawings;
mod fixed_graphs;
mod graphs;
mod grids;
mod indices;
mod levels;
mod meshes;
mod navigator;
mod readers;
mod tiles;
mod waypoints;

use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};

use arbitrary::Unstructured;
use arbitrary::unstructured::Int;

pub use avoidance::avoidance;
pub use baking::mesh_baking;
pub use bit_grids::bit_grid_search;
pub use building::mesh_outlines;
pub use carving::{mesh_carving, mesh_indices, mesh_weights, weighted_excesses};
pub use drawings::tiled_drawings;
pub use fixed_graphs::fixed_graph_search;
pub use graphs::graph_search;
pub use grids::grid_search;
pub use levels::{level_search, mended_indices};
pub use meshes::{mesh_import, mesh_search};
pub use navigator::{navigator_calls, saved_games};
pub use readers::{readers, stored_maps};
pub use waypoints::waypoint_search;

/// Runs `check` on the random bytes of each seed below `cases`, and names the seed that fails.
pub fn with_seeds(cases: u64, check: impl Fn(&[u8])) {
    for seed in 0..cases {
        let mut bytes = [0; 4096];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        assert!(catch_unwind(AssertUnwindSafe(|| check(&bytes))).is_ok(), "seed {seed} fails");
    }
}

/// Makes choices from bytes. Once they run out, it always makes the first.
struct Dice<'a>(Unstructured<'a>);

impl Clone for Dice<'_> {
    fn clone(&self) -> Self {
        Self::new(self.0.peek_bytes(self.0.len()).unwrap())
    }
}

impl<'a> Dice<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self(Unstructured::new(bytes))
    }

    fn roll<T: Int>(&mut self, range: RangeInclusive<T>) -> T {
        self.0.int_in_range(range).unwrap()
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.roll(1..=odds) == odds
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() - 1)]
    }

    fn budget(&mut self) -> u32 {
        self.pick(&[1, 2, 3, 7, 50])
    }
}
