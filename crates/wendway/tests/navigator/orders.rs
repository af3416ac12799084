//! Agents that the game moves.

use crate::common::*;
use wendway::*;

#[test]
fn the_game_can_own_the_movement() {
    for (mut navigator, map) in rings() {
        let options = AgentOptions::default().with_manual(true).with_stopping_distance(0.05);
        let agent = send(&mut navigator, map, [0.5, 0.5], [2.5, 2.5], &options);
        (0..3).for_each(|_| navigator.update(FRAME).unwrap());
        let mut body = navigator.agent(agent).unwrap().position;
        assert_near(body, [0.5, 0.5]);
        assert_near(navigator.remaining_path(agent).unwrap().last().unwrap(), [2.5, 2.5]);
        for frame in 0.. {
            // A sluggish body in a gusting wind.
            let (wish, wind) =
                (navigator.agent(agent).unwrap().desired_velocity, (frame as f32).sin() * 0.004);
            body =
                [body.x + wish.x * FRAME * 0.7 + wind, body.y + wish.y * FRAME * 0.7 - wind].into();
            navigator.set_position(agent, body).unwrap();
            if tick(&mut navigator, FRAME) == [EventKind::Arrived] {
                break;
            }
            assert!(frame < 130, "{:?}", navigator.agent(agent));
        }
        assert!(body.distance([2.5, 2.5].into()) < 0.06);
    }
}

#[test]
fn progress_comes_from_position() {
    let (mut navigator, map) = grid("...../####./.....");
    let agent = send(
        &mut navigator,
        map,
        [0.5, 0.5],
        [0.5, 2.5],
        &AgentOptions::default().with_manual(true),
    );
    let mut left_from = |position: [f32; 2]| {
        navigator.set_position(agent, position).unwrap();
        (0..2).for_each(|_| navigator.update(FRAME).unwrap());
        navigator.remaining_path(agent).unwrap().count()
    };
    assert_eq!([[1.5, 0.5], [4.5, 1.5], [2.5, 2.5], [1.5, 0.5]].map(&mut left_from), [3, 2, 1, 3]);
}

#[test]
fn orders_stop_teleport_and_push() {
    let (mut navigator, map) = grid(".....#../.....#..");
    let agent =
        send(&mut navigator, map, [0.5, 0.5], [4.5, 0.5], &AgentOptions::default().with_speed(1.0));
    navigator.update(1.0).unwrap();
    navigator.teleport(agent, [3.5, 0.5]).unwrap();
    navigator.update(0.5).unwrap();
    navigator.stop(agent).unwrap();
    assert_eq!(
        (tick(&mut navigator, 1.0).len(), navigator.remaining_path(agent).unwrap().count()),
        (0, 0)
    );
    assert_near(navigator.agent(agent).unwrap().position, [4.0, 0.5]);
    navigator.push(agent, [3.0, 1.0]).unwrap();
    assert_near(navigator.agent(agent).unwrap().position, [5.0, 1.5]);
    navigator.set_position(agent, [7.0, 1.5]).unwrap();
    assert_near(navigator.agent(agent).unwrap().position, [7.0, 1.5]);
    assert_refused(navigator.teleport(agent, [5.5, 0.5]), ErrorKind::OffMap);
}

#[test]
fn one_with_no_path_tries_again_when_it_is_carried_over_the_wall() {
    let (mut navigator, map) = grid(".#..");
    let agent = send(&mut navigator, map, [0.5, 0.5], [3.5, 0.5], &AgentOptions::default());
    assert_eq!(tick(&mut navigator, 1.0), [EventKind::NoPath]);
    navigator.set_position(agent, [2.5, 0.5]).unwrap();
    assert_eq!(tick(&mut navigator, 1.0), [EventKind::Arrived]);
}

#[test]
fn one_that_is_stopped_at_a_link_is_not_left_in_a_wall() {
    let (mut navigator, map) = grid("..#.");
    navigator.set_link(map, [1.5, 0.5], [3.5, 0.5], 1.0).unwrap();
    let agent = send(
        &mut navigator,
        map,
        [1.5, 0.5],
        [3.5, 0.5],
        &AgentOptions::default().with_manual(true),
    );
    assert!(matches!(tick(&mut navigator, 1.0)[..], [EventKind::ReachedLink { .. }]));
    navigator.set_open(map, (1, 0), false).unwrap();
    navigator.update(1.0).unwrap();
    navigator.stop(agent).unwrap();
    let events = tick(&mut navigator, 1.0);
    assert!(matches!(events[..], [EventKind::Displaced { from, .. }] if from == [1.5, 0.5].into()));
}

