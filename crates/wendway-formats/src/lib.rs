//! Readers for the map files that people bring to Wendway.
//!
//! ```
//! use wendway_grid::Rules;
//!
//! let map = wendway_formats::read_grid(b"S.#\n..G\n", Rules::EIGHT_WAY)?;
//! let path = map.grid.find_path(map.start.unwrap(), map.goal.unwrap())?.unwrap();
//! assert_eq!(path.cells().len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Readers take bytes, so they suit any asset system, and need only an allocator. Text may be UTF-8
//! or UTF-16, with any line ends.  Nothing is allocated on the word of a header alone.
//!
//! Each reader has a feature: `gltf`, `moving-ai`, `obj`, `polyanya`, `text` and `wway`. With `std`
//! there are also calls that take paths.

#![no_std]
#![forbid(unsafe_code)]
// With only some of the readers, parts of what they share go unused.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_variables, unused_mut))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod error;
#[cfg(feature = "std")]
mod files;
mod format;
#[cfg(feature = "gltf")]
mod gltf;
mod grid_file;
mod letters;
mod lines;
#[cfg(feature = "meshes")]
mod mesh_file;
#[cfg(feature = "moving-ai")]
mod moving_ai;
#[cfg(feature = "obj")]
mod obj;
#[cfg(feature = "text")]
mod plain;
#[cfg(feature = "polyanya")]
mod polyanya;
#[cfg(feature = "moving-ai")]
mod scenario;
#[cfg(feature = "wway")]
mod wway;

pub use error::ReadError;
#[cfg(all(feature = "std", feature = "meshes"))]
pub use files::load_faces;
#[cfg(feature = "std")]
pub use files::{load, load_beside, save};
pub use format::Format;
pub use grid_file::{GridFile, read_grid, read_terrain};
#[cfg(feature = "meshes")]
pub use mesh_file::{MeshFile, read_faces};
#[cfg(feature = "moving-ai")]
pub use scenario::{Query, read_mesh_scenario, read_scenario};
#[cfg(feature = "wway")]
pub use wway::{Map, MapRef, read_wway, write_wway};
