//! Merging neighbours into larger convex polygons, longest shared edge first.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use crate::geometry::plan::{NONE, Plan};
use crate::memory::GROWING;

/// A search reads through a polygon's edges, so larger ones stop paying.
const MOST_CORNERS: usize = 16;

/// The most memory that merging takes for each corner, and for each face.
pub(crate) const CORNER_BYTES: usize = size_of::<Edge>() + 72;
pub(crate) const FACE_BYTES: usize = GROWING * size_of::<Merged>() + 64;

#[derive(Debug, Default)]
pub(crate) struct Merged {
    /// Each corner, and the twin of the edge that starts there, as edges are numbered after merging.
    pub corners: Vec<(Plan, u32)>,
    pub faces: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    before: usize,
    next: usize,
    /// The face that it came from, and the one that stands for its polygon now, unless it is gone.
    face: u32,
    polygon: Option<u32>,
}

/// Each of `faces` is a range of `corners`, and an edge has the number of the corner that it starts at. Only the
/// edges that `may_remove` accepts are merged away.
pub(crate) fn merge(
    corners: &[Plan],
    faces: &[Range<usize>],
    twins: &[u32],
    may_remove: impl Fn(usize) -> bool,
) -> Vec<Merged> {
    let at = |edge: usize| corners[edge];
    let mut edges: Vec<Edge> = Vec::with_capacity(twins.len());
    for (ring, face) in faces.iter().zip(0..) {
        let step = |edge: usize, by: usize| ring.start + (edge - ring.start + by) % ring.len();
        edges.extend(ring.clone().map(|edge| Edge {
            before: step(edge, ring.len() - 1),
            next: step(edge, 1),
            face,
            polygon: Some(face),
        }));
    }
    let mut sizes: Vec<usize> = faces.iter().map(|face| face.len()).collect();
    let shared = (0..edges.len())
        .filter(|&edge| twins[edge] != NONE && edge < twins[edge] as usize && may_remove(edge));
    let mut shared: Vec<_> = shared
        .map(|edge| (at(edges[edge].next) - at(edge), edge))
        .map(|(line, edge)| (Reverse(line.dot(line)), edge))
        .collect();
    shared.sort_unstable();

    for (_, edge) in shared {
        let twin = twins[edge] as usize;
        let (ours, theirs) = (edges[edge], edges[twin]);
        let (Some(kept), Some(gone)) = (ours.polygon, theirs.polygon) else { continue };
        let stays_convex = |before: usize, next: usize| {
            let (into, out) = (at(next) - at(before), at(edges[next].next) - at(next));
            into.cross(out) > 0 || into.is_along(out)
        };
        let size = sizes[kept as usize] + sizes[gone as usize] - 2;
        if size <= MOST_CORNERS
            && stays_convex(ours.before, theirs.next)
            && stays_convex(theirs.before, ours.next)
        {
            for (before, next) in [(ours.before, theirs.next), (theirs.before, ours.next)] {
                (edges[before].next, edges[next].before) = (next, before);
            }
            (edges[edge].polygon, edges[twin].polygon, sizes[kept as usize]) = (None, None, size);
            (0..size).fold(ours.next, |edge, _| {
                edges[edge].polygon = Some(kept);
                edges[edge].next
            });
        }
    }
    collect(corners, faces, &edges, twins)
}

/// Numbers the edges that are left, polygon by polygon.
fn collect(corners: &[Plan], faces: &[Range<usize>], edges: &[Edge], twins: &[u32]) -> Vec<Merged> {
    let (mut polygons, mut numbers, mut count) =
        (Vec::<Merged>::new(), alloc::vec![NONE; edges.len()], 0);
    let (mut is_taken, mut waiting) = (alloc::vec![false; faces.len()], Vec::new());
    for first in (0..edges.len()).filter(|&edge| edges[edge].polygon.is_some()) {
        let (mut polygon, mut edge) = (Merged::default(), first);
        while numbers[edge] == NONE {
            polygon.corners.push((corners[edge], twins[edge]));
            (numbers[edge], count, edge) = (count, count + 1, edges[edge].next);
        }
        // Its faces are those that meet across the edges that are gone.
        waiting.push(edges[first].face);
        while let Some(face) = waiting.pop() {
            if !core::mem::replace(&mut is_taken[face as usize], true) {
                polygon.faces.push(face);
                let gone =
                    faces[face as usize].clone().filter(|&edge| edges[edge].polygon.is_none());
                waiting.extend(gone.map(|edge| edges[twins[edge] as usize].face));
            }
        }
        polygons.extend((!polygon.corners.is_empty()).then_some(polygon));
    }
    for (_, twin) in polygons.iter_mut().flat_map(|polygon| &mut polygon.corners) {
        *twin = numbers.get(*twin as usize).copied().unwrap_or(NONE);
    }
    polygons
}
