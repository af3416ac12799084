//! The readers of meshes.

use wendway_formats::{
    MeshFile, ReadError, ReadOptions, load_faces, read_faces, read_mesh_scenario,
};
use wendway_navmesh::{NavMesh, Point};

const GLTF: &str = include_str!("../../../../fuzz/seeds/readers/floor.gltf");

fn read(text: impl AsRef<[u8]>) -> Result<MeshFile, ReadError> {
    let has_road = text.as_ref().windows(4).any(|word| word == b"road");
    let options = ReadOptions::default().with_terrain(if has_road { &["road"] } else { &[] });
    read_faces(text.as_ref(), &options, |_| Err("there is no such file"))
}

fn corners(file: &MeshFile) -> Vec<Vec<[i32; 3]>> {
    let rounded = |&vertex: &u32| {
        <[f32; 3]>::from(file.faces.vertices()[vertex as usize])
            .map(|at| (at * 10.0).round() as i32)
    };
    file.faces.faces().map(|(ring, _)| ring.iter().map(rounded).collect()).collect()
}

#[test]
fn an_obj_reads_the_same_however_it_is_written() {
    for text in [
        "v 0 0 0\nv 1.5 0 0\nv 0 0 2\nf 1 2 3",
        "\u{FEFF}# note\r\ng a\r\nv 0 0 0 1 1 1\r\nv\t1,5 0 0\r\nv 0 0 2e0 # note\r\nf 1/1/1 2//2 3/3\r\n",
        "f 1 2 \\\n 3\nv 0 0 0\nv 1.5 0 0\nv 0 0 2",
        "v 0 0 0\nv 1.5 0 0\nv 0 0 2\nl 1 2\nf -3 -2 -1",
    ] {
        assert_eq!(corners(&read(text).unwrap()), [[[0, 0, 0], [15, 0, 0], [0, 0, 20]]], "{text}");
    }
    let file = read(include_bytes!("../../../../fuzz/seeds/readers/floor.obj")).unwrap();
    assert_eq!(file.faces.faces().map(|face| face.1).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn gltf_nodes_place_their_meshes_and_a_mirror_keeps_their_fronts() {
    let expected = [[[100, 0, 0], [100, 0, 80], [120, 0, 0]]];
    let file = read(GLTF).unwrap();
    assert_eq!(
        (corners(&file), file.faces.faces().next().unwrap().1),
        (expected.map(Vec::from).to_vec(), 1)
    );

    let floats = [0.0, 0.0, 0.0, 0.0, 0.0, 2.0, 4.0, 0.0, 0.0_f32].map(f32::to_le_bytes);
    let buffer = [floats.as_flattened(), &[0, 0, 1, 0, 2, 0, 0, 0]].concat();
    let (before_uri, _) = GLTF.split_once(", \"uri\"").unwrap();
    let json = format!("{before_uri}}}]}}");
    let words = [2, 28 + json.len() + buffer.len(), json.len(), buffer.len()]
        .map(|word| (word as u32).to_le_bytes());
    let glb = [
        b"glTF",
        words[..3].as_flattened(),
        b"JSON",
        json.as_bytes(),
        &words[3],
        b"BIN\0",
        &buffer,
    ]
    .concat();
    assert_eq!(corners(&read(&glb).unwrap()), expected);
    assert!((6..glb.len()).all(|length| read(&glb[..length]).is_err()));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my floor.bin"), buffer).unwrap();
    for (uri, is_allowed) in [
        ("my%20floor.bin".to_owned(), true),
        (format!("{}/my floor.bin", folder.path().display()), false),
        (".".to_owned(), false),
    ] {
        std::fs::write(
            folder.path().join("floor.gltf"),
            format!("{before_uri}, \"uri\": {uri:?}}}]}}"),
        )
        .unwrap();
        assert_eq!(
            load_faces(folder.path().join("floor.gltf"), &Default::default())
                .is_ok_and(|file| corners(&file) == expected),
            is_allowed
        );
    }
}

#[test]
fn a_polyanya_mesh_keeps_the_neighbours_that_it_states() {
    let square = "4 2 0 0 4 0 4 2 0 2";
    for (text, polygons, regions) in [
        (format!("mesh 3 {square} 1 3 1 2 3 2 0 0 1 3 1 3 4 0 1 0"), 1, 1),
        (format!("mesh 3 {square} 1 3 1 2 3 -2 0 0 1 3 1 3 4 0 -1 0"), 2, 2),
        (format!("mesh 3 {square} 1 3 1 2 3 2 0 0 0 3 1 3 4 0 1 0"), 1, 1),
        ("mesh 2 4 2 0 0 0 4 0 0 4 2 1 -1 0 2 0 3 0 1 2 1 -1 -1 3 0 2 3 -1 0 -1".to_owned(), 1, 1),
    ] {
        let file = read(&text).unwrap();
        let mesh = NavMesh::from_faces(&file.faces, file.import).unwrap();
        assert_eq!((mesh.polygons().len(), mesh.region_count()), (polygons, regions), "{text}");
    }
}

#[test]
fn queries_for_meshes_are_a_table_or_a_scenario() {
    let table = "from_x,from_y,from_z,to_x,to_y,to_z,plan_length\n1.5,2,0,3,4,0,2.5";
    for text in [
        table.to_owned(),
        "My queries\nPlan length;note;from x;from y;from z;to x;to y;to z\n2.5;;1.5;2;0;3;4;0"
            .to_owned(),
        table.replace(',', "\t"),
        table.replace(',', ";").replace('.', ","),
        "version 1\n0 m 9 9 1.5 2 3 4 2.5".to_owned(),
    ] {
        let query = read_mesh_scenario(text.as_bytes()).unwrap()[0];
        assert_eq!(
            (query.from, query.to, query.length),
            (Point::new(1.5, 2.0, 0.0), Point::new(3.0, 4.0, 0.0), Some(2.5))
        );
    }
}

#[test]
fn a_bad_mesh_is_refused_with_its_place_and_cause() {
    let changed = |old: &str, new: &str| GLTF.replacen(old, new, 1);
    for (text, message) in [
        ("v 0 0 0\nv 1 nan 0".to_owned(), "f:2: the y is \"nan\", but must be a number"),
        ("v 0 0".to_owned(), "f:1: a vertex needs three numbers"),
        (
            "v 0 0 0\nf 1 1 4\nf 1 1 1".to_owned(),
            "f:2: the face uses vertex 4, but the file has only 1",
        ),
        ("v 0 0 0\nf 1 0 -2".to_owned(), "f:2: \"0\" is not the number of a vertex"),
        ("v 0 0 0\nf 1 1".to_owned(), "f:2: a face needs at least three"),
        ("v 0 0 0".to_owned(), "f: the file has no faces"),
        ("..#".to_owned(), "f:1: this is a plain text map, but a mesh is needed"),
        ("mesh\n4".to_owned(), "f:2: the version is \"4\""),
        ("mesh\n3\n9999999 9\n0 0".to_owned(), "f:4: the file ends where it needs a coordinate"),
        (
            "mesh 3 1 1 0 0\n1 3 1 1 2".to_owned(),
            "f:2: the vertex is \"2\", but must be a whole number from 1 to 1",
        ),
        (GLTF[..99].to_owned(), "f: the JSON is damaged"),
        (changed("\"children\": [1]", "\"children\": [0]"), "f: node 0 is in the scene twice"),
        (
            changed("\"mesh\": 0", "\"mesh\": 7"),
            "f: the file refers to number \"7\" of its meshes, but has 1",
        ),
        (changed("\"count\": 3", "\"count\": 4000"), "f: accessor 0 does not fit"),
        (
            changed("\"count\": 3", "\"count\": 2"),
            "f: a triangle uses vertex 2, but its mesh has only 2",
        ),
        (changed("data:", "x"), "f: cannot read \"xapplication"),
        (
            changed("{", "{\"extensionsRequired\": [\"KHR_draco_mesh_compression\"],"),
            "f: the file needs KHR_draco",
        ),
    ] {
        let error = read(&text).unwrap_err().in_file("f");
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_material_with_a_question_mark_may_be_missing_and_keeps_its_kind() {
    let file = b"v 0 0 0\nv 1 0 0\nv 0 0 1\nusemtl road\nf 1 2 3\n";
    let kind = |names| {
        let options = ReadOptions::default().with_terrain(names);
        read_faces(file, &options, |_| Err("none")).map(|file| file.faces.faces().next().unwrap().1)
    };
    assert_eq!(kind(&["lava?", "road?"]).unwrap(), 2);
    assert!(kind(&["lava", "road"]).unwrap_err().to_string().contains("no face has the material"));
}
