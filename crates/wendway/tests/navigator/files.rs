//! Reading, loading and saving every format.

use wendway::{ErrorKind, Format, Map, MapKind, MapRef, Node, ReadOptions, Rules, Space};

const TEXT: &[u8] = b"S.#\n..G\n";
const MOVING_AI: &[u8] = b"type octile\nheight 1\nwidth 2\nmap\n.@\n";
const POLYANYA: &[u8] = include_bytes!("../../../../fuzz/seeds/readers/floor.mesh");
/// Two triangles, with a crack between them that is 0.1 wide and 0.5 high.
const CRACKED: &[u8] = b"v 0 0 0\nv 0 0 9\nv -9 0 0\nv 0.1 0.5 0\nv 0.1 0.5 9\nv 9 0.5 0\n\
    f 1 3 2\nusemtl mud\nf 4 5 6\n";

macro_rules! stored {
    ($name:literal) => {
        include_bytes!(concat!("../../../wendway-formats/tests/version-1/", $name, ".wway"))
    };
}

fn samples() -> Vec<(&'static [u8], Format, MapKind)> {
    vec![
        (TEXT, Format::Text, MapKind::Square),
        (MOVING_AI, Format::MovingAi, MapKind::Square),
        (CRACKED, Format::Obj, MapKind::Mesh),
        (POLYANYA, Format::Polyanya, MapKind::Mesh),
        #[cfg(feature = "gltf")]
        (include_bytes!("../../../../fuzz/seeds/readers/floor.gltf"), Format::Gltf, MapKind::Mesh),
        (stored!("square"), Format::Wway, MapKind::Square),
        (stored!("hex"), Format::Wway, MapKind::Hex),
        (stored!("voxel"), Format::Wway, MapKind::Voxel),
        (stored!("waypoints"), Format::Wway, MapKind::Waypoints),
        (stored!("mesh"), Format::Wway, MapKind::Mesh),
    ]
}

fn plain() -> ReadOptions {
    ReadOptions::default()
}

#[test]
fn every_format_is_read_and_comes_back_from_its_own_bytes() {
    let contents = |map: &Map| {
        let nodes = map.nodes().map(|node| (map.position_of(node), map.is_open(node)));
        (map.map_kind(), nodes.collect::<Vec<_>>(), map.links())
    };
    for (bytes, format, kind) in samples() {
        let map = Map::read(bytes, &plain()).unwrap();
        assert_eq!((map.format(), map.map_kind()), (Some(format), kind));
        assert_eq!(contents(&Map::read(&map.write(), &plain()).unwrap()), contents(&map));
    }
}

#[test]
fn a_grid_takes_its_rules_terrain_and_marks() {
    let options = plain().with_rules(Rules::FOUR_WAY).with_terrain(&["w", "r"]);
    let map = Map::read(b"Sr\n#G", &options).unwrap();
    assert!(matches!(map.view(), MapRef::Square(grid) if grid.rules() == Rules::FOUR_WAY));
    assert_eq!((map.kind((1, 0)), map.is_open((0, 1))), (Ok(2), Ok(false)));
    assert_eq!([map.start(), map.goal()], [Node::Cell(0, 0), Node::Cell(1, 1)].map(Some));
}

#[test]
fn a_mesh_takes_its_materials_and_import_settings() {
    for (options, regions) in [
        (plain(), 2),
        (plain().with_weld(0.2), 1),
        (plain().with_weld(0.2).with_weld_height(0.3), 2),
    ] {
        let map = Map::read(CRACKED, &options).unwrap();
        let is_right = matches!(map.view(), MapRef::Mesh(mesh) if mesh.region_count() == regions);
        assert!(is_right, "{options:?}");
    }
    let map = Map::read(CRACKED, &plain().with_terrain(&["mud"])).unwrap();
    assert_eq!(map.kind(map.node_at([2.0, 0.5, 2.0]).unwrap()), Ok(1));

    let import = |bytes, options| Map::read_faces(bytes, &options, |_| Err("")).unwrap().1;
    assert_eq!(import(CRACKED, plain().with_space(Space::ZUp)).space, Space::ZUp);
    let own = import(POLYANYA, plain());
    assert_eq!((own.space, own.weld), (Space::Flat, Some(0.0)));
}

#[test]
fn an_option_that_does_not_apply_is_an_error() {
    let square: &[u8] = stored!("square");
    for (bytes, options, message) in [
        (TEXT, plain().with_space(Space::ZUp), "is for meshes"),
        (TEXT, plain().with_weld(1.0), "welding is for importing"),
        (TEXT, plain().with_terrain(&["mud"]), "one letter"),
        (CRACKED, plain().with_rules(Rules::FOUR_WAY), "rules are for square grids"),
        (CRACKED, plain().with_terrain(&["ice"]), "no face has the material \"ice\""),
        (CRACKED, plain().with_weld(-1.0), "welding distances"),
        (square, plain().with_rules(Rules::FOUR_WAY), "keeps the rules"),
        (square, plain().with_terrain(&["r"]), "keeps the walls, kinds"),
        (square, plain().with_weld_height(1.0), "welding is for importing"),
    ] {
        let error = Map::read(bytes, &options).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!(error.kind(), ErrorKind::BadValue, "{error}");
    }
}

#[cfg(feature = "std")]
#[test]
fn files_are_loaded_and_saved_by_path_and_named_in_errors() {
    let name = format!("files-{}", std::process::id());
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::create_dir_all(&folder).unwrap();
    let (input, output) = (folder.join("input"), folder.join("output.wway"));
    for (bytes, format, _) in samples() {
        std::fs::write(&input, bytes).unwrap();
        let map = Map::load(&input, &plain()).unwrap();
        map.save(&output).unwrap();
        assert_eq!((map.format(), std::fs::read(&output).unwrap()), (Some(format), map.write()));
    }

    std::fs::write(&input, "..\n.?").unwrap();
    let (missing, map) = (folder.join("missing/map"), Map::waypoints());
    for (result, kind, message) in [
        (Map::load(&input, &plain()).map(drop), ErrorKind::BadFile, "input:2: unknown letter"),
        (Map::load(&missing, &plain()).map(drop), ErrorKind::Io, "map: cannot read the file"),
        (map.save(&missing), ErrorKind::Io, "map: cannot write the file"),
    ] {
        let error = result.unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(message), "{error}");
    }
    std::fs::remove_dir_all(folder).unwrap();
}

#[test]
fn faces_load_from_a_path_and_an_error_names_it() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fuzz/seeds/readers/floor.mesh");
    let (faces, import) = Map::load_faces(path, &ReadOptions::default()).unwrap();
    let read = Map::read(POLYANYA, &ReadOptions::default()).unwrap();
    assert_eq!(Map::mesh(&faces, import).unwrap().write(), read.write());
    let error = Map::load_faces("absent.obj", &ReadOptions::default()).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Io && error.to_string().starts_with("absent.obj"),
        "{error}"
    );
}
