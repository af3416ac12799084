//! The faces of 3D collision shapes, each going anticlockwise as seen from outside.
//!
//! The engine's own parser reads a `GridMap` from the physics server, which has nothing in the first frame.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    HeightMapShape3D, Shape3D, SphereShape3D, WorldBoundaryShape3D,
};
use godot::prelude::*;

use super::scene::IGNORE_GROUP;
use crate::fault::{Fault, Result};
use crate::space::{circle, corners_of};

/// How many sides stand for a circle, and how many bands for a quarter of one.
const CIRCLE_SIDES: u8 = 16;
const QUARTER_BANDS: u8 = 4;

pub type Face = Vec<Vector3>;

pub fn faces_of(shape: Gd<Shape3D>) -> Result<Vec<Face>> {
    Ok(match_class! { shape,
        it @ BoxShape3D => {
            let Vector3 { x, y, z } = it.get_size();
            loft(&corners_of(Rect2::from_components(-x / 2.0, -z / 2.0, x, z)), &[(1.0, -y / 2.0), (1.0, y / 2.0)])
        },
        it @ CylinderShape3D => round(&[-0.5, 0.5].map(|end| (it.get_radius(), end * it.get_height()))),
        it @ SphereShape3D => capsule(it.get_radius(), 0.0),
        it @ CapsuleShape3D => capsule(it.get_radius(), it.get_height() / 2.0 - it.get_radius()),
        it @ ConvexPolygonShape3D => hull(it.get_points().as_slice()),
        it @ ConcavePolygonShape3D => clockwise_triangles(&it.get_faces()),
        it @ HeightMapShape3D => height_map(it.get_map_data().as_slice(), it.get_map_width() as usize),
        _ @ WorldBoundaryShape3D => {
            return Err(Fault(format!(
                "a WorldBoundaryShape3D has no edges to bake to; use a box, or put the body in the group `{IGNORE_GROUP}`"
            )));
        },
        // A separation ray has no volume.
        _ => Vec::new(),
    })
}

/// Faces from a list of triangles as Godot has them, whose fronts go clockwise.
pub fn clockwise_triangles(corners: &PackedVector3Array) -> Vec<Face> {
    corners.as_slice().as_chunks().0.iter().map(|&[a, b, c]| vec![a, c, b]).collect()
}

/// The solid whose sections are an outline in x and z. Each section is a scale and a height, from the bottom up.
fn loft(outline: &[Vector2], sections: &[(f32, f32)]) -> Vec<Face> {
    let ring = |&(scale, y): &(f32, f32)| {
        outline.iter().map(|it| Vector3::new(it.x * scale, y, it.y * scale)).collect()
    };
    let rings: Vec<Face> = sections.iter().map(ring).collect();
    let mut faces = vec![rings[0].clone(), rings[rings.len() - 1].iter().rev().copied().collect()];
    for [low, high] in rings.array_windows() {
        let sides = (0..outline.len()).map(|side| (side, (side + 1) % outline.len()));
        faces.extend(sides.map(|(a, b)| vec![low[a], high[a], high[b], low[b]]));
    }
    faces
}

fn round(sections: &[(f32, f32)]) -> Vec<Face> {
    loft(&circle(1.0, CIRCLE_SIDES).collect::<Vec<_>>(), sections)
}

/// `half_length` is from the middle to the centre of each end.
fn capsule(radius: f32, half_length: f32) -> Vec<Face> {
    let corners = circle(radius, 4 * QUARTER_BANDS).take(QUARTER_BANDS.into());
    let top: Vec<_> = corners.map(|corner| (corner.x, half_length + corner.y)).collect();
    round(
        &top.iter()
            .rev()
            .map(|&(radius, y)| (radius, -y))
            .chain(top.iter().copied())
            .collect::<Vec<_>>(),
    )
}

/// A height map is centred on its node, with its heights 1 apart. A height of NaN leaves a hole.
fn height_map(heights: &[f32], width: usize) -> Vec<Face> {
    let depth = heights.len() / width.max(1);
    let middle = Vector3::new(width as f32 - 1.0, 0.0, depth as f32 - 1.0) / 2.0;
    let at = |x: usize, z: usize| Vector3::new(x as f32, heights[z * width + x], z as f32) - middle;
    let squares = (1..depth).flat_map(|z| (1..width).map(move |x| (x, z)));
    let triangles = squares.flat_map(|(x, z)| {
        [
            vec![at(x - 1, z - 1), at(x - 1, z), at(x, z - 1)],
            vec![at(x, z - 1), at(x - 1, z), at(x, z)],
        ]
    });
    triangles.filter(|corners| corners.iter().all(|corner| corner.is_finite())).collect()
}

/// The convex hull of some points, made by adding one point at a time.
fn hull(points: &[Vector3]) -> Vec<Face> {
    let normal = |[a, b, c]: [Vector3; 3]| (b - a).cross(c - a).normalized_or_zero();
    let furthest = |distance: &dyn Fn(Vector3) -> f32| {
        points
            .iter()
            .copied()
            .max_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .unwrap_or_default()
    };
    let a = furthest(&|it| it.x);
    let b = furthest(&|it| it.distance_to(a));
    let c = furthest(&|it| (it - a).cross(b - a).length());
    let d = furthest(&|it| normal([a, b, c]).dot(it - a).abs());
    let tolerance = 1e-5 * a.distance_to(b);
    // Points in one plane are given a thickness, so that they have a hull.
    let is_flat = normal([a, b, c]).dot(d - a).abs() < 100.0 * tolerance;
    let d = if is_flat { (a + b + c) / 3.0 + normal([a, b, c]) * 100.0 * tolerance } else { d };

    let mut triangles = vec![[a, b, c], [a, c, b]];
    for &point in [d].iter().chain(points) {
        let sees =
            |triangle: &mut [Vector3; 3]| normal(*triangle).dot(point - triangle[0]) > tolerance;
        let edges: Vec<_> =
            triangles.extract_if(.., sees).flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        let horizon = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
        triangles.extend(horizon.map(|&(from, to)| [from, to, point]));
    }
    triangles.into_iter().map(Vec::from).collect()
}
