//! Keeping the agent's head from a ceiling that clears the ground under it, but not higher ground beside that.
//!
//! An agent on a step or a slope overhangs lower ground, so a lintel there can be too low for it.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::footprints::Shelter;
use super::surface::Surface;
use crate::geometry::convex::{
    Bounds, Linear, Ring, Vertex, area, clip, clip_to, fence, hull, inflate,
};
use crate::geometry::plan::distance;

/// The places within `window` where the agent's centre cannot be because of a lintel. Those that are in
/// `shelter` are left out.
pub(super) fn find_holes(
    surface: &Surface<'_>,
    window: Bounds,
    shelter: &mut Shelter<'_>,
) -> Vec<Ring> {
    let (mut parts, mut holes, mut corners) =
        (find_lintels(surface, window), Vec::new(), Vec::new());
    parts.sort_by_key(|part| part.0);
    for parts in parts.chunk_by(|a, b| a.0 == b.0) {
        corners.clear();
        corners.extend(parts.iter().flat_map(|part| &part.1));
        let hole = hole_under(surface, &hull(&mut corners));
        if area(&hole) > 0.0 && !shelter.covers(&hole) {
            holes.push(hole);
        }
    }
    holes
}

/// The parts of triangles that clear the ground under them, but perhaps not all the ground within a radius.
/// Each has the number of its triangle.
fn find_lintels(surface: &Surface<'_>, window: Bounds) -> Vec<(usize, Ring)> {
    let (measures, mut lintels) = (&surface.scene.measures, Vec::new());
    let (headroom, most_rise) = (measures.height - measures.tolerance, 0.9 * measures.height);
    let mut look_up = |ring: &Ring, plane: Linear| {
        let (bounds, mut top, mut lines) = (Bounds::of(ring), None, None);
        surface.scene.visit_all(
            bounds.grown(0.0, [headroom, headroom + most_rise]),
            |triangle, corners| {
                // An upright face that comes lower is a wall, and is kept away from already.
                let is_upright =
                    area(&corners).abs() < measures.tolerance * Bounds::of(&corners).width().0;
                if is_upright && corners.iter().any(|&corner| plane.rise_to(corner) < headroom) {
                    return;
                }
                let top = *top.get_or_insert_with(|| {
                    let highest =
                        highest_ground(surface, bounds.grown(measures.radius, [0.0, most_rise]));
                    highest + headroom - 2.0 * measures.tolerance
                });
                if corners.iter().any(|corner| corner[2] < top) {
                    let part = clip(&corners, |at| headroom - plane.rise_to(at));
                    let part = clip(&part, |at| at[2] - top);
                    let part = clip_to(
                        &part,
                        lines.get_or_insert_with(|| fence(ring, -measures.tolerance)),
                    );
                    lintels.extend((!part.is_empty()).then_some((triangle, part)));
                }
            },
        );
    };
    for &number in &surface.sheet.pieces {
        let ring = clip_to(&surface.patchwork.pieces[number].ring, &window.sides());
        surface
            .visit_uncovered(number, ring, &mut |part| look_up(&part, surface.floor(number).plane));
    }
    lintels
}

/// No ground of the sheet that is in a box is higher than this.
fn highest_ground(surface: &Surface<'_>, bounds: Bounds) -> f64 {
    let mut highest = f64::NEG_INFINITY;
    surface.patchwork.tree.visit(bounds, |piece| {
        if surface.is_ground(piece) {
            highest = highest.max(Bounds::of(&surface.patchwork.pieces[piece].ring).high[2]);
        }
    });
    highest.min(bounds.high[2])
}

/// The hull of the places where an agent's head would touch a lintel.
fn hole_under(surface: &Surface<'_>, lintel: &Ring) -> Ring {
    let (measures, mut places) = (&surface.scene.measures, Vec::new());
    let headroom = measures.height - 2.0 * measures.tolerance;
    let below = Bounds::of(lintel).grown(measures.radius, [-headroom, -measures.step]);
    surface.patchwork.tree.visit(below, |piece| {
        if !surface.is_ground(piece) {
            return;
        }
        let (head, mut shadow) = (surface.floor(piece).plane.plus(headroom), Ring::new());
        let fall = distance(head.gradient, [0.0; 2]) * measures.radius;
        if lintel.iter().all(|&corner| head.rise_to(corner) > 1.1 * fall) {
            return;
        } else if fall < measures.tolerance {
            let low_part = hull(&mut clip(lintel, |at| head.rise_to(at)));
            inflate(&low_part, measures.radius, &mut |[x, y]| shadow.push([x, y, 0.0]));
        } else {
            // On a slope, the head's height depends on which side of the lintel the agent is. The extremes are at
            // a corner of the lintel, or at a corner of the ring round the agent.
            let (mut round, mut touches) = (Ring::new(), SmallVec::<[Vertex; 32]>::new());
            inflate(&[[0.0; 3]], measures.radius, &mut |[x, y]| round.push([x, y, 0.0]));
            for (first, second) in [(&round, lintel), (lintel, &round)] {
                for by in first {
                    let moved: Ring =
                        second.iter().map(|at| [0, 1, 2].map(|axis| at[axis] + by[axis])).collect();
                    touches.extend(clip(&moved, |at| head.rise_to(at)));
                }
            }
            shadow = hull(&mut touches);
        }
        places.extend(clip_to(
            &shadow,
            &fence(&surface.patchwork.pieces[piece].ring, measures.tolerance),
        ));
    });
    hull(&mut places)
}
