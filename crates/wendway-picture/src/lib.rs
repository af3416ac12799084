//! Pictures of maps and paths, as SVG or PNG.
//!
//! This crate serves the `wendway` command and the manual. It may change in any release.
//!
//! # Layers
//!
//! The modules, from the bottom up. Each uses only those that are named before it.
//!
//! 1. `colour`: colours, and the named ones that maps are drawn in.
//! 2. `picture`: a list of shapes, and the calls that add to it.
//! 3. `png`, `svg`: writing a picture in each format.

#![forbid(unsafe_code)]

mod colour;
mod picture;
mod png;
mod svg;

pub use colour::Colour;
pub use picture::{Picture, Spot};
