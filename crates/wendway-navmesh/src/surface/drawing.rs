//! Reading the ground as an agent finds it, to draw it.

use alloc::vec::Vec;

use wendway_core::Point;

use crate::error::checked;
use crate::geometry::convex::{Bounds, Ring, area, clip_to, edges, flat};
use crate::geometry::plan::side;
use crate::mesh::{AgentView, NONE};
use crate::{MeshError, NavMesh, Options, Polygon};

/// A convex part of a polygon, which is left once obstacles, areas and an agent's radius have been cut.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The polygon that it is a part of.
    pub polygon: Polygon,
    /// Its corners in order, each with whether the edge from it to the next is a wall.
    pub outline: Vec<(Point, bool)>,
    /// Its kind, which an area may have painted.
    pub kind: u8,
    /// Whether the agent can enter it. That is false if its polygon is switched off, or its kind is impassable.
    pub is_passable: bool,
}

impl NavMesh {
    /// The ground that the agent of `options` has room on, cut to the box between two opposite corners, on every
    /// floor.
    pub fn pieces(
        &self,
        corners: [impl Into<Point>; 2],
        options: Options<'_>,
    ) -> Result<Vec<Piece>, MeshError> {
        let [first, second] = corners.map(|corner| {
            checked(corner.into())
                .map(|corner| self.frame.to_lattice(corner).0)
                .map(|[x, y]| [x, y, 0.0])
        });
        let (view, bounds) = (self.seen_by(&options)?, Bounds::of(&[first?, second?]).column(0.0));
        let mut pieces = Vec::new();
        view.visit_in(bounds, |polygon| {
            pieces.extend(view.piece(polygon, &clip_to(&view.mesh.ring(polygon), &bounds.sides())));
        });
        Ok(pieces)
    }
}

impl AgentView<'_> {
    /// Visits the polygons that may meet a box, in an order that does not depend on the history of edits.
    pub(super) fn visit_in(self, bounds: Bounds, mut visit: impl FnMut(u32)) {
        let mut polygons = Vec::new();
        self.base.visit_polygons(bounds, |polygon| polygons.push(polygon));
        polygons.sort_unstable();
        for polygon in polygons {
            match self.layer {
                Some(layer) => layer.visit_pieces(polygon, bounds, &mut visit),
                None => visit(polygon),
            }
        }
    }

    /// A convex part of a polygon, if it has any area.
    pub fn piece(self, polygon: u32, ring: &Ring) -> Option<Piece> {
        let (mesh, record) = (self.mesh, self.mesh.record(polygon));
        let is_wall = |(from, to): ([f64; 3], [f64; 3])| {
            record.edges.clone().filter(|&edge| mesh.edge(edge).twin == NONE).any(|edge| {
                let (a, b) = mesh.ends(edge);
                [from, to].iter().all(|&end| {
                    side(a.loose(), b.loose(), flat(end)).abs() < (b - a).length() / 16.0
                }) && (b - a)
                    .loose()
                    .iter()
                    .zip(0..)
                    .map(|(part, axis)| part * (to[axis] - from[axis]))
                    .sum::<f64>()
                    > 0.0
            })
        };
        (ring.len() > 2 && area(ring) > 0.0).then(|| Piece {
            polygon: Polygon(record.source),
            outline: edges(ring)
                .map(|edge| (mesh.position(polygon, flat(edge.0)), is_wall(edge)))
                .collect(),
            kind: record.kind,
            is_passable: self.is_passable(polygon),
        })
    }
}
