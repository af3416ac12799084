//! Lengths, cell numbering, straight lines and placement in the world. Nothing here reads a map.

pub(crate) mod cost;
pub(crate) mod lattice;
pub(crate) mod line;
pub(crate) mod placement;
pub(crate) mod shape;
