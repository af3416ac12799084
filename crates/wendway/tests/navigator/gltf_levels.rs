//! glTF levels, baked.
#![cfg(all(feature = "gltf", feature = "bake"))]

use wendway_formats::{ReadOptions, read_faces};
use wendway_navmesh::{BakeOptions, NavMesh};

/// A floor of 30 by 10, and two instances of a wall that cross it at x = 10 and x = 20.
const INSTANCED: &str = include_str!("../../../../fuzz/seeds/readers/instanced.gltf");
/// Three floors of 10 by 10 in a row, with a double-sided material. The middle one points down.
const DOUBLE_SIDED: &str = include_str!("../../../../fuzz/seeds/readers/double-sided.gltf");

fn bake(text: &str) -> NavMesh {
    let file = read_faces(text.as_bytes(), &ReadOptions::default(), |_| Err("no files")).unwrap();
    NavMesh::bake(&file.faces, BakeOptions::default(), drop).unwrap()
}

/// The length of the path from one end of the level to the other, if there is one.
fn length_across(mesh: &NavMesh) -> Option<f64> {
    let path = mesh.find_path([5.0, 0.0, 5.0], [25.0, 0.0, 5.0]).unwrap();
    path.map(|path| path.level_length().round())
}

#[test]
fn instanced_walls_block_the_way() {
    let mesh = bake(INSTANCED);
    assert_eq!((length_across(&mesh), mesh.region_count()), (None, 3));
}

#[test]
fn a_floor_that_points_down_is_walked_on_whatever_its_material() {
    assert_eq!(length_across(&bake(DOUBLE_SIDED)), Some(20.0));
    let single_sided = DOUBLE_SIDED.replace("\"doubleSided\": true", "\"doubleSided\": false");
    assert_eq!(length_across(&bake(&single_sided)), Some(20.0));
}
