//! The points that keep a straight line to the ground.

use wendway_core::Point;

use crate::geometry::plan::{Loose, distance, mix, nearest_share, pairs, side};
use crate::mesh::AgentView;
use crate::{NavMesh, Place};

impl AgentView<'_> {
    /// Visits the points between two places where the slope changes.
    pub fn follow_ground(self, from: Place, to: Place, mut visit: impl FnMut(Point)) {
        let (mesh, line) = (self.mesh, [from.at.loose(), to.at.loose()]);
        let tolerance = (distance(line[0], line[1]) * mesh.frame.unit * 1e-5) as f32;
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
            mesh.creases(polygon, line, [enters, leaves], |share| pass(polygon, share));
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
        let reach = 4.0 * self.frame.blur(line[0]) * distance(line[0], line[1]);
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
        let edges = self
            .ground_of(polygon)
            .iter()
            .flat_map(|triangle| pairs(triangle))
            .map(|(a, b)| (a.at.loose(), b.at.loose()));
        while let Some(share) = edges
            .clone()
            .filter_map(crossing)
            .filter(|&share| start + 1e-9 < share && share < end)
            .reduce(f64::min)
        {
            visit(share);
            start = share;
        }
    }
}
