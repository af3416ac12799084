//! The navigator, through its public calls.

mod agents;
mod chasing;
mod common;
mod files;
mod following;
mod gltf_levels;
mod map_weights;
mod orders;
mod positions;
mod queries;
mod requests;
