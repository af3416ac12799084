//! Maps from Tiled, LDtk, tables and pictures.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::{Output, run, run_in};

fn run_on(file: &str, arguments: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m"), file).unwrap();
    run_in(folder.path(), arguments)
}

/// An infinite map of 3 by 3 tiles from (-1, -1), whose middle tile is in the layer.
fn map(orientation: &str, layer: &str) -> String {
    format!(
        "<map orientation='{orientation}' infinite='1' width='3' height='3' tilewidth='32' tileheight='16' hexsidelength='8'>
        <layer name='{layer}'><data encoding='csv'><chunk x='-1' y='-1' width='3' height='3'>0,0,0,0,1,0,0,0,0</chunk></data></layer></map>"
    )
}

#[test]
fn coordinates_are_the_editors_and_lengths_are_in_cells() {
    let output = run_on(&map("orthogonal", "Walls"), "path m --from -1,0 --to 0,1 --json").json();
    assert_eq!(
        (&output["points"], &output["length"]),
        (&json!([[-1, 0], [-1, 1], [0, 1]]), &json!(2.0))
    );
    assert_eq!(output["positions"][0], json!([-16.0, 8.0]));
    assert!(output["notes"][1].as_str().unwrap().contains("the layer \"Walls\""));
    let off = run_on(&map("orthogonal", "Walls"), "path m --from 2,0 --to 0,1");
    assert!(
        off.stderr
            .contains("the start (2, 0) is off the map, whose tiles run from (-1, -1) to (1, 1)")
    );
}

#[test]
fn staggered_and_hex_maps_keep_their_tiles_through_a_bake() {
    let folder = tempfile::tempdir().unwrap();
    for (orientation, length) in [("staggered", 2.0_f64.sqrt()), ("hexagonal", 2.0)] {
        std::fs::write(folder.path().join("m"), map(orientation, "A")).unwrap();
        assert_eq!(run_in(folder.path(), "bake m --walls none -o m.wway").status, 0);
        let [first, baked] = ["m --walls none", "m.wway"].map(|file| {
            run_in(
                folder.path(),
                &format!("path {file} --from 0,-1 --to 0,1 --json --picture p.svg"),
            )
            .json()
        });
        assert!(["points", "positions"].iter().all(|key| first[key] == baked[key]));
        assert_eq!([&first["length"], &baked["length"]], [length; 2]);
    }
}

#[test]
fn info_lists_what_path_asks_about() {
    let file = map("isometric", "Rocks");
    let (asked, info) =
        (run_on(&file, "path m --from 0,1 --to 1,1"), run_on(&file, "info m --json"));
    assert!(
        asked.status == 2
            && asked.stderr.contains("layers \"Rocks\"; values \"1\". Name the walls with --walls")
    );
    assert_eq!(
        (info.status, &info.json()["layers"]),
        (0, &json!([{ "name": "Rocks", "count": 1 }]))
    );
    assert_eq!(info.json()["walls_known"], false);
    assert_eq!(run_on(&file, "info m --walls rocks --json").json()["open_cells"], 8);
}

#[test]
fn info_lists_places_with_their_properties() {
    let object = "<objectgroup><object id='4' name='start' x='1.1' y='2'><properties>
        <property name='lives' type='int' value='3'/><property name='team' value='3'/></properties></object></objectgroup></map>";
    let info =
        run_on(&map("orthogonal", "Walls").replace("</map>", object), "info m --json").json();
    let place = &info["places"][0];
    assert_eq!(
        [&place["name"], &place["position"], &place["properties"]],
        [&json!("start"), &json!([1.1, 2.0]), &json!({ "lives": 3, "team": "3" })]
    );
}

#[test]
fn values_of_a_table_take_costs() {
    let output =
        run(&[("m.CSV", "0;2;0/0;1;0")], "path m.CSV --from 0,0 --to 2,0 --cost 2=3 --json");
    assert_eq!(output.json()["cost"], 4.0);
}

