//! Committed hashes of paths. `cargo xtask big-endian` runs these on PowerPC, and
//! `cargo xtask firmware` holds the boards to the first.
//!
//! A change that picks another of several equal paths changes a hash. That is allowed, as long as
//! every platform agrees on the new one.

use std::fmt::Write;

use fastrand::Rng;
use wendway_graph::{Waypoint, WaypointGraph};
use wendway_grid::*;
use wendway_testkit::level::{At, Form, Kit, Level, Tile};
use wendway_testkit::oracle::all_rules;
use wendway_testkit::{maps, trials};

#[test]
fn the_boards_trials_hash_the_same_here() {
    for (suite, hash) in [trials::BOARD_TRIALS, trials::SMALL_TRIALS] {
        assert_eq!(suite.run_here(), hash, "{suite:?}");
    }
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
    assert_eq!(trials::hash(&transcript), 0x4410_DEAD_1F9B_4D37);
}

fn transcribe<S: Kit>(form: Form, size: At, transcript: &mut String) {
    let (rng, is_flat) = (&mut Rng::with_seed(2), size[2] == 1);
    let mut level = Level::new(form, size, |_| Tile {
        open: rng.u8(0..5) > 0,
        kind: rng.u8(0..9) / 7,
        height: if is_flat { f32::from(rng.u8(0..4)) / 9.0 } else { 0.0 },
    });
    level.links.insert(([1, 1, 0], [9, 8, 0]), 0.7);
    let mut grid = level.to_grid::<S>();
    grid.set_placement(Placement::new([-3.3, 0.1, 7.7], 0.3)).unwrap();
    let (mut search, mut field, weights) = (
        GridSearch::new(&grid).unwrap(),
        FlowField::new(&grid).unwrap(),
        Weights::new().with(1, 2.7).unwrap(),
    );
    let options = Options::default().with_weights(&weights).with_snap(9.0);
    for _ in 0..10 {
        let [from, to] = [(); 2].map(|()| S::Cell::from_xyz(size.map(|side| rng.i32(0..side))));
        let smooth =
            rng.bool() && matches!(form, Form::Square(_) | Form::Voxel(Motion::Flying26, _));
        search
            .start_world(
                &grid,
                grid.position_of(from),
                grid.position_of(to),
                options.with_partial(true).with_smooth(smooth),
            )
            .unwrap();
        search.finish(&grid).unwrap();
        field.run(&grid, [to], options).unwrap();
        write!(transcript, "{:?} {:?}", search.path(&grid).unwrap(), field.next_cell(&grid, from))
            .unwrap();
    }
}

#[test]
fn paths_on_every_shape_hash_the_same_everywhere() {
    let mut transcript = String::new();
    transcribe::<Square>(Form::Square(Rules::EIGHT_WAY), [40, 30, 1], &mut transcript);
    transcribe::<Hex>(Form::Hex(Hex::FlatOdd), [40, 30, 1], &mut transcript);
    for motion in [Motion::Flying26, Motion::Walking(Walking::default())] {
        transcribe::<Voxel>(Form::Voxel(motion, Space::YUp), [14, 10, 12], &mut transcript);
    }
    let (rng, mut graph) = (&mut Rng::with_seed(3), WaypointGraph::new());
    for number in 1..300 {
        let node = graph.add_waypoint([(); 3].map(|()| f32::from(rng.u8(..)) / 7.0)).unwrap();
        (0..2).for_each(|_| graph.connect(node, Waypoint(rng.u32(0..number))).unwrap());
        write!(transcript, "{:?}", graph.find_path(node, Waypoint(0)).unwrap()).unwrap();
    }
    assert_eq!(trials::hash(&transcript), 0xE3BE_04DF_23BD_10EA);
}

#[test]
fn mesh_paths_and_files_hash_the_same_everywhere() {
    use wendway_navmesh::{Algorithm, MeshSearch, Options};
    let rng = &mut Rng::with_seed(4);
    let mesh = maps::noise(40, 40, 25, rng).to_mesh();
    let (mut search, mut transcript) = (
        MeshSearch::new(&mesh).unwrap(),
        format!("{:?}", wendway_formats::write_wway(&mesh, None)),
    );
    for algorithm in [Algorithm::Shortest, Algorithm::Corridor].repeat(20) {
        let [from, to] = [(); 2].map(|()| [(); 3].map(|()| f32::from(rng.u8(..)) / 6.3));
        let options = Options::default()
            .with_algorithm(algorithm)
            .with_snap(9.0)
            .with_snap_height(99.0)
            .with_partial(true)
            .with_follow_ground(true);
        search.run(&mesh, from, to, options).unwrap();
        write!(transcript, "{:?}", search.path(&mesh).unwrap()).unwrap();
    }
    assert_eq!(trials::hash(&transcript), 0x7861_50F8_8483_62C3);
}

