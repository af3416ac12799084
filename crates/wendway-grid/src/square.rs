//! The square grid and its searches.

mod cells;
mod grid;
mod jump;
mod options;
mod path;
mod pruned;
mod search;
mod stops;

pub use grid::SquareGrid;
pub use options::{Algorithm, Options};
pub use path::Path;
pub use search::GridSearch;
