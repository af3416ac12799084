//! The navigator, through its public calls.

mod agents;
mod avoidance;
mod budget;
mod chasing;
mod common;
mod crowds;
mod events;
mod fairness;
mod fields;
mod files;
mod following;
mod gltf_levels;
mod groups;
mod indices;
mod links;
mod map_weights;
mod movement;
mod orders;
mod platforms;
mod positions;
mod queries;
mod questions;
mod requests;
mod saves;
mod shapes;
mod threads;
