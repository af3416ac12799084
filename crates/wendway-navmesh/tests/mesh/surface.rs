//! Queries along the surface.

use wendway_navmesh::*;

use crate::{ALGORITHMS, ELL, flat, found, mesh, rectangle, with};

#[test]
fn an_agent_at_a_wall_stays_on_its_own_side() {
    let mesh = mesh(&[[0.0, 0.0, 2.0, 2.0], [2.0, 0.0, 4.0, 2.0]], flat().with_weld(0.0), false);
    let start = mesh.nearest([1.0, 1.0], 0.0).unwrap();
    let push = |place| mesh.move_along(place, [3.0, 1.0], Options::default()).unwrap();
    assert_eq!(
        (push(push(start)).position(), push(push(start)).polygon()),
        ([2.0, 1.0].into(), start.polygon())
    );
}

#[test]
fn a_failed_look_up_is_not_the_origin() {
    let empty = mesh(&[], flat(), false);
    assert_eq!(
        (
            empty.nearest([9.0, 11.0], f32::INFINITY),
            empty.height_at([0.0, 0.0]),
            empty.find_path([0.0; 2], [0.0; 2])
        ),
        (None, None, Ok(None))
    );
}

#[test]
fn a_ray_stops_at_a_wall_and_a_move_slides_along_it() {
    let (ell, options) = (mesh(&ELL, flat(), false), Options::default());
    let start = ell.nearest([1.0, 1.0], 0.0).unwrap();
    for far in [2.0, 1e12] {
        let ray = ell.raycast(start, [1.0 + far, 1.0 + far], options).unwrap();
        assert_eq!((ray.end.position(), ray.normal), ([2.0, 2.0].into(), Some([0.0, -1.0].into())));
    }
    assert_eq!(
        [3.0, 5.0].map(|x| ell.move_along(start, [x, 5.0], options).unwrap().position()),
        [[3.0, 2.0].into(), [5.0, 5.0].into()]
    );
    assert_eq!(
        mesh(&[[50.0, 0.0, 52.0, 2.0]], flat(), false).raycast(start, [0.0, 0.0], options),
        Err(MeshError::Foreign)
    );
}

#[test]
fn a_follower_is_on_the_mesh_at_every_tick() {
    let mesh = mesh(&ELL, flat(), false);
    let mut follower =
        Follower::new(mesh.find_path([1.0, 1.0], [5.0, 5.0]).unwrap().unwrap().into_points())
            .unwrap();
    while !follower.has_arrived() {
        assert!(mesh.nearest(follower.advance(0.25).unwrap(), 0.0).is_some());
    }
}

#[test]
fn the_nearest_point_is_on_the_right_floor() {
    let mut faces = Faces::new();
    [0.0, 3.0].into_iter().for_each(|z| {
        faces.add_polygon(rectangle([0.0, 0.0, 9.0, 9.0]).map(|[x, y]| [x, y, z]), 0)
    });
    let mesh =
        NavMesh::from_faces(&faces, ImportOptions::default().with_space(Space::ZUp)).unwrap();
    assert_eq!(
        [-9.0, 1.4, 1.6, 99.0].map(|z| mesh.height_at([4.0, 4.0, z])),
        [0.0, 0.0, 3.0, 3.0].map(Some)
    );
    assert_eq!(
        [1.4, 1.5].map(|within| mesh.nearest([10.0, 4.0, 2.0], within).map(Place::position)),
        [None, Some([9.0, 4.0, 3.0].into())]
    );
    assert!(mesh.locate([4.0, 4.0, 1.0], Options::default().with_snap_height(0.5)).is_err());
}

#[test]
fn a_path_can_follow_the_ground() {
    let (mut faces, heights) = (Faces::new(), [0.0, 0.0, 1.0, 2.0, 0.5]);
    for x in 0..4 {
        faces.add_polygon(
            [(x, 0.0), (x + 1, 0.0), (x + 1, 2.0), (x, 2.0)]
                .map(|(x, z)| [x as f32, heights[x], z]),
            0,
        );
    }
    for (merge, algorithm) in [true, false].into_iter().zip(ALGORITHMS) {
        let mesh = NavMesh::from_faces(&faces, ImportOptions::default().with_merge(merge)).unwrap();
        let path = found(
            &mesh,
            [0.0, 0.0, 1.0],
            [4.0, 0.0, 1.0],
            with(algorithm).with_follow_ground(true),
        )
        .unwrap();
        assert_eq!(path.points(), [0, 1, 3, 4].map(|x| Point::new(x as f32, heights[x], 1.0)));
        assert_eq!((path.level_length(), mesh.polygons().len()), (4.0, if merge { 1 } else { 4 }));
    }
}

