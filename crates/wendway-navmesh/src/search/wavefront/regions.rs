//! The ground that a wavefront's windows cover, as convex rings.

use alloc::vec::Vec;

use super::{RootKind, Wavefront, Window};
use crate::geometry::convex::{Linear, Ring, area, clip_to, flat, split, trim_to};
use crate::geometry::plan::{Loose, distance};
use crate::mesh::{AgentView, NONE};

/// A circle is drawn as a polygon with this many corners, which are on it.
const CIRCLE_CORNERS: u32 = 64;
/// The windows that start on one border differ little. One counts only if it adds this share of its circle's square.
const LEAST_ADDED: f64 = 1e-3;

impl Wavefront {
    /// The part of its polygon that a window holds, whatever that costs.
    pub fn sector(&self, view: AgentView<'_>, window: &Window) -> Ring {
        let mut ring = view.mesh.ring(window.polygon);
        self.sides(window).into_iter().for_each(|sides| trim_to(&mut ring, &sides));
        ring
    }

    /// The part of its polygon that a window holds within the limit.
    pub fn region(&self, view: AgentView<'_>, window: &Window) -> Ring {
        let sector = self.sector(view, window);
        clip_to(&sector, &self.rim(view, window, &sector))
    }

    /// Visits convex parts of polygons that do not overlap, and together are all that is within the limit.
    pub fn visit_parts(&self, view: AgentView<'_>, visit: &mut dyn FnMut(u32, Ring)) {
        let polygons = self.windows.iter().filter(|window| window.previous == NONE);
        for polygon in polygons.map(|window| window.polygon) {
            let whole = view.mesh.ring(polygon);
            let parts = self.parts_of(view, polygon, &whole);
            parts
                .unwrap_or_else(|| alloc::vec![whole])
                .into_iter()
                .for_each(|part| visit(polygon, part));
        }
    }

    /// The parts of a polygon that are within the limit, or `None` if all of it is.
    fn parts_of(&self, view: AgentView<'_>, polygon: u32, whole: &Ring) -> Option<Vec<Ring>> {
        let mut windows: Vec<_> = self.windows_of(polygon).collect();
        // From any point of a window, a straight line leads to every other point of the polygon.
        let covers_all = |window: &&Window| {
            let (centre, radius) = self.circle(view, window);
            self.sector(view, window).iter().any(|&via| {
                let rest = radius - distance(centre, flat(via));
                whole.iter().all(|&corner| distance(flat(via), flat(corner)) <= rest)
            })
        };
        if windows.iter().any(covers_all) {
            return None;
        }
        windows.reverse();
        let (mut parts, mut rest) = (Vec::new(), alloc::vec![whole.clone()]);
        for window in windows {
            let is_on_border =
                matches!(self.roots[window.root as usize].kind, RootKind::Border(..));
            let radius = self.circle(view, window).1;
            let least_area =
                if is_on_border { (LEAST_ADDED * radius * radius).max(1.0) } else { 1.0 };
            let mut lines = self.rim(view, window, whole);
            lines.splice(..0, self.sides(window).into_iter().flatten());
            for ring in core::mem::take(&mut rest) {
                let inside = area(&clip_to(&ring, &lines));
                if inside >= least_area.min(0.9 * area(&ring)) {
                    parts.push(split(ring, &lines, &mut rest));
                } else {
                    rest.push(ring);
                }
            }
        }
        let left_out: f64 = rest.iter().map(|ring| area(ring)).sum();
        (left_out > 1e-9 * area(whole)).then_some(parts)
    }

    /// The centre and the radius of the circle at which a window's cost reaches the limit.
    pub fn circle(&self, view: AgentView<'_>, window: &Window) -> (Loose, f64) {
        let root = &self.roots[window.root as usize];
        (root.site.1.loose(), (self.limit - root.g) / f64::from(view.weight(window.polygon)))
    }

    /// The distances outside each side of a window's sector.
    fn sides(&self, window: &Window) -> Option<[Linear; 2]> {
        let (root, [right, left]) = (self.roots[window.root as usize].site.1, window.sides?);
        Some([right, -left].map(|side| {
            let [x, y] = side.loose().map(|part| part / side.length());
            Linear::through([y, -x], root.vertex())
        }))
    }

    /// The distances outside each side of the polygon that stands for a window's circle, of those that cut `ring`.
    fn rim(&self, view: AgentView<'_>, window: &Window, ring: &Ring) -> Vec<Linear> {
        let ([x, y], radius) = self.circle(view, window);
        if ring.iter().all(|&corner| distance([x, y], flat(corner)) <= radius) {
            return Vec::new();
        }
        let (sine, cosine) = libm::sincos(core::f64::consts::PI / f64::from(CIRCLE_CORNERS));
        let half_turn = |[x, y]: Loose| [x * cosine - y * sine, x * sine + y * cosine];
        let normals = core::iter::successors(Some([cosine, sine]), |&normal| {
            Some(half_turn(half_turn(normal)))
        });
        let sides = normals.map(|normal| Linear::through(normal, [x, y, -radius * cosine]));
        sides
            .take(CIRCLE_CORNERS as usize)
            .filter(|side| ring.iter().any(|&corner| side.at(corner) > 0.0))
            .collect()
    }
}
