//! Snapshots: a restored map goes on exactly as the original would.

use std::collections::BTreeSet;

use fastrand::Rng;
use wendway_core::Graph;
use wendway_formats::{
    Legend, Map, MapRef, ReadOptions, history_hash, read_map, read_snapshot, write_snapshot,
};
use wendway_graph::{Waypoint, WaypointGraph, WaypointSearch};
use wendway_grid::*;
use wendway_navmesh::{Faces, ImportOptions, MeshSearch, NavMesh};

fn snapshot<'a>(map: impl Into<MapRef<'a>>) -> Vec<u8> {
    write_snapshot(map.into(), &Legend::default(), None).unwrap()
}

fn restored<'a>(map: impl Into<MapRef<'a>>) -> Map {
    read_snapshot(&snapshot(map)).unwrap().0
}

/// A small map of the kind `kind % 5`.
fn random_map(kind: u64, rng: &mut Rng) -> Map {
    let (width, height) = (rng.usize(3..20), rng.usize(3..20));
    let rules = [Rules::EIGHT_WAY, Rules::FOUR_WAY][rng.usize(..2)];
    let motion = [Motion::Flying6, Motion::Walking(Walking::new(1, 1, 2))][rng.usize(..2)];
    match kind % 5 {
        0 => Map::Square(SquareGrid::from_fn(width, height, rules, |_| rng.u8(..4) > 0).unwrap()),
        1 => Map::Hex(HexGrid::from_fn(width, height, Hex::FlatOdd, |_| rng.u8(..3) > 0).unwrap()),
        2 => Map::Voxel(VoxelGrid::from_fn(width, 4, 5, motion, |_| rng.u8(..3) > 0).unwrap()),
        3 => {
            let mut graph = WaypointGraph::new();
            (0..width).for_each(|_| _ = graph.add_waypoint([rng.f32() * 9.0, rng.f32() * 9.0]));
            for _ in 0..2 * width {
                let [a, b] = [(); 2].map(|()| Waypoint(rng.u32(..width as u32)));
                graph.connect(a, b).unwrap();
            }
            Map::Waypoints(graph)
        }
        _ => {
            let mut faces = Faces::new();
            for cell in (0..25_u8).filter(|&cell| cell == 0 || rng.u8(..5) > 0) {
                let (x, z) = (f32::from(cell % 5), f32::from(cell / 5));
                let corners = [[x, z], [x + 1.0, z], [x + 1.0, z + 1.0], [x, z + 1.0]];
                faces.add_polygon(corners.map(|[x, z]| [x, x / 4.0, z]), cell % 2);
            }
            Map::Mesh(NavMesh::from_faces(&faces, ImportOptions::default()).unwrap())
        }
    }
}

/// A cell from one corner of the grid, so that edits often undo each other.
fn edited_cell<S: Shape>(grid: &Grid<S>, rng: &mut Rng) -> S::Cell {
    S::Cell::from_xyz([rng.i32(0..2), rng.i32(1..3), rng.i32(0..grid.depth().min(2) as i32)])
}

fn any_cell<S: Shape>(grid: &Grid<S>, rng: &mut Rng) -> S::Cell {
    S::Cell::from_xyz(
        [grid.width(), grid.height(), grid.depth()].map(|side| rng.i32(0..side as i32)),
    )
}

fn weights() -> Weights {
    Weights::new().with(1, 3.3).unwrap()
}

fn index_options(rng: &mut Rng) -> IndexOptions {
    let mut options = IndexOptions::default();
    options.memory_limit = rng.bool().then(|| rng.u64(..40_000) >> rng.u8(..5));
    options
}

/// The edits that a run of `edit` chooses among. With few sorts, an index often becomes valid again.
type Sorts = [u8; 2];

fn edit_grid<S: Shape>(grid: &mut Grid<S>, sort: u8, rng: &mut Rng) {
    let (cell, far) = (edited_cell(grid, rng), grid.area().high());
    match sort {
        0 => grid.set_open(any_cell(grid, rng), rng.bool()),
        1 => grid.set_kind(cell, rng.u8(..2)),
        2 if rng.bool() => grid.set_link(S::Cell::default(), far, 0.3),
        2 => grid.remove_link(S::Cell::default(), far),
        3 => {
            let space = [Space::YUp, Space::ZUp][rng.usize(..2)];
            grid.set_placement(Placement::new([-0.0; 3], rng.u8(1..3).into()).with_space(space))
        }
        _ => grid.set_open(cell, rng.bool()),
    }
    .unwrap();
    grid.mend_indices([0, 30, 300, u32::MAX][rng.usize(..4)]);
}

