//! Flow fields follow edits, within the budget.

use wendway::*;

use crate::common::*;

#[test]
fn a_small_edit_takes_little_mending() {
    let (mut navigator, map) = holding(plain(512));
    let field =
        navigator.add_flow_field(map, &[Node::Cell(0, 0)], &PathOptions::default()).unwrap();
    navigator.set_open(map, (400, 0), false).unwrap();
    navigator.update(FRAME).unwrap();
    assert!((1..2000).contains(&navigator.workload().mending));
    navigator.update(FRAME).unwrap();
    assert_eq!(navigator.workload().mending, 0);
    assert_eq!(navigator.flow_next(field, (401, 0)), Ok(Some(Node::Cell(401, 1))));
}

#[test]
fn a_large_edit_is_mended_over_several_updates_and_reads_are_right_meanwhile() {
    let (mut navigator, map, gate) = gated(128);
    navigator.set_settings(Settings::default().with_budget(500)).unwrap();
    let field =
        navigator.add_flow_field(map, &[Node::Cell(0, 64)], &PathOptions::default()).unwrap();
    let before = navigator.clone();
    navigator.set_open(map, gate, false).unwrap();
    let frames = (0..999).position(|_| {
        assert_eq!(navigator.clone().flow_cost(field, (100, 64)), Ok(None));
        navigator.update(FRAME).unwrap();
        navigator.workload().mending == 0
    });
    assert!(frames > Some(4), "{frames:?}");
    assert_eq!(before.clone().flow_cost(field, (100, 64)), Ok(Some(100.0)));
}

#[test]
fn reading_a_field_leaves_the_hash_alone() {
    let (mut navigator, map, gate) = gated(64);
    navigator.set_settings(Settings::default().with_budget(99)).unwrap();
    let field =
        navigator.add_flow_field(map, &[Node::Cell(0, 0)], &PathOptions::default()).unwrap();
    navigator.set_open(map, gate, false).unwrap();
    let mut reader = navigator.clone();
    reader.flow_cost(field, (60, 60)).unwrap();
    for peer in [&mut navigator, &mut reader] {
        (0..3).for_each(|_| peer.update(FRAME).unwrap());
    }
    assert_eq!(navigator.state_hash(), reader.state_hash());
    assert_eq!(navigator.workload().work, reader.workload().work);
}
