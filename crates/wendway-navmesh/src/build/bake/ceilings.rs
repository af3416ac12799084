//! Picking out the triangles of a square that agents taller than the baked one may meet.

use alloc::vec::Vec;

use super::joins::Patchwork;
use super::rims::Role;
use super::scene::Scene;
use crate::geometry::convex::{Bounds, clip_to};
use crate::mesh::{Spot, TALLEST};

/// The triangles that are above the agent's head, over or beside some ground. They are cut to the square.
pub(super) fn find_ceilings(
    scene: &Scene,
    patchwork: &Patchwork,
    roles: &[Role],
) -> Vec<[Spot; 3]> {
    let (measures, mut ceilings) = (&scene.measures, Vec::new());
    let (lowest, highest) = (0.97 * measures.height, f64::from(TALLEST) * measures.height);
    scene.visit_all(scene.cell, |_, triangle| {
        let mut is_overhead = false;
        patchwork.tree.visit(
            Bounds::of(&triangle).grown(measures.radius, [-highest, -lowest]),
            |piece| {
                let plane = scene.floors[patchwork.pieces[piece].floor].plane;
                is_overhead |= roles[piece] == Role::Ground
                    && triangle.iter().any(|&at| plane.rise_to(at) >= lowest);
            },
        );
        if is_overhead {
            let ring = clip_to(&triangle, &scene.cell.sides());
            ceilings.extend(
                (2..ring.len()).map(|last| [0, last - 1, last].map(|at| scene.spot(ring[at]))),
            );
        }
    });
    ceilings
}
