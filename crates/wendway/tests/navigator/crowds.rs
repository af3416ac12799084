//! Whole crowds, judged by their positions.

pub mod judge;
pub mod scenes;
mod soak;
mod terrains;

use self::judge::{Setup, USUAL, run};
use self::scenes::{Scene, harder, standard};

/// Runs each scene in each setup. `slack` multiplies the scenes' limits.
#[track_caller]
fn check(scenes: &[Scene], setups: &[Setup], slack: f32) {
    let mut failures = Vec::new();
    for (scene, &setup) in scenes.iter().flat_map(|scene| setups.iter().map(move |it| (scene, it)))
    {
        let verdict = run(scene, setup, |_| {});
        let faults = verdict.faults(slack * scene.limit);
        failures.extend(
            (!faults.is_empty())
                .then(|| format!("{}: {faults:?}, {setup:?}, {verdict:?}", scene.name)),
        );
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

fn seeded(seeds: std::ops::Range<u64>) -> Vec<Setup> {
    seeds.map(|seed| Setup { seed, ..USUAL }).collect()
}

#[test]
fn the_standard_scenes_meet_their_limits() {
    check(&standard(), &seeded(0..3), 1.0);
}

#[test]
fn junctions_lanes_and_mixed_sizes_are_got_through() {
    check(&harder(), &seeded(0..3), 1.0);
}

#[test]
fn the_standard_scenes_need_no_tuning_for_other_ticks_units_or_accelerations() {
    let setups = [
        Setup { tick: 0.1, scale: 100.0, ..USUAL },
        Setup { acceleration: 8.0, scale: 0.01, ..USUAL },
    ];
    check(&standard(), &setups, 1.25);
    let small: Vec<_> = standard().into_iter().filter(|scene| scene.walkers.len() <= 60).collect();
    check(&small, &[Setup { tick: 1.0 / 240.0, ..USUAL }], 1.25);
}

#[test]
fn the_scenes_work_on_meshes() {
    // The meshes are shrunk for one radius.
    let suits = |scene: &Scene| scene.walkers.iter().all(|it| it.radius == 0.4);
    let scenes: Vec<_> = standard().into_iter().chain(harder()).filter(suits).collect();
    check(&scenes, &[Setup { is_mesh: true, ..USUAL }], 1.25);
}

#[test]
fn the_scenes_work_among_obstacles_for_any_radius() {
    let scenes: Vec<_> = standard().into_iter().chain(harder()).collect();
    check(&scenes, &[Setup { is_mesh: true, is_carved: true, ..USUAL }], 1.25);
}

#[test]
#[ignore = "slow"]
fn the_standard_scenes_meet_their_limits_for_many_seeds() {
    check(&standard(), &seeded(3..30), 1.0);
}

#[track_caller]
fn check_soak(seeds: std::ops::Range<u64>) {
    let failures: Vec<_> =
        seeds.filter_map(|seed| Some((seed, soak::run(seed, |_, _, _| {}).err()?))).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn random_crowds_keep_apart_and_arrive() {
    check_soak(0..60);
}

#[test]
#[ignore = "slow"]
fn many_random_crowds_keep_apart_and_arrive() {
    check_soak(60..500);
}

#[track_caller]
fn check_terrains(seeds: std::ops::Range<u64>) {
    let maps =
        terrains::TERRAINS.into_iter().flat_map(|it| seeds.clone().map(move |seed| (it, seed)));
    let runs = maps.flat_map(|(terrain, seed)| [1, 12].map(|count| (terrain, count, seed)));
    let failures: Vec<_> = runs
        .filter_map(|run| Some((run, terrains::run(run.0, run.1, run.2, |_, _, _| {}).err()?)))
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn crowds_keep_apart_and_arrive_on_every_terrain_and_in_mazes() {
    check_terrains(0..12);
}

/// Each of these has had bodies pressed together on a link or at a tight corner, locked still, or swapping for ever.
#[test]
fn dense_crowds_get_out_of_tight_places() {
    use terrains::Terrain::*;
    let runs: [(_, &[u64]); 5] = [
        (Links, &[9, 76, 91, 120, 139, 751]),
        (SqueezedCorners, &[237, 285, 454, 577, 806]),
        (Voxels, &[207, 231, 351]),
        (ThinWalls, &[167, 184]),
        (Hexes, &[183]),
    ];
    for (terrain, seeds) in runs {
        for &seed in seeds {
            let outcome = terrains::run(terrain, 30, seed, |_, _, _| {});
            assert!(outcome.is_ok(), "{terrain:?}, seed {seed}: {outcome:?}");
        }
    }
    [1589, 1687, 2384, 2882, 3038, 3288].into_iter().for_each(|seed| check_soak(seed..seed + 1));
}

#[test]
#[ignore = "slow"]
fn many_crowds_keep_apart_and_arrive_on_every_terrain_and_in_mazes() {
    check_terrains(12..100);
}
