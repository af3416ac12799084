//! The C ABI of [`wendway`]. `include/wendway.h` is generated from this crate, and states its conventions.
//!
//! # Safety
//!
//! Every exported function has one contract. A pointer, including one inside a struct, is null or points to
//! as many values as its count says, which nothing else writes during the call; text ends with a zero.
//! Each `unsafe` block in those functions only passes that promise on. No value of a handle or a number
//! is unsafe, and nor is calling from several threads.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod choices;
mod growable;
mod pointers;
mod session;
mod status;
mod table;
mod values;
mod weights;

// The header lists the calls in this order.
mod navigator;

mod grids;

mod meshes;

mod files;
mod sources;

mod queries;

mod edits;

mod index;

mod path_options;
mod paths;

mod agents;

mod fields;

#[cfg(not(feature = "std"))]
mod host;

pub use agents::*;
pub use choices::*;
pub use edits::*;
pub use fields::*;
pub use files::*;
pub use grids::*;
pub use index::*;
pub use meshes::*;
pub use navigator::*;
pub use path_options::*;
pub use paths::*;
pub use queries::*;
pub use sources::*;
pub use status::*;
pub use values::*;
pub use weights::*;