fn edit_flat_grid<S: Shape<Cell = Cell>>(grid: &mut Grid<S>, sort: u8, rng: &mut Rng) {
    match sort {
        4 => grid.set_ground_height((1, 1), rng.u8(..2).into()).unwrap(),
        5 => grid.set_climb(Climb::default().with_max_step(rng.u8(..2).into())).unwrap(),
        _ => edit_grid(grid, sort, rng),
    }
}

fn edit(map: &mut Map, sorts: Sorts, rng: &mut Rng) {
    let sort = sorts[rng.usize(..2)];
    match map {
        Map::Square(grid) if sort == 6 => {
            let passage = [Passage::Open, Passage::Forwards][rng.usize(..2)];
            grid.set_passage((1, 1), (2, 1), passage).unwrap();
        }
        Map::Square(grid) => edit_flat_grid(grid, sort, rng),
        Map::Hex(grid) => edit_flat_grid(grid, sort, rng),
        Map::Voxel(grid) => edit_grid(grid, sort, rng),
        Map::Waypoints(graph) => {
            let [a, b] = [(); 2].map(|()| Waypoint(rng.u32(..2)));
            match sort {
                0 => graph.add_waypoint([rng.f32(), 0.0]).map(drop),
                1 => graph.set_edge(a, b, rng.f32() * 20.0),
                2 | 3 if rng.bool() => graph.connect(Waypoint(0), Waypoint(2)),
                2 | 3 => graph.remove_edge(Waypoint(0), Waypoint(2)),
                _ => graph.set_open(a, rng.bool()),
            }
            .unwrap();
        }
        Map::Mesh(mesh) => {
            let [a, b] = [(); 2].map(|()| mesh.nearest(mesh_point(rng), 9.0));
            let last_link = mesh.links().last();
            match (rng.u8(..3), a.zip(b), last_link) {
                (0, _, Some((link, _))) => mesh.remove_link(link),
                (1, Some((a, b)), _) => mesh.add_link(a, b, rng.f32(), rng.bool()).map(drop),
                _ => mesh.set_open(rng.choice(mesh.polygons()).unwrap(), rng.bool()),
            }
            .unwrap();
        }
        _ => unreachable!(),
    }
}

fn mesh_point(rng: &mut Rng) -> [f32; 3] {
    [rng.f32() * 5.0, 0.5, rng.f32() * 5.0]
}

fn build_index(map: &mut Map, rng: &mut Rng) {
    let plain = index_options(rng);
    let options = if rng.bool() { plain.clone().with_weights(weights()) } else { plain.clone() };
    match map {
        Map::Square(grid) => _ = grid.build_index(&options).unwrap(),
        Map::Hex(grid) => _ = grid.build_index(&options).unwrap(),
        Map::Voxel(grid) => _ = grid.build_index(&options).unwrap(),
        Map::Waypoints(graph) => _ = graph.build_index(&plain).unwrap(),
        _ => {}
    }
}

/// A map that has been edited, perhaps indexed, and perhaps edited again.
fn map_with_history(seed: u64) -> (Map, Sorts) {
    let rng = &mut Rng::with_seed(seed);
    let (mut map, sorts) = (random_map(seed, rng), [rng.u8(..8), rng.u8(..8)]);
    (0..rng.u8(..8)).for_each(|_| edit(&mut map, sorts, rng));
    if rng.u8(..5) > 0 {
        build_index(&mut map, rng);
    }
    (0..rng.u8(..6)).for_each(|_| edit(&mut map, sorts, rng));
    (map, sorts)
}

/// The state of the index and the algorithm, and then all else that a query shows.
type Seen = (Option<[bool; 4]>, Option<Algorithm>, String);

fn flags(info: Option<IndexInfo>) -> Option<[bool; 4]> {
    info.map(|info| [info.has_labels, info.has_hierarchy, info.has_landmarks, info.is_stale])
}