#[test]
fn bakes_and_tiles_hash_the_same_everywhere() {
    use wendway_navmesh::{BakeOptions, NavMesh};
    use wendway_testkit::scenery::Scenery;
    let (mut level, rng, agent) =
        (Scenery::placed(0.0, [-9.0; 3]), &mut Rng::with_seed(5), BakeOptions::default());
    level.floor([0.0, 20.0], [0.0, 20.0], [0.0, 3.0], 0);
    for _ in 0..20 {
        let [a, b, c] =
            [(); 3].map(|()| [20, 5, 20].map(|most| f32::from(rng.u8(..most * 7)) / 7.0));
        level.block(a, a.map(|at| at + 1.3));
        level.face(&[a, [b[0], a[1], a[2] + 1.0], [a[0] + 1.0, c[1], a[2]]], rng.u8(0..3));
    }
    let whole = level.bake(agent);
    let tile = NavMesh::bake_tile(&level.faces, agent, [[-3.3, 0.0, -4.1], [5.2, 0.0, 6.0]], drop)
        .unwrap();
    let files = [&whole, &whole.with_tile(&tile).unwrap()]
        .map(|mesh| wendway_formats::write_wway(mesh, None));
    assert_eq!(trials::hash(&format!("{files:?}")), 0x8D9A_F1A7_EF84_D25B);
}

#[test]
fn hiding_on_a_baked_mesh_hashes_the_same_everywhere() {
    use wendway::{Aim, Navigator, PathOptions, Shape};
    use wendway_testkit::scenery::Scenery;
    let (mut level, rng) = (Scenery::placed(0.0, [0.0; 3]), &mut Rng::with_seed(8));
    let mut on_slope = || {
        let [x, z] = [(); 2].map(|()| 1.0 + f32::from(rng.u8(..)) / 15.0);
        [x, x / 10.0, z]
    };
    level.floor([0.0, 20.0], [0.0, 20.0], [0.0, 2.0], 0);
    for corner in [(); 8].map(|()| on_slope()) {
        level.block(corner, corner.map(|at| at + 1.3));
    }
    let (mut navigator, mut transcript) = (Navigator::new(), String::new());
    let map = navigator.add_map(level.bake(Default::default()).into()).unwrap();
    navigator.add_obstacle(map, &Shape::cylinder(on_slope(), 1.0, 5.0)).unwrap();
    let options = PathOptions::default().with_aim(Aim::Hide);
    for _ in 0..20 {
        let path = navigator.find_path(map, on_slope(), on_slope(), &options);
        write!(transcript, "{:?}", path.ok().map(|path| path.points)).unwrap();
    }
    assert_eq!(trials::hash(&transcript), 0xAD72_D807_CDF6_0E50);
}

#[test]
fn a_crowds_state_hashes_the_same_everywhere() {
    use wendway_testkit::soak::{Form, Soak};
    let mut transcript = String::new();
    for form in Form::ALL {
        let mut soak = Soak::new(form, 100, 5);
        for _ in 0..10 {
            soak.run(50);
            write!(transcript, "{:x} ", soak.navigator.state_hash()).unwrap();
        }
    }
    assert_eq!(trials::hash(&transcript), 0x1B3D_37EF_8506_E55B);
}

#[test]
fn the_other_queries_hash_the_same_everywhere() {
    use wendway::{Aim, Map, Navigator, PathOptions, Platformer, Point};
    let (walls, mut transcript) = (maps::noise(20, 16, 15, &mut Rng::with_seed(6)), String::new());
    let grid = Map::from(walls.to_grid(Rules::EIGHT_WAY));
    let side_on = grid.clone().with_placement(Placement::flat([0.0; 2], 1.0)).unwrap();
    write!(transcript, "{:?}", side_on.platforms(&Platformer::default()).unwrap().write()).unwrap();
    for map in [grid, walls.to_mesh().into()] {
        let (mut navigator, rng) = (Navigator::new(), &mut Rng::with_seed(7));
        let (map, near) =
            (navigator.add_map(map).unwrap(), PathOptions::default().with_cost_limit(6.0));
        for (seed, aim) in (0..).zip([Aim::Flee, Aim::Hide, Aim::See].repeat(6)) {
            let [from, to] = [(); 2]
                .map(|()| walls.random_open_cell(rng))
                .map(|at| Point::new(at.x as f32 + 0.5, 0.0, at.y as f32 + 0.5));
            let path = navigator.find_path(map, from, to, &near.clone().with_aim(aim)).unwrap();
            write!(
                transcript,
                "{:?} {:?}",
                path.points,
                navigator.random_position(map, from, 5.0, seed, &near)
            )
            .unwrap();
        }
    }
    assert_eq!(trials::hash(&transcript), 0xE1E2_3424_B16E_98AF);
}

