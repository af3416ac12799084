//! Finding, along each edge of each piece, where the agent can step to another piece and where it cannot.
//!
//! Edges need not match. A piece is joined to whatever lies in a thin strip just outside its edge, within a step
//! of height. Where nothing does, the strip is widened to the agent's radius, which steps over gaps.

use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::box_tree::BoxTree;
use super::measures::Measures;
use super::pieces::Piece;
use super::scene::Scene;
use super::spans::{Edge, OVERRUN, STRIP, Span, Strip, moved};
use crate::geometry::convex::{Bounds, Linear, Ring, Vertex, edges, hull, lerp};

/// A piece runs the length of a strip if it covers this part of the strip's reach.
const WHOLE_REACH: f64 = 0.99;

/// A stretch of an edge across which the agent can step between two pieces.
pub(super) struct Join {
    pub pieces: [usize; 2],
    pub ends: [Vertex; 2],
}

/// The gap that a join steps over. Nothing may stand in it.
pub(super) struct Bridge {
    pub ring: Ring,
    /// The height of the higher side.
    pub plane: Linear,
    /// The height from which the gap's depth is measured: a floor more than a step below is down in the gap. It is
    /// the lower side's height if feet fit into the gap, and otherwise the higher side's.
    pub brink: Linear,
}

/// What lies round the edges of one piece, besides joins.
#[derive(Default)]
pub(super) struct Surround {
    /// The stretches of its edges that lead nowhere.
    pub ledges: Vec<[Vertex; 2]>,
    pub bridges: Vec<Bridge>,
}

/// The pieces of a square, and how they meet.
pub(super) struct Patchwork {
    pub pieces: Vec<Piece>,
    pub tree: BoxTree,
    pub joins: Vec<Join>,
    /// One for each piece.
    pub surrounds: Vec<Surround>,
}

impl Patchwork {
    pub fn new(scene: &Scene, pieces: Vec<Piece>) -> Self {
        let tree = BoxTree::new(pieces.iter().map(|piece| Bounds::of(&piece.ring)));
        // Most edges are shared exactly, and need no strip.
        let key = |a: Vertex, b: Vertex| {
            [a[0], a[1], a[2], b[0], b[1], b[2]].map(|it| (it as f32).to_bits())
        };
        let mut owners = HashMap::with_capacity_and_hasher(3 * pieces.len(), FixedState::default());
        for (number, piece) in pieces.iter().enumerate() {
            owners.extend(edges(&piece.ring).map(|(a, b)| (key(a, b), number as u32)));
        }
        let mut surrounds = Vec::with_capacity(pieces.len());
        let mut joiner = Joiner {
            scene,
            pieces: &pieces,
            tree: &tree,
            joins: Vec::new(),
            spans: Vec::new(),
            open: Vec::new(),
        };
        for (number, piece) in pieces.iter().enumerate() {
            let mut surround = Surround::default();
            for (a, b) in edges(&piece.ring) {
                match owners.get(&key(b, a)).map(|&other| other as usize).filter(|&it| it != number)
                {
                    Some(other) if other < number => {}
                    Some(other) => {
                        joiner.joins.push(Join { pieces: [number, other], ends: [a, b] })
                    }
                    None => Edge::new(number, [a, b])
                        .into_iter()
                        .for_each(|edge| joiner.join_edge(edge, &mut surround)),
                }
            }
            surrounds.push(surround);
        }
        let joins = joiner.joins;
        Self { pieces, tree, joins, surrounds }
    }
}

struct Joiner<'a> {
    scene: &'a Scene,
    pieces: &'a [Piece],
    tree: &'a BoxTree,
    joins: Vec<Join>,
    spans: Vec<Span>,
    /// The stretches of the edge that are not joined yet, as distances along it.
    open: Vec<[f64; 2]>,
}

