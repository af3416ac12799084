#![no_main]

use wendway_testkit::checks::{bit_grid_search, fixed_graph_search};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    bit_grid_search(bytes);
    fixed_graph_search(bytes);
});
