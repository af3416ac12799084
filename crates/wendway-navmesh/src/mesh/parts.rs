//! The least that describes a mesh, which is what import makes and files keep.

use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;

use super::ground::hash_of;
use super::{Edge, Ground, NONE, NavMesh, Overlays, PolygonRecord, SEAM, Spot, Tiling, Walls};
use crate::error::{MeshError, require};
use crate::geometry::frame::Frame;
use crate::geometry::plan::{Plan, REACH, is_convex, pairs};
use crate::geometry::tree::{Bounds, Tree};
use crate::memory::{GROWING, check_room};

/// The most bytes that a mesh's tables take while they are worked out: the corners and portals for each
/// edge, and the tree and the walk of the regions for each polygon.
const EDGE_TABLE_BYTES: usize = 128;
const POLYGON_TABLE_BYTES: usize = 96;
/// The most bytes that a tree of boxes takes for each item.
const TREE_BYTES: usize = 48;

/// A whole mesh.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Parts {
    pub frame: Frame,
    /// The height of the polygons that have no ground.
    pub level: f32,
    pub radius: f32,
    /// The agent's height, if the mesh was baked, and otherwise 0.
    pub height: f32,
    pub polygons: Vec<PolygonParts>,
    /// The feet of the walls of the level that the mesh was baked from.
    pub walls: Vec<[Spot; 2]>,
    /// The triangles of that level which taller agents may meet.
    pub ceilings: Vec<[Spot; 3]>,
    /// The flat, convex faces of that level which block sight and are neither ground nor ceilings. A triangle repeats
    /// its last corner.
    pub screens: Vec<[Spot; 4]>,
    pub links: Vec<LinkParts>,
    pub overlays: Overlays,
    pub tiling: Tiling,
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
    pub ground: Ground,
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
    pub kind: u8,
    pub tag: u32,
}

impl Parts {
    /// A mesh with only its polygons, for an agent of this radius.
    pub fn new(frame: Frame, level: f32, radius: f32, polygons: Vec<PolygonParts>) -> Self {
        let (walls, ceilings, screens, links) = Default::default();
        let (overlays, tiling) = Default::default();
        Self {
            frame,
            level,
            radius,
            height: 0.0,
            polygons,
            walls,
            ceilings,
            screens,
            links,
            overlays,
            tiling,
        }
    }

    /// Checks all that the searches and the joining of tiles rely on, except the links.
    pub(super) fn check(&self) -> Result<(), MeshError> {
        let Self { frame, level, radius, height, .. } = *self;
        let is_sound = (1e-30..1e5).contains(&frame.unit)
            && [frame.middle[0], frame.middle[1], level.into(), radius.into(), height.into()]
                .into_iter()
                .all(|value| value.abs() <= 2e12);
        require(
            is_sound && radius >= 0.0 && height >= 0.0,
            "a mesh's place, scale and agent must be in range",
        )?;
        require(
            self.walls
                .as_flattened()
                .iter()
                .chain(self.ceilings.as_flattened())
                .chain(self.screens.as_flattened())
                .all(Spot::is_in_range),
            "a mesh's walls, ceilings and screens must be in range",
        )?;
        check_polygons(&self.polygons.iter(), &self.tiling.open_edges, NONE)?;
        check_polygons(&self.tiling.dormant.iter().map(|it| &it.0), &[], SEAM)?;
        self.tiling.check()
    }
}

/// Twins from `first_mark` up are marks, and not edges.
fn check_polygons<'a>(
    polygons: &(impl Iterator<Item = &'a PolygonParts> + Clone),
    open_edges: &[u32],
    first_mark: u32,
) -> Result<(), MeshError> {
    let count = polygons.clone().map(|polygon| polygon.corners.len()).sum();
    check_room([(count, size_of::<([Plan; 2], u32, usize)>() + GROWING * size_of::<Plan>())])?;
    let (mut edges, mut ring) = (Vec::with_capacity(count), Vec::new());
    for (number, polygon) in polygons.clone().enumerate() {
        ring.clear();
        ring.extend(polygon.corners.iter().map(|corner| corner.0));
        require(
            ring.iter().all(|at| at.is_within(REACH)) && is_convex(&ring),
            "a polygon must be convex, anticlockwise and in range",
        )?;
        if let Ground::Listed(triangles) = &polygon.ground {
            require(
                triangles.as_flattened().iter().all(Spot::is_in_range),
                "a polygon's ground must be in range",
            )?;
        }
        edges.extend(
            pairs(&polygon.corners).map(|((from, twin), (to, _))| ([from, to], twin, number)),
        );
    }
    let has_twin = |(&([from, to], twin, polygon), number): (&([Plan; 2], u32, usize), u32)| {
        let is_twin =
            |other: &(_, _, _)| (other.0, other.1) == ([to, from], number) && other.2 != polygon;
        twin >= first_mark || edges.get(twin as usize).is_some_and(is_twin)
    };
    require(edges.iter().zip(0..).all(has_twin), "the two sides of an edge must match")?;
    let is_wall = |&edge: &u32| edges.get(edge as usize).is_some_and(|edge| edge.1 == NONE);
    require(
        open_edges.is_sorted() && open_edges.iter().all(is_wall),
        "open edges must be walls, in order",
    )
}

