//! Finding, in a layer, a point of its base.

use super::Layer;
use crate::geometry::convex::Bounds;
use crate::geometry::plan::{Loose, Plan, distance, mix, nearest_share, pairs, side};
use crate::mesh::{AgentView, NavMesh};

/// How far, on the lattice, cutting a cell again can move a wall that is in the same place as before.
const DRIFT: f64 = 48.0;
/// The search for a way out visits at most this many base polygons.
const MOST_POLYGONS: usize = 128;

/// Which obstacles a way out may pass through.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::mesh) enum Through {
    /// None, and it must also leave room for the agent that the base was built for.
    Nothing,
    /// Those that it starts inside.
    Covering,
    Anything,
}

/// What the search for a way out ends with.
#[derive(Clone, Copy)]
pub(in crate::mesh) struct WayOut {
    /// A piece, and a point of it.
    pub site: Option<(u32, Plan)>,
    /// Whether every polygon within reach was looked at.
    pub is_complete: bool,
}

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

    /// The nearest passable point within `reach` of a point of a base polygon. The way there leads through no wall
    /// of the base, and so never to another floor. It passes an obstacle, such as a shut door, only if it starts inside
    /// that or there is no other way.
    pub(in crate::mesh) fn way_out(
        &self,
        view: AgentView<'_>,
        start: (u32, Plan),
        reach: f64,
    ) -> WayOut {
        let own_side = self.way_through(view, start, reach, Through::Covering);
        if own_side.site.is_some() {
            own_side
        } else {
            self.way_through(view, start, reach, Through::Anything)
        }
    }

    pub(super) fn way_through(
        &self,
        view: AgentView<'_>,
        (polygon, at): (u32, Plan),
        mut reach: f64,
        through: Through,
    ) -> WayOut {
        let (base, at): (&NavMesh, _) = (view.base, at.loose());
        // Each polygon, with the least that a way into it can measure.
        let (mut polygons, mut count, mut best) = ([(0.0_f64, polygon); MOST_POLYGONS], 1, None);
        for done in 0..MOST_POLYGONS {
            let nearest = (done..count).min_by(|&a, &b| polygons[a].0.total_cmp(&polygons[b].0));
            let Some(nearest) = nearest.filter(|&it| polygons[it].0 <= reach) else { break };
            polygons.swap(done, nearest);
            let (least, polygon) = polygons[done];
            let is_open = |end| {
                through == Through::Anything
                    || !polygons[..=done]
                        .iter()
                        .any(|it| self.is_barred(base, it.1, [at, end], through))
            };
            if let Some((gap, site)) = self.nearest_where(view, polygon, at, reach, is_open)
                && (gap.max(least) < reach || best.is_none())
            {
                (reach, best) = (gap.max(least), Some(site));
            }
            for twin in
                base.record(polygon).edges.clone().filter_map(|it| base.unrestricted().across(it))
            {
                let ([a, b], other) =
                    (<[_; 2]>::from(base.ends(twin)).map(Plan::loose), base.edge(twin).polygon);
                let gap = gap_to([a, b], at).max(least);
                match polygons[..count].iter_mut().find(|known| known.1 == other) {
                    Some(known) => known.0 = known.0.min(gap),
                    None if count < MOST_POLYGONS && gap <= reach => {
                        (polygons[count], count) = ((gap, other), count + 1);
                    }
                    None => {}
                }
            }
        }
        WayOut { site: best, is_complete: count < MOST_POLYGONS }
    }

    /// Whether an obstacle on a base polygon bars a straight way.
    fn is_barred(&self, base: &NavMesh, polygon: u32, way: [Loose; 2], through: Through) -> bool {
        let bounds = Bounds::of(&way.map(|[x, y]| [x, y, 0.0])).column(0.0);
        let cutters = self.cutters.get(&polygon).into_iter().flatten();
        let near = cutters.filter(|cutter| cutter.paint.is_none() && cutter.bounds.meets(&bounds));
        near.filter_map(|cutter| base.overlays.all.get(&cutter.id)).any(|overlay| {
            let room = if through == Through::Nothing { 0.99 * base.agent_radius() } else { 0.0 };
            let radius = f64::from(overlay.prism.radius + room) / base.frame.unit;
            let sides =
                pairs(&overlay.prism.ring).map(|(a, b)| [a, b].map(|it| base.frame.local(it)));
            let is_on_all =
                |sign: f64| sides.clone().all(|[a, b]| sign * side(a, b, way[0]) >= 0.0);
            let is_inside = sides.clone().any(|ends| gap_to(ends, way[0]) <= radius)
                || sides.clone().any(|[a, b]| side(a, b, way[0]) != 0.0)
                    && (is_on_all(1.0) || is_on_all(-1.0));
            match is_inside {
                true => through == Through::Nothing,
                false => sides.clone().any(|ends| gap_between(ends, way) <= radius),
            }
        })
    }

    /// The nearest passable point within `reach` that is left of one base polygon, and its distance.
    pub fn nearest_in(
        &self,
        view: AgentView<'_>,
        polygon: u32,
        at: Loose,
        reach: f64,
    ) -> Option<(f64, (u32, Plan))> {
        self.nearest_where(view, polygon, at, reach, |_| true)
    }

    /// Like [`nearest_in`](Self::nearest_in), among the pieces whose nearest point `is_open`.
    fn nearest_where(
        &self,
        view: AgentView<'_>,
        polygon: u32,
        at: Loose,
        reach: f64,
        is_open: impl Fn(Loose) -> bool,
    ) -> Option<(f64, (u32, Plan))> {
        let (bounds, mut best) =
            (Bounds::of(&[[at[0], at[1], 0.0]]).column(reach), None::<(f64, u32, Loose)>);
        self.cells.visit_pieces(polygon, bounds, &mut |piece| {
            let point = self.mesh.closest(piece, at).0;
            let gap = distance(point, at);
            if gap <= reach
                && view.is_passable(piece)
                && best.is_none_or(|best| gap < best.0)
                && is_open(point)
            {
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

/// The distance from a segment to a point.
fn gap_to([a, b]: [Loose; 2], at: Loose) -> f64 {
    distance(mix(a, b, nearest_share(a, b, at)), at)
}

/// The least distance between two segments.
fn gap_between(first: [Loose; 2], second: [Loose; 2]) -> f64 {
    let parts = |[a, b]: [Loose; 2], [c, d]: [Loose; 2]| side(a, b, c) * side(a, b, d) < 0.0;
    let gaps = first
        .map(|end| gap_to(second, end))
        .into_iter()
        .chain(second.map(|end| gap_to(first, end)));
    if parts(first, second) && parts(second, first) {
        0.0
    } else {
        gaps.fold(f64::INFINITY, f64::min)
    }
}
