//! Finding what lies in a strip along an edge of a piece.

use alloc::vec::Vec;

use super::box_tree::BoxTree;
use super::pieces::Piece;
use super::scene::Scene;
use crate::geometry::convex::{Bounds, Linear, Ring, Vertex, clip, flat, lerp, trim};
use crate::geometry::plan::distance;

/// A thin strip lies between these many tolerances from its edge. Cutting leaves gaps of one tolerance.
pub(super) const STRIP: [f64; 2] = [1.5, 3.0];
/// Strips and joins reach this many tolerances further along an edge, so that no crack is left between two.
pub(super) const OVERRUN: f64 = 2.0;

/// An edge of a piece, as a frame to measure its neighbours in.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub piece: usize,
    ends: [Vertex; 2],
    pub length: f64,
    pub along: Linear,
    outwards: Linear,
    /// The height of the edge's nearest point.
    pub height: Linear,
}

impl Edge {
    pub fn new(piece: usize, ends @ [a, b]: [Vertex; 2]) -> Option<Self> {
        let (outwards, length) = (Linear::right_of(a, b)?, distance(flat(a), flat(b)));
        let direction = [-outwards.gradient[1], outwards.gradient[0]];
        let along = Linear::through(direction, [a[0], a[1], 0.0]);
        let height = Linear::through(direction.map(|part| part * (b[2] - a[2]) / length), a);
        Some(Self { piece, ends, length, along, outwards, height })
    }

    /// This edge, with its strip over its own piece.
    pub fn inwards(self) -> Self {
        Self { outwards: Linear::default().minus(self.outwards), ..self }
    }

    /// A point moved away from the edge.
    pub fn beyond(&self, point: Vertex, distance: f64) -> Vertex {
        moved(point, self.outwards, distance)
    }

    pub fn point(&self, along: f64) -> Vertex {
        lerp(self.ends[0], self.ends[1], along / self.length)
    }
}

/// A point moved on the level, in the direction in which a distance `measure` grows.
pub(super) fn moved([x, y, height]: Vertex, measure: Linear, distance: f64) -> Vertex {
    [x + measure.gradient[0] * distance, y + measure.gradient[1] * distance, height]
}

/// The part of a piece or of a floor that lies in a strip.
pub(super) struct Span {
    /// `None` for what bars the way, such as a floor that is overhead.
    pub piece: Option<usize>,
    /// Its first and its last corner along the edge. Of two that tie, the nearer to the edge.
    pub ends: [Vertex; 2],
    /// Its least and its greatest distance from the edge.
    pub gap: f64,
    pub far: f64,
}

/// A box beside an edge.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub edge: Edge,
    /// Distances along the edge.
    pub stretch: [f64; 2],
    pub reach: f64,
    /// Its floor and its top, above the edge.
    pub rises: [f64; 2],
}

impl Strip {
    /// Adds the spans of the other pieces that are in the strip.
    pub fn find_pieces(
        &self,
        scene: &Scene,
        pieces: &[Piece],
        tree: &BoxTree,
        spans: &mut Vec<Span>,
    ) {
        let own = &pieces[self.edge.piece];
        tree.visit(self.bounds(scene), |piece| {
            if piece != self.edge.piece {
                let slack = slack(
                    scene,
                    [own.floor, pieces[piece].floor],
                    STRIP[1] * scene.measures.tolerance,
                )
                .min(scene.measures.height / 20.0);
                spans.extend(self.span(scene, Some(piece), &pieces[piece].ring, [-slack, slack]));
            }
        });
    }

    /// Adds the spans of the floors that are in the strip. The underside of a plank is one, although it is no piece.
    pub fn find_overhead(&self, scene: &Scene, pieces: &[Piece], spans: &mut Vec<Span>) {
        scene.floor_tree.visit(self.bounds(scene), |floor| {
            let slack = slack(scene, [pieces[self.edge.piece].floor, floor], self.reach);
            spans.extend(self.span(scene, None, &scene.floors[floor].corners, [slack, -slack]));
        });
    }

    /// The strip is a little longer than its stretch, or that of a very short edge could run down a crack.
    fn ends(&self, scene: &Scene) -> [f64; 2] {
        let overrun = OVERRUN * scene.measures.tolerance;
        [self.stretch[0] - overrun, self.stretch[1] + overrun]
    }

    fn bounds(&self, scene: &Scene) -> Bounds {
        let (measures, [first, last]) = (&scene.measures, self.ends(scene));
        let corner = |(along, far): (f64, f64)| self.edge.beyond(self.edge.point(along), far);
        let near = STRIP[0] * measures.tolerance;
        let corners =
            [(first, near), (last, near), (first, self.reach), (last, self.reach)].map(corner);
        let rises =
            [self.rises[0] - measures.height / 20.0, self.rises[1] + measures.height / 20.0];
        Bounds::of(&corners).grown(measures.tolerance / 8.0, rises)
    }

    /// The strip's floor and top are moved up by `shifts`.
    fn span(
        &self,
        scene: &Scene,
        piece: Option<usize>,
        ring: &[Vertex],
        shifts: [f64; 2],
    ) -> Option<Span> {
        let (edge, near, [first, last]) =
            (&self.edge, STRIP[0] * scene.measures.tolerance, self.ends(scene));
        let [lowest, highest] = [0, 1].map(|end| self.rises[end] + shifts[end]);
        let is_beyond = |test: &dyn Fn(Vertex) -> bool| ring.iter().all(|&at| test(at));
        if is_beyond(&|at| edge.outwards.at(at) <= near)
            || is_beyond(&|at| edge.height.rise_to(at) < lowest)
            || is_beyond(&|at| edge.outwards.at(at) > self.reach)
        {
            return None;
        }
        let is_past_end =
            is_beyond(&|at| edge.along.at(at) < first) || is_beyond(&|at| edge.along.at(at) > last);
        let mut part = (!is_past_end).then(|| clip(ring, |at| near - edge.outwards.at(at)))?;
        trim(&mut part, |at| edge.outwards.at(at) - self.reach);
        trim(&mut part, |at| first - edge.along.at(at));
        trim(&mut part, |at| edge.along.at(at) - last);
        let gap_of =
            |part: &Ring| part.iter().map(|&at| edge.outwards.at(at)).fold(self.reach, f64::min);
        let whole_gap = gap_of(&part);
        trim(&mut part, |at| lowest - edge.height.rise_to(at));
        // A slope that rises out of a ditch is ground to walk along, and not the far side of a gap.
        let piece =
            piece.filter(|_| gap_of(&part) < whole_gap + STRIP[1] * scene.measures.tolerance);
        trim(&mut part, |at| edge.height.rise_to(at) - highest);
        let furthest = |sign: f64| {
            let rank = |&at: &Vertex| sign * edge.along.at(at) - 1e-3 * edge.outwards.at(at);
            part.iter().copied().max_by(|a, b| rank(a).total_cmp(&rank(b)))
        };
        let far = part.iter().map(|&at| edge.outwards.at(at)).fold(0.0, f64::max);
        Some(Span { piece, far, ends: [furthest(-1.0)?, furthest(1.0)?], gap: gap_of(&part) })
    }
}

/// How far the steeper of two floors rises across a strip of this `reach`.
fn slack(scene: &Scene, floors: [usize; 2], reach: f64) -> f64 {
    let [a, b] = floors.map(|floor| distance(scene.floors[floor].plane.gradient, [0.0; 2]));
    (reach + OVERRUN * scene.measures.tolerance) * a.max(b)
}
