//! What hangs over a baked mesh, for agents that are taller than it was baked for.

use alloc::vec::Vec;

use super::ground::hash_of;
use super::{Body, NavMesh, Spot};
use crate::MeshError;
use crate::geometry::convex::{
    Bounds, Linear, Ring, Vertex, clip, fence, hull, overlap, trim, trim_to,
};
use crate::memory::try_extend;

/// A bake keeps the ceilings up to this many times its agent's height.
pub(crate) const TALLEST: f32 = 4.0;

impl NavMesh {
    /// Gives its ceilings to a mesh that has none, and no layers yet.
    pub(crate) fn set_ceilings(&mut self, ceilings: Vec<[Spot; 3]>) {
        if !ceilings.is_empty() {
            self.fingerprint.toggle(&[u64::MAX, hash_of(&ceilings)]);
        }
        self.ceilings = ceilings.into();
    }

    /// Each polygon with each ceiling that is too low over it for a body, in order.
    pub(super) fn low_ceilings(&self, body: Body) -> Result<Vec<(u32, u32)>, MeshError> {
        let (mut found, mut near) = (Vec::new(), Vec::new());
        for (ceiling, number) in self.ceilings.iter().zip(0..) {
            self.visit_polygons(self.surroundings(ceiling, body), |polygon| {
                near.push((polygon, number))
            });
            let is_low = |it: &(u32, u32)| !self.low_part(ceiling, it.0, body).is_empty();
            try_extend(&mut found, near.drain(..).filter(is_low))?;
        }
        found.sort_unstable();
        Ok(found)
    }

    /// Whether some agent that may use the mesh would meet this triangle with its head.
    #[cfg(feature = "bake")]
    pub(crate) fn is_ceiling(&self, triangle: &[Spot; 3]) -> bool {
        // A wider agent keeps clear of all that is not over the ground which the narrowest one covers.
        let (body, mut is_found) =
            (Body { radius: 0.9 * self.radius, height: TALLEST * self.agent_height }, false);
        self.visit_polygons(self.surroundings(triangle, body), |polygon| {
            is_found = is_found || !self.low_part(triangle, polygon, body).is_empty();
        });
        is_found
    }

    /// The part of a ceiling that a body on a polygon could touch, above the height that the mesh was baked for.
    pub(super) fn low_part(&self, ceiling: &[Spot; 3], polygon: u32, body: Body) -> Ring {
        let (ceiling, bounds) = (ceiling.map(Spot::vertex), self.surroundings(ceiling, body));
        let (reach, ring) = (body.clearance() / self.frame.unit, self.ring(polygon));
        let (lowest, highest) = (f64::from(0.97 * self.agent_height), f64::from(body.height));
        let mut points = Vec::new();
        let mut add = |floor: &[Vertex], plane: Linear| {
            let mut part = clip(&ceiling, |corner| lowest - plane.rise_to(corner));
            trim(&mut part, |corner| plane.rise_to(corner) - highest);
            if !part.is_empty() {
                trim_to(&mut part, &fence(floor, reach));
                trim_to(&mut part, &fence(&ring, reach));
                points.extend(part);
            }
        };
        if !overlap(&ring, &hull(&mut { ceiling }), -reach - 1.0) {
            return Ring::new();
        } else if self.is_flat(polygon) {
            add(&ring, Linear::default().plus(self.level.into()));
        }
        self.visit_ground(polygon, bounds, |triangle| {
            Linear::plane_of(triangle)
                .into_iter()
                .for_each(|plane| add(&hull(&mut { triangle }), plane));
        });
        hull(&mut points)
    }

    fn surroundings(&self, ceiling: &[Spot; 3], body: Body) -> Bounds {
        Bounds::of(&ceiling.map(Spot::vertex)).column(body.clearance() / self.frame.unit)
    }
}
