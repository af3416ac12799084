//! A query's radius on grids. The test kit's `grid_clearance` measures paths against the walls.

use wendway::{AgentOptions, Aim, ErrorKind, Hex, Map, Node, PathOptions, Rules};

use crate::common::{assert_refused, grid, holding};

fn radius(radius: f32) -> PathOptions {
    PathOptions::default().with_radius(radius)
}

#[test]
fn a_smoothed_path_bends_only_where_its_radius_would_touch_a_wall() {
    let (mut navigator, map) = grid("......./......./...#...");
    // The straight line passes 0.32 from the wall's nearest corner.
    let (from, to) = ([0.5, 2.5], [6.5, 0.5]);
    for link_cost in [None, Some(50.0)] {
        // With a link the grid is no longer plain, and corners are tested one by one.
        link_cost.inspect(|&cost| navigator.set_link(map, to, from, cost).unwrap());
        let mut is_straight = |size| {
            navigator
                .find_path(map, from, to, &radius(size).with_smooth(true))
                .unwrap()
                .points
                .len()
                == 2
        };
        assert_eq!([0.0, 0.3, 0.33, 0.5].map(&mut is_straight), [true, true, false, false]);
    }
}

#[test]
fn fields_and_aims_take_as_many_cells_as_cover_the_radius() {
    let (mut navigator, map) = grid("...#..../......../...#..../...#..../......../........");
    let (from, to) = ([1.0, 1.0], [7.0, 1.0]);
    let [by_radius, by_size, by_point] =
        [radius(0.6), PathOptions::default().with_size(2), radius(0.0)].map(|options| {
            let field = navigator.add_flow_field_at(map, &[(to.into(), 0.0)], &options).unwrap();
            let aimed = [Aim::Flee, Aim::Hide, Aim::See].map(|aim| {
                let options = options.clone().with_aim(aim).with_cost_limit(9.0);
                navigator.find_path(map, from, to, &options).unwrap().points
            });
            (navigator.flow_at(field, from).unwrap().unwrap(), aimed)
        });
    assert_eq!(by_radius, by_size);
    assert!(by_radius.0.cost > by_point.0.cost + 2.0);
}

#[test]
fn a_radius_is_refused_where_it_cannot_be_kept() {
    let (mut navigator, map) = holding(Map::square(9, 9, Rules::EIGHT_WAY).unwrap());
    for bad in [-1.0, f32::NAN, f32::INFINITY, 129.0] {
        assert_refused(
            navigator.find_node_path(map, (0, 0), (1, 1), &radius(bad)),
            ErrorKind::BadValue,
        );
    }
    let (square, at, half) = (navigator.map(map).unwrap(), [4.5, 0.0, 4.5], radius(0.5));
    assert_refused(square.nearest(at, 1.0, &half), ErrorKind::Unsupported);
    assert_refused(square.nearest_wall(at, 1.0, &half), ErrorKind::Unsupported);
    assert_refused(square.slide(at, at, &half), ErrorKind::Unsupported);
    let agent = AgentOptions::default().with_path(half.clone());
    assert_refused(navigator.add_agent(map, at, &agent), ErrorKind::Unsupported);
    navigator.add_agent(map, at, &agent.with_radius(0.5)).unwrap();

    let hexes = navigator.add_map(Map::hex(4, 4, Hex::PointyOdd).unwrap()).unwrap();
    assert!(navigator.find_node_path(hexes, (0, 0), (3, 3), &half).unwrap().is_found());
    assert_refused(
        navigator.find_node_path(hexes, (0, 0), (3, 3), &radius(0.6)),
        ErrorKind::Unsupported,
    );
    let roads = navigator.add_map(Map::waypoints()).unwrap();
    let only: Node = navigator.add_waypoint(roads, at).unwrap();
    assert_refused(navigator.find_node_path(roads, only, only, &half), ErrorKind::Unsupported);
}
