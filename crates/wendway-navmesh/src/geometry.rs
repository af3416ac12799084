//! Geometry that knows nothing of meshes: exact tests on a lattice of whole numbers, where that
//! lattice lies in the world, and a tree of boxes on it.

pub(crate) mod frame;
pub(crate) mod plan;
pub(crate) mod tree;
