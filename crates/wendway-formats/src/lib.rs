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
//! or UTF-16, with any line ends. A reader allocates only in proportion to the bytes it is given.
//!
//! The features `moving-ai` and `text` each add a reader.

#![no_std]
#![forbid(unsafe_code)]
#![cfg(any(feature = "moving-ai", feature = "text"))]

extern crate alloc;

mod error;
mod grid_file;
mod letters;
mod lines;
#[cfg(feature = "moving-ai")]
mod moving_ai;
#[cfg(feature = "text")]
mod plain;
#[cfg(feature = "moving-ai")]
mod scenario;

pub use error::ReadError;
pub use grid_file::{GridFile, GridFormat, read_grid, read_terrain};
#[cfg(feature = "moving-ai")]
pub use scenario::{Query, read_scenario};
