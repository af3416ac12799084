//! From flat outlines to a mesh.

use alloc::string::ToString;
use alloc::vec::Vec;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};
use wendway_core::{Point, Space};

use crate::error::{checked, require};
use crate::geometry::frame::{join, split};
use crate::geometry::plan::Loose;
use crate::{Faces, ImportOptions, MeshError, NavMesh};

type Ring = Vec<Loose>;

/// A flat level, as the outlines of its floors and of the holes and obstacles in them. They may have
/// any shape and winding, and may overlap.
///
/// ```
/// use wendway_navmesh::{NavMesh, Outlines, Space};
///
/// let mut level = Outlines::new();
/// level.add_floor([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]]);
/// level.add_obstacle([[4.0, -1.0], [6.0, -1.0], [6.0, 6.0], [4.0, 6.0]]);
/// let mesh = NavMesh::from_outlines(&level, 0.5, Space::Flat)?;
/// assert_eq!(mesh.find_path([1.0, 1.0], [9.0, 1.0])?.map(|path| path.points().len()), Some(4));
/// # Ok::<(), wendway_navmesh::MeshError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlines {
    floors: Vec<Vec<Point>>,
    obstacles: Vec<Vec<Point>>,
}

impl Outlines {
    /// No floor.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds ground to walk on.
    pub fn add_floor(&mut self, corners: impl IntoIterator<Item: Into<Point>>) {
        self.floors.push(corners.into_iter().map(Into::into).collect());
    }

    /// Adds a hole or an obstacle, which is cut out of every floor.
    pub fn add_obstacle(&mut self, corners: impl IntoIterator<Item: Into<Point>>) {
        self.obstacles.push(corners.into_iter().map(Into::into).collect());
    }
}

impl NavMesh {
    /// The floors less the obstacles, shrunk by an agent's radius. Corners are kept sharp, so a path
    /// clears them by a little more. The mesh lies at the height of the first floor's first corner.
    pub fn from_outlines(
        outlines: &Outlines,
        radius: f32,
        space: Space,
    ) -> Result<Self, MeshError> {
        require((0.0..=1e12).contains(&radius), "the radius must be from 0 to 1e12")?;
        let mut shapes = untangled(&outlines.floors, space)?.overlay(
            &untangled(&outlines.obstacles, space)?,
            OverlayRule::Difference,
            FillRule::NonZero,
        );
        if radius > 0.0 && !shapes.is_empty() {
            // Corners sharper than 80° are cut off, no nearer than the radius.
            shapes = shapes
                .outline(&OutlineStyle::new(-f64::from(radius)).line_join(LineJoin::Miter(1.4)));
        }
        let height =
            outlines.floors.iter().flatten().next().map_or(0.0, |&corner| split(space, corner).1);
        let faces = triangulate(shapes.iter().flatten(), |at| join(space, at, height))?;
        Self::import(&faces, ImportOptions::default().with_space(space).with_weld(0.0), radius)
    }
}

/// Rings that wind once round the inside of each outline, so that where outlines overlap they add up.
fn untangled(outlines: &[Vec<Point>], space: Space) -> Result<Vec<Ring>, MeshError> {
    let mut rings = Vec::new();
    for outline in outlines {
        require(outline.len() >= 3, "an outline must have at least three corners")?;
        let ring = outline
            .iter()
            .map(|&corner| Ok(split(space, checked(corner)?).0))
            .collect::<Result<Ring, MeshError>>()?;
        let shapes = ring.simplify_shape(FillRule::NonZero);
        require(
            !shapes.is_empty(),
            "an outline has no area from above; check the space, and give a thin wall some width",
        )?;
        rings.extend(shapes.into_iter().flatten());
    }
    Ok(rings)
}

/// Fills rings that do not cross. A triangle is inside if an odd number of them lie between it and
/// the outside.
fn triangulate<'a>(
    rings: impl Iterator<Item = &'a Ring>,
    position: impl Fn(Loose) -> Point,
) -> Result<Faces, MeshError> {
    let (mut corners, mut sides, mut crosses) = (Vec::new(), Vec::new(), false);
    for ring in rings {
        sides.extend(
            (0..ring.len())
                .map(|corner| [corners.len() + corner, corners.len() + (corner + 1) % ring.len()]),
        );
        corners.extend(ring.iter().map(|&[x, y]| spade::mitigate_underflow(Point2::new(x, y))));
    }
    let plane =
        ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(corners, sides, |_| {
            crosses = true
        });
    let plane = plane.map_err(|error| MeshError::Build(error.to_string()))?;
    require(!crosses, "the outlines have detail too fine to be told apart")?;

    let mut faces = Faces::new();
    plane.vertices().for_each(|vertex| {
        _ = faces.add_vertex(position([vertex.position().x, vertex.position().y]))
    });
    let mut is_seen = alloc::vec![false; plane.num_all_faces()];
    let mut waiting: Vec<_> = plane.convex_hull().map(|edge| (edge.rev(), false)).collect();
    while let Some((entry, was_inside)) = waiting.pop() {
        if let Some(triangle) = entry
            .face()
            .as_inner()
            .filter(|face| !core::mem::replace(&mut is_seen[face.fix().index()], true))
        {
            let is_inside = was_inside != entry.is_constraint_edge();
            if is_inside {
                faces.add_face(triangle.vertices().map(|vertex| vertex.fix().index() as u32), 0);
            }
            waiting.extend(triangle.adjacent_edges().map(|edge| (edge.rev(), is_inside)));
        }
    }
    Ok(faces)
}
