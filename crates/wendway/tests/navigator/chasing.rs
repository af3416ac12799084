//! Agents that follow a moving target.

use crate::common::*;
use wendway::*;

/// Chases for some frames a target whose x depends on the frame, and gives the events.
fn chase(
    navigator: &mut Navigator,
    agent: AgentId,
    frames: u16,
    x_at: impl Fn(f32) -> f32,
) -> Vec<EventKind> {
    let frame = |frame| {
        navigator.chase(agent, [x_at(f32::from(frame)), 0.5]).unwrap();
        tick(navigator, FRAME)
    };
    (0..frames).flat_map(frame).collect()
}

fn chaser(row: &str, options: &AgentOptions) -> (Navigator, AgentId) {
    let (mut navigator, map) = grid(row);
    let agent = navigator.add_agent(map, [0.5, 0.5], options).unwrap();
    (navigator, agent)
}

#[test]
fn a_target_that_pauses_is_still_the_same_errand() {
    for (row, event) in [("......", EventKind::Arrived), (".#....", EventKind::NoPath)] {
        let (mut navigator, agent) = chaser(row, &AgentOptions::default());
        let steps = |frame: f32| 2.5 + (frame / 60.0).floor() * 0.05;
        assert_eq!(chase(&mut navigator, agent, 400, steps), [event]);
    }
}

#[test]
fn a_target_that_leaps_after_a_pause_is_a_new_errand() {
    let (mut navigator, agent) = chaser(&(".#".to_owned() + &".".repeat(40)), &Default::default());
    let leap = |frame| if frame < 300.0 { 2.5 } else { 40.5 };
    assert_eq!(chase(&mut navigator, agent, 310, leap), [EventKind::NoPath; 2]);
}

#[test]
fn one_that_is_carried_far_from_its_target_arrives_anew() {
    let carriers: [fn(&mut Navigator, AgentId) -> Result<()>; 3] = [
        |navigator, agent| navigator.teleport(agent, [9.5, 0.5]),
        |navigator, agent| navigator.set_position(agent, [9.5, 0.5]),
        |navigator, agent| navigator.push(agent, [7.0, 0.0]),
    ];
    for carry in carriers {
        let (mut navigator, agent) = chaser("..........", &AgentOptions::default());
        assert_eq!(chase(&mut navigator, agent, 60, |_| 1.5), [EventKind::Arrived]);
        navigator.chase(agent, [1.51, 0.5]).unwrap();
        carry(&mut navigator, agent).unwrap();
        assert_eq!(chase(&mut navigator, agent, 300, |_| 1.51), [EventKind::Arrived]);
    }
}

#[test]
fn a_target_at_eye_level_is_arrived_at_once() {
    let (mut navigator, map) = holding(Map::square(9, 1, Rules::EIGHT_WAY).unwrap());
    let options = AgentOptions::default().with_speed(2.0);
    let agent = navigator.add_agent(map, [0.5, 0.0, 0.5], &options).unwrap();
    let frame = |frame: u16| {
        navigator.chase(agent, [1.5 + f32::from(frame) * 0.005, 1.7, 0.5]).unwrap();
        tick(&mut navigator, FRAME)
    };
    assert_eq!((0..300).flat_map(frame).collect::<Vec<_>>(), [EventKind::Arrived]);
}

#[test]
fn ending_a_hopeless_chase_does_not_say_so_again() {
    let path = PathOptions::default().with_partial(true).with_algorithm(Algorithm::AStar);
    let options = AgentOptions::default().with_speed(0.5).with_path(path);
    for frames in 60..90 {
        let (mut navigator, agent) = chaser(&(".".repeat(40) + "#.."), &options);
        navigator.set_settings(Settings::default().with_budget(5)).unwrap();
        let mut events = chase(&mut navigator, agent, frames, |frame| 41.2 + frame * 0.01);
        let last = navigator.agent(agent).unwrap().destination.unwrap();
        navigator.set_destination(agent, last).unwrap();
        events.extend((0..100).flat_map(|_| tick(&mut navigator, FRAME)));
        assert_eq!(events, [EventKind::NoPath], "after {frames} frames");
    }
}

#[test]
fn the_distance_left_is_not_measured_through_a_wall() {
    let (mut navigator, agent) = chaser(".#.", &AgentOptions::default().with_speed(50.0));
    assert_eq!(chase(&mut navigator, agent, 5, |_| 0.9), [EventKind::Arrived]);
    navigator.chase(agent, [2.1, 0.5]).unwrap();
    assert_eq!(navigator.distance_left(agent).unwrap(), None);
}

#[test]
fn a_target_that_slips_behind_a_wall_is_arrived_at_anew() {
    let options = AgentOptions::default().with_stopping_distance(0.5).with_speed(8.0);
    let (mut navigator, agent) = chaser(&(".#./".repeat(15) + "..."), &options);
    assert_eq!(chase(&mut navigator, agent, 30, |_| 0.9), [EventKind::Arrived]);
    assert_eq!(chase(&mut navigator, agent, 400, |_| 2.1), [EventKind::Arrived]);
}

#[test]
fn a_target_that_comes_back_within_reach_is_arrived_at_anew() {
    let (mut navigator, agent) = chaser(".#.", &AgentOptions::default().with_speed(8.0));
    for (x, event) in
        [(0.9, EventKind::Arrived), (2.1, EventKind::NoPath), (0.9, EventKind::Arrived)]
    {
        assert_eq!(chase(&mut navigator, agent, 30, |_| x), [event]);
    }
}

#[test]
fn a_target_where_it_cannot_stand_is_arrived_at_once() {
    let options = AgentOptions::default().with_speed(1.0);
    let snapping = options.clone().with_path(PathOptions::default().with_snap(2.0));
    let cases = [
        (grid("....../....../######"), options.with_radius(0.45)),
        (holding(rectangles(&[[0.0, 0.0, 6.0, 1.0]])), snapping.clone()),
        (holding(rectangles(&[[0.0, 0.0, 6.0, 1.0]])), snapping.with_stopping_distance(0.2)),
    ];
    for ((mut navigator, map), options) in cases {
        let agent = navigator.add_agent(map, [0.5, 0.5], &options).unwrap();
        let frame = |frame: u16| {
            navigator.chase(agent, [1.5 + f32::from(frame) * 0.002, 1.9]).unwrap();
            tick(&mut navigator, FRAME)
        };
        assert_eq!((0..600).flat_map(frame).collect::<Vec<_>>(), [EventKind::Arrived]);
    }
}
