//! Paths, ranges, fields and sight, and the errors for misuse.

use crate::common::*;
use wendway::*;

const _: fn() = || {
    fn is_shareable<T: Clone + Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {
    }
    is_shareable::<Map>();
    is_shareable::<Navigator>();
};

#[test]
fn the_same_calls_work_on_every_kind_of_map() {
    let (plain, partial) = (PathOptions::default(), PathOptions::default().with_partial(true));
    let (start, goal, near): (Point, Point, Point) =
        ([0.5, 0.5].into(), [2.5, 2.5].into(), [2.5, 0.5].into());
    for ((mut navigator, map), length) in
        rings().into_iter().zip([4.0, 3.0, 4.0, 4.0, 10.0_f64.sqrt()])
    {
        let path = navigator.find_path(map, start, goal, &plain).unwrap();
        assert!(
            (path.length - length).abs() < 1e-3 && (path.cost - length).abs() < 1e-3,
            "{path:?}"
        );
        let [from, to] = [start, goal].map(|at| navigator.map(map).unwrap().node_at(at).unwrap());
        let nodes = navigator.find_node_path(map, from, to, &plain).unwrap().nodes;
        assert_eq!([nodes[0], nodes[nodes.len() - 1]], [from, to]);
        let end =
            navigator.find_path_to_any(map, start, &[goal, near], &plain).unwrap().nodes.pop();
        assert_eq!(end, navigator.map(map).unwrap().node_at(near).ok());

        navigator.set_link(map, start, goal, 0.5).unwrap();
        assert!((navigator.find_path(map, start, goal, &plain).unwrap().cost - 0.5).abs() < 1e-3);
        assert!(
            (navigator.find_path(map, goal, start, &plain).unwrap().cost - length).abs() < 1e-3
        );
        navigator.remove_link(map, start, goal).unwrap();
        assert_eq!(navigator.find_path(map, start, goal, &plain).unwrap().points, path.points);

        navigator.set_open(map, to, false).unwrap();
        assert_eq!(navigator.map(map).unwrap().is_open(to), Ok(false));
        let path = navigator.find_node_path(map, from, to, &plain).unwrap();
        assert_eq!((path.status, path.points.len()), (PathStatus::Unreachable, 0));
        assert_eq!(
            navigator.find_node_path(map, from, to, &partial).unwrap().status,
            PathStatus::Partial
        );
    }
}

#[test]
fn nan_and_places_off_the_map_are_errors() {
    let (options, here, nan, far) =
        (PathOptions::default(), [0.5, 0.5], [f32::NAN, 0.5], [99.0, 0.5]);
    for (mut navigator, map) in rings() {
        let agent = navigator.add_agent(map, here, &AgentOptions::default()).unwrap();
        let hash = navigator.state_hash();
        for (bad, kind) in [(nan, ErrorKind::BadValue), (far, ErrorKind::OffMap)] {
            assert_refused(navigator.find_path(map, here, bad, &options), kind);
            assert_refused(navigator.find_path(map, bad, here, &options), kind);
            assert_refused(navigator.request_path(map, here, bad, &options), kind);
            assert_refused(navigator.add_agent(map, bad, &AgentOptions::default()), kind);
            assert_refused(navigator.set_destination(agent, bad), kind);
            assert_refused(navigator.teleport(agent, bad), kind);
            assert_refused(navigator.set_link(map, here, bad, 1.0), kind);
        }
        let absent =
            [Node::Cell(9, 0), Node::Voxel(9, 0, 0), Node::Waypoint(99), Node::Polygon(99)];
        let kinds = absent.map(|node| navigator.set_open(map, node, true).unwrap_err().kind());
        assert_eq!(kinds.iter().filter(|&&kind| kind == ErrorKind::OffMap).count(), 1, "{kinds:?}");
        assert_refused(navigator.update(f32::NAN), ErrorKind::BadValue);
        assert_refused(navigator.set_position(agent, nan), ErrorKind::BadValue);
        assert_refused(
            navigator.find_path(map, here, here, &options.clone().with_snap(f32::NAN)),
            ErrorKind::BadValue,
        );
        let setters = [
            AgentOptions::with_speed,
            AgentOptions::with_acceleration,
            AgentOptions::with_radius,
            AgentOptions::with_stopping_distance,
            AgentOptions::with_turn_rate,
        ];
        for (set, value) in setters.into_iter().flat_map(|set| [(set, f32::NAN), (set, -1.0)]) {
            assert_refused(
                navigator.set_agent_options(agent, &set(AgentOptions::default(), value)),
                ErrorKind::BadValue,
            );
        }
        assert_eq!(navigator.state_hash(), hash);
    }
}

