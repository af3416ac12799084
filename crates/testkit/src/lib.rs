//! The naive oracle, generated maps and checks shared by tests, fuzz targets and benchmarks.

pub mod maps;
