//! Wendway as a Godot 4 extension. docs/godot.md is its manual.
//!
//! The modules, from the bottom up. Only `nodes` knows 2D from 3D by type; below it, a 2D position has a z of 0.
//!
//! 1. `fault`, `space`, `signal`, `sketch`: errors, positions, signals and debug drawings.
//! 2. `sources`, `ground`: making a map from a scene or a resource, and asking it questions.
//! 3. `footprint`, `link`, `fixture`, `walker`: what obstacles, areas, links and agents do on a map.
//! 4. `world`, `registry`: a map with all that is on it, and which nodes are on which map.
//! 5. `nodes`, `grid`, `export`: the classes that Godot sees.
//!
//! No script runs while any of this state is borrowed: a frame first updates a world, and then moves nodes and emits
//! signals. So a signal's handler may free a node or call back into the map.

mod export;
mod fault;
mod fixture;
mod footprint;
mod grid;
mod ground;
mod link;
mod nodes;
mod registry;
mod signal;
mod sketch;
mod sources;
mod space;
mod walker;
mod world;

#[allow(unsafe_code, reason = "the bindings require it of an extension's entry point")]
mod entry {
    use godot::prelude::*;

    struct Wendway;

    // SAFETY: The extension touches the engine's objects only through the bindings' safe calls.
    #[gdextension(entry_symbol = wendway_godot_init)]
    unsafe impl ExtensionLibrary for Wendway {}
}
