//! Errors, and how they reach the editor's Output panel.

use godot::prelude::*;

/// What went wrong, and where possible how to put it right. The node's path is added when it is printed.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(pub String);

pub type Result<T> = std::result::Result<T, Fault>;

impl From<wendway::Error> for Fault {
    fn from(error: wendway::Error) -> Self {
        Self(error.to_string())
    }
}

impl Fault {
    /// Prints the fault as an error of `node`.
    pub fn print(&self, node: &Gd<Node>) {
        godot_error!("{}: {}", describe(node), self.0);
    }
}

/// Returns a [`Fault`] with a formatted message unless a condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::fault::Fault(format!($($message)+)));
        }
    };
}
pub(crate) use require;

/// A node's path in its scene, or its class if it is outside the tree.
pub fn describe(node: &Gd<Node>) -> String {
    if !node.is_inside_tree() {
        return node.get_class().to_string();
    }
    match node.get_tree().get_edited_scene_root() {
        Some(root) => root.get_path_to(node).to_string(),
        None => node.get_path().to_string(),
    }
}

/// Checks a property that must be finite and not negative.
pub fn not_negative(name: &str, value: f32) -> Result<f32> {
    require!(
        value.is_finite() && value >= 0.0,
        "`{name}` is {value}; make it 0 or more, and finite"
    );
    Ok(value)
}

/// Checks a property that must be finite and above 0.
pub fn positive(name: &str, value: f32) -> Result<f32> {
    require!(value.is_finite() && value > 0.0, "`{name}` is {value}; make it above 0, and finite");
    Ok(value)
}

/// Checks a whole number's range.
pub fn within(name: &str, value: i64, least: u32, most: u32) -> Result<u32> {
    let checked = u32::try_from(value).ok().filter(|value| (least..=most).contains(value));
    checked.ok_or_else(|| Fault(format!("`{name}` is {value}; make it from {least} to {most}")))
}

/// The choice that an enum property stands for.
pub fn choice<T: Copy>(name: &str, value: i64, choices: &[T]) -> Result<T> {
    Ok(choices[within(name, value, 0, choices.len() as u32 - 1)? as usize])
}

/// The outcome of work that is tried again in every frame, so that a lasting fault is printed only once.
#[derive(Default)]
pub struct LastFault(Option<Fault>);

impl LastFault {
    /// Notes an outcome, and prints it if it is a new fault. The editor shows faults as warnings instead.
    pub fn note<T>(&mut self, node: &Gd<Node>, outcome: Result<T>) -> Option<T> {
        let fault = outcome.as_ref().err();
        if fault != self.0.as_ref() {
            self.0 = fault.cloned();
            fault.filter(|_| !is_editor()).inspect(|fault| fault.print(node));
        }
        outcome.ok()
    }

    pub fn get(&self) -> Option<&Fault> {
        self.0.as_ref()
    }
}

/// Whether this is the editor, and not a running game.
pub fn is_editor() -> bool {
    godot::classes::Engine::singleton().is_editor_hint()
}