impl NavMesh {
    /// Checks `parts`, takes their ground and tiling, and works out the tables. The mesh has every polygon
    /// switched on, and no links or landmarks yet.
    pub(crate) fn from_polygons(parts: &mut Parts) -> Result<Self, MeshError> {
        parts.check()?;
        let &mut Parts {
            frame,
            level,
            radius,
            height,
            ref mut polygons,
            ref walls,
            ref ceilings,
            ref screens,
            ..
        } = parts;
        let listed = |polygons: &[PolygonParts]| {
            let lists =
                polygons.iter().filter(|polygon| matches!(polygon.ground, Ground::Listed(_)));
            lists.map(|polygon| polygon.ground.triangles().len()).sum()
        };
        let edge_count = polygons.iter().map(|polygon| polygon.corners.len()).sum();
        if usize::max(edge_count, listed(polygons)) >= 1 << 30 {
            return Err(MeshError::OutOfMemory);
        }
        check_room([
            (edge_count, size_of::<Edge>() + EDGE_TABLE_BYTES),
            (polygons.len(), size_of::<PolygonRecord>() + POLYGON_TABLE_BYTES),
            (
                listed(polygons) + walls.len() + ceilings.len() + screens.len(),
                2 * size_of::<[Spot; 3]>() + TREE_BYTES,
            ),
        ])?;
        polygons.iter_mut().for_each(|polygon| polygon.ground.index());
        let (mut edges, mut records) =
            (Vec::with_capacity(edge_count), Vec::with_capacity(polygons.len()));
        let (mut ground, mut reliefs) = (Vec::with_capacity(listed(polygons)), Vec::new());
        let mut hash = Fingerprint::default();
        hash.toggle(&[
            frame.space as u64,
            frame.unit.to_bits(),
            frame.middle[0].to_bits(),
            frame.middle[1].to_bits(),
            level.to_bits().into(),
        ]);
        hash.toggle(&[height.to_bits().into(), hash_of(walls)]);
        for (parts, polygon) in polygons.iter_mut().zip(0..) {
            let (first, count) = (edges.len() as u32, parts.corners.len() as u32);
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
            let (first_triangle, mut relief) = (ground.len() as u32, NONE);
            let own = core::mem::take(&mut parts.ground);
            if let Ground::Indexed(many) = &own {
                hash.toggle(&[!u64::from(polygon), many.hash]);
                relief = reliefs.len() as u32;
                reliefs.push(own);
            } else {
                hash.toggle(&[!u64::from(polygon), hash_of(own.triangles())]);
                ground.extend_from_slice(own.triangles());
            }
            records.push(PolygonRecord {
                edges: first..first + count,
                ground: first_triangle..ground.len() as u32,
                relief,
                kind: parts.kind,
                open: true,
                region: NONE,
                preorder: 0,
                source: polygon,
            });
        }

        let bounds = |record: &PolygonRecord| {
            Bounds::around(record.edges.clone().map(|edge| edges[edge as usize].at))
        };
        let mut has_kind = [false; 256];
        records.iter().for_each(|record| has_kind[usize::from(record.kind)] = true);
        let mut mesh = Self {
            tree: Tree::new(records.iter().map(bounds)),
            kinds: (0..=u8::MAX).filter(|&kind| has_kind[usize::from(kind)]).collect(),
            mixed: alloc::vec![false; edges.len()],
            fingerprint: hash,
            edges,
            records,
            ground: ground.into(),
            reliefs: reliefs.into(),
            walls: Walls::new(walls),
            tiling: core::mem::take(&mut parts.tiling),
            ..Self::empty(frame, [level, radius, height])
        };
        mesh.tiling.waiting_links.iter().for_each(|link| link.toggle(&mut mesh.fingerprint));
        mesh.set_ceilings(core::mem::take(&mut parts.ceilings));
        mesh.set_screens(core::mem::take(&mut parts.screens));
        mesh.find_regions();
        mesh.find_corners();
        mesh.portals = super::Portals::new(&mesh);
        Ok(mesh)
    }

    /// Switches off the polygons that `parts` has switched off, and adds its links, obstacles and areas.
    pub(crate) fn restore_edits(&mut self, parts: Parts) -> Result<(), MeshError> {
        for (polygon, number) in parts.polygons.iter().zip(0..) {
            self.switch(number, polygon.open);
        }
        self.restore_links(&parts.links)?;
        self.restore_overlays(parts.overlays)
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
        let polygon = |(record, number): (&PolygonRecord, u32)| PolygonParts {
            corners: record
                .edges
                .clone()
                .map(|edge| (self.edge(edge).at, self.edge(edge).twin))
                .collect(),
            kind: record.kind,
            open: record.open,
            ground: self.copy_ground(number),
        };
        let parts = Parts {
            frame: self.frame,
            level: self.level,
            radius: self.radius,
            height: self.agent_height,
            polygons: Vec::new(),
            walls: self.walls.feet.clone(),
            ceilings: self.ceilings.to_vec(),
            screens: self.screens().to_vec(),
            links: self.links.iter().copied().collect(),
            overlays: self.overlays.clone(),
            tiling: self.tiling.clone(),
        };
        (parts, self.records.iter().zip(0..).map(polygon))
    }
}
