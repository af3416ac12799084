//! Leaving out the ground that cannot be reached from where agents start.

use alloc::format;
use alloc::vec::Vec;

use wendway_core::Point;

use crate::mesh::NONE;
use crate::{MeshError, NavMesh, Options};

/// A mesh that has just been baked, with only the polygons that can be reached from some seed, if there is any.
pub(super) fn keep_reachable(mesh: NavMesh, seeds: &[Point]) -> Result<NavMesh, MeshError> {
    let is_kept = if seeds.is_empty() { Vec::new() } else { reachable(&mesh, seeds)? };
    if !is_kept.contains(&false) {
        return Ok(mesh);
    }
    let polygons = numbered(is_kept.iter().copied());
    let edges = numbered(mesh.edges.iter().map(|edge| is_kept[edge.polygon as usize]));
    let mut parts = mesh.to_parts();
    keep(&mut parts.polygons, &is_kept);
    keep(&mut parts.tiling.evidence, &is_kept);
    let twins = parts
        .polygons
        .iter_mut()
        .flat_map(|polygon| &mut polygon.corners)
        .map(|corner| &mut corner.1);
    twins
        .chain(&mut parts.tiling.open_edges)
        .for_each(|edge| *edge = edges.get(*edge as usize).copied().unwrap_or(NONE));
    parts.tiling.open_edges.retain(|&edge| edge != NONE);
    parts
        .links
        .iter_mut()
        .flat_map(|link| &mut link.ends)
        .for_each(|end| end.0 = polygons[end.0 as usize]);
    parts.links.retain(|link| link.ends.iter().all(|end| end.0 != NONE));
    NavMesh::from_parts(parts)
}

/// For each polygon, whether it can be reached.
fn reachable(mesh: &NavMesh, seeds: &[Point]) -> Result<Vec<bool>, MeshError> {
    let (view, options) =
        (mesh.unrestricted(), Options::default().with_snap(2.0 * mesh.agent_radius()));
    let (mut is_reached, mut waiting) = (alloc::vec![false; mesh.records.len()], Vec::new());
    for &seed in seeds {
        let cause = || {
            MeshError::Build(format!(
                "the agent cannot stand at the seed {seed}; move it onto open ground"
            ))
        };
        waiting.push(view.locate(seed, &options)?.ok_or_else(cause)?.polygon);
    }
    while let Some(polygon) = waiting.pop() {
        if !core::mem::replace(&mut is_reached[polygon as usize], true) {
            let twins = mesh.record(polygon).edges.clone().filter_map(|edge| view.across(edge));
            waiting.extend(twins.map(|twin| mesh.edge(twin).polygon));
            waiting.extend(mesh.links.out_of(polygon).map(|(_, way)| way.to.0));
        }
    }
    Ok(is_reached)
}

/// The new number of each item that is kept, and [`NONE`] for each other.
fn numbered(is_kept: impl Iterator<Item = bool>) -> Vec<u32> {
    let mut numbers = 0..;
    is_kept.map(|is_kept| is_kept.then(|| numbers.next()).flatten().unwrap_or(NONE)).collect()
}

fn keep<T>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut is_kept = is_kept.iter();
    items.retain(|_| is_kept.next() == Some(&true));
}
