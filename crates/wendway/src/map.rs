//! A map of any kind, and the ways to make one.

mod changes;
mod edits;
mod files;
mod footprint;
mod index;
mod queries;
mod sight;
mod weights;

use alloc::boxed::Box;
use alloc::collections::BTreeSet;

use wendway_core::Graph;
use wendway_formats::{FileInfo, Terrain};
use wendway_graph::{Waypoint, WaypointGraph};
use wendway_grid::internal::Walker;
use wendway_grid::{Grid, HexGrid, Shape, SquareGrid, VoxelGrid};
use wendway_navmesh::NavMesh;

pub(crate) use self::changes::Changes;
pub(crate) use self::edits::Edited;
pub(crate) use self::footprint::Footprint;
pub use self::queries::Link;
pub(crate) use self::queries::middle;
pub use self::sight::Hit;
use crate::digest::Digest;
use crate::error::finite;
use crate::finder::End;
use crate::vector::{Vector, blur};
use crate::{
    Climb, Error, Faces, Hex, ImportOptions, MapRef, Motion, Placement, Point, Result, Rules, Space,
};

/// The kinds of map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapKind {
    /// A grid of squares.
    Square,
    /// A grid of hexagons.
    Hex,
    /// A grid of cubes.
    Voxel,
    /// Waypoints joined by edges.
    Waypoints,
    /// A navmesh.
    Mesh,
}

/// A level, divided into nodes. Give it to a [`Navigator`](crate::Navigator) to search and edit it.
///
/// A new grid is all open. Its cells are 1 wide and start at the origin of a Y-up world, so that cell
/// (2, 3) has its centre at (2.5, 0, 3.5), until it is given a [placement](Self::with_placement).
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) content: Content,
    /// The direction in which the ground sets a character's place. It is zero for flight and waypoints.
    pub(crate) rise: Vector,
    /// On a grid, the greatest width of a cell. Otherwise 0.
    pub(crate) cell_width: f64,
    /// Off grids, the low and high corners of a box round the map, unless it is empty.
    bounds: Option<[Vector; 2]>,
    /// The waypoints that are closed, which the graph's own index of positions leaves out.
    shut: BTreeSet<u32>,
    terrain: Terrain,
    file: Option<Box<FileInfo>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Square(Box<SquareGrid>),
    Hex(Box<HexGrid>),
    Voxel(Box<VoxelGrid>),
    Waypoints(Box<WaypointGraph>),
    Mesh(Box<NavMesh>),
}

/// A `match` on a [`Content`], whose first arm serves for all three shapes of grid.
macro_rules! by_kind {
    ($content:expr, $grid:pat => $on_grid:expr, $($others:tt)*) => {
        match $content {
            Content::Square($grid) => $on_grid,
            Content::Hex($grid) => $on_grid,
            Content::Voxel($grid) => $on_grid,
            $($others)*
        }
    };
}
pub(crate) use by_kind;

impl Map {
    /// A grid of squares.
    pub fn square(width: usize, height: usize, rules: Rules) -> Result<Self> {
        Ok(SquareGrid::new(width, height, rules)?.into())
    }

    /// A grid of squares, drawn with `.` for open cells and `#` for walls.
    pub fn from_rows(rows: &[&str], rules: Rules) -> Result<Self> {
        Ok(SquareGrid::from_rows(rows, rules)?.into())
    }

    /// A grid of hexagons.
    pub fn hex(width: usize, height: usize, layout: Hex) -> Result<Self> {
        Ok(HexGrid::new(width, height, layout)?.into())
    }

    /// A grid of cubes, to fly or walk through.
    pub fn voxel(width: usize, height: usize, depth: usize, motion: Motion) -> Result<Self> {
        Ok(VoxelGrid::new(width, height, depth, motion)?.into())
    }

    /// A graph with no waypoints yet; see [`Navigator::add_waypoint`](crate::Navigator::add_waypoint).
    pub fn waypoints() -> Self {
        WaypointGraph::new().into()
    }

    /// A navmesh of faces that are all walkable. Cracks, T-junctions and the like are repaired.
    pub fn mesh(faces: &Faces, import: ImportOptions) -> Result<Self> {
        Ok(NavMesh::from_faces(faces, import)?.into())
    }