fn query_grid<S: Shape>(grid: &Grid<S>, rng: &mut Rng) -> Seen {
    let (mut search, weights) = (GridSearch::new(grid).unwrap(), weights());
    let options = Options::default().with_partial(rng.bool());
    let options = if rng.bool() { options.with_weights(&weights) } else { options };
    let status = search.run(grid, any_cell(grid, rng), any_cell(grid, rng), options);
    let map = (grid.revision(), grid.regions_are_exact(), grid.placement());
    let seen = (map, status, search.path(grid), search.work(), search.counters());
    (flags(grid.index_info()), search.algorithm(), format!("{seen:?}"))
}

fn query(map: &Map, rng: &mut Rng) -> Seen {
    match map {
        Map::Square(grid) => query_grid(grid, rng),
        Map::Hex(grid) => query_grid(grid, rng),
        Map::Voxel(grid) => query_grid(grid, rng),
        Map::Waypoints(graph) => {
            let mut search = WaypointSearch::new(graph).unwrap();
            let [from, to] = [(); 2].map(|()| rng.choice(graph.nodes()).unwrap());
            let status = search.run(graph, from, to);
            let seen =
                (graph.revision(), status, search.path(graph), search.work(), search.counters());
            (flags(graph.index_info()), search.algorithm(), format!("{seen:?}"))
        }
        Map::Mesh(mesh) => {
            let mut search = MeshSearch::new(mesh).unwrap();
            let status = search.run(mesh, mesh_point(rng), mesh_point(rng), Default::default());
            let map = (mesh.revision(), mesh.repairs(), mesh.links().collect::<Vec<_>>());
            let seen = (map, status, search.path(mesh), search.work(), search.counters());
            (None, search.algorithm(), format!("{seen:?}"))
        }
        _ => unreachable!(),
    }
}

#[test]
fn a_restored_map_goes_on_as_the_original_does() {
    let (mut saved_states, mut revived) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..1500 {
        let (map, sorts) = map_with_history(seed);
        assert_eq!(history_hash((&map).into()), history_hash((&map_with_history(seed).0).into()));
        let saved = query(&map, &mut Rng::with_seed(0)).0;
        saved_states.extend(saved.map(|flags| (seed % 5, flags)));
        let mut maps = [restored(&map), map];
        for round in 0..8 {
            let [copy, original] = maps.each_mut().map(|map| {
                let rng = &mut Rng::with_seed(seed << 8 | round);
                let seen = (
                    history_hash((&*map).into()),
                    [(); 3].map(|()| query(map, rng)),
                    snapshot(&*map),
                );
                edit(map, sorts, rng);
                seen
            });
            assert_eq!(copy, original, "seed {seed}, round {round}");
            if let (Some([.., true]), (Some([.., false]), Some(algorithm), _)) = (saved, &copy.1[0])
            {
                revived.insert(format!("{} {algorithm:?}", seed % 5));
            }
        }
    }
    for table in 0..3 {
        for is_stale in [false, true] {
            let has_come_up =
                saved_states.iter().any(|(_, flags)| flags[table] && flags[3] == is_stale);
            assert!(has_come_up, "{saved_states:?}");
        }
    }
    for case in ["0 Indexed", "1 Indexed", "2 Landmarks", "3 Indexed"] {
        assert!(revived.contains(case), "no stale index became valid again for {case}");
    }
}

/// Three rooms, each too large for an edit to flood. The doors are at (80, 5) and (160, 5).
fn three_rooms() -> SquareGrid {
    SquareGrid::from_fn(240, 80, Rules::EIGHT_WAY, |cell| cell.x % 80 != 0).unwrap()
}

#[test]
fn merged_and_unnoticed_regions_are_kept_and_told_apart() {
    let (fresh, mut grid) = (three_rooms(), three_rooms());
    for open in [true, false] {
        grid.set_open((80, 5), open).unwrap();
    }
    assert_eq!(grid.revision(), fresh.revision());
    assert_ne!(history_hash((&grid).into()), history_hash((&fresh).into()));
    let Map::Square(mut copy) = restored(&grid) else { unreachable!() };
    let work = |grid: &SquareGrid| {
        let mut search = GridSearch::new(grid).unwrap();
        assert_eq!(search.run(grid, (5, 5), (99, 9), Options::default()), Ok(Status::Unreachable));
        search.work()
    };
    assert!(work(&copy) == work(&grid) && work(&grid) > work(&fresh) && !copy.regions_are_exact());
    grid.set_open((160, 5), true).and(copy.set_open((160, 5), true)).unwrap();
    assert!(snapshot(&copy) == snapshot(&grid) && snapshot(&grid).len() < 240 * 80 / 3);
}

