//! The points that keep a straight line to the ground.

use wendway_core::Point;

use crate::geometry::plan::{Loose, distance, mix, nearest_share, pairs, side};
use crate::geometry::tree::Bounds;
use crate::mesh::AgentView;
use crate::{NavMesh, Place};

/// Ground that rises faster than this at a crease has a step there.
const STEEPEST: f64 = 8.0;

impl AgentView<'_> {
    /// Visits the points between two places where the slope changes.
    pub fn follow_ground(self, from: Place, to: Place, mut visit: impl FnMut(Point)) {
        if self.base.is_level() {
            return;
        }
        let (mesh, line) = (self.mesh, [from.at.loose(), to.at.loose()]);
        let tolerance = (distance(line[0], line[1]) * mesh.frame.unit * 1e-5) as f32;
        let aside = 2.0 * mesh.frame.blur(line[0]) / distance(line[0], line[1]);
        // Each as a share of the line and a height: the last point given out, and the last seen since.
        let (mut given, mut held) = ((0.0, mesh.height(from.polygon, line[0])), None::<(f64, f32)>);
        let mut pass = |polygon, share: f64| {
            let (height, last) =
                (mesh.height(polygon, mix(line[0], line[1], share)), held.unwrap_or(given));
            // Baked ground can have small steps, where two polygons differ on the height of one point.
            let is_step =
                (height - last.1).abs() > 100.0 * (tolerance + 4.0 * f32::EPSILON * height.abs());
            if share <= last.0 + 1e-9 && !is_step {
                return;
            }
            let share = share.max(last.0 + 1e-9);
            if let Some(before) = held.replace((share, height)) {
                let straight = given.1
                    + (height - given.1) * ((before.0 - given.0) / (share - given.0)) as f32;
                if (before.1 - straight).abs() > tolerance + 4.0 * f32::EPSILON * straight.abs() {
                    visit(mesh.frame.to_world(mix(line[0], line[1], before.0), before.1));
                    given = before;
                }
            }
        };
        self.walk(from.polygon, from.at, to.at, |polygon, enters, leaves| {
            pass(polygon, enters);
            mesh.creases(polygon, line, [enters, leaves], |share| {
                // Where the ground steps up or down, it is sampled on both sides of the crease.
                let sides = [(share - aside).max(enters), (share + aside).min(leaves)];
                let [before, after] =
                    sides.map(|side| mesh.height(polygon, mix(line[0], line[1], side)));
                let run = 2.0 * aside * distance(line[0], line[1]) * mesh.frame.unit;
                let is_step = f64::from(before - after).abs() > STEEPEST * run;
                let shares = if is_step { &sides[..] } else { &[share] };
                shares.iter().for_each(|&share| pass(polygon, share));
            });
            pass(polygon, leaves);
        });
    }
}

impl NavMesh {
    /// Visits, in order, each share of the line between `start` and `end` at which it crosses an edge of
    /// a polygon's ground.
    fn creases(
        &self,
        polygon: u32,
        line: [Loose; 2],
        [mut start, end]: [f64; 2],
        mut visit: impl FnMut(f64),
    ) {
        let margin = 4.0 * self.frame.blur(line[0]);
        let reach = margin * distance(line[0], line[1]);
        let crossing = |(a, b): (Loose, Loose)| {
            let ([from, to], [left, right]) = (
                line.map(|point| side(a, b, point)),
                [a, b].map(|point| side(line[0], line[1], point)),
            );
            // Baked ground has corners along a polygon's edges, which rounding leaves just off them.
            match [(a, left), (b, right)].into_iter().find(|(_, aside)| aside.abs() <= reach) {
                Some((corner, _)) => Some(nearest_share(line[0], line[1], corner)),
                None => (left * right < 0.0).then(|| from / (from - to)),
            }
        };
        loop {
            // The search for the next crease is limited to the boxes that the line enters before it.
            let (mut next, from) = (end, mix(line[0], line[1], start));
            let measure =
                |bounds: &Bounds| start + bounds.entry([from, line[1]], margin) * (1.0 - start);
            self.search_ground(polygon, end, measure, |_, triangle| {
                let shares =
                    pairs(triangle).filter_map(|(a, b)| crossing((a.at.loose(), b.at.loose())));
                next = shares.filter(|&share| start + 1e-9 < share).fold(next, f64::min);
                next
            });
            if next >= end {
                return;
            }
            visit(next);
            start = next;
        }
    }
}
