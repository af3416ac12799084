//! The C ABI of [`wendway`]. `include/wendway.h` is generated from this crate, and states its conventions.
//!
//! # Safety
//!
//! Every exported function has one contract. A pointer, including one inside a struct, is null or points to
//! as many values as its count says, which nothing else writes during the call; text ends with a zero.
//! Each `unsafe` block in those functions only passes that promise on. No value of a handle or a number
//! is unsafe, and nor is calling from several threads.
//!
//! # Layers
//!
//! From the bottom up. Each module uses only those that are named before it.
//!
//! 1. `status`, `values`, `choices`, `results`: errors, handles, points, enums and answers, as C sees them.
//! 2. `pointers`, `table`, `shared_table`, `guard`, `session`, `growable`, `sight`, `options`: checking
//!    what C passes, and finding what its handles name.
//! 3. `path_options`, `navigator`, `grids`, `files`, `faces`, `meshes`, `baking`, `sources`, `places`, `platforms`:
//!    options, navigators and maps.
//! 4. `queries`, `surroundings`, `edits`, `shapes`, `weights`, `index`, `paths`, `distances`, `agents`, `crowds`, `fields`:
//!    the calls on those.
//! 5. `saves`, `searchers`, `index_builders`: saved games and rollback, and work on other threads.
//! 6. `host`: what a build without `std` asks of the program.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod choices;
mod growable;
mod guard;
mod options;
mod pointers;
#[rustfmt::skip]
mod results;
mod session;
mod shared_table;
mod status;
mod table;
mod values;

// The header lists the calls in this order.
mod navigator;

mod grids;

mod baking;
mod faces;
mod meshes;

mod files;
mod places;
mod sources;

mod platforms;

mod queries;
mod sight;
mod surroundings;

mod edits;
mod shapes;
mod weights;

mod index;
mod index_builders;

mod path_options;
mod paths;

mod distances;

mod agents;
mod crowds;

mod fields;

mod saves;

mod searchers;

#[cfg(not(feature = "std"))]
mod host;

pub use agents::*;
pub use baking::*;
pub use choices::*;
pub use crowds::*;
pub use distances::*;
pub use edits::*;
pub use faces::*;
pub use fields::*;
pub use files::*;
pub use grids::*;
pub use index::*;
pub use index_builders::*;
pub use meshes::*;
pub use navigator::*;
pub use options::*;
pub use path_options::*;
pub use paths::*;
pub use places::*;
pub use platforms::*;
pub use queries::*;
pub use results::*;
pub use saves::*;
pub use searchers::*;
pub use shapes::*;
pub use sight::*;
pub use sources::*;
pub use status::*;
pub use surroundings::*;
pub use values::*;
pub use weights::*;