#[test]
fn a_committed_saved_game_goes_on_the_same_everywhere() {
    use wendway::{AgentStatus, Navigator, SavedMaps};
    let bytes = include_bytes!("../../../fuzz/seeds/saved_games/version-1.wnav");
    let (mut navigator, mut transcript) = (Navigator::new(), String::new());
    navigator.restore(bytes).unwrap();
    assert!(navigator.save(SavedMaps::All).unwrap() == bytes);
    assert!(navigator.agent_count() == 21 && navigator.workload().pending > 3);
    for _ in 0..200 {
        navigator.update(0.1).unwrap();
        write!(transcript, "{:x} ", navigator.state_hash()).unwrap();
    }
    assert!(navigator.agents().all(|agent| agent.status == AgentStatus::Arrived));
    assert_eq!(std::iter::from_fn(|| navigator.next_event()).count(), 21);
    assert_eq!(trials::hash(&transcript), 0xF83A_9844_FD5D_F8FE);
}

#[test]
fn indexed_paths_hash_the_same_everywhere() {
    let (rng, mut transcript) = (&mut Rng::with_seed(4), String::new());
    let walls = maps::noise(40, 30, 8, rng);
    let mut grid = walls.to_grid(Rules::EIGHT_WAY);
    grid.fill_kind(Area::new((9, 5), (25, 20)), 1).unwrap();
    let weights = Weights::new().with(1, 2.7).unwrap();
    grid.build_index(&IndexOptions::default().with_weights(weights.clone())).unwrap();
    let wide = IndexOptions::default().with_weights(weights.clone()).with_size(2);
    grid.build_index(&wide.with_keeps_others(true)).unwrap();
    let (mut search, weighted) =
        (GridSearch::new(&grid).unwrap(), Options::default().with_weights(&weights));
    for (round, options) in
        [Options::default(), weighted, weighted.with_size(2)].repeat(30).into_iter().enumerate()
    {
        if round >= 45 {
            grid.set_open(walls.random_cell(rng), round % 2 == 0).unwrap();
            write!(transcript, "{}", grid.mend_indices(u32::MAX)).unwrap();
        }
        search
            .run(&grid, walls.random_open_cell(rng), walls.random_open_cell(rng), options)
            .unwrap();
        write!(
            transcript,
            "{:?}",
            (search.algorithm(), search.path(&grid).map(Path::into_cells).ok())
        )
        .unwrap();
    }
    assert!(transcript.matches("Indexed").count() > 50);
    assert_eq!(trials::hash(&transcript), 0x2121_8FEF_18C3_1DC2);
}

#[test]
fn a_meshs_index_takes_the_same_steps_to_the_same_paths_everywhere() {
    use wendway::{IndexBuilder, Navigator, PathOptions};
    let (rng, mut navigator) = (&mut Rng::with_seed(5), Navigator::new());
    let map = navigator.add_map(maps::noise(24, 24, 20, rng).to_mesh().into()).unwrap();
    let mut builder =
        IndexBuilder::new(navigator.share_map(map).unwrap(), &IndexOptions::default());
    let mut transcript = String::new();
    while !builder.step(5_000).unwrap() {
        write!(transcript, "{} ", builder.progress()).unwrap();
    }
    navigator.adopt_index(map, &builder).unwrap();
    for _ in 0..60 {
        let [from, to] =
            [(); 2].map(|()| [f32::from(rng.u8(..)) / 11.0, 0.0, f32::from(rng.u8(..)) / 11.0]);
        let path = navigator.find_path(map, from, to, &PathOptions::default().with_snap(9.0));
        write!(transcript, "{:?}", path.unwrap()).unwrap();
    }
    assert!(transcript.matches("Indexed").count() > 50);
    assert_eq!(trials::hash(&transcript), 0xBE1F_F03F_626D_3E84);
}

#[test]
fn a_hierarchy_takes_the_same_steps_and_fits_the_same_limits_everywhere() {
    use wendway::{IndexBuilder, Navigator, PathOptions, Weights};
    let walls = maps::noise(24, 24, 10, &mut Rng::with_seed(5));
    let (mut navigator, mut transcript) = (Navigator::new(), String::new());
    let map = navigator.add_map(walls.to_grid(Rules::EIGHT_WAY).into()).unwrap();
    for kibibytes in (0..32).map(|step| step * step / 2) {
        let options = IndexOptions::default().with_weights(Weights::new());
        let options = options.with_memory_limit(kibibytes << 10);
        let mut builder = IndexBuilder::new(navigator.share_map(map).unwrap(), &options);
        let steps = (0..).find(|_| builder.step(1_000).unwrap());
        let info = navigator.adopt_index(map, &builder).unwrap();
        let path = navigator.find_node_path(map, (0, 0), (23, 23), &PathOptions::default());
        write!(transcript, "{steps:?} {} {} {path:?}", info.has_hierarchy, info.has_labels)
            .unwrap();
    }
    assert!(transcript.contains("false false") && transcript.contains("true true"));
    assert_eq!(trials::hash(&transcript), 0xABF5_0843_E91F_5D1D);
}
