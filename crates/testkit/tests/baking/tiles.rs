//! Tiles that are baked apart, streamed and baked again.

use fastrand::Rng;
use wendway::{
    AgentOptions, AgentStatus, BakeOptions, ErrorKind, Faces, ImportOptions, Map, MapId, MapRef,
    Navigator, PathOptions, ReadOptions, SavedMaps,
};
use wendway_testkit::scenery::{Scenery, area, judge, walk_random_paths};

use crate::{between, plain};

/// A yard of 40 by 40 at an angle, with a solid, a roofed hall, an upper floor and some crates.
fn yard(rng: &mut Rng) -> Scenery {
    let mut level = Scenery::placed(rng.f64(), [0.0; 3]);
    level.floor([-20.0, 20.0], [-20.0, 20.0], [0.0; 2], 0);
    level.block([-4.0, 0.0, -5.0], [5.0, 5.0, 3.0]);
    level.block([-5.0, 2.8, 6.0], [12.0, 3.0, 14.0]);
    level.floor([-13.0, -5.0], [8.0, 12.0], [0.0, 3.0], 0);
    for _ in 0..12 {
        let [x, z] = [between(rng, -18.0, 16.0), between(rng, -18.0, 2.0)];
        level.block([x, 0.0, z], [x + 1.5, 1.5, z + 1.5]);
    }
    level
}

fn square(column: i8, row: i8, width: f32) -> [[f32; 3]; 2] {
    [0, 1].map(|end| [f32::from(column + end) * width, 0.0, f32::from(row + end) * width])
}

fn mesh_of(navigator: &Navigator, map: MapId) -> &wendway_navmesh::NavMesh {
    let MapRef::Mesh(mesh) = navigator.map(map).unwrap().view() else {
        panic!("the map is not a mesh")
    };
    mesh
}

/// Checks that two meshes have the same islands, and that their paths differ by at most `slack` in length.
fn assert_alike(
    navigator: &mut Navigator,
    [whole, tiled]: [MapId; 2],
    slack: f64,
) -> Vec<[usize; 2]> {
    let [first, second] = [whole, tiled].map(|map| mesh_of(navigator, map));
    assert_eq!(first.region_count(), second.region_count());
    assert!(
        (area(first) / area(second) - 1.0).abs() < 0.002,
        "{} against {}",
        area(first),
        area(second)
    );
    let (map, mut rng) = (navigator.map(whole).unwrap(), Rng::with_seed(1));
    let places: Vec<_> = map.nodes().map(|node| map.position_of(node).unwrap()).collect();
    let compare = |_| {
        let [from, to] = [(); 2].map(|()| places[rng.usize(..places.len())]);
        let [a, b] = [whole, tiled]
            .map(|map| navigator.find_path(map, from, to, &PathOptions::default()).unwrap());
        assert!(
            a.is_found() == b.is_found() && (a.cost - b.cost).abs() <= slack,
            "{a:?} against {b:?}"
        );
        [a.points.len(), b.points.len()]
    };
    (0..100).map(compare).collect()
}

#[test]
fn tiles_in_any_order_make_the_whole_level_again() {
    for seed in 0..8 {
        let (rng, mut navigator, agent) =
            (&mut Rng::with_seed(seed), Navigator::new(), BakeOptions::default());
        let (level, width) = (yard(rng), between(rng, 10.0, 14.0));
        let whole = Map::bake(&level.faces, agent, drop).unwrap();
        let mut boxes: Vec<_> = (0..36).map(|at| square(at % 6 - 3, at / 6 - 3, width)).collect();
        rng.shuffle(&mut boxes);
        let whole_id = navigator.add_map(whole.clone()).unwrap();
        for is_cut in [true, false] {
            let make = |&corners| {
                if is_cut {
                    whole.tile(corners)
                } else {
                    Map::bake_tile(&level.faces, agent, corners, drop)
                }
            };
            let mut tiles = boxes
                .iter()
                .map(|it| Map::read(&make(it).unwrap().write(), &ReadOptions::default()).unwrap());
            let tiled = navigator.add_map(tiles.next().unwrap()).unwrap();
            tiles.for_each(|tile| navigator.add_tile(tiled, &tile).unwrap());
            let counts =
                assert_alike(&mut navigator, [whole_id, tiled], if is_cut { 0.01 } else { 0.15 });
            assert!(
                !is_cut || counts.iter().all(|[before, after]| after <= before),
                "a seam shows: {counts:?}"
            );
            walk_random_paths(mesh_of(&navigator, tiled), &judge(&level.faces, agent), 30);
        }
    }
}

