use std::fs;

use serde_json::json;

use crate::{run, run_in};

/// An L with a ramp, whose first face is of the material `road`.
const FLOOR: &str = include_str!("../../../../fuzz/seeds/readers/floor.obj");
const LEVEL: &str = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4";

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn a_mesh_is_searched_checked_and_drawn() {
    let folder = folder_with(&[
        ("m", FLOOR),
        ("q", include_str!("../../../../fuzz/seeds/readers/floor.tsv")),
    ]);
    let json = |arguments: &str| run_in(folder.path(), &format!("{arguments} --json")).json();
    for (options, algorithm) in [
        ("--picture p.svg", "shortest"),
        ("--algo corridor", "corridor"),
        ("--cost road=2", "weighted"),
    ] {
        let path = json(&format!("path m --from 1,0,1 --to 5,3,5 {options}"));
        assert_eq!(
            (&path["points"], &path["algorithm"]),
            (&json!([[1.0, 0.0, 1.0], [4.0, 0.0, 2.0], [5.0, 0.75, 5.0]]), &json!(algorithm))
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("p.svg")).unwrap().matches("<circle").count(),
        2
    );
    assert_eq!(
        [&json("check m q")["queries"], &json("check m q")["wrong"], &json("info m")["regions"]],
        [1, 0, 1]
    );
    for (options, status) in
        [("", "unreachable"), (" --partial", "partial"), (" --snap 3", "found")]
    {
        assert_eq!(json(&format!("path m --from 1,0,1 --to 1,0,4{options}"))["status"], status);
    }
}

#[test]
fn an_end_beyond_the_mesh_is_blocked_and_not_an_error() {
    let queries = "from_x,from_y,from_z,to_x,to_y,to_z,plan_length\n1,0,1,9,0,1,8";
    let folder = folder_with(&[("m", FLOOR), ("q", queries)]);
    for (options, end, algorithm) in [
        ("--from 9,0,1 --to 1,0,1 --partial", "start", "shortest"),
        ("--from 1,0,1 --to 9,0,1 --cost road=2", "goal", "weighted"),
    ] {
        let output = run_in(folder.path(), &format!("path m {options}"));
        let why = format!("the {end} is blocked: it is off the mesh by 3.000");
        assert!(output.status == 1 && output.stdout.contains(&why), "{}", output.stdout);
        assert_eq!(
            run_in(folder.path(), &format!("path m {options} --json")).json(),
            json!({
                "status": "unreachable", "points": [], "length": null, "cost": null,
                "expanded": 0, "algorithm": algorithm,
            })
        );
    }
    let output = run_in(folder.path(), "check m q");
    assert!(output.status == 1 && output.stdout.contains("found no path"), "{}", output.stdout);
}

#[test]
fn a_mesh_whose_faces_are_all_dropped_has_no_path() {
    let line = "v 0 0 0/v 1 0 1/v 2 0 2/f 1 2 3";
    let output = run(&[("o", line)], "path o --from 1,0,1 --to 2,0,2");
    assert!(output.stdout.contains("no polygon is passable"), "{}", output.stderr);
    assert_eq!(output.status, 1);
}

#[test]
fn a_floor_with_the_wrong_axis_up_is_refused() {
    let output = run(&[("o", LEVEL)], "path o --from 1,0,1 --to 2,0,2 --up z");
    assert!(output.status == 2 && output.stderr.contains("which axis is up"), "{}", output.stderr);
}

