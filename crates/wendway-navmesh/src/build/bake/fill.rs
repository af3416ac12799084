//! Filling shapes with convex polygons.

use alloc::string::ToString;
use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::outline::Shape;
use crate::MeshError;
use crate::geometry::merge::{Merged, merge};
use crate::geometry::plan::{Loose, Plan, pairs};
use crate::mesh::NONE;

/// Convex polygons that fill some shapes. Shapes that share an edge are joined across it.
pub(super) struct Filling {
    /// Each polygon, with the number of its shape.
    pub polygons: Vec<(Merged, usize)>,
    /// For each shape, a point well inside it, unless no part of it has been kept.
    pub samples: Vec<Option<Loose>>,
}

/// Only the triangles whose middles `is_wanted` accepts are kept.
pub(super) fn fill(
    shapes: &[Shape],
    is_wanted: impl Fn(Loose) -> bool,
) -> Result<Filling, MeshError> {
    let (mut numbers, mut points) = (HashMap::<_, usize, FixedState>::default(), Vec::new());
    let mut sides = Vec::new();
    for (number, shape) in shapes.iter().enumerate() {
        for (a, b) in shape.iter().flat_map(|ring| pairs(ring)) {
            let ends = [a, b].map(|corner| {
                *numbers.entry((corner.x, corner.y)).or_insert_with(|| {
                    points.push(Point2::new(f64::from(corner.x), f64::from(corner.y)));
                    points.len() - 1
                })
            });
            sides.push((ends, number));
        }
    }
    // The outlines come from an overlay, so none cross.
    let constraints = sides.iter().map(|side| side.0).collect();
    let plane = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(
        points,
        constraints,
        |_| {},
    );
    let plane = plane.map_err(|error| MeshError::Build(error.to_string()))?;

    // Each shape's triangles are flooded from the left of its sides.
    let mut first_edges = alloc::vec![None; plane.num_all_faces()];
    let (mut triangles, mut samples) = (Vec::new(), alloc::vec![(0.0, None); shapes.len()]);
    let mut waiting = Vec::new();
    for (ends, shape) in sides {
        let [from, to] = ends.map(FixedVertexHandle::from_index);
        waiting.extend(
            plane.get_edge_from_neighbors(from, to).and_then(|edge| edge.face().as_inner()),
        );
        while let Some(face) = waiting.pop() {
            let first_edge: &mut Option<u32> = &mut first_edges[face.fix().index()];
            if first_edge.is_some() {
                continue;
            }
            let middle = [face.center().x, face.center().y];
            *first_edge = Some(if is_wanted(middle) { 3 * triangles.len() as u32 } else { NONE });
            if *first_edge != Some(NONE) {
                triangles.push((face, shape));
                if face.area() > samples[shape].0 {
                    samples[shape] = (face.area(), Some(middle));
                }
            }
            let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            waiting.extend(open.filter_map(|edge| edge.rev().face().as_inner()));
        }
    }
    let edges = || triangles.iter().flat_map(|triangle| triangle.0.adjacent_edges());
    let corners: Vec<_> =
        edges().map(|edge| edge.from().position()).map(|at| Plan::nearest([at.x, at.y])).collect();
    let twins: Vec<_> = edges()
        .map(|edge| {
            let other = edge.rev().face().as_inner()?;
            let first = first_edges[other.fix().index()].filter(|&first| first != NONE)?;
            Some(
                first
                    + other.adjacent_edges().iter().position(|it| it.fix() == edge.rev().fix())?
                        as u32,
            )
        })
        .map(|twin| twin.unwrap_or(NONE))
        .collect();
    let faces = (0..triangles.len()).map(|number| 3 * number..3 * number + 3);
    let shape_of = |edge: usize| triangles[edge / 3].1;
    let merged = merge(&corners, &faces.collect::<Vec<_>>(), &twins, |edge| {
        shape_of(edge) == shape_of(twins[edge] as usize)
    });
    let polygons = merged.into_iter().map(|polygon| {
        let shape = triangles[polygon.faces[0] as usize].1;
        (polygon, shape)
    });
    Ok(Filling {
        polygons: polygons.collect(),
        samples: samples.into_iter().map(|it| it.1).collect(),
    })
}
