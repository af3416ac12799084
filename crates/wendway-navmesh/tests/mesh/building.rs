//! Meshes from outlines and from level geometry.

use wendway_navmesh::*;

use crate::rectangle;

#[test]
fn outlines_are_shrunk_by_the_radius_round_overlapping_obstacles() {
    let obstacles = [
        rectangle([4.0, 4.0, 8.0, 8.0]).to_vec(),
        rectangle([10.0, 6.0, 6.0, 12.0]).to_vec(),
        vec![[12.0, 3.0], [19.0, 3.5], [12.0, 4.0]],
    ];
    let (mut level, floor) = (Outlines::new(), rectangle([0.0, 0.0, 22.0, 16.0]));
    level.add_floor(floor);
    level.add_floor(rectangle([2.0, 9.0, 20.0, 2.0]));
    obstacles.iter().for_each(|corners| level.add_obstacle(corners.iter().copied()));
    let walls: Vec<([f32; 2], [f32; 2])> = obstacles
        .iter()
        .chain([&floor.to_vec()])
        .flat_map(|ring| ring.iter().copied().zip(ring.iter().copied().cycle().skip(1)))
        .collect();
    let gap = |point: Point, &([x, y], [to_x, to_y]): &([f32; 2], [f32; 2])| {
        let share = (((point.x - x) * (to_x - x) + (point.y - y) * (to_y - y))
            / ((to_x - x).powi(2) + (to_y - y).powi(2)))
        .clamp(0.0, 1.0);
        point.distance([x + (to_x - x) * share, y + (to_y - y) * share].into())
    };
    let mesh = NavMesh::from_outlines(&level, 0.5, Space::Flat).unwrap();
    assert_eq!(
        (mesh.region_count(), mesh.agent_radius(), mesh.nearest([7.0, 7.0], 1.0)),
        (1, 0.5, None)
    );
    for number in 0..220 * 160 {
        let point = Point::from([number % 220, number / 220].map(|at| at as f32 / 10.0));
        let clearance = walls.iter().map(|wall| gap(point, wall)).fold(f64::INFINITY, f64::min);
        let is_inside = (4.0..10.0).contains(&point.x) && (4.0..12.0).contains(&point.y);
        assert!(
            if mesh.nearest(point, 0.0).is_some() {
                clearance > 0.499
            } else {
                clearance < 0.8 || is_inside
            },
            "{point} is {clearance} clear"
        );
    }
    assert_eq!(NavMesh::from_outlines(&level, 50.0, Space::Flat).unwrap().polygons().len(), 0);
    assert_eq!(
        NavMesh::from_outlines(&Outlines::new(), 0.0, Space::Flat).unwrap().polygons().len(),
        0
    );
    level.add_obstacle([[f32::NAN, 0.0]; 3]);
    assert!(matches!(
        NavMesh::from_outlines(&level, 0.5, Space::Flat),
        Err(MeshError::BadPosition(_))
    ));
}

/// A floor, with a slab across it of kind 1 that leaves a gap at one side.
fn yard(slab_height: f32, place: impl Fn([f32; 3]) -> [f32; 3]) -> Faces {
    let mut faces = Faces::new();
    for (corners, y, kind) in
        [([0.0, 20.0, 20.0, 0.0], 0.0, 0), ([8.0, 15.0, 12.0, 0.0], slab_height, 1)]
    {
        faces.add_polygon(rectangle(corners).map(|[x, z]| place([x, y, z])), kind);
    }
    faces
}

#[test]
fn a_bake_keeps_to_the_agents_step_height_and_radius() {
    for space in [Space::YUp, Space::ZUp] {
        let place = |[x, y, z]: [f32; 3]| {
            if space == Space::YUp { [x + 1e4, y, z] } else { [x + 1e4, -z, y] }
        };
        for (slab_height, is_in_the_way) in [(0.4, false), (1.4, true), (3.0, false)] {
            let mut shares = Vec::new();
            let mesh = NavMesh::bake(
                &yard(slab_height, place),
                BakeOptions::default().with_space(space),
                |share| shares.push(share),
            )
            .unwrap();
            let path =
                mesh.find_path(place([2.0, 0.0, 5.0]), place([18.0, 0.0, 5.0])).unwrap().unwrap();
            assert_eq!(path.level_length() > 26.0, is_in_the_way, "{slab_height}: {path:?}");
            assert!(
                mesh.height_at(place([0.2, 0.0, 5.0])).is_none()
                    && mesh.height_at(place([2.0, 0.0, 5.0])) == Some(0.0)
            );
            assert_eq!(
                mesh.kind(mesh.nearest(place([10.0, slab_height, 5.0]), 0.5).unwrap().polygon()),
                Some(1)
            );
            assert!(shares.is_sorted() && shares.last() == Some(&1.0));
        }
    }
}

#[test]
fn a_bake_that_cannot_work_is_an_error() {
    let (level, bake) = (yard(1.0, |at| at), BakeOptions::default());
    for bad in [f32::NAN, -1.0, f32::INFINITY] {
        for bake in [
            bake.with_radius(bad),
            bake.with_height(bad),
            bake.with_max_step(bad),
            bake.with_max_slope(bad),
            bake.with_cell_size(bad),
            bake.with_cell_height(bad),
        ] {
            assert!(
                matches!(NavMesh::bake(&level, bake, drop), Err(MeshError::BadValue(_))),
                "{bake:?}"
            );
        }
    }
    assert!(matches!(
        NavMesh::bake(&yard(1.0, |at| at.map(|at| at * 1e6)), bake, drop),
        Err(MeshError::BadValue(_))
    ));
    let upright = yard(1.0, |[x, y, z]| [x, z, y]);
    assert!(matches!(NavMesh::bake(&upright, bake, drop), Err(MeshError::Build(_))));
    assert!(NavMesh::bake(&Faces::new(), bake, drop).is_err());
}

#[test]
fn awkward_levels_bake() {
    let mut level = Faces::new();
    level.add_polygon(rectangle([0.0, 15.0, 15.0, 0.0]).map(|[x, z]| [x, 0.0, z]), 0);
    level.add_polygon([[7.0, 2.0, 2.0], [7.0, 2.0, 4.0], [8.0, 0.0, 4.0], [8.0, 0.0, 2.0]], 0);
    level.add_polygon(rectangle([20.0, 3.5, 23.5, 0.0]).map(|[x, z]| [x, 0.0, z]), 0);
    for bake in [BakeOptions::default(), BakeOptions::default().with_radius(0.3).with_max_step(3.0)]
    {
        let mesh = NavMesh::bake(&level, bake, drop).unwrap();
        assert!(mesh.height_at([21.7, 0.0, 1.7]).is_some(), "a small island was lost");
        assert!(
            bake != BakeOptions::default() || mesh.height_at([7.5, 0.0, 3.0]).is_none(),
            "a hole was filled"
        );
    }
}
