//! Readers for the map files that people bring to Wendway.
//!
//! ```
//! use wendway_formats::{Map, ReadOptions, read_map};
//!
//! let file = read_map(b"S.#\n..G\n", &ReadOptions::default(), |_| Err("no files"))?;
//! let Map::Square(grid) = file.map else { unreachable!() };
//! let path = grid.find_path(file.info.start.unwrap(), file.info.goal.unwrap())?.unwrap();
//! assert_eq!(path.cells().len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Readers take bytes and ask the caller for any other file, so they suit any asset system. Text may be
//! UTF-8, or UTF-16 with a byte order mark, and have any line ends. Nothing is allocated on the word of a header alone, and
//! [`Limits`] bound the rest.
//!
//! Each reader has a feature. `gltf`, `ldtk`, `moving-ai`, `obj`, `polyanya`, `table`, `text` and `wway`
//! need only an allocator; `png` and `tiled` need `std`, with which there are also calls that take paths.
//!
//! # Layers
//!
//! From the bottom up. Each module uses only those that are named before it.
//!
//! 1. `error`, `limits`, `lines`, `fields`, `json`: errors, and cutting text into its parts.
//! 2. `format`, `map`, `names`, `places`, `tiles`, `map_file`: what kind of file it is, and what a reader returns.
//! 3. `options`, `reading`: what the caller asks for, and what one reading may draw on.
//! 4. `level`, `letters`: from layers, or rows of letters, to a grid.
//! 5. `moving_ai`, `plain`, `table`, `mask`, `tiled`, `ldtk`, `wway`, `scenario`: a reader for each format.
//! 6. `obj`, `gltf`, `polyanya`, `mesh_file`: the readers of faces, and from faces to a mesh.
//! 7. `read`, `files`: choosing the reader, and the calls that take paths.

#![no_std]
#![forbid(unsafe_code)]
// With only some of the readers, parts of what they share go unused.
#![cfg_attr(
    not(feature = "default"),
    allow(dead_code, unused_imports, unused_variables, unused_mut)
)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod error;
mod fields;
#[cfg(feature = "std")]
mod files;
mod format;
#[cfg(feature = "gltf")]
mod gltf;
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
mod letters;
mod level;
mod limits;
mod lines;
mod map;
mod map_file;
#[cfg(feature = "png")]
mod mask;
#[cfg(feature = "meshes")]
mod mesh_file;
#[cfg(feature = "moving-ai")]
mod moving_ai;
mod names;
#[cfg(feature = "obj")]
mod obj;
mod options;
mod places;
#[cfg(feature = "text")]
mod plain;
#[cfg(feature = "polyanya")]
mod polyanya;
mod read;
mod reading;
#[cfg(feature = "moving-ai")]
mod scenario;
#[cfg(feature = "table")]
mod table;
#[cfg(feature = "tiled")]
mod tiled;
mod tiles;
#[cfg(feature = "wway")]
mod wway;

pub use error::{ReadError, ReadErrorKind};
#[cfg(all(feature = "std", feature = "meshes"))]
pub use files::load_faces;
#[cfg(feature = "std")]
pub use files::{load, load_beside, save};
pub use format::Format;
pub use limits::Limits;
pub use map::{Map, MapRef};
pub use map_file::{FileInfo, Legend, MapFile};
#[cfg(feature = "meshes")]
pub use mesh_file::{MeshFile, read_faces};
pub use names::{Name, NameKind};
pub use options::{ReadOptions, Spelling};
pub use places::{Place, Property};
pub use read::read_map;
#[cfg(feature = "moving-ai")]
pub use scenario::{Query, read_mesh_scenario, read_scenario};
pub use tiles::Tiles;
#[cfg(feature = "wway")]
pub use wway::{
    history_hash, read_snapshot, read_wway, read_wway_file, try_write_wway, write_snapshot,
    write_wway, write_wway_with,
};
