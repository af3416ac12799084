//! The least that describes a mesh, which is what import makes and files keep.

use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;

use super::{Edge, NONE, NavMesh, Polygon, PolygonRecord, Repairs, Spot};
use crate::error::{MeshError, require};
use crate::geometry::frame::Frame;
use crate::geometry::plan::{Plan, REACH, is_convex};
use crate::geometry::tree::{Bounds, Tree};
use crate::memory::check_room;

/// The most bytes that a mesh's tables take while they are worked out: the corners and portals for each
/// edge, and the tree and the walk of the regions for each polygon.
const EDGE_TABLE_BYTES: usize = 128;
const POLYGON_TABLE_BYTES: usize = 96;

/// A whole mesh.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Parts {
    pub frame: Frame,
    /// The height of the polygons that have no ground.
    pub level: f32,
    pub radius: f32,
    pub polygons: Vec<PolygonParts>,
    pub links: Vec<LinkParts>,
}

/// One polygon.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct PolygonParts {
    /// Anticlockwise: each corner, and the other side of the edge that starts there, or `u32::MAX`.
    /// Edges are numbered through all the polygons.
    pub corners: Vec<(Plan, u32)>,
    pub kind: u8,
    pub open: bool,
    pub ground: Vec<[Spot; 3]>,
}

/// One link.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct LinkParts {
    pub id: u32,
    /// The polygon and the point at each end.
    pub ends: [(u32, Plan); 2],
    pub cost: f32,
    pub two_way: bool,
}

