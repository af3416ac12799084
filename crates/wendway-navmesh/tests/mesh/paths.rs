//! The two searches.

use wendway_navmesh::*;

use crate::{ALGORITHMS, ELL, flat, found, mesh, spots, with};

/// Two halls, joined by a passage at each end.
const RING: [[f32; 4]; 4] =
    [[0.0, 0.0, 4.0, 20.0], [6.0, 0.0, 10.0, 20.0], [4.0, 0.0, 6.0, 1.0], [4.0, 3.0, 6.0, 20.0]];

#[test]
fn big_polygons_do_not_mislead_and_t_junctions_do_not_split() {
    let mesh = mesh(&RING, flat(), false);
    let path = mesh.find_path([3.0, 2.5], [7.0, 2.5]).unwrap().unwrap();
    assert!(
        spots(&path) == [[3.0, 2.5], [4.0, 3.0], [6.0, 3.0], [7.0, 2.5]]
            && (path.length() - 4.236).abs() < 1e-3
    );
    let rough = spots(&found(&mesh, [3.0, 2.5], [7.0, 2.5], with(Algorithm::Corridor)).unwrap());
    assert!(rough == spots(&path) || rough == [[3.0, 2.5], [4.0, 1.0], [6.0, 1.0], [7.0, 2.5]]);
}

#[test]
fn a_teleporter_is_taken_and_adds_no_length() {
    let mut mesh = mesh(&[[0.0, 0.0, 20.0, 2.0]], flat(), false);
    let [near, far] = [1.0, 19.0].map(|x| mesh.nearest([x, 1.0], 0.0).unwrap());
    let link = mesh.add_link(near, far, 0.0, false).unwrap();
    for algorithm in ALGORITHMS {
        let path = found(&mesh, [2.0, 1.0], [18.0, 1.0], with(algorithm)).unwrap();
        assert_eq!((path.cost(), path.length(), path.links()), (2.0, 2.0, &[(1, link)][..]));
        assert_eq!(found(&mesh, [18.0, 1.0], [2.0, 1.0], with(algorithm)).unwrap().cost(), 16.0);
    }
    assert_eq!([mesh.remove_link(link), mesh.remove_link(link)], [Ok(()), Err(MeshError::Foreign)]);
}

#[test]
fn weights_rule_out_the_shortest_search() {
    let (mesh, swamp) = (mesh(&RING, flat(), true), Weights::new().with(3, 50.0).unwrap());
    let mut search = MeshSearch::new(&mesh).unwrap();
    search.run(&mesh, [3.0, 2.5], [7.0, 2.5], Options::default().with_weights(&swamp)).unwrap();
    assert_eq!(
        (search.algorithm(), spots(&search.path(&mesh).unwrap())[1]),
        (Some(Algorithm::Weighted), [4.0, 1.0])
    );
    let forced = with(Algorithm::Shortest).with_weights(&swamp);
    assert!(matches!(
        search.run(&mesh, [3.0, 2.5], [7.0, 2.5], forced),
        Err(MeshError::Unsupported(_))
    ));
    let wet = Weights::new().with(3, 1.5).unwrap();
    assert_eq!(
        found(&mesh, [3.0, 9.0], [7.0, 9.0], Options::default().with_weights(&wet)).unwrap().cost(),
        5.0
    );
}

#[test]
fn a_shut_door_is_a_wall_and_a_search_under_way_notices() {
    let mut mesh = mesh(&ELL, flat(), true);
    let mut search = MeshSearch::new(&mesh).unwrap();
    search.start(&mesh, [1.0, 1.0], [5.0, 5.0], Options::default()).unwrap();
    mesh.set_open(mesh.nearest([5.0, 1.0], 0.0).unwrap().polygon(), false).unwrap();
    assert_eq!(search.step(&mesh, 1), Err(SearchError::MapChanged.into()));
    for algorithm in ALGORITHMS {
        assert_eq!(found(&mesh, [1.0, 1.0], [5.0, 5.0], with(algorithm)), None);
        assert_eq!(
            spots(
                &found(&mesh, [1.0, 1.0], [5.0, 5.0], with(algorithm).with_partial(true)).unwrap()
            ),
            [[1.0, 1.0], [4.0, 2.0]]
        );
    }
}

#[test]
fn a_partial_path_to_the_middle_of_a_pillar_ends_on_the_near_side() {
    let mesh = mesh(&RING, flat(), false);
    for (from, end) in
        [([1.0, 2.0], [4.0, 2.0]), ([9.0, 2.0], [6.0, 2.0]), ([5.0, 9.0], [5.0, 3.0])]
    {
        assert_eq!(
            spots(&found(&mesh, from, [5.0, 2.0], Options::default().with_partial(true)).unwrap()),
            [from, end]
        );
    }
    assert_eq!(
        [0.9, 1.0].map(|snap| found(
            &mesh,
            [1.0, 2.0],
            [5.0, 2.0],
            Options::default().with_snap(snap)
        )
        .is_some()),
        [false, true]
    );
}

