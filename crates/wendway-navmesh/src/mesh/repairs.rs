//! The counts of repairs that a mesh keeps from its import.

/// What an import did to its faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repairs {
    /// Vertices joined to another.
    pub welded: usize,
    /// Faces wound the other way from most.
    pub flipped: usize,
    /// Faces dropped, wholly or in part, for having no area from above, crossing themselves, or repeating another or
    /// lying under it at the same height.
    pub dropped: usize,
    /// Vertices joined to the middle of another face's edge.
    pub junctions: usize,
    /// Concave faces split.
    pub split: usize,
    /// Edges that more than two faces share. Only the most level face on each side is joined there.
    pub forks: usize,
    /// Edges removed by merging polygons.
    pub merged: usize,
}
