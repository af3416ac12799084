//! The options for building an index, and the report of what was built.

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_core::Weights;

use super::Allowance;

/// How to build an index.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IndexOptions {
    /// The most bytes that the build may hold at once, counting the index. Rather than pass this
    /// limit, the build uses a lighter method, or none. A few kilobytes of working memory are not
    /// counted. The default is 1 MiB, plus 256 bytes for each cell, 4 KiB for each waypoint, or
    /// for a mesh 64 MiB and 1 KiB for each edge of a polygon. Edits may grow a grid's hierarchy to
    /// this limit, or to four times the default.
    pub memory_limit: Option<u64>,
    /// On a grid or a mesh, the weights of the agents that the index is for.
    pub weights: Option<Box<Weights>>,
    /// On a square grid, how many cells those agents cover each way. The default is 1.
    pub size: u32,
    /// On a mesh, the radius that their paths keep from walls. The default is the radius that the mesh was built for.
    pub radius: f32,
    /// On a mesh, the headroom that they need. The default is the height that the mesh was baked for.
    pub height: f32,
    /// On a grid or a mesh, whether the indices for other sizes and weights stay, up to eight in all. Otherwise the
    /// new index replaces them.
    pub keeps_others: bool,
}

impl Default for IndexOptions {
    fn default() -> Self {
        Self {
            memory_limit: None,
            weights: None,
            size: 1,
            radius: 0.0,
            height: 0.0,
            keeps_others: false,
        }
    }
}

impl IndexOptions {
    /// The most indices that one map has.
    #[doc(hidden)]
    pub const MOST_INDICES: usize = 8;

    wendway_core::setters! {
        with_memory_limit(memory_limit: u64),
        with_size(size: u32),
        with_radius(radius: f32),
        with_height(height: f32),
        with_keeps_others(keeps_others: bool),
    }

    /// A copy with [`weights`](Self::weights) set.
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Some(Box::new(weights)), ..self }
    }

    /// Checks that no option is set which only another kind of map has.
    #[doc(hidden)]
    pub fn check_for(&self, subject: Subject) -> Result<(), &'static str> {
        if subject == Subject::Waypoints && self.weights.is_some() {
            Err("waypoints have no kinds to weigh; give their edges costs")
        } else if subject != Subject::Grid && self.size != 1 {
            Err("only square grids have agents larger than one cell")
        } else if subject != Subject::Mesh && (self.radius, self.height) != (0.0, 0.0) {
            Err("only a mesh's index has a radius or a height; on a square grid, give a size")
        } else {
            Ok(())
        }
    }

    /// Removes from a map's `indices` those that one with these options replaces. `is_for_same_agent` says whether an
    /// index has the new one's size and weights. If there would be too many, that is an error and none is removed.
    #[doc(hidden)]
    pub fn make_room<T>(
        &self,
        indices: &mut Vec<T>,
        is_for_same_agent: impl Fn(&T) -> bool,
    ) -> Result<(), &'static str> {
        let is_kept = |index: &T| self.keeps_others && !is_for_same_agent(index);
        if indices.iter().filter(|index| is_kept(index)).count() >= Self::MOST_INDICES {
            return Err(
                "a map can have at most 8 indices; build this one without keeping the others",
            );
        }
        indices.retain(is_kept);
        Ok(())
    }
}

/// The kind of map that an index is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Subject {
    Grid,
    Mesh,
    Waypoints,
}

/// What a map's index holds. With too low a memory limit, the index may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IndexInfo {
    /// Whether the index has hub labels, which give a path with no search.
    pub has_labels: bool,
    /// Whether the index has landmarks, which guide a search.
    pub has_landmarks: bool,
    /// Whether the index has a hierarchy, which gives a path with no search and is mended after edits.
    pub has_hierarchy: bool,
    /// Whether the map differs from the one that the index was built for. Some queries may then not use
    /// labels or landmarks.
    pub is_stale: bool,
    /// Whether a hierarchy waits to be mended, and cannot be used until it is.
    pub needs_mending: bool,
    /// The memory that the index takes.
    pub memory_bytes: usize,
}

