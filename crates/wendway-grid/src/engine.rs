//! A grid as a graph for the core's A* loop, and the memory that the loop runs in.

mod graph;
pub(crate) mod scratch;
pub(crate) mod successors;
