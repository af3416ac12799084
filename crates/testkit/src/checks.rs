//! Checks that build a case from any bytes and panic if the product gets it wrong.
//!
//! The fuzz targets feed them the fuzzer's bytes, and the property tests seeded random ones.

mod avoidance;
mod baking;
mod bit_grids;
mod building;
mod carving;
mod clearance;
mod drawings;
mod fixed_graphs;
mod graphs;
mod grids;
mod indices;
mod levels;
mod meshes;
mod mirrors;
mod navigator;
mod platforms;
mod readers;
mod terrain_grids;
mod tiles;
mod waypoint_questions;
mod waypoints;

use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};

use arbitrary::Unstructured;
use arbitrary::unstructured::Int;
use wendway::{Aim, MapId, Navigator, Path, PathOptions, Point, RequestId, Settings};

pub use avoidance::avoidance;
pub use baking::mesh_baking;
pub use bit_grids::bit_grid_search;
pub use building::mesh_outlines;
pub use carving::{mesh_carving, mesh_indices, mesh_questions, mesh_weights, weighted_excesses};
pub use clearance::grid_clearance;
pub use drawings::tiled_drawings;
pub use fixed_graphs::fixed_graph_search;
pub use graphs::graph_search;
pub use grids::grid_search;
pub use levels::{grid_questions, level_search, mended_indices};
pub use meshes::{mesh_import, mesh_search};
pub use mirrors::mirrored;
pub use navigator::{navigator_calls, saved_games};
pub use platforms::{platform_levels, play_every_step};
pub use readers::{readers, stored_maps};
pub use waypoint_questions::waypoint_questions;
pub use waypoints::waypoint_search;

/// Runs `check` on the random bytes of each seed below `cases`, and names the seed that fails.
pub fn with_seeds(cases: u64, check: impl Fn(&[u8])) {
    for seed in 0..cases {
        let mut bytes = [0; 4096];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        assert!(catch_unwind(AssertUnwindSafe(|| check(&bytes))).is_ok(), "seed {seed} fails");
    }
}

/// The path of a request that is answered with this `budget`. A blocking call must find one that is as good.
fn requested(
    navigator: &mut Navigator,
    map: MapId,
    (from, goals): (Point, &[Point]),
    options: &PathOptions,
    budget: u32,
) -> Path {
    navigator.set_settings(Settings::default().with_budget(budget)).unwrap();
    let request = navigator.request_path_to_any(map, from, goals, options).unwrap();
    let path = answer(navigator, request);
    let at_once = navigator.find_path_to_any(map, from, goals, options).unwrap();
    // Only a blocking call searches for a few goals one by one.
    let may_differ = goals.len() > 1 && options.aim == Aim::Reach;
    assert!(
        path == at_once || may_differ && (path.cost - at_once.cost).abs() <= 0.3 * path.cost + 1e-3,
        "{path:?}, {at_once:?}"
    );
    assert_eq!(path.status, at_once.status);
    path
}

/// Updates and polls until a request is answered.
fn answer(navigator: &mut Navigator, request: RequestId) -> Path {
    let mut polls = std::iter::repeat_with(|| {
        navigator.update(0.0).and_then(|()| navigator.poll(request)).unwrap()
    });
    polls.find_map(|path| path).unwrap()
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