#[test]
fn a_baked_file_is_a_map() {
    let folder = folder_with(&[("level.obj", LEVEL), ("m", "S.r\n#.G")]);
    let json = |arguments: &str| run_in(folder.path(), &format!("{arguments} --json")).json();
    assert_eq!(json("bake level.obj -o a.wway --radius 1.5")["agent_radius"], 1.5);
    assert_eq!(json("path a.wway --from 3,0,3 --to 3,0,17")["length"], 14.0);
    assert_eq!(json("path a.wway --from 1,0,3 --to 3,0,17")["status"], "found");
    assert_eq!(json("path a.wway --from 1,0,3 --to 3,0,17 --snap 0")["status"], "unreachable");
    assert_eq!(json("bake level.obj -o a.wway --ready")["agent_radius"], 0.0);
    assert_eq!(json("bake m -o a.wway --moves 4 --cost r=1")["open_cells"], 5);
    assert_eq!(json("path a.wway --from 0,0 --to 2,1 --cost 1=0.5")["cost"], 2.5);
    for (arguments, message) in [
        ("path a.wway --moves 8", "keeps the rules"),
        ("bake level.obj -o a.wway --radius 30", "can walk nowhere"),
    ] {
        assert!(run_in(folder.path(), arguments).stderr.contains(message));
    }
    assert_eq!(json("info a.wway")["open_cells"], 5, "a failed bake must leave the old file");
}

#[test]
fn a_baked_file_can_hold_an_index() {
    let folder = folder_with(&[("level.obj", LEVEL), ("m", "S#.\n.r.")]);
    let run = |arguments: &str| run_in(folder.path(), &format!("{arguments} --json"));
    let algorithm = |arguments: &str| {
        run(&format!("path {arguments} --from 0,0 --to 2,0")).json()["algorithm"].clone()
    };
    assert_eq!(algorithm("m --cost r=1 --algo indexed"), "indexed");
    assert_eq!(algorithm("m --cost r=1 --algo indexed --index-memory 0"), "astar");
    assert_eq!(
        run("bake m -o a.wway --cost r=3 --algo indexed").json()["index"]["hierarchy"],
        true
    );
    assert_eq!([algorithm("a.wway --cost r=1"), algorithm("a.wway")], ["indexed"; 2]);
    assert_eq!(run("bake level.obj -o a.wway --algo indexed").json()["index"]["labels"], true);
    for options in ["--algo auto", "--algo indexed --radius 0.8"] {
        let path = run(&format!("path a.wway --from 3,0,3 --to 3,0,17 {options}")).json();
        assert_eq!((&path["algorithm"], &path["length"]), (&json!("indexed"), &json!(14.0)));
    }
    assert!(
        run("bake m -o a.wway --cost r=1 --index-memory 9")
            .stderr
            .contains("is for --algo indexed")
    );
}

#[test]
fn options_that_do_not_suit_the_map_are_errors() {
    for (arguments, message) in [
        ("path o --from 1,1 --to 2,0,2", "three numbers"),
        ("path o --from 1,0,1", "give both"),
        ("path o --from 1e30,0,1 --to 2,0,2", "out of range"),
        ("path o --from 1,0,1 --to 2,0,2 --algo jps", "on a mesh, --algo"),
        ("path o --from 1,0,1 --to 2,0,2 --size 2", "--size is for square grids"),
        ("path g --algo shortest", "on a grid, --algo"),
        ("info o --moves 4", "are for square grids"),
        ("info o --weld -1", "welding distances"),
        ("info o --cost mud=2", "no face has the material \"mud\""),
        ("info g --weld 1", "are for importing a mesh"),
        ("bake o -o o", "must end in .wway"),
        ("bake g -o g.wway --radius 1", "are for baking"),
    ] {
        let output = run(&[("o", LEVEL), ("g", "S.G")], arguments);
        assert!(
            output.status == 2 && output.stderr.contains(message),
            "{arguments}: {}",
            output.stderr
        );
    }
}

#[test]
fn check_lets_a_link_cross_a_shut_door_and_gives_it_no_length() {
    let queries = "from_x,from_y,from_z,to_x,to_y,to_z,plan_length\n0.5,0.5,1,5.5,5.5,1,1";
    let folder = folder_with(&[("q", queries)]);
    let mesh = include_bytes!("../../../wendway-formats/tests/version-1/mesh.wway");
    fs::write(folder.path().join("m"), mesh).unwrap();
    let json = run_in(folder.path(), "check m q --json").json();
    assert_eq!([&json["queries"], &json["wrong"]], [1, 0]);
}

