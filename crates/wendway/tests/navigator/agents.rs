//! How agents move, and what edits and orders do to them.

use crate::common::*;
use wendway::*;

const CORRIDOR: &str = "....................";

#[test]
fn an_agent_ends_exactly_where_it_was_sent_on_every_kind_of_map() {
    for (mut navigator, map) in rings() {
        let agent = send(&mut navigator, map, [0.5, 0.5], [2.6, 2.4], &AgentOptions::default());
        let (trail, events) = walk(&mut navigator, agent);
        let is_graph = navigator.map(map).unwrap().map_kind() == MapKind::Waypoints;
        assert_near(
            trail[trail.len() - 1].position,
            if is_graph { [2.5, 2.5] } else { [2.6, 2.4] },
        );
        assert_eq!(events, [EventKind::Arrived]);
        navigator.set_destination(agent, [2.6, 2.4]).unwrap();
        assert_eq!(tick(&mut navigator, FRAME), []);
    }
}

#[test]
fn acceleration_limits_both_starting_and_stopping() {
    let (mut navigator, map) = grid(CORRIDOR);
    let agent = send(
        &mut navigator,
        map,
        [0.5, 0.5],
        [16.5, 0.5],
        &AgentOptions::default().with_speed(4.0).with_acceleration(2.0),
    );
    let speeds: Vec<f64> =
        walk(&mut navigator, agent).0.iter().map(|agent| size(agent.velocity)).collect();
    // Two seconds up to speed, two at it, and two to brake.
    assert!((350..=362).contains(&speeds.len()), "{}", speeds.len());
    assert!(
        (speeds[59] - 2.0).abs() < 0.01
            && (speeds[180] - 4.0).abs() < 0.01
            && (speeds[299] - 2.0).abs() < 0.1
    );
    assert!(speeds[speeds.len() - 1] < 0.25);
}

#[test]
fn the_stopping_distance_is_along_the_path() {
    let (mut navigator, map) = grid("...../####./.....");
    let agent = send(
        &mut navigator,
        map,
        [0.5, 0.5],
        [0.5, 2.5],
        &AgentOptions::default().with_stopping_distance(3.0),
    );
    assert_near(walk(&mut navigator, agent).0.pop().unwrap().position, [3.5, 2.5]);
}

#[test]
fn the_heading_turns_at_its_rate_even_right_round() {
    let (mut navigator, map) = grid(CORRIDOR);
    let agent = send(
        &mut navigator,
        map,
        [19.5, 0.5],
        [0.5, 0.5],
        &AgentOptions::default().with_turn_rate(90.0),
    );
    let trail = walk(&mut navigator, agent).0;
    assert_near(trail[59].heading, [0.0, 1.0]);
    assert_near(trail[119].heading, [-1.0, 0.0]);
    navigator.set_heading(agent, [3.0, 4.0, 9.0]).unwrap();
    assert_near(navigator.agent(agent).unwrap().heading, [0.6, 0.8]);
}

#[test]
fn a_wide_agent_takes_the_wide_door_and_keeps_its_distance() {
    let (mut navigator, map) =
        grid("....#..../........./....#..../....#..../........./........./....#....");
    let agent = send(
        &mut navigator,
        map,
        [1.0, 1.0],
        [8.9, 0.1],
        &AgentOptions::default().with_radius(1.0),
    );
    let trail = walk(&mut navigator, agent).0;
    assert!(trail.iter().all(
        |agent| (agent.position.x - 4.5).abs() > 1.49 || (agent.position.y - 5.0).abs() < 1e-3
    ));
    assert_near(trail[trail.len() - 1].position, [8.0, 1.0]);
}

