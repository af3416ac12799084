//! Agents that wait at a link, or are half way across one.

use wendway::*;

use crate::common::*;

fn waiting() -> (Navigator, MapId, AgentId) {
    let (mut navigator, map) = grid("...#.");
    navigator.set_link(map, [2.5, 0.5], [4.5, 0.5], 1.0).unwrap();
    let options = AgentOptions::default().with_wait_at_links(true);
    let agent = send(&mut navigator, map, [0.5, 0.5], [4.5, 0.5], &options);
    assert_eq!(walk(&mut navigator, agent).0.last().unwrap().status, AgentStatus::AtLink);
    (navigator, map, agent)
}

#[test]
fn an_agent_goes_where_it_is_sent_once_its_link_is_removed() {
    for is_sent_first in [false, true] {
        let (mut navigator, map, agent) = waiting();
        for sends in [is_sent_first, !is_sent_first] {
            match sends {
                true => navigator.set_destination(agent, [0.5, 0.5]).unwrap(),
                false => assert!(navigator.remove_link(map, [2.5, 0.5], [4.5, 0.5]).unwrap()),
            }
            navigator.update(FRAME).unwrap();
        }
        assert_refused(navigator.finish_link(agent), ErrorKind::BadValue);
        let (trail, events) = walk(&mut navigator, agent);
        assert_eq!(events, [EventKind::Arrived]);
        assert_near(trail.last().unwrap().position, [0.5, 0.5]);
    }
}

#[test]
fn finish_link_does_not_cross_a_removed_link_for_an_agent_that_was_sent_elsewhere() {
    let (mut navigator, map, agent) = waiting();
    navigator.remove_link(map, [2.5, 0.5], [4.5, 0.5]).unwrap();
    navigator.set_destination(agent, [0.5, 0.5]).unwrap();
    _ = navigator.finish_link(agent);
    assert_near(walk(&mut navigator, agent).0.last().unwrap().position, [0.5, 0.5]);
}

#[test]
fn the_game_can_carry_an_agent_along_its_link() {
    let (mut navigator, _, agent) = waiting();
    navigator.set_position(agent, [3.5, 0.9]).unwrap();
    navigator.update(FRAME).unwrap();
    assert_near(navigator.agent(agent).unwrap().position, [3.5, 0.9]);
    navigator.finish_link(agent).unwrap();
    assert_eq!(walk(&mut navigator, agent).1, [EventKind::Arrived]);
}

/// An agent that has nearly dropped from a ledge to the floor beside it.
fn dropping(avoidance: bool) -> (Navigator, MapId, AgentId) {
    let mut faces = Faces::new();
    for [from, to, y] in [[0.0, 10.0, 4.0], [10.0, 40.0, 0.0]] {
        faces.add_polygon([[from, y, 0.0], [to, y, 0.0], [to, y, 10.0], [from, y, 10.0]], 0);
    }
    let (mut navigator, map) = holding(Map::mesh(&faces, ImportOptions::default()).unwrap());
    navigator.add_link(map, [9.0, 4.0, 5.0], [11.0, 0.0, 5.0], &LinkOptions::default()).unwrap();
    let options = body().with_avoidance(avoidance).with_link_speed(3.0);
    let agent = navigator.add_agent(map, [8.0, 4.0, 5.0], &options).unwrap();
    navigator.set_destination(agent, [18.0, 0.0, 5.0]).unwrap();
    while navigator.agent(agent).unwrap().position.y > 1.0 {
        navigator.update(FRAME).unwrap();
    }
    (navigator, map, agent)
}

#[test]
fn an_agent_that_is_crossing_a_link_is_never_thrown_back() {
    let slab = |from, to| [[from, 0.0, -1.0], [to, 0.0, 11.0]];
    let crate_on_exit = Shape::cuboid([11.0, 0.6, 5.0], [1.2; 3]);
    for (avoidance, change) in (0..8).map(|case| (case % 2 == 1, case / 2)) {
        let (mut navigator, map, agent) = dropping(avoidance);
        if change < 2 {
            navigator.add_obstacle(map, &crate_on_exit).unwrap();
        }
        match change {
            0 => navigator.set_destination(agent, [18.0, 0.0, 8.0]),
            1 => navigator.remove_tile(map, slab(35.0, 41.0)),
            2 => navigator.remove_tile(map, slab(-1.0, 10.0)),
            _ => navigator.remove_tile(map, slab(10.0, 15.0)),
        }
        .unwrap();
        let mut last = navigator.agent(agent).unwrap().position;
        for _ in 0..600 {
            navigator.update(FRAME).unwrap();
            let now = navigator.agent(agent).unwrap().position;
            assert!((now.y - last.y).abs() < 4.0 * FRAME, "{change}: from {last} to {now}");
            last = now;
        }
        // Only the loss of the ground at its exit sends it back up.
        assert!(last.x > 17.0 || change == 3 && last.y == 4.0, "{change}: {last}");
    }
}
