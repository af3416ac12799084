//! No kind of work in an update starves another.

use wendway::*;

use crate::common::*;

const SIDE: i32 = 200;

/// A grid on which a search from (0, 0) to (199, 0) is long, and the options that make it so.
fn divided(budget: u32) -> (Navigator, MapId, PathOptions) {
    let (mut navigator, map) = holding(plain(SIDE as usize));
    navigator.fill_open(map, (100, 0), (100, 197), false).unwrap();
    navigator.set_settings(Settings::default().with_budget(budget)).unwrap();
    (navigator, map, PathOptions::default().with_algorithm(Algorithm::AStar))
}

/// The frame in which a request is answered. Before each, `game` runs and a far corner is edited.
fn frames(
    navigator: &mut Navigator,
    (map, request): (MapId, RequestId),
    mut game: impl FnMut(&mut Navigator, usize),
) -> usize {
    let answered = (0..2000).position(|frame| {
        game(navigator, frame);
        navigator.set_kind(map, (0, SIDE - 1), frame as u8 % 2 + 1).unwrap();
        navigator.update(FRAME).unwrap();
        navigator.poll(request).unwrap().is_some()
    });
    answered.expect("the request starves")
}

#[test]
fn checks_that_overspend_leave_searches_their_half() {
    let (mut navigator, map, options) = divided(60);
    send(&mut navigator, map, [5.5, 0.5], [5.5, 190.5], &AgentOptions::default());
    (0..60).for_each(|_| navigator.update(FRAME).unwrap());
    let edit = |navigator: &mut Navigator, frame: usize| {
        navigator.set_kind(map, (6, 150), frame as u8 % 2 + 1).unwrap();
    };
    for _ in 0..3 {
        let request = navigator.request_node_path(map, (50, 0), (53, 0), &options).unwrap();
        assert!(frames(&mut navigator, (map, request), edit) < 3);
    }
}

#[test]
fn a_long_search_outlasts_bursts_of_urgent_ones() {
    let (mut navigator, map, options) = divided(1000);
    let long = navigator.request_node_path(map, (0, 0), (199, 0), &options).unwrap();
    let urgent = options.with_priority(1);
    let burst = |navigator: &mut Navigator, frame: usize| {
        for _ in (0..3).filter(|_| frame % 40 == 5) {
            navigator.request_node_path(map, (90, 100), (110, 100), &urgent).unwrap();
        }
    };
    assert!(frames(&mut navigator, (map, long), burst) < 400);
}

#[test]
fn edits_do_not_prolong_the_trials_of_long_searches() {
    let (mut navigator, map, options) = divided(2000);
    (0..4).for_each(|_| _ = navigator.request_node_path(map, (0, 0), (199, 0), &options).unwrap());
    let short = navigator.request_node_path(map, (50, 0), (53, 0), &options).unwrap();
    assert!(frames(&mut navigator, (map, short), |_, _| {}) < 20);
}

#[test]
fn an_agent_that_is_told_to_replan_all_the_time_sets_off() {
    let (mut navigator, map, options) = divided(2000);
    let options = AgentOptions::default().with_path(options);
    let agent = send(&mut navigator, map, [0.5, 0.5], [199.5, 0.5], &options);
    assert!((0..40).any(|_| {
        navigator.replan(agent).and(navigator.update(FRAME)).unwrap();
        navigator.agent(agent).unwrap().position.x > 0.5
    }));
}

#[test]
fn a_late_answer_does_not_send_an_agent_back() {
    for budget in [4, 8, 16, 32, 64] {
        let (mut navigator, map) = serpentine(41);
        let path = PathOptions::default().with_algorithm(Algorithm::AStar);
        let options = AgentOptions::default().with_speed(240.0).with_path(path);
        let agent = send(&mut navigator, map, [0.5, 0.5], [20.5, 40.5], &options);
        navigator.update(0.0).unwrap();
        let unhindered = walk(&mut navigator.clone(), agent).0.len();
        navigator.set_settings(Settings::default().with_budget(budget)).unwrap();
        navigator.replan(agent).unwrap();
        let (trail, events) = walk(&mut navigator, agent);
        assert!(trail.len() <= unhindered + 1 && events == [EventKind::Arrived], "{budget}");
        assert!((0..300).all(|_| tick(&mut navigator, FRAME).is_empty()));
        assert_near(navigator.agent(agent).unwrap().position, [20.5, 40.5]);
    }
}

#[test]
fn a_waiting_agent_can_be_made_urgent() {
    let (mut navigator, map, path) = divided(2000);
    let options = AgentOptions::default().with_path(path.clone());
    let agents = [(); 9].map(|()| send(&mut navigator, map, [0.5, 0.5], [199.5, 0.5], &options));
    navigator.update(FRAME).unwrap();
    navigator.set_agent_options(agents[8], &options.with_path(path.with_priority(1))).unwrap();
    while navigator.agents().all(|agent| agent.is_planning) {
        navigator.update(FRAME).unwrap();
    }
    assert!(!navigator.agent(agents[8]).unwrap().is_planning);
}
