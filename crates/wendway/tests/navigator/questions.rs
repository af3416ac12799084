//! Random positions, fleeing, sliding and danger, in scenes whose answers are plain. The property tests hold them to oracles.

use std::collections::BTreeMap;

use wendway::*;

use crate::common::*;

/// Counts random positions by the square of side 1 that they are in, and holds the counts to Pearson's test of evenness.
#[track_caller]
fn assert_even(
    navigator: &mut Navigator,
    map: MapId,
    distance: f32,
    options: &PathOptions,
    areas: impl Fn([f32; 2]) -> f64,
) {
    const PICKS: u64 = 6000;
    let squares =
        (0..144_u8).map(|at| ([at % 12, at / 12], areas([at % 12, at / 12].map(f32::from))));
    let mut counts: BTreeMap<_, _> = squares.map(|(square, area)| (square, (area, 0.0))).collect();
    for seed in 0..PICKS {
        let at =
            navigator.random_position(map, [0.5, 0.5], distance, seed, options).unwrap().unwrap();
        counts.get_mut(&[at.x as u8, at.y as u8]).unwrap().1 += 1.0;
    }
    let (each, mut squared_error, mut freedom) =
        (PICKS as f64 / counts.values().map(|it| it.0).sum::<f64>(), 0.0, -1.0);
    for (square, (area, count)) in counts {
        assert!(area > 0.0 || count == 0.0, "{square:?} is out of reach");
        if area * each > 5.0 {
            (squared_error, freedom) =
                (squared_error + (count - area * each).powi(2) / (area * each), freedom + 1.0);
        }
    }
    assert!(
        freedom > 3.0 && squared_error < freedom + 4.0 * f64::sqrt(2.0 * freedom),
        "{squared_error} for {freedom}"
    );
}

#[test]
fn random_positions_are_even_over_the_cells_that_can_be_reached() {
    let (mut navigator, map) = holding(plain(12));
    navigator.fill_open(map, (3, 0), (3, 11), false).unwrap();
    let (anywhere, one) = (PathOptions::default(), |is_in: bool| f64::from(u8::from(is_in)));
    assert_even(&mut navigator, map, f32::INFINITY, &anywhere, |[x, _]| one(x < 3.0));
    assert_even(&mut navigator, map, 5.0, &anywhere, |[x, y]| one(x < 3.0 && x.hypot(y) <= 5.0));
    let near = anywhere.with_cost_limit(4.5);
    assert_even(&mut navigator, map, f32::INFINITY, &near, |[x, y]| {
        one(x < 3.0 && x.max(y) + 0.4142 * x.min(y) <= 4.5)
    });
}

#[test]
fn random_positions_are_even_by_area_on_a_mesh() {
    let (mut navigator, map) = holding(rectangles(&[
        [0.0, 0.0, 0.25, 6.0],
        [0.25, 0.0, 1.5, 6.0],
        [1.5, 0.0, 8.0, 6.0],
        [0.0, 7.0, 12.0, 12.0],
    ]));
    let area_within = |reach: f32| {
        move |[x, y]: [f32; 2]| {
            let points = (0..2500_u16).map(|at| {
                [x + (f32::from(at % 50) + 0.5) / 50.0, y + (f32::from(at / 50) + 0.5) / 50.0]
            });
            points.filter(|&[x, y]| x < 8.0 && y < 6.0 && (x - 0.5).hypot(y - 0.5) <= reach).count()
                as f64
        }
    };
    assert_even(&mut navigator, map, f32::INFINITY, &PathOptions::default(), area_within(99.0));
    assert_even(&mut navigator, map, 4.2, &PathOptions::default(), area_within(4.2));
    assert_even(
        &mut navigator,
        map,
        f32::INFINITY,
        &PathOptions::default().with_cost_limit(4.2),
        area_within(4.2),
    );
}