#[test]
fn a_body_above_a_slope_is_held_straight_below() {
    let mut faces = Faces::new();
    faces.add_polygon([[0.0, 0.0, 0.0], [4.0, 4.0, 0.0], [4.0, 4.0, 2.0], [0.0, 0.0, 2.0]], 0);
    let (mut navigator, map) = holding(Map::mesh(&faces, ImportOptions::default()).unwrap());
    let agent = navigator.add_agent(map, [3.0, 3.0, 1.0], &AgentOptions::default()).unwrap();
    navigator.set_position(agent, [2.0, 3.0, 1.0]).unwrap();
    assert_near(navigator.agent(agent).unwrap().position, [2.0, 2.0, 1.0]);
}

#[test]
fn one_that_has_arrived_can_be_brought_nearer() {
    let (mut navigator, map) = grid("..........");
    let agent = send(
        &mut navigator,
        map,
        [0.5, 0.5],
        [9.5, 0.5],
        &AgentOptions::default().with_stopping_distance(5.0),
    );
    walk(&mut navigator, agent);
    navigator.set_agent_options(agent, &AgentOptions::default()).unwrap();
    navigator.set_destination(agent, [9.5, 0.5]).unwrap();
    assert_eq!(tick(&mut navigator, 9.0), [EventKind::Arrived]);
    navigator.replan(agent).unwrap();
    assert_eq!(tick(&mut navigator, 9.0), [EventKind::Arrived]);
    assert_near(navigator.agent(agent).unwrap().position, [9.5, 0.5]);
}

#[test]
fn one_that_is_pushed_off_a_road_goes_back_to_it() {
    let (mut navigator, map) = grid(&[&*".".repeat(30); 4].join("/"));
    navigator.fill_kind(map, (0, 1), (29, 3), 1).unwrap();
    let path = PathOptions::default().with_weights(Weights::new().with(1, 50.0).unwrap());
    let agent = send(
        &mut navigator,
        map,
        [0.5, 0.5],
        [29.5, 0.5],
        &AgentOptions::default().with_path(path),
    );
    navigator.update(FRAME).unwrap();
    navigator.push(agent, [0.0, 2.0]).unwrap();
    assert!(
        walk(&mut navigator, agent)
            .0
            .iter()
            .all(|agent| agent.position.x < 4.0 || agent.position.y < 1.0)
    );
}

#[test]
fn a_manual_agent_climbs_onto_a_shelf_that_it_could_also_walk_under() {
    let (mut navigator, map) =
        holding(Map::voxel(4, 5, 1, Motion::Walking(Walking::new(1, 2, 3))).unwrap());
    navigator.fill_open(map, (0, 0, 0), (3, 0, 0), false).unwrap();
    navigator.fill_open(map, (1, 2, 0), (3, 2, 0), false).unwrap();
    let agent = navigator
        .add_agent(map, [0.5, 1.5, 0.5], &AgentOptions::default().with_manual(true))
        .unwrap();
    navigator.set_destination(agent, [3.5, 3.5, 0.5]).unwrap();
    let mut body = [0.5, 1.5, 0.5];
    let frames = (0..200).position(|_| {
        let has_arrived = tick(&mut navigator, FRAME) == [EventKind::Arrived];
        let wish = <[f32; 3]>::from(navigator.agent(agent).unwrap().desired_velocity);
        body = [0, 1, 2].map(|axis| body[axis] + wish[axis] * FRAME);
        navigator.set_position(agent, body).unwrap();
        has_arrived
    });
    assert!(frames.is_some_and(|frames| frames < 60), "{frames:?}, at {body:?}");
}

#[test]
fn a_destination_nudged_away_and_back_is_arrived_at_again() {
    let mut navigator = Navigator::new();
    let map = navigator.add_map(Map::square(3, 3, Rules::EIGHT_WAY).unwrap()).unwrap();
    let home = [1.5, 0.0, 1.5];
    let agent = navigator.add_agent(map, home, &AgentOptions::default()).unwrap();
    for destinations in [&[home][..], &[[1.51, 0.0, 1.5], home]] {
        destinations.iter().for_each(|&to| navigator.chase(agent, to).unwrap());
        (0..2).for_each(|_| navigator.update(0.02).unwrap());
        assert_eq!(navigator.agent(agent).unwrap().status, AgentStatus::Arrived);
    }
}