#[test]
fn a_path_along_a_wall_does_not_bend_at_seams() {
    for seed in 0..30 {
        let (mut level, agent) =
            (Scenery::placed(0.05 * f64::from(seed), [0.3; 3]), BakeOptions::default());
        level.floor([0.0, 300.0], [0.0, 10.0], [0.0; 2], 0);
        level.block([10.0, 0.0, 0.0], [290.0, 1.5, 1.0]);
        let path = level
            .bake(agent)
            .find_path(level.at([2.0, 0.0, 1.0]), level.at([298.0, 0.0, 1.0]))
            .unwrap()
            .unwrap();
        let (first, last) = (level.at([10.0, 0.0, 1.6]), level.at([290.0, 0.0, 1.6]));
        let bends = &path.points()[1..path.points().len() - 1];
        assert!(
            bends.iter().all(|bend| bend.distance(first).min(bend.distance(last)) < 1.0),
            "{seed}: {bends:?}"
        );
    }
}

#[test]
fn baking_a_part_again_gives_what_a_fresh_bake_does() {
    for seed in 0..10 {
        let (rng, mut navigator, agent) =
            (&mut Rng::with_seed(seed), Navigator::new(), BakeOptions::default());
        let bare = yard(rng);
        let map = navigator.add_map(Map::bake(&bare.faces, agent, drop).unwrap()).unwrap();
        for _ in 0..3 {
            let (mut level, low) =
                (bare.clone(), [between(rng, -18.0, 10.0), 0.0, between(rng, -18.0, 10.0)]);
            level.block(low, [low[0] + 6.0, 4.0, low[2] + 5.0]);
            let changed = Faces::vertices(&level.faces)[bare.faces.vertices().len()..].iter();
            let corners = [f32::min, f32::max].map(|pick| {
                changed
                    .clone()
                    .map(|it| [it.x, 0.0, it.z])
                    .reduce(|a, b| [0, 1, 2].map(|at| pick(a[at], b[at])))
                    .unwrap()
            });
            for level in [&level, &bare] {
                navigator.rebake(map, &level.faces, agent, corners).unwrap();
                let fresh =
                    navigator.add_map(Map::bake(&level.faces, agent, drop).unwrap()).unwrap();
                assert_alike(&mut navigator, [fresh, map], 0.15);
            }
        }
    }
}

/// A corridor of 40 by 6, with a door of kind 1 from x = 19 to 21, and a ledge beyond its end.
fn corridor() -> Scenery {
    let mut level = plain();
    for (ends, height, kind) in [
        ([0.0, 19.0], 0.0, 0),
        ([19.0, 21.0], 0.0, 1),
        ([21.0, 40.0], 0.0, 0),
        ([42.0, 50.0], 2.0, 0),
    ] {
        level.floor(ends, [0.0, 6.0], [height; 2], kind);
    }
    level
}

