//! What to bake a mesh for. Bindings need the defaults even in a build without the baker.

use wendway_core::Space;

/// The agent to bake a mesh for, and how finely. Distances are in world units.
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
    /// The width of the cells that the level is cut into. The default is 0.3; half the radius is usual.
    pub cell_size: f32,
    /// Their height. The default is 0.2.
    pub cell_height: f32,
    /// Islands of less area than this are left out. The default is 1.
    pub least_island: f32,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self {
            space: Space::YUp,
            radius: 0.6,
            height: 2.0,
            max_step: 0.9,
            max_slope: 45.0,
            cell_size: 0.3,
            cell_height: 0.2,
            least_island: 1.0,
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
    }
}