impl Joiner<'_> {
    fn join_edge(&mut self, edge: Edge, surround: &mut Surround) {
        let (measures, whole) = (&self.scene.measures, [0.0, edge.length]);
        let step = measures.step + measures.tolerance;
        self.open.clear();
        self.open.push(whole);
        let (drop, stretch) = self.join_touching(edge, surround);
        if let (Some(first), Some(last)) = (self.open.first(), self.open.last()) {
            self.join_across_gap(
                Strip {
                    edge,
                    stretch: [first[0], last[1]],
                    reach: measures.radius,
                    rises: [-step, step],
                },
                surround,
            );
            for stretch in core::mem::take(&mut self.open) {
                if !self.join_along_gap(
                    Strip { edge, stretch, reach: measures.radius / 2.0, rises: [-step, step] },
                    surround,
                ) {
                    surround.ledges.push(stretch.map(|along| edge.point(along)));
                }
            }
        }
        // The agent also steps over a crack whose bottom it could reach, but not climb out of on the far side.
        if drop > 0.0 {
            let ledges = surround.ledges.len();
            self.open.clear();
            self.open.push(whole);
            self.join_across_gap(
                Strip { edge, stretch, reach: measures.radius, rises: [step - drop, step] },
                surround,
            );
            surround.ledges.truncate(ledges);
        }
    }

    /// Joins an edge to the pieces in its thin strip, and returns the deepest step down to one, and the stretch
    /// of the edge that has such steps.
    fn join_touching(&mut self, edge: Edge, surround: &mut Surround) -> (f64, [f64; 2]) {
        let Measures { step, height, tolerance, .. } = self.scene.measures;
        let (step, height, own) = (
            step + tolerance,
            height - tolerance,
            self.scene.floors[self.pieces[edge.piece].floor].plane,
        );
        let strip = Strip {
            edge,
            stretch: [0.0, edge.length],
            reach: STRIP[1] * tolerance,
            rises: [-step, step],
        };
        self.spans.clear();
        strip.find_pieces(self.scene, self.pieces, self.tree, &mut self.spans);
        let mut deepest = (0.0, [f64::INFINITY, f64::NEG_INFINITY]);
        for number in 0..self.spans.len() {
            let ends = self.spans[number].ends;
            let ([a, b], stretch) =
                (ends.map(|end| own.rise_to(end)), ends.map(|end| edge.along.at(end)));
            let (drop, rise, strip) = (-a.min(b), a.max(b), Strip { stretch, ..strip });
            let mut bar =
                |strip: Strip| strip.find_overhead(self.scene, self.pieces, &mut self.spans);
            // On a step, the agent needs its height above the higher side, over the lower side too.
            if drop > 4.0 * tolerance {
                bar(Strip { rises: [step.max(height + a.max(b) - tolerance), height], ..strip });
                deepest = (
                    drop.max(deepest.0),
                    [stretch[0].min(deepest.1[0]), stretch[1].max(deepest.1[1])],
                );
            }
            if rise > 4.0 * tolerance {
                bar(Strip {
                    edge: edge.inwards(),
                    rises: [height, height + a.min(b) - tolerance],
                    ..strip
                });
                // Two steps up that are very near together count as one.
                bar(Strip {
                    reach: self.scene.measures.foothold(),
                    rises: [step, rise + step],
                    ..strip
                });
            }
        }
        // What bars the way comes first, and then the highest piece.
        self.spans.sort_unstable_by(|a, b| {
            b.ends[0][2].total_cmp(&a.ends[0][2]).then(a.piece.cmp(&b.piece))
        });
        self.spans.sort_by_key(|span| span.piece.is_some());
        self.take_spans(&edge, surround);
        deepest
    }

    /// Joins the open part of an edge to the nearest pieces in a strip, unless something overhead is nearer.
    fn join_across_gap(&mut self, strip: Strip, surround: &mut Surround) {
        self.spans.clear();
        strip.find_pieces(self.scene, self.pieces, self.tree, &mut self.spans);
        if let Some(reach) = self.spans.iter().map(|span| span.gap).reduce(f64::max) {
            let rises =
                [strip.rises[1], self.scene.measures.height - self.scene.measures.tolerance];
            Strip { reach, rises, ..strip }.find_overhead(self.scene, self.pieces, &mut self.spans);
        }
        self.spans.sort_by(|a, b| a.gap.total_cmp(&b.gap).then(b.piece.cmp(&a.piece)));
        self.take_spans(&strip.edge, surround);
    }

    /// Joins a short stretch that looks down the length of a gap, to the pieces on both sides of that gap. Returns
    /// whether there are such pieces.
    fn join_along_gap(
        &mut self,
        strip @ Strip { edge, stretch: [first, last], .. }: Strip,
        surround: &mut Surround,
    ) -> bool {
        let margin = (strip.reach - (last - first)) / 2.0;
        let mut side = |stretch: [f64; 2]| {
            self.spans.clear();
            Strip { stretch, ..strip }.find_pieces(
                self.scene,
                self.pieces,
                self.tree,
                &mut self.spans,
            );
            // A side of the gap lies along it, and not just across its mouth.
            let runs_along =
                |span: &&Span| span.piece.is_some() && span.far > WHOLE_REACH * strip.reach;
            self.spans.iter().find(runs_along).and_then(|span| span.piece.zip(Some(span.ends[0])))
        };
        let before = (margin > 0.0).then(|| side([first - margin, first])).flatten();
        let Some(sides) = before.and_then(|before| Some([before, side([last, last + margin])?]))
        else {
            return false;
        };
        // The floor on both sides of a narrow post or a plank is no gap.
        let rises = [strip.rises[1], self.scene.measures.height - self.scene.measures.tolerance];
        self.spans.clear();
        Strip { rises, ..strip }.find_overhead(self.scene, self.pieces, &mut self.spans);
        if self.spans.iter().any(|span| span.far > WHOLE_REACH * strip.reach) {
            return false;
        }
        let ends @ [a, b] = [first, last].map(|along| edge.point(along));
        self.joins.extend(sides.map(|(other, _)| Join { pieces: [edge.piece, other], ends }));
        let rise = sides.iter().map(|side| edge.height.rise_to(side.1)).fold(0.0, f64::max);
        let mut corners = [a, b, edge.beyond(a, strip.reach), edge.beyond(b, strip.reach)];
        let plane = edge.height.plus(rise);
        surround.bridges.push(Bridge { ring: hull(&mut corners), plane, brink: plane });
        true
    }

    /// Gives each span in turn what is still open of its stretch of the edge.
    fn take_spans(&mut self, edge: &Edge, surround: &mut Surround) {
        let overrun = OVERRUN * self.scene.measures.tolerance;
        for span in &self.spans {
            let stretch =
                [edge.along.at(span.ends[0]) - overrun, edge.along.at(span.ends[1]) + overrun];
            if span.piece.is_none() {
                let barred =
                    self.open.iter().map(|open| [open[0].max(stretch[0]), open[1].min(stretch[1])]);
                surround.ledges.extend(
                    barred.filter(|it| it[0] < it[1]).map(|it| it.map(|along| edge.point(along))),
                );
            }
            if let Some((joined, other)) = close(&mut self.open, stretch).zip(span.piece) {
                self.joins.push(Join {
                    pieces: [edge.piece, other],
                    ends: joined.map(|along| edge.point(along)),
                });
                // Cutting leaves gaps that no floor shows through, and that need no bridge.
                let is_gap = span.gap > 1.1 * STRIP[0] * self.scene.measures.tolerance;
                surround
                    .bridges
                    .extend(is_gap.then(|| bridge(&self.scene.measures, edge, joined, span)));
            }
        }
    }
}

