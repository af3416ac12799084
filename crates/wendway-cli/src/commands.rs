//! One module for each command.

mod bake;
mod check;
mod info;
mod path;
mod simulate;

pub use bake::bake;
pub use check::check;
pub use info::info;
pub use path::{demo, path};
pub use simulate::simulate;

/// What a command found, in both of the forms that it can be printed in.
#[derive(Debug)]
pub struct Report {
    pub text: String,
    pub json: serde_json::Value,
    /// Whether the exit status is 0 rather than 1.
    pub success: bool,
}

impl Report {
    /// With what reading the map took for granted, ahead of the rest.
    fn noting(mut self, notes: &[String]) -> Self {
        self.text = notes.iter().map(|note| format!("{note}\n")).collect::<String>() + &self.text;
        if !notes.is_empty() {
            self.json["notes"] = notes.into();
        }
        self
    }
}
