//! Seeded sequences of C calls.

mod sequence;

use std::collections::BTreeSet;

use sequence::{CALLS, c_calls};
use wendway_ffi::WendwayStatus;

#[test]
fn no_sequence_of_calls_finds_a_bug_and_each_call_works_in_some() {
    let mut idle: BTreeSet<&str> = CALLS.iter().map(|call| call.0).collect();
    for seed in 0..4_000 {
        let mut bytes = [0; 4096];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        c_calls(&bytes, |name, status| _ = status == WendwayStatus::Ok && idle.remove(name));
    }
    // Chance alone does not bring an agent to wait at a link.
    idle.remove("wendway_finish_link");
    assert_eq!(idle, BTreeSet::new());
}

#[test]
fn every_call_on_a_navigator_is_in_the_sequences() {
    let declarations = include_str!("../../include/wendway.h").split("\nWendwayStatus ");
    let names = declarations.filter_map(|text| {
        text.split_once('(').filter(|parts| parts.1.starts_with("WendwayNavigator n"))
    });
    let others: BTreeSet<&str> = names
        .map(|parts| parts.0)
        .filter(|name| CALLS.iter().all(|call| call.0 != *name))
        .collect();
    // Two would touch files, and the sequences make the other two themselves.
    assert_eq!(
        others,
        ["wendway_clone", "wendway_destroy", "wendway_load_map", "wendway_save_map"].into()
    );
}

/// The C call that does the work of one that the facade names differently.
const RENAMED: [(&str, &str); 4] = [
    ("new", "create"),
    ("add_map", "add_square"),
    ("map", "map_info"),
    ("agent_count", "workload"),
];
/// These give back only what the caller gave, or start threads, which the C library never does.
const LEFT_OUT: [&str; 4] = ["agent_options", "find_paths", "flow_map", "settings"];

#[test]
fn every_call_of_the_navigator_is_in_the_header() {
    let header = include_str!("../../include/wendway.h");
    let lines = include_str!("../../../wendway/api.txt").lines();
    let calls =
        lines.filter_map(|line| line.split_once(" fn Navigator::")?.1.split(['(', '<']).next());
    let missing: BTreeSet<&str> = calls
        .map(|call| RENAMED.iter().find(|pair| pair.0 == call).map_or(call, |pair| pair.1))
        .filter(|call| !header.contains(&format!(" wendway_{call}(")))
        .collect();
    assert_eq!(missing, LEFT_OUT.into());
}