/// Takes a stretch out of the sorted `open` ones. Returns the first and the last distance that was open in it.
fn close(open: &mut Vec<[f64; 2]>, [first, last]: [f64; 2]) -> Option<[f64; 2]> {
    let (start, end) =
        (open.partition_point(|it| it[1] <= first), open.partition_point(|it| it[0] < last));
    (start < end).then(|| {
        let (before, after) = ([open[start][0], first], [last, open[end - 1][1]]);
        open.splice(start..end, [before, after].into_iter().filter(|it| it[0] < it[1]));
        [first.max(before[0]), last.min(after[1])]
    })
}

/// The gap between a stretch of an edge and the neighbour that it is joined to.
fn bridge(measures: &Measures, edge: &Edge, joined: [f64; 2], span: &Span) -> Bridge {
    let [first, last] = span.ends.map(|end| edge.along.at(end));
    let share = |along: f64| ((along - first) / (last - first).max(1e-3)).clamp(0.0, 1.0);
    let [a, b] = joined.map(|along| edge.point(along));
    let [c, d] = joined.map(|along| lerp(span.ends[0], span.ends[1], share(along)));
    let rise = edge.height.rise_to(c).max(edge.height.rise_to(d)).max(0.0);
    // Where two gaps cross, neither has an edge. So a bridge reaches half of its width beyond each end.
    let mut corners = [(a, -0.5), (b, 0.5), (c, -0.5), (d, 0.5)]
        .map(|(corner, share)| moved(corner, edge.along, share * span.gap));
    let drop = edge.height.rise_to(c).min(edge.height.rise_to(d)).min(0.0);
    let brink = edge.height.plus(if span.gap > 2.0 * measures.foothold() { drop } else { rise });
    Bridge { ring: hull(&mut corners), plane: edge.height.plus(rise), brink }
}
