//! Setting aside the pieces that the agent's centre cannot be on, because all of each is near a ledge.
//!
//! Most pieces of a detailed prop are such *rims*. One matters only as far as its obstacles can reach a piece
//! that is no rim.

use alloc::vec::Vec;

use super::box_tree::BoxTree;
use super::footprints::longest_chord;
use super::joins::Patchwork;
use super::measures::Measures;
use crate::geometry::convex::{Bounds, Vertex, area, clip_to, fence, flat, gap_to, lerp, overlap};
use crate::geometry::plan::distance;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// The agent may be able to stand on some of the piece.
    Ground,
    /// A rim within a radius of ground.
    Rim,
    Unused,
}

/// The role of each piece.
pub(super) fn find_roles(measures: &Measures, patchwork: &Patchwork) -> Vec<Role> {
    let Patchwork { pieces, joins, surrounds, tree } = patchwork;
    // The distance from a ledge to the furthest corner of a piece.
    let measure = |ledge: &[Vertex; 2], piece: usize| {
        pieces[piece].ring.iter().map(|&corner| gap_to(ledge, flat(corner))).fold(0.0, f64::max)
    };
    // A ledge down in a gap that is stepped over keeps nobody from the ground above it.
    let bridges: Vec<_> = surrounds.iter().flat_map(|surround| &surround.bridges).collect();
    let bridge_tree = BoxTree::new(bridges.iter().map(|bridge| Bounds::of(&bridge.ring)));
    let is_in_gap = |ledge: &[Vertex; 2]| {
        let (margin, mut is_found) = (measures.foothold(), false);
        bridge_tree.visit(
            Bounds::of(ledge).grown(margin, [measures.step, f64::INFINITY]),
            |bridge| {
                is_found =
                    is_found || !clip_to(ledge, &fence(&bridges[bridge].ring, margin)).is_empty();
            },
        );
        is_found
    };
    let is_rim = |distance: f64| distance < 0.95 * measures.radius;
    let mut nearest: Vec<(f64, Option<&[Vertex; 2]>)> =
        alloc::vec![(f64::INFINITY, None); pieces.len()];
    for (piece, surround) in surrounds.iter().enumerate() {
        let measured = surround.ledges.iter().map(|ledge| (measure(ledge, piece), Some(ledge)));
        nearest[piece] = measured.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or(nearest[piece]);
    }
    let mut passed_on: Vec<_> =
        nearest.iter().map(|it| it.1.filter(|&ledge| is_rim(it.0) && !is_in_gap(ledge))).collect();
    // A ledge that is near one piece is often near the next too. A few sweeps find most of those.
    for sweep in 0..4 {
        for number in 0..joins.len() {
            let [a, b] =
                joins[if sweep % 2 == 0 { number } else { joins.len() - 1 - number }].pieces;
            for (from, to) in [(a, b), (b, a)] {
                if let Some(ledge) = passed_on[from].filter(|_| nearest[from].0 < nearest[to].0) {
                    let distance = measure(ledge, to);
                    if is_rim(distance) && distance < nearest[to].0 {
                        (nearest[to].0, passed_on[to]) = (distance, Some(ledge));
                    }
                }
            }
        }
    }
    // A longer piece may be near several ledges, and no further from them than its width.
    let is_strip = |piece: usize| {
        let (ring, ledges) = (&pieces[piece].ring, &surrounds[piece].ledges);
        let [a, b] = longest_chord(ring);
        let length = distance(flat(a), flat(b));
        let spare = 0.95 * measures.radius - area(ring) / length;
        let count = 1 + (length / spare) as u32;
        let is_near = |at: u32| {
            let point = flat(lerp(a, b, (f64::from(at) + 0.5) / f64::from(count)));
            ledges.iter().any(|ledge| gap_to(ledge, point) < spare / 2.0)
        };
        spare > 0.2 * measures.radius && (0..count).all(is_near)
    };
    let is_ground: Vec<bool> =
        (0..pieces.len()).map(|piece| !is_rim(nearest[piece].0) && !is_strip(piece)).collect();
    let role = |piece: usize| {
        let (ring, mut is_near) = (&pieces[piece].ring, false);
        if is_ground[piece] {
            return Role::Ground;
        }
        let reach = 1.1 * measures.radius;
        tree.visit(
            Bounds::of(ring).grown(reach, [-0.9, 0.9].map(|it| it * measures.height)),
            |other| {
                is_near = is_near || is_ground[other] && overlap(ring, &pieces[other].ring, -reach);
            },
        );
        if is_near { Role::Rim } else { Role::Unused }
    };
    (0..pieces.len()).map(role).collect()
}

/// Turns each join to an unused piece into a ledge, so that every sheet is still enclosed.
pub(super) fn close_off(patchwork: &mut Patchwork, roles: &[Role]) {
    for join in patchwork
        .joins
        .extract_if(.., |join| join.pieces.iter().any(|&piece| roles[piece] == Role::Unused))
    {
        join.pieces.into_iter().for_each(|piece| patchwork.surrounds[piece].ledges.push(join.ends));
    }
}