#[test]
fn a_flight_passes_a_dead_end_for_the_way_that_goes_on() {
    let corridors =
        [[0.0, 0.0, 3.0, 1.0], [3.0, 0.0, 4.0, 1.0], [4.0, 0.0, 8.0, 1.0], [3.0, 1.0, 4.0, 12.0]];
    let rows = "......../".to_owned() + &["###.####"; 11].join("/");
    for (mut navigator, map) in [holding(rectangles(&corridors)), grid(&rows)] {
        let flee = PathOptions::default().with_aim(Aim::Flee).with_cost_limit(7.0);
        let path = navigator.find_path(map, [2.5, 0.5], [0.5, 0.5], &flee).unwrap();
        assert!(path.points.last().unwrap().y > 6.0, "{path:?}");
        let cornered = navigator.find_path(map, [7.5, 0.5], [5.5, 0.5], &flee).unwrap();
        assert!(
            cornered.is_found() && cornered.points.iter().all(|point| point.x >= 7.5),
            "{cornered:?}"
        );
    }
}

/// A ring of corridors round a block, and off it a longer one that leads nowhere.
fn ring_and_dead_end() -> [(Navigator, MapId); 3] {
    let rows =
        [".".repeat(30)].into_iter().chain((0..7).map(|_| format!(".#######.{}", "#".repeat(21))));
    let rows: Vec<_> = rows.chain([".".repeat(9) + &"#".repeat(21)]).collect();
    let open = (0..9).flat_map(|y| (0..30).map(move |x| [x, y]));
    let open: Vec<_> = open.filter(|&[x, y]| rows[y].as_bytes()[x] == b'.').collect();
    let squares: Vec<_> =
        open.iter().map(|&[x, y]| [x, y, x + 1, y + 1].map(|at| at as f32)).collect();

    let (mut navigator, map) = holding(Map::waypoints());
    let corners = [[0.5, 0.5], [2.5, 0.5], [8.5, 0.5], [8.5, 8.5], [0.5, 8.5], [29.5, 0.5]];
    let nodes = corners.map(|at| navigator.add_waypoint(map, at).unwrap());
    for [a, b] in [[0, 1], [1, 2], [2, 3], [3, 4], [4, 0], [2, 5]] {
        navigator.connect(map, nodes[a], nodes[b]).unwrap();
    }
    [holding(rectangles(&squares)), grid(&rows.join("/")), (navigator, map)]
}

#[test]
fn a_flight_with_no_limit_takes_a_loop_before_a_longer_dead_end() {
    for (mut navigator, map) in ring_and_dead_end() {
        let flee = PathOptions::default().with_aim(Aim::Flee);
        let path = navigator.find_path(map, [2.5, 0.5], [0.5, 0.5], &flee).unwrap();
        assert!(path.points.last().unwrap().distance([8.5, 8.5].into()) < 1.0, "{path:?}");
    }
}

#[test]
fn a_fugitive_on_a_loop_is_never_caught() {
    for (mut navigator, map) in ring_and_dead_end().into_iter().take(2) {
        let [thief, guard] = [([4.5, 0.5], 4.0), ([0.5, 0.5], 3.0)].map(|(at, speed)| {
            navigator.add_agent(map, at, &AgentOptions::default().with_speed(speed)).unwrap()
        });
        let flee = PathOptions::default().with_aim(Aim::Flee);
        for frame in 0..900 {
            let [own, other] = [thief, guard].map(|it| navigator.agent(it).unwrap().position);
            assert!(own.distance(other) > 1.0, "caught at {own} in frame {frame}");
            navigator.chase(guard, own).unwrap();
            if frame % 8 == 0 {
                let path = navigator.find_path(map, own, other, &flee).unwrap();
                navigator.set_destination(thief, *path.points.last().unwrap()).unwrap();
            }
            navigator.update(1.0 / 30.0).unwrap();
        }
    }
}

