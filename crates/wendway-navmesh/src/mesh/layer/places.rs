//! Finding, in a layer, a point of its base.

use super::Layer;
use crate::geometry::convex::Bounds;
use crate::geometry::plan::{Loose, Plan, distance, mix, nearest_share};
use crate::mesh::{AgentView, NavMesh};

/// How far, on the lattice, cutting a cell again can move a wall that is in the same place as before.
const DRIFT: f64 = 48.0;
/// The search for a way out visits at most this many base polygons.
const MOST_POLYGONS: usize = 128;

impl Layer {
    /// The piece that holds a point of a base polygon, and the point, which may have moved by rounding.
    #[inline]
    pub fn find(&self, view: AgentView<'_>, polygon: u32, at: Plan) -> Option<(u32, Plan)> {
        let (bounds, mut found) = (Bounds::of(&[at.vertex()]).column(0.0), None);
        self.cells.visit_pieces(polygon, bounds, &mut |piece| {
            if found.is_none() && self.mesh.contains(piece, at) && view.is_passable(piece) {
                found = Some((piece, at));
            }
        });
        found.or_else(|| Some(self.nearest_in(view, polygon, at.loose(), DRIFT)?.1))
    }

    /// The nearest passable point within `reach` of a point of a base polygon. The way there may lead through
    /// obstacles and margins, but through no wall of the base, and so never to another floor.
    pub fn way_out(
        &self,
        view: AgentView<'_>,
        (polygon, at): (u32, Plan),
        mut reach: f64,
    ) -> Option<(u32, Plan)> {
        let (base, at): (&NavMesh, _) = (view.base, at.loose());
        // Each polygon, with the least that a way into it can measure.
        let (mut polygons, mut count, mut best) = ([(0.0_f64, polygon); MOST_POLYGONS], 1, None);
        for done in 0..MOST_POLYGONS {
            let nearest = (done..count).min_by(|&a, &b| polygons[a].0.total_cmp(&polygons[b].0));
            let Some(nearest) = nearest.filter(|&it| polygons[it].0 <= reach) else { break };
            polygons.swap(done, nearest);
            let (least, polygon) = polygons[done];
            if let Some((gap, site)) = self.nearest_in(view, polygon, at, reach)
                && (gap.max(least) < reach || best.is_none())
            {
                (reach, best) = (gap.max(least), Some(site));
            }
            for twin in
                base.record(polygon).edges.clone().filter_map(|it| base.unrestricted().across(it))
            {
                let ([a, b], other) =
                    (<[_; 2]>::from(base.ends(twin)).map(Plan::loose), base.edge(twin).polygon);
                let gap = distance(mix(a, b, nearest_share(a, b, at)), at).max(least);
                match polygons[..count].iter_mut().find(|known| known.1 == other) {
                    Some(known) => known.0 = known.0.min(gap),
                    None if count < MOST_POLYGONS && gap <= reach => {
                        (polygons[count], count) = ((gap, other), count + 1);
                    }
                    None => {}
                }
            }
        }
        best
    }

    /// The nearest passable point within `reach` that is left of one base polygon, and its distance.
    pub fn nearest_in(
        &self,
        view: AgentView<'_>,
        polygon: u32,
        at: Loose,
        reach: f64,
    ) -> Option<(f64, (u32, Plan))> {
        let (bounds, mut best) =
            (Bounds::of(&[[at[0], at[1], 0.0]]).column(reach), None::<(f64, u32, Loose)>);
        self.cells.visit_pieces(polygon, bounds, &mut |piece| {
            let point = self.mesh.closest(piece, at).0;
            let gap = distance(point, at);
            if gap <= reach && view.is_passable(piece) && best.is_none_or(|best| gap < best.0) {
                best = Some((gap, piece, point));
            }
        });
        best.map(|(gap, piece, point)| (gap, (piece, self.mesh.round_to_lattice(piece, point))))
    }

    /// Visits at least those pieces of a base polygon that meet `bounds`.
    pub fn visit_pieces(&self, polygon: u32, bounds: Bounds, mut visit: impl FnMut(u32)) {
        self.cells.visit_pieces(polygon, bounds, &mut visit);
    }
}
