//! Landmarks (Goldberg and Harrelson, 2005): a better estimate at corners, from their true
//! distances to a few corners that are far apart. Two points are at least as far apart as their
//! distances to a landmark differ.
//!
//! The bound still holds when polygons are switched off, but not on a mesh with links.

use alloc::vec::Vec;

use super::memory::Marks;
use super::query::{Query, Site};
use super::shortest::Shortest;
use crate::mesh::NONE;
use crate::{MeshError, NavMesh};

const COUNT: usize = 8;

/// Measuring from one landmark may take this much work for each edge, and all of them this much
/// together. Where that is too little, the mesh makes do with fewer.
const WORK_PER_EDGE: usize = 16;
const MOST_WORK: u32 = 4_000_000;

/// By corner, its distance on the lattice to each landmark; 0 outside the largest region.
#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks(Vec<[f32; COUNT]>);

/// The least and the most that the goal's distance to each landmark can be.
#[derive(Clone, Copy, Debug)]
pub(super) struct GoalDistances([f32; COUNT], [f32; COUNT]);

impl Default for GoalDistances {
    fn default() -> Self {
        Self([0.0; COUNT], [f32::INFINITY; COUNT])
    }
}

impl Landmarks {
    /// Chooses the landmarks, each the corner furthest from those before it, and measures every
    /// corner's distance to them.
    pub fn new(mesh: &NavMesh) -> Result<Self, MeshError> {
        let site = |corner: usize| mesh.edge(mesh.corners[corner].first);
        let (region, mut sizes) = (
            |corner| mesh.record(site(corner).polygon).region as usize,
            alloc::vec![0; mesh.region_count()],
        );
        (0..mesh.corners.len()).for_each(|corner| sizes[region(corner)] += 1);
        let (mut table, mut nearest) = (
            alloc::vec![[0.0; COUNT]; mesh.corners.len()],
            alloc::vec![f32::INFINITY; mesh.corners.len()],
        );
        let Some(mut from) = (0..mesh.corners.len()).max_by_key(|&corner| sizes[region(corner)])
        else {
            return Ok(Self(table));
        };
        let (mut search, mut no_goal, mut work) =
            (Shortest::new(256 + mesh.edges.len())?, Marks::default(), MOST_WORK);
        search.fit(mesh).and(no_goal.fit(mesh.records.len()))?;
        no_goal.clear();
        // The first round only finds a corner at the edge of the region.
        for round in 0..=COUNT {
            let (query, allowed) = (
                Query::to_every_corner((site(from).polygon, site(from).at)),
                (WORK_PER_EDGE * mesh.edges.len()).min(work as usize) as u32,
            );
            let mut budget = allowed;
            search.start(&query);
            if search.step(mesh.unrestricted(), &query, &no_goal, &mut budget)
                != wendway_core::Status::Unreachable
            {
                break;
            }
            work -= allowed - budget;
            for (corner, nearest) in nearest.iter_mut().enumerate() {
                let distance =
                    search.distance_to(corner).filter(|_| corner != from).unwrap_or(0.0) as f32;
                (table[corner][round.saturating_sub(1)], *nearest) =
                    (distance, if round == 1 { distance } else { nearest.min(distance) });
            }
            from = (0..nearest.len())
                .max_by(|&a, &b| nearest[a].total_cmp(&nearest[b]))
                .unwrap_or(from);
        }
        Ok(Self(table))
    }

    /// Bounds the goal's distance to each landmark, from the distances of the corners of the goal's
    /// polygon, with a margin for rounding.
    pub(super) fn goal_distances(&self, mesh: &NavMesh, (polygon, at): Site) -> GoalDistances {
        let GoalDistances(mut least, mut most) = GoalDistances::default();
        let corners = mesh
            .record(polygon)
            .edges
            .clone()
            .map(|edge| mesh.edge(edge))
            .filter(|edge| edge.corner != NONE);
        for edge in corners.filter(|_| mesh.links.ways.is_empty()) {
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
    pub(super) fn estimate(&self, corner: u32, GoalDistances(least, most): &GoalDistances) -> f32 {
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        let Some(distances) = self.0.get(corner as usize) else { return 0.0 };
        let gaps: [f32; COUNT] =
            core::array::from_fn(|at| greater(least[at] - distances[at], distances[at] - most[at]));
        gaps.into_iter().fold(0.0, greater)
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}
