//! Uniting floors that overlap at one height, by cutting each face back to the edges of later ones.

use alloc::vec::Vec;

use super::Tolerance;
use super::boxes::{Area, BoxTree};
use super::budget::{Budget, MEASURING_COST};
use super::soup::{CORNER_BYTES, FACE_BYTES, Face, Soup, TWINS_BYTES};
use crate::MeshError;
use crate::geometry::convex::{
    Linear, Ring, Vertex, area, clip, clip_to, edges, fence, overlap, trim,
};
use crate::geometry::plan::Plan;
use crate::memory::try_extend;
use crate::mesh::{NONE, Spot};

/// The most bytes that a tree of boxes takes for each edge or face, with the list of them.
const ITEM_BYTES: usize = BoxTree::ITEM_BYTES + size_of::<Ring>();

/// Cuts convex faces so that none overlaps another on its floor. Returns how many were cut. The new edges have yet to
/// be joined.
pub(super) fn unite(soup: &mut Soup, tolerance: Tolerance) -> Result<usize, MeshError> {
    let mut budget = Budget::for_items(soup.faces.len());
    soup.check_room([0, TWINS_BYTES + ITEM_BYTES, 0], 0)?;
    if tolerance.level == 0.0 || !has_edge_on_floor(soup, tolerance, &mut budget)? {
        return Ok(0);
    }
    let rings: Vec<Ring> = soup.faces.iter().map(|face| ring_of(soup, face)).collect();
    let tree = BoxTree::new(&rings, |ring| ring);
    let (mut cuts, mut later) = (Vec::new(), Vec::new());
    for (number, (face, ring)) in soup.faces.iter().zip(&rings).enumerate() {
        later.extend(tree.meeting_except(inside(ring, tolerance), 0..number + 1));
        later.sort_unstable();
        let (mut parts, mut is_cut) = (alloc::vec![ring.clone()], false);
        for other in later.drain(..) {
            budget.spend(MEASURING_COST * parts.len().max(1))?;
            is_cut |= subtract(&mut parts, &rings[other], tolerance);
        }
        try_extend(&mut cuts, is_cut.then_some((face.corners.start, parts)))?;
    }
    let (count, corners) =
        (cuts.len(), cuts.iter().flat_map(|cut| &cut.1).map(|part| part.len()).sum::<usize>());
    soup.check_room(
        [36, CORNER_BYTES, FACE_BYTES],
        corners.saturating_mul(36 + CORNER_BYTES + FACE_BYTES),
    )?;
    let mut cuts = cuts.into_iter().peekable();
    soup.rebuild(|soup, face, corners| match cuts.next_if(|cut| cut.0 == face.corners.start) {
        Some((_, parts)) => parts.iter().for_each(|part| add_part(soup, face, part)),
        None => soup.add(face, corners),
    });
    Ok(count)
}

/// Whether an edge with no neighbour lies on some face. Without one, no two floors overlap.
fn has_edge_on_floor(
    soup: &Soup,
    tolerance: Tolerance,
    budget: &mut Budget,
) -> Result<bool, MeshError> {
    let (twins, vertex) = (soup.twins().0, |number: u32| soup.vertices[number as usize].vertex());
    let lone = soup.edges().zip(twins).filter(|edge| edge.1 == NONE);
    let lone: Vec<_> = lone.map(|(ends, _)| <[u32; 2]>::from(ends).map(vertex)).collect();
    let tree = BoxTree::new(&lone, |ends| ends);
    for face in &soup.faces {
        let (ring, mut lines, mut is_found, mut count) = (ring_of(soup, face), None, false, 0);
        for edge in tree.meeting(inside(&ring, tolerance)) {
            let lines = lines.get_or_insert_with(|| fence(&ring, -tolerance.level));
            let part = clip_to(&lone[edge], lines);
            is_found |= !part.is_empty() && is_level_with(&part, &ring, tolerance);
            count += 1;
        }
        budget.spend(count)?;
        if is_found {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Takes `other` out of each of `parts` that it overlaps at the same height, and returns whether there was one.
fn subtract(parts: &mut Vec<Ring>, other: &Ring, tolerance: Tolerance) -> bool {
    let is_covered = |part: &mut Ring| {
        overlap(part, other, tolerance.level)
            && is_level_with(&clip_to(part, &fence(other, 0.0)), other, tolerance)
    };
    let covered: Vec<Ring> = parts.extract_if(.., is_covered).collect();
    for mut rest in covered.iter().cloned() {
        for line in edges(other).filter_map(|(a, b)| Linear::right_of(a, b)) {
            if rest.iter().any(|&corner| line.at(corner) > tolerance.level) {
                parts.push(clip(&rest, |corner| -line.at(corner)));
                trim(&mut rest, |corner| line.at(corner));
            }
        }
    }
    !covered.is_empty()
}

/// Whether some points are at the height of a face.
fn is_level_with(points: &[Vertex], ring: &Ring, tolerance: Tolerance) -> bool {
    let triangles = (2..ring.len()).map(|last| [ring[0], ring[last - 1], ring[last]]);
    let plane = triangles.max_by(|a, b| area(a).total_cmp(&area(b))).and_then(Linear::plane_of);
    plane.is_some_and(|plane| {
        points.iter().all(|&at| plane.rise_to(at).abs() <= tolerance.height.into())
    })
}

/// Adds a part of a face, with vertices of its own.
fn add_part(soup: &mut Soup, face: &Face, part: &Ring) {
    let first = soup.vertices.len() as u32;
    soup.vertices.extend(
        part.iter()
            .map(|&[x, y, height]| Spot { at: Plan::nearest([x, y]), height: height as f32 }),
    );
    soup.add(face, &(first..soup.vertices.len() as u32).collect::<Vec<_>>());
}

fn ring_of(soup: &Soup, face: &Face) -> Ring {
    soup.corners[face.corners.clone()]
        .iter()
        .map(|&vertex| soup.vertices[vertex as usize].vertex())
        .collect()
}

/// The space that what lies on a face must enter. What only touches its outline need not.
fn inside(ring: &Ring, tolerance: Tolerance) -> Area {
    Area::around(ring).grown(-0.5, tolerance.height.into())
}
