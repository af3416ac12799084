#![no_main]

use wendway_testkit::checks::{mesh_carving, mesh_weights};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes.split_first() {
    Some((0..64, rest)) => mesh_weights(rest),
    Some((_, rest)) => mesh_carving(rest),
    None => {}
});
