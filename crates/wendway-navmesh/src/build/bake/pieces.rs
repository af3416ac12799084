//! Cutting out of each floor the places that another floor covers.
//!
//! A floor that is within a step above takes the lower one's place, and one that is higher but within the
//! agent's height leaves no headroom. What is left are convex *pieces*, of which any two that overlap are
//! the agent's height apart.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::scene::{Floor, Scene};
use crate::geometry::convex::{Bounds, Linear, Ring, area, clip, clip_to, fence, overlap};

/// A piece with more covers than this is halved before it is cut, or it would shatter into slivers.
const MOST_COVERS: usize = 12;
/// Twice the area of the least piece that is kept.
const LEAST_AREA: f64 = 1.0;

pub(super) struct Piece {
    pub ring: Ring,
    /// The number of the floor that this is a piece of.
    pub floor: usize,
}

/// The part of a higher floor that covers a lower one.
struct Cover {
    ring: Ring,
    bounds: Bounds,
}

pub(super) fn cut_floors(scene: &Scene) -> Vec<Piece> {
    let (mut pieces, mut covers) = (Vec::with_capacity(scene.floors.len()), Vec::new());
    for (number, floor) in scene.floors.iter().enumerate() {
        let ring = clip_to(&floor.corners, &scene.window.sides());
        if area(&ring) < LEAST_AREA {
            continue;
        }
        list_covers(scene, number, &ring, &mut covers);
        // The largest go first, and leave less for the others to cut.
        covers.sort_by(|a: &Cover, b| b.bounds.width().0.total_cmp(&a.bounds.width().0));
        let mut keep = |ring| pieces.push(Piece { ring, floor: number });
        cut(ring, covers.iter().collect(), scene.measures.tolerance, &mut keep);
    }
    pieces
}

/// Lists what covers `ring`, which is a part of the floor of this `number`.
fn list_covers(scene: &Scene, number: usize, ring: &Ring, covers: &mut Vec<Cover>) {
    let (tolerance, height) = (scene.measures.tolerance, scene.measures.height);
    // Of floors at one height, the higher kind wins, then one that faces up, then the later.
    let bias = |floor: &Floor, number: usize| {
        let of_kind = if floor.kind > 0 { 0.5 + f64::from(floor.kind) / 1024.0 } else { 0.0 };
        tolerance * (of_kind + f64::from(floor.faces_up) / 8.0) + number as f64 * 1e-8
    };
    let floor = &scene.floors[number];
    covers.clear();
    scene.floor_tree.visit(Bounds::of(ring).grown(-tolerance, [-tolerance, height]), |other| {
        let above = &scene.floors[other];
        if other == number || !overlap(ring, &above.corners, tolerance) {
            return;
        }
        let rise = above.plane.minus(floor.plane);
        let lead = bias(above, other) - bias(floor, number);
        let part = clip(&above.corners, |at| -rise.at(at) - lead);
        let part = clip(&part, |at| rise.at(at) - (height - tolerance));
        if area(&part) > LEAST_AREA {
            covers.push(Cover { bounds: Bounds::of(&part).column(0.0), ring: part });
        }
    });
}

/// Visits the convex parts of `ring` that none of `covers` comes within `tolerance` of.
fn cut(ring: Ring, covers: SmallVec<[&Cover; 8]>, tolerance: f64, keep: &mut impl FnMut(Ring)) {
    let mut waiting: SmallVec<[_; 2]> = smallvec::smallvec![(ring, covers)];
    while let Some((ring, mut covers)) = waiting.pop() {
        if area(&ring) < LEAST_AREA {
            continue;
        }
        let bounds = Bounds::of(&ring);
        covers.retain(|it| it.bounds.meets(&bounds) && overlap(&ring, &it.ring, -tolerance / 2.0));
        let Some(first) = covers.first() else {
            keep(ring);
            continue;
        };
        let (width, axis) = bounds.width();
        if covers.len() > MOST_COVERS && width > 4.0 * first.bounds.width().0.max(tolerance) {
            let middle = bounds.low[axis] + width / 2.0;
            waiting.push((clip(&ring, |at| at[axis] - middle), covers.clone()));
            waiting.push((clip(&ring, |at| middle - at[axis]), covers));
            continue;
        }
        let mut inside = ring;
        for line in fence(&first.ring, tolerance) {
            if inside.iter().any(|&at| Linear::at(line, at) > 0.0) {
                waiting.push((clip(&inside, |at| -line.at(at)), covers[1..].into()));
                inside = clip(&inside, |at| line.at(at));
            }
        }
    }
}
