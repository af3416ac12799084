//! Making a path cheaper by small changes: leaving out a bend, or sliding one along its border.
//!
//! Each change is tried by walking the new legs, so it may take the path round the other side of a vertex, and
//! can never make the path illegal or dearer.

use alloc::vec::Vec;

use wendway_core::internal::Meter;

use super::snell::{Border, crossing};
use crate::mesh::{AgentView, NONE};
use crate::search::legs::Leg;
use crate::search::prices;
use crate::search::query::{Bend, Site};

const MOST_SWEEPS: u8 = 8;
/// Another sweep follows only if some change has saved this share of the cost of its two legs.
const WORTHWHILE: f64 = 1e-5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Polisher {
    sweeps: u8,
    /// How many bends this sweep has read, after the first, and how many of those it has kept.
    read: usize,
    kept: usize,
    has_gained: bool,
    is_done: bool,
}

impl Polisher {
    /// Goes on while there is credit, and returns whether the path is finished.
    pub fn polish(
        &mut self,
        view: AgentView<'_>,
        bends: &mut Vec<Bend>,
        meter: &mut Meter,
    ) -> bool {
        while !self.is_done && meter.has_credit() {
            let Some(&bend) = bends.get(self.read + 1) else {
                bends.truncate(self.kept + 1);
                let is_done = !self.has_gained || self.sweeps + 1 == MOST_SWEEPS;
                *self = Self { sweeps: self.sweeps + 1, is_done, ..Self::default() };
                continue;
            };
            let next =
                bends.get(self.read + 2).filter(|next| next.link.is_none() && bend.link.is_none());
            let better = match next {
                Some(next) => self.improve(view, bends[self.kept].site, bend, next.site, meter),
                None => Some(bend),
            };
            self.read += 1;
            if let Some(bend) = better {
                self.kept += 1;
                bends[self.kept] = bend;
            }
        }
        self.is_done
    }

    /// The bend to have between two places, if any.
    fn improve(
        &mut self,
        view: AgentView<'_>,
        from: Site,
        bend: Bend,
        to: Site,
        meter: &mut Meter,
    ) -> Option<Bend> {
        let mut walk = |from: Site, to: Site| {
            let leg = Leg::walk(view, from, to);
            meter.spend(leg.polygons as u64 * prices::COSTED_POLYGON);
            leg
        };
        let (mesh, legs) = (view.mesh, [walk(from, bend.site), walk(bend.site, to)]);
        let mut best = (legs[0].cost + legs[1].cost, Some(bend));
        let cost = best.0;
        if bend.border != NONE {
            let (start, end) = mesh.ends(bend.border);
            let border = Border::new(start.loose(), end.loose());
            // A leg of no length would be on the other side of the border from its fellow.
            let weights = [bend.border, mesh.edge(bend.border).twin]
                .map(|edge| f64::from(view.weight(mesh.edge(edge).polygon)));
            let [before, after] = [from, to].map(|end| border.measure(end.1.loose()));
            let weigh = |end: [f64; 2]| (end, weights[usize::from(end[1] < -2.0)]);
            let along = crossing(weigh(before), weigh(after)).clamp(0.0, border.length);
            let site = (bend.site.0, mesh.round_to_lattice(bend.site.0, border.point(along)));
            let slid = [walk(from, site), walk(site, to)];
            if slid.iter().all(|leg| leg.is_clear) && slid[0].cost + slid[1].cost < best.0 {
                best = (slid[0].cost + slid[1].cost, Some(Bend { site, ..bend }));
            }
        }
        let straight = walk(from, to);
        if straight.is_clear && straight.cost <= best.0 * (1.0 + 1e-9) {
            best = (straight.cost, None);
        }
        self.has_gained |= best.1.is_none() || best.0 < cost * (1.0 - WORTHWHILE);
        best.1
    }
}