#[test]
fn an_agent_keeps_to_the_ground_of_a_mesh() {
    let mut faces = Faces::new();
    for (x, [near, far]) in [(0.0, [0.0, 3.0]), (4.0, [3.0, 0.0])] {
        faces.add_polygon(
            [[x, near, 0.0], [x + 4.0, far, 0.0], [x + 4.0, far, 2.0], [x, near, 2.0]],
            0,
        );
    }
    let (mut navigator, map) = holding(Map::mesh(&faces, ImportOptions::default()).unwrap());
    let agent = navigator.add_agent(map, [0.0, 0.0, 1.0], &AgentOptions::default()).unwrap();
    navigator.set_destination(agent, [8.0, 0.0, 1.0]).unwrap();
    let trail = walk(&mut navigator, agent).0;
    assert_eq!(trail.len(), 138);
    for Agent { position, .. } in trail {
        assert_near(position, [position.x, 3.0 - 0.75 * (position.x - 4.0).abs(), 1.0]);
    }
}

#[test]
fn a_cut_path_is_replaced_while_the_agent_keeps_moving() {
    let (mut navigator, map) = holding(Map::square(90, 60, Rules::EIGHT_WAY).unwrap());
    let options =
        AgentOptions::default().with_path(PathOptions::default().with_algorithm(Algorithm::AStar));
    let agent = navigator.add_agent(map, [0.5, 0.0, 0.5], &options).unwrap();
    navigator.set_destination(agent, [89.5, 0.0, 0.5]).unwrap();
    navigator.update(FRAME).unwrap();
    navigator.set_settings(Settings::default().with_budget(100)).unwrap();
    navigator.fill_open(map, (60, 0), (60, 58), false).unwrap();
    let (trail, events) = walk(&mut navigator, agent);
    assert!(trail[..10].iter().all(|agent| agent.is_planning) && !trail[100].is_planning);
    assert!(trail[..trail.len() - 1].iter().all(|agent| size(agent.velocity) > 2.4));
    assert!(trail.iter().any(|agent| agent.position.z > 59.0) && events == [EventKind::Arrived]);
}

#[test]
fn no_path_is_told_once_and_tried_again_after_edits() {
    let (mut navigator, map) = grid("..#../..#..");
    let partial = AgentOptions::default().with_path(PathOptions::default().with_partial(true));
    let agents = [AgentOptions::default(), partial]
        .map(|options| send(&mut navigator, map, [0.5, 0.5], [4.5, 0.5], &options));
    assert_eq!(tick(&mut navigator, 9.0), [EventKind::NoPath; 2]);
    assert_eq!(navigator.agents().map(|agent| agent.position.x).collect::<Vec<_>>(), [0.5, 1.5]);
    navigator.set_open(map, (4, 1), false).unwrap();
    assert_eq!(tick(&mut navigator, 9.0), []);
    navigator.set_open(map, (2, 1), true).unwrap();
    assert_eq!(tick(&mut navigator, 9.0), [EventKind::Arrived; 2]);
    agents
        .into_iter()
        .for_each(|agent| assert_near(navigator.agent(agent).unwrap().position, [4.5, 0.5]));
}

#[test]
fn one_that_is_walled_in_moves_to_the_nearest_open_place() {
    for (mut navigator, map) in rings() {
        let agent = navigator.add_agent(map, [0.5, 0.5], &AgentOptions::default()).unwrap();
        navigator
            .set_open(map, navigator.map(map).unwrap().node_at([0.5, 0.5]).unwrap(), false)
            .unwrap();
        let events = tick(&mut navigator, FRAME);
        assert!(
            matches!(events[..], [EventKind::Displaced { from, .. }] if from.distance([0.5, 0.5].into()) < 1e-3)
        );
        let gap = navigator.agent(agent).unwrap().position.distance([0.5, 0.5].into());
        assert!((0.499..1.1).contains(&gap), "{gap}");
    }
}

#[test]
fn with_nowhere_open_an_agent_waits_for_somewhere() {
    let (mut navigator, map) = grid("...");
    let agent = send(&mut navigator, map, [0.5, 0.5], [2.5, 0.5], &AgentOptions::default());
    navigator.fill_open(map, (0, 0), (2, 0), false).unwrap();
    assert_eq!(tick(&mut navigator, 1.0), [EventKind::NoPath]);
    navigator.push(agent, [1.0, 0.0]).unwrap();
    navigator.fill_open(map, (0, 0), (2, 0), true).unwrap();
    assert_eq!(tick(&mut navigator, 1.0), [EventKind::Arrived]);
}