#[test]
fn agents_links_and_saved_games_outlast_a_tile_that_comes_and_goes() {
    let (whole, mut navigator) =
        (Map::bake(&corridor().faces, BakeOptions::default(), drop).unwrap(), Navigator::new());
    let (corners, goal) = ([[30.0, 0.0, -1.0], [41.0, 0.0, 7.0]], [46.0, 2.0, 3.0]);
    let (tile, map) = (whole.tile(corners).unwrap(), navigator.add_map(whole).unwrap());
    navigator.set_link(map, [39.0, 0.0, 3.0], [43.0, 2.0, 3.0], 4.0).unwrap();
    let agents = [2.0, 31.0]
        .map(|x| navigator.add_agent(map, [x, 0.0, 3.0], &AgentOptions::default()).unwrap());
    agents.into_iter().for_each(|agent| navigator.set_destination(agent, goal).unwrap());
    let run =
        |navigator: &mut Navigator, ticks| (0..ticks).for_each(|_| navigator.update(0.1).unwrap());
    run(&mut navigator, 5);
    navigator.remove_tile(map, corners).unwrap();
    let stranded = navigator.agent(agents[1]).unwrap().position;
    run(&mut navigator, 100);
    assert!(
        navigator.agent(agents[0]).unwrap().position.x <= 30.0
            && navigator.map(map).unwrap().links().is_empty()
    );
    assert_eq!(navigator.agent(agents[1]).unwrap().position, stranded);

    let mut restored = Navigator::new();
    restored.restore(&navigator.save(SavedMaps::Edited).unwrap()).unwrap();
    for navigator in [&mut navigator, &mut restored] {
        navigator.add_tile(map, &tile).unwrap();
        run(navigator, 600);
        assert_eq!(
            agents.map(|agent| navigator.agent(agent).unwrap().status),
            [AgentStatus::Arrived; 2]
        );
    }
    assert_eq!(navigator.state_hash(), restored.state_hash());
}

#[test]
fn a_shut_door_stays_shut_when_it_is_baked_again() {
    let (level, agent, mut navigator) = (corridor(), BakeOptions::default(), Navigator::new());
    let map = navigator.add_map(Map::bake(&level.faces, agent, drop).unwrap()).unwrap();
    let door = navigator.map(map).unwrap().node_at([20.0, 0.0, 3.0]).unwrap();
    navigator.set_open(map, door, false).unwrap();
    navigator.rebake(map, &level.faces, agent, [[15.0, 0.0, 0.0], [25.0, 0.0, 2.0]]).unwrap();
    let mut reaches = |x| {
        navigator
            .find_path(map, [2.0, 0.0, 3.0], [x, 0.0, 2.0], &PathOptions::default())
            .unwrap()
            .is_found()
    };
    assert_eq!([17.0, 30.0].map(&mut reaches), [true, false]);
}

#[test]
fn a_shut_door_is_still_shut_after_its_ground_has_been_away() {
    let (bare, agent, mut navigator) = (corridor(), BakeOptions::default(), Navigator::new());
    let (corners, mut walled) = ([[18.0, 0.0, -1.0], [22.0, 5.0, 7.0]], bare.clone());
    walled.block(corners[0], corners[1]);
    let whole = Map::bake(&bare.faces, agent, drop).unwrap();
    let halves = [-1.0, 7.0].map(|z| [[10.0, 0.0, 3.0], [30.0, 0.0, z]]);
    let tiles = halves.map(|half| whole.tile(half).unwrap());
    let map = navigator.add_map(whole).unwrap();
    let set_open = |navigator: &mut Navigator, is_open| {
        let door = navigator.map(map).unwrap().node_at([20.0, 0.0, 1.0]).unwrap();
        navigator.set_open(map, door, is_open).unwrap();
    };
    let passes = |navigator: &mut Navigator| {
        let (from, to) = ([2.0, 0.0, 3.0], [35.0, 0.0, 3.0]);
        navigator.find_path(map, from, to, &PathOptions::default()).unwrap().is_found()
    };
    for is_open in [false, true, false] {
        set_open(&mut navigator, is_open);
        navigator.rebake(map, &walled.faces, agent, corners).unwrap();
        let saved = navigator.save(SavedMaps::Edited).unwrap();
        navigator = Navigator::new();
        navigator.restore(&saved).unwrap();
        navigator.rebake(map, &bare.faces, agent, corners).unwrap();
        assert_eq!(passes(&mut navigator), is_open);
        halves.into_iter().for_each(|half| navigator.remove_tile(map, half).unwrap());
        for tile in &tiles {
            navigator.add_tile(map, tile).unwrap();
            assert_eq!(passes(&mut navigator), is_open);
        }
    }
    // The game opens the half that is there.
    navigator.remove_tile(map, halves[1]).unwrap();
    set_open(&mut navigator, true);
    navigator.add_tile(map, &tiles[1]).unwrap();
    assert!(passes(&mut navigator));
}

