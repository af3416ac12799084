//! What the agent's body must keep away from on a piece of floor, as convex outlines seen from above.

use alloc::vec::Vec;

use super::footprints::longest_chord;
use super::scene::{Blocker, Scene};
use super::surface::Surface;
use crate::geometry::convex::{
    Bounds, Linear, Ring, Vertex, area, clip_to, fence, flat, hull, trim,
};
use crate::geometry::plan::distance;

#[derive(Default)]
pub(super) struct Obstacles {
    /// The footprints of whatever is between the agent's step and its height. Their corners are on the floor.
    pub walls: Vec<Ring>,
    /// Segments, beyond which there is no floor to step to.
    pub ledges: Vec<Ring>,
}

impl Obstacles {
    /// The obstacles of a sheet, as far as they can matter within `window`.
    pub fn of(surface: &Surface<'_>, window: Bounds) -> Self {
        let (mut all, Surface { scene, patchwork, sheet, .. }) = (Self::default(), surface);
        for &number in &sheet.pieces {
            let (surround, plane) = (&patchwork.surrounds[number], surface.floor(number).plane);
            let ring = clip_to(&patchwork.pieces[number].ring, &window.sides());
            surface.visit_uncovered(number, ring, &mut |part| {
                all.add_walls_on(scene, &part, plane);
                // What stands in a gap is no wall to the floor above, so the floor below must end at the gap. A
                // crumb of floor that is down in a crack keeps nobody from the gap.
                if part.len() > 2 && area(&part) > scene.measures.radius * length(&part) / 2.0 {
                    all.ledges.extend(surface.borders_with_gaps(number, &part));
                }
            });
            for bridge in surround.bridges.iter().filter(|it| Bounds::of(&it.ring).meets(&window)) {
                surface.visit_uncovered(number, bridge.ring.clone(), &mut |part| {
                    all.add_walls_in_gap(scene, &part, bridge.plane)
                });
            }
            for ledge in surround.ledges.iter().filter(|ends| Bounds::of(*ends).meets(&window)) {
                surface.visit_uncovered(number, Ring::from_slice(ledge), &mut |mut part| {
                    all.ledges.push(hull(&mut part))
                });
            }
        }
        all.ledges.extend(sheet.dead_ends.iter().map(|ends| Ring::from_slice(ends)));
        all
    }

    fn add_walls_on(&mut self, scene: &Scene, ring: &Ring, plane: Linear) {
        let (measures, mut lines) = (&scene.measures, None);
        let near = Bounds::of(ring)
            .grown(measures.tolerance, [-2.0 * measures.tolerance, measures.height]);
        scene.blocker_tree.visit(near, |at| {
            let blocker = &scene.blockers[at];
            let lowest =
                if blocker.is_forbidden() { -2.0 * measures.tolerance } else { measures.step };
            let lines = lines.get_or_insert_with(|| fence(ring, measures.tolerance));
            self.add_wall(scene, blocker.corners, lines, plane, lowest);
        });
    }

    /// Adds the part of a triangle that is within `lines`, more than `lowest` above a floor, and lower than the
    /// agent's head.
    #[inline]
    fn add_wall(
        &mut self,
        scene: &Scene,
        corners: [Vertex; 3],
        lines: &[Linear],
        floor: Linear,
        lowest: f64,
    ) {
        let (tolerance, rises) = (scene.measures.tolerance, corners.map(|it| floor.rise_to(it)));
        let (lowest, highest) = (lowest + tolerance, scene.measures.height - tolerance);
        if rises.iter().all(|&rise| rise < lowest) || rises.iter().all(|&rise| rise > highest) {
            return;
        }
        let mut part = clip_to(&corners, lines);
        trim(&mut part, |at| lowest - floor.rise_to(at));
        trim(&mut part, |at| floor.rise_to(at) - highest);
        if !part.is_empty() {
            part.iter_mut().for_each(|corner| corner[2] = floor.at(*corner));
            self.walls.push(hull(&mut part));
        }
    }

    /// No floor has been cut by what is over a gap, so there even flat faces are walls.
    fn add_walls_in_gap(&mut self, scene: &Scene, gap: &Ring, plane: Linear) {
        let (measures, lines) = (&scene.measures, fence(gap, 0.0));
        let near = Bounds::of(gap).grown(0.0, [-measures.step, measures.height + measures.step]);
        scene.visit_all(near, |triangle, corners| {
            let is_forbidden = scene.blockers.get(triangle).is_some_and(Blocker::is_forbidden);
            let lowest = if is_forbidden {
                -measures.step - 2.0 * measures.tolerance
            } else {
                measures.step
            };
            self.add_wall(scene, corners, &lines, plane, lowest);
        });
    }
}

fn length(ring: &Ring) -> f64 {
    let [a, b] = longest_chord(ring).map(flat);
    distance(a, b)
}