#[test]
fn an_agent_with_nowhere_to_stand_is_at_rest_even_while_paused() {
    let mut navigator = Navigator::new();
    let map = navigator.add_map(Map::square(3, 1, Rules::EIGHT_WAY).unwrap()).unwrap();
    let agent = navigator.add_agent(map, [0.5, 0.0, 0.5], &AgentOptions::default()).unwrap();
    navigator.set_destination(agent, [2.5, 0.0, 0.5]).unwrap();
    navigator.update(0.1).unwrap();
    assert_ne!(navigator.agent(agent).unwrap().velocity, Point::default());
    navigator.fill_open(map, (0, 0), (2, 0), false).unwrap();
    navigator.update(0.0).unwrap();
    assert_eq!(navigator.agent(agent).unwrap().velocity, Point::default());
}

#[test]
fn every_post_of_a_patrol_earns_its_event_however_near_the_next_is() {
    for (speed, row, event) in [
        (5.0, "..........", EventKind::Arrived),
        (500.0, "..........", EventKind::Arrived),
        (50.0, ".#########", EventKind::NoPath),
    ] {
        let (mut navigator, map) = grid(row);
        let options = AgentOptions::default().with_speed(speed);
        let (agent, mut posts) = (send(&mut navigator, map, [0.5, 0.5], [1.5, 0.5], &options), 0);
        for _ in 0..200 {
            if tick(&mut navigator, FRAME) == [event] {
                posts += 1;
                navigator.set_destination(agent, [(1.5 + posts as f32).min(9.5), 0.5]).unwrap();
            }
        }
        assert_eq!(posts, 9, "at speed {speed}");
    }
}

#[test]
fn the_distance_left_is_that_to_walk_to_the_present_destination() {
    let (mut navigator, map) = grid("...#....#.");
    navigator.set_link(map, [2.5, 0.5], [4.5, 0.5], 9.0).unwrap();
    let options = AgentOptions::default().with_speed(1.0);
    let agent = navigator.add_agent(map, [0.5, 0.5], &options).unwrap();
    let after = |navigator: &mut Navigator, seconds| {
        navigator.update(seconds).unwrap();
        navigator.distance_left(agent).unwrap().map(|left| (left * 100.0).round() / 100.0)
    };
    assert_eq!(after(&mut navigator, 1.0), None);
    navigator.set_destination(agent, [7.5, 0.5]).unwrap();
    assert_eq!(after(&mut navigator, 0.5), Some(4.5));
    navigator.set_destination(agent, [0.5, 0.5]).unwrap();
    assert_eq!(navigator.distance_left(agent).unwrap(), None);
    assert_eq!([0.0, 1.0].map(|seconds| after(&mut navigator, seconds)), [Some(0.5), Some(0.0)]);

    navigator.set_destination(agent, [9.5, 0.5]).unwrap();
    assert_eq!(after(&mut navigator, 1.0), None);
    let partial = options.with_path(PathOptions::default().with_partial(true));
    navigator.set_agent_options(agent, &partial).unwrap();
    assert_eq!(
        [0.0, 9.0, 9.0].map(|seconds| after(&mut navigator, seconds)),
        [Some(5.0), Some(3.0), Some(0.0)]
    );
}

#[test]
fn only_a_chaser_measures_to_where_its_target_was() {
    let (mut navigator, map) = grid("..........");
    let agent = send(&mut navigator, map, [0.5, 0.5], [8.5, 0.5], &AgentOptions::default());
    navigator.update(FRAME).unwrap();
    navigator.set_destination(agent, [8.6, 0.5]).unwrap();
    assert_eq!(navigator.distance_left(agent).unwrap(), None);
    for frame in 0..400 {
        navigator.chase(agent, [8.6 + frame as f32 * 0.002, 0.5]).unwrap();
        assert!(navigator.distance_left(agent).unwrap().is_some(), "in frame {frame}");
        navigator.update(FRAME).unwrap();
    }
    assert!(navigator.distance_left(agent).unwrap().unwrap() < 0.1);
    assert_eq!(tick(&mut navigator, 0.0), [EventKind::Arrived]);

    navigator.chase(agent, [9.45, 0.5]).unwrap();
    navigator.set_destination(agent, [9.45, 0.5]).unwrap();
    assert_eq!(walk(&mut navigator, agent).1, [EventKind::Arrived]);
}

