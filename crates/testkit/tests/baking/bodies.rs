//! Agents that are wider or taller than the one that a mesh was baked for.

use wendway_navmesh::{MeshSearch, NavMesh, Options, Shape};
use wendway_testkit::scenery::{Scenery, judge};

use crate::{between, with_levels};

/// Whether an agent of this radius and height in metres gets from one side of x = 0 to the other. If so, its body
/// must be able to walk the path.
fn gets_through(level: &Scenery, mesh: &NavMesh, agent: wendway_navmesh::BakeOptions) -> bool {
    let body = level.agent(agent);
    let options = Options::default()
        .with_radius(body.radius)
        .with_height(body.height)
        .with_follow_ground(true);
    let mut search = MeshSearch::new(mesh).unwrap();
    let is_found = search
        .run(mesh, level.at([-6.0, 0.0, 3.0]), level.at([6.0, 0.0, -3.0]), options)
        .unwrap()
        .is_found();
    if is_found {
        let points = search.path(mesh).unwrap().into_points();
        let line: Vec<_> =
            points.into_iter().map(|point| <[f32; 3]>::from(point).map(f64::from)).collect();
        assert_eq!(judge(&level.faces, body).walk(&line), Ok(()));
    }
    is_found
}

#[test]
fn one_mesh_serves_wider_and_taller_agents_in_a_door() {
    with_levels(40, |mut level, agent, rng| {
        let (half, top) =
            (between(rng, 1.3, 3.0) * agent.radius, between(rng, 1.2, 3.0) * agent.height);
        level.floor([-10.0, 10.0], [-8.0, 8.0], [0.0; 2], 0);
        level.block([0.0, 0.0, -8.0], [0.4, 12.0, -half]);
        level.block([0.0, 0.0, half], [0.4, 12.0, 8.0]);
        level.block([0.0, top, -half], [0.4, 12.0, half]);
        let whole = level.bake(agent);
        let corners = [level.at([0.2, 0.0, 0.1]), level.at([-30.0, 0.0, 21.0])];
        for mesh in [whole.with_tile(&whole.tile(corners).unwrap()).unwrap(), whole] {
            for (width, height, is_open) in
                [(1.1, 1.05, true), (0.95, 1.05, false), (1.1, 0.95, false)]
            {
                let body = agent.with_radius(half / width).with_height(top / height);
                assert_eq!(gets_through(&level, &mesh, body), is_open, "{width}, {height}");
            }
        }
    });
}

#[test]
fn a_hanging_obstacle_blocks_those_that_it_leaves_too_little_headroom() {
    with_levels(10, |mut level, agent, _| {
        level.floor([-10.0, 10.0], [-8.0, 8.0], [0.0; 2], 0);
        let mut mesh = level.bake(agent);
        let (middle, scale) = (level.at([0.0, 1.5 * agent.height + 0.5, 0.0]), level.scale);
        mesh.add_obstacle(&Shape::cylinder(middle, 5.0 * scale, scale)).unwrap();
        let is_free = |height: f32| {
            mesh.locate(
                level.at([0.0; 3]),
                Options::default().with_height(height * agent.height * scale),
            )
            .is_ok()
        };
        assert_eq!([0.0, 1.4, 1.6].map(is_free), [true, true, false]);
    });
}