#[test]
fn the_middle_between_two_threats_is_no_loop() {
    let corridors =
        [[0.0, 0.0, 6.0, 1.0], [6.0, 0.0, 7.0, 1.0], [7.0, 0.0, 13.0, 1.0], [6.0, 1.0, 7.0, 6.0]];
    let rows = "............./".to_owned() + &["######.######"; 5].join("/");
    for (mut navigator, map) in [holding(rectangles(&corridors)), grid(&rows)] {
        let threats = [[0.5, 0.5].into(), [12.5, 0.5].into()];
        let flee = PathOptions::default().with_aim(Aim::Flee);
        let path = navigator.find_path_to_any(map, [6.5, 0.5], &threats, &flee).unwrap();
        assert!(path.points.last().unwrap().y > 5.0, "{path:?}");
    }
}

#[test]
fn a_large_map_with_a_one_way_link_is_labelled_a_slice_at_a_time() {
    let (mut navigator, map) = holding(plain(300));
    (0..300).for_each(|y| navigator.set_open(map, (150, y), false).unwrap());
    let (left, right) = ([0.5, 299.5], [299.5, 299.5]);
    navigator.set_link(map, [149.5, 0.5], [151.5, 0.5], 2.0).unwrap();
    let options = PathOptions::default();
    for _ in 0..5 {
        assert_eq!(navigator.is_connected(map, left, right, &options), Ok(true));
        assert_eq!(navigator.is_connected(map, right, left, &options), Ok(false));
    }
}

#[test]
fn a_flight_never_leads_towards_a_distant_threat() {
    for (mut navigator, map) in
        [holding(rectangles(&[[0.0, 0.0, 60.0, 1.0]])), grid(&".".repeat(60))]
    {
        for threat in [12.5, 20.5, 59.5] {
            let flee = PathOptions::default().with_aim(Aim::Flee).with_cost_limit(5.0);
            let path = navigator.find_path(map, [2.5, 0.5], [threat, 0.5], &flee).unwrap();
            assert!(path.points.last().unwrap().x <= 0.5, "{path:?}");
        }
    }
}

#[test]
fn the_work_of_hiding_follows_the_ground_that_is_searched() {
    let work = |map: Map, from: [f32; 2], watcher: [f32; 2]| {
        let (mut navigator, map) = holding(map);
        navigator.set_settings(Settings::default().with_budget(100_000_000)).unwrap();
        let request = navigator
            .request_path(map, from, watcher, &PathOptions::default().with_aim(Aim::Hide))
            .unwrap();
        navigator.update(FRAME).unwrap();
        assert!(navigator.poll(request).unwrap().is_some());
        navigator.workload().work
    };
    let [small, large] = [100, 300].map(|side| work(plain(side), [0.5, 0.5], [9.5, 9.5]));
    assert!(large < 10 * small, "{small}, {large}");

    let [short, long] = [10, 300].map(|length| {
        let tiles = (0..length)
            .map(|at| [at as f32, 0.0, at as f32 + 1.0, 1.0])
            .chain([[2.0, 1.0, 3.0, 5.0]]);
        work(rectangles(&tiles.collect::<Vec<_>>()), [2.5, 0.5], [0.5, 0.5])
    });
    assert!(0 < long && long < 2 * short, "{short}, {long}");
}

#[test]
fn a_watcher_in_an_obstacle_or_a_hole_is_refused() {
    let (mut navigator, map) = rings().pop().unwrap();
    navigator.add_obstacle(map, &Shape::cylinder([2.5, 2.5, 0.0], 0.3, 1.0)).unwrap();
    for watcher in [[1.5, 1.5], [2.5, 2.5]] {
        let outcome = navigator.find_path(
            map,
            [0.5, 0.5],
            watcher,
            &PathOptions::default().with_aim(Aim::Hide),
        );
        assert!(outcome.unwrap_err().to_string().starts_with("nothing can be seen from"));
    }
}