impl NavMesh {
    /// Checks the polygons of `parts` for all that the searches rely on, and works out the tables.
    /// The mesh has every polygon switched on, and no links or landmarks yet.
    pub(crate) fn from_polygons(parts: &Parts) -> Result<Self, MeshError> {
        let &Parts { frame, level, radius, ref polygons, .. } = parts;
        let in_range = |value: f64| value.abs() <= 2e12;
        let is_sound = (1e-30..1e5).contains(&frame.unit)
            && [frame.middle[0], frame.middle[1], level.into(), radius.into()]
                .into_iter()
                .all(in_range);
        require(is_sound && radius >= 0.0, "a mesh's place, scale and radius must be in range")?;
        let edge_count = polygons.iter().map(|polygon| polygon.corners.len()).sum();
        let triangle_count = polygons.iter().map(|polygon| polygon.ground.len()).sum();
        if usize::max(edge_count, triangle_count) >= 1 << 30 {
            return Err(MeshError::OutOfMemory);
        }
        check_room([
            (edge_count, size_of::<Edge>() + EDGE_TABLE_BYTES),
            (polygons.len(), size_of::<PolygonRecord>() + POLYGON_TABLE_BYTES),
            (triangle_count, size_of::<[Spot; 3]>()),
        ])?;
        let (mut edges, mut records) =
            (Vec::with_capacity(edge_count), Vec::with_capacity(polygons.len()));
        let (mut ground, mut ring) = (Vec::with_capacity(triangle_count), Vec::new());
        let mut hash = Fingerprint::default();
        hash.toggle(&[
            frame.space as u64,
            frame.unit.to_bits(),
            frame.middle[0].to_bits(),
            frame.middle[1].to_bits(),
            level.to_bits().into(),
        ]);
        for (parts, polygon) in polygons.iter().zip(0..) {
            let is_within = |at: Plan, reach: i32| {
                (-reach..=reach).contains(&at.x) && (-reach..=reach).contains(&at.y)
            };
            ring.clear();
            ring.extend(parts.corners.iter().map(|corner| corner.0));
            require(
                ring.iter().all(|&at| is_within(at, REACH)) && is_convex(&ring),
                "a polygon must be convex, anticlockwise and in range",
            )?;
            require(
                parts
                    .ground
                    .as_flattened()
                    .iter()
                    .all(|spot| is_within(spot.at, 2 * REACH) && in_range(spot.height.into())),
                "a polygon's ground must be in range",
            )?;
            let (first, count) = (edges.len() as u32, ring.len() as u32);
            for (&(at, twin), number) in parts.corners.iter().zip(0..) {
                edges.push(Edge {
                    at,
                    next: first + (number + 1) % count,
                    twin,
                    polygon,
                    corner: NONE,
                    goal_range: (0, u32::MAX),
                });
                hash.toggle(&[
                    (first + number).into(),
                    (at.x as u64) << 32 ^ at.y as u64,
                    u64::from(twin) << 8 | u64::from(parts.kind),
                ]);
            }
            let first_triangle = ground.len() as u32;
            for (Spot { at, height }, number) in parts.ground.as_flattened().iter().zip(0..) {
                let place = u64::from(polygon) << 32 | number;
                hash.toggle(&[place, at.x as u64, at.y as u64, height.to_bits().into()]);
            }
            ground.extend_from_slice(&parts.ground);
            records.push(PolygonRecord {
                edges: first..first + count,
                ground: first_triangle..ground.len() as u32,
                kind: parts.kind,
                open: true,
                region: NONE,
                preorder: 0,
            });
        }
        for (edge, number) in edges.iter().zip(0..).filter(|(edge, _)| edge.twin != NONE) {
            let is_twin = |twin: &Edge| {
                twin.twin == number
                    && twin.at == edges[edge.next as usize].at
                    && twin.polygon != edge.polygon
            };
            require(
                edges.get(edge.twin as usize).is_some_and(is_twin),
                "the two sides of an edge must match",
            )?;
        }

        let bounds = |record: &PolygonRecord| {
            record
                .edges
                .clone()
                .map(|edge| Bounds::of(edges[edge as usize].at))
                .reduce(Bounds::union)
                .unwrap_or_default()
        };
        let mut has_kind = [false; 256];
        records.iter().for_each(|record| has_kind[usize::from(record.kind)] = true);
        let mut mesh = Self {
            tree: Tree::new(records.iter().map(bounds)),
            kinds: (0..=u8::MAX).filter(|&kind| has_kind[usize::from(kind)]).collect(),
            mixed: alloc::vec![false; edges.len()],
            corners: Vec::new(),
            portals: Default::default(),
            landmarks: Default::default(),
            links: Default::default(),
            closed_count: 0,
            link_ends: Vec::new(),
            repairs: Repairs::default(),
            fingerprint: hash,
            frame,
            edges,
            records,
            ground,
            level,
            radius,
        };
        mesh.find_regions();
        mesh.find_corners();
        mesh.portals = super::Portals::new(&mesh);
        Ok(mesh)
    }

    /// Switches off the polygons that `parts` has switched off, and adds its links.
    pub(crate) fn restore_edits(&mut self, parts: &Parts) -> Result<(), MeshError> {
        for (polygon, number) in parts.polygons.iter().zip(0..) {
            self.set_open(Polygon(number), polygon.open)?;
        }
        self.restore_links(&parts.links)
    }

    /// Undoes [`from_parts`](Self::from_parts).
    #[doc(hidden)]
    pub fn to_parts(&self) -> Parts {
        let (parts, polygons) = self.to_parts_lazily();
        Parts { polygons: polygons.collect(), ..parts }
    }

    /// The parts with no polygons, and the polygons one at a time, which takes little memory.
    #[doc(hidden)]
    pub fn to_parts_lazily(&self) -> (Parts, impl Iterator<Item = PolygonParts>) {
        let polygon = |record: &PolygonRecord| PolygonParts {
            corners: record
                .edges
                .clone()
                .map(|edge| (self.edge(edge).at, self.edge(edge).twin))
                .collect(),
            kind: record.kind,
            open: record.open,
            ground: self.ground[record.ground.start as usize..record.ground.end as usize].to_vec(),
        };
        let parts = Parts {
            frame: self.frame,
            level: self.level,
            radius: self.radius,
            polygons: Vec::new(),
            links: self.links.all.clone(),
        };
        (parts, self.records.iter().map(polygon))
    }
}