    /// A navmesh of where a character can walk on a 3D level. `progress` is told the share done.
    #[cfg(feature = "bake")]
    pub fn bake(
        level: &Faces,
        bake: crate::BakeOptions,
        progress: impl FnMut(f32),
    ) -> Result<Self> {
        Ok(NavMesh::bake(level, bake, progress)?.into())
    }

    /// A navmesh of floors less obstacles, for characters of up to `radius`.
    #[cfg(feature = "outlines")]
    pub fn from_outlines(outlines: &crate::Outlines, radius: f32, space: Space) -> Result<Self> {
        Ok(NavMesh::from_outlines(outlines, radius, space)?.into())
    }

    /// This grid, at another place and scale in the world.
    pub fn with_placement(mut self, placement: Placement) -> Result<Self> {
        by_kind!(&mut self.content,
            grid => grid.set_placement(placement)?,
            _ => return Err(Error::unsupported("only a grid has a placement")),
        );
        Ok(Self { terrain: self.terrain, file: self.file, ..Self::new(self.content) })
    }

    /// This square or hex grid, with limits on the steps and slopes that can be walked.
    pub fn with_climb(mut self, climb: Climb) -> Result<Self> {
        match &mut self.content {
            Content::Square(grid) => grid.set_climb(climb)?,
            Content::Hex(grid) => grid.set_climb(climb)?,
            _ => return Err(Error::unsupported(edits::NO_HEIGHTS)),
        }
        Ok(self)
    }