#[test]
fn a_link_is_crossed_at_once_or_when_the_game_says() {
    let islands =
        || [grid("..#.."), holding(rectangles(&[[0.0, 0.0, 2.0, 1.0], [3.0, 0.0, 5.0, 1.0]]))];
    for (waits, (mut navigator, map)) in
        [false, true].into_iter().flat_map(|waits| islands().map(|map| (waits, map)))
    {
        let (from, to) = ([1.5, 0.5].into(), [3.5, 0.5].into());
        navigator.set_link(map, from, to, 1.0).unwrap();
        let agent = send(
            &mut navigator,
            map,
            [0.5, 0.5],
            [4.5, 0.5],
            &AgentOptions::default().with_wait_at_links(waits),
        );
        assert_refused(navigator.finish_link(agent), ErrorKind::BadValue);
        let (trail, mut events) = walk(&mut navigator, agent);
        assert!(trail.iter().all(|agent| size(agent.velocity) < 3.51));
        if waits {
            assert_eq!(
                (tick(&mut navigator, 5.0).len(), navigator.agent(agent).unwrap().status),
                (0, AgentStatus::AtLink)
            );
            // One that is in mid-air comes down even if the link goes.
            navigator.remove_link(map, from, to).unwrap();
            navigator.update(FRAME).unwrap();
            navigator.finish_link(agent).unwrap();
            events.extend(walk(&mut navigator, agent).1);
        }
        let [EventKind::ReachedLink { from: start, to: end, .. }, EventKind::Arrived] = events[..]
        else {
            panic!("{events:?}")
        };
        assert_eq!((start, end), (from, to));
    }
}

#[test]
fn agents_walk_on_when_their_map_is_replaced() {
    let (mut navigator, map) = grid(".../.#./...");
    let agent =
        send(&mut navigator, map, [0.5, 0.5], [2.5, 2.5], &AgentOptions::default().with_speed(0.5));
    for (mut other, id) in
        rings().into_iter().filter(|(other, id)| other.map(*id).unwrap().map_kind() != MapKind::Hex)
    {
        navigator.replace_map(map, other.remove_map(id).unwrap()).unwrap();
        navigator.update(1.0).unwrap();
        assert!(size(navigator.agent(agent).unwrap().velocity) > 0.3);
    }
    assert_near(walk(&mut navigator, agent).0.pop().unwrap().position, [2.5, 2.5]);

    let (mut navigator, map) = grid("../..");
    navigator.add_agent(map, [1.0, 1.0], &AgentOptions::default().with_radius(1.0)).unwrap();
    assert_refused(
        navigator.replace_map(map, Map::hex(2, 2, Hex::FlatOdd).unwrap()),
        ErrorKind::Unsupported,
    );
    assert_eq!(navigator.map(map).unwrap().map_kind(), MapKind::Square);
}

#[test]
fn a_search_that_fails_is_an_event() {
    let (mut navigator, map) = grid(CORRIDOR);
    let options = AgentOptions::default()
        .with_path(PathOptions::default().with_algorithm(Algorithm::JumpPoints));
    let agent = send(&mut navigator, map, [0.5, 0.5], [9.5, 0.5], &options);
    navigator.set_link(map, [1.5, 0.5], [7.5, 0.5], 1.0).unwrap();
    assert_eq!(tick(&mut navigator, FRAME), [EventKind::Failed(ErrorKind::Unsupported)]);
    assert_eq!(navigator.agent(agent).unwrap().status, AgentStatus::Idle);
    assert_refused(navigator.add_agent(map, [0.5, 0.5], &options), ErrorKind::Unsupported);
}

