//! Straight lines across a grid: line of sight, fields of view, path smoothing, and agents that move freely.

mod corners;
pub(crate) mod sight;
pub(crate) mod smooth;
pub(crate) mod view;
pub(crate) mod walker;
