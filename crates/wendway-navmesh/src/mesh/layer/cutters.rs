//! Cutters: the convex shapes that are cut out of one base polygon, or painted on it.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::Layer;
use crate::geometry::convex::{
    Bounds, Linear, Ring, Vertex, clip, clip_to, edges, fence, flat, hull, offset, overlap, trim,
};
use crate::geometry::plan::{Loose, REACH, side};
use crate::mesh::{Body, NONE, NavMesh, Overlay};

/// How far beyond a circle the polygon that stands for it may reach, as a share of the agent's radius.
pub(super) const ROUNDNESS: f64 = 0.02;

#[derive(Clone, Debug)]
pub(super) struct Cutter {
    /// On the lattice. Its heights mean nothing.
    pub ring: Ring,
    pub bounds: Bounds,
    /// For an area that is open: its priority, its number and its kind. Any other cutter blocks the way.
    pub paint: Option<(u32, u32, u8)>,
    /// The number of the overlay, or [`NONE`] for a margin or a ceiling.
    pub id: u32,
}

impl Cutter {
    pub fn blocking(ring: Ring) -> Self {
        Self { bounds: Bounds::of(&ring).column(0.0), ring, paint: None, id: NONE }
    }

    /// Whether this cutter's inside counts, and not `other`'s, where the two overlap.
    pub fn hides(&self, other: &Self) -> bool {
        self.paint.is_none_or(|own| other.paint.is_some_and(|theirs| own > theirs))
    }

    pub fn holds(&self, at @ [x, y]: Loose) -> bool {
        self.bounds.meets(&Bounds::of(&[[x, y, 0.0]]))
            && edges(&self.ring)
                .all(|(a, b)| side(flat(a), flat(b), at) >= 0.0 || Linear::right_of(a, b).is_none())
    }

    /// The distances outside each side.
    pub fn sides(&self) -> impl Iterator<Item = Linear> {
        edges(&self.ring).filter_map(|(a, b)| Linear::right_of(a, b))
    }
}

/// The kind of the ground at a point of a polygon of `own_kind`, or `None` if the point is blocked.
pub(super) fn kind_at(cutters: &[&Cutter], at: Loose, own_kind: u8) -> Option<u8> {
    let mut top = None;
    for cutter in cutters.iter().filter(|cutter| cutter.holds(at)) {
        top = top.max(Some(cutter.paint?));
    }
    Some(top.map_or(own_kind, |paint| paint.2))
}

/// A polygon that holds every point within `radius` of a convex ring. Its corners are further away by at most
/// the share `excess`.
pub(super) fn widened(ring: &[Vertex], radius: f64, excess: f64) -> Ring {
    let mut corners = Ring::new();
    offset(ring, radius, least_cosine(excess), &mut |[x, y]| corners.push([x, y, 0.0]));
    corners
}

/// The cosine of the sharpest turn of a polygon round a circle, whose corners are too far by the share `excess`.
pub(super) fn least_cosine(excess: f64) -> f64 {
    2.0 / ((1.0 + excess) * (1.0 + excess)) - 1.0
}

impl Layer {
    /// Adds an overlay's cutters, and the polygons that get one to `touched`. Returns the box round them.
    pub(super) fn add_cutters(
        &mut self,
        base: &NavMesh,
        id: u32,
        overlay: &Overlay,
        touched: &mut BTreeSet<u32>,
    ) -> Bounds {
        let paint = overlay.paint.filter(|_| overlay.is_open);
        paint.inspect(|&(_, kind)| *self.paint_counts.entry(kind).or_default() += 1);
        let Some(footprint) = base.footprint(overlay, self.body) else { return Bounds::EMPTY };
        let (bounds, band) = (Bounds::of(&footprint).column(0.0), base.band(overlay, self.body));
        base.visit_polygons(bounds, |polygon| {
            if let Some(ring) = base.reach_of(&footprint, band, polygon) {
                let paint = paint.map(|(priority, kind)| (priority, id, kind));
                let cutters = self.cutters.entry(polygon).or_default();
                let at = cutters.partition_point(|other| other.id < id);
                cutters.insert(at, Cutter { paint, id, ..Cutter::blocking(ring) });
                touched.insert(polygon);
            }
        });
        bounds
    }

