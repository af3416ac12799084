//! The WebAssembly half of the npm package, whose other half is the TypeScript in `ts/`. `docs/javascript.md` is the manual.
//!
//! A call's arguments cross as one list of numbers, and its answer comes back as another. The TypeScript checks the
//! shape of each argument while it writes that list, so no JavaScript object is ever read from here, which would be slow.
//!
//! # Layers
//!
//! From the bottom up. Each module uses only those that are named before it.
//!
//! 1. `encode`, `error`, `decode`, `values`: from numbers to Rust values, and back.
//! 2. `calls`: the macro that exports a call.
//! 3. `faces`, `map`, `making`, `index_builder`, `navigator`: the classes.

#![expect(missing_docs, reason = "the exports are private to `ts/`, which documents each call")]

mod calls;
mod decode;
mod encode;
mod error;
mod faces;
mod index_builder;
mod making;
mod map;
mod navigator;
mod values;

pub use faces::RawFaces;
pub use index_builder::RawIndexBuilder;
pub use map::RawMap;
pub use navigator::RawNavigator;
