//! Baked meshes that are mirrored as they are read.

use wendway::{
    Algorithm, BakeOptions, IndexOptions, LinkOptions, Map, MapRef, Navigator, PathOptions,
    ReadOptions, Shape,
};
use wendway_testkit::checks::mirrored;
use wendway_testkit::scenery::Scenery;

/// A yard with a solid, a low roof, a strip of kind 1 and a ramp, none of which is at x = 0.
fn yard() -> Scenery {
    let mut level = Scenery::placed(0.0, [0.0; 3]);
    level.floor([2.0, 30.0], [0.0, 20.0], [0.0; 2], 0);
    level.floor([30.0, 32.0], [0.0, 20.0], [0.0; 2], 1);
    level.floor([32.0, 44.0], [0.0, 20.0], [0.0, 3.0], 0);
    level.block([16.0, 0.0, 4.0], [25.0, 5.0, 12.0]);
    level.block([4.0, 2.8, 13.0], [12.0, 3.0, 19.0]);
    level
}

fn image_of(map: &Map) -> Map {
    mirrored(map).unwrap()
}

#[test]
fn a_mirrored_mesh_keeps_everything_and_has_the_mirrored_paths() {
    let mut navigator = Navigator::new();
    let whole = Map::bake(&yard().faces, BakeOptions::default(), drop).unwrap();
    let map = navigator.add_map(whole).unwrap();
    let link = LinkOptions::default().with_cost(1.0).with_tag(7);
    navigator.add_link(map, [14.0, 0.0, 2.0], [27.0, 0.0, 2.0], &link).unwrap();
    let wedge = [[0.0, 0.0, 0.0], [3.0, 0.0, 1.0], [0.0, 0.0, 5.0]];
    navigator.add_obstacle(map, &Shape::prism([8.0, 0.0, 3.0], wedge, 2.0)).unwrap();
    navigator.build_index(map, &IndexOptions::default()).unwrap();
    let image = navigator.add_map(image_of(navigator.map(map).unwrap())).unwrap();
    let plain = PathOptions::default();
    let indexed = plain.clone().with_algorithm(Algorithm::Indexed);
    for options in [indexed, plain.clone().with_radius(1.0), plain.with_height(3.5)] {
        for (x, z) in [(13.5, 17.0), (28.0, 14.0), (27.0, 5.0), (8.0, 16.0)] {
            let [path, other] = [(map, 1.0), (image, -1.0)].map(|(map, sign)| {
                navigator
                    .find_path(map, [4.0 * sign, 0.0, 6.0], [x * sign, 0.0, z], &options)
                    .unwrap()
            });
            assert_eq!(path.is_found(), options.height == 0.0 || x != 8.0);
            assert_eq!((path.status, &path.link_tags), (other.status, &other.link_tags));
            assert!((path.cost - other.cost).abs() < 0.02, "{path:?} against {other:?}");
        }
    }
}

#[test]
fn mirrored_tiles_join_and_wake_their_links_and_doors() {
    let (level, mut navigator) = (yard(), Navigator::new());
    let boxes = [0.0, 20.0, 28.0, 48.0];
    let boxes: Vec<_> = boxes.windows(2).map(|x| [[x[0], 0.0, -4.0], [x[1], 0.0, 24.0]]).collect();
    let bake = |area| Map::bake_tile(&level.faces, BakeOptions::default(), area, drop).unwrap();
    let tiles: Vec<_> = boxes.iter().copied().map(bake).collect();
    let map = navigator.add_map(tiles[0].clone()).unwrap();
    tiles[1..].iter().for_each(|tile| navigator.add_tile(map, tile).unwrap());
    let link = LinkOptions::default().with_cost(1.0).with_tag(7);
    navigator.add_link(map, [4.0, 0.0, 2.0], [29.0, 0.0, 2.0], &link).unwrap();
    let door = navigator.map(map).unwrap().node_at([31.0, 0.0, 10.0]).unwrap();
    navigator.set_open(map, door, false).unwrap();
    navigator.remove_tile(map, boxes[2]).unwrap();

    let cut = navigator.map(map).unwrap();
    let MapRef::Mesh(mesh) = cut.view() else { panic!("the map is not a mesh") };
    let parts = mesh.to_parts();
    let counts = [
        parts.ceilings.len(),
        parts.screens.len(),
        parts.tiling.open_edges.len(),
        parts.tiling.dormant.len(),
        parts.tiling.waiting_links.len(),
        parts.tiling.shut_doors.len(),
    ];
    assert!(!counts.contains(&0), "the level lacks something to mirror: {counts:?}");
    let image = navigator.add_map(image_of(cut)).unwrap();
    navigator.add_tile(image, &image_of(&tiles[2])).unwrap();
    let options = PathOptions::default();
    let path = navigator.find_path(image, [-4.0, 0.0, 3.0], [-27.0, 0.0, 2.0], &options).unwrap();
    assert!(path.is_found() && path.link_tags == [7], "{path:?}");
    let joined = navigator.map(image).unwrap();
    assert_eq!(joined.is_open(joined.node_at([-31.0, 0.0, 10.0]).unwrap()), Ok(false));
}

#[test]
fn a_mirrored_model_keeps_its_faces_right_side_out() {
    let obj = b"v 1 0 0\nv 1 0 9\nv 9 2 0\nf 1 2 3";
    let options = ReadOptions::default().with_mirror_x(true);
    let (faces, _) = Map::read_faces(obj, &options, |_| Err("no files")).unwrap();
    let (ring, _) = faces.faces().next().unwrap();
    let corners: Vec<[f32; 3]> =
        ring.iter().map(|&at| faces.vertices()[at as usize].into()).collect();
    assert_eq!(corners, [[-1.0, 0.0, 0.0], [-9.0, 2.0, 0.0], [-1.0, 0.0, 9.0]]);
    assert!(Map::read(obj, &options).unwrap().node_at([-2.0, 0.25, 1.0]).is_ok());
    let refusal = Map::read(b"..#\n...\n", &options).unwrap_err().to_string();
    assert!(refusal.contains("only a mesh can be mirrored"), "{refusal}");
}
