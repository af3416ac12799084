//! Faults that path followers are known for.

use crate::common::*;
use wendway::*;

#[test]
fn a_fast_agent_does_not_overshoot() {
    let (mut navigator, map) = holding(Map::waypoints());
    let nodes =
        [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]].map(|at| navigator.add_waypoint(map, at).unwrap());
    nodes.windows(2).for_each(|pair| navigator.connect(map, pair[0], pair[1]).unwrap());
    let agent = send(
        &mut navigator,
        map,
        [0.0, 0.0],
        [10.0, 10.0],
        &AgentOptions::default().with_speed(7.0),
    );
    for expected in [[7.0, 0.0], [10.0, 4.0], [10.0, 10.0], [10.0, 10.0]] {
        navigator.update(1.0).unwrap();
        assert_near(navigator.agent(agent).unwrap().position, expected);
    }
    let agent = navigator.agent(agent).unwrap();
    assert_eq!((agent.status, agent.velocity), (AgentStatus::Arrived, Point::default()));
}

#[test]
fn an_agent_is_on_the_mesh_at_every_tick() {
    let floors = [[0.0, 0.0, 4.0, 2.0], [4.0, 0.0, 6.0, 2.0], [4.0, 2.0, 6.0, 6.0]];
    let (mut navigator, map) = holding(rectangles(&floors));
    let agent = send(
        &mut navigator,
        map,
        [1.0, 1.0],
        [5.0, 5.0],
        &AgentOptions::default().with_speed(0.25),
    );
    for number in 1..=26 {
        assert_eq!(
            tick(&mut navigator, 1.0),
            if number < 26 { &[][..] } else { &[EventKind::Arrived] }
        );
        let Point { x, y, .. } = navigator.agent(agent).unwrap().position;
        assert!(
            floors.iter().any(|&[a, b, c, d]| (a..=c).contains(&x) && (b..=d).contains(&y)),
            "({x}, {y})"
        );
    }
    assert_near(navigator.agent(agent).unwrap().position, [5.0, 5.0]);
}

#[test]
fn replanning_every_tick_round_a_pillar_keeps_to_one_way() {
    for (mut navigator, map) in rings() {
        let agent = send(&mut navigator, map, [1.5, 0.5], [1.5, 2.5], &AgentOptions::default());
        let mut sides = Vec::new();
        while tick(&mut navigator, FRAME).is_empty() {
            assert!(sides.len() < 80, "four cells take 69 frames");
            sides.push(navigator.agent(agent).unwrap().position.x - 1.5);
            navigator.replan(agent).unwrap();
        }
        assert_near(navigator.agent(agent).unwrap().position, [1.5, 2.5]);
        assert!(
            sides.iter().all(|&side| side > -0.01) || sides.iter().all(|&side| side < 0.01),
            "{sides:?}"
        );
    }
}

#[test]
fn a_new_destination_halfway_crosses_no_wall() {
    let rows = ["........", "#######.", "........", ".#######", "........"];
    for frames in (0..400).step_by(13) {
        let (mut navigator, map) = grid(&rows.join("/"));
        let agent = send(&mut navigator, map, [0.5, 0.5], [7.5, 4.5], &AgentOptions::default());
        (0..frames).for_each(|_| navigator.update(FRAME).unwrap());
        navigator.set_destination(agent, [3.5, 2.5]).unwrap();
        let mut last = navigator.agent(agent).unwrap().position;
        for Agent { position, .. } in walk(&mut navigator, agent).0 {
            assert_eq!(rows[position.y as usize].as_bytes()[position.x as usize], b'.');
            assert!(std::mem::replace(&mut last, position).distance(position) < 0.06);
        }
        assert_near(last, [3.5, 2.5]);
    }
}

#[test]
fn a_chaser_does_not_dither_when_its_target_sways() {
    let (mut navigator, map) =
        grid(&[".................", ".###############.", "................."].join("/"));
    let agent = navigator
        .add_agent(
            map,
            [8.5, 0.5],
            &AgentOptions::default().with_speed(1.0).with_stopping_distance(0.6),
        )
        .unwrap();
    let (mut turns, mut way) = (0, 0.0);
    for frame in 0.. {
        assert!(frame < 1400, "it never gets there");
        navigator.chase(agent, [8.5 + (frame as f32 / 8.0).cos(), 2.5]).unwrap();
        if tick(&mut navigator, FRAME).contains(&EventKind::Arrived) {
            break;
        }
        let Agent { position, velocity, .. } = navigator.agent(agent).unwrap();
        turns += usize::from(
            position.y < 1.0 && std::mem::replace(&mut way, velocity.x) * velocity.x < 0.0,
        );
    }
    assert_eq!(turns, 0);
}

