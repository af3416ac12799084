//! Agents that wait at a link.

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