#[test]
fn too_little_memory_is_not_unreachable_and_one_call_takes_more() {
    let mesh = mesh(&RING, flat(), false);
    let mut search = MeshSearch::with_nodes(&mesh, 0).unwrap();
    search.start(&mesh, [3.0, 2.5], [7.0, 2.5], Options::default()).unwrap();
    assert_eq!(search.finish(&mesh), Ok(Status::OutOfNodes));
    let mut growing = search.clone().growing();
    assert_eq!(search.run(&mesh, [3.0, 2.5], [7.0, 2.5], Options::default()), Ok(Status::Found));
    growing.start(&mesh, [3.0, 2.5], [7.0, 2.5], Options::default()).unwrap();
    assert_eq!(
        (growing.finish(&mesh), growing.path(&mesh)),
        (Ok(Status::Found), search.path(&mesh))
    );
    assert_eq!(
        search.write_points(&mesh, &mut [Point::default(); 3]),
        Err(SearchError::BufferTooSmall { needed: 4 }.into())
    );
    assert!(matches!(
        search.run(&mesh, [f32::NAN, 0.0], [7.0, 2.5], Options::default()),
        Err(MeshError::BadPosition(_))
    ));
    assert_eq!(search.path(&mesh), Err(SearchError::NotStarted.into()));
}

#[test]
fn a_spiral_ramp_is_climbed_to_the_floor_above() {
    let (mut faces, ways) = (Faces::new(), [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]]);
    let at = |turn: usize, radius: f32| {
        [ways[turn % 4][0] * radius, turn as f32, ways[turn % 4][1] * radius]
    };
    (0..9).for_each(|turn| {
        faces.add_polygon([at(turn, 1.0), at(turn, 5.0), at(turn + 1, 5.0), at(turn + 1, 1.0)], 0)
    });
    let mesh = NavMesh::from_faces(&faces, ImportOptions::default()).unwrap();
    for algorithm in ALGORITHMS {
        let path = found(&mesh, at(0, 1.0), at(8, 1.0), with(algorithm)).unwrap();
        assert_eq!(path.points(), (0..9).map(|turn| at(turn, 1.0).into()).collect::<Vec<Point>>());
    }
}

#[test]
fn a_stair_that_doubles_back_is_not_skipped() {
    let mut faces = Faces::new();
    for (x, z, [west, east]) in [
        (0.0, 0.0, [0.0; 2]),
        (1.0, 0.0, [0.0; 2]),
        (2.0, 0.0, [0.0; 2]),
        (2.0, 1.0, [0.0; 2]),
        (1.0, 1.0, [3.0, 0.0]),
        (0.0, 1.0, [3.0; 2]),
        (0.0, 0.0, [3.0; 2]),
        (1.0, 0.0, [3.0; 2]),
        (2.0, 0.0, [3.0; 2]),
    ] {
        faces.add_polygon(
            [[x, west, z], [x + 1.0, east, z], [x + 1.0, east, z + 1.0], [x, west, z + 1.0]],
            0,
        );
    }
    for merge in [false, true] {
        let mesh = NavMesh::from_faces(&faces, ImportOptions::default().with_merge(merge)).unwrap();
        for algorithm in ALGORITHMS {
            assert!(
                (found(&mesh, [0.5, 0.0, 0.5], [2.5, 3.0, 0.5], with(algorithm)).unwrap().cost()
                    - 4.162)
                    .abs()
                    < 1e-3
            );
        }
    }
}

#[test]
fn an_algorithm_for_grids_is_refused() {
    let mesh = mesh(&ELL, flat(), false);
    let mut search = MeshSearch::new(&mesh).unwrap();
    for algorithm in [Algorithm::AStar, Algorithm::JumpPoints, Algorithm::Landmarks] {
        let error = search.run(&mesh, [1.0, 1.0], [5.0, 5.0], with(algorithm)).unwrap_err();
        assert_eq!(
            error,
            MeshError::Unsupported(
                "a mesh's algorithms are auto, indexed, shortest, weighted and corridor"
            )
        );
    }
}

#[test]
fn a_search_notices_another_mesh_that_differs_only_in_height() {
    let [gentle, steep] = [1.0, 2.0].map(|rise| {
        let corners = [[0.0, 0.0, 0.0], [9.0, rise, 0.0], [0.0, 0.0, 9.0]];
        let faces = Faces::from_triangles(corners, &[[0, 2, 1]]);
        NavMesh::from_faces(&faces, ImportOptions::default()).unwrap()
    });
    let mut search = MeshSearch::new(&gentle).unwrap();
    search.start(&gentle, [1.0, 0.0, 1.0], [4.0, 0.0, 2.0], Options::default()).unwrap();
    assert_eq!(search.finish(&steep), Err(SearchError::MapChanged.into()));
}
