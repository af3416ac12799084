//! Levels that are wide, tall or crowded.

use std::ops::ControlFlow;

use fastrand::Rng;
use wendway_navmesh::{BakeOptions, MeshError, NavMesh};
use wendway_testkit::scenery::{hill_height, hills, judge, walk_random_paths};

use crate::plain;

#[test]
fn a_forest_of_eleven_thousand_trunks_bakes() {
    let (mut level, mut rng) = (plain(), Rng::with_seed(1));
    level.floor([0.0, 500.0], [0.0, 500.0], [0.0; 2], 0);
    for _ in 0..11_000 {
        let [x, z] = [(); 2].map(|()| 5.0 + 490.0 * rng.f32());
        level.block([x, -0.5, z], [x + 0.4, 6.0, z + 0.4]);
    }
    let agent = BakeOptions::default();
    assert!(level.joins(&level.bake(agent), agent, [2.0, 0.0, 2.0], [498.0, 0.0, 498.0]));
}

#[test]
fn sixty_four_floors_are_joined_by_their_ramps() {
    let (mut level, agent) = (plain(), BakeOptions::default());
    for height in (0..64).map(|floor| 3.0 * floor as f32) {
        level.floor([-3.0, 11.0], [0.0, 6.0], [height; 2], 0);
        level.floor([-3.0, 0.0], [6.0, 9.0], [height; 2], 0);
        level.floor([8.0, 11.0], [6.0, 9.0], [height; 2], 0);
        level.floor([0.0, 8.0], [6.0, 9.0], [height, height + 3.0], 0);
    }
    assert!(level.joins(&level.bake(agent), agent, [4.0, 0.0, 3.0], [4.0, 189.0, 3.0]));
}

fn check_hills(width: f32) {
    let (level, agent) = (hills(width), BakeOptions::default());
    let (mesh, mut rng) = (NavMesh::bake(&level, agent, drop).unwrap(), Rng::with_seed(2));
    let mut places = Vec::new();
    for _ in 0..2000 {
        let [x, z] = [(); 2].map(|()| 4.0 * rng.u32(1..(width / 4.0) as u32 - 1) as f32);
        places.extend(mesh.nearest([x, hill_height(x, z), z], 0.03));
    }
    // The rest are under rocks.
    assert!(
        places.len() > 1950 && places.iter().all(|&place| mesh.may_connect(place, places[0])),
        "{}",
        places.len()
    );
    walk_random_paths(&mesh, &judge(&level, agent), 30);
}

#[test]
fn the_mesh_of_rolling_hills_is_on_the_ground() {
    check_hills(600.0);
}

#[test]
#[ignore = "takes half a minute"]
fn four_kilometres_of_terrain_bake() {
    check_hills(4000.0);
}

#[test]
fn any_number_of_threads_give_the_same_mesh_and_can_be_stopped() {
    let (level, agent) = (hills(200.0), BakeOptions::default());
    let alone = NavMesh::bake(&level, agent, drop).unwrap().to_parts();
    for threads in [0, 1, 2, 7, u32::MAX] {
        let (agent, mut shares) = (agent.with_threads(threads), Vec::new());
        assert!(
            NavMesh::bake(&level, agent, |share| shares.push(share)).unwrap().to_parts() == alone
        );
        assert!(shares.is_sorted() && shares.last() == Some(&1.0));
        let mut calls = 0;
        let stop = |_| {
            calls += 1;
            ControlFlow::Break(())
        };
        assert_eq!(
            (NavMesh::bake(&level, agent, stop).err(), calls),
            (Some(MeshError::Cancelled), 1)
        );
    }
}