    /// The map as its own crate's type, for what only that crate offers.
    pub fn view(&self) -> MapRef<'_> {
        by_kind!(&self.content,
            grid => (&**grid).into(),
            Content::Waypoints(graph) => (&**graph).into(),
            Content::Mesh(mesh) => (&**mesh).into(),
        )
    }

    /// Which kind of map it is.
    pub fn map_kind(&self) -> MapKind {
        match self.content {
            Content::Square(_) => MapKind::Square,
            Content::Hex(_) => MapKind::Hex,
            Content::Voxel(_) => MapKind::Voxel,
            Content::Waypoints(_) => MapKind::Waypoints,
            Content::Mesh(_) => MapKind::Mesh,
        }
    }

    /// Which way is up. Waypoints have no such thing.
    pub fn space(&self) -> Option<Space> {
        by_kind!(&self.content,
            grid => Some(grid.placement().space()),
            Content::Waypoints(_) => None,
            Content::Mesh(mesh) => Some(mesh.space()),
        )
    }

    /// A grid's cells along x, y and z. A flat grid has 1 along z.
    pub fn dimensions(&self) -> Option<[usize; 3]> {
        by_kind!(&self.content, grid => Some([grid.width(), grid.height(), grid.depth()]), _ => None)
    }

    pub(crate) fn is_grid(&self) -> bool {
        self.dimensions().is_some()
    }

    /// A hash of the contents.
    pub(crate) fn revision(&self) -> u64 {
        by_kind!(&self.content,
            grid => grid.revision(),
            Content::Waypoints(graph) => graph.revision(),
            Content::Mesh(mesh) => mesh.revision(),
        )
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        digest.words([
            self.map_kind() as u64,
            self.revision(),
            self.space().unwrap_or_default() as u64,
        ]);
        digest.words(self.weights().iter().flat_map(|weights| weights.table()).copied());
        if let Some(placement) = by_kind!(&self.content, grid => Some(grid.placement()), _ => None)
        {
            digest.points(placement.steps().iter().copied().chain([placement.origin()]));
            digest.floats(placement.cell_size());
        }
    }

    /// The way between two positions, without the part that the ground decides.
    #[inline]
    pub(crate) fn level(&self, from: Point, to: Point) -> Vector {
        Vector::between(from, to).across(self.rise)
    }

    /// The size on this map of a character of that radius.
    pub(crate) fn size_for(&self, radius: f32) -> Result<u32> {
        by_kind!(&self.content,
            grid => Ok(Walker::new(grid, 1, None).size_for(radius)?),
            Content::Mesh(mesh) if mesh.agent_radius() > 0.0 && radius > mesh.agent_radius() => {
                Err(Error::unsupported("the agent's radius is greater than the mesh was built for"))
            }
            _ => Ok(1),
        )
    }

    /// Refuses a position that is further than `snap` from the box round a mesh, seen from above.
    pub(crate) fn check_within(&self, position: Point, snap: f32) -> Result<()> {
        let Vector(at) = finite(position)?.into();
        let is_within = |[low, high]: [Vector; 2]| {
            let beyond =
                Vector([0, 1, 2].map(|axis| at[axis] - at[axis].clamp(low.0[axis], high.0[axis])));
            beyond.across(self.rise).length()
                <= f64::from(snap) + blur(position) + 1e-5 * (high - low).length()
        };
        if self.bounds.is_some_and(is_within) { Ok(()) } else { Err(Error::off_map(position)) }
    }

    /// The distance between the furthest corners of the box round waypoints, or no limit if it has none.
    pub(crate) fn width(&self) -> f32 {
        let width = self.bounds.map(|[low, high]| (high - low).length() as f32);
        width.filter(|&width| width > 0.0).unwrap_or(f32::INFINITY)
    }

    /// The waypoint nearest to a position, open or not, and how near.
    pub(crate) fn nearest_waypoint(&self, position: Point) -> Option<(Waypoint, f64)> {
        let Content::Waypoints(graph) = &self.content else { return None };
        let gap = |node| Some((node, graph.position_of(node)?.distance(position)));
        let shut = self.shut.iter().map(|&number| Waypoint(number));
        let candidates = graph.nearest_open(position, f32::INFINITY).into_iter().chain(shut);
        candidates.filter_map(gap).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub(crate) fn position_of_end(&self, end: End) -> Result<Point> {
        match end {
            End::Position(position) => Ok(position),
            End::Node(node) => self.position_of(node),
            End::Spot(spot) => Ok(spot.position),
        }
    }

    fn new(content: Content) -> Self {
        fn measure<S: Shape>(grid: &Grid<S>) -> ([f64; 3], f64, Option<[Vector; 2]>) {
            let walker = Walker::new(grid, 1, None);
            (walker.rise(), walker.cell_widths()[1], None)
        }
        let (rise, cell_width, bounds) = by_kind!(&content,
            grid => measure(grid),
            Content::Waypoints(graph) => {
                ([0.0; 3], 0.0, graph.nodes().filter_map(|node| graph.position_of(node)).fold(None, grown))
            }
            Content::Mesh(mesh) => {
                let up = if mesh.space() == Space::YUp { [0.0, 1.0, 0.0] } else { [0.0, 0.0, 1.0] };
                let corners = mesh.polygons().flat_map(|polygon| mesh.outline(polygon));
                (up, 0.0, corners.map(|corner| corner.0).fold(None, grown))
            }
        );
        let shut = match &content {
            Content::Waypoints(graph) => {
                graph.nodes().filter(|&node| !graph.is_open(node)).map(|node| node.0).collect()
            }
            _ => BTreeSet::new(),
        };
        Self {
            content,
            rise: Vector(rise),
            cell_width,
            bounds,
            shut,
            terrain: Terrain::default(),
            file: None,
        }
    }
}

/// A box that holds another, if there is one, and a position.
fn grown(bounds: Option<[Vector; 2]>, position: Point) -> Option<[Vector; 2]> {
    let at = Vector::from(position);
    let [low, high] = bounds.unwrap_or([at; 2]);
    let pick = |end: Vector, pick: fn(f64, f64) -> f64| {
        Vector([0, 1, 2].map(|axis| pick(end.0[axis], at.0[axis])))
    };
    Some([pick(low, f64::min), pick(high, f64::max)])
}

macro_rules! conversions {
    ($($kind:ident($type:ty)),*) => {$(
        impl From<$type> for Map {
            fn from(map: $type) -> Self {
                Self::new(Content::$kind(Box::new(map)))
            }
        }
    )*};
}

conversions!(
    Square(SquareGrid),
    Hex(HexGrid),
    Voxel(VoxelGrid),
    Waypoints(WaypointGraph),
    Mesh(NavMesh)
);
