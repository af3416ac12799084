//! Picking places evenly by area.

use alloc::vec::Vec;

use wendway_core::{Point, math};

use crate::NavMesh;
use crate::geometry::convex::{Bounds, Ring, area, edges, flat, trim_to};
use crate::geometry::plan::{Loose, Plan, REACH, mix, side};
use crate::mesh::AgentView;

/// Convex parts of polygons, within a square.
#[derive(Clone, Debug, Default)]
pub struct Patches {
    /// The low and high corners of the square, on the lattice.
    corners: [Loose; 2],
    /// Each patch's polygon and ring, after the area of it and all before it.
    list: Vec<(f64, u32, Ring)>,
}

impl Patches {
    pub(crate) fn reset(&mut self, mesh: &NavMesh, centre: Point, reach: f64) {
        let (centre, reach) = (
            mesh.frame.to_lattice(centre).0,
            (reach / mesh.frame.unit).min(8.0 * f64::from(REACH)),
        );
        self.corners = [-reach, reach].map(|way| centre.map(|at| at + way));
        self.list.clear();
    }

    /// Adds the part of a ring in `polygon` that is in the square.
    pub(crate) fn add(&mut self, polygon: u32, mut ring: Ring) {
        trim_to(&mut ring, &self.bounds().sides());
        if area(&ring) > 0.0 {
            self.list.push((self.total() + area(&ring), polygon, ring));
        }
    }

    /// Adds all the ground in the square that the agent can stand on.
    pub(crate) fn add_all(&mut self, view: AgentView<'_>) {
        view.visit_in(self.bounds(), |polygon| {
            if view.is_passable(polygon) {
                self.add(polygon, view.mesh.ring(polygon));
            }
        });
    }

    /// The site that three numbers from 0 to 1 pick.
    pub(crate) fn pick(
        &self,
        view: AgentView<'_>,
        [share, across, out]: [f64; 3],
    ) -> Option<(u32, Plan)> {
        let wanted = share * self.total();
        let (upto, polygon, ring) =
            self.list.get(self.list.partition_point(|patch| patch.0 < wanted))?;
        let (first, mut rest) = (flat(ring[0]), upto - wanted);
        let triangle = edges(ring).find(|&(a, b)| {
            rest -= side(first, flat(a), flat(b));
            rest < 0.0
        });
        let at = triangle
            .map_or(first, |(a, b)| mix(first, mix(flat(a), flat(b), across), math::sqrt(out)));
        Some((*polygon, view.mesh.round_to_lattice(*polygon, at)))
    }

    fn total(&self) -> f64 {
        self.list.last().map_or(0.0, |patch| patch.0)
    }

    fn bounds(&self) -> Bounds {
        Bounds::of(&self.corners.map(|[x, y]| [x, y, 0.0])).column(0.0)
    }
}
