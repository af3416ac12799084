//! Level files that are easily misread: each is read rightly, or refused with a cure that works.

use std::path::Path;

use serde_json::json;

use crate::{Output, run_in};

fn run_case(arguments: &str) -> Output {
    run_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"), arguments)
}

#[test]
fn what_a_tiled_map_states_beats_the_names_of_its_layers() {
    for (file, length, open_cells) in [
        ("art-walls-and-collisions", json!(2.0), 7),
        ("door-collides-false", json!(2.0), 7),
        ("collision-none", json!(2.0), 7),
        ("trigger-tile", json!(2.0), 7),
        ("bridge", json!(2.0), 7),
        ("class-default", json!(null), 6),
    ] {
        let path = run_case(&format!("path {file}.tmx --from 0,1 --to 2,1 --json")).json();
        let info = run_case(&format!("info {file}.tmx --json")).json();
        assert_eq!([&path["length"], &info["open_cells"]], [&length, &json!(open_cells)], "{file}");
    }
    assert_eq!(run_case("path class-default.tmx --from 0,1 --to 2,1 --project none").status, 0);
}

#[test]
fn a_refusal_names_its_cure() {
    for (file, words) in [
        ("one-shaped-tile.tmx", "--walls \"Coins\" (1), --walls \"Platforms\" (3)"),
        ("tiled-export.lua", "save it as TMX or JSON"),
        ("empty-line.csv", ":3: an empty line may be a row of blank cells"),
        (
            "total.csv",
            "labels (--skip-rows 1) or cells (--skip-rows 0), and the first column may be labels (--skip-columns 1)",
        ),
        ("coordinates.csv", "not the coordinates of one cell"),
        ("counting-row.csv --walls 3", "labels (--skip-rows 1) or cells (--skip-rows 0)"),
        ("faint-mask.png", "\"faint\""),
    ] {
        let output = run_case(&format!("path {file} --from 0,1 --to 2,1"));
        assert!(output.status == 2 && output.stderr.contains(words), "{file}: {}", output.stderr);
    }
}

#[test]
fn sizes_are_never_cropped_and_the_cures_work() {
    for (arguments, width, height, open_cells) in [
        ("cost-sparse.csv --walls 1", 4, 4, 14),
        ("counting-row.csv --walls 3 --skip-rows 0", 8, 3, 21),
        ("total.csv --skip-rows 1 --skip-columns 1", 3, 3, 7),
        ("one-shaped-tile.tmx --walls Platforms", 3, 3, 6),
        ("faint-mask.png --walls faint", 4, 3, 9),
    ] {
        let info = run_case(&format!("info {arguments} --json")).json();
        let found = ["width", "height", "open_cells"].map(|key| &info[key]);
        assert_eq!(found, [width, height, open_cells], "{arguments}");
    }
    assert_eq!(run_case("info continued.obj --json").json()["polygons"], 1);
}

#[test]
fn a_bake_keeps_its_costs_and_a_query_may_change_some() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    std::fs::write(folder.path().join("m"), "S~rG").unwrap();
    assert_eq!(run("bake m --cost ~=9 --cost r=0.5 -o m.wway").status, 0);
    assert_eq!(run("bake m.wway --cost r=2 --algo indexed -o again.wway").status, 0);
    for (arguments, cost) in [
        ("m.wway", 10.5),
        ("m.wway --cost ~=3", 4.5),
        ("m.wway --cost 2=4", 14.0),
        ("again.wway --algo indexed", 12.0),
    ] {
        assert_eq!(
            run(&format!("path {arguments} --from 0,0 --to 3,0 --json")).json()["cost"],
            cost
        );
    }
    assert_eq!(
        run("info m.wway --json").json()["weights"][0],
        json!({ "kind": 1, "name": "~", "weight": 9.0 })
    );
    assert!(run("info m.wway --cost w=2").stderr.contains("from 0 to 255, or \"~\", or \"r\""));

    std::fs::write(folder.path().join("m"), "0,2,3").unwrap();
    assert_eq!(run("bake m --cost 2=1 --cost 3=1 -o m.wway").status, 0);
    assert!(run("info m.wway --cost 2=7").stderr.contains("write kind:2 or name:2"));
    for (option, cost) in [("name:2=7", 7.0), ("kind:2=7", 1.0), ("1=7 --cost lava?=2", 7.0)] {
        assert_eq!(
            run(&format!("path m.wway --from 0,0 --to 1,0 --json --cost {option}")).json()["cost"],
            cost
        );
    }

    let level = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nusemtl mud\nf 1 2 3 4";
    std::fs::write(folder.path().join("m"), level).unwrap();
    assert_eq!(run("bake m --cost mud=3 -o m.wway").status, 0);
    for (option, cost) in [("", 12.0), (" --cost mud=2", 8.0)] {
        let path = run(&format!("path m.wway --from 2,0,2 --to 6,0,2 --json{option}")).json();
        assert!((path["cost"].as_f64().unwrap() - cost).abs() < 1e-3, "{path}");
    }
}
