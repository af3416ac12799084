//! Other people's levels, from the folder that `WENDWAY_DATA` names.

use std::path::PathBuf;

use wendway_formats::load_faces;
use wendway_testkit::scenery::{
    Scenery, area, judge, public_levels, stand_along_walls, walk_random_paths,
};

#[test]
#[ignore = "needs WENDWAY_DATA"]
fn a_body_walks_every_level_whose_area_is_the_same_however_it_lies() {
    let folder =
        PathBuf::from(std::env::var_os("WENDWAY_DATA").expect("set WENDWAY_DATA")).join("levels");
    for (name, agent) in public_levels() {
        let faces = load_faces(folder.join(name), &Default::default()).unwrap().faces;
        let areas = [(0.0, 0.0), (0.3, 0.0), (2.0, -5000.0)].map(|(angle, offset)| {
            println!("{name}, turned by {angle} and moved by {offset}");
            let mut level = Scenery::placed(angle, [offset, 0.0, offset]);
            for (ring, kind) in faces.faces() {
                level.face(
                    &ring
                        .iter()
                        .map(|&vertex| faces.vertices()[vertex as usize].into())
                        .collect::<Vec<_>>(),
                    kind,
                );
            }
            let mesh = level.bake(agent);
            let judge = judge(&level.faces, agent);
            stand_along_walls(&mesh, &judge);
            walk_random_paths(&mesh, &judge, 200);
            area(&mesh)
        });
        assert!(
            areas.iter().all(|area| (area / areas[0] - 1.0).abs() < 0.005),
            "{name}: {areas:?}"
        );
    }
}