impl IndexInfo {
    /// An index of this size that holds nothing.
    #[doc(hidden)]
    pub fn empty(memory_bytes: usize) -> Self {
        let [has_labels, has_landmarks, has_hierarchy, is_stale, needs_mending] = [false; 5];
        Self { has_labels, has_landmarks, has_hierarchy, is_stale, needs_mending, memory_bytes }
    }

    /// What two indices hold between them.
    #[doc(hidden)]
    #[must_use]
    pub fn joined(self, other: Self) -> Self {
        Self {
            has_labels: self.has_labels || other.has_labels,
            has_landmarks: self.has_landmarks || other.has_landmarks,
            has_hierarchy: self.has_hierarchy || other.has_hierarchy,
            is_stale: self.is_stale || other.is_stale,
            needs_mending: self.needs_mending || other.needs_mending,
            memory_bytes: self.memory_bytes + other.memory_bytes,
        }
    }

    /// Checks that a query which demands an index can have one. `has_landmarks` is `None` if the
    /// map has no index, and otherwise says whether the index has landmarks, or a hierarchy to answer in their place.
    #[doc(hidden)]
    #[inline]
    pub fn require(has_landmarks: Option<bool>, needs_landmarks: bool) -> Result<(), &'static str> {
        match has_landmarks {
            None => Err("the map has no index; build one first"),
            Some(false) if needs_landmarks => Err(
                "the map's index has no landmarks; build it with a higher memory limit, or on a grid with weights",
            ),
            Some(_) => Ok(()),
        }
    }
}

/// What is needed to build an index again, which is all that a file keeps of one. An index built
/// from any recipe gives correct answers, so a file's recipe need not be trusted.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// The options that the caller gave.
    pub options: IndexOptions,
    /// The indices of the nodes to make hubs first, or `None` if labels are known not to fit.
    pub hubs: Option<Vec<u32>>,
    /// The [rows](super::Landmarks::rows) of an earlier build's landmarks, or nothing. They are used if
    /// their bounds hold, which is much quicker to check than they are to measure.
    pub landmark_rows: Vec<u32>,
    /// In a saved game, how far a grid's hierarchy has been mended, or nothing if there is no hierarchy.
    pub mending: Vec<u64>,
    /// For a recipe read from a file, the highest memory limit that the file may ask for. Such a
    /// recipe's limit is also held to four times the default, so that a small file cannot take all
    /// the memory there is.
    pub file_limit: Option<u64>,
}

impl Recipe {
    /// The memory limit for a map of this many nodes.
    pub fn allowance(&self, nodes: usize, default_per_node: u64) -> Allowance {
        let default = (1 << 20) + nodes as u64 * default_per_node;
        let most = self.file_limit.map_or(u64::MAX, |limit| limit.min(4 * default));
        Allowance(self.options.memory_limit.unwrap_or(default).min(most))
    }
}

impl From<IndexOptions> for Recipe {
    fn from(options: IndexOptions) -> Self {
        Self {
            options,
            hubs: Some(Vec::new()),
            landmark_rows: Vec::new(),
            mending: Vec::new(),
            file_limit: None,
        }
    }
}

/// The map that an index's tables were built for. Following the index's [`Recipe`] on that map gives
/// the same tables again.
#[derive(Clone, Debug)]
pub enum Origin<M> {
    /// No table fitted the memory limit, so the index depends on no map.
    NoTables,
    /// The map as it is now.
    Present,
    /// The map as it was before some edits.
    Earlier(M),
}

/// An index, as a saved game holds it.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct SavedIndex<'a, M> {
    pub recipe: Recipe,
    pub has_labels: bool,
    /// The recipe's own are left empty, to spare a copy.
    pub landmark_rows: &'a [u32],
    pub origin: Origin<M>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_cannot_set_any_limit_that_it_likes() {
        let recipe = Recipe::from(IndexOptions::default().with_memory_limit(u64::MAX));
        assert_eq!(recipe.allowance(1024, 1024).0, u64::MAX);
        assert_eq!(Recipe { file_limit: Some(1 << 30), ..recipe }.allowance(1024, 1024).0, 8 << 20);
    }
}