#[test]
fn no_path_is_not_raised_for_a_destination_that_has_been_replaced() {
    let (mut navigator, map) = grid(&(".".repeat(40) + "#"));
    navigator.set_settings(Settings::default().with_budget(1)).unwrap();
    let options = AgentOptions::default()
        .with_path(PathOptions::default().with_partial(true).with_algorithm(Algorithm::AStar));
    let agent = send(&mut navigator, map, [0.5, 0.5], [40.1, 0.5], &options);
    navigator.update(FRAME).unwrap();
    navigator.set_destination(agent, [39.9, 0.5]).unwrap();
    let events: Vec<_> = (0..1000).flat_map(|_| tick(&mut navigator, FRAME)).collect();
    assert_eq!(events, [EventKind::Arrived]);
}

#[test]
fn a_manual_agent_comes_to_the_end_of_a_partial_path() {
    let (mut navigator, map) = grid("...#.");
    let options = AgentOptions::default()
        .with_manual(true)
        .with_path(PathOptions::default().with_partial(true));
    let agent = send(&mut navigator, map, [0.5, 0.5], [4.5, 0.5], &options);
    for _ in 0..200 {
        navigator.update(FRAME).unwrap();
        let wish = navigator.agent(agent).unwrap().desired_velocity;
        navigator.push(agent, [wish.x * FRAME * 0.3, wish.y * FRAME * 0.3]).unwrap();
    }
    assert_eq!(navigator.distance_left(agent).unwrap(), Some(0.0));
}

#[test]
fn the_end_of_a_partial_path_is_judged_by_the_stopping_distance_and_can_be_left() {
    let (mut navigator, map) = holding(rectangles(&[[0.0, 0.0, 9.0, 1.0], [10.0, 0.0, 11.0, 1.0]]));
    let options = AgentOptions::default()
        .with_manual(true)
        .with_stopping_distance(0.25)
        .with_path(PathOptions::default().with_partial(true));
    let agent = send(&mut navigator, map, [0.5, 0.5], [10.5, 0.5], &options);
    let left_from = |x: f32| {
        navigator.set_position(agent, [x, 0.5]).unwrap();
        (0..2).for_each(|_| navigator.update(FRAME).unwrap());
        navigator.distance_left(agent).unwrap().map(|left| (left * 10.0).round() / 10.0)
    };
    assert_eq!([8.0, 8.8, 8.9, 6.0].map(left_from), [1.0, 0.0, 0.0, 3.0].map(Some));
}

#[test]
fn a_manual_agent_that_rests_against_a_wall_near_the_end_of_a_partial_path_stops_searching() {
    let (mut navigator, map) = grid("...#.");
    let options = AgentOptions::default()
        .with_manual(true)
        .with_radius(0.4)
        .with_stopping_distance(3.0)
        .with_path(PathOptions::default().with_partial(true));
    let agent = send(&mut navigator, map, [0.5, 0.5], [4.5, 0.5], &options);
    for _ in 0..20 {
        navigator.set_position(agent, [0.5, 0.2]).unwrap();
        navigator.update(0.25).unwrap();
    }
    let agent = navigator.agent(agent).unwrap();
    assert_eq!((agent.status, agent.is_planning), (AgentStatus::NoPath, false));
}

#[test]
fn a_wide_agent_can_be_given_any_path_that_was_found_for_its_radius() {
    let (mut navigator, map) = holding(rectangles(&[[0.0, 0.0, 20.0, 20.0]]));
    navigator.add_obstacle(map, &Shape::cuboid([10.0, 10.0], [2.0, 2.0]).with_angle(20.0)).unwrap();
    let rng = &mut fastrand::Rng::with_seed(1);
    for trial in 0..300 {
        let radius = [0.5, 0.7, 1.3][trial % 3];
        let [from, to] = [2.0, 13.0].map(|least| [least + 5.0 * rng.f32(), 2.0 + 16.0 * rng.f32()]);
        let path = navigator.find_path(map, from, to, &PathOptions::default().with_radius(radius));
        let path = path.unwrap();
        let agent = navigator.add_agent(map, from, &AgentOptions::default().with_radius(radius));
        let agent = agent.unwrap();
        navigator.set_path(agent, &path.points).unwrap();
        let (trail, events) = walk(&mut navigator, agent);
        assert_eq!(events, [EventKind::Arrived]);
        assert!(trail.iter().all(|agent| !agent.is_planning), "it left the path");
        assert_near(trail.last().unwrap().position, to);
        navigator.remove_agent(agent).unwrap();
    }
}
