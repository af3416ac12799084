//! The points at which a wavefront crosses an edge between two weights (Steiner points).
//!
//! The edge is halved again and again, until the gap between two points costs a small share of the way there. So there
//! are many points near a source and few far off, and the windows that reach an edge share the same ones.

use wendway_core::math;

use super::{Root, RootKind, Wavefront};
use crate::geometry::plan::{Loose, distance, mix};
use crate::mesh::AgentView;
use crate::search::query::Site;

/// An edge is divided into this many *marks*, of which only some are used.
const MARKS: u32 = 1 << 12;
/// The gap between two points costs at most the way there, divided by this.
const FINENESS: f64 = 16.0;

impl Wavefront {
    /// Offers the points of `edge` between two shares of it, which `root` sees. Returns how many there were.
    pub(super) fn offer_border(
        &mut self,
        view: AgentView<'_>,
        edge: u32,
        shares: [f64; 2],
        root: &Root,
    ) -> u64 {
        let (mesh, twin) = (view.mesh, view.mesh.edge(edge).twin);
        let [weight, other] =
            [edge, twin].map(|edge| f64::from(view.weight(mesh.edge(edge).polygon)));
        let ([start, end], is_turned) = marked_ends(view, edge);
        let marks_per_cost =
            f64::from(MARKS) / (FINENESS * weight.max(other) * distance(start, end));
        let gap_at = |g: f64| {
            1 << (((g - root.source.1) * marks_per_cost) as u32).clamp(1, MARKS / 2).ilog2()
        };
        let [mut first, mut last] =
            if is_turned { [1.0 - shares[1], 1.0 - shares[0]] } else { shares }
                .map(|share| share * f64::from(MARKS));
        // A path along the border goes from each point to the next.
        if let RootKind::Border(own, mark) = root.kind
            && own == edge.min(twin)
        {
            [first, last] =
                [-2.0, 2.0].map(|gaps| f64::from(mark) + gaps * f64::from(gap_at(root.g)));
        }
        let (mut mark, mut count) = ((math::ceil(first) as u32).max(1), 0);
        while f64::from(mark) <= last && mark < MARKS {
            let at = mix(start, end, f64::from(mark) / f64::from(MARKS));
            let g = root.g + weight * distance(root.site.1.loose(), at);
            let (gap, kind): (u32, _) = (gap_at(g), RootKind::Border(edge.min(twin), mark));
            if mark.is_multiple_of(gap) && self.is_improved(kind, g) {
                let polygon = mesh.edge(edge).polygon;
                let site = (polygon, mesh.round_to_lattice(polygon, at));
                self.offer(Root { site, g, before: root.site, kind, ..*root });
            }
            (mark, count) = ((mark + 1).next_multiple_of(gap), count + 1);
        }
        count
    }

    /// For a root on a border, the same point as one of the polygon on the other side.
    pub(super) fn beyond_border(&self, view: AgentView<'_>, root: &Root) -> Option<Site> {
        let (mesh, RootKind::Border(edge, _)) = (view.mesh, root.kind) else { return None };
        let sides = [edge, mesh.edge(edge).twin].map(|edge| mesh.edge(edge).polygon);
        let polygon = sides[usize::from(sides[0] == root.site.0)];
        Some((polygon, mesh.round_to_lattice(polygon, root.site.1.loose())))
    }
}

/// An edge's ends in the order in which its marks count, which both of its halves share, and whether that is backwards.
fn marked_ends(view: AgentView<'_>, edge: u32) -> ([Loose; 2], bool) {
    let (start, end) = view.mesh.ends(edge);
    ([start.min(end).loose(), start.max(end).loose()], end < start)
}
