//! The naive oracle, generated maps and checks shared by tests, fuzz targets and benchmarks.

pub mod checks;
pub mod maps;
pub mod oracle;
pub mod trials;
