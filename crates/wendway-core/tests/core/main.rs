//! The core, through its public calls.

mod fixed;
mod follow;
mod search;
