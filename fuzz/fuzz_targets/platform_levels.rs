#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wendway_testkit::checks::platform_levels(bytes));