#[test]
fn random_places_are_spread_by_area_over_what_can_be_reached() {
    let mesh =
        mesh(&[[0.0, 0.0, 1.0, 1.0], [1.0, 0.0, 4.0, 1.0], [9.0, 0.0, 99.0, 1.0]], flat(), true);
    let (mut search, start) =
        (MeshSearch::new(&mesh).unwrap(), mesh.nearest([0.5, 0.5], 0.0).unwrap());
    let mut draw = |seed| search.random_place(&mesh, start, seed, Options::default()).unwrap();
    let mut counts = [0; 4];
    (0..4000).for_each(|seed| counts[draw(seed).position().x as usize] += 1);
    assert!(
        counts.iter().all(|count| (880..1120).contains(count)) && draw(7) == draw(7),
        "{counts:?}"
    );
}

#[test]
fn a_move_from_the_tip_of_a_spike_slides_down_the_nearer_side() {
    let mut faces = Faces::new();
    [-1.0, 1.0].into_iter().for_each(|side| {
        faces.add_polygon([[0.0, 0.0], [side, 8.0], [9.0 * side, 0.0], [0.0, -4.0]], 0)
    });
    let mesh = NavMesh::from_faces(&faces, flat()).unwrap();
    for side in [-1.0, 1.0] {
        let moved = mesh
            .move_along(
                mesh.nearest([0.0, 0.0], 0.0).unwrap(),
                [0.49 * side, 4.0],
                Options::default(),
            )
            .unwrap();
        assert!(moved.position().distance([0.5 * side, 4.0].into()) < 0.01);
    }
}

#[test]
fn an_end_does_not_fall_to_the_floor_below() {
    let mut faces = Faces::new();
    [(0.0, 9.0), (3.0, 2.0), (20.0, 2.0)].into_iter().for_each(|(y, side)| {
        faces.add_polygon(rectangle([0.0, 0.0, side, side]).map(|[x, z]| [x, y, z]), 0)
    });
    let mut mesh = NavMesh::from_faces(&faces, ImportOptions::default()).unwrap();
    mesh.set_open(mesh.nearest([1.0, 3.0, 1.0], 0.0).unwrap().polygon(), false).unwrap();
    assert_eq!(
        [[1.0, 3.0, 1.0], [2.1, 20.0, 1.0], [2.1, 3.0, 1.0]]
            .map(|at| mesh.locate(at, Options::default()).is_ok()),
        [false, false, true]
    );
}

#[test]
fn nearest_counts_height_on_a_slope() {
    let mut faces = Faces::new();
    faces.add_polygon(rectangle([0.0, 0.0, 10.0, 4.0]).map(|[x, z]| [x, x, z]), 0);
    let mesh = NavMesh::from_faces(&faces, ImportOptions::default()).unwrap();
    assert_eq!(
        mesh.nearest([4.0, 5.0, 2.0], 0.8).map(Place::position),
        Some([4.5, 4.5, 2.0].into())
    );
    assert_eq!(
        found(&mesh, [1.0, 1.0, 2.0], [0.0, 10.0, 6.0], Options::default().with_partial(true))
            .unwrap()
            .end()
            .position(),
        [5.0, 5.0, 4.0].into()
    );
}

#[test]
fn a_position_is_located_on_the_nearest_of_many_floors() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let slabs: Vec<[f32; 3]> =
        (0..40).map(|floor| [rng.f32() * 12.0, floor as f32, rng.f32() * 12.0]).collect();
    let mut faces = Faces::new();
    for &[x, y, z] in &slabs {
        faces.add_polygon([[x, y, z], [x + 3.0, y, z], [x + 3.0, y, z + 3.0], [x, y, z + 3.0]], 0);
    }
    let mesh = NavMesh::from_faces(&faces, ImportOptions::default()).unwrap();
    for trial in 0..3000 {
        // A third are on a floor, a third on its rim, and the rest anywhere.
        let [x, y, z] = slabs[rng.usize(..slabs.len())];
        let at = match trial % 3 {
            0 => [x + 3.0 * rng.f32(), y, z + 3.0 * rng.f32()],
            1 => [x, y, z + 3.0 * rng.f32()],
            _ => [15.0, 40.0, 15.0].map(|side| side * rng.f32()),
        };
        let snap = [0.0, 0.5, 9.0][rng.usize(..3)];
        let distances = slabs.iter().filter_map(|&[x, y, z]| {
            let gap = (at[0] - at[0].clamp(x, x + 3.0)).hypot(at[2] - at[2].clamp(z, z + 3.0));
            (gap <= snap && (at[1] - y).abs() <= 4.0).then(|| gap.hypot(at[1] - y))
        });
        let located = mesh.locate(at, Options::default().with_snap(snap)).ok();
        let found = located.map(|place| place.position().distance(at.into()) as f32);
        match (found, distances.min_by(f32::total_cmp)) {
            (Some(found), Some(least)) => assert!((found - least).abs() < 1e-3, "{at:?}"),
            (found, least) => assert_eq!(found, least, "{at:?}"),
        }
    }
}
