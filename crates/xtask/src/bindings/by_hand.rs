//! Checks that the hand-written C structs keep up with the Rust structs that they stand for.

use std::fs;

use regex::Regex;

use super::source::Source;
use super::tests::with_field;
use crate::cargo::in_repository;

/// A Rust struct, the C struct or call that stands for it, and each field that C names differently, as
/// `rust=c`. These have another shape in C, such as other units or a count in place of a list.
const FORMS: [(&str, &str, &str); 10] = [
    ("Climb", "wendway_set_climb", ""),
    ("Event", "WendwayEvent", ""),
    ("IndexOptions", "WendwayIndexOptions", "memory_limit=memory_limit_kib"),
    (
        "Limits",
        "WendwayReadOptions",
        "cells=max_cells polygons=max_polygons bytes=max_kib files=max_files nesting=max_nesting",
    ),
    ("Path", "WendwayPath", "points=count nodes=count links=link_count link_tags=link_count"),
    ("Placement", "WendwayPlacement", "steps=step_count"),
    ("Sight", "WendwaySight", ""),
    ("View", "WendwayView", ""),
    ("Walking", "WendwayVoxelRules", ""),
    ("Workload", "WendwayWorkload", ""),
];

/// The Rust fields that the C header lacks. Private ones count, since methods set those of `Placement`,
/// `Sight` and `View`.
fn missing_from_c(source: &Source) -> Vec<String> {
    let header = fs::read_to_string(in_repository("crates/wendway-ffi/include/wendway.h")).unwrap();
    let code = Regex::new(r"(?m)^ *//.*\n").unwrap().replace_all(&header, "");
    let mut missing = Vec::new();
    for (rust, c, renamed) in FORMS {
        let declares =
            |text: &&str| text.ends_with(&format!("}} {c};")) || text.contains(&format!(" {c}("));
        let declaration = code.split("\n\n").find(declares).expect(c);
        let definition = source.get(rust).unwrap();
        let public = definition.members.iter().map(|field| &field.name);
        for field in public.chain(&definition.private_fields) {
            let mut pairs = renamed.split_whitespace().filter_map(|pair| pair.split_once('='));
            let in_c = pairs.find(|pair| pair.0 == field).map_or(&**field, |pair| pair.1);
            if !declaration.split([' ', '*', ',', ';', ')']).any(|word| word == in_c) {
                missing.push(format!("{c} lacks {rust}::{field}"));
            }
        }
    }
    missing
}

#[test]
fn every_rust_field_is_in_its_c_form() {
    let missing = missing_from_c(&Source::read().unwrap());
    assert!(missing.is_empty(), "{missing:?}: add each to C and C#, or give its C name in FORMS");
}

#[test]
fn a_new_field_is_missed_by_name() {
    assert_eq!(
        missing_from_c(&with_field("Placement", "pub angle: f32, tilt: f32")),
        ["WendwayPlacement lacks Placement::angle", "WendwayPlacement lacks Placement::tilt"]
    );
}
