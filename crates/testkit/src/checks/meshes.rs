//! Navmeshes: the searches, the index and the queries along the surface, and import of anything at all.

mod terraces;
mod worlds;

use std::collections::BTreeMap;

use wendway_formats::{Map, read_wway, write_wway};
use wendway_navmesh::*;

use self::worlds::World;
use super::{Dice, indices};
use crate::oracle::visibility::{FINE, Site, edges};

/// Compares paths, rays and random places with a visibility graph.
pub fn mesh_search(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    let Some(mut world) = World::roll(dice) else { return };
    let index = IndexOptions::default().with_weights(world.weights.clone());
    indices::watch(|progress| {
        assert!(world.mesh.build_index_with(&index, progress).unwrap().has_labels)
    });
    let Ok(Map::Mesh(loaded)) = read_wway(&write_wway(&world.mesh, None)) else {
        panic!("the mesh does not load")
    };
    let (mesh, options) = (&world.mesh, Options::default().with_weights(&world.weights));
    let mut search = MeshSearch::new(mesh).unwrap();
    let (from, start) = world.roll_site(dice, options);
    let goals = [(); 4].map(|()| world.roll_site(dice, options));
    let costs = world.oracle.costs_from(start, &goals.map(|goal| goal.1.0));
    for (to, goal) in goals {
        let best = costs.get(&goal).map(|&cost| cost as f64 / FINE);
        for algorithm in
            [Algorithm::Shortest, Algorithm::Corridor, Algorithm::Weighted, Algorithm::Indexed]
        {
            let options = options.with_algorithm(algorithm).with_partial(dice.one_in(2));
            let [answer, same] =
                [(mesh, dice.budget()), (&loaded, u32::MAX)].map(|(mesh, budget)| {
                    search.start_places(mesh, from, to, options).unwrap();
                    while search.step(mesh, budget).unwrap().is_pending() {
                        assert_eq!(search.path(mesh).is_ok(), options.partial);
                    }
                    (search.status().unwrap(), search.path(mesh).ok())
                });
            assert_eq!(answer, same, "the budget, or saving and loading, matters");
            match (answer, best) {
                ((Status::Found, Some(path)), Some(best)) => {
                    let cost = check_legs(&world, start, goal, &path);
                    assert!((path.cost() - cost).abs() < 1e-3, "{} against {cost}", path.cost());
                    let is_exact = matches!(algorithm, Algorithm::Shortest | Algorithm::Indexed);
                    assert!(!is_exact || search.algorithm() == Some(algorithm));
                    assert!(
                        cost > best - 1e-4 && (!is_exact || cost < best + 1e-4),
                        "{cost} against {best}"
                    );
                }
                ((Status::Unreachable, path), None) if path.is_some() == options.partial => {
                    path.iter().for_each(|path| {
                        check_nearest(&world, &costs, path.end().position(), to.position())
                    });
                }
                (answer, _) => panic!("{answer:?} against {best:?} by {algorithm}"),
            }
        }
        let mut cramped = MeshSearch::with_nodes(mesh, dice.roll(0..=8)).unwrap();
        cramped.start_places(mesh, from, to, options.with_algorithm(Algorithm::Shortest)).unwrap();
        assert!(
            [Status::OutOfNodes, if best.is_some() { Status::Found } else { Status::Unreachable }]
                .contains(&cramped.finish(mesh).unwrap())
        );

        let ray = mesh.raycast(from, to.position(), options).unwrap();
        assert_eq!(ray.normal.is_none(), !world.oracle.sees(start, goal.0).is_empty());
        let moved = mesh.move_along(from, to.position(), options).unwrap();
        assert!(
            moved.position().distance(to.position())
                <= ray.end.position().distance(to.position()) + 2e-3
        );
        for place in
            [ray.end, moved, search.random_place(mesh, from, dice.roll(0..=999), options).unwrap()]
        {
            search.start_places(mesh, from, place, options).unwrap();
            assert_eq!(search.finish(mesh), Ok(Status::Found));
        }
    }
}

/// The cost of a path, every leg of which must be a clear line or a link.
fn check_legs(world: &World, start: Site, goal: Site, path: &MeshPath) -> f64 {
    let (oracle, mut sites, mut cost) = (&world.oracle, world.oracle.sees(start, start.0), 0.0);
    assert_eq!(world.spot(path.points()[0]), start.0);
    for (leg, &point) in path.points()[1..].iter().enumerate() {
        if let Some((_, link)) = path.links().iter().find(|link| link.0 == leg) {
            let is_taken = |(way, id): &(&(Site, Site, f64), &LinkId)| {
                *id == link && sites.contains(&way.0) && way.1.0 == world.spot(point)
            };
            let (way, _) = oracle
                .links
                .iter()
                .zip(&world.link_ids)
                .find(is_taken)
                .expect("there is no such link");
            (sites, cost) = (oracle.sees(way.1, way.1.0), cost + way.2);
        } else {
            cost += oracle.distance(sites[0].0, world.spot(point));
            sites = oracle.sees(sites[0], world.spot(point));
            assert!(!sites.is_empty(), "leg {leg} of {path:?} is blocked");
        }
    }
    assert!(sites.contains(&goal));
    cost
}

