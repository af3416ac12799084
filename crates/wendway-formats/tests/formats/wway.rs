//! The `.wway` file. Those in `version-1` must open, whole, in every release.

use std::path::Path;

use wendway_formats::{Map, read_wway, save, write_wway};
use wendway_graph::WaypointGraph;
use wendway_grid::*;
use wendway_navmesh::{Faces, ImportOptions, NavMesh};

/// A small map of each kind, with all that the kind can hold.
fn samples() -> [(&'static str, Map); 5] {
    fn furnish<S: Shape>(mut grid: Grid<S>, placement: Placement) -> Grid<S> {
        let [a, b] = [[0, 0, 0], [2, 1, 1]].map(S::Cell::from_xyz);
        grid.set_placement(placement)
            .and(grid.set_kind(b, 7))
            .and(grid.set_link(a, b, 0.3))
            .unwrap();
        grid
    }
    let (rows, ground) = (["..#", "..."], Placement::new([-1.0, 2.0, 3.0], 0.5));
    let rules = Rules::EIGHT_WAY.with_corners(Corners::One).with_diagonal(Diagonal::One);
    let mut square = furnish(
        SquareGrid::from_rows(&rows, rules).unwrap(),
        Placement::from_steps([0.0, 9.0], &[[2.0, 1.0].into(), [-2.0, 1.0].into()])
            .with_space(Space::Flat),
    );
    square.set_passage((0, 0), (1, 0), Passage::Backwards).unwrap();
    let mut hexes = furnish(HexGrid::from_rows(&rows, Hex::FlatEven).unwrap(), ground);
    hexes
        .set_ground_height((1, 1), 0.25)
        .and(hexes.set_climb(Climb::default().with_max_slope(20.0)))
        .unwrap();
    let motion = Motion::Walking(Walking::new(1, 2, 3).with_moves(Moves::Four));
    let voxels = furnish(
        VoxelGrid::from_fn(3, 2, 2, motion, |cell| cell.z > 0).unwrap(),
        ground.with_space(Space::ZUp),
    );

    let mut graph = WaypointGraph::new();
    let [a, b, c] = [0.0, 1.0, 5.0].map(|x| graph.add_waypoint([x, 2.0, x]).unwrap());
    graph.connect(a, b).and(graph.set_edge(b, c, 0.5)).and(graph.set_open(a, false)).unwrap();

    let mut faces = Faces::new();
    for (x, kind) in [(0.0, 0), (2.0, 3), (4.0, 0)] {
        faces.add_polygon(
            [[x, x, 0.0], [x + 2.0, x + 2.0, 0.0], [x + 2.0, x + 2.0, 2.0], [x, x, 2.0]],
            kind,
        );
    }
    let mut mesh = NavMesh::from_faces(&faces, ImportOptions::default()).unwrap();
    let [low, door, high] = [1.0, 3.0, 5.0].map(|x| mesh.nearest([x, x, 1.0], 0.1).unwrap());
    mesh.set_open(door.polygon(), false).and(mesh.add_link(low, high, 7.0, true)).unwrap();
    [
        ("square", Map::Square(square)),
        ("hex", Map::Hex(hexes)),
        ("voxel", Map::Voxel(voxels)),
        ("waypoints", Map::Waypoints(graph)),
        ("mesh", Map::Mesh(mesh)),
    ]
}

/// All that a map holds. A grid's or a graph's revision is a hash of most of it.
fn contents(map: &Map) -> String {
    use wendway_core::Graph;
    match map {
        Map::Square(grid) => format!("{:?}", (grid.revision(), grid.placement(), grid.climb())),
        Map::Hex(grid) => format!("{:?}", (grid.revision(), grid.placement(), grid.climb())),
        Map::Voxel(grid) => format!("{:?}", (grid.revision(), grid.placement())),
        Map::Waypoints(graph) => graph.revision().to_string(),
        Map::Mesh(mesh) => {
            let mut parts = mesh.to_parts();
            // Version 1 has nothing for tiles.
            parts.tiling = Default::default();
            format!(
                "{:?}",
                (parts, mesh.find_path([0.5, 0.0, 1.0], [5.5, 5.0, 1.0]).unwrap().unwrap())
            )
        }
        _ => panic!("a kind of map with no sample"),
    }
}

fn resealed(mut bytes: Vec<u8>, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    change(&mut bytes);
    [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat()
}

#[test]
fn every_kind_of_map_comes_back_whole_from_a_new_file_and_from_version_1() {
    for (name, map) in samples() {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/version-1/{name}.wway"));
        for bytes in [write_wway(&map, None), std::fs::read(path).unwrap()] {
            assert_eq!(contents(&read_wway(&bytes).unwrap()), contents(&map), "{name}");
        }
    }
}

#[test]
fn baked_meshes_and_tiles_come_back_whole_from_version_2() {
    let files =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-2")).unwrap();
    let files: Vec<_> = files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    assert_eq!(files.len(), 5);
    for bytes in files {
        assert!(write_wway(&read_wway(&bytes).unwrap(), None) == bytes);
    }
}

#[test]
fn an_index_comes_back_from_a_new_file_and_from_version_1() {
    let mut grid = SquareGrid::from_rows(&["..#..", ".##..", "....."], Rules::EIGHT_WAY).unwrap();
    let weights =
        Weights::new().with(1, 0.01).and_then(|weights| weights.with(2, f32::INFINITY)).unwrap();
    let options = IndexOptions::default().with_weights(weights).with_memory_limit(1 << 20);
    grid.build_index(&options).unwrap();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1/indexed.wway");
    for bytes in [write_wway(&grid, None), std::fs::read(path).unwrap()] {
        let Map::Square(loaded) = read_wway(&bytes).unwrap() else { panic!("not a square grid") };
        assert!(
            loaded
                .index_info()
                .is_some_and(|info| info.has_labels && info.has_hierarchy && !info.is_stale)
        );
        assert_eq!(
            loaded.recipes().next().unwrap().options,
            options.clone().with_keeps_others(true)
        );
    }
}

#[test]
fn any_order_of_hubs_gives_right_paths() {
    let mut grid = SquareGrid::from_rows(&["..#..", ".##..", "....."], Rules::FOUR_WAY).unwrap();
    for hubs in [vec![u32::MAX, 15, 2], (0..15).rev().collect(), vec![10; 99]] {
        let recipe = wendway_graph::internal::Recipe {
            mending: Vec::new(),
            landmark_rows: Vec::new(),
            options: IndexOptions::default(),
            hubs: Some(hubs),
            file_limit: Some(1 << 30),
        };
        assert!(grid.follow_recipe(recipe, &mut drop).unwrap().has_labels);
        assert_eq!(grid.find_path((1, 0), (3, 0)).unwrap().unwrap().cost(), 8.0);
    }
}

#[test]
fn any_damage_is_noticed() {
    for (_, map) in samples() {
        let bytes = write_wway(&map, None);
        for at in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x10;
            assert!(read_wway(&damaged).is_err() && read_wway(&bytes[..at]).is_err());
        }
    }
}

#[test]
fn a_later_file_opens_only_if_what_it_adds_can_be_left_out() {
    let bytes = write_wway(&samples()[0].1, None);
    let with_section = |tag: &[u8]| {
        read_wway(&resealed(bytes.clone(), |bytes| {
            bytes.extend([tag, &1_u64.to_le_bytes(), b"?"].concat())
        }))
    };
    assert!(with_section(b"note").is_ok());
    assert!(with_section(b"LAVA").unwrap_err().cause().contains("section LAVA"));
    assert!(
        read_wway(&resealed(bytes.clone(), |bytes| bytes[8] = 3))
            .unwrap_err()
            .cause()
            .contains("version 3")
    );
}

#[test]
fn saving_replaces_a_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    for text in ["old", "new"] {
        save(folder.path().join("map.wway"), text.as_bytes()).unwrap();
    }
    assert!(
        save(folder.path(), b"").is_err()
            && save(folder.path().join("nowhere/map.wway"), b"").is_err()
    );
    assert_eq!(std::fs::read_to_string(folder.path().join("map.wway")).unwrap(), "new");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_meshs_places_are_mirrored_with_it() {
    use wendway_formats::{Legend, Place, ReadOptions, read_map, write_wway_with};
    let points = |xs: &[f32]| xs.iter().map(|&x| Point::new(x, 0.0, x * x)).collect::<Vec<_>>();
    let (mut place, mut legend) = (Place::default(), Legend::default());
    (place.position, place.editor_position) = ([1.0, 0.0, 1.0].into(), [7.0, 8.0].into());
    (place.outline, place.line) = (points(&[1.0, 2.0, 3.0]), points(&[4.0, 5.0]));
    legend.places.push(place.clone());
    let [.., (_, mesh)] = samples();
    let bytes = write_wway_with((&mesh).into(), None, &legend);
    let file = read_map(&bytes, &ReadOptions::default().with_mirror_x(true), |_| Err("no files"));
    place.position.x = -1.0;
    (place.outline, place.line) = (points(&[-3.0, -2.0, -1.0]), points(&[-4.0, -5.0]));
    assert_eq!(file.unwrap().info.legend.places, [place]);
}
