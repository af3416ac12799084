//! Files that name files: Tiled's projects, tilesets and templates, and LDtk's levels.

use crate::common::{drawn, read, read_among, refused};
use wendway_formats::{Limits, ReadOptions, load, load_beside, read_map};

const PROJECT: &str = r#"{"propertyTypes": [
    {"name": "Rock", "type": "class", "members": [{"name": "collides", "type": "bool", "value": true}]},
    {"name": "Crate", "type": "class", "useAs": ["object"], "members": [{"name": "solid", "value": true}]},
    {"name": "Body", "type": "class", "members": [{"name": "solid", "value": true}, {"name": "mass", "value": 2}]},
    {"name": "Tree", "type": "class", "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {}}]},
    {"name": "Bush", "type": "class", "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {"solid": false}}]},
    {"name": "Loop", "type": "class", "members": [{"name": "inner", "type": "class", "propertyType": "Loop", "value": {}}]},
    {"name": "Size", "type": "enum", "values": ["small", "large"]}]}"#;

/// A row of a wall, the tile that is given, an empty cell for objects, and plain ground.
fn map(tile: &str, rest: &str) -> String {
    format!(
        "<map width='4' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' tilewidth='8' tileheight='8'>
        <tile id='0'><properties><property name='collides' value='true'/></properties></tile>{tile}</tileset>
        <layer name='A' width='4' height='1'><data>1,2,0,0</data></layer>{rest}</map>"
    )
}

#[test]
fn a_class_gives_its_defaults_to_whatever_does_not_override_them() {
    let open = "<properties><property name='collides' value='false'/></properties>";
    let body = "<properties><property name='body' type='class' propertytype='Body'/></properties>";
    let object = |words: &str| {
        format!("<objectgroup><object x='16' width='8' height='8' {words}/></objectgroup>")
    };
    for (tile, rest, cells) in [
        ("<tile id='1' type='Rock'/>".into(), String::new(), "##.."),
        ("<tile id='1' class='Tree'/>".into(), String::new(), "##.."),
        ("<tile id='1' type='Bush'/>".into(), String::new(), "#..."),
        ("<tile id='1' type='Crate'/>".into(), object("type='Crate'"), "#.#."),
        (format!("<tile id='1' type='Rock'>{open}</tile>"), String::new(), "#..."),
        (format!("<tile id='1'>{body}</tile>"), String::new(), "##.."),
        // A tile's own property comes before the defaults of the object's class, which displaces the tile's.
        (format!("<tile id='1'>{open}</tile>"), object("gid='2' y='8' type='Rock'"), "#..."),
        ("<tile id='1' type='Rock'/>".into(), object("gid='2' y='8' type='Gem'"), "##.."),
        ("<tile id='1' type='Rock'/>".into(), object("gid='2' y='8'"), "###."),
        (String::new(), object("").replace("<objectgroup", "<objectgroup class='Rock'"), "#.#."),
    ] {
        let file = read_among(map(&tile, &rest), "project=p", &[("p", PROJECT)]);
        assert_eq!(drawn(file), cells, "{tile}{rest}");
    }
    let of_class = |class: &str| map(&format!("<tile id='1' type='{class}'/>"), "");
    let among = |class, options| read_among(of_class(class), options, &[("p", PROJECT)]);
    assert_eq!(drawn(among("Tree", "project=p walls=body.mass=2")), ".#..");
    refused(among("Loop", "project=p"), "the project's class \"Loop\" is a member of itself");
    refused(among("Rock", "project=q"), "cannot read \"q\"");
    refused(among("Rock", ""), "the class \"Rock\" may be a wall by its defaults");
    assert_eq!(drawn(among("Rock", "project=none")), "#...");
}

#[test]
fn a_map_on_disk_has_the_nearest_project() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("maps/caves")).unwrap();
    let path = folder.path().join("maps/caves/one.tmx");
    let read_here = |tile: &str| {
        let text = map(tile, "");
        let options = ReadOptions::default().for_file(&path, text.as_bytes());
        drawn(read_map(text.as_bytes(), &options, |name| load_beside(&path, name, &options.limits)))
    };
    for (project, text, answer) in [
        ("notes.txt", "", "#..."),
        ("game.tiled-project", PROJECT, "##.."),
        ("maps/old.tiled-project", "{", "JSON is damaged"),
        ("maps/new.tiled-project", "{}", "any of the projects \"../new.tiled-project\", \"../old"),
        ("maps/one.tiled-project", PROJECT, "##.."),
    ] {
        std::fs::write(folder.path().join(project), text).unwrap();
        let cells = read_here("<tile id='1' type='Rock'/>");
        assert!(cells.contains(answer), "{project}: {cells}");
        assert_eq!(read_here(""), "#...");
    }
}

#[test]
fn a_collision_shape_may_come_from_a_template() {
    let tile = "<tile id='1'><objectgroup><object template='long.tx'/></objectgroup></tile>";
    let template = [("long.tx", "<template><object width='16' height='8'/></template>")];
    assert_eq!(drawn(read_among(map(tile, ""), "", &template)), "###.");
    refused(read(map(tile, ""), ""), "cannot read \"long.tx\"");
}

#[test]
fn cycles_are_refused() {
    let uses_template =
        "<tileset><tile id='0'><objectgroup><object template='b'/></objectgroup></tile></tileset>";
    let (tiled, ldtk) = (
        map("", "<tileset firstgid='9' source='a'/>"),
        r#"{"levels": [{"externalRelPath": "a"}]}"#,
    );
    for (file, others) in [
        (&*tiled, &[("a", "<tileset source='./x/../a'/>")][..]),
        (
            &tiled,
            &[("a", uses_template), ("b", "<template><tileset source='a'/><object/></template>")],
        ),
        (&tiled, &[("a", uses_template), ("b", "<template><object template='b'/></template>")]),
        (ldtk, &[("a", r#"{"externalRelPath": "a"}"#)]),
    ] {
        refused(read_among(file, "walls=none", others), "makes a cycle of files");
    }
    // Through a link to its own folder, a file has ever longer names.
    let endless = |_: &str| Ok::<_, &str>(b"<tileset source='link/a'/>".to_vec());
    refused(read_map(tiled.as_bytes(), &ReadOptions::default(), endless), "makes a cycle of files");
}

#[test]
fn other_files_count_in_number_and_in_bytes() {
    let tilesets: String =
        (0..9).map(|at| format!("<tileset firstgid='1{at}' source='{at}'/>")).collect();
    let (file, other) = (map("", &tilesets), format!("<tileset/>{}", " ".repeat(100_000)));
    let within = |limits, other: Option<&str>| {
        let options = ReadOptions::default().with_limits(limits).with_walls(&["A"]);
        read_map(file.as_bytes(), &options, |_| other.map(Vec::from).ok_or("no such file"))
    };
    let limits = Limits::default().with_files(9).with_bytes(1_000_000);
    assert_eq!(drawn(within(limits, Some(&other))), "##..");
    refused(within(limits.with_bytes(900_000), Some(&other)), "over the limit of 900000 bytes");
    for other in [Some(&*other), None] {
        refused(
            within(limits.with_files(8), other),
            "OverLimit: naming \"8\" is over the limit of 8 other",
        );
    }
}

#[test]
#[cfg(unix)]
fn only_regular_files_are_opened() {
    let (folder, limits) = (tempfile::tempdir().unwrap(), &Limits::default());
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for outcome in
        [load(&pipe, limits), load(folder.path(), limits), load_beside(&pipe, "pipe", limits)]
    {
        assert_eq!(outcome.unwrap_err().to_string(), "it is not a regular file");
    }
}