#[test]
fn a_level_is_refused_as_a_navmesh_and_can_be_baked() {
    let wall = "v 9 0 0\nv 9 0 20\nv 11 0 20\nv 11 0 0\nv 9 3 0\nv 9 3 20\nv 11 3 20\nv 11 3 0\n\
                f 5 6 10 9\nf 6 7 11 10\nf 7 8 12 11\nf 8 5 9 12\nf 9 10 11 12\nf 8 7 6 5";
    let folder = folder_with(&[("level.obj", &format!("{LEVEL}\n{wall}"))]);
    let path = |map| run_in(folder.path(), &format!("path {map} --from 2,0,5 --to 18,0,5"));
    let refusal = path("level.obj");
    assert_eq!(refusal.status, 2);
    for words in ["level.obj", "is 3 high", "bake it"] {
        assert!(refusal.stderr.contains(words), "{}", refusal.stderr);
    }
    assert_eq!(run_in(folder.path(), "bake level.obj -o level.wway").status, 0);
    assert_eq!(path("level.wway").status, 1);
}

#[test]
fn a_riser_joins_two_floors() {
    let stairs = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nv 4 0.2 0\nv 4 0.2 4\nv 8 0.2 4\nv 8 0.2 0\n\
                  f 1 2 3 4\nf 4 3 6 5\nf 5 6 7 8";
    let folder = folder_with(&[("stairs.obj", stairs)]);
    let path = run_in(folder.path(), "path stairs.obj --from 2,0,2 --to 6,0.2,2 --json").json();
    assert_eq!(path["points"], json!([[2.0, 0.0, 2.0], [6.0, 0.2, 2.0]]));
}

/// The JSON for a path on the mesh of an OBJ file, whose lines are separated by `/`.
fn path_on(mesh: &str, options: &str) -> serde_json::Value {
    run(&[("m.obj", mesh)], &format!("path m.obj --json {options}")).json()
}

#[test]
fn a_road_beside_mud_is_taken() {
    let road =
        "v 0 0 0/v 0 0 2/v 40 0 2/v 40 0 0/f 1 2 3 4/usemtl mud/v 0 0 12/v 40 0 12/f 2 5 6 3";
    let path = path_on(road, "--cost mud=10 --from 5,0,3 --to 35,0,3");
    // Snell's law gives the road's length, and the square root of 10² - 1² for each unit of mud.
    assert!((path["cost"].as_f64().unwrap() - 30.0 - 2.0 * 99_f64.sqrt()).abs() < 0.01, "{path}");
}

#[test]
fn floors_that_overlap_are_one() {
    let floors =
        "v 0 0 0/v 0 0 4/v 6 0 4/v 6 0 0/f 1 2 3 4/v 5 0 1/v 5 0 3/v 10 0 3/v 10 0 1/f 5 6 7 8";
    assert_eq!(path_on(floors, "--from 1,0,2 --to 9,0,2")["length"], 8.0);
}

#[test]
fn a_gap_between_obstacles_lets_through_only_what_fits() {
    let query = "--from 2,0,10 --to 18,0,10 --obstacle 9,0,0,11,2,9 --obstacle 9,0,11,11,2,20";
    assert_eq!(path_on(LEVEL, &format!("{query} --radius 1"))["length"], 16.0);
    assert_eq!(path_on(LEVEL, &format!("{query} --radius 1.03"))["status"], "unreachable");
    for bad in ["--radius -1", "--radius nan", "--obstacle 1,2,3", "--obstacle 0,0,0,inf,1,1"] {
        assert_eq!(
            run(&[("m.obj", LEVEL)], &format!("path m.obj {query} {bad}")).status,
            2,
            "{bad}"
        );
    }
}
