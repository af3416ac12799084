//! The fuzz targets' checks, on seeded random input.

use fastrand::Rng;
use wendway_testkit::checks::{self, with_seeds};
use wendway_testkit::trials;

#[test]
fn searches_on_any_graph_match_the_oracle() {
    with_seeds(20_000, checks::graph_search);
}

#[test]
fn searches_on_square_grids_match_the_oracle() {
    with_seeds(2_500, checks::grid_search);
}

#[test]
fn every_shape_with_every_feature_matches_the_oracle() {
    with_seeds(6_000, checks::level_search);
}

#[test]
fn mended_and_restored_indices_match_the_oracle() {
    with_seeds(500, checks::mended_indices);
}

#[test]
fn searches_on_waypoint_graphs_match_the_oracle() {
    with_seeds(15_000, checks::waypoint_search);
}

#[test]
fn searches_on_meshes_match_a_visibility_graph() {
    with_seeds(2_500, checks::mesh_search);
}

#[test]
fn paths_among_obstacles_match_a_visibility_graph_for_any_radius() {
    with_seeds(600, checks::mesh_carving);
}

#[test]
fn a_meshs_index_is_right_through_any_edits() {
    with_seeds(800, checks::mesh_indices);
}

#[test]
fn costs_cover_flight_sight_and_fields_on_grids_match_the_oracle() {
    with_seeds(2_500, checks::grid_questions);
}

#[test]
fn paths_on_grids_keep_their_radius_from_every_wall() {
    with_seeds(1_500, checks::grid_clearance);
}

#[test]
fn costs_cover_flight_areas_and_fields_on_meshes_match_searches() {
    with_seeds(120, checks::mesh_questions);
}

#[test]
fn costs_ranges_flight_and_fields_on_waypoints_match_the_oracle() {
    with_seeds(2_000, checks::waypoint_questions);
}

#[test]
fn every_step_of_a_side_on_level_can_be_played() {
    with_seeds(300, checks::platform_levels);
}

#[test]
fn weighted_paths_on_meshes_cost_about_as_little_as_a_fine_oracles() {
    let excesses = std::sync::Mutex::new(Vec::new());
    with_seeds(300, |bytes| excesses.lock().unwrap().extend(checks::weighted_excesses(bytes)));
    let excesses = excesses.into_inner().unwrap();
    assert!(excesses.len() > 400 && excesses.iter().all(|&excess| excess < 0.05));
    assert!(excesses.iter().sum::<f64>() < 0.01 * excesses.len() as f64);
}

#[test]
fn any_faces_give_a_mesh_on_which_every_search_ends() {
    with_seeds(20_000, checks::mesh_import);
}

#[test]
fn searches_on_bit_grids_match_the_oracle() {
    with_seeds(4_000, checks::bit_grid_search);
}

#[test]
fn searches_on_fixed_graphs_match_the_oracle() {
    with_seeds(2_000, checks::fixed_graph_search);
}

#[test]
#[ignore = "the oracle takes a minute"]
fn ten_thousand_more_trials_fit_the_boards_memory() {
    let (mut suite, _) = trials::BOARD_TRIALS;
    suite.seeds = suite.seeds.end..suite.seeds.end + 10_000;
    suite.run_here();
}

/// Runs `check` on each file of a folder, as it is and with a few bytes changed.
fn with_damage(folder: &str, rounds: usize, check: fn(&[u8])) {
    let files =
        std::fs::read_dir(format!("{}/../../{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut samples: Vec<_> =
        files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    samples.sort();
    assert!(samples.len() > 3, "{folder}");
    samples.iter().for_each(|sample| check(sample));
    let mut rng = Rng::with_seed(1);
    for sample in samples.iter().cycle().take(rounds) {
        let mut bytes = sample.clone();
        for _ in 0..rng.u8(1..4) {
            let (at, other) = (rng.usize(0..bytes.len()), sample[rng.usize(0..sample.len())]);
            match rng.u8(0..5) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes[at] = other,
                2 => bytes.truncate(at + 1),
                3 => bytes.insert(at, b'9'),
                _ => bytes.insert(at, other),
            }
        }
        let outcome = std::panic::catch_unwind(|| check(&bytes));
        assert!(outcome.is_ok(), "{} fails", bytes.escape_ascii());
    }
}

#[test]
fn readers_survive_damaged_files() {
    with_damage("fuzz/seeds/readers", 40_000, checks::readers);
    with_damage("fuzz/seeds/editors", 15_000, checks::readers);
}

#[test]
fn a_stored_map_that_opens_can_be_searched() {
    with_damage("crates/wendway-formats/tests/version-1", 30_000, checks::stored_maps);
    with_damage("crates/wendway-formats/tests/version-2", 10_000, checks::stored_maps);
}

#[test]
fn tiled_maps_have_the_editors_positions_and_neighbours() {
    with_seeds(3_000, checks::tiled_drawings);
}

#[test]
fn any_outlines_give_the_ground_between_them() {
    with_seeds(1_000, checks::mesh_outlines);
}

#[test]
fn any_level_with_room_bakes() {
    with_seeds(1_500, checks::mesh_baking);
}

#[test]
fn any_bodies_are_refused_or_kept_slow_and_apart() {
    with_seeds(3_000, checks::avoidance);
}

#[test]
fn any_calls_leave_a_navigator_sound() {
    with_seeds(10_000, checks::navigator_calls);
}

#[test]
fn a_tampered_saved_game_is_refused_or_can_be_played() {
    with_seeds(10_000, checks::saved_games);
}