#[test]
fn an_agent_has_still_arrived_when_its_tile_comes_back() {
    let whole = Map::bake(&corridor().faces, BakeOptions::default(), drop).unwrap();
    let (corners, mut navigator) = ([[0.0; 3], [10.0, 0.0, 6.0]], Navigator::new());
    let (tile, map) = (whole.tile(corners).unwrap(), navigator.add_map(whole).unwrap());
    let agent = navigator.add_agent(map, [2.0, 0.0, 3.0], &AgentOptions::default()).unwrap();
    navigator.set_destination(agent, [4.0, 0.0, 3.0]).unwrap();
    for round in 0..3 {
        (0..40).for_each(|_| navigator.update(0.1).unwrap());
        assert_eq!(navigator.agent(agent).unwrap().status, AgentStatus::Arrived);
        match round {
            0 => navigator.remove_tile(map, corners).unwrap(),
            _ => navigator.add_tile(map, &tile).unwrap(),
        }
    }
}

#[test]
fn a_door_in_several_pieces_is_shut_as_one() {
    let (mut level, mut navigator) = (Scenery::placed(0.0, [44.0, 0.0, -3.0]), Navigator::new());
    corridor().faces.faces().for_each(|(ring, kind)| {
        level.face(
            &ring
                .iter()
                .map(|&at| corridor().faces.vertices()[at as usize].into())
                .collect::<Vec<_>>(),
            kind,
        );
    });
    let whole = Map::bake(&level.faces, BakeOptions::default(), drop).unwrap();
    let [south, north] =
        [-9.0, 9.0].map(|z| whole.tile([[0.0, 0.0, 1.0], [99.0, 0.0, z]]).unwrap());
    for (first, rest) in [(whole, None), (south, Some(north))] {
        let map = navigator.add_map(first).unwrap();
        for is_open in [false, true] {
            let door = navigator.map(map).unwrap().node_at([63.5, 0.0, -1.0]).unwrap();
            navigator.set_open(map, door, is_open).unwrap();
            rest.iter().for_each(|rest| navigator.add_tile(map, rest).unwrap());
            let path = navigator.find_path(
                map,
                [50.0, 0.0, 0.0],
                [80.0, 0.0, 0.0],
                &PathOptions::default(),
            );
            assert_eq!(path.unwrap().is_found(), is_open);
        }
    }
}

#[test]
fn an_agent_waits_for_the_tile_of_its_destination() {
    let (level, agent) = (corridor(), BakeOptions::default());
    let [west, east] = [0.0, 50.0].map(|x| [[x, 0.0, 0.0], [25.0, 0.0, 6.0]]);
    let tile = |corners| Map::bake_tile(&level.faces, agent, corners, drop).unwrap();
    for goal in [25.7, 38.0] {
        let mut navigator = Navigator::new();
        let map = navigator.add_map(tile(west)).unwrap();
        let walker = navigator.add_agent(map, [2.0, 0.0, 3.0], &AgentOptions::default()).unwrap();
        navigator.set_destination(walker, [goal, 0.0, 3.0]).unwrap();
        // Baking again beside a tile that is absent does not bring it in.
        navigator.rebake(map, &level.faces, agent, [[20.0, 0.0, 0.0], [45.0, 0.0, 6.0]]).unwrap();
        (0..300).for_each(|_| navigator.update(0.1).unwrap());
        assert_eq!(navigator.agent(walker).unwrap().status, AgentStatus::NoPath);
        navigator.add_tile(map, &tile(east)).unwrap();
        (0..300).for_each(|_| navigator.update(0.1).unwrap());
        assert!(navigator.agent(walker).unwrap().position.distance([goal, 0.0, 3.0].into()) < 0.01);
    }
}

