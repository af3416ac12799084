//! From a level's geometry to the surface that an agent can walk on, by way of Recast.

mod holes;

use alloc::string::ToString;
use alloc::vec::Vec;

use glam::Vec3A;
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh,
    TriMesh,
};
use wendway_core::{Point, Space};

use crate::error::require;
use crate::{BakeOptions, Faces, ImportOptions, MeshError, NavMesh};

/// The most columns that a level may be cut into, and the most cells along any axis.
const MOST_COLUMNS: f32 = (1 << 24) as f32;
const MOST_CELLS: f32 = 30_000.0;

impl BakeOptions {
    /// Recast's worlds are Y-up. This turns, rather than mirrors, so that faces keep their fronts.
    fn to_recast(self, Point { x, y, z }: Point) -> Vec3A {
        if self.space == Space::YUp { Vec3A::new(x, y, z) } else { Vec3A::new(x, z, -y) }
    }

    fn to_world(self, [x, y, z]: [f32; 3]) -> Point {
        if self.space == Space::YUp { Point::new(x, y, z) } else { Point::new(x, -z, y) }
    }
}

impl NavMesh {
    /// The surface of `level` that an agent can walk on. Its faces must be convex, and those to walk on
    /// must be anticlockwise from above in a right-handed world, as OBJ and glTF have them, or
    /// [double-sided](Faces::add_double_sided_face). Each polygon has the kind of the faces under
    /// it, which must be below 255.
    ///
    /// `progress` is told what share of the work is done, now and then.
    pub fn bake(
        level: &Faces,
        bake: BakeOptions,
        mut progress: impl FnMut(f32),
    ) -> Result<Self, MeshError> {
        level.check()?;
        require(
            level.faces().all(|(_, kind)| kind < u8::MAX),
            "a face to bake must have a kind below 255",
        )?;
        require(
            bake.cell_size >= 1e-6
                && bake.cell_height >= 1e-6
                && (bake.cell_size + bake.cell_height) < 1e6,
            "the cell size and height must be from a millionth to a million",
        )?;
        require(
            (0.0..=90.0).contains(&bake.max_slope),
            "the steepest slope must be from 0 to 90 degrees",
        )?;
        // A count that is whole but for rounding, as 0.6 over 0.3 is, is that number.
        let cells = |distance: f32, cell: f32, round: fn(f32) -> f32, nudge: f32| {
            require(
                distance >= 0.0 && distance / cell <= 120.0,
                "the agent's radius, height and step must each be from 0 to 120 cells",
            )
            .map(|()| round(distance / cell + nudge) as u16)
        };
        let radius = cells(bake.radius, bake.cell_size, libm::ceilf, -1e-4)?;
        let (height, step) = (
            cells(bake.height, bake.cell_height, libm::ceilf, -1e-4)?.max(1),
            cells(bake.max_step, bake.cell_height, libm::floorf, 1e-4)?,
        );

        let step = step.min(height - 1);
        require(bake.least_island >= 0.0, "the least island must not be negative or NaN")?;

        let (triangles, origin) = triangles(level, bake);
        let mut aabb =
            triangles.compute_aabb().ok_or(MeshError::BadValue("the level has no faces"))?;
        aabb = Aabb3d { min: aabb.min - bake.cell_size, max: aabb.max + bake.cell_size };
        let size = (aabb.max - aabb.min)
            / glam::Vec3::new(bake.cell_size, bake.cell_height, bake.cell_size);
        require(
            size.x * size.z <= MOST_COLUMNS && size.max_element() <= MOST_CELLS,
            "the level is over 16 million cells in area, or 30,000 along a side; use larger cells",
        )?;

        let recast = || {
            let mut field = HeightfieldBuilder {
                aabb,
                cell_size: bake.cell_size,
                cell_height: bake.cell_height,
            }
            .build()
            .map_err(failed)?;
            field.populate_from_trimesh(triangles, height, step).map_err(failed)?;
            progress(0.3);
            let mut open = field.into_compact(height, step).map_err(failed)?;
            open.erode_walkable_area(radius);
            progress(0.45);
            // The figures that follow are in cells, and begin as the defaults of Recast's own demo.
            open.build_distance_field();
            open.build_regions(
                0,
                (bake.least_island / (bake.cell_size * bake.cell_size)) as u16,
                20 * 20,
            )
            .map_err(failed)?;
            progress(0.7);
            // Simplifying an outline can make it cross itself, and then it is simplified less.
            let outline = |error| {
                holes::join_holes(open.build_contours(error, 40, BuildContoursFlags::default()))
                    .into_polygon_mesh(6)
                    .ok()
            };
            let polygons = [1.3, 1.0, 0.8, 0.6, 0.3]
                .into_iter()
                .find_map(outline)
                .ok_or_else(|| failed("an outline cannot be filled; try another cell size"))?;
            progress(0.8);
            if polygons.polygon_count() == 0 {
                return Err(failed(
                    "the agent can walk nowhere; check the way up, the faces' winding, the level's scale and the least island",
                ));
            }
            let detail =
                DetailNavmesh::new(&polygons, &open, 6.0 * bake.cell_size, bake.cell_height)
                    .map_err(failed)?;
            convert(&polygons, &detail, bake, origin).inspect(|_| progress(1.0))
        };
        guarded(recast)
    }
}

