//! The nearest point of a polygon's ground, counting height.

use wendway_core::math;

use super::{NavMesh, Spot};
use crate::geometry::plan::{Loose, distance};

type Vector = [f64; 3];

impl NavMesh {
    /// The point of a polygon's ground that is nearest in three dimensions to `at` and `height`,
    /// and its distance in lattice units.
    pub(crate) fn closest_3d(&self, polygon: u32, at: Loose, height: f32) -> (Loose, f64) {
        let rise = |ground: f32| (f64::from(ground) - f64::from(height)) / self.frame.unit;
        let from_there = |spot: Spot| {
            [f64::from(spot.at.x) - at[0], f64::from(spot.at.y) - at[1], rise(spot.height)]
        };
        let mut nearest = (f64::INFINITY, 0, [0.0; 3]);
        self.search_ground(
            polygon,
            f64::INFINITY,
            |bounds| bounds.distance(at),
            |number, triangle| {
                let way = closest_to_origin(triangle.map(from_there));
                let found = (math::sqrt(dot(way, way)), number, way);
                nearest = if found < nearest { found } else { nearest };
                nearest.0
            },
        );
        let [x, y, _] = nearest.2;
        // The triangles may reach beyond the polygon or leave gaps, so the point that is nearest from above
        // can be nearer than theirs.
        let [on_triangle, from_above] = [[at[0] + x, at[1] + y], at].map(|near| {
            let point = self.closest(polygon, near).0;
            (point, distance([distance(point, at), rise(self.height(polygon, point))], [0.0; 2]))
        });
        if from_above.1 < on_triangle.1 { from_above } else { on_triangle }
    }
}

fn closest_to_origin([a, b, c]: [Vector; 3]) -> Vector {
    let (normal, edges) = (cross(less(b, a), less(c, a)), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(from, to)| dot(cross(from, to), normal) > 0.0) {
        return normal.map(|part| part * dot(a, normal) / dot(normal, normal));
    }
    let on_edge = |(from, to): (Vector, Vector)| {
        let back = less(from, to);
        less(
            from,
            back.map(|part| {
                part * (dot(from, back) / dot(back, back).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
            }),
        )
    };
    edges.map(on_edge).into_iter().min_by(|a, b| dot(*a, *a).total_cmp(&dot(*b, *b))).unwrap_or(a)
}

fn less(a: Vector, b: Vector) -> Vector {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(one, other)| a[one] * b[other] - a[other] * b[one])
}
