//! Making a mesh: from faces, from flat outlines, by baking level geometry, or from stored parts.

#[cfg(feature = "bake")]
mod bake;
mod bake_options;
mod faces;
mod from_parts;
mod import;
#[cfg(feature = "outlines")]
mod outlines;

pub use self::bake_options::BakeOptions;
pub use self::faces::Faces;
pub use self::import::ImportOptions;
#[cfg(feature = "outlines")]
pub use self::outlines::Outlines;