#[test]
fn an_agent_can_change_speed_after_its_algorithm_is_ruled_out() {
    let mut tried = 0;
    for (mut navigator, map) in rings() {
        if navigator.map(map).unwrap().map_kind() == MapKind::Mesh {
            continue;
        }
        navigator.build_index(map, &IndexOptions::default()).unwrap();
        let pinned = PathOptions::default().with_algorithm(Algorithm::Indexed);
        let options = AgentOptions::default().with_path(pinned.clone());
        let agent = navigator.add_agent(map, [0.5, 0.5], &options).unwrap();
        navigator.remove_index(map).unwrap();

        navigator.set_agent_options(agent, &options.clone().with_speed(1.0)).unwrap();
        assert_eq!(navigator.agent_options(agent).unwrap().speed, 1.0);
        let other_paths = options.with_path(pinned.with_partial(true));
        assert_refused(navigator.set_agent_options(agent, &other_paths), ErrorKind::Unsupported);
        tried += 1;
    }
    assert_eq!(tried, 4);
}

#[test]
fn a_body_keeps_its_radius_from_walls_wherever_it_starts_and_ends() {
    let rows = ["........", "...#....", "......#.", ".#......", "....#..."];
    let walls: Vec<(f32, f32)> = (0..40)
        .filter(|at| rows[at / 8].as_bytes()[at % 8] == b'#')
        .map(|at| ((at % 8) as f32 + 0.5, (at / 8) as f32 + 0.5))
        .collect();
    let place = |number: u32| {
        [(number * 37 % 79) as f32 / 10.0 + 0.05, (number * 23 % 49) as f32 / 10.0 + 0.05]
    };
    for number in 0..600 {
        let ((mut navigator, map), radius) =
            (grid(&rows.join("/")), [0.2, 0.36, 0.5][number as usize % 3]);
        let path = PathOptions::default().with_smooth(number % 2 == 0).with_snap(2.0);
        let agent = send(
            &mut navigator,
            map,
            place(number),
            place(number * 5 + 3),
            &AgentOptions::default().with_radius(radius).with_path(path),
        );
        navigator.update(0.3).unwrap();
        navigator.set_destination(agent, place(number * 11 + 7)).unwrap();
        for Agent { position: Point { x, y, .. }, .. } in walk(&mut navigator, agent).0 {
            let gaps = walls.iter().map(|wall| {
                ((x - wall.0).abs() - 0.5).max(0.0).hypot(((y - wall.1).abs() - 0.5).max(0.0))
            });
            let gap = gaps.chain([x, y, 8.0 - x, 5.0 - y]).fold(f32::INFINITY, f32::min);
            assert!(gap > radius - 0.01, "case {number}: {gap} at ({x}, {y})");
        }
    }
}

#[test]
fn an_identical_map_changes_nothing_even_before_the_next_search() {
    for (mut navigator, map) in rings() {
        let agent = send(&mut navigator, map, [0.5, 0.5], [2.5, 2.5], &AgentOptions::default());
        navigator.update(0.1).unwrap();
        navigator.set_settings(Settings::default().with_budget(1)).unwrap();
        let mut undisturbed = navigator.clone();
        navigator.replace_map(map, navigator.map(map).unwrap().clone()).unwrap();
        assert_eq!(tick(&mut navigator, 0.1), tick(&mut undisturbed, 0.1));
        assert_near(
            navigator.agent(agent).unwrap().position,
            undisturbed.agent(agent).unwrap().position,
        );
    }
}

#[test]
fn a_shut_destination_has_no_path_on_any_kind_of_map() {
    for (mut navigator, map) in rings() {
        navigator
            .set_open(map, navigator.map(map).unwrap().node_at([2.5, 2.5]).unwrap(), false)
            .unwrap();
        send(&mut navigator, map, [0.5, 0.5], [2.6, 2.4], &AgentOptions::default());
        assert_eq!(tick(&mut navigator, 9.0), [EventKind::NoPath]);
    }
}
