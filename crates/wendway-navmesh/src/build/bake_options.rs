//! What to bake a mesh for. Bindings need the defaults even in a build without the baker.

use core::ops::ControlFlow;

use wendway_core::Space;

/// The agent to bake a mesh for, in world units. All tolerances follow from its size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakeOptions {
    /// Which way is up: Y, the default, or Z.
    pub space: Space,
    /// How far the mesh keeps from walls and ledges. The default is 0.6.
    pub radius: f32,
    /// The headroom that the agent needs. The default is 2.
    pub height: f32,
    /// The highest step that it can take, which is kept below its height. The default is 0.9.
    pub max_step: f32,
    /// The steepest slope that it can walk on, in degrees. The default is 45.
    pub max_slope: f32,
    /// How far outlines may stray to save polygons. They never stray by more than 7% of the radius.
    pub cell_size: Option<f32>,
    /// How far heights may stray to save memory. They never stray by more than 1% of the agent's height.
    pub cell_height: Option<f32>,
    /// Islands of less area than this are left out. By default it is the square of half the agent's height.
    pub least_island: Option<f32>,
    /// How many threads may bake, or 0 for one on each core. The default is 1. The mesh is the same with any number.
    pub threads: u32,
    /// Adds links that drop off ledges by up to this much. The default is 0, for none.
    pub max_drop: f32,
    /// Adds links that jump across gaps of up to this width. The default is 0, for none.
    pub max_gap: f32,
    /// Adds links that jump up onto ledges by up to this much. The default is 0, for none.
    pub jump_height: f32,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self {
            space: Space::YUp,
            radius: 0.6,
            height: 2.0,
            max_step: 0.9,
            max_slope: 45.0,
            cell_size: None,
            cell_height: None,
            least_island: None,
            threads: 1,
            max_drop: 0.0,
            max_gap: 0.0,
            jump_height: 0.0,
        }
    }
}

impl BakeOptions {
    wendway_core::setters! {
        with_space(space: Space),
        with_radius(radius: f32),
        with_height(height: f32),
        with_max_step(max_step: f32),
        with_max_slope(max_slope: f32),
        with_cell_size(cell_size: f32),
        with_cell_height(cell_height: f32),
        with_least_island(least_island: f32),
        with_threads(threads: u32),
        with_max_drop(max_drop: f32),
        with_max_gap(max_gap: f32),
        with_jump_height(jump_height: f32),
    }
}

/// What a bake's progress callback returns: nothing, or a [`ControlFlow`] whose `Break` cancels the bake.
pub trait Proceed {
    /// Whether the bake is to go on.
    fn proceeds(self) -> bool;
}

impl Proceed for () {
    fn proceeds(self) -> bool {
        true
    }
}

impl Proceed for ControlFlow<()> {
    fn proceeds(self) -> bool {
        self.is_continue()
    }
}
