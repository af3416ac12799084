//! The outline of a cell: the parts of its cutters' sides that are in the cell, and not hidden in other cutters.

use alloc::vec::Vec;

use wendway_core::math;

use super::cells::{Cell, Line, Side};
use super::cutters::Cutter;
use crate::geometry::convex::{Bounds, Linear, Vertex, edges, flat, lerp};
use crate::geometry::plan::{Loose, Plan, distance, mix, nearest_share, pairs};

/// Points that are nearer than this on the lattice, to each other or to a side of their cell, are joined. It is
/// less than an `f32` can tell at the edge of the mesh.
pub(super) const SNAP: f64 = 8.0;
/// A cutter hides only what is at least this far inside it, so that sides which coincide do not hide each other.
const DEPTH: f64 = 0.01;

pub(super) struct Outline {
    pub segments: Vec<[Plan; 2]>,
    /// The ends of the segments that are on the cell's sides.
    pub marks: Vec<(Line, Plan)>,
}

impl Outline {
    pub fn new(cell: &Cell, cutters: &[&Cutter]) -> Self {
        let mut outline = Self { segments: Vec::new(), marks: Vec::new() };
        let near = cutters.iter().filter(|cutter| cutter.bounds.meets(&cell.bounds));
        let near: Vec<(&Cutter, Vec<Linear>)> = near
            .map(|&cutter| (cutter, cutter.sides().map(|it| it.plus(DEPTH)).collect()))
            .collect();
        let limits: Vec<Linear> = cell.sides.iter().filter_map(outside_of).collect();
        let mut hidden = Vec::new();
        for (cutter, _) in &near {
            for (a, b) in edges(&cutter.ring) {
                let Some([start, end]) = inside(&limits, a, b) else { continue };
                let bounds = Bounds::of(&[lerp(a, b, start), lerp(a, b, end)]);
                let covers = near
                    .iter()
                    .filter(|(other, _)| other.bounds.meets(&bounds) && other.hides(cutter));
                hidden.extend(covers.filter_map(|(_, sides)| inside(sides, a, b)));
                hidden.sort_unstable_by(|a: &[f64; 2], b| a[0].total_cmp(&b[0]));
                let mut from = start;
                for [first, last] in hidden.drain(..).chain([[end; 2]]) {
                    if from < first.min(end) {
                        outline.add(cell, [a, b], [from, first.min(end)]);
                    }
                    from = from.max(last);
                }
            }
        }
        outline
    }

    /// Adds the part of a cutter's side that is between two shares of it.
    fn add(&mut self, cell: &Cell, [a, b]: [Vertex; 2], shares: [f64; 2]) {
        let ends = shares.map(|share| {
            let at = flat(lerp(a, b, share));
            // Where a side of a cutter crosses from one cell to the next, rounding must make a dent in the wall
            // and never a bump, which paths would have to turn at.
            let inwards =
                if 0.0 < share && share < 1.0 { [a[1] - b[1], b[0] - a[0]] } else { [0.0; 2] };
            match on_border(cell, at, inwards) {
                Some(mark) => {
                    self.marks.push(mark);
                    mark.1
                }
                None => Plan::nearest(at),
            }
        });
        self.segments.push(ends);
    }
}

/// The distance outside a side of a cell.
fn outside_of(side: &Side) -> Option<Linear> {
    let [a, b] = side.line.0.map(Plan::vertex);
    if side.is_forward { Linear::right_of(a, b) } else { Linear::right_of(b, a) }
}

/// The shares of the segment from `a` to `b` between which every one of `lines` is at most 0.
fn inside(lines: &[Linear], a: Vertex, b: Vertex) -> Option<[f64; 2]> {
    let [mut first, mut last] = [0.0_f64, 1.0];
    for line in lines {
        let (start, end) = (line.at(a), line.at(b));
        match (start > 0.0, end > 0.0) {
            (true, true) => return None,
            (true, false) => first = first.max(start / (start - end)),
            (false, true) => last = last.min(start / (start - end)),
            (false, false) => {}
        }
    }
    (first < last).then_some([first, last])
}

/// The point of a cell's border that stands for `at`, if that is so near. Such points are [`SNAP`] apart along
/// each line, so the cells on both sides choose the same. The choice leans towards the direction `lean`.
fn on_border(cell: &Cell, at: Loose, lean: Loose) -> Option<(Line, Plan)> {
    let with_gap = |(side, next): (Side, Side)| {
        let (a, b) = (side.from.loose(), next.from.loose());
        (distance(mix(a, b, nearest_share(a, b, at)), at), side, next.from)
    };
    let (gap, side, end) = pairs(&cell.sides).map(with_gap).min_by(|a, b| a.0.total_cmp(&b.0))?;
    if gap >= SNAP {
        return None;
    }
    let [from, to] = side.line.0.map(Plan::loose);
    let length = distance(from, to);
    let steps = nearest_share(from, to, at) * length / SNAP;
    let bias = (to[0] - from[0]) * lean[0] + (to[1] - from[1]) * lean[1];
    let steps = math::rint(if bias == 0.0 { steps } else { steps + libm::copysign(0.75, bias) });
    let point = mix(from, to, steps * SNAP / length);
    let share = nearest_share(side.from.loose(), end.loose(), point);
    let corner = if share < 0.5 { side.from } else { end };
    let is_at_corner = share == 0.0 || share == 1.0 || distance(corner.loose(), point) < SNAP;
    Some((side.line, if is_at_corner { corner } else { Plan::nearest(point) }))
}