#[test]
fn the_history_hash_sees_what_the_revision_does_not() {
    let changes: [fn(&mut SquareGrid); 5] = [
        |_| {},
        |grid| grid.set_placement(Placement::new([1.0, 0.0, 0.0], 1.0)).unwrap(),
        |grid| grid.set_climb(Climb::default().with_max_step(1.0)).unwrap(),
        |grid| _ = grid.build_index(&IndexOptions::default()).unwrap(),
        |grid| _ = grid.build_index(&IndexOptions::default().with_memory_limit(1 << 30)).unwrap(),
    ];
    let hashes = changes.map(|change| {
        let mut grid = SquareGrid::new(4, 4, Rules::EIGHT_WAY).unwrap();
        change(&mut grid);
        history_hash((&grid).into())
    });
    assert_eq!(BTreeSet::from(hashes).len(), changes.len());

    let Map::Mesh(mut mesh) = random_map(4, &mut Rng::with_seed(1)) else { unreachable!() };
    let (revision, hash) = (mesh.revision(), history_hash((&mesh).into()));
    let place = mesh.nearest([0.5, 0.0, 0.5], 9.0).unwrap();
    mesh.add_link(place, place, 1.0, false).and_then(|link| mesh.remove_link(link)).unwrap();
    assert!(mesh.revision() == revision && history_hash((&mesh).into()) != hash);
}

#[test]
fn what_a_file_said_is_kept() {
    let tiled =
        br#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
        <layer name="walls" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"#;
    let mut terrain = Legend::default();
    (terrain.names, terrain.weights) = (vec!["mud".into()], Some(Box::new(weights())));
    for bytes in [&tiled[..], b"S.#\n..G\n"] {
        let mut file = read_map(bytes, &ReadOptions::default(), |_| Err("no files")).unwrap();
        assert!(
            file.info.start.is_some() || file.info.tiles.is_some() && !file.info.names.is_empty()
        );
        file.info.notes.push("a note".into());
        file.info.legend.names.push("sand".into());
        let bytes = write_snapshot((&file.map).into(), &terrain, Some(&file.info)).unwrap();
        let (_, read_terrain, info) = read_snapshot(&bytes).unwrap();
        assert_eq!((&read_terrain, info), (&terrain, Some(file.info)));
    }
}

#[test]
fn labels_that_separate_connected_cells_are_refused() {
    let mut grid = SquareGrid::new(4, 1, Rules::EIGHT_WAY).unwrap();
    let mut history = grid.region_history().unwrap();
    (history.runs, history.last_label) = (vec![(1, 2), (2, 2)], 2);
    assert!(grid.restore_regions(history.clone()).is_err());
    history.aliases = vec![(1, 2)];
    assert!(grid.restore_regions(history).is_ok() && grid.may_connect((0, 0), (3, 0)));
}

#[test]
fn a_changed_snapshot_is_refused_or_gives_a_sound_map() {
    let (mut accepted, mut refused) = (0, 0);
    let info = read_map(b"S.G\n", &ReadOptions::default(), |_| Err("no files")).unwrap().info;
    for seed in 0..150 {
        let ((map, sorts), rng) = (map_with_history(seed), &mut Rng::with_seed(seed));
        let whole = write_snapshot((&map).into(), &Legend::default(), Some(&info)).unwrap();
        assert!(read_snapshot(&whole[..rng.usize(..whole.len())]).is_err());
        for _ in 0..150 {
            let mut bytes = whole[..whole.len() - 4].to_vec();
            for _ in 0..rng.u8(1..3) {
                let at = rng.usize(..bytes.len());
                bytes[at] = [bytes[at] ^ 1 << rng.u8(..8), rng.u8(..4), u8::MAX][rng.usize(..3)];
            }
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            let Ok((mut map, ..)) = read_snapshot(&bytes) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            for _ in 0..3 {
                query(&map, rng);
                edit(&mut map, sorts, rng);
            }
            assert!(snapshot(&restored(&map)) == snapshot(&map), "seed {seed}");
        }
    }
    assert!(accepted > 2000 && refused > 2000, "{accepted} accepted, {refused} refused");
}
