//! Choosing a mesh's landmarks, and measuring the distances to them with the shortest search.

use super::memory::Marks;
use super::query::Query;
use super::shortest::Shortest;
use crate::error::MeshError;
use crate::memory::check_room;
use crate::mesh::{LANDMARK_COUNT, Landmarks, NavMesh};

/// Measuring from one landmark may take this much work for each edge, and all of them this much
/// together. Where that is too little, the mesh makes do with fewer.
const WORK_PER_EDGE: usize = 16;
const MOST_WORK: u32 = 4_000_000;

/// Chooses the landmarks, each the corner furthest from those before it, and measures every
/// corner's distance to them.
pub(crate) fn measure_landmarks(mesh: &NavMesh) -> Result<Landmarks, MeshError> {
    check_room([
        (mesh.corners.len(), size_of::<[f32; LANDMARK_COUNT + 1]>()),
        (mesh.region_count(), size_of::<usize>()),
    ])?;
    let site = |corner: usize| mesh.edge(mesh.corners[corner].first);
    let (region, mut sizes) = (
        |corner| mesh.record(site(corner).polygon).region as usize,
        alloc::vec![0; mesh.region_count()],
    );
    (0..mesh.corners.len()).for_each(|corner| sizes[region(corner)] += 1);
    let (mut table, mut nearest) = (
        alloc::vec![[0.0; LANDMARK_COUNT]; mesh.corners.len()],
        alloc::vec![f32::INFINITY; mesh.corners.len()],
    );
    let Some(mut from) = (0..mesh.corners.len()).max_by_key(|&corner| sizes[region(corner)]) else {
        return Ok(Landmarks(table));
    };
    let (mut search, mut no_goal, mut work) =
        (Shortest::new(256 + mesh.edges.len())?, Marks::default(), MOST_WORK);
    search.fit(mesh).and(no_goal.fit(mesh.records.len()))?;
    no_goal.clear();
    // The first round only finds a corner at the edge of the region.
    for round in 0..=LANDMARK_COUNT {
        let (query, allowed) = (
            Query::to_every_corner((site(from).polygon, site(from).at)),
            (WORK_PER_EDGE * mesh.edges.len()).min(work as usize) as u32,
        );
        search.start(&query);
        let (status, used) = search.step(mesh.unrestricted(), &query, &no_goal, allowed);
        if status != wendway_core::Status::Unreachable {
            break;
        }
        work -= used.min(allowed.into()) as u32;
        for (corner, nearest) in nearest.iter_mut().enumerate() {
            let distance =
                search.distance_to(corner).filter(|_| corner != from).unwrap_or(0.0) as f32;
            (table[corner][round.saturating_sub(1)], *nearest) =
                (distance, if round == 1 { distance } else { nearest.min(distance) });
        }
        from =
            (0..nearest.len()).max_by(|&a, &b| nearest[a].total_cmp(&nearest[b])).unwrap_or(from);
    }
    Ok(Landmarks(table))
}
