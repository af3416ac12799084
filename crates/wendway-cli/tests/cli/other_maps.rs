//! Hex grids, voxel grids and waypoint graphs, which come only in `.wway` files.

use serde_json::json;
use wendway::{Hex, Map, Motion, Navigator, Node};

use crate::run_in;

fn folder_of_maps() -> tempfile::TempDir {
    let (folder, mut navigator) = (tempfile::tempdir().unwrap(), Navigator::new());
    let hexes = navigator.add_map(Map::hex(5, 1, Hex::FlatOdd).unwrap()).unwrap();
    navigator.set_open(hexes, (3, 0), false).unwrap();
    navigator.set_kind(hexes, (1, 0), 7).unwrap();

    let voxels = navigator.add_map(Map::voxel(2, 1, 3, Motion::Flying6).unwrap()).unwrap();
    navigator.set_open(voxels, (0, 0, 1), false).unwrap();

    // A bent road, a closed waypoint beyond its end, and an island.
    let graph = navigator.add_map(Map::waypoints()).unwrap();
    let nodes: [Node; 5] = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [3.0, 6.0], [9.0, 4.0]]
        .map(|[x, z]| navigator.add_waypoint(graph, [x, 0.0, z]).unwrap());
    nodes[..4].array_windows().for_each(|&[a, b]| navigator.connect(graph, a, b).unwrap());
    navigator.set_open(graph, nodes[3], false).unwrap();

    for (name, map) in [("hexes", hexes), ("voxels", voxels), ("graph", graph)] {
        navigator.map(map).unwrap().save(folder.path().join(name)).unwrap();
    }
    Map::waypoints().save(folder.path().join("empty")).unwrap();
    folder
}

#[test]
fn each_kind_gives_its_path() {
    let folder = folder_of_maps();
    let road = json!([[0.0, 0.0, 0.0], [3.0, 0.0, 0.0], [3.0, 0.0, 4.0]]);
    for (arguments, status, points, cost) in [
        ("hexes --from 0,0 --to 2,0 --cost 7=3", "found", json!([[0, 0], [1, 0], [2, 0]]), 4.0),
        ("hexes --from 1,0 --to 4,0 --partial", "partial", json!([[1, 0], [2, 0]]), 1.0),
        (
            "voxels --from 0,0,0 --to 0,0,2",
            "found",
            json!([[0, 0, 0], [1, 0, 0], [1, 0, 1], [1, 0, 2], [0, 0, 2]]),
            4.0,
        ),
        ("graph --from 0,0,0 --to 3,0,4", "found", road.clone(), 7.0),
        ("graph --from -1,0,0 --to 4,0,4 --snap 2", "found", road.clone(), 7.0),
        ("graph --from 0,0,0 --to 9,0,4 --partial", "partial", road, 7.0),
    ] {
        let output = run_in(folder.path(), &format!("path {arguments} --json"));
        let json = output.json();
        assert_eq!(
            [&json["status"], &json["points"], &json["cost"], &json["algorithm"]],
            [&json!(status), &points, &json!(cost), &json!("astar")],
            "{arguments}"
        );
        assert_eq!(output.status, i32::from(status != "found"), "{arguments}");
    }
}

#[test]
fn the_text_lists_the_points_or_says_why_there_are_none() {
    let folder = folder_of_maps();
    for (arguments, status, text) in [
        ("hexes --from 0,0 --to 1,0", 0, "(0, 0)\n(1, 0)\nPath from (0, 0) to (1, 0): 1 step,"),
        ("hexes --from 0,0 --to 4,0", 1, "they are in separate regions"),
        ("voxels --from 0,0,0 --to 0,0,1", 1, "to (0, 0, 1): the goal is blocked by a wall"),
        ("graph --from 0,0,0 --to 3,0,4", 0, "to (3, 0, 4): 2 legs, length 7.000, cost 7.000"),
        ("graph --from 3,0,6 --to 0,0,0", 1, "the start is blocked: its waypoint is closed"),
        ("graph --from 0,0,0 --to 3,0,6", 1, "the goal is blocked: its waypoint is closed"),
        ("graph --from 0,0,0 --to 9,0,4", 1, "no edges lead there"),
    ] {
        let output = run_in(folder.path(), &format!("path {arguments}"));
        assert!(output.stdout.contains(text), "{arguments}: {}{}", output.stdout, output.stderr);
        assert_eq!(output.status, status, "{arguments}");
    }
}

#[test]
fn info_describes_each_kind() {
    let folder = folder_of_maps();
    for (name, fields, values, text) in [
        ("hexes", ["open_cells", "regions"], [4, 2], "5 × 1 cells, 4 of them open"),
        ("voxels", ["depth", "regions"], [3, 1], "2 × 1 × 3 cells, 5 of them open"),
        ("graph", ["waypoints", "edges"], [5, 6], "5 waypoints, 6 one-way edges"),
    ] {
        let json = run_in(folder.path(), &format!("info {name} --json")).json();
        assert_eq!(fields.map(|field| json[field].as_u64()), values.map(Some), "{name}");
        assert!(run_in(folder.path(), &format!("info {name}")).stdout.contains(text), "{name}");
    }
}

#[test]
fn what_a_kind_cannot_do_is_an_error() {
    let folder = folder_of_maps();
    for (arguments, message) in [
        ("info graph --picture p.svg", "graph: --picture draws only square"),
        ("check voxels queries", "voxels: only square grids and navmeshes have scenario files"),
        ("path hexes --from 0,0 --to 1,0 --algo jps", "--algo must be auto, astar or indexed"),
        ("path hexes --from 0,0 --to 1,0 --size 2", "--size is for square grids"),
        ("path hexes --from 0,0 --to 1,0 --moves 4", "are for square grids"),
        ("path voxels --from 0,0 --to 1,0", "three whole numbers"),
        ("path voxels --to 1,0,0", "give --from X,Y,Z"),
        ("path voxels --from 0,0,0 --to 0,0,3", "voxels: the goal (0, 0, 3) is off the map"),
        ("path graph --from 1,0,0 --to 3,0,4", "of (1, 0, 0); give a greater --snap"),
        ("path graph --from 0,0,0 --to 3,0,4 --smooth", "cannot be smoothed"),
        ("path graph --from 0,0,0 --to 3,0,4 --cost 1=2", "waypoints have no kinds"),
        ("path graph --from 0,0,0 --to 3,0,4 --follow-ground", "is for meshes"),
        ("path empty --from 0,0,0 --to 0,0,0", "empty: the map is empty"),
    ] {
        let output = run_in(folder.path(), arguments);
        assert!(output.stderr.contains(message), "{arguments}: {}", output.stderr);
        assert_eq!((output.status, output.stdout.as_str()), (2, ""), "{arguments}");
    }
    assert!(!folder.path().join("p.svg").exists());
}