/// The checks above are meant to rule out `rerecast`'s panics. This is for any that they miss.
fn guarded(work: impl FnOnce() -> Result<NavMesh, MeshError>) -> Result<NavMesh, MeshError> {
    #[cfg(feature = "std")]
    return std::panic::catch_unwind(core::panic::AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(failed("Recast gave up; try another cell size")));
    #[cfg(not(feature = "std"))]
    work()
}

fn failed(error: impl ToString) -> MeshError {
    MeshError::Build(error.to_string())
}

/// The level's triangles, moved near the origin so that no precision is lost, and by how much.
fn triangles(level: &Faces, bake: BakeOptions) -> (TriMesh, Vec3A) {
    let origin =
        level.corners().map(|corner| bake.to_recast(corner)).reduce(Vec3A::min).unwrap_or_default();
    let mut triangles = TriMesh {
        vertices: level.corners().map(|corner| bake.to_recast(corner) - origin).collect(),
        ..TriMesh::default()
    };
    let (mut first, least_upright) = (0, libm::cosf(bake.max_slope.to_radians()) - 1e-6);
    for (face, (ring, kind)) in level.faces().enumerate() {
        for corners in (2..ring.len() as u32).map(|last| [first, first + last - 1, first + last]) {
            let [a, b, c] = corners.map(|corner| triangles.vertices[corner as usize]);
            let upright = (b - a).cross(c - a).normalize_or_zero().y;
            let upright = if level.is_double_sided(face) { upright.abs() } else { upright };
            triangles.indices.push(corners.into());
            triangles.area_types.push(AreaType(if upright > least_upright.max(0.0) {
                kind + 1
            } else {
                0
            }));
        }
        first += ring.len() as u32;
    }
    (triangles, origin)
}

fn convert(
    polygons: &PolygonNavmesh,
    detail: &DetailNavmesh,
    bake: BakeOptions,
    origin: Vec3A,
) -> Result<NavMesh, MeshError> {
    let (mut faces, cell) =
        (Faces::new(), glam::Vec3::new(bake.cell_size, bake.cell_height, bake.cell_size));
    let position = |at: glam::Vec3| bake.to_world((Vec3A::from(at) + origin).into());
    polygons.vertices.iter().for_each(|vertex| {
        _ = faces.add_vertex(position(polygons.aabb.min + vertex.as_vec3() * cell))
    });
    polygons
        .polygons()
        .zip(&polygons.areas)
        .for_each(|(ring, area)| faces.add_face(ring.map(u32::from), area.0.saturating_sub(1)));
    let ground = detail.meshes.iter().map(|part| {
        let triangles = detail
            .triangles
            .iter()
            .skip(part.base_triangle_index as usize)
            .take(part.triangle_count as usize);
        // Recast lifts these by a cell, to draw them above the level.
        let corner = |corner: u8| {
            position(
                detail.vertices[part.base_vertex_index as usize + usize::from(corner)]
                    - glam::Vec3::Y * bake.cell_height,
            )
        };
        triangles.map(|triangle| triangle.map(corner)).collect()
    });
    NavMesh::import(
        &faces,
        ImportOptions::default().with_space(bake.space).with_weld(0.0),
        bake.radius,
        Some(&ground.collect::<Vec<_>>()),
    )
}
