//! One module for each command.

mod bake;
mod check;
mod info;
mod path;

pub use bake::bake;
pub use check::check;
pub use info::info;
pub use path::{demo, path};

/// What a command found, in both of the forms that it can be printed in.
#[derive(Debug)]
pub struct Report {
    pub text: String,
    pub json: serde_json::Value,
    /// Whether the exit status is 0 rather than 1.
    pub success: bool,
}
