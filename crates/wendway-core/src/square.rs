//! What every square grid shares: cells, directions, movement rules and pruning.
//!
//! Sets of neighbours and of moves are bytes, with a bit for each [`Direction`].

mod cell;
mod direction;
mod pruning;
mod rules;

pub use cell::Cell;
pub use direction::{Direction, directions};
pub use pruning::MoveRules;
pub use rules::{Corners, Diagonal, Moves, Rules, StepCosts};