#[test]
fn stale_and_foreign_handles_are_errors() {
    let ((mut navigator, map), (mut other, other_map)) = (grid("..."), grid("..."));
    let [agent, foreign] =
        [(&mut navigator, map), (&mut other, other_map)].map(|(navigator, map)| {
            navigator.add_agent(map, [0.5, 0.5], &AgentOptions::default()).unwrap()
        });
    assert_eq!(navigator.state_hash(), other.state_hash());
    assert_eq!(
        navigator.clone().agent(AgentId::from_bits(agent.to_bits())),
        navigator.agent(agent)
    );
    navigator.remove_agent(agent).unwrap();
    let successor = navigator.add_agent(map, [0.5, 0.5], &AgentOptions::default()).unwrap();
    for handle in [
        agent,
        foreign,
        AgentId::from_bits(map.to_bits()),
        AgentId::from_bits(0),
        AgentId::from_bits(u64::MAX),
    ] {
        assert_refused(navigator.stop(handle), ErrorKind::StaleHandle);
    }
    assert_refused(navigator.map(other_map), ErrorKind::StaleHandle);
    navigator.remove_map(map).unwrap();
    assert_refused(navigator.agent(successor), ErrorKind::StaleHandle);
}

#[test]
fn an_algorithm_can_be_pinned_where_it_suits() {
    use Algorithm::*;
    let suited: [&[_]; _] =
        [&[AStar, JumpPoints], &[AStar], &[AStar], &[AStar], &[Shortest, Corridor]];
    for ((mut navigator, map), suited) in rings().into_iter().zip(suited) {
        for algorithm in [AStar, JumpPoints, Shortest, Corridor] {
            let path = navigator.find_path(
                map,
                [0.5, 0.5],
                [2.5, 2.5],
                &PathOptions::default().with_algorithm(algorithm),
            );
            let expected = if suited.contains(&algorithm) {
                Ok(algorithm)
            } else {
                Err(ErrorKind::Unsupported)
            };
            assert_eq!(path.map(|path| path.algorithm).map_err(|error| error.kind()), expected);
        }
    }
}

#[test]
fn terrain_sizes_overrides_and_thin_walls_reach_the_search() {
    let (mut navigator, map) = holding(Map::square(5, 3, Rules::FOUR_WAY).unwrap());
    let cost = |navigator: &mut Navigator, options| {
        navigator.find_node_path(map, (0, 0), (3, 0), &options).unwrap().cost
    };
    let plain = PathOptions::default;
    navigator.set_kind(map, (1, 0), 1).unwrap();
    assert_eq!(
        cost(&mut navigator, plain().with_weights(Weights::new().with(1, 2.5).unwrap())),
        4.5
    );
    assert_eq!(
        cost(&mut navigator, plain().with_overrides(&[((2, 0).into(), Override::Blocked)])),
        5.0
    );
    assert_eq!(cost(&mut navigator, plain().with_band(2.0, 2.0)), 1.0);
    navigator.set_passage(map, (1, 0), (2, 0), Passage::Wall).unwrap();
    assert_eq!([1, 2].map(|size| cost(&mut navigator, plain().with_size(size))), [5.0; 2]);
    navigator.set_open_cells(map, (2, 1), (2, 2), &[true, false]).unwrap();
    assert!(
        !navigator.find_node_path(map, (0, 0), (3, 0), &plain().with_size(2)).unwrap().is_found()
    );
    navigator.set_ground_height(map, (4, 2), 1.5).unwrap();
    let map = navigator.map(map).unwrap();
    assert_eq!(
        (map.kind((1, 0)), map.ground_height((4, 2)), map.passage((2, 0), (1, 0))),
        (Ok(1), Ok(1.5), Ok(Passage::Wall))
    );
    assert_near(map.position_of((4, 2)).unwrap(), [4.5, 1.5, 2.5]);
}

#[test]
fn ranges_fields_and_explored_nodes_follow_edits() {
    let (mut navigator, map) = grid("..../.##./....");
    let mut range = navigator
        .movement_range(map, (0, 0), &PathOptions::default().with_cost_limit(1.0))
        .unwrap();
    range.sort_by_key(|reached| reached.0);
    assert_eq!(range, [((0, 0).into(), 0.0), ((0, 1).into(), 1.0), ((1, 0).into(), 1.0)]);

    let field = navigator.add_flow_field(map, &[(3, 0).into()], &PathOptions::default()).unwrap();
    assert_eq!(
        (navigator.flow_cost(field, (0, 0)), navigator.flow_next(field, (0, 0))),
        (Ok(Some(3.0)), Ok(Some((1, 0).into())))
    );
    navigator.set_open(map, (1, 0), false).unwrap();
    let mut costs = [0.0; 12];
    navigator.copy_flow_costs(field, &mut costs).unwrap();
    assert_eq!(costs[..4], [7.0, f32::INFINITY, 1.0, 0.0]);

    assert_refused(navigator.explored(map), ErrorKind::BadValue);
    navigator
        .find_node_path(
            map,
            (0, 0),
            (0, 2),
            &PathOptions::default().with_algorithm(Algorithm::AStar),
        )
        .unwrap();
    let explored = navigator.explored(map).unwrap();
    assert_eq!(
        explored.iter().map(|node| (node.cost, node.estimate)).collect::<Vec<_>>(),
        [(0.0, 2.0), (1.0, 1.0), (2.0, 0.0)]
    );
}

