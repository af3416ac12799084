//! The node classes. Each is written once, as a macro that makes its 2D and its 3D form.
//!
//! They do their work in `on_notification`, which a user's script cannot override as it can `_ready`.

mod agent;
mod agent_calls;
mod agent_checks;
mod fixture;
mod link;
mod map;
mod map_2d;
mod map_3d;
mod map_calls;
mod shapes;

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::fault::{Fault, Result, describe};
use crate::registry;

/// Runs `work` later in this frame, when no node is in the middle of a call.
fn defer(work: impl Fn() + 'static) {
    Callable::from_fn("wendway", move |_| work()).call_deferred(&[]);
}

/// The answer to a script's call. A fault is printed, and gives `fallback`.
fn answer<T>(node: &Gd<Node>, call: &str, fallback: T, outcome: Result<T>) -> T {
    outcome
        .inspect_err(|fault| godot_error!("{}: {call}: {}", describe(node), fault.0))
        .unwrap_or(fallback)
}

/// Hides a property in the inspector if `rules` lists it as not in use. It is still saved.
fn hide_unused(property: &mut PropertyInfo, rules: &[(&[&str], bool)]) {
    let name = property.property_name.to_string();
    if rules.iter().any(|(names, is_used)| !is_used && names.contains(&name.as_str())) {
        property.usage = PropertyUsageFlags::NO_EDITOR;
    }
}

/// Why a map has not taken a member, if it has tried.
fn fault_on_map(id: InstanceId) -> Option<Fault> {
    registry::world_of_member(id).ok()??.borrow().fault_of(id)
}

/// The warnings that the scene dock shows beside a node.
#[derive(Default)]
struct Warnings(PackedStringArray);

impl Warnings {
    /// Has the dock ask for the node's warnings again, if they have changed.
    fn refresh(&mut self, node: Gd<Node>, now: PackedStringArray) {
        if now != self.0 {
            self.0 = now;
            node.clone().call_deferred("update_configuration_warnings", &[]);
        }
    }
}

/// Faults as warnings, each a sentence.
fn sentences(faults: impl IntoIterator<Item = Fault>) -> PackedStringArray {
    let sentence = |Fault(text)| {
        let mut letters = text.chars();
        GString::from(
            &letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .chain(['.'])
                .collect::<String>(),
        )
    };
    faults.into_iter().map(sentence).collect()
}
