#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    wendway_testkit::checks::grid_questions(bytes);
    wendway_testkit::checks::grid_clearance(bytes);
    wendway_testkit::checks::mesh_questions(bytes);
    wendway_testkit::checks::waypoint_questions(bytes);
});
