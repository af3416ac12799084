//! Committed hashes of paths. `cargo xtask big-endian` runs these on PowerPC, and
//! `cargo xtask firmware` holds the boards to the first.
//!
//! A change that picks another of several equal paths changes a hash. That is allowed, as long as
//! every platform agrees on the new one.

use std::fmt::Write;

use fastrand::Rng;
use wendway_grid::{Algorithm, GridSearch, Options};
use wendway_testkit::oracle::all_rules;
use wendway_testkit::{maps, trials};

#[test]
fn the_boards_trials_hash_the_same_here() {
    let transcript = trials::run_here(trials::BOARD_SEEDS);
    trials::judge(trials::BOARD_SEEDS, &transcript);
    assert_eq!(trials::hash(&transcript), trials::BOARD_HASH);
}

#[test]
fn square_grid_paths_hash_the_same_everywhere() {
    let (rng, mut transcript) = (&mut Rng::with_seed(1), String::new());
    for rules in all_rules() {
        for walls in [
            maps::landscape(150, 130, rng),
            maps::noise(70, 90, 20, rng),
            maps::rooms(600, 40, 9, rng),
        ] {
            let grid = walls.to_grid(rules);
            let mut search = GridSearch::new(&grid).unwrap();
            for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::JumpPoints].repeat(5) {
                let (from, to) = (walls.random_open_cell(rng), walls.random_open_cell(rng));
                search
                    .run(
                        &grid,
                        from,
                        to,
                        Options::default().with_algorithm(algorithm).with_partial(true),
                    )
                    .unwrap();
                for cell in search.path(&grid).unwrap().cells() {
                    write!(transcript, "{cell}").unwrap();
                }
            }
        }
    }
    assert_eq!(trials::hash(&transcript), 0x4049_95CF_4C41_D3A6);
}
