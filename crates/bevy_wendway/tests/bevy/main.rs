//! The plug-in in a real Bevy app, with no window.

mod agents;
mod assets;
mod bad_values;
mod baking;
mod game;
mod gizmos;
mod lifetimes;
mod props;
mod time;
