//! LDtk's projects and levels.

use crate::common::{drawn, read, read_among, refused, variants};
use wendway_formats::Map;

const PROJECT: &str = include_str!("../../../../fuzz/seeds/editors/caves.ldtk");

fn layer(name: &str, width: u32, size: u32, values: &str) -> String {
    let height = values.split(',').count() as u32 / width;
    format!(
        r#"{{"__identifier": "{name}", "__type": "IntGrid", "__cWid": {width}, "__cHei": {height}, "__gridSize": {size}, "intGridCsv": [{values}]}}"#
    )
}

fn level(layers: &[String]) -> String {
    format!(r#"{{"identifier": "Only", "layerInstances": [{}]}}"#, layers.join(","))
}

#[test]
fn a_ladder_among_the_collisions_is_no_wall() {
    for bytes in variants(PROJECT) {
        assert_eq!(drawn(read(bytes, "")), "#../#.#");
    }
    assert_eq!(
        read(PROJECT, "").unwrap().info.notes,
        [
            "This is the first of 2 levels, \"West\".",
            "By convention, walls are marked by the name \"walls\"."
        ]
    );
    for (options, cells) in [
        ("walls=Collisions", "##./#.#"),
        ("walls=Collisions cost=ladder", "#1./#.#"),
        ("cost=ice", "#../#.1"),
        ("walls=Collisions:1", "#../#.."),
        ("level=east", ".#"),
    ] {
        assert_eq!(drawn(read(PROJECT, options)), cells, "{options}");
    }
}

#[test]
fn a_world_is_joined_with_walls_between_its_levels() {
    let file = read(PROJECT, "level=*").unwrap();
    let (tiles, Map::Square(grid)) = (file.info.tiles.unwrap(), &file.map) else { panic!() };
    assert_eq!((tiles.first(), grid.position_of((0, 0))), ([-3, 0], [-40.0, 8.0].into()));
    assert_eq!(drawn(Ok(file)), "#...#/#.###");
    refused(read(PROJECT.replace("\"Free\"", "\"LinearVertical\""), "level=*"), "only a list");
    refused(read(PROJECT.replace("-48", "-47"), "level=*"), "not all on one grid");
    refused(read(PROJECT, "level=North"), "the levels are \"West\", \"East\"");
}

#[test]
fn cells_are_as_large_as_the_layers_that_matter() {
    let file = level(&[layer("Shade", 4, 8, "0,0,0,0,0,0,1,0"), layer("Walls", 2, 16, "1,0")]);
    assert_eq!(drawn(read(&file, "")), "#.");
    assert_eq!(drawn(read(&file, "cost=Shade")), "##../##1.");
    refused(read(&file, "walls=shade cost=Shade"), "both a wall and");
    let empty = file.replace("[1,0]", "[0,0]");
    assert_eq!(drawn(read(&empty, "walls=Walls")), "..");
    assert_eq!(drawn(read(empty.replace("0,1,0]", "0,0,0]"), "")), "..");
}

#[test]
fn a_level_may_be_in_a_file_of_its_own() {
    let own = level(&[layer("Grid", 2, 16, "0,1")]);
    let project = r#"{"worlds": [{"identifier": "W", "levels": [{"identifier": "A", "layerInstances": null, "externalRelPath": "p/A.ldtkl"}]}]}"#;
    assert_eq!(drawn(read_among(project, "level=W/A", &[("p/A.ldtkl", &own)])), ".#");
    assert_eq!(drawn(read(&own, "")), ".#");
    refused(read(project, ""), "level \"A\": cannot read \"p/A.ldtkl\"");
}

#[test]
fn what_is_unclear_or_wrong_is_refused() {
    refused(read(level(&[layer("Collisions", 3, 16, "0,1,2")]), ""), "Ambiguous");
    refused(read(level(&[layer("A", 1, 16, "1"), layer("B", 1, 16, "1")]), ""), "Ambiguous");
    refused(read(level(&[]), ""), "no IntGrid layer");
    refused(
        read(level(&[layer("A", 2, 16, "0,1,0")]), ""),
        "layer \"A\": its size is 2 by 1, but it has more than 2",
    );
    refused(read(PROJECT.replace("intGridCsv", "intGrid"), ""), "LDtk 0.8 or later");
}