#[test]
fn a_chaser_catches_a_slower_target_with_few_searches() {
    let (mut navigator, map) = holding(Map::square(200, 50, Rules::EIGHT_WAY).unwrap());
    let agent = navigator
        .add_agent(
            map,
            [0.5, 0.0, 0.5],
            &AgentOptions::default().with_speed(6.0).with_stopping_distance(1.0),
        )
        .unwrap();
    let mut searches = 0;
    let caught = (0..1200).position(|frame| {
        navigator.set_destination(agent, [40.0 + frame as f32 / 30.0, 0.0, 30.0]).unwrap();
        let events = tick(&mut navigator, FRAME);
        searches += usize::from(navigator.workload().work > 0);
        assert!(
            !events.is_empty() || size(navigator.agent(agent).unwrap().velocity) > 4.0,
            "it pauses in frame {frame}"
        );
        events.contains(&EventKind::Arrived)
    });
    assert!(
        caught.is_some_and(|frames| frames < 850 && searches < frames / 8),
        "{caught:?}, {searches}"
    );
}

#[test]
fn a_follower_arrives_once_and_then_keeps_pace() {
    for acceleration in [8.0, f32::INFINITY] {
        let (mut navigator, map) = grid(&".".repeat(60));
        let options = AgentOptions::default()
            .with_speed(6.0)
            .with_acceleration(acceleration)
            .with_stopping_distance(1.0);
        let (agent, mut events) =
            (navigator.add_agent(map, [0.5, 0.5], &options).unwrap(), Vec::new());
        for frame in 0..600 {
            navigator.chase(agent, [5.0 + frame as f32 / 30.0, 0.5]).unwrap();
            events.extend(tick(&mut navigator, FRAME));
            let speed = size(navigator.agent(agent).unwrap().velocity);
            assert!(frame < 200 || (speed - 2.0).abs() < 0.05, "{speed} in frame {frame}");
        }
        assert_eq!(events, [EventKind::Arrived]);
    }
}

#[test]
fn no_path_is_raised_once_for_a_moving_target_and_again_for_a_new_one() {
    let (mut navigator, map) = grid(&format!("{}#{}", ".".repeat(30), ".".repeat(9)));
    let (agent, mut events) =
        (navigator.add_agent(map, [0.5, 0.5], &AgentOptions::default()).unwrap(), Vec::new());
    for frame in 0..60 {
        navigator.chase(agent, [32.0 + frame as f32 / 60.0, 0.5]).unwrap();
        events.extend(tick(&mut navigator, FRAME));
    }
    assert_eq!(events, [EventKind::NoPath]);
    navigator.set_destination(agent, [36.0, 0.5]).unwrap();
    assert_eq!(tick(&mut navigator, FRAME), [EventKind::NoPath]);
    navigator.set_destination(agent, [29.5, 0.5]).unwrap();
    assert_eq!(navigator.agent(agent).unwrap().status, AgentStatus::Moving);
}

#[test]
fn a_search_from_before_a_link_does_not_lead_back_to_it() {
    let (mut navigator, map) = holding(Map::square(120, 30, Rules::EIGHT_WAY).unwrap());
    navigator.set_link(map, [5.5, 0.0, 0.5], [100.5, 0.0, 0.5], 1.0).unwrap();
    let agent = navigator.add_agent(map, [5.3, 0.0, 0.5], &AgentOptions::default()).unwrap();
    navigator.set_destination(agent, [110.5, 0.0, 0.5]).unwrap();
    navigator.update(FRAME).unwrap();
    navigator.set_settings(Settings::default().with_budget(20)).unwrap();
    navigator.set_destination(agent, [119.5, 0.0, 29.5]).unwrap();
    let (trail, events) = walk(&mut navigator, agent);
    assert!(events.len() == 2 && trail.len() < 1000, "{events:?} in {} frames", trail.len());
}
