//! Landmarks (Goldberg and Harrelson, 2005): a better estimate at corners, from their true
//! distances to a few corners that are far apart. Two points are at least as far apart as their
//! distances to a landmark differ.
//!
//! The bound still holds when polygons are switched off, but not on a mesh with links.

use alloc::vec::Vec;

use super::{NONE, NavMesh};
use crate::geometry::plan::Plan;

pub(crate) const LANDMARK_COUNT: usize = 8;

/// Each corner's distance on the lattice to each landmark, or 0 outside the largest region.
#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks(pub Vec<[f32; LANDMARK_COUNT]>);

/// The least and the most that the goal's distance to each landmark can be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GoalDistances([f32; LANDMARK_COUNT], [f32; LANDMARK_COUNT]);

impl Default for GoalDistances {
    fn default() -> Self {
        Self([0.0; LANDMARK_COUNT], [f32::INFINITY; LANDMARK_COUNT])
    }
}

impl Landmarks {
    /// Bounds the goal's distance to each landmark, from the distances of the corners of the goal's
    /// polygon, with a margin for rounding.
    pub(crate) fn goal_distances(
        &self,
        mesh: &NavMesh,
        (polygon, at): (u32, Plan),
    ) -> GoalDistances {
        let GoalDistances(mut least, mut most) = GoalDistances::default();
        let corners = mesh
            .record(polygon)
            .edges
            .clone()
            .map(|edge| mesh.edge(edge))
            .filter(|edge| edge.corner != NONE);
        for edge in corners.filter(|_| mesh.links.is_empty() && !self.0.is_empty()) {
            let gap = (edge.at - at).length() as f32;
            for (landmark, distance) in self.0[edge.corner as usize].iter().enumerate() {
                least[landmark] = least[landmark].max((distance - gap) - (distance + gap) * 1e-6);
                most[landmark] = most[landmark].min((distance + gap) * (1.0 + 1e-6));
            }
        }
        GoalDistances(least, most)
    }

    /// A length that no path from a corner to the goal can beat.
    #[inline(always)]
    pub(crate) fn estimate(&self, corner: u32, GoalDistances(least, most): &GoalDistances) -> f32 {
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        let Some(distances) = self.0.get(corner as usize) else { return 0.0 };
        let gaps: [f32; LANDMARK_COUNT] =
            core::array::from_fn(|at| greater(least[at] - distances[at], distances[at] - most[at]));
        gaps.into_iter().fold(0.0, greater)
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}