#[test]
fn a_weighted_path_takes_a_link_that_saves_a_little() {
    let mut faces = Faces::new();
    faces.add_polygon([[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]], 0);
    faces.add_polygon([[0.0, 4.0], [4.0, 4.0], [4.0, 8.0], [0.0, 8.0]], 1);
    let (mut navigator, map) =
        holding(Map::mesh(&faces, ImportOptions::default().with_space(Space::Flat)).unwrap());
    navigator
        .add_link(map, [2.0, 0.5], [2.0, 2.0], &LinkOptions::default().with_cost(0.5))
        .unwrap();
    let muddy = PathOptions::default().with_weights(Weights::new().with(1, 3.0).unwrap());
    let cost = navigator.path_cost(map, [2.0, 0.5], [2.0, 5.0], &muddy).unwrap().unwrap();
    assert!((cost - 5.5).abs() < 1e-3, "{cost}");
}

#[test]
fn a_move_slides_along_a_wall() {
    for (navigator, map) in
        [holding(rectangles(&[[0.0, 0.0, 6.0, 2.0]])), grid("....../....../######")]
    {
        let (map, options) = (navigator.map(map).unwrap(), PathOptions::default());
        let end = map.slide([0.5, 1.5], [3.5, 4.5], &options).unwrap();
        assert!(end.distance([3.5, 2.0].into()) < 0.02, "{end}");
        let wall = map.nearest_wall([3.0, 1.25], 5.0, &options).unwrap().unwrap();
        assert_near(wall.position, [3.0, 2.0]);
        assert_near(wall.normal, [0.0, -1.0]);
    }
}

#[test]
fn danger_is_heeded_by_agents_and_indexed_maps_and_is_stored() {
    let (mut navigator, map) = holding(plain(9));
    navigator.build_index(map, &IndexOptions::default()).unwrap();
    navigator.set_danger(map, (4, 0), (4, 6), &[50.0; 7]).unwrap();
    let stored = Map::read(&navigator.map(map).unwrap().write(), &ReadOptions::default()).unwrap();
    assert_eq!((stored.danger((4, 6)), stored.danger((4, 7))), (Ok(50.0), Ok(0.0)));
    let agent = send(&mut navigator, map, [0.5, 0.5], [8.5, 0.5], &AgentOptions::default());
    assert!(walk(&mut navigator, agent).0.iter().any(|agent| agent.position.y > 7.0));

    let mut algorithm = |caution| {
        navigator
            .find_node_path(map, (0, 0), (8, 0), &PathOptions::default().with_caution(caution))
            .unwrap()
            .algorithm
    };
    assert!(
        algorithm(0.0) == Algorithm::Indexed
            && ![Algorithm::Indexed, Algorithm::JumpPoints].contains(&algorithm(1.0))
    );
    for danger in [f32::NAN, -1.0, 2e6] {
        assert_refused(navigator.set_danger(map, (0, 0), (0, 0), &[danger]), ErrorKind::BadValue);
    }
    navigator.set_danger(map, (4, 0), (4, 6), &[0.0; 7]).unwrap();
    assert_eq!(
        navigator.find_node_path(map, (0, 0), (8, 0), &PathOptions::default()).unwrap().algorithm,
        Algorithm::Indexed
    );
}

#[test]
fn an_agent_that_is_given_a_new_path_every_few_frames_keeps_its_speed() {
    let (mut waypoints, line) = holding(Map::waypoints());
    let nodes: Vec<_> =
        (0..30).map(|at| waypoints.add_waypoint(line, [at as f32 + 0.5; 2]).unwrap()).collect();
    nodes.windows(2).for_each(|pair| waypoints.connect(line, pair[0], pair[1]).unwrap());
    let open = Map::square(30, 30, Rules::EIGHT_WAY)
        .unwrap()
        .with_placement(Placement::flat([0.0, 0.0], 1.0));
    for (mut navigator, map) in [holding(open.unwrap()), (waypoints, line)] {
        let agent =
            navigator.add_agent(map, [0.5, 0.5], &AgentOptions::default().with_speed(4.0)).unwrap();
        for frame in 0..100 {
            if frame % 3 == 0 {
                let here = navigator.agent(agent).unwrap().position;
                let path =
                    navigator.find_path(map, here, [29.5, 29.5], &PathOptions::default()).unwrap();
                navigator.set_path(agent, &path.points).unwrap();
            }
            navigator.update(0.05).unwrap();
        }
        let gone = navigator.agent(agent).unwrap().position.distance([0.5, 0.5].into());
        assert!(gone > 19.5, "{gone}");
    }
}

