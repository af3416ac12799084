//! Making a mesh: from faces, from flat outlines, by baking level geometry, or from stored parts.

#[cfg(feature = "bake")]
mod bake;
mod faces;
mod from_parts;
mod import;
#[cfg(feature = "outlines")]
mod outlines;

#[cfg(feature = "bake")]
pub use self::bake::BakeOptions;
pub use self::faces::Faces;
pub use self::import::ImportOptions;
#[cfg(feature = "outlines")]
pub use self::outlines::Outlines;