#[test]
fn a_link_keeps_its_ends_and_can_be_removed_while_it_waits() {
    let (bare, agent, mut navigator) = (corridor(), BakeOptions::default(), Navigator::new());
    let map = navigator.add_map(Map::bake(&bare.faces, agent, drop).unwrap()).unwrap();
    let ([from, to], corners, mut walled) =
        ([[30.0, 0.0, 3.0], [45.0, 2.0, 3.0]], [[30.3, 0.0, 0.0], [31.0, 3.0, 6.0]], bare.clone());
    walled.block(corners[0], corners[1]);
    navigator.set_link(map, from, to, 4.0).unwrap();
    let rebake = |navigator: &mut Navigator, level: &Scenery| {
        navigator.rebake(map, &level.faces, agent, corners).unwrap();
        navigator.map(map).unwrap().links().iter().map(|link| link.from).collect::<Vec<_>>()
    };
    assert_eq!(
        [&walled, &bare, &walled].map(|level| rebake(&mut navigator, level)),
        [vec![], vec![from.into()], vec![]]
    );
    assert!(
        navigator.remove_link(map, from, to).unwrap() && rebake(&mut navigator, &bare).is_empty()
    );
}

#[test]
fn tiles_are_not_joined_across_more_than_a_step() {
    let tile = |x: f32, height| {
        let mut level = plain();
        level.floor([-20.0, 20.0], [0.0, 6.0], [height; 2], 0);
        Map::bake_tile(&level.faces, BakeOptions::default(), [[0.0; 3], [x, 0.0, 6.0]], drop)
            .unwrap()
    };
    for (height, regions) in [(0.85, 1), (1.1, 2)] {
        let mut navigator = Navigator::new();
        let map = navigator.add_map(tile(-20.0, 0.0)).unwrap();
        navigator.add_tile(map, &tile(20.0, height)).unwrap();
        assert_eq!(mesh_of(&navigator, map).region_count(), regions);
    }
}

#[test]
fn imported_meshes_join_along_the_boxes_round_them_however_far_they_spread() {
    let piece = |start: f32, end: f32| {
        let mut level = plain();
        level.floor([start, end], [0.0, 6.0], [1.0; 2], 0);
        Map::mesh(&level.faces, ImportOptions::default()).unwrap()
    };
    let mut navigator = Navigator::new();
    let map = navigator.add_map(piece(0.0, 0.1)).unwrap();
    for [start, end] in [[9.3, 5000.0], [0.1, 9.3], [-70.7, 0.0]] {
        navigator.add_tile(map, &piece(start, end)).unwrap();
    }
    let path = navigator
        .find_path(map, [-70.0, 1.0, 1.0], [4999.0, 1.0, 5.0], &PathOptions::default())
        .unwrap();
    assert_eq!(path.points.len(), 2);
}

#[test]
fn a_tile_that_does_not_fit_is_refused_and_changes_nothing() {
    let (level, agent, mut navigator) = (corridor(), BakeOptions::default(), Navigator::new());
    let map = navigator.add_map(Map::bake(&level.faces, agent, drop).unwrap()).unwrap();
    let before = navigator.state_hash();
    let outcomes = [
        navigator.add_tile(map, &Map::bake(&level.faces, agent.with_radius(0.3), drop).unwrap()),
        navigator.remove_tile(map, [[1.0, 0.0, 1.0], [1.0, 9.0, 5.0]]),
        navigator.remove_tile(map, [[f32::NAN; 3], [1.0; 3]]),
        navigator.remove_tile(map, [[0.0, 0.0], [9.0, 9.0]]),
        navigator.rebake(map, &level.faces, agent.with_radius(0.3), [[0.0; 3], [5.0; 3]]),
    ];
    assert_eq!(outcomes.map(|outcome| outcome.unwrap_err().kind()), [ErrorKind::BadValue; 5]);
    assert_eq!(
        navigator.add_tile(map, &Map::waypoints()).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
    assert_eq!(navigator.state_hash(), before);
}
