//! A grid as a graph for the core's A* loop, and the memory that the loop runs in.

mod graph;
pub(crate) mod open_records;
mod pages;
pub(crate) mod scratch;
mod store;
pub(crate) mod successors;
