//! From faces as they come to convex polygons that know their neighbours.

mod axis;
mod boxes;
mod budget;
mod columns;
mod convex;
mod floors;
mod junctions;
mod limits;
mod overlaps;
mod panels;
mod repair;
mod risers;
mod soup;
mod steep;
mod stitch;
mod walls;
mod weld;

use alloc::vec::Vec;

use wendway_core::Space;

use self::soup::{CORNER_BYTES, FACE_BYTES, Soup, TWINS_BYTES};
use crate::error::require;
use crate::geometry::frame::Frame;
use crate::geometry::merge;
use crate::geometry::plan::Plan;
use crate::memory::{GROWING, check_room};
use crate::mesh::{Ground, NONE, Parts, PolygonParts, Repairs, Spot, Tiling};
use crate::{Faces, MeshError, NavMesh};

type Map<K, V> = hashbrown::HashMap<K, V, foldhash::fast::FixedState>;

/// How to make a mesh from [faces](Faces) that are all walkable.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// Which way is up.
    pub space: Space,
    /// Seen from above, vertices this near to each other, or to another face's edge, are joined. The
    /// default, `None`, is 0.01, or a thousandth of the mesh's width if that is less.
    ///
    /// At 0 nothing is joined, and faces are neighbours only where they share two vertices by index,
    /// or have a riser between them.
    pub weld: Option<f32>,
    /// The most that they may differ in height. The default, `None`, is ten times `weld`.
    ///
    /// Floors with an upright riser between them are joined if it is at most 0.9 high, or at most this.
    pub weld_height: Option<f32>,
    /// Whether to merge neighbours of one kind into larger polygons, which makes searches faster. The
    /// default is to. Give a door a kind of its own, so that it stays a polygon of its own.
    pub merge: bool,
    /// The radius that the faces already leave room for, as those of a navmesh from another baker do. Wider agents
    /// keep only the rest of their radius from the mesh's edges. The default is 0, so that the edges are the walls.
    pub radius: f32,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { space: Space::YUp, weld: None, weld_height: None, merge: true, radius: 0.0 }
    }
}

impl ImportOptions {
    wendway_core::setters! {
        with_space(space: Space),
        with_weld(weld: f32),
        with_weld_height(weld_height: f32),
        with_merge(merge: bool),
        with_radius(radius: f32),
    }
}

/// How near two things must be to be joined: on the lattice, and in height.
#[derive(Clone, Copy, Debug)]
struct Tolerance {
    level: f64,
    height: f32,
}

/// Who made the faces.
#[derive(Clone, Copy, Debug)]
enum Source {
    /// They may include risers and walls.
    User,
    /// They were built from outlines, so all are floors.
    #[cfg(feature = "outlines")]
    Library,
}

impl NavMesh {
    /// A mesh whose surface is `faces`, [repaired](Self::repairs) as need be.
    ///
    /// Upright risers join the floors at their foot and top. Level geometry, which has walls or solids,
    /// is refused as [`HighWall`](MeshError::HighWall) or [`Obstacle`](MeshError::Obstacle).
    pub fn from_faces(faces: &Faces, import: ImportOptions) -> Result<Self, MeshError> {
        require((0.0..=1e12).contains(&import.radius), "the radius must be from 0 to 1e12")?;
        Self::assemble(faces, import, import.radius, Source::User)
    }

    /// A mesh of faces that this crate made, which are not checked for walls or risers.
    #[cfg(feature = "outlines")]
    pub(crate) fn import(
        faces: &Faces,
        import: ImportOptions,
        radius: f32,
    ) -> Result<Self, MeshError> {
        Self::assemble(faces, import, radius, Source::Library)
    }

    fn assemble(
        faces: &Faces,
        import: ImportOptions,
        radius: f32,
        source: Source,
    ) -> Result<Self, MeshError> {
        faces.check()?;
        let (frame, extent) = Frame::around(import.space, faces.corners());
        let weld = import.weld.unwrap_or((extent as f32 / 1000.0).min(0.01));
        let tolerance = Tolerance {
            level: f64::from(weld) / frame.unit,
            height: import.weld_height.unwrap_or(10.0 * weld),
        };
        require(
            weld.is_finite() && weld >= 0.0 && tolerance.height >= 0.0,
            "the welding distances must be finite and not negative",
        )?;
        let spot = |position| {
            let (at, height) = frame.to_lattice(position);
            Spot { at: Plan::nearest(at), height }
        };

        let mut repairs = Repairs::default();
        check_room([
            (faces.vertices.len(), size_of::<Spot>()),
            (faces.corner_count(), CORNER_BYTES),
            (faces.faces().len(), FACE_BYTES),
            (faces.walls.len(), size_of::<(u32, u32)>()),
        ])?;
        let mut soup = Soup::new(faces.vertices.iter().copied().map(spot).collect(), faces);
        let (steps, limits) = match source {
            Source::User => repair::floors_and_risers(&mut soup, frame, tolerance, &mut repairs)
                .map(|(steps, limits)| (steps, Some(limits)))?,
            #[cfg(feature = "outlines")]
            Source::Library => (repair::floors(&mut soup, tolerance, &mut repairs)?, None),
        };
        // Linking steps keeps a hash map of edges, which takes a little more than finding twins does.
        soup.check_room([0, TWINS_BYTES + 16, 0], 0)?;
        let (level_twins, forks) = soup.twins();
        let twins = stitch::link(&soup, &steps, &level_twins);
        limits.map_or(Ok(()), |limits| walls::check_slopes(&soup, &twins, &limits))?;
        soup.check_room([0, merge::CORNER_BYTES, merge::FACE_BYTES], 0)?;
        // Faces are never merged across a step, so that a polygon's ground has no break in it.
        let corners: Vec<_> = soup.corners.iter().map(|&vertex| soup.at(vertex)).collect();
        let rings: Vec<_> = soup.faces.iter().map(|face| face.corners.clone()).collect();
        let kind = |edge: usize| soup.faces[rings.partition_point(|ring| ring.end <= edge)].kind;
        let merged = merge::merge(&corners, &rings, &twins, |edge| {
            import.merge && level_twins[edge] != NONE && kind(edge) == kind(twins[edge] as usize)
        });
        repairs.forks = forks;
        repairs.merged = soup.faces.len() - merged.len();

        let first_height =
            soup.corners.first().map_or(0.0, |&vertex| soup.vertices[vertex as usize].height);
        let is_flat = soup
            .corners
            .iter()
            .all(|&vertex| soup.vertices[vertex as usize].height == first_height);
        let triangle_bytes = if is_flat { 0 } else { size_of::<[Spot; 3]>() };
        // A list of ground has room for at least four triangles.
        check_room([
            (merged.len(), size_of::<PolygonParts>() + 4 * triangle_bytes),
            (soup.triangle_count(), GROWING * triangle_bytes),
        ])?;
        let polygons = merged.into_iter().map(|polygon| {
            let members = polygon.faces.iter().map(|&face| &soup.faces[face as usize]);
            let ground = members.filter(|_| !is_flat).flat_map(|face| soup.fan(face)).collect();
            PolygonParts {
                corners: polygon.corners,
                kind: soup.faces[polygon.faces[0] as usize].kind,
                open: true,
                ground: Ground::Listed(ground),
            }
        });
        let mut mesh = Self::from_parts(Parts {
            tiling: Tiling {
                tolerance: (weld / 8.0).min(1e12),
                greatest_rise: tolerance.height,
                ..Tiling::default()
            },
            ..Parts::new(frame, first_height, radius, polygons.collect())
        })?;
        mesh.repairs = repairs;
        Ok(mesh)
    }
}