fn check_nearest(world: &World, costs: &BTreeMap<Site, u128>, end: Point, goal: Point) {
    let gap = |(a, b)| {
        let ([a, b], goal) = (
            [a, b].map(|spot| world.position(spot)).map(|at| [at.x, at.y].map(f64::from)),
            [goal.x, goal.y].map(f64::from),
        );
        let (x, y) = (b[0] - a[0], b[1] - a[1]);
        let share =
            (((goal[0] - a[0]) * x + (goal[1] - a[1]) * y) / (x * x + y * y)).clamp(0.0, 1.0);
        (a[0] + x * share - goal[0]).hypot(a[1] + y * share - goal[1])
    };
    let least = costs
        .keys()
        .flat_map(|site| edges(world.oracle.all[site.1]))
        .map(gap)
        .fold(f64::INFINITY, f64::min);
    assert!(
        (end.distance(goal) - least).abs() < 2e-3,
        "the partial path ends {} away, not {least}",
        end.distance(goal)
    );
}

/// Any faces at all give a mesh or an error. On a mesh, every search ends, and they and the index agree.
pub fn mesh_import(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    if dice.one_in(8) {
        return terraces::check(dice);
    }
    let (step, offset, reach) =
        (dice.pick(&[1.0, 0.3, 0.004, 1e-7, 3e5]), dice.pick(&[0.0, 1e4]), dice.roll(1..=6_i8));
    let roll_point = |dice: &mut Dice<'_>| {
        Point::from(
            [reach, 1, reach].map(|reach| offset + step * f32::from(dice.roll(-reach..=reach))),
        )
    };
    let (mut faces, count) = (Faces::new(), dice.roll(1..=30));
    (0..count).for_each(|_| {
        _ = faces.add_vertex(if dice.one_in(250) {
            Point::new(f32::NAN, 0.0, 0.0)
        } else {
            roll_point(dice)
        })
    });
    for _ in 0..dice.roll(0..=40) {
        let corners: Vec<u32> =
            (0..dice.pick(&[3, 3, 3, 4, 7, 0])).map(|_| dice.roll(0..=count - 1)).collect();
        faces.add_face(corners, dice.roll(0..=1));
    }
    // Whole squares, some of them ramps, make floors above floors.
    for _ in 0..dice.pick(&[0, 60]) {
        let ([x, z], floor, [east, south]) = (
            [(); 2].map(|()| dice.roll(0..=3_i8)),
            dice.roll(-1..=1_i8),
            dice.pick(&[[0, 0], [0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]]),
        );
        let corner = |(across, along): (i8, i8)| {
            [x + across, floor + east * across + south * along, z + along]
                .map(|at| offset + step * f32::from(at))
        };
        faces.add_polygon([(0, 0), (1, 0), (1, 1), (0, 1)].map(corner), 0);
    }
    // Upright squares and triangles between those floors are risers, or walls.
    for _ in 0..dice.pick(&[0, 0, 1, 4]) {
        let ([x, z], floor, [east, south]) = (
            [(); 2].map(|()| dice.roll(0..=3_i8)),
            dice.roll(-1..=0_i8),
            dice.pick(&[[1, 0], [0, 1]]),
        );
        let corner = |(along, up): (i8, i8)| {
            [x + east * along, floor + up, z + south * along]
                .map(|at| offset + step * f32::from(at))
        };
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(corner);
        faces.add_polygon(corners.into_iter().take(dice.roll(3..=4)), 0);
    }
    let import = [
        ImportOptions::default(),
        ImportOptions::default().with_weld(0.0),
        ImportOptions::default().with_weld(1.5 * step),
    ][dice.roll(0..=2)];
    let mut mesh = match NavMesh::from_faces(&faces, import) {
        Ok(mesh) => mesh,
        Err(MeshError::BadPosition(_) | MeshError::HighWall { .. } | MeshError::Obstacle(_)) => {
            return;
        }
        Err(error) => panic!("{error}"),
    };
    mesh.build_index(&IndexOptions::default()).unwrap();
    let (mut search, options) = (
        MeshSearch::new(&mesh).unwrap(),
        Options::default()
            .with_snap(f32::INFINITY)
            .with_snap_height(f32::INFINITY)
            .with_follow_ground(true)
            .with_partial(true),
    );
    for _ in 0..6 {
        let (from, to) = (roll_point(dice), roll_point(dice));
        let [shortest, corridor, indexed] =
            [Algorithm::Shortest, Algorithm::Corridor, Algorithm::Indexed].map(|algorithm| {
                let status =
                    search.run(&mesh, from, to, options.with_algorithm(algorithm)).unwrap();
                (
                    status,
                    search.path(&mesh).ok().filter(|_| status.is_found()).map(|path| path.cost()),
                )
            });
        assert!(
            shortest.0 == corridor.0 && shortest.1 <= corridor.1.map(|cost| cost * 1.000_01),
            "{shortest:?} against {corridor:?}"
        );
        let is_close = |(a, b): (f64, f64)| (a - b).abs() <= 1e-5 * a;
        assert!(
            shortest.0 == indexed.0 && shortest.1.zip(indexed.1).is_none_or(is_close),
            "{shortest:?} against {indexed:?}"
        );
        if let Some(place) = mesh.nearest(from, f32::INFINITY) {
            assert!(mesh.move_along(place, to, options).unwrap().position().is_finite());
        }
    }
}