#[test]
fn sight_and_nearest_work_on_grids_and_meshes() {
    for ((navigator, map), stop) in rings().into_iter().step_by(2).zip([1.5, 1.5, 1.0]) {
        let map = navigator.map(map).unwrap();
        assert_eq!(map.raycast([0.5, 0.5], [2.5, 0.5], &Sight::new()), Ok(None));
        assert_near(
            map.raycast([0.5, 1.5], [2.5, 1.5], &Sight::new()).unwrap().unwrap().position,
            [stop, 1.5],
        );
        assert_eq!(map.nearest([1.3, 1.5], 0.1, &PathOptions::default()), Ok(None));
        assert_near(
            map.nearest([1.3, 1.5], 1.0, &PathOptions::default()).unwrap().unwrap(),
            [if stop == 1.0 { 1.0 } else { 0.5 }, 1.5],
        );
    }
}

#[test]
fn a_batch_answers_as_single_queries_do() {
    let place = |number: i32| {
        Point::new((number * 7 % 17) as f32 / 5.0, (number * 5 % 13) as f32 / 5.0, 0.0)
    };
    let queries: Vec<_> = (0..500).map(|number| (place(number), place(number / 3 + 1))).collect();
    for (mut navigator, map) in rings() {
        let options = PathOptions::default();
        let singly: Vec<_> = queries
            .iter()
            .map(|&(from, to)| navigator.find_path(map, from, to, &options))
            .collect();
        assert!(singly.iter().any(|path| path.as_ref().is_ok_and(Path::is_found)));
        assert_eq!(navigator.find_paths(map, &queries, &options).unwrap(), singly);
    }
}

#[test]
fn both_ends_of_a_ray_belong_to_the_floor_beneath_them() {
    let mut faces = Faces::new();
    for y in [0.0, 2.5, 10.0] {
        faces.add_polygon([[0.0, y, 0.0], [4.0, y, 0.0], [4.0, y, 4.0], [0.0, y, 4.0]], 0);
    }
    let map = Map::mesh(&faces, ImportOptions::default()).unwrap();
    let heights = [(0.0, 0), (1.7, 0), (2.4, 1), (2.5, 1), (4.2, 1), (7.0, 1), (11.7, 2)];
    for ((from, one), (to, other)) in heights.iter().flat_map(|&one| heights.map(|to| (one, to))) {
        let hit = map.raycast([1.0, from, 1.0], [3.0, to, 3.0], &Sight::default()).unwrap();
        assert_eq!(hit.is_none(), one == other, "from {from} to {to}");
    }
}

#[test]
#[cfg(feature = "bake")]
fn a_ray_from_eye_level_on_a_slope_starts_at_the_feet() {
    let mut faces = Faces::new();
    for (x, z) in [0.0, 3.0, 6.0].into_iter().flat_map(|x| [0.0, 3.0, 6.0].map(|z| (x, z))) {
        let corners = [(x, z), (x, z + 3.0), (x + 3.0, z + 3.0), (x + 3.0, z)];
        if (x, z) != (3.0, 3.0) {
            faces.add_polygon(corners.map(|(x, z)| [x, 0.1 * x, z]), 0);
        }
    }
    let map = Map::bake(&faces, BakeOptions::default().with_radius(0.5), drop).unwrap();
    let spots = [1.9, 2.3, 6.7, 7.1].into_iter().flat_map(|x| [1.9, 2.3, 6.7].map(|z| (x, z)));
    for (from, to) in spots.clone().flat_map(|from| spots.clone().map(move |to| (from, to))) {
        let [feet, eyes] = [0.0, 1.7].map(|height| {
            let [from, to] = [from, to].map(|(x, z)| [x, 0.1 * x + height, z]);
            map.raycast(from, to, &Sight::default()).unwrap()
        });
        assert_eq!(feet, eyes, "from {from:?} to {to:?}");
    }
}