#[test]
fn a_flight_that_grazes_a_corner_can_be_given_to_an_agent() {
    let squares = (0..400).map(|at| [at % 20, at / 20]).filter(|[x, y]| x % 6 > 1 || y % 5 > 1);
    let squares: Vec<_> = squares.map(|[x, y]| [x, y, x + 1, y + 1].map(|at| at as f32)).collect();
    let (mut navigator, map) = holding(rectangles(&squares));
    let options = PathOptions::default();
    for seed in 0..300 {
        let mut anywhere =
            |seed| navigator.random_position(map, [3.5, 3.5], f32::INFINITY, seed, &options);
        let [from, threat] = [2 * seed, 2 * seed + 1].map(|seed| anywhere(seed).unwrap().unwrap());
        let flee = options.clone().with_aim(Aim::Flee).with_cost_limit(6.0);
        let path = navigator.find_path(map, from, threat, &flee).unwrap();
        let agent = navigator.add_agent(map, from, &AgentOptions::default()).unwrap();
        assert_eq!(navigator.set_path(agent, &path.points), Ok(()), "{seed}");
    }
}

#[test]
fn cover_on_a_mesh_that_was_made_for_a_radius_is_behind_the_real_wall() {
    // Each pillar has its tips at (6, 9.5) and (6, 10.5), whose angles are 90°, 81°, 45° and 22°.
    let square = vec![[6.0, 9.5], [7.0, 9.5], [7.0, 10.5], [6.0, 10.5]];
    let diamond = |half: f32| vec![[6.0, 9.5], [6.0 + half, 10.0], [6.0, 10.5], [6.0 - half, 10.0]];
    let outlined = [square, diamond(0.43), diamond(0.21), diamond(0.1)].map(|pillar| {
        let mut outlines = Outlines::new();
        outlines.add_floor([[0.0, -20.0], [100.0, -20.0], [100.0, 40.0], [0.0, 40.0]]);
        outlines.add_obstacle(pillar);
        Map::from_outlines(&outlines, 0.4, Space::Flat).unwrap()
    });
    // Another baker may mitre those tips, however sharp they are.
    let mitred = [0.43_f32, 0.21, 0.1, 0.05].map(|half| {
        let (growth, mut faces) = (1.0 + 0.4 * half.hypot(0.5) / (0.5 * half), Faces::new());
        for (x, y) in [(0.0, -20.0), (100.0, -20.0), (100.0, 40.0), (0.0, 40.0)] {
            let side = 6.0 + (growth * half).copysign(x - 6.0);
            let tip = 10.0 + (growth * 0.5).copysign(y - 10.0);
            faces.add_polygon([[side, 10.0], [x, 10.0], [x, y], [6.0, y], [6.0, tip]], 0);
        }
        let import = ImportOptions::default().with_space(Space::Flat).with_radius(0.4);
        Map::mesh(&faces, import).unwrap()
    });
    for mesh in outlined.into_iter().chain(mitred) {
        let (mut navigator, map) = holding(mesh);
        let hide = PathOptions::default().with_aim(Aim::Hide);
        for from in (0..18).map(|at| [10.0 + 17.0 * (at / 3) as f32, [-15.0, 15.0, 39.0][at % 3]]) {
            let path = navigator.find_path(map, from, [3.0, 10.0], &hide).unwrap();
            let end = *path.points.last().unwrap();
            // The shadow widens by a sixth on each side.
            let depth = (end.x - 3.0) / 6.0 - (end.y - 10.0).abs();
            assert!(end.x > 6.0 && depth >= 0.4, "from {from:?} to {end}, {depth} in the shade");
        }
    }
}
