use alloc::string::String;

use wendway_core::{Point, SearchError, WeightError};

/// Why a mesh could not be built, edited or searched.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A coordinate is NaN, or further than 10¹² from zero.
    #[error(
        "the position {0} is out of range; each coordinate must be a number from -1e12 to 1e12"
    )]
    BadPosition(Point),
    /// A face names a vertex that there is not.
    #[error("face {face} uses vertex {vertex}, but there are only {vertices}, counted from 0")]
    BadIndex {
        /// The face, counted from 0.
        face: usize,
        /// The vertex that it names.
        vertex: u32,
        /// How many there are.
        vertices: usize,
    },
    /// Faces given as a navmesh have an upright face that is too high to be a riser.
    #[error(
        "the upright face at {position} is {height} high, but a step is at most {step}; if this is \
         level geometry, bake it, and if it is a navmesh, raise `weld_height` to its highest riser, \
         or check which axis is up"
    )]
    HighWall {
        /// A point at the foot of the face.
        position: Point,
        /// How high it is there, with the faces that adjoin it above and below.
        height: f32,
        /// The highest riser that the options allow.
        step: f32,
    },
    /// Faces given as a navmesh have a face that stands on a floor, or is the side of a solid.
    #[error(
        "the face at {0} stands on a floor or is the side of a solid; if this is level \
         geometry, bake it, and if it is a navmesh whose faces overlap, set `weld_height` to the \
         agent's step"
    )]
    Obstacle(Point),
    /// No polygon is within the snapping distance of a position.
    #[error("the position {0} is not on the mesh")]
    OffMesh(Point),
    /// A place, a polygon or a link is not of this mesh.
    #[error("the place, polygon or link is not of this mesh")]
    Foreign,
    /// A value is out of its range. The text says what it must be.
    #[error("{0}")]
    BadValue(&'static str),
    /// The algorithm cannot honour an option.
    #[error("{0}")]
    Unsupported(&'static str),
    /// Baking or triangulating failed.
    #[error("the mesh cannot be built: {0}")]
    Build(String),
    /// A bake's progress callback asked for it to stop.
    #[error("the bake was cancelled")]
    Cancelled,
    /// The allocator refused, or the faces have over 268 million corners or vertices.
    #[error("there is not enough memory for a mesh of this size")]
    OutOfMemory,
    /// The search was misused, or has no path to give.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl From<WeightError> for MeshError {
    fn from(_: WeightError) -> Self {
        Self::BadValue(WeightError::RULE)
    }
}

/// `Ok` if `holds`, and otherwise the rule that a value has broken.
pub(crate) fn require(holds: bool, rule: &'static str) -> Result<(), MeshError> {
    if holds { Ok(()) } else { Err(MeshError::BadValue(rule)) }
}

pub(crate) fn checked(position: Point) -> Result<Point, MeshError> {
    let in_range = <[f32; 3]>::from(position).iter().all(|at| at.abs() <= 1e12);
    if in_range { Ok(position) } else { Err(MeshError::BadPosition(position)) }
}