#[test]
fn names_from_a_file_stay_text() {
    let name = r"\u001b]0;x\u0007\u009b2J\u202e</svg>\n";
    let file = format!(
        r#"{{"width":1,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[{{"source":"{name}"}}],
        "layers":[{{"name":"{name}","width":1,"height":1,"data":[1],"properties":{{"{name}":"{name}"}}}}]}}"#
    );
    for file in [&file, &file.replace("source", "name"), &file.replace("[1]", "[]")] {
        for arguments in
            ["info m", "info m --json", "info m --walls x", "path m --from 0,0 --to 0,0"]
        {
            let output = run_on(file, arguments);
            let text = output.stdout + &output.stderr;
            assert!(
                text.contains("</svg>")
                    && !text.contains(|letter: char| letter != '\n' && letter.is_control()),
                "{text:?}"
            );
        }
    }
}

fn data() -> PathBuf {
    std::env::var_os("WENDWAY_DATA").expect("set WENDWAY_DATA").into()
}

fn maps_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { maps_under(&path) } else { vec![path] });
    files.filter(|path| path.extension().unwrap() != "tsx").collect()
}

#[test]
#[ignore = "needs the public data"]
fn every_public_editors_map_is_read_or_refused_with_a_cure_that_works() {
    let maps = ["tiled", "ldtk"].map(|folder| maps_under(&data().join(folder))).concat();
    let expected = [
        ("SeparateLevelFiles.ldtk", "", 207),
        ("World_Level_0.ldtkl", "", 207),
        ("World_Level_1.ldtkl", "", 205),
        ("World_Level_2.ldtkl", "", 212),
        ("Typical_2D_platformer_example.ldtk", "", 477),
        ("Typical_TopDown_example.ldtk", "", 312),
        ("tuxemon-town.json", " --walls World:collides", 911),
        ("map.json", "", 780),
        ("map.tmx", "", 780),
        ("desert.tmx", " --walls Brick", 1504),
        ("hexagonal-mini.tmx", " --walls 14", 306),
        ("isometric_grass_and_water.tmx", " --walls Water", 465),
        ("isometric_staggered_grass_and_water.tmx", " --walls Water", 1659),
        ("orthogonal-outside.tmx", " --walls Water --walls Fixture", 937),
        ("sewers.tmx", " --walls Bottom:28", 451),
        ("tiled_base64_gzip.tmx", " --walls 35", 9935),
        ("tiled_base64_zlib.tmx", " --walls 35", 9935),
        ("tiled_base64_zstandard.tmx", " --walls 35", 9935),
        ("tiled_csv.tmx", " --walls 35", 9935),
        ("tiled_base64_zlib_infinite.tmx", " --walls Ground", 3823),
        ("tiled_flipped.tmx", " --floor 3", 4),
        ("tiled_group_layers.tmx", " --walls group-1", 55),
    ];
    assert_eq!(maps.len(), expected.len());
    for (name, cure, open_cells) in expected {
        let folder = maps.iter().find(|map| map.ends_with(name)).unwrap().parent().unwrap();
        let unaided = run_in(folder, &format!("path {name} --from 1,1 --to 1,1"));
        assert_eq!(unaided.stderr.contains("--floor NAME"), !cure.is_empty(), "{name}");
        let info = run_in(folder, &format!("info {name}{cure} --json")).json();
        assert!(info["walls_known"] == true && info["open_cells"] == open_cells, "{name}: {info}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_xml_and_json_copies_of_a_public_map_give_the_same_paths() {
    let (folder, mut found) = (data().join("tiled/phaser-navmesh"), 0);
    for (options, at) in ["", " --walls walls", " --walls collides", " --floor navmesh"]
        .into_iter()
        .cycle()
        .zip(0..60)
    {
        let ends = format!("--from {},{} --to {},29{options} --json", at % 30, at % 4, at * 7 % 30);
        let [xml, json] =
            ["tmx", "json"].map(|form| run_in(&folder, &format!("path map.{form} {ends}")).json());
        assert_eq!(xml, json, "{ends}");
        found += u32::from(xml["status"] == "found");
    }
    // Five of the starts are in walls.
    assert_eq!(found, 55);
}
