//! The navigator, through its public calls.

mod agents;
mod budget;
mod chasing;
mod common;
mod events;
mod fairness;
mod fields;
mod files;
mod following;
mod gltf_levels;
mod links;
mod map_weights;
mod orders;
mod positions;
mod queries;
mod requests;
mod saves;
mod threads;
