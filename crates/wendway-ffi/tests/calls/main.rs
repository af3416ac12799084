//! Seeded sequences of C calls.

mod memory;
mod sequence;
mod threads;

use std::collections::BTreeSet;
use std::fs;

use sequence::{CALLS, c_calls};
use wendway_ffi::WendwayStatus;

#[test]
fn no_sequence_of_calls_finds_a_bug_and_each_call_works_in_some() {
    let mut idle: BTreeSet<&str> = CALLS.iter().map(|call| call.0).collect();
    for seed in 0..8_000 {
        let mut bytes = [0; 4096];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        c_calls(&bytes, |name, status| _ = status == WendwayStatus::Ok && idle.remove(name));
    }
    // Chance alone does not bring an agent to wait at a link.
    idle.remove("wendway_finish_link");
    // A save does not fit in a random call's buffer. Each sequence's checkpoint makes one that must work.
    idle.remove("wendway_save");
    assert_eq!(idle, BTreeSet::new());
}

#[test]
fn every_call_on_a_handle_is_in_the_sequences() {
    let declarations = include_str!("../../include/wendway.h").split("\nWendwayStatus ");
    let names = declarations.filter_map(|text| {
        let firsts = ["WendwayNavigator n", "WendwaySearcher s", "WendwayIndexBuilder b"];
        text.split_once('(').filter(|parts| firsts.iter().any(|first| parts.1.starts_with(first)))
    });
    let others: BTreeSet<&str> = names
        .map(|parts| parts.0)
        .filter(|name| CALLS.iter().all(|call| call.0 != *name))
        .collect();
    // Two would touch files, and the sequences make the others themselves.
    assert_eq!(
        others,
        [
            "wendway_clone",
            "wendway_destroy",
            "wendway_destroy_index_builder",
            "wendway_destroy_searcher",
            "wendway_load_map",
            "wendway_save_map"
        ]
        .into()
    );
}

/// The calls of `Navigator` that C names differently, each with its C name.
const RENAMED: [(&str, &str); 5] = [
    ("clone_from", "copy_from"),
    ("new", "create"),
    ("add_map", "add_square"),
    ("map", "map_info"),
    ("agent_count", "workload"),
];

/// The calls of `Navigator` for which `code` has no C function's name after `prefix`.
fn calls_missing_from(code: &str, prefix: &str) -> Vec<&'static str> {
    let lines = include_str!("../../../wendway/api.txt").lines();
    let calls: Vec<_> = lines
        .filter_map(|line| line.split_once(" fn Navigator::")?.1.split(['(', '<']).next())
        .collect();
    assert!(calls.contains(&"find_path"), "api.txt has changed its format");
    calls
        .into_iter()
        .map(|call| RENAMED.iter().find(|pair| pair.0 == call).map_or(call, |pair| pair.1))
        .filter(|call| !code.contains(&format!("{prefix}wendway_{call}(")))
        .collect()
}

#[test]
fn every_call_of_the_navigator_is_in_the_header() {
    assert_eq!(calls_missing_from(include_str!("../../include/wendway.h"), " "), [""; 0]);
}

#[test]
fn every_call_of_the_navigator_is_made_by_the_csharp_library() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/csharp/Wendway")).unwrap();
    let code: String = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "cs"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    assert_eq!(calls_missing_from(&code, "Imports."), [""; 0]);
}