    /// Undoes [`add_cutters`](Self::add_cutters).
    pub(super) fn remove_cutters(
        &mut self,
        base: &NavMesh,
        id: u32,
        overlay: &Overlay,
        touched: &mut BTreeSet<u32>,
    ) -> Bounds {
        if let Some((_, kind)) = overlay.paint.filter(|_| overlay.is_open) {
            self.paint_counts.entry(kind).and_modify(|count| *count -= 1);
            self.paint_counts.retain(|_, count| *count > 0);
        }
        let Some(footprint) = base.footprint(overlay, self.body) else { return Bounds::EMPTY };
        let bounds = Bounds::of(&footprint).column(0.0);
        base.visit_polygons(bounds, |polygon| {
            if let Some(cutters) = self.cutters.get_mut(&polygon)
                && let Ok(at) = cutters.binary_search_by_key(&id, |cutter| cutter.id)
            {
                cutters.remove(at);
                touched.insert(polygon);
                if cutters.is_empty() {
                    self.cutters.remove(&polygon);
                }
            }
        });
        bounds
    }
}

impl NavMesh {
    /// Where, seen from above, an overlay matters to the middle of a body. It is `None` for an open obstacle.
    fn footprint(&self, overlay: &Overlay, body: Body) -> Option<Ring> {
        if overlay.is_open && overlay.paint.is_none() {
            return None;
        }
        let on_lattice = |&corner: &Loose| {
            let [x, y] = self.frame.local(corner);
            [x, y, 0.0]
        };
        let core = hull(&mut overlay.prism.ring.iter().map(on_lattice).collect::<Vec<_>>());
        let own = f64::from(overlay.prism.radius) / self.frame.unit;
        let room = if overlay.is_open { 0.0 } else { body.clearance() / self.frame.unit };
        // Shapes that are meant to touch must leave no crack, although their positions have been rounded.
        let blur = self.frame.blur([0.0; 2]) / 2.0;
        let excess = match (own > 0.0, room > 0.0) {
            (true, true) => (ROUNDNESS * room / (own + room)).max(ROUNDNESS / 16.0),
            (true, false) => ROUNDNESS / 4.0,
            (false, true) => ROUNDNESS,
            (false, false) => 0.5,
        };
        let mut ring = widened(&core, own + room.max(blur), excess);
        let reach = 2.0 * f64::from(REACH);
        for side in (Bounds { low: [-reach; 3], high: [reach; 3] }).sides() {
            trim(&mut ring, |corner| side.at(corner));
        }
        (ring.len() > 2).then_some(ring)
    }

    /// The lowest and the highest ground on which a body meets an overlay.
    fn band(&self, overlay: &Overlay, body: Body) -> [f64; 2] {
        let [bottom, top] = overlay.prism.heights.map(f64::from);
        // A mesh may lie a little below or above the floor that the shape was put on.
        let slack = if self.agent_height > 0.0 { 0.0 } else { self.tiling.greatest_rise };
        let blur = self.frame.blur([0.0; 2]) * self.frame.unit + 1e-6 * bottom.abs().min(top.abs());
        // An open area paints the same floors for every agent.
        let height = if overlay.is_open { self.agent_height } else { body.height };
        let reach_down = f64::from(height.max(slack)) + blur;
        // What ends at the height of a floor is under that floor, unless it is flat.
        [bottom - reach_down, (top - blur).max(bottom + f64::from(slack) + blur)]
    }

    /// The part of a footprint that lies on a polygon's ground within a band of heights, made convex.
    fn reach_of(&self, footprint: &Ring, [low, high]: [f64; 2], polygon: u32) -> Option<Ring> {
        if !overlap(footprint, &self.ring(polygon), 0.0) {
            return None;
        }
        let (bounds, lines) = (Bounds::of(footprint).column(0.0), fence(footprint, 0.0));
        let (mut within, mut beyond) = (Vec::new(), false);
        self.visit_ground(polygon, bounds, |triangle| {
            let part = clip_to(&triangle, &lines);
            beyond |= part.iter().any(|corner| !(low..=high).contains(&corner[2]));
            within.extend(clip(&clip(&part, |corner| low - corner[2]), |corner| corner[2] - high));
        });
        if !beyond && within.is_empty() {
            // The mesh is flat, or the footprint is over a gap in the ground.
            let middle = [0, 1].map(|axis| bounds.low[axis].midpoint(bounds.high[axis]));
            let height = self.height(polygon, self.closest(polygon, middle).0);
            return (low..=high).contains(&height.into()).then(|| footprint.clone());
        } else if !beyond {
            return Some(footprint.clone());
        }
        // The ground may end a little short of the polygon's edges.
        let spread = self.frame.blur([0.0; 2]);
        let part = clip_to(&widened(&hull(&mut within), spread, 0.5), &lines);
        (part.len() > 2).then_some(part)
    }
}
